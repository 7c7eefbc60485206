/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What a context can do with images. It is asked when the context is made, so that making an image
 * can be checked without a call to the driver. */

#pragma once

#include "gocl/driver/gocl-device-query.h"

typedef struct
{
  /* The least of the devices that have images, or 0 if none has. */
  gsize max_2d[2];
  gsize max_3d[3];
  gsize max_array_size;
  gsize max_buffer_size;

  gpointer gl_context; /* the GL context that the driver shares textures with, or NULL */
  GHashTable *formats;
} GoclImageSupport;

/* Waits for the driver. What it does not answer counts as unsupported. @infos: GoclDeviceInfo. */
/* The result is incomplete if this sets @oom_error: see gocl_cl_try(). */
GoclImageSupport *
gocl_image_support_query (cl_context context, GPtrArray *infos, GError **oom_error);
void gocl_image_support_free (GoclImageSupport *support);

/* @access is one of CL_MEM_READ_WRITE, _WRITE_ONLY and _READ_ONLY. */
const cl_image_format *gocl_image_support_get_formats (const GoclImageSupport *support,
                                                       cl_mem_object_type type,
                                                       cl_mem_flags access,
                                                       gsize *n_formats);
