/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/gocl-device-pool.h"

#include "gocl/api/core/gocl-context-private.h"
#include "gocl/api/core/gocl-device-list.h"
#include "gocl/api/core/gocl-device-private.h"
#include "gocl/api/core/gocl-error-private.h"
#include "gocl/engine/gocl-host-job.h"
#include "gocl/engine/gocl-task.h"
#include "gocl/pool/gocl-pool-run.h"
#include "gocl/util/gocl-interrupt-private.h"

#define DEFAULT_DEPTH 2u
#define MAX_DEPTH 1024u
#define DEFAULT_WINDOW_PER_DEVICE 32u
#define MAX_WINDOW (1u << 20)

/**
 * GoclDevicePool:
 *
 * Spreads independent jobs, such as frames or tiles, over devices of any contexts.
 *
 * [method@Gocl.DevicePool.run] emits [signal@Gocl.DevicePool::job] whenever a device has room, and
 * [signal@Gocl.DevicePool::result] for each job, in order. The jobs of a device that is lost start
 * again on the others. See [Remote nodes](nodes.html).
 */
struct _GoclDevicePool
{
  GObject parent_instance;
  GPtrArray *devices;

  /* All atomic. */
  gint is_running;
  guint depth;
  guint window;
  guint n_done;
  guint n_jobs;
};

G_DEFINE_FINAL_TYPE (GoclDevicePool, gocl_device_pool, G_TYPE_OBJECT)

enum
{
  PROP_DEPTH = 1,
  PROP_WINDOW,
  PROP_NUM_DONE,
  PROP_PROGRESS,
  N_PROPS
};

static GParamSpec *properties[N_PROPS];
static guint job_signal;
static guint result_signal;

static void
gocl_device_pool_get_property (GObject *object,
                               guint id,
                               GValue *value,
                               GParamSpec *pspec G_GNUC_UNUSED)
{
  GoclDevicePool *self = GOCL_DEVICE_POOL (object);

  if (id == PROP_DEPTH)
    g_value_set_uint (value, g_atomic_int_get (&self->depth));
  else if (id == PROP_WINDOW)
    g_value_set_uint (value, g_atomic_int_get (&self->window));
  else if (id == PROP_NUM_DONE)
    g_value_set_uint (value, g_atomic_int_get (&self->n_done));
  else
    g_value_set_double (value, gocl_device_pool_get_progress (self));
}

static void
gocl_device_pool_set_property (GObject *object,
                               guint id,
                               const GValue *value,
                               GParamSpec *pspec G_GNUC_UNUSED)
{
  GoclDevicePool *self = GOCL_DEVICE_POOL (object);

  g_atomic_int_set (id == PROP_DEPTH ? &self->depth : &self->window, g_value_get_uint (value));
}

static void
gocl_device_pool_finalize (GObject *object)
{
  g_ptr_array_unref (GOCL_DEVICE_POOL (object)->devices);
  G_OBJECT_CLASS (gocl_device_pool_parent_class)->finalize (object);
}

static void
gocl_device_pool_class_init (GoclDevicePoolClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = gocl_device_pool_get_property;
  object_class->set_property = gocl_device_pool_set_property;
  object_class->finalize = gocl_device_pool_finalize;

  /**
   * GoclDevicePool:depth:
   *
   * The most jobs that one device has at a time. With two, it works on one while the other is on
   * its way. A change takes effect with the next run.
   */
  properties[PROP_DEPTH] = g_param_spec_uint ("depth", NULL, NULL, 1, MAX_DEPTH, DEFAULT_DEPTH,
                                              G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS);

  /**
   * GoclDevicePool:window:
   *
   * The most jobs that have been started and not yet delivered, which bounds the results that wait
   * for an earlier one. 0 stands for 32 times the number of devices, or for enough to fill them
   * all if that is more. A change takes effect with the next run.
   */
  properties[PROP_WINDOW] = g_param_spec_uint ("window", NULL, NULL, 0, MAX_WINDOW, 0,
                                               G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS);

  /**
   * GoclDevicePool:num-done:
   *
   * How many jobs of the latest run have succeeded, whether delivered or not.
   */
  properties[PROP_NUM_DONE] = g_param_spec_uint ("num-done", NULL, NULL, 0, G_MAXUINT, 0,
                                                 G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);

  /**
   * GoclDevicePool:progress:
   *
   * The share of the latest run that is done, from 0 to 1. It can be bound to a progress bar.
   */
  properties[PROP_PROGRESS] = g_param_spec_double ("progress", NULL, NULL, 0, 1, 0,
                                                   G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
  g_object_class_install_properties (object_class, N_PROPS, properties);

  /**
   * GoclDevicePool::job:
   * @self: the pool
   * @job: the job, which knows its number and its device
   *
   * Asks for a job to be started, in the main context of the run. The handler issues its commands
   * on gocl_pool_job_get_queue() without waiting, and calls
   * gocl_pool_job_return_event() with the last.
   *
   * A job is asked for again if its device is lost, so keep its input until its result has come.
   */
  job_signal = g_signal_new ("job", GOCL_TYPE_DEVICE_POOL, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                             G_TYPE_NONE, 1, GOCL_TYPE_POOL_JOB);

  /**
   * GoclDevicePool::result:
   * @self: the pool
   * @index: the job's number
   * @bytes: (nullable): what the job returned
   *
   * Delivers each job's result exactly once, in the order of their numbers.
   */
  result_signal = g_signal_new ("result", GOCL_TYPE_DEVICE_POOL, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 2, G_TYPE_UINT, G_TYPE_BYTES);
}

static void
gocl_device_pool_init (GoclDevicePool *self)
{
  self->devices = g_ptr_array_new_with_free_func (g_object_unref);
  self->depth = DEFAULT_DEPTH;
  self->n_jobs = 1;
}

/**
 * gocl_device_pool_new:
 * @devices: (array length=n_devices): devices of any contexts
 * @n_devices: how many there are; at least one
 * @error: return location for an error
 *
 * Makes a pool over the given devices.
 *
 * Returns: (transfer full): the pool, or %NULL on error
 */
GoclDevicePool *
gocl_device_pool_new (GoclDevice **devices, gsize n_devices, GError **error)
{
  g_autoptr (GoclDevicePool) self = g_object_new (GOCL_TYPE_DEVICE_POOL, NULL);

  if (n_devices == 0)
    {
      gocl_invalid (error, "A pool needs at least one device");
      return NULL;
    }

  for (gsize i = 0; i < n_devices; i++)
    {
      if (!GOCL_IS_DEVICE (devices[i]))
        {
          gocl_invalid (error, "Item %" G_GSIZE_FORMAT " of the pool's devices is no device", i);
          return NULL;
        }
      if (gocl_device_get_state (devices[i], error) == NULL)
        return NULL;
      g_ptr_array_add (self->devices, g_object_ref (devices[i]));
    }
  return g_steal_pointer (&self);
}

/* Two drivers for the host's processor would only compete for it. */
static gboolean
is_second_host_cpu (GPtrArray *states, GoclDeviceInfo *info)
{
  for (guint i = 0; info->address == NULL && (info->type & CL_DEVICE_TYPE_CPU) && i < states->len;
       i++)
    {
      GoclDeviceInfo *other = ((GoclContextState *) states->pdata[i])->devices[0].info;

      if (other->address == NULL && (other->type & CL_DEVICE_TYPE_CPU) &&
          other->platform != info->platform)
        return TRUE;
    }
  return FALSE;
}

/* Returns a GoclContextState for each device that can be opened. */
static gpointer
open_all (gpointer data G_GNUC_UNUSED, GError **error)
{
  g_autoptr (GPtrArray) all = gocl_device_list_new (error);
  g_autoptr (GPtrArray) states =
      g_ptr_array_new_with_free_func ((GDestroyNotify) gocl_context_state_unref);

  for (guint i = 0; all != NULL && i < all->len; i++)
    {
      g_autoptr (GPtrArray) one = g_ptr_array_new ();
      gboolean is_last_chance = states->len == 0 && i + 1 == all->len;
      GoclContextState *state = NULL;

      g_ptr_array_add (one, all->pdata[i]);
      if (!is_second_host_cpu (states, all->pdata[i]))
        state = gocl_context_state_new (one, is_last_chance ? error : NULL);
      if (state != NULL)
        g_ptr_array_add (states, state);
    }
  return states->len > 0 ? g_steal_pointer (&states) : NULL;
}

static GoclCommand *
new_open_job (void)
{
  return gocl_host_job_new (open_all, NULL, NULL, (GDestroyNotify) g_ptr_array_unref);
}

static GoclDevicePool *
new_for_states (GPtrArray *states)
{
  GoclDevicePool *self = g_object_new (GOCL_TYPE_DEVICE_POOL, NULL);

  for (guint i = 0; i < states->len; i++)
    {
      GoclContextState *state = states->pdata[i];
      g_autoptr (GoclContext) context = gocl_context_new_for_state (state);

      g_ptr_array_add (self->devices, gocl_device_new_for_state (context, &state->devices[0]));
    }
  return self;
}

/**
 * gocl_device_pool_new_for_all:
 * @cancellable: (nullable): a #GCancellable
 * @callback: (scope async): called when the pool is ready
 * @user_data: data for @callback
 *
 * Makes a pool over every device in reach, local and remote. Each gets a context of its own, so
 * that the loss of one leaves the others untouched.
 *
 * A device that cannot be opened is left out, as is a second driver for the host's processor. See
 * gocl_remotes_check() for the nodes that could not be reached.
 */
void
gocl_device_pool_new_for_all (GCancellable *cancellable,
                              GAsyncReadyCallback callback,
                              gpointer user_data)
{
  g_autoptr (GoclCommand) job = new_open_job ();

  gocl_command_run_async (job, NULL, gocl_device_pool_new_for_all, cancellable, callback,
                          user_data);
}

/**
 * gocl_device_pool_new_for_all_finish:
 * @result: the result given to the callback
 * @error: return location for an error
 *
 * Finishes gocl_device_pool_new_for_all().
 *
 * Returns: (transfer full): the pool, or %NULL on error
 */
GoclDevicePool *
gocl_device_pool_new_for_all_finish (GAsyncResult *result, GError **error)
{
  GoclCommand *job = gocl_command_finish (NULL, gocl_device_pool_new_for_all, result, error);

  return job != NULL ? new_for_states (job->result) : NULL;
}

/**
 * gocl_device_pool_new_for_all_sync:
 * @cancellable: (nullable): a #GCancellable
 * @error: return location for an error
 *
 * The blocking form of gocl_device_pool_new_for_all().
 *
 * Returns: (transfer full): the pool, or %NULL on error
 */
GoclDevicePool *
gocl_device_pool_new_for_all_sync (GCancellable *cancellable, GError **error)
{
  g_autoptr (GoclCommand) job = new_open_job ();

  return gocl_command_run_sync (job, cancellable, error) ? new_for_states (job->result) : NULL;
}

/**
 * gocl_device_pool_get_num_devices:
 * @self: a pool
 *
 * Counts the pool's devices, lost ones too.
 *
 * Returns: the number of devices
 */
guint
gocl_device_pool_get_num_devices (GoclDevicePool *self)
{
  g_return_val_if_fail (GOCL_IS_DEVICE_POOL (self), 0);

  return self->devices->len;
}

/**
 * gocl_device_pool_get_device_by_index:
 * @self: a pool
 * @index: a number below gocl_device_pool_get_num_devices()
 * @error: return location for an error
 *
 * Gets one of the pool's devices.
 *
 * Returns: (transfer full): the device, or %NULL on error
 */
GoclDevice *
gocl_device_pool_get_device_by_index (GoclDevicePool *self, guint index, GError **error)
{
  g_return_val_if_fail (GOCL_IS_DEVICE_POOL (self), NULL);

  if (index < self->devices->len)
    return g_object_ref (self->devices->pdata[index]);
  gocl_invalid (error, "There is no device %u: the pool has %u", index, self->devices->len);
  return NULL;
}

/**
 * gocl_device_pool_get_progress:
 * @self: a pool
 *
 * Gets the share of the latest run that is done.
 *
 * Returns: a number from 0 to 1
 */
gdouble
gocl_device_pool_get_progress (GoclDevicePool *self)
{
  guint n_done, n_jobs;

  g_return_val_if_fail (GOCL_IS_DEVICE_POOL (self), 0);

  n_done = g_atomic_int_get (&self->n_done);
  n_jobs = g_atomic_int_get (&self->n_jobs);
  return n_done < n_jobs ? (gdouble) n_done / n_jobs : 1;
}

static void
start_job (gpointer self, GoclPoolJob *job)
{
  g_signal_emit (self, job_signal, 0, job);
}

static void
deliver_result (gpointer self, guint index, GBytes *bytes)
{
  g_signal_emit (self, result_signal, 0, index, bytes);
}

static void
advance (gpointer source, guint n_done, guint n_jobs)
{
  GoclDevicePool *self = source;
  gdouble progress = gocl_device_pool_get_progress (self);
  gboolean has_changed = n_done != self->n_done;

  g_atomic_int_set (&self->n_done, n_done);
  g_atomic_int_set (&self->n_jobs, n_jobs);
  if (has_changed)
    g_object_notify_by_pspec (source, properties[PROP_NUM_DONE]);
  if (gocl_device_pool_get_progress (self) != progress)
    g_object_notify_by_pspec (source, properties[PROP_PROGRESS]);
}

static void
end_run (gpointer self)
{
  g_atomic_int_set (&GOCL_DEVICE_POOL (self)->is_running, FALSE);
}

static gboolean
begin_run (GoclDevicePool *self, GError **error)
{
  if (self->devices->len == 0)
    return gocl_error_not_constructed (self, "gocl_device_pool_new", error);
  return g_atomic_int_compare_and_exchange (&self->is_running, FALSE, TRUE) ||
         gocl_invalid (error, "The pool is still running its last batch");
}

/**
 * gocl_device_pool_run:
 * @self: a pool
 * @n_jobs: how many jobs the batch has
 * @cancellable: (nullable): a #GCancellable
 * @callback: (scope async): called after the last result, or a failure
 * @user_data: data for @callback
 *
 * Runs a batch of jobs, numbered from 0. A pool runs one batch at a time.
 *
 * The batch fails with the error of the first job that fails on a healthy device, or with
 * %GOCL_ERROR_DEVICE_LOST if no device is left. A failure or a cancellation cancels the running
 * jobs, and no further result is delivered.
 */
void
gocl_device_pool_run (GoclDevicePool *self,
                      guint n_jobs,
                      GCancellable *cancellable,
                      GAsyncReadyCallback callback,
                      gpointer user_data)
{
  GoclPoolRunPlan plan = { .n_jobs = n_jobs,
                           .start = start_job,
                           .deliver = deliver_result,
                           .advance = advance,
                           .end = end_run };
  GError *error = NULL;
  GTask *task;

  g_return_if_fail (GOCL_IS_DEVICE_POOL (self));

  if (!begin_run (self, &error))
    {
      g_task_report_error (self, callback, user_data, gocl_device_pool_run, error);
      return;
    }

  plan.devices = self->devices;
  plan.depth = g_atomic_int_get (&self->depth);
  plan.window = g_atomic_int_get (&self->window);
  if (plan.window == 0)
    plan.window = self->devices->len * MAX (DEFAULT_WINDOW_PER_DEVICE, 2 * plan.depth);

  task = g_task_new (self, cancellable, callback, user_data);
  g_task_set_source_tag (task, gocl_device_pool_run);
  gocl_pool_run_start (&plan, task);
}

/**
 * gocl_device_pool_run_finish:
 * @self: a pool
 * @result: the result given to the callback
 * @error: return location for an error
 *
 * Finishes gocl_device_pool_run().
 *
 * Returns: whether every result was delivered
 */
gboolean
gocl_device_pool_run_finish (GoclDevicePool *self, GAsyncResult *result, GError **error)
{
  g_return_val_if_fail (GOCL_IS_DEVICE_POOL (self), FALSE);

  return gocl_task_claim (self, gocl_device_pool_run, result, error) &&
         g_task_propagate_boolean (G_TASK (result), error);
}

static void
store_result (GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer data)
{
  *(GAsyncResult **) data = g_object_ref (result);
}

/**
 * gocl_device_pool_run_sync:
 * @self: a pool
 * @n_jobs: how many jobs the batch has
 * @cancellable: (nullable): a #GCancellable
 * @error: return location for an error
 *
 * The blocking form of gocl_device_pool_run(). The signals are emitted on the calling thread, under
 * a main context of its own, which also serves the asynchronous calls that their handlers make.
 *
 * Returns: whether every result was delivered
 */
gboolean
gocl_device_pool_run_sync (GoclDevicePool *self,
                           guint n_jobs,
                           GCancellable *cancellable,
                           GError **error)
{
  g_autoptr (GMainContext) context = g_main_context_new ();
  g_autoptr (GAsyncResult) result = NULL;

  g_return_val_if_fail (GOCL_IS_DEVICE_POOL (self), FALSE);

  g_main_context_push_thread_default (context);
  gocl_device_pool_run (self, n_jobs, gocl_interrupt_attach (context, cancellable), store_result,
                        &result);
  while (result == NULL)
    g_main_context_iteration (context, TRUE);
  g_main_context_pop_thread_default (context);
  return gocl_device_pool_run_finish (self, result, error);
}
