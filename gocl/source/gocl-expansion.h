/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Puts the text of headers in place of the directives that include them. */

#pragma once

#include "gocl/source/gocl-header.h"

/* Sets @text to the expansion of @prelude, which may be NULL, and of the main text. Adds to
 * @searchers each GoclHeader that has a directive for which the driver must search files itself.
 * Fails only past a limit. */
gboolean gocl_expand (GoclHeaders *headers,
                      GoclHeader *prelude,
                      const gchar *options,
                      GString *text,
                      GPtrArray *searchers,
                      GError **error);
