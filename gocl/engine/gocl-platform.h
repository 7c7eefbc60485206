/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Finds the devices of all platforms, and reads what they can do. These calls wait for drivers. */

#pragma once

#include "gocl-cl.h"
#include "gocl-device-info-type.h"
#include "gocl-quirks.h"

#define GOCL_MAX_PLATFORMS 64

/* In place of a platform's index: that of the remote devices, with all of them. */
#define GOCL_PLATFORM_OF_REMOTES (-2)
/* The same if there are any, and otherwise any platform. */
#define GOCL_PLATFORM_PREFER_REMOTES (-3)

typedef struct _GoclNode GoclNode;

/* What a device reported. It is shared, and never changes. */
struct _GoclDeviceInfo
{
  cl_device_id id;
  cl_device_id whole_id; /* the root device of a sub-device, if a quirk needs it; else NULL */
  cl_platform_id platform;
  guint platform_index;
  gchar *platform_name;
  gchar *address; /* of a remote device, as "host:port/device"; NULL for one in this machine */
  GoclNode *node; /* where it lives, or NULL; see gocl-node.h */
  gboolean is_default;
  gboolean owns_id; /* it holds a reference to a sub-device */

  gchar *name;
  gchar *vendor;
  gchar *version;
  gchar *c_version;
  gchar *driver_version;
  gchar **extensions;
  guint version_number; /* 120 for OpenCL 1.2 */

  cl_device_type type;
  cl_uint compute_units;
  cl_uint clock_frequency;
  cl_uint address_bits;
  cl_uint max_sub_devices;
  cl_uint base_alignment; /* in bytes */
  cl_ulong global_memory_size;
  cl_ulong local_memory_size;
  cl_ulong max_allocation_size;
  cl_ulong max_constant_size;
  gsize max_work_group_size;
  gsize max_work_item_sizes[3];
  cl_bool shares_host_memory;
  cl_bool supports_images;
  gboolean supports_svm;
  GoclQuirks quirks;
  gchar **quirk_names;
};

/* For messages: the address of a remote device, or else the device's name. */
static inline const gchar *
gocl_device_info_get_location (const GoclDeviceInfo *info)
{
  return info->address != NULL ? info->address : info->name;
}

GoclDeviceInfo *gocl_device_info_query (cl_device_id id, GError **error);

/* Every device, as GoclDeviceInfo, in the order that GOCL_DEVICE counts. Finding none is
 * GOCL_ERROR_NO_DEVICE, with the reason. */
GPtrArray *gocl_platform_list_devices (GError **error);

/* The devices of one platform, out of @all, for a context of @type: CL_DEVICE_TYPE_DEFAULT, _ALL or
 * one kind. @platform_index may be -1 for any, or one of the values above. */
GPtrArray *gocl_platform_choose_devices (GPtrArray *all,
                                         cl_device_type type,
                                         gint platform_index,
                                         GError **error);
