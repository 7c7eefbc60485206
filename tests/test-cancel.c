/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "support/support.h"

static void
test_held_command_never_runs_and_spares_its_memory (void)
{
  g_autoptr (GoclBuffer) x = test_new_ints (1, 1);
  g_autoptr (GoclBuffer) y = test_new_ints (1, 1);
  g_autoptr (GoclUserEvent) gate = gocl_user_event_new ();
  g_autoptr (GoclEvent) held = test_step (NULL, x, 0, 0, gocl_user_event_get_event (gate));
  g_autoptr (GoclEvent) by_memory = test_step (NULL, x, 1, 5, NULL);
  g_autoptr (GoclEvent) by_list = test_step (NULL, y, 0, 0, held);
  g_autoptr (GError) error = NULL;

  gocl_event_cancel (held);
  g_assert_cmpint (gocl_event_get_status (held), ==, GOCL_EVENT_STATUS_CANCELLED);
  g_assert_cmpint (test_read_int (x), ==, 6);
  assert_fails (gocl_event_wait_sync (by_list, NULL, &error), DEPENDENCY, "cancelled");
  g_assert_cmpint (test_read_int (y), ==, 1);
}

static void
test_order_holds_around_a_cancelled_command (void)
{
  g_autoptr (GoclQueue) other = test_new_queue ();
  g_autoptr (GoclBuffer) x = test_new_ints (1, 0);
  g_autoptr (GoclUserEvent) gate = gocl_user_event_new ();
  g_autoptr (GoclEvent) first = test_step (NULL, x, 10, 1, gocl_user_event_get_event (gate));
  g_autoptr (GoclEvent) second = test_step (other, x, 10, 2, NULL);
  g_autoptr (GoclEvent) third = test_step (NULL, x, 10, 3, NULL);

  gocl_event_cancel (second);
  test_drain (other);
  test_drain (test_queue ());
  g_assert_cmpint (gocl_event_get_status (third), ==, GOCL_EVENT_STATUS_PENDING);
  gocl_user_event_complete (gate, NULL);
  g_assert_cmpint (test_read_int (x), ==, 13);
}

static void
test_running_kernel_is_reported_at_once_and_runs_on (void)
{
  g_autoptr (GoclBuffer) x = test_new_ints (1, 0);
  g_autoptr (GoclKernel) kernel = test_step_kernel (x, 1, 1);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GoclEvent) behind = NULL;
  g_autoptr (GError) error = NULL;
  cl_event plug;

  g_assert_cmpint (test_read_int (x), ==, 0);
  plug = test_plug (test_queue ());
  if (plug == NULL)
    return;
  gocl_kernel_run (kernel, NULL, test_one (), cancellable, test_store_result, &result);
  test_await_submission (test_queue ());
  behind = gocl_queue_read_buffer (test_queue (), x, 0, -1, NULL, 0, NULL);
  g_cancellable_cancel (cancellable);
  g_assert_null (result);
  g_assert_false (gocl_kernel_run_finish (kernel, test_await (&result), &error));
  assert_cancelled (error);
  g_assert_cmpint (gocl_event_get_status (behind), ==, GOCL_EVENT_STATUS_PENDING);
  test_unplug (plug);
  g_assert_cmpint (test_read_int (x), ==, 1);
}

static void
test_cancelled_beforehand_issues_nothing (void)
{
  g_autoptr (GoclBuffer) x = test_new_ints (1, 1);
  g_autoptr (GoclKernel) kernel = test_step_kernel (x, 0, 0);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GError) error = NULL;

  g_cancellable_cancel (cancellable);
  g_assert_false (gocl_kernel_run_sync (kernel, NULL, test_one (), cancellable, &error));
  assert_cancelled (error);
  g_assert_null (gocl_context_new_sync (GOCL_DEVICE_TYPE_DEFAULT, cancellable, &error));
  assert_cancelled (error);
  gocl_kernel_run (kernel, NULL, test_one (), cancellable, test_store_result, &result);
  g_assert_false (gocl_kernel_run_finish (kernel, test_await (&result), &error));
  assert_cancelled (error);
  g_assert_cmpint (test_read_int (x), ==, 1);
}

static gpointer
cancel_soon (gpointer cancellable)
{
  g_usleep (20000);
  g_cancellable_cancel (cancellable);
  return NULL;
}

static void
test_cancelling_a_wait_leaves_the_command (void)
{
  g_autoptr (GoclBuffer) x = test_new_ints (1, 1);
  g_autoptr (GoclUserEvent) gate = gocl_user_event_new ();
  g_autoptr (GoclEvent) event = test_step (NULL, x, 1, 1, gocl_user_event_get_event (gate));
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GAsyncResult) result = NULL;
  GThread *thread = g_thread_new ("canceller", cancel_soon, cancellable);
  g_autoptr (GError) error = NULL;

  gocl_event_wait (event, cancellable, test_store_result, &result);
  g_assert_false (gocl_event_wait_sync (event, cancellable, &error));
  assert_cancelled (error);
  g_assert_false (gocl_event_wait_finish (event, test_await (&result), &error));
  assert_cancelled (error);
  g_thread_join (thread);

  gocl_user_event_complete (gate, NULL);
  g_assert_cmpint (test_read_int (x), ==, 2);
}

static void
count (GObject *kernel, GAsyncResult *result, gpointer data)
{
  guint *counts = data;
  g_autoptr (GError) error = NULL;

  if (!gocl_kernel_run_finish (GOCL_KERNEL (kernel), result, &error))
    assert_cancelled (error);
  else
    counts[1]++;
  counts[0]++;
}

static void
test_racing_with_completion_ends_each_once (void)
{
  g_autoptr (GoclBuffer) x = test_new_ints (1, 0);
  g_autoptr (GoclKernel) kernel = test_step_kernel (x, 1, 1);
  guint counts[2] = { 0 };

  for (guint i = 1; i <= 2000; i++)
    {
      g_autoptr (GCancellable) cancellable = g_cancellable_new ();

      gocl_kernel_run (kernel, NULL, test_one (), cancellable, count, counts);
      for (gint spins = g_test_rand_int_range (0, 8); spins > 0; spins--)
        g_main_context_iteration (NULL, FALSE);
      g_cancellable_cancel (cancellable);
      while (counts[0] < i)
        g_main_context_iteration (NULL, TRUE);
    }
  g_assert_cmpuint (test_read_int (x), >=, counts[1]);
  g_assert_false (g_main_context_iteration (NULL, FALSE));
  g_assert_cmpuint (counts[0], ==, 2000);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/cancel/held-command-never-runs-and-spares-its-memory",
                   test_held_command_never_runs_and_spares_its_memory);
  g_test_add_func ("/cancel/order-holds-around-a-cancelled-command",
                   test_order_holds_around_a_cancelled_command);
  g_test_add_func ("/cancel/running-kernel-is-reported-at-once-and-runs-on",
                   test_running_kernel_is_reported_at_once_and_runs_on);
  g_test_add_func ("/cancel/cancelled-beforehand-issues-nothing",
                   test_cancelled_beforehand_issues_nothing);
  g_test_add_func ("/cancel/cancelling-a-wait-leaves-the-command",
                   test_cancelling_a_wait_leaves_the_command);
  g_test_add_func ("/cancel/racing-with-completion-ends-each-once",
                   test_racing_with_completion_ends_each_once);
  return g_test_run ();
}
