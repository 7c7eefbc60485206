/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Numbers of any array type on the host, for the plain C that the array tests compare with. */

#pragma once

#include "gocl/util/gocl-scalar-type.h"
#include "support.h"

typedef struct
{
  const GoclScalar *type;
  gsize length;
  guint8 *data;
} Numbers;

/* Zeros. */
Numbers *numbers_new (const gchar *type, gsize length);
void numbers_free (Numbers *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Numbers, numbers_free)

/* Random bits, with many repeats, and the extremes, zeros, infinities and NaNs of the type. */
Numbers *numbers_new_awkward (const gchar *type, gsize length);

/* Random whole numbers from @low to @high. */
Numbers *numbers_new_small (const gchar *type, gsize length, gint low, gint high);

/* The bits of an element, without sign extension. Setting cuts off those that do not fit. */
guint64 numbers_get_bits (const Numbers *self, gsize index);
void numbers_set_bits (Numbers *self, gsize index, guint64 bits);

/* The value of an element. Setting wraps a whole number around, as integers do. */
long double numbers_get (const Numbers *self, gsize index);
void numbers_set (Numbers *self, gsize index, long double value);

/* In the default context. */
GoclArray *numbers_upload (const Numbers *self);
Numbers *numbers_download (GoclArray *array);

/* Evaluates a call that takes &error last, compares the bits of its array, and drops that. */
#define assert_array(call, expected)                                                               \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_autoptr (GoclArray) array_ = (call);                                                         \
    g_assert_no_error (error);                                                                     \
    numbers_assert_equal (G_STRLOC, array_, (expected));                                           \
  }                                                                                                \
  G_STMT_END

void numbers_assert_equal (const gchar *where, GoclArray *array, const Numbers *expected);
