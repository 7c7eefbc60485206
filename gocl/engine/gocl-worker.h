/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The inner state of a queue: an in-order cl_command_queue, and the thread that feeds it. */

#pragma once

#include "gocl/driver/gocl-event-wait.h"
#include "gocl/engine/gocl-command.h"
#include "gocl/engine/gocl-context-state.h"
#include "gocl/engine/gocl-in-flight.h"
#include "gocl/engine/gocl-ready-list.h"

/* Held by its wrappers and its commands, which also hold the context that @device is part of. */
struct _GoclWorker
{
  gatomicrefcount refs;
  GoclDeviceState *device;
  cl_command_queue_properties properties;
  GMutex handle_mutex;
  cl_command_queue handle; /* atomic; made on first use */
  GoclEventCount *event_count;
  gint priority;              /* atomic; of its commands, unless their thread has another */
  gint n_polling_callers;     /* atomic; see gocl_worker_help() */
  gboolean is_oversubscribed; /* its device and its thread leave no core for a loop that polls */

  /* The engine lock guards these. */
  GoclReadyList ready;
  GQueue open;          /* the commands that have not retired, and that no marker follows yet */
  GoclCommand *barrier; /* the latest, until it retires */
  GThread *thread;      /* NULL while the worker is idle */
  GError *thread_error; /* set while the reaper fails the commands, because no thread would start */
  gboolean is_busy;     /* its thread, or a caller that waits, is feeding the driver */
  gboolean is_notified; /* its thread will look at the ready list without another notification */
  gboolean must_quit;

  /* The engine lock guards these too. See gocl-arbiter.h. */
  GList active_link;
  gint priority_in_flight; /* the most urgent, or G_MAXINT */
  gboolean is_yielding;

  /* These belong to the thread that made it busy. */
  GoclInFlight in_flight;
  gdouble traced_until; /* see gocl-trace.c */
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

/* For a caller that is about to block on @command. Waking a thread takes as long as many kernels do. So
 * the caller executes the brief commands that the worker's thread has not taken yet. If the device needs
 * no core of the host, both threads then poll for a moment. */
void gocl_worker_help (GoclCommand *command);

/* Adds a command that waits for no other to the ready list. */
void gocl_worker_push_locked (GoclWorker *worker, GoclCommand *command);

/* Whether the calling thread may execute @command now, which saves two switches of thread. A caller
 * that must be able to return promptly passes @only_if_brief to both functions. */
gboolean
gocl_worker_can_execute_locked (GoclWorker *worker, GoclCommand *command, gboolean only_if_brief);

/* Executes @command. If it has not ended on return, the worker's thread does the rest. */
void
gocl_worker_execute_and_unlock (GoclWorker *worker, GoclCommand *command, gboolean only_if_brief);

/* These enclose the issuing of commands that the calling thread is about to wait for. Their worker's
 * thread is not woken: the second call executes them if they are brief, and wakes it otherwise. The
 * thread must not wait for any command in between. */
void gocl_worker_begin_inline (void);
void gocl_worker_end_inline (void);
