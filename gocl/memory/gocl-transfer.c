/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/memory/gocl-transfer.h"

#include "gocl/engine/gocl-worker.h"
#include "gocl/memory/gocl-buffer-memory.h"
#include "gocl/memory/gocl-mapping.h"
#include "gocl/memory/gocl-staging.h"
#include "gocl/util/gocl-host-pool.h"

/* A range of a buffer on its way to or from the host. */
typedef struct
{
  GoclMemory *buffer; /* held as an access */
  gsize offset;
  gsize size;
  gboolean is_read;
  gboolean is_direct; /* the device reaches the host's side by itself */
} Span;

typedef struct
{
  GoclCommand command;
  Span span;
  guint8 *host; /* NULL for a read that allocates its result */
} Transfer;

static cl_int
enqueue_piece (gpointer data,
               cl_command_queue queue,
               gsize at,
               gsize size,
               gpointer host,
               cl_event *event)
{
  Span *span = data;

  if (span->is_read)
    return clEnqueueReadBuffer (queue, span->buffer->handle, CL_FALSE, span->offset + at, size,
                                host, 0, NULL, event);
  return clEnqueueWriteBuffer (queue, span->buffer->handle, CL_FALSE, span->offset + at, size, host,
                               0, NULL, event);
}

static cl_int
enqueue_span (Span *span, cl_command_queue queue, gpointer host, cl_event *event)
{
  GoclStagedTransfer staged = { span->is_read, host, span->size, 1, enqueue_piece, span };

  if (!span->is_direct && span->size >= GOCL_STAGING_MIN_SIZE)
    return gocl_staging_transfer (span->buffer->context, queue, &staged);
  return span->size > 0 ? enqueue_piece (span, queue, 0, span->size, host, event) : CL_SUCCESS;
}

static gboolean
enqueue_transfer (GoclCommand *command, cl_command_queue queue, cl_event *event, GError **error)
{
  Transfer *self = (Transfer *) command;

  if (self->span.is_read && self->host == NULL &&
      (self->host = gocl_transfer_allocate_result (command, self->span.size, error)) == NULL)
    return FALSE;
  return gocl_cl_check (enqueue_span (&self->span, queue, self->host, event), error,
                        "%s %" G_GSIZE_FORMAT " bytes of a buffer", command->klass->noun,
                        self->span.size);
}

static const GoclCommandClass read_class = {
  .instance_size = sizeof (Transfer),
  .noun = "read",
  .enqueue = enqueue_transfer,
};

static const GoclCommandClass write_class = {
  .instance_size = sizeof (Transfer),
  .noun = "write",
  .enqueue = enqueue_transfer,
};

gpointer
gocl_transfer_allocate_result (GoclCommand *command, gsize size, GError **error)
{
  GBytes *result = gocl_host_pool_alloc (size, error);

  if (result == NULL)
    return NULL;
  gocl_command_set_result (command, result, (GDestroyNotify) g_bytes_unref);
  return (gpointer) g_bytes_get_data (result, NULL);
}

/* Staging would only add a copy for a remote device. */
static gboolean
is_direct (GoclWorker *worker)
{
  return worker->device->info->shares_host_memory ||
         gocl_has_quirk (worker->device->info, GOCL_QUIRK_NO_STAGING);
}

/* -1 is the rest of @memory. An offset past its end is left to the check of the range. */
static gssize
resolve_size (GoclMemory *memory, gsize offset, gssize size)
{
  return size == -1 ? (gssize) (memory->size - MIN (offset, memory->size)) : size;
}

static Transfer *
new_transfer (GoclWorker *worker, gboolean is_read, GoclMemory *buffer, gsize offset, gssize size)
{
  Transfer *self = gocl_command_new (is_read ? &read_class : &write_class, 2);
  GoclCommand *command = &self->command;

  self->span = (Span){ .buffer = buffer, .offset = offset, .is_read = is_read };
  if (gocl_command_assign_worker (command, worker, buffer))
    gocl_memory_resolve_range (buffer, offset, size, &self->span.size, &command->validation_error);
  self->span.is_direct = is_direct (command->worker);
  gocl_command_add_access (command, buffer,
                           gocl_transfer_get_mode (!is_read, buffer, self->span.size));
  gocl_command_note_host_memory (command);
  command->size = self->span.size;
  return self;
}

GoclCommand *
gocl_transfer_new_write (GoclWorker *worker, GoclMemory *buffer, gsize offset, GBytes *bytes)
{
  Transfer *self = new_transfer (worker, FALSE, buffer, offset, (gssize) g_bytes_get_size (bytes));

  self->command.borrowed = g_bytes_ref (bytes);
  self->host = (guint8 *) g_bytes_get_data (bytes, NULL);
  return &self->command;
}

GoclCommand *
gocl_transfer_new_read (GoclWorker *worker, GoclMemory *buffer, gsize offset, gssize size)
{
  return &new_transfer (worker, TRUE, buffer, offset, size)->command;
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

  gocl_command_add_access (command, host, gocl_transfer_get_mode (is_read, host, self->span.size));
  command->flags |= GOCL_COMMAND_BLOCKS | GOCL_COMMAND_BORROWS_HOST;
  self->span.is_direct |= host->handle != NULL && host->context == buffer->context;
  if (command->validation_error == NULL &&
      gocl_memory_check_range (host, host_offset, self->span.size, &command->validation_error))
    self->host = (guint8 *) host->host + host_offset;
  return command;
}

typedef struct
{
  Span span;
  cl_map_flags flags;
} MappedSpan;

/* Where the host's side is the buffer's own storage, OpenCL defines such a transfer as bringing one
 * side up to date with the other, and a device that works in that storage has nothing to copy. */
static cl_int
move_by_transfer (gconstpointer detail,
                  GoclMemory *memory G_GNUC_UNUSED,
                  gboolean is_read,
                  cl_command_queue queue,
                  gpointer host,
                  cl_event *event)
{
  Span span = ((const MappedSpan *) detail)->span;

  span.is_read = is_read;
  return enqueue_span (&span, queue, host, event);
}

/* The host may touch shared virtual memory only while the driver has it mapped. */
static cl_int
move_by_mapping (gconstpointer detail,
                 GoclMemory *memory,
                 gboolean is_read,
                 cl_command_queue queue,
                 gpointer host,
                 cl_event *event)
{
  const MappedSpan *mapped = detail;
  cl_int status;

  if (!is_read)
    return clEnqueueUnmapMemObject (queue, memory->handle, host, 0, NULL, event);
  clEnqueueMapBuffer (queue, memory->handle, CL_FALSE, mapped->flags, mapped->span.offset,
                      mapped->span.size, 0, NULL, event, &status);
  return status;
}

GoclCommand *
gocl_transfer_new_map (GoclWorker *worker,
                       GoclMemory *buffer,
                       GoclMapFlags flags,
                       gsize offset,
                       gssize size)
{
  MappedSpan mapped = { .span = { .buffer = buffer, .offset = offset },
                        .flags = CL_MAP_READ | (flags == GOCL_MAP_FLAGS_READ ? 0 : CL_MAP_WRITE) };
  gboolean is_svm = gocl_buffer_memory_is_svm (buffer);
  GError *validation_error = NULL;

  if (!gocl_memory_resolve_range (buffer, offset, size, &mapped.span.size, &validation_error))
    return gocl_command_new_invalid (validation_error);
  if (worker == NULL)
    worker = gocl_memory_get_worker (buffer);
  mapped.span.is_direct = is_direct (worker);

  return gocl_mapping_new_map (worker, &(GoclMapRequest){
                                           .memory = buffer,
                                           .flags = flags,
                                           .size = mapped.span.size,
                                           .is_whole = mapped.span.size == buffer->size,
                                           .is_linear = TRUE,
                                           .offset = offset,
                                           .needs_driver = is_svm,
                                           .move = is_svm ? move_by_mapping : move_by_transfer,
                                           .detail = &mapped,
                                           .detail_size = sizeof mapped,
                                       });
}
