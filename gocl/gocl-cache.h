/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gocl/gocl-types.h>

G_BEGIN_DECLS

GOCL_AVAILABLE_IN_ALL
gboolean gocl_cache_is_enabled (void);
GOCL_AVAILABLE_IN_ALL
gchar *gocl_cache_dup_path (void);
GOCL_AVAILABLE_IN_ALL
guint64 gocl_cache_get_max_size (void);
GOCL_AVAILABLE_IN_ALL
gboolean gocl_cache_measure_sync (guint *n_entries, guint64 *size, GError **error);
GOCL_AVAILABLE_IN_ALL
gboolean gocl_cache_clear_sync (GError **error);
GOCL_AVAILABLE_IN_ALL
void gocl_cache_flush_sync (void);

G_END_DECLS
