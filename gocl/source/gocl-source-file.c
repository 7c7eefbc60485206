/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "config.h"

#include "gocl/source/gocl-source-file.h"

#include "gocl/source/gocl-source-limits.h"

#include <stdlib.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

const gchar *
gocl_source_skip_mark (const gchar *text)
{
  return g_str_has_prefix (text, BYTE_ORDER_MARK) ? text + strlen (BYTE_ORDER_MARK) : text;
}

gchar *
gocl_source_normalize (const gchar *text)
{
  gchar *copy = g_strdup (gocl_source_skip_mark (text));
  gchar *to = strchr (copy, '\r');

  if (to == NULL)
    return copy;
  for (const gchar *from = to; *from != '\0'; from++)
    if (from[0] != '\r' || from[1] != '\n')
      *to++ = *from == '\r' ? '\n' : *from;
  *to = '\0';
  return copy;
}

gboolean
gocl_source_check_size (const gchar *name, gsize size, GError **error)
{
  if (size <= GOCL_MAX_SOURCE_SIZE)
    return TRUE;
  g_set_error (error, G_IO_ERROR, GOCL_SOURCE_TOO_LARGE,
               "%s is larger than the limit of %zu MiB of source", name,
               GOCL_MAX_SOURCE_SIZE >> 20);
  return FALSE;
}

/* It stops past the limit, since a device or a pipe has no size to check first. */
static gboolean
read_some (GFile *file, GString *text, GError **error)
{
  g_autoptr (GFileInputStream) stream = g_file_read (file, NULL, error);
  gssize n = stream != NULL ? 1 : -1;

  while (n > 0 && text->len <= GOCL_MAX_SOURCE_SIZE)
    {
      gchar block[1 << 15];

      n = g_input_stream_read (G_INPUT_STREAM (stream), block, sizeof block, NULL, error);
      g_string_append_len (text, block, MAX (n, 0));
    }
  return n >= 0;
}

gchar *
gocl_source_load (GFile *file, GError **error)
{
  g_autofree gchar *name = g_file_get_parse_name (file);
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GError) cause = NULL;

  if (!read_some (file, text, &cause))
    {
      /* Most of GIO's messages name the file too, before their last part. */
      const gchar *last =
          strstr (cause->message, name) != NULL ? g_strrstr (cause->message, ": ") : NULL;

      g_set_error (error, cause->domain, cause->code, "Could not load %s: %s",
                   *name != '\0' ? name : "a file with an empty name",
                   last != NULL ? last + strlen (": ") : cause->message);
      return NULL;
    }
  if (!gocl_source_check_size (name, text->len, error))
    return NULL;
  if (strlen (text->str) != text->len)
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                   "Could not load %s: it holds NUL bytes, as UTF-16 does. Save it as UTF-8", name);
      return NULL;
    }
  return gocl_source_normalize (text->str);
}

static gboolean
is_uri (const gchar *location)
{
  return g_str_has_prefix (location, "resource://") || g_str_has_prefix (location, "file://");
}

/* GFile drops a ".." by its spelling, which is wrong after a link to a folder. */
static GFile *
locate_path (const gchar *path)
{
  const gchar *dots = g_strrstr (path, "..");
  const gchar *rest = dots != NULL ? dots + strlen ("..") : NULL;
  g_autofree gchar *head = NULL;
  g_autofree gchar *folder = NULL;

  if (rest != NULL)
    {
      rest += strcspn (rest, G_DIR_SEPARATOR_S);
      head = g_strndup (path, rest - path);
      folder = realpath (head, NULL);
    }
  return folder != NULL ? g_file_new_build_filename (folder, rest, NULL)
                        : g_file_new_for_path (path);
}

static GFile *
locate_in (GFile *folder, const gchar *name)
{
  g_autofree gchar *path =
      g_file_is_native (folder) ? g_build_filename (g_file_peek_path (folder), name, NULL) : NULL;

  return path != NULL ? locate_path (path) : g_file_resolve_relative_path (folder, name);
}

GFile *
gocl_source_locate (const gchar *location)
{
  return is_uri (location) ? g_file_new_for_uri (location) : locate_path (location);
}

gchar *
gocl_source_make_absolute (const gchar *directory, const gchar *location)
{
  g_autofree gchar *folder = NULL;

  if (is_uri (location) || g_path_is_absolute (location))
    return g_strdup (location);
  folder = directory != NULL ? g_strdup (directory) : g_get_current_dir ();
  return g_build_filename (folder, location, NULL);
}

GFile *
gocl_source_locate_from (const gchar *directory, const gchar *location)
{
  g_autofree gchar *absolute = gocl_source_make_absolute (directory, location);

  return gocl_source_locate (absolute);
}

/* The colon of a URI's scheme does not separate. */
static void
add_search_path (GPtrArray *folders, const gchar *directory, const gchar *path)
{
  while (*path != '\0')
    {
      gsize length = is_uri (path) ? strcspn (path, ":") + 1 : 0;
      g_autofree gchar *location = NULL;

      length += strcspn (path + length, G_SEARCHPATH_SEPARATOR_S);
      location = g_strndup (path, length);
      if (length > 0)
        g_ptr_array_add (folders, gocl_source_locate_from (directory, location));
      path += length + (path[length] != '\0');
    }
}

GPtrArray *
gocl_source_list_folders (const gchar *directory, const gchar *const *paths)
{
  GPtrArray *folders = g_ptr_array_new_with_free_func (g_object_unref);
  const gchar *path = g_getenv ("GOCL_KERNEL_PATH");

  if (paths == NULL)
    g_ptr_array_add (folders, gocl_source_locate_from (directory, "."));
  for (; paths != NULL && *paths != NULL; paths++)
    g_ptr_array_add (folders, gocl_source_locate_from (directory, *paths));
  add_search_path (folders, directory, path != NULL ? path : "");
  g_ptr_array_add (folders, g_file_new_for_path (GOCL_KERNEL_FOLDER));
  return folders;
}

static gboolean
is_present (GFile *file, gchar **id)
{
  g_autoptr (GFileInfo) info =
      g_file_query_info (file, G_FILE_ATTRIBUTE_STANDARD_TYPE "," G_FILE_ATTRIBUTE_ID_FILE,
                         G_FILE_QUERY_INFO_NONE, NULL, NULL);

  if (info == NULL || g_file_info_get_file_type (info) == G_FILE_TYPE_DIRECTORY)
    return FALSE;
  if (id != NULL && g_file_info_has_attribute (info, G_FILE_ATTRIBUTE_ID_FILE))
    *id = g_file_info_get_attribute_as_string (info, G_FILE_ATTRIBUTE_ID_FILE);
  else if (id != NULL)
    *id = g_file_get_uri (file);
  return TRUE;
}

GFile *
gocl_source_find (const gchar *name,
                  GPtrArray *folders,
                  GPtrArray *tried,
                  gchar **id,
                  guint *index,
                  GError **error)
{
  gboolean is_absolute = is_uri (name) || g_path_is_absolute (name);
  g_autofree gchar *shown = g_filename_display_name (name);
  g_autoptr (GString) places = g_string_new (NULL);
  guint first = tried->len;

  for (guint i = 0; i < (is_absolute ? 1 : folders->len); i++)
    {
      g_autoptr (GFile) file =
          is_absolute ? gocl_source_locate (name) : locate_in (folders->pdata[i], name);
      g_autofree gchar *place = NULL;
      gboolean is_new = TRUE;

      for (guint j = first; j < tried->len; j++)
        is_new = is_new && !g_file_equal (file, tried->pdata[j]);
      if (!is_new)
        continue;

      g_ptr_array_add (tried, g_object_ref (file));
      if (is_present (file, id))
        {
          if (index != NULL && !is_absolute)
            *index = i;
          return g_steal_pointer (&file);
        }
      place = g_file_get_parse_name (file);
      g_string_append_printf (places, "%s%s", places->len > 0 ? ", " : "", place);
    }

  g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, "Could not find '%s'. It was sought at: %s",
               shown, places->str);
  return NULL;
}
