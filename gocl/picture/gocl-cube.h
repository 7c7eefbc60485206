/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The .cube format of 3D lookup tables. */

#pragma once

#include <gio/gio.h>

/* docs/reference/limits.md states these for users. */
#define GOCL_MAX_LUT_SIDE 256
#define GOCL_MAX_CUBE_LINE 4096
#define GOCL_MAX_CUBE_SIZE (1 << 30)

/* Returns the colours as *@side x *@side x *@side x 3 floats, in the order of the file. The message of
 * an error begins in lower case. */
GBytes *
gocl_cube_read (GInputStream *stream, guint *side, GCancellable *cancellable, GError **error);
