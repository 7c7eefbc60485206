/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Between the pixels of a picture and the planes in which they are stored. */

#include "gocl/picture/gocl-picture-private.h"

GoclExpr *
gocl_pixels_convert (GoclScope *scope, GoclExpr *pixels, const GoclPixelType *type)
{
  if (pixels->element == &type->element)
    return pixels;
  return gocl_expr_new_apply (scope, &type->element, "$0", TRUE, &pixels, 1);
}

/* Returns the index of each pixel of the one plane, and sets the element that the index is for. */
static GoclExpr *
new_places (GoclScope *scope, const GoclPictureLayout *layout, const GoclElement **element)
{
  const GoclPixelType *type = gocl_pixel_type_get (layout->format);
  gboolean is_aligned =
      layout->offsets[0] % type->element.size == 0 && layout->strides[0] % type->element.size == 0;
  gsize unit = is_aligned ? type->element.size : type->loose.size;
  GoclShape all = { 1, { (gint64) (gocl_picture_layout_get_size (layout) / unit + 1) } };
  GoclStrides strides = { gocl_pixels_make_shape (layout->width, layout->height),
                          (gint64) (layout->offsets[0] / unit),
                          { (gint64) (layout->strides[0] / unit),
                            (gint64) (type->element.size / unit) } };

  *element = is_aligned ? &type->element : &type->loose;
  return gocl_expr_new_view (scope, gocl_expr_new_iota (scope, &all), &strides);
}

void
gocl_picture_value_load (GoclPictureValue *value,
                         GoclScope *scope,
                         GoclStorage *storage,
                         const GoclPictureLayout *layout)
{
  const GoclPixelType *type = gocl_pixel_type_get (layout->format);
  GoclShape shape = gocl_pixels_make_shape (layout->width, layout->height);
  GoclShape all = { 1, { (gint64) (storage->memory->size / type->component->size) } };
  gboolean is_yuv = gocl_pixel_format_is_yuv (layout->format);
  const GoclElement *element;
  GoclExpr *pointer, *places;

  *value = (GoclPictureValue){ .layout = *layout };
  if (!is_yuv && gocl_picture_layout_is_packed (layout) &&
      storage->memory->size == gocl_picture_layout_get_size (layout))
    {
      value->pixels = gocl_expr_new_data (scope, &type->element, &shape, storage);
      return;
    }

  pointer =
      gocl_expr_new_pointer (scope, gocl_expr_new_data (scope, type->component, &all, storage));
  if (is_yuv)
    {
      gocl_yuv_decode (value, scope, pointer, layout);
      return;
    }
  places = new_places (scope, layout, &element);
  value->pixels = gocl_expr_new_apply (scope, &type->element, element->load, TRUE,
                                       GOCL_EXPRS (pointer, places));
}

GoclExpr *
gocl_picture_value_pack (const GoclPictureValue *value,
                         GoclScope *scope,
                         const GoclPictureLayout *layout)
{
  if (gocl_pixel_format_is_yuv (layout->format))
    return gocl_yuv_encode (value, scope, layout);
  return gocl_pixels_convert (scope, value->pixels, gocl_pixel_type_get (layout->format));
}

void
gocl_picture_value_store (const GoclPictureValue *value,
                          GoclScope *scope,
                          GoclStorage *target,
                          const GoclPictureLayout *layout)
{
  GoclExpr *values = value->pixels, *places;
  const GoclElement *element;

  if (gocl_pixel_format_is_yuv (layout->format))
    {
      values = gocl_yuv_encode (value, scope, layout);
      places = gocl_expr_new_iota (scope, &values->shape);
    }
  else
    {
      places = new_places (scope, layout, &element);
      if (element != values->element)
        values = gocl_expr_new_apply (scope, element, "$0", TRUE, &values, 1);
    }
  gocl_expr_evaluate_into (scope, target, places, values);
}

const GoclPictureLayout *
gocl_picture_value_check_layout (const GoclPictureValue *value,
                                 GoclScope *scope,
                                 const GoclPictureLayout *given)
{
  const GoclPictureLayout *own = &value->layout;

  if (given == NULL)
    return own;
  if (given->width == own->width && given->height == own->height)
    return given;
  gocl_scope_invalid (scope, "The layout is for %d x %d pixels, but the picture has %d x %d",
                      given->width, given->height, own->width, own->height);
  return NULL;
}
