/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The check of data against the type that a kernel declares. It refuses only what the kernel would
 * certainly misread, since programs often view the same bytes in two ways on purpose. */

#include "gocl/util/gocl-data-type-private.h"

#include "gocl/util/gocl-error-util.h"

/* A row of up to this many numbers is taken for one point or record, not for a row of a matrix. */
#define MAX_POINT_LENGTH 16

static gboolean
is_byte (const GoclDataType *type)
{
  return type->number.scalar != NULL && type->number.scalar->size == 1;
}

/* Signed and unsigned integers of one size carry the same bits, and so do halves, which many
 * languages and devices can only hold in 16-bit integers. */
static gboolean
are_alike (const GoclScalar *a, const GoclScalar *b)
{
  return a == b || (a->size == b->size &&
                    (a->size == 2 || (a->kind != GOCL_SCALAR_REAL && b->kind != GOCL_SCALAR_REAL)));
}

/* Whether some part of @type may be a @scalar. */
static gboolean
contains (const GoclDataType *type, const GoclScalar *scalar)
{
  type = gocl_data_type_get_leaf (type);
  if (type->kind == GOCL_DATA_KIND_NUMBER)
    return are_alike (type->number.scalar, scalar);
  for (gsize i = 0; i < type->length; i++)
    if (contains (type->members[i].type, scalar))
      return TRUE;
  return type->kind == GOCL_DATA_KIND_OPAQUE;
}

/* The number that @type has at @offset, unless that is a @scalar, plain bytes, padding or unknown. */
static const GoclScalar *
find_conflict (const GoclDataType *type, gsize offset, const GoclScalar *scalar)
{
  const GoclScalar *held = type->number.scalar;

  if (type->element != NULL)
    return is_byte (type->element)
               ? NULL
               : find_conflict (type->element, offset % type->element->size, scalar);
  if (held != NULL)
    return are_alike (held, scalar) && offset % held->size == 0 ? NULL : held;

  for (gsize i = 0; !type->has_overlap && i < type->length; i++)
    if (offset - type->members[i].offset < type->members[i].type->size)
      return find_conflict (type->members[i].type, offset - type->members[i].offset, scalar);
  return NULL;
}

/* Compares the numbers of @part, which a declared struct has at @offset, with those of the records.
 * The first and the last element stand for an array. */
static gboolean
check_part (const GoclData *data,
            const GoclDataType *part,
            const gchar *name,
            gsize offset,
            GError **error)
{
  const GoclScalar *scalar = part->number.scalar;

  if (part->element != NULL)
    return is_byte (part->element) ||
           (check_part (data, part->element, name, offset, error) &&
            (part->element->element != NULL || part->element->members != NULL ||
             check_part (data, part->element, name, offset + part->size - part->element->size,
                         error)));

  for (gsize i = 0; !part->has_overlap && i < part->length; i++)
    {
      const GoclScalar *held =
          scalar != NULL ? find_conflict (data->element, offset + i * scalar->size, scalar) : NULL;

      if (held != NULL)
        return gocl_invalid (error,
                             "the records in the %s have %s at byte %" G_GSIZE_FORMAT
                             ", where the member '%s' has %s",
                             data->noun, held->name, offset + i * scalar->size, name, scalar->name);
      if (scalar == NULL && !check_part (data, part->members[i].type, part->members[i].name,
                                         offset + part->members[i].offset, error))
        return FALSE;
    }
  return TRUE;
}

/* Members need not have the declared names, but one that does must be in the declared place. */
static gboolean
check_names (const GoclData *data,
             const GoclDataType *held,
             const GoclDataType *declared,
             GError **error)
{
  held = gocl_data_type_get_leaf (held);
  for (gsize i = 0; held->members != NULL && i < held->length; i++)
    {
      const GoclMember *member = &held->members[i];
      const GoclMember *namesake =
          gocl_data_type_find_member (gocl_data_type_get_leaf (declared), member->name);

      if (namesake != NULL && namesake->offset != member->offset)
        return gocl_invalid (error,
                             "the records in the %s have '%s' at byte %" G_GSIZE_FORMAT
                             ", but %s has it at byte %" G_GSIZE_FORMAT,
                             data->noun, member->name, member->offset, declared->name,
                             namesake->offset);
      if (namesake != NULL && !check_names (data, member->type, namesake->type, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
check_record_size (const GoclData *data, const GoclDataType *declared, GError **error)
{
  gsize size = gocl_data_type_get_leaf (data->element)->size;

  if (declared->kind == GOCL_DATA_KIND_NUMBER ? declared->length != 3 || size % declared->size == 0
                                              : size == declared->size)
    return TRUE;
  return gocl_invalid (
      error, "the records in the %s have %" G_GSIZE_FORMAT " bytes, but %s has %" G_GSIZE_FORMAT,
      data->noun, size, declared->name, declared->size);
}

/* Whether the members of @record together make one integer, as four channels do a uint. */
static gboolean
is_packed_in (const GoclDataType *record, const GoclScalar *scalar)
{
  return scalar->kind != GOCL_SCALAR_REAL && record->kind == GOCL_DATA_KIND_STRUCT &&
         record->length > 1 && record->size == scalar->size;
}

static gboolean
has_fitting_scalars (const GoclDataType *held, const GoclDataType *declared)
{
  const GoclDataType *leaf = gocl_data_type_get_leaf (declared);

  if (held->kind == GOCL_DATA_KIND_NUMBER)
    return declared->is_built_in ? held->number.scalar == declared->number.scalar
                                 : contains (leaf, held->number.scalar);
  if (leaf->kind == GOCL_DATA_KIND_NUMBER)
    return is_byte (leaf) || is_packed_in (held, leaf->number.scalar) ||
           (held->kind == GOCL_DATA_KIND_STRUCT && contains (held, leaf->number.scalar));
  return TRUE;
}

/* The numbers in the innermost dimension of @data, or 0 if it is flat. */
static gsize
get_row (const GoclData *data, const GoclScalar *scalar)
{
  const GoclDataType *type = data->element;

  while (type->element != NULL && type->element->element != NULL)
    type = type->element;
  return type->size / scalar->size * (type->element != NULL ? 1 : data->row_length);
}

/* Numbers of the right type are still misread if their rows are not the declared elements. */
static gboolean
check_shape (const GoclData *data,
             const GoclScalar *scalar,
             const GoclDataType *declared,
             GError **error)
{
  const GoclDataType *leaf = gocl_data_type_get_leaf (declared);
  gsize row = get_row (data, scalar), count = data->size / scalar->size;
  gsize wanted = declared->size / scalar->size;

  if (leaf->number.width == 3 && count != 3 &&
      ((row % 3 == 0 && row % 4 != 0) || (count % 3 == 0 && count % 4 != 0)))
    return gocl_invalid (error,
                         "the %s holds numbers in threes, but a %s takes %" G_GSIZE_FORMAT
                         " bytes, the room of four. Add a fourth number to each, or use vload3()",
                         data->noun, leaf->name, leaf->size);

  if (row > 1 && wanted > 0 && row % wanted != 0 && wanted % row != 0 &&
      count != leaf->number.width &&
      (declared != leaf || (row <= MAX_POINT_LENGTH && count % wanted != 0)))
    return gocl_invalid (error,
                         "the %s has rows of %" G_GSIZE_FORMAT
                         " numbers, but %s has room for %" G_GSIZE_FORMAT,
                         data->noun, row, declared->name, wanted);
  return TRUE;
}

static gboolean
refuse_type (const GoclData *data,
             const GoclDataType *held,
             const GoclDataType *declared,
             GError **error)
{
  const GoclDataType *leaf = gocl_data_type_get_leaf (declared);
  const gchar *name = held->number.scalar != NULL ? held->number.scalar->name : held->name;

  if (leaf->number.scalar != NULL)
    return gocl_invalid (error, "the %s holds %s, not %s", data->noun, name,
                         leaf->number.scalar->name);
  return gocl_invalid (error, "the %s holds %s, but %s has no such member", data->noun, name,
                       declared->name);
}

gboolean
gocl_data_check (const GoclData *data, const GoclDataType *declared, GError **error)
{
  const GoclDataType *held, *leaf;

  if (data->element == NULL || declared == NULL)
    return TRUE;
  held = gocl_data_type_get_leaf (data->element);
  leaf = gocl_data_type_get_leaf (declared);

  /* Unsigned bytes stand for data of any type, and signed ones for any struct. Only rows of three bytes
   * for a vector of three bytes are surely wrong. */
  if (is_byte (held) &&
      (held->number.scalar->kind == GOCL_SCALAR_UNSIGNED || leaf->kind == GOCL_DATA_KIND_STRUCT))
    return !is_byte (leaf) || leaf->length != 3 || get_row (data, held->number.scalar) != 3 ||
           check_shape (data, held->number.scalar, declared, error);

  if (!has_fitting_scalars (held, declared))
    return refuse_type (data, held, declared, error);
  if (held->kind == GOCL_DATA_KIND_NUMBER)
    return leaf->kind == GOCL_DATA_KIND_OPAQUE ||
           check_shape (data, held->number.scalar, declared, error);
  return check_names (data, held, leaf, error) && check_record_size (data, leaf, error) &&
         (leaf->kind != GOCL_DATA_KIND_STRUCT || check_part (data, leaf, leaf->name, 0, error));
}

gboolean
gocl_data_check_numbers (const GoclData *data, const GoclDataType *declared, GError **error)
{
  const GoclScalar *scalar = data->element->number.scalar;
  const GoclDataType *leaf = declared != NULL ? gocl_data_type_get_leaf (declared) : NULL;

  if (leaf == NULL || leaf->kind != GOCL_DATA_KIND_NUMBER)
    return gocl_data_check (data, declared, error);
  if (is_byte (data->element) && !is_byte (leaf))
    return (leaf->number.scalar->kind != GOCL_SCALAR_REAL && data->row_length == leaf->size) ||
           refuse_type (data, data->element, declared, error);
  if (!gocl_data_check (data, declared, error) || !check_shape (data, scalar, declared, error))
    return FALSE;
  return data->row_length != 3 || leaf->number.width != 4 ||
         gocl_invalid (error, "the %s has rows of 3 numbers, but %s has room for 4", data->noun,
                       leaf->name);
}

/**
 * gocl_data_type_check_data:
 * @self: a declared type
 * @element: (nullable): the type of the data's elements, or %NULL for plain bytes
 * @row_length: the data's last dimension if it has two or more, or else 0
 * @size: its size in bytes
 * @error: return location for an error
 *
 * Checks that data can be read as a sequence of @self. A kernel makes this check of each buffer that
 * it is given: see [Types](types.html).
 *
 * Returns: whether the data fits
 *
 * Since: 1.1
 */
gboolean
gocl_data_type_check_data (GoclDataType *self,
                           GoclDataType *element,
                           gsize row_length,
                           gsize size,
                           GError **error)
{
  g_return_val_if_fail (self != NULL, FALSE);

  if (gocl_data_check (&(GoclData){ "data", element, row_length, size }, self, error))
    return TRUE;
  g_prefix_error (error, "Not data of type %s: ", self->name);
  return FALSE;
}
