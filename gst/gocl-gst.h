/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gocl/gocl.h>
#include <gst/gst.h>

G_BEGIN_DECLS

/**
 * GOCL_GST_CAPS_FEATURE_MEMORY:
 *
 * The caps feature of frames that are on the device.
 *
 * Since: 1.1
 */
#define GOCL_GST_CAPS_FEATURE_MEMORY "memory:GoclMemory"

/**
 * GOCL_GST_CONTEXT_TYPE:
 *
 * The type of the `GstContext` whose field `context` is a #GoclContext.
 *
 * Since: 1.1
 */
#define GOCL_GST_CONTEXT_TYPE "gocl.context"

GOCL_AVAILABLE_IN_1_1
gboolean gocl_gst_register_elements (GstPlugin *plugin);
GOCL_AVAILABLE_IN_1_1
GstContext *gocl_gst_wrap_context (GoclContext *context);
GOCL_AVAILABLE_IN_1_1
GoclPicture *gocl_gst_picture_from_sample (GstSample *sample, GError **error);
GOCL_AVAILABLE_IN_1_1
GstBuffer *gocl_gst_buffer_from_picture (GoclPicture *picture, GstCaps *caps, GError **error);

G_END_DECLS
