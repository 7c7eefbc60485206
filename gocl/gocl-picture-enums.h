/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/**
 * GoclPixelFormat:
 * @GOCL_PIXEL_FORMAT_GRAY8: grey, in 8 bits
 * @GOCL_PIXEL_FORMAT_GRAY_ALPHA8: grey and alpha, in 8 bits
 * @GOCL_PIXEL_FORMAT_RGB8: red, green and blue, in 8 bits
 * @GOCL_PIXEL_FORMAT_BGR8: blue, green and red, in 8 bits
 * @GOCL_PIXEL_FORMAT_RGBA8: red, green, blue and alpha, in 8 bits
 * @GOCL_PIXEL_FORMAT_BGRA8: blue, green, red and alpha, in 8 bits
 * @GOCL_PIXEL_FORMAT_ARGB8: alpha, red, green and blue, in 8 bits
 * @GOCL_PIXEL_FORMAT_ABGR8: alpha, blue, green and red, in 8 bits
 * @GOCL_PIXEL_FORMAT_GRAY16: grey, in 16 bits
 * @GOCL_PIXEL_FORMAT_GRAY_ALPHA16: grey and alpha, in 16 bits
 * @GOCL_PIXEL_FORMAT_RGB16: red, green and blue, in 16 bits
 * @GOCL_PIXEL_FORMAT_BGR16: blue, green and red, in 16 bits
 * @GOCL_PIXEL_FORMAT_RGBA16: red, green, blue and alpha, in 16 bits
 * @GOCL_PIXEL_FORMAT_BGRA16: blue, green, red and alpha, in 16 bits
 * @GOCL_PIXEL_FORMAT_ARGB16: alpha, red, green and blue, in 16 bits
 * @GOCL_PIXEL_FORMAT_ABGR16: alpha, blue, green and red, in 16 bits
 * @GOCL_PIXEL_FORMAT_GRAY_HALF: grey, in 16-bit floats
 * @GOCL_PIXEL_FORMAT_GRAY_ALPHA_HALF: grey and alpha, in 16-bit floats
 * @GOCL_PIXEL_FORMAT_RGB_HALF: red, green and blue, in 16-bit floats
 * @GOCL_PIXEL_FORMAT_BGR_HALF: blue, green and red, in 16-bit floats
 * @GOCL_PIXEL_FORMAT_RGBA_HALF: red, green, blue and alpha, in 16-bit floats
 * @GOCL_PIXEL_FORMAT_BGRA_HALF: blue, green, red and alpha, in 16-bit floats
 * @GOCL_PIXEL_FORMAT_ARGB_HALF: alpha, red, green and blue, in 16-bit floats
 * @GOCL_PIXEL_FORMAT_ABGR_HALF: alpha, blue, green and red, in 16-bit floats
 * @GOCL_PIXEL_FORMAT_GRAY_FLOAT: grey, in 32-bit floats
 * @GOCL_PIXEL_FORMAT_GRAY_ALPHA_FLOAT: grey and alpha, in 32-bit floats
 * @GOCL_PIXEL_FORMAT_RGB_FLOAT: red, green and blue, in 32-bit floats
 * @GOCL_PIXEL_FORMAT_BGR_FLOAT: blue, green and red, in 32-bit floats
 * @GOCL_PIXEL_FORMAT_RGBA_FLOAT: red, green, blue and alpha, in 32-bit floats
 * @GOCL_PIXEL_FORMAT_BGRA_FLOAT: blue, green, red and alpha, in 32-bit floats
 * @GOCL_PIXEL_FORMAT_ARGB_FLOAT: alpha, red, green and blue, in 32-bit floats
 * @GOCL_PIXEL_FORMAT_ABGR_FLOAT: alpha, blue, green and red, in 32-bit floats
 * @GOCL_PIXEL_FORMAT_RGBX8: red, green, blue and an unused byte
 * @GOCL_PIXEL_FORMAT_BGRX8: blue, green, red and an unused byte; Cairo's RGB24 on a little-endian host
 * @GOCL_PIXEL_FORMAT_XRGB8: an unused byte, red, green and blue
 * @GOCL_PIXEL_FORMAT_XBGR8: an unused byte, blue, green and red
 * @GOCL_PIXEL_FORMAT_RGBA8_PREMULTIPLIED: RGBA8, with colours multiplied by alpha
 * @GOCL_PIXEL_FORMAT_BGRA8_PREMULTIPLIED: the same for BGRA8; Cairo's ARGB32 on a little-endian host
 * @GOCL_PIXEL_FORMAT_ARGB8_PREMULTIPLIED: the same for ARGB8
 * @GOCL_PIXEL_FORMAT_NV12: a plane of Y, and one of U and V for each 2 x 2 pixels
 * @GOCL_PIXEL_FORMAT_I420: a plane of Y, and a plane each of U and V for each 2 x 2 pixels
 * @GOCL_PIXEL_FORMAT_YUY2: one plane, with Y, U, Y and V for each two pixels
 * @GOCL_PIXEL_FORMAT_P010: as NV12, in the upper 10 of 16 bits
 *
 * How pixels are stored. Channels are named in the order of their addresses, and wider ones have the
 * host's byte order. Alpha is straight unless the name says otherwise.
 *
 * Since: 1.1
 */
typedef enum
{
  GOCL_PIXEL_FORMAT_GRAY8,
  GOCL_PIXEL_FORMAT_GRAY_ALPHA8,
  GOCL_PIXEL_FORMAT_RGB8,
  GOCL_PIXEL_FORMAT_BGR8,
  GOCL_PIXEL_FORMAT_RGBA8,
  GOCL_PIXEL_FORMAT_BGRA8,
  GOCL_PIXEL_FORMAT_ARGB8,
  GOCL_PIXEL_FORMAT_ABGR8,
  GOCL_PIXEL_FORMAT_GRAY16,
  GOCL_PIXEL_FORMAT_GRAY_ALPHA16,
  GOCL_PIXEL_FORMAT_RGB16,
  GOCL_PIXEL_FORMAT_BGR16,
  GOCL_PIXEL_FORMAT_RGBA16,
  GOCL_PIXEL_FORMAT_BGRA16,
  GOCL_PIXEL_FORMAT_ARGB16,
  GOCL_PIXEL_FORMAT_ABGR16,
  GOCL_PIXEL_FORMAT_GRAY_HALF,
  GOCL_PIXEL_FORMAT_GRAY_ALPHA_HALF,
  GOCL_PIXEL_FORMAT_RGB_HALF,
  GOCL_PIXEL_FORMAT_BGR_HALF,
  GOCL_PIXEL_FORMAT_RGBA_HALF,
  GOCL_PIXEL_FORMAT_BGRA_HALF,
  GOCL_PIXEL_FORMAT_ARGB_HALF,
  GOCL_PIXEL_FORMAT_ABGR_HALF,
  GOCL_PIXEL_FORMAT_GRAY_FLOAT,
  GOCL_PIXEL_FORMAT_GRAY_ALPHA_FLOAT,
  GOCL_PIXEL_FORMAT_RGB_FLOAT,
  GOCL_PIXEL_FORMAT_BGR_FLOAT,
  GOCL_PIXEL_FORMAT_RGBA_FLOAT,
  GOCL_PIXEL_FORMAT_BGRA_FLOAT,
  GOCL_PIXEL_FORMAT_ARGB_FLOAT,
  GOCL_PIXEL_FORMAT_ABGR_FLOAT,
  GOCL_PIXEL_FORMAT_RGBX8,
  GOCL_PIXEL_FORMAT_BGRX8,
  GOCL_PIXEL_FORMAT_XRGB8,
  GOCL_PIXEL_FORMAT_XBGR8,
  GOCL_PIXEL_FORMAT_RGBA8_PREMULTIPLIED,
  GOCL_PIXEL_FORMAT_BGRA8_PREMULTIPLIED,
  GOCL_PIXEL_FORMAT_ARGB8_PREMULTIPLIED,
  GOCL_PIXEL_FORMAT_NV12,
  GOCL_PIXEL_FORMAT_I420,
  GOCL_PIXEL_FORMAT_YUY2,
  GOCL_PIXEL_FORMAT_P010,
} GoclPixelFormat;

/**
 * GoclYuvMatrix:
 * @GOCL_YUV_MATRIX_BT601: ITU-R BT.601, for standard definition and JPEG
 * @GOCL_YUV_MATRIX_BT709: ITU-R BT.709, for high definition
 * @GOCL_YUV_MATRIX_BT2020: ITU-R BT.2020 with non-constant luminance
 *
 * How the colours of a YUV format follow from red, green and blue.
 *
 * Since: 1.1
 */
typedef enum
{
  GOCL_YUV_MATRIX_BT601,
  GOCL_YUV_MATRIX_BT709,
  GOCL_YUV_MATRIX_BT2020,
} GoclYuvMatrix;

/**
 * GoclYuvRange:
 * @GOCL_YUV_RANGE_LIMITED: in 8 bits, Y is 16 to 235 and U and V are 16 to 240
 * @GOCL_YUV_RANGE_FULL: all codes
 *
 * The codes that a YUV format uses.
 *
 * Since: 1.1
 */
typedef enum
{
  GOCL_YUV_RANGE_LIMITED,
  GOCL_YUV_RANGE_FULL,
} GoclYuvRange;

/**
 * GoclResizeFilter:
 * @GOCL_RESIZE_FILTER_NEAREST: the nearest pixel
 * @GOCL_RESIZE_FILTER_BILINEAR: a triangle
 * @GOCL_RESIZE_FILTER_CUBIC: the Catmull-Rom spline
 * @GOCL_RESIZE_FILTER_LANCZOS: a windowed sinc of three lobes
 * @GOCL_RESIZE_FILTER_AREA: the mean of the area that a new pixel covers
 *
 * How a picture is resized. All but the first take every pixel into account when they shrink.
 *
 * Since: 1.1
 */
typedef enum
{
  GOCL_RESIZE_FILTER_NEAREST,
  GOCL_RESIZE_FILTER_BILINEAR,
  GOCL_RESIZE_FILTER_CUBIC,
  GOCL_RESIZE_FILTER_LANCZOS,
  GOCL_RESIZE_FILTER_AREA,
} GoclResizeFilter;

/**
 * GoclInterpolation:
 * @GOCL_INTERPOLATION_NEAREST: the nearest pixel
 * @GOCL_INTERPOLATION_BILINEAR: from 2 x 2 pixels
 * @GOCL_INTERPOLATION_CUBIC: from 4 x 4 pixels, by the Catmull-Rom spline
 *
 * How a warp finds the colour between pixels.
 *
 * Since: 1.1
 */
typedef enum
{
  GOCL_INTERPOLATION_NEAREST,
  GOCL_INTERPOLATION_BILINEAR,
  GOCL_INTERPOLATION_CUBIC,
} GoclInterpolation;

/**
 * GoclEdgeMode:
 * @GOCL_EDGE_MODE_TRANSPARENT: transparency, or black in a format without alpha
 * @GOCL_EDGE_MODE_REPEAT: the nearest pixel
 *
 * What a warp finds outside its input.
 *
 * Since: 1.1
 */
typedef enum
{
  GOCL_EDGE_MODE_TRANSPARENT,
  GOCL_EDGE_MODE_REPEAT,
} GoclEdgeMode;

/**
 * GoclDirection:
 * @GOCL_DIRECTION_HORIZONTAL: from left to right
 * @GOCL_DIRECTION_VERTICAL: from top to bottom
 * @GOCL_DIRECTION_BOTH: both
 *
 * The axes of a picture that an operation works along.
 *
 * Since: 1.1
 */
typedef enum
{
  GOCL_DIRECTION_HORIZONTAL,
  GOCL_DIRECTION_VERTICAL,
  GOCL_DIRECTION_BOTH,
} GoclDirection;

/**
 * GoclCurveChannel:
 * @GOCL_CURVE_CHANNEL_RGB: red, green and blue
 * @GOCL_CURVE_CHANNEL_RED: red
 * @GOCL_CURVE_CHANNEL_GREEN: green
 * @GOCL_CURVE_CHANNEL_BLUE: blue
 * @GOCL_CURVE_CHANNEL_ALPHA: alpha
 *
 * The channels that a curve changes.
 *
 * Since: 1.1
 */
typedef enum
{
  GOCL_CURVE_CHANNEL_RGB,
  GOCL_CURVE_CHANNEL_RED,
  GOCL_CURVE_CHANNEL_GREEN,
  GOCL_CURVE_CHANNEL_BLUE,
  GOCL_CURVE_CHANNEL_ALPHA,
} GoclCurveChannel;

/**
 * GoclBlendMode:
 * @GOCL_BLEND_MODE_NORMAL: the overlay's colour
 * @GOCL_BLEND_MODE_MULTIPLY: the product
 * @GOCL_BLEND_MODE_SCREEN: the inverse of the product of the inverses
 * @GOCL_BLEND_MODE_OVERLAY: multiply or screen, by the colour below
 * @GOCL_BLEND_MODE_DARKEN: the smaller value
 * @GOCL_BLEND_MODE_LIGHTEN: the larger value
 * @GOCL_BLEND_MODE_COLOR_DODGE: brightens the colour below
 * @GOCL_BLEND_MODE_COLOR_BURN: darkens the colour below
 * @GOCL_BLEND_MODE_HARD_LIGHT: multiply or screen, by the overlay's colour
 * @GOCL_BLEND_MODE_SOFT_LIGHT: a gentler hard light
 * @GOCL_BLEND_MODE_DIFFERENCE: the absolute difference
 * @GOCL_BLEND_MODE_EXCLUSION: a difference of less contrast
 * @GOCL_BLEND_MODE_ADD: the sum
 *
 * How an overlay's colour mixes with the colour below. All but the last are those of CSS.
 *
 * Since: 1.1
 */
typedef enum
{
  GOCL_BLEND_MODE_NORMAL,
  GOCL_BLEND_MODE_MULTIPLY,
  GOCL_BLEND_MODE_SCREEN,
  GOCL_BLEND_MODE_OVERLAY,
  GOCL_BLEND_MODE_DARKEN,
  GOCL_BLEND_MODE_LIGHTEN,
  GOCL_BLEND_MODE_COLOR_DODGE,
  GOCL_BLEND_MODE_COLOR_BURN,
  GOCL_BLEND_MODE_HARD_LIGHT,
  GOCL_BLEND_MODE_SOFT_LIGHT,
  GOCL_BLEND_MODE_DIFFERENCE,
  GOCL_BLEND_MODE_EXCLUSION,
  GOCL_BLEND_MODE_ADD,
} GoclBlendMode;

G_END_DECLS
