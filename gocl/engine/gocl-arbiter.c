/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/engine/gocl-arbiter.h"

#include "gocl/engine/gocl-worker.h"
#include "gocl/util/gocl-lock.h"

static _Thread_local gint thread_priority;

/* The engine lock guards both. */
static gboolean priorities_are_used; /* until then, nothing needs to be compared */
static GQueue active_workers;        /* those that have commands ready or in flight */

gint
gocl_arbiter_get_thread_priority (void)
{
  return thread_priority;
}

void
gocl_arbiter_set_thread_priority (gint priority)
{
  thread_priority = priority;
}

static void
wake_yielding_workers (void)
{
  for (GList *link = active_workers.head; link != NULL; link = link->next)
    {
      GoclWorker *worker = link->data;

      if (worker->is_yielding)
        gocl_after_unlock ((GDestroyNotify) gocl_event_count_notify, worker->event_count);
      worker->is_yielding = FALSE;
    }
}

static void
change_priority (GoclCommand *command, gint priority)
{
  gboolean is_ready =
      command->ready_link.data != NULL && gocl_ready_list_remove (&command->worker->ready, command);

  command->priority = priority;
  if (is_ready)
    {
      gocl_ready_list_add (&command->worker->ready, command);
      wake_yielding_workers ();
    }
}

/* Raises all that @command waits for to its priority. It does not recurse, since chains are long. */
static void
raise_leaders (GoclCommand *command)
{
  g_autoptr (GPtrArray) raised = NULL;
  gint priority = command->priority;

  for (;;)
    {
      for (guint i = 0; i < command->n_leaders; i++)
        {
          GoclCommand *leader = command->leaders[i];

          if (leader == NULL || leader->priority <= priority)
            continue;
          change_priority (leader, priority);
          if (raised == NULL)
            raised = g_ptr_array_new ();
          g_ptr_array_add (raised, leader);
        }
      if (raised == NULL || raised->len == 0)
        return;
      command = g_ptr_array_steal_index_fast (raised, raised->len - 1);
    }
}

void
gocl_arbiter_enter_locked (GoclCommand *command)
{
  command->priority = thread_priority;
  if (command->priority == G_PRIORITY_DEFAULT && command->worker != NULL)
    command->priority = g_atomic_int_get (&command->worker->priority);

  if (G_UNLIKELY (command->priority != G_PRIORITY_DEFAULT))
    priorities_are_used = TRUE;
  if (G_UNLIKELY (priorities_are_used))
    raise_leaders (command);
}

void
gocl_arbiter_set_priority_locked (GoclCommand *command, gint priority)
{
  for (guint i = 0; i < command->n_edges; i++)
    if (!command->edges[i].is_released)
      priority = MIN (priority, command->edges[i].follower->priority);

  priorities_are_used = TRUE;
  change_priority (command, priority);
  raise_leaders (command);
}

void
gocl_arbiter_add_worker_locked (GoclWorker *worker)
{
  if (worker->active_link.data != NULL)
    return;
  worker->active_link.data = worker;
  g_queue_push_tail_link (&active_workers, &worker->active_link);
}

void
gocl_arbiter_update_worker_locked (GoclWorker *worker)
{
  if (worker->in_flight.head == NULL)
    worker->priority_in_flight = G_MAXINT;

  if (G_UNLIKELY (priorities_are_used))
    {
      worker->priority_in_flight = G_MAXINT;
      for (GoclCommand *command = worker->in_flight.head; command != NULL; command = command->next)
        worker->priority_in_flight = MIN (worker->priority_in_flight, command->priority);
      wake_yielding_workers ();
    }

  if (worker->in_flight.head == NULL && gocl_ready_list_peek (&worker->ready) == NULL &&
      g_steal_pointer (&worker->active_link.data) != NULL)
    g_queue_unlink (&active_workers, &worker->active_link);
}

static gboolean
has_more_urgent (GoclWorker *worker, gint priority)
{
  GoclCommand *first = gocl_ready_list_peek (&worker->ready);

  return worker->priority_in_flight < priority || (first != NULL && first->priority < priority);
}

gboolean
gocl_arbiter_must_yield_locked (GoclCommand *command)
{
  GoclWorker *worker = command->worker;

  if (G_LIKELY (!priorities_are_used))
    return FALSE;

  for (GList *link = active_workers.head; link != NULL; link = link->next)
    {
      GoclWorker *other = link->data;

      if (other != worker && other->device->info->id == worker->device->info->id &&
          has_more_urgent (other, command->priority))
        return worker->is_yielding = TRUE;
    }
  return FALSE;
}
