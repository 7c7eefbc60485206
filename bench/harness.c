/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "harness.h"

#include <stdlib.h>

Bench bench;
GError *bench_error;

void
bench_require (gboolean condition, const gchar *where)
{
  if (condition)
    return;
  g_printerr ("%s: %s\n", where, bench_error != NULL ? bench_error->message : "the check failed");
  exit (EXIT_FAILURE);
}

void
bench_start (const gchar *title)
{
  CHECK (bench.context = gocl_context_new_sync (GOCL_DEVICE_TYPE_DEFAULT, NULL, &bench_error));
  CHECK (bench.device = gocl_context_get_device_by_index (bench.context, 0, &bench_error));
  bench.queue = gocl_device_get_default_queue (bench.device);
  bench.is_gpu = gocl_device_get_device_type (bench.device) == GOCL_DEVICE_TYPE_GPU;

  bench.raw_device = gocl_device_get_id (bench.device);
  CHECK (bench.raw_context = clCreateContext (NULL, 1, &bench.raw_device, NULL, NULL, NULL));
  CHECK (bench.raw_queue = clCreateCommandQueue (bench.raw_context, bench.raw_device, 0, NULL));

  g_print ("\n%s on %s, with %u cores\n", title, gocl_device_get_name (bench.device),
           g_get_num_processors ());
  g_print ("%-52s %9s %9s %-5s %7s  %s\n", "", "Gocl", "baseline", "", "ratio", "target");
}

gdouble
bench_clock (clockid_t clock)
{
  struct timespec time;

  clock_gettime (clock, &time);
  return (gdouble) time.tv_sec * 1e6 + (gdouble) time.tv_nsec / 1e3;
}

static gint
by_value (gconstpointer a, gconstpointer b)
{
  gdouble first = *(const gdouble *) a, second = *(const gdouble *) b;

  return (first > second) - (first < second);
}

gdouble
bench_median (gdouble *values, gsize n)
{
  qsort (values, n, sizeof *values, by_value);
  return values[n / 2];
}

void
bench_compare (const BenchFunc *ways, gsize n, guint rounds, gdouble *medians)
{
  g_autofree gdouble *times = g_new (gdouble, n * rounds);

  for (gsize i = 0; i < n; i++)
    ways[i]();
  for (guint round = 0; round < rounds; round++)
    for (gsize i = 0; i < n; i++)
      times[i * rounds + round] = ways[i]();
  for (gsize i = 0; i < n; i++)
    medians[i] = bench_median (times + i * rounds, rounds);
}

void
bench_report (const gchar *name,
              const gchar *unit,
              gdouble gocl,
              gdouble baseline,
              BenchBound bound,
              gdouble target)
{
  gdouble ratio = gocl / baseline;

  g_print ("%-52s %9.2f %9.2f %-5s %6.2fx  %s %g: %s\n", name, gocl, baseline, unit, ratio,
           bound == AT_MOST ? "<=" : ">=", target,
           (bound == AT_MOST ? ratio <= target : ratio >= target) ? "met" : "MISSED");
}

void
bench_report_limit (const gchar *name, const gchar *unit, gdouble value, gdouble limit)
{
  g_print ("%-52s %9.2f %9s %-5s %7s  <= %g: %s\n", name, value, "", unit, "", limit,
           value <= limit ? "met" : "MISSED");
}

GoclKernel *
bench_build (const gchar *source, const gchar *name)
{
  g_autoptr (GoclProgram) program = NULL;
  GoclKernel *kernel;

  CHECK (program = gocl_program_new_full (bench.context, &source, 1, &bench_error));
  CHECK (gocl_program_build_sync_full (program, NULL, &bench_error));
  CHECK (kernel = gocl_program_get_kernel_full (program, name, &bench_error));
  return kernel;
}

cl_kernel
bench_build_raw (const gchar *source, const gchar *name)
{
  cl_program program = clCreateProgramWithSource (bench.raw_context, 1, &source, NULL, NULL);
  cl_kernel kernel;

  CHECK_CL (clBuildProgram (program, 0, NULL, "", NULL, NULL));
  CHECK (kernel = clCreateKernel (program, name, NULL));
  clReleaseProgram (program);
  return kernel;
}
