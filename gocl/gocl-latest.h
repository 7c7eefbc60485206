/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gio/gio.h>
#include <gocl/gocl-version.h>

G_BEGIN_DECLS

#define GOCL_TYPE_LATEST (gocl_latest_get_type ())
GOCL_AVAILABLE_IN_1_1
G_DECLARE_FINAL_TYPE (GoclLatest, gocl_latest, GOCL, LATEST, GObject)

GOCL_AVAILABLE_IN_1_1
GoclLatest *gocl_latest_new (void);

GOCL_AVAILABLE_IN_1_1
void gocl_latest_acquire (GoclLatest *self,
                          GCancellable *cancellable,
                          GAsyncReadyCallback callback,
                          gpointer user_data);
GOCL_AVAILABLE_IN_1_1
gboolean gocl_latest_acquire_finish (GoclLatest *self, GAsyncResult *result, GError **error);
GOCL_AVAILABLE_IN_1_1
gboolean gocl_latest_acquire_sync (GoclLatest *self, GCancellable *cancellable, GError **error);

GOCL_AVAILABLE_IN_1_1
gboolean gocl_latest_release (GoclLatest *self, GError **error);
GOCL_AVAILABLE_IN_1_1
gboolean gocl_latest_is_busy (GoclLatest *self);

G_END_DECLS
