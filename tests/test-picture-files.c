/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* libgocl-pixbuf: files and pixbufs. */

#include "pixbuf/gocl-pixbuf.h"
#include "support/support.h"

#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

#define assert_same_bytes(a, b) g_assert_true (g_bytes_equal ((a), (b)))

static GoclPicture *
new_picture (GoclPixelFormat format, gint width, gint height, GBytes *pixels)
{
  g_autoptr (GError) error = NULL;
  GoclPicture *picture;

  assert_ok (picture = gocl_picture_new_from_bytes (test_context (), format, width, height, 0,
                                                    pixels, &error));
  return picture;
}

static GoclPicture *
new_noise (gint width, gint height)
{
  g_autoptr (GBytes) pixels = test_random_bytes ((gsize) 3 * width * height);

  return new_picture (GOCL_PIXEL_FORMAT_RGB8, width, height, pixels);
}

static GBytes *
read_pixels (GoclPicture *picture)
{
  g_autoptr (GError) error = NULL;
  GBytes *pixels;

  assert_ok (pixels = gocl_picture_read_sync (picture, NULL, NULL, &error));
  return pixels;
}

static gboolean
save (GoclPicture *picture, const gchar *path, const gchar *const *options, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);

  return gocl_pixbuf_save_sync (picture, file, options, NULL, NULL, NULL, error);
}

static GoclPicture *
load (const gchar *path, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GAsyncResult) result = NULL;

  gocl_pixbuf_load (test_context (), file, NULL, test_store_result, (gpointer) &result);
  return gocl_pixbuf_load_finish (test_await (&result), error);
}

static GString *
read_file (const gchar *path)
{
  g_autofree gchar *data = NULL;
  gsize size;

  g_assert_true (g_file_get_contents (path, &data, &size, NULL));
  return g_string_new_len (data, (gssize) size);
}

static void
write_file (const gchar *path, const gchar *data, gsize size)
{
  g_assert_true (g_file_set_contents (path, data, (gssize) size, NULL));
}

static void
test_round_trip (void)
{
  for (gsize channels = 3; channels <= 4; channels++)
    {
      GoclPixelFormat format = channels == 3 ? GOCL_PIXEL_FORMAT_RGB8 : GOCL_PIXEL_FORMAT_RGBA8;
      g_autoptr (GBytes) pixels = test_random_bytes (channels * 7 * 5);
      g_autoptr (GoclPicture) picture = new_picture (format, 7, 5, pixels);
      g_autoptr (GoclPicture) loaded = NULL;
      g_autoptr (GBytes) again = NULL;
      g_autoptr (GError) error = NULL;

      assert_ok (save (picture, "été 1.PNG", NULL, &error));
      assert_ok (loaded = load ("été 1.PNG", &error));
      g_assert_cmpint (gocl_picture_get_format (loaded), ==, format);
      g_assert_cmpint (gocl_picture_get_width (loaded), ==, 7);
      assert_same_bytes (again = read_pixels (loaded), pixels);
    }
}

static void
test_orientation (void)
{
  /* An APP1 segment with one tag: the orientation. */
  gchar exif[] = "\xff\xe1\0\x22"
                 "Exif\0\0MM\0\x2a\0\0\0\x08\0\x01"
                 "\x01\x12\0\x03\0\0\0\x01\0?\0\0"
                 "\0\0\0\0";
  gchar *value = memchr (exif, '?', sizeof exif);
  g_autoptr (GoclPicture) picture = new_noise (5, 3);
  g_autoptr (GError) error = NULL;

  assert_ok (save (picture, "plain.jpg", NULL, &error));
  for (gchar orientation = 0; orientation <= 8; orientation++)
    {
      g_autoptr (GString) content = read_file ("plain.jpg");
      g_autoptr (GdkPixbuf) stored = NULL;
      g_autoptr (GdkPixbuf) upright = NULL;
      g_autoptr (GoclPicture) loaded = NULL;
      g_autoptr (GBytes) pixels = NULL;
      gsize row = orientation < 5 ? 15 : 9;

      *value = orientation;
      g_string_insert_len (content, 2, exif, sizeof exif - 1);
      write_file ("turned.jpg", content->str, content->len);
      assert_ok (stored = gdk_pixbuf_new_from_file ("turned.jpg", &error));
      upright = gdk_pixbuf_apply_embedded_orientation (stored);

      assert_ok (loaded = load ("turned.jpg", &error));
      g_assert_cmpint (gocl_picture_get_width (loaded), ==, row / 3);
      pixels = read_pixels (loaded);
      for (gsize y = 0; y < 45 / row; y++)
        g_assert_cmpmem (g_bytes_get_region (pixels, row, y * row, 1), row,
                         gdk_pixbuf_read_pixels (upright) + y * gdk_pixbuf_get_rowstride (upright),
                         row);
    }
}

/* A header that libpng accepts, no tags, and padding that does not compress. */
static GBytes *
new_profile (const gchar *color_space)
{
  gsize size;
  guint8 *data = g_bytes_unref_to_data (test_random_bytes (512), &size);

  memset (data, 0, 132);
  memcpy (data, (guint8[]){ 0, 0, 2, 0, 0, 0, 0, 0, 2, 0x10 }, 10);
  g_strlcpy ((gchar *) data + 12, "mntr    XYZ ", 13);
  memcpy (data + 16, color_space, 4);
  memcpy (data + 36, (gchar[]){ 'a', 'c', 's', 'p' }, 4);
  memcpy (data + 68, (guint8[]){ 0, 0, 0xf6, 0xd6, 0, 1, 0, 0, 0, 0, 0xd3, 0x2d }, 12);
  return g_bytes_new_take (data, size);
}

static void
test_profile (void)
{
  g_autoptr (GBytes) pixels = test_random_bytes (16);
  g_autoptr (GoclPicture) plain = new_picture (GOCL_PIXEL_FORMAT_RGBA8, 2, 2, pixels);

  for (guint i = 0; i < 4; i++)
    {
      const gchar *path = i % 2 == 0 ? "profile.png" : "profile.jpg";
      g_autoptr (GBytes) profile = new_profile (i < 2 ? "RGB " : "GRAY");
      g_autoptr (GoclPicture) picture = gocl_picture_with_icc_profile (plain, profile, NULL);
      g_autoptr (GoclPicture) loaded = NULL;
      g_autoptr (GError) error = NULL;

      assert_ok (save (picture, path, NULL, &error));
      assert_ok (loaded = load (path, &error));
      if (i < 2)
        assert_same_bytes (gocl_picture_get_icc_profile (loaded), profile);
      else
        g_assert_null (gocl_picture_get_icc_profile (loaded));
    }
}

static void
test_white_and_srgb (void)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) pixels = g_bytes_new ("\x10\x40\x80\xff\x10\x40\x80\0", 8);
  g_autoptr (GoclPicture) picture = new_picture (GOCL_PIXEL_FORMAT_RGBA8, 2, 1, pixels);
  g_autoptr (GoclPicture) linear = gocl_picture_linear (picture, NULL);
  g_autoptr (GdkPixbuf) saved = NULL;

  assert_ok (save (linear, "flat.bmp", NULL, &error));
  assert_ok (saved = gdk_pixbuf_new_from_file ("flat.bmp", &error));
  g_assert_cmpmem (gdk_pixbuf_read_pixels (saved), 6, "\x10\x40\x80\xff\xff\xff", 6);
}

static void
test_too_large (void)
{
  /* Only a header: the size is all that a loader could have looked at. */
  static const gchar header[] = "P6\n30000 20000\n255\n\0\0\0";
  g_autoptr (GoclPicture) picture = new_noise (8, 8);
  g_autoptr (GString) jpeg = NULL;
  g_autoptr (GError) error = NULL;
  gsize at = 2;

  write_file ("huge.ppm", header, sizeof header);
  assert_fails (load ("huge.ppm", &error), TOO_LARGE, "huge.ppm*30000");

  assert_ok (save (picture, "huge.jpg", NULL, &error));
  jpeg = read_file ("huge.jpg");
  while (memcmp (jpeg->str + at, "\xff\xc0", 2) != 0)
    at++;
  memset (jpeg->str + at + 5, 0xea, 4);
  write_file ("huge.jpg", jpeg->str, jpeg->len);
  assert_fails (load ("huge.jpg", &error), TOO_LARGE, "huge.jpg*60138");
}

static void
test_damaged (void)
{
  g_autoptr (GoclPicture) picture = new_noise (64, 64);
  g_autoptr (GError) error = NULL;

  for (const gchar *const *path = NAMES ("cut.png", "cut.jpg", "cut.bmp"); *path != NULL; path++)
    {
      g_autoptr (GString) content = NULL;

      assert_ok (save (picture, *path, NULL, &error));
      content = read_file (*path);
      for (gsize eighths = 0; eighths < 8; eighths++)
        {
          write_file (*path, content->str, content->len * eighths / 8);
          g_assert_null (load (*path, &error));
          g_assert_nonnull (strstr (error->message, *path));
          g_clear_error (&error);
        }
    }

  write_file ("text.png", "no picture", 10);
  g_assert_null (load ("text.png", &error));
  test_assert_error (G_STRLOC, &error, GDK_PIXBUF_ERROR, GDK_PIXBUF_ERROR_UNKNOWN_TYPE, "text.png");
  g_assert_null (load ("absent.png", &error));
  test_assert_error (G_STRLOC, &error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, "absent.png");
}

static void
assert_untouched (const gchar *folder, const gchar *path)
{
  g_autoptr (GString) content = read_file (path);
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);

  g_assert_cmpstr (content->str, ==, "old");
  g_assert_nonnull (g_dir_read_name (dir));
  g_assert_null (g_dir_read_name (dir));
}

static void
test_failure_keeps_file (void)
{
  g_autoptr (GoclPicture) picture = new_noise (4, 4);
  g_autoptr (GoclPicture) broken = gocl_picture_map (picture, "nonsense", NULL, NULL, 0, NULL);
  g_autoptr (GError) error = NULL;

  g_mkdir ("failure", 0700);
  write_file ("failure/a.jpg", "old", 3);
  assert_fails (save (picture, "failure/a.jpg", NAMES ("qualty=3"), &error), INVALID_ARGUMENT,
                "a.jpg*qualty");
  assert_fails (save (picture, "failure/a.txt", NULL, &error), INVALID_ARGUMENT, "a.txt*.png");
  g_assert_false (save (picture, "failure/a.jpg", NAMES ("quality=101"), &error));
  test_assert_error (G_STRLOC, &error, GDK_PIXBUF_ERROR, GDK_PIXBUF_ERROR_BAD_OPTION, "a.jpg*101");
  g_assert_false (save (broken, "failure/a.jpg", NULL, &error));
  g_assert_nonnull (strstr (error->message, "nonsense"));
  assert_untouched ("failure", "failure/a.jpg");
}

static void
test_link_and_mode (void)
{
  g_autoptr (GoclPicture) picture = new_noise (4, 4);
  g_autoptr (GError) error = NULL;
  GStatBuf status;

  write_file ("private.png", "old", 3);
  g_assert_no_errno (g_chmod ("private.png", 0600));
  g_assert_no_errno (symlink ("private.png", "link.png"));
  assert_ok (save (picture, "link.png", NULL, &error));
  g_assert_true (g_file_test ("link.png", G_FILE_TEST_IS_SYMLINK));
  g_assert_no_errno (g_stat ("private.png", &status));
  g_assert_cmpint (status.st_mode & 0777, ==, 0600);
  g_assert_cmpint (status.st_size, >, 48);
}

typedef struct
{
  gdouble last;
  gdouble cancel_at;
  GCancellable *cancellable;
  gboolean is_released;
} Watch;

static void
on_progress (gdouble fraction, gpointer data)
{
  Watch *watch = data;

  g_assert_cmpfloat (fraction, >, watch->last);
  watch->last = fraction;
  if (fraction >= watch->cancel_at)
    g_cancellable_cancel (watch->cancellable);
}

static void
on_released (gpointer data)
{
  ((Watch *) data)->is_released = TRUE;
}

static gboolean
save_watched (GoclPicture *picture, GFile *file, Watch *watch, GError **error)
{
  g_autoptr (GAsyncResult) result = NULL;

  gocl_pixbuf_save (picture, file, NULL, on_progress, watch, on_released, watch->cancellable,
                    test_store_result, (gpointer) &result);
  test_await (&result);
  g_assert_true (watch->is_released);
  return gocl_pixbuf_save_finish (result, error);
}

static void
test_progress_and_cancel (void)
{
  g_autoptr (GoclPicture) picture = new_noise (256, 1024);
  g_autoptr (GFile) file = g_file_new_for_path ("cancel/a.png");
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;
  Watch watch = { .cancel_at = 0.7, .cancellable = cancellable };

  g_mkdir ("cancel", 0700);
  write_file ("cancel/a.png", "old", 3);
  g_assert_false (
      gocl_pixbuf_save_sync (picture, file, NULL, on_progress, &watch, cancellable, &error));
  assert_cancelled (error);
  g_assert_cmpfloat (watch.last, <, 0.8);

  g_cancellable_reset (cancellable);
  watch = (Watch){ .cancel_at = 0.5, .cancellable = cancellable };
  g_assert_false (save_watched (picture, file, &watch, &error));
  assert_cancelled (error);
  assert_untouched ("cancel", "cancel/a.png");

  /* At 1 the file has been replaced, so it is too late. */
  g_cancellable_reset (cancellable);
  watch = (Watch){ .cancel_at = 1, .cancellable = cancellable };
  assert_ok (save_watched (picture, file, &watch, &error));
  g_assert_cmpfloat (watch.last, ==, 1);
}

static void
test_pixbufs (void)
{
  g_autoptr (GdkPixbuf) whole = gdk_pixbuf_new (GDK_COLORSPACE_RGB, FALSE, 8, 5, 5);
  g_autoptr (GdkPixbuf) corner = gdk_pixbuf_new_subpixbuf (whole, 4, 3, 1, 2);
  g_autoptr (GdkPixbuf) again = NULL;
  g_autoptr (GoclPicture) picture = NULL;
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GError) error = NULL;

  gdk_pixbuf_fill (whole, 0);
  gdk_pixbuf_fill (corner, 0x01020300);
  assert_ok (picture = gocl_pixbuf_to_picture (test_context (), corner, &error));
  gdk_pixbuf_fill (whole, 0);

  gocl_pixbuf_from_picture (picture, NULL, test_store_result, (gpointer) &result);
  gocl_picture_close (picture);
  assert_fails (gocl_pixbuf_load_finish (test_await (&result), &error), INVALID_ARGUMENT,
                "another function");
  assert_ok (again = gocl_pixbuf_from_picture_finish (result, &error));
  g_assert_cmpmem (gdk_pixbuf_read_pixels (again), gdk_pixbuf_get_byte_length (again),
                   "\1\2\3\1\2\3", 6);
  assert_fails (save (picture, "closed.png", NULL, &error), INVALID_ARGUMENT, "closed.png*closed");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/picture-files/png-keeps-every-pixel", test_round_trip);
  g_test_add_func ("/picture-files/photos-are-upright", test_orientation);
  g_test_add_func ("/picture-files/rgb-profiles-are-kept", test_profile);
  g_test_add_func ("/picture-files/saved-in-srgb-and-on-white", test_white_and_srgb);
  g_test_add_func ("/picture-files/too-large-is-refused-by-its-header", test_too_large);
  g_test_add_func ("/picture-files/damaged-files-are-named", test_damaged);
  g_test_add_func ("/picture-files/failure-keeps-the-old-file", test_failure_keeps_file);
  g_test_add_func ("/picture-files/links-and-modes-are-kept", test_link_and_mode);
  g_test_add_func ("/picture-files/progress-and-cancel", test_progress_and_cancel);
  g_test_add_func ("/picture-files/pixbufs-are-copied", test_pixbufs);
  return g_test_run ();
}
