/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/memory/gocl-image-desc-private.h"

typedef enum
{
  EXTENT_WIDTH,
  EXTENT_HEIGHT,
  EXTENT_DEPTH,
  EXTENT_LAYERS,
  N_EXTENTS
} Size;

static const struct
{
  const gchar *name;
  guint dims;
  Size axes[3];
} types[GOCL_N_IMAGE_TYPES] = {
  [GOCL_IMAGE_TYPE_IMAGE2D] = { "image2d_t", 2, { EXTENT_WIDTH, EXTENT_HEIGHT } },
  [GOCL_IMAGE_TYPE_IMAGE3D] = { "image3d_t", 3, { EXTENT_WIDTH, EXTENT_HEIGHT, EXTENT_DEPTH } },
  [GOCL_IMAGE_TYPE_IMAGE2D_ARRAY] = { "image2d_array_t",
                                      3,
                                      { EXTENT_WIDTH, EXTENT_HEIGHT, EXTENT_LAYERS } },
  [GOCL_IMAGE_TYPE_IMAGE1D] = { "image1d_t", 1, { EXTENT_WIDTH } },
  [GOCL_IMAGE_TYPE_IMAGE1D_ARRAY] = { "image1d_array_t", 2, { EXTENT_WIDTH, EXTENT_LAYERS } },
  [GOCL_IMAGE_TYPE_IMAGE1D_BUFFER] = { "image1d_buffer_t", 1, { EXTENT_WIDTH } },
};

G_DEFINE_BOXED_TYPE (GoclImageDesc, gocl_image_desc, gocl_image_desc_copy, gocl_image_desc_free)
G_DEFINE_BOXED_TYPE (GoclImageRegion,
                     gocl_image_region,
                     gocl_image_region_copy,
                     gocl_image_region_free)

gboolean
gocl_image_type_check (GoclImageType type, GError **error)
{
  return (guint) type < GOCL_N_IMAGE_TYPES ||
         gocl_invalid (error, "%u is not a GoclImageType", type);
}

G_STATIC_ASSERT (CL_MEM_OBJECT_IMAGE2D + GOCL_IMAGE_TYPE_IMAGE1D_BUFFER ==
                 CL_MEM_OBJECT_IMAGE1D_BUFFER);

cl_mem_object_type
gocl_image_type_to_cl (GoclImageType type)
{
  return CL_MEM_OBJECT_IMAGE2D + type;
}

const gchar *
gocl_image_type_get_name (GoclImageType type)
{
  return types[type].name;
}

guint
gocl_image_type_get_dims (GoclImageType type)
{
  return types[type].dims;
}

static gsize
get_limit (const GoclImageSupport *support, GoclImageType type, Size size)
{
  if (size == EXTENT_LAYERS)
    return support->max_array_size;
  if (type == GOCL_IMAGE_TYPE_IMAGE1D_BUFFER)
    return support->max_buffer_size;
  return type == GOCL_IMAGE_TYPE_IMAGE3D ? support->max_3d[size] : support->max_2d[size];
}

gboolean
gocl_image_desc_check (const GoclImageDesc *self,
                       GoclContextState *context,
                       gsize extent[3],
                       GError **error)
{
  static const gchar *const names[N_EXTENTS] = { "width", "height", "depth", "array size" };
  gsize sizes[N_EXTENTS] = { self->width, self->height, self->depth, self->array_size };
  const gchar *device = context->devices[0].info->name;

  if (!gocl_image_type_check (self->type, error))
    return FALSE;
  if (context->images->max_2d[0] == 0)
    return gocl_fail (error, GOCL_ERROR_UNSUPPORTED, "%s has no images", device);

  extent[1] = extent[2] = 1;
  for (guint i = 0; i < types[self->type].dims; i++)
    {
      Size size = types[self->type].axes[i];
      gsize limit = get_limit (context->images, self->type, size);

      extent[i] = sizes[size];
      sizes[size] = 0;
      if (extent[i] == 0 || extent[i] > G_MAXSSIZE)
        return gocl_invalid (error, "The %s of an %s must be at least 1, not %" G_GSSIZE_FORMAT,
                             names[size], types[self->type].name, (gssize) extent[i]);
      if (extent[i] > limit)
        return gocl_fail (error, GOCL_ERROR_TOO_LARGE,
                          "The %s %" G_GSIZE_FORMAT
                          " is too large: for an %s, %s allows %" G_GSIZE_FORMAT,
                          names[size], extent[i], types[self->type].name, device, limit);
    }

  for (guint size = 0; size < N_EXTENTS; size++)
    if (sizes[size] > 1)
      return gocl_invalid (error, "An %s has no %s, but %" G_GSIZE_FORMAT " is given",
                           types[self->type].name, names[size], sizes[size]);
  return TRUE;
}

/**
 * gocl_image_desc_copy:
 * @self: a description
 *
 * Copies a description.
 *
 * Returns: (transfer full): the copy
 */
GoclImageDesc *
gocl_image_desc_copy (const GoclImageDesc *self)
{
  return g_memdup2 (self, sizeof *self);
}

/**
 * gocl_image_desc_free: (skip)
 * @self: a description
 *
 * Frees a description.
 */
void
gocl_image_desc_free (GoclImageDesc *self)
{
  g_free (self);
}

/**
 * gocl_image_region_copy:
 * @self: a region
 *
 * Copies a region.
 *
 * Returns: (transfer full): the copy
 */
GoclImageRegion *
gocl_image_region_copy (const GoclImageRegion *self)
{
  return g_memdup2 (self, sizeof *self);
}

/**
 * gocl_image_region_free: (skip)
 * @self: a region
 *
 * Frees a region.
 */
void
gocl_image_region_free (GoclImageRegion *self)
{
  g_free (self);
}
