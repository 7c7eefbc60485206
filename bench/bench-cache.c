/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* From source to a kernel at a warm start: Gocl's cache against the driver's own, and against a
 * binary loaded by hand, which no cache can beat. Each sample is a new process, as drivers also keep
 * what they have built in memory. Its first program pays for what the driver starts lazily, so a
 * second one is timed too. */

#include "harness.h"

#include <glib/gstdio.h>
#include <stdlib.h>

#define ROUNDS 5
#define N_PROGRAMS 2

typedef enum
{
  GOCL,
  SOURCE,
  BINARY,
  N_WAYS
} Way;

static const gchar *const sources[N_PROGRAMS] = {
  "kernel void k (global float *y, float a) { y[get_global_id (0)] = a * 2 + sqrt (a + 1); }",
  "kernel void k (global float *y, float a) { y[get_global_id (0)] = a * 3 - sqrt (a - 2); }",
};

static const gchar *const binary_names[N_PROGRAMS] = { "first", "second" };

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

static void
save_binary (guint index)
{
  cl_kernel kernel = bench_build_raw (sources[index], "k");
  g_autofree gchar *data = NULL;
  cl_program program;
  gsize size;

  CHECK_CL (clGetKernelInfo (kernel, CL_KERNEL_PROGRAM, sizeof program, &program, NULL));
  CHECK_CL (clGetProgramInfo (program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL));
  data = g_malloc (size);
  CHECK_CL (clGetProgramInfo (program, CL_PROGRAM_BINARIES, sizeof data, &data, NULL));
  CHECK (g_file_set_contents (binary_names[index], data, (gssize) size, &bench_error));
  clReleaseKernel (kernel);
}

static cl_kernel
load_binary (guint index)
{
  g_autofree gchar *data = NULL;
  cl_program program;
  cl_kernel kernel;
  gsize size;

  CHECK (g_file_get_contents (binary_names[index], &data, &size, &bench_error));
  program = clCreateProgramWithBinary (bench.raw_context, 1, &bench.raw_device, &size,
                                       (const guchar **) &data, NULL, NULL);
  CHECK_CL (clBuildProgram (program, 0, NULL, "", NULL, NULL));
  CHECK (kernel = clCreateKernel (program, "k", NULL));
  clReleaseProgram (program);
  return kernel;
}

/* The child. Its last line is the times. */
static void
start_once (Way way)
{
  for (guint i = 0; i < N_PROGRAMS; i++)
    {
      gdouble start = bench_now ();
      g_autoptr (GoclKernel) kernel = way == GOCL ? bench_build (sources[i], "k") : NULL;
      cl_kernel raw = way == SOURCE   ? bench_build_raw (sources[i], "k")
                      : way == BINARY ? load_binary (i)
                                      : NULL;

      g_print (" %.0f", bench_now () - start);
      if (raw != NULL)
        check_kernel (bench.raw_context, raw);
      else
        check_kernel (gocl_context_get_context (bench.context), gocl_kernel_get_kernel (kernel));
      g_clear_pointer (&raw, clReleaseKernel);
    }
}

static void
time_process (const gchar *path, Way way, guint round, gdouble times[N_PROGRAMS][ROUNDS])
{
  const gchar number[] = { (gchar) ('0' + way), '\0' };
  const gchar *argv[] = { path, number, NULL };
  g_autofree gchar *output = NULL;
  gchar *at;
  gint status;

  CHECK (g_spawn_sync (NULL, (gchar **) argv, NULL, G_SPAWN_DEFAULT, NULL, NULL, &output, NULL,
                       &status, &bench_error));
  CHECK (g_spawn_check_wait_status (status, &bench_error));
  at = strrchr (output, '\n');
  for (guint i = 0; i < N_PROGRAMS; i++)
    times[i][round] = g_ascii_strtod (at, &at) / 1e3;
}

static void
compare (const gchar *path)
{
  gdouble times[N_WAYS][N_PROGRAMS][ROUNDS];

  /* Round 0 is run twice, first to fill the caches. */
  for (gint round = -1; round < ROUNDS; round++)
    for (Way way = 0; way < N_WAYS; way++)
      time_process (path, way, MAX (round, 0), times[way]);

  for (guint i = 0; i < N_PROGRAMS; i++)
    {
      g_autofree gchar *name =
          g_strdup_printf ("The %s program, against the driver's cache", binary_names[i]);
      gdouble gocl = bench_median (times[GOCL][i], ROUNDS);

      bench_report (name, "ms", gocl, bench_median (times[SOURCE][i], ROUNDS), AT_MOST, 0.1);
      g_print ("%-52s %9.2f %9.2f ms\n", "... against a binary loaded by hand", gocl,
               bench_median (times[BINARY][i], ROUNDS));
    }
}

int
main (int argc, char **argv)
{
  g_autofree gchar *path = NULL;
  g_autofree gchar *folder = NULL;

  g_unsetenv ("GOCL_CACHE");
  bench_start ("A warm start, from source to kernel,");
  if (argc == 2)
    {
      start_once (g_ascii_digit_value (*argv[1]));
      return EXIT_SUCCESS;
    }

  CHECK (path = g_find_program_in_path (argv[0]));
  CHECK (folder = g_dir_make_tmp (NULL, &bench_error));
  CHECK (g_chdir (folder) == 0);
  for (guint i = 0; i < N_PROGRAMS; i++)
    save_binary (i);
  compare (path);
  for (guint i = 0; i < N_PROGRAMS; i++)
    g_remove (binary_names[i]);
  g_rmdir (folder);
  return EXIT_SUCCESS;
}
