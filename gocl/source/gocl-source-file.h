/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Finds and reads source files. Those calls wait for the disk. */

#pragma once

#include <gio/gio.h>

const gchar *gocl_source_skip_mark (const gchar *text);

/* @text without a byte order mark, and with every line break as LF. */
gchar *gocl_source_normalize (const gchar *text);

gboolean gocl_source_check_size (const gchar *name, gsize size, GError **error);

/* The normalized content of @file. */
gchar *gocl_source_load (GFile *file, GError **error);

/* A location is a path, or a resource:// or file:// URI. A relative one starts from @directory,
 * or from the working directory if there is none. The last call does not touch the disk. */
GFile *gocl_source_locate (const gchar *location);
GFile *gocl_source_locate_from (const gchar *directory, const gchar *location);
gchar *gocl_source_make_absolute (const gchar *directory, const gchar *location);

/* The folders to search, as GFile: @paths, GOCL_KERNEL_PATH and the installed kernels. A NULL @paths
 * stands for "." alone. Relative ones start from @directory, as above. */
GPtrArray *gocl_source_list_folders (const gchar *directory, const gchar *const *paths);

/* Looks for @name in @folders, unless it is absolute. Adds each GFile that it tries to @tried.
 * The error lists them. @id is the same for all paths to one file. @index is set to that of the
 * folder, unless @name is absolute. Both may be NULL. */
GFile *gocl_source_find (const gchar *name,
                         GPtrArray *folders,
                         GPtrArray *tried,
                         gchar **id,
                         guint *index,
                         GError **error);
