/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gocl/gocl-data-type.h"
#include "gocl/util/gocl-scalar-type.h"

/* How deeply arrays and structs may nest. It bounds every recursion over a type. */
#define GOCL_MAX_TYPE_DEPTH 32u

#define GOCL_MAX_MEMBERS 1024u

typedef struct
{
  gchar *name;
  gsize offset;
  GoclDataType *type;
} GoclMember;

/* Refcounted, and never changes once it is shared. */
struct _GoclDataType
{
  GoclDataKind kind;
  gchar *name;
  gsize size;   /* above 0 */
  gsize length; /* of a vector, of an array, or of the members */
  guint depth;

  GoclNumberType number; /* its scalar is NULL for the other kinds */
  gboolean is_built_in;  /* a number under OpenCL's own name, not a typedef or an enum */
  GoclDataType *element;
  GoclMember *members;
  gboolean has_overlap; /* some members share bytes, as in a union */
};

GoclDataType *gocl_data_type_new_number (GoclNumberType number);

/* The same layout under the name of a typedef. */
GoclDataType *gocl_data_type_new_alias (const GoclDataType *type, const gchar *name);

/* Adds to a struct that is not shared yet. */
gboolean gocl_data_type_add_member (GoclDataType *self,
                                    const gchar *name,
                                    gsize offset,
                                    GoclDataType *type,
                                    GError **error);

/* Returns NULL if there is none of that name. */
const GoclMember *gocl_data_type_find_member (const GoclDataType *self, const gchar *name);

/* The size up to the end of a struct's last member, or else the whole size. */
gsize gocl_data_type_get_unpadded_size (const GoclDataType *self);

/* The innermost element of an array, or else @self. */
static inline const GoclDataType *
gocl_data_type_get_leaf (const GoclDataType *self)
{
  while (self->element != NULL)
    self = self->element;
  return self;
}

static inline gboolean
gocl_members_overlap (const GoclMember *a, const GoclMember *b)
{
  return MAX (a->offset, b->offset) < MIN (a->offset + a->type->size, b->offset + b->type->size);
}

/* The variant is floating. Reading returns NULL for one that describes no valid type. */
GVariant *gocl_data_type_serialize (const GoclDataType *self);
GoclDataType *gocl_data_type_deserialize (GVariant *variant);

/* Data as its owner describes it. */
typedef struct
{
  const gchar *noun;           /* for messages: "buffer" */
  const GoclDataType *element; /* or NULL, for plain bytes */
  gsize row_length;            /* the last dimension, or 0 if there is only one */
  gsize size;
} GoclData;

/* The one check of data against a declared type, which may be NULL if it is unknown. */
gboolean gocl_data_check (const GoclData *data, const GoclDataType *declared, GError **error);

/* The same for scalars whose type and rows are certain, as a tensor's are. Their bytes are numbers, and
 * do not stand for other numbers. */
gboolean
gocl_data_check_numbers (const GoclData *data, const GoclDataType *declared, GError **error);
