/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Makes a picture of each frame that comes to an element. One streaming thread uses it at a time. */

#pragma once

#include "gst/gocl-gst-format.h"

/* One frame is filled while the second is uploaded, and the third waits for the kernels' queue. */
#define GOCL_GST_N_UPLOADS 3

typedef struct _GoclGstInput GoclGstInput;

GoclGstInput *gocl_gst_input_new (GoclDevice *device, GError **error);

/* Waits until the uploads are done with their frames. */
void gocl_gst_input_free (GoclGstInput *self);

/* Starts an upload if @frame is not on the device. The picture has the size of @info. */
GoclPicture *gocl_gst_input_read (GoclGstInput *self,
                                  GstBuffer *frame,
                                  const GstVideoInfo *info,
                                  GError **error);
