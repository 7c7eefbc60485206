/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gocl/gocl-device-info.h>

G_BEGIN_DECLS

#define GOCL_TYPE_CONTEXT (gocl_context_get_type ())
G_DECLARE_FINAL_TYPE (GoclContext, gocl_context, GOCL, CONTEXT, GObject)

void gocl_context_new (GoclDeviceType device_type,
                       GCancellable *cancellable,
                       GAsyncReadyCallback callback,
                       gpointer user_data);
GoclContext *gocl_context_new_finish (GAsyncResult *result, GError **error);
GoclContext *
gocl_context_new_sync (GoclDeviceType device_type, GCancellable *cancellable, GError **error);

void gocl_context_new_for_devices (GoclDeviceInfo **devices,
                                   gsize n_devices,
                                   GCancellable *cancellable,
                                   GAsyncReadyCallback callback,
                                   gpointer user_data);
GoclContext *gocl_context_new_for_devices_finish (GAsyncResult *result, GError **error);
GoclContext *gocl_context_new_for_devices_sync (GoclDeviceInfo **devices,
                                                gsize n_devices,
                                                GCancellable *cancellable,
                                                GError **error);

guint gocl_context_get_num_devices (GoclContext *self);
GoclDevice *gocl_context_get_device_by_index (GoclContext *self, guint index, GError **error);
cl_context gocl_context_get_context (GoclContext *self);
gboolean gocl_context_equal (GoclContext *self, GoclContext *other);

G_END_DECLS
