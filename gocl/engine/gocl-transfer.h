/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Commands that move bytes between a buffer and the host. With a NULL worker they use the default
 * queue of the device that wrote the buffer last. */

#pragma once

#include "gocl-command.h"

GoclCommand *
gocl_transfer_new_write (GoclWorker *worker, GoclMemory *buffer, gsize offset, GBytes *bytes);

/* A @size of -1 reads to the end. The result is a GBytes. */
GoclCommand *
gocl_transfer_new_read (GoclWorker *worker, GoclMemory *buffer, gsize offset, gssize size);

/* The same with memory from gocl_pinned_memory_new(). A @size of -1 is the rest of @host. */
GoclCommand *gocl_transfer_new_with_host (GoclWorker *worker,
                                          gboolean is_read,
                                          GoclMemory *buffer,
                                          gsize offset,
                                          GoclMemory *host,
                                          gsize host_offset,
                                          gssize size);
