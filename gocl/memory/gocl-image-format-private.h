/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gocl/engine/gocl-context-state.h"
#include "gocl/gocl-image-format.h"

/* Returns FALSE for a format of an extension, which Gocl has no name for. */
gboolean gocl_image_format_from_cl (const cl_image_format *format, GoclImageFormat *converted);

/* Fails unless OpenCL defines the format. */
gboolean gocl_image_format_check (const GoclImageFormat *self, GError **error);

/* Fails unless @context has it, and then names the nearest that it has. */
gboolean gocl_image_format_check_support (const GoclImageFormat *self,
                                          GoclContextState *context,
                                          cl_mem_object_type type,
                                          cl_mem_flags access,
                                          GError **error);

/* Converts @color to the four floats or integers that clEnqueueFillImage() takes. */
gboolean gocl_image_format_convert_color (const GoclImageFormat *self,
                                          const gdouble color[4],
                                          cl_uint4 *converted,
                                          GError **error);

static inline gboolean
gocl_image_format_equal (const GoclImageFormat *self, const GoclImageFormat *other)
{
  return self->order == other->order && self->type == other->type;
}
