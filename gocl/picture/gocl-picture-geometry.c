/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The operations that move pixels. Crops, flips and quarter turns are views, and need no kernel. */

#include "gocl/picture/gocl-operation.h"
#include "gocl/picture/gocl-pixel-kernel.h"

#include <math.h>

enum
{
  ROWS,
  COLUMNS,
};

GoclExpr *
gocl_pixels_crop (GoclScope *scope, GoclPictureValue *picture, const GoclOperand *operands)
{
  static const gchar *const names[] = { "x", "y", "width", "height" };
  GoclExpr *pixels = picture->pixels;

  for (guint i = 0; i < 2; i++)
    {
      gint start = (gint) operands[i].number, length = (gint) operands[2 + i].number;
      gint limit = (gint) pixels->shape.lengths[COLUMNS - i];

      if (start + length > limit)
        return gocl_operation_refuse (
            scope, "'%s' and '%s' add up to %d, which is more than the picture's %s of %d",
            names[i], names[2 + i], start + length, names[2 + i], limit);
      pixels = gocl_expr_slice (scope, pixels, COLUMNS - i, start, length, 1);
    }
  return pixels;
}

/* Exchanges the axes if @transposes, and then reverses some. */
static GoclExpr *
turn (GoclScope *scope, GoclExpr *pixels, gboolean transposes, gboolean flips_x, gboolean flips_y)
{
  if (transposes)
    pixels = gocl_expr_move_axis (scope, pixels, ROWS, COLUMNS);
  if (flips_x)
    pixels = gocl_expr_flip (scope, pixels, COLUMNS);
  return flips_y ? gocl_expr_flip (scope, pixels, ROWS) : pixels;
}

GoclExpr *
gocl_pixels_flip (GoclScope *scope, GoclPictureValue *picture, const GoclOperand *operands)
{
  GoclDirection direction = (GoclDirection) operands[0].number;

  return turn (scope, picture->pixels, FALSE, direction != GOCL_DIRECTION_VERTICAL,
               direction != GOCL_DIRECTION_HORIZONTAL);
}

GoclExpr *
gocl_pixels_orient (GoclScope *scope, GoclPictureValue *picture, const GoclOperand *operands)
{
  gint code = (gint) operands[0].number - 1;

  return turn (scope, picture->pixels, code >= 4, code % 4 == 1 || code % 4 == 2, code % 4 >= 2);
}

typedef struct
{
  gfloat inverse[4][4];
  gint n_taps; /* along each axis */
  gint repeats;
} Warp;

static void
configure_warp (GoclFusedKernel *kernel, GoclExpr *expr, gconstpointer parameters)
{
  const Warp *warp = parameters;

  gocl_pixel_kernel_begin (kernel, expr);
  gocl_pixel_kernel_add (kernel, float16, "inverse", warp->inverse);
  gocl_pixel_kernel_add (kernel, int, "n_taps", &warp->n_taps);
  gocl_pixel_kernel_add (kernel, int, "repeats", &warp->repeats);
  gocl_pixel_kernel_visit (kernel, GOCL_VISITOR ("warp.cl"), gocl_pixels_get_width (expr),
                           gocl_pixels_get_height (expr), (guint) (warp->n_taps * warp->n_taps));
}

/* A homography means the same when it is negated. The sign is chosen that puts the picture's centre in
 * front of the horizon. */
static gboolean
invert (const gdouble *m, const GoclExpr *pixels, gfloat inverse[4][4])
{
  gdouble depth =
      m[6] * gocl_pixels_get_width (pixels) / 2 + m[7] * gocl_pixels_get_height (pixels) / 2 + m[8];
  gdouble cofactors[3][3], determinant = 0;

  for (guint row = 0; row < 3; row++)
    for (guint column = 0; column < 3; column++)
      {
        const gdouble *a = m + (row + 1) % 3 * 3, *b = m + (row + 2) % 3 * 3;

        cofactors[row][column] =
            a[(column + 1) % 3] * b[(column + 2) % 3] - a[(column + 2) % 3] * b[(column + 1) % 3];
      }
  for (guint column = 0; column < 3; column++)
    determinant += m[column] * cofactors[0][column];

  for (guint i = 0; i < 9; i++)
    {
      gdouble entry = cofactors[i % 3][i / 3] / determinant * (depth != 0 ? depth : 1);

      if (!(fabs (entry) <= G_MAXFLOAT))
        return FALSE;
      inverse[i / 3][i % 3] = (gfloat) entry;
    }
  return TRUE;
}

/* @options are the interpolation and the edge. */
static GoclExpr *
new_warp (GoclScope *scope,
          GoclExpr *pixels,
          const gdouble *matrix,
          gint width,
          gint height,
          const GoclOperand *options)
{
  static const GoclKernelExprClass klass = { "warp", sizeof (Warp), configure_warp, TRUE };
  Warp warp = { .n_taps = 1 << (gint) options[0].number,
                .repeats = options[1].number == GOCL_EDGE_MODE_REPEAT };
  GoclShape shape = gocl_pixels_make_shape (width, height);

  if (!invert (matrix, pixels, warp.inverse))
    return gocl_operation_refuse (scope, "'matrix' has no inverse");
  if (!gocl_picture_check_size (width, height, &scope->error))
    return NULL;
  return gocl_expr_new_kernel (scope, &klass, &warp, pixels->element, &shape, &pixels, 1);
}

GoclExpr *
gocl_pixels_warp (GoclScope *scope, GoclPictureValue *picture, const GoclOperand *operands)
{
  gint width = (gint) operands[1].number, height = (gint) operands[2].number;
  gdouble matrix[9] = { [8] = 1 };

  if (operands[0].length != 6 && operands[0].length != 9)
    return gocl_operation_refuse (scope, "'matrix' must have 6 or 9 numbers, not %" G_GSIZE_FORMAT,
                                  operands[0].length);
  for (gsize i = 0; i < operands[0].length; i++)
    matrix[i] = operands[0].list[i];
  return new_warp (scope, picture->pixels, matrix, width > 0 ? width : picture->layout.width,
                   height > 0 ? height : picture->layout.height, operands + 3);
}

GoclExpr *
gocl_pixels_rotate (GoclScope *scope, GoclPictureValue *picture, const GoclOperand *operands)
{
  gdouble degrees = operands[0].number, c = cos (degrees * G_PI / 180),
          s = sin (degrees * G_PI / 180);
  gint width = picture->layout.width, height = picture->layout.height;
  gdouble x = (width - 1) / 2.0, y = (height - 1) / 2.0;
  gboolean expands = operands[1].number != 0;
  guint quarters = (guint) (gint) (degrees / 90) % 4;

  if (fmod (degrees, 90) == 0 && (expands || quarters % 2 == 0 || width == height))
    return turn (scope, picture->pixels, quarters % 2, quarters == 1 || quarters == 2,
                 quarters >= 2);
  if (expands)
    {
      width =
          (gint) ceil (picture->layout.width * fabs (c) + picture->layout.height * fabs (s) - 1e-6);
      height =
          (gint) ceil (picture->layout.width * fabs (s) + picture->layout.height * fabs (c) - 1e-6);
    }
  return new_warp (scope, picture->pixels,
                   (gdouble[]){ c, -s, (width - 1) / 2.0 - c * x + s * y, s, c,
                                (height - 1) / 2.0 - s * x - c * y, 0, 0, 1 },
                   width, height, operands + 2);
}
