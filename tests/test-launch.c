/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "support/support.h"

static const gchar *const source =
    "kernel void ids (global ulong *out) {\n"
    "  size_t x = get_global_id (0) - get_global_offset (0), y = get_global_id (1) - "
    "get_global_offset (1), z = get_global_id (2) - get_global_offset (2);\n"
    "  out[(z * get_global_size (1) + y) * get_global_size (0) + x] = get_global_id (0) + 100 * "
    "get_global_id (1) + 10000 * get_global_id (2);\n"
    "}\n"
    "kernel __attribute__ ((reqd_work_group_size (4, 1, 1))) void fixed (global int *x) { *x = "
    "get_local_size (0); }\n"
    "kernel void roomy (global int *x, local int *room) { room[0] = 1; barrier "
    "(CLK_LOCAL_MEM_FENCE); *x = room[0]; }\n";

static GoclKernel *
new_kernel (const gchar *name, GoclBuffer *buffer)
{
  GoclKernel *kernel = test_kernel (source, name);
  g_autoptr (GError) error = NULL;

  assert_ok (gocl_kernel_set_argument_buffer (kernel, 0, buffer, &error));
  return kernel;
}

static void
test_ranges_have_dimensions_and_offsets (void)
{
  static const gsize global[] = { 4, 6, 2 }, local[] = { 2, 3, 1 }, offset[] = { 5, 7, 9 };

  for (gsize dims = 1; dims <= 3; dims++)
    {
      g_autoptr (GoclBuffer) out = test_new_ints (96, 0);
      g_autoptr (GoclKernel) kernel = new_kernel ("ids", out);
      g_autoptr (GoclRange) range = gocl_range_new (global, dims, NULL);
      g_autoptr (GBytes) bytes = NULL;
      g_autoptr (GError) error = NULL;
      const guint64 *ids;

      assert_ok (gocl_range_set_local (range, local, dims, &error));
      assert_ok (gocl_range_set_offset (range, offset, dims, &error));
      assert_ok (gocl_kernel_run_sync (kernel, NULL, range, NULL, &error));
      assert_ok (bytes = gocl_buffer_read_sync (out, 0, -1, NULL, &error));

      ids = g_bytes_get_data (bytes, NULL);
      for (gsize i = 0; i < (dims == 1 ? 4 : dims == 2 ? 24 : 48); i++)
        g_assert_cmpuint (ids[i], ==,
                          5 + i % 4 + (dims > 1) * 100 * (7 + i / 4 % 6) +
                              (dims > 2) * 10000 * (9 + i / 24));
    }
}

static void
test_empty_range_does_nothing (void)
{
  g_autoptr (GoclBuffer) x = test_new_ints (1, 3);
  g_autoptr (GoclKernel) kernel = test_step_kernel (x, 0, 0);
  g_autoptr (GoclRange) range = gocl_range_new_2d (5, 0);
  g_autoptr (GError) error = NULL;

  assert_ok (gocl_kernel_run_sync (kernel, NULL, range, NULL, &error));
  assert_ok (gocl_kernel_run_in_device_sync (kernel, test_device (), 0, 4, NULL, &error));
  g_assert_cmpint (test_read_int (x), ==, 3);
}

static void
test_bad_ranges_are_named_and_harmless (void)
{
  g_autoptr (GoclBuffer) x = test_new_ints (1, 0);
  g_autoptr (GoclKernel) kernel = new_kernel ("roomy", x);
  g_autoptr (GoclKernel) fixed = new_kernel ("fixed", x);
  g_autoptr (GoclRange) huge = gocl_range_new_3d (G_MAXUINT32, G_MAXUINT32, G_MAXUINT32);
  g_autoptr (GoclRange) square = gocl_range_new_2d (512, 512);
  g_autoptr (GError) error = NULL;

  assert_fails (gocl_range_new ((gsize[]){ 1, 1, 1, 1 }, 4, &error), INVALID_ARGUMENT,
                "1 to 3 dimensions");
  assert_fails (gocl_range_new ((gsize[]){ G_MAXSIZE }, 1, &error), INVALID_ARGUMENT,
                "-1 is negative");
  assert_fails (gocl_range_set_local (square, (gsize[]){ 1 }, 1, &error), INVALID_ARGUMENT,
                "dimensions");

  assert_ok (gocl_kernel_set_argument_local (kernel, 1, 1 << 30, &error));
  assert_fails (gocl_kernel_run_sync (kernel, NULL, test_one (), NULL, &error), TOO_LARGE,
                "'roomy'*local memory");
  assert_ok (gocl_kernel_set_argument (kernel, 1, 4, NULL, &error));
  assert_fails (gocl_kernel_run_sync (kernel, NULL, huge, NULL, &error), TOO_LARGE, "range");
  assert_fails (gocl_kernel_run_in_device_sync (kernel, test_device (), 10, 4, NULL, &error),
                INVALID_ARGUMENT, "4 does not divide*10");
  assert_fails (
      gocl_kernel_run_in_device_sync (kernel, test_device (), 1 << 20, 1 << 20, NULL, &error),
      INVALID_ARGUMENT, "does not fit");
  assert_ok (gocl_range_set_local (square, (gsize[]){ 512, 512 }, 2, &error));
  assert_fails (gocl_kernel_run_sync (kernel, NULL, square, NULL, &error), INVALID_ARGUMENT,
                "does not fit");
  assert_fails (gocl_kernel_run_in_device_sync (fixed, test_device (), 8, 2, NULL, &error),
                INVALID_ARGUMENT, "requires*4 x 1 x 1");

  assert_ok (gocl_kernel_run_sync (kernel, NULL, test_one (), NULL, &error));
  g_assert_cmpint (test_read_int (x), ==, 1);
  assert_ok (gocl_kernel_run_in_device_sync (fixed, test_device (), 4, 0, NULL, &error));
  g_assert_cmpint (test_read_int (x), ==, 4);
}

static void
test_run_in_device_waits_and_fails_by_its_event (void)
{
  g_autoptr (GoclBuffer) x = test_new_ints (1, 1);
  g_autoptr (GoclKernel) kernel = test_step_kernel (x, 3, 0);
  g_autoptr (GoclUserEvent) gate = gocl_user_event_new ();
  g_autoptr (GList) wait = g_list_append (NULL, gocl_user_event_get_event (gate));
  GoclEvent *event = gocl_kernel_run_in_device (kernel, test_device (), 1, 0, wait);
  g_autoptr (GError) error = NULL;

  g_assert_cmpint (gocl_event_get_status (event), ==, GOCL_EVENT_STATUS_PENDING);
  gocl_user_event_complete (gate, NULL);
  wait->data = event;
  assert_ok (gocl_kernel_run_in_device_sync (kernel, test_device (), 1, 1, wait, &error));
  g_assert_cmpint (test_read_int (x), ==, 9);

  event = gocl_kernel_run_in_device (kernel, test_device (), 3, 2, NULL);
  g_assert_cmpint (gocl_event_get_status (event), ==, GOCL_EVENT_STATUS_FAILED);
  assert_fails (gocl_event_wait_sync (event, NULL, &error), INVALID_ARGUMENT, "does not divide");
  assert_fails (
      gocl_queue_launch (test_queue (), kernel, test_one (), (GoclEvent *[]){ NULL }, 1, &error),
      INVALID_ARGUMENT, "Item 0 of the wait list");
}

static void
count_in_own_thread (GObject *kernel, GAsyncResult *result, gpointer data)
{
  g_autoptr (GError) error = NULL;

  assert_ok (gocl_kernel_run_finish (GOCL_KERNEL (kernel), result, &error));
  g_assert_nonnull (g_main_context_get_thread_default ());
  g_assert_true (g_main_context_is_owner (g_main_context_get_thread_default ()));
  (*(guint *) data)++;
}

static gpointer
run_many (gpointer kernel)
{
  g_autoptr (GMainContext) context = g_main_context_new ();
  guint ended = 0;

  g_main_context_push_thread_default (context);
  for (guint i = 0; i < 500; i++)
    gocl_kernel_run (kernel, NULL, test_one (), NULL, count_in_own_thread, &ended);
  g_assert_cmpuint (ended, ==, 0);

  while (ended < 500)
    g_main_context_iteration (context, TRUE);
  g_assert_false (g_main_context_iteration (context, FALSE));
  g_main_context_pop_thread_default (context);
  return NULL;
}

static void
test_each_run_ends_once_in_its_own_context (void)
{
  g_autoptr (GoclBuffer) x = test_new_ints (1, 0);
  g_autoptr (GoclKernel) kernel = test_step_kernel (x, 1, 1);
  GThread *threads[4];

  for (gsize i = 0; i < G_N_ELEMENTS (threads); i++)
    threads[i] = g_thread_new ("caller", run_many, kernel);
  for (gsize i = 0; i < G_N_ELEMENTS (threads); i++)
    g_thread_join (threads[i]);
  g_assert_cmpint (test_read_int (x), ==, 2000);
}

typedef struct
{
  GoclUserEvent *gate;
  GAsyncResult *result;
} Nested;

static gboolean
complete_from_the_loop (gpointer data)
{
  Nested *nested = data;

  gocl_user_event_complete (nested->gate, NULL);
  g_assert_null (nested->result);
  test_await (&nested->result);
  return G_SOURCE_REMOVE;
}

static void
test_callback_never_runs_inside_the_completing_call (void)
{
  g_autoptr (GoclUserEvent) gate = gocl_user_event_new ();
  Nested nested = { gate, NULL };
  g_autoptr (GError) error = NULL;

  gocl_event_wait (gocl_user_event_get_event (gate), NULL, test_store_result, &nested.result);
  g_timeout_add (1, complete_from_the_loop, &nested);
  assert_ok (gocl_event_wait_finish (gocl_user_event_get_event (gate), test_await (&nested.result),
                                     &error));
  g_object_unref (nested.result);
  g_assert_false (gocl_user_event_complete (gate, NULL));
}

static void
test_program_with_a_required_size_is_not_cached_on_pocl (void)
{
  g_autoptr (GoclProgram) first = test_build (test_context (), source);
  g_autoptr (GoclProgram) second = NULL;

  if (!test_is_on ("Portable"))
    {
      g_test_skip ("only PoCL aborts when its binary is fetched");
      return;
    }
  gocl_cache_flush_sync ();
  second = test_build (test_context (), source);
  g_assert_false (gocl_program_is_from_cache (second));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/launch/ranges-have-dimensions-and-offsets",
                   test_ranges_have_dimensions_and_offsets);
  g_test_add_func ("/launch/empty-range-does-nothing", test_empty_range_does_nothing);
  g_test_add_func ("/launch/bad-ranges-are-named-and-harmless",
                   test_bad_ranges_are_named_and_harmless);
  g_test_add_func ("/launch/run-in-device-waits-and-fails-by-its-event",
                   test_run_in_device_waits_and_fails_by_its_event);
  g_test_add_func ("/launch/each-run-ends-once-in-its-own-context",
                   test_each_run_ends_once_in_its_own_context);
  g_test_add_func ("/launch/callback-never-runs-inside-the-completing-call",
                   test_callback_never_runs_inside_the_completing_call);
  g_test_add_func ("/launch/program-with-a-required-size-is-not-cached-on-pocl",
                   test_program_with_a_required_size_is_not_cached_on_pocl);
  return g_test_run ();
}
