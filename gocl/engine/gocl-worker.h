/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The inner state of a queue: an in-order cl_command_queue, and the thread that feeds it. */

#pragma once

#include "gocl/driver/gocl-event-wait.h"
#include "gocl/engine/gocl-command.h"
#include "gocl/engine/gocl-context-state.h"

typedef struct
{
  GoclCommand *head;
  GoclCommand *tail;
  guint length;
} GoclCommandFifo;

/* Held by its wrappers and its commands, which also hold the context that @device is part of. */
struct _GoclWorker
{
  gatomicrefcount refs;
  GoclDeviceState *device;
  cl_command_queue_properties properties;
  GMutex handle_mutex;
  cl_command_queue handle; /* atomic; made on first use */
  GoclEventCount *event_count;
  gboolean
      is_oversubscribed; /* its device and its thread leave no core for a main loop that polls */

  /* Engine lock. */
  GoclCommandFifo ready;
  GQueue open;          /* the commands that have not retired, and that no marker follows yet */
  GoclCommand *barrier; /* the latest, until it retires */
  GThread *thread;
  gboolean is_busy;   /* its thread or a _sync caller is feeding the driver */
  gboolean is_called; /* its thread will look at the ready list without another ring */
  gboolean must_quit;

  /* These belong to the thread that made it busy. */
  GoclCommandFifo in_flight; /* submitted, oldest first */
  gsize early_size;          /* of those */
  gdouble traced_until;      /* see gocl-trace.c */
  GoclDeviceWait wait;
};

GoclWorker *gocl_worker_new (GoclDeviceState *device, cl_command_queue_properties properties);

/* The same around an existing in-order queue, whose reference it takes. Asks the driver. */
GoclWorker *gocl_worker_new_take (GoclDeviceState *device, cl_command_queue handle);
GoclWorker *gocl_worker_ref (GoclWorker *worker);
void gocl_worker_unref (GoclWorker *worker);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GoclWorker, gocl_worker_unref)

/* Waits for the driver on first use. */
cl_command_queue gocl_worker_get_handle (GoclWorker *worker, GError **error);

/* For gocl-scheduler.c. */
void gocl_worker_push_locked (GoclWorker *worker, GoclCommand *command);
gboolean gocl_worker_is_idle_locked (GoclWorker *worker);
void gocl_worker_execute_and_unlock (GoclWorker *worker, GoclCommand *command);
