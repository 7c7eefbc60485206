/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/util/gocl-lock.h"

#include "gocl/util/gocl-spin-wait.h"

#include <string.h>

#define LOCK_TRIES 200
#define CALLS_ON_STACK 256

typedef struct
{
  GDestroyNotify func;
  gpointer data;
} Call;

static GMutex mutex;
static Call *calls;
static gsize n_calls, room;

void
gocl_lock (void)
{
  /* It is held for far less time than a sleep and a wake-up take. */
  for (guint i = 0; i < LOCK_TRIES; i++)
    {
      if (g_mutex_trylock (&mutex))
        return;
      gocl_spin_pause ();
    }
  g_mutex_lock (&mutex);
}

void
gocl_unlock (void)
{
  g_autofree Call *taken = NULL;
  Call copied[CALLS_ON_STACK];
  gsize n = n_calls;

  if (n > CALLS_ON_STACK)
    {
      taken = g_steal_pointer (&calls);
      room = 0;
    }
  else if (n > 0)
    memcpy (copied, calls, n * sizeof (Call));
  n_calls = 0;
  g_mutex_unlock (&mutex);

  for (gsize i = 0; i < n; i++)
    {
      const Call *call = n > CALLS_ON_STACK ? &taken[i] : &copied[i];

      call->func (call->data);
    }
}

void
gocl_after_unlock (GDestroyNotify func, gpointer data)
{
  if (n_calls == room)
    {
      room = MAX (2 * room, CALLS_ON_STACK);
      calls = g_renew (Call, calls, room);
    }
  calls[n_calls++] = (Call){ func, data };
}
