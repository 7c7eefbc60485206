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
  GoclBatchPlan plan; /* with devices of its own, which signal in this main context */
  GTask *task;
  GSource *wakeup; /* ready when a step is due, and when the task is cancelled */
  GoclPace *paces;
  GSList **idle_queues; /* by device */
  Slot *slots;          /* a ring, by index, of the length of the window */
  GQueue again;         /* the indices of jobs to start again, lowest first */
  guint n_delivered;
  guint n_started;
  guint n_done;
  guint n_running;
  GError *last_loss;
  GError *error;
} Batch;

static Slot *
get_slot (Batch *batch, guint index)
{
  return &batch->slots[index % batch->plan.window];
}

static gpointer
get_source (Batch *batch)
{
  return g_task_get_source_object (batch->task);
}

static void
wake (Batch *batch)
{
  g_source_set_ready_time (batch->wakeup, 0);
}

/* Those from @first on, on one device or with -1 on all. */
static void
cancel_jobs (Batch *batch, guint first, gint device_index)
{
  for (guint i = first; i < batch->n_started; i++)
    {
      Slot *slot = get_slot (batch, i);

      if (slot->attempt != NULL && (device_index < 0 || slot->device_index == (guint) device_index))
        gocl_attempt_cancel (slot->attempt);
    }
}

/* Takes @error. The first failure is the batch's. */
static void
fail (Batch *batch, GError *error)
{
  if (batch->error != NULL)
    {
      g_error_free (error);
      return;
    }
  batch->error = error;
  cancel_jobs (batch, batch->n_delivered, -1);
}

static void
give_up_device (Batch *batch, guint device_index, const GError *cause)
{
  if (batch->paces[device_index].is_out)
    return;
  batch->paces[device_index].is_out = TRUE;
  g_clear_error (&batch->last_loss);
  batch->last_loss = g_error_copy (cause);
  cancel_jobs (batch, batch->n_delivered, (gint) device_index);
}

static void
on_lost (GoclDevice *device, const GError *cause, gpointer data)
{
  Batch *batch = data;
  guint index = 0;

  g_ptr_array_find (batch->plan.devices, device, &index);
  give_up_device (batch, index, cause);
}

static const GError *
get_loss (GoclDevice *device)
{
  return gocl_loss_get (gocl_device_get_state (device, NULL));
}

static guint
count_losses (GoclDevice *device)
{
  GoclContextState *context = gocl_device_get_state (device, NULL)->context;
  guint n = 0;

  for (guint i = 0; i < context->n_devices; i++)
    n += gocl_loss_get (&context->devices[i]) != NULL;
  return n;
}

static gint
by_index (gconstpointer a, gconstpointer b, gpointer data G_GNUC_UNUSED)
{
  return (a > b) - (a < b);
}

static void
take_failure (Batch *batch, const GoclJobPlace *place, const GError *error)
{
  const GError *loss = get_loss (place->device);
  const gchar *address = gocl_device_get_address (place->device);

  /* Its memory may have passed through the one that was lost, which is no fault of its own. */
  gboolean has_lost_neighbour =
      count_losses (place->device) > get_slot (batch, place->index)->n_losses;

  if (loss != NULL ||
      (!has_lost_neighbour && g_error_matches (error, GOCL_ERROR, GOCL_ERROR_DEVICE_LOST)))
    give_up_device (batch, place->device_index, loss != NULL ? loss : error);

  if (has_lost_neighbour || batch->paces[place->device_index].is_out)
    g_queue_insert_sorted (&batch->again, GUINT_TO_POINTER (place->index), by_index, NULL);
  else
    fail (batch, g_error_new (error->domain, error->code, "Job %u failed on %s: %s", place->index,
                              address != NULL ? address : gocl_device_get_name (place->device),
                              error->message));
}

/* The batch ends before @index, and what was done beyond it does not count. */
static void
shorten (Batch *batch, guint index)
{
  for (guint i = index; i < MIN (batch->n_started, batch->plan.n_jobs); i++)
    batch->n_done -= get_slot (batch, i)->is_done;
  batch->plan.n_jobs = index;
  while (batch->again.length > 0 && GPOINTER_TO_UINT (batch->again.tail->data) >= index)
    g_queue_pop_tail (&batch->again);
  cancel_jobs (batch, index, -1);
}

static void
on_outcome (const GoclJobOutcome *outcome, gpointer data)
{
  Batch *batch = data;
  Slot *slot = get_slot (batch, outcome->place.index);
  GSList **idle_queues = &batch->idle_queues[outcome->place.device_index];

  *idle_queues = g_slist_prepend (*idle_queues, g_object_ref (outcome->place.queue));
  slot->attempt = NULL;
  batch->n_running--;
  gocl_pace_finish (&batch->paces[outcome->place.device_index], g_get_monotonic_time ());
  wake (batch);

  if (outcome->place.index >= batch->plan.n_jobs)
    return;
  if (outcome->error != NULL)
    take_failure (batch, &outcome->place, outcome->error);
  else if (outcome->is_end)
    shorten (batch, outcome->place.index);
  else
    {
      slot->is_done = TRUE;
      slot->bytes = outcome->bytes != NULL ? g_bytes_ref (outcome->bytes) : NULL;
      batch->n_done++;
    }
}

/* A handler may have cancelled the task just now. */
static gboolean
may_go_on (Batch *batch)
{
  GError *error = NULL;

  if (g_cancellable_set_error_if_cancelled (g_task_get_cancellable (batch->task), &error))
    fail (batch, error);
  return batch->error == NULL;
}

static void
deliver_results (Batch *batch)
{
  while (may_go_on (batch) && batch->n_delivered < MIN (batch->n_started, batch->plan.n_jobs) &&
         get_slot (batch, batch->n_delivered)->is_done)
    {
      Slot *slot = get_slot (batch, batch->n_delivered);
      g_autoptr (GBytes) bytes = slot->bytes;

      *slot = (Slot){ 0 };
      batch->plan.deliver (get_source (batch), batch->n_delivered++, bytes);
    }
}

/* A node with one core can overlap nothing, and loses by trying: one job's read gets behind the
 * next one's kernel, and pocld takes a third of the core to poll for it. */
static gboolean
is_single_core_node (GoclDevice *device)
{
  GoclDeviceInfo *info = gocl_device_get_state (device, NULL)->info;

  return gocl_has_quirk (info, GOCL_QUIRK_SERVER_POLLS) && (info->type & CL_DEVICE_TYPE_CPU) &&
         info->compute_units == 1;
}

static GoclQueue *
take_queue (Batch *batch, guint device_index)
{
  GoclDevice *device = batch->plan.devices->pdata[device_index];
  GSList *first = batch->idle_queues[device_index];
  GoclQueue *queue;

  if (first == NULL && is_single_core_node (device))
    return gocl_device_get_default_queue (device);
  if (first == NULL)
    return gocl_queue_new (device, GOCL_QUEUE_FLAGS_NONE, NULL);
  queue = first->data;
  batch->idle_queues[device_index] = g_slist_delete_link (first, first);
  return queue;
}

static void
start_job (Batch *batch, guint index, guint device_index)
{
  Slot *slot = get_slot (batch, index);
  g_autoptr (GoclQueue) queue = take_queue (batch, device_index);
  GoclJobPlace place = { index, slot->n_attempts++, device_index,
                         batch->plan.devices->pdata[device_index], queue };
  g_autoptr (GoclPoolJob) job = gocl_pool_job_new (&place, on_outcome, batch, &slot->attempt);

  slot->device_index = device_index;
  slot->n_losses = count_losses (place.device);
  batch->n_running++;
  gocl_pace_start (&batch->paces[device_index], g_get_monotonic_time ());
  batch->plan.start (get_source (batch), job);
  gocl_pool_job_check_taken (job);
}

static gboolean
start_next (Batch *batch)
{
  guint n_new = batch->plan.n_jobs - MIN (batch->n_started, batch->plan.n_jobs);
  guint n_waiting = batch->again.length + MIN (n_new, batch->plan.window);
  gint device_index;

  if (batch->again.length == 0 &&
      (n_new == 0 || batch->n_started - batch->n_delivered == batch->plan.window))
    return FALSE;

  device_index = gocl_pace_choose (batch->paces, batch->plan.devices->len, batch->plan.depth,
                                   MIN (n_waiting, batch->plan.window), g_get_monotonic_time ());
  if (device_index >= 0)
    start_job (batch,
               batch->again.length > 0 ? GPOINTER_TO_UINT (g_queue_pop_head (&batch->again))
                                       : batch->n_started++,
               device_index);
  else if (batch->n_running == 0)
    fail (batch, g_error_new (GOCL_ERROR, GOCL_ERROR_DEVICE_LOST, "The pool has no device left. %s",
                              batch->last_loss->message));
  return device_index >= 0;
}

static void
finish (Batch *batch)
{
  g_autoptr (GTask) task = batch->task;
  GError *error = batch->error;

  batch->plan.end (get_source (batch));
  for (guint i = 0; i < batch->plan.devices->len; i++)
    {
      g_signal_handlers_disconnect_by_data (batch->plan.devices->pdata[i], batch);
      g_slist_free_full (batch->idle_queues[i], g_object_unref);
    }
  for (guint i = batch->n_delivered; i < batch->n_started; i++)
    g_bytes_unref (get_slot (batch, i)->bytes);
  g_ptr_array_unref (batch->plan.devices);
  g_queue_clear (&batch->again);
  g_clear_error (&batch->last_loss);
  g_source_unref (batch->wakeup);
  g_free (batch->slots);
  g_free (batch->paces);
  g_free (batch->idle_queues);
  g_free (batch);

  if (error != NULL)
    g_task_return_error (task, error);
  else
    g_task_return_boolean (task, TRUE);
}

/* Jobs are started first, so that the devices work while the results are handled. */
static gboolean
step (gpointer data)
{
  Batch *batch = data;
  guint n_starts = 0, n_delivered = batch->n_delivered;

  g_source_set_ready_time (batch->wakeup, -1);
  while (n_starts < STARTS_PER_TURN && may_go_on (batch) && start_next (batch))
    n_starts++;
  deliver_results (batch);
  if (n_starts == STARTS_PER_TURN || batch->n_delivered > n_delivered)
    wake (batch);
  batch->plan.advance (get_source (batch), batch->n_done, batch->plan.n_jobs);

  if (batch->n_running > 0 || (may_go_on (batch) && batch->n_delivered < batch->plan.n_jobs))
    return G_SOURCE_CONTINUE;
  finish (batch);
  return G_SOURCE_REMOVE;
}

static gboolean
dispatch (GSource *source G_GNUC_UNUSED, GSourceFunc callback, gpointer data)
{
  return callback (data);
}

static GSource *
new_wakeup (Batch *batch)
{
  static GSourceFuncs funcs = { .dispatch = dispatch };
  GSource *source = g_source_new (&funcs, sizeof (GSource));
  g_autoptr (GSource) cancelled = g_cancellable_source_new (g_task_get_cancellable (batch->task));

  g_source_set_dummy_callback (cancelled);
  g_source_add_child_source (source, cancelled);
  g_source_set_callback (source, step, batch, NULL);
  return source;
}

void
gocl_batch_run (const GoclBatchPlan *plan, GTask *task)
{
  Batch *batch = g_new0 (Batch, 1);

  batch->plan = *plan;
  batch->plan.devices = g_ptr_array_new_with_free_func (g_object_unref);
  batch->plan.window = CLAMP (plan->n_jobs, 1, plan->window);
  batch->task = task;
  batch->paces = g_new0 (GoclPace, plan->devices->len);
  batch->idle_queues = g_new0 (GSList *, plan->devices->len);
  batch->slots = g_new0 (Slot, batch->plan.window);

  for (guint i = 0; i < plan->devices->len; i++)
    {
      GoclDevice *given = plan->devices->pdata[i];
      GoclDevice *device = gocl_device_new_for_state (gocl_device_get_context (given),
                                                      gocl_device_get_state (given, NULL));

      g_ptr_array_add (batch->plan.devices, device);
      g_signal_connect (device, "lost", G_CALLBACK (on_lost), batch);
      if (get_loss (device) != NULL)
        give_up_device (batch, i, get_loss (device));
    }

  batch->wakeup = new_wakeup (batch);
  wake (batch);
  g_source_attach (batch->wakeup, g_task_get_context (task));
}
