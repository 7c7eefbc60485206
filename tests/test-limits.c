/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Input past a limit is refused at once, and costs nothing to refuse. */

#include "support/support.h"

#define MAX_PENDING (1U << 21)
#define MAX_WAIT_LIST (1U << 20)

static void
test_too_many_pending_commands_are_refused (void)
{
  g_autoptr (GoclBuffer) x = test_new_ints (1, 3);
  g_autoptr (GoclUserEvent) gate = gocl_user_event_new ();
  GoclEvent *wait = gocl_user_event_get_event (gate);
  g_autoptr (GoclEvent) last = NULL;
  guint n = 1;
  g_autoptr (GError) error = NULL;

  g_assert_cmpint (test_read_int (x), ==, 3);
  for (GoclEvent *event;
       (event = gocl_queue_read_buffer (test_queue (), x, 0, 0, &wait, 1, &error)) != NULL; n++)
    {
      g_set_object (&last, event);
      g_object_unref (event);
      g_assert_cmpuint (n, <, MAX_PENDING);
    }
  assert_gocl_error (error, TOO_LARGE, "Too many commands*2097152");
  g_assert_cmpuint (n, ==, MAX_PENDING);

  gocl_user_event_complete (gate, NULL);
  assert_ok (gocl_event_wait_sync (last, NULL, &error));
  g_assert_cmpint (test_read_int (x), ==, 3);
}

static void
test_wait_list_may_reach_its_limit_but_not_pass_it (void)
{
  g_autoptr (GoclBuffer) x = test_new_ints (1, 3);
  g_autoptr (GoclUserEvent) gate = gocl_user_event_new ();
  g_autofree GoclEvent **wait = g_new (GoclEvent *, MAX_WAIT_LIST);
  g_autoptr (GoclEvent) event = NULL;
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < MAX_WAIT_LIST; i++)
    wait[i] = gocl_user_event_get_event (gate);

  /* Were these looked at, the test would read past the array. */
  assert_fails (gocl_queue_read_buffer (test_queue (), x, 0, -1, wait, MAX_WAIT_LIST + 1, &error),
                TOO_LARGE, "wait list*1048576");
  assert_fails (gocl_queue_read_buffer (test_queue (), x, 0, -1, wait, G_MAXSIZE, &error),
                TOO_LARGE, "wait list");

  assert_ok (event = gocl_queue_read_buffer (test_queue (), x, 0, -1, wait, MAX_WAIT_LIST, &error));
  gocl_user_event_complete (gate, NULL);
  assert_ok (gocl_event_wait_sync (event, NULL, &error));
}

static void
must_not_be_called (GObject *object G_GNUC_UNUSED,
                    GAsyncResult *result G_GNUC_UNUSED,
                    gpointer data G_GNUC_UNUSED)
{
  g_assert_not_reached ();
}

/* As in GIO, the pending task keeps its context, and its callback runs if that is run again. */
static void
test_abandoned_main_context_harms_nothing (void)
{
  static GMainContext *abandoned;
  g_autoptr (GoclBuffer) x = test_new_ints (1, 0);
  g_autoptr (GoclKernel) kernel = test_step_kernel (x, 1, 1);

  abandoned = g_main_context_new ();
  g_main_context_push_thread_default (abandoned);
  gocl_kernel_run (kernel, NULL, test_one (), NULL, must_not_be_called, NULL);
  g_main_context_pop_thread_default (abandoned);
  g_main_context_unref (abandoned);

  g_assert_cmpint (test_read_int (x), ==, 1);
  g_assert_false (g_main_context_iteration (NULL, FALSE));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/limits/too-many-pending-commands-are-refused",
                   test_too_many_pending_commands_are_refused);
  g_test_add_func ("/limits/wait-list-may-reach-its-limit-but-not-pass-it",
                   test_wait_list_may_reach_its_limit_but_not_pass_it);
  g_test_add_func ("/limits/abandoned-main-context-harms-nothing",
                   test_abandoned_main_context_harms_nothing);
  return g_test_run ();
}
