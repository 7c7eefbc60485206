/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/engine/gocl-scheduler.h"

#include "gocl/engine/gocl-arbiter.h"
#include "gocl/engine/gocl-hazards.h"
#include "gocl/engine/gocl-host-job.h"
#include "gocl/engine/gocl-memory.h"
#include "gocl/engine/gocl-worker.h"
#include "gocl/util/gocl-fork.h"
#include "gocl/util/gocl-limits.h"
#include "gocl/util/gocl-lock.h"
#include "gocl/util/gocl-reaper.h"
#include "gocl/util/gocl-shutdown.h"

/* A failure can spread to any number of commands. One caller publishes at most this many outcomes, and
 * leaves the rest to the reaper. */
#define PUBLISH_BUDGET 256

static const GoclCommandClass user_event_class = { .instance_size = sizeof (GoclCommand),
                                                   .noun = "user event" };

/* The engine lock guards all of these. */
static guint64 next_serial = 1;
static guint64 exit_serial = G_MAXUINT64; /* what was issued before exit() began no longer starts */
static guint n_pending;

/* The commands whose outcome is set and not yet published. They are listed, because recursion through a
 * chain of a million commands would overflow the stack. */
static GoclCommand *first_due, *last_due;
static gboolean reaper_is_called;

static void publish_queued (void);

static gboolean
has_outcome (GoclCommand *command)
{
  return command->outcome != GOCL_OUTCOME_PENDING;
}

/* Takes @failure. */
static void
set_outcome (GoclCommand *command, GoclOutcome outcome, GoclFailure *failure)
{
  command->outcome = outcome;
  command->failure = failure;
  if (G_UNLIKELY (failure != NULL) && (command->flags & GOCL_COMMAND_MAKES_VALUE) &&
      (outcome == GOCL_OUTCOME_CANCELLED ||
       (outcome == GOCL_OUTCOME_FAILED &&
        g_error_matches (failure->cause, GOCL_ERROR, GOCL_ERROR_OUT_OF_MEMORY))))
    failure->keeps_code = TRUE;

  /* A command that fails before it has started poisons its memory later, when its turn comes, so that
   * the writes before it are not affected. */
  if (command->stage >= GOCL_STAGE_STARTED &&
      (outcome == GOCL_OUTCOME_FAILED || outcome == GOCL_OUTCOME_DEPENDENCY_FAILED))
    gocl_hazards_poison_locked (command, failure);
}

static void
set_outcome_and_queue (GoclCommand *command, GoclOutcome outcome, GoclFailure *failure)
{
  set_outcome (command, outcome, failure);
  *(first_due == NULL ? &first_due : &last_due->next_due) = gocl_command_ref (command);
  last_due = command;
}

static void
fail_by_dependency (GoclCommand *command, GoclCommand *earlier)
{
  GoclFailure *failure = earlier->failure;

  if (has_outcome (command))
    return;

  /* Make a separate failure record if the cause had already been reported when the command was issued,
   * or came from a shared job such as a build. Each record needs a report of its own. */
  if (failure->reported_serial <= command->serial || earlier->klass->run_on_host != NULL)
    set_outcome_and_queue (command, GOCL_OUTCOME_DEPENDENCY_FAILED,
                           gocl_failure_new_take (g_error_copy (failure->cause)));
  else
    set_outcome_and_queue (command, GOCL_OUTCOME_DEPENDENCY_FAILED, gocl_failure_ref (failure));
}

static gboolean
has_thread (GoclCommand *command)
{
  return command->worker != NULL || command->klass->run_on_host != NULL;
}

/* A command that will not run ignores its wait list, but keeps its place in the order of its memory. */
static gboolean
can_start (GoclCommand *command)
{
  return command->stage == GOCL_STAGE_BLOCKED && command->n_holds == 0 &&
         (command->n_waits == 0 || has_outcome (command));
}

static void
advance (GoclCommand *command)
{
  if (!can_start (command))
    return;

  command->stage = GOCL_STAGE_READY;
  if (command->worker != NULL)
    gocl_worker_push_locked (command->worker, command);
  else if (command->klass->run_on_host != NULL)
    gocl_host_job_push_locked (command);
  else if (!has_outcome (command) && command->klass != &user_event_class)
    set_outcome_and_queue (command, GOCL_OUTCOME_SUCCEEDED, NULL);
}

static void
release_edge (GoclEdge *edge)
{
  if (edge->is_released)
    return;
  edge->is_released = TRUE;
  edge->follower->leaders[edge->leader_index] = NULL;
  if (edge->is_wait)
    edge->follower->n_waits--;
  else
    edge->follower->n_holds--;
  advance (edge->follower);
}

/* Makes room for one more item in an array of @n, whose first item was stored inside its command. */
static gpointer
grow (gpointer items, guint n, gsize item_size)
{
  if (n == 1)
    items = g_memdup2 (items, item_size);
  return n > 0 && (n & (n - 1)) == 0 ? g_realloc_n (items, 2 * (gsize) n, item_size) : items;
}

static void
add_edge (GoclCommand *earlier, GoclCommand *command, gboolean is_wait)
{
  /* The driver runs the commands of one queue in order, so an edge from a command in flight on the same
   * queue does not have to hold its follower back. */
  gboolean is_chained =
      earlier->stage == GOCL_STAGE_IN_FLIGHT && earlier->worker == command->worker;
  guint n = earlier->n_edges;

  if (is_chained && !is_wait)
    return;
  if (n > 0 && earlier->edges[n - 1].follower == command &&
      earlier->edges[n - 1].is_wait == is_wait)
    return;

  earlier->edges = grow (earlier->edges, n, sizeof (GoclEdge));
  earlier->edges[earlier->n_edges++] =
      (GoclEdge){ gocl_command_ref (command), is_wait, is_chained, command->n_leaders };
  if (is_chained)
    return;

  command->leaders = grow (command->leaders, command->n_leaders, sizeof (GoclCommand *));
  command->leaders[command->n_leaders++] = earlier;
  (*(is_wait ? &command->n_waits : &command->n_holds))++;
}

void
gocl_scheduler_follow_locked (GoclCommand *command, GoclCommand *earlier)
{
  if (earlier != command && earlier->stage != GOCL_STAGE_RETIRED)
    add_edge (earlier, command, FALSE);
}

static void
fail_by_loss (gpointer command, gpointer value G_GNUC_UNUSED, gpointer data)
{
  GoclDeviceState *device = data;

  if (!has_outcome (command))
    set_outcome_and_queue (command, GOCL_OUTCOME_FAILED,
                           gocl_failure_new_take (g_error_copy (device->loss)));
}

/* Orders @command with the barriers and markers of its queue, and fails it if its device is lost. */
static void
enter_queue (GoclCommand *command)
{
  GoclWorker *worker = command->worker;
  GList *link;

  if (worker->barrier != NULL)
    gocl_scheduler_follow_locked (command, worker->barrier);
  while ((command->flags & GOCL_COMMAND_MARKER) &&
         (link = g_queue_pop_head_link (&worker->open)) != NULL)
    gocl_scheduler_follow_locked (command, g_steal_pointer (&link->data));
  if (command->flags & GOCL_COMMAND_BARRIER)
    worker->barrier = command;

  if (G_UNLIKELY (worker->device->pending != NULL))
    {
      g_hash_table_add (worker->device->pending, command);
      if (worker->device->loss != NULL)
        fail_by_loss (command, NULL, worker->device);
    }

  command->open_link.data = command;
  g_queue_push_tail_link (&worker->open, &command->open_link);
}

static void
leave_queue (GoclCommand *command)
{
  if (command->open_link.data != NULL)
    g_queue_unlink (&command->worker->open, &command->open_link);
  if (command->worker->barrier == command)
    command->worker->barrier = NULL;
  if (G_UNLIKELY (command->worker->device->pending != NULL))
    g_hash_table_remove (command->worker->device->pending, command);
}

static void
release_command (gpointer data)
{
  g_autoptr (GoclCommand) command = data;

  gocl_command_release (command);
}

static void
retire (GoclCommand *command)
{
  command->stage = GOCL_STAGE_RETIRED;
  n_pending--;

  if (command->worker != NULL)
    leave_queue (command);
  gocl_hazards_leave_locked (command);
  for (guint i = 0; i < command->n_accesses; i++)
    gocl_memory_unuse_locked (command->accesses[i].memory);

  for (guint i = 0; i < command->n_edges; i++)
    {
      release_edge (&command->edges[i]);
      gocl_command_unref_locked (command->edges[i].follower);
    }
  if (command->n_edges > 1)
    g_free (command->edges);
  command->edges = NULL;
  command->n_edges = 0;

  gocl_after_unlock (release_command, command);
}

/* Notifies the waiters of the outcome, and passes a failure on to the commands that wait for it. */
static void
publish_outcome (GoclCommand *command)
{
  GList *link;

  if (command->is_published)
    return;
  g_atomic_int_set (&command->is_published, TRUE);

  while ((link = g_queue_pop_head_link (&command->waiters)) != NULL)
    {
      GoclWaiter *waiter = g_steal_pointer (&link->data);

      waiter->notify_locked (waiter);
    }

  for (guint i = 0; command->failure != NULL && i < command->n_edges; i++)
    if (command->edges[i].is_wait)
      fail_by_dependency (command->edges[i].follower, command);

  advance (command);
  if (command->stage == GOCL_STAGE_READY && !has_thread (command))
    retire (command);
}

static void
publish_on_reaper (gpointer data G_GNUC_UNUSED)
{
  gocl_lock ();
  reaper_is_called = FALSE;
  publish_queued ();
  gocl_unlock ();
}

static void
call_reaper (gpointer data)
{
  gocl_reaper_add (publish_on_reaper, data);
}

static void
publish_queued (void)
{
  for (guint i = 0; first_due != NULL && i < PUBLISH_BUDGET; i++)
    {
      GoclCommand *command = first_due;

      first_due = command->next_due;
      publish_outcome (command);
      gocl_command_unref_locked (command);
    }

  if (first_due != NULL && !reaper_is_called)
    {
      reaper_is_called = TRUE;
      gocl_after_unlock (call_reaper, NULL);
    }
}

static gboolean
check_unmapped (GoclCommand *command, GError **error)
{
  for (guint i = 0; i < command->n_accesses; i++)
    {
      GoclAccess *access = &command->accesses[i];
      GoclMemory *root = gocl_memory_get_root (access->memory);

      if (root->check_access_locked != NULL &&
          !root->check_access_locked (access->memory, access->mode != GOCL_ACCESS_READ, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
check (GoclCommand *command, gsize n_wait, GError **error)
{
  if (!gocl_fork_check (error))
    return FALSE;
  if (command->validation_error != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&command->validation_error));
      return FALSE;
    }
  if (n_wait > GOCL_MAX_WAIT_LIST)
    return gocl_fail (error, GOCL_ERROR_TOO_LARGE,
                      "A wait list of %" G_GSIZE_FORMAT " events is too long: the limit is %u",
                      n_wait, GOCL_MAX_WAIT_LIST);
  if (n_pending >= GOCL_MAX_PENDING_COMMANDS)
    return gocl_fail (
        error, GOCL_ERROR_TOO_LARGE,
        "Too many commands are pending: the limit is %u. Wait for some before issuing more",
        GOCL_MAX_PENDING_COMMANDS);

  for (guint i = 0; i < command->n_accesses; i++)
    if (!gocl_memory_check_open (command->accesses[i].memory, error))
      return FALSE;
  if (command->klass->admit_locked != NULL)
    return command->klass->admit_locked (command, error);
  return check_unmapped (command, error);
}

static void
note_exit (void)
{
  if (G_UNLIKELY (gocl_shutdown_has_begun ()) && exit_serial == G_MAXUINT64)
    exit_serial = next_serial;
}

static void
wait_for (GoclCommand *command, GoclCommand *earlier)
{
  if (!earlier->is_published)
    add_edge (earlier, command, TRUE);
  else if (earlier->failure != NULL)
    fail_by_dependency (command, earlier);
}

static void
enter (GoclCommand *command, GoclCommand *const *wait, gsize n_wait)
{
  note_exit ();
  gocl_command_ref (command);
  command->serial = next_serial++;
  command->stage = GOCL_STAGE_BLOCKED;
  n_pending++;

  if (command->prerequisite != NULL)
    wait_for (command, command->prerequisite);
  for (gsize i = 0; i < n_wait; i++)
    wait_for (command, wait[i]);

  if (command->worker != NULL)
    enter_queue (command);
  gocl_hazards_enter_locked (command);
  gocl_arbiter_enter_locked (command);
  for (guint i = 0; i < command->n_accesses; i++)
    {
      GoclAccess *access = &command->accesses[i];

      gocl_memory_use_locked (access->memory);
      if ((access->mode & GOCL_ACCESS_WRITING) && command->worker != NULL &&
          command->worker->device->context == access->memory->context &&
          access->memory->home != command->worker->device->index)
        g_atomic_int_set (&access->memory->home, command->worker->device->index);
    }
}

/* Ends a command that never enters the order: it is invalid, or was cancelled before it was issued.
 * Takes @error, which is NULL in the second case. */
static void
reject (GoclCommand *command, GError *error)
{
  command->serial = next_serial++;
  command->stage = GOCL_STAGE_RETIRED;
  if (error != NULL)
    set_outcome (command, GOCL_OUTCOME_FAILED, gocl_failure_new_take (error));
  publish_outcome (command);
  gocl_after_unlock (release_command, gocl_command_ref (command));
}

static void
start_and_unlock (GoclCommand *command, GoclSubmitFlags flags)
{
  gboolean only_if_brief = !(flags & GOCL_SUBMIT_RUN_INLINE);
  gboolean may_run_inline = (flags & (GOCL_SUBMIT_RUN_INLINE | GOCL_SUBMIT_RUN_INLINE_IF_BRIEF)) &&
                            can_start (command) && !has_outcome (command);

  if (may_run_inline && command->worker != NULL &&
      gocl_worker_can_execute_locked (command->worker, command, only_if_brief))
    gocl_worker_execute_and_unlock (command->worker, command, only_if_brief);
  else if (may_run_inline && !only_if_brief && command->klass->run_on_host != NULL)
    gocl_host_job_execute_and_unlock (command);
  else
    {
      advance (command);
      publish_queued ();
      gocl_unlock ();
    }
}

gboolean
gocl_scheduler_submit (GoclCommand *command,
                       GoclCommand *const *wait,
                       gsize n_wait,
                       GoclSubmitFlags flags,
                       GError **error)
{
  gboolean keeps_error = (flags & GOCL_SUBMIT_KEEP_ERROR) != 0;
  GError *kept = NULL;

  gocl_shutdown_watch ();
  gocl_lock ();
  if (!has_outcome (command) && check (command, n_wait, keeps_error ? &kept : error))
    {
      enter (command, wait, n_wait);
      start_and_unlock (command, flags);
      return TRUE;
    }

  if (keeps_error)
    {
      reject (command, kept);
      publish_queued ();
    }
  gocl_unlock ();
  return keeps_error;
}

GoclCommand *
gocl_scheduler_new_user_event (void)
{
  GoclCommand *event = gocl_command_new (&user_event_class, 0);

  /* The limit of pending commands does not apply, because making a user event cannot fail. */
  gocl_lock ();
  enter (event, NULL, 0);
  advance (event);
  gocl_unlock ();
  return event;
}

gboolean
gocl_scheduler_complete (GoclCommand *event, GError *error)
{
  g_autoptr (GError) unused = error;
  gboolean is_first;

  gocl_lock ();
  is_first = !has_outcome (event);
  if (is_first && error != NULL)
    set_outcome (event, GOCL_OUTCOME_FAILED, gocl_failure_new_take (g_steal_pointer (&unused)));
  else if (is_first)
    set_outcome (event, GOCL_OUTCOME_SUCCEEDED, NULL);
  publish_outcome (event);
  publish_queued ();
  gocl_unlock ();
  return is_first;
}

static GoclFailure *
new_cancellation (void)
{
  return gocl_failure_new_take (
      g_error_new_literal (G_IO_ERROR, G_IO_ERROR_CANCELLED, "Operation was cancelled"));
}

void
gocl_scheduler_cancel_locked (GoclCommand *command)
{
  if (has_outcome (command))
    return;
  if (command->stage >= GOCL_STAGE_STARTED && (command->flags & GOCL_COMMAND_BORROWS_HOST))
    {
      command->cancel_is_deferred = TRUE;
      return;
    }

  set_outcome (command, GOCL_OUTCOME_CANCELLED, new_cancellation ());
  publish_outcome (command);
  publish_queued ();
}

void
gocl_scheduler_cancel (GoclCommand *command)
{
  gocl_lock ();
  gocl_scheduler_cancel_locked (command);
  gocl_unlock ();
}

void
gocl_scheduler_lose_device_locked (GoclDeviceState *device)
{
  /* The earlier commands of a local device are failed by its driver. */
  if (device->pending == NULL)
    device->pending = g_hash_table_new (NULL, NULL);
  g_hash_table_foreach (device->pending, fail_by_loss, device);
  publish_queued ();
}

gboolean
gocl_scheduler_report (GoclCommand *command, gboolean mark_reported, GError **error)
{
  GoclFailure *failure = command->failure;

  if (command->outcome == GOCL_OUTCOME_SUCCEEDED)
    return TRUE;

  /* A cancellation or a user event says nothing about the commands that failed because of it. */
  if (mark_reported && command->outcome != GOCL_OUTCOME_CANCELLED &&
      command->klass != &user_event_class)
    {
      gocl_lock ();
      failure->reported_serial = MIN (failure->reported_serial, next_serial);
      gocl_unlock ();
    }

  if (command->outcome == GOCL_OUTCOME_DEPENDENCY_FAILED)
    g_set_error (error, failure->keeps_code ? failure->cause->domain : GOCL_ERROR,
                 failure->keeps_code ? failure->cause->code : GOCL_ERROR_DEPENDENCY,
                 "The %s depends on an operation that failed: %s", command->klass->noun,
                 failure->cause->message);
  else
    g_propagate_error (error, g_error_copy (failure->cause));
  return FALSE;
}

void
gocl_scheduler_add_waiter_locked (GoclCommand *command, GoclWaiter *waiter)
{
  if (command->is_published)
    {
      waiter->notify_locked (waiter);
      return;
    }
  waiter->link.data = waiter;
  g_queue_push_tail_link (&command->waiters, &waiter->link);
}

gboolean
gocl_scheduler_remove_waiter_locked (GoclCommand *command, GoclWaiter *waiter)
{
  if (waiter->link.data == NULL)
    return FALSE;
  g_queue_unlink (&command->waiters, &waiter->link);
  waiter->link.data = NULL;
  return TRUE;
}

static void
inherit_failure (GoclCommand *command)
{
  GoclFailure *failure = has_outcome (command) ? NULL : gocl_hazards_find_failure_locked (command);

  if (failure != NULL)
    set_outcome (command, GOCL_OUTCOME_DEPENDENCY_FAILED, gocl_failure_ref (failure));
}

gboolean
gocl_scheduler_start_locked (GoclCommand *command)
{
  note_exit ();
  if (G_UNLIKELY (exit_serial != G_MAXUINT64) && command->serial < exit_serial &&
      !has_outcome (command))
    set_outcome (command, GOCL_OUTCOME_CANCELLED, new_cancellation ());

  command->stage = GOCL_STAGE_STARTED;
  /* It has failed already if its device is lost. */
  if (command->outcome == GOCL_OUTCOME_DEPENDENCY_FAILED ||
      command->outcome == GOCL_OUTCOME_FAILED ||
      (command->outcome == GOCL_OUTCOME_CANCELLED && (command->flags & GOCL_COMMAND_MAKES_VALUE)))
    gocl_hazards_poison_locked (command, command->failure);
  inherit_failure (command);
  if (!has_outcome (command))
    return TRUE;

  publish_outcome (command);
  publish_queued ();
  return FALSE;
}

/* Takes @error. It may come after a cancellation, and poisons the memory even then. */
static void
fail (GoclCommand *command, GError *error)
{
  g_autoptr (GoclFailure) failure = gocl_failure_new_take (error);

  if (!has_outcome (command))
    set_outcome (command, GOCL_OUTCOME_FAILED, g_steal_pointer (&failure));
  else if (command->outcome == GOCL_OUTCOME_CANCELLED)
    gocl_hazards_poison_locked (command, failure);
}

void
gocl_scheduler_fail_locked (GoclCommand *command, GError *error)
{
  fail (command, error);
  publish_outcome (command);
  publish_queued ();
}

void
gocl_scheduler_mark_in_flight_locked (GoclCommand *command, gboolean has_run, GError *error)
{
  if (error != NULL)
    fail (command, error);
  else if (has_run && command->outcome != GOCL_OUTCOME_DEPENDENCY_FAILED)
    gocl_hazards_unpoison_locked (command);
  if (has_outcome (command))
    publish_outcome (command);

  command->stage = GOCL_STAGE_IN_FLIGHT;
  for (guint i = 0; i < command->n_edges; i++)
    {
      GoclCommand *follower = command->edges[i].follower;

      if (follower->stage == GOCL_STAGE_BLOCKED && follower->worker == command->worker)
        release_edge (&command->edges[i]);
    }
  publish_queued ();
}

void
gocl_scheduler_finish_locked (GoclCommand *command, GError *error)
{
  /* The driver may have had it behind a command that failed there. */
  inherit_failure (command);
  if (error != NULL)
    fail (command, error);

  if (!has_outcome (command) && command->cancel_is_deferred)
    set_outcome (command, GOCL_OUTCOME_CANCELLED, new_cancellation ());
  else if (!has_outcome (command))
    set_outcome (command, GOCL_OUTCOME_SUCCEEDED, NULL);

  /* This is repeated, because a command ahead of it in the driver may have failed in the meantime. */
  if (command->outcome == GOCL_OUTCOME_SUCCEEDED)
    gocl_hazards_unpoison_locked (command);

  publish_outcome (command);
  retire (command);
  publish_queued ();
}
