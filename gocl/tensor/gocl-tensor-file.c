/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Loading and saving tensors, on a job thread. */

#include "gocl/api/core/gocl-context-private.h"
#include "gocl/engine/gocl-host-job.h"
#include "gocl/engine/gocl-scheduler.h"
#include "gocl/engine/gocl-task.h"
#include "gocl/tensor/gocl-npy.h"
#include "gocl/tensor/gocl-tensor-private.h"

typedef struct
{
  GFile *file;
  GCancellable *cancellable;
  GoclContext *context; /* of a load */
  GoclTensorLoadFunc load;
  GoclCommand *read; /* of a save, which gives the bytes of @npy */
  GoclNpy npy;
} Request;

static Request *
new_request (GFile *file, GCancellable *cancellable)
{
  Request *request = g_new0 (Request, 1);

  request->file = g_object_ref (file);
  g_set_object (&request->cancellable, cancellable);
  return request;
}

static void
free_request (gpointer data)
{
  Request *request = data;

  g_object_unref (request->file);
  g_clear_object (&request->cancellable);
  g_clear_object (&request->context);
  g_clear_pointer (&request->read, gocl_command_unref);
  g_free (request);
}

/* A file in Fortran's order is the transpose of one in C's. */
static GoclTensor *
upload (GoclContext *context, const GoclNpy *npy, GError **error)
{
  g_autoptr (GoclTensor) stored = NULL;
  GoclShape shape = npy->shape;

  for (guint axis = 0; npy->is_column_major && axis < shape.rank; axis++)
    shape.lengths[axis] = npy->shape.lengths[shape.rank - 1 - axis];
  stored = gocl_tensor_new_from_bytes (context, npy->element->dtype, shape.lengths, shape.rank,
                                       npy->bytes, error);
  if (stored == NULL || !npy->is_column_major)
    return g_steal_pointer (&stored);
  return gocl_tensor_transpose (stored, NULL, 0, error);
}

static GoclTensor *
load_npy (GoclContext *context, GFile *file, GCancellable *cancellable, GError **error)
{
  GoclContextState *state = gocl_context_get_state (context, error);
  GoclNpy *npy =
      state != NULL ? gocl_npy_load (file, state->max_allocation_size, cancellable, error) : NULL;
  GoclTensor *tensor = npy != NULL ? upload (context, npy, error) : NULL;

  g_clear_pointer (&npy, gocl_npy_free);
  return tensor;
}

static gpointer
load_in_thread (gpointer data, GError **error)
{
  Request *request = data;

  return request->load (request->context, request->file, request->cancellable, error);
}

GoclCommand *
gocl_tensor_new_load (GoclTensorLoadFunc load,
                      GoclContext *context,
                      GFile *file,
                      GCancellable *cancellable)
{
  Request *request = new_request (file, cancellable);

  request->context = g_object_ref (context);
  request->load = load;
  return gocl_host_job_new (load_in_thread, request, free_request, g_object_unref);
}

/**
 * gocl_tensor_load:
 * @context: a context
 * @file: the file
 * @cancellable: (nullable): a #GCancellable
 * @callback: (scope async): called when it has ended
 * @user_data: data for @callback
 *
 * Reads a tensor from one of NumPy's .npy files, in either byte order, and in C's or Fortran's
 * order of axes.
 *
 * Since: 1.1
 */
void
gocl_tensor_load (GoclContext *context,
                  GFile *file,
                  GCancellable *cancellable,
                  GAsyncReadyCallback callback,
                  gpointer user_data)
{
  g_autoptr (GoclCommand) command = NULL;

  g_return_if_fail (GOCL_IS_CONTEXT (context));
  g_return_if_fail (G_IS_FILE (file));

  command = gocl_tensor_new_load (load_npy, context, file, cancellable);
  gocl_command_run_async (command, NULL, gocl_tensor_load, cancellable, callback, user_data);
}

/**
 * gocl_tensor_load_finish:
 * @result: the result given to the callback
 * @error: return location for an error
 *
 * Finishes gocl_tensor_load().
 *
 * Returns: (transfer full): the tensor, or %NULL on error
 *
 * Since: 1.1
 */
GoclTensor *
gocl_tensor_load_finish (GAsyncResult *result, GError **error)
{
  GoclCommand *command = gocl_command_finish (NULL, gocl_tensor_load, result, error);

  return command != NULL ? g_steal_pointer (&command->result) : NULL;
}

/**
 * gocl_tensor_load_sync:
 * @context: a context
 * @file: the file
 * @cancellable: (nullable): a #GCancellable
 * @error: return location for an error
 *
 * The blocking form of gocl_tensor_load().
 *
 * Returns: (transfer full): the tensor, or %NULL on error
 *
 * Since: 1.1
 */
GoclTensor *
gocl_tensor_load_sync (GoclContext *context, GFile *file, GCancellable *cancellable, GError **error)
{
  g_autoptr (GoclCommand) command = NULL;

  g_return_val_if_fail (GOCL_IS_CONTEXT (context), NULL);
  g_return_val_if_fail (G_IS_FILE (file), NULL);

  command = gocl_tensor_new_load (load_npy, context, file, cancellable);
  return gocl_command_run_sync (command, cancellable, error) ? g_steal_pointer (&command->result)
                                                             : NULL;
}

static gpointer
save_in_thread (gpointer data, GError **error)
{
  Request *request = data;

  request->npy.bytes = request->read->result;
  return gocl_npy_save (&request->npy, request->file, request->cancellable, error)
             ? g_object_ref (request->file)
             : NULL;
}

static GoclCommand *
new_save (GoclTensor *self, GFile *file, GCancellable *cancellable)
{
  GError *error = NULL;
  g_autoptr (GoclCommand) read = gocl_tensor_new_read (self, &error);
  Request *request;
  GoclCommand *job;

  if (read == NULL || !gocl_scheduler_submit (read, NULL, 0, GOCL_SUBMIT_DEFAULT, &error))
    return gocl_command_new_invalid (error);

  request = new_request (file, cancellable);
  request->read = gocl_command_ref (read);
  request->npy = (GoclNpy){ .element = self->element, .shape = self->shape };
  job = gocl_host_job_new (save_in_thread, request, free_request, g_object_unref);
  job->prerequisite = g_steal_pointer (&read);
  return job;
}

/**
 * gocl_tensor_save:
 * @self: a tensor
 * @file: the file
 * @cancellable: (nullable): a #GCancellable
 * @callback: (scope async): called when it has ended
 * @user_data: data for @callback
 *
 * Writes the tensor as one of NumPy's .npy files. A file that exists is replaced only if all goes
 * well.
 *
 * Since: 1.1
 */
void
gocl_tensor_save (GoclTensor *self,
                  GFile *file,
                  GCancellable *cancellable,
                  GAsyncReadyCallback callback,
                  gpointer user_data)
{
  g_autoptr (GoclCommand) command = NULL;

  g_return_if_fail (GOCL_IS_TENSOR (self));
  g_return_if_fail (G_IS_FILE (file));

  command = new_save (self, file, cancellable);
  gocl_command_run_async (command, self, gocl_tensor_save, cancellable, callback, user_data);
}

/**
 * gocl_tensor_save_finish:
 * @self: a tensor
 * @result: the result given to the callback
 * @error: return location for an error
 *
 * Finishes gocl_tensor_save().
 *
 * Returns: whether it succeeded
 *
 * Since: 1.1
 */
gboolean
gocl_tensor_save_finish (GoclTensor *self, GAsyncResult *result, GError **error)
{
  return gocl_command_finish (self, gocl_tensor_save, result, error) != NULL;
}

/**
 * gocl_tensor_save_sync:
 * @self: a tensor
 * @file: the file
 * @cancellable: (nullable): a #GCancellable
 * @error: return location for an error
 *
 * The blocking form of gocl_tensor_save().
 *
 * Returns: whether it succeeded
 *
 * Since: 1.1
 */
gboolean
gocl_tensor_save_sync (GoclTensor *self, GFile *file, GCancellable *cancellable, GError **error)
{
  g_autoptr (GoclCommand) command = NULL;

  g_return_val_if_fail (GOCL_IS_TENSOR (self), FALSE);
  g_return_val_if_fail (G_IS_FILE (file), FALSE);

  command = new_save (self, file, cancellable);
  return gocl_command_run_sync (command, cancellable, error);
}
