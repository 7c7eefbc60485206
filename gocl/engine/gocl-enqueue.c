/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/engine/gocl-enqueue.h"

#include "gocl/engine/gocl-device-loss.h"
#include "gocl/engine/gocl-device-ops.h"
#include "gocl/engine/gocl-memory.h"
#include "gocl/engine/gocl-worker.h"
#include "gocl/util/gocl-memory-pressure.h"

static gboolean
needs_content (GoclCommand *command, guint index)
{
  return command->accesses[index].mode != GOCL_ACCESS_WRITE_DISCARD ||
         (command->flags & GOCL_COMMAND_MAY_STOP_EARLY);
}

gboolean
gocl_enqueue_needs_zeroing (GoclCommand *command)
{
  for (guint i = 0; i < command->n_accesses; i++)
    if (needs_content (command, i) && !gocl_memory_is_ready (command->accesses[i].memory))
      return TRUE;
  return FALSE;
}

gboolean
gocl_enqueue_needs_allocation (GoclCommand *command)
{
  for (guint i = 0; i < command->n_accesses; i++)
    if (!gocl_memory_is_ready (command->accesses[i].memory))
      return TRUE;
  return FALSE;
}

/* Allocates its memory, then enqueues it. Memory that it was to overwrite is not zeroed, unless the
 * command fails and another comes to use it. */
static gboolean
enqueue_first_use (GoclCommand *command, cl_command_queue queue, GError **error)
{
  g_autoptr (GPtrArray) unwritten = g_ptr_array_new ();
  gboolean ok = TRUE;

  for (guint i = 0; ok && i < command->n_accesses; i++)
    if (needs_content (command, i))
      ok = gocl_memory_realize (command->accesses[i].memory, queue, FALSE, error);

  for (guint i = 0; ok && i < command->n_accesses; i++)
    if (!gocl_memory_is_ready (command->accesses[i].memory))
      {
        g_ptr_array_add (unwritten, command->accesses[i].memory);
        ok = gocl_memory_realize (command->accesses[i].memory, queue, TRUE, error);
      }

  ok = ok && command->klass->enqueue (command, queue, &command->event, error);
  for (guint i = 0; !ok && i < unwritten->len; i++)
    gocl_memory_set_ready (unwritten->pdata[i], FALSE);
  return ok;
}

static gboolean
enqueue_on (GoclCommand *command, cl_command_queue queue, GError **error)
{
  if (gocl_enqueue_needs_allocation (command))
    return enqueue_first_use (command, queue, error);
  return command->klass->enqueue (command, queue, &command->event, error);
}

static gboolean
try_enqueue (GoclWorker *worker, GoclCommand *command, GError **error)
{
  cl_command_queue queue = gocl_worker_get_handle (worker, error);
  const GoclDeviceOps *coherence = worker->device->context->coherence;

  if (queue == NULL)
    return FALSE;
  /* The connection to a lost server is about to be closed. The driver survives that only if it is not
   * writing to the connection. */
  if (G_UNLIKELY (worker->device->info->ops != NULL) &&
      gocl_device_loss_get (worker->device) != NULL)
    return gocl_fail (error, GOCL_ERROR_DEVICE_LOST, "%s",
                      gocl_device_loss_get (worker->device)->message);
  if (G_UNLIKELY (coherence != NULL))
    return coherence->enqueue (command, queue, enqueue_on, error);
  return enqueue_on (command, queue, error);
}

gboolean
gocl_enqueue_command (GoclCommand *command, GError **error)
{
  GoclWorker *worker = command->worker;

  if (G_LIKELY (try_enqueue (worker, command, error)))
    return TRUE;
  g_clear_pointer (&command->parts, g_array_unref);
  gocl_device_loss_explain (worker->device, error);
  return gocl_memory_pressure_relieve_after (error) && try_enqueue (worker, command, error);
}
