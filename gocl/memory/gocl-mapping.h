/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Memory that is lent to the application as a GBytes. A driver's own mapping may vanish at the
 * unmap, under a script's view of it, so the bytes are always Gocl's: the memory's own storage if
 * that is on the host, or else a copy, which the map fetches and the unmap stores.
 *
 * From the issue of the map to that of the unmap, a command that conflicts with the mapping is a
 * mistake. Dropping the GBytes unmaps it too. */

#pragma once

#include "gocl/engine/gocl-command.h"
#include "gocl/gocl-enums.h"

/* Enqueues the transfer of all mapped bytes between the memory and @host, on the queue's worker. It
 * may block, and then leaves @event NULL. @detail is the request's. */
typedef cl_int (*GoclMoveFunc) (gconstpointer detail,
                                GoclMemory *memory,
                                gboolean is_read,
                                cl_command_queue queue,
                                gpointer host,
                                cl_event *event);

typedef struct
{
  GoclMemory *memory;
  GoclMapFlags flags; /* checked here */
  gsize size;         /* of the GBytes; the caller has checked the range */
  gboolean is_whole;  /* it covers all of the memory */

  /* With it, they are the memory's bytes from @offset on. Without, they stand for any part. */
  gboolean is_linear;
  gsize offset;

  /* @move is the driver's own map and unmap, so it is called both ways, whatever the flags. */
  gboolean needs_driver;

  GoclMoveFunc move;
  gconstpointer detail; /* plain data, which is copied */
  gsize detail_size;
} GoclMapRequest;

/* The result is the GBytes. A NULL @worker is the default queue of the memory's last writer. */
GoclCommand *gocl_mapping_new_map (GoclWorker *worker, const GoclMapRequest *request);

/* It is a mistake if @bytes is not a current mapping of @memory. */
GoclCommand *gocl_mapping_new_unmap (GoclWorker *worker, GoclMemory *memory, GBytes *bytes);

/* The triplet of a map, or of a mistake. They return the GBytes, transfer full. */
void gocl_mapping_run_named (GoclCommand *map,
                             gpointer source_object,
                             gpointer source_tag,
                             const gchar *name,
                             GCancellable *cancellable,
                             GAsyncReadyCallback callback,
                             gpointer user_data);
#define gocl_mapping_run(command, source, tag, ...)                                                \
  gocl_mapping_run_named (command, source, tag, G_STRFUNC, __VA_ARGS__)
GBytes *gocl_mapping_finish (gpointer source_object,
                             gpointer source_tag,
                             GAsyncResult *result,
                             GError **error);
GBytes *gocl_mapping_run_sync (GoclCommand *map, GCancellable *cancellable, GError **error);

/* Unmaps all mappings of @memory. Call it before gocl_memory_close(). */
void gocl_mapping_end_all (GoclMemory *memory);
