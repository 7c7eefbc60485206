/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gocl/gocl-value.h"
#include "gocl/util/gocl-data-type-private.h"

/* Refcounted, and never changes. */
struct _GoclValue
{
  enum
  {
    GOCL_VALUE_NUMBER,
    GOCL_VALUE_LOCAL,
    GOCL_VALUE_NULL,
    GOCL_VALUE_LIST,
    GOCL_VALUE_DATA,
  } kind;

  /* Of a number. Local memory has a size too. */
  GoclNumberType type;
  gsize size;
  guint8 data[GOCL_MAX_NUMBER_SIZE];

  /* Of a list, which has names if it is the members of a struct. */
  GArray *items; /* GValue */
  gchar **names;

  /* Of data. */
  GoclDataType *element;
  GBytes *bytes;
};

/* Returns NULL unless @value holds one. */
static inline const GoclValue *
gocl_value_peek (const GValue *value)
{
  return G_VALUE_HOLDS (value, GOCL_TYPE_VALUE) ? g_value_get_boxed (value) : NULL;
}

/* An empty array of GValue that unsets its items. */
GArray *gocl_value_items_new (gsize reserved);

/* Whether @size bytes make a value of @wanted bytes. The padding of a vector of three may be left out. */
gboolean gocl_value_check_size (gsize size, gsize wanted, GoclNumberType type, GError **error);

/* Converts @value to @type, into @data, which has the size of that and is zeroed. The error is
 * worded to follow a colon. */
gboolean
gocl_value_pack (const GValue *value, const GoclDataType *type, guint8 *data, GError **error);

/* For a declared type that is not known: the bytes of a value that states its own type. */
GBytes *gocl_value_pack_as_stated (const GValue *value, GError **error);
