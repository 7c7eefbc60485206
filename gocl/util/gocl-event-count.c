/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/util/gocl-event-count.h"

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

static void
sleep_until (GoclBell *bell, guint count, gint64 deadline)
{
  Listener listener = { bell, count };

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

void
gocl_bell_wait (GoclBell *bell, guint count, GoclSpin *spin, gint64 deadline)
{
  Listener listener = { bell, count };
  GoclVigil vigil;

  if (spin == NULL)
    {
      sleep_until (bell, count, deadline);
      return;
    }

  gocl_vigil_begin (&vigil, spin);
  if (vigil.poll_from != 0)
    sleep_until (bell, count, deadline < 0 ? vigil.poll_from : MIN (deadline, vigil.poll_from));
  if (!gocl_vigil_poll (&vigil, has_rung, &listener))
    sleep_until (bell, count, deadline);
  gocl_vigil_end (&vigil);
}
