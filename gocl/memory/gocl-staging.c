/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/memory/gocl-staging.h"

#include "gocl/driver/gocl-event-wait.h"
#include "gocl/memory/gocl-pinned.h"
#include "gocl/util/gocl-thread-pool.h"

#include <string.h>

#define SLOT_SIZE GOCL_MIB
#define MAX_LANES (GOCL_MAX_STAGING_SIZE / (2 * SLOT_SIZE))

/* More gain nothing, and these leave enough for an upload and a download to overlap. */
#define LANES_PER_TRANSFER 12

typedef struct _Run Run;
typedef struct _GoclStaging GoclStaging;

/* Two slots that one thread fills and empties in turn. */
typedef struct
{
  cl_mem handle;
  guint8 *slots;
  Run *run;
} Lane;

struct _GoclStaging
{
  GoclContextState *context;
  GMutex mutex; /* guards the rest, and the runs */
  GCond cond;
  GQueue spare_lanes;
  guint n_lanes;
};

/* One transfer, on the stack of the thread that started it. */
struct _Run
{
  GoclStaging *staging;
  const GoclStagedTransfer *transfer;
  cl_command_queue queue;
  gsize piece_size;
  gsize next_piece; /* atomic */
  gint status;      /* atomic: the first error */
  guint n_running;
};

typedef struct
{
  guint8 *data;
  gsize at;
  gsize size;
  cl_event event;
} Slot;

/* Nothing is pinned until a transfer needs it. */
static gpointer
new_staging (GoclContextState *context)
{
  GoclStaging *staging = g_new0 (GoclStaging, 1);

  staging->context = context;
  g_mutex_init (&staging->mutex);
  g_cond_init (&staging->cond);
  return staging;
}

static void
free_staging (gpointer data)
{
  GoclStaging *staging = data;
  Lane *lane;

  while ((lane = g_queue_pop_head (&staging->spare_lanes)) != NULL)
    {
      gocl_pinned_free (staging->context, lane->handle, lane->slots);
      g_free (lane);
    }
  g_mutex_clear (&staging->mutex);
  g_cond_clear (&staging->cond);
  g_free (staging);
}

static gboolean
note (Run *run, cl_int status)
{
  if (status != CL_SUCCESS)
    g_atomic_int_compare_and_exchange (&run->status, CL_SUCCESS, status);
  return status == CL_SUCCESS;
}

static void
empty_slot (Run *run, Slot *slot)
{
  if (slot->event == NULL)
    return;

  /* A piece takes tens of microseconds, so the driver's own spinning wait is the right one. */
  if (note (run, gocl_device_event_get_result (slot->event)) && run->transfer->is_read)
    memcpy (run->transfer->host + slot->at, slot->data, slot->size);
  g_clear_pointer (&slot->event, clReleaseEvent);
}

static gboolean
fill_slot (Run *run, Slot *slot)
{
  const GoclStagedTransfer *transfer = run->transfer;

  slot->at = (gsize) g_atomic_pointer_add (&run->next_piece, 1) * run->piece_size;
  if (slot->at >= transfer->size || g_atomic_int_get (&run->status) != CL_SUCCESS)
    return FALSE;

  slot->size = MIN (run->piece_size, transfer->size - slot->at);
  if (!transfer->is_read)
    memcpy (slot->data, transfer->host + slot->at, slot->size);
  if (!note (run, transfer->enqueue (transfer->data, run->queue, slot->at, slot->size, slot->data,
                                     &slot->event)))
    return FALSE;
  clFlush (run->queue);
  return TRUE;
}

static void
run_lane (gpointer data)
{
  Lane *lane = data;
  Run *run = lane->run;
  GoclStaging *staging = run->staging;
  Slot slots[2] = { { .data = lane->slots }, { .data = lane->slots + SLOT_SIZE } };
  guint i = 0;

  while (fill_slot (run, &slots[i]))
    {
      i ^= 1;
      empty_slot (run, &slots[i]);
    }
  empty_slot (run, &slots[i ^ 1]);

  g_mutex_lock (&staging->mutex);
  g_queue_push_head (&staging->spare_lanes, lane);
  run->n_running--;
  g_cond_broadcast (&staging->cond);
  g_mutex_unlock (&staging->mutex);
}

/* Returns NULL if all lanes are in use, or no more memory can be pinned. */
static Lane *
take_lane (Run *run)
{
  GoclStaging *staging = run->staging;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&staging->mutex);
  Lane *lane = g_queue_pop_head (&staging->spare_lanes);

  if (lane == NULL && staging->n_lanes < MAX_LANES)
    {
      Lane fresh = { 0 };

      fresh.slots = gocl_pinned_allocate (staging->context, 2 * SLOT_SIZE, &fresh.handle, NULL);
      if (fresh.slots == NULL)
        return NULL;
      lane = g_memdup2 (&fresh, sizeof fresh);
      staging->n_lanes++;
    }
  if (lane != NULL)
    {
      lane->run = run;
      run->n_running++;
    }
  return lane;
}

cl_int
gocl_staging_transfer (GoclContextState *context,
                       cl_command_queue queue,
                       const GoclStagedTransfer *transfer)
{
  static GoclThreadPool pool = { .name = "gocl-staging",
                                 .func = run_lane,
                                 .max_threads = MAX_LANES };
  GoclStaging *staging =
      gocl_context_state_get_data (context, "staging", new_staging, free_staging);
  Run run = { .staging = staging,
              .transfer = transfer,
              .queue = queue,
              .piece_size = SLOT_SIZE - SLOT_SIZE % transfer->unit };
  gsize n_lanes =
      MIN (transfer->size / (2 * SLOT_SIZE), MIN (g_get_num_processors (), LANES_PER_TRANSFER));
  Lane *own = take_lane (&run), *lane;

  if (own == NULL)
    {
      cl_event event = NULL;
      cl_int status =
          transfer->enqueue (transfer->data, queue, 0, transfer->size, transfer->host, &event);

      return status != CL_SUCCESS ? status : gocl_device_wait_and_release (queue, event);
    }

  for (gsize i = 1; i < n_lanes && (lane = take_lane (&run)) != NULL; i++)
    if (!gocl_thread_pool_push (&pool, lane, NULL))
      run_lane (lane);
  run_lane (own);

  g_mutex_lock (&staging->mutex);
  while (run.n_running > 0)
    g_cond_wait (&staging->cond, &staging->mutex);
  g_mutex_unlock (&staging->mutex);
  return g_atomic_int_get (&run.status);
}
