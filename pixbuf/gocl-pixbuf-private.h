/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "pixbuf/gocl-pixbuf.h"

/* Like gocl_pixbuf_to_picture(), but with no copy, so nothing may change @pixbuf afterwards. */
GoclPicture *gocl_pixbuf_adopt (GoclContext *context, GdkPixbuf *pixbuf, GError **error);

/* The picture as a pixbuf holds it: sRGB, in RGB8 or RGBA8. */
GoclPicture *gocl_pixbuf_prepare (GoclPicture *picture, GError **error);

/* The ICC profile in Base64, as gdk-pixbuf's options have it, or NULL. */
gchar *gocl_pixbuf_encode_profile (GoclPicture *picture);

/* Does gocl_pixbuf_from_picture() for the result of gocl_pixbuf_prepare(), whose progress it sets. */
void gocl_pixbuf_read (GoclPicture *prepared,
                       GCancellable *cancellable,
                       GAsyncReadyCallback callback,
                       gpointer user_data);

/* Whether @result is from the function @tag. */
gboolean gocl_pixbuf_check_result (GAsyncResult *result, gpointer tag, GError **error);
