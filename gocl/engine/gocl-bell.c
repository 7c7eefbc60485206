/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl-bell.h"

#include "gocl-limits.h"

/* The most waits in a row that go straight to sleep after polling was in vain. */
#define MAX_PENALTY 15u

struct _GoclBell
{
  guint count;   /* atomic */
  gint sleeping; /* atomic */
  GMutex mutex;
  GCond cond;
  GoclBell *next_spare;
};

typedef struct
{
  GoclBell *bell;
  guint count;
} Listener;

static GMutex spare_mutex;
static GoclBell *spare;

gboolean
gocl_spin (GoclSpin *spin, GoclSpinFunc done, gpointer data)
{
  gint64 deadline;

  if (spin->skip > 0)
    {
      spin->skip--;
      return done (data);
    }

  deadline = g_get_monotonic_time () + GOCL_MAX_SPIN_TIME;
  do
    {
      if (done (data))
        {
          spin->penalty = 0;
          return TRUE;
        }
      /* The thread that is waited for may need this very core. */
      g_thread_yield ();
    }
  while (g_get_monotonic_time () < deadline);

  spin->skip = spin->penalty;
  spin->penalty = MIN (2 * spin->penalty + 1, MAX_PENALTY);
  return done (data);
}

GoclBell *
gocl_bell_acquire (void)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&spare_mutex);
  GoclBell *bell = spare;

  if (bell != NULL)
    {
      spare = bell->next_spare;
      return bell;
    }

  bell = g_new0 (GoclBell, 1);
  g_mutex_init (&bell->mutex);
  g_cond_init (&bell->cond);
  return bell;
}

void
gocl_bell_release (GoclBell *bell)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&spare_mutex);

  bell->next_spare = spare;
  spare = bell;
}

void
gocl_bell_ring (GoclBell *bell)
{
  g_atomic_int_inc (&bell->count);
  if (!g_atomic_int_get (&bell->sleeping))
    return;

  /* Once the mutex has been free, the listener is asleep or has seen the new count. */
  g_mutex_lock (&bell->mutex);
  g_atomic_int_set (&bell->sleeping, FALSE);
  g_mutex_unlock (&bell->mutex);
  g_cond_broadcast (&bell->cond);
}

guint
gocl_bell_count (GoclBell *bell)
{
  return g_atomic_int_get (&bell->count);
}

static gboolean
has_rung (gpointer data)
{
  Listener *listener = data;

  return gocl_bell_count (listener->bell) != listener->count;
}

void
gocl_bell_wait (GoclBell *bell, guint count, GoclSpin *spin, gint64 deadline)
{
  Listener listener = { bell, count };

  if (spin != NULL && gocl_spin (spin, has_rung, &listener))
    return;

  g_mutex_lock (&bell->mutex);
  for (;;)
    {
      g_atomic_int_set (&bell->sleeping, TRUE);
      if (has_rung (&listener))
        break;
      if (deadline < 0)
        g_cond_wait (&bell->cond, &bell->mutex);
      else if (!g_cond_wait_until (&bell->cond, &bell->mutex, deadline))
        break;
    }
  g_atomic_int_set (&bell->sleeping, FALSE);
  g_mutex_unlock (&bell->mutex);
}
