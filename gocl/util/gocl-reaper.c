/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/util/gocl-reaper.h"

#include "gocl/util/gocl-shutdown.h"

typedef struct
{
  GDestroyNotify func;
  gpointer data;
  gint64 time;
} Chore;

/* The mutex guards all of these. */
static GMutex mutex;
static GCond cond;
static GThread *thread;
static GQueue chores;  /* each holds up exit() */
static GQueue timed;   /* by time */
static GQueue skipped; /* kept, so that leak checkers see what exit() left undone */

static Chore *
await_chore (void)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);

  while (g_queue_is_empty (&chores))
    {
      Chore *next = gocl_shutdown_has_begun () ? NULL : g_queue_peek_head (&timed);

      if (next == NULL)
        g_cond_wait (&cond, &mutex);
      else if (next->time > g_get_monotonic_time ())
        g_cond_wait_until (&cond, &mutex, next->time);
      else
        {
          gocl_shutdown_hold (GOCL_WORK_DEVICE);
          return g_queue_pop_head (&timed);
        }
    }
  return g_queue_pop_head (&chores);
}

static gpointer
run (gpointer data G_GNUC_UNUSED)
{
  for (;;)
    {
      Chore *chore = await_chore ();

      chore->func (chore->data);
      g_free (chore);
      gocl_shutdown_release (GOCL_WORK_DEVICE);
    }
  return NULL;
}

static gint
by_time (gconstpointer a, gconstpointer b, gpointer data G_GNUC_UNUSED)
{
  return ((const Chore *) a)->time <= ((const Chore *) b)->time ? -1 : 1;
}

void
gocl_reaper_add_at (gint64 time, GDestroyNotify func, gpointer data)
{
  Chore *chore = g_new (Chore, 1);

  *chore = (Chore){ func, data, time };

  /* Held before the check, so that exit() either waits for the chore or is seen by it. */
  gocl_shutdown_hold (GOCL_WORK_DEVICE);
  g_mutex_lock (&mutex);
  if (time == 0 && !gocl_shutdown_has_begun ())
    g_queue_push_tail (&chores, chore);
  else
    {
      if (time == 0)
        g_queue_push_tail (&skipped, chore);
      else
        g_queue_insert_sorted (&timed, chore, by_time, NULL);
      gocl_shutdown_release (GOCL_WORK_DEVICE);
    }
  if (thread == NULL)
    thread = g_thread_new ("gocl-reaper", run, NULL);
  g_mutex_unlock (&mutex);
  g_cond_signal (&cond);
}

void
gocl_reaper_add (GDestroyNotify func, gpointer data)
{
  gocl_reaper_add_at (0, func, data);
}
