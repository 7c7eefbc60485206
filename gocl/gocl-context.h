/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gocl/gocl-device-info.h>

G_BEGIN_DECLS

#define GOCL_TYPE_CONTEXT (gocl_context_get_type ())
GOCL_AVAILABLE_IN_ALL
G_DECLARE_FINAL_TYPE (GoclContext, gocl_context, GOCL, CONTEXT, GObject)

GOCL_AVAILABLE_IN_ALL
void gocl_context_new (GoclDeviceType device_type,
                       GCancellable *cancellable,
                       GAsyncReadyCallback callback,
                       gpointer user_data);
GOCL_AVAILABLE_IN_ALL
GoclContext *gocl_context_new_finish (GAsyncResult *result, GError **error);
GOCL_AVAILABLE_IN_ALL
GoclContext *
gocl_context_new_sync (GoclDeviceType device_type, GCancellable *cancellable, GError **error);

GOCL_AVAILABLE_IN_ALL
void gocl_context_new_for_devices (GoclDeviceInfo **devices,
                                   gsize n_devices,
                                   GCancellable *cancellable,
                                   GAsyncReadyCallback callback,
                                   gpointer user_data);
GOCL_AVAILABLE_IN_ALL
GoclContext *gocl_context_new_for_devices_finish (GAsyncResult *result, GError **error);
GOCL_AVAILABLE_IN_ALL
GoclContext *gocl_context_new_for_devices_sync (GoclDeviceInfo **devices,
                                                gsize n_devices,
                                                GCancellable *cancellable,
                                                GError **error);

GOCL_AVAILABLE_IN_ALL
guint gocl_context_get_num_devices (GoclContext *self);
GOCL_AVAILABLE_IN_ALL
GoclDevice *gocl_context_get_device_by_index (GoclContext *self, guint index, GError **error);
GOCL_AVAILABLE_IN_ALL
cl_context gocl_context_get_context (GoclContext *self);
GOCL_AVAILABLE_IN_1_1
gboolean gocl_context_get_checked (GoclContext *self);
GOCL_AVAILABLE_IN_1_1
void gocl_context_set_checked (GoclContext *self, gboolean checked);
GOCL_AVAILABLE_IN_ALL
gboolean gocl_context_equal (GoclContext *self, GoclContext *other);

G_END_DECLS
