/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gocl/gocl-types.h>

G_BEGIN_DECLS

/**
 * GoclEventStatus:
 * @GOCL_EVENT_STATUS_PENDING: it has not ended
 * @GOCL_EVENT_STATUS_COMPLETE: it succeeded
 * @GOCL_EVENT_STATUS_FAILED: it failed, or something it depends on did
 * @GOCL_EVENT_STATUS_CANCELLED: it was cancelled
 *
 * Where an event stands. It changes once.
 */
typedef enum
{
  GOCL_EVENT_STATUS_PENDING,
  GOCL_EVENT_STATUS_COMPLETE,
  GOCL_EVENT_STATUS_FAILED,
  GOCL_EVENT_STATUS_CANCELLED,
} GoclEventStatus;

/**
 * GoclProgressFunc:
 * @fraction: how much of the work is done, from 0 to 1
 * @user_data: (closure): the data that was given with the function
 *
 * Receives the progress of a long operation.
 *
 * Since: 1.1
 */
typedef void (*GoclProgressFunc) (gdouble fraction, gpointer user_data);

#define GOCL_TYPE_EVENT (gocl_event_get_type ())
GOCL_AVAILABLE_IN_ALL
G_DECLARE_FINAL_TYPE (GoclEvent, gocl_event, GOCL, EVENT, GObject)

GOCL_AVAILABLE_IN_ALL
GoclEvent *gocl_event_new_all (GoclEvent **events, gsize n_events, GError **error);

GOCL_AVAILABLE_IN_ALL
void gocl_event_wait (GoclEvent *self,
                      GCancellable *cancellable,
                      GAsyncReadyCallback callback,
                      gpointer user_data);
GOCL_AVAILABLE_IN_ALL
gboolean gocl_event_wait_finish (GoclEvent *self, GAsyncResult *result, GError **error);
GOCL_AVAILABLE_IN_ALL
gboolean gocl_event_wait_sync (GoclEvent *self, GCancellable *cancellable, GError **error);
GOCL_AVAILABLE_IN_ALL
void gocl_event_cancel (GoclEvent *self);
GOCL_AVAILABLE_IN_ALL
GoclEventStatus gocl_event_get_status (GoclEvent *self);
GOCL_AVAILABLE_IN_1_1
gboolean gocl_event_poll (GoclEvent *self);
GOCL_AVAILABLE_IN_ALL
GBytes *gocl_event_get_bytes (GoclEvent *self, GError **error);
GOCL_AVAILABLE_IN_ALL
gboolean gocl_event_get_times (GoclEvent *self,
                               guint64 *queued,
                               guint64 *submitted,
                               guint64 *started,
                               guint64 *ended,
                               GError **error);

GOCL_AVAILABLE_IN_1_1
gint gocl_event_get_priority (GoclEvent *self);
GOCL_AVAILABLE_IN_1_1
void gocl_event_set_priority (GoclEvent *self, gint priority);

GOCL_AVAILABLE_IN_1_1
gdouble gocl_event_get_progress (GoclEvent *self);
GOCL_AVAILABLE_IN_1_1
void gocl_event_watch_progress (GoclEvent *self,
                                GoclProgressFunc func,
                                gpointer user_data,
                                GDestroyNotify destroy);

G_END_DECLS
