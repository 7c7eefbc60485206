/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/source/gocl-header.h"

#include "gocl/source/gocl-source-file.h"

struct _GoclHeaders
{
  const GoclUnitInput *input;
  GPtrArray *option_folders;
  GPtrArray *tried;
  GPtrArray *all; /* the main text first */
  GHashTable *by_id;
  GHashTable *by_include;
};

static void
free_header (gpointer data)
{
  GoclHeader *header = data;

  g_clear_pointer (&header->directives, g_array_unref);
  g_clear_object (&header->folder);
  g_clear_error (&header->error);
  g_free (header->once_macro);
  g_free (header->text);
  g_free (header->name);
  g_free (header);
}

/* With the header's text in place, its comment would go on into the file that includes it. */
static void
check_comments (GoclHeader *header)
{
  guint line =
      g_array_index (header->directives, GoclDirective, header->directives->len - 1).open_comment;

  if (line > 0)
    g_set_error (&header->error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                 "The comment in line %u of %s is not closed", line, header->name);
}

/* Takes @text, which is NULL if there is an error to set. */
static GoclHeader *
add (GoclHeaders *headers, const gchar *name, GFile *file, gchar *text)
{
  GoclHeader *header = g_new0 (GoclHeader, 1);

  g_ptr_array_add (headers->all, header);
  if (text == NULL)
    return header;

  header->name = file != NULL ? g_file_get_parse_name (file) : g_strdup (name);
  header->folder = file != NULL ? g_file_get_parent (file) : NULL;
  header->text = text;
  header->directives = gocl_directives_scan (text);
  header->guard = gocl_directives_get_guard (header->directives);
  for (guint i = 0; i < header->directives->len && header->once_macro == NULL; i++)
    if (g_array_index (header->directives, GoclDirective, i).kind == GOCL_DIRECTIVE_ONCE)
      header->once_macro = g_strdup_printf ("GOCL_ONCE_%u", headers->all->len);
  if (headers->all->len > 1)
    check_comments (header);
  return header;
}

GoclHeaders *
gocl_headers_new (const GoclUnitInput *input, GPtrArray *folders, GPtrArray *tried)
{
  GoclHeaders *headers = g_new (GoclHeaders, 1);

  *headers = (GoclHeaders){
    .input = input,
    .option_folders = folders,
    .tried = tried,
    .all = g_ptr_array_new_with_free_func (free_header),
    .by_id = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
    .by_include = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
  };
  add (headers, GOCL_UNNAMED_SOURCE, input->file, g_strdup (input->text));
  return headers;
}

void
gocl_headers_free (GoclHeaders *headers)
{
  g_hash_table_unref (headers->by_include);
  g_hash_table_unref (headers->by_id);
  g_ptr_array_unref (headers->all);
  g_free (headers);
}

GoclHeader *
gocl_headers_get_main (GoclHeaders *headers)
{
  return headers->all->pdata[0];
}

GPtrArray *
gocl_headers_list_folders (GoclHeaders *headers, GoclHeader *includer)
{
  GPtrArray *folders = g_ptr_array_new_with_free_func (g_object_unref);

  if (includer != NULL && includer->folder != NULL)
    g_ptr_array_add (folders, g_object_ref (includer->folder));
  for (guint i = 0; i < headers->option_folders->len; i++)
    g_ptr_array_add (folders, gocl_source_locate_from (headers->input->directory,
                                                       headers->option_folders->pdata[i]));
  g_ptr_array_extend_and_steal (
      folders, gocl_source_list_folders (headers->input->directory, headers->input->paths));
  return folders;
}

static GoclHeader *
load (GoclHeaders *headers, GoclHeader *includer, const GoclDirective *include)
{
  gboolean is_angled = include->kind == GOCL_DIRECTIVE_INCLUDE_ANGLED;
  g_autoptr (GPtrArray) folders = gocl_headers_list_folders (headers, is_angled ? NULL : includer);
  g_autoptr (GFile) file = NULL;
  g_autofree gchar *id = NULL;
  GError *error = NULL;
  GoclHeader *header;

  /* As in C, -I comes first for a name in angle brackets. */
  if (is_angled && includer->folder != NULL)
    g_ptr_array_add (folders, g_object_ref (includer->folder));

  file = gocl_source_find (include->word, folders, headers->tried, &id, &error);
  if (file != NULL && headers->input->file != NULL && g_file_equal (file, headers->input->file))
    return gocl_headers_get_main (headers);
  if (file != NULL && (header = g_hash_table_lookup (headers->by_id, id)) != NULL)
    return header;

  header = add (headers, NULL, file, file != NULL ? gocl_source_load (file, &error) : NULL);
  if (error != NULL)
    header->error = error;
  if (file != NULL)
    g_hash_table_insert (headers->by_id, g_steal_pointer (&id), header);
  return header;
}

/* The name under which the header is given as text, or NULL. As on disk, a neighbour comes first. */
static const gchar *
find_given (GoclHeaders *headers, GoclHeader *includer, const GoclDirective *include)
{
  GHashTable *given = headers->input->headers;
  gpointer name = NULL;

  if (given == NULL)
    return NULL;
  if (includer->folder == NULL && include->kind == GOCL_DIRECTIVE_INCLUDE)
    {
      g_autofree gchar *beside = g_build_filename (includer->name, "..", include->word, NULL);
      g_autofree gchar *path = g_canonicalize_filename (beside, "/");

      if (g_hash_table_lookup_extended (given, path + 1, &name, NULL))
        return name;
    }
  g_hash_table_lookup_extended (given, include->word, &name, NULL);
  return name;
}

GoclHeader *
gocl_headers_find (GoclHeaders *headers, GoclHeader *includer, const GoclDirective *include)
{
  const gchar *given = find_given (headers, includer, include);
  g_autofree gchar *key = given != NULL ? g_strconcat ("given ", given, NULL)
                                        : g_strdup_printf ("%p %d %s", (gpointer) includer,
                                                           include->kind, include->word);
  GoclHeader *header = g_hash_table_lookup (headers->by_include, key);

  if (header != NULL)
    return header;
  header = given != NULL
               ? add (headers, given, NULL,
                      gocl_source_normalize (g_hash_table_lookup (headers->input->headers, given)))
               : load (headers, includer, include);
  g_hash_table_insert (headers->by_include, g_steal_pointer (&key), header);
  return header;
}
