/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Lists the devices of all platforms, and chooses among them. The calls that list or query wait for
 * drivers. */

#pragma once

#include "gocl/driver/gocl-device-query.h"

/* In place of a platform's index: that of the remote devices, with all of them. */
#define GOCL_PLATFORM_OF_REMOTES (-2)
/* The same if there are any, and otherwise any platform. */
#define GOCL_PLATFORM_PREFER_REMOTES (-3)

/* Describes one device, which may be remote. */
GoclDeviceInfo *gocl_device_list_query (cl_device_id id, GError **error);

/* Every device, as GoclDeviceInfo, in the order that GOCL_DEVICE counts. Finding none is
 * GOCL_ERROR_NO_DEVICE, with the reason. */
GPtrArray *gocl_device_list_new (GError **error);

/* The devices of one platform, out of @all, for a context of @type: CL_DEVICE_TYPE_DEFAULT, _ALL or
 * one kind. @platform_index may be -1 for any, or one of the values above. */
GPtrArray *
gocl_device_list_choose (GPtrArray *all, cl_device_type type, gint platform_index, GError **error);
