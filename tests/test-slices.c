/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "support/support.h"

static const gchar source[] =
    "kernel void visit (global int *counts, int4 first, int4 size)\n"
    "{\n"
    "  int4 at = (int4) (get_global_id (0), get_global_id (1), get_global_id (2), 0) - first;\n"
    "  counts[(at.z * size.y + at.y) * size.x + at.x] += 1;\n"
    "}\n"
    "/* get_group_id (0) */";

static const gchar asking_source[] =
    "#define WIDTH \\\n get_global_size (0)\n"
    "int row (void) { return get_global_id (1) * WIDTH; }\n"
    "kernel void __attribute__ ((vec_type_hint (int))) indirect (global int *x) { *x = row (); }\n"
    "kernel void direct (global int *x) { if (x) { *x = 0; } *x = get_group_id (0); }\n"
    "kernel void innocent (global int *x) { *x = sizeof \"WIDTH\"; } // row ()";

typedef struct
{
  gsize dims;
  gsize global[3];
  gsize local[3];
  gsize offset[3];
} Shape;

static GoclEvent *
launch_visit (GoclQueue *queue, const Shape *shape, GoclBuffer *counts)
{
  g_autoptr (GoclKernel) kernel = test_kernel (source, "visit");
  g_autoptr (GoclRange) range = gocl_range_new (shape->global, shape->dims, NULL);
  const gsize *vectors[] = { shape->offset, shape->global };
  g_autoptr (GError) error = NULL;
  GoclEvent *event;

  assert_ok (gocl_range_set_local (range, shape->local, shape->dims, &error));
  assert_ok (gocl_range_set_offset (range, shape->offset, shape->dims, &error));
  gocl_range_set_sliced (range, TRUE);
  g_assert_true (gocl_range_get_sliced (range));
  assert_ok (gocl_kernel_set_argument_buffer (kernel, 0, counts, &error));
  for (guint i = 0; i < G_N_ELEMENTS (vectors); i++)
    {
      gint32 items[4] = { (gint32) vectors[i][0], (gint32) vectors[i][1], (gint32) vectors[i][2] };

      assert_ok (gocl_kernel_set_argument (kernel, i + 1, sizeof items, items, &error));
    }
  assert_ok (event = gocl_queue_launch (queue, kernel, range, NULL, 0, &error));
  return event;
}

/* Returns how many of the ints are 1, and asserts that the others are 0. */
static gsize
count_visited (GoclBuffer *counts)
{
  g_autoptr (GBytes) bytes = gocl_buffer_read_sync (counts, 0, -1, NULL, NULL);
  gsize size, n = 0;
  const gint32 *items = g_bytes_get_data (bytes, &size);

  for (gsize i = 0; i < size / sizeof *items; i++)
    {
      g_assert_cmpuint ((guint32) items[i], <=, 1);
      n += items[i];
    }
  return n;
}

static void
test_each_item_runs_once (void)
{
  static const Shape shapes[] = {
    { 1, { 1, 1, 1 }, { 0 }, { 0 } },     { 1, { 20033, 1, 1 }, { 0 }, { 7 } },
    { 1, { 6400, 1, 1 }, { 32 }, { 0 } }, { 2, { 129, 301, 1 }, { 0 }, { 3, 5 } },
    { 2, { 12800, 2, 1 }, { 0 }, { 0 } }, { 3, { 3, 43, 70 }, { 0 }, { 1, 2, 3 } },
  };

  for (guint i = 0; i < G_N_ELEMENTS (shapes); i++)
    {
      gsize n = shapes[i].global[0] * shapes[i].global[1] * shapes[i].global[2];
      g_autoptr (GoclBuffer) counts = test_new_ints (n + 256, 0);
      g_autoptr (GoclEvent) event = launch_visit (test_queue (), &shapes[i], counts);

      g_assert_cmpuint (count_visited (counts), ==, n);
      g_assert_true (gocl_event_wait_sync (event, NULL, NULL));
      g_assert_cmpfloat (gocl_event_get_progress (event), ==, 1);
    }
}

static const Shape large = { 1, { 1 << 21, 1, 1 }, { 0 }, { 0 } };

static void
test_cancelling_stops_between_slices (void)
{
  g_autoptr (GoclBuffer) counts = test_new_ints (large.global[0], 0);
  g_autoptr (GoclEvent) event = NULL;
  g_autoptr (GError) error = NULL;
  cl_event plug;

  g_assert_cmpint (test_read_int (counts), ==, 0);
  plug = test_plug (test_queue ());
  if (plug == NULL)
    return;

  /* The driver would get most of a launch that is known to be fast at once. */
  test_expire_measurements ();
  event = launch_visit (test_queue (), &large, counts);
  g_usleep (30000);
  g_assert_cmpfloat (gocl_event_get_progress (event), ==, 0);
  gocl_event_cancel (event);
  g_assert_false (gocl_event_wait_sync (event, NULL, &error));
  assert_cancelled (error);

  test_unplug (plug);
  g_assert_cmpuint (count_visited (counts), <, large.global[0] / 2);
  g_assert_cmpfloat (gocl_event_get_progress (event), <, 0.5);
}

static void
note_progress (gdouble fraction, gpointer data)
{
  gdouble *last = data;

  g_assert_cmpfloat (fraction, >, *last);
  *last = fraction;
}

static void
note_release (gpointer last)
{
  *(gdouble *) last += 10;
}

static void
test_progress_rises_to_one_and_times_cover_all_slices (void)
{
  static const Shape shape = { 1, { 1 << 14, 1, 1 }, { 0 }, { 0 } };
  g_autoptr (GoclQueue) queue = gocl_queue_new (test_device (), GOCL_QUEUE_FLAGS_PROFILING, NULL);
  g_autoptr (GoclBuffer) counts = test_new_ints (shape.global[0], 0);
  g_autoptr (GoclEvent) event = launch_visit (queue, &shape, counts);
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GError) error = NULL;
  guint64 started, ended;
  gdouble last = 0;

  gocl_event_watch_progress (event, note_progress, &last, note_release);
  gocl_event_wait (event, NULL, test_store_result, &result);
  assert_ok (gocl_event_wait_finish (event, test_await (&result), &error));
  g_assert_cmpfloat (last, ==, 11);

  if (gocl_event_get_times (event, NULL, NULL, &started, &ended, &error))
    g_assert_cmpuint (started, <, ended);
  else
    g_assert_true (test_is_on ("rusticl"));
}

static void
test_kernels_that_ask_about_the_range_are_refused (void)
{
  static const gchar *const cases[][2] = {
    { "indirect", "'indirect' cannot run in slices*get_global_size()" },
    { "direct", "'direct' cannot run in slices*get_group_id()" },
    { "innocent", NULL },
  };
  g_autoptr (GoclBuffer) x = test_new_ints (1, 0);
  g_autoptr (GoclKernel) visit = test_kernel (source, "visit");
  g_autoptr (GoclRange) range = gocl_range_new_1d (1);
  g_autoptr (GError) error = NULL;

  g_assert_true (gocl_kernel_is_sliceable (visit));
  gocl_range_set_sliced (range, TRUE);
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GoclKernel) kernel = test_kernel (asking_source, cases[i][0]);

      g_assert_false (gocl_kernel_is_sliceable (kernel));
      assert_ok (gocl_kernel_set_argument_buffer (kernel, 0, x, &error));
      if (cases[i][1] != NULL)
        assert_fails (gocl_kernel_run_sync (kernel, NULL, range, NULL, &error), INVALID_ARGUMENT,
                      cases[i][1]);
      else
        assert_ok (gocl_kernel_run_sync (kernel, NULL, range, NULL, &error));
    }
  g_assert_cmpint (test_read_int (x), ==, 6);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/slices/each-item-runs-once", test_each_item_runs_once);
  g_test_add_func ("/slices/cancelling-stops-between-slices", test_cancelling_stops_between_slices);
  g_test_add_func ("/slices/progress-rises-to-one-and-times-cover-all-slices",
                   test_progress_rises_to_one_and_times_cover_all_slices);
  g_test_add_func ("/slices/kernels-that-ask-about-the-range-are-refused",
                   test_kernels_that_ask_about_the_range_are_refused);
  return g_test_run ();
}
