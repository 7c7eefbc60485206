/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Each operation on pictures, with its parameters, their ranges and their defaults. */

#include "gocl/gocl-enum-types.h"
#include "gocl/picture/gocl-operation.h"

#define SIDE GOCL_MAX_PICTURE_SIDE

/* clang-format off */
#define REAL(name, minimum, maximum, fallback, summary) { name, summary, GOCL_OPERAND_REAL, minimum, maximum, fallback, NULL }
#define INTEGER(name, minimum, maximum, fallback, summary) { name, summary, GOCL_OPERAND_INTEGER, minimum, maximum, fallback, NULL }
#define BOOLEAN(name, fallback, summary) { name, summary, GOCL_OPERAND_BOOLEAN, 0, 1, fallback, NULL }
#define ENUM(name, type, fallback, summary) { name, summary, GOCL_OPERAND_ENUM, 0, 0, fallback, gocl_##type##_get_type }
#define OTHER(name, kind, summary) { name, summary, GOCL_OPERAND_##kind, 0, 0, 0, NULL }

#define INTERPOLATION \
  ENUM ("interpolation", interpolation, GOCL_INTERPOLATION_BILINEAR, "How colours between pixels are found")
#define EDGE ENUM ("edge", edge_mode, GOCL_EDGE_MODE_TRANSPARENT, "What lies outside the picture")
#define RADIUS(maximum) INTEGER ("radius", 0, maximum, 1, "The pixels on each side of the centre")
#define SIGMA(minimum, maximum, fallback) \
  REAL ("sigma", minimum, maximum, fallback, "The standard deviation, in pixels")

const GoclOperation gocl_operations[] = {
  { "convert", "Changes the pixel format", gocl_pixels_change_format, FALSE, 1,
    { ENUM ("format", pixel_format, GOCL_PIXEL_FORMAT_RGBA8, "The new format") } },
  { "crop", "Keeps a rectangle", gocl_pixels_crop, FALSE, 4,
    { INTEGER ("x", 0, SIDE, 0, "The first column"),
      INTEGER ("y", 0, SIDE, 0, "The first row"),
      INTEGER ("width", 1, SIDE, 1, "How many columns"),
      INTEGER ("height", 1, SIDE, 1, "How many rows") } },
  { "flip", "Mirrors the picture", gocl_pixels_flip, TRUE, 0,
    { ENUM ("direction", direction, GOCL_DIRECTION_HORIZONTAL, "The axes that are reversed") } },
  { "orient", "Turns a photo upright", gocl_pixels_orient, FALSE, 1,
    { INTEGER ("orientation", 1, 8, 1, "The photo's EXIF orientation") } },
  { "rotate", "Turns the picture about its centre", gocl_pixels_rotate, FALSE, 1,
    { REAL ("degrees", -3600, 3600, 0, "The angle, clockwise"),
      BOOLEAN ("expand", TRUE, "Whether the result grows to hold the corners"),
      INTERPOLATION, EDGE } },
  { "warp", "Applies an affine or perspective transformation", gocl_pixels_warp, FALSE, 1,
    { OTHER ("matrix", LIST, "2 or 3 rows of 3 numbers, from old positions to new ones"),
      INTEGER ("width", 0, SIDE, 0, "The new width, or 0 for the old one"),
      INTEGER ("height", 0, SIDE, 0, "The new height, or 0 for the old one"),
      INTERPOLATION, EDGE } },
  { "resize", "Changes the size", gocl_pixels_resize, FALSE, 1,
    { INTEGER ("width", 0, SIDE, 0, "The new width, or 0 to keep the proportions"),
      INTEGER ("height", 0, SIDE, 0, "The new height, or 0 to keep the proportions"),
      ENUM ("filter", resize_filter, GOCL_RESIZE_FILTER_LANCZOS, "How pixels are combined") } },

  { "blur", "Blurs with a Gaussian", gocl_pixels_blur, TRUE, 1, { SIGMA (0, 1000, 2) } },
  { "box-blur", "Takes the mean of a square", gocl_pixels_box_blur, TRUE, 1, { RADIUS (1000) } },
  { "sharpen", "Sharpens with an unsharp mask", gocl_pixels_sharpen, TRUE, 0,
    { SIGMA (0, 1000, 1),
      REAL ("amount", 0, 100, 1, "How much of the detail is added"),
      REAL ("threshold", 0, 1, 0, "The least difference that counts as detail") } },
  { "convolve", "Takes a weighted sum of a rectangle", gocl_pixels_convolve, TRUE, 1,
    { OTHER ("weights", LIST, "The weights row by row, as they lie over the picture"),
      INTEGER ("width", 0, 4225, 0, "The weights in a row, or 0 if they make a square"),
      REAL ("offset", -1000, 1000, 0, "What is added to the sum") } },
  { "median", "Takes the median of a square", gocl_pixels_median, TRUE, 0, { RADIUS (15) } },
  { "bilateral", "Blurs without crossing edges", gocl_pixels_bilateral, TRUE, 0,
    { SIGMA (0.1, 16, 3),
      REAL ("range", 0.001, 1000, 0.1, "The standard deviation of the colours that are mixed") } },
  { "erode", "Takes the minimum of a square", gocl_pixels_erode, TRUE, 0, { RADIUS (1000) } },
  { "dilate", "Takes the maximum of a square", gocl_pixels_dilate, TRUE, 0, { RADIUS (1000) } },
  { "sobel", "Finds edges by their gradient", gocl_pixels_sobel, TRUE, 0,
    { ENUM ("direction", direction, GOCL_DIRECTION_BOTH, "The axis, or both for the magnitude") } },

  { "exposure", "Brightens or darkens", gocl_pixels_expose, TRUE, 1,
    { REAL ("stops", -32, 32, 0, "How many times the values are doubled") } },
  { "contrast", "Scales the distance from middle grey", gocl_pixels_contrast, TRUE, 1,
    { REAL ("factor", -100, 100, 1, "The scale, of which -1 makes a negative") } },
  { "saturation", "Scales the distance from grey", gocl_pixels_saturate, TRUE, 1,
    { REAL ("factor", 0, 100, 1, "The scale, of which 0 makes grey") } },
  { "color-matrix", "Mixes the channels", gocl_pixels_transform, TRUE, 1,
    { OTHER ("matrix", LIST, "3 x 3 or 4 x 4 numbers, with or without an offset after each row") } },
  { "curves", "Maps values through a smooth curve", gocl_pixels_apply_curve, TRUE, 1,
    { OTHER ("points", LIST, "Pairs of an old value and a new one, in rising order of the old"),
      ENUM ("channel", curve_channel, GOCL_CURVE_CHANNEL_RGB, "The channels that change") } },
  { "lut", "Maps colours through a 3D lookup table", gocl_pixels_apply_lut, TRUE, 1,
    { OTHER ("table", TABLE, "n x n x n RGB colours, in which the old red changes fastest") } },
  { "linear", "Converts from sRGB to linear light", gocl_pixels_decode_srgb, TRUE, 0, { { 0 } } },
  { "srgb", "Converts from linear light to sRGB", gocl_pixels_encode_srgb, TRUE, 0, { { 0 } } },
  { "composite", "Puts another picture on top", gocl_pixels_composite, TRUE, 1,
    { OTHER ("overlay", PICTURE, "The picture on top"),
      INTEGER ("x", -SIDE, SIDE, 0, "Where its left edge is"),
      INTEGER ("y", -SIDE, SIDE, 0, "Where its top edge is"),
      ENUM ("mode", blend_mode, GOCL_BLEND_MODE_NORMAL, "How the colours mix"),
      REAL ("opacity", 0, 1, 1, "What its alpha is multiplied by") } },
  { 0 },
};
/* clang-format on */
