/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Frames as pictures, and pictures as frames, for applications. */

#include "gst/gocl-gst-memory.h"

/**
 * gocl_gst_picture_from_sample:
 * @sample: a sample whose frame is on the device
 * @error: return location for an error
 *
 * Gets the picture of a frame, with no copy and no wait. The picture stays valid after the sample is
 * dropped, and does not keep the frame from its pool.
 *
 * To get such samples, give an `appsink` the caps `video/x-raw(memory:GoclMemory)`.
 *
 * Returns: (transfer full): the picture, or %NULL on error
 *
 * Since: 1.1
 */
GoclPicture *
gocl_gst_picture_from_sample (GstSample *sample, GError **error)
{
  g_autoptr (GoclPicture) whole = NULL;
  g_autoptr (GoclPicture) shown = NULL;
  GoclGstMemory *memory;
  GstVideoInfo info, stored;
  GstBuffer *frame;

  g_return_val_if_fail (GST_IS_SAMPLE (sample), NULL);

  if (!gocl_gst_info_from_caps (&info, gst_sample_get_caps (sample), error))
    return NULL;
  frame = gst_sample_get_buffer (sample);
  if (frame != NULL && (memory = gocl_gst_memory_peek (frame)) != NULL)
    {
      stored = gocl_gst_info_for_buffer (&info, frame);
      whole = gocl_gst_memory_dup_picture (memory, &stored);
    }
  if (whole == NULL)
    {
      gocl_gst_invalid (error,
                        "The frame is not on the device: put goclupload before the sink, or give "
                        "the sink the caps video/x-raw(" GOCL_GST_CAPS_FEATURE_MEMORY ")");
      return NULL;
    }

  /* The conversion only makes a new handle, which the application may close. */
  shown = gocl_gst_crop_picture (whole, frame, &info, error);
  return shown != NULL ? gocl_picture_convert (shown, gocl_picture_get_format (shown), error)
                       : NULL;
}

/**
 * gocl_gst_buffer_from_picture:
 * @picture: a picture
 * @caps: the caps of the stream, which have the picture's size
 * @error: return location for an error
 *
 * Makes a frame for an `appsrc`, in the format and the colorimetry of @caps. It computes nothing and
 * does not wait. Gocl's elements use the picture itself if they have its context, and any other
 * element gets its bytes. Set the frame's times before you push it.
 *
 * Returns: (transfer full): the frame, or %NULL on error
 *
 * Since: 1.1
 */
GstBuffer *
gocl_gst_buffer_from_picture (GoclPicture *picture, GstCaps *caps, GError **error)
{
  g_autoptr (GoclPicture) converted = NULL;
  g_autoptr (GstAllocator) allocator = NULL;
  g_autoptr (GstBuffer) frame = NULL;
  GstVideoInfo info;

  g_return_val_if_fail (GOCL_IS_PICTURE (picture) && GST_IS_CAPS (caps), NULL);

  if (!gocl_gst_info_from_caps (&info, caps, error) ||
      (converted = gocl_picture_convert (picture, gocl_gst_info_get_format (&info), error)) == NULL)
    return NULL;
  if (gocl_picture_get_width (picture) != info.width ||
      gocl_picture_get_height (picture) != info.height)
    {
      gocl_gst_invalid (error, "The caps are for %d x %d pixels, but the picture has %d x %d",
                        info.width, info.height, gocl_picture_get_width (picture),
                        gocl_picture_get_height (picture));
      return NULL;
    }
  allocator = gocl_gst_allocator_new (gocl_picture_get_context (picture));
  frame = gst_buffer_new_allocate (allocator, info.size, NULL);
  return gocl_gst_memory_set_picture (gocl_gst_memory_peek (frame), converted, &info, error)
             ? g_steal_pointer (&frame)
             : NULL;
}
