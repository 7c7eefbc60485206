/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/util/gocl-data-type-private.h"

#include "gocl/util/gocl-error-util.h"

#include <string.h>

/* The kind, the name, the size, the built-in name of a number, and the members. An array has its
 * element as the only member. */
#define SERIALIZED_TYPE "(ustsa(stv))"

/**
 * GoclDataType:
 *
 * The layout of a value in memory: a number, an array or a struct. It never changes.
 *
 * [method@Gocl.Kernel.get_argument_data_type] gives the layout that the device's compiler has chosen
 * for an argument. [method@Gocl.Buffer.set_data_type] says what a buffer holds, so that the two can
 * be compared.
 *
 * Since: 1.1
 */
G_DEFINE_BOXED_TYPE (GoclDataType, gocl_data_type, gocl_data_type_ref, gocl_data_type_unref)

static GoclDataType *
allocate (GoclDataKind kind, const gchar *name, gsize size)
{
  GoclDataType *self = g_atomic_rc_box_new0 (GoclDataType);

  self->kind = kind;
  self->name = g_strdup (name);
  self->size = size;
  return self;
}

static void
clear (gpointer data)
{
  GoclDataType *self = data;

  for (gsize i = 0; self->members != NULL && i < self->length; i++)
    {
      g_free (self->members[i].name);
      gocl_data_type_unref (self->members[i].type);
    }
  g_clear_pointer (&self->element, gocl_data_type_unref);
  g_free (self->members);
  g_free (self->name);
}

/**
 * gocl_data_type_ref:
 * @self: a type
 *
 * Adds a reference.
 *
 * Returns: (transfer full): @self
 *
 * Since: 1.1
 */
GoclDataType *
gocl_data_type_ref (GoclDataType *self)
{
  return g_atomic_rc_box_acquire (self);
}

/**
 * gocl_data_type_unref:
 * @self: (transfer full): a type
 *
 * Drops a reference.
 *
 * Since: 1.1
 */
void
gocl_data_type_unref (GoclDataType *self)
{
  g_atomic_rc_box_release_full (self, clear);
}

GoclDataType *
gocl_data_type_new_number (GoclNumberType number)
{
  g_autofree gchar *name = gocl_number_type_to_string (number);
  GoclDataType *self = allocate (GOCL_DATA_KIND_NUMBER, name, gocl_number_type_get_size (number));

  self->number = number;
  self->length = number.width;
  self->is_built_in = TRUE;
  return self;
}

GoclDataType *
gocl_data_type_new_alias (const GoclDataType *type, const gchar *name)
{
  GoclDataType *self = g_atomic_rc_box_new (GoclDataType);

  *self = *type;
  self->name = g_strdup (name);
  self->is_built_in = FALSE;
  if (self->element != NULL)
    gocl_data_type_ref (self->element);
  if (self->members != NULL)
    self->members = g_memdup2 (type->members, type->length * sizeof *type->members);
  for (gsize i = 0; self->members != NULL && i < self->length; i++)
    {
      self->members[i].name = g_strdup (type->members[i].name);
      gocl_data_type_ref (self->members[i].type);
    }
  return self;
}

/**
 * gocl_data_type_new:
 * @name: an OpenCL scalar or vector type, such as "float" or "int4"
 * @error: return location for an error
 *
 * Makes the type of a number.
 *
 * Returns: (transfer full): the type, or %NULL on error
 *
 * Since: 1.1
 */
GoclDataType *
gocl_data_type_new (const gchar *name, GError **error)
{
  GoclNumberType number;

  g_return_val_if_fail (name != NULL, NULL);

  return gocl_number_type_parse_or_fail (name, &number, error) ? gocl_data_type_new_number (number)
                                                               : NULL;
}

static gboolean
check_depth (const GoclDataType *part, GError **error)
{
  return part->depth < GOCL_MAX_TYPE_DEPTH ||
         gocl_fail (error, GOCL_ERROR_TOO_LARGE, "Types nest at most %u deep", GOCL_MAX_TYPE_DEPTH);
}

/**
 * gocl_data_type_new_array:
 * @element: the type of each element
 * @length: their number, above 0
 * @error: return location for an error
 *
 * Makes the type of an array.
 *
 * Returns: (transfer full): the type, or %NULL on error
 *
 * Since: 1.1
 */
GoclDataType *
gocl_data_type_new_array (GoclDataType *element, gsize length, GError **error)
{
  g_autofree gchar *name = NULL;
  GoclDataType *self;
  gint split;

  g_return_val_if_fail (element != NULL, NULL);

  if (length == 0 || length > G_MAXSSIZE / element->size)
    {
      gocl_invalid (error, "An array of %s cannot have %" G_GSSIZE_FORMAT " elements",
                    element->name, (gssize) length);
      return NULL;
    }
  if (!check_depth (element, error))
    return NULL;

  /* C writes the outermost length first. */
  split = (gint) strcspn (element->name, "[");
  name = g_strdup_printf ("%.*s[%" G_GSIZE_FORMAT "]%s", split, element->name, length,
                          element->name + split);
  self = allocate (GOCL_DATA_KIND_ARRAY, name, length * element->size);
  self->length = length;
  self->depth = element->depth + 1;
  self->element = gocl_data_type_ref (element);
  return self;
}

static GoclDataType *
new_sized (GoclDataKind kind, const gchar *name, gsize size, GError **error)
{
  g_return_val_if_fail (name != NULL, NULL);

  if (size > 0 && size <= G_MAXSSIZE)
    return allocate (kind, name, size);
  gocl_invalid (error, "The type %s cannot have %" G_GSSIZE_FORMAT " bytes", name, (gssize) size);
  return NULL;
}

/**
 * gocl_data_type_new_opaque:
 * @name: what messages call it
 * @size: its size in bytes, above 0
 * @error: return location for an error
 *
 * Makes a type for data that OpenCL has no name for, such as dates or text.
 *
 * Returns: (transfer full): the type, or %NULL on error
 *
 * Since: 1.1
 */
GoclDataType *
gocl_data_type_new_opaque (const gchar *name, gsize size, GError **error)
{
  return new_sized (GOCL_DATA_KIND_OPAQUE, name, size, error);
}

/**
 * gocl_data_type_new_struct:
 * @name: what messages call it
 * @size: its size in bytes, with its padding
 * @error: return location for an error
 *
 * Makes the type of a struct. Add its members with gocl_data_type_with_member().
 *
 * Returns: (transfer full): the type, or %NULL on error
 *
 * Since: 1.1
 */
GoclDataType *
gocl_data_type_new_struct (const gchar *name, gsize size, GError **error)
{
  return new_sized (GOCL_DATA_KIND_STRUCT, name, size, error);
}

const GoclMember *
gocl_data_type_find_member (const GoclDataType *self, const gchar *name)
{
  for (gsize i = 0; self->members != NULL && i < self->length; i++)
    if (strcmp (self->members[i].name, name) == 0)
      return &self->members[i];
  return NULL;
}

gsize
gocl_data_type_get_unpadded_size (const GoclDataType *self)
{
  gsize end = self->members != NULL ? 0 : self->size;

  for (gsize i = 0; self->members != NULL && i < self->length; i++)
    {
      gsize size = gocl_data_type_get_unpadded_size (self->members[i].type);

      end = MAX (end, self->members[i].offset + size);
    }
  return end;
}

gboolean
gocl_data_type_add_member (GoclDataType *self,
                           const gchar *name,
                           gsize offset,
                           GoclDataType *type,
                           GError **error)
{
  GoclMember *member;

  if (self->kind != GOCL_DATA_KIND_STRUCT)
    return gocl_invalid (error, "%s is not a struct", self->name);
  if (self->length == GOCL_MAX_MEMBERS)
    return gocl_fail (error, GOCL_ERROR_TOO_LARGE, "A struct has at most %u members",
                      GOCL_MAX_MEMBERS);
  if (gocl_data_type_find_member (self, name) != NULL)
    return gocl_invalid (error, "%s already has a member '%s'", self->name, name);
  if (offset > self->size || type->size > self->size - offset)
    return gocl_invalid (error, "The member '%s' lies outside the %" G_GSIZE_FORMAT " bytes of %s",
                         name, self->size, self->name);
  if (!check_depth (type, error))
    return FALSE;

  self->members = g_renew (GoclMember, self->members, self->length + 1);
  member = &self->members[self->length];
  *member = (GoclMember){ g_strdup (name), offset, gocl_data_type_ref (type) };
  for (gsize i = 0; i < self->length; i++)
    self->has_overlap |= gocl_members_overlap (&self->members[i], member);
  self->length++;
  self->depth = MAX (self->depth, type->depth + 1);
  return TRUE;
}

/**
 * gocl_data_type_with_member:
 * @self: the type of a struct
 * @name: the name of a new member
 * @offset: where it starts, in bytes
 * @type: its type
 * @error: return location for an error
 *
 * Makes a type that is like @self, with one more member.
 *
 * Returns: (transfer full): the new type, or %NULL on error
 *
 * Since: 1.1
 */
GoclDataType *
gocl_data_type_with_member (GoclDataType *self,
                            const gchar *name,
                            gsize offset,
                            GoclDataType *type,
                            GError **error)
{
  g_autoptr (GoclDataType) copy = NULL;

  g_return_val_if_fail (self != NULL, NULL);
  g_return_val_if_fail (name != NULL, NULL);
  g_return_val_if_fail (type != NULL, NULL);

  copy = gocl_data_type_new_alias (self, self->name);
  return gocl_data_type_add_member (copy, name, offset, type, error) ? g_steal_pointer (&copy)
                                                                     : NULL;
}

/**
 * gocl_data_type_get_kind:
 * @self: a type
 *
 * Gets what the type describes.
 *
 * Returns: the kind
 *
 * Since: 1.1
 */
GoclDataKind
gocl_data_type_get_kind (GoclDataType *self)
{
  g_return_val_if_fail (self != NULL, GOCL_DATA_KIND_OPAQUE);

  return self->kind;
}

/**
 * gocl_data_type_get_name:
 * @self: a type
 *
 * Gets the type's name, such as "float4", "real" or "int[3]".
 *
 * Returns: the name
 *
 * Since: 1.1
 */
const gchar *
gocl_data_type_get_name (GoclDataType *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return self->name;
}

/**
 * gocl_data_type_get_size:
 * @self: a type
 *
 * Gets the size with all padding. A vector of three takes the room of four.
 *
 * Returns: the size in bytes
 *
 * Since: 1.1
 */
gsize
gocl_data_type_get_size (GoclDataType *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return self->size;
}

/**
 * gocl_data_type_get_length:
 * @self: a type
 *
 * Counts the numbers of a vector, the elements of an array or the members of a struct.
 *
 * Returns: that count, 1 for a scalar, or 0 for an opaque type
 *
 * Since: 1.1
 */
gsize
gocl_data_type_get_length (GoclDataType *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return self->length;
}

/**
 * gocl_data_type_get_scalar:
 * @self: a type
 *
 * Gets the scalar that a number is made of: "float" for a `float4`, or for a typedef of one.
 *
 * Returns: (nullable): its name, or %NULL if @self is not a number
 *
 * Since: 1.1
 */
const gchar *
gocl_data_type_get_scalar (GoclDataType *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return self->number.scalar != NULL ? self->number.scalar->name : NULL;
}

/**
 * gocl_data_type_get_element:
 * @self: a type
 *
 * Gets the type of an array's elements.
 *
 * Returns: (transfer none) (nullable): that type, or %NULL if @self is not an array
 *
 * Since: 1.1
 */
GoclDataType *
gocl_data_type_get_element (GoclDataType *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return self->element;
}

static const GoclMember *
get_member (GoclDataType *self, guint index)
{
  static const GoclMember none;

  g_return_val_if_fail (self != NULL, &none);

  return self->members != NULL && index < self->length ? &self->members[index] : &none;
}

/**
 * gocl_data_type_get_member_name:
 * @self: a type
 * @index: the position of a member, from 0
 *
 * Gets the name of a struct's member.
 *
 * Returns: (nullable): the name, or %NULL if there is no such member
 *
 * Since: 1.1
 */
const gchar *
gocl_data_type_get_member_name (GoclDataType *self, guint index)
{
  return get_member (self, index)->name;
}

/**
 * gocl_data_type_get_member_offset:
 * @self: a type
 * @index: the position of a member, from 0
 *
 * Gets where a struct's member starts.
 *
 * Returns: the offset in bytes, or 0 if there is no such member
 *
 * Since: 1.1
 */
gsize
gocl_data_type_get_member_offset (GoclDataType *self, guint index)
{
  return get_member (self, index)->offset;
}

/**
 * gocl_data_type_get_member_type:
 * @self: a type
 * @index: the position of a member, from 0
 *
 * Gets the type of a struct's member.
 *
 * Returns: (transfer none) (nullable): the type, or %NULL if there is no such member
 *
 * Since: 1.1
 */
GoclDataType *
gocl_data_type_get_member_type (GoclDataType *self, guint index)
{
  return get_member (self, index)->type;
}

GVariant *
gocl_data_type_serialize (const GoclDataType *self)
{
  GVariantBuilder members = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(stv)"));
  g_autofree gchar *number =
      self->number.scalar != NULL ? gocl_number_type_to_string (self->number) : g_strdup ("");

  if (self->element != NULL)
    g_variant_builder_add (&members, "(stv)", "", (guint64) 0,
                           gocl_data_type_serialize (self->element));
  for (gsize i = 0; self->members != NULL && i < self->length; i++)
    g_variant_builder_add (&members, "(stv)", self->members[i].name,
                           (guint64) self->members[i].offset,
                           gocl_data_type_serialize (self->members[i].type));
  return g_variant_new (SERIALIZED_TYPE, self->kind, self->name, (guint64) self->size, number,
                        &members);
}

GoclDataType *
gocl_data_type_deserialize (GVariant *variant)
{
  g_autoptr (GVariantIter) members = NULL;
  g_autoptr (GoclDataType) self = NULL;
  const gchar *name, *number, *member_name;
  guint64 size, offset;
  GVariant *stored;
  guint32 kind;

  if (!g_variant_is_of_type (variant, G_VARIANT_TYPE (SERIALIZED_TYPE)))
    return NULL;
  g_variant_get (variant, "(u&st&sa(stv))", &kind, &name, &size, &number, &members);
  if (kind == GOCL_DATA_KIND_NUMBER)
    self = gocl_data_type_new (number, NULL);
  else if (kind == GOCL_DATA_KIND_STRUCT || kind == GOCL_DATA_KIND_OPAQUE)
    self = new_sized (kind, name, size, NULL);

  while (g_variant_iter_next (members, "(&stv)", &member_name, &offset, &stored))
    {
      g_autoptr (GoclDataType) part = gocl_data_type_deserialize (stored);

      g_variant_unref (stored);
      if (part != NULL && self == NULL && kind == GOCL_DATA_KIND_ARRAY)
        self = gocl_data_type_new_array (part, size / part->size, NULL);
      else if (part == NULL || self == NULL ||
               !gocl_data_type_add_member (self, member_name, offset, part, NULL))
        return NULL;
    }
  return self == NULL || strcmp (self->name, name) == 0 ? g_steal_pointer (&self)
                                                        : gocl_data_type_new_alias (self, name);
}
