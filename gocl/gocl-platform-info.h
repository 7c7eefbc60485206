/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gocl/gocl-device-info.h>

G_BEGIN_DECLS

typedef struct _GoclPlatformInfo GoclPlatformInfo;

#define GOCL_TYPE_PLATFORM_INFO (gocl_platform_info_get_type ())
GType gocl_platform_info_get_type (void) G_GNUC_CONST;

GoclPlatformInfo *gocl_platform_info_ref (GoclPlatformInfo *self);
void gocl_platform_info_unref (GoclPlatformInfo *self);
const gchar *gocl_platform_info_get_name (GoclPlatformInfo *self);
const gchar *gocl_platform_info_get_vendor (GoclPlatformInfo *self);
const gchar *gocl_platform_info_get_version (GoclPlatformInfo *self);
GPtrArray *gocl_platform_info_get_devices (GoclPlatformInfo *self);

void
gocl_list_devices (GCancellable *cancellable, GAsyncReadyCallback callback, gpointer user_data);
GPtrArray *gocl_list_devices_finish (GAsyncResult *result, GError **error);
GPtrArray *gocl_list_devices_sync (GCancellable *cancellable, GError **error);

void
gocl_list_platforms (GCancellable *cancellable, GAsyncReadyCallback callback, gpointer user_data);
GPtrArray *gocl_list_platforms_finish (GAsyncResult *result, GError **error);
GPtrArray *gocl_list_platforms_sync (GCancellable *cancellable, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GoclPlatformInfo, gocl_platform_info_unref)

G_END_DECLS
