/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The enumerations that several classes share. */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/**
 * GoclMapFlags:
 * @GOCL_MAP_FLAGS_READ: the application reads the content
 * @GOCL_MAP_FLAGS_WRITE: it changes the content, and may read it
 * @GOCL_MAP_FLAGS_OVERWRITE: it sets every byte, so the old content is not fetched. This goes with
 *   no other flag.
 *
 * What the application does with mapped memory.
 */
typedef enum /*< flags >*/
{
  GOCL_MAP_FLAGS_READ = 1 << 0,
  GOCL_MAP_FLAGS_WRITE = 1 << 1,
  GOCL_MAP_FLAGS_OVERWRITE = 1 << 2,
} GoclMapFlags;

G_END_DECLS
