/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gocl/gocl-tensor.h>

G_BEGIN_DECLS

/**
 * GoclFft:
 * @GOCL_FFT_FORWARD: from a signal to its spectrum, as NumPy's `fft`
 * @GOCL_FFT_INVERSE: from a spectrum to a complex signal, as `ifft`
 * @GOCL_FFT_REAL: from a real signal to the frequencies that are not negative, as `rfft`
 * @GOCL_FFT_REAL_INVERSE: from those frequencies to the real signal, as `irfft`
 * @GOCL_FFT_HERMITIAN: from half of a signal with Hermitian symmetry to its real spectrum, as `hfft`
 * @GOCL_FFT_HERMITIAN_INVERSE: from a real spectrum to that half of the signal, as `ihfft`
 *
 * The kinds of discrete Fourier transform.
 *
 * Since: 1.1
 */
typedef enum
{
  GOCL_FFT_FORWARD,
  GOCL_FFT_INVERSE,
  GOCL_FFT_REAL,
  GOCL_FFT_REAL_INVERSE,
  GOCL_FFT_HERMITIAN,
  GOCL_FFT_HERMITIAN_INVERSE,
} GoclFft;

/**
 * GoclFftNorm:
 * @GOCL_FFT_NORM_BACKWARD: an inverse transform divides by the number of points, as is usual
 * @GOCL_FFT_NORM_ORTHO: both directions divide by the square root of that number
 * @GOCL_FFT_NORM_FORWARD: a forward transform divides by that number
 *
 * How a Fourier transform is scaled.
 *
 * Since: 1.1
 */
typedef enum
{
  GOCL_FFT_NORM_BACKWARD,
  GOCL_FFT_NORM_ORTHO,
  GOCL_FFT_NORM_FORWARD,
} GoclFftNorm;

GOCL_AVAILABLE_IN_1_1
GoclTensor *gocl_tensor_fft (GoclTensor *self,
                             GoclFft kind,
                             const gint *axes,
                             gsize n_axes,
                             const gint64 *lengths,
                             gsize n_lengths,
                             GoclFftNorm norm,
                             GError **error);
GOCL_AVAILABLE_IN_1_1
GoclTensor *gocl_tensor_fft_shift (GoclTensor *self,
                                   const gint *axes,
                                   gsize n_axes,
                                   gboolean inverse,
                                   GError **error);
GOCL_AVAILABLE_IN_1_1
GoclTensor *gocl_tensor_new_fft_frequencies (GoclContext *context,
                                             GoclDtype dtype,
                                             gint64 length,
                                             gdouble spacing,
                                             gboolean real,
                                             GError **error);

G_END_DECLS
