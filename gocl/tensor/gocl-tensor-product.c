/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Products of vectors and matrices. */

#include "gocl/tensor/gocl-expr-gemm.h"
#include "gocl/tensor/gocl-tensor-private.h"

/* Sums the products of @a and @b along one axis of their broadcast shape, and removes that axis. */
static GoclExpr *
contract (GoclScope *scope, GoclExpr *a, GoclExpr *b, guint axis_from_end)
{
  const GoclElement *element = gocl_element_promote (a->element, b->element);
  const GoclElement *working =
      element->dtype == GOCL_DTYPE_FLOAT16 ? GOCL_ELEMENT (FLOAT32) : element;
  GoclExpr *products =
      gocl_expr_binary (scope, gocl_expr_cast (scope, a, working), GOCL_TENSOR_OP_MULTIPLY,
                        gocl_expr_cast (scope, b, working));
  GoclShape shape = products->shape;
  GoclAxes axis;

  if (scope->error != NULL)
    return products;
  axis = GOCL_AXIS (shape.rank - axis_from_end);
  gocl_shape_remove (&shape, axis);
  return gocl_expr_cast (
      scope,
      gocl_expr_reshape (scope, gocl_expr_reduce (scope, products, GOCL_TENSOR_OP_ADD, axis, 1),
                         &shape),
      element);
}

/* @a and @b have one type, two axes or more, matching inner lengths, and leading axes that broadcast. */
static GoclExpr *
multiply_matrices (GoclScope *scope, GoclExpr *a, GoclExpr *b)
{
  GoclExpr *product = gocl_expr_try_gemm (scope, a, b);

  if (product != NULL)
    return product;
  return contract (scope, gocl_expr_insert_axis (scope, a, a->shape.rank),
                   gocl_expr_insert_axis (scope, b, b->shape.rank - 2), 2);
}

static gboolean
can_multiply (const GoclShape *a, const GoclShape *b)
{
  GoclShape first = *a, second = *b;

  if (a->rank == 0 || b->rank == 0)
    return FALSE;
  first.rank -= MIN (a->rank, 2);
  second.rank -= MIN (b->rank, 2);
  return a->lengths[a->rank - 1] == b->lengths[second.rank] &&
         gocl_shape_broadcast (&first, &second);
}

/**
 * gocl_tensor_matmul:
 * @self: a tensor
 * @other: the right-hand operand
 * @error: return location for an error
 *
 * Multiplies the matrices in the last two axes, and broadcasts the other axes. An operand with one
 * axis is a vector, as in NumPy. CLBlast computes large products of floats, if Gocl's module for it
 * is installed.
 *
 * Returns: (transfer full): the tensor, or %NULL on error
 *
 * Since: 1.1
 */
GoclTensor *
gocl_tensor_matmul (GoclTensor *self, GoclTensor *other, GError **error)
{
  g_auto (GoclScope) scope = GOCL_SCOPE_INIT (error);
  GoclExpr *a = gocl_tensor_unwrap (self, &scope), *b = gocl_tensor_unwrap (other, &scope),
           *product;
  const GoclElement *element;
  GoclShape shape;

  if (b != NULL && !can_multiply (&a->shape, &b->shape))
    gocl_scope_invalid (&scope, "The shapes %s and %s cannot be multiplied as matrices",
                        GOCL_SHAPE_TEXT (&a->shape), GOCL_SHAPE_TEXT (&b->shape));
  if (scope.error != NULL ||
      !gocl_scope_check_rank (&scope, MAX (a->shape.rank, b->shape.rank) + 1))
    return NULL;

  element = gocl_element_promote (a->element, b->element);
  a = gocl_expr_cast (&scope, a->shape.rank == 1 ? gocl_expr_insert_axis (&scope, a, 0) : a,
                      element);
  b = gocl_expr_cast (&scope, b->shape.rank == 1 ? gocl_expr_insert_axis (&scope, b, 1) : b,
                      element);
  product = multiply_matrices (&scope, a, b);
  if (scope.error != NULL)
    return NULL;

  shape = product->shape;
  gocl_shape_remove (&shape, (self->shape.rank == 1 ? GOCL_AXIS (shape.rank - 2) : 0) |
                                 (other->shape.rank == 1 ? GOCL_AXIS (shape.rank - 1) : 0));
  return gocl_tensor_wrap (&scope, gocl_expr_reshape (&scope, product, &shape));
}

/**
 * gocl_tensor_vecdot:
 * @self: a tensor
 * @other: another tensor
 * @axis: an axis of both, which has the same length in both; a negative one counts from the end of
 *   each
 * @error: return location for an error
 *
 * Sums the products of the conjugate of @self and @other along an axis, and broadcasts the other
 * axes.
 *
 * Returns: (transfer full): the tensor, or %NULL on error
 *
 * Since: 1.1
 */
GoclTensor *
gocl_tensor_vecdot (GoclTensor *self, GoclTensor *other, gint axis, GError **error)
{
  g_auto (GoclScope) scope = GOCL_SCOPE_INIT (error);
  GoclExpr *a = gocl_tensor_unwrap (self, &scope), *b = gocl_tensor_unwrap (other, &scope);
  guint first, second;

  if (b == NULL || !gocl_scope_read_axis (&scope, &a->shape, axis, &first) ||
      !gocl_scope_read_axis (&scope, &b->shape, axis, &second))
    return NULL;
  if (a->shape.lengths[first] != b->shape.lengths[second])
    gocl_scope_invalid (&scope, "The shapes %s and %s differ along axis %d",
                        GOCL_SHAPE_TEXT (&a->shape), GOCL_SHAPE_TEXT (&b->shape), axis);
  if (a->element->kind == GOCL_KIND_COMPLEX)
    a = gocl_expr_unary (&scope, a, GOCL_TENSOR_OP_CONJ);
  return gocl_tensor_wrap (
      &scope, contract (&scope, gocl_expr_move_axis (&scope, a, first, a->shape.rank - 1),
                        gocl_expr_move_axis (&scope, b, second, b->shape.rank - 1), 1));
}

/* Makes a matrix whose columns, or with @as_rows whose rows, go along the @n_axes in @list. Appends the
 * lengths of the other axes to @rest. */
static GoclExpr *
flatten_to_matrix (GoclScope *scope,
                   GoclExpr *x,
                   const guint *list,
                   guint n_axes,
                   GoclAxes set,
                   gboolean as_rows,
                   GoclShape *rest)
{
  guint order[GOCL_MAX_RANK], n_kept = x->shape.rank - n_axes, at = as_rows ? n_axes : 0;
  guint split = as_rows ? n_axes : n_kept;

  for (guint i = 0; i < n_axes; i++)
    order[(as_rows ? 0 : n_kept) + i] = list[i];
  for (guint axis = 0; axis < x->shape.rank; axis++)
    if (!(set & GOCL_AXIS (axis)))
      {
        order[at++] = axis;
        gocl_shape_insert (rest, rest->rank, x->shape.lengths[axis]);
      }
  x = gocl_expr_permute (scope, x, order);
  return gocl_expr_reshape (scope, x,
                            &(GoclShape){ 2,
                                          { gocl_shape_count (&x->shape, 0, split),
                                            gocl_shape_count (&x->shape, split, x->shape.rank) } });
}

/**
 * gocl_tensor_tensordot:
 * @self: a tensor
 * @other: another tensor
 * @axes: (array length=n_axes) (nullable): axes of @self
 * @n_axes: how many there are
 * @other_axes: (array length=n_other_axes) (nullable): for each of those, an axis of @other with
 *   the same length
 * @n_other_axes: the same number
 * @error: return location for an error
 *
 * Sums the products of two tensors over pairs of their axes. The result has the other axes of
 * @self, and then those of @other.
 *
 * Returns: (transfer full): the tensor, or %NULL on error
 *
 * Since: 1.1
 */
GoclTensor *
gocl_tensor_tensordot (GoclTensor *self,
                       GoclTensor *other,
                       const gint *axes,
                       gsize n_axes,
                       const gint *other_axes,
                       gsize n_other_axes,
                       GError **error)
{
  g_auto (GoclScope) scope = GOCL_SCOPE_INIT (error);
  GoclExpr *a = gocl_tensor_unwrap (self, &scope), *b = gocl_tensor_unwrap (other, &scope),
           *product;
  guint first[GOCL_MAX_RANK], second[GOCL_MAX_RANK];
  gboolean matches = n_axes == n_other_axes;
  GoclAxes first_set, second_set;
  const GoclElement *element;
  GoclShape shape = { 0 };

  if (b == NULL || !gocl_scope_read_axes (&scope, &a->shape, axes, n_axes, &first_set, first) ||
      !gocl_scope_read_axes (&scope, &b->shape, other_axes, n_other_axes, &second_set, second))
    return NULL;
  for (gsize i = 0; matches && i < n_axes; i++)
    matches = a->shape.lengths[first[i]] == b->shape.lengths[second[i]];
  if (!matches)
    gocl_scope_invalid (&scope, "The shapes %s and %s differ along the axes to sum over",
                        GOCL_SHAPE_TEXT (&a->shape), GOCL_SHAPE_TEXT (&b->shape));
  if (!matches || !gocl_scope_check_rank (&scope, a->shape.rank + b->shape.rank - 2 * n_axes))
    return NULL;

  element = gocl_element_promote (a->element, b->element);
  a = flatten_to_matrix (&scope, gocl_expr_cast (&scope, a, element), first, (guint) n_axes,
                         first_set, FALSE, &shape);
  b = flatten_to_matrix (&scope, gocl_expr_cast (&scope, b, element), second, (guint) n_axes,
                         second_set, TRUE, &shape);
  if (!gocl_scope_check_shape (&scope, &shape))
    return NULL;
  product = multiply_matrices (&scope, a, b);
  return scope.error == NULL
             ? gocl_tensor_wrap (&scope, gocl_expr_reshape (&scope, product, &shape))
             : NULL;
}
