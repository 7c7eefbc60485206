/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* GoclLatest gives the turn to one request at a time, and keeps only the newest that waits. */

#include "support/support.h"

#define assert_replaced(latest, result)                                                            \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_assert_false (gocl_latest_acquire_finish (latest, test_await (result), &error));             \
    test_assert_error (G_STRLOC, &error, G_IO_ERROR, G_IO_ERROR_CANCELLED, "newer request");       \
  }                                                                                                \
  G_STMT_END

static void
test_only_the_newest_request_waits (void)
{
  g_autoptr (GoclLatest) latest = gocl_latest_new ();
  g_autoptr (GAsyncResult) first = NULL, second = NULL, third = NULL;
  g_autoptr (GError) error = NULL;

  gocl_latest_acquire (latest, NULL, test_store_result, &first);
  gocl_latest_acquire (latest, NULL, test_store_result, &second);
  gocl_latest_acquire (latest, NULL, test_store_result, &third);
  g_assert_true (first == NULL && second == NULL);
  assert_ok (gocl_latest_acquire_finish (latest, test_await (&first), &error));
  assert_replaced (latest, &second);
  g_assert_null (third);

  assert_ok (gocl_latest_release (latest, &error));
  g_assert_null (third);
  g_assert_true (gocl_latest_is_busy (latest));
  assert_ok (gocl_latest_acquire_finish (latest, test_await (&third), &error));
  assert_ok (gocl_latest_release (latest, &error));
  g_assert_false (gocl_latest_is_busy (latest));
  assert_fails (gocl_latest_release (latest, &error), INVALID_ARGUMENT, "No request");
}

static void
test_a_cancelled_request_holds_nothing (void)
{
  g_autoptr (GoclLatest) latest = gocl_latest_new ();
  g_autoptr (GError) error = NULL;

  for (guint has_turn = 0; has_turn < 2; has_turn++)
    {
      g_autoptr (GCancellable) cancellable = g_cancellable_new ();
      g_autoptr (GAsyncResult) result = NULL;

      assert_ok (gocl_latest_acquire_sync (latest, NULL, &error));
      gocl_latest_acquire (latest, cancellable, test_store_result, &result);
      if (has_turn)
        assert_ok (gocl_latest_release (latest, &error));
      g_cancellable_cancel (cancellable);
      g_assert_false (gocl_latest_acquire_finish (latest, test_await (&result), &error));
      assert_cancelled (error);
      if (!has_turn)
        assert_ok (gocl_latest_release (latest, &error));
      g_assert_false (gocl_latest_is_busy (latest));
    }
}

static void
test_a_request_cancelled_beforehand_replaces_none (void)
{
  g_autoptr (GoclLatest) latest = gocl_latest_new ();
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GAsyncResult) waiting = NULL, cancelled = NULL;
  g_autoptr (GError) error = NULL;

  assert_ok (gocl_latest_acquire_sync (latest, NULL, &error));
  gocl_latest_acquire (latest, NULL, test_store_result, &waiting);
  g_cancellable_cancel (cancellable);
  gocl_latest_acquire (latest, cancellable, test_store_result, &cancelled);
  g_assert_false (gocl_latest_acquire_finish (latest, test_await (&cancelled), &error));
  assert_cancelled (error);

  assert_ok (gocl_latest_release (latest, &error));
  assert_ok (gocl_latest_acquire_finish (latest, test_await (&waiting), &error));
}

static gpointer
compete (gpointer latest)
{
  static gint n_holders;
  guint n_turns = 0;

  for (guint i = 0; i < 500; i++)
    if (gocl_latest_acquire_sync (latest, NULL, NULL))
      {
        g_assert_cmpint (g_atomic_int_add (&n_holders, 1), ==, 0);
        g_usleep (10);
        g_atomic_int_add (&n_holders, -1);
        g_assert_true (gocl_latest_release (latest, NULL));
        n_turns++;
      }
  return GUINT_TO_POINTER (n_turns);
}

static void
test_threads_take_turns (void)
{
  g_autoptr (GoclLatest) latest = gocl_latest_new ();
  GThread *threads[3];
  guint n_turns = 0;

  for (gsize i = 0; i < G_N_ELEMENTS (threads); i++)
    threads[i] = g_thread_new ("competitor", compete, latest);
  for (gsize i = 0; i < G_N_ELEMENTS (threads); i++)
    n_turns += GPOINTER_TO_UINT (g_thread_join (threads[i]));
  g_assert_cmpuint (n_turns, >, 0);
  g_assert_false (gocl_latest_is_busy (latest));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/latest/only-the-newest-request-waits", test_only_the_newest_request_waits);
  g_test_add_func ("/latest/a-cancelled-request-holds-nothing",
                   test_a_cancelled_request_holds_nothing);
  g_test_add_func ("/latest/a-request-cancelled-beforehand-replaces-none",
                   test_a_request_cancelled_beforehand_replaces_none);
  g_test_add_func ("/latest/threads-take-turns", test_threads_take_turns);
  return g_test_run ();
}
