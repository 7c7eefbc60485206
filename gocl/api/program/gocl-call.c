/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/api/program/gocl-call.h"

#include "gocl/api/core/gocl-event-private.h"
#include "gocl/api/core/gocl-queue-private.h"
#include "gocl/api/memory/gocl-buffer-private.h"
#include "gocl/api/memory/gocl-host-memory-private.h"
#include "gocl/api/memory/gocl-image-private.h"
#include "gocl/api/memory/gocl-pipe-private.h"
#include "gocl/api/program/gocl-argument-convert.h"
#include "gocl/gocl-kernel-call.h"

static gboolean
fail_count (const GoclCallValues *given, const GoclCallParameters *parameters, GError **error)
{
  return gocl_invalid (error, "%s takes %u %s%s, not %" G_GSIZE_FORMAT, parameters->owner,
                       parameters->length, parameters->noun, parameters->length == 1 ? "" : "s",
                       given->n_values);
}

static gboolean
place_values (const GoclCallValues *given,
              const GoclCallParameters *parameters,
              const GValue **placed,
              GError **error)
{
  gsize n_named = given->names != NULL ? g_strv_length ((gchar **) given->names) : 0;
  gsize n_positional = given->n_values - n_named;

  if (n_named > given->n_values)
    return gocl_invalid (error, "%s got more names than values", parameters->owner);
  if (n_positional > parameters->length)
    return fail_count (given, parameters, error);

  for (gsize i = 0; i < n_positional; i++)
    placed[i] = &given->values[i];
  for (gsize i = 0; i < n_named; i++)
    {
      gint index = parameters->find (parameters->object, given->names[i], error);

      if (index < 0)
        return FALSE;
      if (placed[index] != NULL)
        return gocl_invalid (error, "%s got two values for the %s '%s'", parameters->owner,
                             parameters->noun, given->names[i]);
      placed[index] = &given->values[n_positional + i];
    }
  return TRUE;
}

const GValue **
gocl_call_match (const GoclCallValues *given, const GoclCallParameters *parameters, GError **error)
{
  g_autofree const GValue **placed = g_new0 (const GValue *, parameters->length + 1);

  if (!place_values (given, parameters, placed, error))
    return NULL;

  for (guint i = 0; i < parameters->length; i++)
    if (placed[i] == NULL)
      {
        const gchar *name = parameters->get_name (parameters->object, i);

        fail_count (given, parameters, error);
        if (name != NULL && error != NULL)
          {
            g_autoptr (GError) count = g_steal_pointer (error);

            gocl_invalid (error, "%s: there is no value for the %s '%s'", count->message,
                          parameters->noun, name);
          }
        return NULL;
      }
  return g_steal_pointer (&placed);
}

static gint
find_argument (gpointer kernel, const gchar *name, GError **error)
{
  return gocl_kernel_find_argument (kernel, name, error);
}

static const gchar *
get_argument_name (gpointer kernel, guint index)
{
  return gocl_kernel_get_argument_name (kernel, index);
}

const GValue **
gocl_call_match_kernel (const GoclCallValues *given, GoclKernel *kernel, GError **error)
{
  g_autofree gchar *owner = NULL;

  if (gocl_kernel_get_state (kernel, error) == NULL)
    return NULL;

  owner = g_strconcat ("Kernel '", kernel->name, "'", NULL);
  return gocl_call_match (given,
                          &(GoclCallParameters){ kernel, owner, "argument",
                                                 kernel->state->signature->n_parameters,
                                                 find_argument, get_argument_name },
                          error);
}

gboolean
gocl_call_convert_one (GoclKernelState *state,
                       GoclArguments *arguments,
                       guint index,
                       const GValue *value,
                       gboolean is_kept,
                       GError **error)
{
  GoclArgumentTarget target = { .parameter = &state->signature->parameters[index],
                                .context = state->build->context,
                                .argument = &arguments->items[index],
                                .is_kept = is_kept };

  return gocl_argument_from_value (&target, value, error) ||
         gocl_signature_prefix_error (state->signature, index, error);
}

GoclArguments *
gocl_call_convert (const GoclCallValues *given, GoclKernel *kernel, GError **error)
{
  g_autofree const GValue **placed = gocl_call_match_kernel (given, kernel, error);
  g_autoptr (GoclArguments) arguments = NULL;

  if (placed == NULL)
    return NULL;

  arguments = gocl_arguments_new (kernel->state->signature->n_parameters);
  for (guint i = 0; i < arguments->length; i++)
    if (!gocl_call_convert_one (kernel->state, arguments, i, placed[i], FALSE, error))
      return NULL;
  return g_steal_pointer (&arguments);
}

GoclWorker *
gocl_call_get_worker (GoclKernel *kernel, GoclQueue *queue, GError **error)
{
  if (gocl_kernel_get_state (kernel, error) == NULL)
    return NULL;
  return queue != NULL ? gocl_queue_get_worker (queue, error)
                       : gocl_build_get_first_device (kernel->state->build)->worker;
}

void
gocl_call_add_wait_list (GoclCommand *command, GoclEvent **wait, gsize n_wait)
{
  g_autoptr (GoclEvent) all = NULL;
  GoclCommand *join;

  if (n_wait == 0 || command->validation_error != NULL)
    return;

  /* Without a join in between, the driver can get @command while the event's is still running. */
  if (n_wait == 1 && GOCL_IS_EVENT (wait[0]) && command->prerequisite == NULL)
    {
      command->prerequisite = gocl_command_ref (gocl_event_get_command (wait[0]));
      return;
    }

  join = gocl_command_new_join ();
  join->prerequisite = g_steal_pointer (&command->prerequisite);
  all = gocl_event_submit (join, wait, n_wait, &command->validation_error);
  if (all != NULL)
    command->prerequisite = gocl_command_ref (gocl_event_get_command (all));
}

const GValue *
gocl_call_unwrap (const GValue *value)
{
  while (G_VALUE_HOLDS (value, G_TYPE_VALUE) && g_value_get_boxed (value) != NULL)
    value = g_value_get_boxed (value);
  return value;
}

static GoclMemory *
peek_object_memory (GObject *object)
{
  if (GOCL_IS_BUFFER (object))
    return gocl_buffer_get_memory (GOCL_BUFFER (object), NULL);
  if (GOCL_IS_IMAGE (object))
    return (GoclMemory *) gocl_image_get_memory (GOCL_IMAGE (object), NULL);
  if (GOCL_IS_PIPE (object))
    return (GoclMemory *) gocl_pipe_get_memory (GOCL_PIPE (object), NULL);
  return NULL;
}

GoclMemory *
gocl_call_peek_memory (const GValue *value)
{
  value = gocl_call_unwrap (value);
  return G_VALUE_HOLDS_OBJECT (value) ? peek_object_memory (g_value_get_object (value)) : NULL;
}

gboolean
gocl_call_is_misplaced (const GValue *value, GoclParameterKind kind)
{
  if (kind == GOCL_PARAMETER_VALUE || kind == GOCL_PARAMETER_LOCAL ||
      kind == GOCL_PARAMETER_SAMPLER)
    return gocl_call_peek_memory (value) != NULL;
  return G_IS_VALUE (value) && gocl_number_is_held (gocl_call_unwrap (value));
}

void
gocl_call_collect_memory (const GoclCallValues *given, GPtrArray *written)
{
  for (gsize i = 0; i < given->n_values; i++)
    g_ptr_array_add (written, gocl_call_peek_memory (&given->values[i]));
}

GoclCommand *
gocl_call_new_refused (GError *error, GPtrArray *written)
{
  static const GoclCommandClass klass = { .instance_size = sizeof (GoclCommand), .noun = "call" };
  GoclCommand *command = gocl_command_new (&klass, written->len);

  command->validation_error = error;
  for (guint i = 0; i < written->len; i++)
    if (written->pdata[i] != NULL)
      gocl_command_add_access (command, written->pdata[i], GOCL_ACCESS_WRITE_PARTIAL);
  return command;
}

/* Returns the arguments that the kernel has now, which keep the memory alive. */
static GoclArguments *
collect_kernel_outputs (GoclKernel *kernel, GPtrArray *written)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&kernel->mutex);

  for (guint i = 0; i < kernel->arguments->length; i++)
    if (gocl_call_is_output (kernel->state, kernel->arguments, i))
      g_ptr_array_add (written, kernel->arguments->items[i].memory);
  return gocl_arguments_ref (kernel->arguments);
}

gboolean
gocl_call_is_output (GoclKernelState *state, const GoclArguments *arguments, guint index)
{
  return arguments->items[index].memory != NULL &&
         arguments->items[index].kind != GOCL_ARGUMENT_SAMPLER &&
         !state->signature->parameters[index].is_const;
}

/**
 * gocl_event_new_refused:
 * @message: why the call was refused
 * @written: (array length=n_written) (nullable): the buffers, images and host memory that the call
 *   would have written. A kernel stands for the outputs among its arguments, and other objects are
 *   ignored.
 * @n_written: the length of @written
 *
 * For language bindings: records that a call was refused before it reached Gocl. Commands that need
 * @written fail with %GOCL_ERROR_DEPENDENCY until the failure has been reported, which waiting for
 * the event does. See [Order and failure](order.html).
 *
 * Returns: (transfer full): an event that has failed with %GOCL_ERROR_INVALID_ARGUMENT
 *
 * Since: 1.1
 */
GoclEvent *
gocl_event_new_refused (const gchar *message, GObject **written, gsize n_written)
{
  g_autoptr (GPtrArray) memories = NULL;
  g_autoptr (GPtrArray) held = NULL;

  g_return_val_if_fail (message != NULL, NULL);
  g_return_val_if_fail (written != NULL || n_written == 0, NULL);

  memories = g_ptr_array_new ();
  held = g_ptr_array_new_with_free_func ((GDestroyNotify) gocl_arguments_unref);
  for (gsize i = 0; i < n_written; i++)
    if (GOCL_IS_HOST_MEMORY (written[i]))
      g_ptr_array_add (memories, gocl_host_memory_get_memory (GOCL_HOST_MEMORY (written[i]), NULL));
    else if (GOCL_IS_KERNEL (written[i]) && GOCL_KERNEL (written[i])->state != NULL)
      g_ptr_array_add (held, collect_kernel_outputs (GOCL_KERNEL (written[i]), memories));
    else
      g_ptr_array_add (memories, peek_object_memory (written[i]));
  return gocl_call_refuse (message, memories);
}

GoclEvent *
gocl_call_refuse (const gchar *message, GPtrArray *written)
{
  GError *error = g_error_new_literal (GOCL_ERROR, GOCL_ERROR_INVALID_ARGUMENT, message);

  return gocl_event_issue (gocl_call_new_refused (error, written), NULL, 0);
}
