/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/util/gocl-scalar-type.h"

#include "gocl/util/gocl-error-util.h"

#include <gio/gio.h>

#include <math.h>
#include <string.h>

/* The least magnitudes that round to infinity. */
#define HALF_OVERFLOW 65520.0
#define FLOAT_OVERFLOW 0x1.ffffffp127

static const GoclScalar scalars[] = {
  { "char", "signed char", GOCL_SCALAR_SIGNED, 1, 0 },
  { "uchar", "unsigned char", GOCL_SCALAR_UNSIGNED, 1, 'y' },
  { "short", NULL, GOCL_SCALAR_SIGNED, 2, 'n' },
  { "ushort", "unsigned short", GOCL_SCALAR_UNSIGNED, 2, 'q' },
  { "int", NULL, GOCL_SCALAR_SIGNED, 4, 'i' },
  { "uint", "unsigned int", GOCL_SCALAR_UNSIGNED, 4, 'u' },
  { "long", NULL, GOCL_SCALAR_SIGNED, 8, 'x' },
  { "ulong", "unsigned long", GOCL_SCALAR_UNSIGNED, 8, 't' },
  { "half", NULL, GOCL_SCALAR_REAL, 2, 0 },
  { "float", NULL, GOCL_SCALAR_REAL, 4, 0 },
  { "double", NULL, GOCL_SCALAR_REAL, 8, 'd' },
};

/* Any 64-bit integer or double, exactly. */
typedef struct
{
  gdouble real;
  gboolean is_whole; /* and below 2^64 in magnitude */
  guint64 magnitude;
} Number;

static gboolean
is_width (guint64 width)
{
  return width == 2 || width == 3 || width == 4 || width == 8 || width == 16;
}

gboolean
gocl_number_type_parse (const gchar *name, GoclNumberType *type)
{
  for (gsize i = 0; i < G_N_ELEMENTS (scalars); i++)
    {
      const gchar *rest =
          g_str_has_prefix (name, scalars[i].name) ? name + strlen (scalars[i].name) : NULL;
      guint64 width = 1;

      if (g_strcmp0 (name, scalars[i].c_name) == 0 ||
          (rest != NULL &&
           (*rest == '\0' ||
            (*rest != '0' && g_ascii_string_to_unsigned (rest, 10, 2, 16, &width, NULL) &&
             is_width (width)))))
        {
          *type = (GoclNumberType){ &scalars[i], (guint) width };
          return TRUE;
        }
    }
  return FALSE;
}

gboolean
gocl_number_type_parse_or_fail (const gchar *name, GoclNumberType *type, GError **error)
{
  return gocl_number_type_parse (name, type) ||
         gocl_invalid (
             error, "'%s' is not a scalar or vector type of OpenCL, such as float or int4", name);
}

gchar *
gocl_number_type_to_string (GoclNumberType type)
{
  return type.width > 1 ? g_strdup_printf ("%s%u", type.scalar->name, type.width)
                        : g_strdup (type.scalar->name);
}

const GoclScalar *
gocl_scalar_list (gsize *n)
{
  *n = G_N_ELEMENTS (scalars);
  return scalars;
}

gsize
gocl_number_type_get_size (GoclNumberType type)
{
  return (gsize) type.scalar->size * (type.width == 3 ? 4 : type.width);
}

static Number
from_unsigned (guint64 value)
{
  return (Number){ (gdouble) value, TRUE, value };
}

static Number
from_signed (gint64 value)
{
  return (Number){ (gdouble) value, TRUE, value < 0 ? -(guint64) value : (guint64) value };
}

static Number
from_real (gdouble value)
{
  gboolean is_whole = fabs (value) < 0x1p64 && value == trunc (value);

  return (Number){ value, is_whole, is_whole ? (guint64) fabs (value) : 0 };
}

static gboolean
read_value (const GValue *value, Number *number)
{
  switch (G_TYPE_FUNDAMENTAL (G_VALUE_TYPE (value)))
    {
    case G_TYPE_BOOLEAN:
      *number = from_signed (g_value_get_boolean (value));
      return TRUE;
    case G_TYPE_CHAR:
      *number = from_signed (g_value_get_schar (value));
      return TRUE;
    case G_TYPE_UCHAR:
      *number = from_unsigned (g_value_get_uchar (value));
      return TRUE;
    case G_TYPE_INT:
      *number = from_signed (g_value_get_int (value));
      return TRUE;
    case G_TYPE_UINT:
      *number = from_unsigned (g_value_get_uint (value));
      return TRUE;
    case G_TYPE_LONG:
      *number = from_signed (g_value_get_long (value));
      return TRUE;
    case G_TYPE_ULONG:
      *number = from_unsigned (g_value_get_ulong (value));
      return TRUE;
    case G_TYPE_INT64:
      *number = from_signed (g_value_get_int64 (value));
      return TRUE;
    case G_TYPE_UINT64:
      *number = from_unsigned (g_value_get_uint64 (value));
      return TRUE;
    case G_TYPE_FLOAT:
      *number = from_real (g_value_get_float (value));
      return TRUE;
    case G_TYPE_DOUBLE:
      *number = from_real (g_value_get_double (value));
      return TRUE;
    default:
      return FALSE;
    }
}

static gboolean
read_variant (GVariant *variant, Number *number)
{
  g_autoptr (GVariant) inner = g_variant_is_of_type (variant, G_VARIANT_TYPE_VARIANT)
                                   ? g_variant_get_variant (variant)
                                   : g_variant_ref (variant);
  g_auto (GValue) value = G_VALUE_INIT;

  if (!g_variant_type_is_basic (g_variant_get_type (inner)))
    return FALSE;
  g_dbus_gvariant_to_gvalue (inner, &value);
  return read_value (&value, number);
}

static GVariant *
get_variant (const GValue *value)
{
  return G_VALUE_HOLDS_VARIANT (value) ? g_value_get_variant (value) : NULL;
}

gboolean
gocl_number_is_held (const GValue *value)
{
  Number number;

  return read_value (value, &number) || get_variant (value) != NULL;
}

gboolean
gocl_number_get_stated_type (const GValue *value, GoclNumberType *type)
{
  GVariant *variant = get_variant (value);

  if (G_VALUE_HOLDS_FLOAT (value))
    return gocl_number_type_parse ("float", type);
  if (G_VALUE_HOLDS_UINT (value))
    return gocl_number_type_parse ("uint", type);
  if (G_VALUE_HOLDS_CHAR (value))
    return gocl_number_type_parse ("char", type);
  if (G_VALUE_HOLDS_UCHAR (value))
    return gocl_number_type_parse ("uchar", type);

  for (gsize i = 0; variant != NULL && i < G_N_ELEMENTS (scalars); i++)
    {
      const gchar *string = g_variant_get_type_string (variant);
      gboolean is_array = string[0] == 'a';
      gsize width = is_array ? g_variant_n_children (variant) : 1;

      if (string[is_array] == scalars[i].variant_type && (!is_array || is_width (width)))
        {
          *type = (GoclNumberType){ &scalars[i], (guint) width };
          return TRUE;
        }
    }
  return FALSE;
}

/* Rounds to the nearest, ties to even. @value does not overflow. */
static guint16
to_half (gdouble value)
{
  guint sign = signbit (value) ? 0x8000 : 0;
  gint exponent;

  if (!isfinite (value))
    return (guint16) (sign | (isnan (value) ? 0x7e00 : 0x7c00));

  /* The leading bit of a normal number, and a carry from rounding, add to the exponent. */
  exponent = value == 0 ? -14 : MAX (ilogb (value), -14);
  return (guint16) (sign | (((guint) (exponent + 14) << 10) +
                            (guint) rint (ldexp (fabs (value), 10 - exponent))));
}

static gboolean
refuse (Number number, const gchar *problem, const GoclScalar *scalar, GError **error)
{
  gchar text[G_ASCII_DTOSTR_BUF_SIZE];

  if (number.is_whole)
    g_snprintf (text, sizeof text, "%s%" G_GUINT64_FORMAT, number.real < 0 ? "-" : "",
                number.magnitude);
  else
    g_ascii_formatd (text, sizeof text, "%.15g", number.real);
  return gocl_invalid (error, "%s %s %s", text, problem, scalar->name);
}

static gboolean
store (Number number, const GoclScalar *scalar, guint8 *data, GError **error)
{
  union
  {
    guint16 u16;
    guint64 u64;
    gfloat f32;
    gdouble f64;
  } stored = { .f64 = number.real };

  if (scalar->kind == GOCL_SCALAR_REAL)
    {
      if (scalar->size < 8 && isfinite (number.real) &&
          fabs (number.real) >= (scalar->size == 2 ? HALF_OVERFLOW : FLOAT_OVERFLOW))
        return refuse (number, "is outside the range of", scalar, error);
      if (scalar->size == 2)
        stored.u16 = to_half (number.real);
      else if (scalar->size == 4)
        stored.f32 = (gfloat) number.real;
    }
  else
    {
      gboolean is_signed = scalar->kind == GOCL_SCALAR_SIGNED;
      guint64 most = G_MAXUINT64 >> (64 - 8 * scalar->size + is_signed);
      guint64 bits = number.real < 0 ? -number.magnitude : number.magnitude;

      if (number.real != trunc (number.real))
        return refuse (number, "is not a whole number, so it cannot become", scalar, error);
      if (number.real < 0)
        most = is_signed ? most + 1 : 0;
      if (!number.is_whole || number.magnitude > most)
        return refuse (number, "is outside the range of", scalar, error);

      /* The low bytes come first in memory. */
      stored.u64 = G_BYTE_ORDER == G_BIG_ENDIAN ? bits << (64 - 8 * scalar->size) : bits;
    }

  memcpy (data, &stored, scalar->size);
  return TRUE;
}

static gdouble
from_half (guint bits)
{
  gint exponent = (gint) (bits >> 10) & 0x1f;
  guint fraction = bits & 0x3ff;
  gdouble magnitude =
      exponent == 0 ? ldexp (fraction, -24) : ldexp (fraction | 0x400, exponent - 25);

  if (exponent == 0x1f)
    magnitude = fraction == 0 ? INFINITY : NAN;
  return bits & 0x8000 ? -magnitude : magnitude;
}

static Number
load (const GoclScalar *scalar, const guint8 *data)
{
  guint spare_bits = 64 - 8 * scalar->size;
  guint64 high; /* the bits, moved to the top */
  union
  {
    guint16 u16;
    guint64 u64;
    gfloat f32;
    gdouble f64;
  } stored = { .u64 = 0 };

  memcpy (&stored, data, scalar->size);
  if (scalar->kind == GOCL_SCALAR_REAL)
    return from_real (scalar->size == 2   ? from_half (stored.u16)
                      : scalar->size == 4 ? stored.f32
                                          : stored.f64);

  high = G_BYTE_ORDER == G_BIG_ENDIAN ? stored.u64 : stored.u64 << spare_bits;
  return scalar->kind == GOCL_SCALAR_SIGNED ? from_signed ((gint64) high >> spare_bits)
                                            : from_unsigned (high >> spare_bits);
}

gboolean
gocl_scalar_cast (const GoclScalar *from,
                  const guint8 *source,
                  const GoclScalar *to,
                  guint8 *target,
                  GError **error)
{
  if (from != to)
    return store (load (from, source), to, target, error);
  memcpy (target, source, to->size);
  return TRUE;
}

gboolean
gocl_number_check_count (gsize wanted, gsize count, GError **error)
{
  return count == wanted ||
         gocl_invalid (error, "it takes %" G_GSIZE_FORMAT " number%s, not %" G_GSIZE_FORMAT, wanted,
                       wanted == 1 ? "" : "s", count);
}

gboolean
gocl_number_convert (const GValue *value, GoclNumberType type, guint8 *data, GError **error)
{
  GVariant *variant = get_variant (value);
  gboolean is_list = variant != NULL && g_variant_is_container (variant);
  gsize count = is_list ? g_variant_n_children (variant) : 1;

  if (!gocl_number_check_count (type.width, count, error))
    return FALSE;

  memset (data, 0, gocl_number_type_get_size (type));
  for (gsize i = 0; i < count; i++)
    {
      g_autoptr (GVariant) item = is_list ? g_variant_get_child_value (variant, i) : NULL;
      Number number;

      if (variant != NULL ? !read_variant (is_list ? item : variant, &number)
                          : !read_value (value, &number))
        return gocl_invalid (error, "it takes numbers, not %s",
                             variant != NULL ? g_variant_get_type_string (variant)
                                             : G_VALUE_TYPE_NAME (value));
      if (!store (number, type.scalar, data + i * type.scalar->size, error))
        return FALSE;
    }
  return TRUE;
}

gboolean
gocl_number_convert_array (const GValue *values,
                           gsize n_values,
                           GoclNumberType type,
                           guint8 data[GOCL_MAX_NUMBER_SIZE],
                           GError **error)
{
  if (!gocl_number_check_count (type.width, n_values, error))
    return FALSE;

  memset (data, 0, gocl_number_type_get_size (type));
  for (gsize i = 0; i < n_values; i++)
    {
      Number number;

      if (!read_value (&values[i], &number))
        return gocl_invalid (error, "it takes numbers, not %s",
                             G_VALUE_HOLDS_STRING (&values[i]) ? "a string"
                                                               : G_VALUE_TYPE_NAME (&values[i]));
      if (!store (number, type.scalar, data + i * type.scalar->size, error))
        return FALSE;
    }
  return TRUE;
}
