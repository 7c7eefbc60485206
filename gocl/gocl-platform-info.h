/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gocl/gocl-device-info.h>

G_BEGIN_DECLS

typedef struct _GoclPlatformInfo GoclPlatformInfo;

#define GOCL_TYPE_PLATFORM_INFO (gocl_platform_info_get_type ())
GOCL_AVAILABLE_IN_ALL
GType gocl_platform_info_get_type (void) G_GNUC_CONST;

GOCL_AVAILABLE_IN_ALL
GoclPlatformInfo *gocl_platform_info_ref (GoclPlatformInfo *self);
GOCL_AVAILABLE_IN_ALL
void gocl_platform_info_unref (GoclPlatformInfo *self);
GOCL_AVAILABLE_IN_ALL
const gchar *gocl_platform_info_get_name (GoclPlatformInfo *self);
GOCL_AVAILABLE_IN_ALL
const gchar *gocl_platform_info_get_vendor (GoclPlatformInfo *self);
GOCL_AVAILABLE_IN_ALL
const gchar *gocl_platform_info_get_version (GoclPlatformInfo *self);
GOCL_AVAILABLE_IN_ALL
GPtrArray *gocl_platform_info_get_devices (GoclPlatformInfo *self);

GOCL_AVAILABLE_IN_ALL
void
gocl_list_devices (GCancellable *cancellable, GAsyncReadyCallback callback, gpointer user_data);
GOCL_AVAILABLE_IN_ALL
GPtrArray *gocl_list_devices_finish (GAsyncResult *result, GError **error);
GOCL_AVAILABLE_IN_ALL
GPtrArray *gocl_list_devices_sync (GCancellable *cancellable, GError **error);

GOCL_AVAILABLE_IN_ALL
void
gocl_list_platforms (GCancellable *cancellable, GAsyncReadyCallback callback, gpointer user_data);
GOCL_AVAILABLE_IN_ALL
GPtrArray *gocl_list_platforms_finish (GAsyncResult *result, GError **error);
GOCL_AVAILABLE_IN_ALL
GPtrArray *gocl_list_platforms_sync (GCancellable *cancellable, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GoclPlatformInfo, gocl_platform_info_unref)

G_END_DECLS
