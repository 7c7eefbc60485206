/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What Gocl costs the rest of an application: stalls of its main loop, CPU time, wake-ups, memory. */

#include "harness.h"

#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#define COMPLETIONS 100000
#define ROUNDS 5

static const gchar *const source =
    "kernel void spin (global uint *x, int n) {"
    "  uint a = x[1]; for (int i = 0; i < n; i++) a = a * a + (a >> 7) + i; x[0] += 1; x[1] = a; }";

static GoclKernel *kernel;
static GoclBuffer *counter;
static GoclRange *range;
static guint pending, launches;

/* A stall is the time between two polls. On a CPU device, which takes the cores itself, it is the
 * main thread's CPU time. */
static clockid_t stall_clock;
static gdouble awake_since, longest_stall;

static void
note_stall (void)
{
  longest_stall = MAX (longest_stall, bench_clock (stall_clock) - awake_since);
}

static gint
timed_poll (GPollFD *fds, guint n, gint timeout)
{
  gint result;

  note_stall ();
  result = g_poll (fds, n, timeout);
  awake_since = bench_clock (stall_clock);
  return result;
}

static void
begin_watch (void)
{
  longest_stall = 0;
  awake_since = bench_clock (stall_clock);
}

static void
run_loop (void)
{
  while (pending > 0)
    g_main_context_iteration (NULL, TRUE);
}

static gdouble
end_watch (void)
{
  run_loop ();
  note_stall ();
  return longest_stall;
}

static void
on_built (GObject *program, GAsyncResult *result, gpointer data G_GNUC_UNUSED)
{
  g_autoptr (GoclKernel) built = NULL;

  CHECK (gocl_program_build_finish (GOCL_PROGRAM (program), result, &bench_error));
  CHECK (built = gocl_program_get_kernel_full (GOCL_PROGRAM (program), "k", &bench_error));
  pending--;
}

static gdouble
stall_in_build (void)
{
  g_autofree gchar *fresh =
      g_strdup_printf ("kernel void k (global uint *x) { *x = %uu; }", g_random_int ());
  g_autoptr (GoclProgram) program = NULL;

  begin_watch ();
  program = gocl_program_new (bench.context, (const gchar **) &fresh, 1);
  gocl_program_build (program, NULL, NULL, on_built, NULL);
  pending++;
  return end_watch ();
}

static void
on_read (GObject *buffer, GAsyncResult *result, gpointer data G_GNUC_UNUSED)
{
  g_autoptr (GBytes) bytes = NULL;

  CHECK (bytes = gocl_buffer_read_finish (GOCL_BUFFER (buffer), result, &bench_error));
  CHECK (((const guint8 *) g_bytes_get_data (bytes, NULL))[g_bytes_get_size (bytes) - 1] == 42);
  pending--;
}

/* With the release of the buffer and of the result. */
static gdouble
stall_in_transfer (void)
{
  const gsize size = (gsize) 1 << 30;
  guint8 *data = g_malloc0 (size);
  g_autoptr (GBytes) bytes = g_bytes_new_take (data, size);
  GoclBuffer *buffer;

  data[size - 1] = 42;
  begin_watch ();
  CHECK (buffer = gocl_buffer_new_from_bytes (bench.context, GOCL_BUFFER_FLAGS_READ_WRITE, bytes,
                                              &bench_error));
  gocl_buffer_read (buffer, 0, -1, NULL, on_read, NULL);
  g_object_unref (buffer);
  pending++;
  return end_watch ();
}

static void
on_run (GObject *object, GAsyncResult *result, gpointer data G_GNUC_UNUSED)
{
  CHECK (gocl_kernel_run_finish (GOCL_KERNEL (object), result, &bench_error));
  pending--;
}

static void
run (guint times)
{
  for (guint i = 0; i < times; i++)
    gocl_kernel_run (kernel, NULL, range, NULL, on_run, NULL);
  pending += times;
  launches += times;
}

static gdouble
stall_in_completions (void)
{
  run (COMPLETIONS);
  begin_watch ();
  return end_watch ();
}

static gdouble
get_resident_mib (void)
{
  g_autofree gchar *text = NULL;
  gchar *rest;

  CHECK (g_file_get_contents ("/proc/self/statm", &text, NULL, &bench_error));
  g_ascii_strtod (text, &rest);
  return g_ascii_strtod (rest, NULL) * (gdouble) sysconf (_SC_PAGESIZE) / (1 << 20);
}

static void
report_growth (void)
{
  gdouble before = 0;

  for (guint batch = 0; batch < 1100; batch++)
    {
      if (batch == 100)
        before = get_resident_mib ();
      run (1000);
      run_loop ();
    }
  bench_report_limit ("Memory growth over a million launches", "MiB", get_resident_mib () - before,
                      1);
}

/* Gocl's threads have names that begin with "gocl-". */
static gdouble
count_context_switches (void)
{
  g_autoptr (GDir) tasks = g_dir_open ("/proc/self/task", 0, NULL);
  g_autoptr (GRegex) regex =
      g_regex_new ("^Name:\\sgocl-.*\\nvoluntary_ctxt_switches:\\s(\\d+)", G_REGEX_DOTALL, 0, NULL);
  gdouble count = 0;
  guint n_threads = 0;

  for (const gchar *task; (task = g_dir_read_name (tasks)) != NULL;)
    {
      g_autofree gchar *path = g_build_filename ("/proc/self/task", task, "status", NULL);
      g_autofree gchar *status = NULL;
      g_autoptr (GMatchInfo) match = NULL;
      gint start;

      if (g_file_get_contents (path, &status, NULL, NULL) &&
          g_regex_match (regex, status, 0, &match) &&
          g_match_info_fetch_pos (match, 1, &start, NULL))
        {
          count += g_ascii_strtod (status + start, NULL);
          n_threads++;
        }
    }
  CHECK (n_threads > 0);
  return count;
}

static void
report_wakeups (void)
{
  gdouble before, after;

  /* A queue's thread ends in this time, and its count goes with it. */
  g_usleep (G_USEC_PER_SEC / 2);
  before = count_context_switches ();
  g_usleep (G_USEC_PER_SEC);
  after = count_context_switches ();
  CHECK (after >= before);
  if (before > 0)
    bench_report_limit ("Wake-ups of Gocl's threads in an idle second", "", after - before, 0);
  else
    g_print ("Wake-ups in an idle second: not measured, as this kernel does not count them\n");
}

static cl_kernel raw_kernel;

/* The baseline sleeps through the kernel, so it is what the driver burns by itself. */
static gdouble
load_raw (void)
{
  gdouble start = bench_now (), cpu = bench_clock (CLOCK_PROCESS_CPUTIME_ID);
  cl_int status = CL_QUEUED;
  cl_event event;

  CHECK_CL (clEnqueueTask (bench.raw_queue, raw_kernel, 0, NULL, &event));
  clFlush (bench.raw_queue);
  while (status > CL_COMPLETE)
    {
      g_usleep (10000);
      CHECK_CL (
          clGetEventInfo (event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL));
    }
  clReleaseEvent (event);
  return (bench_clock (CLOCK_PROCESS_CPUTIME_ID) - cpu) / (bench_now () - start);
}

static gdouble
load_gocl (void)
{
  gdouble start = bench_now (), cpu = bench_clock (CLOCK_PROCESS_CPUTIME_ID);

  run (1);
  run_loop ();
  return (bench_clock (CLOCK_PROCESS_CPUTIME_ID) - cpu) / (bench_now () - start);
}

static void
report_load (void)
{
  gint32 rounds = bench.is_gpu ? 100000000 : 400000000;
  cl_mem raw_counter =
      clCreateBuffer (bench.raw_context, CL_MEM_COPY_HOST_PTR, 8, &(guint64){ 0 }, NULL);
  gdouble loads[2];

  raw_kernel = bench_build_raw (source, "spin");
  CHECK_CL (clSetKernelArg (raw_kernel, 0, sizeof (cl_mem), &raw_counter));
  CHECK_CL (clSetKernelArg (raw_kernel, 1, sizeof rounds, &rounds));
  CHECK (gocl_kernel_set_argument_int32 (kernel, 1, 1, &rounds, &bench_error));
  bench_compare ((BenchFunc[]){ load_gocl, load_raw }, 2, 3, loads);
  bench_report_limit ("CPU added while waiting for a long kernel", "%", 100 * (loads[0] - loads[1]),
                      5);
}

int
main (void)
{
  g_autoptr (GBytes) count = NULL;
  static const BenchFunc stalls[] = { stall_in_build, stall_in_transfer, stall_in_completions };
  gdouble t[3];

  bench_start ("The main loop and the process");
  stall_clock = bench.is_gpu ? CLOCK_MONOTONIC : CLOCK_THREAD_CPUTIME_ID;
  range = gocl_range_new_1d (1);
  kernel = bench_build (source, "spin");
  CHECK (counter = gocl_buffer_new (bench.context, GOCL_BUFFER_FLAGS_READ_WRITE, 8, &bench_error));
  CHECK (gocl_kernel_set_argument_buffer (kernel, 0, counter, &bench_error));
  CHECK (gocl_kernel_set_argument_int32 (kernel, 1, 1, &(gint32){ 0 }, &bench_error));

  report_growth ();
  report_wakeups ();

  g_main_context_set_poll_func (NULL, timed_poll);
  bench_compare (stalls, G_N_ELEMENTS (stalls), ROUNDS, t);
  bench_report_limit ("Longest stall in a cold build", "ms", t[0] / 1e3, 2);
  bench_report_limit ("Longest stall in a 1 GiB upload and download", "ms", t[1] / 1e3, 2);
  bench_report_limit ("Longest stall in 100,000 completions", "ms", t[2] / 1e3, 2);

  report_load ();
  CHECK (count = gocl_buffer_read_sync (counter, 0, 4, NULL, &bench_error));
  CHECK (*(const guint32 *) g_bytes_get_data (count, NULL) == launches);
  return 0;
}
