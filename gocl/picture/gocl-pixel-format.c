/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/picture/gocl-pixel-format.h"

#include "gocl/gocl-enum-types.h"
#include "gocl/util/gocl-error-util.h"

#define N_ORDERS 8
#define N_RGB_FORMATS GOCL_PIXEL_FORMAT_NV12

typedef struct
{
  guint n_channels;
  gboolean has_alpha;
  const gchar *quantizer; /* the middle of the name of a function in kernels/library/pixels.cl */
  const gchar *before;    /* these two make RGBA of the stored channels between them */
  const gchar *after;
  const gchar *selector; /* picks the stored channels from RGBA */
  const gchar *prepare;  /* a function that is applied before that, or NULL */
} Order;

/* GoclPixelFormat has the first N_ORDERS for each depth in turn, and then the rest in 8 bits. */
static const Order orders[] = {
  { 1, FALSE, "gray_", "gocl_gray (", ")", "x", NULL },
  { 2, TRUE, "gray_alpha_", "(", ").xxxy", "xw", NULL },
  { 3, FALSE, "opaque_", "(float4) (", ", 1.0f)", "xyz", NULL },
  { 3, FALSE, "opaque_", "(float4) ((", ").zyx, 1.0f)", "zyx", NULL },
  { 4, TRUE, "", "(", ")", "xyzw", NULL },
  { 4, TRUE, "", "(", ").zyxw", "zyxw", NULL },
  { 4, TRUE, "", "(", ").yzwx", "wxyz", NULL },
  { 4, TRUE, "", "(", ").wzyx", "wzyx", NULL },
  { 4, FALSE, "opaque_", "gocl_with_alpha (", ", 1.0f)", "xyzw", NULL },
  { 4, FALSE, "opaque_", "gocl_with_alpha ((", ").zyxw, 1.0f)", "zyxw", NULL },
  { 4, FALSE, "opaque_", "gocl_with_alpha ((", ").yzwx, 1.0f)", "wxyz", NULL },
  { 4, FALSE, "opaque_", "gocl_with_alpha ((", ").wzyx, 1.0f)", "wzyx", NULL },
  { 4, TRUE, "premultiplied_", "gocl_from_premultiplied (", ")", "xyzw", "gocl_premultiply" },
  { 4, TRUE, "premultiplied_", "gocl_from_premultiplied ((", ").zyxw)", "zyxw",
    "gocl_premultiply" },
  { 4, TRUE, "premultiplied_", "gocl_from_premultiplied ((", ").yzwx)", "wxyz",
    "gocl_premultiply" },
};

static const GoclDtype depths[] = { GOCL_DTYPE_UINT8, GOCL_DTYPE_UINT16, GOCL_DTYPE_FLOAT16,
                                    GOCL_DTYPE_FLOAT32 };

G_STATIC_ASSERT (N_ORDERS *(G_N_ELEMENTS (depths) - 1) + G_N_ELEMENTS (orders) == N_RGB_FORMATS);

static const gchar *
intern (gchar *text)
{
  g_autofree gchar *owned = text;

  return g_intern_string (owned);
}

#define print(...) intern (g_strdup_printf (__VA_ARGS__))

/* Every element points to components, so that it can share a storage with a tensor. */
static void
write_accesses (GoclElement *element,
                const Order *order,
                const GoclElement *component,
                gboolean is_loose)
{
  const gchar *type = component->stored;
  const gchar *count = order->n_channels > 1 ? print ("%u", order->n_channels) : "";
  const gchar *place = is_loose ? "0, $0 + $1" : "$1, $0";
  const gchar *value = order->prepare != NULL ? print ("%s ($2)", order->prepare) : "$2";
  const gchar *read;

  if (component->kind != GOCL_KIND_REAL)
    value = print ("gocl_encode_%s (%s)", type, value);
  value = print ("%s.%s", value, order->selector);

  if (component->dtype == GOCL_DTYPE_FLOAT16)
    {
      read = print ("vload_half%s (%s)", count, place);
      element->store = print ("vstore_half%s_rte (%s, %s)", count, value, place);
    }
  else if (order->n_channels == 3 || (is_loose && order->n_channels > 1))
    {
      read = print ("vload%s (%s)", count, place);
      element->store = print ("vstore%s (%s, %s)", count, value, place);
    }
  else
    {
      read = print ("((global %s%s *) $0)[$1]", type, count);
      element->store = print ("%s = %s", read, value);
    }

  if (component->size == 1 && order->n_channels == 4 && !is_loose)
    read = "gocl_decode_word (((global const uint *) $0)[$1])";
  else if (component->size == 1 && order->n_channels == 3)
    read = is_loose ? "gocl_decode_three ($0 + $1)" : "gocl_decode_three ($0 + 3 * (size_t) $1)";
  else if (component->kind != GOCL_KIND_REAL)
    read =
        print ("convert_float%s (%s) * (1.0f / %u)", count, read, (1u << 8 * component->size) - 1);
  element->load = print ("%s%s%s", order->before, read, order->after);
}

static gpointer
make_types (gpointer data)
{
  GoclPixelType *types = data;

  for (guint format = 0; format < N_RGB_FORMATS; format++)
    {
      guint n_regular = N_ORDERS * G_N_ELEMENTS (depths);
      const Order *order =
          &orders[format < n_regular ? format % N_ORDERS : format - n_regular + N_ORDERS];
      const GoclElement *component =
          gocl_element_get (depths[format < n_regular ? format / N_ORDERS : 0]);
      GoclElement element = { .name = gocl_pixel_format_get_name (format),
                              .kind = GOCL_KIND_OTHER,
                              .size = order->n_channels * component->size,
                              .value = "float4",
                              .scalar = "float",
                              .stored = component->stored,
                              .round = print ("gocl_quantize_%s%s", order->quantizer,
                                              component->stored) };

      types[format] =
          (GoclPixelType){ element, element, component, order->n_channels, order->has_alpha };
      types[format].loose.size = component->size;
      write_accesses (&types[format].element, order, component, FALSE);
      write_accesses (&types[format].loose, order, component, TRUE);
    }
  return types;
}

const GoclPixelType *
gocl_pixel_type_get (GoclPixelFormat format)
{
  static GoclPixelType types[N_RGB_FORMATS];
  static GOnce once = G_ONCE_INIT;

  g_once (&once, make_types, types);
  if (gocl_pixel_format_is_yuv (format))
    format = format == GOCL_PIXEL_FORMAT_P010 ? GOCL_PIXEL_FORMAT_RGB16 : GOCL_PIXEL_FORMAT_RGBX8;
  return &types[format];
}

const GoclElement *
gocl_element_for_name (const gchar *name)
{
  GoclNumberType type = { 0 };

  gocl_number_type_parse (name, &type);
  return gocl_element_for_number_type (type);
}

const gchar *
gocl_enum_get_nick (GType type, gint value)
{
  g_autoptr (GEnumClass) values = g_type_class_ref (type);
  const GEnumValue *found = g_enum_get_value (values, value);

  return found != NULL ? found->value_nick : NULL;
}

gboolean
gocl_pixel_format_check (GoclPixelFormat format, GError **error)
{
  return (guint) format <= GOCL_PIXEL_FORMAT_P010 ||
         gocl_invalid (error, "%d is not a pixel format", (gint) format);
}

/**
 * gocl_pixel_format_get_name:
 * @format: a format
 *
 * Gets the name of a format, which is its nick.
 *
 * Returns: (nullable): a name such as "rgba8", or %NULL for a number that is no format
 *
 * Since: 1.1
 */
const gchar *
gocl_pixel_format_get_name (GoclPixelFormat format)
{
  return gocl_enum_get_nick (GOCL_TYPE_PIXEL_FORMAT, (gint) format);
}

/**
 * gocl_pixel_format_get_dtype:
 * @format: a format
 *
 * Gets the type in which a format stores each channel.
 *
 * Returns: the type
 *
 * Since: 1.1
 */
GoclDtype
gocl_pixel_format_get_dtype (GoclPixelFormat format)
{
  g_return_val_if_fail (gocl_pixel_format_check (format, NULL), GOCL_DTYPE_AUTO);

  return gocl_pixel_type_get (format)->component->dtype;
}

/**
 * gocl_pixel_format_get_n_channels:
 * @format: a format
 *
 * Counts the channels of a pixel, with an unused one. A YUV format has three.
 *
 * Returns: 1 to 4
 *
 * Since: 1.1
 */
guint
gocl_pixel_format_get_n_channels (GoclPixelFormat format)
{
  g_return_val_if_fail (gocl_pixel_format_check (format, NULL), 0);

  return gocl_pixel_format_is_yuv (format) ? 3 : gocl_pixel_type_get (format)->n_channels;
}

/**
 * gocl_pixel_format_has_alpha:
 * @format: a format
 *
 * Tells whether pixels of a format can be transparent.
 *
 * Returns: whether it has an alpha channel
 *
 * Since: 1.1
 */
gboolean
gocl_pixel_format_has_alpha (GoclPixelFormat format)
{
  g_return_val_if_fail (gocl_pixel_format_check (format, NULL), FALSE);

  return gocl_pixel_type_get (format)->has_alpha;
}

/**
 * gocl_pixel_format_is_yuv:
 * @format: a format
 *
 * Tells whether a format stores luma and chroma.
 *
 * Returns: whether it is a YUV format
 *
 * Since: 1.1
 */
gboolean
gocl_pixel_format_is_yuv (GoclPixelFormat format)
{
  return format >= N_RGB_FORMATS && format <= GOCL_PIXEL_FORMAT_P010;
}

/**
 * gocl_pixel_format_find:
 * @dtype: uint8, uint16, float16 or float32
 * @n_channels: 1 for grey, 2 for grey and alpha, 3 for RGB, or 4 for RGBA
 * @format: (out): return location for the format
 * @error: return location for an error
 *
 * Finds the usual format of an array of pixels.
 *
 * Returns: whether there is one
 *
 * Since: 1.1
 */
gboolean
gocl_pixel_format_find (GoclDtype dtype, guint n_channels, GoclPixelFormat *format, GError **error)
{
  static const GoclPixelFormat usual[] = { GOCL_PIXEL_FORMAT_GRAY8, GOCL_PIXEL_FORMAT_GRAY_ALPHA8,
                                           GOCL_PIXEL_FORMAT_RGB8, GOCL_PIXEL_FORMAT_RGBA8 };

  g_return_val_if_fail (format != NULL, FALSE);

  if (n_channels < 1 || n_channels > G_N_ELEMENTS (usual))
    return gocl_invalid (error, "A picture has 1 to 4 channels, not %u", n_channels);
  for (guint i = 0; i < G_N_ELEMENTS (depths); i++)
    if (depths[i] == dtype)
      {
        *format = usual[n_channels - 1] + i * N_ORDERS;
        return TRUE;
      }
  return gocl_invalid (
      error, "The channels of a picture are uint8, uint16, float16 or float32, not %s",
      gocl_dtype_get_name (dtype) != NULL ? gocl_dtype_get_name (dtype) : "an unknown type");
}
