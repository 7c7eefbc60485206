/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gdk/gdk.h>
#include <gocl/gocl.h>

G_BEGIN_DECLS

/* Textures */

GOCL_AVAILABLE_IN_1_1
void gocl_gtk_texture_from_picture (GoclPicture *picture,
                                    GCancellable *cancellable,
                                    GAsyncReadyCallback callback,
                                    gpointer user_data);
GOCL_AVAILABLE_IN_1_1
GdkTexture *gocl_gtk_texture_from_picture_finish (GAsyncResult *result, GError **error);
GOCL_AVAILABLE_IN_1_1
GdkTexture *gocl_gtk_texture_from_picture_sync (GoclPicture *picture,
                                                GCancellable *cancellable,
                                                GError **error);

GOCL_AVAILABLE_IN_1_1
void gocl_gtk_texture_to_picture (GoclContext *context,
                                  GdkTexture *texture,
                                  GCancellable *cancellable,
                                  GAsyncReadyCallback callback,
                                  gpointer user_data);
GOCL_AVAILABLE_IN_1_1
GoclPicture *gocl_gtk_texture_to_picture_finish (GAsyncResult *result, GError **error);
GOCL_AVAILABLE_IN_1_1
GoclPicture *gocl_gtk_texture_to_picture_sync (GoclContext *context,
                                               GdkTexture *texture,
                                               GCancellable *cancellable,
                                               GError **error);

/* The paintable */

#define GOCL_GTK_TYPE_PAINTABLE (gocl_gtk_paintable_get_type ())
GOCL_AVAILABLE_IN_1_1
G_DECLARE_FINAL_TYPE (GoclGtkPaintable, gocl_gtk_paintable, GOCL_GTK, PAINTABLE, GObject)

GOCL_AVAILABLE_IN_1_1
GoclGtkPaintable *gocl_gtk_paintable_new (void);
GOCL_AVAILABLE_IN_1_1
void gocl_gtk_paintable_set_picture (GoclGtkPaintable *self, GoclPicture *picture);
GOCL_AVAILABLE_IN_1_1
GoclPicture *gocl_gtk_paintable_get_picture (GoclGtkPaintable *self);
GOCL_AVAILABLE_IN_1_1
GdkTexture *gocl_gtk_paintable_get_texture (GoclGtkPaintable *self);

G_END_DECLS
