/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Commands that fill, copy and migrate buffers. With a NULL worker they use the default queue of the
 * device that wrote the first buffer last. A size of -1 is the rest of that buffer. */

#pragma once

#include "gocl/engine/gocl-command.h"
#include "gocl/util/gocl-layout.h"

/* A box of size[0] bytes by size[1] rows by size[2] slices, and where it lies on either side. */
typedef struct
{
  gsize size[3];
  GoclLayout source;
  GoclLayout target;
} GoclBox;

GoclCommand *gocl_copy_new_fill (GoclWorker *worker,
                                 GoclMemory *buffer,
                                 gsize offset,
                                 gssize size,
                                 GBytes *pattern);
GoclCommand *gocl_copy_new (GoclWorker *worker,
                            GoclMemory *source,
                            gsize source_offset,
                            GoclMemory *target,
                            gsize target_offset,
                            gssize size);
GoclCommand *
gocl_copy_new_box (GoclWorker *worker, GoclMemory *source, GoclMemory *target, const GoclBox *box);
GoclCommand *
gocl_copy_new_box_write (GoclWorker *worker, GoclMemory *buffer, const GoclBox *box, GBytes *bytes);

/* The result is a GBytes with the packed box. */
GoclCommand *gocl_copy_new_box_read (GoclWorker *worker, GoclMemory *buffer, const GoclBox *box);

/* @host is from gocl_pinned_memory_new(). */
GoclCommand *gocl_copy_new_box_with_host (GoclWorker *worker,
                                          gboolean is_read,
                                          GoclMemory *buffer,
                                          const GoclBox *box,
                                          GoclMemory *host);

GoclCommand *gocl_copy_new_migration (GoclWorker *worker,
                                      GoclMemory **buffers,
                                      guint n_buffers,
                                      cl_mem_migration_flags flags);
