/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/source/gocl-options.h"

#include "gocl/source/gocl-directive.h"

#include <string.h>

#define SPACES " \t\r\n"

/* Moves @at to the next option, and returns its length. */
static gsize
find_option (const gchar **at)
{
  const gchar *end = *at += strspn (*at, SPACES);
  gchar quote = '\0';

  for (; *end != '\0' && (quote != '\0' || strchr (SPACES, *end) == NULL); end++)
    if (*end == '\\' && quote != '\'' && end[1] != '\0')
      end++;
    else if (*end == quote)
      quote = '\0';
    else if (quote == '\0' && (*end == '"' || *end == '\'') && strchr (end + 1, *end) != NULL)
      quote = *end;
  return end - *at;
}

/* A lone quote is part of the name, as in -I/home/o'neill. */
static gchar *
unquote (const gchar *text, gsize length)
{
  g_autofree gchar *typed = g_strndup (text, length);
  gchar *folder = g_shell_unquote (typed, NULL);

  return folder != NULL ? folder : g_steal_pointer (&typed);
}

gchar *
gocl_options_take_folders (const gchar *options, GPtrArray *folders)
{
  GString *rest = g_string_new (NULL);
  const gchar *kept = options;
  gsize length;

  for (const gchar *at = options; (length = find_option (&at)) > 0; at += length)
    if (g_str_has_prefix (at, "-I") && at[2 + strspn (at + 2, SPACES)] != '\0')
      {
        g_string_append_len (rest, kept, at - kept);
        at += 2;
        length = find_option (&at);
        g_ptr_array_add (folders, unquote (at, length));
        kept = at + length;
      }
  g_string_append (rest, kept);
  return g_strstrip (g_string_free (rest, FALSE));
}

/* Returns the #define for @definition, which is NAME=VALUE. Returns NULL unless the value has a
 * string literal in it, and fits in one directive. */
static gchar *
make_string_directive (const gchar *definition)
{
  const gchar *value = strchr (definition, '=');
  g_autofree gchar *text = NULL;
  g_autoptr (GArray) scanned = NULL;

  if (value == NULL || strchr (value, '"') == strrchr (value, '"') || strpbrk (definition, "\r\n"))
    return NULL;
  text = g_strdup_printf ("#define %.*s %s\n", (gint) (value - definition), definition, value + 1);
  scanned = gocl_directives_scan (text);
  if (g_array_index (scanned, GoclDirective, 1).open_comment > 0 || g_str_has_suffix (text, "\\\n"))
    return NULL;
  return g_steal_pointer (&text);
}

/* Returns the unquoted argument of the -D or -U at @at, or NULL for any other option. If that
 * argument is a word of its own, @length grows to cover it. */
static gchar *
read_macro_option (const gchar *at, gsize *length, gboolean *is_definition)
{
  g_autofree gchar *option = unquote (at, *length);
  const gchar *next = at + *length;
  gsize next_length;

  *is_definition = g_str_has_prefix (option, "-D");
  if (!*is_definition && !g_str_has_prefix (option, "-U"))
    return NULL;
  if (option[2] != '\0')
    return g_strdup (option + 2);
  next_length = find_option (&next);
  *length = next + next_length - at;
  return unquote (next, next_length);
}

gchar *
gocl_options_take_strings (const gchar *options, GString *directives)
{
  g_autoptr (GHashTable) by_name = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr (GList) names = NULL;
  GString *rest = g_string_new (NULL);
  const gchar *kept = options;
  gsize length;

  for (const gchar *at = options; (length = find_option (&at)) > 0; at += length)
    {
      gboolean is_definition;
      g_autofree gchar *argument = read_macro_option (at, &length, &is_definition);
      gchar *directive =
          argument != NULL && is_definition ? make_string_directive (argument) : NULL;

      /* The last option that names a macro wins. */
      if (argument != NULL)
        g_hash_table_insert (by_name, g_strndup (argument, strcspn (argument, "=(")), directive);
      if (directive == NULL)
        continue;
      g_string_append_len (rest, kept, at - kept);
      kept = at + length;
    }

  names = g_list_sort (g_hash_table_get_keys (by_name), (GCompareFunc) strcmp);
  for (GList *link = names; link != NULL; link = link->next)
    {
      const gchar *directive = g_hash_table_lookup (by_name, link->data);

      if (directive != NULL)
        g_string_append_printf (directives, "#undef %s\n%s", (gchar *) link->data, directive);
    }
  g_string_append (rest, kept);
  return g_strstrip (g_string_free (rest, FALSE));
}

gboolean
gocl_options_are_cut_short (const gchar *options)
{
  gboolean lacks_value = FALSE;
  gsize length;

  for (const gchar *at = options; (length = find_option (&at)) > 0; at += length)
    lacks_value = length == 2 && at[0] == '-' && strchr ("DUI", at[1]) != NULL;
  return lacks_value;
}

gboolean
gocl_options_contain (const gchar *options, const gchar *prefix)
{
  gsize length;

  for (const gchar *at = options; (length = find_option (&at)) > 0; at += length)
    if (g_str_has_prefix (at, prefix))
      return TRUE;
  return FALSE;
}
