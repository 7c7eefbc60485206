/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* NVIDIA and Oclgrind ignore #line in their messages, and count the lines of the whole text. */

#pragma once

#include <glib.h>

/* @log, with each such place replaced by the one that the #line directives of @text give it. */
gchar *gocl_line_map_translate (const gchar *text, const gchar *log);
