/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gocl/gocl-pool-job.h>

G_BEGIN_DECLS

#define GOCL_TYPE_DEVICE_POOL (gocl_device_pool_get_type ())
G_DECLARE_FINAL_TYPE (GoclDevicePool, gocl_device_pool, GOCL, DEVICE_POOL, GObject)

GoclDevicePool *gocl_device_pool_new (GoclDevice **devices, gsize n_devices, GError **error);
void gocl_device_pool_new_for_all (GCancellable *cancellable,
                                   GAsyncReadyCallback callback,
                                   gpointer user_data);
GoclDevicePool *gocl_device_pool_new_for_all_finish (GAsyncResult *result, GError **error);
GoclDevicePool *gocl_device_pool_new_for_all_sync (GCancellable *cancellable, GError **error);

guint gocl_device_pool_get_num_devices (GoclDevicePool *self);
GoclDevice *
gocl_device_pool_get_device_by_index (GoclDevicePool *self, guint index, GError **error);
gdouble gocl_device_pool_get_progress (GoclDevicePool *self);

void gocl_device_pool_run (GoclDevicePool *self,
                           guint n_jobs,
                           GCancellable *cancellable,
                           GAsyncReadyCallback callback,
                           gpointer user_data);
gboolean gocl_device_pool_run_finish (GoclDevicePool *self, GAsyncResult *result, GError **error);
gboolean gocl_device_pool_run_sync (GoclDevicePool *self,
                                    guint n_jobs,
                                    GCancellable *cancellable,
                                    GError **error);

G_END_DECLS
