/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Pictures to and from GdkTexture. */

#include "gtk/gocl-gtk.h"

/* GDK_MEMORY_DEFAULT and Cairo's ARGB32, which every renderer takes without a conversion. */
#define NATIVE_FORMAT                                                                              \
  (G_BYTE_ORDER == G_LITTLE_ENDIAN ? GOCL_PIXEL_FORMAT_BGRA8_PREMULTIPLIED                         \
                                   : GOCL_PIXEL_FORMAT_ARGB8_PREMULTIPLIED)
#define PIXEL_SIZE ((gsize) 4)

static gpointer
take_result (GAsyncResult *result, gpointer tag, GError **error)
{
  if (g_task_is_valid (result, NULL) && g_async_result_is_tagged (result, tag))
    return g_task_propagate_pointer (G_TASK (result), error);
  g_set_error_literal (error, GOCL_ERROR, GOCL_ERROR_INVALID_ARGUMENT,
                       "The result belongs to another function");
  return NULL;
}

static GoclPicture *
convert_for_screen (GoclPicture *picture, GError **error)
{
  g_autoptr (GoclPicture) encoded = gocl_picture_is_linear (picture)
                                        ? gocl_picture_srgb (picture, error)
                                        : g_object_ref (picture);

  return encoded != NULL ? gocl_picture_convert (encoded, NATIVE_FORMAT, error) : NULL;
}

static GdkTexture *
new_texture (gint width, GBytes *pixels)
{
  gsize stride = width * PIXEL_SIZE;

  return gdk_memory_texture_new (width, (gint) (g_bytes_get_size (pixels) / stride),
                                 GDK_MEMORY_DEFAULT, pixels, stride);
}

static void
on_read (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (GTask) task = data;
  gint width = GPOINTER_TO_INT (g_task_get_task_data (task));
  GError *error = NULL;
  g_autoptr (GBytes) pixels = gocl_picture_read_finish (GOCL_PICTURE (source), result, &error);

  if (pixels == NULL)
    g_task_return_error (task, error);
  else
    g_task_return_pointer (task, new_texture (width, pixels), g_object_unref);
}

/**
 * gocl_gtk_texture_from_picture:
 * @picture: a picture of any format
 * @cancellable: (nullable): a #GCancellable
 * @callback: (scope async): called when the texture is ready
 * @user_data: data for @callback
 *
 * Computes a picture, and makes a texture of it with 8 bits for each channel. A linear picture is
 * converted to sRGB.
 *
 * Since: 1.1
 */
void
gocl_gtk_texture_from_picture (GoclPicture *picture,
                               GCancellable *cancellable,
                               GAsyncReadyCallback callback,
                               gpointer user_data)
{
  g_autoptr (GoclPicture) converted = NULL;
  g_autoptr (GTask) task = NULL;
  GError *error = NULL;

  g_return_if_fail (GOCL_IS_PICTURE (picture));

  task = g_task_new (NULL, cancellable, callback, user_data);
  g_task_set_source_tag (task, gocl_gtk_texture_from_picture);
  g_task_set_task_data (task, GINT_TO_POINTER (gocl_picture_get_width (picture)), NULL);
  converted = convert_for_screen (picture, &error);
  if (converted == NULL)
    g_task_return_error (task, error);
  else
    gocl_picture_read (converted, NULL, cancellable, on_read, g_steal_pointer (&task));
}

/**
 * gocl_gtk_texture_from_picture_finish:
 * @result: the result given to the callback
 * @error: return location for an error
 *
 * Finishes gocl_gtk_texture_from_picture().
 *
 * Returns: (transfer full): the texture
 *
 * Since: 1.1
 */
GdkTexture *
gocl_gtk_texture_from_picture_finish (GAsyncResult *result, GError **error)
{
  return take_result (result, gocl_gtk_texture_from_picture, error);
}

/**
 * gocl_gtk_texture_from_picture_sync:
 * @picture: a picture of any format
 * @cancellable: (nullable): a #GCancellable
 * @error: return location for an error
 *
 * The blocking form of gocl_gtk_texture_from_picture().
 *
 * Returns: (transfer full): the texture
 *
 * Since: 1.1
 */
GdkTexture *
gocl_gtk_texture_from_picture_sync (GoclPicture *picture, GCancellable *cancellable, GError **error)
{
  g_autoptr (GoclPicture) converted = NULL;
  g_autoptr (GBytes) pixels = NULL;

  g_return_val_if_fail (GOCL_IS_PICTURE (picture), NULL);

  converted = convert_for_screen (picture, error);
  if (converted != NULL)
    pixels = gocl_picture_read_sync (converted, NULL, cancellable, error);
  return pixels != NULL ? new_texture (gocl_picture_get_width (converted), pixels) : NULL;
}

/**
 * gocl_gtk_texture_to_picture_sync:
 * @context: the context of the picture
 * @texture: the texture
 * @cancellable: (nullable): a #GCancellable
 * @error: return location for an error
 *
 * The blocking form of gocl_gtk_texture_to_picture().
 *
 * Returns: (transfer full): the picture
 *
 * Since: 1.1
 */
GoclPicture *
gocl_gtk_texture_to_picture_sync (GoclContext *context,
                                  GdkTexture *texture,
                                  GCancellable *cancellable,
                                  GError **error)
{
  g_autoptr (GoclPicture) native = NULL;
  g_autoptr (GBytes) pixels = NULL;
  gint width, height;

  g_return_val_if_fail (GOCL_IS_CONTEXT (context), NULL);
  g_return_val_if_fail (GDK_IS_TEXTURE (texture), NULL);

  width = gdk_texture_get_width (texture);
  height = gdk_texture_get_height (texture);
  if (g_cancellable_set_error_if_cancelled (cancellable, error) ||
      !gocl_picture_check_size (width, height, error) ||
      (pixels = gocl_allocate_bytes (PIXEL_SIZE * width * height, error)) == NULL)
    return NULL;

  gdk_texture_download (texture, (guchar *) g_bytes_get_data (pixels, NULL), PIXEL_SIZE * width);
  native = gocl_picture_new_from_bytes (context, NATIVE_FORMAT, width, height, 0, pixels, error);
  return native != NULL ? gocl_picture_convert (native, GOCL_PIXEL_FORMAT_RGBA8, error) : NULL;
}

typedef struct
{
  GoclContext *context;
  GdkTexture *texture;
  gint priority;
} Download;

static void
download_in_thread (GTask *task,
                    gpointer source G_GNUC_UNUSED,
                    gpointer data,
                    GCancellable *cancellable)
{
  Download *download = data;
  gint previous = gocl_set_io_priority (download->priority);
  GError *error = NULL;
  GoclPicture *picture =
      gocl_gtk_texture_to_picture_sync (download->context, download->texture, cancellable, &error);

  gocl_set_io_priority (previous);
  if (picture == NULL)
    g_task_return_error (task, error);
  else
    g_task_return_pointer (task, picture, g_object_unref);
}

/* The texture is released here, since one that a renderer has used must end on GTK's thread. */
static void
on_downloaded (GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer data)
{
  g_autoptr (GTask) task = data;
  Download *download = g_task_get_task_data (G_TASK (result));
  GError *error = NULL;
  GoclPicture *picture = g_task_propagate_pointer (G_TASK (result), &error);

  g_object_unref (download->texture);
  g_object_unref (download->context);
  if (picture == NULL)
    g_task_return_error (task, error);
  else
    g_task_return_pointer (task, picture, g_object_unref);
}

/**
 * gocl_gtk_texture_to_picture:
 * @context: the context of the picture
 * @texture: the texture
 * @cancellable: (nullable): a #GCancellable
 * @callback: (scope async): called when the picture is ready
 * @user_data: data for @callback
 *
 * Copies a texture, on another thread, to a picture in RGBA8.
 *
 * Since: 1.1
 */
void
gocl_gtk_texture_to_picture (GoclContext *context,
                             GdkTexture *texture,
                             GCancellable *cancellable,
                             GAsyncReadyCallback callback,
                             gpointer user_data)
{
  g_autoptr (GTask) downloading = NULL;
  Download download;
  GTask *task;

  g_return_if_fail (GOCL_IS_CONTEXT (context));
  g_return_if_fail (GDK_IS_TEXTURE (texture));

  task = g_task_new (NULL, cancellable, callback, user_data);
  g_task_set_source_tag (task, gocl_gtk_texture_to_picture);

  download = (Download){ g_object_ref (context), g_object_ref (texture), gocl_get_io_priority () };
  downloading = g_task_new (NULL, cancellable, on_downloaded, task);
  g_task_set_task_data (downloading, g_memdup2 (&download, sizeof download), g_free);
  g_task_run_in_thread (downloading, download_in_thread);
}

/**
 * gocl_gtk_texture_to_picture_finish:
 * @result: the result given to the callback
 * @error: return location for an error
 *
 * Finishes gocl_gtk_texture_to_picture().
 *
 * Returns: (transfer full): the picture
 *
 * Since: 1.1
 */
GoclPicture *
gocl_gtk_texture_to_picture_finish (GAsyncResult *result, GError **error)
{
  return take_result (result, gocl_gtk_texture_to_picture, error);
}
