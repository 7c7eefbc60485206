/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What the tests of the GStreamer elements share. */

#pragma once

#include "gst/gocl-gst.h"
#include "support.h"

#include <gst/check/gstharness.h>
#include <gst/video/video.h>

/* Both sides are odd, and a row of most formats needs padding. */
#define ODD "width=33,height=17,framerate=25/1"
#define PERIOD (GST_SECOND / 25)
#define RAW(format) "video/x-raw,format=" format "," ODD
#define ON_DEVICE(format) "video/x-raw(" GOCL_GST_CAPS_FEATURE_MEMORY "),format=" format "," ODD

/* Starts GStreamer with its leaks tracer, and registers the elements. */
void video_init (void);

/* In place of g_test_run(). It aborts if one of GStreamer's objects has leaked. */
gint video_run_tests (void);

/* The context that rigs and pipelines get, which is test_context() unless a test sets another. */
extern GoclContext *video_context;

/* Elements between a harness's two pads. */
typedef struct
{
  GstHarness *harness;
  GstBus *bus;
  GstMessage *error; /* the first, or NULL; atomic */
} Rig;

/* @output may be NULL, for any caps. */
Rig *rig_new (const gchar *description, const gchar *input, const gchar *output);
void rig_free (Rig *rig);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Rig, rig_free)

/* Sets a property of the element named "it", as a pipeline's description does. */
void rig_set (Rig *rig, const gchar *property, const gchar *value);

/* Takes @frame, and returns the frame that it becomes. */
GstSample *rig_process (Rig *rig, GstBuffer *frame);

/* Makes a rig for one frame. */
GstSample *video_process (const gchar *description, GstSample *input, const gchar *output);

/* A pipeline that has video_context. */
GstElement *video_new_pipeline (const gchar *description);

/* Returns the next message of @types. An error fails the test, unless it is among them. */
GstMessage *video_await (GstBus *bus, GstMessageType types);

/* Asserts that the next error or warning is of @type, and has @pattern as a glob with stars around it. */
void video_assert_message (GstBus *bus, GstMessageType type, const gchar *pattern);

/* A frame of smooth ramps that differ in each channel, made without Gocl. */
GstSample *video_new_ramps (const gchar *caps);

/* A frame whose bytes are all @value, with the time of the frame @number. */
GstBuffer *video_new_flat (const gchar *caps, guint8 value, guint number);

guint8 video_get_byte (GstBuffer *frame, gsize offset);

/* The largest difference of a channel, in 255ths. The two must have the same format and size. */
gdouble video_compare (GstSample *a, GstSample *b);
