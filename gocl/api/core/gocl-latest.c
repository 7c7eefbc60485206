/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/gocl-latest.h"

#include "gocl/engine/gocl-scheduler.h"
#include "gocl/engine/gocl-task.h"

/**
 * GoclLatest:
 *
 * Lets one request run at a time, and keeps only the newest of those that wait.
 *
 * It suits a preview that follows a slider. The request that runs is never interrupted, so frames
 * keep appearing while the input changes, and the last frame is always for the last input.
 *
 * Each request calls gocl_latest_acquire(), does its work if that succeeds, and then calls
 * gocl_latest_release(). Any thread may do so.
 *
 * Since: 1.1
 */

/* A request is a user event, which succeeds when the turn is the request's. */
struct _GoclLatest
{
  GObject parent_instance;

  GMutex mutex;         /* guards the rest */
  GoclCommand *holder;  /* the request that has the turn, or NULL */
  GoclCommand *waiting; /* or NULL */
};

G_DEFINE_FINAL_TYPE (GoclLatest, gocl_latest, G_TYPE_OBJECT)

static void
gocl_latest_finalize (GObject *object)
{
  GoclLatest *self = GOCL_LATEST (object);

  /* A request that waits holds @self, so none is left. */
  g_clear_pointer (&self->holder, gocl_command_unref);
  g_mutex_clear (&self->mutex);

  G_OBJECT_CLASS (gocl_latest_parent_class)->finalize (object);
}

static void
gocl_latest_class_init (GoclLatestClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = gocl_latest_finalize;
}

static void
gocl_latest_init (GoclLatest *self)
{
  g_mutex_init (&self->mutex);
}

/**
 * gocl_latest_new:
 *
 * Makes an object whose turn is free.
 *
 * Returns: (transfer full): the object
 *
 * Since: 1.1
 */
GoclLatest *
gocl_latest_new (void)
{
  return g_object_new (GOCL_TYPE_LATEST, NULL);
}

static void
pass_turn_locked (GoclLatest *self)
{
  g_clear_pointer (&self->holder, gocl_command_unref);
  self->holder = g_steal_pointer (&self->waiting);
  if (self->holder != NULL)
    gocl_scheduler_complete (self->holder, NULL);
}

static void
refuse_waiting_locked (GoclLatest *self)
{
  g_autoptr (GoclCommand) request = g_steal_pointer (&self->waiting);

  if (request != NULL)
    gocl_scheduler_complete (request,
                             g_error_new_literal (G_IO_ERROR, G_IO_ERROR_CANCELLED,
                                                  "A newer request has replaced this one"));
}

static GoclCommand *
add_request (GoclLatest *self, GCancellable *cancellable)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);
  GoclCommand *request = gocl_scheduler_new_user_event ();

  if (g_cancellable_is_cancelled (cancellable))
    {
      gocl_scheduler_cancel (request);
      return request;
    }

  refuse_waiting_locked (self);
  self->waiting = gocl_command_ref (request);
  if (self->holder == NULL)
    pass_turn_locked (self);
  return request;
}

/* The wait for @request has failed, though the turn may have come to it meanwhile. */
static void
withdraw_request (GoclLatest *self, GoclCommand *request)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  if (self->holder == request)
    pass_turn_locked (self);
  else if (self->waiting == request)
    refuse_waiting_locked (self);
}

static void
on_request_ended (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (GTask) task = data;
  GError *error = NULL;

  if (gocl_command_finish (source, on_request_ended, result, &error) != NULL)
    g_task_return_boolean (task, TRUE);
  else
    {
      withdraw_request (GOCL_LATEST (source), g_task_get_task_data (task));
      g_task_return_error (task, error);
    }
}

/**
 * gocl_latest_acquire:
 * @self: a #GoclLatest
 * @cancellable: (nullable): a #GCancellable
 * @callback: (scope async): called when the request has the turn, or will not get it
 * @user_data: data for @callback
 *
 * Asks for the turn. If another request is waiting for it, that one fails with
 * %G_IO_ERROR_CANCELLED.
 *
 * Since: 1.1
 */
void
gocl_latest_acquire (GoclLatest *self,
                     GCancellable *cancellable,
                     GAsyncReadyCallback callback,
                     gpointer user_data)
{
  GoclCommand *request;
  GTask *task;

  g_return_if_fail (GOCL_IS_LATEST (self));

  request = add_request (self, cancellable);
  task = g_task_new (self, cancellable, callback, user_data);
  g_task_set_source_tag (task, gocl_latest_acquire);
  g_task_set_check_cancellable (task, FALSE);
  g_task_set_task_data (task, request, (GDestroyNotify) gocl_command_unref);
  gocl_command_wait_async (request, self, on_request_ended, cancellable, on_request_ended, task);
}

/**
 * gocl_latest_acquire_finish:
 * @self: a #GoclLatest
 * @result: the result given to the callback
 * @error: return location for an error
 *
 * Finishes gocl_latest_acquire().
 *
 * Returns: whether the request has the turn, and so must call gocl_latest_release()
 *
 * Since: 1.1
 */
gboolean
gocl_latest_acquire_finish (GoclLatest *self, GAsyncResult *result, GError **error)
{
  return gocl_task_claim (self, gocl_latest_acquire, result, error) &&
         g_task_propagate_boolean (G_TASK (result), error);
}

/**
 * gocl_latest_acquire_sync:
 * @self: a #GoclLatest
 * @cancellable: (nullable): a #GCancellable
 * @error: return location for an error
 *
 * The blocking form of gocl_latest_acquire().
 *
 * Returns: whether the request has the turn, and so must call gocl_latest_release()
 *
 * Since: 1.1
 */
gboolean
gocl_latest_acquire_sync (GoclLatest *self, GCancellable *cancellable, GError **error)
{
  g_autoptr (GoclCommand) request = NULL;

  g_return_val_if_fail (GOCL_IS_LATEST (self), FALSE);

  request = add_request (self, cancellable);
  if (gocl_command_wait_sync (request, cancellable, error))
    return TRUE;
  withdraw_request (self, request);
  return FALSE;
}

/**
 * gocl_latest_release:
 * @self: a #GoclLatest
 * @error: return location for an error
 *
 * Ends the turn, and gives it to the request that is waiting.
 *
 * Returns: %FALSE if no request had the turn
 *
 * Since: 1.1
 */
gboolean
gocl_latest_release (GoclLatest *self, GError **error)
{
  g_autoptr (GMutexLocker) locker = NULL;

  g_return_val_if_fail (GOCL_IS_LATEST (self), FALSE);

  locker = g_mutex_locker_new (&self->mutex);
  if (self->holder == NULL)
    return gocl_invalid (error, "No request has the turn, so there is nothing to release");
  pass_turn_locked (self);
  return TRUE;
}

/**
 * gocl_latest_is_busy:
 * @self: a #GoclLatest
 *
 * Tells whether the turn is taken.
 *
 * Returns: whether a request has the turn
 *
 * Since: 1.1
 */
gboolean
gocl_latest_is_busy (GoclLatest *self)
{
  g_autoptr (GMutexLocker) locker = NULL;

  g_return_val_if_fail (GOCL_IS_LATEST (self), FALSE);

  locker = g_mutex_locker_new (&self->mutex);
  return self->holder != NULL;
}
