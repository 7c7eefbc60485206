/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gocl/gocl-device.h>

G_BEGIN_DECLS

typedef struct _GoclDeviceInfo GoclDeviceInfo;

#define GOCL_TYPE_DEVICE_INFO (gocl_device_info_get_type ())
GOCL_AVAILABLE_IN_ALL
GType gocl_device_info_get_type (void) G_GNUC_CONST;

GOCL_AVAILABLE_IN_ALL
GoclDeviceInfo *gocl_device_info_ref (GoclDeviceInfo *info);
GOCL_AVAILABLE_IN_ALL
void gocl_device_info_unref (GoclDeviceInfo *info);

GOCL_AVAILABLE_IN_ALL
const gchar *gocl_device_info_get_name (GoclDeviceInfo *self);
GOCL_AVAILABLE_IN_ALL
const gchar *gocl_device_info_get_vendor (GoclDeviceInfo *self);
GOCL_AVAILABLE_IN_ALL
const gchar *gocl_device_info_get_version (GoclDeviceInfo *self);
GOCL_AVAILABLE_IN_ALL
const gchar *gocl_device_info_get_c_version (GoclDeviceInfo *self);
GOCL_AVAILABLE_IN_ALL
const gchar *gocl_device_info_get_driver_version (GoclDeviceInfo *self);
GOCL_AVAILABLE_IN_ALL
const gchar *gocl_device_info_get_platform_name (GoclDeviceInfo *self);
GOCL_AVAILABLE_IN_ALL
guint gocl_device_info_get_platform_index (GoclDeviceInfo *self);
GOCL_AVAILABLE_IN_ALL
const gchar *gocl_device_info_get_address (GoclDeviceInfo *self);
GOCL_AVAILABLE_IN_ALL
GoclDeviceType gocl_device_info_get_device_type (GoclDeviceInfo *self);
GOCL_AVAILABLE_IN_ALL
gboolean gocl_device_info_is_default (GoclDeviceInfo *self);
GOCL_AVAILABLE_IN_ALL
const gchar *const *gocl_device_info_get_extensions (GoclDeviceInfo *self);
GOCL_AVAILABLE_IN_1_1
const gchar *const *gocl_device_info_get_quirks (GoclDeviceInfo *self);
GOCL_AVAILABLE_IN_ALL
gboolean gocl_device_info_has_extension (GoclDeviceInfo *self, const gchar *extension);
GOCL_AVAILABLE_IN_ALL
guint gocl_device_info_get_compute_units (GoclDeviceInfo *self);
GOCL_AVAILABLE_IN_ALL
guint64 gocl_device_info_get_global_memory_size (GoclDeviceInfo *self);
GOCL_AVAILABLE_IN_ALL
guint64 gocl_device_info_get_local_memory_size (GoclDeviceInfo *self);
GOCL_AVAILABLE_IN_ALL
guint64 gocl_device_info_get_max_allocation_size (GoclDeviceInfo *self);
GOCL_AVAILABLE_IN_ALL
gsize gocl_device_info_get_max_work_group_size (GoclDeviceInfo *self);
GOCL_AVAILABLE_IN_ALL
guint gocl_device_info_get_max_sub_devices (GoclDeviceInfo *self);
GOCL_AVAILABLE_IN_1_1
guint gocl_device_info_get_clock_frequency (GoclDeviceInfo *self);
GOCL_AVAILABLE_IN_1_1
guint gocl_device_info_get_address_bits (GoclDeviceInfo *self);
GOCL_AVAILABLE_IN_1_1
guint gocl_device_info_get_base_alignment (GoclDeviceInfo *self);
GOCL_AVAILABLE_IN_1_1
guint64 gocl_device_info_get_max_constant_size (GoclDeviceInfo *self);
GOCL_AVAILABLE_IN_1_1
gsize gocl_device_info_get_max_work_item_size (GoclDeviceInfo *self, guint dimension);
GOCL_AVAILABLE_IN_1_1
guint gocl_device_info_get_max_pipe_packet_size (GoclDeviceInfo *self);
GOCL_AVAILABLE_IN_ALL
gboolean gocl_device_info_shares_host_memory (GoclDeviceInfo *self);
GOCL_AVAILABLE_IN_ALL
gboolean gocl_device_info_supports_images (GoclDeviceInfo *self);
GOCL_AVAILABLE_IN_ALL
gboolean gocl_device_info_supports_svm (GoclDeviceInfo *self);
GOCL_AVAILABLE_IN_ALL
cl_device_id gocl_device_info_get_id (GoclDeviceInfo *self);

GOCL_AVAILABLE_IN_ALL
GoclDeviceInfo *gocl_device_get_info (GoclDevice *self, GError **error);

GOCL_AVAILABLE_IN_ALL
void gocl_device_info_partition (GoclDeviceInfo *self,
                                 const guint *compute_units,
                                 gsize n_parts,
                                 GCancellable *cancellable,
                                 GAsyncReadyCallback callback,
                                 gpointer user_data);
GOCL_AVAILABLE_IN_ALL
GPtrArray *
gocl_device_info_partition_finish (GoclDeviceInfo *self, GAsyncResult *result, GError **error);
GOCL_AVAILABLE_IN_ALL
GPtrArray *gocl_device_info_partition_sync (GoclDeviceInfo *self,
                                            const guint *compute_units,
                                            gsize n_parts,
                                            GCancellable *cancellable,
                                            GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GoclDeviceInfo, gocl_device_info_unref)

G_END_DECLS
