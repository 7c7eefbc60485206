/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Picture files as packed RGBA pixels. A channel is a byte, or a float from 0 to 1. */

#pragma once

#include "numbers.h"

/* Whether @path has the extension of a format that gdk-pixbuf knows. */
gboolean picture_is_named (const gchar *path);

gboolean picture_check_writable (const gchar *path, GError **error);

/* The size of a pixel that is held as @element: 4 or 16, or 0 with an error. */
gsize picture_get_pixel_size (Element element, GError **error);

GBytes *picture_load (const gchar *path, gsize pixel_size, Extent *extent, GError **error);

/* The content for a file named @path, in the format of its extension. */
GBytes *picture_encode (const gchar *path,
                        GBytes *pixels,
                        gsize pixel_size,
                        const Extent *extent,
                        GError **error);
