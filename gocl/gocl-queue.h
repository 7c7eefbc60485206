/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gocl/gocl-buffer.h>
#include <gocl/gocl-event.h>
#include <gocl/gocl-range.h>
#include <gocl/gocl-rect.h>

G_BEGIN_DECLS

/**
 * GoclQueueFlags:
 * @GOCL_QUEUE_FLAGS_NONE: a plain queue
 * @GOCL_QUEUE_FLAGS_PROFILING: its events have gocl_event_get_times(), at a small cost per command
 *
 * Options of gocl_queue_new().
 */
typedef enum /*< flags >*/
{
  GOCL_QUEUE_FLAGS_NONE = 0,
  GOCL_QUEUE_FLAGS_PROFILING = 1 << 0,
} GoclQueueFlags;

/**
 * GoclMigrateFlags:
 * @GOCL_MIGRATE_FLAGS_NONE: to the queue's device, with the content
 * @GOCL_MIGRATE_FLAGS_TO_HOST: to the host instead
 * @GOCL_MIGRATE_FLAGS_DISCARD: without the content, which is undefined afterwards
 *
 * Options of gocl_queue_migrate_buffers().
 */
typedef enum /*< flags >*/
{
  GOCL_MIGRATE_FLAGS_NONE = 0,
  GOCL_MIGRATE_FLAGS_TO_HOST = 1 << 0,
  GOCL_MIGRATE_FLAGS_DISCARD = 1 << 1,
} GoclMigrateFlags;

#define GOCL_TYPE_QUEUE (gocl_queue_get_type ())
GOCL_AVAILABLE_IN_ALL
G_DECLARE_FINAL_TYPE (GoclQueue, gocl_queue, GOCL, QUEUE, GObject)

GOCL_AVAILABLE_IN_ALL
GoclQueue *gocl_queue_new (GoclDevice *device, GoclQueueFlags flags, GError **error);
GOCL_AVAILABLE_IN_ALL
GoclDevice *gocl_queue_get_device (GoclQueue *self);
GOCL_AVAILABLE_IN_1_1
gint gocl_queue_get_priority (GoclQueue *self);
GOCL_AVAILABLE_IN_1_1
void gocl_queue_set_priority (GoclQueue *self, gint priority);
GOCL_AVAILABLE_IN_ALL
cl_command_queue gocl_queue_get_queue_sync (GoclQueue *self, GError **error);
GOCL_AVAILABLE_IN_ALL
gboolean gocl_queue_equal (GoclQueue *self, GoclQueue *other);

GOCL_AVAILABLE_IN_ALL
GoclEvent *gocl_queue_launch (GoclQueue *self,
                              GoclKernel *kernel,
                              const GoclRange *range,
                              GoclEvent **wait,
                              gsize n_wait,
                              GError **error);
GOCL_AVAILABLE_IN_ALL
GoclEvent *gocl_queue_write_buffer (GoclQueue *self,
                                    GoclBuffer *buffer,
                                    gsize offset,
                                    GBytes *bytes,
                                    GoclEvent **wait,
                                    gsize n_wait,
                                    GError **error);
GOCL_AVAILABLE_IN_ALL
GoclEvent *gocl_queue_read_buffer (GoclQueue *self,
                                   GoclBuffer *buffer,
                                   gsize offset,
                                   gssize size,
                                   GoclEvent **wait,
                                   gsize n_wait,
                                   GError **error);
GOCL_AVAILABLE_IN_ALL
GoclEvent *gocl_queue_write_buffer_from (GoclQueue *self,
                                         GoclBuffer *buffer,
                                         gsize offset,
                                         GoclHostMemory *host,
                                         gsize host_offset,
                                         gssize size,
                                         GoclEvent **wait,
                                         gsize n_wait,
                                         GError **error);
GOCL_AVAILABLE_IN_ALL
GoclEvent *gocl_queue_read_buffer_into (GoclQueue *self,
                                        GoclBuffer *buffer,
                                        gsize offset,
                                        GoclHostMemory *host,
                                        gsize host_offset,
                                        gssize size,
                                        GoclEvent **wait,
                                        gsize n_wait,
                                        GError **error);

GOCL_AVAILABLE_IN_ALL
GoclEvent *gocl_queue_fill_buffer (GoclQueue *self,
                                   GoclBuffer *buffer,
                                   gsize offset,
                                   gssize size,
                                   GBytes *pattern,
                                   GoclEvent **wait,
                                   gsize n_wait,
                                   GError **error);
GOCL_AVAILABLE_IN_ALL
GoclEvent *gocl_queue_copy_buffer (GoclQueue *self,
                                   GoclBuffer *source,
                                   gsize source_offset,
                                   GoclBuffer *target,
                                   gsize target_offset,
                                   gssize size,
                                   GoclEvent **wait,
                                   gsize n_wait,
                                   GError **error);
GOCL_AVAILABLE_IN_ALL
GoclEvent *gocl_queue_copy_buffer_rect (GoclQueue *self,
                                        GoclBuffer *source,
                                        GoclBuffer *target,
                                        const GoclRect *rect,
                                        GoclEvent **wait,
                                        gsize n_wait,
                                        GError **error);
GOCL_AVAILABLE_IN_ALL
GoclEvent *gocl_queue_write_buffer_rect (GoclQueue *self,
                                         GoclBuffer *buffer,
                                         const GoclRect *rect,
                                         GBytes *bytes,
                                         GoclEvent **wait,
                                         gsize n_wait,
                                         GError **error);
GOCL_AVAILABLE_IN_ALL
GoclEvent *gocl_queue_read_buffer_rect (GoclQueue *self,
                                        GoclBuffer *buffer,
                                        const GoclRect *rect,
                                        GoclEvent **wait,
                                        gsize n_wait,
                                        GError **error);
GOCL_AVAILABLE_IN_ALL
GoclEvent *gocl_queue_write_buffer_rect_from (GoclQueue *self,
                                              GoclBuffer *buffer,
                                              const GoclRect *rect,
                                              GoclHostMemory *host,
                                              GoclEvent **wait,
                                              gsize n_wait,
                                              GError **error);
GOCL_AVAILABLE_IN_ALL
GoclEvent *gocl_queue_read_buffer_rect_into (GoclQueue *self,
                                             GoclBuffer *buffer,
                                             const GoclRect *rect,
                                             GoclHostMemory *host,
                                             GoclEvent **wait,
                                             gsize n_wait,
                                             GError **error);
GOCL_AVAILABLE_IN_ALL
GoclEvent *gocl_queue_migrate_buffers (GoclQueue *self,
                                       GoclBuffer **buffers,
                                       gsize n_buffers,
                                       GoclMigrateFlags flags,
                                       GoclEvent **wait,
                                       gsize n_wait,
                                       GError **error);

GOCL_AVAILABLE_IN_ALL
GoclEvent *gocl_queue_map_buffer (GoclQueue *self,
                                  GoclBuffer *buffer,
                                  GoclMapFlags flags,
                                  gsize offset,
                                  gssize size,
                                  GoclEvent **wait,
                                  gsize n_wait,
                                  GError **error);
GOCL_AVAILABLE_IN_ALL
GoclEvent *gocl_queue_unmap_buffer (GoclQueue *self,
                                    GoclBuffer *buffer,
                                    GBytes *mapping,
                                    GoclEvent **wait,
                                    gsize n_wait,
                                    GError **error);

GOCL_AVAILABLE_IN_ALL
GoclEvent *gocl_queue_marker (GoclQueue *self, GoclEvent **wait, gsize n_wait, GError **error);
GOCL_AVAILABLE_IN_ALL
GoclEvent *gocl_queue_barrier (GoclQueue *self, GoclEvent **wait, gsize n_wait, GError **error);

GOCL_AVAILABLE_IN_ALL
void gocl_queue_finish (GoclQueue *self,
                        GCancellable *cancellable,
                        GAsyncReadyCallback callback,
                        gpointer user_data);
GOCL_AVAILABLE_IN_ALL
gboolean gocl_queue_finish_finish (GoclQueue *self, GAsyncResult *result, GError **error);
GOCL_AVAILABLE_IN_ALL
gboolean gocl_queue_finish_sync (GoclQueue *self, GCancellable *cancellable, GError **error);

G_END_DECLS
