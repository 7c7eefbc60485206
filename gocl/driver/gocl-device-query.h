/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Reads from its driver what a device can do. */

#pragma once

#include "gocl/driver/gocl-cl.h"
#include "gocl/driver/gocl-quirks.h"
#include "gocl/gocl-device-info.h"

#define GOCL_MAX_PLATFORMS 64

typedef struct _GoclDeviceOps GoclDeviceOps;
typedef struct _GoclRemoteServer GoclRemoteServer;

/* What a device reported. It is shared, and never changes. */
struct _GoclDeviceInfo
{
  cl_device_id id;
  cl_device_id root_id; /* the root device of a sub-device, if a quirk needs it; else NULL */
  cl_platform_id platform;
  guint platform_index;
  gchar *platform_name;
  gchar *address; /* of a remote device, as "host:port/device"; NULL for one in this machine */
  GoclRemoteServer *server; /* the server of a remote device, or NULL */
  const GoclDeviceOps *ops; /* set if it has a server; see gocl-device-ops.h */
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
  cl_uint base_alignment;       /* in bytes */
  cl_uint max_pipe_packet_size; /* 0 if it has no pipes */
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

/* Where a remote device is. */
typedef struct
{
  GoclRemoteServer *server;
  const GoclDeviceOps *ops;
  gchar *address;
} GoclRemoteLocation;

/* Waits for the driver. @remote is NULL for a device in this machine. */
GoclDeviceInfo *
gocl_device_info_query (cl_device_id id, const GoclRemoteLocation *remote, GError **error);
