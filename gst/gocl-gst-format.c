/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gst/gocl-gst-format.h"

#define MAX_SIDE 65535

#if G_BYTE_ORDER == G_LITTLE_ENDIAN
#define NATIVE(name) GST_VIDEO_FORMAT_##name##LE
#else
#define NATIVE(name) GST_VIDEO_FORMAT_##name##BE
#endif

/* A source that has the choice takes the first. */
const GoclGstFormat gocl_gst_formats[] = {
  { GST_VIDEO_FORMAT_RGBA, GOCL_PIXEL_FORMAT_RGBA8 },
  { GST_VIDEO_FORMAT_BGRA, GOCL_PIXEL_FORMAT_BGRA8 },
  { GST_VIDEO_FORMAT_ARGB, GOCL_PIXEL_FORMAT_ARGB8 },
  { GST_VIDEO_FORMAT_ABGR, GOCL_PIXEL_FORMAT_ABGR8 },
  { GST_VIDEO_FORMAT_RGBx, GOCL_PIXEL_FORMAT_RGBX8 },
  { GST_VIDEO_FORMAT_BGRx, GOCL_PIXEL_FORMAT_BGRX8 },
  { GST_VIDEO_FORMAT_xRGB, GOCL_PIXEL_FORMAT_XRGB8 },
  { GST_VIDEO_FORMAT_xBGR, GOCL_PIXEL_FORMAT_XBGR8 },
  { GST_VIDEO_FORMAT_RGB, GOCL_PIXEL_FORMAT_RGB8 },
  { GST_VIDEO_FORMAT_BGR, GOCL_PIXEL_FORMAT_BGR8 },
  { GST_VIDEO_FORMAT_NV12, GOCL_PIXEL_FORMAT_NV12 },
  { GST_VIDEO_FORMAT_I420, GOCL_PIXEL_FORMAT_I420 },
  { GST_VIDEO_FORMAT_YV12, GOCL_PIXEL_FORMAT_I420 },
  { GST_VIDEO_FORMAT_YUY2, GOCL_PIXEL_FORMAT_YUY2 },
  { NATIVE (P010_10), GOCL_PIXEL_FORMAT_P010 },
  { NATIVE (RGBA64_), GOCL_PIXEL_FORMAT_RGBA16 },
  { NATIVE (BGRA64_), GOCL_PIXEL_FORMAT_BGRA16 },
  { NATIVE (ARGB64_), GOCL_PIXEL_FORMAT_ARGB16 },
  { NATIVE (ABGR64_), GOCL_PIXEL_FORMAT_ABGR16 },
  { GST_VIDEO_FORMAT_ARGB64, GOCL_PIXEL_FORMAT_ARGB16 },
  { GST_VIDEO_FORMAT_GRAY8, GOCL_PIXEL_FORMAT_GRAY8 },
  { NATIVE (GRAY16_), GOCL_PIXEL_FORMAT_GRAY16 },
  { GST_VIDEO_FORMAT_UNKNOWN, 0 },
};

static const GoclGstFormat *
find_format (const GstVideoInfo *info)
{
  for (const GoclGstFormat *format = gocl_gst_formats; format->video != GST_VIDEO_FORMAT_UNKNOWN;
       format++)
    if (format->video == GST_VIDEO_INFO_FORMAT (info))
      return format;
  return NULL;
}

static GstCaps *
merge_with_feature (GstCaps *result, const GstCaps *caps, const gchar *feature)
{
  for (guint i = 0; i < gst_caps_get_size (caps); i++)
    result = gst_caps_merge_structure_full (result,
                                            gst_structure_copy (gst_caps_get_structure (caps, i)),
                                            gst_caps_features_from_string (feature));
  return result;
}

GstCaps *
gocl_gst_caps_move (const GstCaps *caps, GoclGstPlaces places)
{
  GstCaps *result = gst_caps_new_empty ();

  if (places & GOCL_GST_ON_DEVICE)
    result = merge_with_feature (result, caps, GOCL_GST_CAPS_FEATURE_MEMORY);
  if (places & GOCL_GST_ON_HOST)
    result = merge_with_feature (result, caps, GST_CAPS_FEATURE_MEMORY_SYSTEM_MEMORY);
  return result;
}

GstCaps *
gocl_gst_caps_new_template (GoclGstPlaces places)
{
  GstVideoFormat formats[G_N_ELEMENTS (gocl_gst_formats) - 1];
  g_autoptr (GstCaps) caps = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    formats[i] = gocl_gst_formats[i].video;
  caps = gst_video_make_raw_caps (formats, G_N_ELEMENTS (formats));
  gst_caps_set_simple (caps, "width", GST_TYPE_INT_RANGE, 1, MAX_SIDE, "height", GST_TYPE_INT_RANGE,
                       1, MAX_SIDE, NULL);
  return gocl_gst_caps_move (caps, places);
}

gboolean
gocl_gst_caps_is_on_device (const GstCaps *caps, guint index)
{
  return gst_caps_features_contains (gst_caps_get_features (caps, index),
                                     GOCL_GST_CAPS_FEATURE_MEMORY);
}

gboolean
gocl_gst_info_from_caps (GstVideoInfo *info, const GstCaps *caps, GError **error)
{
  g_autoptr (GoclPictureLayout) layout = NULL;

  if (caps == NULL || !gst_caps_is_fixed (caps) ||
      !gst_structure_has_name (gst_caps_get_structure (caps, 0), "video/x-raw") ||
      !gst_video_info_from_caps (info, caps))
    {
      g_autofree gchar *text = gst_caps_to_string (caps);

      gocl_gst_invalid (
          error, "The caps must give one format and size of raw video, but they are %s", text);
      return FALSE;
    }
  if (find_format (info) == NULL)
    {
      g_set_error (error, GOCL_ERROR, GOCL_ERROR_UNSUPPORTED,
                   "No pixel format matches the video format %s", GST_VIDEO_INFO_NAME (info));
      return FALSE;
    }
  layout = gocl_gst_info_to_layout (info, error);
  return layout != NULL;
}

GstVideoInfo
gocl_gst_info_for_buffer (const GstVideoInfo *info, GstBuffer *buffer)
{
  const GstVideoMeta *meta = gst_buffer_get_video_meta (buffer);
  GstVideoInfo result = *info;

  if (meta == NULL)
    return result;
  result.width = (gint) meta->width;
  result.height = (gint) meta->height;
  for (guint i = 0; i < GST_VIDEO_INFO_N_PLANES (info); i++)
    {
      result.offset[i] = meta->offset[i];
      result.stride[i] = meta->stride[i];
    }
  return result;
}

gboolean
gocl_gst_info_has_same_layout (const GstVideoInfo *a, const GstVideoInfo *b)
{
  if (a->finfo != b->finfo || a->width != b->width || a->height != b->height ||
      a->colorimetry.matrix != b->colorimetry.matrix ||
      a->colorimetry.range != b->colorimetry.range)
    return FALSE;
  for (guint i = 0; i < GST_VIDEO_INFO_N_PLANES (a); i++)
    if (a->offset[i] != b->offset[i] || a->stride[i] != b->stride[i])
      return FALSE;
  return TRUE;
}

GoclPixelFormat
gocl_gst_info_get_format (const GstVideoInfo *info)
{
  return find_format (info)->pixel;
}

static gboolean
set_colorimetry (GoclPictureLayout *layout, const GstVideoInfo *info, GError **error)
{
  GoclYuvRange range = info->colorimetry.range == GST_VIDEO_COLOR_RANGE_0_255
                           ? GOCL_YUV_RANGE_FULL
                           : GOCL_YUV_RANGE_LIMITED;
  g_autofree gchar *name = NULL;

  switch (info->colorimetry.matrix)
    {
    case GST_VIDEO_COLOR_MATRIX_BT601:
      gocl_picture_layout_set_colorimetry (layout, GOCL_YUV_MATRIX_BT601, range);
      return TRUE;
    case GST_VIDEO_COLOR_MATRIX_BT709:
      gocl_picture_layout_set_colorimetry (layout, GOCL_YUV_MATRIX_BT709, range);
      return TRUE;
    case GST_VIDEO_COLOR_MATRIX_BT2020:
      gocl_picture_layout_set_colorimetry (layout, GOCL_YUV_MATRIX_BT2020, range);
      return TRUE;
    default:
      name = gst_video_colorimetry_to_string (&info->colorimetry);
      g_set_error (error, GOCL_ERROR, GOCL_ERROR_UNSUPPORTED,
                   "The matrix of the colorimetry %s is not BT.601, BT.709 or BT.2020: convert the "
                   "frames with videoconvert",
                   name != NULL ? name : "unknown");
      return FALSE;
    }
}

GoclPictureLayout *
gocl_gst_info_to_layout (const GstVideoInfo *info, GError **error)
{
  g_autoptr (GoclPictureLayout) layout =
      gocl_picture_layout_new (gocl_gst_info_get_format (info), info->width, info->height, error);

  if (layout == NULL || (GST_VIDEO_INFO_IS_YUV (info) && !set_colorimetry (layout, info, error)))
    return NULL;
  for (guint i = 0; i < GST_VIDEO_INFO_N_PLANES (info); i++)
    {
      /* This puts U before V, which YV12 has the other way round. */
      guint plane = GST_VIDEO_INFO_COMP_PLANE (info, i);

      if (info->stride[plane] < 0)
        {
          g_set_error (error, GOCL_ERROR, GOCL_ERROR_UNSUPPORTED,
                       "The frame has the negative stride %d", info->stride[plane]);
          return NULL;
        }
      if (!gocl_picture_layout_set_plane (layout, i, info->offset[plane],
                                          (gsize) info->stride[plane], error))
        return NULL;
    }
  return g_steal_pointer (&layout);
}

static gboolean
has_size (GoclPicture *picture, const GstVideoInfo *info)
{
  return gocl_picture_get_width (picture) == info->width &&
         gocl_picture_get_height (picture) == info->height;
}

GoclPicture *
gocl_gst_crop_picture (GoclPicture *whole,
                       GstBuffer *buffer,
                       const GstVideoInfo *info,
                       GError **error)
{
  const GstVideoCropMeta *crop = gst_buffer_get_video_crop_meta (buffer);
  g_autoptr (GoclPicture) part = NULL;

  /* Without crop metadata, a frame that is larger than its caps shows its top left corner. */
  if (crop == NULL)
    return has_size (whole, info)
               ? g_object_ref (whole)
               : gocl_picture_crop (whole, 0, 0, info->width, info->height, error);

  part = gocl_picture_crop (whole, (gint) crop->x, (gint) crop->y, (gint) crop->width,
                            (gint) crop->height, error);
  if (part == NULL || has_size (part, info))
    return g_steal_pointer (&part);
  return gocl_picture_resize (part, info->width, info->height, GOCL_RESIZE_FILTER_BILINEAR, error);
}
