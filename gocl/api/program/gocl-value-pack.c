/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Converts numbers, lists, named members and typed data to the bytes of a declared type. */

#include "gocl/api/program/gocl-value-private.h"

#include "gocl/util/gocl-error-util.h"

#include <string.h>

/* The part of the outermost value that is being converted. */
typedef struct _Place Place;

struct _Place
{
  const GoclDataType *type;
  guint8 *data;
  const Place *parent; /* NULL for the outermost value */
  const gchar *member; /* its name in the parent, or NULL if it has an index there */
  gsize index;
};

static gboolean pack (const GValue *value, const Place *place, GError **error);

static void
append_path (GString *path, const Place *place)
{
  if (place->parent == NULL)
    return;
  append_path (path, place->parent);
  if (place->member != NULL)
    g_string_append_printf (path, "%s%s", path->len > 0 ? "." : "", place->member);
  else
    g_string_append_printf (path, "[%" G_GSIZE_FORMAT "]", place->index);
}

/* Unless @is_ok, puts a path such as "lights[2].colour" in front of the message. */
static gboolean
locate (gboolean is_ok, const Place *place, GError **error)
{
  g_autoptr (GString) path = NULL;

  if (is_ok || place->parent == NULL)
    return is_ok;
  path = g_string_new (NULL);
  append_path (path, place);
  g_prefix_error (error, "at %s: ", path->str);
  return FALSE;
}

gboolean
gocl_value_check_size (gsize size, gsize wanted, GoclNumberType type, GError **error)
{
  return size == wanted || (type.width == 3 && size == wanted / 4 * 3) ||
         gocl_invalid (error, "it takes %" G_GSIZE_FORMAT " bytes, not %" G_GSIZE_FORMAT, wanted,
                       size);
}

static gboolean
copy_bytes (gconstpointer data, gsize size, const Place *place, GError **error)
{
  if (!gocl_value_check_size (size, place->type->size, place->type->number, error))
    return FALSE;
  memcpy (place->data, data, size);
  return TRUE;
}

static gsize
count_numbers (const GoclDataType *leaf, gsize size)
{
  return size / leaf->size * leaf->length;
}

/* Where number @index lies in a sequence of @leaf, whose vectors of three are padded. */
static gsize
get_number_offset (const GoclDataType *leaf, gsize index)
{
  return index / leaf->length * leaf->size + index % leaf->length * leaf->number.scalar->size;
}

static gboolean
cast_numbers (const GoclDataType *from,
              const guint8 *data,
              gsize size,
              const Place *place,
              GError **error)
{
  const GoclDataType *to = gocl_data_type_get_leaf (place->type);
  gsize count = count_numbers (from, size);

  if (!gocl_number_check_count (count_numbers (to, place->type->size), count, error))
    return FALSE;
  for (gsize i = 0; i < count; i++)
    if (!gocl_scalar_cast (from->number.scalar, data + get_number_offset (from, i),
                           to->number.scalar, place->data + get_number_offset (to, i), error))
      return FALSE;
  return TRUE;
}

/* Whether @data can stand for the declared type as it is. */
static gboolean
is_same_layout (const GoclData *data, const GoclDataType *type)
{
  return !type->is_built_in && data->size == type->size && gocl_data_check (data, type, NULL);
}

/* Three numbers fill a struct of four, as they do a vector. Halves fit any struct, since most devices
 * can declare them only as members of another type. */
static gboolean
pack_numbers_as_struct (const GoclData *data,
                        gconstpointer bytes,
                        const Place *place,
                        GError **error)
{
  const GoclScalar *scalar = gocl_data_type_get_leaf (data->element)->number.scalar;
  gboolean is_half = scalar->kind == GOCL_SCALAR_REAL && scalar->size == 2;

  if (!is_half && !gocl_data_check (data, place->type, error))
    return FALSE;
  if (data->size != 3 * scalar->size || place->type->size != 4 * scalar->size)
    return copy_bytes (bytes, data->size, place, error);
  memcpy (place->data, bytes, data->size);
  return TRUE;
}

/* Numbers are converted to declared numbers. All else must have the declared layout already. */
static gboolean
pack_data (const GoclDataType *element,
           gconstpointer bytes,
           gsize size,
           const Place *place,
           GError **error)
{
  const GoclDataType *from = gocl_data_type_get_leaf (element);
  const GoclDataType *to = gocl_data_type_get_leaf (place->type);
  GoclData data = { "value", element, 0, size };
  g_autoptr (GoclDataType) scalar = NULL;

  if (from->kind == GOCL_DATA_KIND_NUMBER && to->kind == GOCL_DATA_KIND_NUMBER &&
      (count_numbers (from, size) == count_numbers (to, place->type->size) ||
       !is_same_layout (&data, place->type)))
    return cast_numbers (from, bytes, size, place, error);
  if (from->kind == GOCL_DATA_KIND_NUMBER && to->kind == GOCL_DATA_KIND_STRUCT &&
      size > from->number.scalar->size)
    return pack_numbers_as_struct (&data, bytes, place, error);

  /* Unlike those of a buffer, a single record needs no padding to be a vector of three. */
  if (place->type->number.width == 3 && from->kind == GOCL_DATA_KIND_STRUCT)
    scalar = gocl_data_type_new_number ((GoclNumberType){ to->number.scalar, 1 });
  return gocl_data_check (&data, scalar != NULL ? scalar : place->type, error) &&
         copy_bytes (bytes, size, place, error);
}

/* Fills in the type and the data of @number, if @value is a number that states its type. */
static gboolean
read_stated (const GValue *value, GoclValue *number)
{
  const GoclValue *boxed = gocl_value_peek (value);

  if (boxed != NULL)
    {
      *number = *boxed;
      return boxed->kind == GOCL_VALUE_NUMBER;
    }
  if (!gocl_number_get_stated_type (value, &number->type))
    return FALSE;
  number->size = gocl_number_type_get_size (number->type);
  return gocl_number_convert (value, number->type, number->data, NULL);
}

/* Its bits are kept where they fit a typedef: a half may travel in one of ushort. */
static gboolean
pack_stated (const GoclValue *number, const Place *place, GError **error)
{
  g_autoptr (GoclDataType) stated = gocl_data_type_new_number (number->type);
  const GoclDataType *type = place->type;

  if (type->is_built_in && strcmp (type->name, stated->name) != 0)
    return gocl_invalid (error, "the value's stated type, %s, is not the declared one",
                         stated->name);
  if (is_same_layout (&(GoclData){ "value", stated, 0, number->size }, type))
    return copy_bytes (number->data, number->size, place, error);
  return pack_data (stated, number->data, number->size, place, error);
}

static gboolean
pack_elements (GArray *items, const Place *place, GError **error)
{
  const GoclDataType *type = place->type;
  g_autoptr (GoclDataType) scalar = NULL;
  const GoclDataType *element = type->element;

  if (element == NULL)
    element = scalar = gocl_data_type_new_number ((GoclNumberType){ type->number.scalar, 1 });
  if (items->len != type->length)
    return locate (scalar != NULL
                       ? gocl_number_check_count (type->length, items->len, error)
                       : gocl_invalid (error, "it takes %" G_GSIZE_FORMAT " elements, not %u",
                                       type->length, items->len),
                   place, error);

  for (gsize i = 0; i < items->len; i++)
    if (!pack (&g_array_index (items, GValue, i),
               &(Place){ element, place->data + i * element->size, place, NULL, i }, error))
      return FALSE;
  return TRUE;
}

static gchar *
list_members (const GoclDataType *type)
{
  GString *names = g_string_new (NULL);

  for (gsize i = 0; i < type->length; i++)
    g_string_append_printf (names, "%s%s", i > 0 ? ", " : "", type->members[i].name);
  return g_string_free (names, FALSE);
}

/* Every member must be given, but of those that share bytes in a union, only one. */
static gboolean
check_coverage (const GoclDataType *type, const gboolean *is_given, GError **error)
{
  for (gsize i = 0; i < type->length; i++)
    {
      const GoclMember *member = &type->members[i], *rival = NULL;

      for (gsize j = 0; type->has_overlap && j < type->length; j++)
        if (j != i && is_given[j] && gocl_members_overlap (member, &type->members[j]))
          rival = &type->members[j];
      if (is_given[i] && rival != NULL)
        return gocl_invalid (error, "'%s' and '%s' share their bytes, so give only one",
                             member->name, rival->name);
      if (!is_given[i] && rival == NULL)
        return gocl_invalid (error, "the member '%s' is missing", member->name);
    }
  return TRUE;
}

/* Sets one of @members for each of @n_items, by name or else by position. */
static gboolean
match_members (const GoclDataType *type,
               gchar **names,
               guint n_items,
               const GoclMember **members,
               GError **error)
{
  g_autofree gboolean *is_given = g_new0 (gboolean, type->length);

  for (guint i = 0; i < n_items; i++)
    {
      g_autofree gchar *list = NULL;

      if (names != NULL)
        members[i] = gocl_data_type_find_member (type, names[i]);
      else
        members[i] = i < type->length ? &type->members[i] : NULL;

      if (members[i] == NULL)
        {
          list = list_members (type);
          return names != NULL ? gocl_invalid (error, "%s has no member '%s'. Its members are: %s",
                                               type->name, names[i], list)
                               : gocl_invalid (error, "%u values are too many for the members %s",
                                               n_items, list);
        }
      if (is_given[members[i] - type->members])
        return gocl_invalid (error, "the member '%s' is given twice", members[i]->name);
      is_given[members[i] - type->members] = TRUE;
    }
  return check_coverage (type, is_given, error);
}

static gboolean
pack_members (GArray *items, gchar **names, const Place *place, GError **error)
{
  g_autofree const GoclMember **members = g_new (const GoclMember *, items->len);

  if (!locate (match_members (place->type, names, items->len, members, error), place, error))
    return FALSE;
  for (guint i = 0; i < items->len; i++)
    if (!pack (&g_array_index (items, GValue, i),
               &(Place){ members[i]->type, place->data + members[i]->offset, place,
                         members[i]->name, 0 },
               error))
      return FALSE;
  return TRUE;
}

static gboolean
refuse_unknown (GError **error)
{
  return gocl_invalid (
      error, "Gocl does not know this type, so it cannot convert to it. State its type with "
             "gocl_value_new() (Gocl.typed() in a script), or pass bytes");
}

static gboolean
refuse (const GoclDataType *type, const gchar *given, GError **error)
{
  g_autofree gchar *list = NULL;

  if (type->kind == GOCL_DATA_KIND_OPAQUE)
    return refuse_unknown (error);
  if (type->kind == GOCL_DATA_KIND_NUMBER)
    return gocl_invalid (error, "it takes numbers, not %s", given);
  if (type->kind == GOCL_DATA_KIND_ARRAY)
    return gocl_invalid (error, "it takes a list of %" G_GSIZE_FORMAT ", not %s", type->length,
                         given);
  list = list_members (type);
  return gocl_invalid (error, "it takes the members %s, not %s", list, given);
}

static gboolean
pack_list (GArray *items, gchar **names, const Place *place, GError **error)
{
  if (place->type->kind == GOCL_DATA_KIND_STRUCT)
    return pack_members (items, names, place, error);
  if (place->type->kind == GOCL_DATA_KIND_OPAQUE || names != NULL)
    return locate (refuse (place->type, "named members", error), place, error);
  return pack_elements (items, place, error);
}

static gboolean
pack_variant_list (GVariant *list, const Place *place, GError **error)
{
  gsize n = g_variant_n_children (list);
  g_autoptr (GArray) items = gocl_value_items_new (n);
  g_auto (GStrv) names =
      g_variant_is_of_type (list, G_VARIANT_TYPE ("a{s*}")) ? g_new0 (gchar *, n + 1) : NULL;

  g_array_set_size (items, (guint) n);
  for (gsize i = 0; i < n; i++)
    {
      GVariant *item = NULL;

      if (names != NULL)
        g_variant_get_child (list, i, "{s@*}", &names[i], &item);
      else
        item = g_variant_get_child_value (list, i);
      g_value_take_variant (g_value_init (&g_array_index (items, GValue, i), G_TYPE_VARIANT), item);
    }
  return pack_list (items, names, place, error);
}

static gboolean
pack_variant (GVariant *variant, const Place *place, GError **error)
{
  g_auto (GValue) inner = G_VALUE_INIT;

  if (!g_variant_is_of_type (variant, G_VARIANT_TYPE_VARIANT))
    return pack_variant_list (variant, place, error);
  g_value_take_variant (g_value_init (&inner, G_TYPE_VARIANT), g_variant_get_variant (variant));
  return pack (&inner, place, error);
}

static const gchar *
describe (const GValue *value)
{
  const GoclValue *boxed = gocl_value_peek (value);

  if (boxed != NULL)
    return boxed->kind == GOCL_VALUE_NULL ? "null" : "local memory";
  if (gocl_number_is_held (value))
    return "a number";
  if (G_VALUE_HOLDS_STRING (value))
    return "a string";
  if (g_value_fits_pointer (value) && g_value_peek_pointer (value) == NULL)
    return "null";
  return G_VALUE_HOLDS_OBJECT (value) ? G_OBJECT_TYPE_NAME (g_value_get_object (value))
                                      : G_VALUE_TYPE_NAME (value);
}

/* For a value that is not a list. */
static gboolean
pack_single (const GValue *value, const Place *place, GError **error)
{
  const GoclValue *boxed = gocl_value_peek (value);
  GBytes *bytes = G_VALUE_HOLDS (value, G_TYPE_BYTES) ? g_value_get_boxed (value) : NULL;
  GoclValue number;

  if (bytes != NULL)
    return copy_bytes (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), place, error);
  if (boxed != NULL && boxed->kind == GOCL_VALUE_DATA)
    return pack_data (boxed->element, g_bytes_get_data (boxed->bytes, NULL),
                      g_bytes_get_size (boxed->bytes), place, error);
  if ((boxed != NULL || !place->type->is_built_in) && read_stated (value, &number))
    return pack_stated (&number, place, error);
  if (place->type->kind == GOCL_DATA_KIND_NUMBER && gocl_number_is_held (value))
    return gocl_number_convert (value, place->type->number, place->data, error);
  return refuse (place->type, describe (value), error);
}

/* A GVariant array such as "ai" states a type, and is then the bytes of a struct that it fits. */
static gboolean
is_stated_layout (const GValue *value, const GoclDataType *type)
{
  g_autoptr (GoclDataType) stated = NULL;
  GoclNumberType number;

  if (type->is_built_in || !gocl_number_get_stated_type (value, &number))
    return FALSE;
  stated = gocl_data_type_new_number (number);
  return is_same_layout (&(GoclData){ "value", stated, 0, stated->size }, type);
}

static gboolean
pack (const GValue *value, const Place *place, GError **error)
{
  const GoclValue *boxed;
  GVariant *variant;

  if (!G_IS_VALUE (value))
    return locate (gocl_invalid (error, "the GValue is not initialised"), place, error);
  if (G_VALUE_HOLDS (value, G_TYPE_VALUE) && g_value_get_boxed (value) != NULL)
    return pack (g_value_get_boxed (value), place, error);

  boxed = gocl_value_peek (value);
  variant = G_VALUE_HOLDS_VARIANT (value) ? g_value_get_variant (value) : NULL;
  if (boxed != NULL && boxed->kind == GOCL_VALUE_LIST)
    return pack_list (boxed->items, boxed->names, place, error);
  if (variant != NULL && g_variant_is_container (variant) && !is_stated_layout (value, place->type))
    return pack_variant (variant, place, error);
  return locate (pack_single (value, place, error), place, error);
}

gboolean
gocl_value_pack (const GValue *value, const GoclDataType *type, guint8 *data, GError **error)
{
  Place place = { .type = type };

  place.data = data;
  return pack (value, &place, error);
}

GBytes *
gocl_value_pack_as_stated (const GValue *value, GError **error)
{
  const GoclValue *boxed = gocl_value_peek (value);
  GoclValue number;

  if (boxed != NULL && boxed->kind == GOCL_VALUE_DATA)
    return g_bytes_ref (boxed->bytes);
  if (read_stated (value, &number))
    return g_bytes_new (number.data, number.size);
  refuse_unknown (error);
  return NULL;
}

/**
 * gocl_data_type_pack:
 * @self: a type
 * @value: anything that gocl_kernel_set_argument_value() takes for that type
 * @error: return location for an error
 *
 * Converts @value to the bytes that a device expects. Padding is zero. With the type of an array of
 * structs and a list of their members, this makes the content of a buffer.
 *
 * Returns: (transfer full): the bytes, or %NULL on error
 *
 * Since: 1.1
 */
GBytes *
gocl_data_type_pack (GoclDataType *self, const GValue *value, GError **error)
{
  g_autofree guint8 *data = NULL;

  g_return_val_if_fail (self != NULL, NULL);
  g_return_val_if_fail (value != NULL, NULL);

  data = g_try_malloc0 (self->size);
  if (data == NULL)
    gocl_fail (error, GOCL_ERROR_OUT_OF_MEMORY,
               "there is no memory for its %" G_GSIZE_FORMAT " bytes", self->size);
  else if (gocl_value_pack (value, self, data, error))
    return g_bytes_new_take (g_steal_pointer (&data), self->size);
  g_prefix_error (error, "Cannot make a value of type %s: ", self->name);
  return NULL;
}
