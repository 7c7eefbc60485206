/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gocl/gocl-image.h>
#include <gocl/gocl-picture-layout.h>
#include <gocl/gocl-tensor.h>

G_BEGIN_DECLS

#define GOCL_TYPE_PICTURE (gocl_picture_get_type ())
GOCL_AVAILABLE_IN_1_1
G_DECLARE_FINAL_TYPE (GoclPicture, gocl_picture, GOCL, PICTURE, GObject)

/* Creation */

GOCL_AVAILABLE_IN_1_1
gboolean gocl_picture_check_size (gint64 width, gint64 height, GError **error);
GOCL_AVAILABLE_IN_1_1
GoclPicture *gocl_picture_new_from_bytes (GoclContext *context,
                                          GoclPixelFormat format,
                                          gint width,
                                          gint height,
                                          gsize stride,
                                          GBytes *bytes,
                                          GError **error);
GOCL_AVAILABLE_IN_1_1
GoclPicture *gocl_picture_new_from_planes (GoclContext *context,
                                           const GoclPictureLayout *layout,
                                           GBytes *bytes,
                                           GError **error);
GOCL_AVAILABLE_IN_1_1
GoclPicture *
gocl_picture_new_from_buffer (GoclBuffer *buffer, const GoclPictureLayout *layout, GError **error);
GOCL_AVAILABLE_IN_1_1
GoclPicture *
gocl_picture_new_over_buffer (GoclBuffer *buffer, const GoclPictureLayout *layout, GError **error);
GOCL_AVAILABLE_IN_1_1
GoclPicture *gocl_picture_new_from_tensor (GoclTensor *tensor, GError **error);
GOCL_AVAILABLE_IN_1_1
GoclPicture *gocl_picture_new_from_image (GoclImage *image, GError **error);
GOCL_AVAILABLE_IN_1_1
GoclPicture *gocl_picture_new_solid (GoclContext *context,
                                     GoclPixelFormat format,
                                     gint width,
                                     gint height,
                                     gdouble red,
                                     gdouble green,
                                     gdouble blue,
                                     gdouble alpha,
                                     GError **error);
GOCL_AVAILABLE_IN_1_1
GoclPicture *gocl_picture_with_icc_profile (GoclPicture *self, GBytes *profile, GError **error);

/* Properties */

GOCL_AVAILABLE_IN_1_1
GoclContext *gocl_picture_get_context (GoclPicture *self);
GOCL_AVAILABLE_IN_1_1
gint gocl_picture_get_width (GoclPicture *self);
GOCL_AVAILABLE_IN_1_1
gint gocl_picture_get_height (GoclPicture *self);
GOCL_AVAILABLE_IN_1_1
GoclPixelFormat gocl_picture_get_format (GoclPicture *self);
GOCL_AVAILABLE_IN_1_1
gboolean gocl_picture_is_linear (GoclPicture *self);
GOCL_AVAILABLE_IN_1_1
GBytes *gocl_picture_get_icc_profile (GoclPicture *self);
GOCL_AVAILABLE_IN_1_1
GoclPictureLayout *gocl_picture_dup_layout (GoclPicture *self);
GOCL_AVAILABLE_IN_1_1
gdouble gocl_picture_get_progress (GoclPicture *self);
GOCL_AVAILABLE_IN_1_1
void gocl_picture_close (GoclPicture *self);

/* Results on the device */

GOCL_AVAILABLE_IN_1_1
gboolean gocl_picture_eval (GoclPicture *self, GError **error);
GOCL_AVAILABLE_IN_1_1
GoclEvent *gocl_picture_store (GoclPicture *self,
                               GoclBuffer *buffer,
                               const GoclPictureLayout *layout,
                               GError **error);
GOCL_AVAILABLE_IN_1_1
GoclBuffer *gocl_picture_to_buffer (GoclPicture *self, GError **error);
GOCL_AVAILABLE_IN_1_1
GoclTensor *gocl_picture_to_tensor (GoclPicture *self, GError **error);
GOCL_AVAILABLE_IN_1_1
GoclImage *gocl_picture_to_image (GoclPicture *self, GError **error);
GOCL_AVAILABLE_IN_1_1
GoclTensor *gocl_picture_histogram (GoclPicture *self, guint n_bins, GError **error);
GOCL_AVAILABLE_IN_1_1
GoclTensor *gocl_picture_statistics (GoclPicture *self, GError **error);

/* Results on the host */

GOCL_AVAILABLE_IN_1_1
void gocl_picture_read (GoclPicture *self,
                        const GoclPictureLayout *layout,
                        GCancellable *cancellable,
                        GAsyncReadyCallback callback,
                        gpointer user_data);
GOCL_AVAILABLE_IN_1_1
GBytes *gocl_picture_read_finish (GoclPicture *self, GAsyncResult *result, GError **error);
GOCL_AVAILABLE_IN_1_1
GBytes *gocl_picture_read_sync (GoclPicture *self,
                                const GoclPictureLayout *layout,
                                GCancellable *cancellable,
                                GError **error);

GOCL_AVAILABLE_IN_1_1
void gocl_picture_wait (GoclPicture *self,
                        GCancellable *cancellable,
                        GAsyncReadyCallback callback,
                        gpointer user_data);
GOCL_AVAILABLE_IN_1_1
gboolean gocl_picture_wait_finish (GoclPicture *self, GAsyncResult *result, GError **error);
GOCL_AVAILABLE_IN_1_1
gboolean gocl_picture_wait_sync (GoclPicture *self, GCancellable *cancellable, GError **error);

G_END_DECLS
