/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The remote devices of this process. They can be chosen until the first listing of devices, which
 * starts them, because PoCL reads them once. */

#pragma once

#include "gocl/driver/gocl-device-query.h"

/* Never waits. @entries replace those of GOCL_REMOTES. */
gboolean gocl_remote_registry_choose (const gchar *const *entries, GError **error);

/* Before any other OpenCL call, on one thread at a time. A node that cannot be used is left out,
 * and is no failure. */
gboolean gocl_remote_registry_start (GError **error);

/* Never waits. Fails with a line for each node that was left out or has been lost. */
gboolean gocl_remote_registry_check (GError **error);

/* Where the device @id is, or NULL if it is not remote. */
const GoclRemoteLocation *gocl_remote_registry_locate (cl_device_id id);
