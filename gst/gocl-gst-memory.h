/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The memory of a frame: a picture on the device, pinned bytes on the host, or both. Mapping it
 * downloads the picture if that has not been done, and mapping it for writing drops the picture. */

#pragma once

#include "gst/gocl-gst-format.h"

typedef struct _GoclGstMemory GoclGstMemory;

/* Replaces *@buffer with a new one, unless it has @size bytes. */
gboolean
gocl_gst_ensure_buffer (GoclBuffer **buffer, GoclContext *context, gsize size, GError **error);

/* Its memory pins no bytes until they are needed. */
GstAllocator *gocl_gst_allocator_new (GoclContext *context);

/* Returns the one memory of @buffer, or NULL if it has others, or only a part of one. */
GoclGstMemory *gocl_gst_memory_peek (GstBuffer *buffer);

/* Makes @picture the content, whose bytes are laid out as @info says. This computes nothing. */
gboolean gocl_gst_memory_set_picture (GoclGstMemory *self,
                                      GoclPicture *picture,
                                      const GstVideoInfo *info,
                                      GError **error);

/* Returns NULL if it has no picture, or @info would read the bytes as another one. */
GoclPicture *gocl_gst_memory_dup_picture (GoclGstMemory *self, const GstVideoInfo *info);
void gocl_gst_memory_drop_picture (GoclGstMemory *self);

GoclContext *gocl_gst_memory_get_context (GoclGstMemory *self);

/* Sets *@picture to the content, and starts an upload on @queue unless that has been done. Sets it
 * to NULL if the memory has a picture of another layout. */
gboolean gocl_gst_memory_upload (GoclGstMemory *self,
                                 const GstVideoInfo *info,
                                 GoclQueue *queue,
                                 GoclPicture **picture,
                                 GError **error);

/* These start computing the picture. The second also downloads it on @queue, and then drops it. */
gboolean gocl_gst_memory_evaluate (GoclGstMemory *self, GError **error);
gboolean gocl_gst_memory_move_to_host (GoclGstMemory *self, GoclQueue *queue, GError **error);

/* Waits for what one of those two has started. */
gboolean gocl_gst_memory_wait (GoclGstMemory *self, GCancellable *cancellable, GError **error);
