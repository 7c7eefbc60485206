/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Finds the names that OpenCL C text uses, without compiling it. Comments and strings do not count. */

#pragma once

#include <glib.h>

/* Whether @text has a name that begins with one of @prefixes, or could make one with ##. */
gboolean gocl_name_search_may_use (const gchar *text, const gchar *const *prefixes);

/* Returns one of @names that @function uses, itself or through the functions and macros that it uses.
 * Returns NULL if none is found, which is no proof: macros can hide a definition. */
const gchar *
gocl_name_search_find_use (const gchar *text, const gchar *function, const gchar *const *names);
