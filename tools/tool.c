/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "tool.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

void
tool_set_misuse (GError **error, const gchar *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_propagate_error (error,
                     g_error_new_valist (G_OPTION_ERROR, G_OPTION_ERROR_FAILED, format, arguments));
  va_end (arguments);
}

gchar **
tool_parse (gchar **words,
            const gchar *usage,
            const gchar *summary,
            const GOptionEntry *entries,
            const GOptionEntry *more_entries,
            guint most,
            GError **error)
{
  g_autoptr (GOptionContext) context = g_option_context_new (usage);
  g_auto (GStrv) copy = g_strdupv (words);
  g_auto (GStrv) rest = NULL;
  const GOptionEntry own_entries[] = {
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, (gpointer) &rest, NULL, NULL },
    G_OPTION_ENTRY_NULL,
  };

  g_option_context_set_summary (context, summary);
  g_option_context_add_main_entries (context, own_entries, NULL);
  if (entries != NULL)
    g_option_context_add_main_entries (context, entries, NULL);
  if (more_entries != NULL)
    g_option_context_add_main_entries (context, more_entries, NULL);
  if (!g_option_context_parse_strv (context, &copy, error))
    return NULL;

  if (rest == NULL)
    return g_new0 (gchar *, 1);
  if (g_strv_length (rest) <= most)
    return g_steal_pointer (&rest);
  tool_set_misuse (error, "Unexpected '%s'; see '%s --help'", rest[most], g_get_prgname ());
  return NULL;
}

gboolean
tool_is_open_as (const gchar *path, gint fd)
{
  struct stat file, stream;

  return stat (path, &file) == 0 && fstat (fd, &stream) == 0 && stream.st_dev == file.st_dev &&
         stream.st_ino == file.st_ino;
}

gchar *
tool_locate_input (const gchar *path)
{
  gint fd = gocl_remotes_get_stdin ();

  if (fd != STDIN_FILENO && tool_is_open_as (path, STDIN_FILENO))
    return g_strdup_printf ("/dev/fd/%d", fd);
  return g_strdup (path);
}

/* Not g_print(), here or elsewhere, which turns a path's accents into "?" in the C locale. */
void
tool_print_diagnostics (GPtrArray *diagnostics)
{
  static const gchar *const severities[] = {
    [GOCL_SEVERITY_NOTE] = "note",
    [GOCL_SEVERITY_WARNING] = "warning",
    [GOCL_SEVERITY_ERROR] = "error",
  };

  for (guint i = 0; i < diagnostics->len; i++)
    {
      GoclDiagnostic *item = diagnostics->pdata[i];

      if (gocl_diagnostic_get_file (item) != NULL)
        (void) fprintf (stderr, "%s:%u:%u: ", gocl_diagnostic_get_file (item),
                        gocl_diagnostic_get_line (item),
                        MAX (gocl_diagnostic_get_column (item), 1));
      (void) fprintf (stderr, "%s: %s\n", severities[gocl_diagnostic_get_severity (item)],
                      gocl_diagnostic_get_text (item));
    }
}

void
tool_print_error (const GError *error)
{
  g_autoptr (GPtrArray) diagnostics = NULL;

  if (g_error_matches (error, GOCL_ERROR, GOCL_ERROR_BUILD_PROGRAM))
    diagnostics = gocl_diagnostic_parse_log (error->message);
  for (guint i = 0; diagnostics != NULL && i < diagnostics->len; i++)
    if (gocl_diagnostic_get_severity (diagnostics->pdata[i]) == GOCL_SEVERITY_ERROR)
      {
        tool_print_diagnostics (diagnostics);
        return;
      }
  (void) fprintf (stderr, "gocl: %s\n", error->message);
}

gboolean
tool_flush (GError **error)
{
  if (fflush (stdout) == 0 && !ferror (stdout))
    return TRUE;
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, "Cannot write to standard output: %s",
               g_strerror (errno));
  return FALSE;
}
