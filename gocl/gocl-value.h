/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <glib-object.h>

G_BEGIN_DECLS

typedef struct _GoclValue GoclValue;

#define GOCL_TYPE_VALUE (gocl_value_get_type ())
GType gocl_value_get_type (void) G_GNUC_CONST;

GoclValue *gocl_value_new (const gchar *type, const GValue *numbers, GError **error);
GoclValue *
gocl_value_new_vector (const gchar *type, const GValue *numbers, gsize n_numbers, GError **error);
GoclValue *gocl_value_new_local (gsize size);
GoclValue *gocl_value_new_null (void);
GoclValue *gocl_value_copy (const GoclValue *self);
void gocl_value_free (GoclValue *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GoclValue, gocl_value_free)

G_END_DECLS
