/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The operations of the table as typed functions, for C and Vala. */

#include "gocl/picture/gocl-operation.h"

#define NUMBER(value)                                                                              \
  {                                                                                                \
    .number = (value)                                                                              \
  }
#define LIST(numbers, n_numbers)                                                                   \
  {                                                                                                \
    .list = (numbers), .length = (numbers) != NULL ? (n_numbers) : 0                               \
  }

/* It uses the "self" and "error" of the function that it is in. */
#define RUN(name, ...)                                                                             \
  gocl_operation_run (gocl_operation_find ((name), NULL), self,                                    \
                      (const GoclOperand[]){ __VA_ARGS__ }, error)

/**
 * gocl_picture_convert:
 * @self: a picture
 * @format: the new format
 * @error: return location for an error
 *
 * Changes the pixel format. See [Pictures](pictures.html#operations).
 *
 * Returns: (transfer full): the picture, or %NULL on error
 *
 * Since: 1.1
 */
GoclPicture *
gocl_picture_convert (GoclPicture *self, GoclPixelFormat format, GError **error)
{
  return RUN ("convert", NUMBER (format));
}

/**
 * gocl_picture_crop:
 * @self: a picture
 * @x: the first column
 * @y: the first row
 * @width: how many columns
 * @height: how many rows
 * @error: return location for an error
 *
 * Keeps a rectangle. See [Pictures](pictures.html#operations).
 *
 * Returns: (transfer full): the picture, or %NULL on error
 *
 * Since: 1.1
 */
GoclPicture *
gocl_picture_crop (GoclPicture *self, gint x, gint y, gint width, gint height, GError **error)
{
  return RUN ("crop", NUMBER (x), NUMBER (y), NUMBER (width), NUMBER (height));
}

/**
 * gocl_picture_flip:
 * @self: a picture
 * @direction: the axes that are reversed
 * @error: return location for an error
 *
 * Mirrors the picture. See [Pictures](pictures.html#operations).
 *
 * Returns: (transfer full): the picture, or %NULL on error
 *
 * Since: 1.1
 */
GoclPicture *
gocl_picture_flip (GoclPicture *self, GoclDirection direction, GError **error)
{
  return RUN ("flip", NUMBER (direction));
}

/**
 * gocl_picture_orient:
 * @self: a picture
 * @orientation: the photo's EXIF orientation
 * @error: return location for an error
 *
 * Turns a photo upright. See [Pictures](pictures.html#operations).
 *
 * Returns: (transfer full): the picture, or %NULL on error
 *
 * Since: 1.1
 */
GoclPicture *
gocl_picture_orient (GoclPicture *self, gint orientation, GError **error)
{
  return RUN ("orient", NUMBER (orientation));
}

/**
 * gocl_picture_rotate:
 * @self: a picture
 * @degrees: the angle, clockwise
 * @expand: whether the result grows to hold the corners
 * @interpolation: how colours between pixels are found
 * @edge: what lies outside the picture
 * @error: return location for an error
 *
 * Turns the picture about its centre. See [Pictures](pictures.html#operations).
 *
 * Returns: (transfer full): the picture, or %NULL on error
 *
 * Since: 1.1
 */
GoclPicture *
gocl_picture_rotate (GoclPicture *self,
                     gdouble degrees,
                     gboolean expand,
                     GoclInterpolation interpolation,
                     GoclEdgeMode edge,
                     GError **error)
{
  return RUN ("rotate", NUMBER (degrees), NUMBER (expand != FALSE), NUMBER (interpolation),
              NUMBER (edge));
}

/**
 * gocl_picture_warp:
 * @self: a picture
 * @matrix: (array length=n_matrix): 2 or 3 rows of 3 numbers, from old positions to new ones
 * @n_matrix: how many numbers there are
 * @width: the new width, or 0 for the old one
 * @height: the new height, or 0 for the old one
 * @interpolation: how colours between pixels are found
 * @edge: what lies outside the picture
 * @error: return location for an error
 *
 * Applies an affine or perspective transformation. See [Pictures](pictures.html#operations).
 *
 * Returns: (transfer full): the picture, or %NULL on error
 *
 * Since: 1.1
 */
GoclPicture *
gocl_picture_warp (GoclPicture *self,
                   const gdouble *matrix,
                   gsize n_matrix,
                   gint width,
                   gint height,
                   GoclInterpolation interpolation,
                   GoclEdgeMode edge,
                   GError **error)
{
  return RUN ("warp", LIST (matrix, n_matrix), NUMBER (width), NUMBER (height),
              NUMBER (interpolation), NUMBER (edge));
}

/**
 * gocl_picture_resize:
 * @self: a picture
 * @width: the new width, or 0 to keep the proportions
 * @height: the new height, or 0 to keep the proportions
 * @filter: how pixels are combined
 * @error: return location for an error
 *
 * Changes the size. See [Pictures](pictures.html#operations).
 *
 * Returns: (transfer full): the picture, or %NULL on error
 *
 * Since: 1.1
 */
GoclPicture *
gocl_picture_resize (GoclPicture *self,
                     gint width,
                     gint height,
                     GoclResizeFilter filter,
                     GError **error)
{
  return RUN ("resize", NUMBER (width), NUMBER (height), NUMBER (filter));
}

/**
 * gocl_picture_blur:
 * @self: a picture
 * @sigma: the standard deviation, in pixels
 * @error: return location for an error
 *
 * Blurs with a Gaussian. See [Pictures](pictures.html#operations).
 *
 * Returns: (transfer full): the picture, or %NULL on error
 *
 * Since: 1.1
 */
GoclPicture *
gocl_picture_blur (GoclPicture *self, gdouble sigma, GError **error)
{
  return RUN ("blur", NUMBER (sigma));
}

/**
 * gocl_picture_box_blur:
 * @self: a picture
 * @radius: the pixels on each side of the centre
 * @error: return location for an error
 *
 * Takes the mean of a square. See [Pictures](pictures.html#operations).
 *
 * Returns: (transfer full): the picture, or %NULL on error
 *
 * Since: 1.1
 */
GoclPicture *
gocl_picture_box_blur (GoclPicture *self, gint radius, GError **error)
{
  return RUN ("box-blur", NUMBER (radius));
}

/**
 * gocl_picture_sharpen:
 * @self: a picture
 * @sigma: the standard deviation, in pixels
 * @amount: how much of the detail is added
 * @threshold: the least difference that counts as detail
 * @error: return location for an error
 *
 * Sharpens with an unsharp mask. See [Pictures](pictures.html#operations).
 *
 * Returns: (transfer full): the picture, or %NULL on error
 *
 * Since: 1.1
 */
GoclPicture *
gocl_picture_sharpen (GoclPicture *self,
                      gdouble sigma,
                      gdouble amount,
                      gdouble threshold,
                      GError **error)
{
  return RUN ("sharpen", NUMBER (sigma), NUMBER (amount), NUMBER (threshold));
}

/**
 * gocl_picture_convolve:
 * @self: a picture
 * @weights: (array length=n_weights): the weights row by row, as they lie over the picture
 * @n_weights: how many numbers there are
 * @width: the weights in a row, or 0 if they make a square
 * @offset: what is added to the sum
 * @error: return location for an error
 *
 * Takes a weighted sum of a rectangle. See [Pictures](pictures.html#operations).
 *
 * Returns: (transfer full): the picture, or %NULL on error
 *
 * Since: 1.1
 */
GoclPicture *
gocl_picture_convolve (GoclPicture *self,
                       const gdouble *weights,
                       gsize n_weights,
                       gint width,
                       gdouble offset,
                       GError **error)
{
  return RUN ("convolve", LIST (weights, n_weights), NUMBER (width), NUMBER (offset));
}

/**
 * gocl_picture_median:
 * @self: a picture
 * @radius: the pixels on each side of the centre
 * @error: return location for an error
 *
 * Takes the median of a square. See [Pictures](pictures.html#operations).
 *
 * Returns: (transfer full): the picture, or %NULL on error
 *
 * Since: 1.1
 */
GoclPicture *
gocl_picture_median (GoclPicture *self, gint radius, GError **error)
{
  return RUN ("median", NUMBER (radius));
}

/**
 * gocl_picture_bilateral:
 * @self: a picture
 * @sigma: the standard deviation, in pixels
 * @range: the standard deviation of the colours that are mixed
 * @error: return location for an error
 *
 * Blurs without crossing edges. See [Pictures](pictures.html#operations).
 *
 * Returns: (transfer full): the picture, or %NULL on error
 *
 * Since: 1.1
 */
GoclPicture *
gocl_picture_bilateral (GoclPicture *self, gdouble sigma, gdouble range, GError **error)
{
  return RUN ("bilateral", NUMBER (sigma), NUMBER (range));
}

/**
 * gocl_picture_erode:
 * @self: a picture
 * @radius: the pixels on each side of the centre
 * @error: return location for an error
 *
 * Takes the minimum of a square. See [Pictures](pictures.html#operations).
 *
 * Returns: (transfer full): the picture, or %NULL on error
 *
 * Since: 1.1
 */
GoclPicture *
gocl_picture_erode (GoclPicture *self, gint radius, GError **error)
{
  return RUN ("erode", NUMBER (radius));
}

/**
 * gocl_picture_dilate:
 * @self: a picture
 * @radius: the pixels on each side of the centre
 * @error: return location for an error
 *
 * Takes the maximum of a square. See [Pictures](pictures.html#operations).
 *
 * Returns: (transfer full): the picture, or %NULL on error
 *
 * Since: 1.1
 */
GoclPicture *
gocl_picture_dilate (GoclPicture *self, gint radius, GError **error)
{
  return RUN ("dilate", NUMBER (radius));
}

/**
 * gocl_picture_sobel:
 * @self: a picture
 * @direction: the axis, or both for the magnitude
 * @error: return location for an error
 *
 * Finds edges by their gradient. See [Pictures](pictures.html#operations).
 *
 * Returns: (transfer full): the picture, or %NULL on error
 *
 * Since: 1.1
 */
GoclPicture *
gocl_picture_sobel (GoclPicture *self, GoclDirection direction, GError **error)
{
  return RUN ("sobel", NUMBER (direction));
}

/**
 * gocl_picture_exposure:
 * @self: a picture
 * @stops: how many times the values are doubled
 * @error: return location for an error
 *
 * Brightens or darkens. See [Pictures](pictures.html#operations).
 *
 * Returns: (transfer full): the picture, or %NULL on error
 *
 * Since: 1.1
 */
GoclPicture *
gocl_picture_exposure (GoclPicture *self, gdouble stops, GError **error)
{
  return RUN ("exposure", NUMBER (stops));
}

/**
 * gocl_picture_contrast:
 * @self: a picture
 * @factor: the scale, of which -1 makes a negative
 * @error: return location for an error
 *
 * Scales the distance from middle grey. See [Pictures](pictures.html#operations).
 *
 * Returns: (transfer full): the picture, or %NULL on error
 *
 * Since: 1.1
 */
GoclPicture *
gocl_picture_contrast (GoclPicture *self, gdouble factor, GError **error)
{
  return RUN ("contrast", NUMBER (factor));
}

/**
 * gocl_picture_saturation:
 * @self: a picture
 * @factor: the scale, of which 0 makes grey
 * @error: return location for an error
 *
 * Scales the distance from grey. See [Pictures](pictures.html#operations).
 *
 * Returns: (transfer full): the picture, or %NULL on error
 *
 * Since: 1.1
 */
GoclPicture *
gocl_picture_saturation (GoclPicture *self, gdouble factor, GError **error)
{
  return RUN ("saturation", NUMBER (factor));
}

/**
 * gocl_picture_color_matrix:
 * @self: a picture
 * @matrix: (array length=n_matrix): 3 x 3 or 4 x 4 numbers, with or without an offset after each
 *   row
 * @n_matrix: how many numbers there are
 * @error: return location for an error
 *
 * Mixes the channels. See [Pictures](pictures.html#operations).
 *
 * Returns: (transfer full): the picture, or %NULL on error
 *
 * Since: 1.1
 */
GoclPicture *
gocl_picture_color_matrix (GoclPicture *self, const gdouble *matrix, gsize n_matrix, GError **error)
{
  return RUN ("color-matrix", LIST (matrix, n_matrix));
}

/**
 * gocl_picture_curves:
 * @self: a picture
 * @points: (array length=n_points): pairs of an old value and a new one, in rising order of the old
 * @n_points: how many numbers there are
 * @channel: the channels that change
 * @error: return location for an error
 *
 * Maps values through a smooth curve. See [Pictures](pictures.html#operations).
 *
 * Returns: (transfer full): the picture, or %NULL on error
 *
 * Since: 1.1
 */
GoclPicture *
gocl_picture_curves (GoclPicture *self,
                     const gdouble *points,
                     gsize n_points,
                     GoclCurveChannel channel,
                     GError **error)
{
  return RUN ("curves", LIST (points, n_points), NUMBER (channel));
}

/**
 * gocl_picture_lut:
 * @self: a picture
 * @table: n x n x n RGB colours, in which the old red changes fastest, as gocl_picture_load_lut()
 *   gives them
 * @error: return location for an error
 *
 * Maps colours through a 3D lookup table. See [Pictures](pictures.html#operations).
 *
 * Returns: (transfer full): the picture, or %NULL on error
 *
 * Since: 1.1
 */
GoclPicture *
gocl_picture_lut (GoclPicture *self, GoclTensor *table, GError **error)
{
  return RUN ("lut", { .object = table });
}

/**
 * gocl_picture_linear:
 * @self: a picture
 * @error: return location for an error
 *
 * Converts from sRGB to linear light. See [Pictures](pictures.html#operations).
 *
 * Returns: (transfer full): the picture, or %NULL on error
 *
 * Since: 1.1
 */
GoclPicture *
gocl_picture_linear (GoclPicture *self, GError **error)
{
  return RUN ("linear", { 0 });
}

/**
 * gocl_picture_srgb:
 * @self: a picture
 * @error: return location for an error
 *
 * Converts from linear light to sRGB. See [Pictures](pictures.html#operations).
 *
 * Returns: (transfer full): the picture, or %NULL on error
 *
 * Since: 1.1
 */
GoclPicture *
gocl_picture_srgb (GoclPicture *self, GError **error)
{
  return RUN ("srgb", { 0 });
}

/**
 * gocl_picture_composite:
 * @self: a picture
 * @overlay: the picture on top
 * @x: where its left edge is
 * @y: where its top edge is
 * @mode: how the colours mix
 * @opacity: what its alpha is multiplied by
 * @error: return location for an error
 *
 * Puts another picture on top. See [Pictures](pictures.html#operations).
 *
 * Returns: (transfer full): the picture, or %NULL on error
 *
 * Since: 1.1
 */
GoclPicture *
gocl_picture_composite (GoclPicture *self,
                        GoclPicture *overlay,
                        gint x,
                        gint y,
                        GoclBlendMode mode,
                        gdouble opacity,
                        GError **error)
{
  return RUN ("composite", { .object = overlay }, NUMBER (x), NUMBER (y), NUMBER (mode),
              NUMBER (opacity));
}
