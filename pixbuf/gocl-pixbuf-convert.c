/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Pictures to and from GdkPixbuf. */

#include "pixbuf/gocl-pixbuf-private.h"

#include <string.h>

#define ICC_HEADER_SIZE 128
#define ICC_COLOR_SPACE_OFFSET 16

/* A pixbuf is always RGB, so the profile of a grey or CMYK file does not describe its pixels. */
static gboolean
is_rgb_profile (GBytes *profile)
{
  return profile != NULL && g_bytes_get_size (profile) >= ICC_HEADER_SIZE &&
         memcmp (g_bytes_get_region (profile, 1, ICC_COLOR_SPACE_OFFSET, 4), "RGB ", 4) == 0;
}

static GBytes *
decode_profile (GdkPixbuf *pixbuf)
{
  const gchar *text = gdk_pixbuf_get_option (pixbuf, "icc-profile");
  gsize size = 0;
  guchar *data = text != NULL ? g_base64_decode (text, &size) : NULL;
  g_autoptr (GBytes) profile = g_bytes_new_take (data, size);

  return is_rgb_profile (profile) ? g_steal_pointer (&profile) : NULL;
}

gchar *
gocl_pixbuf_encode_profile (GoclPicture *picture)
{
  GBytes *profile = gocl_picture_get_icc_profile (picture);

  if (!is_rgb_profile (profile))
    return NULL;
  return g_base64_encode (g_bytes_get_data (profile, NULL), g_bytes_get_size (profile));
}

gboolean
gocl_pixbuf_check_result (GAsyncResult *result, gpointer tag, GError **error)
{
  if (g_task_is_valid (result, NULL) && g_async_result_is_tagged (result, tag))
    return TRUE;
  g_set_error_literal (error, GOCL_ERROR, GOCL_ERROR_INVALID_ARGUMENT,
                       "The result belongs to another function");
  return FALSE;
}

static GoclPicture *
new_picture (GoclContext *context, GdkPixbuf *pixbuf, GBytes *pixels, GError **error)
{
  const gchar *tag = gdk_pixbuf_get_option (pixbuf, "orientation");
  gint64 orientation = tag != NULL ? g_ascii_strtoll (tag, NULL, 10) : 1;
  g_autoptr (GBytes) profile = decode_profile (pixbuf);
  g_autoptr (GoclPicture) picture = gocl_picture_new_from_bytes (
      context, gdk_pixbuf_get_has_alpha (pixbuf) ? GOCL_PIXEL_FORMAT_RGBA8 : GOCL_PIXEL_FORMAT_RGB8,
      gdk_pixbuf_get_width (pixbuf), gdk_pixbuf_get_height (pixbuf),
      gdk_pixbuf_get_rowstride (pixbuf), pixels, error);

  if (picture != NULL && profile != NULL)
    {
      g_autoptr (GoclPicture) plain = picture;

      picture = gocl_picture_with_icc_profile (plain, profile, error);
    }

  /* Some cameras write 0, which viewers take as upright. */
  if (picture != NULL && orientation > 1 && orientation <= 8)
    return gocl_picture_orient (picture, (gint) orientation, error);
  return g_steal_pointer (&picture);
}

GoclPicture *
gocl_pixbuf_adopt (GoclContext *context, GdkPixbuf *pixbuf, GError **error)
{
  g_autoptr (GBytes) pixels = g_bytes_new_with_free_func (gdk_pixbuf_read_pixels (pixbuf),
                                                          gdk_pixbuf_get_byte_length (pixbuf),
                                                          g_object_unref, g_object_ref (pixbuf));

  return new_picture (context, pixbuf, pixels, error);
}

/**
 * gocl_pixbuf_to_picture:
 * @context: the context of the picture
 * @pixbuf: the pixels, which may be changed afterwards
 * @error: return location for an error
 *
 * Makes a picture in RGB8 or RGBA8. It obeys the options `orientation` and `icc-profile` of @pixbuf.
 *
 * Returns: (transfer full): the picture
 *
 * Since: 1.1
 */
GoclPicture *
gocl_pixbuf_to_picture (GoclContext *context, GdkPixbuf *pixbuf, GError **error)
{
  g_autoptr (GBytes) pixels = NULL;

  g_return_val_if_fail (GOCL_IS_CONTEXT (context), NULL);
  g_return_val_if_fail (GDK_IS_PIXBUF (pixbuf), NULL);

  pixels = gdk_pixbuf_read_pixel_bytes (pixbuf);
  return new_picture (context, pixbuf, pixels, error);
}

GoclPicture *
gocl_pixbuf_prepare (GoclPicture *picture, GError **error)
{
  gboolean has_alpha = gocl_pixel_format_has_alpha (gocl_picture_get_format (picture));
  g_autoptr (GoclPicture) encoded = gocl_picture_is_linear (picture)
                                        ? gocl_picture_srgb (picture, error)
                                        : g_object_ref (picture);

  if (encoded == NULL)
    return NULL;
  return gocl_picture_convert (encoded,
                               has_alpha ? GOCL_PIXEL_FORMAT_RGBA8 : GOCL_PIXEL_FORMAT_RGB8, error);
}

/* What a pixbuf needs besides its pixels. The picture may be closed before they arrive. */
typedef struct
{
  gint width;
  gint height;
  gboolean has_alpha;
  gchar *profile;
} Description;

static Description *
describe (GoclPicture *picture)
{
  Description description = {
    .width = gocl_picture_get_width (picture),
    .height = gocl_picture_get_height (picture),
    .has_alpha = gocl_pixel_format_has_alpha (gocl_picture_get_format (picture)),
    .profile = gocl_pixbuf_encode_profile (picture),
  };

  return g_memdup2 (&description, sizeof description);
}

static void
free_description (gpointer data)
{
  Description *description = data;

  g_free (description->profile);
  g_free (description);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Description, free_description)

static GdkPixbuf *
new_pixbuf (const Description *description, GBytes *pixels)
{
  GdkPixbuf *pixbuf = gdk_pixbuf_new_from_bytes (
      pixels, GDK_COLORSPACE_RGB, description->has_alpha, 8, description->width,
      description->height, description->width * (description->has_alpha ? 4 : 3));

  if (description->profile != NULL)
    gdk_pixbuf_set_option (pixbuf, "icc-profile", description->profile);
  return pixbuf;
}

static void
on_read (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (GTask) task = data;
  GError *error = NULL;
  g_autoptr (GBytes) pixels = gocl_picture_read_finish (GOCL_PICTURE (source), result, &error);

  if (pixels == NULL)
    g_task_return_error (task, error);
  else
    g_task_return_pointer (task, new_pixbuf (g_task_get_task_data (task), pixels), g_object_unref);
}

void
gocl_pixbuf_read (GoclPicture *prepared,
                  GCancellable *cancellable,
                  GAsyncReadyCallback callback,
                  gpointer user_data)
{
  GTask *task = g_task_new (NULL, cancellable, callback, user_data);

  g_task_set_source_tag (task, gocl_pixbuf_from_picture);
  g_task_set_task_data (task, describe (prepared), free_description);
  gocl_picture_read (prepared, NULL, cancellable, on_read, task);
}

/**
 * gocl_pixbuf_from_picture:
 * @picture: a picture of any format
 * @cancellable: (nullable): a #GCancellable
 * @callback: (scope async): called when the pixbuf is ready
 * @user_data: data for @callback
 *
 * Computes a picture, and makes a pixbuf of it. A linear picture is converted to sRGB. The ICC
 * profile becomes the option `icc-profile`.
 *
 * Since: 1.1
 */
void
gocl_pixbuf_from_picture (GoclPicture *picture,
                          GCancellable *cancellable,
                          GAsyncReadyCallback callback,
                          gpointer user_data)
{
  g_autoptr (GoclPicture) prepared = NULL;
  GError *error = NULL;

  g_return_if_fail (GOCL_IS_PICTURE (picture));

  prepared = gocl_pixbuf_prepare (picture, &error);
  if (prepared == NULL)
    g_task_report_error (NULL, callback, user_data, gocl_pixbuf_from_picture, error);
  else
    gocl_pixbuf_read (prepared, cancellable, callback, user_data);
}

/**
 * gocl_pixbuf_from_picture_finish:
 * @result: the result given to the callback
 * @error: return location for an error
 *
 * Finishes gocl_pixbuf_from_picture().
 *
 * Returns: (transfer full): the pixbuf
 *
 * Since: 1.1
 */
GdkPixbuf *
gocl_pixbuf_from_picture_finish (GAsyncResult *result, GError **error)
{
  if (!gocl_pixbuf_check_result (result, gocl_pixbuf_from_picture, error))
    return NULL;
  return g_task_propagate_pointer (G_TASK (result), error);
}

/**
 * gocl_pixbuf_from_picture_sync:
 * @picture: a picture of any format
 * @cancellable: (nullable): a #GCancellable
 * @error: return location for an error
 *
 * The blocking form of gocl_pixbuf_from_picture().
 *
 * Returns: (transfer full): the pixbuf
 *
 * Since: 1.1
 */
GdkPixbuf *
gocl_pixbuf_from_picture_sync (GoclPicture *picture, GCancellable *cancellable, GError **error)
{
  g_autoptr (GoclPicture) prepared = NULL;
  g_autoptr (Description) description = NULL;
  g_autoptr (GBytes) pixels = NULL;

  g_return_val_if_fail (GOCL_IS_PICTURE (picture), NULL);

  prepared = gocl_pixbuf_prepare (picture, error);
  if (prepared == NULL)
    return NULL;
  description = describe (prepared);
  pixels = gocl_picture_read_sync (prepared, NULL, cancellable, error);
  return pixels != NULL ? new_pixbuf (description, pixels) : NULL;
}
