/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Expressions that rearrange the elements of another. */

#include "gocl/tensor/gocl-expr.h"

GoclExpr *
gocl_expr_reshape (GoclScope *scope, GoclExpr *expr, const GoclShape *shape)
{
  GoclStrides strides;

  gocl_strides_init (&strides, shape);
  return gocl_expr_new_view (scope, expr, &strides);
}

GoclExpr *
gocl_expr_flatten (GoclScope *scope, GoclExpr *expr)
{
  return gocl_expr_reshape (scope, expr, &(GoclShape){ 1, { expr->size } });
}

GoclExpr *
gocl_expr_broadcast (GoclScope *scope, GoclExpr *expr, const GoclShape *shape)
{
  guint n_new = shape->rank - expr->shape.rank;
  GoclStrides own, strides;

  if (gocl_shape_equal (&expr->shape, shape))
    return expr;

  gocl_strides_init (&own, &expr->shape);
  strides = (GoclStrides){ .shape = *shape };
  for (guint axis = 0; axis < expr->shape.rank; axis++)
    if (expr->shape.lengths[axis] != 1)
      strides.steps[n_new + axis] = own.steps[axis];
  return gocl_expr_new_view (scope, expr, &strides);
}

GoclExpr *
gocl_expr_fit (GoclScope *scope, GoclExpr *expr, const GoclShape *shape)
{
  GoclShape own = expr->shape, common = *shape;

  while (own.rank > shape->rank && own.lengths[0] == 1)
    gocl_shape_remove (&own, GOCL_AXIS (0));
  if (gocl_shape_broadcast (&common, &own) && gocl_shape_equal (&common, shape))
    return gocl_expr_broadcast (scope, gocl_expr_reshape (scope, expr, &own), shape);

  gocl_scope_invalid (scope, "The shape %s cannot be broadcast to %s",
                      GOCL_SHAPE_TEXT (&expr->shape), GOCL_SHAPE_TEXT (shape));
  return gocl_expr_new_data (scope, expr->element, shape, NULL);
}

GoclExpr *
gocl_expr_permute (GoclScope *scope, GoclExpr *expr, const guint *order)
{
  GoclStrides own, strides = { 0 };

  gocl_strides_init (&own, &expr->shape);
  for (guint axis = 0; axis < expr->shape.rank; axis++)
    gocl_strides_append (&strides, own.shape.lengths[order[axis]], own.steps[order[axis]]);
  return gocl_expr_new_view (scope, expr, &strides);
}

GoclExpr *
gocl_expr_move_axis (GoclScope *scope, GoclExpr *expr, guint from, guint to)
{
  guint order[GOCL_MAX_RANK], next = 0;

  for (guint axis = 0; axis < expr->shape.rank; axis++)
    {
      next += axis != to && next == from;
      order[axis] = axis == to ? from : next++;
    }
  return gocl_expr_permute (scope, expr, order);
}

GoclExpr *
gocl_expr_insert_axis (GoclScope *scope, GoclExpr *expr, guint axis)
{
  GoclShape shape = expr->shape;

  gocl_shape_insert (&shape, axis, 1);
  return gocl_expr_reshape (scope, expr, &shape);
}

GoclExpr *
gocl_expr_slice (GoclScope *scope,
                 GoclExpr *expr,
                 guint axis,
                 gint64 start,
                 gint64 length,
                 gint64 step)
{
  GoclStrides strides;

  gocl_strides_init (&strides, &expr->shape);
  strides.offset = start * strides.steps[axis];
  strides.shape.lengths[axis] = length;
  strides.steps[axis] *= length > 1 ? step : 0;
  return gocl_expr_new_view (scope, expr, &strides);
}

GoclExpr *
gocl_expr_flip (GoclScope *scope, GoclExpr *expr, guint axis)
{
  gint64 length = expr->shape.lengths[axis];

  return gocl_expr_slice (scope, expr, axis, length - 1, length, -1);
}

GoclExpr *
gocl_expr_gather (GoclScope *scope, GoclExpr *expr, GoclExpr *indices)
{
  const gchar *load = expr->element->load != NULL ? expr->element->load : "$0[$1]";

  return gocl_expr_new_apply (scope, expr->element, load, TRUE,
                              GOCL_EXPRS (gocl_expr_new_pointer (scope, expr), indices));
}

GoclExpr *
gocl_expr_take (GoclScope *scope, GoclExpr *expr, GoclExpr *indices, guint axis)
{
  gint64 step = gocl_shape_count (&expr->shape, axis + 1, expr->shape.rank);
  GoclShape shape = expr->shape;
  GoclExpr *starts;

  if (expr->shape.rank == 1)
    return gocl_expr_gather (scope, expr, indices);
  if (indices->shape.rank == 1)
    {
      for (guint i = 0; i < shape.rank; i++)
        shape.lengths[i] = i == axis ? indices->size : 1;
      indices = gocl_expr_reshape (scope, indices, &shape);
    }

  starts = gocl_expr_slice (scope, gocl_expr_new_iota (scope, &expr->shape), axis, 0,
                            MIN (expr->shape.lengths[axis], 1), 1);
  return gocl_expr_gather (scope, expr,
                           gocl_expr_new_arithmetic (scope, "$0 + $1 * $2", starts, indices,
                                                     gocl_expr_new_index (scope, step)));
}

GoclExpr *
gocl_expr_check_indices (GoclScope *scope, GoclExpr *indices, gint64 length)
{
  if (!gocl_element_is_integer (indices->element))
    gocl_scope_invalid (scope, "The index does not take a tensor of %s: it needs integers",
                        indices->element->name);
  else if (length == 0 && indices->size > 0)
    gocl_scope_invalid (scope, "The index is out of range for an axis of length 0");

  return gocl_expr_new_arithmetic (scope,
                                   indices->element->dtype == GOCL_DTYPE_UINT64
                                       ? "gocl_check_index (min ($0, (ulong) LONG_MAX), $1, $!)"
                                       : "gocl_check_index ($0, $1, $!)",
                                   indices, gocl_expr_new_index (scope, length));
}
