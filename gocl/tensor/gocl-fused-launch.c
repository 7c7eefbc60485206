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
  gsize scratch_size;
  GoclFusedPass *passes; /* after the arguments, or NULL */
  guint length;
  _Alignas(GoclFusedPass) GoclFusedArgument arguments[];
} Launch;

static cl_int
set_arguments (Launch *self,
               cl_kernel kernel,
               const cl_mem *handles,
               const GoclFusedPass *pass,
               cl_uint first_group)
{
  cl_int status = CL_SUCCESS;

  for (guint at = 0, index = 0; status == CL_SUCCESS && at < self->length; index++)
    {
      const GoclFusedArgument *argument = &self->arguments[at];
      gconstpointer value = &self->step.scratch.handle;
      gsize size = sizeof (cl_mem);

      switch (argument->kind)
        {
        case GOCL_FUSED_VALUE:
          value = argument->value;
          size = argument->size;
          break;
        case GOCL_FUSED_PASS_VALUE:
          value = (const guint8 *) pass->values + argument->value[0];
          size = argument->size;
          break;
        case GOCL_FUSED_FIRST_GROUP:
          value = &first_group;
          size = sizeof first_group;
          break;
        case GOCL_FUSED_INPUT:
          value = &handles[argument->size];
          break;
        case GOCL_FUSED_OUTPUT:
          value = &handles[self->step.n_memories - 1];
          break;
        default:
          break;
        }
      status = clSetKernelArg (kernel, index, size, value);
      at += gocl_fused_argument_get_length (*argument);
    }
  return status;
}

static cl_int
enqueue_whole (Launch *self,
               cl_command_queue queue,
               cl_kernel kernel,
               const cl_mem *handles,
               cl_event *event)
{
  cl_int status = set_arguments (self, kernel, handles, &(GoclFusedPass){ 0 }, 0);

  if (status != CL_SUCCESS)
    return status;
  return clEnqueueNDRangeKernel (queue, kernel, self->n_dimensions, NULL, self->global_size,
                                 self->group_size, 0, NULL, event);
}

static guint64
count_steps (const GoclFusedPass *pass)
{
  return gocl_divide_up (pass->n_groups, pass->groups_per_step);
}

/* The steps are numbered through all passes. A slice has no global offset, for which PoCL would
 * compile the kernel again. */
static cl_int
enqueue_slice (Launch *self,
               cl_command_queue queue,
               cl_kernel kernel,
               const cl_mem *handles,
               cl_event *event)
{
  guint64 skipped = self->step.first_step, left = self->step.step_count;
  cl_int status = CL_SUCCESS;

  for (const GoclFusedPass *pass = self->passes; status == CL_SUCCESS && left > 0; pass++)
    {
      guint64 first = MIN (skipped, count_steps (pass));
      guint64 count = MIN (left, count_steps (pass) - first);
      guint64 first_group = first * pass->groups_per_step;
      gsize size;

      skipped -= first;
      left -= count;
      if (count == 0)
        continue;
      size =
          MIN (count * pass->groups_per_step, pass->n_groups - first_group) * self->group_size[0];
      status = set_arguments (self, kernel, handles, pass, (cl_uint) first_group);
      if (status == CL_SUCCESS)
        status = clEnqueueNDRangeKernel (queue, kernel, 1, NULL, &size, self->group_size, 0, NULL,
                                         left == 0 ? event : NULL);
    }

  /* Earlier passes may be using memory that is freed once the failure is known. */
  if (status != CL_SUCCESS)
    clFinish (queue);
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
  cl_int status = CL_INVALID_KERNEL_NAME;

  if (self->scratch_size > 0 && !gocl_step_take_scratch (step, self->scratch_size, error))
    return FALSE;
  if (kernel != NULL)
    status = (self->passes != NULL ? enqueue_slice : enqueue_whole) (self, queue, kernel->handle,
                                                                     handles, event);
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

static guint64
mix (guint64 hash, gconstpointer data, gsize size)
{
  for (gsize i = 0; i < size; i++)
    hash = hash * 33 + ((const guint8 *) data)[i];
  return hash;
}

static void
set_passes (Launch *self, GArray *passes)
{
  gsize size = passes->len * sizeof (GoclFusedPass);

  self->passes = memcpy (self->arguments + self->length, passes->data, size);
  for (guint i = 0; i < passes->len; i++)
    self->step.n_steps += count_steps (&self->passes[i]);
  self->step.step_count = self->step.n_steps;
  self->step.cost_key = mix (0, self->arguments, self->length * sizeof (GoclFusedArgument) + size);
}

GoclStep *
gocl_fused_launch_new (const GoclFusedKernel *kernel, const gchar *name, GoclCommand *job)
{
  gsize size = kernel->arguments->len * sizeof (GoclFusedArgument);
  guint n_passes = kernel->passes != NULL ? kernel->passes->len : 0;
  Launch *self = g_malloc0 (sizeof (Launch) + size + n_passes * sizeof (GoclFusedPass));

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
  self->scratch_size = kernel->scratch_size;
  if (n_passes > 0)
    set_passes (self, kernel->passes);
  return &self->step;
}
