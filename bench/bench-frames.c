/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* 4K RGBA frames, each uploaded, filtered and downloaded: Gocl's pipeline against a plain loop. */

#include "harness.h"

#include <string.h>

#define WIDTH 3840
#define HEIGHT 2160
#define SIZE ((gsize) WIDTH * HEIGHT * 4)

/* Frames under way at once. One more input than that, so that a slot never gets the same twice. */
#define DEPTH 3
#define N_INPUTS (DEPTH + 1)

static const gchar *const source =
    "constant sampler_t edge = CLK_ADDRESS_CLAMP_TO_EDGE;\n"
    "kernel void soften (read_only image2d_t in, write_only image2d_t out) {\n"
    "  int2 at = (int2) (get_global_id (0), get_global_id (1)), x = (int2) (1, 0);\n"
    "  write_imageui (out, at, (4 * read_imageui (in, edge, at)\n"
    "    + read_imageui (in, edge, at - x) + read_imageui (in, edge, at + x)\n"
    "    + read_imageui (in, edge, at - x.yx) + read_imageui (in, edge, at + x.yx)) / 8);\n"
    "}\n";

typedef struct
{
  GoclImage *in;
  GoclImage *out;
  GoclHostMemory *host;
  GoclEvent *download;
} Slot;

static guint n_frames, n_runs;
static GBytes *inputs[N_INPUTS];
static GoclHostMemory *host_inputs[N_INPUTS];
static guint8 *expected[N_INPUTS];

static Slot slots[DEPTH];
static GoclQueue *uploads, *downloads;
static GoclKernel *kernel;
static GoclRange *range;

static cl_kernel raw_kernel;
static cl_mem raw_in, raw_out;
static guint8 *raw_result;

/* Each run begins with another, so that what the last one left does not pass for its result. */
static guint
get_input (guint frame)
{
  return (frame + n_runs) % N_INPUTS;
}

static guint8 *
soften_on_host (const guint8 *in)
{
  const gsize row = 4 * (gsize) WIDTH;
  guint8 *out = g_malloc (SIZE);

  for (gsize i = 0; i < SIZE; i++)
    out[i] = (4 * in[i] + in[i % row < 4 ? i : i - 4] + in[i % row >= row - 4 ? i : i + 4] +
              in[i < row ? i : i - row] + in[i >= SIZE - row ? i : i + row]) /
             8;
  return out;
}

/* Within the timing one pixel in 10,007 is compared, and after it all of the last frame. */
static void
check_frame (gconstpointer result, guint frame, gsize step)
{
  for (gsize i = 0; i < SIZE / 4; i += step)
    CHECK (((const guint32 *) result)[i] == ((const guint32 *) expected[get_input (frame)])[i]);
}

static gdouble
run_raw (void)
{
  const gsize origin[3] = { 0 }, size[3] = { WIDTH, HEIGHT, 1 };
  gdouble start = bench_now (), time;

  for (guint frame = 0; frame < n_frames; frame++)
    {
      CHECK_CL (clEnqueueWriteImage (bench.raw_queue, raw_in, CL_TRUE, origin, size, 0, 0,
                                     g_bytes_get_data (inputs[get_input (frame)], NULL), 0, NULL,
                                     NULL));
      CHECK_CL (
          clEnqueueNDRangeKernel (bench.raw_queue, raw_kernel, 2, NULL, size, NULL, 0, NULL, NULL));
      CHECK_CL (clEnqueueReadImage (bench.raw_queue, raw_out, CL_TRUE, origin, size, 0, 0,
                                    raw_result, 0, NULL, NULL));
      check_frame (raw_result, frame, 10007);
    }
  time = bench_now () - start;
  check_frame (raw_result, n_frames - 1, 1);
  n_runs++;
  return time;
}

/* The three commands need no wait lists: the images order them. */
static void
start_frame (guint frame, gboolean has_host_memory)
{
  Slot *slot = &slots[frame % DEPTH];
  g_autoptr (GoclEvent) upload = NULL;
  g_autoptr (GoclEvent) launch = NULL;

  CHECK (upload = has_host_memory
                      ? gocl_queue_write_image_from (uploads, slot->in, NULL,
                                                     host_inputs[get_input (frame)], 0, 0, 0, NULL,
                                                     0, &bench_error)
                      : gocl_queue_write_image (uploads, slot->in, NULL, inputs[get_input (frame)],
                                                0, 0, NULL, 0, &bench_error));
  CHECK (gocl_kernel_set_argument_image (kernel, 0, slot->in, &bench_error));
  CHECK (gocl_kernel_set_argument_image (kernel, 1, slot->out, &bench_error));
  CHECK (launch = gocl_queue_launch (bench.queue, kernel, range, NULL, 0, &bench_error));
  CHECK (slot->download =
             has_host_memory
                 ? gocl_queue_read_image_into (downloads, slot->out, NULL, slot->host, 0, 0, 0,
                                               NULL, 0, &bench_error)
                 : gocl_queue_read_image (downloads, slot->out, NULL, NULL, 0, &bench_error));
}

static GBytes *
finish_frame (guint frame, gboolean has_host_memory)
{
  Slot *slot = &slots[frame % DEPTH];
  g_autoptr (GoclEvent) download = g_steal_pointer (&slot->download);
  GBytes *result;

  CHECK (gocl_event_wait_sync (download, NULL, &bench_error));
  CHECK (result = has_host_memory ? gocl_host_memory_get_bytes (slot->host)
                                  : gocl_event_get_bytes (download, &bench_error));
  check_frame (g_bytes_get_data (result, NULL), frame, 10007);
  return result;
}

static gdouble
run_pipeline (gboolean has_host_memory)
{
  g_autoptr (GBytes) result = NULL;
  gdouble start = bench_now (), time;

  for (guint frame = 0; frame < n_frames + DEPTH; frame++)
    {
      g_clear_pointer (&result, g_bytes_unref);
      if (frame >= DEPTH)
        result = finish_frame (frame - DEPTH, has_host_memory);
      if (frame < n_frames)
        start_frame (frame, has_host_memory);
    }
  time = bench_now () - start;
  check_frame (g_bytes_get_data (result, NULL), n_frames - 1, 1);
  n_runs++;
  return time;
}

static gdouble
run_ordinary (void)
{
  return run_pipeline (FALSE);
}

static gdouble
run_host_memory (void)
{
  return run_pipeline (TRUE);
}

static void
set_up_frames (void)
{
  for (guint i = 0; i < N_INPUTS; i++)
    {
      guint32 *pixels = g_malloc (SIZE);

      for (guint32 j = 0; j < SIZE / 4; j++)
        pixels[j] = (j + 77777 * i) * 2654435761U;
      inputs[i] = g_bytes_new_take (pixels, SIZE);
      expected[i] = soften_on_host ((guint8 *) pixels);
      CHECK (host_inputs[i] = gocl_host_memory_new_sync (bench.context, SIZE, NULL, &bench_error));
      memcpy (gocl_host_memory_get_data (host_inputs[i], NULL), pixels, SIZE);
    }
}

static GoclImage *
new_image (void)
{
  GoclImage *image;

  CHECK (image = gocl_image_new_2d (bench.context, GOCL_CHANNEL_ORDER_RGBA,
                                    GOCL_CHANNEL_TYPE_UNSIGNED_INT8, WIDTH, HEIGHT, NULL,
                                    &bench_error));
  return image;
}

static void
set_up_pipeline (void)
{
  kernel = bench_build (source, "soften");
  range = gocl_range_new_2d (WIDTH, HEIGHT);
  CHECK (uploads = gocl_queue_new (bench.device, GOCL_QUEUE_FLAGS_NONE, &bench_error));
  CHECK (downloads = gocl_queue_new (bench.device, GOCL_QUEUE_FLAGS_NONE, &bench_error));
  for (guint i = 0; i < DEPTH; i++)
    {
      slots[i] = (Slot){ .in = new_image (), .out = new_image () };
      CHECK (slots[i].host = gocl_host_memory_new_sync (bench.context, SIZE, NULL, &bench_error));
    }
}

static void
set_up_raw (void)
{
  const cl_image_format format = { CL_RGBA, CL_UNSIGNED_INT8 };
  const cl_image_desc desc = { .image_type = CL_MEM_OBJECT_IMAGE2D,
                               .image_width = WIDTH,
                               .image_height = HEIGHT };

  raw_kernel = bench_build_raw (source, "soften");
  raw_result = g_malloc (SIZE);
  CHECK (raw_in = clCreateImage (bench.raw_context, CL_MEM_READ_WRITE, &format, &desc, NULL, NULL));
  CHECK (raw_out =
             clCreateImage (bench.raw_context, CL_MEM_READ_WRITE, &format, &desc, NULL, NULL));
  CHECK_CL (clSetKernelArg (raw_kernel, 0, sizeof raw_in, &raw_in));
  CHECK_CL (clSetKernelArg (raw_kernel, 1, sizeof raw_out, &raw_out));
}

int
main (void)
{
  gdouble t[3], target;

  bench_start ("4K RGBA frames, uploaded, filtered and downloaded");
  n_frames = bench.is_gpu ? 60 : 6;
  target = bench.is_gpu ? 2.5 : 0.95;
  set_up_frames ();
  set_up_pipeline ();
  set_up_raw ();

  bench_compare ((BenchFunc[]){ run_raw, run_ordinary, run_host_memory }, 3, 5, t);
  bench_report ("Pipeline of ordinary memory; raw plain loop", "fps", 1e6 * n_frames / t[1],
                1e6 * n_frames / t[0], AT_LEAST, target);
  bench_report ("Pipeline of GoclHostMemory; raw plain loop", "fps", 1e6 * n_frames / t[2],
                1e6 * n_frames / t[0], AT_LEAST, target);
  return 0;
}
