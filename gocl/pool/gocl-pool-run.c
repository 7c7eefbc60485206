/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/pool/gocl-pool-run.h"

#include "gocl/api/core/gocl-device-private.h"
#include "gocl/engine/gocl-device-loss.h"
#include "gocl/gocl-queue.h"
#include "gocl/pool/gocl-load-balancer.h"
#include "gocl/pool/gocl-pool-job-private.h"

/* Jobs started in one turn of the main loop. */
#define STARTS_PER_TURN 8

/* A job that has been started, and whose result is not yet delivered. */
typedef struct
{
  GoclAttempt *attempt; /* while it runs */
  guint device_index;
  guint n_attempts;
  guint n_losses; /* in its device's context, when it started */
  gboolean is_done;
  GBytes *bytes;
} Slot;

typedef struct
{
  GoclPoolRunPlan plan; /* with devices of its own, which signal in this main context */
  GTask *task;
  GSource *wakeup; /* ready when a step is due, and when the task is cancelled */
  GoclDeviceLoad *loads;
  GSList **idle_queues; /* by device */
  Slot *slots;          /* a ring, by index, of the length of the window */
  GQueue again;         /* the indices of jobs to start again, lowest first */
  guint n_delivered;
  guint n_started;
  guint n_done;
  guint n_running;
  GError *last_loss;
  GError *error;
} PoolRun;

static Slot *
get_slot (PoolRun *run, guint index)
{
  return &run->slots[index % run->plan.window];
}

static gpointer
get_source (PoolRun *run)
{
  return g_task_get_source_object (run->task);
}

static void
wake (PoolRun *run)
{
  g_source_set_ready_time (run->wakeup, 0);
}

/* Applies to the jobs from index @first on, of one device, or of all devices with -1. */
static void
cancel_jobs (PoolRun *run, guint first, gint device_index)
{
  for (guint i = first; i < run->n_started; i++)
    {
      Slot *slot = get_slot (run, i);

      if (slot->attempt != NULL && (device_index < 0 || slot->device_index == (guint) device_index))
        gocl_attempt_cancel (slot->attempt);
    }
}

/* Takes @error. The first failure is the batch's. */
static void
fail (PoolRun *run, GError *error)
{
  if (run->error != NULL)
    {
      g_error_free (error);
      return;
    }
  run->error = error;
  cancel_jobs (run, run->n_delivered, -1);
}

static void
give_up_device (PoolRun *run, guint device_index, const GError *cause)
{
  if (run->loads[device_index].is_out)
    return;
  run->loads[device_index].is_out = TRUE;
  g_clear_error (&run->last_loss);
  run->last_loss = g_error_copy (cause);
  cancel_jobs (run, run->n_delivered, (gint) device_index);
}

static void
on_lost (GoclDevice *device, const GError *cause, gpointer data)
{
  PoolRun *run = data;
  guint index = 0;

  g_ptr_array_find (run->plan.devices, device, &index);
  give_up_device (run, index, cause);
}

static const GError *
get_loss (GoclDevice *device)
{
  return gocl_device_loss_get (gocl_device_get_state (device, NULL));
}

static guint
count_losses (GoclDevice *device)
{
  GoclContextState *context = gocl_device_get_state (device, NULL)->context;
  guint n = 0;

  for (guint i = 0; i < context->n_devices; i++)
    n += gocl_device_loss_get (&context->devices[i]) != NULL;
  return n;
}

static gint
by_index (gconstpointer a, gconstpointer b, gpointer data G_GNUC_UNUSED)
{
  return (a > b) - (a < b);
}

static void
take_failure (PoolRun *run, const GoclJobPlace *place, const GError *error)
{
  const GError *loss = get_loss (place->device);
  const gchar *address = gocl_device_get_address (place->device);

  /* A job on a working device can fail because its memory passed through a lost device. */
  gboolean has_lost_neighbour =
      count_losses (place->device) > get_slot (run, place->index)->n_losses;

  if (loss != NULL ||
      (!has_lost_neighbour && g_error_matches (error, GOCL_ERROR, GOCL_ERROR_DEVICE_LOST)))
    give_up_device (run, place->device_index, loss != NULL ? loss : error);

  if (has_lost_neighbour || run->loads[place->device_index].is_out)
    g_queue_insert_sorted (&run->again, GUINT_TO_POINTER (place->index), by_index, NULL);
  else
    fail (run, g_error_new (error->domain, error->code, "Job %u failed on %s: %s", place->index,
                            address != NULL ? address : gocl_device_get_name (place->device),
                            error->message));
}

/* The batch ends before @index, and what was done beyond it does not count. */
static void
shorten (PoolRun *run, guint index)
{
  for (guint i = index; i < MIN (run->n_started, run->plan.n_jobs); i++)
    run->n_done -= get_slot (run, i)->is_done;
  run->plan.n_jobs = index;
  while (run->again.length > 0 && GPOINTER_TO_UINT (run->again.tail->data) >= index)
    g_queue_pop_tail (&run->again);
  cancel_jobs (run, index, -1);
}

static void
on_outcome (const GoclJobOutcome *outcome, gpointer data)
{
  PoolRun *run = data;
  Slot *slot = get_slot (run, outcome->place.index);
  GSList **idle_queues = &run->idle_queues[outcome->place.device_index];

  *idle_queues = g_slist_prepend (*idle_queues, g_object_ref (outcome->place.queue));
  slot->attempt = NULL;
  run->n_running--;
  gocl_load_balancer_finish (&run->loads[outcome->place.device_index], g_get_monotonic_time ());
  wake (run);

  if (outcome->place.index >= run->plan.n_jobs)
    return;
  if (outcome->error != NULL)
    take_failure (run, &outcome->place, outcome->error);
  else if (outcome->is_end)
    shorten (run, outcome->place.index);
  else
    {
      slot->is_done = TRUE;
      slot->bytes = outcome->bytes != NULL ? g_bytes_ref (outcome->bytes) : NULL;
      run->n_done++;
    }
}

/* A handler may have cancelled the task just now. */
static gboolean
may_go_on (PoolRun *run)
{
  GError *error = NULL;

  if (g_cancellable_set_error_if_cancelled (g_task_get_cancellable (run->task), &error))
    fail (run, error);
  return run->error == NULL;
}

static void
deliver_results (PoolRun *run)
{
  while (may_go_on (run) && run->n_delivered < MIN (run->n_started, run->plan.n_jobs) &&
         get_slot (run, run->n_delivered)->is_done)
    {
      Slot *slot = get_slot (run, run->n_delivered);
      g_autoptr (GBytes) bytes = slot->bytes;

      *slot = (Slot){ 0 };
      run->plan.deliver (get_source (run), run->n_delivered++, bytes);
    }
}

/* A node with one core runs one job at a time. With two, one job's read gets behind the
 * next one's kernel, and pocld takes a third of the core to poll for it. */
static gboolean
is_single_core_node (GoclDevice *device)
{
  GoclDeviceInfo *info = gocl_device_get_state (device, NULL)->info;

  return gocl_has_quirk (info, GOCL_QUIRK_SERVER_POLLS) && (info->type & CL_DEVICE_TYPE_CPU) &&
         info->compute_units == 1;
}

static GoclQueue *
take_queue (PoolRun *run, guint device_index)
{
  GoclDevice *device = run->plan.devices->pdata[device_index];
  GSList *first = run->idle_queues[device_index];
  GoclQueue *queue;

  if (first == NULL && is_single_core_node (device))
    return gocl_device_get_default_queue (device);
  if (first == NULL)
    return gocl_queue_new (device, GOCL_QUEUE_FLAGS_NONE, NULL);
  queue = first->data;
  run->idle_queues[device_index] = g_slist_delete_link (first, first);
  return queue;
}

static void
start_job (PoolRun *run, guint index, guint device_index)
{
  Slot *slot = get_slot (run, index);
  g_autoptr (GoclQueue) queue = take_queue (run, device_index);
  GoclJobPlace place = { index, slot->n_attempts++, device_index,
                         run->plan.devices->pdata[device_index], queue };
  g_autoptr (GoclPoolJob) job = gocl_pool_job_new (&place, on_outcome, run, &slot->attempt);

  slot->device_index = device_index;
  slot->n_losses = count_losses (place.device);
  run->n_running++;
  gocl_load_balancer_start (&run->loads[device_index], g_get_monotonic_time ());
  run->plan.start (get_source (run), job);
  gocl_pool_job_check_taken (job);
}

static gboolean
start_next (PoolRun *run)
{
  guint n_new = run->plan.n_jobs - MIN (run->n_started, run->plan.n_jobs);
  guint n_waiting = run->again.length + MIN (n_new, run->plan.window);
  gint device_index;

  if (run->again.length == 0 &&
      (n_new == 0 || run->n_started - run->n_delivered == run->plan.window))
    return FALSE;

  device_index =
      gocl_load_balancer_choose (run->loads, run->plan.devices->len, run->plan.depth,
                                 MIN (n_waiting, run->plan.window), g_get_monotonic_time ());
  if (device_index >= 0)
    start_job (run,
               run->again.length > 0 ? GPOINTER_TO_UINT (g_queue_pop_head (&run->again))
                                     : run->n_started++,
               device_index);
  else if (run->n_running == 0)
    fail (run, g_error_new (GOCL_ERROR, GOCL_ERROR_DEVICE_LOST, "The pool has no device left. %s",
                            run->last_loss->message));
  return device_index >= 0;
}

static void
finish (PoolRun *run)
{
  g_autoptr (GTask) task = run->task;
  GError *error = run->error;

  run->plan.end (get_source (run));
  for (guint i = 0; i < run->plan.devices->len; i++)
    {
      g_signal_handlers_disconnect_by_data (run->plan.devices->pdata[i], run);
      g_slist_free_full (run->idle_queues[i], g_object_unref);
    }
  for (guint i = run->n_delivered; i < run->n_started; i++)
    g_bytes_unref (get_slot (run, i)->bytes);
  g_ptr_array_unref (run->plan.devices);
  g_queue_clear (&run->again);
  g_clear_error (&run->last_loss);
  g_source_unref (run->wakeup);
  g_free (run->slots);
  g_free (run->loads);
  g_free (run->idle_queues);
  g_free (run);

  if (error != NULL)
    g_task_return_error (task, error);
  else
    g_task_return_boolean (task, TRUE);
}

/* Jobs are started first, so that the devices work while the results are handled. */
static gboolean
step (gpointer data)
{
  PoolRun *run = data;
  guint n_starts = 0, n_delivered = run->n_delivered;

  g_source_set_ready_time (run->wakeup, -1);
  while (n_starts < STARTS_PER_TURN && may_go_on (run) && start_next (run))
    n_starts++;
  deliver_results (run);
  if (n_starts == STARTS_PER_TURN || run->n_delivered > n_delivered)
    wake (run);
  run->plan.advance (get_source (run), run->n_done, run->plan.n_jobs);

  if (run->n_running > 0 || (may_go_on (run) && run->n_delivered < run->plan.n_jobs))
    return G_SOURCE_CONTINUE;
  finish (run);
  return G_SOURCE_REMOVE;
}

static gboolean
dispatch (GSource *source G_GNUC_UNUSED, GSourceFunc callback, gpointer data)
{
  return callback (data);
}

static GSource *
new_wakeup (PoolRun *run)
{
  static GSourceFuncs funcs = { .dispatch = dispatch };
  GSource *source = g_source_new (&funcs, sizeof (GSource));
  g_autoptr (GSource) cancelled = g_cancellable_source_new (g_task_get_cancellable (run->task));

  g_source_set_dummy_callback (cancelled);
  g_source_add_child_source (source, cancelled);
  g_source_set_callback (source, step, run, NULL);
  return source;
}

void
gocl_pool_run_start (const GoclPoolRunPlan *plan, GTask *task)
{
  PoolRun *run = g_new0 (PoolRun, 1);

  run->plan = *plan;
  run->plan.devices = g_ptr_array_new_with_free_func (g_object_unref);
  run->plan.window = CLAMP (plan->n_jobs, 1, plan->window);
  run->task = task;
  run->loads = g_new0 (GoclDeviceLoad, plan->devices->len);
  run->idle_queues = g_new0 (GSList *, plan->devices->len);
  run->slots = g_new0 (Slot, run->plan.window);

  for (guint i = 0; i < plan->devices->len; i++)
    {
      GoclDevice *given = plan->devices->pdata[i];
      GoclDevice *device = gocl_device_new_for_state (gocl_device_get_context (given),
                                                      gocl_device_get_state (given, NULL));

      g_ptr_array_add (run->plan.devices, device);
      g_signal_connect (device, "lost", G_CALLBACK (on_lost), run);
      if (get_loss (device) != NULL)
        give_up_device (run, i, get_loss (device));
    }

  run->wakeup = new_wakeup (run);
  wake (run);
  g_source_attach (run->wakeup, g_task_get_context (task));
}
