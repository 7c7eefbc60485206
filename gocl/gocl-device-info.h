/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gocl/engine/gocl-device-info-type.h>
#include <gocl/gocl-device.h>

G_BEGIN_DECLS

#define GOCL_TYPE_DEVICE_INFO (gocl_device_info_get_type ())
GType gocl_device_info_get_type (void) G_GNUC_CONST;

const gchar *gocl_device_info_get_name (GoclDeviceInfo *self);
const gchar *gocl_device_info_get_vendor (GoclDeviceInfo *self);
const gchar *gocl_device_info_get_version (GoclDeviceInfo *self);
const gchar *gocl_device_info_get_c_version (GoclDeviceInfo *self);
const gchar *gocl_device_info_get_driver_version (GoclDeviceInfo *self);
const gchar *gocl_device_info_get_platform_name (GoclDeviceInfo *self);
guint gocl_device_info_get_platform_index (GoclDeviceInfo *self);
const gchar *gocl_device_info_get_address (GoclDeviceInfo *self);
GoclDeviceType gocl_device_info_get_device_type (GoclDeviceInfo *self);
gboolean gocl_device_info_is_default (GoclDeviceInfo *self);
const gchar *const *gocl_device_info_get_extensions (GoclDeviceInfo *self);
gboolean gocl_device_info_has_extension (GoclDeviceInfo *self, const gchar *extension);
guint gocl_device_info_get_compute_units (GoclDeviceInfo *self);
guint64 gocl_device_info_get_global_memory_size (GoclDeviceInfo *self);
guint64 gocl_device_info_get_local_memory_size (GoclDeviceInfo *self);
guint64 gocl_device_info_get_max_allocation_size (GoclDeviceInfo *self);
gsize gocl_device_info_get_max_work_group_size (GoclDeviceInfo *self);
guint gocl_device_info_get_max_sub_devices (GoclDeviceInfo *self);
gboolean gocl_device_info_shares_host_memory (GoclDeviceInfo *self);
gboolean gocl_device_info_supports_images (GoclDeviceInfo *self);
gboolean gocl_device_info_supports_svm (GoclDeviceInfo *self);
cl_device_id gocl_device_info_get_id (GoclDeviceInfo *self);

GoclDeviceInfo *gocl_device_get_info (GoclDevice *self, GError **error);

void gocl_device_info_partition (GoclDeviceInfo *self,
                                 const guint *compute_units,
                                 gsize n_parts,
                                 GCancellable *cancellable,
                                 GAsyncReadyCallback callback,
                                 gpointer user_data);
GPtrArray *
gocl_device_info_partition_finish (GoclDeviceInfo *self, GAsyncResult *result, GError **error);
GPtrArray *gocl_device_info_partition_sync (GoclDeviceInfo *self,
                                            const guint *compute_units,
                                            gsize n_parts,
                                            GCancellable *cancellable,
                                            GError **error);

G_END_DECLS
