/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A pipeline on a device of another machine, and the loss of that device. */

#include "support/node-test.h"
#include "support/video.h"

#include <signal.h>

static void
test_frames_come_back_until_the_node_is_lost (void)
{
  g_autoptr (GoclDevice) device = NULL;
  g_autoptr (GstSample) result = NULL;
  g_autoptr (Rig) rig = NULL;

  nodes_start (1);
  nodes_use (1);
  device = node_test_open (0);
  video_init ();
  video_context = gocl_device_get_context (device);
  rig = rig_new ("goclupload ! goclexposure stops=1", RAW ("RGBA"), RAW ("RGBA"));
  result = rig_process (rig, video_new_flat (RAW ("RGBA"), 21, 0));
  g_assert_cmpuint (video_get_byte (gst_sample_get_buffer (result), 0), ==, 42);

  nodes_signal (0, SIGKILL);
  wait_until (gst_harness_push (rig->harness, video_new_flat (RAW ("RGBA"), 21, 1)) ==
              GST_FLOW_ERROR);
  video_assert_message (rig->bus, GST_MESSAGE_ERROR, nodes_address (0));
  g_assert_cmpuint (gst_harness_buffers_received (rig->harness), ==, 1);
}

int
main (int argc, char **argv)
{
  node_test_init (&argc, &argv);
  node_test_add ("/video/frames-come-back-until-the-node-is-lost",
                 test_frames_come_back_until_the_node_is_lost);
  return g_test_run ();
}
