/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gocl/gocl-types.h>

G_BEGIN_DECLS

/**
 * GoclImageType:
 * @GOCL_IMAGE_TYPE_IMAGE2D: `image2d_t`, with a width and a height
 * @GOCL_IMAGE_TYPE_IMAGE3D: `image3d_t`, with a width, a height and a depth
 * @GOCL_IMAGE_TYPE_IMAGE2D_ARRAY: `image2d_array_t`, with a width, a height and an array size
 * @GOCL_IMAGE_TYPE_IMAGE1D: `image1d_t`, with a width
 * @GOCL_IMAGE_TYPE_IMAGE1D_ARRAY: `image1d_array_t`, with a width and an array size
 * @GOCL_IMAGE_TYPE_IMAGE1D_BUFFER: `image1d_buffer_t`, with a width, stored in a buffer
 *
 * The dimensions of an image.
 */
typedef enum
{
  GOCL_IMAGE_TYPE_IMAGE2D,
  GOCL_IMAGE_TYPE_IMAGE3D,
  GOCL_IMAGE_TYPE_IMAGE2D_ARRAY,
  GOCL_IMAGE_TYPE_IMAGE1D,
  GOCL_IMAGE_TYPE_IMAGE1D_ARRAY,
  GOCL_IMAGE_TYPE_IMAGE1D_BUFFER,
} GoclImageType;

/**
 * GoclImageDesc:
 * @type: the dimensions
 * @width: pixels in a row
 * @height: rows, of a 2D or 3D image or a 2D array
 * @depth: slices, of a 3D image
 * @array_size: layers, of an array
 * @row_pitch: bytes from one row of the given pixels to the next, or 0 if they are packed
 * @slice_pitch: bytes from one slice or layer of them to the next, or 0 if they are packed
 *
 * The shape of an image. Sizes that @type does not have are 0 or 1.
 */
typedef struct _GoclImageDesc GoclImageDesc;

struct _GoclImageDesc
{
  GoclImageType type;
  gsize width;
  gsize height;
  gsize depth;
  gsize array_size;
  gsize row_pitch;
  gsize slice_pitch;
};

/**
 * GoclImageRegion:
 * @x: the first column
 * @y: the first row, or layer of a 1D array
 * @z: the first slice, or layer of a 2D array
 * @width: how many columns
 * @height: how many rows, or layers of a 1D array
 * @depth: how many slices, or layers of a 2D array
 *
 * A box of pixels. Sizes that the image's type does not have may be left 0. If another is 0 the
 * region is empty, and a command on it succeeds and does nothing.
 */
typedef struct _GoclImageRegion GoclImageRegion;

struct _GoclImageRegion
{
  gsize x;
  gsize y;
  gsize z;
  gsize width;
  gsize height;
  gsize depth;
};

#define GOCL_TYPE_IMAGE_DESC (gocl_image_desc_get_type ())
GOCL_AVAILABLE_IN_ALL
GType gocl_image_desc_get_type (void);

GOCL_AVAILABLE_IN_ALL
GoclImageDesc *gocl_image_desc_copy (const GoclImageDesc *self);
GOCL_AVAILABLE_IN_ALL
void gocl_image_desc_free (GoclImageDesc *self);

#define GOCL_TYPE_IMAGE_REGION (gocl_image_region_get_type ())
GOCL_AVAILABLE_IN_ALL
GType gocl_image_region_get_type (void);

GOCL_AVAILABLE_IN_ALL
GoclImageRegion *gocl_image_region_copy (const GoclImageRegion *self);
GOCL_AVAILABLE_IN_ALL
void gocl_image_region_free (GoclImageRegion *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GoclImageDesc, gocl_image_desc_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (GoclImageRegion, gocl_image_region_free)

G_END_DECLS
