/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* OpenCL has no call that compiles a kernel for a size without running it. So the kernel runs once,
 * with scratch memory in place of its outputs, on a queue that holds up no other command. */

#include "gocl/gocl-kernel-call.h"

#include "gocl/api/program/gocl-call.h"
#include "gocl/engine/gocl-scheduler.h"
#include "gocl/engine/gocl-task.h"
#include "gocl/engine/gocl-worker.h"
#include "gocl/memory/gocl-buffer-memory.h"
#include "gocl/memory/gocl-copy.h"
#include "gocl/memory/gocl-pipe-memory.h"
#include "gocl/memory/gocl-scratch-image.h"
#include "gocl/program/gocl-launch.h"

/* Replaces each output in @arguments. Adds to @copies the commands that fill the new buffers, since
 * the kernel may take indices or the length of a loop from them. */
static gboolean
replace_outputs (GoclKernelState *state,
                 GoclArguments *arguments,
                 GoclWorker *worker,
                 GPtrArray *copies,
                 GError **error)
{
  for (guint i = 0; i < arguments->length; i++)
    {
      GoclMemory *output = arguments->items[i].memory, *scratch;

      if (!gocl_call_is_output (state, arguments, i))
        continue;

      if (arguments->items[i].kind == GOCL_ARGUMENT_IMAGE)
        scratch = gocl_scratch_image_new (output, error);
      else if (arguments->items[i].kind == GOCL_ARGUMENT_PIPE)
        scratch = (GoclMemory *) gocl_pipe_memory_new (
            output->context, ((GoclPipeMemory *) output)->packet_size, 1, error);
      else
        {
          scratch = gocl_memory_new (&gocl_buffer_memory_class, output->context, CL_MEM_READ_WRITE,
                                     output->size);
          g_ptr_array_add (copies, gocl_copy_new (worker, output, 0, scratch, 0, -1));
        }
      if (scratch == NULL)
        return gocl_signature_prefix_error (state->signature, i, error);

      arguments->items[i].memory = scratch;
      gocl_memory_unref (output);
    }
  return TRUE;
}

/* Through an address in shared virtual memory, the kernel could write the real outputs. With an empty
 * pipe in place of the real one, it could wait for ever. */
static gboolean
is_unsafe_to_run (const GoclArguments *arguments)
{
  for (guint i = 0; i < arguments->length; i++)
    if (arguments->items[i].kind == GOCL_ARGUMENT_PIPE ||
        (arguments->items[i].kind == GOCL_ARGUMENT_MEMORY &&
         gocl_buffer_memory_is_svm (arguments->items[i].memory)))
      return TRUE;
  return FALSE;
}

static GoclCommand *
new_preparation (GoclKernel *self,
                 GoclQueue *queue,
                 const GoclRange *range,
                 const GoclCallValues *given)
{
  GError *error = NULL;
  GoclWorker *target = gocl_call_get_worker (self, queue, &error);
  g_autoptr (GoclArguments) arguments =
      target != NULL ? gocl_call_convert (given, self, &error) : NULL;
  g_autoptr (GPtrArray) copies =
      g_ptr_array_new_with_free_func ((GDestroyNotify) gocl_command_unref);
  g_autoptr (GoclWorker) worker = NULL;
  g_autoptr (GoclCommand) launch = NULL;
  gboolean must_run;

  if (arguments == NULL)
    return gocl_command_new_invalid (error);

  must_run = gocl_has_quirk (target->device->info, GOCL_QUIRK_COMPILES_FOR_EACH_SIZE) &&
             !is_unsafe_to_run (arguments);
  worker = gocl_worker_new (target->device, 0);
  if (!replace_outputs (self->state, arguments, worker, copies, &error))
    return gocl_command_new_invalid (error);

  launch = gocl_launch_new (worker, self->state, g_steal_pointer (&arguments), range);
  if (launch->validation_error != NULL)
    return g_steal_pointer (&launch);
  if (!must_run)
    return gocl_command_new_join ();

  for (guint i = 0; i < copies->len; i++)
    if (!gocl_scheduler_submit (copies->pdata[i], NULL, 0, GOCL_SUBMIT_DEFAULT, &error))
      return gocl_command_new_invalid (error);
  return g_steal_pointer (&launch);
}

/**
 * gocl_kernel_prepare:
 * @self: a kernel
 * @queue: (nullable): a queue of the device, or %NULL for the first device
 * @range: the work-items of the launches to come
 * @values: (array length=n_values) (nullable): the arguments of the launches to come
 * @n_values: the length of @values
 * @cancellable: (nullable): a #GCancellable
 * @callback: (scope async): called when it has ended
 * @user_data: data for @callback
 *
 * Has the driver compile the kernel for the size of @range in the background, so that the first
 * launch of that size starts at once. PoCL takes about half a second for each new size.
 *
 * There the kernel runs once, with temporary copies in place of the memory that it may write, so
 * none of @values changes. A kernel that calls `printf()` does print. On drivers that do not
 * compile for each size, and with shared virtual memory or a pipe among @values, this only checks
 * the call.
 *
 * Since: 1.1
 */
void
gocl_kernel_prepare (GoclKernel *self,
                     GoclQueue *queue,
                     const GoclRange *range,
                     const GValue *values,
                     gsize n_values,
                     GCancellable *cancellable,
                     GAsyncReadyCallback callback,
                     gpointer user_data)
{
  g_autoptr (GoclCommand) command = NULL;

  g_return_if_fail (GOCL_IS_KERNEL (self));
  g_return_if_fail (queue == NULL || GOCL_IS_QUEUE (queue));
  g_return_if_fail (range != NULL);
  g_return_if_fail (values != NULL || n_values == 0);

  command = new_preparation (self, queue, range, &(GoclCallValues){ NULL, values, n_values });
  gocl_command_run_async (command, self, gocl_kernel_prepare, cancellable, callback, user_data);
}

/**
 * gocl_kernel_prepare_finish:
 * @self: a kernel
 * @result: the result given to the callback
 * @error: return location for an error
 *
 * Finishes gocl_kernel_prepare().
 *
 * Returns: whether the kernel is ready for the size
 *
 * Since: 1.1
 */
gboolean
gocl_kernel_prepare_finish (GoclKernel *self, GAsyncResult *result, GError **error)
{
  return gocl_command_finish (self, gocl_kernel_prepare, result, error) != NULL;
}

/**
 * gocl_kernel_prepare_sync:
 * @self: a kernel
 * @queue: (nullable): a queue of the device, or %NULL for the first device
 * @range: the work-items of the launches to come
 * @values: (array length=n_values) (nullable): the arguments of the launches to come
 * @n_values: the length of @values
 * @cancellable: (nullable): a #GCancellable
 * @error: return location for an error
 *
 * The blocking form of gocl_kernel_prepare().
 *
 * Returns: whether the kernel is ready for the size
 *
 * Since: 1.1
 */
gboolean
gocl_kernel_prepare_sync (GoclKernel *self,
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

  command = new_preparation (self, queue, range, &(GoclCallValues){ NULL, values, n_values });
  return gocl_command_run_sync (command, cancellable, error);
}
