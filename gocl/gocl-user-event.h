/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gocl/gocl-event.h>

G_BEGIN_DECLS

#define GOCL_TYPE_USER_EVENT (gocl_user_event_get_type ())
GOCL_AVAILABLE_IN_ALL
G_DECLARE_FINAL_TYPE (GoclUserEvent, gocl_user_event, GOCL, USER_EVENT, GObject)

GOCL_AVAILABLE_IN_ALL
GoclUserEvent *gocl_user_event_new (void);
GOCL_AVAILABLE_IN_ALL
GoclEvent *gocl_user_event_get_event (GoclUserEvent *self);
GOCL_AVAILABLE_IN_ALL
gboolean gocl_user_event_complete (GoclUserEvent *self, const GError *reason);

G_END_DECLS
