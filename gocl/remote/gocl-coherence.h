/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Which devices hold a memory's content, in a context that has a remote one.
 *
 * The driver would move content by itself. It would use direct links between nodes, which Gocl turns
 * off, and would report success for a copy out of a dead node. So Gocl moves the content through this
 * process, and tells the driver that each device is up to date. Views are refused. */

#pragma once

#include "gocl/engine/gocl-device-ops.h"

/* Copies the memory that @command needs to its device, then calls @enqueue. Content that only lost devices
 * held is GOCL_ERROR_DEVICE_LOST. */
gboolean gocl_coherence_enqueue (GoclCommand *command,
                                 cl_command_queue queue,
                                 GoclEnqueueFunc enqueue,
                                 GError **error);

/* For memory that a command on @device has made and written, and that nobody else knows of yet. */
void gocl_coherence_note_new (GoclMemory *memory, GoclDeviceState *device);
