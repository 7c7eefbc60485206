/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/source/gocl-line-map.h"

#include "gocl/source/gocl-directive.h"
#include "gocl/source/gocl-translation-unit.h"

#include <stdlib.h>
#include <string.h>

#define NVIDIA_NAME "<kernel>"
#define OCLGRIND_NAME "input.cl"
#define SPELLING " <Spelling="

static void
append_place (GString *result, GArray *directives, guint physical)
{
  const gchar *name = GOCL_UNNAMED_SOURCE;
  guint line = physical;

  for (guint i = 0; i < directives->len; i++)
    {
      const GoclDirective *directive = &g_array_index (directives, GoclDirective, i);

      if (directive->kind == GOCL_DIRECTIVE_LINE && directive->next_line <= physical)
        {
          name = directive->word != NULL ? directive->word : name;
          line = directive->number + (physical - directive->next_line);
        }
    }
  g_string_append_printf (result, "%s:%u", name, line);
}

/* The length of the driver's name for the text and its colon, if a line number follows them. */
static gsize
match (const gchar *at, const gchar *name)
{
  gsize length = strlen (name);

  return strncmp (at, name, length) == 0 && at[length] == ':' && g_ascii_isdigit (at[length + 1])
             ? length + 1
             : 0;
}

/* After a place in a macro, PoCL tells where that was spelled, which editors cannot parse. That
 * place may itself have a name in angle brackets. */
static gsize
match_spelling (const gchar *at)
{
  if (strncmp (at, SPELLING, strlen (SPELLING)) != 0)
    return 0;
  for (gsize i = strlen (SPELLING); at[i] != '\0' && at[i] != '\n'; i++)
    if (strncmp (at + i, ">: ", strlen (">: ")) == 0)
      return i + 1;
  return 0;
}

gchar *
gocl_line_map_translate (const gchar *text, const gchar *log)
{
  g_autoptr (GArray) directives = NULL;
  g_autoptr (GString) result = g_string_new (NULL);

  for (const gchar *at = log; *at != '\0';)
    {
      gsize length = match (at, NVIDIA_NAME);
      gchar *end;

      /* The application's own input.cl is named by its whole path. */
      if (length == 0 && (at == log || at[-1] == '\n'))
        length = match (at, OCLGRIND_NAME);
      if (length == 0)
        {
          at += match_spelling (at);
          g_string_append_c (result, *at++);
          continue;
        }

      if (directives == NULL)
        directives = gocl_directives_scan (text);
      append_place (result, directives, (guint) strtoul (at + length, &end, 10));
      at = end;
    }
  return g_utf8_make_valid (result->str, -1);
}
