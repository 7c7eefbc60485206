/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Fills, copies, rectangles and migration, as calls of GoclBuffer and of GoclQueue. */

#include "gocl/api/memory/gocl-buffer-private.h"

#include "gocl/api/core/gocl-event-private.h"
#include "gocl/api/core/gocl-queue-private.h"
#include "gocl/api/memory/gocl-host-memory-private.h"
#include "gocl/engine/gocl-task.h"
#include "gocl/memory/gocl-rect-private.h"

static GoclCommand *
new_fill (GoclBuffer *buffer, GoclQueue *queue, gsize offset, gssize size, GBytes *pattern)
{
  GError *validation_error = NULL;
  GoclWorker *worker = NULL;
  GoclMemory *memory = gocl_buffer_unwrap (buffer, queue, &worker, &validation_error);

  return memory != NULL ? gocl_copy_new_fill (worker, memory, offset, size, pattern)
                        : gocl_command_new_invalid (validation_error);
}

static GoclCommand *
new_rect_read (GoclBuffer *buffer, GoclQueue *queue, const GoclRect *rect)
{
  GError *validation_error = NULL;
  GoclWorker *worker = NULL;
  GoclMemory *memory = gocl_buffer_unwrap (buffer, queue, &worker, &validation_error);

  return memory != NULL ? gocl_copy_new_box_read (worker, memory, &rect->box)
                        : gocl_command_new_invalid (validation_error);
}

static GoclCommand *
new_rect_write (GoclBuffer *buffer, GoclQueue *queue, const GoclRect *rect, GBytes *bytes)
{
  GError *validation_error = NULL;
  GoclWorker *worker = NULL;
  GoclMemory *memory = gocl_buffer_unwrap (buffer, queue, &worker, &validation_error);

  return memory != NULL ? gocl_copy_new_box_write (worker, memory, &rect->box, bytes)
                        : gocl_command_new_invalid (validation_error);
}

static GoclCommand *
new_rect_with_host (GoclBuffer *buffer,
                    GoclQueue *queue,
                    gboolean is_read,
                    const GoclRect *rect,
                    GoclHostMemory *host)
{
  GError *validation_error = NULL;
  GoclWorker *worker = NULL;
  GoclMemory *memory = gocl_buffer_unwrap (buffer, queue, &worker, &validation_error);
  GoclMemory *other = memory != NULL ? gocl_host_memory_get_memory (host, &validation_error) : NULL;

  return other != NULL ? gocl_copy_new_box_with_host (worker, is_read, memory, &rect->box, other)
                       : gocl_command_new_invalid (validation_error);
}

/* With a @rect, the offsets and the size are not used. */
static GoclCommand *
new_copy (GoclQueue *queue,
          GoclBuffer *source,
          gsize source_offset,
          GoclBuffer *target,
          gsize target_offset,
          gssize size,
          const GoclRect *rect)
{
  GError *validation_error = NULL;
  GoclWorker *worker = NULL;
  GoclMemory *from = gocl_buffer_unwrap (source, queue, &worker, &validation_error);
  GoclMemory *to = from != NULL ? gocl_buffer_get_memory (target, &validation_error) : NULL;

  if (to == NULL)
    return gocl_command_new_invalid (validation_error);
  return rect != NULL ? gocl_copy_new_box (worker, from, to, &rect->box)
                      : gocl_copy_new (worker, from, source_offset, to, target_offset, size);
}

G_STATIC_ASSERT (GOCL_MIGRATE_FLAGS_TO_HOST == CL_MIGRATE_MEM_OBJECT_HOST &&
                 GOCL_MIGRATE_FLAGS_DISCARD == CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED);

static GoclCommand *
new_migration (GoclQueue *queue, GoclBuffer **buffers, gsize n_buffers, GoclMigrateFlags flags)
{
  g_autoptr (GPtrArray) memories = g_ptr_array_new ();
  GError *validation_error = NULL;
  GoclWorker *worker = gocl_queue_get_worker (queue, &validation_error);

  if (worker != NULL && (flags & ~(GOCL_MIGRATE_FLAGS_TO_HOST | GOCL_MIGRATE_FLAGS_DISCARD)))
    gocl_invalid (&validation_error, "The flags 0x%x are not GoclMigrateFlags", flags);
  else if (worker != NULL && gocl_buffer_unwrap_all (buffers, n_buffers, "the list to migrate",
                                                     memories, &validation_error))
    return gocl_copy_new_migration (worker, (GoclMemory **) memories->pdata, memories->len, flags);
  return gocl_command_new_invalid (validation_error);
}

/**
 * gocl_buffer_fill:
 * @self: a buffer
 * @offset: where to start in the buffer, in bytes
 * @size: how many bytes, or -1 for all up to the end
 * @pattern: 1, 2, 4 and so on up to 128 bytes
 * @cancellable: (nullable): a #GCancellable
 * @callback: (scope async): called when the fill has ended
 * @user_data: data for @callback
 *
 * Repeats @pattern over a part of the buffer. The offset and the size must be multiples of its
 * size.
 */
void
gocl_buffer_fill (GoclBuffer *self,
                  gsize offset,
                  gssize size,
                  GBytes *pattern,
                  GCancellable *cancellable,
                  GAsyncReadyCallback callback,
                  gpointer user_data)
{
  g_autoptr (GoclCommand) command = NULL;

  g_return_if_fail (GOCL_IS_BUFFER (self));
  g_return_if_fail (pattern != NULL);

  command = new_fill (self, NULL, offset, size, pattern);
  gocl_command_run_async (command, self, gocl_buffer_fill, cancellable, callback, user_data);
}

/**
 * gocl_buffer_fill_finish:
 * @self: a buffer
 * @result: the result given to the callback
 * @error: return location for an error
 *
 * Finishes gocl_buffer_fill().
 *
 * Returns: whether the fill succeeded
 */
gboolean
gocl_buffer_fill_finish (GoclBuffer *self, GAsyncResult *result, GError **error)
{
  return gocl_command_finish (self, gocl_buffer_fill, result, error) != NULL;
}

/**
 * gocl_buffer_fill_sync:
 * @self: a buffer
 * @offset: where to start in the buffer, in bytes
 * @size: how many bytes, or -1 for all up to the end
 * @pattern: 1, 2, 4 and so on up to 128 bytes
 * @cancellable: (nullable): a #GCancellable
 * @error: return location for an error
 *
 * The blocking form of gocl_buffer_fill().
 *
 * Returns: whether the fill succeeded
 */
gboolean
gocl_buffer_fill_sync (GoclBuffer *self,
                       gsize offset,
                       gssize size,
                       GBytes *pattern,
                       GCancellable *cancellable,
                       GError **error)
{
  g_autoptr (GoclCommand) command = NULL;

  g_return_val_if_fail (GOCL_IS_BUFFER (self), FALSE);
  g_return_val_if_fail (pattern != NULL, FALSE);

  command = new_fill (self, NULL, offset, size, pattern);
  return gocl_command_run_sync (command, cancellable, error);
}

/**
 * gocl_buffer_copy_to:
 * @self: a buffer
 * @offset: where to start in @self, in bytes
 * @target: where the bytes go
 * @target_offset: where to start in @target, in bytes
 * @size: how many bytes, or -1 for the rest of @self
 * @cancellable: (nullable): a #GCancellable
 * @callback: (scope async): called when the copy has ended
 * @user_data: data for @callback
 *
 * Copies bytes on the device. Within one buffer, the two ranges must not overlap.
 */
void
gocl_buffer_copy_to (GoclBuffer *self,
                     gsize offset,
                     GoclBuffer *target,
                     gsize target_offset,
                     gssize size,
                     GCancellable *cancellable,
                     GAsyncReadyCallback callback,
                     gpointer user_data)
{
  g_autoptr (GoclCommand) command = NULL;

  g_return_if_fail (GOCL_IS_BUFFER (self));
  g_return_if_fail (GOCL_IS_BUFFER (target));

  command = new_copy (NULL, self, offset, target, target_offset, size, NULL);
  gocl_command_run_async (command, self, gocl_buffer_copy_to, cancellable, callback, user_data);
}

/**
 * gocl_buffer_copy_to_finish:
 * @self: a buffer
 * @result: the result given to the callback
 * @error: return location for an error
 *
 * Finishes gocl_buffer_copy_to().
 *
 * Returns: whether the copy succeeded
 */
gboolean
gocl_buffer_copy_to_finish (GoclBuffer *self, GAsyncResult *result, GError **error)
{
  return gocl_command_finish (self, gocl_buffer_copy_to, result, error) != NULL;
}

/**
 * gocl_buffer_copy_to_sync:
 * @self: a buffer
 * @offset: where to start in @self, in bytes
 * @target: where the bytes go
 * @target_offset: where to start in @target, in bytes
 * @size: how many bytes, or -1 for the rest of @self
 * @cancellable: (nullable): a #GCancellable
 * @error: return location for an error
 *
 * The blocking form of gocl_buffer_copy_to().
 *
 * Returns: whether the copy succeeded
 */
gboolean
gocl_buffer_copy_to_sync (GoclBuffer *self,
                          gsize offset,
                          GoclBuffer *target,
                          gsize target_offset,
                          gssize size,
                          GCancellable *cancellable,
                          GError **error)
{
  g_autoptr (GoclCommand) command = NULL;

  g_return_val_if_fail (GOCL_IS_BUFFER (self), FALSE);
  g_return_val_if_fail (GOCL_IS_BUFFER (target), FALSE);

  command = new_copy (NULL, self, offset, target, target_offset, size, NULL);
  return gocl_command_run_sync (command, cancellable, error);
}

/**
 * gocl_queue_fill_buffer:
 * @self: a queue
 * @buffer: a buffer
 * @offset: where to start in the buffer, in bytes
 * @size: how many bytes, or -1 for all up to the end
 * @pattern: 1, 2, 4 and so on up to 128 bytes
 * @wait: (array length=n_wait) (nullable): events that must succeed first
 * @n_wait: the length of @wait
 * @error: return location for an error
 *
 * Repeats @pattern over a part of the buffer. The offset and the size must be multiples of its
 * size.
 *
 * Returns: (transfer full): the command's event, or %NULL on error
 */
GoclEvent *
gocl_queue_fill_buffer (GoclQueue *self,
                        GoclBuffer *buffer,
                        gsize offset,
                        gssize size,
                        GBytes *pattern,
                        GoclEvent **wait,
                        gsize n_wait,
                        GError **error)
{
  g_return_val_if_fail (GOCL_IS_QUEUE (self), NULL);
  g_return_val_if_fail (GOCL_IS_BUFFER (buffer), NULL);
  g_return_val_if_fail (pattern != NULL, NULL);

  return gocl_event_submit (new_fill (buffer, self, offset, size, pattern), wait, n_wait, error);
}

/**
 * gocl_queue_copy_buffer:
 * @self: a queue
 * @source: where the bytes come from
 * @source_offset: where to start in @source, in bytes
 * @target: where the bytes go
 * @target_offset: where to start in @target, in bytes
 * @size: how many bytes, or -1 for the rest of @source
 * @wait: (array length=n_wait) (nullable): events that must succeed first
 * @n_wait: the length of @wait
 * @error: return location for an error
 *
 * Copies bytes on the device. Within one buffer, the two ranges must not overlap.
 *
 * Returns: (transfer full): the command's event, or %NULL on error
 */
GoclEvent *
gocl_queue_copy_buffer (GoclQueue *self,
                        GoclBuffer *source,
                        gsize source_offset,
                        GoclBuffer *target,
                        gsize target_offset,
                        gssize size,
                        GoclEvent **wait,
                        gsize n_wait,
                        GError **error)
{
  g_return_val_if_fail (GOCL_IS_QUEUE (self), NULL);
  g_return_val_if_fail (GOCL_IS_BUFFER (source), NULL);
  g_return_val_if_fail (GOCL_IS_BUFFER (target), NULL);

  return gocl_event_submit (
      new_copy (self, source, source_offset, target, target_offset, size, NULL), wait, n_wait,
      error);
}

/**
 * gocl_queue_copy_buffer_rect:
 * @self: a queue
 * @source: where the bytes come from
 * @target: where the bytes go
 * @rect: what to move
 * @wait: (array length=n_wait) (nullable): events that must succeed first
 * @n_wait: the length of @wait
 * @error: return location for an error
 *
 * Copies a rectangle on the device. Within one buffer, both sides must have the same pitches and
 * must not overlap.
 *
 * Returns: (transfer full): the command's event, or %NULL on error
 */
GoclEvent *
gocl_queue_copy_buffer_rect (GoclQueue *self,
                             GoclBuffer *source,
                             GoclBuffer *target,
                             const GoclRect *rect,
                             GoclEvent **wait,
                             gsize n_wait,
                             GError **error)
{
  g_return_val_if_fail (GOCL_IS_QUEUE (self), NULL);
  g_return_val_if_fail (GOCL_IS_BUFFER (source), NULL);
  g_return_val_if_fail (GOCL_IS_BUFFER (target), NULL);
  g_return_val_if_fail (rect != NULL, NULL);

  return gocl_event_submit (new_copy (self, source, 0, target, 0, 0, rect), wait, n_wait, error);
}

/**
 * gocl_queue_write_buffer_rect:
 * @self: a queue
 * @buffer: the target
 * @rect: what to move
 * @bytes: the source, which is held and not copied
 * @wait: (array length=n_wait) (nullable): events that must succeed first
 * @n_wait: the length of @wait
 * @error: return location for an error
 *
 * Writes a rectangle of @bytes to @buffer.
 *
 * Returns: (transfer full): the command's event, or %NULL on error
 */
GoclEvent *
gocl_queue_write_buffer_rect (GoclQueue *self,
                              GoclBuffer *buffer,
                              const GoclRect *rect,
                              GBytes *bytes,
                              GoclEvent **wait,
                              gsize n_wait,
                              GError **error)
{
  g_return_val_if_fail (GOCL_IS_QUEUE (self), NULL);
  g_return_val_if_fail (GOCL_IS_BUFFER (buffer), NULL);
  g_return_val_if_fail (rect != NULL, NULL);
  g_return_val_if_fail (bytes != NULL, NULL);

  return gocl_event_submit (new_rect_write (buffer, self, rect, bytes), wait, n_wait, error);
}

/**
 * gocl_queue_read_buffer_rect:
 * @self: a queue
 * @buffer: the source
 * @rect: what to read; its target side is not used
 * @wait: (array length=n_wait) (nullable): events that must succeed first
 * @n_wait: the length of @wait
 * @error: return location for an error
 *
 * Reads a rectangle of @buffer. Once the event has ended, gocl_event_get_bytes() gives it, packed.
 *
 * Returns: (transfer full): the command's event, or %NULL on error
 */
GoclEvent *
gocl_queue_read_buffer_rect (GoclQueue *self,
                             GoclBuffer *buffer,
                             const GoclRect *rect,
                             GoclEvent **wait,
                             gsize n_wait,
                             GError **error)
{
  g_return_val_if_fail (GOCL_IS_QUEUE (self), NULL);
  g_return_val_if_fail (GOCL_IS_BUFFER (buffer), NULL);
  g_return_val_if_fail (rect != NULL, NULL);

  return gocl_event_submit (new_rect_read (buffer, self, rect), wait, n_wait, error);
}

/**
 * gocl_queue_write_buffer_rect_from:
 * @self: a queue
 * @buffer: the target
 * @rect: what to move
 * @host: the source
 * @wait: (array length=n_wait) (nullable): events that must succeed first
 * @n_wait: the length of @wait
 * @error: return location for an error
 *
 * Writes a rectangle of @host to @buffer.
 *
 * Returns: (transfer full): the command's event, or %NULL on error
 */
GoclEvent *
gocl_queue_write_buffer_rect_from (GoclQueue *self,
                                   GoclBuffer *buffer,
                                   const GoclRect *rect,
                                   GoclHostMemory *host,
                                   GoclEvent **wait,
                                   gsize n_wait,
                                   GError **error)
{
  g_return_val_if_fail (GOCL_IS_QUEUE (self), NULL);
  g_return_val_if_fail (GOCL_IS_BUFFER (buffer), NULL);
  g_return_val_if_fail (rect != NULL, NULL);
  g_return_val_if_fail (GOCL_IS_HOST_MEMORY (host), NULL);

  return gocl_event_submit (new_rect_with_host (buffer, self, FALSE, rect, host), wait, n_wait,
                            error);
}

/**
 * gocl_queue_read_buffer_rect_into:
 * @self: a queue
 * @buffer: the source
 * @rect: what to move
 * @host: the target
 * @wait: (array length=n_wait) (nullable): events that must succeed first
 * @n_wait: the length of @wait
 * @error: return location for an error
 *
 * Reads a rectangle of @buffer into @host, and leaves the rest of that as it is.
 *
 * Returns: (transfer full): the command's event, or %NULL on error
 */
GoclEvent *
gocl_queue_read_buffer_rect_into (GoclQueue *self,
                                  GoclBuffer *buffer,
                                  const GoclRect *rect,
                                  GoclHostMemory *host,
                                  GoclEvent **wait,
                                  gsize n_wait,
                                  GError **error)
{
  g_return_val_if_fail (GOCL_IS_QUEUE (self), NULL);
  g_return_val_if_fail (GOCL_IS_BUFFER (buffer), NULL);
  g_return_val_if_fail (rect != NULL, NULL);
  g_return_val_if_fail (GOCL_IS_HOST_MEMORY (host), NULL);

  return gocl_event_submit (new_rect_with_host (buffer, self, TRUE, rect, host), wait, n_wait,
                            error);
}

/**
 * gocl_queue_migrate_buffers:
 * @self: a queue
 * @buffers: (array length=n_buffers): the buffers to move
 * @n_buffers: the length of @buffers
 * @flags: options
 * @wait: (array length=n_wait) (nullable): events that must succeed first
 * @n_wait: the length of @wait
 * @error: return location for an error
 *
 * Moves buffers to the queue's device ahead of their use, which would move them anyway. In the
 * order of commands it counts as writing them.
 *
 * Returns: (transfer full): the command's event, or %NULL on error
 */
GoclEvent *
gocl_queue_migrate_buffers (GoclQueue *self,
                            GoclBuffer **buffers,
                            gsize n_buffers,
                            GoclMigrateFlags flags,
                            GoclEvent **wait,
                            gsize n_wait,
                            GError **error)
{
  g_return_val_if_fail (GOCL_IS_QUEUE (self), NULL);

  return gocl_event_submit (new_migration (self, buffers, n_buffers, flags), wait, n_wait, error);
}
