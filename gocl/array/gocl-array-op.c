/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/array/gocl-array-op.h"

#include "gocl/array/gocl-array-limits.h"
#include "gocl/array/gocl-array-program.h"
#include "gocl/engine/gocl-scheduler.h"
#include "gocl/engine/gocl-task.h"
#include "gocl/memory/gocl-fill.h"
#include "gocl/program/gocl-kernel-enqueue.h"

#include <string.h>

/* The most arguments that a kernel has before the inputs. */
#define MAX_OWN_ARGUMENTS 9

gpointer
gocl_array_op_new (const GoclCommandClass *klass,
                   GoclArrayEnqueueFunc enqueue_kernels,
                   GoclArray *array,
                   gsize n_more,
                   GError **error)
{
  GoclArrayOp *self;

  if (!gocl_array_check (array, error) ||
      g_cancellable_set_error_if_cancelled (array->cancellable, error))
    return NULL;
  if (n_more > GOCL_MAX_ARRAY_NAMES)
    {
      gocl_fail (error, GOCL_ERROR_TOO_LARGE,
                 "%" G_GSIZE_FORMAT " named values are too many: the limit is %u", n_more,
                 GOCL_MAX_ARRAY_NAMES);
      return NULL;
    }

  self = gocl_command_new (klass, 1 + n_more + G_N_ELEMENTS (self->outputs));
  gocl_command_set_worker (&self->command, gocl_memory_get_worker (array->memory));
  self->command.flags =
      GOCL_COMMAND_ALLOCATES_EARLY | GOCL_COMMAND_STAYS_ON_DEVICE | GOCL_COMMAND_MAKES_VALUE;
  self->command.size = array->length;
  self->enqueue_kernels = enqueue_kernels;
  self->tuning = *gocl_array_tuning_get (gocl_array_op_get_device (self));
  self->length = array->length;
  self->inputs = g_array_sized_new (FALSE, FALSE, sizeof (GoclInput), 1 + n_more);
  gocl_array_op_add_array (self, "x", array, FALSE, NULL);
  return self;
}

void
gocl_array_op_unref (GoclArrayOp *self)
{
  gocl_command_unref (&self->command);
}

gboolean
gocl_array_op_add_array (GoclArrayOp *self,
                         const gchar *name,
                         GoclArray *array,
                         gboolean may_broadcast,
                         GError **error)
{
  GoclInput input = { .kind = array->length == self->length ? GOCL_INPUT_ARRAY : GOCL_INPUT_ONE,
                      .name = name,
                      .type = { array->type, 1 },
                      .memory = array->memory };

  /* It may still be closed later, which the scheduler checks again. */
  if (self->inputs->len > 0 && !gocl_array_check (array, error))
    return FALSE;
  if (array->memory->context != gocl_array_op_get_device (self)->context)
    return gocl_invalid (error, "The array '%s' belongs to another context", name);
  if (array->length != self->length && !(may_broadcast && array->length == 1))
    return gocl_invalid (error, "The array '%s' has the length %u, not %u%s", name, array->length,
                         self->length, may_broadcast && self->length != 1 ? " or 1" : "");

  gocl_command_add_access (&self->command, array->memory, GOCL_ACCESS_READ);
  g_array_append_val (self->inputs, input);
  return TRUE;
}

const GoclScalar *
gocl_array_op_parse_type (GoclArrayOp *self, const gchar *name, GError **error)
{
  if (name == NULL)
    return gocl_array_op_get_input (self, 0)->type.scalar;
  return gocl_array_parse_type (gocl_array_op_get_device (self)->context, name, error);
}

GoclArray *
gocl_array_op_add_output (GoclArrayOp *self,
                          GoclArray *like,
                          const GoclScalar *type,
                          gsize length,
                          GError **error)
{
  GoclContextState *context = like->memory->context;
  GoclMemory *memory;
  GoclArray *output;

  if (!gocl_context_state_check_size (context, "An array", (guint64) length * type->size, error))
    return NULL;

  memory = gocl_pooled_memory_new (context, length * type->size);
  gocl_command_add_access (&self->command, memory, GOCL_ACCESS_WRITE_DISCARD);
  gocl_command_reserve_output (&self->command, memory);
  self->outputs[self->outputs[0] != NULL] = memory;
  output = gocl_array_new_like (like, type, memory);
  output->producer = gocl_command_ref (&self->command);
  return output;
}

/* An operation may take much longer with another length, or with another named number. */
static guint64
hash_work (GoclArrayOp *self)
{
  guint64 hash = self->length;

  for (guint i = 0; i < self->inputs->len; i++)
    {
      guint64 first_bytes;

      memcpy (&first_bytes, gocl_array_op_get_input (self, i)->data, sizeof first_bytes);
      hash = hash * 1000003 + first_bytes;
    }
  return hash;
}

void
gocl_array_op_set_program (GoclArrayOp *self, GString *preamble, const gchar *files)
{
  self->program =
      gocl_array_program_get (gocl_array_op_get_device (self), preamble, self->group, files);
  self->command.cost = gocl_job_cache_get_cost (self->program);
  self->command.cost_key = hash_work (self);
}

GoclArray *
gocl_array_op_submit (GoclArrayOp *self, GoclArray *result, GError **error)
{
  g_autoptr (GoclArray) owned = result;

  /* The operation drops its program when it ends, which may be before this returns. */
  g_autoptr (GoclCommand) program = gocl_command_ref (self->program);

  if (result == NULL ||
      !gocl_scheduler_submit (&self->command, &program, 1, GOCL_SUBMIT_DEFAULT, error))
    return NULL;
  gocl_command_cancel_with (&self->command, result->cancellable);
  return g_steal_pointer (&owned);
}

static void
give_back_temporaries (GoclArrayOp *self)
{
  while (self->n_temporaries > 0)
    gocl_memory_unref (self->temporaries[--self->n_temporaries]);
}

gboolean
gocl_array_op_enqueue (GoclCommand *command,
                       cl_command_queue queue,
                       cl_event *event,
                       GError **error)
{
  GoclArrayOp *self = (GoclArrayOp *) command;
  const GoclArrayProgram *program = self->program->result;

  self->tile = self->tile / self->group * program->group;
  self->group = program->group;
  self->queue = queue;
  self->enqueue_kernels (self, event);
  if (self->error == NULL)
    return TRUE;

  /* Its first kernels may be running, on memory that is about to be given to others. */
  clFinish (queue);
  give_back_temporaries (self);
  g_propagate_prefixed_error (error, g_steal_pointer (&self->error),
                              "Could not run the %s of %u elements: ", command->klass->noun,
                              self->length);
  return FALSE;
}

void
gocl_array_op_clear (GoclCommand *command)
{
  GoclArrayOp *self = (GoclArrayOp *) command;

  give_back_temporaries (self);
  g_clear_pointer (&self->inputs, g_array_unref);
  g_clear_pointer (&self->program, gocl_command_unref);
}

GoclSplit
gocl_array_op_split (GoclArrayOp *self)
{
  return gocl_array_tuning_split (&self->tuning, self->length, self->tile, self->tuning.max_groups);
}

void
gocl_array_op_check (GoclArrayOp *self, cl_int status, const gchar *action)
{
  if (self->error == NULL)
    gocl_cl_check (status, &self->error, "%s", action);
}

GoclMemory *
gocl_array_op_borrow (GoclArrayOp *self, guint64 size)
{
  GoclMemory *memory = gocl_pooled_memory_new (gocl_array_op_get_device (self)->context, size);

  self->temporaries[self->n_temporaries++] = memory;
  if (self->error == NULL)
    gocl_memory_realize (memory, self->queue, TRUE, &self->error);
  return memory;
}

static cl_event *
choose_event (GoclArrayOp *self, cl_event *event)
{
  return event != NULL ? event : gocl_command_add_part (&self->command);
}

void
gocl_array_op_zero (GoclArrayOp *self, GoclMemory *memory, cl_event *event)
{
  static const cl_uint zero = 0;
  GoclFill fill = { .buffer = memory,
                    .size = memory->size,
                    .pattern = &zero,
                    .pattern_size = sizeof zero,
                    .command = &self->command };
  cl_event last = NULL;

  if (self->error != NULL)
    return;

  /* A fill may add parts of its own, which must come before its last. */
  gocl_array_op_check (self, gocl_fill_enqueue (&fill, self->queue, &last), "clear its memory");
  if (last != NULL && (event = choose_event (self, event)) != NULL)
    *event = g_steal_pointer (&last);
  g_clear_pointer (&last, clReleaseEvent);
}

static GoclArgument
pass_input (GoclInput *input)
{
  return input->kind == GOCL_INPUT_VALUE
             ? gocl_argument_for_data (input->data, gocl_number_type_get_size (input->type))
             : GOCL_MEM (input->memory);
}

void
gocl_array_op_launch_with (GoclArrayOp *self,
                           const gchar *name,
                           gsize groups,
                           cl_event *event,
                           const GoclArgument *arguments,
                           gsize n_arguments)
{
  const GoclArrayProgram *program = self->program->result;
  const GoclBareKernel *kernel = gocl_bare_kernels_find (program->kernels, name);
  GoclRange range = { .dims = 1, .global = { groups * self->group }, .local = { self->group } };
  GoclArgument all[MAX_OWN_ARGUMENTS + 1 + GOCL_MAX_ARRAY_NAMES];

  /* An expression can hide a kernel, by opening a comment. */
  if (kernel == NULL || kernel->n_parameters > n_arguments + self->inputs->len)
    gocl_array_op_check (self, CL_INVALID_KERNEL_NAME, "find its kernel");
  if (kernel == NULL || self->error != NULL)
    return;

  g_assert (n_arguments <= MAX_OWN_ARGUMENTS);
  for (guint i = 0; i < kernel->n_parameters; i++)
    all[i] = i < n_arguments ? arguments[i]
                             : pass_input (gocl_array_op_get_input (self, i - n_arguments));
  gocl_kernel_state_enqueue (kernel->state, all, &range, self->queue, choose_event (self, event),
                             &self->error);
  for (guint i = 0; i < kernel->n_parameters; i++)
    g_clear_pointer (&all[i].large, g_bytes_unref);
}
