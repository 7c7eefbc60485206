/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "support/support.h"

static void
fail_gate (GoclUserEvent *gate)
{
  g_autoptr (GError) reason =
      g_error_new_literal (G_IO_ERROR, G_IO_ERROR_FAILED, "the camera is unplugged");

  g_assert_true (gocl_user_event_complete (gate, reason));
}

/* A step on @x that fails without the application hearing of it. */
static GoclEvent *
spoil (GoclBuffer *x)
{
  g_autoptr (GoclUserEvent) gate = gocl_user_event_new ();
  GoclEvent *event = test_step (NULL, x, 0, -1, gocl_user_event_get_event (gate));

  fail_gate (gate);
  return event;
}

static void
test_wait_list_spreads_it_and_quotes_the_cause (void)
{
  g_autoptr (GoclBuffer) x = test_new_ints (1, 1);
  g_autoptr (GoclBuffer) y = test_new_ints (1, 2);
  g_autoptr (GoclEvent) first = spoil (x);
  g_autoptr (GoclEvent) second = test_step (NULL, y, 0, 0, first);
  g_autoptr (GError) error = NULL;

  assert_fails (gocl_event_wait_sync (second, NULL, &error), DEPENDENCY, "the camera is unplugged");
  g_assert_cmpint (test_read_int (x), ==, 1);
  g_assert_cmpint (test_read_int (y), ==, 2);
}

static void
test_memory_spreads_it_until_it_is_told (void)
{
  g_autoptr (GoclBuffer) x = test_new_ints (1, 1);
  g_autoptr (GoclEvent) first = spoil (x);
  g_autoptr (GoclEvent) second = test_step (NULL, x, 1, 10, NULL);
  g_autoptr (GAsyncResult) early = NULL;
  g_autoptr (GError) error = NULL;

  /* Looking at the status is not being told. */
  wait_until (gocl_event_get_status (second) == GOCL_EVENT_STATUS_FAILED);
  gocl_buffer_read (x, 0, -1, NULL, test_store_result, &early);
  assert_fails (gocl_buffer_read_sync (x, 0, -1, NULL, &error), DEPENDENCY, "unplugged");
  g_assert_cmpint (test_read_int (x), ==, 1);
  assert_fails (gocl_buffer_read_finish (x, test_await (&early), &error), DEPENDENCY, "unplugged");
}

static void
test_known_failure_in_a_wait_list_is_news_again (void)
{
  g_autoptr (GoclBuffer) x = test_new_ints (1, 1);
  g_autoptr (GoclEvent) first = spoil (x);
  g_autoptr (GoclEvent) second = NULL;
  g_autoptr (GError) error = NULL;

  assert_fails (gocl_event_wait_sync (first, NULL, &error), DEPENDENCY, "unplugged");
  second = test_step (NULL, x, 0, 0, first);
  assert_fails (gocl_buffer_read_sync (x, 0, -1, NULL, &error), DEPENDENCY, "unplugged");
  g_assert_cmpint (test_read_int (x), ==, 1);
}

static void
test_only_a_whole_write_makes_memory_valid (void)
{
  g_autoptr (GoclBuffer) x = test_new_ints (2, 1);
  g_autoptr (GoclBuffer) y = test_new_ints (1, 1);
  g_autoptr (GoclEvent) spoiled_x = spoil (x);
  g_autoptr (GoclEvent) spoiled_y = spoil (y);
  g_autoptr (GBytes) seven = g_bytes_new (&(gint32){ 7 }, 4);
  g_autoptr (GError) error = NULL;

  gocl_buffer_write (y, 0, seven, NULL, NULL, NULL);
  g_assert_cmpint (test_read_int (y), ==, 7);
  assert_ok (gocl_buffer_write_sync (x, 0, seven, NULL, &error));
  assert_fails (gocl_buffer_read_sync (x, 0, -1, NULL, &error), DEPENDENCY, "unplugged");
}

static void
test_earlier_write_does_not_hide_a_later_failure (void)
{
  g_autoptr (GoclBuffer) x = test_new_ints (1, 1);
  g_autoptr (GBytes) seven = g_bytes_new (&(gint32){ 7 }, 4);
  g_autoptr (GoclUserEvent) gate = gocl_user_event_new ();
  g_autoptr (GError) error = NULL;

  g_object_unref (test_step (NULL, x, 0, 0, gocl_user_event_get_event (gate)));
  gocl_buffer_write (x, 0, seven, NULL, NULL, NULL);
  g_object_unref (test_step (NULL, x, 0, 0, gocl_user_event_get_event (gate)));
  fail_gate (gate);
  assert_fails (gocl_buffer_read_sync (x, 0, -1, NULL, &error), DEPENDENCY, "unplugged");
  g_assert_cmpint (test_read_int (x), ==, 7);
}

static void
test_mistake_in_an_async_run_reaches_the_read (void)
{
  g_autoptr (GoclBuffer) x = test_new_ints (1, 1);
  g_autoptr (GoclKernel) kernel = test_step_kernel (x, 0, 0);
  g_autoptr (GoclRange) range = gocl_range_new_1d (G_MAXSIZE);
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GError) error = NULL;

  gocl_kernel_run (kernel, NULL, range, NULL, NULL, NULL);
  while (g_main_context_iteration (NULL, FALSE))
    continue;
  assert_fails (gocl_buffer_read_sync (x, 0, -1, NULL, &error), DEPENDENCY, "negative");

  gocl_kernel_run (kernel, NULL, range, NULL, test_store_result, &result);
  g_assert_null (result);
  assert_fails (gocl_kernel_run_finish (kernel, test_await (&result), &error), INVALID_ARGUMENT,
                "negative");
  g_assert_cmpint (test_read_int (x), ==, 1);
}

static void
test_dropped_user_event_fails_its_followers (void)
{
  g_autoptr (GoclBuffer) x = test_new_ints (1, 1);
  GoclUserEvent *gate = gocl_user_event_new ();
  g_autoptr (GoclEvent) event = test_step (NULL, x, 0, 0, gocl_user_event_get_event (gate));
  g_autoptr (GError) error = NULL;

  g_object_unref (gate);
  assert_fails (gocl_event_wait_sync (event, NULL, &error), DEPENDENCY, "dropped");
}

static void
test_chain_of_a_million_fails_without_recursion (void)
{
  g_autoptr (GoclBuffer) x = test_new_ints (1, 1);
  g_autoptr (GoclKernel) kernel = test_step_kernel (x, 0, 0);
  g_autoptr (GoclUserEvent) gate = gocl_user_event_new ();
  g_autoptr (GoclEvent) last = g_object_ref (gocl_user_event_get_event (gate));
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < 1000000; i++)
    {
      g_autoptr (GoclEvent) previous = g_steal_pointer (&last);

      assert_ok (last =
                     gocl_queue_launch (test_queue (), kernel, test_one (), &previous, 1, &error));
    }
  fail_gate (gate);
  assert_fails (gocl_event_wait_sync (last, NULL, &error), DEPENDENCY, "unplugged");
  g_assert_cmpint (test_read_int (x), ==, 1);
}

static void
test_each_user_of_a_failed_build_fails (void)
{
  g_autoptr (GBytes) bytes = test_random_bytes (4);
  g_autoptr (GPtrArray) results = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < 2; i++)
    {
      g_autoptr (GoclArray) x = gocl_array_new_from_bytes (test_context (), "int", bytes, NULL);

      g_ptr_array_add (results, gocl_array_map (x, "x + oops", NULL, NULL));
    }
  for (guint i = 0; i < results->len; i++)
    assert_fails (gocl_array_read_sync (results->pdata[i], NULL, &error), DEPENDENCY, "oops");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/failure/wait-list-spreads-it-and-quotes-the-cause",
                   test_wait_list_spreads_it_and_quotes_the_cause);
  g_test_add_func ("/failure/memory-spreads-it-until-it-is-told",
                   test_memory_spreads_it_until_it_is_told);
  g_test_add_func ("/failure/known-failure-in-a-wait-list-is-news-again",
                   test_known_failure_in_a_wait_list_is_news_again);
  g_test_add_func ("/failure/only-a-whole-write-makes-memory-valid",
                   test_only_a_whole_write_makes_memory_valid);
  g_test_add_func ("/failure/earlier-write-does-not-hide-a-later-failure",
                   test_earlier_write_does_not_hide_a_later_failure);
  g_test_add_func ("/failure/mistake-in-an-async-run-reaches-the-read",
                   test_mistake_in_an_async_run_reaches_the_read);
  g_test_add_func ("/failure/dropped-user-event-fails-its-followers",
                   test_dropped_user_event_fails_its_followers);
  g_test_add_func ("/failure/chain-of-a-million-fails-without-recursion",
                   test_chain_of_a_million_fails_without_recursion);
  g_test_add_func ("/failure/each-user-of-a-failed-build-fails",
                   test_each_user_of_a_failed_build_fails);
  return g_test_run ();
}
