/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The cost of a launch: in a stream, to the main loop, and blocking. */

#include "harness.h"

#define STREAM_LENGTH 5000
#define TRIPS 200
#define ROUNDS 15

static const gchar *const source = "kernel void count (global uint *x) { *x += 1; }";
static const gsize one = 1;

static GoclKernel *kernel;
static GoclRange *range;
static cl_kernel raw_kernel;
static guint launches, raw_launches;
static GAsyncQueue *to_waiter;
static gboolean is_done;

static cl_event
launch_raw (void)
{
  cl_event event;

  CHECK_CL (
      clEnqueueNDRangeKernel (bench.raw_queue, raw_kernel, 1, NULL, &one, &one, 0, NULL, &event));
  raw_launches++;
  return event;
}

static gdouble
stream_raw (void)
{
  gdouble start = bench_now ();

  for (guint i = 0; i < STREAM_LENGTH; i++)
    clReleaseEvent (launch_raw ());
  CHECK_CL (clFinish (bench.raw_queue));
  return (bench_now () - start) / STREAM_LENGTH;
}

static gdouble
stream_gocl (void)
{
  gdouble start = bench_now ();
  g_autoptr (GoclEvent) event = NULL;

  for (guint i = 0; i < STREAM_LENGTH; i++, launches++)
    {
      g_clear_object (&event);
      CHECK (event = gocl_queue_launch (bench.queue, kernel, range, NULL, 0, &bench_error));
    }
  CHECK (gocl_event_wait_sync (event, NULL, &bench_error));
  return (bench_now () - start) / STREAM_LENGTH;
}

static gboolean
mark_done (gpointer data G_GNUC_UNUSED)
{
  is_done = TRUE;
  return G_SOURCE_REMOVE;
}

static void CL_CALLBACK
on_complete (cl_event event G_GNUC_UNUSED, cl_int status G_GNUC_UNUSED, gpointer data G_GNUC_UNUSED)
{
  g_idle_add_full (G_PRIORITY_DEFAULT, mark_done, NULL, NULL);
}

static void
start_with_callback (void)
{
  cl_event event = launch_raw ();

  clFlush (bench.raw_queue);
  CHECK_CL (clSetEventCallback (event, CL_COMPLETE, on_complete, NULL));
  clReleaseEvent (event);
}

static void
wait_raw (cl_event event)
{
  CHECK_CL (clWaitForEvents (1, &event));
  clReleaseEvent (event);
}

static void
wait_in_task (GTask *task,
              gpointer object G_GNUC_UNUSED,
              gpointer event,
              GCancellable *cancellable G_GNUC_UNUSED)
{
  wait_raw (event);
  g_task_return_boolean (task, TRUE);
}

static void
on_task (GObject *object G_GNUC_UNUSED,
         GAsyncResult *result G_GNUC_UNUSED,
         gpointer data G_GNUC_UNUSED)
{
  is_done = TRUE;
}

static void
start_with_task (void)
{
  cl_event event = launch_raw ();
  g_autoptr (GTask) task = NULL;

  clFlush (bench.raw_queue);
  task = g_task_new (NULL, NULL, on_task, NULL);
  g_task_set_task_data (task, event, NULL);
  g_task_run_in_thread (task, wait_in_task);
}

static gpointer
run_waiter (gpointer data G_GNUC_UNUSED)
{
  for (;;)
    {
      wait_raw (g_async_queue_pop (to_waiter));
      g_idle_add_full (G_PRIORITY_DEFAULT, mark_done, NULL, NULL);
    }
  return NULL;
}

static void
start_with_waiter (void)
{
  cl_event event = launch_raw ();

  clFlush (bench.raw_queue);
  g_async_queue_push (to_waiter, event);
}

static void
on_run (GObject *object, GAsyncResult *result, gpointer data G_GNUC_UNUSED)
{
  CHECK (gocl_kernel_run_finish (GOCL_KERNEL (object), result, &bench_error));
  is_done = TRUE;
}

static void
start_with_gocl (void)
{
  gocl_kernel_run (kernel, bench.queue, range, NULL, on_run, NULL);
  launches++;
}

static void
block_raw (void)
{
  wait_raw (launch_raw ());
  is_done = TRUE;
}

static void
block_gocl (void)
{
  CHECK (gocl_kernel_run_sync (kernel, bench.queue, range, NULL, &bench_error));
  launches++;
  is_done = TRUE;
}

static gdouble
time_trips (void (*start_trip) (void))
{
  gdouble times[TRIPS];

  for (guint i = 0; i < TRIPS; i++)
    {
      gdouble start = bench_now ();

      is_done = FALSE;
      start_trip ();
      while (!is_done)
        g_main_context_iteration (NULL, TRUE);
      times[i] = bench_now () - start;
    }
  return bench_median (times, TRIPS);
}

#define DEFINE_TRIP(start_trip)                                                                    \
  static gdouble time_##start_trip (void) { return time_trips (start_trip); }

/* clang-format off */
DEFINE_TRIP (start_with_gocl)
DEFINE_TRIP (start_with_task)
DEFINE_TRIP (start_with_callback)
DEFINE_TRIP (start_with_waiter)
DEFINE_TRIP (block_gocl)
DEFINE_TRIP (block_raw)
/* clang-format on */

static void
check_counts (GoclBuffer *counter, cl_mem raw_counter)
{
  g_autoptr (GBytes) bytes = NULL;
  guint32 raw_count;

  CHECK (bytes = gocl_buffer_read_sync (counter, 0, -1, NULL, &bench_error));
  CHECK (*(const guint32 *) g_bytes_get_data (bytes, NULL) == launches);
  CHECK_CL (
      clEnqueueReadBuffer (bench.raw_queue, raw_counter, CL_TRUE, 0, 4, &raw_count, 0, NULL, NULL));
  CHECK (raw_count == raw_launches);
}

int
main (void)
{
  g_autoptr (GoclBuffer) counter = NULL;
  cl_mem raw_counter;
  gdouble t[4];

  bench_start ("Launches");
  range = gocl_range_new_1d (1);
  CHECK (gocl_range_set_local (range, &one, 1, &bench_error));
  kernel = bench_build (source, "count");
  CHECK (counter = gocl_buffer_new (bench.context, GOCL_BUFFER_FLAGS_READ_WRITE, 4, &bench_error));
  CHECK (gocl_kernel_set_argument_buffer (kernel, 0, counter, &bench_error));

  raw_kernel = bench_build_raw (source, "count");
  raw_counter = clCreateBuffer (bench.raw_context, CL_MEM_COPY_HOST_PTR, 4, &raw_launches, NULL);
  CHECK_CL (clSetKernelArg (raw_kernel, 0, sizeof (cl_mem), &raw_counter));
  to_waiter = g_async_queue_new ();
  g_thread_unref (g_thread_new ("waiter", run_waiter, NULL));

  bench_compare ((BenchFunc[]){ stream_gocl, stream_raw }, 2, ROUNDS, t);
  bench_report ("A launch in a stream; raw with events", "us", t[0], t[1], AT_MOST, 1.1);

  bench_compare ((BenchFunc[]){ time_start_with_gocl, time_start_with_task,
                                time_start_with_callback, time_start_with_waiter },
                 4, ROUNDS, t);
  if (bench.is_gpu)
    bench_report ("Launch to callback; best of three plain ways", "us", t[0],
                  MIN (t[1], MIN (t[2], t[3])), AT_MOST, 0.7);
  else
    bench_report ("Launch to callback; g_task_run_in_thread", "us", t[0], t[1], AT_MOST, 1);

  bench_compare ((BenchFunc[]){ time_block_gocl, time_block_raw }, 2, ROUNDS, t);
  bench_report ("A _sync launch; raw", "us", t[0], t[1], AT_MOST, 1.15);

  check_counts (counter, raw_counter);
  return 0;
}
