/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl-transfer.h"

#include "gocl-memory.h"
#include "gocl-pool.h"
#include "gocl-staging.h"
#include "gocl-worker.h"

typedef struct
{
  GoclCommand command;
  gboolean is_read;
  gboolean is_direct; /* the device reaches the host's side by itself */
  GoclMemory *buffer; /* held as an access */
  gsize offset;
  gsize size;
  guint8 *host;  /* NULL for a read that allocates its result */
  GBytes *bytes; /* what @host points into, unless an access holds that */
} Transfer;

static cl_int
enqueue_piece (gpointer data,
               cl_command_queue queue,
               gsize at,
               gsize size,
               gpointer host,
               cl_event *event)
{
  Transfer *self = data;

  if (self->is_read)
    return clEnqueueReadBuffer (queue, self->buffer->handle, CL_FALSE, self->offset + at, size,
                                host, 0, NULL, event);
  return clEnqueueWriteBuffer (queue, self->buffer->handle, CL_FALSE, self->offset + at, size, host,
                               0, NULL, event);
}

static gboolean
enqueue_transfer (GoclCommand *command, cl_command_queue queue, cl_event *event, GError **error)
{
  Transfer *self = (Transfer *) command;
  cl_int status = CL_SUCCESS;

  if (self->is_read && self->host == NULL)
    {
      GBytes *result = gocl_pool_allocate (self->size, error);

      if (result == NULL)
        return FALSE;
      gocl_command_set_result (command, result, (GDestroyNotify) g_bytes_unref);
      self->host = (guint8 *) g_bytes_get_data (result, NULL);
    }

  if (!self->is_direct && self->size >= GOCL_STAGING_MIN_SIZE)
    {
      GoclStagedTransfer staged = { self->is_read, self->host, self->size, 1, enqueue_piece, self };

      status = gocl_staging_transfer (self->buffer->context->staging, queue, &staged);
    }
  else if (self->size > 0)
    status = enqueue_piece (self, queue, 0, self->size, self->host, event);

  return gocl_cl_check (status, error, "%s %" G_GSIZE_FORMAT " bytes of a buffer",
                        command->klass->noun, self->size);
}

static void
clear_transfer (GoclCommand *command)
{
  g_clear_pointer (&((Transfer *) command)->bytes, g_bytes_unref);
}

static const GoclCommandClass read_class = {
  .instance_size = sizeof (Transfer),
  .noun = "read",
  .enqueue = enqueue_transfer,
  .clear = clear_transfer,
};

static const GoclCommandClass write_class = {
  .instance_size = sizeof (Transfer),
  .noun = "write",
  .enqueue = enqueue_transfer,
  .clear = clear_transfer,
};

static GoclAccessMode
get_mode (gboolean is_written, GoclMemory *memory, gsize size)
{
  if (!is_written)
    return GOCL_ACCESS_READ;
  return size == memory->size ? GOCL_ACCESS_OVERWRITE : GOCL_ACCESS_PATCH;
}

/* -1 is the rest of @memory. An offset past its end is left to the check of the range. */
static gsize
resolve_size (GoclMemory *memory, gsize offset, gssize size)
{
  return size == -1 ? memory->size - MIN (offset, memory->size) : (gsize) size;
}

static Transfer *
new_transfer (GoclWorker *worker, gboolean is_read, GoclMemory *buffer, gsize offset, gsize size)
{
  Transfer *self = gocl_command_new (is_read ? &read_class : &write_class, 2);
  GoclCommand *command = &self->command;

  gocl_command_set_worker (command, worker != NULL ? worker : gocl_memory_get_worker (buffer));
  gocl_command_touch (command, buffer, get_mode (!is_read, buffer, size));
  self->is_read = is_read;
  self->is_direct = command->worker->device->info->shares_host_memory != CL_FALSE;
  self->buffer = buffer;
  self->offset = offset;
  self->size = size;

  /* NVIDIA's "non-blocking" transfers of ordinary memory return only when they are over. */
  if (!self->is_direct)
    command->flags |= GOCL_COMMAND_BLOCKS;

  if (command->worker->device->context != buffer->context)
    g_set_error (&command->mistake, GOCL_ERROR, GOCL_ERROR_INVALID_ARGUMENT,
                 "The buffer belongs to another context than the queue");
  else if (size > G_MAXSSIZE)
    g_set_error (&command->mistake, GOCL_ERROR, GOCL_ERROR_INVALID_ARGUMENT,
                 "The size %" G_GSSIZE_FORMAT " is negative; -1 means the rest", (gssize) size);
  else
    gocl_memory_check_range (buffer, offset, size, &command->mistake);
  return self;
}

GoclCommand *
gocl_transfer_new_write (GoclWorker *worker, GoclMemory *buffer, gsize offset, GBytes *bytes)
{
  Transfer *self = new_transfer (worker, FALSE, buffer, offset, g_bytes_get_size (bytes));

  self->bytes = g_bytes_ref (bytes);
  self->host = (guint8 *) g_bytes_get_data (bytes, NULL);
  return &self->command;
}

GoclCommand *
gocl_transfer_new_read (GoclWorker *worker, GoclMemory *buffer, gsize offset, gssize size)
{
  return &new_transfer (worker, TRUE, buffer, offset, resolve_size (buffer, offset, size))->command;
}

GoclCommand *
gocl_transfer_new_with_host (GoclWorker *worker,
                             gboolean is_read,
                             GoclMemory *buffer,
                             gsize offset,
                             GoclMemory *host,
                             gsize host_offset,
                             gssize size)
{
  Transfer *self =
      new_transfer (worker, is_read, buffer, offset, resolve_size (host, host_offset, size));
  GoclCommand *command = &self->command;

  gocl_command_touch (command, host, get_mode (is_read, host, self->size));
  command->flags |= GOCL_COMMAND_BLOCKS | GOCL_COMMAND_BORROWS_HOST;
  self->is_direct |= host->handle != NULL && host->context == buffer->context;
  if (command->mistake == NULL &&
      gocl_memory_check_range (host, host_offset, self->size, &command->mistake))
    self->host = (guint8 *) host->host + host_offset;
  return command;
}
