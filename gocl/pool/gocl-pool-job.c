/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/pool/gocl-pool-job-private.h"

#include "gocl/api/core/gocl-event-private.h"
#include "gocl/engine/gocl-scheduler.h"
#include "gocl/engine/gocl-task.h"

struct _GoclAttempt
{
  /* Fixed. */
  GoclJobPlace place;
  GoclOutcomeFunc func;
  gpointer data;
  GCancellable *cancellable;
  GoclCommand *gate; /* ends when the job returns */

  /* Whoever sets has_returned fills in the rest, which the pool reads once the user event has ended. */
  gint has_returned;
  GoclCommand *command;
  GBytes *bytes;
  gboolean is_end;
};

/**
 * GoclPoolJob:
 *
 * One job of a [class@Gocl.DevicePool], on the device that was chosen for it.
 *
 * The handler of [signal@Gocl.DevicePool::job] starts the work, and ends the job with one of the
 * `return` methods. The first of those counts. To call one after the handler has returned, from any
 * thread, call [method@Gocl.PoolJob.defer] and keep a reference.
 */
struct _GoclPoolJob
{
  GObject parent_instance;
  GoclAttempt *attempt; /* NULL if a script made it */
  gint is_deferred;     /* atomic */
};

G_DEFINE_FINAL_TYPE (GoclPoolJob, gocl_pool_job, G_TYPE_OBJECT)

static void
clear_attempt (gpointer data)
{
  GoclAttempt *attempt = data;

  g_object_unref (attempt->place.device);
  g_object_unref (attempt->place.queue);
  g_object_unref (attempt->cancellable);
  gocl_command_unref (attempt->gate);
  g_clear_pointer (&attempt->command, gocl_command_unref);
  g_clear_pointer (&attempt->bytes, g_bytes_unref);
}

static void
release_attempt (GoclAttempt *attempt)
{
  g_atomic_rc_box_release_full (attempt, clear_attempt);
}

static gboolean
claim (GoclPoolJob *self)
{
  return self->attempt != NULL &&
         g_atomic_int_compare_and_exchange (&self->attempt->has_returned, FALSE, TRUE);
}

static void
fail_unless_returned (GoclPoolJob *self, const gchar *message)
{
  if (claim (self))
    gocl_scheduler_complete (
        self->attempt->gate,
        g_error_new_literal (GOCL_ERROR, GOCL_ERROR_INVALID_ARGUMENT, message));
}

static void
gocl_pool_job_finalize (GObject *object)
{
  GoclPoolJob *self = GOCL_POOL_JOB (object);

  fail_unless_returned (self, "The job was dropped before it had returned");
  g_clear_pointer (&self->attempt, release_attempt);
  G_OBJECT_CLASS (gocl_pool_job_parent_class)->finalize (object);
}

static void
gocl_pool_job_class_init (GoclPoolJobClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = gocl_pool_job_finalize;
}

static void
gocl_pool_job_init (GoclPoolJob *self G_GNUC_UNUSED)
{
}

/* Called for the job's user event, and then for the event that the job has returned, if any. */
static void
on_ended (GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer data)
{
  GoclAttempt *attempt = data;
  g_autoptr (GError) error = NULL;
  GoclCommand *ended = gocl_command_finish (NULL, on_ended, result, &error);
  GoclJobOutcome outcome = { .place = attempt->place, .error = error };

  if (ended == attempt->gate && attempt->command != NULL)
    {
      gocl_command_wait_async (attempt->command, NULL, on_ended, attempt->cancellable, on_ended,
                               attempt);
      return;
    }

  if (ended == attempt->gate)
    {
      outcome.bytes = attempt->bytes;
      outcome.is_end = attempt->is_end;
    }
  else if (ended != NULL && ended->result_free == (GDestroyNotify) g_bytes_unref)
    outcome.bytes = ended->result;
  else if (ended == NULL && gocl_command_is_published (attempt->gate) && attempt->command != NULL)
    gocl_scheduler_cancel (attempt->command);

  attempt->func (&outcome, attempt->data);
  release_attempt (attempt);
}

GoclPoolJob *
gocl_pool_job_new (const GoclJobPlace *place,
                   GoclOutcomeFunc func,
                   gpointer data,
                   GoclAttempt **attempt)
{
  GoclPoolJob *self = g_object_new (GOCL_TYPE_POOL_JOB, NULL);

  self->attempt = g_atomic_rc_box_new (GoclAttempt);
  *self->attempt = (GoclAttempt){ .place = *place,
                                  .func = func,
                                  .data = data,
                                  .cancellable = g_cancellable_new (),
                                  .gate = gocl_scheduler_new_user_event () };
  g_object_ref (place->device);
  g_object_ref (place->queue);

  *attempt = g_atomic_rc_box_acquire (self->attempt);
  gocl_command_wait_async (self->attempt->gate, NULL, on_ended, self->attempt->cancellable,
                           on_ended, *attempt);
  return self;
}

void
gocl_pool_job_check_taken (GoclPoolJob *self)
{
  if (!g_atomic_int_get (&self->is_deferred))
    fail_unless_returned (self, "No handler of the signal 'job' has returned or deferred the job");
}

void
gocl_attempt_cancel (GoclAttempt *attempt)
{
  g_cancellable_cancel (attempt->cancellable);
}

/**
 * gocl_pool_job_get_index:
 * @self: a job
 *
 * Gets which job of the batch this is.
 *
 * Returns: its number, from 0
 */
guint
gocl_pool_job_get_index (GoclPoolJob *self)
{
  g_return_val_if_fail (GOCL_IS_POOL_JOB (self), 0);

  return self->attempt != NULL ? self->attempt->place.index : 0;
}

/**
 * gocl_pool_job_get_attempt:
 * @self: a job
 *
 * Gets how often the job has been started before, and failed by the loss of a device. A kernel that
 * crashes its node would crash each one in turn, so a job can use this to give up.
 *
 * Returns: 0 the first time
 */
guint
gocl_pool_job_get_attempt (GoclPoolJob *self)
{
  g_return_val_if_fail (GOCL_IS_POOL_JOB (self), 0);

  return self->attempt != NULL ? self->attempt->place.attempt : 0;
}

/**
 * gocl_pool_job_get_device:
 * @self: a job
 *
 * Gets the device that the job is to use.
 *
 * Returns: (transfer none): the device
 */
GoclDevice *
gocl_pool_job_get_device (GoclPoolJob *self)
{
  g_return_val_if_fail (GOCL_IS_POOL_JOB (self), NULL);

  return self->attempt != NULL ? self->attempt->place.device : NULL;
}

/**
 * gocl_pool_job_get_queue:
 * @self: a job
 *
 * Gets a queue on the job's device that no other running job has. With it, one job's transfers and
 * round trips overlap another's kernels, which they do not on the default queue. The jobs of a
 * remote node with a single core share one queue, since it can overlap nothing.
 *
 * Returns: (transfer none): the queue
 */
GoclQueue *
gocl_pool_job_get_queue (GoclPoolJob *self)
{
  g_return_val_if_fail (GOCL_IS_POOL_JOB (self), NULL);

  return self->attempt != NULL ? self->attempt->place.queue : NULL;
}

/**
 * gocl_pool_job_get_device_index:
 * @self: a job
 *
 * Gets the place of the job's device in its pool, by which to keep a kernel for each device.
 *
 * Returns: a number below gocl_device_pool_get_num_devices()
 */
guint
gocl_pool_job_get_device_index (GoclPoolJob *self)
{
  g_return_val_if_fail (GOCL_IS_POOL_JOB (self), 0);

  return self->attempt != NULL ? self->attempt->place.device_index : 0;
}

/**
 * gocl_pool_job_get_cancellable:
 * @self: a job
 *
 * Gets what is cancelled when the job's result is no longer wanted: the batch has been cancelled or
 * has failed, or the device is lost.
 *
 * Returns: (transfer none): the cancellable
 */
GCancellable *
gocl_pool_job_get_cancellable (GoclPoolJob *self)
{
  g_return_val_if_fail (GOCL_IS_POOL_JOB (self), NULL);

  return self->attempt != NULL ? self->attempt->cancellable : NULL;
}

/**
 * gocl_pool_job_defer:
 * @self: a job
 *
 * Says that the job will return after the handler has. Without this, such a job fails, so that an
 * exception in a script's handler ends the batch. So does dropping a job that has not returned.
 */
void
gocl_pool_job_defer (GoclPoolJob *self)
{
  g_return_if_fail (GOCL_IS_POOL_JOB (self));

  g_atomic_int_set (&self->is_deferred, TRUE);
}

/**
 * gocl_pool_job_return_event:
 * @self: a job
 * @event: the job's last command
 *
 * Has the job end when @event does, and as it does. If that is a read, its bytes are the result.
 *
 * Returns: %FALSE if the job had returned before
 */
gboolean
gocl_pool_job_return_event (GoclPoolJob *self, GoclEvent *event)
{
  g_return_val_if_fail (GOCL_IS_POOL_JOB (self), FALSE);
  g_return_val_if_fail (GOCL_IS_EVENT (event), FALSE);

  if (!claim (self))
    return FALSE;
  self->attempt->command = gocl_command_ref (gocl_event_get_command (event));
  return gocl_scheduler_complete (self->attempt->gate, NULL);
}

/**
 * gocl_pool_job_return_bytes:
 * @self: a job
 * @bytes: (nullable): the result, if it has one
 *
 * Ends the job with success.
 *
 * Returns: %FALSE if the job had returned before
 */
gboolean
gocl_pool_job_return_bytes (GoclPoolJob *self, GBytes *bytes)
{
  g_return_val_if_fail (GOCL_IS_POOL_JOB (self), FALSE);

  if (!claim (self))
    return FALSE;
  self->attempt->bytes = bytes != NULL ? g_bytes_ref (bytes) : NULL;
  return gocl_scheduler_complete (self->attempt->gate, NULL);
}

/**
 * gocl_pool_job_return_error:
 * @self: a job
 * @reason: why it failed
 *
 * Ends the job with a failure. If its device is lost, or @reason is %GOCL_ERROR_DEVICE_LOST, the
 * pool gives up that device and starts the job again on another. Any other failure ends the batch.
 *
 * Returns: %FALSE if the job had returned before
 */
gboolean
gocl_pool_job_return_error (GoclPoolJob *self, const GError *reason)
{
  g_return_val_if_fail (GOCL_IS_POOL_JOB (self), FALSE);
  g_return_val_if_fail (reason != NULL, FALSE);

  return claim (self) && gocl_scheduler_complete (self->attempt->gate, g_error_copy (reason));
}

/**
 * gocl_pool_job_return_end:
 * @self: a job
 *
 * Says that there is no such job, so that the batch ends with the one before it. This is for input
 * of unknown length, such as a video: run %G_MAXUINT jobs, and return this once it is used up.
 *
 * Returns: %FALSE if the job had returned before
 */
gboolean
gocl_pool_job_return_end (GoclPoolJob *self)
{
  g_return_val_if_fail (GOCL_IS_POOL_JOB (self), FALSE);

  if (!claim (self))
    return FALSE;
  self->attempt->is_end = TRUE;
  return gocl_scheduler_complete (self->attempt->gate, NULL);
}
