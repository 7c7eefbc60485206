/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef struct _GoclDeviceInfo GoclDeviceInfo;

GoclDeviceInfo *gocl_device_info_ref (GoclDeviceInfo *info);
void gocl_device_info_unref (GoclDeviceInfo *info);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GoclDeviceInfo, gocl_device_info_unref)

G_END_DECLS
