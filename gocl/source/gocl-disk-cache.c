/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "config.h"

#include "gocl/source/gocl-disk-cache.h"

#include "gocl/source/gocl-binary-envelope.h"
#include "gocl/source/gocl-source-limits.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>
#include <utime.h>

#define KEY_LENGTH 64

typedef struct
{
  gchar *path;
  guint64 size;
  gint64 time;
  gboolean is_whole; /* not a temporary file of a writer */
} Entry;

gboolean
gocl_disk_cache_is_enabled (void)
{
  return g_strcmp0 (g_getenv ("GOCL_CACHE"), "0") != 0;
}

gchar *
gocl_disk_cache_dup_path (void)
{
  return g_build_filename (g_get_user_cache_dir (), "gocl", NULL);
}

static gchar *
dup_entry_path (const gchar *name)
{
  g_autofree gchar *folder = gocl_disk_cache_dup_path ();

  return g_build_filename (folder, name, NULL);
}

guint64
gocl_disk_cache_get_max_size (void)
{
  const gchar *text = g_getenv ("GOCL_CACHE_SIZE");
  guint64 size;

  if (text == NULL || !g_ascii_string_to_unsigned (text, 10, 0, G_MAXUINT32, &size, NULL))
    size = GOCL_DEFAULT_CACHE_SIZE;
  return size << 20;
}

gchar *
gocl_disk_cache_make_key (const gchar *const *parts)
{
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_SHA256);

  for (; *parts != NULL; parts++)
    g_checksum_update (checksum, (const guchar *) *parts, (gssize) strlen (*parts) + 1);
  return g_strdup (g_checksum_get_string (checksum));
}

GVariant *
gocl_disk_cache_read (const gchar *key, const GVariantType *type)
{
  g_autofree gchar *path = dup_entry_path (key);
  g_autoptr (GBytes) bytes = NULL;
  g_autoptr (GVariant) entry = NULL;
  g_autoptr (GVariant) value = NULL;
  const gchar *stored_key;
  gchar *data;
  gsize size;

  if (!g_file_get_contents (path, &data, &size, NULL))
    return NULL;
  bytes = g_bytes_new_take (data, size);
  entry = gocl_binary_envelope_unwrap (bytes, G_VARIANT_TYPE ("(sv)"), NULL);
  if (entry == NULL)
    return NULL;

  g_variant_get (entry, "(&sv)", &stored_key, &value);
  if (strcmp (stored_key, key) != 0 || !g_variant_is_of_type (value, type))
    return NULL;
  g_utime (path, NULL);
  return g_steal_pointer (&value);
}

gboolean
gocl_disk_cache_prepare (void)
{
  g_autofree gchar *folder = gocl_disk_cache_dup_path ();

  return g_mkdir_with_parents (folder, 0700) == 0 && g_access (folder, W_OK) == 0;
}

static void
clear_entry (gpointer data)
{
  g_free (((Entry *) data)->path);
}

static gint
newest_first (gconstpointer a, gconstpointer b)
{
  const Entry *first = a, *second = b;

  return (first->time < second->time) - (first->time > second->time);
}

/* What a killed writer has left begins with a key too, so it ages out like an entry. */
static GArray *
list_entries (GError **error)
{
  g_autofree gchar *folder = gocl_disk_cache_dup_path ();
  g_autoptr (GArray) entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  g_autoptr (GDir) dir = NULL;
  const gchar *name;

  g_array_set_clear_func (entries, clear_entry);
  if (!g_file_test (folder, G_FILE_TEST_EXISTS))
    return g_steal_pointer (&entries);
  dir = g_dir_open (folder, 0, error);
  if (dir == NULL)
    return NULL;

  while ((name = g_dir_read_name (dir)) != NULL)
    {
      g_autofree gchar *path = g_build_filename (folder, name, NULL);
      GStatBuf status;

      if (strspn (name, "0123456789abcdef") == KEY_LENGTH && g_lstat (path, &status) == 0)
        {
          Entry entry = { g_steal_pointer (&path), status.st_size,
                          status.st_mtim.tv_sec * G_USEC_PER_SEC + status.st_mtim.tv_nsec / 1000,
                          name[KEY_LENGTH] == '\0' };

          g_array_append_val (entries, entry);
        }
    }
  g_array_sort (entries, newest_first);
  return g_steal_pointer (&entries);
}

/* Keeps the newest entries that take less than @room. */
static gboolean
trim (guint64 room, GError **error)
{
  g_autoptr (GArray) entries = list_entries (error);
  guint64 size = 0;

  for (guint i = 0; entries != NULL && i < entries->len; i++)
    {
      Entry *entry = &g_array_index (entries, Entry, i);

      size += entry->size;
      if (size >= room && g_remove (entry->path) != 0 && errno != ENOENT)
        {
          int code = errno;
          g_autofree gchar *name = g_filename_display_name (entry->path);

          g_set_error (error, G_FILE_ERROR, g_file_error_from_errno (code),
                       "Could not remove %s: %s", name, g_strerror (code));
          return FALSE;
        }
    }
  return entries != NULL;
}

void
gocl_disk_cache_write (const gchar *key, GVariant *value)
{
  g_autoptr (GVariant) entry = g_variant_ref_sink (g_variant_new ("(sv)", key, value));
  g_autoptr (GBytes) bytes = gocl_binary_envelope_wrap (entry);
  g_autofree gchar *path = dup_entry_path (key);
  gsize size = g_bytes_get_size (bytes);

  if (size < gocl_disk_cache_get_max_size () && gocl_disk_cache_prepare ())
    g_file_set_contents_full (path, g_bytes_get_data (bytes, NULL), (gssize) size,
                              G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING,
                              0600, NULL);
  trim (gocl_disk_cache_get_max_size (), NULL);
}

gboolean
gocl_disk_cache_measure (guint *n_entries, guint64 *size, GError **error)
{
  g_autoptr (GArray) entries = list_entries (error);

  *n_entries = 0;
  *size = 0;
  for (guint i = 0; entries != NULL && i < entries->len; i++)
    {
      *n_entries += g_array_index (entries, Entry, i).is_whole;
      *size += g_array_index (entries, Entry, i).size;
    }
  return entries != NULL;
}

gboolean
gocl_disk_cache_clear (GError **error)
{
  return trim (0, error);
}
