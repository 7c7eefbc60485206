/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Failures inside the driver. The device claims to have its own memory, so transfers are staged. */

#include "layers/faults.h"
#include "support/support.h"

static Faults *faults;

static void
fail_next (const gchar *call, gint status)
{
  faults->fail_status = status;
  g_atomic_pointer_set (&faults->fail_call, call);
}

static void
test_no_memory_is_reported_and_tried_again (void)
{
  static const gchar *const calls[] = { "clCreateBuffer", "clEnqueueFillBuffer",
                                        "clEnqueueNDRangeKernel" };

  for (gsize i = 0; i < G_N_ELEMENTS (calls); i++)
    {
      g_autoptr (GoclBuffer) x = gocl_buffer_new (test_context (), 0, 4, NULL);
      g_autoptr (GoclKernel) kernel = test_step_kernel (x, 1, 2);
      g_autoptr (GError) error = NULL;

      fail_next (calls[i], CL_MEM_OBJECT_ALLOCATION_FAILURE);
      assert_fails (gocl_kernel_run_sync (kernel, NULL, test_one (), NULL, &error), OUT_OF_MEMORY,
                    "out of memory");
      assert_ok (gocl_kernel_run_sync (kernel, NULL, test_one (), NULL, &error));
      g_assert_cmpint (test_read_int (x), ==, 2);
    }
}

static void
test_failed_first_write_reaches_the_read (void)
{
  g_autoptr (GoclBuffer) x = NULL;
  g_autoptr (GError) error = NULL;

  fail_next ("clEnqueueWriteBuffer", CL_OUT_OF_RESOURCES);
  x = test_new_ints (1, 5);
  assert_fails (gocl_buffer_read_sync (x, 0, -1, NULL, &error), DEPENDENCY,
                "write 4 bytes*CL_OUT_OF_RESOURCES");
  g_assert_cmpint (test_read_int (x), ==, 0);
}

static void
test_failure_on_the_device_reaches_chained_commands (void)
{
  g_autoptr (GoclBuffer) x = test_new_ints (1, 0);
  g_autoptr (GoclBuffer) y = test_new_ints (1, 0);
  g_autoptr (GoclEvent) first = NULL;
  g_autoptr (GoclEvent) by_memory = NULL;
  g_autoptr (GoclEvent) by_list = NULL;
  g_autoptr (GError) error = NULL;
  cl_event plug;

  g_assert_cmpint (test_read_int (x) + test_read_int (y), ==, 0);
  plug = test_plug (test_queue ());
  if (plug == NULL)
    return;
  g_atomic_int_set (&faults->kernel_status, CL_OUT_OF_RESOURCES);
  first = test_step (NULL, x, 1, 1, NULL);
  by_memory = test_step (NULL, x, 1, 1, NULL);
  by_list = test_step (NULL, y, 1, 1, first);
  test_await_submission (test_queue ());
  test_unplug (plug);

  assert_fails (gocl_event_wait_sync (by_memory, NULL, &error), DEPENDENCY,
                "kernel 'advance'*CL_OUT_OF_RESOURCES");
  assert_fails (gocl_event_wait_sync (by_list, NULL, &error), DEPENDENCY, "kernel 'advance'");
  assert_fails (gocl_event_wait_sync (first, NULL, &error), GENERAL, "kernel 'advance'");

  g_object_unref (test_step (NULL, x, 0, 3, NULL));
  g_assert_cmpint (test_read_int (x), ==, 3);
}

static void
test_staged_transfers_are_exact_and_survive_faults (void)
{
  const gsize size = (23 << 20) + 77;
  g_autoptr (GBytes) data = test_random_bytes (size);
  g_autoptr (GoclBuffer) buffer = gocl_buffer_new (test_context (), 0, size + 3, NULL);
  g_autoptr (GBytes) read = NULL;
  g_autoptr (GError) error = NULL;

  /* With nothing pinned, it goes the slow way. */
  g_assert_cmpint (test_read_int (buffer), ==, 0);
  fail_next ("clCreateBuffer", CL_OUT_OF_HOST_MEMORY);
  assert_ok (gocl_buffer_write_sync (buffer, 0, data, NULL, &error));
  g_assert_null (faults->fail_call);

  fail_next ("clEnqueueWriteBuffer", CL_OUT_OF_RESOURCES);
  assert_fails (gocl_buffer_write_sync (buffer, 3, data, NULL, &error), GENERAL,
                "CL_OUT_OF_RESOURCES");
  assert_ok (gocl_buffer_write_sync (buffer, 3, data, NULL, &error));
  fail_next ("clWaitForEvents", CL_OUT_OF_RESOURCES);
  assert_fails (gocl_buffer_read_sync (buffer, 3, -1, NULL, &error), GENERAL,
                "CL_OUT_OF_RESOURCES");
  assert_ok (read = gocl_buffer_read_sync (buffer, 3, -1, NULL, &error));
  g_assert_true (g_bytes_equal (read, data));
}

static void
test_missing_callbacks_delay_nothing_for_ever (void)
{
  g_autoptr (GoclBuffer) x = test_new_ints (1, 0);
  g_autoptr (GoclKernel) slow = test_slow_kernel (x, 20);

  if (test_skip_on ("rusticl", "it cuts long loops short, so no wait needs a callback"))
    return;
  faults->drop_callbacks = TRUE;
  gocl_kernel_run (slow, NULL, test_one (), NULL, NULL, NULL);
  g_assert_cmpint (test_read_int (x), ==, 1);
  faults->drop_callbacks = FALSE;
}

static void
test_without_argument_info_nothing_is_guessed (void)
{
  g_autoptr (GoclBuffer) x = test_new_ints (1, 0);
  g_autoptr (GoclKernel) kernel = NULL;
  g_auto (GValue) number = G_VALUE_INIT;
  guint64 raw = 1;
  g_autoptr (GError) error = NULL;

  if (test_skip_on ("Oclgrind",
                    "it always has argument info, and takes anything for a local pointer"))
    return;
  faults->reject_arg_info = TRUE;
  kernel = test_kernel (
      "kernel void k (global int *x, int n, local int *room) { *room = n; *x = *room; }", "k");
  faults->reject_arg_info = FALSE;

  g_value_set_int (g_value_init (&number, G_TYPE_INT), 3);
  assert_fails (gocl_kernel_set_argument_value (kernel, 1, &number, &error), INVALID_ARGUMENT,
                "'k', argument 1: *State its type");
  assert_fails (gocl_kernel_set_argument_by_name (kernel, "n", &number, &error), UNSUPPORTED,
                "by position");
  assert_fails (gocl_kernel_set_argument (kernel, 0, sizeof raw, &raw, &error), INVALID_ARGUMENT,
                "not raw bytes");

  assert_ok (gocl_kernel_set_argument_buffer (kernel, 0, x, &error));
  assert_ok (gocl_kernel_set_argument_int32 (kernel, 1, 1, &(gint32){ 3 }, &error));
  assert_ok (gocl_kernel_set_argument_local (kernel, 2, 4, &error));
  assert_ok (gocl_kernel_run_sync (kernel, NULL, test_one (), NULL, &error));
  g_assert_cmpint (test_read_int (x), ==, 3);
}

static void
test_idle_library_asks_the_driver_nothing (void)
{
  g_autoptr (GoclBuffer) x = test_new_ints (1, 0);
  gint calls;

  g_assert_cmpint (test_read_int (x), ==, 0);

  /* Releases and the cache's writer come when they will. A library that polled would never rest. */
  gocl_cache_flush_sync ();
  for (guint tries = 0;; tries++)
    {
      calls = g_atomic_int_get (&faults->calls);
      g_usleep (100000);
      if (g_atomic_int_get (&faults->calls) == calls)
        break;
      g_assert_cmpuint (tries, <, 100);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  faults = test_load_layer ("faults");
  faults->hide_shared_memory = TRUE;

  g_test_add_func ("/faults/no-memory-is-reported-and-tried-again",
                   test_no_memory_is_reported_and_tried_again);
  g_test_add_func ("/faults/failed-first-write-reaches-the-read",
                   test_failed_first_write_reaches_the_read);
  g_test_add_func ("/faults/failure-on-the-device-reaches-chained-commands",
                   test_failure_on_the_device_reaches_chained_commands);
  g_test_add_func ("/faults/staged-transfers-are-exact-and-survive-faults",
                   test_staged_transfers_are_exact_and_survive_faults);
  g_test_add_func ("/faults/missing-callbacks-delay-nothing-for-ever",
                   test_missing_callbacks_delay_nothing_for_ever);
  g_test_add_func ("/faults/without-argument-info-nothing-is-guessed",
                   test_without_argument_info_nothing_is_guessed);
  g_test_add_func ("/faults/idle-library-asks-the-driver-nothing",
                   test_idle_library_asks_the_driver_nothing);
  return g_test_run ();
}
