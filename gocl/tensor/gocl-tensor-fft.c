/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The public Fourier transforms: their arguments, types and scaling. */

#include "gocl/gocl-tensor-fft.h"

#include "gocl/tensor/gocl-expr-fft.h"
#include "gocl/tensor/gocl-tensor-private.h"
#include "gocl/tensor/gocl-vkfft.h"

#include <math.h>

typedef struct
{
  GoclFft kind;
  GoclFftNorm norm;
  GoclAxes axes;
  guint halved_axis; /* the last one given */
  GoclShape shape;   /* of the whole signal, after cropping and padding */
} Transform;

static gboolean
takes_reals (GoclFft kind)
{
  return kind == GOCL_FFT_REAL || kind == GOCL_FFT_HERMITIAN_INVERSE;
}

static gboolean
gives_reals (GoclFft kind)
{
  return kind == GOCL_FFT_REAL_INVERSE || kind == GOCL_FFT_HERMITIAN;
}

static gboolean
is_inverse (GoclFft kind)
{
  return kind == GOCL_FFT_INVERSE || kind == GOCL_FFT_REAL_INVERSE ||
         kind == GOCL_FFT_HERMITIAN_INVERSE;
}

static gboolean
check_kind (GoclScope *scope, const Transform *transform, const GoclElement *element)
{
  if (!gocl_vkfft_is_available ())
    return gocl_scope_fail (scope, GOCL_ERROR_UNSUPPORTED,
                            "FFTs need VkFFT, which was missing when Gocl was built");
  if ((guint) transform->kind > GOCL_FFT_HERMITIAN_INVERSE)
    return gocl_scope_invalid (scope, "%d is not a kind of FFT", transform->kind);
  if ((guint) transform->norm > GOCL_FFT_NORM_FORWARD)
    return gocl_scope_invalid (scope, "%d is not a norm of an FFT", transform->norm);
  if (takes_reals (transform->kind) && element->kind == GOCL_KIND_COMPLEX)
    return gocl_scope_invalid (scope, "An FFT of real numbers does not take %s", element->name);
  return TRUE;
}

/* Sets the axes of @transform, and their lengths in its shape, which starts as that of the input. */
static gboolean
read_axes (GoclScope *scope,
           Transform *transform,
           const gint *axes,
           gsize n_axes,
           const gint64 *lengths,
           gsize n_lengths)
{
  GoclShape *shape = &transform->shape;
  gint last_axes[GOCL_MAX_RANK];
  guint list[GOCL_MAX_RANK];

  if (shape->rank == 0)
    return gocl_scope_invalid (scope, "An FFT needs an axis, and the shape () has none");
  if (n_axes == 0)
    {
      n_axes = n_lengths > 0 ? MIN (n_lengths, shape->rank) : shape->rank;
      for (gsize i = 0; i < n_axes; i++)
        last_axes[i] = (gint) (shape->rank - n_axes + i);
      axes = last_axes;
    }
  if (n_lengths != 0 && n_lengths != n_axes)
    return gocl_scope_invalid (
        scope, "%" G_GSIZE_FORMAT " lengths do not match %" G_GSIZE_FORMAT " axes of the shape %s",
        n_lengths, n_axes, GOCL_SHAPE_TEXT (shape));
  if (!gocl_scope_read_axes (scope, shape, axes, n_axes, &transform->axes, list))
    return FALSE;

  transform->halved_axis = list[n_axes - 1];
  for (gsize i = 0; i < n_axes; i++)
    {
      gint64 *length = &shape->lengths[list[i]];

      if (n_lengths > 0 && lengths[i] != -1)
        *length = lengths[i];
      else if (gives_reals (transform->kind) && i == n_axes - 1)
        *length = 2 * (*length - 1);
      if (*length < 1)
        return gocl_scope_invalid (
            scope, "An FFT needs at least one point along axis %d, not %" G_GINT64_FORMAT, axes[i],
            *length);
    }
  return gocl_scope_check_shape (scope, shape);
}

/* Crops the end of each axis, or pads it with zeros. */
static GoclExpr *
resize (GoclScope *scope, GoclExpr *x, const GoclShape *shape)
{
  GoclExpr *zero = gocl_expr_new_real (scope, x->element, 0, 0);

  if (x->size == 0)
    return gocl_expr_broadcast (scope, zero, shape);
  for (guint axis = 0; axis < shape->rank; axis++)
    if (shape->lengths[axis] < x->shape.lengths[axis])
      x = gocl_expr_slice (scope, x, axis, 0, shape->lengths[axis], 1);
  for (guint axis = 0; axis < shape->rank; axis++)
    if (shape->lengths[axis] > x->shape.lengths[axis])
      {
        GoclShape padding = x->shape;

        padding.lengths[axis] = shape->lengths[axis] - x->shape.lengths[axis];
        x = gocl_expr_concat (scope, GOCL_EXPRS (x, gocl_expr_broadcast (scope, zero, &padding)),
                              axis);
      }
  return x;
}

/* A Hermitian transform is a real one in the other direction, of or to the conjugate. */
static GoclExpr *
apply_transform (GoclScope *scope, GoclExpr *x, const Transform *transform)
{
  GoclFft kind = transform->kind;
  guint halved = transform->halved_axis;
  GoclAxes others = transform->axes & ~GOCL_AXIS (halved);
  gboolean divides =
      transform->norm == (is_inverse (kind) ? GOCL_FFT_NORM_BACKWARD : GOCL_FFT_NORM_FORWARD);
  gboolean plan_divides = divides && (kind == GOCL_FFT_INVERSE || gives_reals (kind));
  gdouble n_points = 1;

  if (kind == GOCL_FFT_HERMITIAN)
    x = gocl_expr_unary (scope, x, GOCL_TENSOR_OP_CONJ);
  if (takes_reals (kind))
    x = gocl_expr_fft (scope, gocl_expr_real_fft (scope, x, halved), others, FALSE, FALSE);
  else if (gives_reals (kind))
    x = gocl_expr_real_inverse_fft (scope, gocl_expr_fft (scope, x, others, TRUE, plan_divides),
                                    halved, transform->shape.lengths[halved], plan_divides);
  else
    x = gocl_expr_fft (scope, x, transform->axes, is_inverse (kind), plan_divides);
  if (kind == GOCL_FFT_HERMITIAN_INVERSE)
    x = gocl_expr_unary (scope, x, GOCL_TENSOR_OP_CONJ);

  for (guint axis = 0; axis < transform->shape.rank; axis++)
    if (transform->axes & GOCL_AXIS (axis))
      n_points *= (gdouble) transform->shape.lengths[axis];
  if (transform->norm == GOCL_FFT_NORM_ORTHO)
    return gocl_expr_scale (scope, x, 1 / sqrt (n_points));
  return divides && !plan_divides ? gocl_expr_scale (scope, x, 1 / n_points) : x;
}

/**
 * gocl_tensor_fft:
 * @self: a tensor
 * @kind: which transform
 * @axes: (array length=n_axes) (nullable): the axes to transform. If there are none, it is the last
 *   @n_lengths axes, or all.
 * @n_axes: how many there are
 * @lengths: (array length=n_lengths) (nullable): for each axis, the number of points of the signal,
 *   or -1 for the default. The input is cropped, or padded with zeros, to match.
 * @n_lengths: as many as there are axes, or 0 for the defaults
 * @norm: how to scale the result
 * @error: return location for an error
 *
 * Computes a discrete Fourier transform of any length, as NumPy's `fftn` and its relatives do.
 *
 * The real and Hermitian kinds keep n / 2 + 1 complex numbers for n real ones, along the last of
 * @axes. From m complex numbers they make 2 (m - 1) real ones by default.
 *
 * The result has double precision for float64, complex128 and integers of 32 bits or more, and
 * otherwise single precision. The first transform of each shape builds its kernels in the
 * background. If Gocl was built without VkFFT, this fails with %GOCL_ERROR_UNSUPPORTED.
 *
 * Returns: (transfer full): the tensor, or %NULL on error
 *
 * Since: 1.1
 */
GoclTensor *
gocl_tensor_fft (GoclTensor *self,
                 GoclFft kind,
                 const gint *axes,
                 gsize n_axes,
                 const gint64 *lengths,
                 gsize n_lengths,
                 GoclFftNorm norm,
                 GError **error)
{
  g_auto (GoclScope) scope = GOCL_SCOPE_INIT (error);
  GoclExpr *x = gocl_tensor_unwrap (self, &scope);
  Transform transform = { .kind = kind, .norm = norm };
  const GoclElement *element;
  GoclShape input;

  if (x == NULL || !check_kind (&scope, &transform, x->element))
    return NULL;
  transform.shape = x->shape;
  element = gocl_element_promote (x->element, takes_reals (kind) ? GOCL_ELEMENT (FLOAT32)
                                                                 : GOCL_ELEMENT (COMPLEX64));
  if (!read_axes (&scope, &transform, axes, n_axes, lengths, n_lengths) ||
      !gocl_scope_check_element (&scope, element))
    return NULL;

  input = transform.shape;
  if (gives_reals (kind))
    input.lengths[transform.halved_axis] = input.lengths[transform.halved_axis] / 2 + 1;
  x = resize (&scope, gocl_expr_cast (&scope, x, element), &input);
  if (scope.error != NULL)
    return NULL;
  return gocl_tensor_wrap (&scope, apply_transform (&scope, x, &transform));
}

/**
 * gocl_tensor_fft_shift:
 * @self: a spectrum
 * @axes: (array length=n_axes) (nullable): the axes to shift, or none for all
 * @n_axes: how many there are
 * @inverse: whether to undo the shift instead
 * @error: return location for an error
 *
 * Moves the frequency zero from the start of each axis to its middle, as NumPy's `fftshift` does.
 *
 * Returns: (transfer full): the tensor, or %NULL on error
 *
 * Since: 1.1
 */
GoclTensor *
gocl_tensor_fft_shift (GoclTensor *self,
                       const gint *axes,
                       gsize n_axes,
                       gboolean inverse,
                       GError **error)
{
  gint all_axes[GOCL_MAX_RANK];
  gint64 shifts[GOCL_MAX_RANK];
  GoclAxes set;

  {
    g_auto (GoclScope) scope = GOCL_SCOPE_INIT (error);

    if (gocl_tensor_unwrap (self, &scope) == NULL ||
        !gocl_scope_read_axes (&scope, &self->shape, axes, n_axes, &set, NULL))
      return NULL;
  }

  if (self->shape.rank == 0)
    return gocl_tensor_copy (self, error);
  for (guint axis = 0; axis < self->shape.rank; axis++)
    {
      gint64 half = n_axes == 0 || (set & GOCL_AXIS (axis)) ? self->shape.lengths[axis] / 2 : 0;

      all_axes[axis] = (gint) axis;
      shifts[axis] = inverse ? -half : half;
    }
  return gocl_tensor_roll (self, shifts, self->shape.rank, all_axes, self->shape.rank, error);
}

/**
 * gocl_tensor_new_fft_frequencies: (constructor)
 * @context: a context
 * @dtype: a real floating-point type, or %GOCL_DTYPE_AUTO for float64
 * @length: the number of points of the signal
 * @spacing: the distance between two of its points, such as 1.0 / 48000 seconds
 * @real: whether it is for %GOCL_FFT_REAL, which gives no negative frequencies
 * @error: return location for an error
 *
 * Makes the frequency of each element of a spectrum, in cycles for each unit of @spacing, as NumPy's
 * `fftfreq` and `rfftfreq` do.
 *
 * Returns: (transfer full): the tensor, or %NULL on error
 *
 * Since: 1.1
 */
GoclTensor *
gocl_tensor_new_fft_frequencies (GoclContext *context,
                                 GoclDtype dtype,
                                 gint64 length,
                                 gdouble spacing,
                                 gboolean real,
                                 GError **error)
{
  g_auto (GoclScope) scope = GOCL_SCOPE_INIT (error);
  GoclShape shape = { 1, { real ? length / 2 + 1 : length } };
  const GoclElement *element;
  GoclExpr *x;

  if (!gocl_scope_enter (&scope, context) ||
      (element = gocl_scope_read_dtype (&scope, dtype, GOCL_ELEMENT (FLOAT64))) == NULL)
    return NULL;
  if (element->kind != GOCL_KIND_REAL)
    gocl_scope_invalid (&scope, "A tensor of frequencies does not take %s", element->name);
  if (length < 1 || spacing == 0)
    gocl_scope_invalid (&scope,
                        "%" G_GINT64_FORMAT " points at a spacing of %g have no frequencies",
                        length, spacing);
  if (scope.error != NULL || !gocl_scope_check_shape (&scope, &shape))
    return NULL;

  x = gocl_expr_new_iota (&scope, &shape);
  if (!real)
    x = gocl_expr_new_arithmetic (&scope, "2 * $0 < $1 ? $0 : $0 - $1", x,
                                  gocl_expr_new_index (&scope, length));
  x = gocl_expr_cast (&scope, x, gocl_element_promote (element, GOCL_ELEMENT (FLOAT32)));
  x = gocl_expr_scale (&scope, x, 1 / ((gdouble) length * spacing));
  return gocl_tensor_wrap (&scope, gocl_expr_cast (&scope, x, element));
}
