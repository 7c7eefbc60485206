/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "config.h"

#include "pixbuf/gocl-encoder.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The size of a file is estimated from one strip of rows in each period. */
#define STRIP_ROWS 16
#define PERIOD_ROWS 512

/* The signature and the IHDR chunk. */
#define PNG_HEADER_SIZE 33
#define PNG_CRC_POLYNOMIAL 0xedb88320

#define MAX_ESTIMATED_PROGRESS 0.99

struct _GoclEncoder
{
  GFile *file;
  GdkPixbufFormat *format; /* not owned */
  gchar *type;
  GPtrArray *keys; /* these two end with NULL */
  GPtrArray *values;
};

/**
 * gocl_pixbuf_find_format:
 * @name: (type filename): the name or path of a file
 *
 * Finds the format that an extension stands for, in upper or lower case.
 *
 * Returns: (transfer none) (nullable): the format, or %NULL if gdk-pixbuf knows none
 *
 * Since: 1.1
 */
GdkPixbufFormat *
gocl_pixbuf_find_format (const gchar *name)
{
  g_autoptr (GSList) formats = NULL;
  g_autofree gchar *extension = NULL;
  const gchar *dot;

  g_return_val_if_fail (name != NULL, NULL);

  dot = strrchr (name, '.');
  extension = g_ascii_strdown (dot != NULL ? dot + 1 : "", -1);
  formats = gdk_pixbuf_get_formats ();
  for (GSList *link = formats; link != NULL; link = link->next)
    {
      g_auto (GStrv) extensions = gdk_pixbuf_format_get_extensions (link->data);

      if (g_strv_contains ((const gchar *const *) extensions, extension))
        return link->data;
    }
  return NULL;
}

/* Returns whether the format has such an option. */
static gboolean
add_option (GoclEncoder *self, const gchar *key, const gchar *value)
{
  if (!gdk_pixbuf_format_is_save_option_supported (self->format, key))
    return FALSE;
  g_ptr_array_add (self->keys, g_strdup (key));
  g_ptr_array_add (self->values, g_strdup (value));
  return TRUE;
}

GoclEncoder *
gocl_encoder_new (GFile *file, const gchar *const *options, GError **error)
{
  g_autofree gchar *name = g_file_get_basename (file);
  GdkPixbufFormat *format = name != NULL ? gocl_pixbuf_find_format (name) : NULL;
  g_autoptr (GoclEncoder) self = NULL;

  if (format == NULL || !gdk_pixbuf_format_is_writable (format))
    {
      g_set_error_literal (
          error, GOCL_ERROR, GOCL_ERROR_INVALID_ARGUMENT,
          "The name must end like a format that can be written, such as .png or .jpg");
      return NULL;
    }

  self = g_new (GoclEncoder, 1);
  *self = (GoclEncoder){
    .file = g_object_ref (file),
    .format = format,
    .type = gdk_pixbuf_format_get_name (format),
    .keys = g_ptr_array_new_null_terminated (1, g_free, TRUE),
    .values = g_ptr_array_new_null_terminated (1, g_free, TRUE),
  };
  for (gsize i = 0; options != NULL && options[i] != NULL; i++)
    {
      g_auto (GStrv) parts = g_strsplit (options[i], "=", 2);

      if (g_strv_length (parts) != 2 || !add_option (self, parts[0], parts[1]))
        {
          g_set_error (error, GOCL_ERROR, GOCL_ERROR_INVALID_ARGUMENT,
                       "The format %s has no option '%s'", self->type, options[i]);
          return NULL;
        }
    }
  return g_steal_pointer (&self);
}

void
gocl_encoder_free (GoclEncoder *self)
{
  g_object_unref (self->file);
  g_free (self->type);
  g_ptr_array_unref (self->keys);
  g_ptr_array_unref (self->values);
  g_free (self);
}

gboolean
gocl_encoder_keeps_alpha (GoclEncoder *self)
{
  return !g_str_equal (self->type, "jpeg") && !g_str_equal (self->type, "bmp");
}

typedef struct
{
  GString *content;
  gdouble expected_size;
  GoclProgressFunc progress;
  gpointer progress_data;
  GCancellable *cancellable;
} Output;

static gboolean
append (const gchar *data, gsize size, GError **error, gpointer user_data)
{
  Output *output = user_data;

  g_string_append_len (output->content, data, (gssize) size);
  if (output->expected_size > 0)
    output->progress (
        MIN ((gdouble) output->content->len / output->expected_size, MAX_ESTIMATED_PROGRESS),
        output->progress_data);
  return !g_cancellable_set_error_if_cancelled (output->cancellable, error);
}

static GBytes *
encode (GoclEncoder *self, GdkPixbuf *pixbuf, Output output, GError **error)
{
  g_autoptr (GString) content = output.content = g_string_new (NULL);

  if (!gdk_pixbuf_save_to_callbackv (pixbuf, append, &output, self->type,
                                     (gchar **) self->keys->pdata, (gchar **) self->values->pdata,
                                     error))
    return NULL;
  return g_string_free_to_bytes (g_steal_pointer (&content));
}

/* An encoder tells only how many bytes it has made, so progress needs a guess of their total.
 * Returns 0 for a picture that is too small to need one. */
static gdouble
estimate_size (GoclEncoder *self, GdkPixbuf *pixbuf)
{
  gint width = gdk_pixbuf_get_width (pixbuf), height = gdk_pixbuf_get_height (pixbuf);
  gint n_strips = height / PERIOD_ROWS;
  g_autoptr (GdkPixbuf) sample = NULL;
  g_autoptr (GBytes) content = NULL;

  if (n_strips > 0)
    sample = gdk_pixbuf_new (GDK_COLORSPACE_RGB, gdk_pixbuf_get_has_alpha (pixbuf), 8, width,
                             n_strips * STRIP_ROWS);
  if (sample == NULL)
    return 0;
  for (gint i = 0; i < n_strips; i++)
    gdk_pixbuf_copy_area (pixbuf, 0, i * PERIOD_ROWS + PERIOD_ROWS / 2, width, STRIP_ROWS, sample,
                          0, i * STRIP_ROWS);
  content = encode (self, sample, (Output){ 0 }, NULL);
  return content != NULL ? (gdouble) g_bytes_get_size (content) * height / (n_strips * STRIP_ROWS)
                         : 0;
}

static void
append_png_integer (GByteArray *array, guint32 value)
{
  value = GUINT32_TO_BE (value);
  g_byte_array_append (array, (const guint8 *) &value, sizeof value);
}

static guint32
compute_png_crc (const guint8 *data, gsize size)
{
  guint32 crc = G_MAXUINT32;

  for (gsize i = 0; i < size; i++)
    {
      crc ^= data[i];
      for (guint bit = 0; bit < 8; bit++)
        crc = crc >> 1 ^ (crc & 1 ? PNG_CRC_POLYNOMIAL : 0);
    }
  return ~crc;
}

/* gdk-pixbuf 2.42.10 gives libpng the profile before the colour type, and so fails with "RGB color
 * space not permitted on grayscale PNG". So the chunk is put in here, after the header. */
static GBytes *
add_png_profile (GBytes *png, const gchar *base64, GError **error)
{
  /* The chunk's type, the profile's name with its NUL, and 0 for zlib. */
  static const gchar start[] = "iCCPICC profile\0";
  g_autoptr (GOutputStream) chunk = g_memory_output_stream_new_resizable ();
  g_autoptr (GZlibCompressor) zlib = g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_ZLIB, -1);
  g_autoptr (GOutputStream) compressed = g_converter_output_stream_new (chunk, G_CONVERTER (zlib));
  gsize size;
  g_autofree guchar *profile = g_base64_decode (base64, &size);
  const guint8 *data, *old = g_bytes_get_data (png, NULL);
  GByteArray *result;

  if (!g_output_stream_write_all (chunk, start, sizeof start, NULL, NULL, error) ||
      !g_output_stream_write_all (compressed, profile, size, NULL, NULL, error) ||
      !g_output_stream_close (compressed, NULL, error))
    return NULL;
  data = g_memory_output_stream_get_data (G_MEMORY_OUTPUT_STREAM (chunk));
  size = g_memory_output_stream_get_data_size (G_MEMORY_OUTPUT_STREAM (chunk));

  result = g_byte_array_append (g_byte_array_new (), old, PNG_HEADER_SIZE);
  append_png_integer (result, size - strlen ("iCCP"));
  g_byte_array_append (result, data, size);
  append_png_integer (result, compute_png_crc (data, size));
  g_byte_array_append (result, old + PNG_HEADER_SIZE, g_bytes_get_size (png) - PNG_HEADER_SIZE);
  return g_byte_array_free_to_bytes (result);
}

/* g_file_replace() writes a new local file, or one with a link to it, in place. A rename is atomic. */
static gboolean
replace (GFile *file, GBytes *content, GCancellable *cancellable, GError **error)
{
  const gchar *path = g_file_is_native (file) ? g_file_peek_path (file) : NULL;
  g_autofree gchar *target = path != NULL ? realpath (path, NULL) : NULL;
  GStatBuf status = { .st_mode = S_IFREG | 0666 };
  g_autoptr (GError) failure = NULL;
  gsize size;
  const gchar *data = g_bytes_get_data (content, &size), *cause;

  if (target != NULL && (g_stat (target, &status) != 0 || g_access (target, W_OK) != 0))
    {
      gint code = errno;

      g_set_error_literal (error, G_IO_ERROR, g_io_error_from_errno (code), g_strerror (code));
      return FALSE;
    }
  if (path == NULL || !S_ISREG (status.st_mode))
    return g_file_replace_contents (file, data, size, NULL, FALSE, G_FILE_CREATE_NONE, NULL,
                                    cancellable, error);
  if (g_file_set_contents_full (target != NULL ? target : path, data, (gssize) size,
                                G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING,
                                (gint) (status.st_mode & 0777), &failure))
    return TRUE;

  /* GLib's message names its temporary file, and ends with the cause. */
  cause = g_strrstr (failure->message, ": ");
  g_set_error_literal (error, failure->domain, failure->code,
                       cause != NULL ? cause + 2 : failure->message);
  return FALSE;
}

gboolean
gocl_encoder_write (GoclEncoder *self,
                    GdkPixbuf *pixbuf,
                    GoclProgressFunc progress,
                    gpointer progress_data,
                    GCancellable *cancellable,
                    GError **error)
{
  const gchar *profile = gdk_pixbuf_get_option (pixbuf, "icc-profile");
  gboolean is_png = g_str_equal (self->type, "png");
  Output output = {
    .expected_size = progress != NULL ? estimate_size (self, pixbuf) : 0,
    .progress = progress,
    .progress_data = progress_data,
    .cancellable = cancellable,
  };
  g_autoptr (GBytes) content = NULL;
  g_autoptr (GError) failure = NULL;

  if (g_ptr_array_find_with_equal_func (self->keys, "icc-profile", g_str_equal, NULL))
    profile = NULL;
  if (profile != NULL && !is_png)
    add_option (self, "icc-profile", profile);
  content = encode (self, pixbuf, output, &failure);
  if (content != NULL && profile != NULL && is_png)
    {
      g_autoptr (GBytes) plain = content;

      content = add_png_profile (plain, profile, &failure);
    }

  /* Some encoders report the callback's error as one of their own. */
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return FALSE;
  if (content == NULL)
    {
      g_propagate_error (error, g_steal_pointer (&failure));
      return FALSE;
    }
  return replace (self->file, content, cancellable, error);
}
