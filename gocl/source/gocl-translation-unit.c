/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/source/gocl-translation-unit.h"

#include "gocl/source/gocl-expansion.h"
#include "gocl/source/gocl-line-map.h"
#include "gocl/source/gocl-options.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

/* Another path to a folder, for drivers, which split their options at spaces and drop quotes. */
typedef struct
{
  gint descriptor;
  gchar *alias; /* both end in a slash */
  gchar *path;
} FolderAlias;

static void
free_alias (gpointer data)
{
  FolderAlias *alias = data;

  close (alias->descriptor);
  g_free (alias->alias);
  g_free (alias->path);
  g_free (alias);
}

/* Returns a path to @folder that every driver takes in an option, or NULL if it is not on disk. */
static const gchar *
get_plain_path (GoclTranslationUnit *unit, GFile *folder)
{
  const gchar *path = g_file_peek_path (folder);
  FolderAlias *alias;
  gint descriptor;

  if (path == NULL || !g_file_test (path, G_FILE_TEST_IS_DIR))
    return NULL;
  if (strpbrk (path, " \t\r\n\"'\\") == NULL)
    return path;

  descriptor = open (path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor < 0)
    return NULL;
  alias = g_new (FolderAlias, 1);
  *alias = (FolderAlias){ descriptor, g_strdup_printf ("/proc/self/fd/%d/", descriptor),
                          g_strconcat (path, "/", NULL) };
  unit->aliases = g_slist_prepend (unit->aliases, alias);
  return alias->alias;
}

/* Tells the driver where to search for the includes that are left to it. */
static void
add_folder_options (GoclTranslationUnit *unit, GoclHeaders *headers, GPtrArray *searchers)
{
  g_autoptr (GPtrArray) folders = g_ptr_array_new ();
  g_autofree gchar *options = unit->options;
  GString *text = g_string_new (options);

  g_ptr_array_add (folders, gocl_headers_get_main (headers)->folder);
  g_ptr_array_extend (folders, gocl_headers_get_search_path (headers), NULL, NULL);
  for (guint i = 0; i < searchers->len; i++)
    if (!g_ptr_array_find (folders, ((GoclHeader *) searchers->pdata[i])->folder, NULL))
      g_ptr_array_add (folders, ((GoclHeader *) searchers->pdata[i])->folder);

  for (guint i = 0; i < folders->len; i++)
    {
      const gchar *path =
          folders->pdata[i] != NULL ? get_plain_path (unit, folders->pdata[i]) : NULL;

      if (path != NULL)
        g_string_append_printf (text, " -I %s", path);
    }
  unit->options = g_string_free (text, FALSE);
}

static gboolean
mentions (const GoclTranslationUnit *unit, const gchar *word)
{
  return strstr (unit->text, word) != NULL || strstr (unit->options, word) != NULL;
}

GoclTranslationUnit *
gocl_translation_unit_new (const GoclUnitInput *input, GError **error)
{
  g_autoptr (GoclTranslationUnit) unit = g_atomic_rc_box_new0 (GoclTranslationUnit);
  g_autoptr (GPtrArray) folders = g_ptr_array_new_with_free_func (g_free);
  g_autofree gchar *options = gocl_options_take_folders (input->options, folders);
  g_autoptr (GString) definitions = g_string_new (NULL);
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GPtrArray) searchers = g_ptr_array_new ();
  g_autoptr (GoclHeaders) headers = NULL;
  GoclHeader *prelude = NULL;

  unit->files = g_ptr_array_new_with_free_func (g_object_unref);
  unit->options = gocl_options_take_strings (options, definitions);
  headers = gocl_headers_new (input, folders, unit->files);
  unit->name = g_strdup (gocl_headers_get_main (headers)->name);
  if (definitions->len > 0)
    prelude = gocl_headers_add_text (headers, "<options>", definitions->str);
  if (!gocl_expand (headers, prelude, unit->options, text, searchers, error))
    return NULL;
  unit->text = g_string_free (g_steal_pointer (&text), FALSE);

  if (searchers->len > 0 || strstr (unit->options, "__has_") != NULL ||
      gocl_options_contain (unit->options, "-i") ||
      gocl_options_contain (unit->options, "--include"))
    add_folder_options (unit, headers, searchers);
  else
    unit->is_cacheable = !mentions (unit, "__DATE__") && !mentions (unit, "__TIME");
  return g_steal_pointer (&unit);
}

GoclTranslationUnit *
gocl_translation_unit_restore (const gchar *name, const gchar *text, const gchar *options)
{
  GoclTranslationUnit *unit = g_atomic_rc_box_new0 (GoclTranslationUnit);

  unit->name = g_strdup (name);
  unit->text = g_strdup (text);
  unit->options = g_strdup (options);
  unit->is_cacheable = TRUE;
  unit->files = g_ptr_array_new ();
  return unit;
}

static void
clear_unit (gpointer data)
{
  GoclTranslationUnit *unit = data;

  g_slist_free_full (unit->aliases, free_alias);
  g_ptr_array_unref (unit->files);
  g_free (unit->options);
  g_free (unit->text);
  g_free (unit->name);
}

GoclTranslationUnit *
gocl_translation_unit_ref (GoclTranslationUnit *unit)
{
  return g_atomic_rc_box_acquire (unit);
}

void
gocl_translation_unit_unref (GoclTranslationUnit *unit)
{
  g_atomic_rc_box_release_full (unit, clear_unit);
}

gboolean
gocl_translation_unit_equal (const GoclTranslationUnit *unit, const GoclTranslationUnit *other)
{
  return strcmp (unit->options, other->options) == 0 && strcmp (unit->text, other->text) == 0;
}

gchar *
gocl_translation_unit_translate_log (const GoclTranslationUnit *unit, const gchar *log)
{
  g_autoptr (GString) text = g_string_new (log);

  for (GSList *link = unit->aliases; link != NULL; link = link->next)
    {
      const FolderAlias *alias = link->data;

      g_string_replace (text, alias->alias, alias->path, 0);
    }
  return gocl_line_map_translate (unit->text, text->str);
}
