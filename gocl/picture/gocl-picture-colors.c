/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The operations on each pixel's colour, and compositing. */

#include "gocl/picture/gocl-cube.h"
#include "gocl/picture/gocl-operation.h"
#include "gocl/picture/gocl-pixel-kernel.h"

#include <math.h>

/* The intervals of a curve's table. As a multiple of 255, it has an entry for each 8-bit level. */
#define CURVE_INTERVALS (4 * 255)

#define new_point_operation(scope, pixels, text, ...)                                              \
  gocl_expr_new_apply ((scope), (pixels)->element, (text), FALSE,                                  \
                       GOCL_EXPRS ((pixels), __VA_ARGS__))

GoclExpr *
gocl_expr_new_floats (GoclScope *scope, const gdouble *numbers, gsize length)
{
  gfloat *floats = g_new (gfloat, length);
  g_autoptr (GBytes) bytes = g_bytes_new_take (floats, length * sizeof *floats);

  for (gsize i = 0; i < length; i++)
    floats[i] = (gfloat) numbers[i];
  return gocl_expr_new_from_bytes (scope, GOCL_ELEMENT (FLOAT32),
                                   &(GoclShape){ 1, { (gint64) length } }, bytes);
}

GoclExpr *
gocl_pixels_change_format (GoclScope *scope, GoclPictureValue *picture, const GoclOperand *operands)
{
  GoclPixelFormat format = (GoclPixelFormat) operands[0].number;

  /* The codes suit another YUV format of the same depth, in which the pixels stay the same. */
  if (!gocl_pixel_format_is_yuv (format))
    picture->codes = NULL;
  picture->layout.format = format;
  return gocl_pixels_convert (scope, picture->pixels, gocl_pixel_type_get (format));
}

GoclExpr *
gocl_pixels_expose (GoclScope *scope, GoclPictureValue *picture, const GoclOperand *operands)
{
  return new_point_operation (scope, picture->pixels, "gocl_with_alpha ($0 * $1, $0.w)",
                              gocl_expr_new_float (scope, exp2 (operands[0].number)));
}

GoclExpr *
gocl_pixels_contrast (GoclScope *scope, GoclPictureValue *picture, const GoclOperand *operands)
{
  return new_point_operation (scope, picture->pixels,
                              "gocl_with_alpha ($0 * $1 + (1 - $1) * 0.5f, $0.w)",
                              gocl_expr_new_float (scope, operands[0].number));
}

GoclExpr *
gocl_pixels_saturate (GoclScope *scope, GoclPictureValue *picture, const GoclOperand *operands)
{
  return new_point_operation (scope, picture->pixels, "gocl_scale_chroma ($*)",
                              gocl_expr_new_float (scope, operands[0].number));
}

GoclExpr *
gocl_pixels_transform (GoclScope *scope, GoclPictureValue *picture, const GoclOperand *operands)
{
  gsize length = operands[0].length, n_rows = length < 16 ? 3 : 4, n_columns = length / n_rows;
  gfloat columns[5][4] = { [3] = { 0, 0, 0, 1 } };

  if (length != 9 && length != 12 && length != 16 && length != 20)
    return gocl_operation_refuse (
        scope, "'matrix' must have 9, 12, 16 or 20 numbers, not %" G_GSIZE_FORMAT, length);
  for (gsize i = 0; i < length; i++)
    columns[i % n_columns < n_rows ? i % n_columns : 4][i / n_columns] =
        (gfloat) operands[0].list[i];
  return new_point_operation (scope, picture->pixels, "gocl_transform ($*)",
                              gocl_expr_new_vector (scope, "float16", columns),
                              gocl_expr_new_vector (scope, "float4", columns[4]));
}

typedef struct
{
  gdouble x;
  gdouble y;
} Point;

static gdouble
get_secant (const Point *from)
{
  return (from[1].y - from[0].y) / (from[1].x - from[0].x);
}

/* The slope at a point of the cubic of Fritsch and Butland, which never overshoots its points. */
static gdouble
get_slope (const Point *points, gsize n_points, gsize i)
{
  const Point *near = &points[i == 0 ? 0 : i - 1], *far = i + 1 < n_points ? near + 1 : near - 1;
  gdouble a, b, first, second, slope;

  if (n_points == 2)
    return get_secant (points);
  a = near[1].x - near[0].x;
  b = far[1].x - far[0].x;
  first = get_secant (near);
  second = get_secant (far);
  if (i > 0 && i + 1 < n_points)
    return first * second > 0 ? 3 * (a + b) / ((a + 2 * b) / first + (2 * a + b) / second) : 0;

  slope = ((2 * a + b) * first - a * second) / (a + b);
  if (slope * first <= 0)
    return 0;
  return fabs (slope) > 3 * fabs (first) ? 3 * first : slope;
}

static void
sample_curve (const Point *points, gsize n_points, gdouble *table)
{
  for (gsize i = 0, k = 0; i <= CURVE_INTERVALS; i++)
    {
      gdouble x = (gdouble) i / CURVE_INTERVALS, width, t, rise;

      while (k + 2 < n_points && x > points[k + 1].x)
        k++;
      width = points[k + 1].x - points[k].x;
      rise = points[k + 1].y - points[k].y;
      t = CLAMP ((x - points[k].x) / width, 0, 1);
      table[i] =
          points[k].y + rise * t * t * (3 - 2 * t) +
          width * t * (1 - t) *
              ((1 - t) * get_slope (points, n_points, k) - t * get_slope (points, n_points, k + 1));
    }
}

GoclExpr *
gocl_pixels_apply_curve (GoclScope *scope, GoclPictureValue *picture, const GoclOperand *operands)
{
  static const gint masks[][4] = {
    { 1, 1, 1, 0 }, { 1, 0, 0, 0 }, { 0, 1, 0, 0 }, { 0, 0, 1, 0 }, { 0, 0, 0, 1 }
  };
  const Point *points = (const Point *) operands[0].list;
  gsize n_points = operands[0].length / 2;
  gdouble table[CURVE_INTERVALS + 1];

  if (n_points < 2 || operands[0].length % 2 != 0)
    return gocl_operation_refuse (
        scope, "'points' must be two or more pairs, not %" G_GSIZE_FORMAT " numbers",
        operands[0].length);
  for (gsize i = 0; i < n_points; i++)
    if (points[i].x < 0 || points[i].x > 1 || (i > 0 && points[i].x <= points[i - 1].x))
      return gocl_operation_refuse (
          scope,
          "'points' must have old values that rise within 0 to 1, but pair %" G_GSIZE_FORMAT
          " does not",
          i + 1);

  sample_curve (points, n_points, table);
  return new_point_operation (
      scope, picture->pixels, "gocl_apply_curve ($*)",
      gocl_expr_new_pointer (scope, gocl_expr_new_floats (scope, table, G_N_ELEMENTS (table))),
      gocl_expr_new_int (scope, CURVE_INTERVALS),
      gocl_expr_new_vector (scope, "int4", masks[(gint) operands[1].number]));
}

GoclExpr *
gocl_pixels_apply_lut (GoclScope *scope, GoclPictureValue *picture, const GoclOperand *operands)
{
  GoclExpr *table =
      operands[0].object != NULL ? gocl_tensor_unwrap (operands[0].object, scope) : NULL;
  gint64 length = table != NULL ? table->size : (gint64) operands[0].length;
  gint64 side = llround (cbrt ((gdouble) length / 3));

  if (side < 2 || side > GOCL_MAX_LUT_SIDE || 3 * side * side * side != length)
    return gocl_operation_refuse (
        scope,
        "'table' must have n x n x n x 3 numbers, with n from 2 to %d, not %" G_GINT64_FORMAT,
        GOCL_MAX_LUT_SIDE, length);
  if (table != NULL && (table->element->kind != GOCL_KIND_REAL || table->recording != NULL))
    return gocl_operation_refuse (
        scope, "'table' must be a tensor of floats that does not depend on the input of a graph");

  if (table != NULL && table->shape.rank > 1 && table->shape.lengths[table->shape.rank - 1] != 3)
    return gocl_operation_refuse (scope, "'table' must have the channels last, unlike the shape %s",
                                  GOCL_SHAPE_TEXT (&table->shape));

  table = table != NULL ? gocl_expr_cast (scope, table, GOCL_ELEMENT (FLOAT32))
                        : gocl_expr_new_floats (scope, operands[0].list, operands[0].length);
  return new_point_operation (scope, picture->pixels, "gocl_apply_lut ($*)",
                              gocl_expr_new_pointer (scope, table),
                              gocl_expr_new_int (scope, side));
}

/* Eight bits of linear light would lose the shadows, so such a picture is held in sixteen. */
GoclExpr *
gocl_pixels_decode_srgb (GoclScope *scope,
                         GoclPictureValue *picture,
                         const GoclOperand *operands G_GNUC_UNUSED)
{
  const GoclPixelType *type = gocl_pixel_type_of (picture->pixels->element);
  GoclPixelFormat deeper;

  if (type->component->size == 1 &&
      gocl_pixel_format_find (GOCL_DTYPE_UINT16,
                              type->has_alpha ? type->n_channels : MIN (type->n_channels, 3),
                              &deeper, NULL))
    type = gocl_pixel_type_get (deeper);
  picture->is_linear = TRUE;
  return gocl_expr_new_apply (scope, &type->element, "gocl_decode_srgb ($0)", FALSE,
                              &picture->pixels, 1);
}

GoclExpr *
gocl_pixels_encode_srgb (GoclScope *scope,
                         GoclPictureValue *picture,
                         const GoclOperand *operands G_GNUC_UNUSED)
{
  picture->is_linear = FALSE;
  return gocl_expr_new_apply (scope, &gocl_pixel_type_get (picture->layout.format)->element,
                              "gocl_encode_srgb ($0)", FALSE, &picture->pixels, 1);
}

typedef struct
{
  gint area[4];
  gint mode;
  gfloat opacity;
} Overlay;

static void
configure_composite (GoclFusedKernel *kernel, GoclExpr *expr, gconstpointer parameters)
{
  const Overlay *overlay = parameters;

  gocl_pixel_kernel_begin (kernel, expr);
  gocl_pixel_kernel_add (kernel, int4, "area", overlay->area);
  gocl_pixel_kernel_add (kernel, int, "mode", &overlay->mode);
  gocl_pixel_kernel_add (kernel, float, "opacity", &overlay->opacity);
  gocl_pixel_kernel_visit (kernel, GOCL_VISITOR ("composite.cl"), gocl_pixels_get_width (expr),
                           gocl_pixels_get_height (expr), 2);
}

GoclExpr *
gocl_pixels_composite (GoclScope *scope, GoclPictureValue *picture, const GoclOperand *operands)
{
  static const GoclKernelExprClass klass = { "composite", sizeof (Overlay), configure_composite,
                                             FALSE };
  GoclExpr *below = picture->pixels;
  GoclPictureValue top;

  if (!gocl_picture_unwrap (operands[0].object, scope, &top))
    return NULL;
  return gocl_expr_new_kernel (scope, &klass,
                               &(Overlay){ { (gint) operands[1].number, (gint) operands[2].number,
                                             top.layout.width, top.layout.height },
                                           (gint) operands[3].number,
                                           (gfloat) operands[4].number },
                               below->element, &below->shape, GOCL_EXPRS (below, top.pixels));
}
