/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The step that launches a fused kernel. */

#include "gocl/array/gocl-array-op.h"
#include "gocl/program/gocl-job-cache.h"
#include "gocl/program/gocl-kernel-enqueue.h"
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
  GoclRange range;
  gsize scratch_size;
  GoclFusedPass *passes; /* after the arguments, or NULL */
  guint length;
  _Alignas(GoclFusedPass) GoclFusedArgument arguments[];
} Launch;

/* One launch of the kernel. */
typedef struct
{
  GoclRange range;
  const GoclFusedPass *pass;
  cl_uint first_group;
} Part;

static GoclArgument
resolve (Launch *self, GoclCommand *command, const Part *part, const GoclFusedArgument *argument)
{
  switch (argument->kind)
    {
    case GOCL_FUSED_VALUE:
      return gocl_argument_for_data (argument->value, argument->size);
    case GOCL_FUSED_PASS_VALUE:
      return gocl_argument_for_data ((const guint8 *) part->pass->values + argument->value[0],
                                     argument->size);
    case GOCL_FUSED_FIRST_GROUP:
      return gocl_argument_for_data (&part->first_group, sizeof part->first_group);
    case GOCL_FUSED_INPUT:
      return GOCL_MEM (command->accesses[argument->size].memory);
    case GOCL_FUSED_OUTPUT:
      return GOCL_MEM (command->accesses[command->n_accesses - 1].memory);
    default:
      return GOCL_MEM (self->step.scratch);
    }
}

static gboolean
enqueue_part (Launch *self,
              GoclCommand *command,
              const Part *part,
              cl_command_queue queue,
              cl_event *event,
              GError **error)
{
  const GoclBareKernel *kernel = gocl_bare_kernels_find (self->step.job->result, "run");
  GoclArgument *arguments = g_newa (GoclArgument, self->length);
  guint count = 0;
  gboolean ok;

  for (guint at = 0; at < self->length; at += gocl_fused_argument_get_length (self->arguments[at]))
    arguments[count++] = resolve (self, command, part, &self->arguments[at]);

  /* An expression can hide the kernel, by opening a comment. */
  ok = kernel != NULL && kernel->n_parameters == count
           ? gocl_kernel_state_enqueue (kernel->state, arguments, &part->range, queue, event, error)
           : gocl_cl_check (CL_INVALID_KERNEL_NAME, error, "find its kernel");
  while (count > 0)
    g_clear_pointer (&arguments[--count].large, g_bytes_unref);
  return ok;
}

static guint64
count_steps (const GoclFusedPass *pass)
{
  return gocl_divide_up (pass->n_groups, pass->groups_per_step);
}

/* The steps are numbered through all passes. A slice has no global offset, for which PoCL would
 * compile the kernel again. */
static gboolean
enqueue_slice (Launch *self,
               GoclCommand *command,
               cl_command_queue queue,
               cl_event *event,
               GError **error)
{
  guint64 skipped = command->first_step, left = command->step_count;

  for (const GoclFusedPass *pass = self->passes; left > 0; pass++)
    {
      guint64 first = MIN (skipped, count_steps (pass));
      guint64 count = MIN (left, count_steps (pass) - first);
      Part part = { self->range, pass, (cl_uint) (first * pass->groups_per_step) };

      skipped -= first;
      left -= count;
      if (count == 0)
        continue;
      part.range.global[0] =
          MIN (count * pass->groups_per_step, pass->n_groups - part.first_group) *
          part.range.local[0];
      if (!enqueue_part (self, command, &part, queue,
                         left == 0 ? event : gocl_command_add_part (command), error))
        {
          /* Earlier passes may be using memory that is freed once the failure is known. */
          clFinish (queue);
          return FALSE;
        }
    }
  return TRUE;
}

static gboolean
launch (GoclStep *step,
        GoclCommand *command,
        cl_command_queue queue,
        cl_event *event,
        GError **error)
{
  static const GoclFusedPass no_pass = { 0 };
  Launch *self = (Launch *) step;

  if ((self->scratch_size == 0 ||
       gocl_step_take_scratch (step, self->scratch_size, queue, error)) &&
      (self->passes != NULL ? enqueue_slice (self, command, queue, event, error)
                            : enqueue_part (self, command, &(Part){ self->range, &no_pass, 0 },
                                            queue, event, error)))
    return TRUE;
  g_prefix_error (error,
                  "Could not run the tensor operation '%s' on %" G_GUINT64_FORMAT " elements: ",
                  step->name, step->size);
  return FALSE;
}

/* It waits for the kernel, so that no follower runs on a result that has failed. */
static gboolean
launch_and_check (GoclStep *step,
                  GoclCommand *command,
                  cl_command_queue queue,
                  cl_event *event,
                  GError **error)
{
  static const Fault none = { 0 };
  Fault fault;
  gboolean has_run = gocl_step_take_scratch (step, sizeof fault, queue, error) &&
                     gocl_cl_check (clEnqueueWriteBuffer (queue, step->scratch->handle, CL_FALSE, 0,
                                                          sizeof none, &none, 0, NULL, NULL),
                                    error, "prepare to check indices") &&
                     launch (step, command, queue, event, error);
  gboolean ok =
      has_run && gocl_cl_check (clEnqueueReadBuffer (queue, step->scratch->handle, CL_TRUE, 0,
                                                     sizeof fault, &fault, 0, NULL, NULL),
                                error, "check indices");

  /* The worker tries again after a lack of memory, but this kernel may have overwritten its input. */
  if (has_run && !ok && command->accesses[command->n_accesses - 1].mode == GOCL_ACCESS_READ_WRITE &&
      g_error_matches (*error, GOCL_ERROR, GOCL_ERROR_OUT_OF_MEMORY))
    (*error)->code = GOCL_ERROR_GENERAL;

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

/* @size is a multiple of 8. */
static guint64
hash_words (gconstpointer data, gsize size)
{
  guint64 hash = 0, word;

  for (gsize at = 0; at < size; at += sizeof word)
    {
      memcpy (&word, (const guint8 *) data + at, sizeof word);
      hash = hash * 1000003 + word;
    }
  return hash;
}

static void
set_passes (Launch *self, GArray *passes)
{
  gsize size = passes->len * sizeof (GoclFusedPass);

  self->passes = memcpy (self->arguments + self->length, passes->data, size);
  for (guint i = 0; i < passes->len; i++)
    self->step.n_steps += count_steps (&self->passes[i]);
  self->step.cost_key =
      hash_words (self->arguments, self->length * sizeof (GoclFusedArgument) + size);
}

GoclStep *
gocl_fused_launch_new (const GoclFusedKernel *kernel, const gchar *name, GoclCommand *job)
{
  gsize size = kernel->arguments->len * sizeof (GoclFusedArgument);
  guint n_passes = kernel->passes != NULL ? kernel->passes->len : 0;
  Launch *self =
      g_atomic_rc_box_alloc0 (sizeof (Launch) + size + n_passes * sizeof (GoclFusedPass));

  self->step =
      (GoclStep){ .name = name,
                  .enqueue = kernel->checks_indices ? launch_and_check : launch,
                  .device = kernel->device,
                  .job = job,
                  .size = (guint64) gocl_fusion_get_function (kernel->fusion, 0)->root->size,
                  .blocks = kernel->checks_indices };
  self->range.dims = kernel->n_dimensions;
  for (guint i = 0; i < kernel->n_dimensions; i++)
    {
      self->range.local[i] = kernel->group_size[i];
      self->range.global[i] = kernel->n_groups[i] * kernel->group_size[i];
    }
  self->length = kernel->arguments->len;
  memcpy (self->arguments, kernel->arguments->data, size);
  self->scratch_size = kernel->scratch_size;
  if (n_passes > 0)
    set_passes (self, kernel->passes);
  return &self->step;
}
