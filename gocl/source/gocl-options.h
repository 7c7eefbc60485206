/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Compiler options. Gocl reads -I, and leaves all else as it was typed. */

#pragma once

#include <glib.h>

/* Returns @options without -I, whose folders it adds to @folders as strings. */
gchar *gocl_options_take_folders (const gchar *options, GPtrArray *folders);

/* Whether the last of @options is a -D, -U or -I that lacks its value. */
gboolean gocl_options_are_cut_short (const gchar *options);

/* Whether one of @options begins with @prefix. */
gboolean gocl_options_contain (const gchar *options, const gchar *prefix);
