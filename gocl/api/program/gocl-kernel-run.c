/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The ways to run a GoclKernel. */

#include "gocl/api/program/gocl-kernel-private.h"

#include "gocl/api/core/gocl-device-private.h"
#include "gocl/api/core/gocl-event-private.h"
#include "gocl/api/core/gocl-queue-private.h"
#include "gocl/api/program/gocl-event-autorelease.h"
#include "gocl/engine/gocl-task.h"
#include "gocl/program/gocl-launch.h"
#include "gocl/program/gocl-range-private.h"

/* A NULL @worker is the default queue of the first device. */
static GoclCommand *
new_launch (GoclKernel *self, GoclWorker *worker, const GoclRange *range)
{
  GoclArguments *arguments;

  if (self->state == NULL)
    return gocl_command_new_invalid (g_error_copy (self->error));

  g_mutex_lock (&self->mutex);
  arguments = gocl_arguments_ref (self->arguments);
  g_mutex_unlock (&self->mutex);
  return gocl_launch_new (worker != NULL ? worker
                                         : gocl_build_get_first_device (self->state->build)->worker,
                          self->state, arguments, range);
}

GoclCommand *
gocl_kernel_create_launch_command (GoclKernel *self, GoclQueue *queue, const GoclRange *range)
{
  GError *validation_error = NULL;
  GoclWorker *worker = queue != NULL ? gocl_queue_get_worker (queue, &validation_error) : NULL;

  return validation_error != NULL ? gocl_command_new_invalid (validation_error)
                                  : new_launch (self, worker, range);
}

/**
 * gocl_kernel_run:
 * @self: a kernel whose arguments are set
 * @queue: (nullable): a queue, or %NULL for the default queue of the first device
 * @range: the work-items
 * @cancellable: (nullable): a #GCancellable
 * @callback: (scope async): called when the kernel has ended
 * @user_data: data for @callback
 *
 * Runs the kernel with the arguments it has now. For a wait list, see gocl_queue_launch().
 */
void
gocl_kernel_run (GoclKernel *self,
                 GoclQueue *queue,
                 const GoclRange *range,
                 GCancellable *cancellable,
                 GAsyncReadyCallback callback,
                 gpointer user_data)
{
  g_autoptr (GoclCommand) launch = NULL;

  g_return_if_fail (GOCL_IS_KERNEL (self));
  g_return_if_fail (queue == NULL || GOCL_IS_QUEUE (queue));
  g_return_if_fail (range != NULL);

  launch = gocl_kernel_create_launch_command (self, queue, range);
  gocl_command_run_async (launch, self, gocl_kernel_run, cancellable, callback, user_data);
}

/**
 * gocl_kernel_run_finish:
 * @self: a kernel
 * @result: the result given to the callback
 * @error: return location for an error
 *
 * Finishes gocl_kernel_run().
 *
 * Returns: whether the kernel ran
 */
gboolean
gocl_kernel_run_finish (GoclKernel *self, GAsyncResult *result, GError **error)
{
  return gocl_command_finish (self, gocl_kernel_run, result, error) != NULL;
}

/**
 * gocl_kernel_run_sync:
 * @self: a kernel whose arguments are set
 * @queue: (nullable): a queue, or %NULL for the default queue of the first device
 * @range: the work-items
 * @cancellable: (nullable): a #GCancellable
 * @error: return location for an error
 *
 * The blocking form of gocl_kernel_run().
 *
 * Returns: whether the kernel ran
 */
gboolean
gocl_kernel_run_sync (GoclKernel *self,
                      GoclQueue *queue,
                      const GoclRange *range,
                      GCancellable *cancellable,
                      GError **error)
{
  g_autoptr (GoclCommand) launch = NULL;

  g_return_val_if_fail (GOCL_IS_KERNEL (self), FALSE);
  g_return_val_if_fail (queue == NULL || GOCL_IS_QUEUE (queue), FALSE);
  g_return_val_if_fail (range != NULL, FALSE);

  launch = gocl_kernel_create_launch_command (self, queue, range);
  return gocl_command_run_sync (launch, cancellable, error);
}

static GoclCommand *
new_device_launch (GoclKernel *self, GoclDevice *device, gsize global, gsize local)
{
  GoclRange range = { .dims = 1, .global = { global, 1, 1 }, .local = { local } };
  GError *validation_error = NULL;
  GoclDeviceState *state = gocl_device_get_state (device, &validation_error);

  return state != NULL ? new_launch (self, state->worker, &range)
                       : gocl_command_new_invalid (validation_error);
}

static GoclEvent *
issue_after (GoclCommand *launch, GList *events)
{
  guint n = g_list_length (events);
  g_autofree GoclEvent **wait = g_new (GoclEvent *, n);

  for (guint i = 0; i < n; i++, events = events->next)
    wait[i] = events->data;
  return gocl_event_issue (launch, wait, n);
}

/**
 * gocl_kernel_run_in_device:
 * @self: a kernel whose arguments are set
 * @device: the device whose default queue is used
 * @global_work_size: the number of work-items
 * @local_work_size: the size of a work-group, or 0 to have one chosen
 * @event_wait_list: (element-type GoclEvent) (nullable): events that must succeed first
 *
 * Runs the kernel over one dimension. A wrong argument or size gives a failed event.
 *
 * The event is valid until it has ended and this thread has returned to its main loop. A thread
 * that runs no loop keeps its newest 65,536. Take a reference to keep one longer.
 *
 * Returns: (transfer none): the launch's event, never %NULL
 */
GoclEvent *
gocl_kernel_run_in_device (GoclKernel *self,
                           GoclDevice *device,
                           gsize global_work_size,
                           gsize local_work_size,
                           GList *event_wait_list)
{
  GoclEvent *event;

  g_return_val_if_fail (GOCL_IS_KERNEL (self), NULL);
  g_return_val_if_fail (GOCL_IS_DEVICE (device), NULL);

  event = issue_after (new_device_launch (self, device, global_work_size, local_work_size),
                       event_wait_list);
  gocl_event_keep (event);
  return event;
}

/**
 * gocl_kernel_run_in_device_sync:
 * @self: a kernel whose arguments are set
 * @device: the device whose default queue is used
 * @global_work_size: the number of work-items
 * @local_work_size: the size of a work-group, or 0 to have one chosen
 * @event_wait_list: (element-type GoclEvent) (nullable): events that must succeed first
 * @error: return location for an error
 *
 * The blocking form of gocl_kernel_run_in_device().
 *
 * Returns: whether the kernel ran
 */
gboolean
gocl_kernel_run_in_device_sync (GoclKernel *self,
                                GoclDevice *device,
                                gsize global_work_size,
                                gsize local_work_size,
                                GList *event_wait_list,
                                GError **error)
{
  g_autoptr (GoclCommand) launch = NULL;
  g_autoptr (GoclEvent) event = NULL;

  g_return_val_if_fail (GOCL_IS_KERNEL (self), FALSE);
  g_return_val_if_fail (GOCL_IS_DEVICE (device), FALSE);

  launch = new_device_launch (self, device, global_work_size, local_work_size);
  if (event_wait_list == NULL)
    return gocl_command_run_sync (launch, NULL, error);

  event = issue_after (g_steal_pointer (&launch), event_wait_list);
  return gocl_event_wait_sync (event, NULL, error);
}

/**
 * gocl_queue_launch:
 * @self: a queue
 * @kernel: a kernel whose arguments are set
 * @range: the work-items
 * @wait: (array length=n_wait) (nullable): events that must succeed first
 * @n_wait: the length of @wait
 * @error: return location for an error
 *
 * Runs @kernel with the arguments it has now. New ones may be set at once.
 *
 * Returns: (transfer full): the command's event, or %NULL on error
 */
GoclEvent *
gocl_queue_launch (GoclQueue *self,
                   GoclKernel *kernel,
                   const GoclRange *range,
                   GoclEvent **wait,
                   gsize n_wait,
                   GError **error)
{
  g_return_val_if_fail (GOCL_IS_QUEUE (self), NULL);
  g_return_val_if_fail (GOCL_IS_KERNEL (kernel), NULL);
  g_return_val_if_fail (range != NULL, NULL);

  return gocl_event_submit (gocl_kernel_create_launch_command (kernel, self, range), wait, n_wait,
                            error);
}
