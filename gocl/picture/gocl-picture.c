/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The handle and its properties. */

#include "gocl/api/core/gocl-error-private.h"
#include "gocl/api/program/gocl-argument-convert.h"
#include "gocl/picture/gocl-picture-private.h"
#include "gocl/picture/gocl-picture-resources.h"

/**
 * GoclPicture:
 *
 * A picture on a device: a size, a pixel format and colours.
 *
 * A picture never changes. Each operation returns a new one at once, and computes nothing until the
 * pixels are needed. Point operations and conversions then become part of the kernels beside them.
 * See [Pictures](pictures.html).
 *
 * Since: 1.1
 */
G_DEFINE_FINAL_TYPE (GoclPicture, gocl_picture, G_TYPE_OBJECT)

static void
drop_value (GoclPicture *self)
{
  g_clear_pointer (&self->value.pixels, gocl_expr_unref);
  g_clear_pointer (&self->value.codes, gocl_expr_unref);
  g_clear_pointer (&self->commands, g_ptr_array_unref);
}

static void
gocl_picture_finalize (GObject *object)
{
  GoclPicture *self = GOCL_PICTURE (object);

  drop_value (self);
  g_clear_pointer (&self->value.icc_profile, g_bytes_unref);
  g_clear_object (&self->context);
  G_OBJECT_CLASS (gocl_picture_parent_class)->finalize (object);
}

/* A pointer to numbers must point to one channel or to one whole pixel. */
static gboolean
check_pointer (GoclPixelFormat format, const GoclDataType *declared, GError **error)
{
  const GoclPixelType *pixel = gocl_pixel_type_get (format);
  const GoclScalar *channel = gocl_element_get_buffer_type (pixel->component);
  const GoclDataType *leaf = declared != NULL ? gocl_data_type_get_leaf (declared) : NULL;
  gboolean is_pixel, is_packed;

  if (leaf == NULL || leaf->kind != GOCL_DATA_KIND_NUMBER)
    return TRUE;
  is_pixel = !gocl_pixel_format_is_yuv (format) && leaf->size == pixel->n_channels * channel->size;
  is_packed = channel->size == 1 && leaf->number.width == 1 &&
              leaf->number.scalar->kind != GOCL_SCALAR_REAL;
  if (leaf->number.scalar == channel
          ? leaf->number.width == 1 || (is_pixel && leaf->number.width != 3)
          : is_pixel && is_packed)
    return TRUE;
  return gocl_invalid (error,
                       "a picture of the format %s cannot be read as %s%s. Use convert() for a "
                       "format that fits, or declare a pointer to %s",
                       gocl_pixel_format_get_name (format), leaf->name,
                       leaf->number.width == 3 ? ", which takes the room of four numbers" : "",
                       channel->name);
}

static GoclBuffer *
lend_to_kernel (GObject *object, const GoclArgumentTarget *target, GError **error)
{
  GoclPicture *self = GOCL_PICTURE (object);

  if (!target->parameter->is_const && target->parameter->kind != GOCL_PARAMETER_CONSTANT)
    gocl_invalid (error, "a picture never changes, so declare the pointer const, or pass a buffer");
  else if (self->context == NULL ||
           check_pointer (self->value.layout.format, target->parameter->data_type, error))
    return gocl_picture_lend (self, error);
  return NULL;
}

static void
gocl_picture_class_init (GoclPictureClass *klass)
{
  static const GoclLendFunc lend = lend_to_kernel;

  picture_register_resource ();
  gocl_argument_register_class (G_TYPE_FROM_CLASS (klass), &lend);
  G_OBJECT_CLASS (klass)->finalize = gocl_picture_finalize;
}

static void
gocl_picture_init (GoclPicture *self G_GNUC_UNUSED)
{
}

gboolean
gocl_picture_unwrap (GoclPicture *self, GoclScope *scope, GoclPictureValue *value)
{
  if (!GOCL_IS_PICTURE (self))
    return gocl_scope_invalid (scope, "An operand is not a picture");
  if (self->context == NULL)
    {
      gocl_error_not_constructed (self, "gocl_picture_new_from_bytes",
                                  gocl_scope_get_error (scope));
      return FALSE;
    }
  if (!gocl_scope_enter (scope, self->context))
    return FALSE;
  *value = self->value;
  return value->pixels != NULL || gocl_scope_invalid (scope, "The picture is closed");
}

GoclPicture *
gocl_picture_wrap (GoclScope *scope, const GoclPictureValue *value)
{
  GoclPicture *self;

  if (scope->error != NULL)
    return NULL;
  self = g_object_new (GOCL_TYPE_PICTURE, NULL);
  self->context = g_object_ref (scope->context);
  self->value = *value;
  gocl_expr_ref (value->pixels);
  if (value->codes != NULL)
    gocl_expr_ref (value->codes);
  if (value->icc_profile != NULL)
    g_bytes_ref (value->icc_profile);

  self->value.layout.width = gocl_pixels_get_width (value->pixels);
  self->value.layout.height = gocl_pixels_get_height (value->pixels);
  gocl_picture_layout_pack (&self->value.layout);
  return self;
}

GoclPicture *
gocl_picture_derive (GoclScope *scope, const GoclPictureValue *value, GoclExpr *pixels)
{
  GoclPictureValue derived = *value;

  if (pixels != value->pixels)
    derived.codes = NULL;
  derived.pixels = pixels;
  return gocl_picture_wrap (scope, &derived);
}

/**
 * gocl_picture_check_size:
 * @width: the pixels in a row
 * @height: the rows
 * @error: return location for an error
 *
 * Checks that a picture may have this size: 1 to 65,535 pixels along each side, and at most
 * 268,435,456 in all. Call it before you decode a file.
 *
 * Returns: whether it may
 *
 * Since: 1.1
 */
gboolean
gocl_picture_check_size (gint64 width, gint64 height, GError **error)
{
  if (width < 1 || height < 1)
    return gocl_invalid (
        error,
        "The width and the height of a picture must be at least 1, not %" G_GINT64_FORMAT
        " x %" G_GINT64_FORMAT,
        width, height);
  return (MAX (width, height) <= GOCL_MAX_PICTURE_SIDE &&
          width * height <= GOCL_MAX_PICTURE_PIXELS) ||
         gocl_fail (error, GOCL_ERROR_TOO_LARGE,
                    "A picture of %" G_GINT64_FORMAT " x %" G_GINT64_FORMAT
                    " pixels is too large: the limits are %d along a side, and %d in all",
                    width, height, GOCL_MAX_PICTURE_SIDE, GOCL_MAX_PICTURE_PIXELS);
}

/**
 * gocl_picture_with_icc_profile:
 * @self: a picture
 * @profile: (nullable): an ICC profile, or %NULL for none
 * @error: return location for an error
 *
 * Makes a picture with the same pixels and another profile. Operations pass the profile on to their
 * results, and never interpret it.
 *
 * Returns: (transfer full): the picture, or %NULL on error
 *
 * Since: 1.1
 */
GoclPicture *
gocl_picture_with_icc_profile (GoclPicture *self, GBytes *profile, GError **error)
{
  g_auto (GoclScope) scope = GOCL_SCOPE_INIT (error);
  GoclPictureValue value;

  if (!gocl_picture_unwrap (self, &scope, &value))
    return NULL;
  value.icc_profile = profile;
  return gocl_picture_wrap (&scope, &value);
}

/**
 * gocl_picture_get_context:
 * @self: a picture
 *
 * Gets the context that the picture lives in.
 *
 * Returns: (transfer none): the context
 *
 * Since: 1.1
 */
GoclContext *
gocl_picture_get_context (GoclPicture *self)
{
  g_return_val_if_fail (GOCL_IS_PICTURE (self), NULL);

  return self->context;
}

/**
 * gocl_picture_get_width:
 * @self: a picture
 *
 * Counts the pixels in a row.
 *
 * Returns: the width
 *
 * Since: 1.1
 */
gint
gocl_picture_get_width (GoclPicture *self)
{
  g_return_val_if_fail (GOCL_IS_PICTURE (self), 0);

  return self->value.layout.width;
}

/**
 * gocl_picture_get_height:
 * @self: a picture
 *
 * Counts the rows.
 *
 * Returns: the height
 *
 * Since: 1.1
 */
gint
gocl_picture_get_height (GoclPicture *self)
{
  g_return_val_if_fail (GOCL_IS_PICTURE (self), 0);

  return self->value.layout.height;
}

/**
 * gocl_picture_get_format:
 * @self: a picture
 *
 * Gets the format in which the pixels are read and stored.
 *
 * Returns: the format
 *
 * Since: 1.1
 */
GoclPixelFormat
gocl_picture_get_format (GoclPicture *self)
{
  g_return_val_if_fail (GOCL_IS_PICTURE (self), 0);

  return self->value.layout.format;
}

/**
 * gocl_picture_is_linear:
 * @self: a picture
 *
 * Tells whether gocl_picture_linear() was applied, and gocl_picture_srgb() not since.
 *
 * Returns: whether the values are known to be proportional to light
 *
 * Since: 1.1
 */
gboolean
gocl_picture_is_linear (GoclPicture *self)
{
  g_return_val_if_fail (GOCL_IS_PICTURE (self), FALSE);

  return self->value.is_linear;
}

/**
 * gocl_picture_get_icc_profile:
 * @self: a picture
 *
 * Gets the profile that gocl_picture_with_icc_profile() attached to this picture or to its input.
 *
 * Returns: (transfer none) (nullable): the profile, or %NULL
 *
 * Since: 1.1
 */
GBytes *
gocl_picture_get_icc_profile (GoclPicture *self)
{
  g_return_val_if_fail (GOCL_IS_PICTURE (self), NULL);

  return self->value.icc_profile;
}

/**
 * gocl_picture_dup_layout:
 * @self: a picture
 *
 * Makes a layout with the picture's format, size and colorimetry, and no padding.
 *
 * Returns: (transfer full) (nullable): the layout, or %NULL if no constructor made the picture
 *
 * Since: 1.1
 */
GoclPictureLayout *
gocl_picture_dup_layout (GoclPicture *self)
{
  g_return_val_if_fail (GOCL_IS_PICTURE (self), NULL);

  return self->context != NULL ? gocl_picture_layout_copy (&self->value.layout) : NULL;
}

/**
 * gocl_picture_close:
 * @self: a picture
 *
 * Drops the pixels of this handle without waiting for a garbage collector. Pictures that were made from
 * it keep working, and further operations on it fail.
 *
 * Since: 1.1
 */
void
gocl_picture_close (GoclPicture *self)
{
  g_auto (GoclScope) scope = GOCL_SCOPE_INIT (NULL);
  GoclPictureValue value;

  g_return_if_fail (GOCL_IS_PICTURE (self));

  if (gocl_picture_unwrap (self, &scope, &value))
    drop_value (self);
}
