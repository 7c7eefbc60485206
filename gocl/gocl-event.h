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
GOCL_AVAILABLE_IN_ALL
GBytes *gocl_event_get_bytes (GoclEvent *self, GError **error);
GOCL_AVAILABLE_IN_ALL
gboolean gocl_event_get_times (GoclEvent *self,
                               guint64 *queued,
                               guint64 *submitted,
                               guint64 *started,
                               guint64 *ended,
                               GError **error);

G_END_DECLS
