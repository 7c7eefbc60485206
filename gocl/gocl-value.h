/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <glib-object.h>
#include <gocl/gocl-data-type.h>

G_BEGIN_DECLS

typedef struct _GoclValue GoclValue;

#define GOCL_TYPE_VALUE (gocl_value_get_type ())
GOCL_AVAILABLE_IN_ALL
GType gocl_value_get_type (void) G_GNUC_CONST;

GOCL_AVAILABLE_IN_ALL
GoclValue *gocl_value_new (const gchar *type, const GValue *numbers, GError **error);
GOCL_AVAILABLE_IN_ALL
GoclValue *
gocl_value_new_vector (const gchar *type, const GValue *numbers, gsize n_numbers, GError **error);
GOCL_AVAILABLE_IN_1_1
GoclValue *gocl_value_new_list (const GValue *items, gsize n_items);
GOCL_AVAILABLE_IN_1_1
GoclValue *gocl_value_new_struct (const gchar *const *names,
                                  const GValue *members,
                                  gsize n_members,
                                  GError **error);
GOCL_AVAILABLE_IN_1_1
GoclValue *gocl_value_new_data (GoclDataType *element, GBytes *bytes, GError **error);
GOCL_AVAILABLE_IN_ALL
GoclValue *gocl_value_new_local (gsize size);
GOCL_AVAILABLE_IN_ALL
GoclValue *gocl_value_new_null (void);
GOCL_AVAILABLE_IN_ALL
GoclValue *gocl_value_copy (const GoclValue *self);
GOCL_AVAILABLE_IN_ALL
void gocl_value_free (GoclValue *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GoclValue, gocl_value_free)

G_END_DECLS
