/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Mapping, as calls of GoclBuffer and of GoclQueue. */

#include "gocl/api/memory/gocl-buffer-private.h"

#include "gocl/api/core/gocl-event-private.h"
#include "gocl/engine/gocl-task.h"
#include "gocl/gocl-queue.h"
#include "gocl/memory/gocl-mapping.h"
#include "gocl/memory/gocl-transfer.h"

static GoclCommand *
new_map (GoclBuffer *buffer, GoclQueue *queue, GoclMapFlags flags, gsize offset, gssize size)
{
  GError *validation_error = NULL;
  GoclWorker *worker = NULL;
  GoclMemory *memory = gocl_buffer_unwrap (buffer, queue, &worker, &validation_error);

  return memory != NULL ? gocl_transfer_new_map (worker, memory, flags, offset, size)
                        : gocl_command_new_invalid (validation_error);
}

static GoclCommand *
new_unmap (GoclBuffer *buffer, GoclQueue *queue, GBytes *mapping)
{
  GError *validation_error = NULL;
  GoclWorker *worker = NULL;
  GoclMemory *memory = gocl_buffer_unwrap (buffer, queue, &worker, &validation_error);

  return memory != NULL ? gocl_mapping_new_unmap (worker, memory, mapping)
                        : gocl_command_new_invalid (validation_error);
}

/**
 * gocl_buffer_map:
 * @self: a buffer
 * @flags: what the application will do
 * @offset: where to start in the buffer, in bytes
 * @size: how many bytes, or -1 for all up to the end
 * @cancellable: (nullable): a #GCancellable
 * @callback: (scope async): called when the bytes are ready
 * @user_data: data for @callback
 *
 * Lends a part of the buffer to the application, as a #GBytes whose content may be changed if
 * @flags say so. Changes reach the buffer with gocl_buffer_unmap(), or when the #GBytes is dropped.
 *
 * From this call until the unmap, a command that writes the buffer is an error, and so is one that
 * reads it if the mapping is writable. The bytes stay addressable as long as they are held, even
 * after an unmap or gocl_buffer_close(); their content then means nothing, and must not be changed.
 */
void
gocl_buffer_map (GoclBuffer *self,
                 GoclMapFlags flags,
                 gsize offset,
                 gssize size,
                 GCancellable *cancellable,
                 GAsyncReadyCallback callback,
                 gpointer user_data)
{
  g_autoptr (GoclCommand) command = NULL;

  g_return_if_fail (GOCL_IS_BUFFER (self));

  command = new_map (self, NULL, flags, offset, size);
  gocl_mapping_run (command, self, gocl_buffer_map, cancellable, callback, user_data);
}

/**
 * gocl_buffer_map_finish:
 * @self: a buffer
 * @result: the result given to the callback
 * @error: return location for an error
 *
 * Finishes gocl_buffer_map().
 *
 * Returns: (transfer full): the mapping, or %NULL on error
 */
GBytes *
gocl_buffer_map_finish (GoclBuffer *self, GAsyncResult *result, GError **error)
{
  return gocl_mapping_finish (self, gocl_buffer_map, result, error);
}

/**
 * gocl_buffer_map_sync:
 * @self: a buffer
 * @flags: what the application will do
 * @offset: where to start in the buffer, in bytes
 * @size: how many bytes, or -1 for all up to the end
 * @cancellable: (nullable): a #GCancellable
 * @error: return location for an error
 *
 * The blocking form of gocl_buffer_map().
 *
 * Returns: (transfer full): the mapping, or %NULL on error
 */
GBytes *
gocl_buffer_map_sync (GoclBuffer *self,
                      GoclMapFlags flags,
                      gsize offset,
                      gssize size,
                      GCancellable *cancellable,
                      GError **error)
{
  g_autoptr (GoclCommand) command = NULL;

  g_return_val_if_fail (GOCL_IS_BUFFER (self), NULL);

  command = new_map (self, NULL, flags, offset, size);
  return gocl_mapping_run_sync (command, cancellable, error);
}

/**
 * gocl_buffer_unmap:
 * @self: a buffer
 * @mapping: the very #GBytes that the map gave
 * @cancellable: (nullable): a #GCancellable
 * @callback: (scope async): called when the changes are in the buffer
 * @user_data: data for @callback
 *
 * Ends a mapping. The buffer can be used again at once, and later commands see the changes. If the
 * unmap fails or is cancelled, the changes may be lost.
 */
void
gocl_buffer_unmap (GoclBuffer *self,
                   GBytes *mapping,
                   GCancellable *cancellable,
                   GAsyncReadyCallback callback,
                   gpointer user_data)
{
  g_autoptr (GoclCommand) command = NULL;

  g_return_if_fail (GOCL_IS_BUFFER (self));
  g_return_if_fail (mapping != NULL);

  command = new_unmap (self, NULL, mapping);
  gocl_command_run_async (command, self, gocl_buffer_unmap, cancellable, callback, user_data);
}

/**
 * gocl_buffer_unmap_finish:
 * @self: a buffer
 * @result: the result given to the callback
 * @error: return location for an error
 *
 * Finishes gocl_buffer_unmap().
 *
 * Returns: whether the unmap succeeded
 */
gboolean
gocl_buffer_unmap_finish (GoclBuffer *self, GAsyncResult *result, GError **error)
{
  return gocl_command_finish (self, gocl_buffer_unmap, result, error) != NULL;
}

/**
 * gocl_buffer_unmap_sync:
 * @self: a buffer
 * @mapping: the very #GBytes that the map gave
 * @cancellable: (nullable): a #GCancellable
 * @error: return location for an error
 *
 * The blocking form of gocl_buffer_unmap().
 *
 * Returns: whether the unmap succeeded
 */
gboolean
gocl_buffer_unmap_sync (GoclBuffer *self,
                        GBytes *mapping,
                        GCancellable *cancellable,
                        GError **error)
{
  g_autoptr (GoclCommand) command = NULL;

  g_return_val_if_fail (GOCL_IS_BUFFER (self), FALSE);
  g_return_val_if_fail (mapping != NULL, FALSE);

  command = new_unmap (self, NULL, mapping);
  return gocl_command_run_sync (command, cancellable, error);
}

/**
 * gocl_queue_map_buffer:
 * @self: a queue
 * @buffer: a buffer
 * @flags: what the application will do
 * @offset: where to start in the buffer, in bytes
 * @size: how many bytes, or -1 for all up to the end
 * @wait: (array length=n_wait) (nullable): events that must succeed first
 * @n_wait: the length of @wait
 * @error: return location for an error
 *
 * Maps a part of @buffer as gocl_buffer_map() does. Once the event has ended,
 * gocl_event_get_bytes() gives the mapping. The event holds that too, so end it with an explicit
 * unmap.
 *
 * Returns: (transfer full): the command's event, or %NULL on error
 */
GoclEvent *
gocl_queue_map_buffer (GoclQueue *self,
                       GoclBuffer *buffer,
                       GoclMapFlags flags,
                       gsize offset,
                       gssize size,
                       GoclEvent **wait,
                       gsize n_wait,
                       GError **error)
{
  g_return_val_if_fail (GOCL_IS_QUEUE (self), NULL);
  g_return_val_if_fail (GOCL_IS_BUFFER (buffer), NULL);

  return gocl_event_submit (new_map (buffer, self, flags, offset, size), wait, n_wait, error);
}

/**
 * gocl_queue_unmap_buffer:
 * @self: a queue
 * @buffer: a buffer
 * @mapping: the very #GBytes that the map gave
 * @wait: (array length=n_wait) (nullable): events that must succeed first
 * @n_wait: the length of @wait
 * @error: return location for an error
 *
 * Ends a mapping as gocl_buffer_unmap() does. The bytes may be changed until @wait has ended.
 *
 * Returns: (transfer full): the command's event, or %NULL on error
 */
GoclEvent *
gocl_queue_unmap_buffer (GoclQueue *self,
                         GoclBuffer *buffer,
                         GBytes *mapping,
                         GoclEvent **wait,
                         gsize n_wait,
                         GError **error)
{
  g_return_val_if_fail (GOCL_IS_QUEUE (self), NULL);
  g_return_val_if_fail (GOCL_IS_BUFFER (buffer), NULL);
  g_return_val_if_fail (mapping != NULL, NULL);

  return gocl_event_submit (new_unmap (buffer, self, mapping), wait, n_wait, error);
}
