/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The application's own OpenCL calls, as one command. */

#include "gocl/gocl-interop.h"

#include "gocl/api/core/gocl-event-private.h"
#include "gocl/api/core/gocl-queue-private.h"
#include "gocl/api/memory/gocl-buffer-private.h"
#include "gocl/memory/gocl-transfer.h"

typedef struct
{
  GoclCommand command; /* its accesses are the reads, then the writes */
  gsize n_reads;
  gchar *name;
  GoclRawFunc func;
  gpointer user_data;
  GDestroyNotify destroy;
  GError *error; /* of the one call of @func, for the engine tries again when memory was short */
} Raw;

/* All raw commands share it, and are told apart by their names. */
static GoclCost raw_cost;

static void
call (Raw *self, cl_command_queue queue, cl_event *event)
{
  GoclCommand *command = &self->command;
  g_autofree cl_mem *handles = g_new0 (cl_mem, command->n_accesses + 1);
  gboolean ok;

  for (guint i = 0; i < command->n_accesses; i++)
    handles[i] = command->accesses[i].memory->handle;
  ok = self->func (queue, handles, handles + self->n_reads, event, self->user_data, &self->error);

  if (self->error != NULL)
    g_prefix_error (&self->error, "Command '%s': ", self->name);
  else if (!ok)
    gocl_fail (&self->error, GOCL_ERROR_GENERAL, "Command '%s' failed", self->name);
  else if (*event == NULL)
    gocl_cl_check (clEnqueueMarkerWithWaitList (queue, 0, NULL, event), &self->error,
                   "end the command '%s'", self->name);

  /* A part may have been enqueued, and must be over before its buffers are free. */
  if (self->error != NULL)
    {
      clFinish (queue);
      g_clear_pointer (event, clReleaseEvent);
    }
}

static gboolean
enqueue_raw (GoclCommand *command, cl_command_queue queue, cl_event *event, GError **error)
{
  Raw *self = (Raw *) command;

  if (self->error == NULL)
    call (self, queue, event);
  if (self->error != NULL)
    g_propagate_error (error, g_error_copy (self->error));
  return self->error == NULL;
}

static const gchar *
get_raw_name (GoclCommand *command)
{
  return ((Raw *) command)->name;
}

static void
clear_raw (GoclCommand *command)
{
  Raw *self = (Raw *) command;

  if (self->destroy != NULL)
    self->destroy (self->user_data);
  g_clear_error (&self->error);
  g_free (self->name);
}

static const GoclCommandClass raw_class = {
  .instance_size = sizeof (Raw),
  .noun = "command",
  .enqueue = enqueue_raw,
  .get_name = get_raw_name,
  .clear = clear_raw,
};

/**
 * gocl_queue_enqueue_raw: (skip)
 * @self: a queue
 * @name: what messages call the command
 * @reads: (array length=n_reads) (nullable): the buffers that it only reads
 * @n_reads: the length of @reads
 * @writes: (array length=n_writes) (nullable): the buffers that it writes, and may read
 * @n_writes: the length of @writes
 * @func: enqueues the work
 * @user_data: data for @func
 * @destroy: (nullable): frees @user_data on any thread, once the device is done or it is clear that
 *   @func will not be called
 * @wait: (array length=n_wait) (nullable): events that must succeed first
 * @n_wait: the length of @wait
 * @error: return location for an error
 *
 * Makes one command of whatever @func enqueues, such as a call of another OpenCL library. It is
 * ordered, cancelled and failed like a kernel that takes these buffers. @func is called at most
 * once, on the queue's thread, when the command's turn has come.
 *
 * Returns: (transfer full): the command's event, or %NULL on error
 */
GoclEvent *
gocl_queue_enqueue_raw (GoclQueue *self,
                        const gchar *name,
                        GoclBuffer **reads,
                        gsize n_reads,
                        GoclBuffer **writes,
                        gsize n_writes,
                        GoclRawFunc func,
                        gpointer user_data,
                        GDestroyNotify destroy,
                        GoclEvent **wait,
                        gsize n_wait,
                        GError **error)
{
  g_autoptr (GPtrArray) memories = g_ptr_array_new ();
  GError *validation_error = NULL;
  GoclWorker *worker;
  Raw *raw;

  g_return_val_if_fail (GOCL_IS_QUEUE (self), NULL);
  g_return_val_if_fail (name != NULL, NULL);
  g_return_val_if_fail (func != NULL, NULL);

  worker = gocl_queue_get_worker (self, &validation_error);
  if (worker != NULL &&
      gocl_buffer_unwrap_all (reads, n_reads, "the reads", memories, &validation_error))
    gocl_buffer_unwrap_all (writes, n_writes, "the writes", memories, &validation_error);

  raw = gocl_command_new (&raw_class, memories->len);
  raw->command.validation_error = validation_error;
  raw->command.cost = &raw_cost;
  raw->command.cost_key = g_str_hash (name != NULL ? name : "");
  raw->n_reads = n_reads;
  raw->name = g_strdup (name);
  raw->func = func;
  raw->user_data = user_data;
  raw->destroy = destroy;
  if (validation_error == NULL)
    gocl_command_set_worker (&raw->command, worker);
  for (guint i = 0; raw->command.validation_error == NULL && i < memories->len; i++)
    if (gocl_command_assign_worker (&raw->command, worker, memories->pdata[i]))
      gocl_command_add_access (&raw->command, memories->pdata[i],
                               i < n_reads ? GOCL_ACCESS_READ : GOCL_ACCESS_READ_WRITE);
  return gocl_event_submit (&raw->command, wait, n_wait, error);
}
