/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gocl/engine/gocl-context-state.h"
#include "gocl/gocl-image-desc.h"

#define GOCL_N_IMAGE_TYPES (GOCL_IMAGE_TYPE_IMAGE1D_BUFFER + 1)

gboolean gocl_image_type_check (GoclImageType type, GError **error);
cl_mem_object_type gocl_image_type_to_cl (GoclImageType type);

/* As a kernel declares it: "image2d_t". */
const gchar *gocl_image_type_get_name (GoclImageType type);

/* The number of coordinates, the layer of an array included. */
guint gocl_image_type_get_dims (GoclImageType type);

/* Checks the type and the sizes against the limits of @context. @extent gets the number of
 * columns, rows and slices, with the layers of an array where a region has them. */
gboolean gocl_image_desc_check (const GoclImageDesc *self,
                                GoclContextState *context,
                                gsize extent[3],
                                GError **error);
