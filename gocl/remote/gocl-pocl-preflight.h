/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Tries PoCL's remote driver in another process before this one depends on it. The driver starts
 * once, and a single node that is down, frozen or not a pocld makes every PoCL device unusable. */

#pragma once

#include "gocl/driver/gocl-cl.h"

#define GOCL_PARAMETERS_VARIABLE "POCL_REMOTE%u_PARAMETERS"

/* Takes @environment, and adds the variables that give PoCL the devices in @local ("cpu", or "") and
 * the remote ones at @parameters. */
gchar **gocl_preflight_set_devices (gchar **environment, const gchar *local, GPtrArray *parameters);

/* Checks that there is one PoCL, and that it has the remote driver. */
gboolean gocl_preflight_check_driver (gboolean *reads_stdin, GError **error);

/* Checks that one node has the devices at @parameters. */
gboolean
gocl_preflight_check_node (GPtrArray *parameters, GCancellable *cancellable, GError **error);
