/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Views of tensors, which change only strides. */

#include "gocl/tensor/gocl-tensor-private.h"

/**
 * gocl_tensor_reshape:
 * @self: a tensor
 * @shape: (array length=rank) (nullable): the length of each axis; one may be -1, for what is left
 * @rank: the number of axes
 * @error: return location for an error
 *
 * Gives the elements another shape, in row-major order.
 *
 * Returns: (transfer full): the tensor, or %NULL on error
 *
 * Since: 1.1
 */
GoclTensor *
gocl_tensor_reshape (GoclTensor *self, const gint64 *shape, gsize rank, GError **error)
{
  g_auto (GoclScope) scope = GOCL_SCOPE_INIT (error);
  GoclExpr *x = gocl_tensor_unwrap (self, &scope);
  GoclShape given = { 0 }, own;
  gint open = -1;

  if (x == NULL || !gocl_scope_check_rank (&scope, rank))
    return NULL;
  for (; given.rank < rank; given.rank++)
    if ((given.lengths[given.rank] = shape[given.rank]) == -1)
      open = (gint) given.rank;

  own = given;
  if (open >= 0)
    own.lengths[open] = 1;
  if (!gocl_scope_check_shape (&scope, &own))
    return NULL;
  if (open >= 0 && gocl_shape_get_size (&own) > 0)
    own.lengths[open] = x->size / gocl_shape_get_size (&own);
  else if (open >= 0)
    gocl_scope_invalid (&scope, "The shape %s has a length of 0, so its -1 could be anything",
                        GOCL_SHAPE_TEXT (&given));

  if (gocl_shape_get_size (&own) != x->size)
    gocl_scope_invalid (&scope, "The shape %s cannot be reshaped to %s",
                        GOCL_SHAPE_TEXT (&x->shape), GOCL_SHAPE_TEXT (&given));
  return scope.error == NULL ? gocl_tensor_wrap (&scope, gocl_expr_reshape (&scope, x, &own))
                             : NULL;
}

/**
 * gocl_tensor_transpose:
 * @self: a tensor
 * @axes: (array length=n_axes) (nullable): for each axis of the result, which axis of @self it is;
 *   none reverses them
 * @n_axes: how many there are
 * @error: return location for an error
 *
 * Reorders the axes.
 *
 * Returns: (transfer full): the tensor, or %NULL on error
 *
 * Since: 1.1
 */
GoclTensor *
gocl_tensor_transpose (GoclTensor *self, const gint *axes, gsize n_axes, GError **error)
{
  g_auto (GoclScope) scope = GOCL_SCOPE_INIT (error);
  GoclExpr *x = gocl_tensor_unwrap (self, &scope);
  guint order[GOCL_MAX_RANK];
  GoclAxes set;

  if (x == NULL)
    return NULL;
  for (guint axis = 0; axis < x->shape.rank; axis++)
    order[axis] = x->shape.rank - 1 - axis;
  if (n_axes != 0 && n_axes != x->shape.rank)
    gocl_scope_invalid (&scope, "The axis order has %" G_GSIZE_FORMAT " items, but the shape is %s",
                        n_axes, GOCL_SHAPE_TEXT (&x->shape));
  else if (gocl_scope_read_axes (&scope, &x->shape, axes, n_axes, &set, order))
    return gocl_tensor_wrap (&scope, gocl_expr_permute (&scope, x, order));
  return NULL;
}

/**
 * gocl_tensor_move_axes:
 * @self: a tensor
 * @sources: (array length=n_sources) (nullable): the axes to move
 * @n_sources: how many there are
 * @targets: (array length=n_targets) (nullable): where each goes
 * @n_targets: the same number
 * @error: return location for an error
 *
 * Moves some axes to new positions. The others keep their order.
 *
 * Returns: (transfer full): the tensor, or %NULL on error
 *
 * Since: 1.1
 */
GoclTensor *
gocl_tensor_move_axes (GoclTensor *self,
                       const gint *sources,
                       gsize n_sources,
                       const gint *targets,
                       gsize n_targets,
                       GError **error)
{
  g_auto (GoclScope) scope = GOCL_SCOPE_INIT (error);
  GoclExpr *x = gocl_tensor_unwrap (self, &scope);
  guint from[GOCL_MAX_RANK], to[GOCL_MAX_RANK], order[GOCL_MAX_RANK];
  GoclAxes moved, taken;

  if (x != NULL && n_sources != n_targets)
    gocl_scope_invalid (&scope,
                        "The axis lists differ in length: %" G_GSIZE_FORMAT
                        " sources and %" G_GSIZE_FORMAT " targets",
                        n_sources, n_targets);
  if (scope.error != NULL ||
      !gocl_scope_read_axes (&scope, &x->shape, sources, n_sources, &moved, from) ||
      !gocl_scope_read_axes (&scope, &x->shape, targets, n_targets, &taken, to))
    return NULL;

  for (gsize i = 0; i < n_sources; i++)
    order[to[i]] = from[i];
  for (guint axis = 0, next = 0; axis < x->shape.rank; axis++)
    if (!(moved & GOCL_AXIS (axis)))
      {
        while (taken & GOCL_AXIS (next))
          next++;
        order[next++] = axis;
      }
  return gocl_tensor_wrap (&scope, gocl_expr_permute (&scope, x, order));
}

/**
 * gocl_tensor_broadcast_to:
 * @self: a tensor
 * @shape: (array length=rank) (nullable): the length of each axis
 * @rank: the number of axes
 * @error: return location for an error
 *
 * Repeats the elements along new leading axes, and along axes of length 1.
 *
 * Returns: (transfer full): the tensor, or %NULL on error
 *
 * Since: 1.1
 */
GoclTensor *
gocl_tensor_broadcast_to (GoclTensor *self, const gint64 *shape, gsize rank, GError **error)
{
  g_auto (GoclScope) scope = GOCL_SCOPE_INIT (error);
  GoclExpr *x = gocl_tensor_unwrap (self, &scope);
  GoclShape own;

  if (x == NULL || !gocl_scope_read_shape (&scope, shape, rank, &own))
    return NULL;
  if (own.rank < x->shape.rank)
    gocl_scope_invalid (&scope, "The shape %s cannot be broadcast to %s",
                        GOCL_SHAPE_TEXT (&x->shape), GOCL_SHAPE_TEXT (&own));
  return gocl_tensor_wrap (&scope, gocl_expr_fit (&scope, x, &own));
}

/**
 * gocl_tensor_expand_dims:
 * @self: a tensor
 * @axis: its position in the result; a negative one counts from the end
 * @error: return location for an error
 *
 * Adds an axis of length 1.
 *
 * Returns: (transfer full): the tensor, or %NULL on error
 *
 * Since: 1.1
 */
GoclTensor *
gocl_tensor_expand_dims (GoclTensor *self, gint axis, GError **error)
{
  g_auto (GoclScope) scope = GOCL_SCOPE_INIT (error);
  GoclExpr *x = gocl_tensor_unwrap (self, &scope);
  guint position;

  if (x == NULL || !gocl_scope_read_new_axis (&scope, &x->shape, axis, &position))
    return NULL;
  return gocl_tensor_wrap (&scope, gocl_expr_insert_axis (&scope, x, position));
}

/**
 * gocl_tensor_squeeze:
 * @self: a tensor
 * @axes: (array length=n_axes) (nullable): the axes to remove; none means all of length 1
 * @n_axes: how many there are
 * @error: return location for an error
 *
 * Removes axes of length 1.
 *
 * Returns: (transfer full): the tensor, or %NULL on error
 *
 * Since: 1.1
 */
GoclTensor *
gocl_tensor_squeeze (GoclTensor *self, const gint *axes, gsize n_axes, GError **error)
{
  g_auto (GoclScope) scope = GOCL_SCOPE_INIT (error);
  GoclExpr *x = gocl_tensor_unwrap (self, &scope);
  GoclShape shape;
  GoclAxes set;

  if (x == NULL || !gocl_scope_read_axes (&scope, &x->shape, axes, n_axes, &set, NULL))
    return NULL;
  shape = x->shape;
  for (guint axis = 0; axis < shape.rank; axis++)
    if (shape.lengths[axis] == 1 && n_axes == 0)
      set |= GOCL_AXIS (axis);
    else if (shape.lengths[axis] != 1 && (set & GOCL_AXIS (axis)))
      {
        gocl_scope_invalid (
            &scope, "The length of axis %u of the shape %s is not 1, so it cannot be removed", axis,
            GOCL_SHAPE_TEXT (&shape));
        return NULL;
      }
  gocl_shape_remove (&shape, set);
  return gocl_tensor_wrap (&scope, gocl_expr_reshape (&scope, x, &shape));
}

/**
 * gocl_tensor_flip:
 * @self: a tensor
 * @axes: (array length=n_axes) (nullable): the axes to reverse; none means all
 * @n_axes: how many there are
 * @error: return location for an error
 *
 * Reverses the order of the elements along some axes.
 *
 * Returns: (transfer full): the tensor, or %NULL on error
 *
 * Since: 1.1
 */
GoclTensor *
gocl_tensor_flip (GoclTensor *self, const gint *axes, gsize n_axes, GError **error)
{
  g_auto (GoclScope) scope = GOCL_SCOPE_INIT (error);
  GoclExpr *x = gocl_tensor_unwrap (self, &scope);
  GoclAxes set;

  if (x == NULL || !gocl_scope_read_axes (&scope, &x->shape, axes, n_axes, &set, NULL))
    return NULL;
  for (guint axis = 0; axis < x->shape.rank; axis++)
    if (n_axes == 0 || (set & GOCL_AXIS (axis)))
      x = gocl_expr_flip (&scope, x, axis);
  return gocl_tensor_wrap (&scope, x);
}

/**
 * gocl_tensor_diagonal:
 * @self: a tensor
 * @diagonal: 0 for the main diagonal, and more for one above it
 * @error: return location for an error
 *
 * Takes a diagonal of the matrices in the last two axes, which become one.
 *
 * Returns: (transfer full): the tensor, or %NULL on error
 *
 * Since: 1.1
 */
GoclTensor *
gocl_tensor_diagonal (GoclTensor *self, gint64 diagonal, GError **error)
{
  g_auto (GoclScope) scope = GOCL_SCOPE_INIT (error);
  GoclExpr *x = gocl_tensor_unwrap (self, &scope);
  gint64 rows, columns, top, left;
  GoclStrides strides;

  if (x == NULL || !gocl_scope_check_matrices (&scope, &x->shape))
    return NULL;
  gocl_strides_init (&strides, &x->shape);
  columns = strides.shape.lengths[--strides.shape.rank];
  rows = strides.shape.lengths[--strides.shape.rank];
  top = -CLAMP (diagonal, -rows, 0);
  left = CLAMP (diagonal, 0, columns);
  strides.offset = top * columns + left;
  gocl_strides_append (&strides, MIN (rows - top, columns - left), columns + 1);
  return gocl_tensor_wrap (&scope, gocl_expr_new_view (&scope, x, &strides));
}

/**
 * gocl_tensor_windows:
 * @self: a tensor
 * @axis: an axis; a negative one counts from the end
 * @length: the elements in a window, at most those of the axis
 * @step: the distance from the start of one window to the next
 * @error: return location for an error
 *
 * Cuts an axis into windows, which may overlap, such as the frames of a spectrogram. @axis then
 * counts the whole windows, and a new last axis goes along each.
 *
 * Returns: (transfer full): the tensor, or %NULL on error
 *
 * Since: 1.1
 */
GoclTensor *
gocl_tensor_windows (GoclTensor *self, gint axis, gint64 length, gint64 step, GError **error)
{
  g_auto (GoclScope) scope = GOCL_SCOPE_INIT (error);
  GoclExpr *x = gocl_tensor_unwrap (self, &scope);
  GoclStrides strides;
  guint cut;

  if (x == NULL || !gocl_scope_read_axis (&scope, &x->shape, axis, &cut) ||
      !gocl_scope_check_rank (&scope, x->shape.rank + 1))
    return NULL;
  if (length < 1 || length > x->shape.lengths[cut] || step < 1)
    {
      gocl_scope_invalid (&scope,
                          "Windows of the length %" G_GINT64_FORMAT
                          " and the step %" G_GINT64_FORMAT " do not fit axis %u of the shape %s",
                          length, step, cut, GOCL_SHAPE_TEXT (&x->shape));
      return NULL;
    }

  gocl_strides_init (&strides, &x->shape);
  gocl_strides_append (&strides, length, strides.steps[cut]);
  strides.shape.lengths[cut] = (x->shape.lengths[cut] - length) / step + 1;
  strides.steps[cut] *= MIN (step, x->shape.lengths[cut]);
  if (!gocl_scope_check_shape (&scope, &strides.shape))
    return NULL;
  return gocl_tensor_wrap (&scope, gocl_expr_new_view (&scope, x, &strides));
}
