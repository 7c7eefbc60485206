/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gocl/gocl-buffer.h>
#include <gocl/gocl-event.h>
#include <gocl/gocl-range.h>

G_BEGIN_DECLS

/**
 * GoclQueueFlags:
 * @GOCL_QUEUE_FLAGS_NONE: a plain queue
 *
 * Options of gocl_queue_new().
 */
typedef enum /*< flags >*/
{
  GOCL_QUEUE_FLAGS_NONE = 0,
} GoclQueueFlags;

#define GOCL_TYPE_QUEUE (gocl_queue_get_type ())
G_DECLARE_FINAL_TYPE (GoclQueue, gocl_queue, GOCL, QUEUE, GObject)

GoclQueue *gocl_queue_new (GoclDevice *device, GoclQueueFlags flags, GError **error);
GoclDevice *gocl_queue_get_device (GoclQueue *self);
cl_command_queue gocl_queue_get_queue_sync (GoclQueue *self, GError **error);
gboolean gocl_queue_equal (GoclQueue *self, GoclQueue *other);

GoclEvent *gocl_queue_launch (GoclQueue *self,
                              GoclKernel *kernel,
                              const GoclRange *range,
                              GoclEvent **wait,
                              gsize n_wait,
                              GError **error);
GoclEvent *gocl_queue_write_buffer (GoclQueue *self,
                                    GoclBuffer *buffer,
                                    gsize offset,
                                    GBytes *bytes,
                                    GoclEvent **wait,
                                    gsize n_wait,
                                    GError **error);
GoclEvent *gocl_queue_read_buffer (GoclQueue *self,
                                   GoclBuffer *buffer,
                                   gsize offset,
                                   gssize size,
                                   GoclEvent **wait,
                                   gsize n_wait,
                                   GError **error);
GoclEvent *gocl_queue_write_buffer_from (GoclQueue *self,
                                         GoclBuffer *buffer,
                                         gsize offset,
                                         GoclHostMemory *host,
                                         gsize host_offset,
                                         gssize size,
                                         GoclEvent **wait,
                                         gsize n_wait,
                                         GError **error);
GoclEvent *gocl_queue_read_buffer_into (GoclQueue *self,
                                        GoclBuffer *buffer,
                                        gsize offset,
                                        GoclHostMemory *host,
                                        gsize host_offset,
                                        gssize size,
                                        GoclEvent **wait,
                                        gsize n_wait,
                                        GError **error);

G_END_DECLS
