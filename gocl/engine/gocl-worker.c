/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/engine/gocl-worker.h"

#include "gocl/engine/gocl-arbiter.h"
#include "gocl/engine/gocl-enqueue.h"
#include "gocl/engine/gocl-scheduler.h"
#include "gocl/engine/gocl-slice.h"
#include "gocl/engine/gocl-trace.h"
#include "gocl/util/gocl-fork.h"
#include "gocl/util/gocl-limits.h"
#include "gocl/util/gocl-lock.h"
#include "gocl/util/gocl-reaper.h"
#include "gocl/util/gocl-shutdown.h"
#include "gocl/util/gocl-thread.h"

/* However long the commands are, the driver gets the next one while it runs the first. */
#define MIN_IN_FLIGHT 2

/* However short they are, this many keep a device busy. */
#define MAX_IN_FLIGHT 256

/* A remote device needs more work in advance, to cover the round trips of the network. */
#define REMOTE_ADVANCE_TIME (8 * GOCL_LONG_TIME)

/* Beyond this, a command that allocates waits for earlier ones to end and free their memory. */
#define MAX_EARLY_SIZE (64 * GOCL_MIB)

/* The thread ends after this time without a command. The next command starts another. */
#define IDLE_TIME (200 * G_TIME_SPAN_MILLISECOND)

/* A caller that may be cancelled executes only a command that is known to take less than this, and
 * leaves it to the worker's thread if it takes longer after all. In microseconds. */
#define BRIEF_TIME 1000

/* The most commands that a caller hands to the driver at once. */
#define MAX_INLINE_COMMANDS 16

/* Between gocl_worker_begin_inline() and gocl_worker_end_inline(), the first idle worker that this
 * thread gives a command is held here, and is not notified. */
static _Thread_local struct
{
  gboolean is_active;
  GoclWorker *worker;
} inline_section;

GoclWorker *
gocl_worker_new (GoclDeviceState *device, cl_command_queue_properties properties)
{
  GoclWorker *worker = g_new0 (GoclWorker, 1);

  g_atomic_ref_count_init (&worker->refs);
  worker->device = device;
  worker->properties = properties | (gocl_trace_is_on () ? CL_QUEUE_PROFILING_ENABLE : 0);
  worker->priority_in_flight = G_MAXINT;
  g_mutex_init (&worker->handle_mutex);
  worker->event_count = worker->wait.event_count = gocl_event_count_acquire ();
  worker->wait.spin.avoid_callbacks = gocl_has_quirk (device->info, GOCL_QUIRK_CALLBACK_SPINS);
  worker->wait.spin.spin_without_yield =
      gocl_has_quirk (device->info, GOCL_QUIRK_SPIN_WITHOUT_YIELD);
  worker->wait.spin.callbacks_reliable =
      gocl_has_quirk (device->info, GOCL_QUIRK_RELIABLE_CALLBACKS);
  worker->is_oversubscribed =
      (device->info->type & CL_DEVICE_TYPE_CPU) && g_get_num_processors () <= 2;
  return worker;
}

GoclWorker *
gocl_worker_new_take (GoclDeviceState *device, cl_command_queue handle)
{
  GoclWorker *worker = gocl_worker_new (device, 0);

  worker->handle = handle;
  clGetCommandQueueInfo (handle, CL_QUEUE_PROPERTIES, sizeof worker->properties,
                         &worker->properties, NULL);
  return worker;
}

GoclWorker *
gocl_worker_ref (GoclWorker *worker)
{
  g_atomic_ref_count_inc (&worker->refs);
  return worker;
}

static void
free_worker (gpointer data)
{
  GoclWorker *worker = data;
  GThread *thread;

  gocl_lock ();
  worker->must_quit = TRUE;
  thread = worker->thread;
  gocl_unlock ();
  gocl_event_count_notify (worker->event_count);
  g_clear_pointer (&thread, g_thread_join);

  gocl_ready_list_clear (&worker->ready);
  g_clear_pointer (&worker->handle, clReleaseCommandQueue);
  gocl_event_count_release (worker->event_count);
  g_mutex_clear (&worker->handle_mutex);
  g_free (worker);
}

void
gocl_worker_unref (GoclWorker *worker)
{
  if (g_atomic_ref_count_dec (&worker->refs))
    gocl_reaper_add (free_worker, worker);
}

cl_command_queue
gocl_worker_get_handle (GoclWorker *worker, GError **error)
{
  cl_command_queue handle = g_atomic_pointer_get (&worker->handle);
  g_autoptr (GMutexLocker) locker = NULL;
  GoclDeviceInfo *info;
  cl_int status;

  if (!gocl_fork_check (error))
    return NULL;
  if (G_LIKELY (handle != NULL))
    return handle;

  locker = g_mutex_locker_new (&worker->handle_mutex);
  if (worker->handle != NULL)
    return worker->handle;

  info = worker->device->info;
  handle =
      clCreateCommandQueue (worker->device->context->handle, info->id,
                            worker->properties | gocl_device_get_queue_properties (info), &status);
  if (!gocl_cl_check (status, error, "create a queue on %s", info->name))
    return NULL;
  g_atomic_pointer_set (&worker->handle, handle);
  return handle;
}

/* Sets the steps, the size and the expected time of what @command is about to enqueue. */
static void
plan_locked (GoclCommand *command, gint64 now)
{
  gdouble time;

  command->size_in_flight =
      command->n_steps > 0 ? gocl_slice_plan_locked (command, now) : (gdouble) command->size;
  time = gocl_cost_estimate_locked (command, command->size_in_flight, now);
  command->expected_time = time >= 0 ? time : GOCL_LONG_TIME;
}

static gboolean
enqueue (GoclWorker *worker, GoclCommand *command, GError **error)
{
  if (G_UNLIKELY (worker->thread_error != NULL))
    {
      g_propagate_error (error, g_error_copy (worker->thread_error));
      return FALSE;
    }
  if (command->issued_at != 0)
    command->enqueued_at = g_get_monotonic_time ();
  return gocl_enqueue_command (command, error);
}

/* Hands @command, or its next slice, to the driver. It releases the lock meanwhile. */
static void
submit_locked (GoclWorker *worker, GoclCommand *command, gint64 now)
{
  gboolean may_run = gocl_scheduler_start_locked (command), is_enqueued;
  GError *error = NULL;

  if (may_run)
    plan_locked (command, now);
  if (worker->in_flight.n_working == 0)
    worker->in_flight.started_at = now;
  worker->priority_in_flight = MIN (worker->priority_in_flight, command->priority);
  gocl_unlock ();

  is_enqueued = may_run && enqueue (worker, command, &error);
  if (!is_enqueued)
    command->event = NULL;
  else if (command->issued_at != 0 && command->event == NULL)
    gocl_trace_add_command (command);
  if (G_UNLIKELY (command->parts != NULL) && command->event == NULL)
    g_clear_pointer (&command->parts, g_array_unref);

  if (G_UNLIKELY (is_enqueued && command->first_step + command->step_count < command->n_steps))
    {
      GoclCommand *slice = gocl_slice_new (command);

      gocl_in_flight_add (worker, slice);
      gocl_lock ();
      slice->priority = command->priority;
      gocl_ready_list_add (&worker->ready, command);
      return;
    }

  /* If the driver still has earlier slices, the command is cleared when it retires behind them. */
  if (!is_enqueued && command->first_step == 0)
    gocl_command_clear (command);
  gocl_in_flight_add (worker, command);
  gocl_lock ();
  gocl_scheduler_mark_in_flight_locked (command, may_run, error);
}

static void
flush (GoclWorker *worker)
{
  /* A driver need not start anything before a flush, so polling might never end. clFinish() flushes
   * too. */
  if (worker->handle != NULL && clFlush (worker->handle) != CL_SUCCESS)
    clFinish (worker->handle);
}

static void
set_busy_locked (GoclWorker *worker, gboolean is_busy)
{
  worker->is_busy = is_busy;
  if (is_busy)
    gocl_shutdown_hold (GOCL_WORK_DEVICE);
  else
    gocl_shutdown_release (GOCL_WORK_DEVICE);
}

static gboolean
has_commands_locked (GoclWorker *worker)
{
  return gocl_ready_list_peek (&worker->ready) != NULL || worker->in_flight.head != NULL;
}

/* Work that the driver holds cannot be cancelled or overtaken, so it gets only enough to stay busy. */
static gboolean
driver_has_enough (GoclWorker *worker)
{
  return worker->in_flight.n_working >= MIN_IN_FLIGHT &&
         worker->in_flight.expected_time >=
             (worker->device->info->server != NULL ? REMOTE_ADVANCE_TIME : GOCL_LONG_TIME);
}

/* Allocating and zeroing wait for the queue, so a command that needs them waits until that is idle. */
static gboolean
can_allocate_now (GoclWorker *worker, GoclCommand *command)
{
  return !gocl_enqueue_needs_allocation (command) ||
         ((command->flags & GOCL_COMMAND_ALLOCATES_EARLY) &&
          !gocl_enqueue_needs_zeroing (command) &&
          worker->in_flight.early_size + command->early_size <= MAX_EARLY_SIZE);
}

/* The command to submit now, or NULL. */
static GoclCommand *
find_next_locked (GoclWorker *worker)
{
  GoclCommand *command = gocl_ready_list_peek (&worker->ready);

  if (command == NULL || worker->in_flight.length >= MAX_IN_FLIGHT)
    return NULL;
  if (command->outcome != GOCL_OUTCOME_PENDING || worker->thread_error != NULL)
    return command;
  if (driver_has_enough (worker) || gocl_arbiter_must_yield_locked (command))
    return NULL;
  if (worker->in_flight.length > 0 &&
      ((command->flags & GOCL_COMMAND_BLOCKS) || !can_allocate_now (worker, command)))
    return NULL;
  return command;
}

/* Returns whether it has submitted anything. It releases the lock meanwhile. */
static gboolean
submit_batch_locked (GoclWorker *worker)
{
  gint64 now = g_get_monotonic_time ();
  GoclCommand *command;
  guint n = 0;

  for (; n < GOCL_BATCH_SIZE && (command = find_next_locked (worker)) != NULL; n++)
    {
      gocl_ready_list_remove (&worker->ready, command);
      submit_locked (worker, command, now);
    }
  return n > 0;
}

/* Submits what is ready, and retires what has ended. It releases the lock meanwhile. */
static void
advance_locked (GoclWorker *worker)
{
  gboolean has_submitted, has_more, has_backlog;
  GoclCompletedBatch completed;
  guint count;

  worker->is_notified = TRUE;
  has_submitted = submit_batch_locked (worker);
  has_more = find_next_locked (worker) != NULL;
  has_backlog = gocl_ready_list_peek (&worker->ready) != NULL;
  worker->is_notified = has_backlog && !worker->is_yielding;
  count = gocl_event_count_prepare_wait (worker->event_count);
  gocl_unlock ();

  if (has_submitted)
    flush (worker);
  gocl_in_flight_poll (worker, &completed);
  if (worker->in_flight.head == NULL && !has_more)
    gocl_event_count_wait (worker->event_count, count, NULL, -1);
  else if (completed.length == 0 && !has_more)
    {
      gocl_in_flight_wait (worker, has_backlog, count);
      gocl_in_flight_poll (worker, &completed);
    }
  gocl_in_flight_retire_and_lock (worker, &completed);
}

static gpointer
run (gpointer data)
{
  GoclWorker *worker = data;
  GoclSpin spin = { 0 };
  gboolean has_timed_out = FALSE;

  gocl_lock ();
  while (!worker->must_quit)
    {
      gint64 deadline;
      guint count;

      if (!worker->is_busy && has_commands_locked (worker))
        {
          set_busy_locked (worker, TRUE);
          while (has_commands_locked (worker))
            advance_locked (worker);
          set_busy_locked (worker, FALSE);
        }
      else if (has_timed_out)
        {
          g_clear_pointer (&worker->thread, g_thread_unref);
          worker->is_notified = FALSE;
          break;
        }
      worker->is_notified = FALSE;
      count = gocl_event_count_prepare_wait (worker->event_count);
      gocl_unlock ();

      deadline = g_get_monotonic_time () + IDLE_TIME;
      gocl_event_count_wait (worker->event_count, count, &spin, deadline);
      has_timed_out = gocl_event_count_prepare_wait (worker->event_count) == count;
      gocl_lock ();
    }
  gocl_unlock ();
  return NULL;
}

static void notify_locked (GoclWorker *worker);

/* Runs on the reaper after a thread could not be started. It tries once more, and otherwise fails the
 * commands that are ready. Later commands get a new try. */
static void
run_without_thread (gpointer data)
{
  g_autoptr (GoclWorker) worker = data;
  g_autoptr (GError) error = NULL;

  gocl_lock ();
  if (worker->thread == NULL)
    worker->thread = gocl_thread_new ("gocl-queue", run, worker, &error);
  if (worker->thread == NULL && !worker->is_busy && has_commands_locked (worker))
    {
      worker->thread_error = error;
      set_busy_locked (worker, TRUE);
      advance_locked (worker);
      set_busy_locked (worker, FALSE);
      worker->thread_error = NULL;
    }
  worker->is_notified = FALSE;
  if (worker->thread == NULL && !worker->is_busy && has_commands_locked (worker))
    notify_locked (worker);
  gocl_unlock ();
}

static void
leave_to_reaper (gpointer worker)
{
  gocl_reaper_add (run_without_thread, worker);
}

/* Makes sure that a thread will look at the commands of @worker. */
static void
notify_locked (GoclWorker *worker)
{
  if (worker->is_notified)
    return;

  worker->is_notified = TRUE;
  if (worker->thread != NULL || worker->thread_error != NULL)
    gocl_after_unlock ((GDestroyNotify) gocl_event_count_notify, worker->event_count);
  else if ((worker->thread = gocl_thread_new ("gocl-queue", run, worker, NULL)) == NULL)
    gocl_after_unlock (leave_to_reaper, gocl_worker_ref (worker));
}

void
gocl_worker_push_locked (GoclWorker *worker, GoclCommand *command)
{
  gocl_arbiter_add_worker_locked (worker);
  gocl_ready_list_add (&worker->ready, command);
  if (inline_section.is_active && inline_section.worker == NULL && !worker->is_busy)
    inline_section.worker = gocl_worker_ref (worker);
  if (inline_section.worker != worker)
    notify_locked (worker);
}

static gboolean
is_brief_locked (GoclCommand *command)
{
  gdouble time;

  if ((command->flags & GOCL_COMMAND_ALLOCATES_EARLY) ? gocl_enqueue_needs_zeroing (command)
                                                      : gocl_enqueue_needs_allocation (command))
    return FALSE;
  if (command->flags & GOCL_COMMAND_IS_SMALL)
    return TRUE;
  if (command->cost == NULL || !(command->flags & GOCL_COMMAND_STAYS_ON_DEVICE))
    return FALSE;
  time = gocl_cost_estimate_locked (command, (gdouble) command->size, g_get_monotonic_time ());
  return time >= 0 && time < BRIEF_TIME;
}

gboolean
gocl_worker_can_execute_locked (GoclWorker *worker, GoclCommand *command, gboolean only_if_brief)
{
  GoclCommand *first = gocl_ready_list_peek (&worker->ready);

  /* A caller's thread must not enter the driver of a remote device, where it could hang. */
  return !worker->is_busy && worker->in_flight.head == NULL &&
         (first == NULL || first == command) && worker->device->pending == NULL &&
         !gocl_arbiter_must_yield_locked (command) && (!only_if_brief || is_brief_locked (command));
}

/* Being woken takes as long as many kernels do. So where the device needs no core of the host, a caller
 * that is blocked anyway polls for work that is known to be brief. */
static cl_int
wait_inline (GoclWorker *worker, cl_event event, gint64 started, gboolean only_if_brief)
{
  cl_int status = CL_QUEUED;

  if (worker->wait.spin.spin_without_yield && worker->in_flight.expected_time < BRIEF_TIME)
    while ((status = gocl_device_event_get_status (event)) > CL_COMPLETE &&
           g_get_monotonic_time () < started + BRIEF_TIME)
      gocl_spin_pause ();
  if (status <= CL_COMPLETE)
    return status;
  return gocl_device_wait (&worker->wait.spin, event, only_if_brief ? started + BRIEF_TIME : -1);
}

/* Executes @command and the brief commands that are ready after it, as far as @last, which may be NULL. */
static void
execute_and_unlock (GoclWorker *worker,
                    GoclCommand *command,
                    GoclCommand *last,
                    gboolean only_if_brief)
{
  gint64 now = g_get_monotonic_time ();
  guint n = 0;
  GoclCompletedBatch completed;

  gocl_arbiter_add_worker_locked (worker);
  set_busy_locked (worker, TRUE);
  do
    {
      gocl_ready_list_remove (&worker->ready, command);
      submit_locked (worker, command, now);
    }
  while (command != last && ++n < MAX_INLINE_COMMANDS &&
         (command = find_next_locked (worker)) != NULL && is_brief_locked (command));
  gocl_unlock ();

  completed.status = CL_COMPLETE;
  completed.n_events = 0;
  for (command = worker->in_flight.head; command != NULL; command = command->next)
    if (command->event != NULL)
      completed.events[completed.n_events++] = command->event;
  if (completed.n_events > 0)
    {
      flush (worker);
      completed.status =
          wait_inline (worker, completed.events[completed.n_events - 1], now, only_if_brief);
    }
  completed.length = completed.status <= CL_COMPLETE ? worker->in_flight.length : 0;
  gocl_in_flight_retire_and_lock (worker, &completed);

  set_busy_locked (worker, FALSE);
  if (has_commands_locked (worker))
    notify_locked (worker);
  gocl_unlock ();
}

void
gocl_worker_execute_and_unlock (GoclWorker *worker, GoclCommand *command, gboolean only_if_brief)
{
  execute_and_unlock (worker, command, command, only_if_brief);
}

/* Returns FALSE, with the lock still held, if this thread may not execute the next command. */
static gboolean
try_execute_next_and_unlock (GoclWorker *worker, GoclCommand *last)
{
  GoclCommand *first = gocl_ready_list_peek (&worker->ready);

  if (first == NULL || !gocl_worker_can_execute_locked (worker, first, TRUE))
    return FALSE;
  execute_and_unlock (worker, first, last, TRUE);
  return TRUE;
}

static void
poll_briefly (GoclWorker *worker, GoclCommand *command, gint64 deadline)
{
  g_atomic_int_inc (&worker->n_polling_callers);
  gocl_event_count_notify (worker->event_count);
  while (!gocl_command_is_published (command) && g_get_monotonic_time () < deadline)
    gocl_spin_pause ();
  g_atomic_int_add (&worker->n_polling_callers, -1);
}

void
gocl_worker_help (GoclCommand *command)
{
  gint64 deadline = g_get_monotonic_time () + BRIEF_TIME;
  g_autoptr (GoclWorker) worker = NULL;

  gocl_lock ();
  if (!command->is_published && command->worker != NULL)
    worker = gocl_worker_ref (command->worker);
  if (worker == NULL || !try_execute_next_and_unlock (worker, command))
    gocl_unlock ();

  if (worker != NULL && gocl_has_quirk (worker->device->info, GOCL_QUIRK_SPIN_WITHOUT_YIELD) &&
      !gocl_command_is_published (command))
    poll_briefly (worker, command, deadline);
}

void
gocl_worker_begin_inline (void)
{
  inline_section.is_active = TRUE;
}

void
gocl_worker_end_inline (void)
{
  GoclWorker *worker = inline_section.worker;

  inline_section.is_active = FALSE;
  if (worker == NULL)
    return;

  gocl_lock ();
  if (!try_execute_next_and_unlock (worker, NULL))
    {
      if (has_commands_locked (worker))
        notify_locked (worker);
      gocl_unlock ();
    }
  inline_section.worker = NULL;
  gocl_worker_unref (worker);
}
