/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/gocl-remotes.h"

#include "gocl/remote/gocl-remote-registry.h"

/**
 * gocl_remotes_set:
 * @remotes: (array zero-terminated=1) (nullable): entries of the form `host[:port][/device]`
 * @error: return location for an error
 *
 * Names the devices on other machines that this process uses, in place of those in the variable
 * `GOCL_REMOTES`. Each host runs `pocld`. The port is 10998 and the device 0, unless given.
 *
 * This does not wait: the nodes are contacted when devices are first listed, or a context is made.
 * From then on they are fixed, and naming others is an error. See [Remote nodes](nodes.html).
 *
 * A library that was configured with `--disable-remote` refuses any entry with
 * %GOCL_ERROR_UNSUPPORTED.
 *
 * Returns: whether the entries are well formed, and came in time
 */
gboolean
gocl_remotes_set (const gchar *const *remotes, GError **error)
{
  return gocl_remote_registry_choose (remotes, error);
}

/**
 * gocl_remotes_ignore_environment:
 * @error: return location for an error
 *
 * Makes Gocl ignore the variable `GOCL_REMOTES` in this process. Nodes that are named with
 * gocl_remotes_set() are still used, whether that is called before or after.
 *
 * Starting nodes changes the environment and the standard input of the process. So a plugin, or
 * another library that runs inside someone else's program, calls this before it lists devices or makes
 * a context. It starts no driver, and does not wait.
 *
 * Returns: %FALSE if it is too late, because nodes of `GOCL_REMOTES` have been started
 *
 * Since: 1.1
 */
gboolean
gocl_remotes_ignore_environment (GError **error)
{
  return gocl_remote_registry_ignore_environment (error);
}

/**
 * gocl_remotes_set_timeout:
 * @milliseconds: from 100 to 86,400,000
 * @error: return location for an error
 *
 * Sets how long a node may leave Gocl without an answer, in place of the variable
 * `GOCL_REMOTE_TIMEOUT` or the default of 10 seconds. It can be changed at any time.
 *
 * A node that exceeds it at the start is left out. One that does so later is lost, and its commands
 * fail with %GOCL_ERROR_DEVICE_LOST. A node answers while it runs a kernel, so kernels may take
 * longer than this.
 *
 * Returns: whether the time is in range
 */
gboolean
gocl_remotes_set_timeout (guint milliseconds, GError **error)
{
  if (milliseconds < GOCL_MIN_NODE_TIMEOUT || milliseconds > GOCL_MAX_NODE_TIMEOUT)
    return gocl_invalid (error, "A timeout of %u ms is out of range: it must be from %u to %u",
                         milliseconds, GOCL_MIN_NODE_TIMEOUT, GOCL_MAX_NODE_TIMEOUT);
  gocl_remote_registry_set_timeout (milliseconds);
  return TRUE;
}

/**
 * gocl_remotes_check:
 * @error: return location for an error
 *
 * Tells of the nodes that were left out at the start, or have been lost since. The other devices
 * work all the same. The error is %GOCL_ERROR_NO_DEVICE, and has a line with the address and the
 * cause for each such node.
 *
 * This does not wait, so it knows nothing until devices have been listed or a context made.
 *
 * Returns: %FALSE if a node is known to be unusable
 */
gboolean
gocl_remotes_check (GError **error)
{
  return gocl_remote_registry_check (error);
}

/**
 * gocl_remotes_get_stdin:
 *
 * Gets the descriptor of the process's standard input.
 *
 * The remote driver of PoCL 7.1 and earlier swallows what comes in on descriptor 0, and hangs at
 * the end of it. So Gocl moves the input to another descriptor when it starts that driver, and
 * reading descriptor 0 fails from then on.
 *
 * Returns: the descriptor, which is 0 unless the input has been moved
 */
gint
gocl_remotes_get_stdin (void)
{
  return gocl_remote_registry_get_stdin ();
}
