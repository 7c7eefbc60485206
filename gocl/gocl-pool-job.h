/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gocl/gocl-event.h>

G_BEGIN_DECLS

#define GOCL_TYPE_POOL_JOB (gocl_pool_job_get_type ())
G_DECLARE_FINAL_TYPE (GoclPoolJob, gocl_pool_job, GOCL, POOL_JOB, GObject)

guint gocl_pool_job_get_index (GoclPoolJob *self);
guint gocl_pool_job_get_attempt (GoclPoolJob *self);
GoclDevice *gocl_pool_job_get_device (GoclPoolJob *self);
GoclQueue *gocl_pool_job_get_queue (GoclPoolJob *self);
guint gocl_pool_job_get_device_index (GoclPoolJob *self);
GCancellable *gocl_pool_job_get_cancellable (GoclPoolJob *self);

void gocl_pool_job_defer (GoclPoolJob *self);
gboolean gocl_pool_job_return_event (GoclPoolJob *self, GoclEvent *event);
gboolean gocl_pool_job_return_bytes (GoclPoolJob *self, GBytes *bytes);
gboolean gocl_pool_job_return_error (GoclPoolJob *self, const GError *reason);
gboolean gocl_pool_job_return_end (GoclPoolJob *self);

G_END_DECLS
