/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The cache's folder: one file per key, in an envelope. A file appears whole or not at all, so processes
 * share the folder without a lock. Its time says when it was last used. These calls wait for the
 * disk, but for the first four. */

#pragma once

#include <gio/gio.h>

gboolean gocl_disk_cache_is_enabled (void);
gchar *gocl_disk_cache_dup_path (void);
guint64 gocl_disk_cache_get_max_size (void);

/* The key for the texts in @parts, which ends with NULL. */
gchar *gocl_disk_cache_make_key (const gchar *const *parts);

/* Returns NULL if the entry is absent or damaged. */
GVariant *gocl_disk_cache_read (const gchar *key, const GVariantType *type);

/* Makes the folder, and tells whether writing is worth a try. */
gboolean gocl_disk_cache_prepare (void);

/* Then drops the least recently used entries that do not fit. A failure only costs time later. */
void gocl_disk_cache_write (const gchar *key, GVariant *value);

gboolean gocl_disk_cache_measure (guint *n_entries, guint64 *size, GError **error);
gboolean gocl_disk_cache_clear (GError **error);
