/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <glib-object.h>
#include <gocl/gocl-version.h>

G_BEGIN_DECLS

/**
 * GoclDataKind:
 * @GOCL_DATA_KIND_OPAQUE: only its size is known
 * @GOCL_DATA_KIND_NUMBER: a scalar, a vector or an enum
 * @GOCL_DATA_KIND_ARRAY: a fixed number of elements of one type
 * @GOCL_DATA_KIND_STRUCT: a struct, or a union, whose members overlap
 *
 * What a [struct@Gocl.DataType] describes.
 *
 * Since: 1.1
 */
typedef enum
{
  GOCL_DATA_KIND_OPAQUE,
  GOCL_DATA_KIND_NUMBER,
  GOCL_DATA_KIND_ARRAY,
  GOCL_DATA_KIND_STRUCT,
} GoclDataKind;

typedef struct _GoclDataType GoclDataType;

#define GOCL_TYPE_DATA_TYPE (gocl_data_type_get_type ())
GOCL_AVAILABLE_IN_1_1
GType gocl_data_type_get_type (void) G_GNUC_CONST;

GOCL_AVAILABLE_IN_1_1
GoclDataType *gocl_data_type_new (const gchar *name, GError **error);
GOCL_AVAILABLE_IN_1_1
GoclDataType *gocl_data_type_new_array (GoclDataType *element, gsize length, GError **error);
GOCL_AVAILABLE_IN_1_1
GoclDataType *gocl_data_type_new_opaque (const gchar *name, gsize size, GError **error);
GOCL_AVAILABLE_IN_1_1
GoclDataType *gocl_data_type_new_struct (const gchar *name, gsize size, GError **error);
GOCL_AVAILABLE_IN_1_1
GoclDataType *gocl_data_type_with_member (GoclDataType *self,
                                          const gchar *name,
                                          gsize offset,
                                          GoclDataType *type,
                                          GError **error);
GOCL_AVAILABLE_IN_1_1
GoclDataType *gocl_data_type_ref (GoclDataType *self);
GOCL_AVAILABLE_IN_1_1
void gocl_data_type_unref (GoclDataType *self);

GOCL_AVAILABLE_IN_1_1
GoclDataKind gocl_data_type_get_kind (GoclDataType *self);
GOCL_AVAILABLE_IN_1_1
const gchar *gocl_data_type_get_name (GoclDataType *self);
GOCL_AVAILABLE_IN_1_1
gsize gocl_data_type_get_size (GoclDataType *self);
GOCL_AVAILABLE_IN_1_1
gsize gocl_data_type_get_length (GoclDataType *self);
GOCL_AVAILABLE_IN_1_1
const gchar *gocl_data_type_get_scalar (GoclDataType *self);
GOCL_AVAILABLE_IN_1_1
GoclDataType *gocl_data_type_get_element (GoclDataType *self);
GOCL_AVAILABLE_IN_1_1
const gchar *gocl_data_type_get_member_name (GoclDataType *self, guint index);
GOCL_AVAILABLE_IN_1_1
gsize gocl_data_type_get_member_offset (GoclDataType *self, guint index);
GOCL_AVAILABLE_IN_1_1
GoclDataType *gocl_data_type_get_member_type (GoclDataType *self, guint index);

GOCL_AVAILABLE_IN_1_1
gboolean gocl_data_type_check_data (GoclDataType *self,
                                    GoclDataType *element,
                                    gsize row_length,
                                    gsize size,
                                    GError **error);
GOCL_AVAILABLE_IN_1_1
GBytes *gocl_data_type_pack (GoclDataType *self, const GValue *value, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GoclDataType, gocl_data_type_unref)

G_END_DECLS
