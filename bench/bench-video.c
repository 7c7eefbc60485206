/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* 4K NV12 frames from system memory, through a blur, a change of saturation and a resize, to 1080p
 * NV12 in system memory. The GStreamer elements are compared with the same work in plain C, and with
 * the nearest work of GStreamer's GL and CPU elements.
 *
 *   bench-video [FRAMES]
 *
 * Without a display, GL needs GST_GL_PLATFORM=egl and GST_GL_WINDOW=egl-device. */

#include "gst/gocl-gst.h"
#include "harness.h"

#include <gst/base/gstpushsrc.h>
#include <gst/video/video.h>
#include <stdlib.h>
#include <string.h>

#define WIDTH 3840
#define HEIGHT 2160
#define IN_SIZE (4 * OUT_SIZE)
#define OUT_SIZE ((gsize) 1920 * (1080 + 540))
#define CAPS(width, height)                                                                        \
  "video/x-raw,format=NV12,colorimetry=bt709,framerate=60/1,width=" #width ",height=" #height

#define DEPTH 4
#define N_WARM (bench.is_gpu ? 12u : 2u)
#define ROUNDS 3

#define GOCL_CHAIN "goclblur sigma=2 ! goclsaturation factor=1.3 ! goclconvert"
#define GL_CHAIN                                                                                   \
  "glupload ! glcolorconvert ! gleffects_blur ! glcolorbalance saturation=1.3 ! glcolorscale ! "   \
  "glcolorconvert ! gldownload"

/* The CPU elements have no blur for NV12, and are quickest with the resize first. */
#define CPU_CHAIN                                                                                  \
  "videoscale method=bilinear2 n-threads=0 ! video/x-raw,width=1920,height=1080 ! videobalance "   \
  "saturation=1.3"

static GBytes *pattern;
static guint8 expected[OUT_SIZE];
static guint n_frames;

/* Whether a source fills the memory that its consumer offers, or brings its own. */
static gboolean takes_pool;

/* A source that costs nothing: it writes the pattern only the first time that it sees a frame. */
G_DECLARE_FINAL_TYPE (BenchSource, bench_source, BENCH, SOURCE, GstPushSrc)

struct _BenchSource
{
  GstPushSrc parent_instance;
};

G_DEFINE_FINAL_TYPE (BenchSource, bench_source, GST_TYPE_PUSH_SRC)

static GstFlowReturn
create_frame (GstPushSrc *source, GstBuffer **frame)
{
  g_autoptr (GstBufferPool) pool = gst_base_src_get_buffer_pool (GST_BASE_SRC (source));
  GQuark filled = g_quark_from_static_string ("filled");
  GstVideoFrame mapped;
  GstVideoInfo info;

  if (!takes_pool || pool == NULL)
    {
      *frame = gst_buffer_new_wrapped_bytes (pattern);
      return GST_FLOW_OK;
    }

  gst_video_info_set_format (&info, GST_VIDEO_FORMAT_NV12, WIDTH, HEIGHT);
  CHECK (gst_buffer_pool_acquire_buffer (pool, frame, NULL) == GST_FLOW_OK);
  CHECK (gst_video_frame_map (&mapped, &info, *frame,
                              GST_MAP_WRITE | GST_VIDEO_FRAME_MAP_FLAG_NO_REF));
  for (guint i = 0; i < 2 && gst_mini_object_get_qdata (GST_MINI_OBJECT (*frame), filled) == NULL;
       i++)
    memcpy (mapped.data[i], (const guint8 *) g_bytes_get_data (pattern, NULL) + info.offset[i],
            (gsize) WIDTH * HEIGHT >> i);
  gst_video_frame_unmap (&mapped);
  gst_mini_object_set_qdata (GST_MINI_OBJECT (*frame), filled, pattern, NULL);
  return GST_FLOW_OK;
}

static void
bench_source_class_init (BenchSourceClass *klass)
{
  static GstStaticPadTemplate output = GST_STATIC_PAD_TEMPLATE (
      "src", GST_PAD_SRC, GST_PAD_ALWAYS, GST_STATIC_CAPS (CAPS (3840, 2160)));

  GST_PUSH_SRC_CLASS (klass)->create = create_frame;
  gst_element_class_add_static_pad_template (GST_ELEMENT_CLASS (klass), &output);
  gst_element_class_set_static_metadata (GST_ELEMENT_CLASS (klass), "Source", "Source/Video",
                                         "Repeats a frame", "Gocl contributors");
}

static void
bench_source_init (BenchSource *self)
{
  gst_base_src_set_format (GST_BASE_SRC (self), GST_FORMAT_TIME);
}

typedef struct
{
  guint n_seen;
  gdouble start;
  gdouble end;
  gdouble difference; /* the mean, of the last frame from the expected one */
} Run;

static void
note_frame (Run *run)
{
  if (++run->n_seen == N_WARM)
    run->start = bench_now ();
  run->end = bench_now ();
}

static void
on_frame (GstElement *sink G_GNUC_UNUSED, GstBuffer *frame, GstPad *pad G_GNUC_UNUSED, Run *run)
{
  GstVideoFrame mapped;
  GstVideoInfo info;

  gst_video_info_set_format (&info, GST_VIDEO_FORMAT_NV12, WIDTH / 2, HEIGHT / 2);
  CHECK (gst_video_frame_map (&mapped, &info, frame, GST_MAP_READ));
  note_frame (run);
  for (gsize i = 0; run->n_seen == N_WARM + n_frames && i < OUT_SIZE; i++)
    {
      guint plane = i >= info.offset[1];

      run->difference +=
          abs (((guint8 *) mapped.data[plane])[i - info.offset[plane]] - expected[i]) /
          (gdouble) OUT_SIZE;
    }
  gst_video_frame_unmap (&mapped);
}

/* Returns the microseconds for a frame, or 0 if the elements do not work here. */
static gdouble
time_pipeline (const gchar *chain, gdouble tolerance)
{
  g_autofree gchar *description = g_strdup_printf (
      "benchsource num-buffers=%u ! %s ! " CAPS (
          1920, 1080) " ! fakesink name=sink signal-handoffs=true enable-last-sample=false",
      N_WARM + n_frames, chain);
  g_autoptr (GstContext) context = gocl_gst_wrap_context (bench.context);
  g_autoptr (GError) error = NULL;
  g_autoptr (GstElement) pipeline =
      gst_parse_launch_full (description, NULL, GST_PARSE_FLAG_FATAL_ERRORS, &error);
  g_autoptr (GstElement) sink = NULL;
  g_autoptr (GstMessage) message = NULL;
  Run run = { 0 };

  if (pipeline != NULL)
    {
      sink = gst_bin_get_by_name (GST_BIN (gst_object_ref_sink (pipeline)), "sink");
      g_signal_connect (sink, "handoff", G_CALLBACK (on_frame), &run);
      gst_element_set_context (pipeline, context);
      gst_element_set_state (pipeline, GST_STATE_PLAYING);
      message = gst_bus_timed_pop_filtered (GST_ELEMENT_BUS (pipeline), GST_CLOCK_TIME_NONE,
                                            GST_MESSAGE_EOS | GST_MESSAGE_ERROR);
      gst_element_set_state (pipeline, GST_STATE_NULL);
      if (GST_MESSAGE_TYPE (message) == GST_MESSAGE_ERROR)
        gst_message_parse_error (message, &error, NULL);
    }
  if (error != NULL)
    {
      g_print ("Cannot run %s: %s\n", chain, error->message);
      return 0;
    }
  CHECK (run.n_seen == N_WARM + n_frames);
  if (run.difference > tolerance)
    {
      g_print ("The frames of %s are wrong by %.2f on average\n", chain, run.difference);
      return 0;
    }
  return (run.end - run.start) / n_frames;
}

typedef struct
{
  GoclHostMemory *host_in, *host_out;
  GoclBuffer *in, *out;
  GoclEvent *download;
} Slot;

static Slot slots[DEPTH];
static GoclQueue *upload_queue, *download_queue;

static void
issue_frame (Slot *slot)
{
  g_autoptr (GoclPictureLayout) layout =
      gocl_picture_layout_new (GOCL_PIXEL_FORMAT_NV12, WIDTH, HEIGHT, NULL);
  g_autoptr (GoclEvent) upload = NULL;
  g_autoptr (GoclEvent) stored = NULL;
  g_autoptr (GoclPicture) input = NULL;
  g_autoptr (GoclPicture) blurred = NULL;
  g_autoptr (GoclPicture) vivid = NULL;
  g_autoptr (GoclPicture) small = NULL;

  CHECK (upload = takes_pool
                      ? gocl_queue_write_buffer_from (upload_queue, slot->in, 0, slot->host_in, 0,
                                                      -1, NULL, 0, &bench_error)
                      : gocl_queue_write_buffer (upload_queue, slot->in, 0, pattern, NULL, 0,
                                                 &bench_error));
  CHECK (input = gocl_picture_new_over_buffer (slot->in, layout, &bench_error));
  CHECK (blurred = gocl_picture_blur (input, 2, &bench_error));
  CHECK (vivid = gocl_picture_saturation (blurred, 1.3, &bench_error));
  CHECK (small = gocl_picture_resize (vivid, WIDTH / 2, HEIGHT / 2, GOCL_RESIZE_FILTER_BILINEAR,
                                      &bench_error));
  CHECK (stored = gocl_picture_store (small, slot->out, NULL, &bench_error));
  CHECK (slot->download = gocl_queue_read_buffer_into (download_queue, slot->out, 0, slot->host_out,
                                                       0, -1, NULL, 0, &bench_error));
}

static gdouble
time_plain_c (void)
{
  Run run = { 0 };

  for (guint i = 0; i < N_WARM + n_frames + DEPTH; i++)
    {
      Slot *slot = &slots[i % DEPTH];

      if (slot->download != NULL)
        {
          CHECK (gocl_event_wait_sync (slot->download, NULL, &bench_error));
          g_clear_object (&slot->download);
          note_frame (&run);
        }
      if (i < N_WARM + n_frames)
        issue_frame (slot);
    }
  memcpy (expected, gocl_host_memory_get_data (slots[0].host_out, NULL), OUT_SIZE);
  return (run.end - run.start) / n_frames;
}

static gdouble
time_gocl (void)
{
  gdouble time = time_pipeline (GOCL_CHAIN, 0);

  CHECK (time > 0);
  return time;
}

static void
prepare (void)
{
  guint8 *bytes = g_malloc (IN_SIZE);

  /* Smooth ramps, on which different blurs agree. */
  for (gsize i = 0; i < IN_SIZE; i++)
    {
      gsize x = i % WIDTH, y = i / WIDTH;

      bytes[i] = (guint8) (y < HEIGHT   ? 70 + (x + y) / 60
                           : x % 2 == 0 ? 100 + x / 200
                                        : 135 + (y - HEIGHT) / 60);
    }
  pattern = g_bytes_new_take (bytes, IN_SIZE);

  CHECK (upload_queue = gocl_queue_new (bench.device, GOCL_QUEUE_FLAGS_NONE, &bench_error));
  CHECK (download_queue = gocl_queue_new (bench.device, GOCL_QUEUE_FLAGS_NONE, &bench_error));
  for (Slot *slot = slots; slot < slots + DEPTH; slot++)
    {
      CHECK (slot->host_in =
                 gocl_host_memory_new_sync (bench.context, IN_SIZE, NULL, &bench_error));
      CHECK (slot->host_out =
                 gocl_host_memory_new_sync (bench.context, OUT_SIZE, NULL, &bench_error));
      CHECK (slot->in = gocl_buffer_new (bench.context, 0, IN_SIZE, &bench_error));
      CHECK (slot->out = gocl_buffer_new (bench.context, 0, OUT_SIZE, &bench_error));
      CHECK (gocl_host_memory_store (slot->host_in, 0, bytes, IN_SIZE, &bench_error));
    }
}

static void
compare_with (const gchar *name, const gchar *chain, gdouble rate)
{
  gdouble times[ROUNDS];

  /* Their arithmetic differs: that of GL's saturation, for one, is always BT.601's. */
  for (guint i = 0; i < ROUNDS; i++)
    if ((times[i] = time_pipeline (chain, 2.5)) == 0)
      return;
  bench_report (name, "fps", rate, 1e6 / bench_median (times, ROUNDS), AT_LEAST, 1);
}

int
main (int argc, char **argv)
{
  static const BenchFunc ways[] = { time_plain_c, time_gocl };
  gdouble times[2][2];

  gst_init (&argc, &argv);
  CHECK (gocl_gst_register_elements (NULL) &&
         gst_element_register (NULL, "benchsource", GST_RANK_NONE, bench_source_get_type ()));
  bench_start ("4K video through three elements");
  n_frames = argc > 1 ? (guint) g_ascii_strtoull (argv[1], NULL, 10) : bench.is_gpu ? 500 : 6;
  CHECK (n_frames > 0);
  prepare ();

  for (takes_pool = FALSE; takes_pool <= TRUE; takes_pool++)
    {
      gdouble *pair = times[takes_pool];

      bench_compare (ways, 2, ROUNDS, pair);
      g_print ("%s\n", takes_pool ? "The source fills the pool that it is offered"
                                  : "The source brings ordinary memory");
      bench_report ("  against plain C", "fps", 1e6 / pair[1], 1e6 / pair[0], AT_LEAST, 0.8);
      if (bench.is_gpu)
        bench_report_limit ("  a frame", "ms", pair[1] / 1e3, 2);
    }

  n_frames = MIN (n_frames, 100);
  takes_pool = FALSE;
  compare_with ("Ordinary memory, against the CPU elements (no blur)", CPU_CHAIN,
                1e6 / times[FALSE][1]);
  for (; bench.is_gpu && takes_pool <= TRUE; takes_pool++)
    compare_with (takes_pool ? "Offered pool, against the GL elements"
                             : "Ordinary memory, against the GL elements",
                  GL_CHAIN, 1e6 / times[takes_pool][1]);
  return 0;
}
