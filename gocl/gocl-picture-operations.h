/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gocl/gocl-picture.h>

G_BEGIN_DECLS

/* The table of operations */

GOCL_AVAILABLE_IN_1_1
gchar **gocl_picture_list_operations (void);
GOCL_AVAILABLE_IN_1_1
const gchar *gocl_picture_operation_get_summary (const gchar *operation);
GOCL_AVAILABLE_IN_1_1
gchar *gocl_picture_operation_describe (const gchar *operation);
GOCL_AVAILABLE_IN_1_1
GPtrArray *gocl_picture_operation_dup_parameters (const gchar *operation);
GOCL_AVAILABLE_IN_1_1
guint gocl_picture_operation_get_n_required (const gchar *operation);
GOCL_AVAILABLE_IN_1_1
gboolean gocl_picture_operation_keeps_layout (const gchar *operation);

GOCL_AVAILABLE_IN_1_1
GoclPicture *gocl_picture_apply (GoclPicture *self,
                                 const gchar *operation,
                                 const gchar *const *names,
                                 const GValue *values,
                                 gsize n_values,
                                 GError **error);
GOCL_AVAILABLE_IN_1_1
GoclPicture *gocl_picture_apply_text (GoclPicture *self, const gchar *text, GError **error);

/* Your own operation */

GOCL_AVAILABLE_IN_1_1
GoclPicture *gocl_picture_map (GoclPicture *self,
                               const gchar *expression,
                               const gchar *const *names,
                               const GValue *values,
                               gsize n_values,
                               GError **error);

/* The operations of the table, as functions */

GOCL_AVAILABLE_IN_1_1
GoclPicture *gocl_picture_convert (GoclPicture *self, GoclPixelFormat format, GError **error);
GOCL_AVAILABLE_IN_1_1
GoclPicture *
gocl_picture_crop (GoclPicture *self, gint x, gint y, gint width, gint height, GError **error);
GOCL_AVAILABLE_IN_1_1
GoclPicture *gocl_picture_flip (GoclPicture *self, GoclDirection direction, GError **error);
GOCL_AVAILABLE_IN_1_1
GoclPicture *gocl_picture_orient (GoclPicture *self, gint orientation, GError **error);
GOCL_AVAILABLE_IN_1_1
GoclPicture *gocl_picture_rotate (GoclPicture *self,
                                  gdouble degrees,
                                  gboolean expand,
                                  GoclInterpolation interpolation,
                                  GoclEdgeMode edge,
                                  GError **error);
GOCL_AVAILABLE_IN_1_1
GoclPicture *gocl_picture_warp (GoclPicture *self,
                                const gdouble *matrix,
                                gsize n_matrix,
                                gint width,
                                gint height,
                                GoclInterpolation interpolation,
                                GoclEdgeMode edge,
                                GError **error);
GOCL_AVAILABLE_IN_1_1
GoclPicture *gocl_picture_resize (GoclPicture *self,
                                  gint width,
                                  gint height,
                                  GoclResizeFilter filter,
                                  GError **error);
GOCL_AVAILABLE_IN_1_1
GoclPicture *gocl_picture_blur (GoclPicture *self, gdouble sigma, GError **error);
GOCL_AVAILABLE_IN_1_1
GoclPicture *gocl_picture_box_blur (GoclPicture *self, gint radius, GError **error);
GOCL_AVAILABLE_IN_1_1
GoclPicture *gocl_picture_sharpen (GoclPicture *self,
                                   gdouble sigma,
                                   gdouble amount,
                                   gdouble threshold,
                                   GError **error);
GOCL_AVAILABLE_IN_1_1
GoclPicture *gocl_picture_convolve (GoclPicture *self,
                                    const gdouble *weights,
                                    gsize n_weights,
                                    gint width,
                                    gdouble offset,
                                    GError **error);
GOCL_AVAILABLE_IN_1_1
GoclPicture *gocl_picture_median (GoclPicture *self, gint radius, GError **error);
GOCL_AVAILABLE_IN_1_1
GoclPicture *
gocl_picture_bilateral (GoclPicture *self, gdouble sigma, gdouble range, GError **error);
GOCL_AVAILABLE_IN_1_1
GoclPicture *gocl_picture_erode (GoclPicture *self, gint radius, GError **error);
GOCL_AVAILABLE_IN_1_1
GoclPicture *gocl_picture_dilate (GoclPicture *self, gint radius, GError **error);
GOCL_AVAILABLE_IN_1_1
GoclPicture *gocl_picture_sobel (GoclPicture *self, GoclDirection direction, GError **error);
GOCL_AVAILABLE_IN_1_1
GoclPicture *gocl_picture_exposure (GoclPicture *self, gdouble stops, GError **error);
GOCL_AVAILABLE_IN_1_1
GoclPicture *gocl_picture_contrast (GoclPicture *self, gdouble factor, GError **error);
GOCL_AVAILABLE_IN_1_1
GoclPicture *gocl_picture_saturation (GoclPicture *self, gdouble factor, GError **error);
GOCL_AVAILABLE_IN_1_1
GoclPicture *gocl_picture_color_matrix (GoclPicture *self,
                                        const gdouble *matrix,
                                        gsize n_matrix,
                                        GError **error);
GOCL_AVAILABLE_IN_1_1
GoclPicture *gocl_picture_curves (GoclPicture *self,
                                  const gdouble *points,
                                  gsize n_points,
                                  GoclCurveChannel channel,
                                  GError **error);
GOCL_AVAILABLE_IN_1_1
GoclPicture *gocl_picture_lut (GoclPicture *self, GoclTensor *table, GError **error);
GOCL_AVAILABLE_IN_1_1
GoclPicture *gocl_picture_linear (GoclPicture *self, GError **error);
GOCL_AVAILABLE_IN_1_1
GoclPicture *gocl_picture_srgb (GoclPicture *self, GError **error);
GOCL_AVAILABLE_IN_1_1
GoclPicture *gocl_picture_composite (GoclPicture *self,
                                     GoclPicture *overlay,
                                     gint x,
                                     gint y,
                                     GoclBlendMode mode,
                                     gdouble opacity,
                                     GError **error);

/* Lookup tables */

GOCL_AVAILABLE_IN_1_1
void gocl_picture_load_lut (GoclContext *context,
                            GFile *file,
                            GCancellable *cancellable,
                            GAsyncReadyCallback callback,
                            gpointer user_data);
GOCL_AVAILABLE_IN_1_1
GoclTensor *gocl_picture_load_lut_finish (GAsyncResult *result, GError **error);
GOCL_AVAILABLE_IN_1_1
GoclTensor *gocl_picture_load_lut_sync (GoclContext *context,
                                        GFile *file,
                                        GCancellable *cancellable,
                                        GError **error);

G_END_DECLS
