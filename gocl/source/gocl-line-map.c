/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl-line-map.h"

#include "gocl-directive.h"
#include "gocl-unit.h"

#include <stdlib.h>
#include <string.h>

#define PREFIX "<kernel>:"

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

gchar *
gocl_line_map_translate (const gchar *text, const gchar *log)
{
  g_autoptr (GArray) directives = NULL;
  g_autoptr (GString) result = g_string_new (NULL);
  const gchar *at;

  while ((at = strstr (log, PREFIX)) != NULL)
    {
      const gchar *number = at + strlen (PREFIX);
      gchar *end;
      guint physical = (guint) strtoul (number, &end, 10);

      if (directives == NULL)
        directives = gocl_directives_scan (text);
      g_string_append_len (result, log, (end != number ? at : end) - log);
      if (end != number)
        append_place (result, directives, physical);
      log = end;
    }
  g_string_append (result, log);
  return g_utf8_make_valid (result->str, -1);
}
