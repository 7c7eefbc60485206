/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Host memory that a device with its own memory reaches at the full speed of the bus. */

#pragma once

#include "gocl/engine/gocl-memory.h"

/* Both wait for the driver. */
gpointer
gocl_pinned_allocate (GoclContextState *context, gsize size, cl_mem *handle, GError **error);
void gocl_pinned_free (GoclContextState *context, cl_mem handle, gpointer data);

/* Zeroed host memory that commands are ordered by. It is pinned, and then has a handle, if a device
 * of the context gains from that. Waits for the driver. */
GoclMemory *gocl_pinned_memory_new (GoclContextState *context, gsize size, GError **error);

/* The same over the caller's own @bytes, which are not pinned. */
GoclMemory *gocl_pinned_memory_new_over (GoclContextState *context, GBytes *bytes);
