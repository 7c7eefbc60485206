/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/source/gocl-name-search.h"

#include <string.h>

static gboolean
is_word_character (gchar c)
{
  return g_ascii_isalnum (c) || c == '_';
}

/* Returns the end of the token at @at: a word, a comment, a literal, ## or one character. */
static const gchar *
find_token_end (const gchar *at)
{
  const gchar *end = at + 1;

  if (is_word_character (*at))
    while (is_word_character (*end))
      end++;
  else if (at[0] == '/' && at[1] == '/')
    end += strcspn (end, "\n");
  else if (at[0] == '/' && at[1] == '*')
    {
      end = strstr (at + 2, "*/");
      end = end != NULL ? end + 2 : strchr (at, '\0');
    }
  else if (*at == '"' || *at == '\'')
    {
      while (*end != '\0' && *end != '\n' && *end != *at)
        end += end[0] == '\\' && end[1] != '\0' ? 2 : 1;
      end += *end == *at;
    }
  else if ((*at == '#' && *end == '#') || (*at == '\\' && *end == '\n'))
    end++;
  return end;
}

gboolean
gocl_name_search_may_use (const gchar *text, const gchar *const *prefixes)
{
  for (const gchar *at = text; *at != '\0'; at = find_token_end (at))
    {
      if (at[0] == '#' && at[1] == '#')
        return TRUE;
      for (gsize i = 0; is_word_character (*at) && prefixes[i] != NULL; i++)
        if (strncmp (at, prefixes[i], strlen (prefixes[i])) == 0)
          return TRUE;
    }
  return FALSE;
}

/* @uses maps the name of each function and macro to an array of the words in its definitions. */
static GPtrArray *
get_words (GHashTable *uses, const gchar *name)
{
  GPtrArray *words = g_hash_table_lookup (uses, name);

  if (words == NULL)
    g_hash_table_insert (uses, g_strdup (name), words = g_ptr_array_new_with_free_func (g_free));
  return words;
}

/* Reads the directive after the # at @at, and returns the end of its line. */
static const gchar *
read_directive (GHashTable *uses, const gchar *at)
{
  GPtrArray *words = NULL;
  gboolean is_define = FALSE;

  for (const gchar *end; *at != '\0' && *at != '\n'; at = end)
    {
      g_autofree gchar *word = NULL;

      end = find_token_end (at);
      if (!is_word_character (*at))
        continue;
      word = g_strndup (at, end - at);
      if (words != NULL)
        g_ptr_array_add (words, g_steal_pointer (&word));
      else if (is_define)
        words = get_words (uses, word);
      else
        is_define = g_str_equal (word, "define");
    }
  return at;
}

/* A function's name is the last word before its body that is followed by a parenthesis. */
static GHashTable *
read_definitions (const gchar *text)
{
  GHashTable *uses =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_ptr_array_unref);
  g_autofree gchar *word = NULL;
  GPtrArray *words = NULL;
  gint braces = 0, parentheses = 0;

  for (const gchar *at = text, *end; *at != '\0'; at = end)
    {
      end = *at == '#' ? read_directive (uses, at) : find_token_end (at);
      if (is_word_character (*at) && braces > 0 && words != NULL)
        g_ptr_array_add (words, g_strndup (at, end - at));
      else if (is_word_character (*at))
        {
          g_free (word);
          word = g_strndup (at, end - at);
        }
      else if (*at == '(' && parentheses++ == 0 && braces == 0 && word != NULL &&
               !g_str_equal (word, "__attribute__"))
        words = get_words (uses, word);

      parentheses -= *at == ')';
      braces += (*at == '{') - (*at == '}');
      if (braces == 0 && (*at == '}' || *at == ';'))
        words = NULL;
    }
  return uses;
}

const gchar *
gocl_name_search_find_use (const gchar *text, const gchar *function, const gchar *const *names)
{
  g_autoptr (GHashTable) uses = read_definitions (text);
  g_autoptr (GPtrArray) pending = g_ptr_array_new_with_free_func (g_free);

  g_ptr_array_add (pending, g_strdup (function));
  while (pending->len > 0)
    {
      g_autofree gchar *word = g_ptr_array_steal_index_fast (pending, pending->len - 1);
      GPtrArray *words = g_hash_table_lookup (uses, word);

      for (gsize i = 0; names[i] != NULL; i++)
        if (g_str_equal (word, names[i]))
          return names[i];

      /* The words are moved, so each definition is followed only once. */
      while (words != NULL && words->len > 0)
        g_ptr_array_add (pending, g_ptr_array_steal_index_fast (words, words->len - 1));
    }
  return NULL;
}
