/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Finds the preprocessor's directives in a text, past comments, strings and continued lines.
 * It evaluates none of them. */

#pragma once

#include <glib.h>

typedef enum
{
  GOCL_DIRECTIVE_OTHER,
  GOCL_DIRECTIVE_INCLUDE,         /* word: the name between the quotes or angle brackets */
  GOCL_DIRECTIVE_INCLUDE_MACRO,   /* word: the macro that gives the name */
  GOCL_DIRECTIVE_INCLUDE_UNKNOWN, /* only the compiler can tell which file is meant */
  GOCL_DIRECTIVE_ONCE,
  GOCL_DIRECTIVE_IF,   /* word: the macro, if the whole condition is that it is not defined */
  GOCL_DIRECTIVE_ELSE, /* #elif too */
  GOCL_DIRECTIVE_ENDIF,
  GOCL_DIRECTIVE_DEFINE, /* word: the macro */
  GOCL_DIRECTIVE_UNDEF,  /* word: the macro */
  GOCL_DIRECTIVE_LINE,   /* word: the file, if it names one */
} GoclDirectiveKind;

typedef struct
{
  GoclDirectiveKind kind;
  gchar *word;
  gchar *value;          /* of a #define: all that follows the macro's name */
  gboolean is_angled;    /* the name of an include is in angle brackets */
  gboolean is_next;      /* the include is an #include_next */
  guint branch_end;      /* of an #if: the index of its first #else or its #endif, or 0 */
  guint number;          /* of a #line */
  gsize start;           /* at the '#' */
  gsize end;             /* after the line break */
  guint line;            /* of start, from 1 */
  guint next_line;       /* of end */
  gboolean follows_code; /* there is code between it and the directive before */
  guint open_comment;    /* of the last: the line of a comment that is never closed, or 0 */
} GoclDirective;

/* An array of GoclDirective. It ends with an empty GOCL_DIRECTIVE_OTHER at the end of @text. */
GArray *gocl_directives_scan (const gchar *text);

/* Reads what follows #include, and sets the kind, the word and is_angled of @include. The caller
 * frees the word. */
void gocl_directive_parse_include (GoclDirective *include, const gchar *text);

/* The macro of an include guard around the whole text, or NULL. */
const gchar *gocl_directives_get_guard (GArray *directives);
