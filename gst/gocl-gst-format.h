/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Between GStreamer's descriptions of a frame and those of a picture. */

#pragma once

#include "gst/gocl-gst.h"

#include <gst/video/video.h>

#define gocl_gst_invalid(error, ...)                                                               \
  g_set_error ((error), GOCL_ERROR, GOCL_ERROR_INVALID_ARGUMENT, __VA_ARGS__)

typedef enum
{
  GOCL_GST_ON_DEVICE = 1 << 0,
  GOCL_GST_ON_HOST = 1 << 1,
  GOCL_GST_ANYWHERE = GOCL_GST_ON_DEVICE | GOCL_GST_ON_HOST,
} GoclGstPlaces;

typedef struct
{
  GstVideoFormat video;
  GoclPixelFormat pixel;
} GoclGstFormat;

/* GST_VIDEO_FORMAT_UNKNOWN ends it. */
extern const GoclGstFormat gocl_gst_formats[];

/* Returns @caps with the features of @places in place of their own, the device's first. */
GstCaps *gocl_gst_caps_move (const GstCaps *caps, GoclGstPlaces places);

/* Returns all that the elements take. */
GstCaps *gocl_gst_caps_new_template (GoclGstPlaces places);

gboolean gocl_gst_caps_is_on_device (const GstCaps *caps, guint index);

/* Fails unless @caps are fixed, and describe frames that can be pictures. */
gboolean gocl_gst_info_from_caps (GstVideoInfo *info, const GstCaps *caps, GError **error);

/* Returns @info with the size and the planes that the GstVideoMeta of @buffer gives, if it has one. */
GstVideoInfo gocl_gst_info_for_buffer (const GstVideoInfo *info, GstBuffer *buffer);

/* Whether the same bytes are the same picture by both. */
gboolean gocl_gst_info_has_same_layout (const GstVideoInfo *a, const GstVideoInfo *b);

/* The format of @info must be in the table. */
GoclPixelFormat gocl_gst_info_get_format (const GstVideoInfo *info);
GoclPictureLayout *gocl_gst_info_to_layout (const GstVideoInfo *info, GError **error);

/* Returns the part of @whole that @buffer shows, at the size of @info. */
GoclPicture *gocl_gst_crop_picture (GoclPicture *whole,
                                    GstBuffer *buffer,
                                    const GstVideoInfo *info,
                                    GError **error);
