/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Commands that move bytes between a buffer and the host. With a NULL worker they use the default
 * queue of the device that wrote the buffer last. */

#pragma once

#include "gocl/engine/gocl-command.h"
#include "gocl/engine/gocl-memory.h"
#include "gocl/gocl-enums.h"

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

/* See gocl-mapping.h. A @size of -1 maps to the end. */
GoclCommand *gocl_transfer_new_map (GoclWorker *worker,
                                    GoclMemory *buffer,
                                    GoclMapFlags flags,
                                    gsize offset,
                                    gssize size);

/* The rest is for the constructors of other commands that move data. */

/* Makes a GBytes the result of @command, and returns its data. */
gpointer gocl_transfer_allocate_result (GoclCommand *command, gsize size, GError **error);

/* The mode of a command that reads or writes @size bytes of @memory. */
static inline GoclAccessMode
gocl_transfer_get_mode (gboolean is_written, GoclMemory *memory, gsize size)
{
  if (!is_written)
    return GOCL_ACCESS_READ;
  return size == memory->size ? GOCL_ACCESS_WRITE_DISCARD : GOCL_ACCESS_WRITE_PARTIAL;
}
