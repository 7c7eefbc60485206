/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Sorting and searching, on the arrays' radix sort. */

#include "gocl/tensor/gocl-tensor-private.h"

/* Converts to a type that arrays can hold, in the same order. */
static GoclExpr *
make_sortable (GoclScope *scope, GoclExpr *x)
{
  if (x->element->kind == GOCL_KIND_BOOL)
    return gocl_expr_cast (scope, x, GOCL_ELEMENT (UINT8));
  return x->element->dtype == GOCL_DTYPE_FLOAT16 ? gocl_expr_cast (scope, x, GOCL_ELEMENT (FLOAT32))
                                                 : x;
}

/* The sort is stable, so sorting by the least important key first orders by all of them. The line is
 * the most important. */
GoclExpr *
gocl_expr_order_lines (GoclScope *scope, GoclExpr *expr)
{
  gint64 length = expr->shape.lengths[expr->shape.rank - 1];
  GoclExpr *keys = gocl_expr_flatten (scope, expr);
  GoclExpr *order =
      gocl_expr_cast (scope, gocl_expr_new_iota (scope, &keys->shape), GOCL_ELEMENT (UINT32));

  if (length <= 1 || expr->size == 0)
    return gocl_expr_new_iota (scope, &keys->shape);
  if (keys->element->kind == GOCL_KIND_COMPLEX)
    {
      gocl_expr_sort_flat (scope, gocl_expr_unary (scope, keys, GOCL_TENSOR_OP_IMAG), order,
                           &order);
      keys = gocl_expr_unary (scope, gocl_expr_gather (scope, keys, order), GOCL_TENSOR_OP_REAL);
    }
  gocl_expr_sort_flat (scope, make_sortable (scope, keys), order, &order);

  if (length < expr->size)
    {
      const GoclElement *line =
          expr->size / length <= G_MAXUINT16 ? GOCL_ELEMENT (UINT16) : GOCL_ELEMENT (UINT32);

      keys = gocl_expr_new_apply (
          scope, line, "$0 / $1", TRUE,
          GOCL_EXPRS (order, gocl_expr_new_integer (scope, order->element, length)));
      gocl_expr_sort_flat (scope, keys, order, &order);
    }
  return gocl_expr_cast (scope, order, GOCL_ELEMENT (INT64));
}

static GoclExpr *
sort_lines (GoclScope *scope, GoclExpr *lines)
{
  if (lines->size <= 1)
    return lines;
  if (lines->size == lines->shape.lengths[lines->shape.rank - 1] &&
      lines->element->kind != GOCL_KIND_COMPLEX)
    return gocl_expr_cast (scope,
                           gocl_expr_sort_flat (scope, make_sortable (scope, lines), NULL, NULL),
                           lines->element);
  return gocl_expr_reshape (
      scope, gocl_expr_gather (scope, lines, gocl_expr_order_lines (scope, lines)), &lines->shape);
}

static GoclExpr *
argsort_lines (GoclScope *scope, GoclExpr *lines, gboolean is_flipped)
{
  gint64 length = lines->shape.lengths[lines->shape.rank - 1];
  GoclExpr *order = gocl_expr_reshape (scope, gocl_expr_order_lines (scope, lines), &lines->shape);
  GoclExpr *starts =
      gocl_expr_slice (scope, gocl_expr_new_iota (scope, &lines->shape), lines->shape.rank - 1,
                       is_flipped ? length - 1 : 0, MIN (length, 1), 1);

  return gocl_expr_new_arithmetic (scope, is_flipped ? "$1 - $0" : "$0 - $1", order, starts);
}

/* Reversing the lines before and after keeps equal elements in their order. */
static GoclTensor *
sort (GoclTensor *self,
      gint given_axis,
      gboolean descending,
      gboolean gives_indices,
      GError **error)
{
  g_auto (GoclScope) scope = GOCL_SCOPE_INIT (error);
  GoclExpr *x = gocl_tensor_unwrap (self, &scope);
  guint axis, last;

  if (x == NULL || !gocl_scope_read_axis (&scope, &x->shape, given_axis, &axis))
    return NULL;
  last = x->shape.rank - 1;
  x = gocl_expr_move_axis (&scope, x, axis, last);
  if (descending)
    x = gocl_expr_flip (&scope, x, last);
  x = gives_indices ? argsort_lines (&scope, x, descending) : sort_lines (&scope, x);
  if (descending)
    x = gocl_expr_flip (&scope, x, last);
  return gocl_tensor_wrap (&scope, gocl_expr_move_axis (&scope, x, last, axis));
}

/**
 * gocl_tensor_sort:
 * @self: a tensor
 * @axis: an axis; a negative one counts from the end
 * @descending: whether the greatest comes first
 * @error: return location for an error
 *
 * Orders the elements along an axis. Equal elements keep their order, NaN is greater than any
 * number, and complex numbers are ordered by their real and then their imaginary parts. The tensor
 * may have 2^32 - 1 elements.
 *
 * Returns: (transfer full): the tensor, or %NULL on error
 *
 * Since: 1.1
 */
GoclTensor *
gocl_tensor_sort (GoclTensor *self, gint axis, gboolean descending, GError **error)
{
  return sort (self, axis, descending, FALSE, error);
}

/**
 * gocl_tensor_argsort:
 * @self: a tensor
 * @axis: an axis; a negative one counts from the end
 * @descending: whether the greatest comes first
 * @error: return location for an error
 *
 * Finds the indices along an axis, as int64, that put the elements in the order of
 * gocl_tensor_sort().
 *
 * Returns: (transfer full): the tensor, or %NULL on error
 *
 * Since: 1.1
 */
GoclTensor *
gocl_tensor_argsort (GoclTensor *self, gint axis, gboolean descending, GError **error)
{
  return sort (self, axis, descending, TRUE, error);
}

GoclExpr *
gocl_expr_search (GoclScope *scope, GoclExpr *sorted, GoclExpr *keys, gboolean is_right)
{
  return gocl_expr_new_apply (
      scope, GOCL_ELEMENT (INT64), "gocl_search_$T ($*)", FALSE,
      GOCL_EXPRS (gocl_expr_new_pointer (scope, sorted), gocl_expr_new_index (scope, sorted->size),
                  gocl_expr_new_integer (scope, GOCL_ELEMENT (INT32), is_right), keys));
}

/**
 * gocl_tensor_searchsorted:
 * @self: a tensor with one axis, in ascending order
 * @values: a tensor of any shape
 * @right: whether a value goes after the elements that are equal to it, instead of before them
 * @error: return location for an error
 *
 * Finds where each of @values would go in @self to keep that in order, as int64.
 *
 * Returns: (transfer full): the tensor, or %NULL on error
 *
 * Since: 1.1
 */
GoclTensor *
gocl_tensor_searchsorted (GoclTensor *self, GoclTensor *values, gboolean right, GError **error)
{
  g_auto (GoclScope) scope = GOCL_SCOPE_INIT (error);
  GoclExpr *x = gocl_tensor_unwrap (self, &scope);
  GoclExpr *keys = gocl_tensor_unwrap (values, &scope);
  const GoclElement *element;

  if (keys == NULL)
    return NULL;
  element = gocl_element_promote (x->element, keys->element);
  if (x->shape.rank != 1)
    gocl_scope_invalid (&scope, "A search needs a tensor with one axis, and the shape is %s",
                        GOCL_SHAPE_TEXT (&x->shape));
  if (element->kind == GOCL_KIND_COMPLEX)
    gocl_scope_invalid (&scope, "A search does not take %s", element->name);
  return gocl_tensor_wrap (
      &scope, gocl_expr_search (&scope, make_sortable (&scope, gocl_expr_cast (&scope, x, element)),
                                make_sortable (&scope, gocl_expr_cast (&scope, keys, element)),
                                right != FALSE));
}
