/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/graph/gocl-graph-step.h"

#include "gocl/api/memory/gocl-buffer-private.h"
#include "gocl/api/program/gocl-argument-convert.h"
#include "gocl/engine/gocl-worker.h"
#include "gocl/gocl-slot.h"
#include "gocl/memory/gocl-copy.h"
#include "gocl/program/gocl-launch.h"

enum
{
  COPY_SOURCE,
  COPY_TARGET,
};

enum
{
  FILL_TARGET,
  FILL_PATTERN,
};

static GoclGraphStep *
new_step (guint n_operands)
{
  GoclGraphStep *step =
      g_atomic_rc_box_alloc0 (sizeof (GoclGraphStep) + n_operands * sizeof (GoclOperand));

  step->n_operands = n_operands;
  return step;
}

GoclGraphStep *
gocl_graph_step_ref (GoclGraphStep *step)
{
  return g_atomic_rc_box_acquire (step);
}

static void
clear_step (gpointer data)
{
  GoclGraphStep *step = data;

  for (guint i = 0; i < step->n_operands; i++)
    g_value_unset (&step->operands[i].value);
  g_clear_pointer (&step->shared_command, gocl_command_unref);
  g_clear_pointer (&step->arguments, gocl_arguments_unref);
  g_clear_pointer (&step->range, gocl_range_free);
  g_clear_object (&step->kernel);
}

void
gocl_graph_step_unref (GoclGraphStep *step)
{
  g_atomic_rc_box_release_full (step, clear_step);
}

static void
init_operand (GoclOperand *operand,
              GoclParameterKind kind,
              gboolean is_written,
              const GValue *value)
{
  value = gocl_call_unwrap (value);
  operand->kind = kind == GOCL_PARAMETER_CONSTANT ? GOCL_PARAMETER_GLOBAL : kind;
  operand->is_written = is_written;

  if (G_VALUE_HOLDS (value, GOCL_TYPE_SLOT) && g_value_get_boxed (value) != NULL)
    operand->slot_name = gocl_slot_get_name (g_value_get_boxed (value));
  else if (G_IS_VALUE (value))
    {
      g_value_copy (value, g_value_init (&operand->value, G_VALUE_TYPE (value)));
      operand->memory = gocl_call_peek_memory (value);
    }
}

static const GValue *
get_value (const GoclOperand *operand, const GoclBinding *binding)
{
  return operand->slot_name != NULL ? gocl_call_unwrap (binding->slots[operand->slot])
                                    : &operand->value;
}

/* Takes @command, which may be NULL, and returns it if it is valid. */
static GoclCommand *
take_valid (GoclCommand *command, GError **error)
{
  if (command == NULL || command->validation_error == NULL)
    return command;
  g_propagate_error (error, g_steal_pointer (&command->validation_error));
  gocl_command_unref (command);
  return NULL;
}

static GoclCommand *
create_launch (const GoclGraphStep *step, GoclBinding *binding, GError **error)
{
  GoclKernelState *state = step->kernel->state;
  g_autoptr (GoclArguments) arguments =
      gocl_arguments_unshare (gocl_arguments_ref (step->arguments));

  for (guint i = 0; i < step->n_operands; i++)
    if (arguments->items[i].kind == GOCL_ARGUMENT_UNSET &&
        !gocl_call_convert_one (state, arguments, i, get_value (&step->operands[i], binding), FALSE,
                                error))
      {
        binding->at_fault = &step->operands[i];
        return NULL;
      }
  return gocl_launch_new (binding->worker, state, g_steal_pointer (&arguments), step->range);
}

/* Only a launch with plain arguments keeps no state, and so can be enqueued by several workers. The
 * others are converted in each run: a texture, for one, is checked and marked on each use. */
static gboolean
is_plain (const GoclArgument *argument)
{
  return argument->kind != GOCL_ARGUMENT_IMAGE;
}

static gboolean
convert_fixed_arguments (GoclGraphStep *step, GError **error)
{
  step->arguments = gocl_arguments_new (step->n_operands);
  for (guint i = 0; i < step->n_operands; i++)
    {
      if (step->operands[i].slot_name != NULL)
        continue;
      if (!gocl_call_convert_one (step->kernel->state, step->arguments, i, &step->operands[i].value,
                                  TRUE, error))
        return FALSE;
      if (!is_plain (&step->arguments->items[i]))
        gocl_argument_clear (&step->arguments->items[i]);
    }
  return TRUE;
}

/* The launch must suit at least one device. Null pointers stand in for what is not known yet. */
static gboolean
check_launch (GoclGraphStep *step, GError **error)
{
  GPtrArray *devices = step->kernel->state->build->devices;
  g_autoptr (GoclArguments) arguments =
      gocl_arguments_unshare (gocl_arguments_ref (step->arguments));
  g_autoptr (GoclCommand) launch = NULL;
  gboolean is_complete = TRUE;

  for (guint i = 0; i < arguments->length; i++)
    if (arguments->items[i].kind == GOCL_ARGUMENT_UNSET)
      {
        arguments->items[i].kind = GOCL_ARGUMENT_NULL;
        is_complete = FALSE;
      }

  for (guint i = 0; launch == NULL && i < devices->len; i++)
    {
      GoclDeviceState *device = devices->pdata[i];

      launch = take_valid (gocl_launch_new (device->worker, step->kernel->state,
                                            gocl_arguments_ref (arguments), step->range),
                           i + 1 == devices->len ? error : NULL);
    }
  if (launch == NULL)
    return FALSE;

  /* A launch that was made in checked mode blocks, and stays checked. */
  if (is_complete && !(launch->flags & GOCL_COMMAND_BLOCKS))
    step->shared_command = g_steal_pointer (&launch);
  return TRUE;
}

GoclGraphStep *
gocl_graph_step_new_launch (GoclContextState *context,
                            GoclKernel *kernel,
                            const GoclRange *range,
                            const GoclCallValues *given,
                            GError **error)
{
  g_autofree const GValue **placed = gocl_call_match_kernel (given, kernel, error);
  g_autoptr (GoclGraphStep) step = NULL;
  const GoclSignature *signature;

  if (placed == NULL)
    return NULL;
  if (kernel->state->build->context != context)
    {
      gocl_invalid (error, "Kernel '%s' belongs to another context than the graph", kernel->name);
      return NULL;
    }
  if (gocl_range_get_sliced (range))
    {
      gocl_invalid (error,
                    "Kernel '%s' has a sliced range, but a graph pauses only between its steps",
                    kernel->name);
      return NULL;
    }

  signature = kernel->state->signature;
  step = new_step (signature->n_parameters);
  step->create_command = create_launch;
  step->kernel = g_object_ref (kernel);
  step->range = gocl_range_copy (range);
  for (guint i = 0; i < step->n_operands; i++)
    init_operand (&step->operands[i], signature->parameters[i].kind,
                  !signature->parameters[i].is_const, placed[i]);
  return convert_fixed_arguments (step, error) && check_launch (step, error)
             ? g_steal_pointer (&step)
             : NULL;
}

/* @what is for messages: "The source of the copy". */
static GoclMemory *
get_memory (const GValue *value, GoclContextState *context, const gchar *what, GError **error)
{
  GoclMemory *memory = NULL;

  if (!G_VALUE_HOLDS_OBJECT (value) || !GOCL_IS_BUFFER (g_value_get_object (value)))
    gocl_invalid (error, "it must be a buffer");
  else
    memory = gocl_buffer_get_memory (g_value_get_object (value), error);

  if (memory != NULL && memory->context != context)
    gocl_invalid (error, "the buffer belongs to another context");
  else if (memory != NULL && gocl_memory_check_open (memory, error))
    return memory;
  g_prefix_error (error, "%s: ", what);
  return NULL;
}

static const gchar *
describe_buffer_operand (const GoclGraphStep *step, guint index)
{
  if (step->operands[FILL_PATTERN].kind == GOCL_PARAMETER_VALUE)
    return "The target of the fill";
  return index == COPY_SOURCE ? "The source of the copy" : "The target of the copy";
}

static GoclMemory *
bind_buffer (const GoclGraphStep *step, guint index, GoclBinding *binding, GError **error)
{
  GoclMemory *memory =
      get_memory (get_value (&step->operands[index], binding), binding->worker->device->context,
                  describe_buffer_operand (step, index), error);

  if (memory == NULL)
    binding->at_fault = &step->operands[index];
  return memory;
}

static GoclCommand *
create_copy (const GoclGraphStep *step, GoclBinding *binding, GError **error)
{
  GoclMemory *source = bind_buffer (step, COPY_SOURCE, binding, error);
  GoclMemory *target = source != NULL ? bind_buffer (step, COPY_TARGET, binding, error) : NULL;

  return target != NULL ? gocl_copy_new (binding->worker, source, step->source_offset, target,
                                         step->target_offset, step->size)
                        : NULL;
}

/* Zero is the same bytes in every type, so it alone needs no @element type. */
static GBytes *
convert_number (const GValue *number, const GoclScalar *element, GError **error)
{
  GoclNumberType type = { element, 1 };
  guint8 data[GOCL_MAX_NUMBER_SIZE];

  if (element == NULL && !gocl_number_get_stated_type (number, &type))
    {
      gocl_number_type_parse ("uchar", &type);
      if (gocl_number_convert (number, type, data, NULL) && data[0] == 0)
        return g_bytes_new (data, 1);
      gocl_invalid (error,
                    "the buffer has no element type, so a bare number will not do. State its type "
                    "with gocl_value_new() (Gocl.typed() in a script), or pass bytes");
      return NULL;
    }
  return gocl_number_convert (number, type, data, error)
             ? g_bytes_new (data, gocl_number_type_get_size (type))
             : NULL;
}

static GBytes *
convert_pattern (const GValue *value, GoclBuffer *buffer, GoclContextState *context, GError **error)
{
  GoclParameter any_value = { .kind = GOCL_PARAMETER_VALUE, .type_name = "pattern" };
  GoclArgument argument = { 0 };

  if (G_IS_VALUE (value) && gocl_number_is_held (value))
    return convert_number (value, gocl_buffer_get_scalar (buffer), error);
  if (!gocl_argument_from_value (&(GoclArgumentTarget){ .parameter = &any_value,
                                                        .context = context,
                                                        .argument = &argument },
                                 value, error))
    return NULL;
  return argument.large != NULL ? argument.large : g_bytes_new (argument.small, argument.size);
}

static GoclCommand *
create_fill (const GoclGraphStep *step, GoclBinding *binding, GError **error)
{
  GoclMemory *target = bind_buffer (step, FILL_TARGET, binding, error);
  g_autoptr (GBytes) pattern = NULL;

  if (target == NULL)
    return NULL;

  pattern = convert_pattern (get_value (&step->operands[FILL_PATTERN], binding),
                             g_value_get_object (get_value (&step->operands[FILL_TARGET], binding)),
                             target->context, error);
  if (pattern != NULL)
    return gocl_copy_new_fill (binding->worker, target, step->target_offset, step->size, pattern);

  binding->at_fault = &step->operands[FILL_PATTERN];
  g_prefix_error (error, "The pattern of the fill: ");
  return NULL;
}

/* Takes @step, a copy or a fill, and returns it if it is right so far. */
static GoclGraphStep *
check_transfer (GoclGraphStep *step, GoclContextState *context, GError **error)
{
  g_autoptr (GoclGraphStep) taken = step;
  g_autoptr (GoclCommand) command = NULL;
  GoclBinding binding = { .worker = context->devices[0].worker };

  for (guint i = 0; i < step->n_operands; i++)
    if (step->operands[i].slot_name == NULL && step->operands[i].kind == GOCL_PARAMETER_GLOBAL &&
        bind_buffer (step, i, &binding, error) == NULL)
      return NULL;
  if (step->operands[0].slot_name != NULL || step->operands[1].slot_name != NULL)
    return g_steal_pointer (&taken);

  command = gocl_graph_step_bind (step, &binding, error);
  return command != NULL ? g_steal_pointer (&taken) : NULL;
}

GoclGraphStep *
gocl_graph_step_new_copy (GoclContextState *context,
                          const GValue *source,
                          gsize source_offset,
                          const GValue *target,
                          gsize target_offset,
                          gssize size,
                          GError **error)
{
  GoclGraphStep *step = new_step (2);

  step->create_command = create_copy;
  step->source_offset = source_offset;
  step->target_offset = target_offset;
  step->size = size;
  init_operand (&step->operands[COPY_SOURCE], GOCL_PARAMETER_GLOBAL, FALSE, source);
  init_operand (&step->operands[COPY_TARGET], GOCL_PARAMETER_GLOBAL, TRUE, target);
  return check_transfer (step, context, error);
}

GoclGraphStep *
gocl_graph_step_new_fill (GoclContextState *context,
                          const GValue *target,
                          gsize offset,
                          gssize size,
                          const GValue *pattern,
                          GError **error)
{
  GoclGraphStep *step = new_step (2);

  step->create_command = create_fill;
  step->target_offset = offset;
  step->size = size;
  init_operand (&step->operands[FILL_TARGET], GOCL_PARAMETER_GLOBAL, TRUE, target);
  init_operand (&step->operands[FILL_PATTERN], GOCL_PARAMETER_VALUE, FALSE, pattern);
  return check_transfer (step, context, error);
}

/* A checked launch keeps state while it is enqueued, so each run makes its own. If a buffer is closed,
 * a new command gives the error that names the argument. */
static gboolean
can_share_command (const GoclGraphStep *step, GoclWorker *worker)
{
  const GoclCommand *command = step->shared_command;

  if (command == NULL || command->worker->device != worker->device ||
      g_atomic_int_get (&worker->device->context->is_checked))
    return FALSE;
  for (guint i = 0; i < command->n_accesses; i++)
    if (!gocl_memory_check_open (command->accesses[i].memory, NULL))
      return FALSE;
  return TRUE;
}

GoclCommand *
gocl_graph_step_bind (const GoclGraphStep *step, GoclBinding *binding, GError **error)
{
  if (can_share_command (step, binding->worker))
    return gocl_command_ref (step->shared_command);
  return take_valid (step->create_command (step, binding, error), error);
}
