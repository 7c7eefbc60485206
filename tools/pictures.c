/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "pictures.h"

#include "pixbuf/gocl-pixbuf.h"

#include <math.h>

#define N_CHANNELS 4

gboolean
picture_is_named (const gchar *path)
{
  return gocl_pixbuf_find_format (path) != NULL;
}

gboolean
picture_check_writable (const gchar *path, GError **error)
{
  return gdk_pixbuf_format_is_writable (gocl_pixbuf_find_format (path)) ||
         tool_misuse (error, "pictures in the format of %s cannot be written; try PNG", path);
}

gsize
picture_get_pixel_size (Element element, GError **error)
{
  if (element.scalar != NULL && (element.width == 1 || element.width == N_CHANNELS))
    {
      if (g_str_equal (element.scalar, "float"))
        return N_CHANNELS * sizeof (gfloat);
      if (g_str_equal (element.scalar, "uchar") ||
          (g_str_equal (element.scalar, "uint") && element.width == 1))
        return N_CHANNELS;
    }
  return tool_misuse (error, "a picture needs image2d_t, or a pointer to uchar4 or float4");
}

GBytes *
picture_load (const gchar *path, gsize pixel_size, Extent *extent, GError **error)
{
  g_autofree gchar *input = tool_locate_input (path);
  g_autoptr (GdkPixbuf) stored = gdk_pixbuf_new_from_file (input, error);
  g_autoptr (GdkPixbuf) upright = NULL;
  g_autoptr (GBytes) pixels = NULL;
  const guint8 *source;
  gpointer data;
  gsize size, at = 0, row_size, step;

  if (stored == NULL)
    return NULL;
  upright = gdk_pixbuf_apply_embedded_orientation (stored);
  *extent = (Extent){ 2, { gdk_pixbuf_get_width (upright), gdk_pixbuf_get_height (upright), 1 } };
  if (!extent_measure (extent, pixel_size, &size, error) ||
      (pixels = gocl_allocate_bytes (size, error)) == NULL)
    return NULL;

  data = (gpointer) g_bytes_get_data (pixels, NULL);
  source = gdk_pixbuf_read_pixels (upright);
  row_size = gdk_pixbuf_get_rowstride (upright);
  step = gdk_pixbuf_get_n_channels (upright);
  for (gsize y = 0; y < extent->sizes[1]; y++)
    for (gsize x = 0; x < extent->sizes[0]; x++)
      for (gsize channel = 0; channel < N_CHANNELS; channel++, at++)
        {
          guint8 level = channel < step ? source[y * row_size + x * step + channel] : 255;

          if (pixel_size == N_CHANNELS)
            ((guint8 *) data)[at] = level;
          else
            ((gfloat *) data)[at] = (gfloat) level / 255;
        }
  return g_steal_pointer (&pixels);
}

static GBytes *
quantise (GBytes *pixels)
{
  const gfloat *source = g_bytes_get_data (pixels, NULL);
  gsize count = g_bytes_get_size (pixels) / sizeof *source;
  guint8 *levels = g_malloc (count);

  /* NaN becomes 0. */
  for (gsize i = 0; i < count; i++)
    levels[i] = source[i] > 0 ? (guint8) lroundf (MIN (source[i], 1) * 255) : 0;
  return g_bytes_new_take (levels, count);
}

GBytes *
picture_encode (const gchar *path,
                GBytes *pixels,
                gsize pixel_size,
                const Extent *extent,
                GError **error)
{
  g_autofree gchar *format = gdk_pixbuf_format_get_name (gocl_pixbuf_find_format (path));
  g_autoptr (GBytes) levels = NULL;
  g_autoptr (GdkPixbuf) pixbuf = NULL;
  gchar *data;
  gsize size;

  if (extent->sizes[0] * extent->sizes[1] > G_MAXINT / N_CHANNELS)
    {
      tool_set_misuse (error, "a picture has at most %d pixels", G_MAXINT / N_CHANNELS);
      return NULL;
    }
  levels = pixel_size == N_CHANNELS ? g_bytes_ref (pixels) : quantise (pixels);
  pixbuf =
      gdk_pixbuf_new_from_bytes (levels, GDK_COLORSPACE_RGB, TRUE, 8, (gint) extent->sizes[0],
                                 (gint) extent->sizes[1], (gint) extent->sizes[0] * N_CHANNELS);
  if (!gdk_pixbuf_save_to_buffer (pixbuf, &data, &size, format, error, NULL))
    return NULL;
  return g_bytes_new_take (data, size);
}
