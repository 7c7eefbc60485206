/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A pool of frames whose memory is a GoclGstMemory. */

#pragma once

#include "gst/gocl-gst-memory.h"

#define GOCL_GST_TYPE_POOL (gocl_gst_pool_get_type ())
G_DECLARE_FINAL_TYPE (GoclGstPool, gocl_gst_pool, GOCL_GST, POOL, GstVideoBufferPool)

/* Returns a pool that is configured for @caps, whose frames have @size bytes. */
GstBufferPool *
gocl_gst_pool_new (GoclContext *context, GstCaps *caps, gsize size, guint min_frames);
