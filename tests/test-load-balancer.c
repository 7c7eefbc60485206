/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The pool's choice of devices, on a simulated clock. */

#include "gocl/pool/gocl-load-balancer.h"

#define DEPTH 2
#define MAX_DEVICES 64

/* Returns the time of the batch over that of a perfect split. */
static gdouble
simulate (const gint64 *costs, guint n, guint n_jobs)
{
  GoclDeviceLoad loads[MAX_DEVICES] = { 0 };
  gint64 now = 1;
  gdouble rate = 0;

  for (guint n_started = 0, n_done = 0; n_done < n_jobs; n_done++)
    {
      gint chosen, next = -1;

      for (; n_started < n_jobs &&
             (chosen = gocl_load_balancer_choose (loads, n, DEPTH, n_jobs - n_started, now)) >= 0;
           n_started++)
        gocl_load_balancer_start (&loads[chosen], now);

      for (guint i = 0; i < n; i++)
        if (loads[i].n_running > 0 &&
            (next < 0 || loads[i].since + costs[i] < loads[next].since + costs[next]))
          next = (gint) i;
      g_assert_cmpint (next, >=, 0);
      now = loads[next].since + costs[next];
      gocl_load_balancer_finish (&loads[next], now);
    }

  for (guint i = 0; i < n; i++)
    rate += 1.0 / (gdouble) costs[i];
  return (gdouble) now * rate / n_jobs;
}

static void
test_a_slow_device_does_not_hold_up_the_end (void)
{
  for (guint n_jobs = 30; n_jobs < 100; n_jobs++)
    g_assert_cmpfloat (simulate ((gint64[]){ 4000, 1000 }, 2, n_jobs), <, 1.04);
  g_assert_cmpfloat (simulate ((gint64[]){ 100000, 1000 }, 2, 350), <, 1.01);
}

static void
test_any_mix_of_devices_is_kept_busy (void)
{
  for (guint round = 0; round < 50; round++)
    {
      guint n = g_test_rand_int_range (1, MAX_DEVICES + 1);
      gint64 costs[MAX_DEVICES];

      for (guint i = 0; i < n; i++)
        costs[i] = g_test_rand_int_range (1000, 10000);
      g_assert_cmpfloat (simulate (costs, n, 40 * n), <, 1.04);
    }
}

static void
test_the_last_job_waits_for_a_pair_that_is_about_to_end (void)
{
  const GoclDeviceLoad loads[] = { { .n_running = 1, .since = 1900, .per_job = 1000 },
                                   { .n_running = 2, .since = 0, .per_job = 1000 } };

  g_assert_cmpint (gocl_load_balancer_choose (loads, 2, DEPTH, 1, 1900), ==, -1);
  g_assert_cmpint (gocl_load_balancer_choose (loads, 2, DEPTH, 2, 1900), ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/load-balancer/a-slow-device-does-not-hold-up-the-end",
                   test_a_slow_device_does_not_hold_up_the_end);
  g_test_add_func ("/load-balancer/any-mix-of-devices-is-kept-busy",
                   test_any_mix_of_devices_is_kept_busy);
  g_test_add_func ("/load-balancer/the-last-job-waits-for-a-pair-that-is-about-to-end",
                   test_the_last_job_waits_for_a_pair_that_is_about_to_end);
  return g_test_run ();
}
