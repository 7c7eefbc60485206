/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/picture/gocl-picture-private.h"

#include <string.h>

/* Kernels address the planes of a YUV format with an int. Other layouts stay far from an overflow. */
#define MAX_YUV_BYTES ((guint64) G_MAXINT32)
#define MAX_BYTES MIN ((guint64) 1 << 40, G_MAXSSIZE)

/**
 * GoclPictureLayout:
 *
 * Where the pixels of a picture are in one block of memory: their format and size, the offset and
 * the stride of each plane, and the colorimetry of a YUV format.
 *
 * Since: 1.1
 */
G_DEFINE_BOXED_TYPE (GoclPictureLayout,
                     gocl_picture_layout,
                     gocl_picture_layout_copy,
                     gocl_picture_layout_free)

static gsize
count_rows (const GoclPictureLayout *self, guint plane)
{
  return plane == 0 ? (gsize) self->height : ((gsize) self->height + 1) / 2;
}

static gsize
get_row_size (const GoclPictureLayout *self, guint plane)
{
  const GoclPixelType *type = gocl_pixel_type_get (self->format);
  gsize width = (gsize) self->width, n_pairs = (width + 1) / 2;

  if (!gocl_pixel_format_is_yuv (self->format))
    return width * type->element.size;
  if (self->format == GOCL_PIXEL_FORMAT_YUY2)
    return 4 * n_pairs;
  if (plane == 0)
    return width * type->component->size;
  return self->format == GOCL_PIXEL_FORMAT_I420 ? n_pairs : 2 * n_pairs * type->component->size;
}

void
gocl_picture_layout_pack (GoclPictureLayout *self)
{
  gsize offset = 0;

  for (guint i = 0; i < GOCL_MAX_PLANES; i++)
    {
      gboolean exists = i < gocl_picture_layout_get_n_planes (self);

      self->offsets[i] = exists ? offset : 0;
      self->strides[i] = exists ? get_row_size (self, i) : 0;
      offset += self->strides[i] * count_rows (self, i);
    }
}

gboolean
gocl_picture_layout_is_packed (const GoclPictureLayout *self)
{
  GoclPictureLayout packed = *self;

  gocl_picture_layout_pack (&packed);
  return memcmp (packed.offsets, self->offsets, sizeof packed.offsets) == 0 &&
         memcmp (packed.strides, self->strides, sizeof packed.strides) == 0;
}

gboolean
gocl_picture_layout_check_fit (const GoclPictureLayout *self,
                               const gchar *what,
                               gsize size,
                               GError **error)
{
  gsize needed = 0;

  for (guint i = 0; i < gocl_picture_layout_get_n_planes (self); i++)
    needed = MAX (needed, self->offsets[i] + (count_rows (self, i) - 1) * self->strides[i] +
                              get_row_size (self, i));
  return size >= needed ||
         gocl_invalid (error,
                       "A picture of %d x %d pixels in %s with this layout needs %" G_GSIZE_FORMAT
                       " bytes, but the %s has %" G_GSIZE_FORMAT,
                       self->width, self->height, gocl_pixel_format_get_name (self->format), needed,
                       what, size);
}

/**
 * gocl_picture_layout_new:
 * @format: the format of the pixels
 * @width: the pixels in a row
 * @height: the rows
 * @error: return location for an error
 *
 * Makes a layout with no padding between rows or planes. Its colorimetry is BT.709 with the limited
 * range.
 *
 * Returns: (transfer full): the layout, or %NULL on error
 *
 * Since: 1.1
 */
GoclPictureLayout *
gocl_picture_layout_new (GoclPixelFormat format, gint width, gint height, GError **error)
{
  GoclPictureLayout layout = {
    .format = format, .width = width, .height = height, .matrix = GOCL_YUV_MATRIX_BT709
  };

  if (!gocl_pixel_format_check (format, error) || !gocl_picture_check_size (width, height, error))
    return NULL;
  gocl_picture_layout_pack (&layout);
  return gocl_picture_layout_copy (&layout);
}

/**
 * gocl_picture_layout_copy:
 * @self: a layout
 *
 * Copies a layout.
 *
 * Returns: (transfer full): the copy
 *
 * Since: 1.1
 */
GoclPictureLayout *
gocl_picture_layout_copy (const GoclPictureLayout *self)
{
  return g_memdup2 (self, sizeof *self);
}

/**
 * gocl_picture_layout_free: (skip)
 * @self: a layout
 *
 * Frees a layout.
 *
 * Since: 1.1
 */
void
gocl_picture_layout_free (GoclPictureLayout *self)
{
  g_free (self);
}

/**
 * gocl_picture_layout_set_plane:
 * @self: a layout
 * @plane: the number of a plane, from 0
 * @offset: the bytes before its first row
 * @stride: the bytes from one row to the next
 * @error: return location for an error
 *
 * Places one plane, and leaves the others where they are. Both numbers must be multiples of the size
 * of a channel.
 *
 * Returns: whether it succeeded
 *
 * Since: 1.1
 */
gboolean
gocl_picture_layout_set_plane (GoclPictureLayout *self,
                               guint plane,
                               gsize offset,
                               gsize stride,
                               GError **error)
{
  const gchar *name;
  guint64 limit;
  guint unit;

  g_return_val_if_fail (self != NULL, FALSE);

  name = gocl_pixel_format_get_name (self->format);
  limit = gocl_pixel_format_is_yuv (self->format) ? MAX_YUV_BYTES : MAX_BYTES;
  unit = gocl_pixel_type_get (self->format)->component->size;
  if (plane >= gocl_picture_layout_get_n_planes (self))
    return gocl_invalid (error, "The format %s has no plane %u", name, plane);
  if (stride < get_row_size (self, plane))
    return gocl_invalid (
        error, "The stride %" G_GSIZE_FORMAT " is less than the %" G_GSIZE_FORMAT " bytes of a row",
        stride, get_row_size (self, plane));
  if (offset % unit != 0 || stride % unit != 0)
    return gocl_invalid (error, "The offset and the stride of %s must be multiples of %u bytes",
                         name, unit);
  if (offset > limit || stride > (limit - offset) / count_rows (self, plane))
    return gocl_fail (
        error, GOCL_ERROR_TOO_LARGE,
        "With that offset and stride the plane ends past the limit of %" G_GUINT64_FORMAT " bytes",
        limit);

  self->offsets[plane] = offset;
  self->strides[plane] = stride;
  return TRUE;
}

/**
 * gocl_picture_layout_set_colorimetry:
 * @self: a layout
 * @matrix: how luma and chroma follow from red, green and blue
 * @range: the codes in use
 *
 * Says what the codes of a YUV format mean. A picture keeps this for when it is next written as YUV.
 *
 * Since: 1.1
 */
void
gocl_picture_layout_set_colorimetry (GoclPictureLayout *self,
                                     GoclYuvMatrix matrix,
                                     GoclYuvRange range)
{
  g_return_if_fail (self != NULL);
  g_return_if_fail ((guint) matrix <= GOCL_YUV_MATRIX_BT2020 &&
                    (guint) range <= GOCL_YUV_RANGE_FULL);

  self->matrix = matrix;
  self->range = range;
}

/**
 * gocl_picture_layout_get_n_planes:
 * @self: a layout
 *
 * Counts the planes of the layout's format.
 *
 * Returns: 1 to 3
 *
 * Since: 1.1
 */
guint
gocl_picture_layout_get_n_planes (const GoclPictureLayout *self)
{
  g_return_val_if_fail (self != NULL, 0);

  if (self->format == GOCL_PIXEL_FORMAT_I420)
    return 3;
  return self->format == GOCL_PIXEL_FORMAT_NV12 || self->format == GOCL_PIXEL_FORMAT_P010 ? 2 : 1;
}

/**
 * gocl_picture_layout_get_offset:
 * @self: a layout
 * @plane: the number of a plane
 *
 * Gets where a plane begins.
 *
 * Returns: the bytes before its first row, or 0 if there is no such plane
 *
 * Since: 1.1
 */
gsize
gocl_picture_layout_get_offset (const GoclPictureLayout *self, guint plane)
{
  g_return_val_if_fail (self != NULL, 0);

  return plane < GOCL_MAX_PLANES ? self->offsets[plane] : 0;
}

/**
 * gocl_picture_layout_get_stride:
 * @self: a layout
 * @plane: the number of a plane
 *
 * Gets the distance between the rows of a plane.
 *
 * Returns: the bytes from one row to the next, or 0 if there is no such plane
 *
 * Since: 1.1
 */
gsize
gocl_picture_layout_get_stride (const GoclPictureLayout *self, guint plane)
{
  g_return_val_if_fail (self != NULL, 0);

  return plane < GOCL_MAX_PLANES ? self->strides[plane] : 0;
}

/**
 * gocl_picture_layout_get_size:
 * @self: a layout
 *
 * Gets the size of a block that holds all planes, with the padding of their last rows.
 *
 * Returns: the size in bytes
 *
 * Since: 1.1
 */
gsize
gocl_picture_layout_get_size (const GoclPictureLayout *self)
{
  gsize size = 0;

  g_return_val_if_fail (self != NULL, 0);

  for (guint i = 0; i < GOCL_MAX_PLANES; i++)
    size = MAX (size, self->offsets[i] + count_rows (self, i) * self->strides[i]);
  return size;
}
