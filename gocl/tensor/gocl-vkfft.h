/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Complex Fourier transforms by VkFFT. That is a very large header, so this file and gocl-vkfft.c
 * include nothing else of Gocl, and are seldom compiled again. */

#pragma once

#include <CL/cl.h>
#include <glib.h>

#define GOCL_VKFFT_MAX_RANK 3

/* Transforms of consecutive arrays. It has no padding, so it can be compared byte by byte. */
typedef struct
{
  guint64 lengths[GOCL_VKFFT_MAX_RANK]; /* each at least 2; the contiguous axis is the first */
  guint64 n_arrays;
  guint rank;
  gboolean is_double;
  gboolean is_inverse;
  gboolean divides; /* by the size of an array; only for an inverse */
} GoclVkfftProblem;

typedef struct _GoclVkfftPlan GoclVkfftPlan;

/* Whether VkFFT was there when Gocl was built. If not, no plan can be made. */
gboolean gocl_vkfft_is_available (void);

/* A status is 0, the driver's code, which is negative, or else VkFFT's. */

/* Builds kernels, which takes long. On failure, returns NULL and sets @status. */
GoclVkfftPlan *gocl_vkfft_plan_new (cl_context context,
                                    cl_device_id device,
                                    const GoclVkfftProblem *problem,
                                    gsize *scratch_size,
                                    gint *status);

/* @buffers are the input, the output and the scratch memory. Returns a status. */
gint gocl_vkfft_plan_enqueue (GoclVkfftPlan *plan, cl_command_queue queue, const cl_mem *buffers);

void gocl_vkfft_plan_free (gpointer plan);
