/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A forked child has none of the threads of Gocl or the driver. It gets errors, never a hang. */

#include "support/programs.h"

#include <gocl/gocl-opencl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

/* In seconds. */
#define CHILD_TIME_LIMIT 30

#define assert_refused(call) assert_fails (call, UNSUPPORTED, "fork*spawn")

/* What the child inherits. */
static GoclBuffer *x;
static GoclKernel *kernel;
static GoclProgram *program;
static GoclArray *array;
static GoclQueue *queue;
static GoclUserEvent *user_event;
static GoclEvent *pending;
static GBytes *result;

static void
make_objects (void)
{
  g_autoptr (GoclBuffer) large = test_new_ints (1 << 16, 0);
  g_autoptr (GError) error = NULL;

  x = test_new_ints (1, 1);
  kernel = test_step_kernel (x, 1, 1);
  test_write ("put.cl", "#define VALUE 1\n" PUT);
  program = test_load_program ("put.cl");
  assert_ok (gocl_program_build_sync_full (program, NULL, &error));
  assert_ok (array = gocl_array_new (test_context (), "int", 16, &error));
  assert_ok (gocl_array_wait_sync (array, NULL, &error));
  assert_ok (result = gocl_buffer_read_sync (large, 0, -1, NULL, &error));
  queue = test_new_queue ();
  user_event = gocl_user_event_new ();
  pending = test_step (queue, x, 1, 1, gocl_user_event_get_event (user_event));
}

static void
drop_objects (void)
{
  gocl_buffer_close (x);
  g_clear_object (&x);
  g_clear_object (&kernel);
  g_clear_object (&program);
  g_clear_object (&array);
  g_clear_object (&queue);
  g_clear_object (&user_event);
  g_clear_object (&pending);
  g_clear_pointer (&result, g_bytes_unref);
}

static void
run_in_child (void (*func) (void), void (*end) (int status))
{
  gint status = -1;
  pid_t child;

  g_assert_no_errno (fflush (stdout));
  child = fork ();
  if (child == 0)
    {
      alarm (CHILD_TIME_LIMIT);
      func ();
      end (0);
    }
  g_assert_cmpint (waitpid (child, &status, 0), ==, child);
  g_assert_cmpint (status, ==, 0);
}

static void
use_gocl (void)
{
  g_autoptr (GoclBuffer) y = test_new_ints (1, 7);

  g_assert_cmpint (test_read_int (y), ==, 7);
}

static void
test_child_works_if_the_parent_has_not_started_opencl (void)
{
  if (!g_test_subprocess ())
    {
      g_test_trap_subprocess (NULL, 0, 0);
      g_test_trap_assert_passed ();
      return;
    }
  g_object_unref (gocl_user_event_new ());
  gocl_cache_flush_sync ();
  run_in_child (use_gocl, _exit);
}

static void
make_blocking_calls (void)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GoclBuffer) fresh = gocl_buffer_new (test_context (), 0, 4, NULL);
  g_autoptr (GError) error = NULL;

  assert_refused (gocl_context_new_sync (GOCL_DEVICE_TYPE_DEFAULT, NULL, &error));
  assert_refused (gocl_context_new_sync (GOCL_DEVICE_TYPE_DEFAULT, cancellable, &error));
  assert_refused (gocl_list_devices_sync (NULL, &error));
  assert_refused (gocl_device_pool_new_for_all_sync (NULL, &error));
  assert_refused (gocl_resources_new (&error));
  assert_refused (gocl_host_memory_new_sync (test_context (), 4, NULL, &error));
  assert_refused (gocl_program_build_sync_full (program, "-DAGAIN", &error));
  assert_refused (gocl_program_monitor_new (program, &error));
  assert_refused (gocl_kernel_run_sync (kernel, NULL, test_one (), NULL, &error));
  assert_refused (gocl_queue_launch (queue, kernel, test_one (), NULL, 0, &error));
  assert_refused (gocl_buffer_read_sync (x, 0, -1, NULL, &error));
  assert_refused (gocl_array_sort (array, &error));
  assert_refused (gocl_array_read_sync (array, NULL, &error));
  assert_refused (gocl_queue_finish_sync (queue, NULL, &error));
  assert_refused (gocl_event_wait_sync (pending, NULL, &error));
  assert_refused (gocl_buffer_get_buffer_sync (fresh, &error));
  assert_refused (gocl_queue_get_queue_sync (queue, &error));
  assert_refused (gocl_event_get_event_sync (pending, test_context (), &error));
  gocl_cache_flush_sync ();
}

static void
make_asynchronous_calls (void)
{
  GAsyncResult *results[3] = { NULL };
  g_autoptr (GError) error = NULL;

  gocl_context_new (GOCL_DEVICE_TYPE_DEFAULT, NULL, test_store_result, &results[0]);
  gocl_kernel_run (kernel, NULL, test_one (), NULL, test_store_result, &results[1]);
  gocl_event_wait (pending, NULL, test_store_result, &results[2]);
  assert_refused (gocl_context_new_finish (test_await (&results[0]), &error));
  assert_refused (gocl_kernel_run_finish (kernel, test_await (&results[1]), &error));
  assert_refused (gocl_event_wait_finish (pending, test_await (&results[2]), &error));
}

/* The parent is not disturbed, whatever the child has done. */
static void
check_child (void (*func) (void), void (*end) (int status))
{
  make_objects ();
  run_in_child (func, end);
  gocl_user_event_complete (user_event, NULL);
  g_assert_cmpint (test_read_int (x), ==, 2);
  drop_objects ();
}

static void
test_calls_are_refused (gconstpointer func)
{
  check_child ((void (*) (void)) func, _exit);
}

static void
test_child_may_drop_objects_and_exit (void)
{
#ifdef __SANITIZE_ADDRESS__
  /* The leak checker would miss what only the parent's other threads point to. */
  check_child (drop_objects, _exit);
#else
  check_child (drop_objects, exit);
#endif
}

static void
read_and_drop (void)
{
  g_autoptr (GError) error = NULL;

  assert_refused (gocl_buffer_read_sync (x, 0, -1, NULL, &error));
  drop_objects ();
}

/* A lock that one of Gocl's threads held at the fork would stay locked in the child. */
static void
test_fork_while_commands_run (void)
{
  make_objects ();
  gocl_user_event_complete (user_event, NULL);
  for (guint round = 0; round < 10; round++)
    {
      for (guint i = 0; i < 200; i++)
        g_object_unref (gocl_queue_read_buffer (queue, x, 0, -1, NULL, 0, NULL));
      run_in_child (read_and_drop, _exit);
    }
  g_assert_cmpint (test_read_int (x), ==, 2);
  drop_objects ();
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/fork/child-works-if-the-parent-has-not-started-opencl",
                   test_child_works_if_the_parent_has_not_started_opencl);
  g_test_add_data_func ("/fork/blocking-calls-are-refused", make_blocking_calls,
                        test_calls_are_refused);
  g_test_add_data_func ("/fork/asynchronous-calls-are-refused", make_asynchronous_calls,
                        test_calls_are_refused);
  g_test_add_func ("/fork/child-may-drop-objects-and-exit", test_child_may_drop_objects_and_exit);
  g_test_add_func ("/fork/while-commands-run", test_fork_while_commands_run);
  return g_test_run ();
}
