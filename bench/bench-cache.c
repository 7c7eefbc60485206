/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* From source to a kernel at a warm start: Gocl's cache against the driver's own. Each sample is a
 * new process, as drivers also keep what they have built in memory. */

#include "harness.h"

#include <stdlib.h>

#define ROUNDS 9

static const gchar *const source =
    "kernel void blend (global float *y, float a) { y[get_global_id (0)] = a * 2 + sqrt (a + 1); }";

static const gchar *self_path;

static void
check_kernel (cl_context context, cl_kernel kernel)
{
  cl_command_queue queue = clCreateCommandQueue (context, bench.raw_device, 0, NULL);
  cl_mem y = clCreateBuffer (context, CL_MEM_READ_WRITE, sizeof (gfloat), NULL, NULL);
  gfloat value = 3;
  gsize one = 1;

  CHECK_CL (clSetKernelArg (kernel, 0, sizeof y, &y));
  CHECK_CL (clSetKernelArg (kernel, 1, sizeof value, &value));
  CHECK_CL (clEnqueueNDRangeKernel (queue, kernel, 1, NULL, &one, NULL, 0, NULL, NULL));
  CHECK_CL (clEnqueueReadBuffer (queue, y, CL_TRUE, 0, sizeof value, &value, 0, NULL, NULL));
  CHECK (G_APPROX_VALUE (value, 8, 1e-4));
  clReleaseMemObject (y);
  clReleaseCommandQueue (queue);
}

/* Prints the time on the last line. */
static void
start_once (gboolean is_raw)
{
  g_autoptr (GoclKernel) kernel = NULL;
  cl_kernel raw = NULL;
  gdouble start, time;

  bench_start ("One start");
  start = bench_now ();
  if (is_raw)
    raw = bench_build_raw (source, "blend");
  else
    kernel = bench_build (source, "blend");
  time = bench_now () - start;

  if (is_raw)
    check_kernel (bench.raw_context, raw);
  else
    check_kernel (gocl_context_get_context (bench.context), gocl_kernel_get_kernel (kernel));
  g_print ("%.0f", time);
}

static gdouble
time_process (const gchar *way)
{
  const gchar *argv[] = { self_path, way, NULL };
  g_autofree gchar *output = NULL;
  gint status;

  CHECK (g_spawn_sync (NULL, (gchar **) argv, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &output, NULL,
                       &status, &bench_error));
  CHECK (g_spawn_check_wait_status (status, &bench_error));
  return g_ascii_strtod (strrchr (output, '\n'), NULL);
}

static gdouble
start_gocl (void)
{
  return time_process ("gocl");
}

static gdouble
start_raw (void)
{
  return time_process ("raw");
}

int
main (int argc, char **argv)
{
  static const BenchFunc ways[] = { start_gocl, start_raw };
  gdouble times[G_N_ELEMENTS (ways)];

  if (argc == 2)
    {
      start_once (strcmp (argv[1], "raw") == 0);
      return EXIT_SUCCESS;
    }

  self_path = argv[0];
  g_unsetenv ("GOCL_CACHE");
  bench_start ("The cache");
  bench_compare (ways, G_N_ELEMENTS (ways), ROUNDS, times);
  bench_report ("Source to kernel, at a warm start", "ms", times[0] / 1e3, times[1] / 1e3, AT_MOST,
                0.1);
  return EXIT_SUCCESS;
}
