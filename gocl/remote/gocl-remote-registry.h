/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The remote devices of this process. They can be chosen until the first listing of devices, which
 * starts them, because PoCL reads them once. */

#pragma once

#include "gocl/driver/gocl-device-query.h"

/* In milliseconds. */
#define GOCL_DEFAULT_NODE_TIMEOUT 10000u
#define GOCL_MIN_NODE_TIMEOUT 100u
#define GOCL_MAX_NODE_TIMEOUT 86400000u

/* Never waits. @entries replace those of GOCL_REMOTES. */
gboolean gocl_remote_registry_choose (const gchar *const *entries, GError **error);

/* Never waits. Makes it as if GOCL_REMOTES were not set. Fails if its nodes have been started. */
gboolean gocl_remote_registry_ignore_environment (GError **error);

void gocl_remote_registry_set_timeout (guint milliseconds);

/* The descriptor at which the standard input now is. */
gint gocl_remote_registry_get_stdin (void);

/* Call this before any other OpenCL call, on one thread at a time. A node that cannot be used is left
 * out, without an error. */
gboolean gocl_remote_registry_start (GError **error);

/* Never waits. Fails with a line for each node that was left out or has been lost. */
gboolean gocl_remote_registry_check (GError **error);

/* Where the device @id is, or NULL if it is not remote. */
const GoclRemoteLocation *gocl_remote_registry_locate (cl_device_id id);
