/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The operations on a window around each pixel. */

#include "gocl/picture/gocl-operation.h"
#include "gocl/picture/gocl-pixel-kernel.h"

#include <math.h>

#define MAX_WEIGHTS (65 * 65)

/* The outputs that share the start of a running sum, at least. */
#define MIN_RUN 16

/* One struct serves all of these kernels. */
typedef struct
{
  gint radius;
  gint along[2];    /* the axes that it works along */
  gint window[2];   /* the size of a convolution */
  gfloat values[2]; /* see each template */
} Window;

static void
visit_all (GoclFusedKernel *kernel, GoclExpr *expr, const gchar *source, gint work)
{
  gocl_pixel_kernel_begin (kernel, expr);
  gocl_pixel_kernel_visit (kernel, source, gocl_pixels_get_width (expr),
                           gocl_pixels_get_height (expr), (guint) work);
}

static gint
count_square (gint radius)
{
  return (2 * radius + 1) * (2 * radius + 1);
}

static GoclExpr *
new_window (GoclScope *scope, const GoclKernelExprClass *klass, GoclExpr *pixels, Window window)
{
  return gocl_expr_new_kernel (scope, klass, &window, pixels->element, &pixels->shape, &pixels, 1);
}

/* A square, as a row and then a column. */
static GoclExpr *
new_square (GoclScope *scope,
            const GoclKernelExprClass *klass,
            GoclExpr *pixels,
            gdouble radius,
            gfloat value)
{
  for (gint axis = 0; axis < 2; axis++)
    pixels = new_window (
        scope, klass, pixels,
        (Window){ .radius = (gint) radius, .along = { !axis, axis }, .values = { value } });
  return pixels;
}

static void
configure_box (GoclFusedKernel *kernel, GoclExpr *expr, gconstpointer parameters)
{
  const Window *window = parameters;
  gint grid[] = { gocl_pixels_get_width (expr), gocl_pixels_get_height (expr) };
  gint run = MAX (MIN_RUN, 2 * window->radius);

  grid[window->along[1]] = (grid[window->along[1]] + run - 1) / run;
  gocl_pixel_kernel_begin (kernel, expr);
  gocl_pixel_kernel_add (kernel, int, "radius", &window->radius);
  gocl_pixel_kernel_add (kernel, int2, "along", window->along);
  gocl_pixel_kernel_add (kernel, int, "run_length", &run);
  gocl_pixel_kernel_visit (kernel, GOCL_VISITOR ("box.cl"), grid[0], grid[1], 4 * (guint) run);
}

GoclExpr *
gocl_pixels_box_blur (GoclScope *scope, GoclPictureValue *picture, const GoclOperand *operands)
{
  static const GoclKernelExprClass klass = { "box blur", sizeof (Window), configure_box, TRUE };

  return new_square (scope, &klass, picture->pixels, operands[0].number, 0);
}

static void
configure_extreme (GoclFusedKernel *kernel, GoclExpr *expr, gconstpointer parameters)
{
  const Window *window = parameters;

  gocl_pixel_kernel_add (kernel, int, "radius", &window->radius);
  gocl_pixel_kernel_add (kernel, int2, "along", window->along);
  gocl_pixel_kernel_add (kernel, float, "polarity", window->values);
  visit_all (kernel, expr, GOCL_VISITOR ("extreme.cl"), 2 * window->radius + 1);
}

static const GoclKernelExprClass extreme_class = { "erode or dilate", sizeof (Window),
                                                   configure_extreme, TRUE };

GoclExpr *
gocl_pixels_erode (GoclScope *scope, GoclPictureValue *picture, const GoclOperand *operands)
{
  return new_square (scope, &extreme_class, picture->pixels, operands[0].number, -1);
}

GoclExpr *
gocl_pixels_dilate (GoclScope *scope, GoclPictureValue *picture, const GoclOperand *operands)
{
  return new_square (scope, &extreme_class, picture->pixels, operands[0].number, 1);
}

static void
configure_median (GoclFusedKernel *kernel, GoclExpr *expr, gconstpointer parameters)
{
  const Window *window = parameters;

  gocl_pixel_kernel_add (kernel, int, "radius", &window->radius);
  visit_all (kernel, expr, GOCL_VISITOR ("median.cl"),
             count_square (window->radius) * (window->radius > 2 ? 16 : 2));
}

GoclExpr *
gocl_pixels_median (GoclScope *scope, GoclPictureValue *picture, const GoclOperand *operands)
{
  static const GoclKernelExprClass klass = { "median", sizeof (Window), configure_median, TRUE };

  return new_window (scope, &klass, picture->pixels,
                     (Window){ .radius = (gint) operands[0].number });
}

static void
configure_bilateral (GoclFusedKernel *kernel, GoclExpr *expr, gconstpointer parameters)
{
  const Window *window = parameters;

  gocl_pixel_kernel_add (kernel, int, "radius", &window->radius);
  gocl_pixel_kernel_add (kernel, float2, "falloff", window->values);
  visit_all (kernel, expr, GOCL_VISITOR ("bilateral.cl"), 4 * count_square (window->radius));
}

GoclExpr *
gocl_pixels_bilateral (GoclScope *scope, GoclPictureValue *picture, const GoclOperand *operands)
{
  static const GoclKernelExprClass klass = { "bilateral", sizeof (Window), configure_bilateral,
                                             TRUE };
  gdouble sigma = operands[0].number, range = operands[1].number;

  return new_window (scope, &klass, picture->pixels,
                     (Window){ .radius = (gint) ceil (2 * sigma),
                               .values = { (gfloat) (-0.5 / (sigma * sigma)),
                                           (gfloat) (-0.5 / (range * range)) } });
}

static void
configure_sobel (GoclFusedKernel *kernel, GoclExpr *expr, gconstpointer parameters)
{
  gocl_pixel_kernel_add (kernel, int2, "along", ((const Window *) parameters)->along);
  visit_all (kernel, expr, GOCL_VISITOR ("sobel.cl"), count_square (1));
}

GoclExpr *
gocl_pixels_sobel (GoclScope *scope, GoclPictureValue *picture, const GoclOperand *operands)
{
  static const GoclKernelExprClass klass = { "sobel", sizeof (Window), configure_sobel, TRUE };
  GoclDirection direction = (GoclDirection) operands[0].number;

  return new_window (scope, &klass, picture->pixels,
                     (Window){ .along = { direction != GOCL_DIRECTION_VERTICAL,
                                          direction != GOCL_DIRECTION_HORIZONTAL } });
}

static void
configure_convolution (GoclFusedKernel *kernel, GoclExpr *expr, gconstpointer parameters)
{
  const Window *window = parameters;

  gocl_pixel_kernel_add (kernel, int2, "window", window->window);
  gocl_pixel_kernel_add (kernel, float, "total", &window->values[0]);
  gocl_pixel_kernel_add (kernel, float, "offset", &window->values[1]);
  visit_all (kernel, expr, GOCL_VISITOR ("convolve.cl"), window->window[0] * window->window[1]);
}

GoclExpr *
gocl_pixels_convolve (GoclScope *scope, GoclPictureValue *picture, const GoclOperand *operands)
{
  static const GoclKernelExprClass klass = { "convolve", sizeof (Window), configure_convolution,
                                             TRUE };
  gsize length = operands[0].length,
        width = (gsize) (operands[1].number > 0 ? operands[1].number : sqrt ((gdouble) length));
  GoclExpr *pixels = picture->pixels;
  gdouble total = 0, magnitude = 0;

  if (length < 1 || length > MAX_WEIGHTS)
    return gocl_operation_refuse (
        scope, "'weights' must have 1 to %d numbers, not %" G_GSIZE_FORMAT, MAX_WEIGHTS, length);
  if (operands[1].number == 0 && width * width != length)
    return gocl_operation_refuse (
        scope, "the %" G_GSIZE_FORMAT " 'weights' make no square, so 'width' is needed", length);
  if (length % width != 0)
    return gocl_operation_refuse (scope,
                                  "the %" G_GSIZE_FORMAT
                                  " 'weights' do not fill rows whose 'width' is %" G_GSIZE_FORMAT,
                                  length, width);

  for (gsize i = 0; i < length; i++)
    {
      total += operands[0].list[i];
      magnitude += fabs (operands[0].list[i]);
    }

  /* Weights that were rounded may miss a sum of 0 by a little. */
  if (fabs (total) < magnitude * 1e-3)
    total = 0;
  return gocl_expr_new_kernel (
      scope, &klass,
      &(Window){ .window = { (gint) width, (gint) (length / width) },
                 .values = { (gfloat) total, (gfloat) operands[2].number } },
      pixels->element, &pixels->shape,
      GOCL_EXPRS (pixels, gocl_expr_new_floats (scope, operands[0].list, length)));
}
