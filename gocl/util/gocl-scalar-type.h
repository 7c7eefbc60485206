/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* OpenCL's scalar and vector types, and the exact conversion of numbers to them. */

#pragma once

#include <glib-object.h>

/* The size of a double16. */
#define GOCL_MAX_NUMBER_SIZE 128

typedef enum
{
  GOCL_SCALAR_SIGNED,
  GOCL_SCALAR_UNSIGNED,
  GOCL_SCALAR_REAL,
} GoclScalarKind;

/* These are static, and compare by address. */
typedef struct
{
  const gchar *name;
  const gchar *c_name; /* another spelling that drivers report, or NULL */
  GoclScalarKind kind;
  guint size;
  gchar variant_type; /* or 0 */
} GoclScalar;

typedef struct
{
  const GoclScalar *scalar; /* NULL: not a number, or not known */
  guint width;              /* 1, 2, 3, 4, 8 or 16 */
} GoclNumberType;

/* Reads a name like "uint" or "float4". */
gboolean gocl_number_type_parse (const gchar *name, GoclNumberType *type);
gboolean gocl_number_type_parse_or_fail (const gchar *name, GoclNumberType *type, GError **error);

gchar *gocl_number_type_to_string (GoclNumberType type);

/* All scalar types, and their number in @n. */
const GoclScalar *gocl_scalar_list (gsize *n);

/* A 3-wide vector takes the room of 4. */
gsize gocl_number_type_get_size (GoclNumberType type);

/* Whether @value is a number, or a GVariant, which may hold numbers. */
gboolean gocl_number_is_held (const GValue *value);

/* The type that @value states, if a language binding cannot have picked it for a bare number. */
gboolean gocl_number_get_stated_type (const GValue *value, GoclNumberType *type);

/* Stores the numbers in @value as @type, or says why they do not fit, to follow a colon. */
gboolean
gocl_number_convert (const GValue *value, GoclNumberType type, guint8 *data, GError **error);

/* The same, from one scalar in memory to another. */
gboolean gocl_scalar_cast (const GoclScalar *from,
                           const guint8 *source,
                           const GoclScalar *to,
                           guint8 *target,
                           GError **error);

gboolean gocl_number_check_count (gsize wanted, gsize count, GError **error);

/* Like gocl_number_convert(), from one number for each element. */
gboolean gocl_number_convert_array (const GValue *values,
                                    gsize n_values,
                                    GoclNumberType type,
                                    guint8 data[GOCL_MAX_NUMBER_SIZE],
                                    GError **error);
