/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What the engine needs to do differently for a device on another machine. The code for remote devices
 * provides these functions, so that the engine does not depend on it. A local device has none. */

#pragma once

#include "gocl/engine/gocl-command.h"

typedef gboolean (*GoclEnqueueFunc) (GoclCommand *command, cl_command_queue queue, GError **error);

struct _GoclDeviceOps
{
  /* Returns why the server of a device is lost, or NULL. */
  const GError *(*get_loss) (GoclRemoteServer *server);

  /* The other two are for every device of a context with GOCL_QUIRK_NEEDS_COHERENCE. */

  /* Brings the memory that @command needs to its device, then calls @enqueue. */
  gboolean (*enqueue) (GoclCommand *command,
                       cl_command_queue queue,
                       GoclEnqueueFunc enqueue,
                       GError **error);
  /* Records that a command on @device has made and written @memory, which nothing else uses yet. */
  void (*note_new_memory) (GoclMemory *memory, GoclDeviceState *device);
};
