/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gocl/gocl-context.h>
#include <gocl/gocl-image.h>
#include <gocl/gocl-queue.h>

G_BEGIN_DECLS

GOCL_AVAILABLE_IN_ALL
GoclContext *gocl_context_wrap_sync (cl_context handle, GError **error);
GOCL_AVAILABLE_IN_ALL
GoclQueue *gocl_queue_wrap_sync (GoclContext *context, cl_command_queue handle, GError **error);
GOCL_AVAILABLE_IN_ALL
GoclBuffer *gocl_buffer_wrap_sync (GoclContext *context, cl_mem handle, GError **error);
GOCL_AVAILABLE_IN_ALL
GoclImage *gocl_image_wrap_sync (GoclContext *context, cl_mem handle, GError **error);
GOCL_AVAILABLE_IN_ALL
GoclEvent *gocl_event_wrap (cl_event handle, GError **error);
GOCL_AVAILABLE_IN_ALL
cl_event gocl_event_get_event_sync (GoclEvent *self, GoclContext *context, GError **error);

/**
 * GoclRawFunc: (skip)
 * @queue: the in-order queue to enqueue on
 * @reads: the handles of the buffers that are read, in the order they were given
 * @writes: those of the buffers that are written
 * @event: may be set to the event of the last thing enqueued on @queue, which Gocl then owns. That
 *   gives the command the status and the times of this event.
 * @user_data: the data given to gocl_queue_enqueue_raw()
 * @error: return location for an error
 *
 * Enqueues the work of gocl_queue_enqueue_raw(). It need not flush or wait. It runs on the queue's
 * thread, which it holds up, so it must not call Gocl's `_sync` functions.
 *
 * Returns: whether the work was enqueued
 */
typedef gboolean (*GoclRawFunc) (cl_command_queue queue,
                                 const cl_mem *reads,
                                 const cl_mem *writes,
                                 cl_event *event,
                                 gpointer user_data,
                                 GError **error);

GOCL_AVAILABLE_IN_ALL
GoclEvent *gocl_queue_enqueue_raw (GoclQueue *self,
                                   const gchar *name,
                                   GoclBuffer **reads,
                                   gsize n_reads,
                                   GoclBuffer **writes,
                                   gsize n_writes,
                                   GoclRawFunc func,
                                   gpointer user_data,
                                   GDestroyNotify destroy,
                                   GoclEvent **wait,
                                   gsize n_wait,
                                   GError **error);

G_END_DECLS
