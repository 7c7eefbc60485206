/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/engine/gocl-external-event.h"

#include "gocl/driver/gocl-event-wait.h"
#include "gocl/engine/gocl-context-state.h"
#include "gocl/engine/gocl-scheduler.h"
#include "gocl/util/gocl-fork.h"
#include "gocl/util/gocl-lock.h"
#include "gocl/util/gocl-reaper.h"
#include "gocl/util/gocl-shutdown.h"
#include "gocl/util/gocl-thread.h"

/* Drivers drop or misreport the callbacks of failed events, so a callback only prompts a poll, and
 * polls also come by themselves: after a share of the time since the last news. In microseconds. */
#define POLL_SHARE 32
#define MIN_POLL_TIME 100
#define MAX_POLL_TIME 20000

/* To end an exported event, over some 0.1 s. */
#define MAX_TRIES 10

typedef struct
{
  cl_event event;
  GoclCommand *user_event;
} Watch;

typedef struct
{
  GoclWaiter waiter;
  GoclCommand *command;
  cl_event event;
} Export;

/* One thread watches all external events. */
static GoclEventCount *event_count;
static GAsyncQueue *arrivals;

static void CL_CALLBACK
on_complete (cl_event event G_GNUC_UNUSED, cl_int status G_GNUC_UNUSED, gpointer data G_GNUC_UNUSED)
{
  gocl_event_count_notify (event_count);
}

static void
begin_watch (Watch *watch)
{
  cl_command_queue queue = NULL;

  if (gocl_device_event_get_status (watch->event) <= CL_COMPLETE)
    return;

  /* Nothing need start before a flush. A user event has no queue. */
  clGetEventInfo (watch->event, CL_EVENT_COMMAND_QUEUE, sizeof (cl_command_queue), &queue, NULL);
  if (queue != NULL)
    clFlush (queue);
  clSetEventCallback (watch->event, CL_COMPLETE, on_complete, NULL);
}

/* Frees @watch and returns TRUE if its event has ended, or its user event was cancelled. */
static gboolean
try_to_end (Watch *watch)
{
  GError *error = NULL;

  if (!gocl_command_is_published (watch->user_event))
    {
      cl_int status = gocl_device_event_get_status (watch->event);

      if (status > CL_COMPLETE)
        return FALSE;

      /* It may be the poll that has failed, and a wait would then hold up all other events. */
      if (status == CL_COMPLETE)
        status = gocl_device_event_get_result (watch->event);
      gocl_cl_check (status, &error, "complete the wrapped cl_event");
      gocl_scheduler_complete (watch->user_event, error);
    }
  clReleaseEvent (watch->event);
  gocl_command_unref (watch->user_event);
  g_free (watch);
  return TRUE;
}

/* Returns whether an event has come or ended. */
static gboolean
poll_all (GQueue *watches)
{
  gboolean has_news = FALSE;
  Watch *arrival;

  while ((arrival = g_async_queue_try_pop (arrivals)) != NULL)
    {
      begin_watch (arrival);
      g_queue_push_tail (watches, arrival);
      has_news = TRUE;
    }
  for (GList *link = watches->head, *next; link != NULL; link = next)
    {
      next = link->next;
      if (!try_to_end (link->data))
        continue;
      g_queue_delete_link (watches, link);
      has_news = TRUE;
    }
  return has_news;
}

static gpointer
run (gpointer data G_GNUC_UNUSED)
{
  static GQueue watches;
  gint64 since = 0;

  for (;;)
    {
      guint count = gocl_event_count_prepare_wait (event_count);
      gboolean has_news;
      gint64 now;

      /* Held before the check, so that exit() either waits for the poll or is seen by it. */
      gocl_shutdown_hold (GOCL_WORK_DEVICE);
      has_news = !gocl_shutdown_has_begun () && poll_all (&watches);
      gocl_shutdown_release (GOCL_WORK_DEVICE);

      now = g_get_monotonic_time ();
      if (has_news)
        since = now;
      gocl_event_count_wait (event_count, count, NULL,
                             watches.length == 0 ? -1
                                                 : now + CLAMP ((now - since) / POLL_SHARE,
                                                                MIN_POLL_TIME, MAX_POLL_TIME));
    }
  return NULL;
}

static gboolean
start_thread (GError **error)
{
  static GMutex mutex;
  static gboolean is_started;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);

  if (arrivals == NULL)
    {
      event_count = gocl_event_count_acquire ();
      arrivals = g_async_queue_new ();
    }
  is_started = is_started || gocl_thread_start ("gocl-external", run, NULL, error);
  return is_started;
}

GoclCommand *
gocl_external_event_watch (cl_event event, GError **error)
{
  Watch watch = { .event = event };

  gocl_shutdown_watch ();
  if (!start_thread (error) || !gocl_cl_check (clRetainEvent (event), error, "wrap the cl_event"))
    return NULL;

  watch.user_event = gocl_scheduler_new_user_event ();
  gocl_command_ref (watch.user_event);
  g_async_queue_push (arrivals, g_memdup2 (&watch, sizeof watch));
  gocl_event_count_notify (event_count);
  return watch.user_event;
}

static void
release_event (gpointer event)
{
  clReleaseEvent (event);
}

void
gocl_external_event_release (gpointer event)
{
  gocl_reaper_add (release_event, event);
}

static void
end_export (gpointer data)
{
  g_autofree Export *export = data;
  cl_int outcome = export->command->outcome == GOCL_OUTCOME_SUCCEEDED
                       ? CL_COMPLETE
                       : CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;

  /* There is nobody to tell of a failure, and the event's followers would wait for ever. */
  for (guint i = 1; clSetUserEventStatus (export->event, outcome) != CL_SUCCESS && i < MAX_TRIES;
       i++)
    g_usleep (MIN_POLL_TIME << i);
  clReleaseEvent (export->event);
  gocl_command_unref (export->command);
}

static void
hand_to_reaper (gpointer export)
{
  gocl_reaper_add (end_export, export);
}

static void
on_ended_locked (GoclWaiter *waiter)
{
  gocl_after_unlock (hand_to_reaper, waiter);
}

cl_event
gocl_external_event_export (GoclCommand *command, GoclContextState *context, GError **error)
{
  cl_int status;
  cl_event event;
  Export *export;

  if (!gocl_fork_check (error))
    return NULL;
  event = clCreateUserEvent (context->handle, &status);
  if (status == CL_SUCCESS && (status = clRetainEvent (event)) != CL_SUCCESS)
    clReleaseEvent (event);
  if (!gocl_cl_check (status, error, "create a user event"))
    return NULL;

  export = g_new (Export, 1);
  *export = (Export){ .waiter.notify_locked = on_ended_locked,
                      .command = gocl_command_ref (command),
                      .event = event };
  gocl_lock ();
  gocl_scheduler_add_waiter_locked (command, &export->waiter);
  gocl_unlock ();
  return event;
}
