/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Starts PoCL's remote driver in this process, and works around its quirks. */

#pragma once

#include "gocl/driver/gocl-device-query.h"

typedef struct
{
  GoclRemoteServer *server;
  guint proxy_port;
  guint device;
} GoclProxiedDevice;

/* Makes the process's first OpenCL call, with @devices in the environment. After a failure the
 * driver is stuck, and OpenCL must not be called again. */
gboolean gocl_pocl_driver_start (GArray *devices, GError **error);

/* The cl_device_id of each device behind @proxy_port, in the order they were given. */
GPtrArray *gocl_pocl_driver_find_devices (guint proxy_port);

/* For the driver of PoCL 7.1, which polls descriptor 0 by mistake: it swallows input, and hangs at
 * the end of it. */
gboolean gocl_pocl_driver_move_stdin (GError **error);

/* The descriptor at which the standard input now is. */
gint gocl_pocl_driver_get_stdin (void);
