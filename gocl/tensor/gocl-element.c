/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/tensor/gocl-element.h"

#include "gocl/api/core/gocl-context-private.h"
#include "gocl/util/gocl-error-util.h"

#include <string.h>

#define PLAIN(id, text, group, bytes, type, component)                                             \
  [GOCL_DTYPE_##id] = { .name = text,                                                              \
                        .dtype = GOCL_DTYPE_##id,                                                  \
                        .kind = GOCL_KIND_##group,                                                 \
                        .size = bytes,                                                             \
                        .value = type,                                                             \
                        .scalar = component,                                                       \
                        .stored = type }

static const GoclElement elements[] = {
  [GOCL_DTYPE_BOOL] = { .name = "bool",
                        .dtype = GOCL_DTYPE_BOOL,
                        .kind = GOCL_KIND_BOOL,
                        .size = 1,
                        .value = "uchar",
                        .scalar = "uchar",
                        .stored = "uchar",
                        .load = "$0[$1] != 0" },
  PLAIN (INT8, "int8", SIGNED, 1, "char", "char"),
  PLAIN (INT16, "int16", SIGNED, 2, "short", "short"),
  PLAIN (INT32, "int32", SIGNED, 4, "int", "int"),
  PLAIN (INT64, "int64", SIGNED, 8, "long", "long"),
  PLAIN (UINT8, "uint8", UNSIGNED, 1, "uchar", "uchar"),
  PLAIN (UINT16, "uint16", UNSIGNED, 2, "ushort", "ushort"),
  PLAIN (UINT32, "uint32", UNSIGNED, 4, "uint", "uint"),
  PLAIN (UINT64, "uint64", UNSIGNED, 8, "ulong", "ulong"),
  [GOCL_DTYPE_FLOAT16] = { .name = "float16",
                           .dtype = GOCL_DTYPE_FLOAT16,
                           .kind = GOCL_KIND_REAL,
                           .size = 2,
                           .value = "float",
                           .scalar = "float",
                           .stored = "half",
                           .load = "vload_half ($1, $0)",
                           .store = "vstore_half_rte ($2, $1, $0)",
                           .round = "gocl_round_to_half" },
  PLAIN (FLOAT32, "float32", REAL, 4, "float", "float"),
  PLAIN (FLOAT64, "float64", REAL, 8, "double", "double"),
  PLAIN (COMPLEX64, "complex64", COMPLEX, 8, "float2", "float"),
  PLAIN (COMPLEX128, "complex128", COMPLEX, 16, "double2", "double"),
};

const GoclElement *
gocl_element_get (GoclDtype dtype)
{
  return dtype != GOCL_DTYPE_AUTO && (guint) dtype < G_N_ELEMENTS (elements) ? &elements[dtype]
                                                                             : NULL;
}

const GoclElement *
gocl_element_find (GoclKind kind, guint size)
{
  for (gsize i = GOCL_DTYPE_BOOL; i < G_N_ELEMENTS (elements); i++)
    if (elements[i].kind == kind && elements[i].size == size)
      return &elements[i];
  return NULL;
}

const GoclElement *
gocl_element_for_number_type (GoclNumberType type)
{
  static const GoclKind kinds[] = { [GOCL_SCALAR_SIGNED] = GOCL_KIND_SIGNED,
                                    [GOCL_SCALAR_UNSIGNED] = GOCL_KIND_UNSIGNED,
                                    [GOCL_SCALAR_REAL] = GOCL_KIND_REAL };
  static GoclElement vectors[G_N_ELEMENTS (elements)][17];
  static GMutex mutex;
  const GoclElement *scalar = gocl_element_find (kinds[type.scalar->kind], type.scalar->size);
  GoclElement *vector = &vectors[scalar->dtype][type.width];
  g_autoptr (GMutexLocker) locker = NULL;

  if (type.width == 1)
    return scalar;

  locker = g_mutex_locker_new (&mutex);
  if (vector->name == NULL)
    {
      g_autofree gchar *text = g_strdup_printf ("%s%u", type.scalar->name, type.width);
      const gchar *name = g_intern_string (text);

      *vector = (GoclElement){ .name = name,
                               .kind = GOCL_KIND_OTHER,
                               .size = (guint) gocl_number_type_get_size (type),
                               .value = name,
                               .scalar = type.scalar->name,
                               .stored = name };
    }
  return vector;
}

const GoclScalar *
gocl_element_get_buffer_type (const GoclElement *element)
{
  GoclNumberType type = { 0 };

  gocl_number_type_parse (element->stored, &type);
  return type.scalar;
}

const GoclElement *
gocl_element_get_real (const GoclElement *element)
{
  return element->kind == GOCL_KIND_COMPLEX ? gocl_element_find (GOCL_KIND_REAL, element->size / 2)
                                            : element;
}

/* The size of the smallest real type that NumPy converts @element to. */
static guint
get_precision (const GoclElement *element)
{
  return element->kind < GOCL_KIND_REAL ? MIN (2 * element->size, 8)
                                        : gocl_element_get_real (element)->size;
}

const GoclElement *
gocl_element_promote (const GoclElement *a, const GoclElement *b)
{
  if (a->kind > b->kind)
    return gocl_element_promote (b, a);
  if (a->kind == GOCL_KIND_BOOL)
    return b;
  if (a->kind == b->kind)
    return a->size > b->size ? a : b;
  if (b->kind == GOCL_KIND_UNSIGNED)
    return b->size == 8 ? GOCL_ELEMENT (FLOAT64)
                        : gocl_element_find (GOCL_KIND_SIGNED, MAX (a->size, 2 * b->size));
  return gocl_element_find (b->kind, MAX (get_precision (a), get_precision (b)) *
                                         (b->kind == GOCL_KIND_COMPLEX ? 2 : 1));
}

gboolean
gocl_element_needs_doubles (const GoclElement *element)
{
  return strcmp (element->scalar, "double") == 0;
}

const GoclDeviceInfo *
gocl_find_device_without_doubles (GoclContextState *context)
{
  for (guint i = 0; i < context->n_devices; i++)
    if (!gocl_device_info_has_extension (context->devices[i].info, "cl_khr_fp64"))
      return context->devices[i].info;
  return NULL;
}

/**
 * gocl_dtype_get_name:
 * @dtype: a type
 *
 * Gets NumPy's name for @dtype.
 *
 * Returns: (nullable): a name such as "float32", or %NULL for %GOCL_DTYPE_AUTO
 *
 * Since: 1.1
 */
const gchar *
gocl_dtype_get_name (GoclDtype dtype)
{
  return gocl_element_get (dtype) != NULL ? elements[dtype].name : NULL;
}

/**
 * gocl_dtype_get_size:
 * @dtype: a type
 *
 * Gets the size of one element.
 *
 * Returns: the number of bytes, or 0 for %GOCL_DTYPE_AUTO
 *
 * Since: 1.1
 */
gsize
gocl_dtype_get_size (GoclDtype dtype)
{
  return gocl_element_get (dtype) != NULL ? elements[dtype].size : 0;
}

/**
 * gocl_dtype_parse:
 * @name: NumPy's name for a type, such as "float32", or OpenCL's, such as "float"
 * @dtype: (out): return location for the type
 * @error: return location for an error
 *
 * Finds a type by its name. "int8" and "int16" are NumPy's integers, and not OpenCL's vectors.
 *
 * Returns: whether there is such a type
 *
 * Since: 1.1
 */
gboolean
gocl_dtype_parse (const gchar *name, GoclDtype *dtype, GError **error)
{
  g_return_val_if_fail (name != NULL, FALSE);
  g_return_val_if_fail (dtype != NULL, FALSE);

  /* From the end, so that "uchar" is uint8 and not bool. */
  for (gsize i = G_N_ELEMENTS (elements) - 1; i > GOCL_DTYPE_AUTO; i--)
    if (g_str_equal (name, elements[i].name) || g_str_equal (name, elements[i].stored))
      {
        *dtype = elements[i].dtype;
        return TRUE;
      }
  return gocl_invalid (error,
                       "A tensor cannot hold '%s'. Its types are bool, int8 to int64, uint8 to "
                       "uint64, float16, float32, float64, complex64 and complex128",
                       name);
}

/**
 * gocl_dtype_promote:
 * @dtype: a type
 * @other: another type
 *
 * Finds the type of the sum of two tensors, by the rules of NumPy 2.
 *
 * Returns: the common type; if one type is %GOCL_DTYPE_AUTO, the other
 *
 * Since: 1.1
 */
GoclDtype
gocl_dtype_promote (GoclDtype dtype, GoclDtype other)
{
  const GoclElement *a = gocl_element_get (dtype), *b = gocl_element_get (other);

  if (a == NULL || b == NULL)
    return a == NULL ? other : dtype;
  return gocl_element_promote (a, b)->dtype;
}

/**
 * gocl_dtype_is_supported:
 * @dtype: a type
 * @context: a context
 *
 * Tells whether tensors on @context can have @dtype. float64 and complex128 need devices that have
 * doubles.
 *
 * Returns: whether they can
 *
 * Since: 1.1
 */
gboolean
gocl_dtype_is_supported (GoclDtype dtype, GoclContext *context)
{
  const GoclElement *element = gocl_element_get (dtype);
  GoclContextState *state;

  g_return_val_if_fail (GOCL_IS_CONTEXT (context), FALSE);

  state = gocl_context_get_state (context, NULL);
  return element != NULL && state != NULL &&
         (!gocl_element_needs_doubles (element) ||
          gocl_find_device_without_doubles (state) == NULL);
}
