/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "numbers.h"

#include <errno.h>
#include <string.h>

typedef union
{
  guint8 u8;
  guint16 u16;
  guint32 u32;
  guint64 u64;
  gfloat f32;
  gdouble f64;
} Scalar;

Element
element_parse (const gchar *name)
{
  static const Element scalars[] = {
    { "char", 1, 1 }, { "uchar", 1, 1 }, { "short", 2, 1 },  { "ushort", 2, 1 },
    { "int", 4, 1 },  { "uint", 4, 1 },  { "long", 8, 1 },   { "ulong", 8, 1 },
    { "half", 2, 1 }, { "float", 4, 1 }, { "double", 8, 1 },
  };
  static const gchar *const widths[] = {
    [1] = "", [2] = "2", [3] = "3", [4] = "4", [8] = "8", [16] = "16"
  };
  g_autoptr (GString) plain = g_string_new (name);

  g_string_replace (plain, "unsigned ", "u", 1);
  for (gsize i = 0; i < G_N_ELEMENTS (scalars); i++)
    for (guint width = 1; width < G_N_ELEMENTS (widths); width++)
      if (g_str_has_prefix (plain->str, scalars[i].scalar) &&
          g_strcmp0 (plain->str + strlen (scalars[i].scalar), widths[width]) == 0)
        return (Element){ scalars[i].scalar, scalars[i].scalar_size, width };
  return (Element){ 0 };
}

Element
element_from_type (GoclDataType *type)
{
  const gchar *scalar = type != NULL ? gocl_data_type_get_scalar (type) : NULL;
  Element element = scalar != NULL ? element_parse (scalar) : (Element){ 0 };

  if (scalar != NULL)
    element.width = (guint) gocl_data_type_get_length (type);
  return element;
}

gsize
element_get_size (Element element)
{
  return (gsize) element.scalar_size * (element.width == 3 ? 4 : element.width);
}

static gboolean
is_real (Element element)
{
  return g_str_equal (element.scalar, "float") || g_str_equal (element.scalar, "double");
}

/* Where the number at @index lies, among elements that may have padding. */
static gsize
locate (Element element, gsize index)
{
  return index / element.width * element_get_size (element) +
         index % element.width * element.scalar_size;
}

gboolean
number_parse_whole (const gchar *text, guint64 least, guint64 most, guint64 *number)
{
  gboolean is_hex = g_ascii_strncasecmp (text, "0x", 2) == 0;

  return g_ascii_string_to_unsigned (is_hex ? text + 2 : text, is_hex ? 16 : 10, least, most,
                                     number, NULL);
}

/* Integers stay integers, since a double would round those above 2^53. */
static GVariant *
parse_number (const gchar *text)
{
  guint64 whole;
  gint64 negative;
  gdouble real;
  gchar *end;

  if (number_parse_whole (text, 0, G_MAXUINT64, &whole))
    return g_variant_new_uint64 (whole);
  if (g_ascii_string_to_signed (text, 10, G_MININT64, -1, &negative, NULL))
    return g_variant_new_int64 (negative);

  real = g_ascii_strtod (text, &end);
  if (end == text || *end != '\0' || (errno == ERANGE && ABS (real) > 1))
    return NULL;
  /* Rounding would bring an integer just below the least long back into its range. */
  if (real == -0x1p63 && strspn (text, "-0123456789") == strlen (text))
    real = -0x1.0000000000001p63;
  return g_variant_new_double (real);
}

GVariant *
numbers_parse (const gchar *text)
{
  g_auto (GStrv) parts = g_strsplit (text, ",", -1);
  g_auto (GVariantBuilder) builder = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE_TUPLE);

  for (gsize i = 0; parts[i] != NULL; i++)
    {
      GVariant *number = parse_number (g_strstrip (parts[i]));

      if (number == NULL)
        return NULL;
      g_variant_builder_add_value (&builder, number);
    }
  return parts[0] != NULL ? g_variant_ref_sink (g_variant_builder_end (&builder)) : NULL;
}

gboolean
numbers_check_element (Element element, GError **error)
{
  if (element.scalar == NULL)
    return tool_misuse (error, "its type is not known, so state it, as in float:1,2,3");
  if (g_str_equal (element.scalar, "half"))
    return tool_misuse (error, "half numbers go in a file, not in text");
  return TRUE;
}

/* The number is known to fit. */
static Scalar
convert (GVariant *number, Element element)
{
  gdouble real;
  guint64 bits;

  if (g_variant_is_of_type (number, G_VARIANT_TYPE_UINT64))
    {
      bits = g_variant_get_uint64 (number);
      real = (gdouble) bits;
    }
  else if (g_variant_is_of_type (number, G_VARIANT_TYPE_INT64))
    {
      bits = (guint64) g_variant_get_int64 (number);
      real = (gdouble) g_variant_get_int64 (number);
    }
  else
    {
      real = g_variant_get_double (number);
      bits = is_real (element) ? 0 : (guint64) ABS (real);
      bits = real < 0 ? -bits : bits;
    }

  if (is_real (element))
    return element.scalar_size == 4 ? (Scalar){ .f32 = (gfloat) real } : (Scalar){ .f64 = real };
  if (element.scalar_size <= 2)
    return element.scalar_size == 1 ? (Scalar){ .u8 = bits } : (Scalar){ .u16 = bits };
  return element.scalar_size == 4 ? (Scalar){ .u32 = bits } : (Scalar){ .u64 = bits };
}

GBytes *
numbers_pack (GVariant *numbers, Element element, GError **error)
{
  gsize count = g_variant_n_children (numbers);
  g_autofree guint8 *data = NULL;

  if (!numbers_check_element (element, error))
    return NULL;
  if (count % element.width != 0)
    {
      tool_set_misuse (error, "%zu numbers do not make whole vectors of %u", count, element.width);
      return NULL;
    }

  data = g_malloc0 (locate (element, count));
  for (gsize i = 0; i < count; i++)
    {
      g_auto (GValue) number = G_VALUE_INIT;
      g_autoptr (GoclValue) checked = NULL;
      Scalar scalar;

      g_value_take_variant (g_value_init (&number, G_TYPE_VARIANT),
                            g_variant_get_child_value (numbers, i));
      checked = gocl_value_new (element.scalar, &number, error);
      if (checked == NULL)
        return NULL;
      scalar = convert (g_value_get_variant (&number), element);
      memcpy (data + locate (element, i), &scalar, element.scalar_size);
    }
  return g_bytes_new_take (g_steal_pointer (&data), locate (element, count));
}

static void
print_number (FILE *stream, const guint8 *data, Element element)
{
  guint64 sign = G_GUINT64_CONSTANT (1) << (8 * element.scalar_size - 1);
  Scalar scalar = { .u64 = 0 };
  guint64 bits;

  memcpy (&scalar, data, element.scalar_size);
  bits = G_BYTE_ORDER == G_BIG_ENDIAN ? scalar.u64 >> (64 - 8 * element.scalar_size) : scalar.u64;
  if (is_real (element))
    (void) fprintf (stream, element.scalar_size == 4 ? "%.9g" : "%.17g",
                    element.scalar_size == 4 ? scalar.f32 : scalar.f64);
  else if (element.scalar[0] == 'u')
    (void) fprintf (stream, "%" G_GUINT64_FORMAT, bits);
  else
    (void) fprintf (stream, "%" G_GINT64_FORMAT, (gint64) ((bits ^ sign) - sign));
}

void
numbers_print (FILE *stream, GBytes *bytes, Element element)
{
  gsize size;
  const guint8 *data = g_bytes_get_data (bytes, &size);

  for (gsize i = 0; i < size / element_get_size (element) * element.width; i++)
    {
      print_number (stream, data + locate (element, i), element);
      (void) fprintf (stream, (i + 1) % element.width == 0 ? "\n" : ",");
    }
}

gboolean
extent_parse (const gchar *text, Extent *extent, GError **error)
{
  g_auto (GStrv) parts = g_strsplit (text, "x", 3);
  guint64 size;

  *extent = (Extent){ .sizes = { 1, 1, 1 } };
  while (parts[extent->dims] != NULL &&
         g_ascii_string_to_unsigned (parts[extent->dims], 10, 1, G_MAXSSIZE, &size, NULL))
    extent->sizes[extent->dims++] = size;
  if (extent->dims == 0 || parts[extent->dims] != NULL)
    return tool_misuse (error, "'%s' is not a size, such as 1024 or 640x480", text);
  return TRUE;
}

gboolean
extent_measure (const Extent *extent, gsize unit, gsize *product, GError **error)
{
  *product = unit;
  for (gsize i = 0; i < extent->dims; i++)
    if (!g_size_checked_mul (product, *product, extent->sizes[i]))
      return tool_misuse (error, "the size is more than memory can hold");
  return TRUE;
}
