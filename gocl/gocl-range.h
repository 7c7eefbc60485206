/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <glib-object.h>
#include <gocl/gocl-version.h>

G_BEGIN_DECLS

typedef struct _GoclRange GoclRange;

#define GOCL_TYPE_RANGE (gocl_range_get_type ())
GOCL_AVAILABLE_IN_ALL
GType gocl_range_get_type (void) G_GNUC_CONST;

GOCL_AVAILABLE_IN_ALL
GoclRange *gocl_range_new (const gsize *global, gsize dims, GError **error);
GOCL_AVAILABLE_IN_ALL
GoclRange *gocl_range_new_1d (gsize x);
GOCL_AVAILABLE_IN_ALL
GoclRange *gocl_range_new_2d (gsize x, gsize y);
GOCL_AVAILABLE_IN_ALL
GoclRange *gocl_range_new_3d (gsize x, gsize y, gsize z);
GOCL_AVAILABLE_IN_ALL
GoclRange *gocl_range_copy (const GoclRange *self);
GOCL_AVAILABLE_IN_ALL
void gocl_range_free (GoclRange *self);

GOCL_AVAILABLE_IN_ALL
gboolean gocl_range_set_local (GoclRange *self, const gsize *local, gsize dims, GError **error);
GOCL_AVAILABLE_IN_ALL
gboolean gocl_range_set_offset (GoclRange *self, const gsize *offset, gsize dims, GError **error);
GOCL_AVAILABLE_IN_1_1
void gocl_range_set_sliced (GoclRange *self, gboolean sliced);
GOCL_AVAILABLE_IN_1_1
gboolean gocl_range_get_sliced (const GoclRange *self);

GOCL_AVAILABLE_IN_1_1
guint gocl_range_get_dims (const GoclRange *self);
GOCL_AVAILABLE_IN_1_1
gsize gocl_range_get_global (const GoclRange *self, guint dimension);
GOCL_AVAILABLE_IN_1_1
gsize gocl_range_get_local (const GoclRange *self, guint dimension);
GOCL_AVAILABLE_IN_1_1
gsize gocl_range_get_offset (const GoclRange *self, guint dimension);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GoclRange, gocl_range_free)

G_END_DECLS
