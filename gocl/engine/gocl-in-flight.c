/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/engine/gocl-in-flight.h"

#include "gocl/engine/gocl-arbiter.h"
#include "gocl/engine/gocl-device-loss.h"
#include "gocl/engine/gocl-memory.h"
#include "gocl/engine/gocl-scheduler.h"
#include "gocl/engine/gocl-slice.h"
#include "gocl/engine/gocl-trace.h"
#include "gocl/engine/gocl-worker.h"
#include "gocl/util/gocl-lock.h"

/* With a backlog and this many commands in flight, the worker waits for several at a time. */
#define MIN_DEEP_LENGTH 4

void
gocl_in_flight_add (GoclWorker *worker, GoclCommand *command)
{
  GoclInFlight *list = &worker->in_flight;

  if (command->event == NULL)
    command->expected_time = 0;

  command->next = NULL;
  *(list->head == NULL ? &list->head : &list->tail->next) = command;
  list->tail = command;
  list->length++;
  list->n_working += command->expected_time > 0;
  list->expected_time += command->expected_time;
  list->early_size += command->early_size;
}

static GoclCommand *
take_oldest (GoclInFlight *list)
{
  GoclCommand *command = list->head;

  list->head = command->next;
  list->length--;
  list->n_working -= command->expected_time > 0;
  list->expected_time = list->n_working > 0 ? list->expected_time - command->expected_time : 0;
  list->early_size -= command->early_size;
  return command;
}

/* A poll costs NVIDIA a quarter of a launch, so few are made: the queue is in order, and what comes
 * before an event that has ended has ended too. The newest is tried first, then the oldest. */
void
gocl_in_flight_poll (GoclWorker *worker, GoclCompletedBatch *completed)
{
  GoclCommand *command = worker->in_flight.head;
  guint positions[GOCL_BATCH_SIZE + 1], n = 0, length = 0, low = 0, high;

  for (; command != NULL && length < GOCL_BATCH_SIZE; command = command->next, length++)
    if (command->event != NULL)
      {
        completed->events[n] = command->event;
        positions[n++] = length;
      }
  positions[n] = length;

  /* A lost server completes no more commands, and its driver no longer uses their memory. */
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
synchronise (GoclWorker *worker, const GoclCompletedBatch *completed)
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

  /* A node times its fills and transfers by another clock than its kernels. */
  for (guint i = 0; i < command->parts->len && (first == NULL || first->clock != last->clock); i++)
    {
      g_free (first);
      first = gocl_device_event_get_times (g_array_index (command->parts, cl_event, i), quirks);
    }
  if (first != NULL && first->clock != last->clock)
    return g_steal_pointer (&last);
  if (first == NULL || first->started > last->ended)
    return NULL;
  first->ended = last->ended;
  return g_steal_pointer (&first);
}

/* The timeline shows each slice, but a command gets the sum of the durations of its slices. */
static void
record_times (GoclCommand *command)
{
  GoclCommand *whole = command->whole != NULL ? command->whole : command;
  g_autofree GoclTimes *so_far = g_steal_pointer (&whole->times);

  command->times = get_times (command);
  if (command->issued_at != 0)
    gocl_trace_add_command (command);

  whole->times = g_steal_pointer (&command->times);
  if (so_far != NULL && whole->times != NULL)
    {
      so_far->ended += whole->times->ended - whole->times->started;
      *whole->times = *so_far;
    }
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
  cl_int status = gocl_command_check_parts (command);
  g_autofree gchar *what = NULL;
  GError *error = NULL;

  if (may_have_failed && status == CL_SUCCESS)
    status = gocl_device_event_get_result (command->event);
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
    record_times (command);
  g_clear_pointer (&command->parts, g_array_unref);
  g_clear_pointer (&command->event, clReleaseEvent);
  return error;
}

/* The host sees only when a whole batch has ended. Its time is shared among the commands in proportion
 * to what each was expected to take, so a wrong estimate is corrected over a few batches. */
static void
measure (GoclInFlight *list, guint n)
{
  gint64 now = g_get_monotonic_time ();
  gdouble elapsed = (gdouble) (now - list->started_at), expected = 0;
  GoclCommand *command = list->head;
  gboolean has_cost = FALSE;

  list->started_at = now;
  for (guint i = 0; i < n; i++, command = command->next)
    {
      expected += command->expected_time;
      has_cost |= command->cost != NULL && command->event != NULL;
    }
  if (!has_cost)
    return;

  gocl_lock ();
  command = list->head;
  for (guint i = 0; i < n; i++, command = command->next)
    if (command->cost != NULL && command->event != NULL)
      gocl_cost_record_locked (command, command->size_in_flight,
                               elapsed * command->expected_time / expected, now);
  gocl_unlock ();
}

void
gocl_in_flight_retire_and_lock (GoclWorker *worker, const GoclCompletedBatch *completed)
{
  GoclCommand *commands[GOCL_BATCH_SIZE];
  GError *errors[GOCL_BATCH_SIZE];
  guint n = completed->length;
  gboolean may_have_failed;

  if (n == 0)
    {
      gocl_lock ();
      return;
    }

  may_have_failed = synchronise (worker, completed) != CL_SUCCESS;
  measure (&worker->in_flight, n);
  for (guint i = 0; i < n; i++)
    {
      commands[i] = take_oldest (&worker->in_flight);
      errors[i] = take_result (commands[i], may_have_failed);
      gocl_command_clear (commands[i]);
    }
  worker->wait.event = NULL;

  gocl_lock ();
  for (guint i = 0; i < n; i++)
    if (G_UNLIKELY (commands[i]->whole != NULL))
      gocl_slice_finish_locked (commands[i], errors[i]);
    else
      gocl_scheduler_finish_locked (commands[i], errors[i]);
  gocl_arbiter_update_worker_locked (worker);
}

/* With many commands in flight, waking for each one would take processor time from a CPU device. So
 * the worker waits for a later one. The polling during that wait still finds the earlier ones. */
void
gocl_in_flight_wait (GoclWorker *worker, gboolean has_backlog, guint count)
{
  GoclInFlight *list = &worker->in_flight;
  GoclCommand *command = list->head;
  cl_event event = command->event;
  gboolean is_deep =
      list->length > GOCL_BATCH_SIZE || (has_backlog && list->n_working >= MIN_DEEP_LENGTH);

  for (guint i = 0; is_deep && i < MIN (list->length / 2, GOCL_BATCH_SIZE);
       i++, command = command->next)
    if (command->event != NULL)
      event = command->event;

  /* The worker's loop then polls again at once. */
  if (!is_deep && g_atomic_int_get (&worker->n_polling_callers) > 0)
    gocl_spin_pause ();
  else
    gocl_device_wait_step (&worker->wait, event, !is_deep, count);
}
