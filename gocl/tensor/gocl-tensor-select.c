/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Operations whose result has a shape that depends on the elements. Each computes a count on the device,
 * reads it, and then builds its results. */

#include "gocl/engine/gocl-task.h"
#include "gocl/tensor/gocl-tensor-private.h"

#include <string.h>

typedef struct _Request Request;

struct _Request
{
  /* Sets some of the fields below, and returns the count as an int64, or NULL on error. */
  GoclExpr *(*begin) (Request *self, GoclScope *scope, GoclExpr *x, GoclExpr *operand);
  GPtrArray *(*end) (Request *self, GoclScope *scope, gint64 count);
  gint axis;

  GoclContext *context;
  GoclShape shape; /* of the tensor that it was called on */
  GoclExpr *elements;
  GoclExpr *flags;  /* bools: which of the flattened elements count */
  GoclExpr *counts; /* how many there are up to each */
  GoclExpr *order;
};

GoclExpr *
gocl_expr_count_selected (GoclScope *scope, GoclExpr *mask)
{
  GoclExpr *flags = gocl_expr_cast (scope, gocl_expr_flatten (scope, mask), GOCL_ELEMENT (BOOL));

  return gocl_expr_scan (scope, gocl_expr_cast (scope, flags, GOCL_ELEMENT (INT64)),
                         GOCL_TENSOR_OP_ADD, 0);
}

GoclExpr *
gocl_expr_join_masked_axes (GoclScope *scope, GoclExpr *expr, GoclExpr *mask)
{
  GoclShape leading, shape;

  /* In the array API standard, an empty axis of a mask matches an axis of any length. */
  for (guint axis = 0; axis < MIN (expr->shape.rank, mask->shape.rank); axis++)
    if (mask->shape.lengths[axis] == 0)
      expr = gocl_expr_slice (scope, expr, axis, 0, 0, 1);
  leading = shape = expr->shape;
  leading.rank = MIN (leading.rank, mask->shape.rank);
  if (mask->element->kind != GOCL_KIND_BOOL)
    gocl_scope_invalid (scope, "A mask does not take %s: it needs bools", mask->element->name);
  else if (!gocl_shape_equal (&leading, &mask->shape))
    gocl_scope_invalid (scope, "The index is a mask of the shape %s, which does not match %s",
                        GOCL_SHAPE_TEXT (&mask->shape), GOCL_SHAPE_TEXT (&expr->shape));
  if (scope->error != NULL || !gocl_scope_check_rank (scope, shape.rank - leading.rank + 1))
    return NULL;

  gocl_shape_remove (&shape, GOCL_AXIS (leading.rank) - 1);
  gocl_shape_insert (&shape, 0, mask->size);
  return gocl_expr_reshape (scope, expr, &shape);
}

static GoclExpr *
get_last (GoclScope *scope, GoclExpr *counts)
{
  return counts->size > 0 ? gocl_expr_slice (scope, counts, 0, counts->size - 1, 1, 1)
                          : gocl_expr_new_index (scope, 0);
}

static GoclExpr *
count_flags (Request *self, GoclScope *scope, GoclExpr *mask)
{
  self->flags =
      gocl_expr_ref (gocl_expr_cast (scope, gocl_expr_flatten (scope, mask), GOCL_ELEMENT (BOOL)));
  self->counts = gocl_expr_ref (gocl_expr_count_selected (scope, self->flags));
  return get_last (scope, self->counts);
}

/* The flat indices of the @count flags that are set. */
static GoclExpr *
find_flagged (Request *self, GoclScope *scope, gint64 count)
{
  return gocl_expr_scatter (
      scope, &(GoclShape){ 1, { count } },
      gocl_expr_new_arithmetic (scope, "$0 ? $1 - 1 : -1", self->flags, self->counts),
      gocl_expr_new_iota (scope, &self->flags->shape));
}

static GoclExpr *
begin_nonzero (Request *self, GoclScope *scope, GoclExpr *x, GoclExpr *operand G_GNUC_UNUSED)
{
  if (x->shape.rank == 0)
    gocl_scope_invalid (scope, "A tensor without axes has no indices");
  return count_flags (self, scope, x);
}

static GPtrArray *
end_nonzero (Request *self, GoclScope *scope, gint64 count)
{
  GoclExpr *flat = find_flagged (self, scope, count), *coordinates[GOCL_MAX_RANK] = { flat };
  const GoclShape *shape = &self->shape;

  for (guint axis = 0; shape->rank > 1 && axis < shape->rank; axis++)
    coordinates[axis] = gocl_expr_new_arithmetic (
        scope, "$0 / $1 % $2", flat,
        gocl_expr_new_index (scope, gocl_shape_count (shape, axis + 1, shape->rank)),
        gocl_expr_new_index (scope, shape->lengths[axis]));
  return gocl_tensor_wrap_all (scope, coordinates, shape->rank);
}

static GoclExpr *
begin_select (Request *self, GoclScope *scope, GoclExpr *x, GoclExpr *mask)
{
  GoclExpr *rows = gocl_expr_join_masked_axes (scope, x, mask);

  if (rows == NULL)
    return NULL;
  self->elements = gocl_expr_ref (rows);
  return count_flags (self, scope, mask);
}

static GPtrArray *
end_select (Request *self, GoclScope *scope, gint64 count)
{
  return gocl_tensor_wrap_all (
      scope,
      GOCL_EXPRS (gocl_expr_take (scope, self->elements, find_flagged (self, scope, count), 0)));
}

/* The count is the least repeat, if that is negative. Each is limited so that their sum cannot wrap. */
static GoclExpr *
begin_repeat (Request *self, GoclScope *scope, GoclExpr *x, GoclExpr *repeats)
{
  GoclExpr *limited, *least;
  guint axis;

  if (!gocl_element_is_integer (repeats->element))
    gocl_scope_invalid (scope, "A repeat does not take counts of %s: it needs integers",
                        repeats->element->name);
  if (!gocl_scope_read_axis (scope, &x->shape, self->axis, &axis))
    return NULL;
  self->axis = (gint) axis;
  self->elements = gocl_expr_ref (x);

  repeats = gocl_expr_fit (scope, repeats, &(GoclShape){ 1, { x->shape.lengths[axis] } });
  limited =
      gocl_expr_new_arithmetic (scope, "$0 < 0 || $0 < $1 ? $0 : -LONG_MAX", repeats,
                                gocl_expr_new_index (scope, G_MAXINT64 / MAX (repeats->size, 1)));
  least = gocl_expr_reduce (scope, limited, GOCL_TENSOR_OP_MINIMUM, GOCL_AXIS (0), 1);
  self->counts = gocl_expr_ref (gocl_expr_scan (scope, limited, GOCL_TENSOR_OP_ADD, 0));
  return gocl_expr_new_arithmetic (scope, "$0 < 0 ? $0 : $1", least,
                                   get_last (scope, self->counts));
}

static GPtrArray *
end_repeat (Request *self, GoclScope *scope, gint64 count)
{
  GoclShape shape = self->shape;
  GoclExpr *sources;

  shape.lengths[self->axis] = count;
  if (count == -G_MAXINT64)
    gocl_scope_fail (scope, GOCL_ERROR_TOO_LARGE,
                     "There are too many repeats: the limit is 2^48 elements");
  else if (count < 0)
    gocl_scope_invalid (scope, "An element cannot be repeated %" G_GINT64_FORMAT " times", count);
  if (!gocl_scope_check_shape (scope, &shape))
    return NULL;
  sources = gocl_expr_search (scope, self->counts,
                              gocl_expr_new_iota (scope, &(GoclShape){ 1, { count } }), TRUE);
  return gocl_tensor_wrap_all (
      scope, GOCL_EXPRS (gocl_expr_take (scope, self->elements, sources, (guint) self->axis)));
}

static GoclExpr *
begin_unique (Request *self, GoclScope *scope, GoclExpr *x, GoclExpr *operand G_GNUC_UNUSED)
{
  GoclExpr *flat = gocl_expr_flatten (scope, x), *index = gocl_expr_new_iota (scope, &flat->shape),
           *differs;

  self->order = gocl_expr_ref (gocl_expr_order_lines (scope, flat));
  self->elements = gocl_expr_ref (gocl_expr_gather (scope, flat, self->order));
  differs = gocl_expr_binary (
      scope,
      gocl_expr_gather (scope, self->elements,
                        gocl_expr_new_arithmetic (scope, "max ($0 - 1, 0L)", index)),
      GOCL_TENSOR_OP_NOT_EQUAL, self->elements);
  return count_flags (self, scope,
                      gocl_expr_new_apply (scope, differs->element, "$0 == 0 || $1", FALSE,
                                           GOCL_EXPRS (index, differs)));
}

static GPtrArray *
end_unique (Request *self, GoclScope *scope, gint64 count)
{
  GoclExpr *starts = find_flagged (self, scope, count);
  GoclExpr *inverse = gocl_expr_scatter (scope, &self->shape, self->order,
                                         gocl_expr_new_arithmetic (scope, "$0 - 1", self->counts));
  GoclExpr *lengths = gocl_expr_new_arithmetic (
      scope, "($1 + 1 < $2 ? $0[$1 + 1] : $3) - $0[$1]", gocl_expr_new_pointer (scope, starts),
      gocl_expr_new_iota (scope, &starts->shape), gocl_expr_new_index (scope, count),
      gocl_expr_new_index (scope, self->order->size));

  return gocl_tensor_wrap_all (scope, GOCL_EXPRS (gocl_expr_gather (scope, self->elements, starts),
                                                  gocl_expr_gather (scope, self->order, starts),
                                                  inverse, lengths));
}

static void
clear_request (Request *self)
{
  g_clear_pointer (&self->elements, gocl_expr_unref);
  g_clear_pointer (&self->flags, gocl_expr_unref);
  g_clear_pointer (&self->counts, gocl_expr_unref);
  g_clear_pointer (&self->order, gocl_expr_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Request, clear_request)

/* Returns the command that reads the count, or NULL. */
static GoclCommand *
begin (Request *self, GoclTensor *tensor, GoclTensor *operand, GError **error)
{
  g_auto (GoclScope) scope = GOCL_SCOPE_INIT (error);
  GoclExpr *x = gocl_tensor_unwrap (tensor, &scope), *second = gocl_tensor_unwrap (operand, &scope),
           *count;

  if (second == NULL)
    return NULL;
  self->context = tensor->context;
  self->shape = x->shape;
  count = self->begin (self, &scope, x, second);
  return scope.error == NULL ? gocl_expr_new_read (&scope, count) : NULL;
}

static GPtrArray *
end (Request *self, GoclCommand *read, GError **error)
{
  g_auto (GoclScope) scope = GOCL_SCOPE_INIT (error);
  gint64 count;

  memcpy (&count, g_bytes_get_data (read->result, NULL), sizeof count);
  return gocl_scope_enter (&scope, self->context) ? self->end (self, &scope, count) : NULL;
}

static GPtrArray *
run_sync (GoclTensor *self,
          Request kind,
          GoclTensor *operand,
          GCancellable *cancellable,
          GError **error)
{
  g_auto (Request) request = kind;
  g_autoptr (GoclCommand) read = begin (&request, self, operand, error);

  return read != NULL && gocl_command_run_sync (read, cancellable, error)
             ? end (&request, read, error)
             : NULL;
}

static void
on_count_read (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (GTask) task = data;
  g_autofree Request *request = g_task_get_task_data (task);
  GError *error = NULL;
  GoclCommand *read = gocl_command_finish (source, on_count_read, result, &error);
  GPtrArray *results = read != NULL ? end (request, read, &error) : NULL;

  clear_request (request);
  if (results != NULL)
    g_task_return_pointer (task, results, (GDestroyNotify) g_ptr_array_unref);
  else
    g_task_return_error (task, error);
}

static void
run_async (GoclTensor *self,
           Request kind,
           GoclTensor *operand,
           gpointer tag,
           const gchar *name,
           GCancellable *cancellable,
           GAsyncReadyCallback callback,
           gpointer user_data)
{
  GTask *task = g_task_new (self, cancellable, callback, user_data);
  Request *request = g_memdup2 (&kind, sizeof kind);
  GError *error = NULL;
  g_autoptr (GoclCommand) read = begin (request, self, operand, &error);

  if (read == NULL)
    read = gocl_command_new_invalid (error);
  (g_task_set_source_tag) (task, tag);
  (g_task_set_name) (task, name);
  g_task_set_task_data (task, request, NULL);
  gocl_command_run_async (read, self, on_count_read, cancellable, on_count_read, task);
}

static GPtrArray *
finish (GoclTensor *self, gpointer tag, GAsyncResult *result, GError **error)
{
  return gocl_task_claim (self, tag, result, error)
             ? g_task_propagate_pointer (G_TASK (result), error)
             : NULL;
}

static GoclTensor *
take_only (GPtrArray *results)
{
  g_autoptr (GPtrArray) owned = results;

  return results != NULL ? g_object_ref (results->pdata[0]) : NULL;
}

/**
 * gocl_tensor_nonzero:
 * @self: a tensor
 * @cancellable: (nullable): a #GCancellable
 * @callback: (scope async): called when it has ended
 * @user_data: data for @callback
 *
 * Finds the elements that are not zero, in row-major order. The shape of the result depends on the
 * elements, so this waits for the device to count them.
 *
 * Since: 1.1
 */
void
gocl_tensor_nonzero (GoclTensor *self,
                     GCancellable *cancellable,
                     GAsyncReadyCallback callback,
                     gpointer user_data)
{
  g_return_if_fail (GOCL_IS_TENSOR (self));

  run_async (self, (Request){ .begin = begin_nonzero, .end = end_nonzero }, self,
             gocl_tensor_nonzero, G_STRFUNC, cancellable, callback, user_data);
}

/**
 * gocl_tensor_nonzero_finish:
 * @self: a tensor
 * @result: the result given to the callback
 * @error: return location for an error
 *
 * Finishes gocl_tensor_nonzero().
 *
 * Returns: (transfer container) (element-type GoclTensor): for each axis a tensor of int64 coordinates,
 *   or %NULL on error
 *
 * Since: 1.1
 */
GPtrArray *
gocl_tensor_nonzero_finish (GoclTensor *self, GAsyncResult *result, GError **error)
{
  return finish (self, gocl_tensor_nonzero, result, error);
}

/**
 * gocl_tensor_nonzero_sync:
 * @self: a tensor
 * @cancellable: (nullable): a #GCancellable
 * @error: return location for an error
 *
 * The blocking form of gocl_tensor_nonzero().
 *
 * Returns: (transfer container) (element-type GoclTensor): for each axis a tensor of int64 coordinates,
 *   or %NULL on error
 *
 * Since: 1.1
 */
GPtrArray *
gocl_tensor_nonzero_sync (GoclTensor *self, GCancellable *cancellable, GError **error)
{
  return run_sync (self, (Request){ .begin = begin_nonzero, .end = end_nonzero }, self, cancellable,
                   error);
}

/**
 * gocl_tensor_select:
 * @self: a tensor
 * @mask: bools, with the shape of the first axes of @self
 * @cancellable: (nullable): a #GCancellable
 * @callback: (scope async): called when it has ended
 * @user_data: data for @callback
 *
 * Keeps the elements at which @mask is true, as `x[mask]` does in NumPy. The axes of the mask
 * become one. The shape of the result depends on the elements, so this waits for the device to
 * count them.
 *
 * Since: 1.1
 */
void
gocl_tensor_select (GoclTensor *self,
                    GoclTensor *mask,
                    GCancellable *cancellable,
                    GAsyncReadyCallback callback,
                    gpointer user_data)
{
  g_return_if_fail (GOCL_IS_TENSOR (self));

  run_async (self, (Request){ .begin = begin_select, .end = end_select }, mask, gocl_tensor_select,
             G_STRFUNC, cancellable, callback, user_data);
}

/**
 * gocl_tensor_select_finish:
 * @self: a tensor
 * @result: the result given to the callback
 * @error: return location for an error
 *
 * Finishes gocl_tensor_select().
 *
 * Returns: (transfer full): the tensor, or %NULL on error
 *
 * Since: 1.1
 */
GoclTensor *
gocl_tensor_select_finish (GoclTensor *self, GAsyncResult *result, GError **error)
{
  return take_only (finish (self, gocl_tensor_select, result, error));
}

/**
 * gocl_tensor_select_sync:
 * @self: a tensor
 * @mask: bools, with the shape of the first axes of @self
 * @cancellable: (nullable): a #GCancellable
 * @error: return location for an error
 *
 * The blocking form of gocl_tensor_select().
 *
 * Returns: (transfer full): the tensor, or %NULL on error
 *
 * Since: 1.1
 */
GoclTensor *
gocl_tensor_select_sync (GoclTensor *self,
                         GoclTensor *mask,
                         GCancellable *cancellable,
                         GError **error)
{
  return take_only (run_sync (self, (Request){ .begin = begin_select, .end = end_select }, mask,
                              cancellable, error));
}

/**
 * gocl_tensor_repeat_each:
 * @self: a tensor
 * @counts: integers: one for each element of @axis, or one for all
 * @axis: an axis; a negative one counts from the end
 * @cancellable: (nullable): a #GCancellable
 * @callback: (scope async): called when it has ended
 * @user_data: data for @callback
 *
 * Repeats each element along an axis, as often as @counts says. The shape of the result depends on
 * the elements, so this waits for the device to count them.
 *
 * Since: 1.1
 */
void
gocl_tensor_repeat_each (GoclTensor *self,
                         GoclTensor *counts,
                         gint axis,
                         GCancellable *cancellable,
                         GAsyncReadyCallback callback,
                         gpointer user_data)
{
  g_return_if_fail (GOCL_IS_TENSOR (self));

  run_async (self, (Request){ .begin = begin_repeat, .end = end_repeat, .axis = axis }, counts,
             gocl_tensor_repeat_each, G_STRFUNC, cancellable, callback, user_data);
}

/**
 * gocl_tensor_repeat_each_finish:
 * @self: a tensor
 * @result: the result given to the callback
 * @error: return location for an error
 *
 * Finishes gocl_tensor_repeat_each().
 *
 * Returns: (transfer full): the tensor, or %NULL on error
 *
 * Since: 1.1
 */
GoclTensor *
gocl_tensor_repeat_each_finish (GoclTensor *self, GAsyncResult *result, GError **error)
{
  return take_only (finish (self, gocl_tensor_repeat_each, result, error));
}

/**
 * gocl_tensor_repeat_each_sync:
 * @self: a tensor
 * @counts: integers: one for each element of @axis, or one for all
 * @axis: an axis; a negative one counts from the end
 * @cancellable: (nullable): a #GCancellable
 * @error: return location for an error
 *
 * The blocking form of gocl_tensor_repeat_each().
 *
 * Returns: (transfer full): the tensor, or %NULL on error
 *
 * Since: 1.1
 */
GoclTensor *
gocl_tensor_repeat_each_sync (GoclTensor *self,
                              GoclTensor *counts,
                              gint axis,
                              GCancellable *cancellable,
                              GError **error)
{
  return take_only (run_sync (self,
                              (Request){ .begin = begin_repeat, .end = end_repeat, .axis = axis },
                              counts, cancellable, error));
}

/**
 * gocl_tensor_unique:
 * @self: a tensor
 * @cancellable: (nullable): a #GCancellable
 * @callback: (scope async): called when it has ended
 * @user_data: data for @callback
 *
 * Finds the distinct elements. Each NaN is distinct. The shape of the result depends on the
 * elements, so this waits for the device to count them.
 *
 * Since: 1.1
 */
void
gocl_tensor_unique (GoclTensor *self,
                    GCancellable *cancellable,
                    GAsyncReadyCallback callback,
                    gpointer user_data)
{
  g_return_if_fail (GOCL_IS_TENSOR (self));

  run_async (self, (Request){ .begin = begin_unique, .end = end_unique }, self, gocl_tensor_unique,
             G_STRFUNC, cancellable, callback, user_data);
}

/**
 * gocl_tensor_unique_finish:
 * @self: a tensor
 * @result: the result given to the callback
 * @error: return location for an error
 *
 * Finishes gocl_tensor_unique().
 *
 * Returns: (transfer container) (element-type GoclTensor): four tensors, or %NULL on error: the distinct
 *   values in ascending order; the flat index at which each first occurs; for each element of
 *   @self, the index of its value; and how often each value occurs
 *
 * Since: 1.1
 */
GPtrArray *
gocl_tensor_unique_finish (GoclTensor *self, GAsyncResult *result, GError **error)
{
  return finish (self, gocl_tensor_unique, result, error);
}

/**
 * gocl_tensor_unique_sync:
 * @self: a tensor
 * @cancellable: (nullable): a #GCancellable
 * @error: return location for an error
 *
 * The blocking form of gocl_tensor_unique().
 *
 * Returns: (transfer container) (element-type GoclTensor): four tensors, or %NULL on error: the distinct
 *   values in ascending order; the flat index at which each first occurs; for each element of
 *   @self, the index of its value; and how often each value occurs
 *
 * Since: 1.1
 */
GPtrArray *
gocl_tensor_unique_sync (GoclTensor *self, GCancellable *cancellable, GError **error)
{
  return run_sync (self, (Request){ .begin = begin_unique, .end = end_unique }, self, cancellable,
                   error);
}
