/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <glib-object.h>
#include <gocl/gocl-version.h>

G_BEGIN_DECLS

typedef struct _GoclSlot GoclSlot;

#define GOCL_TYPE_SLOT (gocl_slot_get_type ())
GOCL_AVAILABLE_IN_1_1
GType gocl_slot_get_type (void) G_GNUC_CONST;

GOCL_AVAILABLE_IN_1_1
const GoclSlot *gocl_slot (const gchar *name);
GOCL_AVAILABLE_IN_1_1
const gchar *gocl_slot_get_name (const GoclSlot *self);

G_END_DECLS
