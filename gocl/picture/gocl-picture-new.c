/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The constructors of pictures. */

#include "gocl/api/memory/gocl-buffer-private.h"
#include "gocl/picture/gocl-picture-private.h"

static GoclPicture *
load (GoclScope *scope, GoclStorage *storage, const GoclPictureLayout *layout)
{
  GoclPictureValue value;

  if (scope->error != NULL)
    return NULL;
  gocl_picture_value_load (&value, scope, storage, layout);
  return gocl_picture_wrap (scope, &value);
}

/**
 * gocl_picture_new_from_planes:
 * @context: a context
 * @layout: where the pixels are in @bytes
 * @bytes: the planes, which are held and not copied
 * @error: return location for an error
 *
 * Makes a picture, and starts writing @bytes to the device. It can be used at once. The padding of
 * the last row may be missing.
 *
 * Returns: (transfer full): the picture, or %NULL on error
 *
 * Since: 1.1
 */
GoclPicture *
gocl_picture_new_from_planes (GoclContext *context,
                              const GoclPictureLayout *layout,
                              GBytes *bytes,
                              GError **error)
{
  g_auto (GoclScope) scope = GOCL_SCOPE_INIT (error);
  g_autoptr (GBytes) used = NULL;
  GoclShape shape = { 1, { 0 } };
  gsize size;

  g_return_val_if_fail (layout != NULL && bytes != NULL, NULL);

  size = MIN (g_bytes_get_size (bytes), gocl_picture_layout_get_size (layout));
  if (!gocl_picture_layout_check_fit (layout, "data", size, &scope.error) ||
      !gocl_scope_enter (&scope, context) ||
      !gocl_context_state_check_size (scope.state, "A picture", size, &scope.error))
    return NULL;
  used = g_bytes_new_from_bytes (bytes, 0, size);
  shape.lengths[0] = (gint64) size;
  return load (&scope,
               gocl_expr_new_from_bytes (&scope, GOCL_ELEMENT (UINT8), &shape, used)->storage,
               layout);
}

/**
 * gocl_picture_new_from_bytes:
 * @context: a context
 * @format: the format of the pixels
 * @width: the pixels in a row
 * @height: the rows
 * @stride: the bytes from one row to the next, or 0 if there is no padding
 * @bytes: the pixels, which are held and not copied
 * @error: return location for an error
 *
 * Makes a picture, as gocl_picture_new_from_planes() does. A format with several planes needs a
 * @stride of 0.
 *
 * Returns: (transfer full): the picture, or %NULL on error
 *
 * Since: 1.1
 */
GoclPicture *
gocl_picture_new_from_bytes (GoclContext *context,
                             GoclPixelFormat format,
                             gint width,
                             gint height,
                             gsize stride,
                             GBytes *bytes,
                             GError **error)
{
  g_autoptr (GoclPictureLayout) layout = NULL;

  g_return_val_if_fail (bytes != NULL, NULL);

  if ((layout = gocl_picture_layout_new (format, width, height, error)) == NULL)
    return NULL;
  if (stride != 0 && gocl_picture_layout_get_n_planes (layout) > 1)
    gocl_invalid (error, "The format %s has several planes, so a layout must give its strides",
                  gocl_pixel_format_get_name (format));
  else if (stride == 0 && g_bytes_get_size (bytes) != gocl_picture_layout_get_size (layout))
    gocl_invalid (error,
                  "A picture of %d x %d pixels in %s has %" G_GSIZE_FORMAT
                  " bytes, not %" G_GSIZE_FORMAT,
                  width, height, gocl_pixel_format_get_name (format),
                  gocl_picture_layout_get_size (layout), g_bytes_get_size (bytes));
  else if (stride == 0 || gocl_picture_layout_set_plane (layout, 0, 0, stride, error))
    return gocl_picture_new_from_planes (context, layout, bytes, error);
  return NULL;
}

static GoclPicture *
new_for_buffer (GoclBuffer *buffer,
                const GoclPictureLayout *layout,
                gboolean copies,
                GError **error)
{
  g_auto (GoclScope) scope = GOCL_SCOPE_INIT (error);
  g_autoptr (GoclStorage) storage = NULL;
  g_autoptr (GoclStorage) copy = NULL;
  GoclMemory *memory;

  g_return_val_if_fail (GOCL_IS_BUFFER (buffer) && layout != NULL, NULL);

  memory = gocl_buffer_get_memory (buffer, &scope.error);
  if (memory == NULL || !gocl_memory_check_open (memory, &scope.error) ||
      !gocl_picture_layout_check_fit (layout, "buffer", memory->size, &scope.error) ||
      !gocl_scope_enter (&scope, gocl_buffer_get_context (buffer)))
    return NULL;

  storage = gocl_storage_new_take (gocl_memory_ref (memory));
  storage->is_lent = TRUE;
  if (copies)
    copy = gocl_storage_copy (storage, &scope, NULL);
  return load (&scope, copies ? copy : storage, layout);
}

/**
 * gocl_picture_new_from_buffer:
 * @buffer: a buffer
 * @layout: where the pixels are in @buffer
 * @error: return location for an error
 *
 * Makes a picture of what @buffer holds after the commands issued so far. The pixels are copied on the
 * device, so later writes to @buffer do not change the picture.
 *
 * Returns: (transfer full): the picture, or %NULL on error
 *
 * Since: 1.1
 */
GoclPicture *
gocl_picture_new_from_buffer (GoclBuffer *buffer, const GoclPictureLayout *layout, GError **error)
{
  return new_for_buffer (buffer, layout, TRUE, error);
}

/**
 * gocl_picture_new_over_buffer:
 * @buffer: a buffer
 * @layout: where the pixels are in @buffer
 * @error: return location for an error
 *
 * Makes a picture that reads @buffer itself, whenever a result is computed from it. This saves a copy,
 * but you must not issue a write to @buffer until you have asked for all of those results.
 *
 * Returns: (transfer full): the picture, or %NULL on error
 *
 * Since: 1.1
 */
GoclPicture *
gocl_picture_new_over_buffer (GoclBuffer *buffer, const GoclPictureLayout *layout, GError **error)
{
  return new_for_buffer (buffer, layout, FALSE, error);
}

/**
 * gocl_picture_new_from_tensor:
 * @tensor: a tensor of the shape (height, width) or (height, width, channels)
 * @error: return location for an error
 *
 * Makes a picture in the format that gocl_pixel_format_find() gives for the tensor. The two share
 * their memory until the tensor is assigned to.
 *
 * Returns: (transfer full): the picture, or %NULL on error
 *
 * Since: 1.1
 */
GoclPicture *
gocl_picture_new_from_tensor (GoclTensor *tensor, GError **error)
{
  g_auto (GoclScope) scope = GOCL_SCOPE_INIT (error);
  g_autoptr (GoclPictureLayout) layout = NULL;
  GoclExpr *x = gocl_tensor_unwrap (tensor, &scope);
  const gint64 *lengths;
  GoclPixelFormat format;
  GoclStorage *storage;

  if (x == NULL)
    return NULL;
  lengths = x->shape.lengths;
  if (x->shape.rank < 2 || x->shape.rank > 3 || (x->shape.rank == 3 && lengths[2] > 4))
    {
      gocl_scope_invalid (
          &scope,
          "A picture needs the shape (height, width) or (height, width, 1 to 4 channels), not %s",
          GOCL_SHAPE_TEXT (&x->shape));
      return NULL;
    }
  if (!gocl_pixel_format_find (x->element->dtype, x->shape.rank == 3 ? (guint) lengths[2] : 1,
                               &format, &scope.error) ||
      !gocl_picture_check_size (lengths[1], lengths[0], &scope.error) ||
      (storage = gocl_expr_evaluate (&scope, x)) == NULL ||
      !gocl_storage_check_real (storage, &scope, "A picture"))
    return NULL;
  layout = gocl_picture_layout_new (format, (gint) lengths[1], (gint) lengths[0], NULL);
  return load (&scope, storage, layout);
}

/**
 * gocl_picture_new_solid:
 * @context: a context
 * @format: the format of the pixels
 * @width: the pixels in a row
 * @height: the rows
 * @red: the red of the colour, from 0 to 1
 * @green: its green
 * @blue: its blue
 * @alpha: its opacity
 * @error: return location for an error
 *
 * Makes a picture of one colour, which takes no memory. It suits as a background, and as the input of
 * a gocl_picture_map() that draws.
 *
 * Returns: (transfer full): the picture, or %NULL on error
 *
 * Since: 1.1
 */
GoclPicture *
gocl_picture_new_solid (GoclContext *context,
                        GoclPixelFormat format,
                        gint width,
                        gint height,
                        gdouble red,
                        gdouble green,
                        gdouble blue,
                        gdouble alpha,
                        GError **error)
{
  g_auto (GoclScope) scope = GOCL_SCOPE_INIT (error);
  g_autoptr (GoclPictureLayout) layout =
      gocl_picture_layout_new (format, width, height, &scope.error);
  GoclShape shape = gocl_pixels_make_shape (width, height);
  gfloat color[] = { (gfloat) red, (gfloat) green, (gfloat) blue, (gfloat) alpha };
  GoclExpr *pixel;

  if (layout == NULL || !gocl_scope_enter (&scope, context))
    return NULL;
  pixel = gocl_pixels_convert (&scope, gocl_expr_new_vector (&scope, "float4", color),
                               gocl_pixel_type_get (format));
  return gocl_picture_wrap (
      &scope, &(GoclPictureValue){ .pixels = gocl_expr_broadcast (&scope, pixel, &shape),
                                   .layout = *layout });
}
