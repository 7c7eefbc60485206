/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The scene of GStreamer's elements. */

#include "sweep.h"

#include "../support/video.h"

static const gchar *
prepare (void)
{
  video_init ();
  return NULL;
}

/* The first element uploads ordinary memory, and the second the pinned memory of the first. */
static gboolean
filter_a_frame (GError **error)
{
  g_autoptr (Rig) rig = rig_new ("goclexposure stops=1 ! video/x-raw ! goclexposure stops=1",
                                 RAW ("RGBA"), RAW ("RGBA"));
  g_autoptr (GstBuffer) frame = NULL;
  g_autoptr (GError) cause = NULL;

  gst_harness_push (rig->harness, video_new_flat (RAW ("RGBA"), 10, 0));
  gst_harness_push_event (rig->harness, gst_event_new_eos ());
  if (rig->error == NULL)
    {
      frame = gst_harness_try_pull (rig->harness);
      g_assert_cmpuint (video_get_byte (frame, 4 * 33 * 17 - 2), ==, 40);
      return TRUE;
    }

  g_assert_cmpuint (gst_harness_buffers_received (rig->harness), ==, 0);
  gst_message_parse_error (rig->error, &cause, NULL);
  g_set_error_literal (error, GOCL_ERROR, GOCL_ERROR_GENERAL, cause->message);
  return FALSE;
}

const Scene video_scenes[] = {
  { .name = "video", .play = filter_a_frame, .prepare = prepare },
  { NULL },
};
