/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/api/program/gocl-value-private.h"

#include "gocl/driver/gocl-cl.h"

/**
 * GoclValue:
 *
 * A kernel argument that a plain value cannot express: a number with a stated type, a list, the
 * members of a struct, typed data, an amount of local memory, or a null pointer. Pass it in a #GValue
 * to [method@Gocl.Kernel.set_arguments].
 */
G_DEFINE_BOXED_TYPE (GoclValue, gocl_value, gocl_value_copy, gocl_value_free)

/* Takes what @fields holds. */
static GoclValue *
new_value (const GoclValue *fields)
{
  GoclValue *self = g_atomic_rc_box_new (GoclValue);

  *self = *fields;
  return self;
}

static gboolean
parse_type (const gchar *type, GoclValue *value, GError **error)
{
  if (!gocl_number_type_parse_or_fail (type, &value->type, error))
    return FALSE;
  value->size = gocl_number_type_get_size (value->type);
  return TRUE;
}

static gboolean
convert (const GValue *numbers, const gchar *type, GoclValue *value, GError **error)
{
  g_autoptr (GoclDataType) data_type = NULL;

  if (gocl_value_peek (numbers) == NULL)
    return gocl_number_convert (numbers, value->type, value->data, error);

  data_type = gocl_data_type_new (type, error);
  return data_type != NULL && gocl_value_pack (numbers, data_type, value->data, error);
}

static GoclValue *
new_if_converted (const GoclValue *value, const gchar *type, gboolean is_converted, GError **error)
{
  if (is_converted)
    return new_value (value);
  g_prefix_error (error, "Cannot make a value of type %s: ", type);
  return NULL;
}

/**
 * gocl_value_new:
 * @type: an OpenCL scalar or vector type, such as "float" or "int4"
 * @numbers: a number, a #GVariant array or tuple of numbers, or a #GoclValue that holds numbers
 * @error: return location for an error
 *
 * Converts @numbers to @type. This is for arguments whose type Gocl cannot know, as in SPIR-V.
 *
 * Returns: (transfer full): the value, or %NULL on error
 */
GoclValue *
gocl_value_new (const gchar *type, const GValue *numbers, GError **error)
{
  GoclValue value = { .kind = GOCL_VALUE_NUMBER };

  g_return_val_if_fail (type != NULL, NULL);
  g_return_val_if_fail (G_IS_VALUE (numbers), NULL);

  if (!parse_type (type, &value, error))
    return NULL;
  return new_if_converted (&value, type, convert (numbers, type, &value, error), error);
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

  g_return_val_if_fail (type != NULL, NULL);
  g_return_val_if_fail (numbers != NULL || n_numbers == 0, NULL);

  if (!parse_type (type, &value, error))
    return NULL;
  return new_if_converted (
      &value, type, gocl_number_convert_array (numbers, n_numbers, value.type, value.data, error),
      error);
}

GArray *
gocl_value_items_new (gsize reserved)
{
  GArray *items = g_array_sized_new (FALSE, TRUE, sizeof (GValue), (guint) reserved);

  g_array_set_clear_func (items, (GDestroyNotify) g_value_unset);
  return items;
}

/**
 * gocl_value_new_list:
 * @items: (array length=n_items) (nullable): the items, which are copied
 * @n_items: the length of @items
 *
 * Makes the value of a vector, of an array, or of a struct from its members in order. Each item is
 * converted to the declared type when the value is used, and may be a list or a struct itself.
 *
 * Returns: (transfer full): the value
 *
 * Since: 1.1
 */
GoclValue *
gocl_value_new_list (const GValue *items, gsize n_items)
{
  GArray *copies;

  g_return_val_if_fail (items != NULL || n_items == 0, NULL);
  g_return_val_if_fail (n_items <= G_MAXUINT, NULL);

  copies = g_array_set_size (gocl_value_items_new (n_items), (guint) n_items);
  for (gsize i = 0; i < n_items; i++)
    if (G_IS_VALUE (&items[i]))
      g_value_copy (&items[i],
                    g_value_init (&g_array_index (copies, GValue, i), G_VALUE_TYPE (&items[i])));
  return new_value (&(GoclValue){ .kind = GOCL_VALUE_LIST, .items = copies });
}

/**
 * gocl_value_new_struct:
 * @names: (array zero-terminated=1): the name of each member
 * @members: (array length=n_members) (nullable): their values, which are copied
 * @n_members: the length of @members
 * @error: return location for an error
 *
 * Like gocl_value_new_list(), for the members of a struct in any order. All must be given; of a
 * union, only one.
 *
 * Returns: (transfer full): the value, or %NULL on error
 *
 * Since: 1.1
 */
GoclValue *
gocl_value_new_struct (const gchar *const *names,
                       const GValue *members,
                       gsize n_members,
                       GError **error)
{
  GoclValue *self;

  g_return_val_if_fail (names != NULL, NULL);
  g_return_val_if_fail (members != NULL || n_members == 0, NULL);

  if (g_strv_length ((gchar **) names) != n_members)
    {
      gocl_invalid (error, "A struct needs a name for each value, not %u for %" G_GSIZE_FORMAT,
                    g_strv_length ((gchar **) names), n_members);
      return NULL;
    }
  self = gocl_value_new_list (members, n_members);
  self->names = g_strdupv ((gchar **) names);
  return self;
}

/**
 * gocl_value_new_data:
 * @element: the type of the elements
 * @bytes: a whole number of them
 * @error: return location for an error
 *
 * Makes a value from typed memory, such as a NumPy scalar or a typed array. Its numbers are converted
 * to a declared scalar, vector or array. For a struct it must have the declared layout already.
 *
 * Returns: (transfer full): the value, or %NULL on error
 *
 * Since: 1.1
 */
GoclValue *
gocl_value_new_data (GoclDataType *element, GBytes *bytes, GError **error)
{
  g_return_val_if_fail (element != NULL, NULL);
  g_return_val_if_fail (bytes != NULL, NULL);

  if (g_bytes_get_size (bytes) % element->size == 0)
    return new_value (&(GoclValue){ .kind = GOCL_VALUE_DATA,
                                    .element = gocl_data_type_ref (element),
                                    .bytes = g_bytes_ref (bytes) });
  gocl_invalid (error, "%" G_GSIZE_FORMAT " bytes are not a whole number of %s",
                g_bytes_get_size (bytes), element->name);
  return NULL;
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
  return new_value (&(GoclValue){ .kind = GOCL_VALUE_LOCAL, .size = size });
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
  return new_value (&(GoclValue){ .kind = GOCL_VALUE_NULL });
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

  return g_atomic_rc_box_acquire ((GoclValue *) self);
}

static void
clear_value (gpointer data)
{
  GoclValue *self = data;

  g_clear_pointer (&self->items, g_array_unref);
  g_clear_pointer (&self->element, gocl_data_type_unref);
  g_clear_pointer (&self->bytes, g_bytes_unref);
  g_strfreev (self->names);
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
  if (self != NULL)
    g_atomic_rc_box_release_full (self, clear_value);
}
