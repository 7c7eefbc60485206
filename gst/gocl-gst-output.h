/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The frames of an element that the device is working on, and a thread that pushes each as soon as it
 * is done. Meanwhile the streaming thread issues the next ones, so transfers and kernels overlap. */

#pragma once

#include "gst/gocl-gst.h"

/* One for each of the upload, the kernels, the download and the push. */
#define GOCL_GST_MAX_FRAMES 4

typedef struct _GoclGstOutput GoclGstOutput;

/* It borrows @pad, whose element is the source of its errors. */
GoclGstOutput *gocl_gst_output_new (GstPad *pad);
void gocl_gst_output_free (GoclGstOutput *self);

/* Takes @frame, whose GoclGstMemory is being computed, and waits until there is room for another.
 * Returns what has gone wrong with earlier frames since the last call. */
GstFlowReturn gocl_gst_output_add (GoclGstOutput *self, GstBuffer *frame);

/* Waits until all frames have been pushed or dropped. */
void gocl_gst_output_drain (GoclGstOutput *self);

/* Drains, and posts an error if the last frames were refused and upstream has not heard of it. */
void gocl_gst_output_end_segment (GoclGstOutput *self);

/* Drops all frames, and any that are added before the next reset. Any thread may call it. */
void gocl_gst_output_flush (GoclGstOutput *self);

/* Ends the thread, and forgets a flush or a failure. The pad must be flushing or idle. */
void gocl_gst_output_reset (GoclGstOutput *self);
