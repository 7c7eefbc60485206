/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <gocl/gocl.h>

G_BEGIN_DECLS

/* Files */

GOCL_AVAILABLE_IN_1_1
void gocl_pixbuf_load (GoclContext *context,
                       GFile *file,
                       GCancellable *cancellable,
                       GAsyncReadyCallback callback,
                       gpointer user_data);
GOCL_AVAILABLE_IN_1_1
GoclPicture *gocl_pixbuf_load_finish (GAsyncResult *result, GError **error);
GOCL_AVAILABLE_IN_1_1
GoclPicture *gocl_pixbuf_load_sync (GoclContext *context,
                                    GFile *file,
                                    GCancellable *cancellable,
                                    GError **error);

GOCL_AVAILABLE_IN_1_1
void gocl_pixbuf_save (GoclPicture *picture,
                       GFile *file,
                       const gchar *const *options,
                       GoclProgressFunc progress,
                       gpointer progress_data,
                       GDestroyNotify progress_destroy,
                       GCancellable *cancellable,
                       GAsyncReadyCallback callback,
                       gpointer user_data);
GOCL_AVAILABLE_IN_1_1
gboolean gocl_pixbuf_save_finish (GAsyncResult *result, GError **error);
GOCL_AVAILABLE_IN_1_1
gboolean gocl_pixbuf_save_sync (GoclPicture *picture,
                                GFile *file,
                                const gchar *const *options,
                                GoclProgressFunc progress,
                                gpointer progress_data,
                                GCancellable *cancellable,
                                GError **error);

GOCL_AVAILABLE_IN_1_1
GdkPixbufFormat *gocl_pixbuf_find_format (const gchar *name);

/* Pixbufs */

GOCL_AVAILABLE_IN_1_1
GoclPicture *gocl_pixbuf_to_picture (GoclContext *context, GdkPixbuf *pixbuf, GError **error);

GOCL_AVAILABLE_IN_1_1
void gocl_pixbuf_from_picture (GoclPicture *picture,
                               GCancellable *cancellable,
                               GAsyncReadyCallback callback,
                               gpointer user_data);
GOCL_AVAILABLE_IN_1_1
GdkPixbuf *gocl_pixbuf_from_picture_finish (GAsyncResult *result, GError **error);
GOCL_AVAILABLE_IN_1_1
GdkPixbuf *
gocl_pixbuf_from_picture_sync (GoclPicture *picture, GCancellable *cancellable, GError **error);

G_END_DECLS
