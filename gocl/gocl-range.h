/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <glib-object.h>

G_BEGIN_DECLS

typedef struct _GoclRange GoclRange;

#define GOCL_TYPE_RANGE (gocl_range_get_type ())
GType gocl_range_get_type (void) G_GNUC_CONST;

GoclRange *gocl_range_new (const gsize *global, gsize dims, GError **error);
GoclRange *gocl_range_new_1d (gsize x);
GoclRange *gocl_range_new_2d (gsize x, gsize y);
GoclRange *gocl_range_new_3d (gsize x, gsize y, gsize z);
GoclRange *gocl_range_copy (const GoclRange *self);
void gocl_range_free (GoclRange *self);

gboolean gocl_range_set_local (GoclRange *self, const gsize *local, gsize dims, GError **error);
gboolean gocl_range_set_offset (GoclRange *self, const gsize *offset, gsize dims, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GoclRange, gocl_range_free)

G_END_DECLS
