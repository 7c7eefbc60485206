/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "support/memory.h"

static void
test_marker_follows_earlier_commands_and_holds_no_later_one (void)
{
  g_autoptr (GoclBuffer) x = test_new_ints (1, 0), y = test_new_ints (1, 0);
  g_autoptr (GoclUserEvent) gate = gocl_user_event_new ();
  g_autoptr (GoclEvent) held = test_step (NULL, x, 1, 1, gocl_user_event_get_event (gate));
  g_autoptr (GoclEvent) marker = gocl_queue_marker (test_queue (), NULL, 0, NULL);
  g_autoptr (GError) error = NULL;

  g_object_unref (test_step (NULL, y, 1, 2, NULL));
  g_assert_cmpint (test_read_int (y), ==, 2);
  assert_status (marker, PENDING);
  gocl_user_event_complete (gate, NULL);
  assert_ok (gocl_event_wait_sync (marker, NULL, &error));
  assert_status (held, COMPLETE);
}

static void
test_barrier_holds_later_commands_of_its_queue_only (void)
{
  g_autoptr (GoclQueue) queue = test_new_queue ();
  g_autoptr (GoclBuffer) x = test_new_ints (1, 0), y = test_new_ints (1, 0),
                         z = test_new_ints (1, 3);
  GoclUserEvent *gate = gocl_user_event_new ();
  g_autoptr (GoclUserEvent) start = gocl_user_event_new ();
  g_autoptr (GoclEvent) held = test_step (queue, x, 1, 1, gocl_user_event_get_event (gate));
  g_autoptr (GoclEvent) earlier = test_step (queue, z, 1, 1, gocl_user_event_get_event (start));
  g_autoptr (GoclEvent) barrier = gocl_queue_barrier (queue, NULL, 0, NULL);
  g_autoptr (GoclEvent) later = test_step (queue, y, 1, 2, NULL);

  /* If the later command were free to start, it would be ahead of the earlier one in the queue. */
  gocl_user_event_complete (start, NULL);
  g_assert_cmpint (test_read_int (z), ==, 4);
  assert_status (later, PENDING);

  /* It orders, and carries no failure. */
  g_object_unref (gate);
  g_assert_cmpint (test_read_int (y), ==, 2);
  assert_status (held, FAILED);
  assert_status (barrier, COMPLETE);
}

static void
test_finish_ends_after_all_commands_and_can_be_cancelled (void)
{
  g_autoptr (GoclBuffer) x = test_new_ints (1, 0);
  g_autoptr (GoclUserEvent) gate = gocl_user_event_new ();
  g_autoptr (GoclEvent) held = test_step (NULL, x, 1, 1, gocl_user_event_get_event (gate));
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GAsyncResult) abandoned = NULL, result = NULL;
  g_autoptr (GError) error = NULL;

  gocl_queue_finish (test_queue (), cancellable, test_store_result, &abandoned);
  gocl_queue_finish (test_queue (), NULL, test_store_result, &result);
  g_cancellable_cancel (cancellable);
  g_assert_false (gocl_queue_finish_finish (test_queue (), test_await (&abandoned), &error));
  assert_cancelled (error);
  g_assert_null (result);

  gocl_user_event_complete (gate, NULL);
  assert_ok (gocl_queue_finish_finish (test_queue (), test_await (&result), &error));
  assert_status (held, COMPLETE);
}

static void
test_all_needs_every_event_and_fails_with_the_first (void)
{
  g_autoptr (GoclUserEvent) a = gocl_user_event_new (), b = gocl_user_event_new (),
                            c = gocl_user_event_new ();
  GoclEvent *events[] = { gocl_user_event_get_event (a), gocl_user_event_get_event (b),
                          gocl_user_event_get_event (c) };
  g_autoptr (GoclEvent) good = gocl_event_new_all (events, 2, NULL),
                        bad = gocl_event_new_all (events, 3, NULL);
  g_autoptr (GError) cause = g_error_new_literal (G_IO_ERROR, G_IO_ERROR_FAILED, "no coffee");
  g_autoptr (GError) error = NULL;

  assert_runs (gocl_event_new_all (NULL, 0, &error));
  gocl_user_event_complete (a, NULL);
  gocl_user_event_complete (c, cause);
  assert_fails (gocl_event_wait_sync (bad, NULL, &error), DEPENDENCY, "no coffee");
  assert_status (good, PENDING);
  gocl_user_event_complete (b, NULL);
  assert_ok (gocl_event_wait_sync (good, NULL, &error));
}

static void
test_profiling_gives_ordered_times (void)
{
  g_autoptr (GoclQueue) queue = gocl_queue_new (test_device (), GOCL_QUEUE_FLAGS_PROFILING, NULL);
  g_autoptr (GoclBuffer) x = test_new_ints (1, 0);
  g_autoptr (GoclKernel) kernel = test_slow_kernel (x, 20);
  g_autoptr (GoclEvent) slow = gocl_queue_launch (queue, kernel, test_one (), NULL, 0, NULL);
  g_autoptr (GoclEvent) plain = test_step (NULL, x, 1, 1, NULL);
  guint64 queued, submitted, started, ended;
  g_autoptr (GError) error = NULL;

  assert_ok (gocl_event_wait_sync (plain, NULL, &error));
  assert_fails (gocl_event_get_times (plain, NULL, NULL, NULL, NULL, &error), UNSUPPORTED,
                "PROFILING");
  if (!gocl_event_get_times (slow, &queued, &submitted, &started, &ended, &error))
    {
      g_assert_true (test_is_on ("rusticl") || test_is_on ("Oclgrind"));
      assert_gocl_error (error, UNSUPPORTED, "if the driver gives them");
      g_test_skip ("The driver has no clock");
      return;
    }
  g_assert_cmpuint (queued, <=, submitted);
  g_assert_cmpuint (submitted, <=, started);
  /* A driver without a clock makes it a nanosecond, or none. */
  g_assert_cmpuint (started + 1, <, ended);
}

static void
test_commands_pass_those_that_the_driver_holds_on_another_queue (void)
{
  g_autoptr (GoclQueue) other = test_new_queue ();
  g_autoptr (GoclBuffer) x = test_new_ints (1, 0), y = test_new_ints (1, 5);
  g_autoptr (GoclEvent) held = NULL;
  cl_event plug;

  g_assert_cmpint (test_read_int (x) + test_read_int (y), ==, 5);
  plug = test_plug (other);
  if (plug == NULL)
    return;
  held = test_step (other, x, 1, 1, NULL);
  test_await_submission (other);

  g_object_unref (test_step (NULL, y, 1, 2, NULL));
  g_assert_cmpint (test_read_int (y), ==, 7);
  assert_status (held, PENDING);
  test_unplug (plug);
  g_assert_cmpint (test_read_int (x), ==, 1);
}

static const gchar *const source =
    "kernel void count (global int *x) { local int a[64]; a[get_local_id (0) % 64] = 1;\n"
    "  barrier (CLK_LOCAL_MEM_FENCE); atomic_add (x, a[0]); }\n"
    "__attribute__ ((reqd_work_group_size (4, 2, 1))) kernel void fixed (global int *x) { *x = 1; "
    "}";

static void
test_kernel_tells_its_limits (void)
{
  g_autoptr (GoclKernel) count = test_kernel (source, "count"),
                         fixed = test_kernel (source, "fixed");
  g_autoptr (GoclContext) foreign = gocl_context_new_sync (GOCL_DEVICE_TYPE_DEFAULT, NULL, NULL);
  g_autoptr (GoclDevice) alien = gocl_context_get_device_by_index (foreign, 0, NULL);
  g_autoptr (GoclRange) range = gocl_range_new_2d (64, 64);
  g_autofree gsize *local = NULL;
  gsize most, raw = 0, multiple, x, y, z, dims;
  guint64 local_memory, raw_local_memory = G_MAXUINT64;
  g_autoptr (GError) error = NULL;

  assert_ok (gocl_kernel_get_work_group_limits (count, test_device (), &most, &multiple,
                                                &local_memory, NULL, &error));
  clGetKernelWorkGroupInfo (gocl_kernel_get_kernel (count), gocl_device_get_id (test_device ()),
                            CL_KERNEL_WORK_GROUP_SIZE, sizeof raw, &raw, NULL);
  g_assert_cmpuint (most, ==, raw);
  g_assert_cmpuint (multiple, >=, 1);

  /* The kernel declares 256 bytes, but PoCL 6 reports none. */
  clGetKernelWorkGroupInfo (gocl_kernel_get_kernel (count), gocl_device_get_id (test_device ()),
                            CL_KERNEL_LOCAL_MEM_SIZE, sizeof raw_local_memory, &raw_local_memory,
                            NULL);
  g_assert_cmpuint (local_memory, ==, raw_local_memory);
  assert_fails (gocl_kernel_get_work_group_limits (count, alien, NULL, NULL, NULL, NULL, &error),
                INVALID_ARGUMENT, "another context");

  assert_ok (gocl_kernel_get_required_local_size (fixed, NULL, &x, &y, &z, &error));
  g_assert_true (x == 4 && y == 2 && z == 1);
  assert_ok (local = gocl_kernel_suggest_local_size (fixed, NULL, range, &dims, &error));
  g_assert_true (dims == 2 && local[0] == 4 && local[1] == 2);
}

static void
test_suggested_local_size_can_be_launched (void)
{
  static const struct
  {
    gsize dims, global[3], least;
  } cases[] = {
    { 1, { 1, 1, 1 }, 1 },      { 1, { 0, 1, 1 }, 1 },      { 1, { 1009, 1, 1 }, 1 },
    { 1, { 65536, 1, 1 }, 32 }, { 2, { 320, 200, 1 }, 32 }, { 3, { 3, 64, 128 }, 32 },
  };
  g_autoptr (GoclKernel) kernel = test_kernel (source, "count");

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      const gsize *global = cases[i].global;
      g_autoptr (GoclRange) range = gocl_range_new (global, cases[i].dims, NULL);
      g_autoptr (GoclBuffer) x = test_new_ints (1, 0);
      g_autofree gsize *local = NULL;
      gsize dims, total = 1;
      g_autoptr (GError) error = NULL;

      assert_ok (local = gocl_kernel_suggest_local_size (kernel, NULL, range, &dims, &error));
      assert_ok (gocl_range_set_local (range, local, dims, &error));
      assert_ok (gocl_kernel_set_argument_buffer (kernel, 0, x, &error));
      assert_ok (gocl_kernel_run_sync (kernel, NULL, range, NULL, &error));
      g_assert_cmpint (test_read_int (x), ==, global[0] * global[1] * global[2]);
      for (gsize k = 0; k < dims; k++)
        total *= local[k];
      g_assert_cmpuint (total, >=, cases[i].least);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/queue/marker-follows-earlier-commands-and-holds-no-later-one",
                   test_marker_follows_earlier_commands_and_holds_no_later_one);
  g_test_add_func ("/queue/barrier-holds-later-commands-of-its-queue-only",
                   test_barrier_holds_later_commands_of_its_queue_only);
  g_test_add_func ("/queue/finish-ends-after-all-commands-and-can-be-cancelled",
                   test_finish_ends_after_all_commands_and_can_be_cancelled);
  g_test_add_func ("/queue/all-needs-every-event-and-fails-with-the-first",
                   test_all_needs_every_event_and_fails_with_the_first);
  g_test_add_func ("/queue/profiling-gives-ordered-times", test_profiling_gives_ordered_times);
  g_test_add_func ("/queue/commands-pass-those-that-the-driver-holds-on-another-queue",
                   test_commands_pass_those_that_the_driver_holds_on_another_queue);
  g_test_add_func ("/queue/kernel-tells-its-limits", test_kernel_tells_its_limits);
  g_test_add_func ("/queue/suggested-local-size-can-be-launched",
                   test_suggested_local_size_can_be_launched);
  return g_test_run ();
}
