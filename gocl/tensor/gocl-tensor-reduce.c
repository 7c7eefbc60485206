/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Reductions and cumulative operations on tensors. */

#include "gocl/tensor/gocl-tensor-private.h"

static const GoclTensorOp combiners[] = {
  [GOCL_REDUCTION_SUM] = GOCL_TENSOR_OP_ADD,
  [GOCL_REDUCTION_PROD] = GOCL_TENSOR_OP_MULTIPLY,
  [GOCL_REDUCTION_MIN] = GOCL_TENSOR_OP_MINIMUM,
  [GOCL_REDUCTION_MAX] = GOCL_TENSOR_OP_MAXIMUM,
};

/* Halves are added up as floats. */
static GoclExpr *
widen (GoclScope *scope, GoclExpr *x)
{
  return x->element->dtype == GOCL_DTYPE_FLOAT16 ? gocl_expr_cast (scope, x, GOCL_ELEMENT (FLOAT32))
                                                 : x;
}

static gint64
count_reduced (const GoclShape *shape, GoclAxes axes)
{
  gint64 count = 1;

  for (guint axis = 0; axis < shape->rank; axis++)
    count *= axes & GOCL_AXIS (axis) ? shape->lengths[axis] : 1;
  return count;
}

static GoclExpr *
fold (GoclScope *scope, GoclExpr *x, GoclReduction reduction, GoclAxes axes, gdouble divisor)
{
  return gocl_expr_cast (
      scope, gocl_expr_reduce (scope, widen (scope, x), combiners[reduction], axes, divisor),
      x->element);
}

/* In two passes, since a sum of squares loses the digits of a small variance. */
static GoclExpr *
find_variance (GoclScope *scope, GoclExpr *x, GoclAxes axes, gdouble correction)
{
  gdouble count = (gdouble) count_reduced (&x->shape, axes);
  GoclExpr *wide = widen (scope, x);
  GoclExpr *deviation = gocl_expr_binary (scope, wide, GOCL_TENSOR_OP_SUBTRACT,
                                          fold (scope, wide, GOCL_REDUCTION_SUM, axes, count));
  GoclExpr *square = gocl_expr_new_apply (
      scope, gocl_element_get_real (wide->element),
      x->element->kind == GOCL_KIND_COMPLEX ? "$0.x * $0.x + $0.y * $0.y" : "$0 * $0", FALSE,
      &deviation, 1);

  return gocl_expr_cast (
      scope, fold (scope, square, GOCL_REDUCTION_SUM, axes, MAX (count - correction, 0)),
      gocl_element_get_real (x->element));
}

/* The flat index of each element among the reduced axes. */
static GoclExpr *
new_reduced_index (GoclScope *scope, const GoclShape *shape, GoclAxes axes)
{
  GoclStrides strides = { .shape = *shape };
  gint64 count = 1;

  for (guint axis = shape->rank; axis-- > 0;)
    if (axes & GOCL_AXIS (axis))
      {
        strides.steps[axis] = count;
        count *= shape->lengths[axis];
      }
  return gocl_expr_new_view (scope, gocl_expr_new_iota (scope, &(GoclShape){ 1, { count } }),
                             &strides);
}

/* If an element and its index fit 64 bits together, one pass finds the greatest such pair. Otherwise one
 * pass finds the element, and another its first index. */
static GoclExpr *
find_extreme (GoclScope *scope, GoclExpr *x, gboolean is_greatest, GoclAxes axes)
{
  static const gchar *const pairs[] = {
    [GOCL_KIND_BOOL] = "upsample ($0 ^ $2, ~(uint) $1)",
    [GOCL_KIND_SIGNED] = "upsample ((uint) $0 ^ 0x80000000 ^ $2, ~(uint) $1)",
    [GOCL_KIND_UNSIGNED] = "upsample ($0 ^ $2, ~(uint) $1)",
    [GOCL_KIND_REAL] = "upsample ($0 != $0 ? UINT_MAX : gocl_order_of_float ($0) ^ $2, ~(uint) $1)",
  };
  GoclExpr *index = new_reduced_index (scope, &x->shape, axes), *found;

  if (x->element->size <= 4 && count_reduced (&x->shape, axes) <= G_MAXUINT32)
    {
      GoclExpr *inversion =
          gocl_expr_new_integer (scope, GOCL_ELEMENT (UINT32), is_greatest ? 0 : -1);

      found = gocl_expr_new_apply (scope, GOCL_ELEMENT (UINT64), pairs[x->element->kind], FALSE,
                                   GOCL_EXPRS (x, index, inversion));
      return gocl_expr_new_arithmetic (scope, "~(uint) $0",
                                       fold (scope, found, GOCL_REDUCTION_MAX, axes, 1));
    }

  found = fold (scope, x, is_greatest ? GOCL_REDUCTION_MAX : GOCL_REDUCTION_MIN, axes, 1);
  return fold (
      scope,
      gocl_expr_new_arithmetic (scope, "$0 == $1 || $0 != $0 ? $2 : LONG_MAX", x, found, index),
      GOCL_REDUCTION_MIN, axes, 1);
}

/* The type that @x is converted to, if the caller names none. */
static const GoclElement *
choose_type (GoclReduction reduction, const GoclElement *element)
{
  if (element->kind >= GOCL_KIND_REAL)
    return element;
  if (reduction == GOCL_REDUCTION_SUM || reduction == GOCL_REDUCTION_PROD)
    return element->kind == GOCL_KIND_UNSIGNED ? GOCL_ELEMENT (UINT64) : GOCL_ELEMENT (INT64);
  return reduction >= GOCL_REDUCTION_MEAN && reduction <= GOCL_REDUCTION_STD
             ? GOCL_ELEMENT (FLOAT64)
             : element;
}

static gboolean
needs_order (GoclReduction reduction)
{
  return reduction == GOCL_REDUCTION_MIN || reduction == GOCL_REDUCTION_MAX ||
         reduction >= GOCL_REDUCTION_ARGMIN;
}

/* Unwraps @self and converts it. */
static GoclExpr *
prepare (GoclTensor *self, GoclScope *scope, GoclReduction reduction, GoclDtype dtype)
{
  GoclExpr *x = gocl_tensor_unwrap (self, scope);
  const GoclElement *element =
      x != NULL ? gocl_scope_read_dtype (scope, dtype, choose_type (reduction, x->element)) : NULL;

  if (element == NULL)
    return NULL;
  if ((guint) reduction > GOCL_REDUCTION_ARGMAX)
    gocl_scope_invalid (scope, "%d is not a GoclReduction", (gint) reduction);
  else if (needs_order (reduction) && element->kind == GOCL_KIND_COMPLEX)
    gocl_scope_invalid (scope, "A minimum or maximum does not take %s", element->name);
  else if (reduction >= GOCL_REDUCTION_MEAN && reduction <= GOCL_REDUCTION_STD &&
           element->kind < GOCL_KIND_REAL)
    gocl_scope_invalid (scope, "A mean or variance does not take %s as its type", element->name);
  x = gocl_expr_cast (scope, x, element);
  return scope->error == NULL ? x : NULL;
}

static GoclExpr *
reduce (GoclScope *scope, GoclExpr *x, GoclReduction reduction, GoclAxes axes, gdouble correction)
{
  GoclExpr *flags = gocl_expr_cast (scope, x, GOCL_ELEMENT (BOOL));

  switch (reduction)
    {
    case GOCL_REDUCTION_MEAN:
      return fold (scope, x, GOCL_REDUCTION_SUM, axes, (gdouble) count_reduced (&x->shape, axes));
    case GOCL_REDUCTION_VAR:
      return find_variance (scope, x, axes, correction);
    case GOCL_REDUCTION_STD:
      return gocl_expr_unary (scope, find_variance (scope, x, axes, correction),
                              GOCL_TENSOR_OP_SQRT);
    case GOCL_REDUCTION_ANY:
      return fold (scope, flags, GOCL_REDUCTION_MAX, axes, 1);
    case GOCL_REDUCTION_ALL:
      return fold (scope, flags, GOCL_REDUCTION_MIN, axes, 1);
    case GOCL_REDUCTION_COUNT_NONZERO:
      return fold (scope, gocl_expr_cast (scope, flags, GOCL_ELEMENT (INT64)), GOCL_REDUCTION_SUM,
                   axes, 1);
    case GOCL_REDUCTION_ARGMIN:
    case GOCL_REDUCTION_ARGMAX:
      return find_extreme (scope, x, reduction == GOCL_REDUCTION_ARGMAX, axes);
    default:
      return fold (scope, x, reduction, axes, 1);
    }
}

static GoclTensor *
reduce_tensor (GoclTensor *self,
               GoclReduction reduction,
               const gint *axes,
               gsize n_axes,
               GoclReduceFlags flags,
               GoclDtype dtype,
               gdouble correction,
               GError **error)
{
  g_auto (GoclScope) scope = GOCL_SCOPE_INIT (error);
  GoclExpr *x = prepare (self, &scope, reduction, dtype), *result;
  GoclShape shape;
  GoclAxes set;

  if (x == NULL || !gocl_scope_read_axes (&scope, &x->shape, axes, n_axes, &set, NULL))
    return NULL;
  if (n_axes == 0 && !(flags & GOCL_REDUCE_FLAGS_EXACT_AXES))
    set = GOCL_AXIS (x->shape.rank) - 1;
  if (needs_order (reduction) && count_reduced (&x->shape, set) == 0)
    {
      gocl_scope_invalid (&scope, "An empty axis of the shape %s has no minimum or maximum",
                          GOCL_SHAPE_TEXT (&x->shape));
      return NULL;
    }

  result = reduce (&scope, x, reduction, set, correction);
  if (scope.error != NULL)
    return NULL;
  shape = result->shape;
  gocl_shape_remove (&shape, flags & GOCL_REDUCE_FLAGS_KEEP_DIMS ? 0 : set);
  return gocl_tensor_wrap (&scope, gocl_expr_reshape (&scope, result, &shape));
}

/**
 * gocl_tensor_reduce:
 * @self: a tensor
 * @reduction: how to combine them
 * @axes: (array length=n_axes) (nullable): the axes to reduce; none means all
 * @n_axes: how many there are
 * @flags: options
 * @dtype: the type that the elements are converted to first, or %GOCL_DTYPE_AUTO
 * @error: return location for an error
 *
 * Combines the elements along some axes. The steps that led to @self are fused into the same
 * kernel, which starts now.
 *
 * As in NumPy, sums and products of integers have 64 bits, and their means are float64. The index
 * of an extreme counts through the reduced axes in row-major order. On one device the same input
 * gives the same bits on every run.
 *
 * Returns: (transfer full): the tensor, or %NULL on error
 *
 * Since: 1.1
 */
GoclTensor *
gocl_tensor_reduce (GoclTensor *self,
                    GoclReduction reduction,
                    const gint *axes,
                    gsize n_axes,
                    GoclReduceFlags flags,
                    GoclDtype dtype,
                    GError **error)
{
  return reduce_tensor (self, reduction, axes, n_axes, flags, dtype, 0, error);
}

/**
 * gocl_tensor_variance:
 * @self: a tensor
 * @axes: (array length=n_axes) (nullable): the axes to reduce; none means all
 * @n_axes: how many there are
 * @flags: options
 * @correction: 0 for the variance of a population, and 1 to estimate it from a sample
 * @error: return location for an error
 *
 * Like gocl_tensor_reduce() with %GOCL_REDUCTION_VAR, but divides by the number of elements less
 * @correction.
 *
 * Returns: (transfer full): the tensor, or %NULL on error
 *
 * Since: 1.1
 */
GoclTensor *
gocl_tensor_variance (GoclTensor *self,
                      const gint *axes,
                      gsize n_axes,
                      GoclReduceFlags flags,
                      gdouble correction,
                      GError **error)
{
  return reduce_tensor (self, GOCL_REDUCTION_VAR, axes, n_axes, flags, GOCL_DTYPE_AUTO, correction,
                        error);
}

/**
 * gocl_tensor_accumulate:
 * @self: a tensor
 * @reduction: the sum, the product, the minimum or the maximum
 * @axis: an axis; a negative one counts from the end
 * @include_initial: whether the axis begins with one more element, such as 0 for a sum
 * @dtype: the type that the elements are converted to first, or %GOCL_DTYPE_AUTO
 * @error: return location for an error
 *
 * Combines each element with all those before it along an axis, as a cumulative sum does.
 *
 * Returns: (transfer full): the tensor, or %NULL on error
 *
 * Since: 1.1
 */
GoclTensor *
gocl_tensor_accumulate (GoclTensor *self,
                        GoclReduction reduction,
                        gint axis,
                        gboolean include_initial,
                        GoclDtype dtype,
                        GError **error)
{
  g_auto (GoclScope) scope = GOCL_SCOPE_INIT (error);
  GoclExpr *x = prepare (self, &scope, reduction, dtype), *result;
  guint position;

  if (x != NULL && reduction > GOCL_REDUCTION_MAX)
    gocl_scope_invalid (&scope, "Only a sum, a product, a minimum or a maximum can be cumulative");
  if (scope.error != NULL || !gocl_scope_read_axis (&scope, &x->shape, axis, &position))
    return NULL;

  result = gocl_expr_scan (&scope, widen (&scope, x), combiners[reduction], position);
  if (include_initial)
    {
      GoclExpr *identity = gocl_expr_new_identity (&scope, result->element, combiners[reduction]);
      GoclShape shape = x->shape;

      shape.lengths[position] = 1;
      result = gocl_expr_concat (
          &scope, GOCL_EXPRS (gocl_expr_broadcast (&scope, identity, &shape), result), position);
    }
  return gocl_tensor_wrap (&scope, gocl_expr_cast (&scope, result, x->element));
}

/**
 * gocl_tensor_diff:
 * @self: a tensor
 * @axis: an axis; a negative one counts from the end
 * @order: how many times to do that
 * @error: return location for an error
 *
 * Subtracts each element from the next along an axis, which gets shorter. For bools it tells
 * whether the two differ.
 *
 * Returns: (transfer full): the tensor, or %NULL on error
 *
 * Since: 1.1
 */
GoclTensor *
gocl_tensor_diff (GoclTensor *self, gint axis, guint order, GError **error)
{
  g_auto (GoclScope) scope = GOCL_SCOPE_INIT (error);
  GoclExpr *x = gocl_tensor_unwrap (self, &scope);
  guint position;

  if (x == NULL || !gocl_scope_read_axis (&scope, &x->shape, axis, &position))
    return NULL;
  if (order >= x->shape.lengths[position])
    x = gocl_expr_slice (&scope, x, position, 0, 0, 1);
  for (guint i = 0; i < order && x->shape.lengths[position] > 0 && scope.error == NULL; i++)
    {
      gint64 length = x->shape.lengths[position] - 1;

      x = gocl_expr_binary (&scope, gocl_expr_slice (&scope, x, position, 1, length, 1),
                            x->element->kind == GOCL_KIND_BOOL ? GOCL_TENSOR_OP_NOT_EQUAL
                                                               : GOCL_TENSOR_OP_SUBTRACT,
                            gocl_expr_slice (&scope, x, position, 0, length, 1));
    }
  return gocl_tensor_wrap (&scope, x);
}
