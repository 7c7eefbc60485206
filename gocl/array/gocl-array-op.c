/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/array/gocl-array-op.h"

#include "gocl/array/gocl-array-limits.h"
#include "gocl/array/gocl-array-program.h"
#include "gocl/engine/gocl-scheduler.h"

gpointer
gocl_array_op_new (const GoclCommandClass *klass,
                   GoclArrayEnqueueFunc enqueue_kernels,
                   GoclArray *array,
                   gsize n_more,
                   GError **error)
{
  GoclArrayOp *self;

  if (!gocl_array_check (array, error))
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
  self->command.flags = GOCL_COMMAND_ALLOCATES_EARLY | GOCL_COMMAND_STAYS_ON_DEVICE;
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

  /* Whether it is closed can change at any time, so the last word on that is the issue's. */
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

  if (!gocl_context_state_check_size (context, "An array", (guint64) length * type->size, error))
    return NULL;

  memory = gocl_pooled_memory_new (context, length * type->size);
  gocl_command_add_pooled_output (&self->command, memory);
  self->outputs[self->outputs[0] != NULL] = memory;
  return gocl_array_new_take (gocl_buffer_get_context (like->buffer), type, memory);
}

void
gocl_array_op_set_program (GoclArrayOp *self, const GString *preamble, const gchar *files)
{
  self->program = gocl_array_program_get (gocl_array_op_get_device (self), preamble, files);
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
  return g_steal_pointer (&owned);
}

static void
give_back_temporaries (GoclArrayOp *self)
{
  while (self->n_temporaries > 0)
    gocl_block_give_back (&self->temporaries[--self->n_temporaries],
                          gocl_array_op_get_device (self)->context);
}

gboolean
gocl_array_op_enqueue (GoclCommand *command,
                       cl_command_queue queue,
                       cl_event *event,
                       GError **error)
{
  GoclArrayOp *self = (GoclArrayOp *) command;

  self->queue = queue;
  self->status = CL_SUCCESS;
  self->enqueue_kernels (self, event);
  if (self->status == CL_SUCCESS)
    return TRUE;

  /* Its first kernels may be running, on memory that is about to be given to others. */
  clFinish (queue);
  give_back_temporaries (self);
  return gocl_cl_check (self->status, error, "run the %s of %u elements", command->klass->noun,
                        self->length);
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

cl_mem
gocl_array_op_borrow (GoclArrayOp *self, guint64 size)
{
  GoclBlock *block = &self->temporaries[self->n_temporaries++];

  if (self->status == CL_SUCCESS)
    self->status = gocl_block_take (block, gocl_array_op_get_device (self)->context, size);
  return block->handle;
}

/* Where the event of the next kernel goes, given what the plan asks for. The times begin with a
 * kernel, since a node has another clock for fills. */
static cl_event *
choose_event (GoclArrayOp *self, cl_event *event)
{
  return event != NULL ? event : gocl_command_add_part (&self->command);
}

void
gocl_array_op_zero (GoclArrayOp *self, cl_mem memory, gsize size, cl_event *event)
{
  static const cl_uint zero = 0;

  if (self->status == CL_SUCCESS)
    self->status =
        clEnqueueFillBuffer (self->queue, memory, &zero, sizeof zero, 0, size, 0, NULL, event);
}

static GoclOperand
get_operand (GoclInput *input)
{
  if (input->kind == GOCL_INPUT_VALUE)
    return (GoclOperand){ gocl_number_type_get_size (input->type), input->data };
  return (GoclOperand){ sizeof (cl_mem), &input->memory->handle };
}

void
gocl_array_op_launch_with (GoclArrayOp *self,
                           const gchar *name,
                           gsize groups,
                           cl_event *event,
                           const GoclOperand *operands,
                           gsize n_operands)
{
  const GoclBareKernel *kernel = gocl_bare_kernels_find (self->program->result, name);

  /* An expression can hide a kernel, by opening a comment. */
  if (self->status == CL_SUCCESS && kernel == NULL)
    self->status = CL_INVALID_KERNEL_NAME;

  for (guint i = 0; self->status == CL_SUCCESS && i < kernel->n_parameters; i++)
    {
      GoclOperand operand = i < n_operands
                                ? operands[i]
                                : get_operand (gocl_array_op_get_input (self, i - n_operands));

      self->status = clSetKernelArg (kernel->handle, i, operand.size, operand.value);
    }
  if (self->status == CL_SUCCESS)
    self->status = clEnqueueNDRangeKernel (self->queue, kernel->handle, 1, NULL,
                                           &(gsize){ groups * self->group }, &self->group, 0, NULL,
                                           choose_event (self, event));
}
