/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* How soon a busy device is free for something else, and what slices cost. */

#include "harness.h"

#include <math.h>

#define N_LAUNCHES 32
#define LONG_TIME 100e3 /* in microseconds */
#define ROUNDS 5

/* The first int counts the launches. The second depends on the loop, so that the loop is kept. */
static const gchar *const source = "kernel void work (global uint *x, uint rounds)\n"
                                   "{\n"
                                   "  uint v = get_global_id (0);\n"
                                   "  for (uint i = 0; i < rounds; i++) v = v * v + i;\n"
                                   "  if (get_global_id (0) == 0) x[0] += 1;\n"
                                   "  if (v == 12345) x[1] = v;\n"
                                   "}";

static GoclKernel *kernel;
static GoclBuffer *counter, *other;
static gsize n_items;
static guint rounds;

static GoclEvent *
launch (GoclBuffer *buffer, gsize items, guint n_rounds, gboolean is_sliced)
{
  g_autoptr (GoclRange) range = gocl_range_new_1d (items);
  GoclEvent *event;

  gocl_range_set_sliced (range, is_sliced);
  CHECK (event = gocl_queue_launch_with_values (
             bench.queue, kernel, range, GOCL_ARGS (buffer, n_rounds), NULL, 0, &bench_error));
  return event;
}

static gdouble
time_launch (GoclBuffer *buffer, gsize items, guint n_rounds, gboolean is_sliced)
{
  gdouble start = bench_now ();
  g_autoptr (GoclEvent) event = launch (buffer, items, n_rounds, is_sliced);

  CHECK (gocl_event_wait_sync (event, NULL, &bench_error));
  return bench_now () - start;
}

static guint
read_count (void)
{
  g_autoptr (GBytes) bytes = NULL;

  CHECK (bytes = gocl_buffer_read_sync (counter, 0, 4, NULL, &bench_error));
  return *(const guint32 *) g_bytes_get_data (bytes, NULL);
}

static gdouble
time_long_launch (gboolean is_sliced)
{
  guint before = read_count ();
  gdouble time = time_launch (counter, n_items, rounds, is_sliced);

  CHECK (read_count () == before + 1);
  return time;
}

static gdouble
time_whole (void)
{
  return time_long_launch (FALSE);
}

static gdouble
time_sliced (void)
{
  return time_long_launch (TRUE);
}

/* Issues long launches with a low priority, and returns 30 ms later. */
static GPtrArray *
start_export (guint n, gboolean is_sliced)
{
  GPtrArray *events = g_ptr_array_new_with_free_func (g_object_unref);
  gint previous = gocl_set_io_priority (G_PRIORITY_LOW);

  for (guint i = 0; i < n; i++)
    g_ptr_array_add (events, launch (counter, n_items, rounds, is_sliced));
  gocl_set_io_priority (previous);
  g_usleep (30000);
  return events;
}

/* Takes @events, and returns the time until the device is idle. */
static gdouble
cancel_export (GPtrArray *events)
{
  gdouble start = bench_now ();

  for (guint i = 0; i < events->len; i++)
    gocl_event_cancel (events->pdata[i]);
  g_ptr_array_unref (events);
  CHECK (gocl_queue_finish_sync (bench.queue, NULL, &bench_error));
  return bench_now () - start;
}

static gdouble
count_after_cancel (void)
{
  guint before = read_count ();

  cancel_export (start_export (N_LAUNCHES, FALSE));
  return read_count () - before;
}

static gdouble
time_preview (gboolean is_sliced)
{
  GPtrArray *events = start_export (N_LAUNCHES, is_sliced);
  gdouble time = time_launch (other, 64, 1, FALSE);

  cancel_export (events);
  return time;
}

static gdouble
time_preview_behind_whole (void)
{
  return time_preview (FALSE);
}

static gdouble
time_preview_behind_slices (void)
{
  return time_preview (TRUE);
}

static gdouble
time_cancel_of_slices (void)
{
  return cancel_export (start_export (1, TRUE));
}

int
main (void)
{
  gdouble t[6];

  bench_start ("Responsiveness, with launches of 100 ms");
  kernel = bench_build (source, "work");
  CHECK (counter = gocl_buffer_new (bench.context, GOCL_BUFFER_FLAGS_READ_WRITE, 8, &bench_error));
  CHECK (other = gocl_buffer_new (bench.context, GOCL_BUFFER_FLAGS_READ_WRITE, 8, &bench_error));

  n_items = bench.is_gpu ? 1 << 26 : 1 << 18;
  rounds = 64;
  time_whole ();
  for (guint i = 0; i < 3; i++)
    rounds = (guint) ceil (rounds * LONG_TIME / time_whole ());

  bench_compare ((BenchFunc[]){ time_whole, time_sliced, count_after_cancel,
                                time_preview_behind_whole, time_preview_behind_slices,
                                time_cancel_of_slices },
                 G_N_ELEMENTS (t), ROUNDS, t);
  bench_report_limit ("Launches of 32 that run after a cancel", "", t[2], 3);
  bench_report ("An urgent launch behind 32; one of those", "ms", t[3] / 1e3, t[0] / 1e3, AT_MOST,
                2);
  bench_report ("A launch in slices; whole", "ms", t[1] / 1e3, t[0] / 1e3, AT_MOST, 1.1);
  bench_report_limit ("An urgent launch behind slices", "ms", t[4] / 1e3, 16);
  bench_report_limit ("From a cancel of slices to an idle device", "ms", t[5] / 1e3, 16);
  return 0;
}
