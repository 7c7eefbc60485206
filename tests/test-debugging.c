/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What Gocl tells a developer: the names of tasks, and debugging messages. */

#include "support/programs.h"

static void
assert_name (GAsyncResult **result, const gchar *expected)
{
  g_assert_cmpstr (g_task_get_name (G_TASK (test_await (result))), ==, expected);
  g_clear_object (result);
}

static void
test_tasks_are_named_after_their_function (void)
{
  g_autoptr (GoclBuffer) buffer = test_new_ints (1, 0);
  g_autoptr (GoclProgram) program = test_new_program (PUT);
  g_autoptr (GoclEvent) event =
      gocl_queue_read_buffer (test_queue (), buffer, 0, -1, NULL, 0, NULL);
  GAsyncResult *result = NULL;

  gocl_buffer_read (buffer, 0, -1, NULL, test_store_result, &result);
  assert_name (&result, "gocl_buffer_read");
  gocl_event_wait (event, NULL, test_store_result, &result);
  assert_name (&result, "gocl_event_wait");
  gocl_buffer_map (buffer, GOCL_MAP_FLAGS_READ, 0, -1, NULL, test_store_result, &result);
  assert_name (&result, "gocl_buffer_map");
  gocl_program_build (program, "-DVALUE=1", NULL, test_store_result, &result);
  assert_name (&result, "gocl_program_build");
}

static void
test_device_and_cache_are_reported (void)
{
  g_autoptr (GoclContext) context = NULL;

  g_test_expect_message ("Gocl", G_LOG_LEVEL_DEBUG, "Device 0 of a new context is *, driver *");
  context = gocl_context_new_sync (GOCL_DEVICE_TYPE_DEFAULT, NULL, NULL);
  g_test_assert_expected_messages ();

  for (guint i = 0; i < 2; i++)
    {
      g_test_expect_message ("Gocl", G_LOG_LEVEL_DEBUG,
                             i == 0 ? "The cache does not have <source>"
                                    : "The cache has <source>");
      g_object_unref (test_build (context, "#define VALUE 2\n" PUT));
      g_test_assert_expected_messages ();
      gocl_cache_flush_sync ();
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/debugging/tasks-are-named-after-their-function",
                   test_tasks_are_named_after_their_function);
  g_test_add_func ("/debugging/device-and-cache-are-reported", test_device_and_cache_are_reported);
  return g_test_run ();
}
