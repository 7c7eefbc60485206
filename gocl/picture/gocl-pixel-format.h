/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Pixel formats as elements of expressions. The value of each is straight RGBA in a float4. */

#pragma once

#include "gocl/gocl-picture-layout.h"
#include "gocl/tensor/gocl-element.h"

typedef struct
{
  GoclElement element; /* its index counts pixels */
  GoclElement loose;   /* its index counts components, for rows that start between two pixels */
  const GoclElement *component;
  guint n_channels;
  gboolean has_alpha;
} GoclPixelType;

/* For a YUV format, this is the RGB type of the same depth that operations work in. */
const GoclPixelType *gocl_pixel_type_get (GoclPixelFormat format);

/* @element belongs to a pixel type. */
static inline const GoclPixelType *
gocl_pixel_type_of (const GoclElement *element)
{
  return (const GoclPixelType *) element;
}

/* The element for an OpenCL type such as "float4". */
const GoclElement *gocl_element_for_name (const gchar *name);

gboolean gocl_pixel_format_check (GoclPixelFormat format, GError **error);

/* The nick of @value, or NULL. It is static. */
const gchar *gocl_enum_get_nick (GType type, gint value);

#define GOCL_MAX_PLANES 3

struct _GoclPictureLayout
{
  GoclPixelFormat format;
  gint width;
  gint height;
  GoclYuvMatrix matrix;
  GoclYuvRange range;
  gsize offsets[GOCL_MAX_PLANES];
  gsize strides[GOCL_MAX_PLANES];
};

/* Gives @layout tight rows and planes for its format and size. */
void gocl_picture_layout_pack (GoclPictureLayout *layout);
gboolean gocl_picture_layout_is_packed (const GoclPictureLayout *layout);

/* Checks that the pixels are within @size bytes of @what: "buffer". */
gboolean gocl_picture_layout_check_fit (const GoclPictureLayout *layout,
                                        const gchar *what,
                                        gsize size,
                                        GError **error);
