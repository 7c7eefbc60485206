/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* From a file to a picture. */

#include "config.h"

#include "pixbuf/gocl-pixbuf-private.h"

#include <string.h>

#define CHUNK_SIZE 65536
#define MAX_FILE_SIZE G_MAXINT

#define JPEG_START_OF_SCAN 0xda

/* Skips the segments before the first scan, since a thumbnail in them has an end marker too. */
static gboolean
has_jpeg_end (const guint8 *data, gsize size)
{
  gsize at = 2;

  while (at + 4 <= size && !(data[at] == 0xff && data[at + 1] == JPEG_START_OF_SCAN))
    {
      gboolean is_segment = data[at] == 0xff && data[at + 1] != 0xff && data[at + 1] != 0;

      at += is_segment ? 2 + (data[at + 2] << 8 | data[at + 3]) : 1;
    }
  return at < size && memmem (data + at, size - at, "\xff\xd9", 2) != NULL;
}

/* The header states the size of the file. */
static gboolean
has_bmp_end (const guint8 *data, gsize size)
{
  guint32 stated;

  if (size < 2 + sizeof stated)
    return FALSE;
  memcpy (&stated, data + 2, sizeof stated);
  return GUINT32_FROM_LE (stated) <= size;
}

/* The loaders of these formats accept a file that was cut short, and invent the missing rows. */
static gboolean
check_complete (GdkPixbufLoader *loader, const GByteArray *content, GError **error)
{
  g_autofree gchar *format = gdk_pixbuf_format_get_name (gdk_pixbuf_loader_get_format (loader));
  gboolean is_complete = gdk_pixbuf_loader_get_pixbuf (loader) != NULL;

  if (g_str_equal (format, "jpeg"))
    is_complete &= has_jpeg_end (content->data, content->len);
  else if (g_str_equal (format, "bmp"))
    is_complete &= has_bmp_end (content->data, content->len);
  else if (g_str_equal (format, "png"))
    is_complete &= memmem (content->data, content->len, "\0\0\0\0IEND", 8) != NULL;

  if (!is_complete)
    g_set_error_literal (error, GDK_PIXBUF_ERROR, GDK_PIXBUF_ERROR_CORRUPT_IMAGE,
                         "The file ends before the picture does");
  return is_complete;
}

/* A size of zero makes a loader stop before it allocates the pixels. */
static void
on_size_prepared (GdkPixbufLoader *loader, gint width, gint height, gpointer data)
{
  GError **size_error = data;

  if (*size_error == NULL && !gocl_picture_check_size (width, height, size_error))
    gdk_pixbuf_loader_set_size (loader, 0, 0);
}

/* Copies the stream to @loader and to @content, until it ends or *@size_error is set. */
static gboolean
feed (GdkPixbufLoader *loader,
      GInputStream *stream,
      GByteArray *content,
      GError *const *size_error,
      GCancellable *cancellable,
      GError **error)
{
  while (*size_error == NULL)
    {
      g_autoptr (GBytes) chunk = g_input_stream_read_bytes (stream, CHUNK_SIZE, cancellable, error);
      gsize size = chunk != NULL ? g_bytes_get_size (chunk) : 0;

      if (size == 0)
        return chunk != NULL;
      if (content->len + size > MAX_FILE_SIZE)
        {
          g_set_error_literal (error, GOCL_ERROR, GOCL_ERROR_TOO_LARGE,
                               "A picture's file must be smaller than 2 GiB");
          return FALSE;
        }
      g_byte_array_append (content, g_bytes_get_data (chunk, NULL), size);
      if (!gdk_pixbuf_loader_write_bytes (loader, chunk, error))
        return FALSE;
    }
  return FALSE;
}

static GdkPixbuf *
decode (GInputStream *stream, GCancellable *cancellable, GError **error)
{
  g_autoptr (GdkPixbufLoader) loader = gdk_pixbuf_loader_new ();
  g_autoptr (GByteArray) content = g_byte_array_new ();
  g_autoptr (GError) size_error = NULL;
  g_autoptr (GError) failure = NULL;
  gboolean is_decoded;

  g_signal_connect (loader, "size-prepared", G_CALLBACK (on_size_prepared), (gpointer) &size_error);
  is_decoded = feed (loader, stream, content, &size_error, cancellable, &failure);
  is_decoded &= gdk_pixbuf_loader_close (loader, is_decoded ? &failure : NULL);
  if (size_error == NULL && is_decoded && check_complete (loader, content, &failure))
    return g_object_ref (gdk_pixbuf_loader_get_pixbuf (loader));

  if (size_error != NULL)
    g_propagate_error (error, g_steal_pointer (&size_error));
  else if (failure != NULL)
    g_propagate_error (error, g_steal_pointer (&failure));
  else
    g_set_error_literal (error, GDK_PIXBUF_ERROR, GDK_PIXBUF_ERROR_CORRUPT_IMAGE,
                         "The file is damaged");
  return NULL;
}

/**
 * gocl_pixbuf_load_sync:
 * @context: the context of the picture
 * @file: the file
 * @cancellable: (nullable): a #GCancellable
 * @error: return location for an error
 *
 * The blocking form of gocl_pixbuf_load().
 *
 * Returns: (transfer full): the picture
 *
 * Since: 1.1
 */
GoclPicture *
gocl_pixbuf_load_sync (GoclContext *context, GFile *file, GCancellable *cancellable, GError **error)
{
  g_autoptr (GFileInputStream) stream = NULL;
  g_autoptr (GdkPixbuf) pixbuf = NULL;
  g_autofree gchar *name = NULL;
  GoclPicture *picture;

  g_return_val_if_fail (GOCL_IS_CONTEXT (context), NULL);
  g_return_val_if_fail (G_IS_FILE (file), NULL);

  /* GIO's own message names the file. */
  stream = g_file_read (file, cancellable, error);
  if (stream == NULL)
    return NULL;

  pixbuf = decode (G_INPUT_STREAM (stream), cancellable, error);
  picture = pixbuf != NULL ? gocl_pixbuf_adopt (context, pixbuf, error) : NULL;
  if (picture == NULL)
    {
      name = g_file_get_parse_name (file);
      g_prefix_error (error, "Cannot load %s: ", name);
    }
  return picture;
}

typedef struct
{
  GoclContext *context;
  GFile *file;
  gint priority;
} Load;

static void
free_load (gpointer data)
{
  Load *load = data;

  g_object_unref (load->context);
  g_object_unref (load->file);
  g_free (load);
}

static void
load_in_thread (GTask *task,
                gpointer source G_GNUC_UNUSED,
                gpointer data,
                GCancellable *cancellable)
{
  Load *load = data;
  gint previous = gocl_set_io_priority (load->priority);
  GError *error = NULL;
  GoclPicture *picture = gocl_pixbuf_load_sync (load->context, load->file, cancellable, &error);

  gocl_set_io_priority (previous);
  if (picture == NULL)
    g_task_return_error (task, error);
  else
    g_task_return_pointer (task, picture, g_object_unref);
}

/**
 * gocl_pixbuf_load:
 * @context: the context of the picture
 * @file: a file in any format that gdk-pixbuf reads
 * @cancellable: (nullable): a #GCancellable
 * @callback: (scope async): called when the picture is ready
 * @user_data: data for @callback
 *
 * Decodes a file on another thread. The picture is in RGB8 or RGBA8, is upright by the file's EXIF
 * orientation, and has the file's ICC profile if that is for RGB.
 *
 * A picture that gocl_picture_check_size() refuses is not decoded. Each error names the file.
 *
 * Since: 1.1
 */
void
gocl_pixbuf_load (GoclContext *context,
                  GFile *file,
                  GCancellable *cancellable,
                  GAsyncReadyCallback callback,
                  gpointer user_data)
{
  g_autoptr (GTask) task = NULL;
  Load load;

  g_return_if_fail (GOCL_IS_CONTEXT (context));
  g_return_if_fail (G_IS_FILE (file));

  load = (Load){ g_object_ref (context), g_object_ref (file), gocl_get_io_priority () };
  task = g_task_new (NULL, cancellable, callback, user_data);
  g_task_set_source_tag (task, gocl_pixbuf_load);
  g_task_set_task_data (task, g_memdup2 (&load, sizeof load), free_load);
  g_task_run_in_thread (task, load_in_thread);
}

/**
 * gocl_pixbuf_load_finish:
 * @result: the result given to the callback
 * @error: return location for an error
 *
 * Finishes gocl_pixbuf_load().
 *
 * Returns: (transfer full): the picture
 *
 * Since: 1.1
 */
GoclPicture *
gocl_pixbuf_load_finish (GAsyncResult *result, GError **error)
{
  if (!gocl_pixbuf_check_result (result, gocl_pixbuf_load, error))
    return NULL;
  return g_task_propagate_pointer (G_TASK (result), error);
}
