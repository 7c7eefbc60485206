/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/api/core/gocl-event-private.h"

#include "gocl/api/core/gocl-error-private.h"
#include "gocl/engine/gocl-arbiter.h"
#include "gocl/engine/gocl-scheduler.h"
#include "gocl/engine/gocl-task.h"
#include "gocl/util/gocl-limits.h"
#include "gocl/util/gocl-lock.h"
#include "gocl/util/gocl-spin-wait.h"

/**
 * GoclEvent:
 *
 * The end of a command: something to wait for, to cancel, or to put in another command's wait list.
 *
 * Events may be used across queues and contexts. Dropping one does not cancel its command.
 */
struct _GoclEvent
{
  GObject parent_instance;
  GoclCommand *command;
};

G_DEFINE_FINAL_TYPE (GoclEvent, gocl_event, G_TYPE_OBJECT)

static void
gocl_event_finalize (GObject *object)
{
  g_clear_pointer (&GOCL_EVENT (object)->command, gocl_command_unref);
  G_OBJECT_CLASS (gocl_event_parent_class)->finalize (object);
}

static void
gocl_event_class_init (GoclEventClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = gocl_event_finalize;
}

static void
gocl_event_init (GoclEvent *self G_GNUC_UNUSED)
{
}

GoclEvent *
gocl_event_new_for_command (GoclCommand *command)
{
  GoclEvent *self = g_object_new (GOCL_TYPE_EVENT, NULL);

  self->command = gocl_command_ref (command);
  return self;
}

/* An event that was made with g_object_new() stands for a command that has failed. */
GoclCommand *
gocl_event_get_command (GoclEvent *self)
{
  if (g_once_init_enter (&self->command))
    {
      GoclCommand *command = gocl_command_new_join ();

      gocl_error_not_constructed (self, "gocl_user_event_new", &command->validation_error);
      gocl_scheduler_submit (command, NULL, 0, GOCL_SUBMIT_KEEP_ERROR, NULL);
      g_once_init_leave (&self->command, command);
    }
  return self->command;
}

/* The commands of @wait. It is NULL if they are not to be looked at: there are none, there are too
 * many, or @command is invalid. */
static GoclCommand **
collect (GoclCommand *command, GoclEvent **wait, gsize n_wait)
{
  g_autofree GoclCommand **commands = NULL;

  if (command->validation_error != NULL || n_wait > GOCL_MAX_WAIT_LIST)
    return NULL;

  commands = g_new (GoclCommand *, n_wait);
  for (gsize i = 0; i < n_wait; i++)
    {
      if (wait == NULL || !GOCL_IS_EVENT (wait[i]))
        {
          gocl_invalid (&command->validation_error,
                        "Item %" G_GSIZE_FORMAT " of the wait list is not an event", i);
          return NULL;
        }
      commands[i] = gocl_event_get_command (wait[i]);
    }
  return g_steal_pointer (&commands);
}

GoclEvent *
gocl_event_submit (GoclCommand *command, GoclEvent **wait, gsize n_wait, GError **error)
{
  g_autoptr (GoclCommand) taken = command;
  g_autofree GoclCommand **commands = collect (command, wait, n_wait);

  return gocl_scheduler_submit (command, commands, n_wait, GOCL_SUBMIT_DEFAULT, error)
             ? gocl_event_new_for_command (command)
             : NULL;
}

GoclEvent *
gocl_event_issue (GoclCommand *command, GoclEvent **wait, gsize n_wait)
{
  g_autoptr (GoclCommand) taken = command;
  g_autofree GoclCommand **commands = collect (command, wait, n_wait);

  gocl_scheduler_submit (command, commands, n_wait, GOCL_SUBMIT_KEEP_ERROR, NULL);
  return gocl_event_new_for_command (command);
}

/**
 * gocl_event_new_all:
 * @events: (array length=n_events) (nullable): events of any queues and contexts
 * @n_events: the length of @events
 * @error: return location for an error
 *
 * Makes an event that succeeds when all of @events have, and fails with %GOCL_ERROR_DEPENDENCY as
 * soon as one of them fails or is cancelled. Cancelling it leaves them alone.
 *
 * Returns: (transfer full): the event, or %NULL on error
 */
GoclEvent *
gocl_event_new_all (GoclEvent **events, gsize n_events, GError **error)
{
  return gocl_event_submit (gocl_command_new_join (), events, n_events, error);
}

/**
 * gocl_event_wait:
 * @self: an event
 * @cancellable: (nullable): ends this wait, and leaves the command alone
 * @callback: (scope async): called when the event has ended
 * @user_data: data for @callback
 *
 * Waits for the event without blocking. Any number of waits may be made, at any time.
 */
void
gocl_event_wait (GoclEvent *self,
                 GCancellable *cancellable,
                 GAsyncReadyCallback callback,
                 gpointer user_data)
{
  g_return_if_fail (GOCL_IS_EVENT (self));

  gocl_command_wait_async (gocl_event_get_command (self), self, gocl_event_wait, cancellable,
                           callback, user_data);
}

/**
 * gocl_event_wait_finish:
 * @self: an event
 * @result: the result given to the callback
 * @error: return location for an error
 *
 * Finishes gocl_event_wait().
 *
 * Returns: whether the command succeeded
 */
gboolean
gocl_event_wait_finish (GoclEvent *self, GAsyncResult *result, GError **error)
{
  return gocl_command_finish (self, gocl_event_wait, result, error) != NULL;
}

/**
 * gocl_event_wait_sync:
 * @self: an event
 * @cancellable: (nullable): ends this wait, and leaves the command alone
 * @error: return location for an error
 *
 * The blocking form of gocl_event_wait().
 *
 * Returns: whether the command succeeded
 */
gboolean
gocl_event_wait_sync (GoclEvent *self, GCancellable *cancellable, GError **error)
{
  g_return_val_if_fail (GOCL_IS_EVENT (self), FALSE);

  return gocl_command_wait_sync (gocl_event_get_command (self), cancellable, error);
}

/**
 * gocl_event_cancel:
 * @self: an event
 *
 * Cancels the command, unless it has ended. If it has not reached the driver, it never runs.
 * Otherwise it runs to its end, or to the end of its slice, and its result is dropped. Either way the
 * event ends now, and commands that have it in their wait lists fail with %GOCL_ERROR_DEPENDENCY.
 *
 * Only a running transfer of a [class@Gocl.HostMemory] ends later, when that is free again.
 */
void
gocl_event_cancel (GoclEvent *self)
{
  g_return_if_fail (GOCL_IS_EVENT (self));

  gocl_scheduler_cancel (gocl_event_get_command (self));
}

/**
 * gocl_event_get_priority:
 * @self: an event
 *
 * Gets the priority of the command: its own, or a more urgent one that it has inherited.
 *
 * Returns: the priority; see gocl_set_io_priority()
 *
 * Since: 1.1
 */
gint
gocl_event_get_priority (GoclEvent *self)
{
  GoclCommand *command;
  gint priority;

  g_return_val_if_fail (GOCL_IS_EVENT (self), G_PRIORITY_DEFAULT);

  command = gocl_event_get_command (self);
  gocl_lock ();
  priority = command->priority;
  gocl_unlock ();
  return priority;
}

/**
 * gocl_event_set_priority:
 * @self: an event
 * @priority: see gocl_set_io_priority()
 *
 * Changes the priority of a command that has been issued. The commands that it waits for inherit a more
 * urgent priority. It never becomes less urgent than a command that waits for it.
 *
 * Since: 1.1
 */
void
gocl_event_set_priority (GoclEvent *self, gint priority)
{
  GoclCommand *command;

  g_return_if_fail (GOCL_IS_EVENT (self));

  command = gocl_event_get_command (self);
  gocl_lock ();
  gocl_arbiter_set_priority_locked (command, priority);
  gocl_unlock ();
}

/**
 * gocl_event_get_status:
 * @self: an event
 *
 * Looks at the event without waiting. To learn why it failed, wait for it.
 *
 * Returns: its status
 */
GoclEventStatus
gocl_event_get_status (GoclEvent *self)
{
  GoclCommand *command;

  g_return_val_if_fail (GOCL_IS_EVENT (self), GOCL_EVENT_STATUS_FAILED);

  command = gocl_event_get_command (self);
  if (!gocl_command_is_published (command))
    return GOCL_EVENT_STATUS_PENDING;
  if (command->outcome == GOCL_OUTCOME_SUCCEEDED)
    return GOCL_EVENT_STATUS_COMPLETE;
  return command->outcome == GOCL_OUTCOME_CANCELLED ? GOCL_EVENT_STATUS_CANCELLED
                                                    : GOCL_EVENT_STATUS_FAILED;
}

static gboolean
has_ended (gpointer command)
{
  return gocl_command_is_published (command);
}

/**
 * gocl_event_poll:
 * @self: an event
 *
 * Checks whether the event has ended. If its command is likely to be short, this polls for up to a
 * tenth of a millisecond, which costs less than to sleep and be woken.
 *
 * This is for event loops other than GLib's. gocl_event_wait() does the same by itself.
 *
 * Returns: whether the event has ended, with success or not
 *
 * Since: 1.1
 */
gboolean
gocl_event_poll (GoclEvent *self)
{
  static _Thread_local GoclSpin spin;
  GoclCommand *command;

  g_return_val_if_fail (GOCL_IS_EVENT (self), TRUE);

  command = gocl_event_get_command (self);
  return has_ended (command) ||
         (command->is_worth_polling && gocl_spin (&spin, has_ended, command));
}

static GoclCommand *
get_succeeded (GoclEvent *self, GError **error)
{
  GoclCommand *command = gocl_event_get_command (self);

  if (gocl_command_is_published (command))
    return gocl_scheduler_report (command, TRUE, error) ? command : NULL;
  gocl_invalid (error, "The %s has not ended: wait for its event first", command->klass->noun);
  return NULL;
}

/**
 * gocl_event_get_bytes:
 * @self: the event of a read or a map, such as gocl_queue_read_buffer()
 * @error: return location for an error
 *
 * Gets what was read. The event must have ended; if it failed, this returns its error.
 *
 * Returns: (transfer full): the data, or %NULL on error
 */
GBytes *
gocl_event_get_bytes (GoclEvent *self, GError **error)
{
  GoclCommand *command;

  g_return_val_if_fail (GOCL_IS_EVENT (self), NULL);

  command = get_succeeded (self, error);
  if (command == NULL)
    return NULL;
  if (command->result_free == (GDestroyNotify) g_bytes_unref)
    return g_bytes_ref (command->result);
  gocl_invalid (error, "The %s gives no data", command->klass->noun);
  return NULL;
}

/**
 * gocl_event_get_times:
 * @self: an event
 * @queued: (out) (optional): when the driver got the command
 * @submitted: (out) (optional): when the driver passed it to the device
 * @started: (out) (optional): when the device began it
 * @ended: (out) (optional): when the device finished it
 * @error: return location for an error
 *
 * Gets the times of a command that succeeded on a queue with %GOCL_QUEUE_FLAGS_PROFILING, in
 * nanoseconds by the device's clock.
 *
 * It is %GOCL_ERROR_UNSUPPORTED for other queues, and for what is not one command of the driver: a
 * marker, an empty range, or a large transfer that is staged in pieces. So it is on a driver that
 * has no clock.
 *
 * For a command that ran in slices, @ended is @started plus the time that all slices took.
 *
 * On a [node](nodes.html), compare only the times of one event: its commands have different clocks.
 *
 * Returns: whether the event has times
 */
gboolean
gocl_event_get_times (GoclEvent *self,
                      guint64 *queued,
                      guint64 *submitted,
                      guint64 *started,
                      guint64 *ended,
                      GError **error)
{
  GoclCommand *command;

  g_return_val_if_fail (GOCL_IS_EVENT (self), FALSE);

  command = get_succeeded (self, error);
  if (command == NULL)
    return FALSE;
  if (command->times == NULL)
    return gocl_fail (
        error, GOCL_ERROR_UNSUPPORTED,
        "The %s has no times: only single device commands on a queue with the PROFILING flag do, "
        "if the driver gives them",
        command->klass->noun);

  if (queued != NULL)
    *queued = command->times->queued;
  if (submitted != NULL)
    *submitted = command->times->submitted;
  if (started != NULL)
    *started = command->times->started;
  if (ended != NULL)
    *ended = command->times->ended;
  return TRUE;
}
