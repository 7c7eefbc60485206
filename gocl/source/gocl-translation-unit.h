/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What a driver compiles: a source with the text of its headers in place. Gocl resolves includes
 * itself, as drivers cannot see GResources or a remote client's files, and break on spaces.
 *
 * No condition is evaluated. A header is put wherever it is named, and one that cannot be read
 * becomes an #error, so the compiler decides what is active. */

#pragma once

#include <gio/gio.h>

/* What messages call a source that is not a file. */
#define GOCL_UNNAMED_SOURCE "<source>"

typedef struct
{
  const gchar *text; /* normalized */
  const gchar *options;

  /* These may be NULL. */
  GFile *file;               /* where the text is from */
  const gchar *const *paths; /* see gocl_source_list_folders() */
  GHashTable *headers;       /* name to text; they come before any file */
  const gchar *directory;    /* stands for the working directory */
} GoclUnitInput;

/* Refcounted, and never changes. */
typedef struct
{
  gchar *name; /* of the source, as in messages */
  gchar *text;
  gchar *options;
  gboolean is_cacheable; /* the result depends only on the text, the options and the driver */
  GSList *aliases;       /* the open folders that the options name */
  GPtrArray *files;      /* each GFile that was sought as a header, present or not */
} GoclTranslationUnit;

/* Fails only past a limit. Waits for the disk. */
GoclTranslationUnit *gocl_translation_unit_new (const GoclUnitInput *input, GError **error);

/* A cacheable unit again, from its name, its text and its options. */
GoclTranslationUnit *
gocl_translation_unit_restore (const gchar *name, const gchar *text, const gchar *options);

GoclTranslationUnit *gocl_translation_unit_ref (GoclTranslationUnit *unit);
void gocl_translation_unit_unref (GoclTranslationUnit *unit);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GoclTranslationUnit, gocl_translation_unit_unref)

gboolean gocl_translation_unit_equal (const GoclTranslationUnit *unit,
                                      const GoclTranslationUnit *other);

/* Returns a compiler's @log with the files and lines that the user knows. */
gchar *gocl_translation_unit_translate_log (const GoclTranslationUnit *unit, const gchar *log);
