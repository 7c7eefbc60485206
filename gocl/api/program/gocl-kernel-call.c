/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The ways to run a GoclKernel with arguments that belong to the one launch. */

#include "gocl/gocl-kernel-call.h"

#include "gocl/api/core/gocl-event-private.h"
#include "gocl/api/program/gocl-call.h"
#include "gocl/engine/gocl-task.h"
#include "gocl/program/gocl-launch.h"

static gboolean
values_line_up (const GoclSignature *signature, const GValue **placed)
{
  for (guint i = 0; i < signature->n_parameters; i++)
    if (gocl_call_is_misplaced (placed[i], signature->parameters[i].kind))
      return FALSE;
  return TRUE;
}

/* What a refused call may have been meant to write. If a value is missing or out of place, the
 * buffer in the place of an input may be the output. */
static GPtrArray *
find_outputs (GoclKernel *self, const GoclCallValues *given)
{
  g_autofree const GValue **placed = gocl_call_match_kernel (given, self, NULL);
  GPtrArray *written = g_ptr_array_new ();

  if (placed == NULL || !values_line_up (self->state->signature, placed))
    {
      gocl_call_collect_memory (given, written);
      return written;
    }

  for (guint i = 0; i < self->state->signature->n_parameters; i++)
    if (!self->state->signature->parameters[i].is_const)
      g_ptr_array_add (written, gocl_call_peek_memory (placed[i]));
  return written;
}

static GoclCommand *
new_call (GoclKernel *self, GoclQueue *queue, const GoclRange *range, const GoclCallValues *given)
{
  GError *error = NULL;
  GoclWorker *worker = gocl_call_get_worker (self, queue, &error);
  GoclArguments *arguments = worker != NULL ? gocl_call_convert (given, self, &error) : NULL;
  g_autoptr (GPtrArray) written = NULL;

  if (arguments != NULL)
    return gocl_launch_new (worker, self->state, arguments, range);

  written = find_outputs (self, given);
  return gocl_call_new_refused (error, written);
}

/**
 * gocl_kernel_call:
 * @self: a kernel
 * @queue: (nullable): a queue, or %NULL for the default queue of the first device
 * @range: the work-items
 * @values: (array length=n_values) (nullable): one value for each argument
 * @n_values: the length of @values
 * @cancellable: (nullable): a #GCancellable
 * @callback: (scope async): called when it has ended
 * @user_data: data for @callback
 *
 * Runs the kernel with @values, each converted as gocl_kernel_set_argument_value() describes. In C,
 * `GOCL_ARGS (x, 2.5, n)` stands for both @values and @n_values.
 *
 * The kernel's own arguments are neither used nor changed, so threads may share the kernel.
 *
 * A wrong value is a failure like any other: @callback gets the error, and until then commands that
 * need the call's outputs fail too.
 *
 * Since: 1.1
 */
void
gocl_kernel_call (GoclKernel *self,
                  GoclQueue *queue,
                  const GoclRange *range,
                  const GValue *values,
                  gsize n_values,
                  GCancellable *cancellable,
                  GAsyncReadyCallback callback,
                  gpointer user_data)
{
  gocl_kernel_call_full (self, queue, range, NULL, values, n_values, NULL, 0, cancellable, callback,
                         user_data);
}

/**
 * gocl_kernel_call_full:
 * @self: a kernel
 * @queue: (nullable): a queue, or %NULL for the default queue of the first device
 * @range: the work-items
 * @names: (array zero-terminated=1) (nullable): the names of the last values; the others go by
 *   position
 * @values: (array length=n_values) (nullable): one value for each argument
 * @n_values: the length of @values
 * @wait: (array length=n_wait) (nullable): events that must succeed first
 * @n_wait: the length of @wait
 * @cancellable: (nullable): a #GCancellable
 * @callback: (scope async): called when it has ended
 * @user_data: data for @callback
 *
 * Like gocl_kernel_call(), with named values and a wait list. Finish it with
 * gocl_kernel_call_finish().
 *
 * Since: 1.1
 */
void
gocl_kernel_call_full (GoclKernel *self,
                       GoclQueue *queue,
                       const GoclRange *range,
                       const gchar *const *names,
                       const GValue *values,
                       gsize n_values,
                       GoclEvent **wait,
                       gsize n_wait,
                       GCancellable *cancellable,
                       GAsyncReadyCallback callback,
                       gpointer user_data)
{
  g_autoptr (GoclCommand) command = NULL;

  g_return_if_fail (GOCL_IS_KERNEL (self));
  g_return_if_fail (queue == NULL || GOCL_IS_QUEUE (queue));
  g_return_if_fail (range != NULL);
  g_return_if_fail (values != NULL || n_values == 0);
  g_return_if_fail (wait != NULL || n_wait == 0);

  command = new_call (self, queue, range, &(GoclCallValues){ names, values, n_values });
  gocl_call_add_wait_list (command, wait, n_wait);
  gocl_command_run_async (command, self, gocl_kernel_call, cancellable, callback, user_data);
}

/**
 * gocl_kernel_call_finish:
 * @self: a kernel
 * @result: the result given to the callback
 * @error: return location for an error
 *
 * Finishes gocl_kernel_call() or gocl_kernel_call_full().
 *
 * Returns: whether the kernel ran
 *
 * Since: 1.1
 */
gboolean
gocl_kernel_call_finish (GoclKernel *self, GAsyncResult *result, GError **error)
{
  return gocl_command_finish (self, gocl_kernel_call, result, error) != NULL;
}

/**
 * gocl_kernel_call_full_finish:
 * @self: a kernel
 * @result: the result given to the callback
 * @error: return location for an error
 *
 * Finishes gocl_kernel_call_full(), exactly as gocl_kernel_call_finish() does.
 *
 * Returns: whether the kernel ran
 *
 * Since: 1.1
 */
gboolean
gocl_kernel_call_full_finish (GoclKernel *self, GAsyncResult *result, GError **error)
{
  return gocl_kernel_call_finish (self, result, error);
}

/**
 * gocl_kernel_call_sync:
 * @self: a kernel
 * @queue: (nullable): a queue, or %NULL for the default queue of the first device
 * @range: the work-items
 * @values: (array length=n_values) (nullable): one value for each argument
 * @n_values: the length of @values
 * @cancellable: (nullable): a #GCancellable
 * @error: return location for an error
 *
 * The blocking form of gocl_kernel_call().
 *
 * Returns: whether the kernel ran
 *
 * Since: 1.1
 */
gboolean
gocl_kernel_call_sync (GoclKernel *self,
                       GoclQueue *queue,
                       const GoclRange *range,
                       const GValue *values,
                       gsize n_values,
                       GCancellable *cancellable,
                       GError **error)
{
  g_autoptr (GoclCommand) command = NULL;

  g_return_val_if_fail (GOCL_IS_KERNEL (self), FALSE);
  g_return_val_if_fail (queue == NULL || GOCL_IS_QUEUE (queue), FALSE);
  g_return_val_if_fail (range != NULL, FALSE);
  g_return_val_if_fail (values != NULL || n_values == 0, FALSE);

  command = new_call (self, queue, range, &(GoclCallValues){ NULL, values, n_values });
  return gocl_command_run_sync (command, cancellable, error);
}

/**
 * gocl_kernel_issue:
 * @self: a kernel
 * @queue: (nullable): a queue, or %NULL for the default queue of the first device
 * @range: the work-items
 * @names: (array zero-terminated=1) (nullable): the names of the last values; the others go by
 *   position
 * @values: (array length=n_values) (nullable): one value for each argument
 * @n_values: the length of @values
 * @wait: (array length=n_wait) (nullable): events that must succeed first
 * @n_wait: the length of @wait
 *
 * Like gocl_kernel_call_full(), but it gives an event, which has failed if the call is wrong.
 *
 * Returns: (transfer full): the launch's event, never %NULL
 *
 * Since: 1.1
 */
GoclEvent *
gocl_kernel_issue (GoclKernel *self,
                   GoclQueue *queue,
                   const GoclRange *range,
                   const gchar *const *names,
                   const GValue *values,
                   gsize n_values,
                   GoclEvent **wait,
                   gsize n_wait)
{
  g_return_val_if_fail (GOCL_IS_KERNEL (self), NULL);
  g_return_val_if_fail (queue == NULL || GOCL_IS_QUEUE (queue), NULL);
  g_return_val_if_fail (range != NULL, NULL);
  g_return_val_if_fail (values != NULL || n_values == 0, NULL);

  return gocl_event_issue (
      new_call (self, queue, range, &(GoclCallValues){ names, values, n_values }), wait, n_wait);
}

/**
 * gocl_queue_launch_with_values:
 * @self: a queue
 * @kernel: a kernel
 * @range: the work-items
 * @values: (array length=n_values) (nullable): one value for each argument
 * @n_values: the length of @values
 * @wait: (array length=n_wait) (nullable): events that must succeed first
 * @n_wait: the length of @wait
 * @error: return location for an error
 *
 * Like gocl_queue_launch(), with the arguments of gocl_kernel_call().
 *
 * Returns: (transfer full): the command's event, or %NULL on error
 *
 * Since: 1.1
 */
GoclEvent *
gocl_queue_launch_with_values (GoclQueue *self,
                               GoclKernel *kernel,
                               const GoclRange *range,
                               const GValue *values,
                               gsize n_values,
                               GoclEvent **wait,
                               gsize n_wait,
                               GError **error)
{
  g_return_val_if_fail (GOCL_IS_QUEUE (self), NULL);
  g_return_val_if_fail (GOCL_IS_KERNEL (kernel), NULL);
  g_return_val_if_fail (range != NULL, NULL);
  g_return_val_if_fail (values != NULL || n_values == 0, NULL);

  return gocl_event_submit (
      new_call (kernel, self, range, &(GoclCallValues){ NULL, values, n_values }), wait, n_wait,
      error);
}

static void
replace_arguments (GoclKernel *self, GoclArguments *arguments)
{
  GoclArguments *old;

  g_mutex_lock (&self->mutex);
  old = self->arguments;
  self->arguments = gocl_arguments_ref (arguments);
  g_mutex_unlock (&self->mutex);
  gocl_arguments_unref (old);
}

/**
 * gocl_kernel_set_and_launch:
 * @self: a kernel
 * @queue: (nullable): a queue, or %NULL for the default queue of the first device
 * @range: the work-items
 * @values: (array length=n_values) (nullable): one value for each argument
 * @n_values: the length of @values
 * @wait: (array length=n_wait) (nullable): events that must succeed first
 * @n_wait: the length of @wait
 * @error: return location for an error
 *
 * For language bindings: gocl_kernel_set_arguments() and gocl_queue_launch() in one call. The launch
 * uses @values even if another thread sets the kernel's arguments meanwhile.
 *
 * Returns: (transfer full): the command's event, or %NULL on error
 *
 * Since: 1.1
 */
GoclEvent *
gocl_kernel_set_and_launch (GoclKernel *self,
                            GoclQueue *queue,
                            const GoclRange *range,
                            const GValue *values,
                            gsize n_values,
                            GoclEvent **wait,
                            gsize n_wait,
                            GError **error)
{
  GoclArguments *arguments;
  GoclWorker *worker;

  g_return_val_if_fail (GOCL_IS_KERNEL (self), NULL);
  g_return_val_if_fail (queue == NULL || GOCL_IS_QUEUE (queue), NULL);
  g_return_val_if_fail (range != NULL, NULL);
  g_return_val_if_fail (values != NULL || n_values == 0, NULL);

  worker = gocl_call_get_worker (self, queue, error);
  if (worker == NULL)
    return NULL;
  arguments = gocl_call_convert (&(GoclCallValues){ NULL, values, n_values }, self, error);
  if (arguments == NULL)
    return NULL;

  replace_arguments (self, arguments);
  return gocl_event_submit (gocl_launch_new (worker, self->state, arguments, range), wait, n_wait,
                            error);
}

/**
 * gocl_kernel_refuse_call:
 * @self: a kernel
 * @message: why the call was refused
 * @names: (array zero-terminated=1) (nullable): the names of the last values; the others go by
 *   position
 * @values: (array length=n_values) (nullable): the call's values, with 0 for those that could not
 *   be converted
 * @n_values: the length of @values
 *
 * For language bindings: gocl_event_new_refused() for the outputs of a call of the kernel.
 *
 * Returns: (transfer full): an event that has failed with %GOCL_ERROR_INVALID_ARGUMENT
 *
 * Since: 1.1
 */
GoclEvent *
gocl_kernel_refuse_call (GoclKernel *self,
                         const gchar *message,
                         const gchar *const *names,
                         const GValue *values,
                         gsize n_values)
{
  g_autoptr (GPtrArray) written = NULL;

  g_return_val_if_fail (GOCL_IS_KERNEL (self), NULL);
  g_return_val_if_fail (message != NULL, NULL);
  g_return_val_if_fail (values != NULL || n_values == 0, NULL);

  written = find_outputs (self, &(GoclCallValues){ names, values, n_values });
  return gocl_call_refuse (message, written);
}
