/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "config.h"

#include "outputs.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct
{
  gchar *path;
  gchar *draft; /* NULL unless it exists */
} Output;

static void
free_output (gpointer data)
{
  Output *output = data;

  if (output->draft != NULL)
    g_unlink (output->draft);
  g_free (output->draft);
  g_free (output->path);
  g_free (output);
}

GPtrArray *
outputs_new (void)
{
  return g_ptr_array_new_with_free_func (free_output);
}

static gboolean
refuse (const gchar *path, const gchar *cause, GError **error)
{
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, "Cannot write %s: %s", path, cause);
  return FALSE;
}

/* Like realpath(), also for a file that is yet to be made, or a link to one. */
static gchar *
resolve (const gchar *path)
{
  g_autofree gchar *parent = g_path_get_dirname (path);
  g_autofree gchar *name = g_path_get_basename (path);
  g_autofree gchar *target = g_file_read_link (path, NULL);
  g_autofree gchar *folder = NULL;
  g_autofree gchar *next = NULL;
  gchar *real = realpath (path, NULL);

  if (real != NULL || errno != ENOENT || *path == '\0' ||
      (folder = realpath (parent, NULL)) == NULL)
    return real;
  if (target == NULL)
    return g_build_filename (folder, name, NULL);
  next = g_build_filename (g_path_is_absolute (target) ? "" : folder, target, NULL);
  return resolve (next);
}

gboolean
outputs_prepare (GPtrArray *outputs, const gchar *path, GBytes *content, GError **error)
{
  Output *output = g_new0 (Output, 1);
  g_autofree gchar *draft = NULL;
  GStatBuf old;
  gboolean exists = g_stat (path, &old) == 0;
  gint fd;

  /* A link goes on pointing to the file. */
  output->path = resolve (path);
  g_ptr_array_add (outputs, output);
  if (exists && !S_ISREG (old.st_mode))
    return refuse (path, "it is not a regular file", error);
  if (output->path == NULL || (exists && g_access (path, W_OK) != 0))
    return refuse (path, g_strerror (errno), error);
  /* As in "-o x=/dev/stdout >>log", where replacing the file would lose the log. */
  if (tool_is_open_as (path, STDOUT_FILENO) || tool_is_open_as (path, STDERR_FILENO))
    return refuse (path, "the command prints to it", error);
  for (guint i = 0; i + 1 < outputs->len; i++)
    if (g_str_equal (((Output *) outputs->pdata[i])->path, output->path))
      return refuse (path, "two outputs name it", error);

  draft = g_strconcat (output->path, ".XXXXXX", NULL);
  fd = g_mkstemp_full (draft, O_WRONLY | O_CLOEXEC, 0666);
  if (fd < 0)
    return refuse (path, g_strerror (errno), error);
  if (exists)
    fchmod (fd, old.st_mode & 0777);
  close (fd);
  output->draft = g_steal_pointer (&draft);
  return g_file_set_contents_full (output->draft, g_bytes_get_data (content, NULL),
                                   (gssize) g_bytes_get_size (content), G_FILE_SET_CONTENTS_DURABLE,
                                   0666, error);
}

gboolean
outputs_prepare_tensor (GPtrArray *outputs, const gchar *path, GoclTensor *tensor, GError **error)
{
  g_autoptr (GBytes) nothing = g_bytes_new_static ("", 0);
  g_autoptr (GFile) draft = NULL;

  if (!outputs_prepare (outputs, path, nothing, error))
    return FALSE;
  draft = g_file_new_for_path (((Output *) outputs->pdata[outputs->len - 1])->draft);
  return gocl_tensor_save_sync (tensor, draft, NULL, error);
}

gboolean
outputs_commit (GPtrArray *outputs, GError **error)
{
  for (guint i = 0; i < outputs->len; i++)
    {
      Output *output = outputs->pdata[i];

      if (g_rename (output->draft, output->path) != 0)
        return refuse (output->path, g_strerror (errno), error);
      g_clear_pointer (&output->draft, g_free);
    }
  return TRUE;
}
