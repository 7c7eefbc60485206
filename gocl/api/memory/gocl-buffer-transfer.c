/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* GoclBuffer's reads and writes. */

#include "gocl/api/memory/gocl-buffer-private.h"

#include "gocl/api/core/gocl-event-private.h"
#include "gocl/api/core/gocl-queue-private.h"
#include "gocl/api/memory/gocl-host-memory-private.h"
#include "gocl/engine/gocl-task.h"
#include "gocl/memory/gocl-transfer.h"

GoclMemory *
gocl_buffer_unwrap (GoclBuffer *self, GoclQueue *queue, GoclWorker **worker, GError **error)
{
  if (queue != NULL && (*worker = gocl_queue_get_worker (queue, error)) == NULL)
    return NULL;
  return gocl_buffer_get_memory (self, error);
}

gboolean
gocl_buffer_unwrap_all (GoclBuffer **buffers,
                        gsize n_buffers,
                        const gchar *what,
                        GPtrArray *memories,
                        GError **error)
{
  for (gsize i = 0; i < n_buffers; i++)
    {
      GoclMemory *memory;

      if (buffers == NULL || !GOCL_IS_BUFFER (buffers[i]))
        return gocl_invalid (error, "Item %" G_GSIZE_FORMAT " of %s is not a buffer", i, what);
      memory = gocl_buffer_get_memory (buffers[i], error);
      if (memory == NULL)
        return FALSE;
      g_ptr_array_add (memories, memory);
    }
  return TRUE;
}

GoclCommand *
gocl_buffer_create_write_command (GoclBuffer *self, GoclQueue *queue, gsize offset, GBytes *bytes)
{
  GError *validation_error = NULL;
  GoclWorker *worker = NULL;
  GoclMemory *memory = gocl_buffer_unwrap (self, queue, &worker, &validation_error);

  return memory != NULL ? gocl_transfer_new_write (worker, memory, offset, bytes)
                        : gocl_command_new_invalid (validation_error);
}

GoclCommand *
gocl_buffer_create_read_command (GoclBuffer *self, GoclQueue *queue, gsize offset, gssize size)
{
  GError *validation_error = NULL;
  GoclWorker *worker = NULL;
  GoclMemory *memory = gocl_buffer_unwrap (self, queue, &worker, &validation_error);

  return memory != NULL ? gocl_transfer_new_read (worker, memory, offset, size)
                        : gocl_command_new_invalid (validation_error);
}

static GoclCommand *
new_host_transfer (GoclBuffer *self,
                   GoclQueue *queue,
                   gboolean is_read,
                   gsize offset,
                   GoclHostMemory *host,
                   gsize host_offset,
                   gssize size)
{
  GError *validation_error = NULL;
  GoclWorker *worker = NULL;
  GoclMemory *memory = gocl_buffer_unwrap (self, queue, &worker, &validation_error);
  GoclMemory *host_memory =
      memory != NULL ? gocl_host_memory_get_memory (host, &validation_error) : NULL;

  if (host_memory == NULL)
    return gocl_command_new_invalid (validation_error);
  return gocl_transfer_new_with_host (worker, is_read, memory, offset, host_memory, host_offset,
                                      size);
}

/**
 * gocl_buffer_write:
 * @self: a buffer
 * @offset: where to start in the buffer, in bytes
 * @bytes: the data, which is held and not copied
 * @cancellable: (nullable): a #GCancellable
 * @callback: (scope async): called when the transfer has ended
 * @user_data: data for @callback
 *
 * Writes @bytes to the buffer.
 */
void
gocl_buffer_write (GoclBuffer *self,
                   gsize offset,
                   GBytes *bytes,
                   GCancellable *cancellable,
                   GAsyncReadyCallback callback,
                   gpointer user_data)
{
  g_autoptr (GoclCommand) command = NULL;

  g_return_if_fail (GOCL_IS_BUFFER (self));
  g_return_if_fail (bytes != NULL);

  command = gocl_buffer_create_write_command (self, NULL, offset, bytes);
  gocl_command_run_async (command, self, gocl_buffer_write, cancellable, callback, user_data);
}

/**
 * gocl_buffer_write_finish:
 * @self: a buffer
 * @result: the result given to the callback
 * @error: return location for an error
 *
 * Finishes gocl_buffer_write().
 *
 * Returns: whether the transfer succeeded
 */
gboolean
gocl_buffer_write_finish (GoclBuffer *self, GAsyncResult *result, GError **error)
{
  return gocl_command_finish (self, gocl_buffer_write, result, error) != NULL;
}

/**
 * gocl_buffer_write_sync:
 * @self: a buffer
 * @offset: where to start in the buffer, in bytes
 * @bytes: the data, which is held and not copied
 * @cancellable: (nullable): a #GCancellable
 * @error: return location for an error
 *
 * The blocking form of gocl_buffer_write().
 *
 * Returns: whether the transfer succeeded
 */
gboolean
gocl_buffer_write_sync (GoclBuffer *self,
                        gsize offset,
                        GBytes *bytes,
                        GCancellable *cancellable,
                        GError **error)
{
  g_autoptr (GoclCommand) command = NULL;

  g_return_val_if_fail (GOCL_IS_BUFFER (self), FALSE);
  g_return_val_if_fail (bytes != NULL, FALSE);

  command = gocl_buffer_create_write_command (self, NULL, offset, bytes);
  return gocl_command_run_sync (command, cancellable, error);
}

/**
 * gocl_buffer_read:
 * @self: a buffer
 * @offset: where to start in the buffer, in bytes
 * @size: how many bytes, or -1 for all up to the end
 * @cancellable: (nullable): a #GCancellable
 * @callback: (scope async): called when the transfer has ended
 * @user_data: data for @callback
 *
 * Reads from the buffer, after the commands issued so far that write it.
 */
void
gocl_buffer_read (GoclBuffer *self,
                  gsize offset,
                  gssize size,
                  GCancellable *cancellable,
                  GAsyncReadyCallback callback,
                  gpointer user_data)
{
  g_autoptr (GoclCommand) command = NULL;

  g_return_if_fail (GOCL_IS_BUFFER (self));

  command = gocl_buffer_create_read_command (self, NULL, offset, size);
  gocl_command_run_async (command, self, gocl_buffer_read, cancellable, callback, user_data);
}

/**
 * gocl_buffer_read_finish:
 * @self: a buffer
 * @result: the result given to the callback
 * @error: return location for an error
 *
 * Finishes gocl_buffer_read().
 *
 * Returns: (transfer full): the data, or %NULL on error
 */
GBytes *
gocl_buffer_read_finish (GoclBuffer *self, GAsyncResult *result, GError **error)
{
  GoclCommand *command = gocl_command_finish (self, gocl_buffer_read, result, error);

  return command != NULL ? g_steal_pointer (&command->result) : NULL;
}

/**
 * gocl_buffer_read_sync:
 * @self: a buffer
 * @offset: where to start in the buffer, in bytes
 * @size: how many bytes, or -1 for all up to the end
 * @cancellable: (nullable): a #GCancellable
 * @error: return location for an error
 *
 * The blocking form of gocl_buffer_read().
 *
 * Returns: (transfer full): the data, or %NULL on error
 */
GBytes *
gocl_buffer_read_sync (GoclBuffer *self,
                       gsize offset,
                       gssize size,
                       GCancellable *cancellable,
                       GError **error)
{
  g_autoptr (GoclCommand) command = NULL;

  g_return_val_if_fail (GOCL_IS_BUFFER (self), NULL);

  command = gocl_buffer_create_read_command (self, NULL, offset, size);
  return gocl_command_run_sync (command, cancellable, error) ? g_steal_pointer (&command->result)
                                                             : NULL;
}

/**
 * gocl_buffer_write_from:
 * @self: a buffer
 * @offset: where to start in the buffer, in bytes
 * @host: the data
 * @cancellable: (nullable): a #GCancellable
 * @callback: (scope async): called when the transfer has ended
 * @user_data: data for @callback
 *
 * Writes all of @host to the buffer. For a part, see gocl_queue_write_buffer_from().
 */
void
gocl_buffer_write_from (GoclBuffer *self,
                        gsize offset,
                        GoclHostMemory *host,
                        GCancellable *cancellable,
                        GAsyncReadyCallback callback,
                        gpointer user_data)
{
  g_autoptr (GoclCommand) command = NULL;

  g_return_if_fail (GOCL_IS_BUFFER (self));
  g_return_if_fail (GOCL_IS_HOST_MEMORY (host));

  command = new_host_transfer (self, NULL, FALSE, offset, host, 0, -1);
  gocl_command_run_async (command, self, gocl_buffer_write_from, cancellable, callback, user_data);
}

/**
 * gocl_buffer_write_from_finish:
 * @self: a buffer
 * @result: the result given to the callback
 * @error: return location for an error
 *
 * Finishes gocl_buffer_write_from().
 *
 * Returns: whether the transfer succeeded
 */
gboolean
gocl_buffer_write_from_finish (GoclBuffer *self, GAsyncResult *result, GError **error)
{
  return gocl_command_finish (self, gocl_buffer_write_from, result, error) != NULL;
}

/**
 * gocl_buffer_write_from_sync:
 * @self: a buffer
 * @offset: where to start in the buffer, in bytes
 * @host: the data
 * @cancellable: (nullable): a #GCancellable
 * @error: return location for an error
 *
 * The blocking form of gocl_buffer_write_from().
 *
 * Returns: whether the transfer succeeded
 */
gboolean
gocl_buffer_write_from_sync (GoclBuffer *self,
                             gsize offset,
                             GoclHostMemory *host,
                             GCancellable *cancellable,
                             GError **error)
{
  g_autoptr (GoclCommand) command = NULL;

  g_return_val_if_fail (GOCL_IS_BUFFER (self), FALSE);
  g_return_val_if_fail (GOCL_IS_HOST_MEMORY (host), FALSE);

  command = new_host_transfer (self, NULL, FALSE, offset, host, 0, -1);
  return gocl_command_run_sync (command, cancellable, error);
}

/**
 * gocl_buffer_read_into:
 * @self: a buffer
 * @offset: where to start in the buffer, in bytes
 * @host: where the data goes
 * @cancellable: (nullable): a #GCancellable
 * @callback: (scope async): called when the transfer has ended
 * @user_data: data for @callback
 *
 * Fills all of @host from the buffer. For a part, see gocl_queue_read_buffer_into().
 */
void
gocl_buffer_read_into (GoclBuffer *self,
                       gsize offset,
                       GoclHostMemory *host,
                       GCancellable *cancellable,
                       GAsyncReadyCallback callback,
                       gpointer user_data)
{
  g_autoptr (GoclCommand) command = NULL;

  g_return_if_fail (GOCL_IS_BUFFER (self));
  g_return_if_fail (GOCL_IS_HOST_MEMORY (host));

  command = new_host_transfer (self, NULL, TRUE, offset, host, 0, -1);
  gocl_command_run_async (command, self, gocl_buffer_read_into, cancellable, callback, user_data);
}

/**
 * gocl_buffer_read_into_finish:
 * @self: a buffer
 * @result: the result given to the callback
 * @error: return location for an error
 *
 * Finishes gocl_buffer_read_into().
 *
 * Returns: whether the transfer succeeded
 */
gboolean
gocl_buffer_read_into_finish (GoclBuffer *self, GAsyncResult *result, GError **error)
{
  return gocl_command_finish (self, gocl_buffer_read_into, result, error) != NULL;
}

/**
 * gocl_buffer_read_into_sync:
 * @self: a buffer
 * @offset: where to start in the buffer, in bytes
 * @host: where the data goes
 * @cancellable: (nullable): a #GCancellable
 * @error: return location for an error
 *
 * The blocking form of gocl_buffer_read_into().
 *
 * Returns: whether the transfer succeeded
 */
gboolean
gocl_buffer_read_into_sync (GoclBuffer *self,
                            gsize offset,
                            GoclHostMemory *host,
                            GCancellable *cancellable,
                            GError **error)
{
  g_autoptr (GoclCommand) command = NULL;

  g_return_val_if_fail (GOCL_IS_BUFFER (self), FALSE);
  g_return_val_if_fail (GOCL_IS_HOST_MEMORY (host), FALSE);

  command = new_host_transfer (self, NULL, TRUE, offset, host, 0, -1);
  return gocl_command_run_sync (command, cancellable, error);
}

/**
 * gocl_queue_write_buffer:
 * @self: a queue
 * @buffer: a buffer
 * @offset: where to start in the buffer, in bytes
 * @bytes: the data, which is held and not copied
 * @wait: (array length=n_wait) (nullable): events that must succeed first
 * @n_wait: the length of @wait
 * @error: return location for an error
 *
 * Writes @bytes to @buffer.
 *
 * Returns: (transfer full): the command's event, or %NULL on error
 */
GoclEvent *
gocl_queue_write_buffer (GoclQueue *self,
                         GoclBuffer *buffer,
                         gsize offset,
                         GBytes *bytes,
                         GoclEvent **wait,
                         gsize n_wait,
                         GError **error)
{
  g_return_val_if_fail (GOCL_IS_QUEUE (self), NULL);
  g_return_val_if_fail (GOCL_IS_BUFFER (buffer), NULL);
  g_return_val_if_fail (bytes != NULL, NULL);

  return gocl_event_submit (gocl_buffer_create_write_command (buffer, self, offset, bytes), wait,
                            n_wait, error);
}

/**
 * gocl_queue_read_buffer:
 * @self: a queue
 * @buffer: a buffer
 * @offset: where to start in the buffer, in bytes
 * @size: how many bytes, or -1 for all up to the end
 * @wait: (array length=n_wait) (nullable): events that must succeed first
 * @n_wait: the length of @wait
 * @error: return location for an error
 *
 * Reads from @buffer. Once the event has ended, gocl_event_get_bytes() gives the data.
 *
 * Returns: (transfer full): the command's event, or %NULL on error
 */
GoclEvent *
gocl_queue_read_buffer (GoclQueue *self,
                        GoclBuffer *buffer,
                        gsize offset,
                        gssize size,
                        GoclEvent **wait,
                        gsize n_wait,
                        GError **error)
{
  g_return_val_if_fail (GOCL_IS_QUEUE (self), NULL);
  g_return_val_if_fail (GOCL_IS_BUFFER (buffer), NULL);

  return gocl_event_submit (gocl_buffer_create_read_command (buffer, self, offset, size), wait,
                            n_wait, error);
}

/**
 * gocl_queue_write_buffer_from:
 * @self: a queue
 * @buffer: a buffer
 * @offset: where to start in the buffer, in bytes
 * @host: the data
 * @host_offset: where to start in @host, in bytes
 * @size: how many bytes, or -1 for the rest of @host
 * @wait: (array length=n_wait) (nullable): events that must succeed first
 * @n_wait: the length of @wait
 * @error: return location for an error
 *
 * Writes a part of @host to @buffer.
 *
 * Returns: (transfer full): the command's event, or %NULL on error
 */
GoclEvent *
gocl_queue_write_buffer_from (GoclQueue *self,
                              GoclBuffer *buffer,
                              gsize offset,
                              GoclHostMemory *host,
                              gsize host_offset,
                              gssize size,
                              GoclEvent **wait,
                              gsize n_wait,
                              GError **error)
{
  g_return_val_if_fail (GOCL_IS_QUEUE (self), NULL);
  g_return_val_if_fail (GOCL_IS_BUFFER (buffer), NULL);
  g_return_val_if_fail (GOCL_IS_HOST_MEMORY (host), NULL);

  return gocl_event_submit (
      new_host_transfer (buffer, self, FALSE, offset, host, host_offset, size), wait, n_wait,
      error);
}

/**
 * gocl_queue_read_buffer_into:
 * @self: a queue
 * @buffer: a buffer
 * @offset: where to start in the buffer, in bytes
 * @host: where the data goes
 * @host_offset: where to start in @host, in bytes
 * @size: how many bytes, or -1 for the rest of @host
 * @wait: (array length=n_wait) (nullable): events that must succeed first
 * @n_wait: the length of @wait
 * @error: return location for an error
 *
 * Reads from @buffer into a part of @host.
 *
 * Returns: (transfer full): the command's event, or %NULL on error
 */
GoclEvent *
gocl_queue_read_buffer_into (GoclQueue *self,
                             GoclBuffer *buffer,
                             gsize offset,
                             GoclHostMemory *host,
                             gsize host_offset,
                             gssize size,
                             GoclEvent **wait,
                             gsize n_wait,
                             GError **error)
{
  g_return_val_if_fail (GOCL_IS_QUEUE (self), NULL);
  g_return_val_if_fail (GOCL_IS_BUFFER (buffer), NULL);
  g_return_val_if_fail (GOCL_IS_HOST_MEMORY (host), NULL);

  return gocl_event_submit (new_host_transfer (buffer, self, TRUE, offset, host, host_offset, size),
                            wait, n_wait, error);
}
