/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Loading lookup tables, on a job thread. */

#include "gocl/engine/gocl-task.h"
#include "gocl/picture/gocl-cube.h"
#include "gocl/picture/gocl-picture-private.h"
#include "gocl/tensor/gocl-tensor-private.h"

static GoclTensor *
load_cube (GoclContext *context, GFile *file, GCancellable *cancellable, GError **error)
{
  g_autoptr (GFileInputStream) stream = g_file_read (file, cancellable, error);
  g_autofree gchar *name = g_file_get_parse_name (file);
  g_autoptr (GBytes) colors = NULL;
  guint side;

  /* GIO's own message names the file. */
  if (stream == NULL)
    return NULL;
  colors = gocl_cube_read (G_INPUT_STREAM (stream), &side, cancellable, error);
  if (colors != NULL)
    return gocl_tensor_new_from_bytes (context, GOCL_DTYPE_FLOAT32,
                                       (gint64[]){ side, side, side, 3 }, 4, colors, error);
  g_prefix_error (error, "Cannot load %s: ", name);
  return NULL;
}

/**
 * gocl_picture_load_lut:
 * @context: a context
 * @file: a 3D lookup table in the .cube format
 * @cancellable: (nullable): a #GCancellable
 * @callback: (scope async): called when it has ended
 * @user_data: data for @callback
 *
 * Reads a table for gocl_picture_lut(). It may have 2 to 256 entries along each side, and its inputs
 * must range from 0 to 1. An error names the file and the line.
 *
 * Since: 1.1
 */
void
gocl_picture_load_lut (GoclContext *context,
                       GFile *file,
                       GCancellable *cancellable,
                       GAsyncReadyCallback callback,
                       gpointer user_data)
{
  g_autoptr (GoclCommand) command = NULL;

  g_return_if_fail (GOCL_IS_CONTEXT (context));
  g_return_if_fail (G_IS_FILE (file));

  command = gocl_tensor_new_load (load_cube, context, file, cancellable);
  gocl_command_run_async (command, NULL, gocl_picture_load_lut, cancellable, callback, user_data);
}

/**
 * gocl_picture_load_lut_finish:
 * @result: the result given to the callback
 * @error: return location for an error
 *
 * Finishes gocl_picture_load_lut().
 *
 * Returns: (transfer full): a float32 tensor of the shape (n, n, n, 3), whose first three axes are the
 *   old blue, green and red, or %NULL on error
 *
 * Since: 1.1
 */
GoclTensor *
gocl_picture_load_lut_finish (GAsyncResult *result, GError **error)
{
  GoclCommand *command = gocl_command_finish (NULL, gocl_picture_load_lut, result, error);

  return command != NULL ? g_steal_pointer (&command->result) : NULL;
}

/**
 * gocl_picture_load_lut_sync:
 * @context: a context
 * @file: a 3D lookup table in the .cube format
 * @cancellable: (nullable): a #GCancellable
 * @error: return location for an error
 *
 * The blocking form of gocl_picture_load_lut().
 *
 * Returns: (transfer full): the table, or %NULL on error
 *
 * Since: 1.1
 */
GoclTensor *
gocl_picture_load_lut_sync (GoclContext *context,
                            GFile *file,
                            GCancellable *cancellable,
                            GError **error)
{
  g_autoptr (GoclCommand) command = NULL;

  g_return_val_if_fail (GOCL_IS_CONTEXT (context), NULL);
  g_return_val_if_fail (G_IS_FILE (file), NULL);

  command = gocl_tensor_new_load (load_cube, context, file, cancellable);
  return gocl_command_run_sync (command, cancellable, error) ? g_steal_pointer (&command->result)
                                                             : NULL;
}
