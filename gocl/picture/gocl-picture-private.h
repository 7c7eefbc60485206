/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gocl/gocl-picture-operations.h"
#include "gocl/picture/gocl-pixel-format.h"
#include "gocl/tensor/gocl-tensor-private.h"

/* docs/reference/pictures.md states these for users. */
#define GOCL_MAX_PICTURE_SIDE 65535
#define GOCL_MAX_PICTURE_PIXELS (1 << 28)

/* The value of a picture. A copy of this struct borrows its pointers, for the length of a scope. */
typedef struct
{
  /* Its shape is (height, width), and its element belongs to a GoclPixelType: that of the format,
   * or a deeper one while the values are linear. */
  GoclExpr *pixels;

  /* Y, U and V as they were given, for each pixel, or NULL. Writing them again loses nothing. */
  GoclExpr *codes;

  GoclPictureLayout layout; /* packed */
  gboolean is_linear;
  GBytes *icc_profile; /* or NULL */
} GoclPictureValue;

/* All is zero in a picture that a script made with "new". */
struct _GoclPicture
{
  GObject parent_instance;
  GoclContext *context;
  GoclPictureValue
      value; /* the scopes' lock guards its expressions, which are NULL once it is closed */
  GPtrArray *commands; /* those of the last read or wait, or NULL; the same lock guards it */
};

/* Enters @scope, and copies the value. */
gboolean gocl_picture_unwrap (GoclPicture *self, GoclScope *scope, GoclPictureValue *value);

/* Returns a new handle, or NULL if @scope has an error. */
GoclPicture *gocl_picture_wrap (GoclScope *scope, const GoclPictureValue *value);

/* The same for a picture like @value with other @pixels, which are NULL only after an error. */
GoclPicture *
gocl_picture_derive (GoclScope *scope, const GoclPictureValue *value, GoclExpr *pixels);

static inline gint
gocl_pixels_get_width (const GoclExpr *pixels)
{
  return (gint) pixels->shape.lengths[1];
}

static inline gint
gocl_pixels_get_height (const GoclExpr *pixels)
{
  return (gint) pixels->shape.lengths[0];
}

static inline GoclShape
gocl_pixels_make_shape (gint width, gint height)
{
  return (GoclShape){ 2, { height, width } };
}

/* A scalar expression of an OpenCL type, from an array of its components. */
#define gocl_expr_new_vector(scope, type, components)                                              \
  gocl_expr_new_scalar ((scope), gocl_element_for_name (type), (components))
#define gocl_expr_new_float(scope, number)                                                         \
  gocl_expr_new_real ((scope), GOCL_ELEMENT (FLOAT32), (number), 0)
#define gocl_expr_new_int(scope, number)                                                           \
  gocl_expr_new_integer ((scope), GOCL_ELEMENT (INT32), (number))

/* gocl-picture-planes.c: between pixels and memory. */

GoclExpr *gocl_pixels_convert (GoclScope *scope, GoclExpr *pixels, const GoclPixelType *type);

/* Sets @value to the picture that @storage holds in @layout. */
void gocl_picture_value_load (GoclPictureValue *value,
                              GoclScope *scope,
                              GoclStorage *storage,
                              const GoclPictureLayout *layout);

/* Writes the pixels to @target, and leaves the padding alone. */
void gocl_picture_value_store (const GoclPictureValue *value,
                               GoclScope *scope,
                               GoclStorage *target,
                               const GoclPictureLayout *layout);

/* An expression whose storage is the picture in @layout, which is packed. */
GoclExpr *gocl_picture_value_pack (const GoclPictureValue *value,
                                   GoclScope *scope,
                                   const GoclPictureLayout *layout);

/* Returns @given, or the layout of @value for NULL. Returns NULL if the sizes differ. */
const GoclPictureLayout *gocl_picture_value_check_layout (const GoclPictureValue *value,
                                                          GoclScope *scope,
                                                          const GoclPictureLayout *given);

/* gocl-picture-yuv.c */

void gocl_yuv_decode (GoclPictureValue *value,
                      GoclScope *scope,
                      GoclExpr *pointer,
                      const GoclPictureLayout *layout);

/* Its elements are the components of @layout. It must be the root of an evaluation. */
GoclExpr *
gocl_yuv_encode (const GoclPictureValue *value, GoclScope *scope, const GoclPictureLayout *layout);

/* gocl-picture-device.c: the memory of @self for a kernel that only reads it. */
GoclBuffer *gocl_picture_lend (GoclPicture *self, GError **error);
