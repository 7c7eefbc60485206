/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/source/gocl-options.h"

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
