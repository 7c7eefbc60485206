/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/util/gocl-reaper.h"

#include "gocl/util/gocl-fork.h"
#include "gocl/util/gocl-shutdown.h"
#include "gocl/util/gocl-thread.h"

#define MAX_DRAIN_TIME G_TIME_SPAN_SECOND

typedef struct
{
  GDestroyNotify func;
  gpointer data;
  gint64 time;
} Call;

/* The mutex guards all of these. */
static GMutex mutex;
static GCond call_added, drained;
static GThread *thread;
static gboolean is_calling;
static GQueue due;     /* each holds up exit() */
static GQueue timed;   /* by time */
static GQueue skipped; /* kept, so that leak checkers see what exit() left undone */

static Call *
await_call (void)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);

  is_calling = FALSE;
  while (g_queue_is_empty (&due))
    {
      Call *next = gocl_shutdown_has_begun () ? NULL : g_queue_peek_head (&timed);

      g_cond_broadcast (&drained);
      if (next == NULL)
        g_cond_wait (&call_added, &mutex);
      else if (next->time > g_get_monotonic_time ())
        g_cond_wait_until (&call_added, &mutex, next->time);
      else
        {
          gocl_shutdown_hold (GOCL_WORK_DEVICE);
          g_queue_push_tail (&due, g_queue_pop_head (&timed));
        }
    }
  is_calling = TRUE;
  return g_queue_pop_head (&due);
}

static gpointer
run (gpointer data G_GNUC_UNUSED)
{
  for (;;)
    {
      Call *call = await_call ();

      call->func (call->data);
      g_free (call);
      gocl_shutdown_release (GOCL_WORK_DEVICE);
    }
  return NULL;
}

static gboolean
start_locked (GError **error)
{
  if (thread == NULL)
    thread = gocl_thread_new ("gocl-reaper", run, NULL, error);
  return thread != NULL;
}

gboolean
gocl_reaper_start (GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);

  return start_locked (error);
}

static gint
by_time (gconstpointer a, gconstpointer b, gpointer data G_GNUC_UNUSED)
{
  return ((const Call *) a)->time <= ((const Call *) b)->time ? -1 : 1;
}

void
gocl_reaper_add_at (gint64 time, GDestroyNotify func, gpointer data)
{
  Call *call;

  if (gocl_fork_is_child ())
    return;
  call = g_new (Call, 1);
  *call = (Call){ func, data, time };

  /* Held before the check, so that exit() either waits for the call or is seen by it. */
  gocl_shutdown_hold (GOCL_WORK_DEVICE);
  g_mutex_lock (&mutex);
  if (time == 0 && !gocl_shutdown_has_begun ())
    g_queue_push_tail (&due, call);
  else
    {
      if (time == 0)
        g_queue_push_tail (&skipped, call);
      else
        g_queue_insert_sorted (&timed, call, by_time, NULL);
      gocl_shutdown_release (GOCL_WORK_DEVICE);
    }
  start_locked (NULL);
  g_mutex_unlock (&mutex);
  g_cond_signal (&call_added);
}

void
gocl_reaper_add (GDestroyNotify func, gpointer data)
{
  gocl_reaper_add_at (0, func, data);
}

void
gocl_reaper_drain (void)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);
  gint64 deadline = g_get_monotonic_time () + MAX_DRAIN_TIME;

  if (thread == g_thread_self ())
    return;
  while ((is_calling || due.length > 0) && g_cond_wait_until (&drained, &mutex, deadline))
    continue;
}
