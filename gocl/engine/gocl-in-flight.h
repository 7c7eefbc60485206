/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The commands of one worker that the driver has: finding those that have ended, and retiring them.
 * Only the thread that has made the worker busy calls these, without the engine lock. */

#pragma once

#include "gocl/engine/gocl-command.h"

/* The most commands that are enqueued between two flushes, or retired under one hold of the lock. */
#define GOCL_BATCH_SIZE 64

typedef struct
{
  GoclCommand *head; /* the oldest */
  GoclCommand *tail;
  guint length;
  guint n_working;       /* those that are expected to take any time */
  gdouble expected_time; /* of all together, in microseconds */
  gsize early_size;      /* what they have allocated with GOCL_COMMAND_ALLOCATES_EARLY */
  gint64 started_at;     /* when the device could begin the oldest, as far as the host knows */
} GoclInFlight;

/* The oldest commands in flight, which have ended. */
typedef struct
{
  guint length;
  cl_event events[GOCL_BATCH_SIZE]; /* of those that have one */
  guint n_events;
  cl_int status; /* of the newest of these */
} GoclCompletedBatch;

void gocl_in_flight_add (GoclWorker *worker, GoclCommand *command);

/* Finds the commands that have ended, without waiting. */
void gocl_in_flight_poll (GoclWorker *worker, GoclCompletedBatch *completed);

/* Waits until some may have ended, or until the worker's event count is no longer @count. With
 * @has_backlog, more commands are ready than the driver may hold. */
void gocl_in_flight_wait (GoclWorker *worker, gboolean has_backlog, guint count);

/* Retires the commands of @completed, and returns with the lock held. */
void gocl_in_flight_retire_and_lock (GoclWorker *worker, const GoclCompletedBatch *completed);
