/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The step that launches a fused kernel. */

#include "gocl/program/gocl-job-cache.h"
#include "gocl/tensor/gocl-fused-kernel.h"

#include <string.h>

/* What gocl_check_index() writes about the first index that is out of range. */
typedef struct
{
  cl_int is_set;
  cl_int padding;
  cl_long index;
  cl_long length;
} Fault;

typedef struct
{
  GoclStep step;
  guint n_dimensions;
  gsize global_size[3];
  gsize group_size[3];
  guint length;
  GoclFusedArgument arguments[];
} Launch;

static cl_int
set_arguments (Launch *self, cl_kernel kernel, const cl_mem *handles)
{
  cl_int status = CL_SUCCESS;

  for (guint at = 0, index = 0; status == CL_SUCCESS && at < self->length; index++)
    {
      const GoclFusedArgument *argument = &self->arguments[at];
      const cl_mem *handle = &self->step.scratch.handle;

      if (argument->kind == GOCL_FUSED_INPUT)
        handle = &handles[argument->size];
      else if (argument->kind == GOCL_FUSED_OUTPUT)
        handle = &handles[self->step.n_memories - 1];

      status = argument->kind == GOCL_FUSED_VALUE
                   ? clSetKernelArg (kernel, index, argument->size, argument->value)
                   : clSetKernelArg (kernel, index, sizeof (cl_mem), handle);
      at += gocl_fused_argument_get_length (*argument);
    }
  return status;
}

static gboolean
launch (GoclStep *step,
        cl_command_queue queue,
        const cl_mem *handles,
        cl_event *event,
        GError **error)
{
  Launch *self = (Launch *) step;

  /* An expression can hide the kernel, by opening a comment. */
  const GoclBareKernel *kernel = gocl_bare_kernels_find (step->job->result, "run");
  cl_int status =
      kernel != NULL ? set_arguments (self, kernel->handle, handles) : CL_INVALID_KERNEL_NAME;

  if (status == CL_SUCCESS)
    status = clEnqueueNDRangeKernel (queue, kernel->handle, self->n_dimensions, NULL,
                                     self->global_size, self->group_size, 0, NULL, event);
  return gocl_cl_check (status, error,
                        "run the tensor operation '%s' on %" G_GUINT64_FORMAT " elements",
                        step->name, step->size);
}

/* It waits for the kernel, so that no follower runs on a result that has failed. */
static gboolean
launch_and_check (GoclStep *step,
                  cl_command_queue queue,
                  const cl_mem *handles,
                  cl_event *event,
                  GError **error)
{
  static const Fault none = { 0 };
  Fault fault;
  gboolean ok = gocl_step_take_scratch (step, sizeof fault, error) &&
                gocl_cl_check (clEnqueueWriteBuffer (queue, step->scratch.handle, CL_FALSE, 0,
                                                     sizeof none, &none, 0, NULL, NULL),
                               error, "prepare to check indices") &&
                launch (step, queue, handles, event, error) &&
                gocl_cl_check (clEnqueueReadBuffer (queue, step->scratch.handle, CL_TRUE, 0,
                                                    sizeof fault, &fault, 0, NULL, NULL),
                               error, "check indices");

  if (ok && !fault.is_set)
    return TRUE;
  clFinish (queue);
  if (event != NULL)
    g_clear_pointer (event, clReleaseEvent);
  if (ok && fault.length < 0)
    return gocl_invalid (error,
                         "The mask selects %" G_GINT64_FORMAT " elements, but %" G_GINT64_FORMAT
                         " values are given",
                         (gint64) fault.index, (gint64) ~fault.length);
  return ok && gocl_invalid (error,
                             "The index %" G_GINT64_FORMAT
                             " is out of range for an axis of length %" G_GINT64_FORMAT,
                             (gint64) fault.index, (gint64) fault.length);
}

GoclStep *
gocl_fused_launch_new (const GoclFusedKernel *kernel, const gchar *name, GoclCommand *job)
{
  gsize size = kernel->arguments->len * sizeof (GoclFusedArgument);
  Launch *self = g_malloc (sizeof (Launch) + size);

  self->step =
      (GoclStep){ .name = name,
                  .enqueue = kernel->checks_indices ? launch_and_check : launch,
                  .device = kernel->device,
                  .job = job,
                  .size = (guint64) gocl_fusion_get_function (kernel->fusion, 0)->root->size,
                  .blocks = kernel->checks_indices };
  self->n_dimensions = kernel->n_dimensions;
  for (guint i = 0; i < kernel->n_dimensions; i++)
    {
      self->group_size[i] = kernel->group_size[i];
      self->global_size[i] = kernel->n_groups[i] * kernel->group_size[i];
    }
  self->length = kernel->arguments->len;
  memcpy (self->arguments, kernel->arguments->data, size);
  return &self->step;
}
