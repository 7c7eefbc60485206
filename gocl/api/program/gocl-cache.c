/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/gocl-cache.h"

#include "gocl/engine/gocl-host-job.h"
#include "gocl/engine/gocl-task.h"
#include "gocl/program/gocl-build-cache.h"
#include "gocl/source/gocl-disk-cache.h"

/**
 * gocl_cache_is_enabled:
 *
 * Tells whether built programs are kept on disk. They are, unless `GOCL_CACHE` is `0`. See also
 * [property@Gocl.Program:use-cache].
 *
 * Returns: whether the cache is on
 */
gboolean
gocl_cache_is_enabled (void)
{
  return gocl_disk_cache_is_enabled ();
}

/**
 * gocl_cache_dup_path:
 *
 * Gets the cache's folder, which is `gocl` in the user's cache folder. It may not exist yet.
 *
 * Returns: (transfer full) (type filename): the path
 */
gchar *
gocl_cache_dup_path (void)
{
  return gocl_disk_cache_dup_path ();
}

/**
 * gocl_cache_get_max_size:
 *
 * Gets the size that the cache stays below: 256 MiB, or as many as `GOCL_CACHE_SIZE` says.
 *
 * Returns: the size in bytes
 */
guint64
gocl_cache_get_max_size (void)
{
  return gocl_disk_cache_get_max_size ();
}

static gpointer
flush_in_thread (gpointer data G_GNUC_UNUSED, GError **error G_GNUC_UNUSED)
{
  gocl_build_cache_flush ();
  return NULL;
}

/**
 * gocl_cache_flush_sync:
 *
 * Returns when the entries of this process's builds are written. Without this call they are written in
 * the background, which may go on after the process has ended.
 */
void
gocl_cache_flush_sync (void)
{
  g_autoptr (GoclCommand) job = gocl_host_job_new (flush_in_thread, NULL, NULL, NULL);

  gocl_command_run_sync (job, NULL, NULL);
}

/**
 * gocl_cache_measure_sync:
 * @n_entries: (out) (optional): return location for the number of entries
 * @size: (out) (optional): return location for their size in bytes
 * @error: return location for an error
 *
 * Counts what is in the cache's folder.
 *
 * Returns: whether the folder could be read, or is absent
 */
gboolean
gocl_cache_measure_sync (guint *n_entries, guint64 *size, GError **error)
{
  guint unused_n;
  guint64 unused_size;

  return gocl_disk_cache_measure (n_entries != NULL ? n_entries : &unused_n,
                                  size != NULL ? size : &unused_size, error);
}

/**
 * gocl_cache_clear_sync:
 * @error: return location for an error
 *
 * Removes every entry, those of this process's latest builds too. Running programs are not affected.
 *
 * Returns: whether all were removed
 */
gboolean
gocl_cache_clear_sync (GError **error)
{
  gocl_cache_flush_sync ();
  return gocl_disk_cache_clear (error);
}
