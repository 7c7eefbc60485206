/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/api/core/gocl-queue-private.h"

#include "gocl/api/core/gocl-device-private.h"
#include "gocl/api/core/gocl-error-private.h"
#include "gocl/api/core/gocl-event-private.h"
#include "gocl/engine/gocl-task.h"

/**
 * GoclQueue:
 *
 * A queue takes commands to a device.
 *
 * Each command is a function that returns a [class@Gocl.Event] at once, or %NULL for an error that
 * is visible at once. A queue promises no order of its own: commands are ordered by the memory they
 * share and by their wait lists, so one that is held back blocks no other. The commands of one queue
 * run one at a time, and those of different queues may overlap.
 */
struct _GoclQueue
{
  GObject parent_instance;
  GoclDevice *device;
  GoclWorker *worker;
};

G_DEFINE_FINAL_TYPE (GoclQueue, gocl_queue, G_TYPE_OBJECT)

enum
{
  PROP_DEVICE = 1,
  PROP_PRIORITY,
};

static void
gocl_queue_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  if (id == PROP_DEVICE)
    g_value_set_object (value, GOCL_QUEUE (object)->device);
  else if (id == PROP_PRIORITY)
    g_value_set_int (value, gocl_queue_get_priority (GOCL_QUEUE (object)));
  else
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
}

static void
gocl_queue_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  if (id == PROP_PRIORITY)
    gocl_queue_set_priority (GOCL_QUEUE (object), g_value_get_int (value));
  else
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
}

static void
gocl_queue_finalize (GObject *object)
{
  GoclQueue *self = GOCL_QUEUE (object);

  g_clear_pointer (&self->worker, gocl_worker_unref);
  g_clear_object (&self->device);
  G_OBJECT_CLASS (gocl_queue_parent_class)->finalize (object);
}

static void
gocl_queue_class_init (GoclQueueClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = gocl_queue_get_property;
  object_class->set_property = gocl_queue_set_property;
  object_class->finalize = gocl_queue_finalize;

  /**
   * GoclQueue:device:
   *
   * The device that the queue feeds.
   */
  g_object_class_install_property (object_class, PROP_DEVICE,
                                   g_param_spec_object ("device", NULL, NULL, GOCL_TYPE_DEVICE,
                                                        G_PARAM_READABLE | G_PARAM_STATIC_STRINGS));

  /**
   * GoclQueue:priority:
   *
   * The priority of the commands that are issued on the queue from now on, unless their thread has
   * set one with [func@Gocl.set_io_priority].
   *
   * Since: 1.1
   */
  g_object_class_install_property (
      object_class, PROP_PRIORITY,
      g_param_spec_int ("priority", NULL, NULL, G_MININT, G_MAXINT, G_PRIORITY_DEFAULT,
                        G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY | G_PARAM_STATIC_STRINGS));
}

static void
gocl_queue_init (GoclQueue *self G_GNUC_UNUSED)
{
}

GoclQueue *
gocl_queue_new_for_worker (GoclDevice *device, GoclWorker *worker)
{
  GoclQueue *self = g_object_new (GOCL_TYPE_QUEUE, NULL);

  self->device = g_object_ref (device);
  self->worker = worker != NULL ? gocl_worker_ref (worker) : NULL;
  return self;
}

GoclWorker *
gocl_queue_get_worker (GoclQueue *self, GError **error)
{
  if (self->worker == NULL)
    gocl_error_not_constructed (self, "gocl_queue_new", error);
  return self->worker;
}

/**
 * gocl_queue_new:
 * @device: a device
 * @flags: options
 * @error: return location for an error
 *
 * Makes a further queue for @device. A queue has a thread while it is in use.
 *
 * Returns: (transfer full): the queue, or %NULL on error
 */
GoclQueue *
gocl_queue_new (GoclDevice *device, GoclQueueFlags flags, GError **error)
{
  g_autoptr (GoclWorker) worker = NULL;
  GoclDeviceState *state;

  g_return_val_if_fail (GOCL_IS_DEVICE (device), NULL);

  if (flags & ~GOCL_QUEUE_FLAGS_PROFILING)
    {
      gocl_invalid (error, "The flags 0x%x are not GoclQueueFlags", flags);
      return NULL;
    }
  state = gocl_device_get_state (device, error);
  if (state == NULL)
    return NULL;

  worker =
      gocl_worker_new (state, flags & GOCL_QUEUE_FLAGS_PROFILING ? CL_QUEUE_PROFILING_ENABLE : 0);
  return gocl_queue_new_for_worker (device, worker);
}

/**
 * gocl_queue_get_device:
 * @self: a queue
 *
 * Gets the device that the queue feeds.
 *
 * Returns: (transfer none): the device
 */
GoclDevice *
gocl_queue_get_device (GoclQueue *self)
{
  g_return_val_if_fail (GOCL_IS_QUEUE (self), NULL);

  return self->device;
}

/**
 * gocl_queue_get_priority:
 * @self: a queue
 *
 * Gets [property@Gocl.Queue:priority].
 *
 * Returns: the priority
 *
 * Since: 1.1
 */
gint
gocl_queue_get_priority (GoclQueue *self)
{
  g_return_val_if_fail (GOCL_IS_QUEUE (self), G_PRIORITY_DEFAULT);

  return self->worker != NULL ? g_atomic_int_get (&self->worker->priority) : G_PRIORITY_DEFAULT;
}

/**
 * gocl_queue_set_priority:
 * @self: a queue
 * @priority: such as %G_PRIORITY_LOW; a lower number is more urgent
 *
 * Sets [property@Gocl.Queue:priority].
 *
 * Since: 1.1
 */
void
gocl_queue_set_priority (GoclQueue *self, gint priority)
{
  g_return_if_fail (GOCL_IS_QUEUE (self));

  if (self->worker != NULL && g_atomic_int_exchange (&self->worker->priority, priority) != priority)
    g_object_notify (G_OBJECT (self), "priority");
}

/**
 * gocl_queue_get_queue_sync:
 * @self: a queue
 * @error: return location for an error
 *
 * Gets the OpenCL handle, which is valid as long as @self. This blocks if the driver's queue has
 * yet to be made. Gocl does not order what is done with the handle.
 *
 * Returns: (type guint64): the `cl_command_queue`, or %NULL on error
 */
cl_command_queue
gocl_queue_get_queue_sync (GoclQueue *self, GError **error)
{
  g_return_val_if_fail (GOCL_IS_QUEUE (self), NULL);

  return gocl_queue_get_worker (self, error) != NULL ? gocl_worker_get_handle (self->worker, error)
                                                     : NULL;
}

/**
 * gocl_queue_equal:
 * @self: a queue
 * @other: another
 *
 * Compares two queues.
 *
 * Returns: whether both stand for the same queue
 */
gboolean
gocl_queue_equal (GoclQueue *self, GoclQueue *other)
{
  g_return_val_if_fail (GOCL_IS_QUEUE (self), FALSE);
  g_return_val_if_fail (GOCL_IS_QUEUE (other), FALSE);

  return self->worker == other->worker;
}

static GoclCommand *
new_marker (GoclQueue *self, gboolean is_barrier)
{
  GError *validation_error = NULL;

  return gocl_queue_get_worker (self, &validation_error) != NULL
             ? gocl_command_new_marker (self->worker, is_barrier)
             : gocl_command_new_invalid (validation_error);
}

/**
 * gocl_queue_marker:
 * @self: a queue
 * @wait: (array length=n_wait) (nullable): events that must succeed first
 * @n_wait: the length of @wait
 * @error: return location for an error
 *
 * Makes an event that ends when all commands issued on the queue so far have ended, however they
 * end, and @wait has succeeded. It holds back no later command.
 *
 * Returns: (transfer full): the command's event, or %NULL on error
 */
GoclEvent *
gocl_queue_marker (GoclQueue *self, GoclEvent **wait, gsize n_wait, GError **error)
{
  g_return_val_if_fail (GOCL_IS_QUEUE (self), NULL);

  return gocl_event_submit (new_marker (self, FALSE), wait, n_wait, error);
}

/**
 * gocl_queue_barrier:
 * @self: a queue
 * @wait: (array length=n_wait) (nullable): events that must succeed first
 * @n_wait: the length of @wait
 * @error: return location for an error
 *
 * The same as gocl_queue_marker(), but all commands issued on the queue later wait for it. It only
 * orders them: they run even if it fails or is cancelled.
 *
 * Returns: (transfer full): the command's event, or %NULL on error
 */
GoclEvent *
gocl_queue_barrier (GoclQueue *self, GoclEvent **wait, gsize n_wait, GError **error)
{
  g_return_val_if_fail (GOCL_IS_QUEUE (self), NULL);

  return gocl_event_submit (new_marker (self, TRUE), wait, n_wait, error);
}

/**
 * gocl_queue_finish:
 * @self: a queue
 * @cancellable: (nullable): a #GCancellable
 * @callback: (scope async): called when the commands have ended
 * @user_data: data for @callback
 *
 * Waits until all commands issued on the queue so far have ended. Their failures are not reported
 * here: wait for their events, or for gocl_event_new_all() of them. Cancelling ends this wait only.
 */
void
gocl_queue_finish (GoclQueue *self,
                   GCancellable *cancellable,
                   GAsyncReadyCallback callback,
                   gpointer user_data)
{
  g_autoptr (GoclCommand) command = NULL;

  g_return_if_fail (GOCL_IS_QUEUE (self));

  command = new_marker (self, FALSE);
  gocl_command_run_async (command, self, gocl_queue_finish, cancellable, callback, user_data);
}

/**
 * gocl_queue_finish_finish:
 * @self: a queue
 * @result: the result given to the callback
 * @error: return location for an error
 *
 * Finishes gocl_queue_finish().
 *
 * Returns: whether the commands have ended
 */
gboolean
gocl_queue_finish_finish (GoclQueue *self, GAsyncResult *result, GError **error)
{
  return gocl_command_finish (self, gocl_queue_finish, result, error) != NULL;
}

/**
 * gocl_queue_finish_sync:
 * @self: a queue
 * @cancellable: (nullable): a #GCancellable
 * @error: return location for an error
 *
 * The blocking form of gocl_queue_finish().
 *
 * Returns: whether the commands have ended
 */
gboolean
gocl_queue_finish_sync (GoclQueue *self, GCancellable *cancellable, GError **error)
{
  g_autoptr (GoclCommand) command = NULL;

  g_return_val_if_fail (GOCL_IS_QUEUE (self), FALSE);

  command = new_marker (self, FALSE);
  return gocl_command_run_sync (command, cancellable, error);
}
