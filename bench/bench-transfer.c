/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Uploads and downloads of 256 MiB, of ordinary and of pinned memory. */

#include "harness.h"

#include <string.h>

#define SIZE ((gsize) 256 << 20)
#define ROUNDS 11

static GoclBuffer *buffer;
static GoclHostMemory *host;
static GBytes *data;
static cl_mem raw_buffer;
static guint8 *raw_ordinary, *raw_pinned;

/* Each download is compared with the data, and then overwritten, so that the next must bring it anew. */
static void
check_and_spoil (gpointer downloaded)
{
  CHECK (memcmp (downloaded, g_bytes_get_data (data, NULL), SIZE) == 0);
  memset (downloaded, 0, SIZE);
}

static gdouble
upload (void)
{
  gdouble start = bench_now ();

  CHECK (gocl_buffer_write_sync (buffer, 0, data, NULL, &bench_error));
  return bench_now () - start;
}

static gdouble
download (void)
{
  gdouble start = bench_now (), time;
  g_autoptr (GBytes) bytes = NULL;

  CHECK (bytes = gocl_buffer_read_sync (buffer, 0, -1, NULL, &bench_error));
  time = bench_now () - start;
  check_and_spoil ((gpointer) g_bytes_get_data (bytes, NULL));
  return time;
}

static gdouble
upload_host (void)
{
  gdouble start = bench_now ();

  CHECK (gocl_buffer_write_from_sync (buffer, 0, host, NULL, &bench_error));
  return bench_now () - start;
}

static gdouble
download_host (void)
{
  gdouble start = bench_now (), time;

  CHECK (gocl_buffer_read_into_sync (buffer, 0, host, NULL, &bench_error));
  time = bench_now () - start;
  check_and_spoil (gocl_host_memory_get_data (host, NULL));
  return time;
}

static gdouble
write_raw (gconstpointer from)
{
  gdouble start = bench_now ();

  CHECK_CL (
      clEnqueueWriteBuffer (bench.raw_queue, raw_buffer, CL_TRUE, 0, SIZE, from, 0, NULL, NULL));
  CHECK_CL (clFinish (bench.raw_queue));
  return bench_now () - start;
}

static gdouble
read_raw (gpointer to)
{
  gdouble start = bench_now (), time;

  CHECK_CL (clEnqueueReadBuffer (bench.raw_queue, raw_buffer, CL_TRUE, 0, SIZE, to, 0, NULL, NULL));
  time = bench_now () - start;
  check_and_spoil (to);
  return time;
}

static gdouble
upload_raw (void)
{
  return write_raw (g_bytes_get_data (data, NULL));
}

static gdouble
upload_raw_pinned (void)
{
  return write_raw (raw_pinned);
}

static gdouble
download_raw (void)
{
  return read_raw (raw_ordinary);
}

static gdouble
download_raw_pinned (void)
{
  return read_raw (raw_pinned);
}

static void
report (const gchar *direction,
        const gchar *against,
        gdouble time,
        gdouble baseline,
        gdouble target)
{
  g_autofree gchar *name = g_strconcat (direction, against, NULL);

  bench_report (name, "GB/s", SIZE / time / 1e3, SIZE / baseline / 1e3, AT_LEAST, target);
}

/* @ways are Gocl's and raw OpenCL's with ordinary memory, then with pinned memory. */
static void
compare (const gchar *direction, const BenchFunc *ways, gdouble gpu_target)
{
  gdouble t[4];

  bench_compare (ways, 4, ROUNDS, t);
  report (direction, " of ordinary memory; raw", t[0], t[1], bench.is_gpu ? gpu_target : 0.95);
  if (bench.is_gpu)
    report (direction, " of ordinary memory; raw pinned", t[0], t[3], 0.5);
  report (direction, " of GoclHostMemory; raw pinned", t[2], t[3], 0.95);
}

int
main (void)
{
  guint32 *words = g_malloc (SIZE);
  cl_mem pinned;

  bench_start ("Transfers of 256 MiB");
  for (guint32 i = 0; i < SIZE / 4; i++)
    words[i] = i * 2654435761U;
  data = g_bytes_new_take (words, SIZE);

  CHECK (buffer =
             gocl_buffer_new (bench.context, GOCL_BUFFER_FLAGS_READ_WRITE, SIZE, &bench_error));
  CHECK (host = gocl_host_memory_new_sync (bench.context, SIZE, NULL, &bench_error));
  memcpy (gocl_host_memory_get_data (host, NULL), words, SIZE);

  CHECK (raw_buffer = clCreateBuffer (bench.raw_context, CL_MEM_READ_WRITE, SIZE, NULL, NULL));
  CHECK (pinned = clCreateBuffer (bench.raw_context, CL_MEM_ALLOC_HOST_PTR, SIZE, NULL, NULL));
  CHECK (raw_pinned =
             clEnqueueMapBuffer (bench.raw_queue, pinned, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0,
                                 SIZE, 0, NULL, NULL, NULL));
  memcpy (raw_pinned, words, SIZE);
  raw_ordinary = g_malloc (SIZE);

  /* Uploads overwrite each other, so the staged one is checked by itself. */
  upload ();
  download ();
  compare ("Upload", (BenchFunc[]){ upload, upload_raw, upload_host, upload_raw_pinned }, 2.5);
  compare ("Download", (BenchFunc[]){ download, download_raw, download_host, download_raw_pinned },
           2);
  return 0;
}
