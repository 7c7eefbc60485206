/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/memory/gocl-image-format-private.h"

#include <math.h>
#include <string.h>

typedef enum
{
  KIND_UNORM,
  KIND_SNORM,
  KIND_REAL,
  KIND_UNSIGNED,
  KIND_SIGNED,
} Kind;

typedef struct
{
  GoclChannelOrder order;
  const gchar *name;
  const gchar *channels;
} Order;

typedef struct
{
  GoclChannelType type;
  const gchar *name;
  Kind kind;
  guint bits;        /* of its narrowest colour channel */
  guint packed_size; /* of a whole pixel, or 0 */
} Type;

/* clang-format off */
#define ORDER(name, channels) { GOCL_CHANNEL_ORDER_##name, #name, channels }
#define TYPE(name, kind, bits, size) { GOCL_CHANNEL_TYPE_##name, #name, KIND_##kind, bits, size }

static const Order orders[] = {
  ORDER (R, "R"),         ORDER (A, "A"),         ORDER (RG, "RG"),       ORDER (RA, "RA"),
  ORDER (RGB, "RGB"),     ORDER (RGBA, "RGBA"),   ORDER (BGRA, "BGRA"),   ORDER (ARGB, "ARGB"),
  ORDER (INTENSITY, "R"), ORDER (LUMINANCE, "R"), ORDER (RX, "Rx"),       ORDER (RGX, "RGx"),
  ORDER (RGBX, "RGBx"),   ORDER (DEPTH, "R"),     ORDER (SRGB, "RGB"),    ORDER (SRGBX, "RGBx"),
  ORDER (SRGBA, "RGBA"),  ORDER (SBGRA, "BGRA"),  ORDER (ABGR, "ABGR"),
};

static const Type types[] = {
  TYPE (SNORM_INT8, SNORM, 8, 0),
  TYPE (SNORM_INT16, SNORM, 16, 0),
  TYPE (UNORM_INT8, UNORM, 8, 0),
  TYPE (UNORM_INT16, UNORM, 16, 0),
  TYPE (UNORM_SHORT_565, UNORM, 5, 2),
  TYPE (UNORM_SHORT_555, UNORM, 5, 2),
  TYPE (UNORM_INT_101010, UNORM, 10, 4),
  TYPE (UNORM_INT_101010_2, UNORM, 10, 4),
  TYPE (SIGNED_INT8, SIGNED, 8, 0),
  TYPE (SIGNED_INT16, SIGNED, 16, 0),
  TYPE (SIGNED_INT32, SIGNED, 32, 0),
  TYPE (UNSIGNED_INT8, UNSIGNED, 8, 0),
  TYPE (UNSIGNED_INT16, UNSIGNED, 16, 0),
  TYPE (UNSIGNED_INT32, UNSIGNED, 32, 0),
  TYPE (HALF_FLOAT, REAL, 16, 0),
  TYPE (FLOAT, REAL, 32, 0),
};
/* clang-format on */

G_DEFINE_BOXED_TYPE (GoclImageFormat,
                     gocl_image_format,
                     gocl_image_format_copy,
                     gocl_image_format_free)

static const Order *
find_order (const GoclImageFormat *format)
{
  for (gsize i = 0; i < G_N_ELEMENTS (orders); i++)
    if (orders[i].order == format->order)
      return &orders[i];
  return NULL;
}

static const Type *
find_type (const GoclImageFormat *format)
{
  for (gsize i = 0; i < G_N_ELEMENTS (types); i++)
    if (types[i].type == format->type)
      return &types[i];
  return NULL;
}

gboolean
gocl_image_format_check (const GoclImageFormat *self, GError **error)
{
  if (find_order (self) == NULL)
    return gocl_invalid (error, "%u is not a GoclChannelOrder", self->order);
  return find_type (self) != NULL ||
         gocl_invalid (error, "%u is not a GoclChannelType", self->type);
}

gboolean
gocl_image_format_from_cl (const cl_image_format *format, GoclImageFormat *converted)
{
  *converted = (GoclImageFormat){ format->image_channel_order, format->image_channel_data_type };
  return gocl_image_format_check (converted, NULL);
}

/* What it costs to use @other instead of @self. Losing a channel is worst, then reading it with
 * another function, then losing precision; wasted room counts least. */
static guint
get_distance (const GoclImageFormat *self, const GoclImageFormat *other)
{
  const Order *order = find_order (self), *other_order = find_order (other);
  const Type *type = find_type (self), *other_type = find_type (other);
  guint distance = (guint) gocl_image_format_get_pixel_size (other);

  for (const gchar *channel = order->channels; *channel != '\0'; channel++)
    if (*channel != 'x' && strchr (other_order->channels, *channel) == NULL)
      distance += 10000;
  if (type->kind != other_type->kind)
    distance += MAX (type->kind, other_type->kind) >= KIND_UNSIGNED ? 2000 : 500;
  if (other_type->bits < type->bits)
    distance += 1000;
  if (type != other_type)
    distance += 100;
  if (order != other_order)
    distance += g_str_has_prefix ("RGBA", other_order->name) ? 20 : 40;
  return distance;
}

gboolean
gocl_image_format_check_support (const GoclImageFormat *self,
                                 GoclContextState *context,
                                 cl_mem_object_type type,
                                 cl_mem_flags access,
                                 GError **error)
{
  gsize n = 0;
  const cl_image_format *formats =
      gocl_image_support_get_formats (context->images, type, access, &n);
  const gchar *device = context->devices[0].info->name;
  g_autofree gchar *wanted = NULL, *offered = NULL;
  GoclImageFormat format, nearest = { 0 };
  guint least = G_MAXUINT;

  for (gsize i = 0; i < n; i++)
    if (gocl_image_format_from_cl (&formats[i], &format))
      {
        guint distance = get_distance (self, &format);

        if (gocl_image_format_equal (self, &format))
          return TRUE;
        if (distance < least)
          nearest = format;
        least = MIN (least, distance);
      }
  if (least == G_MAXUINT)
    return gocl_fail (error, GOCL_ERROR_UNSUPPORTED, "%s has no images of this type and flags",
                      device);

  wanted = gocl_image_format_to_string (self);
  offered = gocl_image_format_to_string (&nearest);
  return gocl_fail (
      error, GOCL_ERROR_UNSUPPORTED,
      "%s does not support the format %s for this image; the nearest that works is %s", device,
      wanted, offered);
}

gboolean
gocl_image_format_convert_color (const GoclImageFormat *self,
                                 const gdouble color[4],
                                 cl_uint4 *converted,
                                 GError **error)
{
  const Type *type = find_type (self);
  gdouble end = ldexp (1, (gint) type->bits - (type->kind == KIND_SIGNED));
  gdouble least = type->kind == KIND_SIGNED ? -end : 0;

  for (guint i = 0; i < 4; i++)
    {
      gfloat real = (gfloat) color[i];

      if (type->kind < KIND_UNSIGNED)
        memcpy (&converted->s[i], &real, sizeof real);
      else if (color[i] >= least && color[i] < end && color[i] == trunc (color[i]))
        converted->s[i] = (cl_uint) (gint64) color[i];
      else
        return gocl_invalid (
            error,
            "Channel %u of the colour does not fit %s: it takes a whole number from %.0f to %.0f",
            i, type->name, least, end - 1);
    }
  return TRUE;
}

/**
 * gocl_image_format_new:
 * @order: the channels
 * @type: how each is stored
 *
 * Makes a format. In C, a struct on the stack does as well.
 *
 * Returns: (transfer full): the format
 */
GoclImageFormat *
gocl_image_format_new (GoclChannelOrder order, GoclChannelType type)
{
  return gocl_image_format_copy (&(GoclImageFormat){ order, type });
}

/**
 * gocl_image_format_copy:
 * @self: a format
 *
 * Copies a format.
 *
 * Returns: (transfer full): the copy
 */
GoclImageFormat *
gocl_image_format_copy (const GoclImageFormat *self)
{
  return g_memdup2 (self, sizeof *self);
}

/**
 * gocl_image_format_free: (skip)
 * @self: a format
 *
 * Frees a format.
 */
void
gocl_image_format_free (GoclImageFormat *self)
{
  g_free (self);
}

/**
 * gocl_image_format_get_pixel_size:
 * @self: a format
 *
 * Gets the size of one pixel.
 *
 * Returns: the size in bytes, or 0 if a field of @self is not valid
 */
gsize
gocl_image_format_get_pixel_size (const GoclImageFormat *self)
{
  const Type *type;

  g_return_val_if_fail (self != NULL, 0);

  if (!gocl_image_format_check (self, NULL))
    return 0;
  type = find_type (self);
  return type->packed_size != 0 ? type->packed_size
                                : strlen (find_order (self)->channels) * type->bits / 8;
}

/**
 * gocl_image_format_to_string:
 * @self: a format
 *
 * Names a format, as in "RGBA UNORM_INT8".
 *
 * Returns: (transfer full): the name
 */
gchar *
gocl_image_format_to_string (const GoclImageFormat *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  if (!gocl_image_format_check (self, NULL))
    return g_strdup ("invalid");
  return g_strjoin (" ", find_order (self)->name, find_type (self)->name, NULL);
}
