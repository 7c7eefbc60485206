/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/program/gocl-struct-scan.h"

#include "gocl/source/gocl-directive.h"
#include "gocl/util/gocl-data-type-private.h"

#include <string.h>

/* A word, a quoted text, or one other character. The last token is empty. */
typedef struct
{
  const gchar *start;
  gsize length;
  guint n_directives; /* how many come before it */
} Token;

typedef struct
{
  GoclStructScan *scan;
  GHashTable *macros;  /* the names that the source defines */
  const Token *token;  /* the next one */
  const gchar *copied; /* the source is in the scan's text up to here */
  guint n_markers;
} Parser;

static gboolean
is_word_character (gchar c)
{
  return g_ascii_isalnum (c) || c == '_' || (guchar) c >= 0x80;
}

/* Returns the length of the comment at @at, or 0. */
static gsize
measure_comment (const gchar *at)
{
  const gchar *end = at;

  if (at[0] == '/' && at[1] == '*')
    return (end = strstr (at + 2, "*/")) != NULL ? (gsize) (end + 2 - at) : strlen (at);
  if (at[0] == '/' && at[1] == '/')
    while (*end != '\0' && (*end != '\n' || end[-1] == '\\'))
      end++;
  return (gsize) (end - at);
}

static gsize
measure_token (const gchar *at)
{
  gsize length = 1;

  if (*at != '"' && *at != '\'')
    {
      while (is_word_character (*at) && is_word_character (at[length]))
        length++;
      return length;
    }
  while (at[length] != *at && at[length] != '\n' && at[length] != '\0')
    length += at[length] == '\\' && at[length + 1] != '\0' ? 2 : 1;
  return length + (at[length] == *at);
}

static GArray *
tokenize (const gchar *source, GHashTable *macros)
{
  g_autoptr (GArray) directives = gocl_directives_scan (source);
  GArray *tokens = g_array_new (FALSE, FALSE, sizeof (Token));
  const gchar *at = source;
  guint n = 0;

  while (*at != '\0')
    {
      const GoclDirective *directive = &g_array_index (directives, GoclDirective, n);
      gsize skipped = g_ascii_isspace (*at) || *at == '\\' ? 1 : measure_comment (at);

      if (at >= source + directive->start)
        {
          if (directive->kind == GOCL_DIRECTIVE_DEFINE && directive->word != NULL)
            g_hash_table_add (macros, g_strdup (directive->word));
          at = MAX (at, source + directive->end);
          n++;
        }
      else if (skipped > 0)
        at += skipped;
      else
        {
          Token token = { at, measure_token (at), n };

          g_array_append_val (tokens, token);
          at += token.length;
        }
    }
  return g_array_append_vals (tokens, &(Token){ at, 0, n }, 1);
}

static gboolean
is (const Token *token, const gchar *text)
{
  return token->length == strlen (text) && strncmp (token->start, text, token->length) == 0;
}

static gboolean
is_one_of (const Token *token, const gchar *characters)
{
  return token->length == 1 && strchr (characters, *token->start) != NULL;
}

static gboolean
is_word (const Token *token)
{
  return is_word_character (*token->start) && !g_ascii_isdigit (*token->start);
}

/* Whether it can name a struct or a member. Macros and calls there stand for attributes. */
static gboolean
is_name (Parser *parser, const Token *token)
{
  g_autofree gchar *word = g_strndup (token->start, token->length);

  return is_word (token) && !is (token + 1, "(") && !g_hash_table_contains (parser->macros, word);
}

/* The token after this one, or after the bracket that closes it. */
static const Token *
skip (const Token *token)
{
  gint depth = 0;

  while (token->length > 0)
    {
      depth += is_one_of (token, "([{") - is_one_of (token, ")]}");
      token++;
      if (depth <= 0)
        break;
    }
  return token;
}

static void
copy_up_to (Parser *parser, const gchar *end)
{
  g_string_append_len (parser->scan->text, parser->copied, end - parser->copied);
  parser->copied = end;
}

static guint
add_marker (Parser *parser, const Token *before)
{
  copy_up_to (parser, before->start);
  g_string_append_printf (parser->scan->text, "\n#define " GOCL_MARKER_PREFIX "%u\n",
                          parser->n_markers);
  return parser->n_markers++;
}

static void
clear_member (gpointer member)
{
  g_free (((GoclScannedMember *) member)->name);
}

static void
clear_struct (gpointer data)
{
  GoclScannedStruct *found = data;

  g_free (found->spelling);
  g_array_unref (found->members);
}

/* If the parser is at the definition of a struct or a union, returns its opening brace and sets @tag. */
static const Token *
find_body (Parser *parser, const Token **tag)
{
  const Token *token = parser->token;

  if (!is (token, "struct") && !is (token, "union"))
    return NULL;
  *tag = NULL;
  for (token++; is_word (token); token = is (token + 1, "(") ? skip (token + 1) : token + 1)
    if (is_name (parser, token))
      {
        if (*tag != NULL)
          return NULL;
        *tag = token;
      }
    else if (*tag != NULL)
      return NULL;
  return is (token, "{") ? token : NULL;
}

static gboolean parse_struct (Parser *parser, GArray *outer_members, guint depth);

/* Reads up to the brace that closes a struct. A member's name is the last of its declarator. */
static void
parse_members (Parser *parser, GArray *members, guint depth)
{
  const Token *name = NULL;
  gboolean has_type = FALSE;

  while (parser->token->length > 0 && !is (parser->token, "}"))
    {
      const Token *token = parser->token;

      if (parse_struct (parser, members, depth + 1))
        {
          has_type = TRUE;
          name = NULL;
          continue;
        }
      if (is_one_of (token, ",;") && name != NULL)
        {
          GoclScannedMember member = { g_strndup (name->start, name->length),
                                       add_marker (parser, name) };

          g_array_append_val (members, member);
        }
      if (is_one_of (token, ",;"))
        name = NULL;
      else if (has_type && is_name (parser, token))
        name = token;
      has_type = !is (token, ";");
      parser->token = skip (token);
    }
}

/* Returns FALSE if the parser is not at a definition. The members of a struct that has neither a tag
 * nor a declarator belong to the struct around it. */
static gboolean
parse_struct (Parser *parser, GArray *outer_members, guint depth)
{
  const Token *keyword = parser->token, *tag = NULL;
  const Token *brace = depth < GOCL_MAX_TYPE_DEPTH ? find_body (parser, &tag) : NULL;
  g_autofree gchar *name = NULL;
  GoclScannedStruct found;

  if (brace == NULL)
    return FALSE;
  parser->token = brace + 1;
  if (outer_members != NULL && tag == NULL && is (skip (brace), ";"))
    parse_members (parser, outer_members, depth);
  else
    {
      name = tag != NULL ? g_strndup (tag->start, tag->length)
                         : g_strdup_printf ("gocl_tag_%u", parser->n_markers);
      found.marker = add_marker (parser, brace);
      if (tag == NULL)
        g_string_append (parser->scan->text, name);
      found.spelling = g_strdup_printf ("%.*s %s", (gint) keyword->length, keyword->start, name);
      found.members = g_array_new (FALSE, FALSE, sizeof (GoclScannedMember));
      g_array_set_clear_func (found.members, clear_member);
      parse_members (parser, found.members, depth);
      g_array_append_val (parser->scan->structs, found);
    }
  parser->token = skip (parser->token);
  return TRUE;
}

/* A body with a directive stays, as that may matter to the rest of the source. */
static void
drop_body (Parser *parser, const Token *open, const Token *close)
{
  if (!is (close, "}") || close->n_directives != open->n_directives)
    return;
  copy_up_to (parser, open->start + 1);
  parser->copied = close->start;
}

static void
parse_file (Parser *parser)
{
  gboolean is_kernel = FALSE;

  while (parser->token->length > 0)
    {
      const Token *token = parser->token;

      if (parse_struct (parser, NULL, 0))
        continue;
      parser->token = skip (token);
      if (is_kernel && is (token, "{"))
        drop_body (parser, token, parser->token - 1);
      is_kernel =
          is (token, "kernel") || is (token, "__kernel") || (is_kernel && !is_one_of (token, "{;"));
    }
  copy_up_to (parser, parser->token->start);
}

GoclStructScan *
gocl_struct_scan_new (const gchar *source)
{
  g_autoptr (GHashTable) macros = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GArray) tokens = tokenize (source, macros);
  GoclStructScan *scan = g_new (GoclStructScan, 1);

  scan->text = g_string_new (NULL);
  scan->structs = g_array_new (FALSE, FALSE, sizeof (GoclScannedStruct));
  g_array_set_clear_func (scan->structs, clear_struct);
  parse_file (&(Parser){ scan, macros, &g_array_index (tokens, Token, 0), source, 0 });
  return scan;
}

void
gocl_struct_scan_free (GoclStructScan *scan)
{
  g_string_free (scan->text, TRUE);
  g_array_unref (scan->structs);
  g_free (scan);
}
