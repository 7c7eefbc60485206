/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "video.h"

#include <math.h>

/* Two things leak that are not Gocl's, and the leak checker cannot see their callers to suppress them:
 * the table of quarks that GLib makes as it loads, once GStreamer has filled it, and a plugin of the
 * registry. So it ignores what is allocated while libraries load, and in gst_init(). */
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>

__attribute__ ((used, section (".preinit_array"))) static void (*before_libraries) (void) =
    __lsan_disable;
__attribute__ ((used,
                section (".init_array"))) static void (*after_libraries) (void) = __lsan_enable;
#else
#define __lsan_disable()
#define __lsan_enable()
#endif

GoclContext *video_context;

void
video_init (void)
{
  GList *tracers;

  /* The scanner cannot load a plugin that is built with a sanitizer. */
  g_unsetenv ("GST_PLUGIN_PATH");
  g_setenv ("GST_TRACERS", "leaks", TRUE);
  __lsan_disable ();
  gst_init (NULL, NULL);
  __lsan_enable ();
  g_assert_true (gocl_gst_register_elements (NULL));

  tracers = gst_tracing_get_active_tracers ();
  g_assert_nonnull (tracers);
  g_list_free_full (tracers, gst_object_unref);
}

gint
video_run_tests (void)
{
  gint status;

  video_init ();
  status = g_test_run ();
  gst_deinit ();
  return status;
}

static GstElement *
give_context (GstElement *element)
{
  g_autoptr (GstContext) wrapper =
      gocl_gst_wrap_context (video_context != NULL ? video_context : test_context ());

  gst_element_set_context (element, wrapper);
  return gst_object_ref_sink (element);
}

static GstBusSyncReply
note_error (GstBus *bus G_GNUC_UNUSED, GstMessage *message, gpointer data)
{
  Rig *rig = data;

  if (GST_MESSAGE_TYPE (message) == GST_MESSAGE_ERROR && g_atomic_pointer_get (&rig->error) == NULL)
    g_atomic_pointer_set (&rig->error, gst_message_ref (message));
  return GST_BUS_PASS;
}

Rig *
rig_new (const gchar *description, const gchar *input, const gchar *output)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GstElement) bin = NULL;
  Rig *rig = g_new0 (Rig, 1);

  assert_ok (bin = gst_parse_bin_from_description (description, TRUE, &error));
  rig->bus = gst_bus_new ();
  gst_bus_set_sync_handler (rig->bus, note_error, rig, NULL);
  gst_element_set_bus (give_context (bin), rig->bus);
  rig->harness = gst_harness_new_with_element (bin, "sink", "src");
  if (output != NULL)
    gst_harness_set_sink_caps_str (rig->harness, output);
  gst_harness_set_src_caps_str (rig->harness, input);
  return rig;
}

void
rig_free (Rig *rig)
{
  gst_bus_set_flushing (rig->bus, TRUE);
  gst_harness_teardown (rig->harness);
  gst_object_unref (rig->bus);
  gst_clear_message (&rig->error);
  g_free (rig);
}

void
rig_set (Rig *rig, const gchar *property, const gchar *value)
{
  g_autoptr (GstElement) element = gst_bin_get_by_name (GST_BIN (rig->harness->element), "it");

  gst_util_set_object_arg (G_OBJECT (element), property, value);
}

static void
fail_on_error (GstMessage *message)
{
  g_autoptr (GError) error = NULL;

  if (message != NULL && GST_MESSAGE_TYPE (message) == GST_MESSAGE_ERROR)
    gst_message_parse_error (message, &error, NULL);
  g_assert_no_error (error);
}

static gboolean
try_pull (Rig *rig, GstBuffer **frame)
{
  fail_on_error (g_atomic_pointer_get (&rig->error));
  *frame = gst_harness_try_pull (rig->harness);
  return *frame != NULL;
}

GstSample *
rig_process (Rig *rig, GstBuffer *frame)
{
  GstFlowReturn flow = gst_harness_push (rig->harness, frame);
  g_autoptr (GstBuffer) result = NULL;
  g_autoptr (GstCaps) caps = NULL;

  wait_until (try_pull (rig, &result) || flow != GST_FLOW_OK);
  g_assert_cmpstr (gst_flow_get_name (flow), ==, "ok");
  caps = gst_pad_get_current_caps (rig->harness->sinkpad);
  return gst_sample_new (result, caps, NULL, NULL);
}

GstSample *
video_process (const gchar *description, GstSample *input, const gchar *output)
{
  g_autofree gchar *caps = gst_caps_to_string (gst_sample_get_caps (input));
  g_autoptr (Rig) rig = rig_new (description, caps, output);

  return rig_process (rig, gst_buffer_ref (gst_sample_get_buffer (input)));
}

GstElement *
video_new_pipeline (const gchar *description)
{
  g_autoptr (GError) error = NULL;
  GstElement *pipeline;

  assert_ok (pipeline = gst_parse_launch (description, &error));
  return give_context (pipeline);
}

GstMessage *
video_await (GstBus *bus, GstMessageType types)
{
  GstMessage *message =
      gst_bus_timed_pop_filtered (bus, 120 * GST_SECOND, types | GST_MESSAGE_ERROR);

  g_assert_nonnull (message);
  if (!(types & GST_MESSAGE_ERROR))
    fail_on_error (message);
  return message;
}

void
video_assert_message (GstBus *bus, GstMessageType type, const gchar *pattern)
{
  g_autoptr (GstMessage) message = video_await (bus, type | GST_MESSAGE_WARNING);
  g_autofree gchar *glob = g_strconcat ("*", pattern, "*", NULL);
  g_autoptr (GError) error = NULL;

  g_assert_cmpstr (GST_MESSAGE_TYPE_NAME (message), ==, gst_message_type_get_name (type));
  (type == GST_MESSAGE_ERROR ? gst_message_parse_error : gst_message_parse_warning) (message,
                                                                                     &error, NULL);
  if (!g_pattern_match_simple (glob, error->message))
    g_error ("The message '%s' does not match '%s'", error->message, pattern);
}

static GstVideoInfo
get_info (GstCaps *caps)
{
  GstVideoInfo info;

  g_assert_true (gst_video_info_from_caps (&info, caps));
  return info;
}

GstSample *
video_new_ramps (const gchar *text)
{
  g_autoptr (GstCaps) wanted = gst_caps_from_string (text);
  GstVideoInfo info = get_info (wanted);
  g_autoptr (GstCaps) caps = gst_caps_new_simple (
      "video/x-raw", "format", G_TYPE_STRING, "RGBA", "width", G_TYPE_INT, info.width, "height",
      G_TYPE_INT, info.height, "framerate", GST_TYPE_FRACTION, info.fps_n, info.fps_d, NULL);
  gsize size = (gsize) 4 * info.width * info.height;
  guint8 *bytes = g_malloc (size), *next = bytes;
  g_autoptr (GstBuffer) frame = gst_buffer_new_wrapped (bytes, size);
  g_autoptr (GstSample) sample = gst_sample_new (frame, caps, NULL, NULL);

  for (gint y = 0; y < info.height; y++)
    for (gint x = 0; x < info.width; x++)
      {
        *next++ = (guint8) (170 + 2 * x);
        *next++ = (guint8) (90 + 2 * y);
        *next++ = (guint8) (60 - x - y);
        *next++ = 255;
      }
  return video_process ("videoconvert dither=none", sample, text);
}

GstBuffer *
video_new_flat (const gchar *text, guint8 value, guint number)
{
  g_autoptr (GstCaps) caps = gst_caps_from_string (text);
  gsize size = get_info (caps).size;
  GstBuffer *frame = gst_buffer_new_allocate (NULL, size, NULL);

  gst_buffer_memset (frame, 0, value, size);
  GST_BUFFER_PTS (frame) = number * PERIOD;
  GST_BUFFER_DURATION (frame) = PERIOD;
  return frame;
}

guint8
video_get_byte (GstBuffer *frame, gsize offset)
{
  guint8 byte;

  g_assert_cmpuint (gst_buffer_extract (frame, offset, &byte, 1), ==, 1);
  return byte;
}

static gdouble
read_channel (GstVideoFrame *frame, guint channel, gint x, gint y)
{
  const guint8 *at = (guint8 *) GST_VIDEO_FRAME_COMP_DATA (frame, channel) +
                     y * GST_VIDEO_FRAME_COMP_STRIDE (frame, channel) +
                     x * GST_VIDEO_FRAME_COMP_PSTRIDE (frame, channel);

  if (GST_VIDEO_FRAME_COMP_DEPTH (frame, channel) == 8)
    return *at;

  /* GStreamer 1.22 places the V of P010 one byte after its U, and not two. */
  return *(const guint16 *) GST_ROUND_UP_N ((guintptr) at, (guintptr) 2) / 257.0;
}

gdouble
video_compare (GstSample *a, GstSample *b)
{
  GstSample *samples[] = { a, b };
  GstVideoFrame frames[2];
  gdouble most = 0;

  for (guint i = 0; i < 2; i++)
    {
      GstVideoInfo info = get_info (gst_sample_get_caps (samples[i]));

      g_assert_true (gst_video_frame_map (&frames[i], &info, gst_sample_get_buffer (samples[i]),
                                          GST_MAP_READ));
    }
  g_assert_true (frames[0].info.finfo == frames[1].info.finfo);
  g_assert_cmpint (frames[0].info.width, ==, frames[1].info.width);
  g_assert_cmpint (frames[0].info.height, ==, frames[1].info.height);

  for (guint channel = 0; channel < GST_VIDEO_FRAME_N_COMPONENTS (frames); channel++)
    for (gint y = 0; y < GST_VIDEO_FRAME_COMP_HEIGHT (frames, channel); y++)
      for (gint x = 0; x < GST_VIDEO_FRAME_COMP_WIDTH (frames, channel); x++)
        most = MAX (most, fabs (read_channel (&frames[0], channel, x, y) -
                                read_channel (&frames[1], channel, x, y)));
  gst_video_frame_unmap (&frames[0]);
  gst_video_frame_unmap (&frames[1]);
  return most;
}
