/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/util/gocl-event-count.h"

struct _GoclEventCount
{
  guint count;   /* atomic */
  gint sleeping; /* atomic */
  GMutex mutex;
  GCond cond;
  GoclEventCount *next_spare;
};

typedef struct
{
  GoclEventCount *event_count;
  guint count;
} Waiter;

static GMutex spare_mutex;
static GoclEventCount *spare;

GoclEventCount *
gocl_event_count_acquire (void)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&spare_mutex);
  GoclEventCount *event_count = spare;

  if (event_count != NULL)
    {
      spare = event_count->next_spare;
      return event_count;
    }

  event_count = g_new0 (GoclEventCount, 1);
  g_mutex_init (&event_count->mutex);
  g_cond_init (&event_count->cond);
  return event_count;
}

void
gocl_event_count_release (GoclEventCount *event_count)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&spare_mutex);

  event_count->next_spare = spare;
  spare = event_count;
}

void
gocl_event_count_notify (GoclEventCount *event_count)
{
  g_atomic_int_inc (&event_count->count);
  if (!g_atomic_int_get (&event_count->sleeping))
    return;

  /* Once the mutex has been free, the waiter is asleep or has seen the new count. */
  g_mutex_lock (&event_count->mutex);
  g_atomic_int_set (&event_count->sleeping, FALSE);
  g_mutex_unlock (&event_count->mutex);
  g_cond_broadcast (&event_count->cond);
}

guint
gocl_event_count_prepare_wait (GoclEventCount *event_count)
{
  return g_atomic_int_get (&event_count->count);
}

static gboolean
is_notified (gpointer data)
{
  Waiter *waiter = data;

  return gocl_event_count_prepare_wait (waiter->event_count) != waiter->count;
}

static void
sleep_until (GoclEventCount *event_count, guint count, gint64 deadline)
{
  Waiter waiter = { event_count, count };

  g_mutex_lock (&event_count->mutex);
  for (;;)
    {
      g_atomic_int_set (&event_count->sleeping, TRUE);
      if (is_notified (&waiter))
        break;
      if (deadline < 0)
        g_cond_wait (&event_count->cond, &event_count->mutex);
      else if (!g_cond_wait_until (&event_count->cond, &event_count->mutex, deadline))
        break;
    }
  g_atomic_int_set (&event_count->sleeping, FALSE);
  g_mutex_unlock (&event_count->mutex);
}

void
gocl_event_count_wait (GoclEventCount *event_count, guint count, GoclSpin *spin, gint64 deadline)
{
  Waiter waiter = { event_count, count };
  GoclSpinWait spin_wait;

  if (spin == NULL)
    {
      sleep_until (event_count, count, deadline);
      return;
    }

  gocl_spin_wait_begin (&spin_wait, spin);
  if (spin_wait.poll_from != 0)
    sleep_until (event_count, count,
                 deadline < 0 ? spin_wait.poll_from : MIN (deadline, spin_wait.poll_from));
  if (!gocl_spin_wait_poll (&spin_wait, is_notified, &waiter))
    sleep_until (event_count, count, deadline);
  gocl_spin_wait_end (&spin_wait);
}
