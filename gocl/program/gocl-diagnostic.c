/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/gocl-diagnostic.h"

#include <stdlib.h>
#include <string.h>

/* Clang puts the place first and PoCL second. A macro's place is followed by that of its text.
 * The lines of source that Clang quotes begin with a margin, or fail to match. */
#define SEVERITY "(?:fatal )?(?<severity>[Ee]rror|[Ww]arning|[Nn]ote) *: "
#define PLACE "(?<file>[^\\s].*?):(?<line>\\d+)(?::(?<column>\\d+))?(?: <Spelling=.*?>)?: "
#define PATTERN "(*LF)^(?:" SEVERITY "(?:" PLACE ")?|" PLACE SEVERITY ")(?<text>.*)$"

/**
 * GoclDiagnostic:
 *
 * One message of the compiler, with its place in the application's own files.
 *
 * See [method@Gocl.Program.dup_diagnostics].
 */
struct _GoclDiagnostic
{
  gchar *file;
  guint line;
  guint column;
  GoclSeverity severity;
  gchar *text;
};

G_DEFINE_BOXED_TYPE (GoclDiagnostic, gocl_diagnostic, gocl_diagnostic_ref, gocl_diagnostic_unref)

/* NULL if the group took no part in the match. */
static gchar *
fetch (GMatchInfo *match, const gchar *group)
{
  g_autofree gchar *text = g_match_info_fetch_named (match, group);

  return text != NULL && *text != '\0' ? g_steal_pointer (&text) : NULL;
}

static guint
fetch_number (GMatchInfo *match, const gchar *group)
{
  g_autofree gchar *text = fetch (match, group);

  return text != NULL ? (guint) strtoul (text, NULL, 10) : 0;
}

static GoclDiagnostic *
new_diagnostic (GMatchInfo *match)
{
  GoclDiagnostic *self = g_atomic_rc_box_new (GoclDiagnostic);
  g_autofree gchar *severity = fetch (match, "severity");
  gchar initial = g_ascii_tolower (*severity);

  self->file = fetch (match, "file");
  self->line = fetch_number (match, "line");
  self->column = fetch_number (match, "column");
  self->severity = initial == 'e'   ? GOCL_SEVERITY_ERROR
                   : initial == 'w' ? GOCL_SEVERITY_WARNING
                                    : GOCL_SEVERITY_NOTE;
  self->text = g_match_info_fetch_named (match, "text");
  return self;
}

/**
 * gocl_diagnostic_parse_log:
 * @log: a build log, or the message of a %GOCL_ERROR_BUILD_PROGRAM
 *
 * Picks the compiler's messages out of a text.
 *
 * Returns: (transfer container) (element-type GoclDiagnostic): the messages, in order
 */
GPtrArray *
gocl_diagnostic_parse_log (const gchar *log)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GRegex) regex = NULL;
  g_autoptr (GMatchInfo) match = NULL;
  g_autofree gchar *text = NULL;
  GPtrArray *diagnostics;

  g_return_val_if_fail (log != NULL, NULL);

  diagnostics = g_ptr_array_new_with_free_func ((GDestroyNotify) gocl_diagnostic_unref);
  regex = g_regex_new (PATTERN, G_REGEX_MULTILINE | G_REGEX_DUPNAMES | G_REGEX_RAW, 0, NULL);
  text = g_utf8_make_valid (log, -1);
  for (g_regex_match (regex, text, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL))
    {
      g_autoptr (GoclDiagnostic) diagnostic = new_diagnostic (match);

      /* PoCL preprocesses twice, and so says some things twice. */
      if (g_hash_table_add (seen, g_match_info_fetch (match, 0)) ||
          diagnostic->severity == GOCL_SEVERITY_NOTE)
        g_ptr_array_add (diagnostics, g_steal_pointer (&diagnostic));
    }
  return diagnostics;
}

/**
 * gocl_diagnostic_ref:
 * @self: a diagnostic
 *
 * Adds a reference.
 *
 * Returns: (transfer full): @self
 */
GoclDiagnostic *
gocl_diagnostic_ref (GoclDiagnostic *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_diagnostic (gpointer data)
{
  GoclDiagnostic *self = data;

  g_free (self->file);
  g_free (self->text);
}

/**
 * gocl_diagnostic_unref:
 * @self: (transfer full): a diagnostic
 *
 * Drops a reference.
 */
void
gocl_diagnostic_unref (GoclDiagnostic *self)
{
  g_atomic_rc_box_release_full (self, clear_diagnostic);
}

/**
 * gocl_diagnostic_get_file:
 * @self: a diagnostic
 *
 * Gets the file that the message is about: a path, a URI, or `<source>` for text that has no file.
 *
 * Returns: (nullable): its name, or %NULL if the message has no place
 */
const gchar *
gocl_diagnostic_get_file (GoclDiagnostic *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return self->file;
}

/**
 * gocl_diagnostic_get_line:
 * @self: a diagnostic
 *
 * Gets the line, counted from 1.
 *
 * Returns: the line, or 0 if the message has no place
 */
guint
gocl_diagnostic_get_line (GoclDiagnostic *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return self->line;
}

/**
 * gocl_diagnostic_get_column:
 * @self: a diagnostic
 *
 * Gets the column, counted in bytes from 1.
 *
 * Returns: the column, or 0 if the message has none
 */
guint
gocl_diagnostic_get_column (GoclDiagnostic *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return self->column;
}

/**
 * gocl_diagnostic_get_severity:
 * @self: a diagnostic
 *
 * Gets how much the message matters.
 *
 * Returns: the severity
 */
GoclSeverity
gocl_diagnostic_get_severity (GoclDiagnostic *self)
{
  g_return_val_if_fail (self != NULL, GOCL_SEVERITY_NOTE);

  return self->severity;
}

/**
 * gocl_diagnostic_get_text:
 * @self: a diagnostic
 *
 * Gets what the compiler says, without the place and the severity.
 *
 * Returns: the text
 */
const gchar *
gocl_diagnostic_get_text (GoclDiagnostic *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return self->text;
}
