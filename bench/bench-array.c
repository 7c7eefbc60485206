/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Times GoclArray's operations on random uint, from the call to completion, and checks each result.
 *
 *   bench-array        a map against the device's copy, and the memory of a sort
 *   bench-array LOG2   rows for bench-array.py: every operation at the length of the targets, and
 *                      the main ones from 2^10 to 2^LOG2 */

#define _GNU_SOURCE

#include "harness.h"

#include <dlfcn.h>
#include <stdlib.h>

#define N_BINS 256
#define MIN_ROUNDS 5
#define MAX_ROUNDS 101
#define BUDGET (0.2 * G_USEC_PER_SEC)

typedef enum
{
  MAP,
  SUM,
  SCAN,
  SORT,
  MAXIMUM,
  DOT,
  SORT_BY_KEY,
  FILTER,
  HISTOGRAM,
  COPY,
} Work;

static const gchar *const names[] = {
  "map", "sum", "scan", "sort", "max", "dot", "sort-by-key", "filter", "histogram", "copy",
};

static guint32 *host;
static gsize length;
static gsize allocated; /* atomic */

/* The library's calls come here first, so the memory is counted and not taken on trust. */
cl_mem
clCreateBuffer (cl_context context, cl_mem_flags flags, size_t size, void *pointer, cl_int *status)
{
  __typeof__ (clCreateBuffer) *create = dlsym (RTLD_NEXT, "clCreateBuffer");

  g_atomic_pointer_add (&allocated, size);
  return create (context, flags, size, pointer, status);
}

static guint64
mix (guint64 value)
{
  value = (value + 1) * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15);
  value = (value ^ value >> 32) * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15);
  return value ^ value >> 29;
}

static GoclArray *
upload (GoclContext *context)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static (host, length * sizeof *host);
  GoclArray *x;

  CHECK (x = gocl_array_new_from_bytes (context, "uint", bytes, &bench_error));
  CHECK (gocl_array_wait_sync (x, NULL, &bench_error));
  return x;
}

static GoclArray *
start (Work work, GoclArray *x)
{
  g_autoptr (GoclArray) keys = NULL;
  GoclArray *values = NULL;

  switch (work)
    {
    case MAP:
      return gocl_array_map (x, "x + x", NULL, &bench_error);
    case SUM:
      return gocl_array_sum (x, NULL, &bench_error);
    case SCAN:
      return gocl_array_scan (x, "a + b", "0", TRUE, &bench_error);
    case SORT:
      return gocl_array_sort (x, &bench_error);
    case MAXIMUM:
      return gocl_array_max (x, &bench_error);
    case DOT:
      return gocl_array_dot (x, x, NULL, &bench_error);
    case SORT_BY_KEY:
      keys = gocl_array_sort_by_key (x, x, &values, &bench_error);
      return values;
    case FILTER:
      return gocl_array_filter_sync (x, "x & 1", NULL, NULL, 0, NULL, &bench_error);
    default:
      return gocl_array_histogram (x, N_BINS, 0, 0x1p32, &bench_error);
    }
}

/* In order, and the same numbers as far as a sum of their hashes tells. */
static gboolean
is_sorted_input (const guint32 *found)
{
  guint64 balance = 0;

  for (gsize i = 0; i < length; i++)
    {
      if (i > 0 && found[i - 1] > found[i])
        return FALSE;
      balance += mix (found[i]) - mix (host[i]);
    }
  return balance == 0;
}

static gboolean
is_right (Work work, const guint32 *found, gsize n_found)
{
  guint32 folds[N_BINS] = { 0 };
  gsize at = 0;

  if (work == SORT || work == SORT_BY_KEY)
    return n_found == length && is_sorted_input (found);

  for (gsize i = 0; i < length; i++)
    {
      guint32 x = host[i];

      if (work == HISTOGRAM)
        folds[x >> 24]++;
      else
        folds[0] = work == MAXIMUM ? MAX (folds[0], x) : folds[0] + (work == DOT ? x * x : x);

      if ((work == MAP || work == SCAN || (work == FILTER && (x & 1))) &&
          (at == n_found || found[at++] != (work == MAP    ? x + x
                                            : work == SCAN ? folds[0]
                                                           : x)))
        return FALSE;
    }
  if (work == MAP || work == SCAN || work == FILTER)
    return at == n_found;
  return n_found == (work == HISTOGRAM ? N_BINS : 1) &&
         memcmp (found, folds, n_found * sizeof *found) == 0;
}

static gdouble
time_once (Work work, GoclArray *x, const cl_mem *raw)
{
  g_autoptr (GoclArray) result = NULL;
  gdouble begin = bench_now ();

  if (work == COPY)
    {
      CHECK_CL (clEnqueueCopyBuffer (bench.raw_queue, raw[0], raw[1], 0, 0, length * sizeof *host,
                                     0, NULL, NULL));
      CHECK_CL (clFinish (bench.raw_queue));
    }
  else
    CHECK ((result = start (work, x)) && gocl_array_wait_sync (result, NULL, &bench_error));
  return bench_now () - begin;
}

static gdouble
time_median (Work work, GoclArray *x, const cl_mem *raw)
{
  gdouble times[MAX_ROUNDS], spent = 0;
  gsize n = 0;

  time_once (work, x, raw);
  time_once (work, x, raw);
  while (n < MIN_ROUNDS || (n < MAX_ROUNDS && spent < BUDGET))
    spent += times[n++] = time_once (work, x, raw);
  return bench_median (times, n);
}

static gdouble
measure (Work work, GoclArray *x)
{
  g_autoptr (GoclArray) result = NULL;
  g_autoptr (GBytes) found = NULL;

  CHECK (result = start (work, x));
  CHECK (found = gocl_array_read_sync (result, NULL, &bench_error));
  CHECK (is_right (work, g_bytes_get_data (found, NULL), gocl_array_get_length (result)));
  gocl_array_close (result);
  return time_median (work, x, NULL);
}

static gdouble
measure_copy (void)
{
  gsize size = length * sizeof *host;
  cl_mem raw[2];
  gdouble time;

  CHECK (raw[0] = clCreateBuffer (bench.raw_context, CL_MEM_COPY_HOST_PTR, size, host, NULL));
  CHECK (raw[1] = clCreateBuffer (bench.raw_context, 0, size, NULL, NULL));
  time = time_median (COPY, NULL, raw);
  clReleaseMemObject (raw[0]);
  clReleaseMemObject (raw[1]);
  return time;
}

/* All that it allocates in a context whose pool is empty, as a multiple of its input. */
static gdouble
measure_sort_memory (void)
{
  g_autoptr (GoclContext) context = NULL;
  g_autoptr (GoclArray) x = NULL;
  gsize before;

  CHECK (context = gocl_context_new_sync (GOCL_DEVICE_TYPE_DEFAULT, NULL, &bench_error));
  x = upload (context);
  before = g_atomic_pointer_get (&allocated);
  time_once (SORT, x, NULL);
  CHECK (g_atomic_pointer_get (&allocated) > before);
  return (gdouble) (g_atomic_pointer_get (&allocated) - before) / (gdouble) (length * sizeof *host);
}

static GoclArray *
prepare (guint log2_length)
{
  length = (gsize) 1 << log2_length;
  host = g_renew (guint32, host, length);
  for (gsize i = 0; i < length; i++)
    host[i] = (guint32) mix (i);
  return upload (bench.context);
}

static void
print_times (guint log2_length, guint target)
{
  g_autoptr (GoclArray) x = prepare (log2_length);

  for (Work work = MAP; work <= (log2_length == target ? HISTOGRAM : SORT); work++)
    g_print ("row %s %u %.2f\n", names[work], log2_length, measure (work, x));
  g_print ("row %s %u %.2f\n", names[COPY], log2_length, measure_copy ());
}

static void
print_rows (guint up_to, guint target)
{
  g_print ("%s\n", bench.is_gpu ? "gpu" : "cpu");
  for (guint log2_length = 10; log2_length <= MAX (up_to, target); log2_length += 2)
    if (log2_length <= up_to || log2_length == target)
      print_times (log2_length, target);

  /* These come last, since a driver that is closing a context is slow for the others. */
  for (guint log2_length = 10; log2_length <= MAX (up_to, target); log2_length += 2)
    if (log2_length <= up_to || log2_length == target)
      {
        length = (gsize) 1 << log2_length;
        g_print ("row sort-memory %u %.4f\n", log2_length, measure_sort_memory ());
      }
}

int
main (int argc, char **argv)
{
  g_autoptr (GoclArray) x = NULL;
  guint64 up_to;
  guint target;

  bench_start ("Arrays");
  target = bench.is_gpu ? 26 : 22;
  if (argc > 1)
    {
      CHECK (g_ascii_string_to_unsigned (argv[1], 10, 0, 31, &up_to, &bench_error));
      print_rows ((guint) up_to, target);
      return EXIT_SUCCESS;
    }

  x = prepare (target);
  if (bench.is_gpu)
    bench_report ("A map, against the device's copy", "us", measure (MAP, x), measure_copy (),
                  AT_MOST, 1 / 0.9);
  bench_report_limit ("Memory of a sort, beyond its input", "x", measure_sort_memory (), 2.2);
  return EXIT_SUCCESS;
}
