/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gocl/gocl-picture-enums.h>
#include <gocl/gocl-tensor-enums.h>
#include <gocl/gocl-types.h>

G_BEGIN_DECLS

GOCL_AVAILABLE_IN_1_1
const gchar *gocl_pixel_format_get_name (GoclPixelFormat format);
GOCL_AVAILABLE_IN_1_1
GoclDtype gocl_pixel_format_get_dtype (GoclPixelFormat format);
GOCL_AVAILABLE_IN_1_1
guint gocl_pixel_format_get_n_channels (GoclPixelFormat format);
GOCL_AVAILABLE_IN_1_1
gboolean gocl_pixel_format_has_alpha (GoclPixelFormat format);
GOCL_AVAILABLE_IN_1_1
gboolean gocl_pixel_format_is_yuv (GoclPixelFormat format);
GOCL_AVAILABLE_IN_1_1
gboolean
gocl_pixel_format_find (GoclDtype dtype, guint n_channels, GoclPixelFormat *format, GError **error);

typedef struct _GoclPictureLayout GoclPictureLayout;

#define GOCL_TYPE_PICTURE_LAYOUT (gocl_picture_layout_get_type ())
GOCL_AVAILABLE_IN_1_1
GType gocl_picture_layout_get_type (void);

GOCL_AVAILABLE_IN_1_1
GoclPictureLayout *
gocl_picture_layout_new (GoclPixelFormat format, gint width, gint height, GError **error);
GOCL_AVAILABLE_IN_1_1
GoclPictureLayout *gocl_picture_layout_copy (const GoclPictureLayout *self);
GOCL_AVAILABLE_IN_1_1
void gocl_picture_layout_free (GoclPictureLayout *self);
GOCL_AVAILABLE_IN_1_1
gboolean gocl_picture_layout_set_plane (GoclPictureLayout *self,
                                        guint plane,
                                        gsize offset,
                                        gsize stride,
                                        GError **error);
GOCL_AVAILABLE_IN_1_1
void gocl_picture_layout_set_colorimetry (GoclPictureLayout *self,
                                          GoclYuvMatrix matrix,
                                          GoclYuvRange range);
GOCL_AVAILABLE_IN_1_1
guint gocl_picture_layout_get_n_planes (const GoclPictureLayout *self);
GOCL_AVAILABLE_IN_1_1
gsize gocl_picture_layout_get_offset (const GoclPictureLayout *self, guint plane);
GOCL_AVAILABLE_IN_1_1
gsize gocl_picture_layout_get_stride (const GoclPictureLayout *self, guint plane);
GOCL_AVAILABLE_IN_1_1
gsize gocl_picture_layout_get_size (const GoclPictureLayout *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GoclPictureLayout, gocl_picture_layout_free)

G_END_DECLS
