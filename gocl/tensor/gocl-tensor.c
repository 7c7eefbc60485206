/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The handle, and the ways to get a tensor's elements out. */

#include "gocl/api/core/gocl-error-private.h"
#include "gocl/api/program/gocl-argument-convert.h"
#include "gocl/array/gocl-array-private.h"
#include "gocl/engine/gocl-task.h"
#include "gocl/engine/gocl-worker.h"
#include "gocl/tensor/gocl-tensor-private.h"

/* A read of so many bytes ends long before a user could notice that Ctrl-C has to wait for it. */
#define MAX_SMALL_READ 65536

/**
 * GoclTensor:
 *
 * An n-dimensional value on a device, with the types and the broadcasting of NumPy.
 *
 * Operations return at once. Element-wise steps and views only build an expression, which becomes one
 * kernel when its elements are needed. A wrong shape, axis or type is an error at the call. A failure
 * on the device makes each read of what depends on it fail with %GOCL_ERROR_DEPENDENCY.
 *
 * No operation changes the value of another tensor: a slice of a tensor keeps its elements when the
 * tensor is assigned to. See [Tensors](tensors.html).
 *
 * Since: 1.1
 */
G_DEFINE_FINAL_TYPE (GoclTensor, gocl_tensor, G_TYPE_OBJECT)

static void
gocl_tensor_finalize (GObject *object)
{
  GoclTensor *self = GOCL_TENSOR (object);

  g_clear_pointer (&self->expr, gocl_expr_unref);
  g_clear_object (&self->context);
  G_OBJECT_CLASS (gocl_tensor_parent_class)->finalize (object);
}

/* Takes @memory. */
static GoclBuffer *
new_buffer (GoclTensor *self, GoclMemory *memory)
{
  GoclBuffer *buffer = gocl_buffer_new_take (self->context, memory);

  gocl_buffer_set_scalar (buffer, gocl_element_get_buffer_type (self->element));
  return buffer;
}

/* A launch does not wait for the producer, so it would miss a failure that has been reported. */
static gboolean
check_not_failed (GoclStorage *storage, GoclScope *scope)
{
  GoclCommand *producer = gocl_storage_get_producer (storage);

  return producer == NULL || !gocl_command_is_published (producer) || producer->failure == NULL ||
         gocl_scope_fail (scope, GOCL_ERROR_DEPENDENCY,
                          "the tensor depends on an operation that failed: %s",
                          producer->failure->cause->message);
}

static gboolean
check_parameter (GoclTensor *self, const GoclParameter *parameter, GError **error)
{
  const GoclScalar *scalar = gocl_element_get_buffer_type (self->element);
  g_autoptr (GoclDataType) element = gocl_data_type_new_number ((GoclNumberType){ scalar, 1 });
  GoclData data = { "tensor", element, 0, self->element->size };

  if (self->shape.rank > 1)
    data.row_length = (gsize) self->shape.lengths[self->shape.rank - 1] * data.size / scalar->size;
  for (guint i = 0; i < self->shape.rank; i++)
    data.size *= (gsize) self->shape.lengths[i];
  return gocl_data_check_numbers (&data, parameter->data_type, error);
}

/* A kernel that may write gets memory that no other value shares. */
static GoclBuffer *
lend_to_kernel (GObject *object, const GoclArgumentTarget *target, GError **error)
{
  g_auto (GoclScope) scope = GOCL_SCOPE_INIT (error);
  GoclTensor *self = GOCL_TENSOR (object);
  GoclExpr *x = gocl_tensor_unwrap (self, &scope);
  gboolean may_write = !target->parameter->is_const;
  GoclStorage *storage;

  if (x == NULL || !check_parameter (self, target->parameter, &scope.error))
    return NULL;
  if (may_write && target->is_kept)
    gocl_scope_invalid (&scope, "the kernel may write the tensor, so pass it in the call itself, "
                                "or declare the pointer const");
  storage = may_write && x->recording == NULL ? gocl_tensor_unshare (self, &scope, NULL)
                                              : gocl_expr_evaluate (&scope, x);
  if (storage == NULL || !gocl_storage_check_real (storage, &scope, "A launch of your own kernel"))
    return NULL;
  if (!check_not_failed (storage, &scope))
    return NULL;
  storage->is_lent |= target->is_kept;
  return new_buffer (self, gocl_memory_ref (storage->memory));
}

static void
gocl_tensor_class_init (GoclTensorClass *klass)
{
  static const GoclLendFunc lend = lend_to_kernel;

  gocl_argument_register_class (G_TYPE_FROM_CLASS (klass), &lend);
  G_OBJECT_CLASS (klass)->finalize = gocl_tensor_finalize;
}

static void
gocl_tensor_init (GoclTensor *self G_GNUC_UNUSED)
{
}

GoclExpr *
gocl_tensor_unwrap (GoclTensor *self, GoclScope *scope)
{
  if (!GOCL_IS_TENSOR (self))
    gocl_scope_invalid (scope, "An operand is not a tensor");
  else if (self->context == NULL)
    gocl_error_not_constructed (self, "gocl_tensor_new_full", gocl_scope_get_error (scope));
  else if (gocl_scope_enter (scope, self->context) && self->expr == NULL)
    gocl_scope_invalid (scope, "The tensor is closed");
  return scope->error == NULL ? self->expr : NULL;
}

GoclTensor *
gocl_tensor_wrap (GoclScope *scope, GoclExpr *expr)
{
  GoclTensor *self;

  if (scope->error != NULL)
    return NULL;
  self = g_object_new (GOCL_TYPE_TENSOR, NULL);
  self->context = g_object_ref (scope->context);
  self->element = expr->element;
  self->shape = expr->shape;
  self->expr = gocl_expr_ref (expr);
  return self;
}

GPtrArray *
gocl_tensor_wrap_all (GoclScope *scope, GoclExpr *const *exprs, guint n_exprs)
{
  GPtrArray *tensors = scope->error == NULL ? g_ptr_array_new_full (n_exprs, g_object_unref) : NULL;

  for (guint i = 0; tensors != NULL && i < n_exprs; i++)
    g_ptr_array_add (tensors, gocl_tensor_wrap (scope, exprs[i]));
  return tensors;
}

gboolean
gocl_tensor_set_expr (GoclTensor *self, GoclScope *scope, GoclExpr *expr)
{
  if (scope->error != NULL)
    return FALSE;
  gocl_expr_ref (expr);
  gocl_expr_unref (self->expr);
  self->expr = expr;
  return TRUE;
}

gboolean
gocl_tensor_is_unshared (GoclTensor *self)
{
  return self->expr->kind == GOCL_EXPR_DATA && g_atomic_ref_count_compare (&self->expr->refs, 1) &&
         gocl_storage_is_unshared (self->expr->storage);
}

GoclStorage *
gocl_tensor_unshare (GoclTensor *self, GoclScope *scope, GoclRecording *recording)
{
  GoclStorage *storage = gocl_expr_evaluate (scope, self->expr);
  g_autoptr (GoclStorage) copy = NULL;

  /* Each replay must start from the same content, so it never writes what was made outside it. */
  if (storage == NULL ||
      (gocl_tensor_is_unshared (self) && (recording == NULL || storage->recording != NULL)))
    return storage;

  copy = gocl_storage_copy (storage, scope, recording);
  return gocl_tensor_set_expr (self, scope,
                               gocl_expr_new_data (scope, self->element, &self->shape, copy))
             ? self->expr->storage
             : NULL;
}

/**
 * gocl_tensor_copy:
 * @self: a tensor
 * @error: return location for an error
 *
 * Makes another handle with the same value. This copies no elements until one of the two is
 * assigned to.
 *
 * Returns: (transfer full): the tensor, or %NULL on error
 *
 * Since: 1.1
 */
GoclTensor *
gocl_tensor_copy (GoclTensor *self, GError **error)
{
  g_auto (GoclScope) scope = GOCL_SCOPE_INIT (error);

  return gocl_tensor_wrap (&scope, gocl_tensor_unwrap (self, &scope));
}

/**
 * gocl_tensor_get_context:
 * @self: a tensor
 *
 * Gets the context that the tensor lives in.
 *
 * Returns: (transfer none): the context
 *
 * Since: 1.1
 */
GoclContext *
gocl_tensor_get_context (GoclTensor *self)
{
  g_return_val_if_fail (GOCL_IS_TENSOR (self), NULL);

  return self->context;
}

/**
 * gocl_tensor_get_dtype:
 * @self: a tensor
 *
 * Gets the type of the elements, which never changes.
 *
 * Returns: the type
 *
 * Since: 1.1
 */
GoclDtype
gocl_tensor_get_dtype (GoclTensor *self)
{
  g_return_val_if_fail (GOCL_IS_TENSOR (self), GOCL_DTYPE_AUTO);

  return self->element != NULL ? self->element->dtype : GOCL_DTYPE_AUTO;
}

/**
 * gocl_tensor_get_rank:
 * @self: a tensor
 *
 * Counts the axes. A tensor without any has one element.
 *
 * Returns: the number of axes, at most 32
 *
 * Since: 1.1
 */
gsize
gocl_tensor_get_rank (GoclTensor *self)
{
  g_return_val_if_fail (GOCL_IS_TENSOR (self), 0);

  return self->shape.rank;
}

/**
 * gocl_tensor_get_shape:
 * @self: a tensor
 * @rank: (out) (optional): return location for the number of axes
 *
 * Gets the length of each axis, which never changes.
 *
 * Returns: (array length=rank) (transfer none): the lengths
 *
 * Since: 1.1
 */
const gint64 *
gocl_tensor_get_shape (GoclTensor *self, gsize *rank)
{
  g_return_val_if_fail (GOCL_IS_TENSOR (self), NULL);

  if (rank != NULL)
    *rank = self->shape.rank;
  return self->shape.lengths;
}

/**
 * gocl_tensor_get_size:
 * @self: a tensor
 *
 * Counts the elements.
 *
 * Returns: the product of the lengths of the axes
 *
 * Since: 1.1
 */
gint64
gocl_tensor_get_size (GoclTensor *self)
{
  g_return_val_if_fail (GOCL_IS_TENSOR (self), 0);

  return gocl_shape_get_size (&self->shape);
}

/**
 * gocl_tensor_close:
 * @self: a tensor
 *
 * Drops the value of this handle without waiting for a garbage collector, so that its memory can be
 * freed. Tensors that were computed from it keep working, and further operations on it fail.
 *
 * Since: 1.1
 */
void
gocl_tensor_close (GoclTensor *self)
{
  g_auto (GoclScope) scope = GOCL_SCOPE_INIT (NULL);

  g_return_if_fail (GOCL_IS_TENSOR (self));

  if (gocl_tensor_unwrap (self, &scope) != NULL)
    g_clear_pointer (&self->expr, gocl_expr_unref);
}

/**
 * gocl_tensor_eval:
 * @self: a tensor
 * @error: return location for an error
 *
 * Starts computing the elements into memory of their own, and does not wait. The tensor then no
 * longer holds its operands. This is never needed for a right result.
 *
 * Returns: whether it succeeded
 *
 * Since: 1.1
 */
gboolean
gocl_tensor_eval (GoclTensor *self, GError **error)
{
  g_auto (GoclScope) scope = GOCL_SCOPE_INIT (error);
  GoclExpr *x = gocl_tensor_unwrap (self, &scope);

  return x != NULL && gocl_expr_evaluate (&scope, x) != NULL;
}

static GoclMemory *
copy_out (GoclTensor *self, GoclScope *scope)
{
  GoclExpr *x = gocl_tensor_unwrap (self, scope);
  GoclStorage *storage = x != NULL ? gocl_expr_evaluate (scope, x) : NULL;
  g_autoptr (GoclStorage) copy = NULL;

  if (storage == NULL || !gocl_storage_check_real (storage, scope, "A copy to a buffer"))
    return NULL;
  copy = gocl_storage_copy (storage, scope, NULL);
  return scope->error == NULL ? gocl_memory_ref (copy->memory) : NULL;
}

/**
 * gocl_tensor_to_buffer:
 * @self: a tensor
 * @error: return location for an error
 *
 * Starts copying the elements to a new buffer, in row-major order. Its element type is uchar for
 * bool, and the type of the parts for a complex type.
 *
 * Returns: (transfer full): the buffer, or %NULL on error
 *
 * Since: 1.1
 */
GoclBuffer *
gocl_tensor_to_buffer (GoclTensor *self, GError **error)
{
  g_auto (GoclScope) scope = GOCL_SCOPE_INIT (error);
  GoclMemory *memory = copy_out (self, &scope);

  return memory != NULL ? new_buffer (self, memory) : NULL;
}

/**
 * gocl_tensor_to_array:
 * @self: a tensor
 * @error: return location for an error
 *
 * Starts copying the elements to a new flat array, as gocl_tensor_to_buffer() does. An array cannot
 * hold float16 or complex numbers.
 *
 * Returns: (transfer full): the array, or %NULL on error
 *
 * Since: 1.1
 */
GoclArray *
gocl_tensor_to_array (GoclTensor *self, GError **error)
{
  g_autoptr (GoclBuffer) buffer = gocl_tensor_to_buffer (self, error);

  return buffer != NULL ? gocl_array_new_for_buffer (buffer, self->element->stored, error) : NULL;
}

GoclCommand *
gocl_tensor_new_read (GoclTensor *self, GError **error)
{
  g_auto (GoclScope) scope = GOCL_SCOPE_INIT (error);
  GoclExpr *x = gocl_tensor_unwrap (self, &scope);

  return x != NULL ? gocl_expr_new_read (&scope, x) : NULL;
}

/* Calls @evaluate for a thread that will block on the result, and so may run its brief kernels. */
static GoclCommand *
evaluate_inline (GoclTensor *self,
                 GoclCommand *(*evaluate) (GoclTensor *, GError **),
                 GError **error)
{
  GoclCommand *command;

  gocl_worker_begin_inline ();
  command = evaluate (self, error);
  gocl_worker_end_inline ();
  return command;
}

static GoclCommand *
new_read (GoclTensor *self)
{
  GError *error = NULL;
  GoclCommand *read = gocl_tensor_new_read (self, &error);

  return read != NULL ? read : gocl_command_new_invalid (error);
}

/**
 * gocl_tensor_read:
 * @self: a tensor
 * @cancellable: (nullable): a #GCancellable
 * @callback: (scope async): called when it has ended
 * @user_data: data for @callback
 *
 * Computes the elements, if that is still to do, and brings them to the host.
 *
 * Since: 1.1
 */
void
gocl_tensor_read (GoclTensor *self,
                  GCancellable *cancellable,
                  GAsyncReadyCallback callback,
                  gpointer user_data)
{
  g_autoptr (GoclCommand) command = NULL;

  g_return_if_fail (GOCL_IS_TENSOR (self));

  command = new_read (self);
  gocl_command_run_async (command, self, gocl_tensor_read, cancellable, callback, user_data);
}

/**
 * gocl_tensor_read_finish:
 * @self: a tensor
 * @result: the result given to the callback
 * @error: return location for an error
 *
 * Finishes gocl_tensor_read().
 *
 * Returns: (transfer full): the elements in row-major order, or %NULL on error
 *
 * Since: 1.1
 */
GBytes *
gocl_tensor_read_finish (GoclTensor *self, GAsyncResult *result, GError **error)
{
  GoclCommand *command = gocl_command_finish (self, gocl_tensor_read, result, error);

  return command != NULL ? g_steal_pointer (&command->result) : NULL;
}

/**
 * gocl_tensor_read_sync:
 * @self: a tensor
 * @cancellable: (nullable): a #GCancellable
 * @error: return location for an error
 *
 * The blocking form of gocl_tensor_read().
 *
 * Returns: (transfer full): the elements in row-major order, or %NULL on error
 *
 * Since: 1.1
 */
GBytes *
gocl_tensor_read_sync (GoclTensor *self, GCancellable *cancellable, GError **error)
{
  g_autoptr (GoclCommand) command = evaluate_inline (self, gocl_tensor_new_read, error);

  if (command == NULL)
    return NULL;
  if (command->size <= MAX_SMALL_READ && cancellable == NULL)
    command->flags |= GOCL_COMMAND_IS_SMALL;
  return gocl_command_run_sync (command, cancellable, error) ? g_steal_pointer (&command->result)
                                                             : NULL;
}

static GoclCommand *
try_new_wait (GoclTensor *self, GError **error)
{
  g_auto (GoclScope) scope = GOCL_SCOPE_INIT (error);
  GoclExpr *x = gocl_tensor_unwrap (self, &scope);
  GoclStorage *storage = x != NULL ? gocl_expr_evaluate (&scope, x) : NULL;

  return storage != NULL && gocl_storage_check_real (storage, &scope, "A wait")
             ? gocl_storage_new_wait (storage)
             : NULL;
}

/**
 * gocl_tensor_wait:
 * @self: a tensor
 * @cancellable: (nullable): a #GCancellable
 * @callback: (scope async): called when it has ended
 * @user_data: data for @callback
 *
 * Computes the elements, if that is still to do, and waits for them without transferring any. Use
 * it to learn of a failure, or to time an operation.
 *
 * Since: 1.1
 */
void
gocl_tensor_wait (GoclTensor *self,
                  GCancellable *cancellable,
                  GAsyncReadyCallback callback,
                  gpointer user_data)
{
  g_autoptr (GoclCommand) command = NULL;
  GError *error = NULL;

  g_return_if_fail (GOCL_IS_TENSOR (self));

  command = try_new_wait (self, &error);
  if (command == NULL)
    command = gocl_command_new_invalid (error);
  gocl_command_run_async (command, self, gocl_tensor_wait, cancellable, callback, user_data);
}

/**
 * gocl_tensor_wait_finish:
 * @self: a tensor
 * @result: the result given to the callback
 * @error: return location for an error
 *
 * Finishes gocl_tensor_wait().
 *
 * Returns: whether the elements are there
 *
 * Since: 1.1
 */
gboolean
gocl_tensor_wait_finish (GoclTensor *self, GAsyncResult *result, GError **error)
{
  return gocl_command_finish (self, gocl_tensor_wait, result, error) != NULL;
}

/**
 * gocl_tensor_wait_sync:
 * @self: a tensor
 * @cancellable: (nullable): a #GCancellable
 * @error: return location for an error
 *
 * The blocking form of gocl_tensor_wait().
 *
 * Returns: whether the elements are there
 *
 * Since: 1.1
 */
gboolean
gocl_tensor_wait_sync (GoclTensor *self, GCancellable *cancellable, GError **error)
{
  g_autoptr (GoclCommand) command = evaluate_inline (self, try_new_wait, error);

  if (command == NULL)
    return FALSE;
  command->flags |= GOCL_COMMAND_IS_SMALL;
  return gocl_command_run_sync (command, cancellable, error);
}
