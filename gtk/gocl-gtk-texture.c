/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Pictures to and from GdkTexture. */

#include "gtk/gocl-gtk-private.h"

#include <string.h>

typedef struct
{
  GoclPixelFormat pixels;
  GdkMemoryFormat memory;
} Format;

/* This is also Cairo's ARGB32. */
static const Format default_format = { G_BYTE_ORDER == G_LITTLE_ENDIAN
                                           ? GOCL_PIXEL_FORMAT_BGRA8_PREMULTIPLIED
                                           : GOCL_PIXEL_FORMAT_ARGB8_PREMULTIPLIED,
                                       GDK_MEMORY_DEFAULT };

static const Format rgba_formats[] = {
  [GOCL_DTYPE_UINT8] = { GOCL_PIXEL_FORMAT_RGBA8, GDK_MEMORY_R8G8B8A8 },
  [GOCL_DTYPE_UINT16] = { GOCL_PIXEL_FORMAT_RGBA16, GDK_MEMORY_R16G16B16A16 },
  [GOCL_DTYPE_FLOAT16] = { GOCL_PIXEL_FORMAT_RGBA_HALF, GDK_MEMORY_R16G16B16A16_FLOAT },
  [GOCL_DTYPE_FLOAT32] = { GOCL_PIXEL_FORMAT_RGBA_FLOAT, GDK_MEMORY_R32G32B32A32_FLOAT },
};

static const Format *
find_rgba_format (GoclPicture *picture)
{
  return &rgba_formats[gocl_pixel_format_get_dtype (gocl_picture_get_format (picture))];
}

static gsize
get_row_size (const Format *format, gint width)
{
  return (gsize) width * 4 * gocl_dtype_get_size (gocl_pixel_format_get_dtype (format->pixels));
}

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
convert_to_srgb (GoclPicture *picture, const Format *format, GError **error)
{
  g_autoptr (GoclPicture) encoded = gocl_picture_is_linear (picture)
                                        ? gocl_picture_srgb (picture, error)
                                        : g_object_ref (picture);

  return encoded != NULL ? gocl_picture_convert (encoded, format->pixels, error) : NULL;
}

static GdkTexture *
new_texture (GoclPicture *picture, const Format *format, GBytes *pixels)
{
  gint width = gocl_picture_get_width (picture);

  return gdk_memory_texture_new (width, gocl_picture_get_height (picture), format->memory, pixels,
                                 get_row_size (format, width));
}

static void
on_read (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (GTask) task = data;
  GoclPicture *picture = GOCL_PICTURE (source);
  GError *error = NULL;
  g_autoptr (GBytes) pixels = gocl_picture_read_finish (picture, result, &error);

  if (pixels == NULL)
    g_task_return_error (task, error);
  else
    g_task_return_pointer (task, new_texture (picture, g_task_get_task_data (task), pixels),
                           g_object_unref);
}

static void
start_texture (GoclPicture *picture,
               const Format *format,
               GCancellable *cancellable,
               GAsyncReadyCallback callback,
               gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, user_data);
  GError *error = NULL;
  g_autoptr (GoclPicture) converted = convert_to_srgb (picture, format, &error);

  g_task_set_source_tag (task, gocl_gtk_texture_from_picture);
  g_task_set_task_data (task, (gpointer) format, NULL);
  if (converted == NULL)
    g_task_return_error (task, error);
  else
    gocl_picture_read (converted, NULL, cancellable, on_read, g_steal_pointer (&task));
}

void
gocl_gtk_frame_from_picture (GoclPicture *picture,
                             GCancellable *cancellable,
                             GAsyncReadyCallback callback,
                             gpointer user_data)
{
  start_texture (picture, &default_format, cancellable, callback, user_data);
}

/**
 * gocl_gtk_texture_from_picture:
 * @picture: a picture of any format
 * @cancellable: (nullable): a #GCancellable
 * @callback: (scope async): called when the texture is ready
 * @user_data: data for @callback
 *
 * Computes a picture, and makes an RGBA texture of it. The channels keep their depth: 8 or 16 bits,
 * or floats. A linear picture is converted to sRGB.
 *
 * Since: 1.1
 */
void
gocl_gtk_texture_from_picture (GoclPicture *picture,
                               GCancellable *cancellable,
                               GAsyncReadyCallback callback,
                               gpointer user_data)
{
  g_return_if_fail (GOCL_IS_PICTURE (picture));

  start_texture (picture, find_rgba_format (picture), cancellable, callback, user_data);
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

  converted = convert_to_srgb (picture, find_rgba_format (picture), error);
  if (converted != NULL)
    pixels = gocl_picture_read_sync (converted, NULL, cancellable, error);
  return pixels != NULL ? new_texture (converted, find_rgba_format (picture), pixels) : NULL;
}

#if GDK_VERSION_MAX_ALLOWED >= G_ENCODE_VERSION(4, 10)

/* Each release of GTK adds formats, so the depth is read from a name such as "r16g16b16-float". */
static const Format *
choose_download_format (GdkTexture *texture)
{
  g_autofree gchar *name =
      g_enum_to_string (GDK_TYPE_MEMORY_FORMAT, gdk_texture_get_format (texture));

  if (strstr (name, "FLOAT") != NULL)
    return &rgba_formats[strstr (name, "32") != NULL ? GOCL_DTYPE_FLOAT32 : GOCL_DTYPE_FLOAT16];
  return &rgba_formats[strchr (name, '8') != NULL ? GOCL_DTYPE_UINT8 : GOCL_DTYPE_UINT16];
}

static void
download_pixels (GdkTexture *texture, const Format *format, guchar *pixels, gsize stride)
{
  g_autoptr (GdkTextureDownloader) downloader = gdk_texture_downloader_new (texture);

  gdk_texture_downloader_set_format (downloader, format->memory);
  gdk_texture_downloader_download_into (downloader, pixels, stride);
}

#else

static const Format *
choose_download_format (GdkTexture *texture G_GNUC_UNUSED)
{
  return &default_format;
}

static void
download_pixels (GdkTexture *texture,
                 const Format *format G_GNUC_UNUSED,
                 guchar *pixels,
                 gsize stride)
{
  gdk_texture_download (texture, pixels, stride);
}

#endif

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
  g_autoptr (GoclPicture) picture = NULL;
  g_autoptr (GBytes) pixels = NULL;
  const Format *format;
  gint width, height;

  g_return_val_if_fail (GOCL_IS_CONTEXT (context), NULL);
  g_return_val_if_fail (GDK_IS_TEXTURE (texture), NULL);

  width = gdk_texture_get_width (texture);
  height = gdk_texture_get_height (texture);
  format = choose_download_format (texture);
  if (g_cancellable_set_error_if_cancelled (cancellable, error) ||
      !gocl_picture_check_size (width, height, error) ||
      (pixels = gocl_allocate_bytes (get_row_size (format, width) * height, error)) == NULL)
    return NULL;

  download_pixels (texture, format, (guchar *) g_bytes_get_data (pixels, NULL),
                   get_row_size (format, width));
  picture = gocl_picture_new_from_bytes (context, format->pixels, width, height, 0, pixels, error);
  return picture != NULL ? gocl_picture_convert (picture, find_rgba_format (picture)->pixels, error)
                         : NULL;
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
 * Copies a texture, on another thread, to an RGBA picture. With GTK 4.10 or later the channels keep
 * their depth. Earlier versions of GTK give out only 8 bits.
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
