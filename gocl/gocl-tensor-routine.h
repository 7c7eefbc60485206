/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gocl/gocl-tensor.h>

G_BEGIN_DECLS

/**
 * GoclTensorRoutine: (skip)
 * @name: what it does, for messages and the timeline, such as "FFT"
 * @prepare: makes a plan for some parameters, or returns %NULL and an error. It runs on a background
 *   thread and may take long. It sets @scratch_size if @enqueue needs temporary device memory.
 * @enqueue: enqueues the work on an in-order queue, and need not flush it. @buffers holds the
 *   operands, the result and the scratch memory, in that order. It must write the whole result and
 *   must not write an operand. One plan is never enqueued by two threads at once.
 * @free_plan: frees a plan that is no longer in use, on a background thread
 *
 * An operation on tensors that another OpenCL library performs. See gocl_tensor_new_from_routine().
 *
 * Since: 1.1
 */
typedef struct
{
  const gchar *name;
  gpointer (*prepare) (cl_context context,
                       cl_device_id device,
                       gconstpointer parameters,
                       gsize *scratch_size,
                       GError **error);
  gboolean (*enqueue) (gpointer plan,
                       cl_command_queue queue,
                       const cl_mem *buffers,
                       GError **error);
  GDestroyNotify free_plan;
} GoclTensorRoutine;

GOCL_AVAILABLE_IN_1_1
GoclTensor *gocl_tensor_new_from_routine (const GoclTensorRoutine *routine,
                                          gconstpointer parameters,
                                          gsize parameters_size,
                                          GoclTensor **operands,
                                          gsize n_operands,
                                          GoclDtype dtype,
                                          const gint64 *shape,
                                          gsize rank,
                                          GError **error);

G_END_DECLS
