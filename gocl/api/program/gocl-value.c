/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/api/program/gocl-value-private.h"

#include "gocl/driver/gocl-cl.h"

/**
 * GoclValue:
 *
 * A kernel argument that a plain value cannot express: a number with a stated type, an amount of
 * local memory, or a null pointer. Pass it in a #GValue to [method@Gocl.Kernel.set_arguments].
 */
G_DEFINE_BOXED_TYPE (GoclValue, gocl_value, gocl_value_copy, gocl_value_free)

static gboolean
parse_type (const gchar *type, GoclValue *value, GError **error)
{
  if (!gocl_number_type_parse (type, &value->type))
    return gocl_invalid (
        error, "'%s' is not a scalar or vector type of OpenCL, such as float or int4", type);
  value->size = gocl_number_type_get_size (value->type);
  return TRUE;
}

static GoclValue *
new_if_converted (const GoclValue *value, const gchar *type, gboolean is_converted, GError **error)
{
  if (is_converted)
    return gocl_value_copy (value);
  g_prefix_error (error, "Cannot make a value of type %s: ", type);
  return NULL;
}

/**
 * gocl_value_new:
 * @type: an OpenCL scalar or vector type, such as "float" or "int4"
 * @numbers: a number, or a #GVariant array or tuple of numbers
 * @error: return location for an error
 *
 * Converts @numbers to @type. This is for arguments whose type Gocl cannot know, such as a typedef.
 *
 * Returns: (transfer full): the value, or %NULL on error
 */
GoclValue *
gocl_value_new (const gchar *type, const GValue *numbers, GError **error)
{
  GoclValue value = { .kind = GOCL_VALUE_NUMBER };

  g_return_val_if_fail (type != NULL && G_IS_VALUE (numbers), NULL);

  if (!parse_type (type, &value, error))
    return NULL;
  return new_if_converted (&value, type,
                           gocl_number_convert (numbers, value.type, value.data, error), error);
}

/**
 * gocl_value_new_vector:
 * @type: an OpenCL vector type, such as "int4"
 * @numbers: (array length=n_numbers): one number for each element
 * @n_numbers: the length of @numbers
 * @error: return location for an error
 *
 * Like gocl_value_new(), with the numbers in an array.
 *
 * Returns: (transfer full): the value, or %NULL on error
 */
GoclValue *
gocl_value_new_vector (const gchar *type, const GValue *numbers, gsize n_numbers, GError **error)
{
  GoclValue value = { .kind = GOCL_VALUE_NUMBER };

  g_return_val_if_fail (type != NULL && (numbers != NULL || n_numbers == 0), NULL);

  if (!parse_type (type, &value, error))
    return NULL;
  return new_if_converted (
      &value, type, gocl_number_convert_array (numbers, n_numbers, value.type, value.data, error),
      error);
}

/**
 * gocl_value_new_local:
 * @size: bytes for each work-group
 *
 * Makes the value of a `local` pointer.
 *
 * Returns: (transfer full): the value
 */
GoclValue *
gocl_value_new_local (gsize size)
{
  return gocl_value_copy (&(GoclValue){ .kind = GOCL_VALUE_LOCAL, .size = size });
}

/**
 * gocl_value_new_null:
 *
 * Makes a null `global` or `constant` pointer, for bindings that cannot put one in a #GValue.
 *
 * Returns: (transfer full): the value
 */
GoclValue *
gocl_value_new_null (void)
{
  return gocl_value_copy (&(GoclValue){ .kind = GOCL_VALUE_NULL });
}

/**
 * gocl_value_copy:
 * @self: a value
 *
 * Copies a value.
 *
 * Returns: (transfer full): the copy
 */
GoclValue *
gocl_value_copy (const GoclValue *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return g_memdup2 (self, sizeof *self);
}

/**
 * gocl_value_free:
 * @self: (transfer full): a value
 *
 * Frees a value.
 */
void
gocl_value_free (GoclValue *self)
{
  g_free (self);
}
