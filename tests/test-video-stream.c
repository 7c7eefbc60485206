/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* How the elements behave in a stream: caps, events, queries, states, and what they keep. */

#include "support/video.h"

#include <gst/app/app.h>
#include <malloc.h>

#define RGBA RAW ("RGBA")
#define DOUBLE "goclexposure name=it stops=1"
#define CHAIN                                                                                      \
  "videotestsrc pattern=black num-buffers=%u ! " RGBA " ! goclupload ! queue ! " DOUBLE            \
  " ! video/x-raw ! "

static void
push (Rig *rig, guint number)
{
  g_assert_cmpint (gst_harness_push (rig->harness, video_new_flat (RGBA, (guint8) number, number)),
                   ==, GST_FLOW_OK);
}

static void
assert_next (Rig *rig, guint number)
{
  g_autoptr (GstBuffer) frame = gst_harness_pull (rig->harness);

  g_assert_cmpuint (GST_BUFFER_PTS (frame), ==, number * PERIOD);
  g_assert_cmpuint (video_get_byte (frame, 0), ==, 2 * number);
}

static gpointer
unplug_soon (gpointer plug)
{
  g_usleep (50000);
  test_unplug (plug);
  return NULL;
}

/* Pushes the frames 1 to 3, which the device does not finish until the result is unplugged. */
static cl_event
hold_frames (Rig *rig)
{
  cl_event plug;

  push (rig, 0);
  assert_next (rig, 0);
  plug = test_plug (test_queue ());
  for (guint i = 1; plug != NULL && i <= 3; i++)
    push (rig, i);
  g_assert_cmpuint (gst_harness_buffers_in_queue (rig->harness), ==, 0);
  return plug;
}

static void
test_eos_follows_the_frames_under_way (void)
{
  g_autoptr (Rig) rig = rig_new (DOUBLE, RGBA, RGBA);
  cl_event plug = hold_frames (rig);
  GThread *thread;

  if (plug == NULL)
    return;
  thread = g_thread_new (NULL, unplug_soon, plug);
  g_assert_true (gst_harness_push_event (rig->harness, gst_event_new_eos ()));
  g_assert_cmpuint (gst_harness_buffers_in_queue (rig->harness), ==, 3);
  for (guint i = 1; i <= 3; i++)
    assert_next (rig, i);
  g_thread_join (thread);
}

static void
test_a_flush_drops_them_without_waiting (void)
{
  g_autoptr (Rig) rig = rig_new (DOUBLE, RGBA, RGBA);
  cl_event plug = hold_frames (rig);
  GstSegment segment;

  if (plug == NULL)
    return;
  gst_segment_init (&segment, GST_FORMAT_TIME);
  g_assert_true (gst_harness_push_event (rig->harness, gst_event_new_flush_start ()));
  g_assert_true (gst_harness_push_event (rig->harness, gst_event_new_flush_stop (TRUE)));
  g_assert_true (gst_harness_push_event (rig->harness, gst_event_new_segment (&segment)));
  test_unplug (plug);
  push (rig, 9);
  assert_next (rig, 9);
}

static void
test_new_caps_follow_the_old_frames (void)
{
  static const gchar larger[] = "video/x-raw,format=RGBA,width=40,height=21,framerate=25/1";
  g_autoptr (Rig) rig = rig_new (DOUBLE, RGBA, "video/x-raw");
  cl_event plug = hold_frames (rig);
  g_autoptr (GstSample) result = NULL;
  GThread *thread;

  if (plug == NULL)
    return;
  thread = g_thread_new (NULL, unplug_soon, plug);
  gst_harness_set_src_caps_str (rig->harness, larger);
  g_assert_cmpuint (gst_harness_buffers_in_queue (rig->harness), ==, 3);
  for (guint i = 1; i <= 3; i++)
    assert_next (rig, i);
  result = rig_process (rig, video_new_flat (larger, 7, 4));
  g_assert_cmpuint (video_get_byte (gst_sample_get_buffer (result), 4 * 40 * 21 - 2), ==, 14);
  g_thread_join (thread);
}

static void
assert_caps (GstCaps *caps, const gchar *text)
{
  g_autoptr (GstCaps) expected = gst_caps_from_string (text);
  g_autofree gchar *found = gst_caps_to_string (caps);

  if (!gst_caps_is_subset (caps, expected))
    g_test_fail_printf ("The caps are %s, and not %s", found, text);
}

static void
test_the_output_is_negotiated_again (void)
{
  g_autoptr (Rig) rig = rig_new ("goclresize name=it width=11 filter=nearest", RGBA, "video/x-raw");
  g_autoptr (GstSample) first = rig_process (rig, video_new_flat (RGBA, 5, 0));
  g_autoptr (GstSample) second = NULL;
  g_autoptr (GstSample) third = NULL;

  rig_set (rig, "width", "66");
  second = rig_process (rig, video_new_flat (RGBA, 6, 1));
  gst_harness_set_sink_caps_str (rig->harness, "video/x-raw(" GOCL_GST_CAPS_FEATURE_MEMORY ")");
  third = rig_process (rig, video_new_flat (RGBA, 7, 2));

  assert_caps (gst_sample_get_caps (first), "video/x-raw,width=11,height=6");
  assert_caps (gst_sample_get_caps (second), "video/x-raw,width=66,height=34");
  assert_caps (gst_sample_get_caps (third),
               "video/x-raw(" GOCL_GST_CAPS_FEATURE_MEMORY "),width=66");
  g_assert_cmpuint (video_get_byte (gst_sample_get_buffer (second), 4 * 66 * 34 - 1), ==, 6);
}

static void
test_the_converter_keeps_what_it_can (void)
{
  static const gchar *const cases[][3] = {
    { "NV12,width=640,height=480", "format={RGBA,GRAY8,I420}", "format=I420,width=640,height=480" },
    { "RGBA,width=640,height=480", "format={GRAY8,NV12,BGRx,ABGR}", "format=ABGR" },
    { "P010_10LE,width=64,height=48", "format={NV12,RGBA64_LE}", "format=RGBA64_LE" },
    { "NV12,width=640,height=480", "width=320", "format=NV12,height=240,pixel-aspect-ratio=1/1" },
    { "NV12,width=640,height=480", "height=960", "width=1280,colorimetry=bt601" },
    { "RGBA,width=640,height=480", "width=[1,160]", "width=160,height=120" },
    { "RGBA,width=640,height=480", "height=[1,120]", "width=160,height=120" },
    { "RGBA,width=640,height=480", "width=100,height=100", "pixel-aspect-ratio=4/3" },
    { "RGBA,width=640,height=480", "width=[1,320],height=480", "pixel-aspect-ratio=2/1" },
    { "RGBA,width=640,height=480", "width=640,height=[1,240]", "pixel-aspect-ratio=1/2" },
    { "RGBA,width=640,height=480", "width=101", "height=76,pixel-aspect-ratio=1/1" },
    { "RGBA,width=640,height=480,pixel-aspect-ratio=2/1", "pixel-aspect-ratio=1/1",
      "width=1280,height=480" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree gchar *input = g_strconcat ("video/x-raw,format=", cases[i][0], NULL);
      g_autofree gchar *allowed = g_strconcat ("video/x-raw,", cases[i][1], NULL);
      g_autofree gchar *expected = g_strconcat ("video/x-raw,", cases[i][2], NULL);
      g_autoptr (Rig) rig = rig_new ("goclconvert", input, allowed);
      g_autoptr (GstCaps) caps = gst_pad_get_current_caps (rig->harness->sinkpad);

      assert_caps (caps, expected);
    }
}

static void
test_what_the_input_leaves_out_keeps_its_default (void)
{
  static const gchar *const elements[] = { "goclblur", "goclcrop width=8 height=8", "goclconvert" };

  for (gsize i = 0; i < G_N_ELEMENTS (elements); i++)
    {
      g_autoptr (Rig) rig =
          rig_new (elements[i], RAW ("NV12"),
                   "video/x-raw,pixel-aspect-ratio=[1/100,100/1],colorimetry={bt2020,bt601},"
                   "interlace-mode={interleaved,progressive}");
      g_autoptr (GstCaps) caps = gst_pad_get_current_caps (rig->harness->sinkpad);

      assert_caps (
          caps, "video/x-raw,pixel-aspect-ratio=1/1,colorimetry=bt601,interlace-mode=progressive");
    }
}

static void
test_the_converter_passes_equal_caps_through (void)
{
  g_autoptr (GstSample) input = video_new_ramps (RAW ("NV12"));
  g_autoptr (GstSample) result = video_process ("goclconvert", input, "video/x-raw");

  g_assert_true (gst_sample_get_buffer (result) == gst_sample_get_buffer (input));
}

static void
test_late_frames_are_dropped (void)
{
  g_autoptr (Rig) rig = rig_new (DOUBLE, RGBA, RGBA);
  g_autoptr (GstMessage) message = NULL;
  g_autoptr (GstBuffer) next = NULL;
  guint64 n_processed, n_dropped;

  push (rig, 0);
  assert_next (rig, 0);
  gst_harness_push_upstream_event (rig->harness,
                                   gst_event_new_qos (GST_QOS_TYPE_UNDERFLOW, 2, PERIOD + 1, 0));
  push (rig, 1);
  push (rig, 5);
  next = gst_harness_pull (rig->harness);
  g_assert_cmpuint (GST_BUFFER_PTS (next), ==, 5 * PERIOD);
  g_assert_true (GST_BUFFER_IS_DISCONT (next));

  message = video_await (rig->bus, GST_MESSAGE_QOS);
  gst_message_parse_qos_stats (message, NULL, &n_processed, &n_dropped);
  g_assert_cmpuint (n_processed, ==, 1);
  g_assert_cmpuint (n_dropped, ==, 1);
}

static void
test_a_chain_reports_one_frame_of_latency (void)
{
  g_autoptr (Rig) rig = rig_new ("goclupload ! goclblur ! queue ! goclflip", RGBA, RGBA);

  wait_until (gst_harness_query_latency (rig->harness) == PERIOD);
}

/* A decoder asks for padding around its frames, and a source writes to the same ones again. */
static void
test_the_proposed_pool_is_usable (void)
{
  g_autoptr (Rig) rig = rig_new (DOUBLE, RGBA, RGBA);
  g_autoptr (GstCaps) caps = gst_caps_from_string (RGBA);
  g_autoptr (GstQuery) query = gst_query_new_allocation (caps, TRUE);
  GstVideoAlignment alignment = { .padding_top = 2, .padding_left = 4, .padding_right = 27 };
  g_autoptr (GstBufferPool) pool = NULL;
  GstStructure *config;

  g_assert_true (gst_pad_peer_query (rig->harness->srcpad, query));
  g_assert_true (gst_query_find_allocation_meta (query, GST_VIDEO_CROP_META_API_TYPE, NULL));
  gst_query_parse_nth_allocation_pool (query, 0, &pool, NULL, NULL, NULL);
  config = gst_buffer_pool_get_config (pool);
  gst_buffer_pool_config_add_option (config, GST_BUFFER_POOL_OPTION_VIDEO_ALIGNMENT);
  gst_buffer_pool_config_set_video_alignment (config, &alignment);
  g_assert_true (gst_buffer_pool_set_config (pool, config) &&
                 gst_buffer_pool_set_active (pool, TRUE));

  for (guint i = 0; i < 20; i++)
    {
      GstBuffer *frame;

      g_assert_cmpint (gst_buffer_pool_acquire_buffer (pool, &frame, NULL), ==, GST_FLOW_OK);
      g_assert_true (gst_memory_is_type (gst_buffer_peek_memory (frame, 0), "GoclMemory"));
      g_assert_cmpint (gst_buffer_get_video_meta (frame)->stride[0], ==, 256);
      gst_buffer_memset (frame, gst_buffer_get_video_meta (frame)->offset[0], (guint8) i, 4);
      GST_BUFFER_PTS (frame) = i * PERIOD;
      g_assert_cmpint (gst_harness_push (rig->harness, frame), ==, GST_FLOW_OK);
    }
  for (guint i = 0; i < 20; i++)
    assert_next (rig, i);
  gst_buffer_pool_set_active (pool, FALSE);
}

static GstElement *
new_chain (guint n_frames, const gchar *sink)
{
  g_autofree gchar *description = g_strdup_printf (CHAIN "%s", n_frames, sink);

  return video_new_pipeline (description);
}

static void
set_state (GstElement *pipeline, GstState state)
{
  gst_element_set_state (pipeline, state);
  g_assert_cmpint (gst_element_get_state (pipeline, NULL, NULL, 120 * GST_SECOND), ==,
                   GST_STATE_CHANGE_SUCCESS);
}

static void
test_a_seek_shows_its_own_frame (void)
{
  g_autoptr (GstElement) pipeline =
      new_chain (G_MAXINT, "appsink name=out sync=false max-buffers=2");
  g_autoptr (GstElement) out = gst_bin_get_by_name (GST_BIN (pipeline), "out");

  for (guint i = 0; i < 40; i++)
    {
      GstClockTime time = g_test_rand_int_range (0, 1000) * PERIOD;
      gboolean is_paused = g_test_rand_bit ();
      g_autoptr (GstSample) sample = NULL;

      set_state (pipeline, GST_STATE_PAUSED);
      g_assert_true (
          gst_element_seek_simple (pipeline, GST_FORMAT_TIME, GST_SEEK_FLAG_FLUSH, (gint64) time));
      set_state (pipeline, is_paused ? GST_STATE_PAUSED : GST_STATE_PLAYING);
      sample =
          (is_paused ? gst_app_sink_pull_preroll : gst_app_sink_pull_sample) (GST_APP_SINK (out));
      g_assert_cmpuint (GST_BUFFER_PTS (gst_sample_get_buffer (sample)), ==, time);

      /* After a flush, appsink writes to the last sample that it gave, and fails if that is held. */
      g_clear_pointer (&sample, gst_sample_unref);
      g_assert_true (gst_element_seek_simple (pipeline, GST_FORMAT_TIME, GST_SEEK_FLAG_FLUSH, 0));
      gst_element_get_state (pipeline, NULL, NULL, 120 * GST_SECOND);
    }
  set_state (pipeline, GST_STATE_NULL);
}

static void
test_a_refusal_downstream_is_an_error (void)
{
  g_autoptr (GstElement) pipeline = new_chain (G_MAXINT, "identity error-after=2 ! fakesink");

  gst_element_set_state (pipeline, GST_STATE_PLAYING);
  gst_message_unref (video_await (GST_ELEMENT_BUS (pipeline), GST_MESSAGE_ERROR));
  video_assert_message (GST_ELEMENT_BUS (pipeline), GST_MESSAGE_ERROR,
                        "Internal data stream error");
  set_state (pipeline, GST_STATE_NULL);
}

/* The source has finished before its one frame is refused. */
static void
test_a_missing_link_is_an_error (void)
{
  g_autoptr (GstElement) pipeline =
      video_new_pipeline ("videotestsrc num-buffers=1 ! " RGBA " ! " DOUBLE);

  gst_element_set_state (pipeline, GST_STATE_PLAYING);
  video_assert_message (GST_ELEMENT_BUS (pipeline), GST_MESSAGE_ERROR,
                        "Internal data stream error");
  set_state (pipeline, GST_STATE_NULL);
}

static void
test_having_no_driver_is_an_error (void)
{
  g_autoptr (GstElement) pipeline = NULL;
  g_autoptr (GstMessage) message = NULL;
  g_autoptr (GError) error = NULL;

  if (!g_test_subprocess ())
    {
      g_test_trap_subprocess (NULL, 0, G_TEST_SUBPROCESS_DEFAULT);
      g_test_trap_assert_passed ();
      return;
    }
  g_setenv ("OCL_ICD_VENDORS", "/nonexistent", TRUE);
  pipeline = gst_object_ref_sink (gst_parse_launch ("videotestsrc ! goclblur ! fakesink", NULL));
  gst_element_set_state (pipeline, GST_STATE_PLAYING);
  message = video_await (GST_ELEMENT_BUS (pipeline), GST_MESSAGE_ERROR);
  gst_message_parse_error (message, &error, NULL);
  g_assert_cmpstr (GST_MESSAGE_SRC_NAME (message), ==, "goclblur0");
  g_assert_true (g_str_has_prefix (error->message, "No OpenCL platform is installed"));
  set_state (pipeline, GST_STATE_NULL);
}

static void
test_a_tee_may_leave_a_branch_unlinked (void)
{
  g_autoptr (GstElement) pipeline = video_new_pipeline ("videotestsrc num-buffers=20 ! " RGBA
                                                        " ! tee name=t ! " DOUBLE " t. ! fakesink");

  gst_element_set_state (pipeline, GST_STATE_PLAYING);
  gst_message_unref (video_await (GST_ELEMENT_BUS (pipeline), GST_MESSAGE_EOS));
  set_state (pipeline, GST_STATE_NULL);
}

static void
test_branches_share_the_default_context (void)
{
  g_autoptr (GstElement) pipeline = gst_object_ref_sink (
      gst_parse_launch ("videotestsrc num-buffers=1 ! " RGBA " ! goclupload ! appsink name=0 "
                        "videotestsrc num-buffers=1 ! " RGBA " ! goclupload ! appsink name=1",
                        NULL));
  GoclPicture *pictures[2];

  set_state (pipeline, GST_STATE_PAUSED);
  for (guint i = 0; i < 2; i++)
    {
      g_autoptr (GstElement) sink = gst_bin_get_by_name (GST_BIN (pipeline), i == 0 ? "0" : "1");
      g_autoptr (GstSample) sample = gst_app_sink_pull_preroll (GST_APP_SINK (sink));

      pictures[i] = gocl_gst_picture_from_sample (sample, NULL);
    }
  set_state (pipeline, GST_STATE_NULL);
  g_assert_true (gocl_picture_get_context (pictures[0]) == gocl_picture_get_context (pictures[1]));
  g_assert_false (gocl_picture_get_context (pictures[0]) == test_context ());
  g_object_unref (pictures[0]);
  g_object_unref (pictures[1]);
}

static void
test_a_frame_of_another_context_is_copied (void)
{
  g_autoptr (GoclContext) other = gocl_context_new_sync (GOCL_DEVICE_TYPE_DEFAULT, NULL, NULL);
  g_autoptr (GstSample) input = video_new_ramps (RGBA);
  g_autoptr (GstSample) uploaded = NULL;
  g_autoptr (GstSample) result = NULL;

  video_context = other;
  uploaded = video_process ("goclupload", input, NULL);
  video_context = NULL;
  result = video_process ("gocldownload", uploaded, NULL);
  g_assert_cmpfloat (video_compare (result, input), ==, 0);
}

/* The bytes in use on the heap. ASan's allocator counts none, but it finds leaks by itself. */
static gssize
measure_heap (void)
{
  struct mallinfo2 heap = mallinfo2 ();

  return (gssize) (heap.uordblks + heap.hblkhd);
}

static void
play (GstElement *pipeline, guint n_frames)
{
  g_autoptr (GstElement) out = gst_bin_get_by_name (GST_BIN (pipeline), "out");

  for (guint i = 0; i < n_frames; i++)
    gst_sample_unref (gst_app_sink_pull_sample (GST_APP_SINK (out)));
}

/* The allowance is 20 bytes for each frame, which is less than any object. */
static void
test_memory_is_flat_over_frames (void)
{
  g_autoptr (GstElement) pipeline =
      new_chain (G_MAXINT, "appsink name=out sync=false max-buffers=2");
  gssize before;

  set_state (pipeline, GST_STATE_PLAYING);
  play (pipeline, 500);
  before = measure_heap ();
  play (pipeline, 10000);
  g_test_message ("The heap grew by %" G_GSSIZE_FORMAT " bytes", measure_heap () - before);
  wait_until ((play (pipeline, 1), measure_heap () - before < 200000));
  set_state (pipeline, GST_STATE_NULL);
}

/* GstBin can stall, with any elements, if it is told to play while it is still pausing. */
static void
start_playing (GstElement *pipeline)
{
  set_state (pipeline, GST_STATE_PAUSED);
  set_state (pipeline, GST_STATE_PLAYING);
}

/* GStreamer's own elements may post an error if they are stopped while they negotiate. */
static void
drop_errors_of_other_elements (GstElement *pipeline)
{
  GstMessage *message;

  while ((message = gst_bus_pop_filtered (GST_ELEMENT_BUS (pipeline), GST_MESSAGE_ERROR)) != NULL)
    {
      g_assert_false (g_str_has_prefix (G_OBJECT_TYPE_NAME (message->src), "GstGocl"));
      gst_message_unref (message);
    }
}

/* Most changes come before the one before them has finished. */
static void
cycle (GstElement *pipeline, guint n_cycles)
{
  for (guint i = 0; i < n_cycles; i++)
    {
      for (guint j = 0; j < 3; j++)
        {
          GstState state = g_test_rand_int_range (GST_STATE_NULL, GST_STATE_PLAYING + 1);

          if (state == GST_STATE_PLAYING)
            start_playing (pipeline);
          else
            g_assert_cmpint (gst_element_set_state (pipeline, state), !=, GST_STATE_CHANGE_FAILURE);
          g_usleep (g_test_rand_int_range (0, 1000));
        }
      drop_errors_of_other_elements (pipeline);
      start_playing (pipeline);
      play (pipeline, 2);
      g_assert_null (gst_bus_pop_filtered (GST_ELEMENT_BUS (pipeline), GST_MESSAGE_ERROR));
      set_state (pipeline, GST_STATE_NULL);
    }
}

/* The allowance is less than one frame for each cycle. The sink drops frames, because an appsink that
 * waits for room can deadlock when it is paused and resumed in quick succession. */
static void
test_memory_is_flat_over_state_changes (void)
{
  g_autoptr (GstElement) pipeline =
      new_chain (G_MAXINT, "appsink name=out sync=false max-buffers=2 drop=true");
  gssize before;

  cycle (pipeline, 20);
  before = measure_heap ();
  cycle (pipeline, 200);
  wait_until (measure_heap () - before < 100000);
  g_test_message ("The heap grew by %" G_GSSIZE_FORMAT " bytes", measure_heap () - before);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/video/eos-follows-the-frames-under-way",
                   test_eos_follows_the_frames_under_way);
  g_test_add_func ("/video/a-flush-drops-them-without-waiting",
                   test_a_flush_drops_them_without_waiting);
  g_test_add_func ("/video/new-caps-follow-the-old-frames", test_new_caps_follow_the_old_frames);
  g_test_add_func ("/video/the-output-is-negotiated-again", test_the_output_is_negotiated_again);
  g_test_add_func ("/video/the-converter-keeps-what-it-can", test_the_converter_keeps_what_it_can);
  g_test_add_func ("/video/what-the-input-leaves-out-keeps-its-default",
                   test_what_the_input_leaves_out_keeps_its_default);
  g_test_add_func ("/video/the-converter-passes-equal-caps-through",
                   test_the_converter_passes_equal_caps_through);
  g_test_add_func ("/video/late-frames-are-dropped", test_late_frames_are_dropped);
  g_test_add_func ("/video/a-chain-reports-one-frame-of-latency",
                   test_a_chain_reports_one_frame_of_latency);
  g_test_add_func ("/video/the-proposed-pool-is-usable", test_the_proposed_pool_is_usable);
  g_test_add_func ("/video/a-seek-shows-its-own-frame", test_a_seek_shows_its_own_frame);
  g_test_add_func ("/video/a-refusal-downstream-is-an-error",
                   test_a_refusal_downstream_is_an_error);
  g_test_add_func ("/video/a-missing-link-is-an-error", test_a_missing_link_is_an_error);
  g_test_add_func ("/video/having-no-driver-is-an-error", test_having_no_driver_is_an_error);
  g_test_add_func ("/video/a-tee-may-leave-a-branch-unlinked",
                   test_a_tee_may_leave_a_branch_unlinked);
  g_test_add_func ("/video/branches-share-the-default-context",
                   test_branches_share_the_default_context);
  g_test_add_func ("/video/a-frame-of-another-context-is-copied",
                   test_a_frame_of_another_context_is_copied);
  g_test_add_func ("/video/memory-is-flat-over-frames", test_memory_is_flat_over_frames);
  g_test_add_func ("/video/memory-is-flat-over-state-changes",
                   test_memory_is_flat_over_state_changes);
  return video_run_tests ();
}
