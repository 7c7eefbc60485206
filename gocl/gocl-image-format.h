/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gocl/gocl-types.h>

G_BEGIN_DECLS

/**
 * GoclChannelOrder:
 * @GOCL_CHANNEL_ORDER_R: red
 * @GOCL_CHANNEL_ORDER_A: alpha
 * @GOCL_CHANNEL_ORDER_RG: red, green
 * @GOCL_CHANNEL_ORDER_RA: red, alpha
 * @GOCL_CHANNEL_ORDER_RGB: red, green, blue; for the packed types only
 * @GOCL_CHANNEL_ORDER_RGBA: red, green, blue, alpha; every device with images has it
 * @GOCL_CHANNEL_ORDER_BGRA: blue, green, red, alpha
 * @GOCL_CHANNEL_ORDER_ARGB: alpha, red, green, blue
 * @GOCL_CHANNEL_ORDER_INTENSITY: one value, which is read as all four channels
 * @GOCL_CHANNEL_ORDER_LUMINANCE: one value, which is read as red, green and blue
 * @GOCL_CHANNEL_ORDER_RX: red, and an unused channel
 * @GOCL_CHANNEL_ORDER_RGX: red, green, and an unused channel
 * @GOCL_CHANNEL_ORDER_RGBX: red, green, blue, and unused bits; for the packed types only
 * @GOCL_CHANNEL_ORDER_DEPTH: depth
 * @GOCL_CHANNEL_ORDER_SRGB: red, green, blue in sRGB
 * @GOCL_CHANNEL_ORDER_SRGBX: red, green, blue in sRGB, and an unused channel
 * @GOCL_CHANNEL_ORDER_SRGBA: red, green, blue in sRGB, and alpha
 * @GOCL_CHANNEL_ORDER_SBGRA: blue, green, red in sRGB, and alpha
 * @GOCL_CHANNEL_ORDER_ABGR: alpha, blue, green, red
 *
 * The channels of a pixel, in the order of memory. The values are OpenCL's.
 */
typedef enum
{
  GOCL_CHANNEL_ORDER_R = 0x10B0,
  GOCL_CHANNEL_ORDER_A = 0x10B1,
  GOCL_CHANNEL_ORDER_RG = 0x10B2,
  GOCL_CHANNEL_ORDER_RA = 0x10B3,
  GOCL_CHANNEL_ORDER_RGB = 0x10B4,
  GOCL_CHANNEL_ORDER_RGBA = 0x10B5,
  GOCL_CHANNEL_ORDER_BGRA = 0x10B6,
  GOCL_CHANNEL_ORDER_ARGB = 0x10B7,
  GOCL_CHANNEL_ORDER_INTENSITY = 0x10B8,
  GOCL_CHANNEL_ORDER_LUMINANCE = 0x10B9,
  GOCL_CHANNEL_ORDER_RX = 0x10BA,
  GOCL_CHANNEL_ORDER_RGX = 0x10BB,
  GOCL_CHANNEL_ORDER_RGBX = 0x10BC,
  GOCL_CHANNEL_ORDER_DEPTH = 0x10BD,
  GOCL_CHANNEL_ORDER_SRGB = 0x10BF,
  GOCL_CHANNEL_ORDER_SRGBX = 0x10C0,
  GOCL_CHANNEL_ORDER_SRGBA = 0x10C1,
  GOCL_CHANNEL_ORDER_SBGRA = 0x10C2,
  GOCL_CHANNEL_ORDER_ABGR = 0x10C3,
} GoclChannelOrder;

/**
 * GoclChannelType:
 * @GOCL_CHANNEL_TYPE_SNORM_INT8: 8 bits, read as a float from -1 to 1
 * @GOCL_CHANNEL_TYPE_SNORM_INT16: 16 bits, read as a float from -1 to 1
 * @GOCL_CHANNEL_TYPE_UNORM_INT8: 8 bits, read as a float from 0 to 1
 * @GOCL_CHANNEL_TYPE_UNORM_INT16: 16 bits, read as a float from 0 to 1
 * @GOCL_CHANNEL_TYPE_UNORM_SHORT_565: three channels packed into 16 bits
 * @GOCL_CHANNEL_TYPE_UNORM_SHORT_555: three channels packed into 15 of 16 bits
 * @GOCL_CHANNEL_TYPE_UNORM_INT_101010: three channels packed into 30 of 32 bits
 * @GOCL_CHANNEL_TYPE_SIGNED_INT8: an 8-bit signed integer
 * @GOCL_CHANNEL_TYPE_SIGNED_INT16: a 16-bit signed integer
 * @GOCL_CHANNEL_TYPE_SIGNED_INT32: a 32-bit signed integer
 * @GOCL_CHANNEL_TYPE_UNSIGNED_INT8: an 8-bit unsigned integer
 * @GOCL_CHANNEL_TYPE_UNSIGNED_INT16: a 16-bit unsigned integer
 * @GOCL_CHANNEL_TYPE_UNSIGNED_INT32: a 32-bit unsigned integer
 * @GOCL_CHANNEL_TYPE_HALF_FLOAT: a 16-bit float
 * @GOCL_CHANNEL_TYPE_FLOAT: a 32-bit float
 * @GOCL_CHANNEL_TYPE_UNORM_INT_101010_2: four channels packed into 32 bits
 *
 * How a channel is stored. The values are OpenCL's.
 */
typedef enum
{
  GOCL_CHANNEL_TYPE_SNORM_INT8 = 0x10D0,
  GOCL_CHANNEL_TYPE_SNORM_INT16 = 0x10D1,
  GOCL_CHANNEL_TYPE_UNORM_INT8 = 0x10D2,
  GOCL_CHANNEL_TYPE_UNORM_INT16 = 0x10D3,
  GOCL_CHANNEL_TYPE_UNORM_SHORT_565 = 0x10D4,
  GOCL_CHANNEL_TYPE_UNORM_SHORT_555 = 0x10D5,
  GOCL_CHANNEL_TYPE_UNORM_INT_101010 = 0x10D6,
  GOCL_CHANNEL_TYPE_SIGNED_INT8 = 0x10D7,
  GOCL_CHANNEL_TYPE_SIGNED_INT16 = 0x10D8,
  GOCL_CHANNEL_TYPE_SIGNED_INT32 = 0x10D9,
  GOCL_CHANNEL_TYPE_UNSIGNED_INT8 = 0x10DA,
  GOCL_CHANNEL_TYPE_UNSIGNED_INT16 = 0x10DB,
  GOCL_CHANNEL_TYPE_UNSIGNED_INT32 = 0x10DC,
  GOCL_CHANNEL_TYPE_HALF_FLOAT = 0x10DD,
  GOCL_CHANNEL_TYPE_FLOAT = 0x10DE,
  GOCL_CHANNEL_TYPE_UNORM_INT_101010_2 = 0x10E0,
} GoclChannelType;

/**
 * GoclImageFormat:
 * @order: the channels
 * @type: how each is stored
 *
 * What a pixel is.
 */
typedef struct _GoclImageFormat GoclImageFormat;

struct _GoclImageFormat
{
  GoclChannelOrder order;
  GoclChannelType type;
};

#define GOCL_TYPE_IMAGE_FORMAT (gocl_image_format_get_type ())
GOCL_AVAILABLE_IN_ALL
GType gocl_image_format_get_type (void);

GOCL_AVAILABLE_IN_ALL
GoclImageFormat *gocl_image_format_new (GoclChannelOrder order, GoclChannelType type);
GOCL_AVAILABLE_IN_ALL
GoclImageFormat *gocl_image_format_copy (const GoclImageFormat *self);
GOCL_AVAILABLE_IN_ALL
void gocl_image_format_free (GoclImageFormat *self);

GOCL_AVAILABLE_IN_ALL
gsize gocl_image_format_get_pixel_size (const GoclImageFormat *self);
GOCL_AVAILABLE_IN_ALL
gchar *gocl_image_format_to_string (const GoclImageFormat *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GoclImageFormat, gocl_image_format_free)

G_END_DECLS
