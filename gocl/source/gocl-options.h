/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Compiler options. Gocl takes out those that drivers get wrong, and leaves all else as it was typed. */

#pragma once

#include <glib.h>

/* Returns @options without -I, whose folders it adds to @folders as strings. */
gchar *gocl_options_take_folders (const gchar *options, GPtrArray *folders);

/* Returns @options without each -D whose value, unquoted as by a shell, has a string literal in it.
 * Drivers disagree about quotes, so these are appended to @directives as source text. */
gchar *gocl_options_take_strings (const gchar *options, GString *directives);

/* Whether the last of @options is a -D, -U or -I that lacks its value. */
gboolean gocl_options_are_cut_short (const gchar *options);

/* Whether one of @options begins with @prefix. */
gboolean gocl_options_contain (const gchar *options, const gchar *prefix);
