/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* FFTs and the matrix product, from the call to its completion. An FFT must read and write its data at
 * least once for each axis, so its baseline is a raw copy of that data. */

#include "harness.h"

#include <complex.h>
#include <stdio.h>

#define ROUNDS 9

static GoclTensor *input, *output;
static const gint all_axes[] = { -3, -2, -1 };
static gsize n_axes, n_bytes;
static cl_mem raw_buffers[2];

static gdouble
finish (GoclTensor *result, gdouble start)
{
  CHECK (output = result);
  CHECK (gocl_tensor_wait_sync (output, NULL, &bench_error));
  return bench_now () - start;
}

static gdouble
transform (void)
{
  gdouble start = bench_now ();

  g_clear_object (&output);
  return finish (gocl_tensor_fft (input, GOCL_FFT_FORWARD, all_axes + 3 - n_axes, n_axes, NULL, 0,
                                  GOCL_FFT_NORM_BACKWARD, &bench_error),
                 start);
}

static gdouble
multiply (void)
{
  gdouble start = bench_now ();

  g_clear_object (&output);
  return finish (gocl_tensor_matmul (input, input, &bench_error), start);
}

static gdouble
copy_for_each_axis (void)
{
  gdouble start = bench_now ();

  for (gsize i = 0; i < n_axes; i++)
    CHECK_CL (clEnqueueCopyBuffer (bench.raw_queue, raw_buffers[0], raw_buffers[1], 0, 0, n_bytes,
                                   0, NULL, NULL));
  CHECK_CL (clFinish (bench.raw_queue));
  return bench_now () - start;
}

/* Makes the input, of small whole numbers, and returns them. */
static GBytes *
make_input (GoclDtype dtype, const gint64 *shape, gsize rank)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  gfloat *numbers;
  GBytes *bytes;

  n_bytes = gocl_dtype_get_size (dtype);
  for (gsize axis = 0; axis < rank; axis++)
    n_bytes *= (gsize) shape[axis];
  numbers = g_malloc (n_bytes);
  for (gsize i = 0; i < n_bytes / sizeof *numbers; i++)
    numbers[i] = (gfloat) g_rand_int_range (random, -4, 5);
  bytes = g_bytes_new_take (numbers, n_bytes);
  g_clear_object (&input);
  CHECK (input =
             gocl_tensor_new_from_bytes (bench.context, dtype, shape, rank, bytes, &bench_error));
  return bytes;
}

/* Checks one frequency of the last array, which depends on all its points, against the sum. */
static void
check_spectrum (GBytes *signal, gint64 side)
{
  g_autoptr (GBytes) spectrum = gocl_tensor_read_sync (output, NULL, &bench_error);
  const float complex *x = g_bytes_get_data (signal, NULL), *y;
  gint64 n_points = 1, first, frequency;
  double complex sum = 0;

  CHECK (spectrum);
  y = g_bytes_get_data (spectrum, NULL);
  for (gsize i = 0; i < n_axes; i++)
    n_points *= side;
  first = gocl_tensor_get_size (input) - n_points;
  frequency = n_points / 7;
  for (gint64 i = 0; i < n_points; i++)
    {
      gint64 phase = 0;

      for (gint64 step = 1; step < n_points; step *= side)
        phase += (i / step % side) * (frequency / step % side);
      sum += x[first + i] * cexp (-2 * G_PI * I * (gdouble) (phase % side) / (gdouble) side);
    }
  CHECK (cabs (y[first + frequency] - sum) < 1e-3 * cabs (sum));
}

static void
measure_fft (gint64 side, gsize rank, gsize n_transformed)
{
  g_autoptr (GBytes) signal =
      make_input (GOCL_DTYPE_COMPLEX64, (gint64[]){ side, side, side }, rank);
  gdouble first, medians[2];

  n_axes = n_transformed;
  for (gsize i = 0; i < G_N_ELEMENTS (raw_buffers); i++)
    CHECK (raw_buffers[i] = clCreateBuffer (bench.raw_context, CL_MEM_COPY_HOST_PTR, n_bytes,
                                            (gpointer) g_bytes_get_data (signal, NULL), NULL));
  first = transform ();
  bench_compare ((BenchFunc[]){ transform, copy_for_each_axis }, 2, ROUNDS, medians);
  check_spectrum (signal, side);
  printf ("FFT of %d^%d over %d axes: %.3f ms, %.2f times its copies; the first took %.0f ms\n",
          (gint) side, (gint) rank, (gint) n_axes, medians[0] / 1e3, medians[0] / medians[1],
          first / 1e3);
  for (gsize i = 0; i < G_N_ELEMENTS (raw_buffers); i++)
    clReleaseMemObject (raw_buffers[i]);
}

static void
measure_product (gint64 side)
{
  g_autoptr (GBytes) matrix = make_input (GOCL_DTYPE_FLOAT32, (gint64[]){ side, side }, 2);
  g_autoptr (GBytes) square = NULL;
  const gfloat *x = g_bytes_get_data (matrix, NULL), *y;
  gdouble first = multiply (), median;

  bench_compare ((BenchFunc[]){ multiply }, 1, ROUNDS, &median);
  CHECK (square = gocl_tensor_read_sync (output, NULL, &bench_error));
  y = g_bytes_get_data (square, NULL);
  for (gint64 row = 0; row < side; row++)
    {
      gint64 column = row * 7 % side;
      gfloat sum = 0;

      for (gint64 i = 0; i < side; i++)
        sum += x[row * side + i] * x[i * side + column];
      CHECK (y[row * side + column] == sum);
    }
  printf ("Product of %d^2: %.3f ms, %.0f GFLOP/s; the first took %.0f ms\n", (gint) side,
          median / 1e3, 2e-3 * (gdouble) (side * side * side) / median, first / 1e3);
}

int
main (void)
{
  bench_start ("FFTs and matrix products");
  measure_fft (bench.is_gpu ? 4096 : 512, 2, 2);
  measure_fft (bench.is_gpu ? 4096 : 512, 2, 1);
  measure_fft (bench.is_gpu ? 256 : 64, 3, 3);
  measure_product (bench.is_gpu ? 4096 : 512);
  g_clear_object (&input);
  g_clear_object (&output);
  return 0;
}
