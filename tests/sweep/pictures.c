/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Scenes of pictures. */

#include "sweep.h"

#ifdef WITH_PIXBUF
#include "pixbuf/gocl-pixbuf.h"
#endif
#ifdef WITH_GTK
#include "gtk/gocl-gtk.h"
#endif

/* A wide blur has several passes and scratch memory, and a cancellable read evaluates a copy. */
static gboolean
blur_and_read (GError **error)
{
  g_autoptr (GBytes) bytes = g_bytes_new ((gint32[]){ 0x30303030, 0x30303030 }, 8);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GoclPicture) picture =
      gocl_picture_new_from_bytes (test_context (), GOCL_PIXEL_FORMAT_GRAY8, 4, 2, 0, bytes, error);
  g_autoptr (GoclPicture) blurred =
      picture != NULL ? gocl_picture_blur (picture, 5.5, error) : NULL;

  return blurred != NULL &&
         check_ints (gocl_picture_read_sync (blurred, NULL, cancellable, error), 2, 0x30303030);
}

static gboolean
load_table (GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path ("zeros.cube");
  g_autoptr (GoclTensor) table = NULL;

  g_assert_true (g_file_set_contents_full (
      "zeros.cube", "LUT_3D_SIZE 2\n0 0 0\n0 0 0\n0 0 0\n0 0 0\n0 0 0\n0 0 0\n0 0 0\n0 0 0", -1, 0,
      0600, NULL));
  table = gocl_picture_load_lut_sync (test_context (), file, NULL, error);
  return table != NULL && check_ints (gocl_tensor_read_sync (table, NULL, error), 24, 0);
}

G_GNUC_UNUSED static GoclPicture *
new_opaque_pixel (GError **error)
{
  g_autoptr (GBytes) bytes = g_bytes_new (&(gint32){ -1 }, 4);

  return gocl_picture_new_from_bytes (test_context (), GOCL_PIXEL_FORMAT_RGBA8, 1, 1, 0, bytes,
                                      error);
}

#ifdef WITH_PIXBUF
/* A save that fails leaves no file. */
static gboolean
save_and_load (GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path ("pixel.png");
  g_autoptr (GoclPicture) picture = new_opaque_pixel (error);
  g_autoptr (GoclPicture) loaded = NULL;
  g_autoptr (GAsyncResult) result = NULL;
  gboolean is_saved;

  if (picture == NULL)
    return FALSE;
  g_file_delete (file, NULL, NULL);
  gocl_pixbuf_save (picture, file, NULL, NULL, NULL, NULL, NULL, test_store_result, &result);
  is_saved = gocl_pixbuf_save_finish (test_await (&result), error);
  g_assert_cmpint (g_file_query_exists (file, NULL), ==, is_saved);
  return is_saved &&
         (loaded = gocl_pixbuf_load_sync (test_context (), file, NULL, error)) != NULL &&
         check_ints (gocl_picture_read_sync (loaded, NULL, NULL, error), 1, -1);
}
#endif

#ifdef WITH_GTK
static gboolean
make_texture (GError **error)
{
  g_autoptr (GoclPicture) picture = new_opaque_pixel (error);
  g_autoptr (GdkTexture) texture = NULL;
  g_autoptr (GAsyncResult) result = NULL;
  gint32 pixel = 0;

  if (picture == NULL)
    return FALSE;
  gocl_gtk_texture_from_picture (picture, NULL, test_store_result, &result);
  if ((texture = gocl_gtk_texture_from_picture_finish (test_await (&result), error)) == NULL)
    return FALSE;
  gdk_texture_download (texture, (guchar *) &pixel, sizeof pixel);
  g_assert_cmpint (pixel, ==, -1);
  return TRUE;
}
#endif

const Scene picture_scenes[] = {
  { .name = "pictures", .play = blur_and_read },
  { .name = "lookup-tables", .play = load_table },
#ifdef WITH_PIXBUF
  { .name = "picture-files", .play = save_and_load },
#endif
#ifdef WITH_GTK
  { .name = "textures", .play = make_texture },
#endif
  { NULL },
};
