/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Which devices hold a memory's content, in a context that has a remote one.
 *
 * The driver would move content by itself: between nodes over links that Gocl has it do without,
 * and out of a dead node with a false success. So Gocl moves it, through this process, and tells
 * the driver that each device is up to date. Views are refused. */

#pragma once

#include "gocl/engine/gocl-device-ops.h"

/* Brings what @command needs to its device, then calls @enqueue. Content that only lost devices
 * held is GOCL_ERROR_DEVICE_LOST. */
gboolean gocl_coherence_enqueue (GoclCommand *command,
                                 cl_command_queue queue,
                                 GoclEnqueueFunc enqueue,
                                 GError **error);

/* For memory that a command on @device has made and written, and that nobody else knows of yet. */
void gocl_coherence_note_new (GoclMemory *memory, GoclDeviceState *device);
