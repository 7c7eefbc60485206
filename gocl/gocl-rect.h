/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <glib-object.h>
#include <gocl/gocl-version.h>

G_BEGIN_DECLS

typedef struct _GoclRect GoclRect;

#define GOCL_TYPE_RECT (gocl_rect_get_type ())
GOCL_AVAILABLE_IN_ALL
GType gocl_rect_get_type (void) G_GNUC_CONST;

GOCL_AVAILABLE_IN_ALL
GoclRect *gocl_rect_new (gsize width, gsize height, gsize depth);
GOCL_AVAILABLE_IN_ALL
GoclRect *gocl_rect_copy (const GoclRect *self);
GOCL_AVAILABLE_IN_ALL
void gocl_rect_free (GoclRect *self);
GOCL_AVAILABLE_IN_ALL
void gocl_rect_set_source (GoclRect *self,
                           gsize x,
                           gsize y,
                           gsize z,
                           gsize row_pitch,
                           gsize slice_pitch);
GOCL_AVAILABLE_IN_ALL
void gocl_rect_set_target (GoclRect *self,
                           gsize x,
                           gsize y,
                           gsize z,
                           gsize row_pitch,
                           gsize slice_pitch);

GOCL_AVAILABLE_IN_1_1
void gocl_rect_get_size (const GoclRect *self, gsize *width, gsize *height, gsize *depth);
GOCL_AVAILABLE_IN_1_1
void gocl_rect_get_source (const GoclRect *self,
                           gsize *x,
                           gsize *y,
                           gsize *z,
                           gsize *row_pitch,
                           gsize *slice_pitch);
GOCL_AVAILABLE_IN_1_1
void gocl_rect_get_target (const GoclRect *self,
                           gsize *x,
                           gsize *y,
                           gsize *z,
                           gsize *row_pitch,
                           gsize *slice_pitch);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GoclRect, gocl_rect_free)

G_END_DECLS
