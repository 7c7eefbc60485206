/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* libgocl-gtk. None of this needs a display; test-gjs-editor.sh has a window. */

#include "gtk/gocl-gtk.h"
#include "support/support.h"

#include <string.h>

#define run_until(condition) wait_until ((g_main_context_iteration (NULL, FALSE), (condition)))

static GoclPicture *
new_red (gint width)
{
  return gocl_picture_new_solid (test_context (), GOCL_PIXEL_FORMAT_RGBA8, width, 2, 1, 0, 0, 1,
                                 NULL);
}

static void
set_red (GoclGtkPaintable *paintable, gint width)
{
  g_autoptr (GoclPicture) picture = new_red (width);

  gocl_gtk_paintable_set_picture (paintable, picture);
}

static gint
get_width (GoclGtkPaintable *paintable)
{
  return gdk_paintable_get_intrinsic_width (GDK_PAINTABLE (paintable));
}

static void
count (guint *counter)
{
  ++*counter;
}

static void
test_textures (void)
{
  static const guint8 straight[] = { 255, 0, 0, 255, 0, 255, 0, 51 };
  g_autoptr (GBytes) bytes = g_bytes_new_static (straight, sizeof straight);
  g_autoptr (GdkTexture) texture = gdk_memory_texture_new (1, 2, GDK_MEMORY_R8G8B8A8, bytes, 4);
  g_autoptr (GdkTexture) again = NULL;
  g_autoptr (GoclPicture) picture = NULL;
  g_autoptr (GBytes) pixels = NULL;
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GError) error = NULL;
  guint32 words[2];

  gocl_gtk_texture_to_picture (test_context (), texture, NULL, test_store_result,
                               (gpointer) &result);
  assert_ok (picture = gocl_gtk_texture_to_picture_finish (test_await (&result), &error));
  assert_ok (pixels = gocl_picture_read_sync (picture, NULL, NULL, &error));
  g_assert_true (g_bytes_equal (pixels, bytes));

  assert_ok (again = gocl_gtk_texture_from_picture_sync (picture, NULL, &error));
  gdk_texture_download (again, (guchar *) words, 4);
  g_assert_cmphex (words[0], ==, 0xffff0000);
  g_assert_cmphex (words[1], ==, 0x33003300);
}

static void
test_depth (void)
{
  static const guint16 deep[] = { 0x0102, 0x3334, 0x3556, 0x3c00 };
  static const GoclPixelFormat formats[] = { GOCL_PIXEL_FORMAT_RGBA16,
                                             GOCL_PIXEL_FORMAT_RGBA_HALF };
  g_autoptr (GBytes) bytes = g_bytes_new_static (deep, sizeof deep);
  g_autoptr (GBytes) floats = g_bytes_new ((gfloat[]){ 0.001f, 7.5f, -1, 0.25f }, 16);

  for (gsize i = 0; i <= G_N_ELEMENTS (formats); i++)
    {
      GoclPixelFormat format = i < 2 ? formats[i] : GOCL_PIXEL_FORMAT_RGBA_FLOAT;
      g_autoptr (GoclPicture) picture = gocl_picture_new_from_bytes (
          test_context (), format, 1, 1, 0, i < 2 ? bytes : floats, NULL);
      g_autoptr (GdkTexture) texture = NULL;
      g_autoptr (GoclPicture) again = NULL;
      g_autoptr (GBytes) png = NULL;
      g_autoptr (GBytes) pixels = NULL;
      g_autoptr (GError) error = NULL;

      /* GTK writes the depth of a texture in this byte of a PNG file. */
      assert_ok (texture = gocl_gtk_texture_from_picture_sync (picture, NULL, &error));
      png = gdk_texture_save_to_png_bytes (texture);
      g_assert_cmpuint (((const guint8 *) g_bytes_get_data (png, NULL))[24], ==, 16);

      assert_ok (again = gocl_gtk_texture_to_picture_sync (test_context (), texture, NULL, &error));
      if (GDK_VERSION_MAX_ALLOWED < G_ENCODE_VERSION (4, 10))
        {
          g_assert_cmpint (gocl_picture_get_format (again), ==, GOCL_PIXEL_FORMAT_RGBA8);
          continue;
        }
      assert_ok (pixels = gocl_picture_read_sync (again, NULL, NULL, &error));
      g_assert_cmpint (gocl_picture_get_format (again), ==, format);
      g_assert_true (g_bytes_equal (pixels, i < 2 ? bytes : floats));
    }
}

static void
test_cairo (void)
{
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, 1, 1);
  cairo_t *cairo = cairo_create (surface);
  GoclPixelFormat format = G_BYTE_ORDER == G_LITTLE_ENDIAN ? GOCL_PIXEL_FORMAT_BGRA8_PREMULTIPLIED
                                                           : GOCL_PIXEL_FORMAT_ARGB8_PREMULTIPLIED;
  g_autoptr (GoclPictureLayout) rgba =
      gocl_picture_layout_new (GOCL_PIXEL_FORMAT_RGBA8, 1, 1, NULL);
  g_autoptr (GoclPicture) picture = NULL;
  g_autoptr (GBytes) drawn = NULL;
  g_autoptr (GBytes) pixels = NULL;
  g_autoptr (GError) error = NULL;

  cairo_set_source_rgba (cairo, 1, 0, 0, 0.2);
  cairo_paint (cairo);
  cairo_destroy (cairo);
  cairo_surface_flush (surface);
  drawn = g_bytes_new (cairo_image_surface_get_data (surface), 4);
  cairo_surface_destroy (surface);

  assert_ok (picture =
                 gocl_picture_new_from_bytes (test_context (), format, 1, 1, 4, drawn, &error));
  assert_ok (pixels = gocl_picture_read_sync (picture, rgba, NULL, &error));
  g_assert_cmpmem (g_bytes_get_data (pixels, NULL), 4, "\xff\0\0\x33", 4);
}

static void
test_stale_frames (void)
{
  g_autoptr (GoclGtkPaintable) paintable = gocl_gtk_paintable_new ();
  guint n_frames = 0, n_sizes = 0;

  g_signal_connect_swapped (paintable, "invalidate-contents", G_CALLBACK (count), &n_frames);
  g_signal_connect_swapped (paintable, "invalidate-size", G_CALLBACK (count), &n_sizes);
  for (gint width = 1; width <= 50; width++)
    set_red (paintable, width);
  g_assert_null (gocl_gtk_paintable_get_texture (paintable));
  run_until (get_width (paintable) == 50);
  g_assert_cmpuint (n_frames, ==, 2);

  set_red (paintable, 50);
  run_until (n_frames == 3);
  g_assert_cmpuint (n_sizes, ==, 2);
}

static void
keep_error (GoclGtkPaintable *paintable G_GNUC_UNUSED, const GError *error, GError **kept)
{
  *kept = g_error_copy (error);
}

static void
test_failure (void)
{
  g_autoptr (GoclGtkPaintable) paintable = gocl_gtk_paintable_new ();
  g_autoptr (GoclPicture) picture = new_red (9);
  g_autoptr (GoclPicture) broken = gocl_picture_map (picture, "nonsense", NULL, NULL, 0, NULL);
  g_autoptr (GError) error = NULL;

  g_signal_connect (paintable, "failed", G_CALLBACK (keep_error), (gpointer) &error);
  set_red (paintable, 3);
  g_object_set (paintable, "picture", broken, NULL);
  run_until (error != NULL);
  g_assert_nonnull (strstr (error->message, "nonsense"));
  g_assert_cmpint (get_width (paintable), ==, 3);

  set_red (paintable, 4);
  run_until (get_width (paintable) == 4);
}

static void
test_emptied_or_dropped (void)
{
  for (guint i = 0; i < 2; i++)
    {
      g_autoptr (GoclGtkPaintable) paintable = gocl_gtk_paintable_new ();
      GoclPicture *picture = new_red (5);

      set_red (paintable, 3);
      run_until (get_width (paintable) == 3);
      gocl_gtk_paintable_set_picture (paintable, picture);
      g_object_add_weak_pointer (G_OBJECT (picture), (gpointer *) &picture);
      g_object_unref (picture);
      g_main_context_iteration (NULL, TRUE);

      if (i == 0)
        gocl_gtk_paintable_set_picture (paintable, NULL);
      else
        g_clear_object (&paintable);
      run_until (picture == NULL);
      g_assert_true (paintable == NULL || get_width (paintable) == 0);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/gtk/textures-keep-their-alpha", test_textures);
  g_test_add_func ("/gtk/textures-keep-their-depth", test_depth);
  g_test_add_func ("/gtk/cairo-surfaces-have-a-format", test_cairo);
  g_test_add_func ("/gtk/stale-frames-are-dropped", test_stale_frames);
  g_test_add_func ("/gtk/failure-keeps-the-last-frame", test_failure);
  g_test_add_func ("/gtk/emptied-or-dropped-with-work-in-flight", test_emptied_or_dropped);
  return g_test_run ();
}
