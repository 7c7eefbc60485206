/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Failures inside the driver. The device claims to have its own memory, so transfers are staged. */

#include "layers/faults.h"
#include "support/support.h"

#include <malloc.h>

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

/* Leaves a block in the cache of arrays, which a command that lacks memory frees before a second try. */
static void
leave_spare_memory (void)
{
  g_autoptr (GoclArray) array = gocl_array_new (test_context (), "int", 64, NULL);
  g_autoptr (GoclArray) copy = gocl_array_map (array, "x", NULL, NULL);

  g_bytes_unref (gocl_array_read_sync (copy, NULL, NULL));
}

/* The one work-item that fills no group gets a launch of its own, and that one fails at first. */
static void
test_a_slice_that_is_tried_again_runs_once (void)
{
  g_autoptr (GoclKernel) kernel =
      test_kernel ("kernel void count (global int *x) { x[get_global_id (0)]++; }", "count");
  g_autoptr (GoclRange) range = gocl_range_new_1d (65);
  g_autoptr (GoclBuffer) x = NULL;
  g_autoptr (GError) error = NULL;

  gocl_range_set_sliced (range, TRUE);
  /* The block reaches the cache on another thread. Until then, the launch just fails. */
  for (guint tries = 0; x == NULL; tries++)
    {
      g_assert_cmpuint (tries, <, 100);
      x = test_new_ints (65, 0);
      leave_spare_memory ();
      g_assert_cmpint (test_read_int (x), ==, 0);
      faults->fail_skip = 1;
      fail_next ("clEnqueueNDRangeKernel", CL_MEM_OBJECT_ALLOCATION_FAILURE);
      if (!gocl_kernel_call_sync (kernel, NULL, range, GOCL_ARGS (x), NULL, &error))
        {
          assert_gocl_error (error, OUT_OF_MEMORY, "out of memory");
          g_clear_object (&x);
        }
    }
  g_assert_cmpint (test_read_int (x), ==, 1);

  /* On a GPU the range is one group, so there was no second launch. */
  faults->fail_skip = 0;
  fail_next (NULL, CL_SUCCESS);
}

static void
test_a_graph_that_stops_early_leaves_new_memory_zero (void)
{
  g_autoptr (GoclGraphBuilder) builder = gocl_graph_builder_new (test_context ());
  g_autoptr (GoclKernel) kernel =
      test_kernel ("kernel void count (global int *x) { x[get_global_id (0)]++; }", "count");
  g_autoptr (GoclBuffer) x = test_new_ints (1, 0);
  g_autoptr (GoclBuffer) source = test_new_ints (1024, 7);
  g_autoptr (GoclBuffer) fresh = gocl_buffer_new (test_context (), 0, 4096, NULL);
  g_autoptr (GoclGraph) graph = NULL;
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < 2; i++)
    assert_ok (
        gocl_graph_builder_add_launch (builder, kernel, test_one (), NULL, GOCL_ARGS (x), &error));
  assert_ok (
      gocl_graph_builder_add_copy (builder, GOCL_ARG (source), 0, GOCL_ARG (fresh), 0, -1, &error));
  assert_ok (graph = gocl_graph_builder_build (builder, &error));

  /* New memory of the host is often zero by chance. */
  mallopt (M_PERTURB, 0xa5);
  faults->fail_skip = 1;
  fail_next ("clEnqueueNDRangeKernel", CL_INVALID_OPERATION);
  g_assert_false (gocl_graph_run_sync (graph, NULL, NULL, NULL, 0, 1, NULL, NULL));
  g_assert_cmpint (test_read_int (fresh), ==, 0);
  mallopt (M_PERTURB, 0);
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

/* The follower is in the driver before the first launch fails there. */
static void
fail_ahead_of_a_follower (gboolean shares_memory)
{
  g_autoptr (GoclBuffer) x = test_new_ints (1, 0);
  g_autoptr (GoclBuffer) y = test_new_ints (1, 0);
  g_autoptr (GoclEvent) first = NULL;
  g_autoptr (GoclEvent) follower = NULL;
  g_autoptr (GError) error = NULL;
  cl_event plug;
  gint n_launches;

  g_assert_cmpint (test_read_int (x) + test_read_int (y), ==, 0);
  plug = test_plug (test_queue ());
  if (plug == NULL)
    return;
  n_launches = g_atomic_int_get (&faults->n_launches);
  g_atomic_int_set (&faults->kernel_status, CL_OUT_OF_RESOURCES);
  first = test_step (NULL, x, 1, 1, NULL);
  follower = shares_memory ? test_step (NULL, x, 1, 1, NULL) : test_step (NULL, y, 1, 1, first);
  wait_until (g_atomic_int_get (&faults->n_launches) >= n_launches + 2);
  test_unplug (plug);

  assert_fails (gocl_event_wait_sync (follower, NULL, &error), DEPENDENCY,
                "kernel 'advance'*CL_OUT_OF_RESOURCES");
  assert_fails (gocl_event_wait_sync (first, NULL, &error), GENERAL, "kernel 'advance'");

  g_object_unref (test_step (NULL, x, 0, 3, NULL));
  g_assert_cmpint (test_read_int (x), ==, 3);
}

static void
test_failure_on_the_device_reaches_chained_commands (void)
{
  fail_ahead_of_a_follower (TRUE);
  fail_ahead_of_a_follower (FALSE);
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
  g_test_add_func ("/faults/a-slice-that-is-tried-again-runs-once",
                   test_a_slice_that_is_tried_again_runs_once);
  g_test_add_func ("/faults/a-graph-that-stops-early-leaves-new-memory-zero",
                   test_a_graph_that_stops_early_leaves_new_memory_zero);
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
