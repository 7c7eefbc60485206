/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* When a wait polls. The waits here are back-dated, so that nothing depends on a real sleep. */

#include "gocl/util/gocl-limits.h"
#include "gocl/util/gocl-spin-wait.h"

/* Ends a wait that took @duration, and polled in vain at its start. */
static void
miss (GoclSpin *spin, gint64 duration)
{
  gint64 since = g_get_monotonic_time () - duration;

  gocl_spin_wait_end (&(GoclSpinWait){
      .spin = spin, .since = since, .poll_until = since + GOCL_MAX_SPIN_TIME, .n_polls = 1 });
}

/* The thread may lose its core within a wait, which then looks longer. */
static GoclSpin
learn (gint64 duration)
{
  GoclSpin spin = { .predicts = TRUE };

  while (spin.sleep_time == 0)
    miss (&spin, duration);
  return spin;
}

static void
test_steady_waits_sleep_until_near_their_end (void)
{
  GoclSpin spin = learn (1000);
  GoclSpinWait spin_wait;

  g_assert_cmpint (spin.sleep_time, >, 500);
  g_assert_cmpint (spin.sleep_time, <, spin.last_duration);
  spin.skip = 0;
  gocl_spin_wait_begin (&spin_wait, &spin);
  g_assert_cmpint (spin_wait.poll_from, ==, spin_wait.since + spin.sleep_time);
}

static void
test_a_different_wait_ends_the_prediction (void)
{
  GoclSpin spin = learn (200);

  miss (&spin, 2900);
  g_assert_cmpint (spin.sleep_time, ==, 0);
}

static void
test_long_waits_and_other_places_never_predict (void)
{
  GoclSpin slow = { .predicts = TRUE }, other = { 0 };

  for (guint i = 0; i < 10; i++)
    {
      miss (&slow, 50000);
      miss (&other, 1000);
    }
  g_assert_cmpint (slow.sleep_time, ==, 0);
  g_assert_cmpint (other.sleep_time, ==, 0);
}

static gboolean
never (gpointer calls)
{
  ++*(guint *) calls;
  return FALSE;
}

static void
test_a_wait_has_one_spell_of_polling (void)
{
  GoclSpin spin = { 0 };
  GoclSpinWait spin_wait;
  guint calls = 0;

  gocl_spin_wait_begin (&spin_wait, &spin);
  g_assert_false (gocl_spin_wait_poll (&spin_wait, never, &calls));
  calls = 0;
  g_assert_false (gocl_spin_wait_poll (&spin_wait, never, &calls));
  g_assert_cmpuint (calls, ==, 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/spin/steady-waits-sleep-until-near-their-end",
                   test_steady_waits_sleep_until_near_their_end);
  g_test_add_func ("/spin/a-different-wait-ends-the-prediction",
                   test_a_different_wait_ends_the_prediction);
  g_test_add_func ("/spin/long-waits-and-other-places-never-predict",
                   test_long_waits_and_other_places_never_predict);
  g_test_add_func ("/spin/a-wait-has-one-spell-of-polling", test_a_wait_has_one_spell_of_polling);
  return g_test_run ();
}
