/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/util/gocl-spin-wait.h"

#include "gocl/util/gocl-limits.h"

/* The most waits in a row that go straight to sleep after polling was in vain. */
#define MAX_PENALTY 15u

/* Beside a longer wait, the time to wake up is nothing. */
#define MAX_PREDICTED_TIME 3000

#define NAP_STEP (GOCL_MAX_SPIN_TIME / 3)

void
gocl_vigil_begin (GoclVigil *vigil, GoclSpin *spin)
{
  gint64 now = g_get_monotonic_time ();

  *vigil = (GoclVigil){ .spin = spin, .since = now, .is_skipped = spin->skip > 0 };
  if (vigil->is_skipped)
    spin->skip--;
  else if (spin->nap > 0)
    vigil->poll_from = now + spin->nap;
}

gboolean
gocl_vigil_poll (GoclVigil *vigil, GoclSpinFunc done, gpointer data)
{
  if (vigil->is_skipped)
    return FALSE;
  if (vigil->poll_until == 0)
    vigil->poll_until = g_get_monotonic_time () + GOCL_MAX_SPIN_TIME;

  while (!done (data))
    {
      if (g_get_monotonic_time () >= vigil->poll_until)
        return FALSE;
      vigil->n_polls++;
      /* A thread that is waited for may need this very core. */
      if (vigil->spin->keeps_core)
        gocl_spin_pause ();
      else
        g_thread_yield ();
    }
  return TRUE;
}

/* Steers the end of a wait towards the middle of the spell. Feedback, unlike arithmetic on the
 * duration, makes up for however late this system's timers are. */
static gint64
correct_nap (const GoclVigil *vigil, gint64 now)
{
  gint64 nap = vigil->spin->nap, duration = now - vigil->since;

  if (vigil->n_polls == 0)
    return MAX (MIN (nap, duration) - NAP_STEP, 0);
  if (now >= vigil->poll_until)
    return MAX (nap + NAP_STEP, duration - (gint64) 3 * GOCL_MAX_SPIN_TIME);
  if (nap == 0)
    return 0;
  return MAX (nap + (GOCL_MAX_SPIN_TIME / 2 - (vigil->poll_until - now)) / 2, 1);
}

void
gocl_vigil_end (GoclVigil *vigil)
{
  GoclSpin *spin = vigil->spin;
  gint64 now = g_get_monotonic_time (), duration = now - vigil->since;
  gboolean is_steady = duration <= MAX_PREDICTED_TIME &&
                       ABS (duration - spin->last_duration) <= GOCL_MAX_SPIN_TIME + duration / 4;

  spin->last_duration = duration;
  if (!spin->predicts || !is_steady)
    spin->nap = 0;
  else if (!vigil->is_skipped)
    spin->nap = correct_nap (vigil, now);

  if (vigil->poll_until == 0)
    return;
  if (now < vigil->poll_until)
    spin->penalty = 0;
  else
    {
      spin->skip = spin->penalty;
      spin->penalty = MIN (2 * spin->penalty + 1, MAX_PENALTY);
    }
}

gboolean
gocl_spin (GoclSpin *spin, GoclSpinFunc done, gpointer data)
{
  GoclVigil vigil;
  gboolean is_done;

  gocl_vigil_begin (&vigil, spin);
  is_done = gocl_vigil_poll (&vigil, done, data) || done (data);
  gocl_vigil_end (&vigil);
  return is_done;
}
