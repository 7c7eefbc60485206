/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/api/core/gocl-event-private.h"
#include "gocl/engine/gocl-slice.h"
#include "gocl/engine/gocl-task.h"
#include "gocl/util/gocl-lock.h"

/* In milliseconds. A progress bar needs no more, and a slice takes far less. */
#define REPORT_INTERVAL 50

typedef struct
{
  GoclEvent *event;
  GoclProgressFunc func;
  gpointer user_data;
  GDestroyNotify destroy;
  GSource *timer;
  gdouble reported;
} Watch;

/**
 * gocl_event_get_progress:
 * @self: an event
 *
 * Gets how much of the command is done. A launch over a range with gocl_range_set_sliced() and the
 * replay of a graph advance in small steps. Other commands go from 0 to 1 when they succeed.
 *
 * Returns: the fraction, from 0 to 1
 *
 * Since: 1.1
 */
gdouble
gocl_event_get_progress (GoclEvent *self)
{
  GoclCommand *command;
  gdouble progress;

  g_return_val_if_fail (GOCL_IS_EVENT (self), 0);

  command = gocl_event_get_command (self);
  gocl_lock ();
  progress = gocl_slice_get_progress_locked (command);
  gocl_unlock ();
  return progress;
}

static gboolean
report (gpointer data)
{
  Watch *watch = data;
  GoclEventStatus status = gocl_event_get_status (watch->event);
  gdouble progress = gocl_event_get_progress (watch->event);

  if (progress > watch->reported &&
      (status == GOCL_EVENT_STATUS_PENDING || status == GOCL_EVENT_STATUS_COMPLETE))
    {
      watch->reported = progress;
      watch->func (progress, watch->user_data);
    }
  return G_SOURCE_CONTINUE;
}

static void
clear_watch (gpointer data)
{
  Watch *watch = data;

  if (watch->destroy != NULL)
    watch->destroy (watch->user_data);
  g_object_unref (watch->event);
}

/* The timer holds a reference too, because the callback may run the main context again. */
static void
release_watch (gpointer watch)
{
  g_atomic_rc_box_release_full (watch, clear_watch);
}

static void
on_ended (GObject *event G_GNUC_UNUSED, GAsyncResult *result G_GNUC_UNUSED, gpointer data)
{
  Watch *watch = data;

  g_source_destroy (watch->timer);
  g_source_unref (watch->timer);
  report (watch);
  release_watch (watch);
}

/**
 * gocl_event_watch_progress:
 * @self: an event
 * @func: (scope notified) (closure user_data) (destroy destroy): called when the command has advanced
 * @user_data: data for @func
 * @destroy: (nullable): frees @user_data when the event has ended
 *
 * Calls @func in the thread-default main context as gocl_event_get_progress() rises, at most twenty
 * times a second. If the command succeeds, the last call has the fraction 1, and it comes before the
 * callback of a gocl_event_wait() that is started after this call.
 *
 * Since: 1.1
 */
void
gocl_event_watch_progress (GoclEvent *self,
                           GoclProgressFunc func,
                           gpointer user_data,
                           GDestroyNotify destroy)
{
  Watch *watch;

  g_return_if_fail (GOCL_IS_EVENT (self));
  g_return_if_fail (func != NULL);

  watch = g_atomic_rc_box_new (Watch);
  *watch = (Watch){ .event = g_object_ref (self),
                    .func = func,
                    .user_data = user_data,
                    .destroy = destroy,
                    .timer = g_timeout_source_new (REPORT_INTERVAL) };
  g_source_set_static_name (watch->timer, "gocl_event_watch_progress");
  g_source_set_callback (watch->timer, report, g_atomic_rc_box_acquire (watch), release_watch);
  g_source_attach (watch->timer, g_main_context_get_thread_default ());
  gocl_command_observe (gocl_event_get_command (self), self, gocl_event_watch_progress, on_ended,
                        watch);
}
