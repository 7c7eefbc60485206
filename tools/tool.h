/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What the parts of the gocl command share. */

#pragma once

#include <gocl/gocl.h>
#include <stdio.h>

/* Each gets the words after "gocl". The kind of its error decides the exit status. */
gboolean command_build (gchar **words, GError **error);
gboolean command_cache (gchar **words, GError **error);
gboolean command_devices (gchar **words, GError **error);
gboolean command_picture (gchar **words, GError **error);
gboolean command_run (gchar **words, GError **error);

/* Sets an error that blames the command line. */
void tool_set_misuse (GError **error, const gchar *format, ...) G_GNUC_PRINTF (2, 3);
#define tool_misuse(error, ...) (tool_set_misuse ((error), __VA_ARGS__), FALSE)

/* Returns the words that are not options, of which there may be @most. Both lists of entries may be
 * NULL. --help prints @usage and @summary, and exits. */
gchar **tool_parse (gchar **words,
                    const gchar *usage,
                    const gchar *summary,
                    const GOptionEntry *entries,
                    const GOptionEntry *more_entries,
                    guint most,
                    GError **error);

/* Whether @path names the file that @fd has open. */
gboolean tool_is_open_as (const gchar *path, gint fd);

/* The path at which to read @path. It differs for the standard input, by whatever name, once a
 * context has been made with nodes. */
gchar *tool_locate_input (const gchar *path);

/* Checks that all that was printed has been written. */
gboolean tool_flush (GError **error);

/* Prints to standard error; a failed build as its compiler's messages. */
void tool_print_error (const GError *error);

/* Prints GoclDiagnostics to standard error, in the form that editors know. */
void tool_print_diagnostics (GPtrArray *diagnostics);
