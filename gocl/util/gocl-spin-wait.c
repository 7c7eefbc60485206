/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/util/gocl-spin-wait.h"

#include "gocl/util/gocl-limits.h"

/* The most waits in a row that go straight to sleep after polling was in vain. */
#define MAX_PENALTY 15u

/* Beside a longer wait, the time to wake up is nothing. */
#define MAX_PREDICTED_TIME 3000

#define SLEEP_STEP (GOCL_MAX_SPIN_TIME / 3)

void
gocl_spin_wait_begin (GoclSpinWait *spin_wait, GoclSpin *spin)
{
  gint64 now = g_get_monotonic_time ();

  *spin_wait = (GoclSpinWait){ .spin = spin, .since = now, .is_skipped = spin->skip > 0 };
  if (spin_wait->is_skipped)
    spin->skip--;
  else if (spin->sleep_time > 0)
    spin_wait->poll_from = now + spin->sleep_time;
}

gboolean
gocl_spin_wait_poll (GoclSpinWait *spin_wait, GoclSpinFunc done, gpointer data)
{
  if (spin_wait->is_skipped)
    return FALSE;
  if (spin_wait->poll_until == 0)
    spin_wait->poll_until = g_get_monotonic_time () + GOCL_MAX_SPIN_TIME;

  while (!done (data))
    {
      if (g_get_monotonic_time () >= spin_wait->poll_until)
        return FALSE;
      spin_wait->n_polls++;
      /* A thread that is waited for may need this very core. */
      if (spin_wait->spin->spin_without_yield)
        gocl_spin_pause ();
      else
        g_thread_yield ();
    }
  return TRUE;
}

/* Steers the end of a wait towards the middle of the spell. Feedback, unlike arithmetic on the
 * duration, makes up for however late this system's timers are. */
static gint64
adjust_sleep_time (const GoclSpinWait *spin_wait, gint64 now)
{
  gint64 sleep_time = spin_wait->spin->sleep_time, duration = now - spin_wait->since;

  if (spin_wait->n_polls == 0)
    return MAX (MIN (sleep_time, duration) - SLEEP_STEP, 0);
  if (now >= spin_wait->poll_until)
    return MAX (sleep_time + SLEEP_STEP, duration - (gint64) 3 * GOCL_MAX_SPIN_TIME);
  if (sleep_time == 0)
    return 0;
  return MAX (sleep_time + (GOCL_MAX_SPIN_TIME / 2 - (spin_wait->poll_until - now)) / 2, 1);
}

void
gocl_spin_wait_end (GoclSpinWait *spin_wait)
{
  GoclSpin *spin = spin_wait->spin;
  gint64 now = g_get_monotonic_time (), duration = now - spin_wait->since;
  gboolean is_steady = duration <= MAX_PREDICTED_TIME &&
                       ABS (duration - spin->last_duration) <= GOCL_MAX_SPIN_TIME + duration / 4;

  spin->last_duration = duration;
  if (!spin->predicts || !is_steady)
    spin->sleep_time = 0;
  else if (!spin_wait->is_skipped)
    spin->sleep_time = adjust_sleep_time (spin_wait, now);

  if (spin_wait->poll_until == 0)
    return;
  if (now < spin_wait->poll_until)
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
  GoclSpinWait spin_wait;
  gboolean is_done;

  gocl_spin_wait_begin (&spin_wait, spin);
  is_done = gocl_spin_wait_poll (&spin_wait, done, data) || done (data);
  gocl_spin_wait_end (&spin_wait);
  return is_done;
}
