/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gocl/gocl-pool-job.h"

/* One attempt at a job, as its pool sees it. It outlives the GoclPoolJob, so that the attempt can
 * fail when the job is dropped. */
typedef struct _GoclAttempt GoclAttempt;

typedef struct
{
  guint index;
  guint attempt;
  guint device_index;
  GoclDevice *device;
  GoclQueue *queue;
} GoclJobPlace;

typedef struct
{
  GoclJobPlace place;
  const GError *error;
  GBytes *bytes;
  gboolean is_end;
} GoclJobOutcome;

typedef void (*GoclOutcomeFunc) (const GoclJobOutcome *outcome, gpointer data);

/* @func is called once, later, in this thread's default main context. *@attempt is valid until it
 * has returned. */
GoclPoolJob *gocl_pool_job_new (const GoclJobPlace *place,
                                GoclOutcomeFunc func,
                                gpointer data,
                                GoclAttempt **attempt);

/* Call this after the handlers. It fails a job that they have neither ended nor deferred. */
void gocl_pool_job_check_taken (GoclPoolJob *self);

/* Cancels the job and its event, so that its outcome comes promptly. */
void gocl_attempt_cancel (GoclAttempt *attempt);
