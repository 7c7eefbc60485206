/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Checked mode. Every overrun here stays inside the guard zones, so it is harmless on any device. */

#include "support/support.h"

static const gchar source[] =
    "kernel void put (global int *x, int at) { x[at] = 7; }\n"
    "kernel void copy (global const int *from, global int *to) {\n"
    "  to[get_global_id (0)] = from[get_global_id (0)]; }\n"
    "kernel void grow (global float *x) { x[get_global_id (0)] += 1; }\n"
    "kernel void alias (global volatile int *a, global volatile int *b, int at) {\n"
    "  a[at] = 5; b[1] = b[0] + 1; }\n";

/* Passes @b unless it is NULL, and @at if the kernel takes it. */
static gboolean
run (const gchar *name, gsize n_items, GoclBuffer *a, GoclBuffer *b, gint32 at, GError **error)
{
  g_autoptr (GoclKernel) kernel = test_kernel (source, name);
  g_autoptr (GoclRange) range = gocl_range_new_1d (n_items);
  gint index = gocl_kernel_find_argument (kernel, "at", NULL);

  gocl_range_set_sliced (range, n_items > 1);
  return gocl_kernel_set_argument_buffer (kernel, 0, a, error) &&
         (b == NULL || gocl_kernel_set_argument_buffer (kernel, 1, b, error)) &&
         (index < 0 || gocl_kernel_set_argument_int32 (kernel, (guint) index, 1, &at, error)) &&
         gocl_kernel_run_sync (kernel, NULL, range, NULL, error);
}

static gint32
read_at (GoclBuffer *buffer, gsize index)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) bytes = gocl_buffer_read_sync (buffer, index * 4, 4, NULL, &error);

  g_assert_no_error (error);
  return *(const gint32 *) g_bytes_get_data (bytes, NULL);
}

static void
test_write_outside_names_kernel_argument_and_offset (void)
{
  g_autoptr (GoclBuffer) x = test_new_ints (10, 1);
  g_autoptr (GoclBuffer) empty = gocl_buffer_new (test_context (), 0, 0, NULL);
  g_autoptr (GError) error = NULL;

  assert_fails (
      run ("put", 1, x, NULL, 10, &error), OUT_OF_BOUNDS,
      "'put', argument 0 (global int ?x)*past the end*offset 40 (element 10)*has 40 bytes");
  assert_fails (run ("put", 1, x, NULL, 16000, &error), OUT_OF_BOUNDS, "offset 64000 ");
  assert_fails (run ("put", 1, x, NULL, -2, &error), OUT_OF_BOUNDS,
                "before the start*offset -8 (element -2)");
  assert_fails (run ("put", 1, empty, NULL, 0, &error), OUT_OF_BOUNDS, "offset 0 ");

  assert_ok (run ("put", 1, x, NULL, 9, &error));
  g_assert_cmpint (read_at (x, 8), ==, 1);
  g_assert_cmpint (read_at (x, 9), ==, 7);
}

static void
test_range_larger_than_the_buffers_is_caught (void)
{
  g_autoptr (GoclBuffer) from = test_new_ints (100, 3);
  g_autoptr (GoclBuffer) to = test_new_ints (100, 0);
  g_autoptr (GError) error = NULL;

  assert_fails (run ("copy", 1 << 18, from, to, 0, &error), OUT_OF_BOUNDS,
                "argument 1*(element 100)");
  assert_fails (run ("grow", 101, to, NULL, 0, &error), OUT_OF_BOUNDS, "(element 100)");
  g_assert_cmpint (read_at (to, 0), ==, 0);
  assert_ok (run ("copy", 100, from, to, 0, &error));
  g_assert_cmpint (read_at (to, 99), ==, 3);
}

static void
test_sub_buffers_and_arrays_are_guarded_at_their_own_edges (void)
{
  g_autoptr (GoclBuffer) whole = test_new_ints (3072, 1);
  g_autoptr (GoclBuffer) part = gocl_buffer_create_sub_buffer (whole, 0, 4096, 4096, NULL);
  g_autoptr (GoclArray) array = gocl_array_new (test_context (), "int", 33, NULL);
  g_autoptr (GError) error = NULL;

  assert_fails (run ("put", 1, part, NULL, 1024, &error), OUT_OF_BOUNDS, "offset 4096 ");
  assert_fails (run ("put", 1, part, NULL, -1, &error), OUT_OF_BOUNDS, "offset -4 ");
  assert_ok (run ("put", 1, part, NULL, 0, &error));
  g_assert_cmpint (read_at (whole, 1023), ==, 1);
  g_assert_cmpint (read_at (whole, 1024), ==, 7);
  g_assert_cmpint (read_at (whole, 2048), ==, 1);
  assert_fails (run ("put", 1, gocl_array_get_buffer (array), NULL, 33, &error), OUT_OF_BOUNDS,
                "(element 33)");
}

static void
test_arguments_that_overlap_still_do (void)
{
  g_autoptr (GoclBuffer) whole = test_new_ints (2048, 1);
  g_autoptr (GoclBuffer) part = gocl_buffer_create_sub_buffer (whole, 0, 4096, 64, NULL);
  g_autoptr (GError) error = NULL;

  assert_ok (run ("alias", 1, whole, whole, 0, &error));
  g_assert_cmpint (read_at (whole, 1), ==, 6);
  assert_ok (run ("alias", 1, whole, part, 1024, &error));
  g_assert_cmpint (read_at (whole, 1025), ==, 6);
  assert_fails (run ("alias", 1, whole, part, 2048, &error), OUT_OF_BOUNDS,
                "argument 0*(element 2048)");
}

static void
test_launches_of_a_graph_are_checked (void)
{
  g_autoptr (GoclGraphBuilder) builder = gocl_graph_builder_new (test_context ());
  g_autoptr (GoclKernel) put = test_kernel (source, "put");
  g_autoptr (GoclBuffer) x = test_new_ints (4, 1);
  g_autoptr (GoclGraph) graph = NULL;
  g_autoptr (GError) error = NULL;

  assert_ok (gocl_graph_builder_add_launch (builder, put, test_one (), NULL,
                                            GOCL_ARGS (x, gocl_slot ("at")), &error));
  assert_ok (graph = gocl_graph_builder_build (builder, &error));
  assert_ok (gocl_graph_run_sync (graph, NULL, NULL, GOCL_ARGS (3), 2, NULL, &error));
  g_assert_cmpint (read_at (x, 3), ==, 7);
  assert_fails (gocl_graph_run_sync (graph, NULL, NULL, GOCL_ARGS (4), 2, NULL, &error),
                OUT_OF_BOUNDS, "'put', argument 0*(element 4)");
}

/* Unchecked, this overrun lands in the parent, where it can be seen and does no harm. */
static void
test_property_turns_it_off (void)
{
  g_autoptr (GoclBuffer) whole = test_new_ints (2048, 1);
  g_autoptr (GoclBuffer) part = gocl_buffer_create_sub_buffer (whole, 0, 0, 4096, NULL);
  g_autoptr (GError) error = NULL;

  g_assert_true (gocl_context_get_checked (test_context ()));
  g_object_set (test_context (), "checked", FALSE, NULL);
  assert_ok (run ("put", 1, part, NULL, 1024, &error));
  g_object_set (test_context (), "checked", TRUE, NULL);
  assert_fails (run ("put", 1, part, NULL, 1024, &error), OUT_OF_BOUNDS, "(element 1024)");
}

static void
test_wrong_variable_is_an_error (void)
{
  g_autoptr (GError) error = NULL;

  g_setenv ("GOCL_CHECK", "yes", TRUE);
  assert_fails (gocl_context_new_sync (GOCL_DEVICE_TYPE_DEFAULT, NULL, &error), INVALID_ARGUMENT,
                "GOCL_CHECK must be 0 or 1, not 'yes'");
  g_setenv ("GOCL_CHECK", "1", TRUE);
}

int
main (int argc, char **argv)
{
  g_setenv ("GOCL_CHECK", "1", TRUE);
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/checked/wrong-variable-is-an-error", test_wrong_variable_is_an_error);
  g_test_add_func ("/checked/write-outside-names-kernel-argument-and-offset",
                   test_write_outside_names_kernel_argument_and_offset);
  g_test_add_func ("/checked/range-larger-than-the-buffers-is-caught",
                   test_range_larger_than_the_buffers_is_caught);
  g_test_add_func ("/checked/sub-buffers-and-arrays-are-guarded-at-their-own-edges",
                   test_sub_buffers_and_arrays_are_guarded_at_their_own_edges);
  g_test_add_func ("/checked/arguments-that-overlap-still-do",
                   test_arguments_that_overlap_still_do);
  g_test_add_func ("/checked/launches-of-a-graph-are-checked",
                   test_launches_of_a_graph_are_checked);
  g_test_add_func ("/checked/property-turns-it-off", test_property_turns_it_off);
  return g_test_run ();
}
