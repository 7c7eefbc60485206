/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/source/gocl-directive.h"

#include <stdlib.h>
#include <string.h>

typedef struct
{
  const gchar *at;
  guint line;
  guint open_comment;
} Cursor;

/* The next character, past any backslashes that join lines. */
static gchar
peek (Cursor *cursor)
{
  while (*cursor->at == '\\')
    {
      const gchar *end = cursor->at + 1 + strspn (cursor->at + 1, " \t");

      if (*end != '\n')
        break;
      cursor->at = end + 1;
      cursor->line++;
    }
  return *cursor->at;
}

/* Consumes the next character, and appends it to @copy, which may be NULL. */
static gchar
take (Cursor *cursor, GString *copy)
{
  gchar c = peek (cursor);

  cursor->at += c != '\0';
  cursor->line += c == '\n';
  if (copy != NULL && c != '\0')
    g_string_append_c (copy, c);
  return c;
}

static gboolean
is_at_line_end (Cursor *cursor)
{
  return peek (cursor) == '\n' || peek (cursor) == '\0';
}

static gboolean
skip_comment (Cursor *cursor)
{
  Cursor ahead = *cursor;
  gchar c;

  if (take (&ahead, NULL) != '/' || ((c = take (&ahead, NULL)) != '/' && c != '*'))
    return FALSE;

  if (c == '/')
    while (!is_at_line_end (&ahead))
      take (&ahead, NULL);
  else
    {
      while ((c = take (&ahead, NULL)) != '\0' && (c != '*' || peek (&ahead) != '/'))
        continue;
      if (take (&ahead, NULL) == '\0')
        ahead.open_comment = cursor->line;
    }
  *cursor = ahead;
  return TRUE;
}

/* Goes past the end of the line. @copy gets it with a space for each comment. */
static void
read_line (Cursor *cursor, GString *copy)
{
  gchar quote = '\0';

  while (!is_at_line_end (cursor))
    {
      gchar c;

      if (quote == '\0' && *cursor->at == '/' && skip_comment (cursor))
        {
          if (copy != NULL)
            g_string_append_c (copy, ' ');
          continue;
        }

      c = take (cursor, copy);
      if (quote == '\0' && (c == '"' || c == '\''))
        quote = c;
      else if (c == quote)
        quote = '\0';
      else if (quote != '\0' && c == '\\' && !is_at_line_end (cursor))
        take (cursor, copy);
    }
  take (cursor, NULL);
}

static const gchar *
skip_spaces (const gchar *text)
{
  while (g_ascii_isspace (*text))
    text++;
  return text;
}

static gsize
measure_word (const gchar *text)
{
  gsize length = 0;

  while (g_ascii_isalnum (text[length]) || text[length] == '_')
    length++;
  return length;
}

/* Goes past @token, a whole word or a sign, if that comes next. */
static gboolean
accept (const gchar **text, const gchar *token)
{
  gsize length = strlen (token);

  if (strncmp (*text, token, length) != 0 ||
      (g_ascii_isalpha (*token) && measure_word (*text) != length))
    return FALSE;
  *text = skip_spaces (*text + length);
  return TRUE;
}

static gchar *
read_word (const gchar **text)
{
  gchar *word = g_strndup (*text, measure_word (*text));

  *text = skip_spaces (*text + strlen (word));
  return word;
}

/* The X of "!defined (X)". */
static gchar *
read_negated_macro (const gchar *text)
{
  g_autofree gchar *macro = NULL;

  if (!accept (&text, "!") || !accept (&text, "defined"))
    return NULL;
  accept (&text, "(");
  macro = read_word (&text);
  accept (&text, ")");
  return *text == '\0' ? g_steal_pointer (&macro) : NULL;
}

void
gocl_directive_parse_include (GoclDirective *include, const gchar *text)
{
  const gchar *end =
      *text == '"' || *text == '<' ? strchr (text + 1, *text == '<' ? '>' : '"') : NULL;

  include->is_angled = *text == '<';
  include->word = end != NULL ? g_strndup (text + 1, end - text - 1) : read_word (&text);
  if (end != NULL)
    include->kind = GOCL_DIRECTIVE_INCLUDE;
  else if (*include->word != '\0' && *text == '\0')
    include->kind = GOCL_DIRECTIVE_INCLUDE_MACRO;
  else
    include->kind = GOCL_DIRECTIVE_INCLUDE_UNKNOWN;
}

static GoclDirectiveKind
parse_line (const gchar *text, GoclDirective *directive)
{
  const gchar *start = strchr (text, '"');
  const gchar *end = strrchr (text, '"');

  if (!g_ascii_isdigit (*text))
    return GOCL_DIRECTIVE_OTHER;
  directive->number = (guint) strtoul (text, NULL, 10);
  if (start != end)
    {
      g_autofree gchar *escaped = g_strndup (start + 1, end - start - 1);

      /* g_strcompress() warns of a backslash at the end, which is the compiler's to report. */
      if (end[-1] != '\\')
        directive->word = g_strcompress (escaped);
    }
  return GOCL_DIRECTIVE_LINE;
}

/* The length of the '#' at @text, which also has a digraph and a trigraph, or 0. */
static gsize
measure_hash (const gchar *text)
{
  if (*text == '#')
    return 1;
  return strncmp (text, "%:", 2) == 0 ? 2 : strncmp (text, "?\?=", 3) == 0 ? 3 : 0;
}

static GoclDirectiveKind
parse (const gchar *text, GoclDirective *directive)
{
  GoclDirectiveKind kind;

  text = skip_spaces (text + measure_hash (text));
  directive->is_next = accept (&text, "include_next");
  if (directive->is_next || accept (&text, "include"))
    {
      gocl_directive_parse_include (directive, text);
      return directive->kind;
    }
  if (accept (&text, "import") || accept (&text, "embed"))
    return GOCL_DIRECTIVE_INCLUDE_UNKNOWN;
  if (accept (&text, "pragma"))
    return accept (&text, "once") ? GOCL_DIRECTIVE_ONCE : GOCL_DIRECTIVE_OTHER;
  if (accept (&text, "line") || g_ascii_isdigit (*text))
    return parse_line (text, directive);
  if (accept (&text, "else") || g_str_has_prefix (text, "elif"))
    return GOCL_DIRECTIVE_ELSE;
  if (accept (&text, "endif"))
    return GOCL_DIRECTIVE_ENDIF;
  if (accept (&text, "if") || accept (&text, "ifdef"))
    {
      directive->word = read_negated_macro (text);
      return GOCL_DIRECTIVE_IF;
    }

  if (accept (&text, "ifndef"))
    kind = GOCL_DIRECTIVE_IF;
  else if (accept (&text, "define"))
    kind = GOCL_DIRECTIVE_DEFINE;
  else if (accept (&text, "undef"))
    kind = GOCL_DIRECTIVE_UNDEF;
  else
    return GOCL_DIRECTIVE_OTHER;
  directive->word = read_word (&text);
  if (kind == GOCL_DIRECTIVE_DEFINE)
    directive->value = g_strchomp (g_strdup (text));
  return kind;
}

static void
clear_directive (gpointer data)
{
  GoclDirective *directive = data;

  g_free (directive->word);
  g_free (directive->value);
}

static void
find_branch_ends (GArray *directives)
{
  GoclDirective *all = (GoclDirective *) directives->data;
  g_autoptr (GPtrArray) open = g_ptr_array_new ();

  for (guint i = 0; i < directives->len; i++)
    {
      GoclDirective *innermost = open->len > 0 ? open->pdata[open->len - 1] : NULL;

      if (all[i].kind == GOCL_DIRECTIVE_IF)
        g_ptr_array_add (open, &all[i]);
      if (innermost == NULL ||
          (all[i].kind != GOCL_DIRECTIVE_ELSE && all[i].kind != GOCL_DIRECTIVE_ENDIF))
        continue;
      if (innermost->branch_end == 0)
        innermost->branch_end = i;
      if (all[i].kind == GOCL_DIRECTIVE_ENDIF)
        g_ptr_array_remove_index (open, open->len - 1);
    }
}

GArray *
gocl_directives_scan (const gchar *text)
{
  GArray *directives = g_array_new (FALSE, FALSE, sizeof (GoclDirective));
  g_autoptr (GString) copy = g_string_new (NULL);
  GoclDirective next = { 0 };
  Cursor cursor = { .at = text, .line = 1 };

  g_array_set_clear_func (directives, clear_directive);
  while (peek (&cursor) != '\0')
    if (g_ascii_isspace (*cursor.at))
      take (&cursor, NULL);
    else if (measure_hash (cursor.at) > 0)
      {
        next.start = cursor.at - text;
        next.line = cursor.line;
        read_line (&cursor, g_string_truncate (copy, 0));
        next.end = cursor.at - text;
        next.next_line = cursor.line;
        next.kind = parse (copy->str, &next);
        g_array_append_val (directives, next);
        next = (GoclDirective){ 0 };
      }
    else if (!skip_comment (&cursor))
      {
        next.follows_code = TRUE;
        read_line (&cursor, NULL);
      }

  next.start = next.end = cursor.at - text;
  next.line = next.next_line = cursor.line;
  next.open_comment = cursor.open_comment;
  g_array_append_val (directives, next);
  find_branch_ends (directives);
  return directives;
}

const gchar *
gocl_directives_get_guard (GArray *directives)
{
  const GoclDirective *all = (const GoclDirective *) directives->data;
  guint last = directives->len - 1;

  if (last < 3 || all[0].kind != GOCL_DIRECTIVE_IF || all[0].follows_code ||
      all[0].branch_end != last - 1 || all[last - 1].kind != GOCL_DIRECTIVE_ENDIF ||
      all[last].follows_code)
    return NULL;
  return all[0].word;
}
