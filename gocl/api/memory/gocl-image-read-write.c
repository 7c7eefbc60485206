/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The asynchronous and blocking methods of an image that move pixels to and from the host. */

#include "gocl/api/memory/gocl-image-private.h"

#include "gocl/engine/gocl-task.h"
#include "gocl/gocl-host-memory.h"

/**
 * gocl_image_write:
 * @self: an image
 * @region: (nullable): a part of the image, or %NULL for all
 * @bytes: packed pixels, which are held and not copied
 * @cancellable: (nullable): a #GCancellable
 * @callback: (scope async): called when it has ended
 * @user_data: data for @callback
 *
 * Writes pixels to the image. For padded rows, see gocl_queue_write_image().
 */
void
gocl_image_write (GoclImage *self,
                  const GoclImageRegion *region,
                  GBytes *bytes,
                  GCancellable *cancellable,
                  GAsyncReadyCallback callback,
                  gpointer user_data)
{
  g_autoptr (GoclCommand) command = NULL;

  g_return_if_fail (GOCL_IS_IMAGE (self));
  g_return_if_fail (bytes != NULL);

  command = gocl_image_create_write_command (self, NULL, region, bytes, 0, 0);
  gocl_command_run_async (command, self, gocl_image_write, cancellable, callback, user_data);
}

/**
 * gocl_image_write_finish:
 * @self: an image
 * @result: the result given to the callback
 * @error: return location for an error
 *
 * Finishes gocl_image_write().
 *
 * Returns: whether the transfer succeeded
 */
gboolean
gocl_image_write_finish (GoclImage *self, GAsyncResult *result, GError **error)
{
  return gocl_command_finish (self, gocl_image_write, result, error) != NULL;
}

/**
 * gocl_image_write_sync:
 * @self: an image
 * @region: (nullable): a part of the image, or %NULL for all
 * @bytes: packed pixels, which are held and not copied
 * @cancellable: (nullable): a #GCancellable
 * @error: return location for an error
 *
 * The blocking form of gocl_image_write().
 *
 * Returns: whether the transfer succeeded
 */
gboolean
gocl_image_write_sync (GoclImage *self,
                       const GoclImageRegion *region,
                       GBytes *bytes,
                       GCancellable *cancellable,
                       GError **error)
{
  g_autoptr (GoclCommand) command = NULL;

  g_return_val_if_fail (GOCL_IS_IMAGE (self), FALSE);
  g_return_val_if_fail (bytes != NULL, FALSE);

  command = gocl_image_create_write_command (self, NULL, region, bytes, 0, 0);
  return gocl_command_run_sync (command, cancellable, error);
}

/**
 * gocl_image_read:
 * @self: an image
 * @region: (nullable): a part of the image, or %NULL for all
 * @cancellable: (nullable): a #GCancellable
 * @callback: (scope async): called when it has ended
 * @user_data: data for @callback
 *
 * Reads pixels from the image, after the commands issued so far that write it.
 */
void
gocl_image_read (GoclImage *self,
                 const GoclImageRegion *region,
                 GCancellable *cancellable,
                 GAsyncReadyCallback callback,
                 gpointer user_data)
{
  g_autoptr (GoclCommand) command = NULL;

  g_return_if_fail (GOCL_IS_IMAGE (self));

  command = gocl_image_create_read_command (self, NULL, region);
  gocl_command_run_async (command, self, gocl_image_read, cancellable, callback, user_data);
}

/**
 * gocl_image_read_finish:
 * @self: an image
 * @result: the result given to the callback
 * @error: return location for an error
 *
 * Finishes gocl_image_read().
 *
 * Returns: (transfer full): the packed pixels, or %NULL on error
 */
GBytes *
gocl_image_read_finish (GoclImage *self, GAsyncResult *result, GError **error)
{
  GoclCommand *command = gocl_command_finish (self, gocl_image_read, result, error);

  return command != NULL ? g_steal_pointer (&command->result) : NULL;
}

/**
 * gocl_image_read_sync:
 * @self: an image
 * @region: (nullable): a part of the image, or %NULL for all
 * @cancellable: (nullable): a #GCancellable
 * @error: return location for an error
 *
 * The blocking form of gocl_image_read().
 *
 * Returns: (transfer full): the packed pixels, or %NULL on error
 */
GBytes *
gocl_image_read_sync (GoclImage *self,
                      const GoclImageRegion *region,
                      GCancellable *cancellable,
                      GError **error)
{
  g_autoptr (GoclCommand) command = NULL;

  g_return_val_if_fail (GOCL_IS_IMAGE (self), NULL);

  command = gocl_image_create_read_command (self, NULL, region);
  return gocl_command_run_sync (command, cancellable, error) ? g_steal_pointer (&command->result)
                                                             : NULL;
}

/**
 * gocl_image_write_from:
 * @self: an image
 * @region: (nullable): a part of the image, or %NULL for all
 * @host: the packed pixels
 * @host_offset: where the first pixel is in @host, in bytes
 * @cancellable: (nullable): a #GCancellable
 * @callback: (scope async): called when it has ended
 * @user_data: data for @callback
 *
 * Writes pixels from @host to the image. For padded rows, see gocl_queue_write_image_from().
 *
 * Since: 1.1
 */
void
gocl_image_write_from (GoclImage *self,
                       const GoclImageRegion *region,
                       GoclHostMemory *host,
                       gsize host_offset,
                       GCancellable *cancellable,
                       GAsyncReadyCallback callback,
                       gpointer user_data)
{
  g_autoptr (GoclCommand) command = NULL;

  g_return_if_fail (GOCL_IS_IMAGE (self));
  g_return_if_fail (GOCL_IS_HOST_MEMORY (host));

  command =
      gocl_image_create_host_transfer_command (self, NULL, FALSE, region, host, host_offset, 0, 0);
  gocl_command_run_async (command, self, gocl_image_write_from, cancellable, callback, user_data);
}

/**
 * gocl_image_write_from_finish:
 * @self: an image
 * @result: the result given to the callback
 * @error: return location for an error
 *
 * Finishes gocl_image_write_from().
 *
 * Returns: whether the transfer succeeded
 *
 * Since: 1.1
 */
gboolean
gocl_image_write_from_finish (GoclImage *self, GAsyncResult *result, GError **error)
{
  return gocl_command_finish (self, gocl_image_write_from, result, error) != NULL;
}

/**
 * gocl_image_write_from_sync:
 * @self: an image
 * @region: (nullable): a part of the image, or %NULL for all
 * @host: the packed pixels
 * @host_offset: where the first pixel is in @host, in bytes
 * @cancellable: (nullable): a #GCancellable
 * @error: return location for an error
 *
 * The blocking form of gocl_image_write_from().
 *
 * Returns: whether the transfer succeeded
 *
 * Since: 1.1
 */
gboolean
gocl_image_write_from_sync (GoclImage *self,
                            const GoclImageRegion *region,
                            GoclHostMemory *host,
                            gsize host_offset,
                            GCancellable *cancellable,
                            GError **error)
{
  g_autoptr (GoclCommand) command = NULL;

  g_return_val_if_fail (GOCL_IS_IMAGE (self), FALSE);
  g_return_val_if_fail (GOCL_IS_HOST_MEMORY (host), FALSE);

  command =
      gocl_image_create_host_transfer_command (self, NULL, FALSE, region, host, host_offset, 0, 0);
  return gocl_command_run_sync (command, cancellable, error);
}

/**
 * gocl_image_read_into:
 * @self: an image
 * @region: (nullable): a part of the image, or %NULL for all
 * @host: where the packed pixels go
 * @host_offset: where the first pixel is in @host, in bytes
 * @cancellable: (nullable): a #GCancellable
 * @callback: (scope async): called when it has ended
 * @user_data: data for @callback
 *
 * Reads pixels from the image into @host. For padded rows, see gocl_queue_read_image_into().
 *
 * Since: 1.1
 */
void
gocl_image_read_into (GoclImage *self,
                      const GoclImageRegion *region,
                      GoclHostMemory *host,
                      gsize host_offset,
                      GCancellable *cancellable,
                      GAsyncReadyCallback callback,
                      gpointer user_data)
{
  g_autoptr (GoclCommand) command = NULL;

  g_return_if_fail (GOCL_IS_IMAGE (self));
  g_return_if_fail (GOCL_IS_HOST_MEMORY (host));

  command =
      gocl_image_create_host_transfer_command (self, NULL, TRUE, region, host, host_offset, 0, 0);
  gocl_command_run_async (command, self, gocl_image_read_into, cancellable, callback, user_data);
}

/**
 * gocl_image_read_into_finish:
 * @self: an image
 * @result: the result given to the callback
 * @error: return location for an error
 *
 * Finishes gocl_image_read_into().
 *
 * Returns: whether the transfer succeeded
 *
 * Since: 1.1
 */
gboolean
gocl_image_read_into_finish (GoclImage *self, GAsyncResult *result, GError **error)
{
  return gocl_command_finish (self, gocl_image_read_into, result, error) != NULL;
}

/**
 * gocl_image_read_into_sync:
 * @self: an image
 * @region: (nullable): a part of the image, or %NULL for all
 * @host: where the packed pixels go
 * @host_offset: where the first pixel is in @host, in bytes
 * @cancellable: (nullable): a #GCancellable
 * @error: return location for an error
 *
 * The blocking form of gocl_image_read_into().
 *
 * Returns: whether the transfer succeeded
 *
 * Since: 1.1
 */
gboolean
gocl_image_read_into_sync (GoclImage *self,
                           const GoclImageRegion *region,
                           GoclHostMemory *host,
                           gsize host_offset,
                           GCancellable *cancellable,
                           GError **error)
{
  g_autoptr (GoclCommand) command = NULL;

  g_return_val_if_fail (GOCL_IS_IMAGE (self), FALSE);
  g_return_val_if_fail (GOCL_IS_HOST_MEMORY (host), FALSE);

  command =
      gocl_image_create_host_transfer_command (self, NULL, TRUE, region, host, host_offset, 0, 0);
  return gocl_command_run_sync (command, cancellable, error);
}
