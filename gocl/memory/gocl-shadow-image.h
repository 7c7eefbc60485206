/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* An image that takes the place of another for one launch, where the driver cannot give the kernel
 * the original. The pixels are copied to it before the launch, and back after. */

#pragma once

#include "gocl/memory/gocl-image-memory.h"

typedef struct
{
  GoclImageMemory *image; /* held by the launch */
  cl_mem handle;
  cl_mem buffer; /* that stores it, or NULL if it is not the image of a buffer */
} GoclShadowImage;

/* Sets @can to whether the driver makes a working image over @buffer, which is ready. */
cl_int gocl_shadow_image_probe (GoclMemory *buffer, gboolean *can);

/* In all of these, @is_alone says that the launch has no other buffer or image. */
gboolean gocl_shadow_image_check (GoclImageMemory *image, gboolean is_alone, GError **error);

/* For an image that is ready. */
gboolean gocl_shadow_image_is_needed (GoclImageMemory *image, gboolean is_alone);

/* Makes it, and enqueues the copy to it. Clear it even if this fails. */
cl_int gocl_shadow_image_init (GoclShadowImage *self,
                               GoclImageMemory *image,
                               gboolean is_alone,
                               cl_command_queue queue);

/* It may wait for the device, and then leaves @event as it is. */
cl_int gocl_shadow_image_copy_back (GoclShadowImage *self, cl_command_queue queue, cl_event *event);

/* Only once the device is done: PoCL 3.1 lets a launch use the image of a buffer unretained. */
void gocl_shadow_image_clear (GoclShadowImage *self);
