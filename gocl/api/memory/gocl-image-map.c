/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Mapping an image, as calls of GoclImage and of GoclQueue. */

#include "gocl/api/memory/gocl-image-private.h"

#include "gocl/api/core/gocl-event-private.h"
#include "gocl/api/core/gocl-queue-private.h"
#include "gocl/engine/gocl-task.h"
#include "gocl/memory/gocl-mapping.h"

/* @queue may be NULL. */
static GoclCommand *
new_unmap (GoclImage *image, GoclQueue *queue, GBytes *bytes)
{
  GError *validation_error = NULL;
  GoclWorker *worker = queue != NULL ? gocl_queue_get_worker (queue, &validation_error) : NULL;
  GoclImageMemory *memory =
      validation_error == NULL ? gocl_image_get_memory (image, &validation_error) : NULL;

  return memory != NULL ? gocl_mapping_new_unmap (worker, &memory->memory, bytes)
                        : gocl_command_new_invalid (validation_error);
}

/**
 * gocl_image_map:
 * @self: an image
 * @region: (nullable): a part of the image, or %NULL for all
 * @flags: what the application does with the pixels
 * @cancellable: (nullable): a #GCancellable
 * @callback: (scope async): called when it has ended
 * @user_data: data for @callback
 *
 * Lends pixels to the application, as gocl_queue_map_image() does. Changes reach the image with
 * gocl_image_unmap(), or when the #GBytes is dropped.
 *
 * Since: 1.1
 */
void
gocl_image_map (GoclImage *self,
                const GoclImageRegion *region,
                GoclMapFlags flags,
                GCancellable *cancellable,
                GAsyncReadyCallback callback,
                gpointer user_data)
{
  g_autoptr (GoclCommand) command = NULL;

  g_return_if_fail (GOCL_IS_IMAGE (self));

  command = gocl_image_create_map_command (self, NULL, region, flags);
  gocl_mapping_run (command, self, gocl_image_map, cancellable, callback, user_data);
}

/**
 * gocl_image_map_finish:
 * @self: an image
 * @result: the result given to the callback
 * @error: return location for an error
 *
 * Finishes gocl_image_map().
 *
 * Returns: (transfer full): the packed pixels, or %NULL on error
 *
 * Since: 1.1
 */
GBytes *
gocl_image_map_finish (GoclImage *self, GAsyncResult *result, GError **error)
{
  return gocl_mapping_finish (self, gocl_image_map, result, error);
}

/**
 * gocl_image_map_sync:
 * @self: an image
 * @region: (nullable): a part of the image, or %NULL for all
 * @flags: what the application does with the pixels
 * @cancellable: (nullable): a #GCancellable
 * @error: return location for an error
 *
 * The blocking form of gocl_image_map().
 *
 * Returns: (transfer full): the packed pixels, or %NULL on error
 *
 * Since: 1.1
 */
GBytes *
gocl_image_map_sync (GoclImage *self,
                     const GoclImageRegion *region,
                     GoclMapFlags flags,
                     GCancellable *cancellable,
                     GError **error)
{
  g_autoptr (GoclCommand) command = NULL;

  g_return_val_if_fail (GOCL_IS_IMAGE (self), NULL);

  command = gocl_image_create_map_command (self, NULL, region, flags);
  return gocl_mapping_run_sync (command, cancellable, error);
}

/**
 * gocl_image_unmap:
 * @self: an image
 * @mapping: the #GBytes that the map gave
 * @cancellable: (nullable): a #GCancellable
 * @callback: (scope async): called when it has ended
 * @user_data: data for @callback
 *
 * Ends a mapping. The image can be used again at once, and later commands see the changes.
 *
 * Since: 1.1
 */
void
gocl_image_unmap (GoclImage *self,
                  GBytes *mapping,
                  GCancellable *cancellable,
                  GAsyncReadyCallback callback,
                  gpointer user_data)
{
  g_autoptr (GoclCommand) command = NULL;

  g_return_if_fail (GOCL_IS_IMAGE (self));
  g_return_if_fail (mapping != NULL);

  command = new_unmap (self, NULL, mapping);
  gocl_command_run_async (command, self, gocl_image_unmap, cancellable, callback, user_data);
}

/**
 * gocl_image_unmap_finish:
 * @self: an image
 * @result: the result given to the callback
 * @error: return location for an error
 *
 * Finishes gocl_image_unmap().
 *
 * Returns: whether the unmap succeeded
 *
 * Since: 1.1
 */
gboolean
gocl_image_unmap_finish (GoclImage *self, GAsyncResult *result, GError **error)
{
  return gocl_command_finish (self, gocl_image_unmap, result, error) != NULL;
}

/**
 * gocl_image_unmap_sync:
 * @self: an image
 * @mapping: the #GBytes that the map gave
 * @cancellable: (nullable): a #GCancellable
 * @error: return location for an error
 *
 * The blocking form of gocl_image_unmap().
 *
 * Returns: whether the unmap succeeded
 *
 * Since: 1.1
 */
gboolean
gocl_image_unmap_sync (GoclImage *self, GBytes *mapping, GCancellable *cancellable, GError **error)
{
  g_autoptr (GoclCommand) command = NULL;

  g_return_val_if_fail (GOCL_IS_IMAGE (self), FALSE);
  g_return_val_if_fail (mapping != NULL, FALSE);

  command = new_unmap (self, NULL, mapping);
  return gocl_command_run_sync (command, cancellable, error);
}

/**
 * gocl_queue_map_image:
 * @self: a queue
 * @image: an image
 * @region: (nullable): a part of the image, or %NULL for all
 * @flags: what the application does with the pixels
 * @wait: (array length=n_wait) (nullable): events that must succeed first
 * @n_wait: the length of @wait
 * @error: return location for an error
 *
 * Lends pixels of @image to the application. Once the event has ended, gocl_event_get_bytes() gives
 * them, packed. Until they are unmapped, a command that conflicts with @flags is an error.
 *
 * For all of an image over packed memory of the application's, the bytes are that memory. Otherwise
 * they are a copy. Either way they stay addressable as long as they are held.
 *
 * Returns: (transfer full): the command's event, or %NULL on error
 */
GoclEvent *
gocl_queue_map_image (GoclQueue *self,
                      GoclImage *image,
                      const GoclImageRegion *region,
                      GoclMapFlags flags,
                      GoclEvent **wait,
                      gsize n_wait,
                      GError **error)
{
  g_return_val_if_fail (GOCL_IS_QUEUE (self), NULL);
  g_return_val_if_fail (GOCL_IS_IMAGE (image), NULL);

  return gocl_event_submit (gocl_image_create_map_command (image, self, region, flags), wait,
                            n_wait, error);
}

/**
 * gocl_queue_unmap_image:
 * @self: a queue
 * @image: an image
 * @bytes: what gocl_queue_map_image() gave
 * @wait: (array length=n_wait) (nullable): events that must succeed first
 * @n_wait: the length of @wait
 * @error: return location for an error
 *
 * Ends a mapping. If it was for writing, @image gets the pixels. Dropping the last reference to
 * @bytes, which the event of the map holds too, does the same.
 *
 * Returns: (transfer full): the command's event, or %NULL on error
 */
GoclEvent *
gocl_queue_unmap_image (GoclQueue *self,
                        GoclImage *image,
                        GBytes *bytes,
                        GoclEvent **wait,
                        gsize n_wait,
                        GError **error)
{
  g_return_val_if_fail (GOCL_IS_QUEUE (self), NULL);
  g_return_val_if_fail (GOCL_IS_IMAGE (image), NULL);
  g_return_val_if_fail (bytes != NULL, NULL);

  return gocl_event_submit (new_unmap (image, self, bytes), wait, n_wait, error);
}
