/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The asynchronous and blocking methods of an image whose pixels stay on the device. */

#include "gocl/api/memory/gocl-image-private.h"

#include "gocl/engine/gocl-task.h"

/**
 * gocl_image_fill:
 * @self: an image
 * @region: (nullable): a part of the image, or %NULL for all
 * @red: the red channel
 * @green: the green channel
 * @blue: the blue channel
 * @alpha: the alpha channel
 * @cancellable: (nullable): a #GCancellable
 * @callback: (scope async): called when it has ended
 * @user_data: data for @callback
 *
 * Sets pixels to one colour, as gocl_queue_fill_image() does.
 *
 * Since: 1.1
 */
void
gocl_image_fill (GoclImage *self,
                 const GoclImageRegion *region,
                 gdouble red,
                 gdouble green,
                 gdouble blue,
                 gdouble alpha,
                 GCancellable *cancellable,
                 GAsyncReadyCallback callback,
                 gpointer user_data)
{
  g_autoptr (GoclCommand) command = NULL;

  g_return_if_fail (GOCL_IS_IMAGE (self));

  command =
      gocl_image_create_fill_command (NULL, self, region, (gdouble[]){ red, green, blue, alpha });
  gocl_command_run_async (command, self, gocl_image_fill, cancellable, callback, user_data);
}

/**
 * gocl_image_fill_finish:
 * @self: an image
 * @result: the result given to the callback
 * @error: return location for an error
 *
 * Finishes gocl_image_fill().
 *
 * Returns: whether the fill succeeded
 *
 * Since: 1.1
 */
gboolean
gocl_image_fill_finish (GoclImage *self, GAsyncResult *result, GError **error)
{
  return gocl_command_finish (self, gocl_image_fill, result, error) != NULL;
}

/**
 * gocl_image_fill_sync:
 * @self: an image
 * @region: (nullable): a part of the image, or %NULL for all
 * @red: the red channel
 * @green: the green channel
 * @blue: the blue channel
 * @alpha: the alpha channel
 * @cancellable: (nullable): a #GCancellable
 * @error: return location for an error
 *
 * The blocking form of gocl_image_fill().
 *
 * Returns: whether the fill succeeded
 *
 * Since: 1.1
 */
gboolean
gocl_image_fill_sync (GoclImage *self,
                      const GoclImageRegion *region,
                      gdouble red,
                      gdouble green,
                      gdouble blue,
                      gdouble alpha,
                      GCancellable *cancellable,
                      GError **error)
{
  g_autoptr (GoclCommand) command = NULL;

  g_return_val_if_fail (GOCL_IS_IMAGE (self), FALSE);

  command =
      gocl_image_create_fill_command (NULL, self, region, (gdouble[]){ red, green, blue, alpha });
  return gocl_command_run_sync (command, cancellable, error);
}

/**
 * gocl_image_copy_to:
 * @self: an image
 * @region: (nullable): a part of the image, or %NULL for all
 * @target: an image of the same format
 * @x: the first column in @target
 * @y: the first row in @target, or layer of a 1D array
 * @z: the first slice in @target, or layer of a 2D array
 * @cancellable: (nullable): a #GCancellable
 * @callback: (scope async): called when it has ended
 * @user_data: data for @callback
 *
 * Copies pixels to @target, as gocl_queue_copy_image() does.
 *
 * Since: 1.1
 */
void
gocl_image_copy_to (GoclImage *self,
                    const GoclImageRegion *region,
                    GoclImage *target,
                    gsize x,
                    gsize y,
                    gsize z,
                    GCancellable *cancellable,
                    GAsyncReadyCallback callback,
                    gpointer user_data)
{
  g_autoptr (GoclCommand) command = NULL;

  g_return_if_fail (GOCL_IS_IMAGE (self));
  g_return_if_fail (GOCL_IS_IMAGE (target));

  command = gocl_image_create_copy_command (NULL, self, region, target, x, y, z);
  gocl_command_run_async (command, self, gocl_image_copy_to, cancellable, callback, user_data);
}

/**
 * gocl_image_copy_to_finish:
 * @self: an image
 * @result: the result given to the callback
 * @error: return location for an error
 *
 * Finishes gocl_image_copy_to().
 *
 * Returns: whether the copy succeeded
 *
 * Since: 1.1
 */
gboolean
gocl_image_copy_to_finish (GoclImage *self, GAsyncResult *result, GError **error)
{
  return gocl_command_finish (self, gocl_image_copy_to, result, error) != NULL;
}

/**
 * gocl_image_copy_to_sync:
 * @self: an image
 * @region: (nullable): a part of the image, or %NULL for all
 * @target: an image of the same format
 * @x: the first column in @target
 * @y: the first row in @target, or layer of a 1D array
 * @z: the first slice in @target, or layer of a 2D array
 * @cancellable: (nullable): a #GCancellable
 * @error: return location for an error
 *
 * The blocking form of gocl_image_copy_to().
 *
 * Returns: whether the copy succeeded
 *
 * Since: 1.1
 */
gboolean
gocl_image_copy_to_sync (GoclImage *self,
                         const GoclImageRegion *region,
                         GoclImage *target,
                         gsize x,
                         gsize y,
                         gsize z,
                         GCancellable *cancellable,
                         GError **error)
{
  g_autoptr (GoclCommand) command = NULL;

  g_return_val_if_fail (GOCL_IS_IMAGE (self), FALSE);
  g_return_val_if_fail (GOCL_IS_IMAGE (target), FALSE);

  command = gocl_image_create_copy_command (NULL, self, region, target, x, y, z);
  return gocl_command_run_sync (command, cancellable, error);
}
