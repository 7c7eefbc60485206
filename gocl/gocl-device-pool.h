/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gocl/gocl-pool-job.h>

G_BEGIN_DECLS

#define GOCL_TYPE_DEVICE_POOL (gocl_device_pool_get_type ())
GOCL_AVAILABLE_IN_ALL
G_DECLARE_FINAL_TYPE (GoclDevicePool, gocl_device_pool, GOCL, DEVICE_POOL, GObject)

GOCL_AVAILABLE_IN_ALL
GoclDevicePool *gocl_device_pool_new (GoclDevice **devices, gsize n_devices, GError **error);
GOCL_AVAILABLE_IN_ALL
void gocl_device_pool_new_for_all (GCancellable *cancellable,
                                   GAsyncReadyCallback callback,
                                   gpointer user_data);
GOCL_AVAILABLE_IN_ALL
GoclDevicePool *gocl_device_pool_new_for_all_finish (GAsyncResult *result, GError **error);
GOCL_AVAILABLE_IN_ALL
GoclDevicePool *gocl_device_pool_new_for_all_sync (GCancellable *cancellable, GError **error);

GOCL_AVAILABLE_IN_ALL
guint gocl_device_pool_get_num_devices (GoclDevicePool *self);
GOCL_AVAILABLE_IN_ALL
GoclDevice *
gocl_device_pool_get_device_by_index (GoclDevicePool *self, guint index, GError **error);
GOCL_AVAILABLE_IN_ALL
gdouble gocl_device_pool_get_progress (GoclDevicePool *self);

GOCL_AVAILABLE_IN_ALL
void gocl_device_pool_run (GoclDevicePool *self,
                           guint n_jobs,
                           GCancellable *cancellable,
                           GAsyncReadyCallback callback,
                           gpointer user_data);
GOCL_AVAILABLE_IN_ALL
gboolean gocl_device_pool_run_finish (GoclDevicePool *self, GAsyncResult *result, GError **error);
GOCL_AVAILABLE_IN_ALL
gboolean gocl_device_pool_run_sync (GoclDevicePool *self,
                                    guint n_jobs,
                                    GCancellable *cancellable,
                                    GError **error);

G_END_DECLS
