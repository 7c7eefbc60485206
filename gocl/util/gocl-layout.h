/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Boxes in linear memory, checked without overflow. */

#pragma once

#include "gocl/util/gocl-error-util.h"

/* Where a box lies in linear memory. All is in bytes but origin[1] and origin[2]. */
typedef struct
{
  gsize origin[3];
  gsize row_pitch;   /* 0 packs the rows */
  gsize slice_pitch; /* 0 packs the slices */
} GoclLayout;

/* Checks that a box of size[0] bytes by size[1] rows by size[2] slices, laid out so, lies within
 * @available bytes, and fills in pitches of 0. A slice pitch must be a multiple of the row pitch.
 * @what is for messages: "the data". @end, which may be NULL, gets the offset after the box's last
 * byte, or 0 if it is empty. Pass G_MAXSIZE for @available to learn only that. */
gboolean gocl_layout_check (GoclLayout *layout,
                            const gsize size[3],
                            gsize available,
                            const gchar *what,
                            gsize *end,
                            GError **error);

/* The offset of the first byte, in a layout that has been checked. */
gsize gocl_layout_get_start (const GoclLayout *layout);

/* Checks that origin + size lies within @extent on each axis. @what is like "the image". */
gboolean gocl_region_check (const gsize origin[3],
                            const gsize size[3],
                            const gsize extent[3],
                            const gchar *what,
                            GError **error);

static inline gboolean
gocl_region_is_empty (const gsize size[3])
{
  return size[0] == 0 || size[1] == 0 || size[2] == 0;
}
