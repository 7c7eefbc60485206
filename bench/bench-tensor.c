/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Tensors, from the call to completion. The baseline is the time in which a plain copy on the device
 * moves as many bytes as the operation must. Each result is checked on the host. */

#include "harness.h"

#include <math.h>

#define T(name, ...) keep (gocl_tensor_##name (__VA_ARGS__, &bench_error))
#define APPLY(op, ...) T (apply, GOCL_TENSOR_OP_##op, GOCL_ARGS (__VA_ARGS__))
#define SUM(x, axes, n_axes)                                                                       \
  T (reduce, (x), GOCL_REDUCTION_SUM, (axes), (n_axes), 0, GOCL_DTYPE_AUTO)

#define SMALL_SIZE 1024

typedef struct
{
  const gchar *name;
  GoclTensor *(*build) (void);
  gboolean (*is_right) (gconstpointer result);
  gdouble n_passes; /* over one operand, each a read or a write */
  gdouble target;   /* on a GPU, as a multiple of the baseline */
} Work;

static GPtrArray *temporaries;
static gint64 side, size;
static GoclTensor *a, *b, *c, *small;
static const gfloat *host_a, *host_b, *host_c;

/* The baselines use Gocl's own context, since a GPU takes 0.14 ms to switch between two. */
static cl_command_queue raw_queue;
static cl_mem raw_buffers[2];
static cl_kernel raw_kernel;

static const Work *work;

static GoclTensor *
keep (GoclTensor *tensor)
{
  CHECK (tensor);
  g_ptr_array_add (temporaries, tensor);
  return tensor;
}

static gboolean
is_near (gdouble found, gdouble expected)
{
  return fabs (found - expected) <= 1e-5 * fabs (expected) + 1e-6;
}

static GoclTensor *
build_chain (void)
{
  GoclTensor *squares = APPLY (ADD, APPLY (MULTIPLY, a, a), APPLY (MULTIPLY, b, b));

  return APPLY (ADD, APPLY (MULTIPLY, APPLY (SQRT, squares), 0.5), c);
}

static gboolean
check_chain (gconstpointer result)
{
  gint64 i = 0;

  while (i < size &&
         is_near (((const gfloat *) result)[i],
                  sqrtf (host_a[i] * host_a[i] + host_b[i] * host_b[i]) * 0.5 + host_c[i]))
    i++;
  return i == size;
}

static GoclTensor *
build_distance (void)
{
  return SUM (APPLY (POW, APPLY (SUBTRACT, a, b), 2), NULL, 0);
}

static gboolean
check_distance (gconstpointer result)
{
  gdouble sum = 0;

  for (gint64 i = 0; i < size; i++)
    sum += (host_a[i] - host_b[i]) * (host_a[i] - host_b[i]);
  return is_near (*(const gfloat *) result, sum);
}

static gboolean
check_sums (const gfloat *result, gboolean of_rows)
{
  g_autofree gdouble *sums = g_new0 (gdouble, side);
  gint64 i = 0;

  for (gint64 row = 0; row < side; row++)
    for (gint64 column = 0; column < side; column++)
      sums[of_rows ? row : column] += host_a[row * side + column];
  while (i < side && is_near (result[i], sums[i]))
    i++;
  return i == side;
}

static GoclTensor *
build_column_sums (void)
{
  return SUM (a, &(gint){ 0 }, 1);
}

static gboolean
check_column_sums (gconstpointer result)
{
  return check_sums (result, FALSE);
}

static GoclTensor *
build_row_sums (void)
{
  return SUM (a, &(gint){ 1 }, 1);
}

static gboolean
check_row_sums (gconstpointer result)
{
  return check_sums (result, TRUE);
}

static GoclTensor *
build_transpose (void)
{
  return T (transpose, a, NULL, 0);
}

static gboolean
check_transpose (gconstpointer result)
{
  gint64 i = 0;

  /* Every seventh, as this loop misses the cache. */
  while (i < size && ((const gfloat *) result)[i] == host_a[i % side * side + i / side])
    i += 7;
  return i >= size;
}

static GoclTensor *
build_stencil (void)
{
  GoclTensor *vertical = APPLY (ADD, T (slice, a, ":-2, 1:-1"), T (slice, a, "2:, 1:-1"));

  return APPLY (
      MULTIPLY, 0.25,
      APPLY (ADD, APPLY (ADD, vertical, T (slice, a, "1:-1, :-2")), T (slice, a, "1:-1, 2:")));
}

static gboolean
check_stencil (gconstpointer result)
{
  const gfloat *found = result;

  for (gint64 row = 1; row + 1 < side; row++)
    for (const gfloat *at = host_a + row * side + 1; at < host_a + (row + 1) * side - 1; at++)
      if (!is_near (*found++, 0.25 * (at[-side] + at[side] + at[-1] + at[1])))
        return FALSE;
  return TRUE;
}

static GoclTensor *
build_normal (void)
{
  return T (new_normal, bench.context, GOCL_DTYPE_FLOAT32, &size, 1, GOCL_ARG (1), 0, 1);
}

static gboolean
check_normal (gconstpointer result)
{
  const gfloat *found = result;
  gdouble sum = 0, squares = 0, bound = 8 * sqrt ((gdouble) size);

  for (gint64 i = 0; i < size; i++)
    {
      sum += found[i];
      squares += found[i] * found[i];
    }
  return fabs (sum) < bound && fabs (squares - (gdouble) size) < bound;
}

static GoclTensor *
build_argsort (void)
{
  return T (argsort, T (reshape, a, &size, 1), 0, FALSE);
}

/* Pairs that ascend strictly are all different, so the indices are a permutation. */
static gboolean
check_argsort (gconstpointer result)
{
  const gint64 *order = result;

  for (gint64 i = 0; i < size; i++)
    if (order[i] < 0 || order[i] >= size ||
        (i > 0 && (host_a[order[i - 1]] > host_a[order[i]] ||
                   (host_a[order[i - 1]] == host_a[order[i]] && order[i - 1] >= order[i]))))
      return FALSE;
  return TRUE;
}

static GoclTensor *
build_small_sum (void)
{
  return T (binary, small, GOCL_TENSOR_OP_ADD, small);
}

static gboolean
check_small_sum (gconstpointer result)
{
  return ((const gfloat *) result)[SMALL_SIZE - 1] == 2 * host_a[SMALL_SIZE - 1];
}

static gdouble
time_work (void)
{
  gdouble start = bench_now (), time;

  CHECK (gocl_tensor_wait_sync (work->build (), NULL, &bench_error));
  time = bench_now () - start;
  g_ptr_array_set_size (temporaries, 0);
  return time;
}

static gdouble
time_copy (void)
{
  gdouble start = bench_now ();

  CHECK_CL (clEnqueueCopyBuffer (raw_queue, raw_buffers[0], raw_buffers[1], 0, 0,
                                 (gsize) size * sizeof (gfloat), 0, NULL, NULL));
  CHECK_CL (clFinish (raw_queue));
  return bench_now () - start;
}

static gdouble
time_small_launch (void)
{
  gdouble start = bench_now ();

  CHECK_CL (clEnqueueNDRangeKernel (raw_queue, raw_kernel, 1, NULL, &(gsize){ SMALL_SIZE }, NULL, 0,
                                    NULL, NULL));
  CHECK_CL (clFinish (raw_queue));
  return bench_now () - start;
}

static void
measure (const Work *chosen)
{
  gboolean is_small = chosen->n_passes == 0;
  g_autoptr (GBytes) result = NULL;
  gdouble first, medians[2];

  work = chosen;
  first = time_work ();
  CHECK (result = gocl_tensor_read_sync (work->build (), NULL, &bench_error));
  g_ptr_array_set_size (temporaries, 0);
  if (!work->is_right (g_bytes_get_data (result, NULL)))
    g_error ("The result of '%s' is wrong", work->name);

  bench_compare ((BenchFunc[]){ time_work, is_small ? time_small_launch : time_copy }, 2,
                 is_small       ? 1001
                 : bench.is_gpu ? 31
                                : 5,
                 medians);
  bench_report (work->name, "us", medians[0], medians[1] * (is_small ? 1 : work->n_passes / 2),
                AT_MOST, work->target);
  g_print ("    its first result took %.0f ms\n", first / 1000);
}

static GoclTensor *
new_input (gint key, const gfloat **host, GPtrArray *contents)
{
  GoclTensor *tensor = T (new_uniform, bench.context, GOCL_DTYPE_FLOAT32,
                          ((gint64[]){ side, side }), 2, GOCL_ARG (key), 0, 1);
  GBytes *bytes = gocl_tensor_read_sync (tensor, NULL, &bench_error);

  CHECK (bytes);
  g_ptr_array_add (contents, bytes);
  *host = g_bytes_get_data (bytes, NULL);
  return g_object_ref (tensor);
}

int
main (int argc, char **argv)
{
  static const Work works[] = {
    { "sqrt (a * a + b * b) * 0.5 + c", build_chain, check_chain, 4, 1.25 },
    { "sum ((a - b) ** 2)", build_distance, check_distance, 2, 1.4 },
    { "sum over axis 0", build_column_sums, check_column_sums, 1, 1.85 },
    { "sum over axis 1", build_row_sums, check_row_sums, 1, 1.4 },
    { "transposed copy", build_transpose, check_transpose, 2, 1.65 },
    { "five-point stencil by slices", build_stencil, check_stencil, 2, 1.9 },
    { "normal random numbers", build_normal, check_normal, 1, 2.85 },
    { "argsort", build_argsort, check_argsort, 21, 2.2 },
    { "x + x of 1,024, against one raw launch", build_small_sum, check_small_sum, 0, 2 },
  };
  g_autoptr (GPtrArray) contents = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  g_autoptr (GoclKernel) kernel = NULL;
  g_autoptr (GoclQueue) queue = NULL;

  bench_start ("Tensors of floats, against a copy of as many bytes. The targets are for a GPU");
  temporaries = g_ptr_array_new_with_free_func (g_object_unref);
  side = bench.is_gpu ? 8192 : 4096;
  size = side * side;
  a = new_input (1, &host_a, contents);
  b = new_input (2, &host_b, contents);
  c = new_input (3, &host_c, contents);
  small = g_object_ref (T (slice, a, "0, :" G_STRINGIFY (SMALL_SIZE)));
  CHECK (gocl_tensor_eval (small, &bench_error));

  for (gsize i = 0; i < G_N_ELEMENTS (raw_buffers); i++)
    {
      CHECK (raw_buffers[i] =
                 clCreateBuffer (gocl_context_get_context (bench.context), CL_MEM_COPY_HOST_PTR,
                                 (gsize) size * sizeof (gfloat), (gpointer) host_a, NULL));
    }
  kernel = bench_build ("kernel void add (global float *x) { x[get_global_id (0)] += 1; }", "add");
  raw_kernel = gocl_kernel_get_kernel (kernel);
  CHECK (queue = gocl_queue_new (bench.device, 0, &bench_error));
  CHECK (raw_queue = gocl_queue_get_queue_sync (queue, &bench_error));
  CHECK_CL (clSetKernelArg (raw_kernel, 0, sizeof (cl_mem), (gconstpointer) &raw_buffers[1]));

  /* An argument picks the rows whose name contains it. */
  for (gsize i = 0; i < G_N_ELEMENTS (works); i++)
    if (argc < 2 || strstr (works[i].name, argv[1]) != NULL)
      measure (&works[i]);
  return 0;
}
