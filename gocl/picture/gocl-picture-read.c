/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Reads and waits.
 *
 * Cancelling one stops its kernels, but must not make any picture fail. So a call that can be cancelled
 * evaluates a copy of the expression. When it ends, each original that something else holds adopts the
 * storage of its copy, if that was computed. */

#include "gocl/api/memory/gocl-buffer-private.h"
#include "gocl/engine/gocl-slice.h"
#include "gocl/engine/gocl-task.h"
#include "gocl/engine/gocl-worker.h"
#include "gocl/picture/gocl-picture-private.h"
#include "gocl/util/gocl-lock.h"

typedef struct
{
  GoclContext *context;
  GHashTable *copies;   /* from an expression to its copy, and holds both */
  GoclCommand *command; /* the read or the wait, which is not issued at first */
} Request;

static void
request_free (Request *self)
{
  g_clear_pointer (&self->copies, g_hash_table_unref);
  g_clear_pointer (&self->command, gocl_command_unref);
  g_clear_object (&self->context);
  g_free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Request, request_free)

/* An operand with one reference is reached only once, and nothing else could use its value. */
static GoclExpr *
copy_recipe (Request *self, GoclScope *scope, GoclExpr *expr, gboolean is_shared)
{
  GoclExpr **operands = g_newa (GoclExpr *, expr->n_operands + 1);
  GoclExpr *copy = g_hash_table_lookup (self->copies, expr);

  if (copy != NULL || expr->n_operands == 0)
    return copy != NULL ? copy : expr;
  for (guint i = 0; i < expr->n_operands; i++)
    operands[i] = copy_recipe (self, scope, expr->operands[i],
                               !g_atomic_ref_count_compare (&expr->operands[i]->refs, 1));
  copy = gocl_expr_new_like (scope, expr, operands);
  if (is_shared)
    g_hash_table_insert (self->copies, gocl_expr_ref (expr), gocl_expr_ref (copy));
  return copy;
}

static gboolean
adopt (gpointer key, gpointer value, gpointer data G_GNUC_UNUSED)
{
  GoclExpr *original = key, *copy = value;

  if (original->kind == GOCL_EXPR_DATA)
    return TRUE;
  if (copy->kind != GOCL_EXPR_DATA)
    original->fused_in = copy->fused_in;
  else if (gocl_storage_get_producer (copy->storage) == NULL)
    gocl_expr_set_storage (original, copy->storage);
  return TRUE;
}

/* A cancelled kernel may have failed the command before the cancellation reached that. */
static void
request_end (Request *self, GCancellable *cancellable, GError **error)
{
  g_auto (GoclScope) scope = GOCL_SCOPE_INIT (NULL);

  if (self->copies != NULL && gocl_scope_enter (&scope, self->context))
    g_hash_table_foreach_remove (self->copies, adopt, NULL);
  if (*error != NULL && g_cancellable_is_cancelled (cancellable))
    {
      g_clear_error (error);
      g_cancellable_set_error_if_cancelled (cancellable, error);
    }
}

static GoclCommand *
new_wait (const GoclPictureValue *value, GoclScope *scope)
{
  GoclStorage *storage = gocl_expr_evaluate (scope, value->pixels);

  return storage != NULL ? gocl_storage_new_wait (storage) : NULL;
}

static GoclCommand *
new_read (const GoclPictureValue *value, GoclScope *scope, const GoclPictureLayout *layout)
{
  gsize size = gocl_picture_layout_get_size (layout);
  g_autoptr (GoclStorage) padded = NULL;
  g_autoptr (GoclBuffer) buffer = NULL;

  if (gocl_picture_layout_is_packed (layout))
    return gocl_expr_new_read (scope, gocl_picture_value_pack (value, scope, layout));

  /* Unlike the memory of an expression, that of a buffer starts as zeros. */
  buffer = gocl_buffer_new (scope->context, GOCL_BUFFER_FLAGS_READ_WRITE, size, &scope->error);
  if (buffer == NULL)
    return NULL;
  padded = gocl_storage_new_take (gocl_memory_ref (gocl_buffer_get_memory (buffer, NULL)));
  gocl_picture_value_store (value, scope, padded, layout);
  return gocl_expr_new_read (scope,
                             gocl_expr_new_data (scope, GOCL_ELEMENT (UINT8),
                                                 &(GoclShape){ 1, { (gint64) size } }, padded));
}

/* Issues the kernels. Returns them, or NULL on error. */
static GPtrArray *
issue (Request *self,
       GoclPicture *picture,
       gboolean is_read,
       const GoclPictureLayout *layout,
       gboolean may_cancel,
       GError **error)
{
  g_autoptr (GPtrArray) issued =
      g_ptr_array_new_with_free_func ((GDestroyNotify) gocl_command_unref);
  g_auto (GoclScope) scope = { .destination = error, .issued = issued };
  GoclPictureValue value;

  if (!gocl_picture_unwrap (picture, &scope, &value) ||
      (layout = gocl_picture_value_check_layout (&value, &scope, layout)) == NULL)
    return NULL;
  if (may_cancel)
    {
      self->context = g_object_ref (picture->context);
      self->copies = g_hash_table_new_full (NULL, NULL, (GDestroyNotify) gocl_expr_unref,
                                            (GDestroyNotify) gocl_expr_unref);
      value.pixels = copy_recipe (self, &scope, value.pixels, TRUE);
    }

  self->command = is_read ? new_read (&value, &scope, layout) : new_wait (&value, &scope);
  g_clear_pointer (&picture->commands, g_ptr_array_unref);
  picture->commands = g_ptr_array_ref (issued);
  return self->command != NULL ? g_steal_pointer (&issued) : NULL;
}

static Request *
request_new (GoclPicture *picture,
             gboolean is_read,
             const GoclPictureLayout *layout,
             GCancellable *cancellable)
{
  Request *self = g_new0 (Request, 1);
  GError *error = NULL;
  g_autoptr (GPtrArray) issued =
      issue (self, picture, is_read, layout, cancellable != NULL, &error);

  if (issued == NULL)
    self->command = gocl_command_new_invalid (error);
  for (guint i = 0; issued != NULL && i < issued->len; i++)
    gocl_command_cancel_with (issued->pdata[i], cancellable);
  return self;
}

static void
on_ended (GObject *picture, GAsyncResult *result, gpointer data)
{
  g_autoptr (GTask) task = data;
  Request *request = g_task_get_task_data (task);
  GError *error = NULL;

  gocl_command_finish (picture, on_ended, result, &error);
  request_end (request, g_task_get_cancellable (task), &error);
  if (error != NULL)
    g_task_return_error (task, error);
  else
    g_task_return_pointer (task, g_steal_pointer (&request->command->result),
                           (GDestroyNotify) g_bytes_unref);
}

/* Takes @request and @task. */
static void
request_run (Request *request, GTask *task)
{
  g_task_set_task_data (task, request, (GDestroyNotify) request_free);
  gocl_command_run_named (request->command, g_task_get_source_object (task), on_ended,
                          g_task_get_name (task), g_task_get_cancellable (task), on_ended, task);
}

/* The calling thread will block on the result, so it executes the brief kernels itself. */
static Request *
request_new_inline (GoclPicture *picture,
                    gboolean is_read,
                    const GoclPictureLayout *layout,
                    GCancellable *cancellable)
{
  Request *self;

  gocl_worker_begin_inline ();
  self = request_new (picture, is_read, layout, cancellable);
  gocl_worker_end_inline ();
  if (!is_read)
    self->command->flags |= GOCL_COMMAND_IS_SMALL;
  return self;
}

static gboolean
request_run_sync (Request *request, GCancellable *cancellable, GError **error)
{
  GError *failure = NULL;

  gocl_command_run_sync (request->command, cancellable, &failure);
  request_end (request, cancellable, &failure);
  if (failure == NULL)
    return TRUE;
  g_propagate_error (error, failure);
  return FALSE;
}

/**
 * gocl_picture_read:
 * @self: a picture
 * @layout: (nullable): a layout of the picture's size, or %NULL for its own format without padding
 * @cancellable: (nullable): a #GCancellable
 * @callback: (scope async): called when it has ended
 * @user_data: data for @callback
 *
 * Computes the pixels, if that is still to do, and brings them to the host in the format and
 * colorimetry of @layout. Padding is zero.
 *
 * The kernels get the priority of gocl_set_io_priority(). Cancelling stops them, and leaves the picture
 * usable.
 *
 * Since: 1.1
 */
void
gocl_picture_read (GoclPicture *self,
                   const GoclPictureLayout *layout,
                   GCancellable *cancellable,
                   GAsyncReadyCallback callback,
                   gpointer user_data)
{
  g_return_if_fail (GOCL_IS_PICTURE (self));

  request_run (
      request_new (self, TRUE, layout, cancellable),
      gocl_task_new (self, gocl_picture_read, G_STRFUNC, cancellable, callback, user_data));
}

/**
 * gocl_picture_read_finish:
 * @self: a picture
 * @result: the result given to the callback
 * @error: return location for an error
 *
 * Finishes gocl_picture_read().
 *
 * Returns: (transfer full): the pixels, or %NULL on error
 *
 * Since: 1.1
 */
GBytes *
gocl_picture_read_finish (GoclPicture *self, GAsyncResult *result, GError **error)
{
  return gocl_task_claim (self, gocl_picture_read, result, error)
             ? g_task_propagate_pointer (G_TASK (result), error)
             : NULL;
}

/**
 * gocl_picture_read_sync:
 * @self: a picture
 * @layout: (nullable): a layout of the picture's size, or %NULL for its own format without padding
 * @cancellable: (nullable): a #GCancellable
 * @error: return location for an error
 *
 * The blocking form of gocl_picture_read().
 *
 * Returns: (transfer full): the pixels, or %NULL on error
 *
 * Since: 1.1
 */
GBytes *
gocl_picture_read_sync (GoclPicture *self,
                        const GoclPictureLayout *layout,
                        GCancellable *cancellable,
                        GError **error)
{
  g_autoptr (Request) request = request_new_inline (self, TRUE, layout, cancellable);

  return request_run_sync (request, cancellable, error)
             ? g_steal_pointer (&request->command->result)
             : NULL;
}

/**
 * gocl_picture_wait:
 * @self: a picture
 * @cancellable: (nullable): a #GCancellable
 * @callback: (scope async): called when it has ended
 * @user_data: data for @callback
 *
 * Computes the pixels as gocl_picture_read() does, but leaves them on the device.
 *
 * Since: 1.1
 */
void
gocl_picture_wait (GoclPicture *self,
                   GCancellable *cancellable,
                   GAsyncReadyCallback callback,
                   gpointer user_data)
{
  g_return_if_fail (GOCL_IS_PICTURE (self));

  request_run (
      request_new (self, FALSE, NULL, cancellable),
      gocl_task_new (self, gocl_picture_wait, G_STRFUNC, cancellable, callback, user_data));
}

/**
 * gocl_picture_wait_finish:
 * @self: a picture
 * @result: the result given to the callback
 * @error: return location for an error
 *
 * Finishes gocl_picture_wait().
 *
 * Returns: whether the pixels are there
 *
 * Since: 1.1
 */
gboolean
gocl_picture_wait_finish (GoclPicture *self, GAsyncResult *result, GError **error)
{
  gboolean succeeded;

  if (!gocl_task_claim (self, gocl_picture_wait, result, error))
    return FALSE;
  succeeded = !g_task_had_error (G_TASK (result));
  g_task_propagate_pointer (G_TASK (result), error);
  return succeeded;
}

/**
 * gocl_picture_wait_sync:
 * @self: a picture
 * @cancellable: (nullable): a #GCancellable
 * @error: return location for an error
 *
 * The blocking form of gocl_picture_wait().
 *
 * Returns: whether the pixels are there
 *
 * Since: 1.1
 */
gboolean
gocl_picture_wait_sync (GoclPicture *self, GCancellable *cancellable, GError **error)
{
  g_autoptr (Request) request = request_new_inline (self, FALSE, NULL, cancellable);

  return request_run_sync (request, cancellable, error);
}

/**
 * gocl_picture_get_progress:
 * @self: a picture
 *
 * Estimates how much of the work of the last read or wait on this picture is done.
 *
 * Returns: a share from 0 to 1
 *
 * Since: 1.1
 */
gdouble
gocl_picture_get_progress (GoclPicture *self)
{
  g_auto (GoclScope) scope = GOCL_SCOPE_INIT (NULL);
  gdouble done = 0, total = 0;

  if (!gocl_picture_unwrap (self, &scope, &(GoclPictureValue){ 0 }) || self->commands == NULL)
    return 0;
  gocl_lock ();
  for (guint i = 0; i < self->commands->len; i++)
    {
      GoclCommand *command = self->commands->pdata[i];
      gdouble n_steps = (gdouble) MAX (command->n_steps, 1);

      done += gocl_slice_get_progress_locked (command) * n_steps;
      total += n_steps;
    }
  gocl_unlock ();
  return total > 0 ? done / total : 1;
}
