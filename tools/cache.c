/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* gocl cache */

#include "tool.h"

static gboolean
show (GError **error)
{
  g_autofree gchar *path = gocl_cache_dup_path ();
  g_autofree gchar *limit =
      g_format_size_full (gocl_cache_get_max_size (), G_FORMAT_SIZE_IEC_UNITS);
  g_autofree gchar *used = NULL;
  guint n_entries;
  guint64 size;

  if (!gocl_cache_measure_sync (&n_entries, &size, error))
    return FALSE;
  used = g_format_size_full (size, G_FORMAT_SIZE_IEC_UNITS);
  printf ("folder   %s\nenabled  %s\nentries  %u\nsize     %s of at most %s\n", path,
          gocl_cache_is_enabled () ? "yes" : "no", n_entries, used, limit);
  return TRUE;
}

gboolean
command_cache (gchar **words, GError **error)
{
  g_auto (GStrv) rest =
      tool_parse (words, "[show|clear]", "Shows or clears the cache of compiled programs.", NULL,
                  NULL, 1, error);

  if (rest == NULL)
    return FALSE;
  if (rest[0] == NULL || g_str_equal (rest[0], "show"))
    return show (error);
  if (g_str_equal (rest[0], "clear"))
    return gocl_cache_clear_sync (error);
  return tool_misuse (error, "'gocl cache' takes 'show' or 'clear', not '%s'", rest[0]);
}
