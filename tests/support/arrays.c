/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "arrays.h"

#include <math.h>
#include <string.h>

Numbers *
numbers_new (const gchar *type, gsize length)
{
  Numbers *self = g_new (Numbers, 1);
  GoclNumberType parsed;

  g_assert_true (gocl_number_type_parse (type, &parsed));
  *self = (Numbers){ parsed.scalar, length, g_malloc0_n (length + 1, parsed.scalar->size) };
  return self;
}

void
numbers_free (Numbers *self)
{
  g_free (self->data);
  g_free (self);
}

/* Where the low bytes of a 64-bit number begin. */
static gsize
get_low_offset (const Numbers *self)
{
  return G_BYTE_ORDER == G_BIG_ENDIAN ? 8 - self->type->size : 0;
}

guint64
numbers_get_bits (const Numbers *self, gsize index)
{
  guint64 bits = 0;

  memcpy ((guint8 *) &bits + get_low_offset (self), self->data + index * self->type->size,
          self->type->size);
  return bits;
}

void
numbers_set_bits (Numbers *self, gsize index, guint64 bits)
{
  memcpy (self->data + index * self->type->size, (guint8 *) &bits + get_low_offset (self),
          self->type->size);
}

long double
numbers_get (const Numbers *self, gsize index)
{
  guint unused = 64 - 8 * self->type->size;

  if (self->type->kind == GOCL_SCALAR_UNSIGNED)
    return numbers_get_bits (self, index);
  if (self->type->kind == GOCL_SCALAR_SIGNED)
    return (gint64) (numbers_get_bits (self, index) << unused) >> unused;
  return self->type->size == 4 ? ((gfloat *) self->data)[index] : ((gdouble *) self->data)[index];
}

void
numbers_set (Numbers *self, gsize index, long double value)
{
  if (self->type->kind != GOCL_SCALAR_REAL)
    numbers_set_bits (self, index, value < 0 ? (guint64) (gint64) value : (guint64) value);
  else if (self->type->size == 4)
    ((gfloat *) self->data)[index] = (gfloat) value;
  else
    ((gdouble *) self->data)[index] = (gdouble) value;
}

static guint64
random_bits (void)
{
  return (guint64) (guint32) g_test_rand_int () << 32 | (guint32) g_test_rand_int ();
}

Numbers *
numbers_new_awkward (const gchar *type, gsize length)
{
  Numbers *self = numbers_new (type, length);
  guint64 sign = G_GUINT64_CONSTANT (1) << (8 * self->type->size - 1);
  guint64 infinity = self->type->size == 4 ? 0x7f800000 : G_GUINT64_CONSTANT (0x7ff) << 52;
  const guint64 special[] = { 0, 1, sign - 1, infinity, infinity + 1, random_bits () };

  for (gsize i = 0; i < length; i++)
    {
      guint64 bits = random_bits ();
      gsize pick = g_test_rand_int_range (0, 4 * G_N_ELEMENTS (special));

      numbers_set_bits (self, i,
                        pick < G_N_ELEMENTS (special) ? special[pick] ^ (bits & sign) : bits);
    }
  return self;
}

Numbers *
numbers_new_small (const gchar *type, gsize length, gint low, gint high)
{
  Numbers *self = numbers_new (type, length);

  for (gsize i = 0; i < length; i++)
    numbers_set (self, i, g_test_rand_int_range (low, high + 1));
  return self;
}

GoclArray *
numbers_upload (const Numbers *self)
{
  g_autoptr (GBytes) bytes = g_bytes_new (self->data, self->length * self->type->size);
  g_autoptr (GError) error = NULL;
  GoclArray *array;

  assert_ok (array = gocl_array_new_from_bytes (test_context (), self->type->name, bytes, &error));
  return array;
}

Numbers *
numbers_download (GoclArray *array)
{
  Numbers *self = numbers_new (gocl_array_get_element_type (array), gocl_array_get_length (array));
  g_autoptr (GBytes) bytes = NULL;
  g_autoptr (GError) error = NULL;

  assert_ok (bytes = gocl_array_read_sync (array, NULL, &error));
  g_assert_cmpuint (g_bytes_get_size (bytes), ==, self->length * self->type->size);
  if (self->length > 0)
    memcpy (self->data, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
  return self;
}

void
numbers_assert_equal (const gchar *where, GoclArray *array, const Numbers *expected)
{
  g_autoptr (Numbers) found = numbers_download (array);

  if (found->type != expected->type || found->length != expected->length)
    g_error ("%s: %zu of %s, not %zu of %s", where, found->length, found->type->name,
             expected->length, expected->type->name);
  for (gsize i = 0; i < found->length; i++)
    if (numbers_get_bits (found, i) != numbers_get_bits (expected, i))
      g_error ("%s: element %zu of %zu is %.20Lg, not %.20Lg", where, i, found->length,
               numbers_get (found, i), numbers_get (expected, i));
}
