/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/engine/gocl-worker.h"

#include "gocl/engine/gocl-device-loss.h"
#include "gocl/engine/gocl-device-ops.h"
#include "gocl/engine/gocl-memory.h"
#include "gocl/engine/gocl-scheduler.h"
#include "gocl/engine/gocl-trace.h"
#include "gocl/util/gocl-limits.h"
#include "gocl/util/gocl-lock.h"
#include "gocl/util/gocl-memory-pressure.h"
#include "gocl/util/gocl-reaper.h"
#include "gocl/util/gocl-shutdown.h"

/* Commands enqueued between two flushes, and retired under one hold of the lock. */
#define BATCH 64

/* Enough to keep a device busy. The rest stays where it can be cancelled. */
#define MAX_IN_FLIGHT 256

/* Beyond this, a command that allocates waits for earlier ones to end and free their memory. */
#define MAX_EARLY_SIZE (64 * GOCL_MIB)

static void
fifo_push (GoclCommandFifo *list, GoclCommand *command)
{
  command->next = NULL;
  *(list->head == NULL ? &list->head : &list->tail->next) = command;
  list->tail = command;
  list->length++;
}

static GoclCommand *
fifo_pop (GoclCommandFifo *list)
{
  GoclCommand *command = list->head;

  list->head = command->next;
  list->length--;
  return command;
}

GoclWorker *
gocl_worker_new (GoclDeviceState *device, cl_command_queue_properties properties)
{
  GoclWorker *worker = g_new0 (GoclWorker, 1);

  g_atomic_ref_count_init (&worker->refs);
  worker->device = device;
  worker->properties = properties | (gocl_trace_is_on () ? CL_QUEUE_PROFILING_ENABLE : 0);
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

  gocl_lock ();
  worker->must_quit = TRUE;
  gocl_unlock ();
  gocl_event_count_notify (worker->event_count);
  g_clear_pointer (&worker->thread, g_thread_join);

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

static gboolean
needs_allocation (GoclCommand *command)
{
  for (guint i = 0; i < command->n_accesses; i++)
    if (!gocl_memory_is_ready (command->accesses[i].memory))
      return TRUE;
  return FALSE;
}

/* Allocates its memory, then enqueues it. Memory that it was to overwrite is not zeroed, unless the
 * command fails and another comes to use it. */
static gboolean
enqueue_first_use (GoclCommand *command, cl_command_queue queue, GError **error)
{
  g_autoptr (GPtrArray) unwritten = g_ptr_array_new ();
  gboolean ok = TRUE;

  for (guint i = 0; ok && i < command->n_accesses; i++)
    if (command->accesses[i].mode != GOCL_ACCESS_WRITE_DISCARD)
      ok = gocl_memory_realize (command->accesses[i].memory, queue, FALSE, error);

  for (guint i = 0; ok && i < command->n_accesses; i++)
    if (!gocl_memory_is_ready (command->accesses[i].memory))
      {
        g_ptr_array_add (unwritten, command->accesses[i].memory);
        ok = gocl_memory_realize (command->accesses[i].memory, queue, TRUE, error);
      }

  ok = ok && command->klass->enqueue (command, queue, &command->event, error);
  for (guint i = 0; !ok && i < unwritten->len; i++)
    gocl_memory_set_ready (unwritten->pdata[i], FALSE);
  return ok;
}

static gboolean
enqueue_on (GoclCommand *command, cl_command_queue queue, GError **error)
{
  if (needs_allocation (command))
    return enqueue_first_use (command, queue, error);
  return command->klass->enqueue (command, queue, &command->event, error);
}

static gboolean
try_enqueue (GoclWorker *worker, GoclCommand *command, GError **error)
{
  cl_command_queue queue = gocl_worker_get_handle (worker, error);
  const GoclDeviceOps *coherence = worker->device->context->coherence;

  if (queue == NULL)
    return FALSE;
  /* Its connection is about to be cut, which the driver bears only when it is not writing. */
  if (G_UNLIKELY (worker->device->info->ops != NULL) &&
      gocl_device_loss_get (worker->device) != NULL)
    return gocl_fail (error, GOCL_ERROR_DEVICE_LOST, "%s",
                      gocl_device_loss_get (worker->device)->message);
  if (G_UNLIKELY (coherence != NULL))
    return coherence->enqueue (command, queue, enqueue_on, error);
  return enqueue_on (command, queue, error);
}

static gboolean
enqueue (GoclWorker *worker, GoclCommand *command, GError **error)
{
  if (G_LIKELY (try_enqueue (worker, command, error)))
    return TRUE;
  g_clear_pointer (&command->parts, g_array_unref);
  gocl_device_loss_explain (worker->device, error);
  return gocl_memory_pressure_relieve_after (error) && try_enqueue (worker, command, error);
}

/* Drops the lock meanwhile. */
static void
submit_locked (GoclWorker *worker, GoclCommand *command)
{
  gboolean may_run = gocl_scheduler_start_locked (command);
  GError *error = NULL;

  gocl_unlock ();
  if (command->issued_at != 0)
    command->enqueued_at = g_get_monotonic_time ();
  if (!may_run || !enqueue (worker, command, &error))
    {
      command->event = NULL;
      gocl_command_clear (command);
    }
  else if (command->issued_at != 0 && command->event == NULL)
    gocl_trace_add_command (command);
  if (G_UNLIKELY (command->parts != NULL) && command->event == NULL)
    g_clear_pointer (&command->parts, g_array_unref);
  fifo_push (&worker->in_flight, command);
  worker->early_size += command->early_size;
  gocl_lock ();
  gocl_scheduler_mark_in_flight_locked (command, may_run, error);
}

static void
flush (GoclWorker *worker)
{
  /* Nothing need start without a flush, so polling would never end. clFinish() flushes too. */
  if (worker->handle != NULL && clFlush (worker->handle) != CL_SUCCESS)
    clFinish (worker->handle);
}

/* The oldest commands in flight, which have ended. */
typedef struct
{
  guint length;
  cl_event events[BATCH]; /* of those that have one */
  guint n_events;
  cl_int status; /* of the newest of these */
} CompletedBatch;

/* A poll costs NVIDIA a quarter of a launch, so few are made: the queue is in order, and what comes
 * before an event that has ended has ended too. The newest is tried first, then the oldest. */
static void
poll_in_flight (GoclWorker *worker, CompletedBatch *completed)
{
  GoclCommand *command = worker->in_flight.head;
  guint positions[BATCH + 1], n = 0, length = 0, low = 0, high;

  for (; command != NULL && length < BATCH; command = command->next, length++)
    if (command->event != NULL)
      {
        completed->events[n] = command->event;
        positions[n++] = length;
      }
  positions[n] = length;

  /* A lost node ends nothing more, and its driver has let go of the commands' memory. */
  if (G_UNLIKELY (g_atomic_pointer_get (&worker->device->loss) != NULL) &&
      worker->device->info->server != NULL)
    {
      completed->status = CL_DEVICE_NOT_AVAILABLE;
      completed->n_events = n;
      completed->length = length;
      return;
    }

  completed->status = CL_COMPLETE;
  for (high = n; low < high;)
    {
      guint probe = high == n ? n - 1 : low == 0 ? 0 : (low + high) / 2;
      cl_int status = gocl_device_event_get_status (completed->events[probe]);

      if (status > CL_COMPLETE)
        high = probe;
      else
        {
          completed->status = status;
          low = probe + 1;
        }
    }
  completed->n_events = low;
  completed->length = positions[low];
}

/* Where memory lives is known only once it has been allocated. */
static gboolean
stayed_on_device (GoclCommand *command)
{
  for (guint i = 0; i < command->n_accesses; i++)
    if (gocl_memory_get_root (command->accesses[i].memory)->storage != NULL)
      return FALSE;
  return (command->flags & GOCL_COMMAND_STAYS_ON_DEVICE) != 0;
}

/* Returns CL_SUCCESS if all of them succeeded. A poll does not synchronise memory, but a wait does. */
static cl_int
synchronise (GoclWorker *worker, const CompletedBatch *completed)
{
  if (completed->n_events == 0 || completed->status != CL_COMPLETE)
    return completed->status;

  /* On NVIDIA it adds 5% to a blocking launch, and matters only for what the host will read. */
  if (completed->n_events == 1 && worker->in_flight.head->event != NULL &&
      gocl_has_quirk (worker->device->info, GOCL_QUIRK_SKIP_FINAL_WAIT) &&
      stayed_on_device (worker->in_flight.head))
    return CL_SUCCESS;
  return clWaitForEvents (completed->n_events, completed->events);
}

static GoclTimes *
get_times (GoclCommand *command)
{
  GoclQuirks quirks = command->worker->device->info->quirks;
  g_autofree GoclTimes *last = gocl_device_event_get_times (command->event, quirks);
  g_autofree GoclTimes *first = NULL;

  if (last == NULL || command->parts == NULL)
    return g_steal_pointer (&last);

  first = gocl_device_event_get_times (g_array_index (command->parts, cl_event, 0), quirks);
  if (first == NULL || first->clock != last->clock || first->started > last->ended)
    return NULL;
  first->ended = last->ended;
  return g_steal_pointer (&first);
}

static gboolean
failed_silently (GoclCommand *command)
{
  for (guint i = 0; command->parts != NULL && i < command->parts->len; i++)
    if (gocl_device_event_failed_silently (g_array_index (command->parts, cl_event, i)))
      return TRUE;
  return gocl_device_event_failed_silently (command->event);
}

static GError *
find_failure (GoclCommand *command, gboolean may_have_failed)
{
  GoclDeviceState *device = command->worker->device;
  gboolean is_refused = G_UNLIKELY (gocl_has_quirk (device->info, GOCL_QUIRK_HIDES_FAILURE)) &&
                        failed_silently (command);
  cl_int status = may_have_failed ? gocl_device_event_get_result (command->event) : CL_SUCCESS;
  g_autofree gchar *what = NULL;
  GError *error = NULL;

  if (G_LIKELY (!is_refused && status == CL_SUCCESS))
    return NULL;

  what = gocl_command_describe (command);
  if (is_refused)
    gocl_fail (&error, GOCL_ERROR_GENERAL,
               "The node %s did not carry out %s, and its driver hides why. It may be short of "
               "memory, or a kernel may need another local size or less local memory there",
               gocl_device_info_get_location (device->info), what);
  else
    gocl_cl_check (status, &error, "complete %s", what);
  gocl_device_loss_explain (device, &error);
  return error;
}

static GError *
take_result (GoclCommand *command, gboolean may_have_failed)
{
  GError *error;

  if (command->event == NULL)
    return NULL;

  error = find_failure (command, may_have_failed);
  if (error == NULL && (command->worker->properties & CL_QUEUE_PROFILING_ENABLE))
    command->times = get_times (command);
  if (error == NULL && command->issued_at != 0)
    gocl_trace_add_command (command);
  g_clear_pointer (&command->parts, g_array_unref);
  g_clear_pointer (&command->event, clReleaseEvent);
  return error;
}

/* Retires the commands of @completed, and returns with the lock held. */
static void
retire_and_lock (GoclWorker *worker, CompletedBatch *completed)
{
  GoclCommand *commands[BATCH];
  GError *errors[BATCH];
  guint n = completed->length;
  gboolean may_have_failed = synchronise (worker, completed) != CL_SUCCESS;
  for (guint i = 0; i < n; i++)
    {
      commands[i] = fifo_pop (&worker->in_flight);
      worker->early_size -= commands[i]->early_size;
      errors[i] = take_result (commands[i], may_have_failed);
      gocl_command_clear (commands[i]);
    }
  if (n > 0)
    worker->wait.event = NULL;

  gocl_lock ();
  for (guint i = 0; i < n; i++)
    gocl_scheduler_finish_locked (commands[i], errors[i]);
}

/* With many commands in flight, waking for each would take the time of a CPU device. The wait's own
 * polling still finds the earlier ones. */
static void
await_in_flight (GoclWorker *worker, guint count)
{
  GoclCommand *command = worker->in_flight.head;
  cl_event event = command->event;
  gboolean is_deep = worker->in_flight.length > BATCH;

  for (guint i = 0; is_deep && i < BATCH; i++, command = command->next)
    if (command->event != NULL)
      event = command->event;
  gocl_device_wait_step (&worker->wait, event, !is_deep, count);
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

/* Zeroing waits for the queue. */
static gboolean
needs_zeroing (GoclCommand *command)
{
  for (guint i = 0; i < command->n_accesses; i++)
    if (command->accesses[i].mode != GOCL_ACCESS_WRITE_DISCARD &&
        !gocl_memory_is_ready (command->accesses[i].memory))
      return TRUE;
  return FALSE;
}

static gboolean
can_submit_locked (GoclWorker *worker)
{
  GoclCommand *command = worker->ready.head;

  if (command == NULL || worker->in_flight.length >= MAX_IN_FLIGHT)
    return FALSE;
  if (worker->in_flight.length == 0 || command->outcome != GOCL_OUTCOME_PENDING)
    return TRUE;
  if (command->flags & GOCL_COMMAND_BLOCKS)
    return FALSE;
  return !needs_allocation (command) ||
         ((command->flags & GOCL_COMMAND_ALLOCATES_EARLY) && !needs_zeroing (command) &&
          worker->early_size + command->early_size <= MAX_EARLY_SIZE);
}

/* Feeds the driver until nothing is ready or in flight. Drops the lock meanwhile. */
static void
drain_locked (GoclWorker *worker)
{
  while (worker->ready.head != NULL || worker->in_flight.head != NULL)
    {
      guint n_submitted = 0, count;
      CompletedBatch completed;
      gboolean has_more;

      worker->is_called = TRUE;
      for (; n_submitted < BATCH && can_submit_locked (worker); n_submitted++)
        submit_locked (worker, fifo_pop (&worker->ready));
      has_more = can_submit_locked (worker);
      worker->is_called = worker->ready.head != NULL;
      count = gocl_event_count_prepare_wait (worker->event_count);
      gocl_unlock ();

      if (n_submitted > 0)
        flush (worker);
      poll_in_flight (worker, &completed);
      if (completed.length == 0 && !has_more)
        {
          await_in_flight (worker, count);
          poll_in_flight (worker, &completed);
        }
      retire_and_lock (worker, &completed);
    }
}

static gpointer
run (gpointer data)
{
  GoclWorker *worker = data;
  GoclSpin spin = { 0 };

  gocl_lock ();
  while (!worker->must_quit)
    {
      guint count;

      if (!worker->is_busy && worker->ready.head != NULL)
        {
          set_busy_locked (worker, TRUE);
          drain_locked (worker);
          set_busy_locked (worker, FALSE);
        }
      worker->is_called = FALSE;
      count = gocl_event_count_prepare_wait (worker->event_count);
      gocl_unlock ();

      gocl_event_count_wait (worker->event_count, count, &spin, -1);
      gocl_lock ();
    }
  gocl_unlock ();
  return NULL;
}

static void
call_locked (GoclWorker *worker)
{
  if (worker->is_called)
    return;
  worker->is_called = TRUE;
  if (worker->thread == NULL)
    worker->thread = g_thread_new ("gocl-queue", run, worker);
  else
    gocl_after_unlock ((GDestroyNotify) gocl_event_count_notify, worker->event_count);
}

void
gocl_worker_push_locked (GoclWorker *worker, GoclCommand *command)
{
  fifo_push (&worker->ready, command);
  call_locked (worker);
}

gboolean
gocl_worker_is_idle_locked (GoclWorker *worker)
{
  /* A caller's thread must not enter the driver of a node, which could freeze under it. */
  return !worker->is_busy && worker->ready.head == NULL && worker->device->pending == NULL;
}

void
gocl_worker_execute_and_unlock (GoclWorker *worker, GoclCommand *command)
{
  CompletedBatch completed;

  completed.length = 1;
  completed.status = CL_COMPLETE;
  set_busy_locked (worker, TRUE);
  submit_locked (worker, command);
  gocl_unlock ();

  completed.events[0] = command->event;
  completed.n_events = command->event != NULL;
  if (command->event != NULL)
    {
      flush (worker);
      completed.status = gocl_device_wait (&worker->wait.spin, command->event);
    }

  retire_and_lock (worker, &completed);
  set_busy_locked (worker, FALSE);
  if (worker->ready.head != NULL)
    call_locked (worker);
  gocl_unlock ();
}
