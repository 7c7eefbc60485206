/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gocl/gocl-event.h>

G_BEGIN_DECLS

#define GOCL_TYPE_POOL_JOB (gocl_pool_job_get_type ())
GOCL_AVAILABLE_IN_ALL
G_DECLARE_FINAL_TYPE (GoclPoolJob, gocl_pool_job, GOCL, POOL_JOB, GObject)

GOCL_AVAILABLE_IN_ALL
guint gocl_pool_job_get_index (GoclPoolJob *self);
GOCL_AVAILABLE_IN_ALL
guint gocl_pool_job_get_attempt (GoclPoolJob *self);
GOCL_AVAILABLE_IN_ALL
GoclDevice *gocl_pool_job_get_device (GoclPoolJob *self);
GOCL_AVAILABLE_IN_ALL
GoclQueue *gocl_pool_job_get_queue (GoclPoolJob *self);
GOCL_AVAILABLE_IN_ALL
guint gocl_pool_job_get_device_index (GoclPoolJob *self);
GOCL_AVAILABLE_IN_ALL
GCancellable *gocl_pool_job_get_cancellable (GoclPoolJob *self);

GOCL_AVAILABLE_IN_ALL
void gocl_pool_job_defer (GoclPoolJob *self);
GOCL_AVAILABLE_IN_ALL
gboolean gocl_pool_job_return_event (GoclPoolJob *self, GoclEvent *event);
GOCL_AVAILABLE_IN_ALL
gboolean gocl_pool_job_return_bytes (GoclPoolJob *self, GBytes *bytes);
GOCL_AVAILABLE_IN_ALL
gboolean gocl_pool_job_return_error (GoclPoolJob *self, const GError *reason);
GOCL_AVAILABLE_IN_ALL
gboolean gocl_pool_job_return_end (GoclPoolJob *self);

G_END_DECLS
