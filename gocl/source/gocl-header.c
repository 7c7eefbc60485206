/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/source/gocl-header.h"

#include "gocl/source/gocl-source-file.h"

struct _GoclHeaders
{
  const GoclUnitInput *input;
  GPtrArray *search_path;
  GPtrArray *tried;
  GPtrArray *all; /* the main text first */
  GHashTable *by_id;
  GHashTable *by_include; /* of GoclFoundHeader */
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

/* A folder that is named twice counts once, or an #include_next would find its own file again. */
static GPtrArray *
make_search_path (const GoclUnitInput *input, GPtrArray *option_folders)
{
  g_autoptr (GPtrArray) all = gocl_source_list_folders (input->directory, input->paths);
  GPtrArray *folders = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < option_folders->len; i++)
    g_ptr_array_insert (all, (gint) i,
                        gocl_source_locate_from (input->directory, option_folders->pdata[i]));
  for (guint i = 0; i < all->len; i++)
    if (!g_ptr_array_find_with_equal_func (folders, all->pdata[i], (GEqualFunc) g_file_equal, NULL))
      g_ptr_array_add (folders, g_object_ref (all->pdata[i]));
  return folders;
}

GoclHeaders *
gocl_headers_new (const GoclUnitInput *input, GPtrArray *folders, GPtrArray *tried)
{
  GoclHeaders *headers = g_new (GoclHeaders, 1);

  *headers = (GoclHeaders){
    .input = input,
    .search_path = make_search_path (input, folders),
    .tried = tried,
    .all = g_ptr_array_new_with_free_func (free_header),
    .by_id = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
    .by_include = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free),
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
  g_ptr_array_unref (headers->search_path);
  g_free (headers);
}

GoclHeader *
gocl_headers_get_main (GoclHeaders *headers)
{
  return headers->all->pdata[0];
}

GoclHeader *
gocl_headers_add_text (GoclHeaders *headers, const gchar *name, const gchar *text)
{
  return add (headers, name, NULL, gocl_source_normalize (text));
}

GPtrArray *
gocl_headers_get_search_path (GoclHeaders *headers)
{
  return headers->search_path;
}

static GoclHeader *
load (GoclHeaders *headers, GFile *file, const gchar *id)
{
  GoclHeader *header = g_hash_table_lookup (headers->by_id, id);
  GError *error = NULL;

  if (headers->input->file != NULL && g_file_equal (file, headers->input->file))
    return gocl_headers_get_main (headers);
  if (header != NULL)
    return header;

  header = add (headers, NULL, file, gocl_source_load (file, &error));
  if (error != NULL)
    header->error = error;
  g_hash_table_insert (headers->by_id, g_strdup (id), header);
  return header;
}

/* As in clang, a header that is found beside its includer has that file's place in the search path,
 * and an #include_next in a file with no such place is a plain #include. */
static GoclFoundHeader
search (GoclHeaders *headers, GoclFoundHeader includer, const GoclDirective *include)
{
  guint first = include->is_next ? includer.next_folder : 0;
  GFile *own = first == 0 ? includer.header->folder : NULL;
  guint n_before = own != NULL && !include->is_angled;
  g_autoptr (GPtrArray) folders = g_ptr_array_new ();
  g_autoptr (GFile) file = NULL;
  g_autofree gchar *id = NULL;
  GoclFoundHeader found = { 0 };
  GError *error = NULL;
  guint index = G_MAXUINT;

  for (guint i = first; i < headers->search_path->len; i++)
    g_ptr_array_add (folders, headers->search_path->pdata[i]);
  /* As in C, the search path comes first for a name in angle brackets. */
  if (own != NULL && !(include->is_angled && include->is_next))
    g_ptr_array_insert (folders, include->is_angled ? -1 : 0, own);

  file = gocl_source_find (include->word, folders, headers->tried, &id, &index, &error);
  if (file == NULL)
    {
      found.header = add (headers, NULL, NULL, NULL);
      found.header->error = error;
      return found;
    }

  found.header = load (headers, file, id);
  if (index < n_before)
    found.next_folder = includer.next_folder;
  else if (index - n_before < headers->search_path->len - first)
    found.next_folder = first + index - n_before + 1;
  return found;
}

/* The name under which the header is given as text, or NULL. As on disk, a neighbour comes first. */
static const gchar *
find_given (GoclHeaders *headers, GoclHeader *includer, const GoclDirective *include)
{
  GHashTable *given = headers->input->headers;
  gpointer name = NULL;

  if (given == NULL || include->is_next)
    return NULL;
  if (includer->folder == NULL && !include->is_angled)
    {
      g_autofree gchar *beside = g_build_filename (includer->name, "..", include->word, NULL);
      g_autofree gchar *path = g_canonicalize_filename (beside, "/");

      if (g_hash_table_lookup_extended (given, path + 1, &name, NULL))
        return name;
    }
  g_hash_table_lookup_extended (given, include->word, &name, NULL);
  return name;
}

GoclFoundHeader
gocl_headers_find (GoclHeaders *headers, GoclFoundHeader includer, const GoclDirective *include)
{
  const gchar *given = find_given (headers, includer.header, include);
  g_autofree gchar *key =
      given != NULL
          ? g_strconcat ("given ", given, NULL)
          : g_strdup_printf ("%p %u %d %d %s", (gpointer) includer.header, includer.next_folder,
                             include->is_next, include->is_angled, include->word);
  GoclFoundHeader *found = g_hash_table_lookup (headers->by_include, key);

  if (found != NULL)
    return *found;
  found = g_new0 (GoclFoundHeader, 1);
  if (given != NULL)
    found->header = gocl_headers_add_text (headers, given,
                                           g_hash_table_lookup (headers->input->headers, given));
  else
    *found = search (headers, includer, include);
  g_hash_table_insert (headers->by_include, g_steal_pointer (&key), found);
  return *found;
}
