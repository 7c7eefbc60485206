/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The cost of 100 small launches as a graph, against a raw loop that asks for no events. The launches
 * go back and forth between two buffers, as the steps of a simulation do. */

#include "harness.h"

#define LAUNCHES 100
#define REPEAT 50
#define ROUNDS 101

static const gchar *const source =
    "kernel void count (global uint *to, global const uint *from) { *to = *from + 1; }";
static const gsize one = 1;

static GoclBuffer *buffers[2];
static GoclGraph *fixed_graph, *slot_graph;
static cl_kernel raw_kernel;
static cl_mem raw_buffers[2];
static guint launches, raw_launches;

static gdouble
time_raw (guint repeat)
{
  gdouble start = bench_now ();

  for (guint i = 0; i < repeat * LAUNCHES; i++)
    {
      CHECK_CL (clSetKernelArg (raw_kernel, 0, sizeof (cl_mem), &raw_buffers[(i + 1) % 2]));
      CHECK_CL (clSetKernelArg (raw_kernel, 1, sizeof (cl_mem), &raw_buffers[i % 2]));
      CHECK_CL (
          clEnqueueNDRangeKernel (bench.raw_queue, raw_kernel, 1, NULL, &one, &one, 0, NULL, NULL));
    }
  CHECK_CL (clFinish (bench.raw_queue));
  raw_launches += repeat * LAUNCHES;
  return (bench_now () - start) / repeat;
}

static gdouble
time_graph (GoclGraph *graph, const GValue *values, gsize n_values, guint repeat)
{
  gdouble start = bench_now ();

  CHECK (gocl_graph_run_sync (graph, NULL, NULL, values, n_values, repeat, NULL, &bench_error));
  launches += repeat * LAUNCHES;
  return (bench_now () - start) / repeat;
}

static gdouble
run_raw (void)
{
  return time_raw (1);
}

static gdouble
run_fixed (void)
{
  return time_graph (fixed_graph, NULL, 0, 1);
}

static gdouble
run_with_slot (void)
{
  return time_graph (slot_graph, GOCL_ARGS (buffers[0]), 1);
}

static gdouble
repeat_raw (void)
{
  return time_raw (REPEAT);
}

static gdouble
repeat_with_slot (void)
{
  return time_graph (slot_graph, GOCL_ARGS (buffers[0]), REPEAT);
}

/* @first is the first buffer, or a slot for it. */
static GoclGraph *
record (GoclKernel *kernel, const GValue *first)
{
  g_autoptr (GoclGraphBuilder) builder = gocl_graph_builder_new (bench.context);
  g_autoptr (GoclRange) range = gocl_range_new_1d (1);
  const GValue values[] = { *GOCL_ARG (buffers[1]), *first, *GOCL_ARG (buffers[1]) };
  GoclGraph *graph;

  CHECK (gocl_range_set_local (range, &one, 1, &bench_error));
  for (guint i = 0; i < LAUNCHES; i++)
    CHECK (gocl_graph_builder_add_launch (builder, kernel, range, NULL, &values[i % 2], 2,
                                          &bench_error));
  CHECK (graph = gocl_graph_builder_build (builder, &bench_error));
  return graph;
}

static void
check_counts (void)
{
  g_autoptr (GBytes) bytes = NULL;
  guint32 raw_count;

  CHECK (bytes = gocl_buffer_read_sync (buffers[0], 0, -1, NULL, &bench_error));
  CHECK (*(const guint32 *) g_bytes_get_data (bytes, NULL) == launches);
  CHECK_CL (clEnqueueReadBuffer (bench.raw_queue, raw_buffers[0], CL_TRUE, 0, 4, &raw_count, 0,
                                 NULL, NULL));
  CHECK (raw_count == raw_launches);
}

int
main (void)
{
  g_autoptr (GoclKernel) kernel = NULL;
  gdouble t[3];

  bench_start ("Graphs of 100 launches");
  kernel = bench_build (source, "count");
  raw_kernel = bench_build_raw (source, "count");
  for (guint i = 0; i < 2; i++)
    {
      CHECK (buffers[i] =
                 gocl_buffer_new (bench.context, GOCL_BUFFER_FLAGS_READ_WRITE, 4, &bench_error));
      CHECK (raw_buffers[i] =
                 clCreateBuffer (bench.raw_context, CL_MEM_COPY_HOST_PTR, 4, &raw_launches, NULL));
    }
  fixed_graph = record (kernel, GOCL_ARG (buffers[0]));
  slot_graph = record (kernel, GOCL_ARG (gocl_slot ("first")));

  bench_compare ((BenchFunc[]){ run_fixed, run_with_slot, run_raw }, 3, ROUNDS, t);
  bench_report ("One run; a raw loop without events", "us", t[0], t[2], AT_MOST, 1.05);
  bench_report ("The same with a slot in every launch", "us", t[1], t[2], AT_MOST, 1.05);

  bench_compare ((BenchFunc[]){ repeat_with_slot, repeat_raw }, 2, ROUNDS / 10, t);
  bench_report ("Each of 50 repeats with that slot", "us", t[0], t[1], AT_MOST, 1.05);

  check_counts ();
  return 0;
}
