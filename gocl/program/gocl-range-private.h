/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gocl/gocl-range.h"

struct _GoclRange
{
  guint dims;
  gsize global[3]; /* 1 past dims */
  gsize local[3];  /* all 0 when the driver chooses */
  gsize offset[3];
  gboolean is_sliced;
};

static inline gboolean
gocl_range_is_empty (const GoclRange *range)
{
  return range->global[0] == 0 || range->global[1] == 0 || range->global[2] == 0;
}

/* Refuses what a negative number turns into. @what is like "global size". */
gboolean gocl_range_check_signs (const gsize *sizes, gsize dims, const gchar *what, GError **error);
