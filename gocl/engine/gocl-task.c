/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/engine/gocl-task.h"

#include "gocl/engine/gocl-scheduler.h"
#include "gocl/engine/gocl-thread-call.h"
#include "gocl/engine/gocl-worker.h"
#include "gocl/util/gocl-completion-source.h"
#include "gocl/util/gocl-event-count.h"
#include "gocl/util/gocl-fork.h"
#include "gocl/util/gocl-interrupt-private.h"
#include "gocl/util/gocl-lock.h"

/* One wait for one command. It is notified exactly once: by the outcome, or by its cancellable. */
typedef struct
{
  GoclWaiter waiter;
  GoclCommand *command;
  gboolean owns_command; /* cancelling cancels the command */
  GCancellable *cancellable;
  gulong handler;
  gboolean is_abandoned; /* engine lock */
} Wait;

typedef struct
{
  Wait wait;
  GoclEventCount *event_count;
  gint is_notified; /* atomic */
} SyncWait;

/* The data of its task. It holds the task in turn, until it is delivered. */
typedef struct
{
  Wait wait;
  GoclCompletion completion;
  GoclCompletionSource *completions;
  GTask *task;
  gboolean reports_failure; /* the application learns of a failure through it */
} TaskWait;

static void
on_cancelled (GCancellable *cancellable G_GNUC_UNUSED, gpointer data)
{
  Wait *wait = data;

  gocl_lock ();
  if (wait->owns_command)
    gocl_scheduler_cancel_locked (wait->command);
  else if (gocl_scheduler_remove_waiter_locked (wait->command, &wait->waiter))
    {
      wait->is_abandoned = TRUE;
      wait->waiter.notify_locked (&wait->waiter);
    }
  gocl_unlock ();
}

/* The handler is connected first, because the wait may end on another thread once it is added. */
static void
begin (Wait *wait)
{
  if (wait->cancellable != NULL)
    wait->handler =
        g_cancellable_connect (wait->cancellable, G_CALLBACK (on_cancelled), wait, NULL);

  gocl_lock ();
  wait->is_abandoned = !wait->owns_command && g_cancellable_is_cancelled (wait->cancellable);
  if (wait->is_abandoned)
    wait->waiter.notify_locked (&wait->waiter);
  else
    gocl_scheduler_add_waiter_locked (wait->command, &wait->waiter);
  gocl_unlock ();
}

/* A command that has failed before its start keeps its place in the order, but will never need the
 * application's memory. */
static void
return_unused_memory (GoclCommand *command)
{
  gboolean is_unused;

  if (g_atomic_pointer_get (&command->borrowed) == NULL)
    return;
  gocl_lock ();
  is_unused = command->is_published &&
              (command->stage < GOCL_STAGE_STARTED || command->stage == GOCL_STAGE_RETIRED);
  gocl_unlock ();
  if (is_unused)
    gocl_command_return_borrowed (command);
}

static gboolean
end (Wait *wait, gboolean mark_reported, GError **error)
{
  return_unused_memory (wait->command);
  if (wait->handler != 0)
    g_cancellable_disconnect (wait->cancellable, wait->handler);

  /* As everywhere in GIO, cancelling wins until the result is delivered. */
  if (wait->is_abandoned || g_cancellable_is_cancelled (wait->cancellable))
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_CANCELLED, "Operation was cancelled");
      return FALSE;
    }
  return gocl_scheduler_report (wait->command, mark_reported, error);
}

static void
notify_thread (GoclWaiter *waiter)
{
  SyncWait *self = (SyncWait *) waiter;

  gocl_after_unlock ((GDestroyNotify) gocl_event_count_notify, self->event_count);
  g_atomic_int_set (&self->is_notified, TRUE);
}

static gboolean
wait_sync (GoclCommand *command, gboolean owns_command, GCancellable *cancellable, GError **error)
{
  static _Thread_local GoclSpin spin = { .predicts = TRUE };
  SyncWait self = { .wait = { .waiter.notify_locked = notify_thread,
                              .command = command,
                              .owns_command = owns_command,
                              .cancellable = cancellable } };
  gboolean is_interrupted = FALSE;
  gint64 deadline = 0;

  if (!gocl_command_is_published (command))
    gocl_worker_help (command);
  if (gocl_command_is_published (command))
    return end (&self.wait, TRUE, error);

  self.event_count = gocl_event_count_acquire ();
  begin (&self.wait);
  for (;;)
    {
      guint count = gocl_event_count_prepare_wait (self.event_count);

      if (g_atomic_int_get (&self.is_notified))
        break;
      gocl_thread_call_run_pending (self.event_count);
      if (gocl_interrupt_poll (&deadline) && !is_interrupted)
        {
          is_interrupted = TRUE;
          on_cancelled (NULL, &self.wait);
        }
      gocl_event_count_wait (self.event_count, count, &spin, deadline);
    }
  gocl_event_count_release (self.event_count);
  return end (&self.wait, TRUE, error);
}

gboolean
gocl_command_run_sync (GoclCommand *command, GCancellable *cancellable, GError **error)
{
  /* A thread that is inside the driver cannot return promptly when it is cancelled. */
  GoclSubmitFlags flags = cancellable == NULL && !gocl_interrupt_is_enabled ()
                              ? GOCL_SUBMIT_RUN_INLINE
                              : GOCL_SUBMIT_RUN_INLINE_IF_BRIEF;

  return !g_cancellable_set_error_if_cancelled (cancellable, error) &&
         gocl_scheduler_submit (command, NULL, 0, flags, error) &&
         wait_sync (command, TRUE, cancellable, error);
}

gboolean
gocl_command_wait_sync (GoclCommand *command, GCancellable *cancellable, GError **error)
{
  if (!gocl_command_is_published (command) && !gocl_fork_check (error))
    return FALSE;
  return wait_sync (command, FALSE, cancellable, error);
}

/* Ties a command to a cancellable until the command's outcome is published. */
typedef struct
{
  GoclWaiter waiter;
  GCancellable *cancellable;
  gulong handler;
} Connection;

static void
cancel_command (GCancellable *cancellable G_GNUC_UNUSED, gpointer command)
{
  gocl_scheduler_cancel (command);
}

/* This may run inside the handler, where g_cancellable_disconnect() would deadlock. The handler holds
 * its own reference to the command, so nothing needs to wait for it. */
static void
disconnect (gpointer data)
{
  g_autofree Connection *self = data;

  g_clear_signal_handler (&self->handler, self->cancellable);
  g_object_unref (self->cancellable);
}

static void
disconnect_after_unlock (GoclWaiter *waiter)
{
  gocl_after_unlock (disconnect, waiter);
}

void
gocl_command_cancel_with (GoclCommand *command, GCancellable *cancellable)
{
  Connection *self;

  if (cancellable == NULL)
    return;
  self = g_new0 (Connection, 1);
  self->waiter.notify_locked = disconnect_after_unlock;
  self->cancellable = g_object_ref (cancellable);
  self->handler =
      g_cancellable_connect (cancellable, G_CALLBACK (cancel_command), gocl_command_ref (command),
                             (GDestroyNotify) gocl_command_unref);
  gocl_lock ();
  gocl_scheduler_add_waiter_locked (command, &self->waiter);
  gocl_unlock ();
}

static void
notify_context (GoclWaiter *waiter)
{
  TaskWait *self = (TaskWait *) waiter;

  gocl_completion_source_post_locked (self->completions, &self->completion);
}

static void
deliver (GoclCompletion *completion)
{
  TaskWait *self = G_STRUCT_MEMBER_P (completion, -G_STRUCT_OFFSET (TaskWait, completion));
  g_autoptr (GTask) task = g_steal_pointer (&self->task);
  GError *error = NULL;

  if (end (&self->wait, self->reports_failure, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

GTask *
gocl_task_new (gpointer source_object,
               gpointer source_tag,
               const gchar *name,
               GCancellable *cancellable,
               GAsyncReadyCallback callback,
               gpointer user_data)
{
  GTask *task = g_task_new (source_object, cancellable, callback, user_data);

  (g_task_set_source_tag) (task, source_tag);
  (g_task_set_name) (task, name);
  g_task_set_check_cancellable (task, FALSE);
  return task;
}

static void
free_task_wait (gpointer data)
{
  TaskWait *self = data;

  gocl_command_unref (self->wait.command);
  g_free (self);
}

static void
wait_async (GoclCommand *command,
            gboolean owns_command,
            gboolean reports_failure,
            gpointer source_object,
            gpointer source_tag,
            const gchar *name,
            GCancellable *cancellable,
            GAsyncReadyCallback callback,
            gpointer user_data)
{
  g_autoptr (GoclCommand) refused = NULL;
  TaskWait *self;

  /* A task would hold its memory until a main loop runs, and there may be none. */
  if (callback == NULL)
    {
      if (owns_command)
        gocl_command_cancel_with (command, cancellable);
      return;
    }

  /* A command of the parent never ends in a forked child. Any new one fails there, and says why. */
  if (G_UNLIKELY (gocl_fork_is_child ()) && !gocl_command_is_published (command))
    {
      command = refused = gocl_command_new_join ();
      gocl_scheduler_submit (refused, NULL, 0, GOCL_SUBMIT_KEEP_ERROR, NULL);
    }

  self = g_new0 (TaskWait, 1);
  self->wait = (Wait){ .waiter.notify_locked = notify_context,
                       .command = gocl_command_ref (command),
                       .owns_command = owns_command,
                       .cancellable = cancellable };
  self->completion.deliver = deliver;
  self->reports_failure = reports_failure;
  self->task = gocl_task_new (source_object, source_tag, name, cancellable, callback, user_data);
  g_task_set_task_data (self->task, self, free_task_wait);
  self->completions =
      gocl_completion_source_expect (g_task_get_context (self->task), command->is_worth_polling);
  begin (&self->wait);
}

void
gocl_command_run_named (GoclCommand *command,
                        gpointer source_object,
                        gpointer source_tag,
                        const gchar *name,
                        GCancellable *cancellable,
                        GAsyncReadyCallback callback,
                        gpointer user_data)
{
  /* The device works while the task is made. */
  if (g_cancellable_is_cancelled (cancellable))
    gocl_scheduler_cancel (command);
  gocl_scheduler_submit (command, NULL, 0, GOCL_SUBMIT_KEEP_ERROR, NULL);
  wait_async (command, TRUE, TRUE, source_object, source_tag, name, cancellable, callback,
              user_data);
}

void
gocl_command_wait_named (GoclCommand *command,
                         gpointer source_object,
                         gpointer source_tag,
                         const gchar *name,
                         GCancellable *cancellable,
                         GAsyncReadyCallback callback,
                         gpointer user_data)
{
  wait_async (command, FALSE, TRUE, source_object, source_tag, name, cancellable, callback,
              user_data);
}

void
gocl_command_observe (GoclCommand *command,
                      gpointer source_object,
                      gpointer source_tag,
                      GAsyncReadyCallback callback,
                      gpointer user_data)
{
  wait_async (command, FALSE, FALSE, source_object, source_tag, G_STRFUNC, NULL, callback,
              user_data);
}

gboolean
gocl_task_claim (gpointer source_object, gpointer source_tag, GAsyncResult *result, GError **error)
{
  if (g_task_is_valid (result, source_object) && g_async_result_is_tagged (result, gocl_task_claim))
    return gocl_invalid (error, "The result has been finished before");
  if (!g_task_is_valid (result, source_object) || !g_async_result_is_tagged (result, source_tag))
    return gocl_invalid (error, "The result belongs to another call");

  (g_task_set_source_tag) (G_TASK (result), gocl_task_claim);
  return TRUE;
}

GoclCommand *
gocl_command_finish (gpointer source_object,
                     gpointer source_tag,
                     GAsyncResult *result,
                     GError **error)
{
  if (!gocl_task_claim (source_object, source_tag, result, error) ||
      !g_task_propagate_boolean (G_TASK (result), error))
    return NULL;
  return ((TaskWait *) g_task_get_task_data (G_TASK (result)))->wait.command;
}
