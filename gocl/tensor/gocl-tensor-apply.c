/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Element-wise operations on tensors. */

#include "gocl/array/gocl-array-codegen.h"
#include "gocl/array/gocl-array-limits.h"
#include "gocl/tensor/gocl-tensor-private.h"

#include <math.h>

static GoclTensor *
apply (GoclScope *scope, GoclTensorOp op, const GoclTerm *terms, gsize n_terms)
{
  return scope->error == NULL ? gocl_tensor_wrap (scope, gocl_op_apply (scope, op, terms, n_terms))
                              : NULL;
}

/**
 * gocl_tensor_apply:
 * @op: an operation
 * @operands: (array length=n_operands): the operands, of which one at least is a tensor
 * @n_operands: how many there are: see gocl_tensor_op_get_arity()
 * @error: return location for an error
 *
 * Applies @op to each element. The operands are broadcast together, and converted to a common type
 * by the rules of NumPy 2.
 *
 * An operand is a tensor, a [struct@Gocl.Value] with a number, or a bare number: a boolean, an
 * integer, a double, or a #GVariant of one of those or of the type `(dd)` for a complex number. A
 * bare number takes the type of the tensors if that is of its kind, and it is an error if it does
 * not fit.
 *
 * Returns: (transfer full): the tensor, or %NULL on error
 *
 * Since: 1.1
 */
GoclTensor *
gocl_tensor_apply (GoclTensorOp op, const GValue *operands, gsize n_operands, GError **error)
{
  g_auto (GoclScope) scope = GOCL_SCOPE_INIT (error);
  GoclTerm terms[3];

  g_return_val_if_fail (operands != NULL || n_operands == 0, NULL);

  gocl_terms_read (terms, &scope, operands, MIN (n_operands, G_N_ELEMENTS (terms)));
  return apply (&scope, op, terms, n_operands);
}

/**
 * gocl_tensor_unary:
 * @self: a tensor
 * @op: an operation
 * @error: return location for an error
 *
 * Like gocl_tensor_apply(), with one operand.
 *
 * Returns: (transfer full): the tensor, or %NULL on error
 *
 * Since: 1.1
 */
GoclTensor *
gocl_tensor_unary (GoclTensor *self, GoclTensorOp op, GError **error)
{
  g_auto (GoclScope) scope = GOCL_SCOPE_INIT (error);

  return apply (&scope, op, &(GoclTerm){ .expr = gocl_tensor_unwrap (self, &scope) }, 1);
}

/**
 * gocl_tensor_binary:
 * @self: a tensor
 * @op: an operation
 * @other: the second operand
 * @error: return location for an error
 *
 * Like gocl_tensor_apply(), with two tensors.
 *
 * Returns: (transfer full): the tensor, or %NULL on error
 *
 * Since: 1.1
 */
GoclTensor *
gocl_tensor_binary (GoclTensor *self, GoclTensorOp op, GoclTensor *other, GError **error)
{
  g_auto (GoclScope) scope = GOCL_SCOPE_INIT (error);
  GoclExpr *x = gocl_tensor_unwrap (self, &scope);

  return apply (&scope, op,
                (GoclTerm[]){ { .expr = x }, { .expr = gocl_tensor_unwrap (other, &scope) } }, 2);
}

/**
 * gocl_tensor_binary_number:
 * @self: a tensor
 * @op: an operation
 * @number: the second operand, which counts as an integer if it is whole and below 2^53
 * @error: return location for an error
 *
 * Like gocl_tensor_apply(), with a tensor and a bare number.
 *
 * Returns: (transfer full): the tensor, or %NULL on error
 *
 * Since: 1.1
 */
GoclTensor *
gocl_tensor_binary_number (GoclTensor *self, GoclTensorOp op, gdouble number, GError **error)
{
  g_auto (GoclScope) scope = GOCL_SCOPE_INIT (error);
  GoclTerm terms[] = { { .expr = gocl_tensor_unwrap (self, &scope) },
                       { .kind = GOCL_KIND_REAL, .real = number } };

  if (number == trunc (number) && fabs (number) < 0x1p53)
    terms[1] = (GoclTerm){ .kind = GOCL_KIND_SIGNED, .integer = (gint64) number, .real = number };
  return apply (&scope, op, terms, 2);
}

/**
 * gocl_tensor_astype:
 * @self: a tensor
 * @dtype: the new type
 * @error: return location for an error
 *
 * Converts the elements. A float is rounded towards zero and limited to the range of an integer
 * type, and NaN becomes 0. An integer wraps around. A complex number can only become another, or a
 * bool.
 *
 * Returns: (transfer full): the tensor, or %NULL on error
 *
 * Since: 1.1
 */
GoclTensor *
gocl_tensor_astype (GoclTensor *self, GoclDtype dtype, GError **error)
{
  g_auto (GoclScope) scope = GOCL_SCOPE_INIT (error);
  GoclExpr *x = gocl_tensor_unwrap (self, &scope);
  const GoclElement *element = x != NULL ? gocl_scope_read_dtype (&scope, dtype, x->element) : NULL;

  return element != NULL ? gocl_tensor_wrap (&scope, gocl_expr_cast (&scope, x, element)) : NULL;
}

static gboolean
check_names (GoclScope *scope, const gchar *const *names, gsize n_values)
{
  guint n_names = names != NULL ? g_strv_length ((gchar **) names) : 0;

  if (n_names != n_values)
    return gocl_scope_invalid (scope,
                               "The numbers of names, %u, and values, %" G_GSIZE_FORMAT ", differ",
                               n_names, n_values);
  if (n_values > GOCL_MAX_ARRAY_NAMES)
    return gocl_scope_fail (scope, GOCL_ERROR_TOO_LARGE,
                            "%u named values are too many: the limit is %u", n_names,
                            GOCL_MAX_ARRAY_NAMES);
  for (guint i = 0; i < n_names; i++)
    if (!gocl_expression_check_name (names, i, &scope->error))
      return FALSE;
  return TRUE;
}

/* A bare number takes the type that it would have in a sum with the element and the result, but at
 * least that of an int or a float, as in C. */
static GoclExpr *
convert_named (GoclScope *scope, const GoclTerm *term, const GoclElement *common)
{
  if (term->expr != NULL)
    return term->expr;
  common = gocl_element_get_real (common);
  if (term->kind >= GOCL_KIND_REAL || common->kind == GOCL_KIND_REAL)
    common = common->dtype == GOCL_DTYPE_FLOAT64 ? common : GOCL_ELEMENT (FLOAT32);
  else if (common->size < 4)
    common = GOCL_ELEMENT (INT32);
  if (term->kind == GOCL_KIND_COMPLEX)
    common = gocl_element_promote (common, GOCL_ELEMENT (COMPLEX64));
  return gocl_term_convert (scope, term, common);
}

/**
 * gocl_tensor_map:
 * @self: a tensor
 * @expression: OpenCL C, of the element `x`, its flat index `i`, which is a `long`, and the @names
 * @dtype: the type of the result, or %GOCL_DTYPE_AUTO for that of @self
 * @names: (array zero-terminated=1) (nullable): names that @expression uses
 * @values: (array length=n_values) (nullable): for each name a tensor or a number, as for
 *   gocl_tensor_apply()
 * @n_values: how many there are, at most 32
 * @error: return location for an error
 *
 * Evaluates your own OpenCL C for each element, as one more fused step. Its value is converted as
 * an assignment in C does. A float16 is seen as a `float`, a bool as a `uchar`, and a complex
 * number as a `float2` or `double2`.
 *
 * Named tensors are broadcast with @self. Numbers are arguments of the kernel, so changing them
 * builds nothing. An expression that does not compile makes the result fail when it is read.
 *
 * Returns: (transfer full): the tensor, or %NULL on error
 *
 * Since: 1.1
 */
GoclTensor *
gocl_tensor_map (GoclTensor *self,
                 const gchar *expression,
                 GoclDtype dtype,
                 const gchar *const *names,
                 const GValue *values,
                 gsize n_values,
                 GError **error)
{
  g_auto (GoclScope) scope = GOCL_SCOPE_INIT (error);
  GoclExpr *x = gocl_tensor_unwrap (self, &scope);
  const gchar *all_names[2 + GOCL_MAX_ARRAY_NAMES] = { "i", "x" };
  GoclExpr *operands[2 + GOCL_MAX_ARRAY_NAMES] = { NULL, x };
  GoclTerm terms[GOCL_MAX_ARRAY_NAMES];
  const GoclElement *element, *common;
  GoclShape shape;

  g_return_val_if_fail (expression != NULL, NULL);
  g_return_val_if_fail (values != NULL || n_values == 0, NULL);

  if (x == NULL || (element = gocl_scope_read_dtype (&scope, dtype, x->element)) == NULL ||
      !gocl_expression_check ("expression", expression, &scope.error) ||
      !check_names (&scope, names, n_values) || !gocl_terms_read (terms, &scope, values, n_values))
    return NULL;

  shape = x->shape;
  common =
      element->kind >= GOCL_KIND_REAL && x->element->kind < GOCL_KIND_REAL ? element : x->element;
  for (gsize i = 0; i < n_values; i++)
    {
      all_names[2 + i] = names[i];
      operands[2 + i] = convert_named (&scope, &terms[i], common);
      if (!gocl_scope_broadcast (&scope, &shape, &operands[2 + i]->shape))
        return NULL;
    }
  operands[0] = gocl_expr_new_iota (&scope, &shape);
  return gocl_tensor_wrap (&scope, gocl_expr_new_user (&scope, element, expression, all_names,
                                                       operands, 2 + (guint) n_values));
}

/**
 * gocl_tensor_update:
 * @self: a tensor
 * @op: an operation of two operands
 * @operand: a tensor or a number, as for gocl_tensor_apply()
 * @error: return location for an error
 *
 * Gives @self the value of `op (self, operand)`, as `+=` does. The result must have the shape of
 * @self, and a type of the same kind or a lower one, which is converted to that of @self.
 *
 * The new elements overwrite the old ones, unless another tensor still needs those.
 *
 * Returns: whether it succeeded
 *
 * Since: 1.1
 */
gboolean
gocl_tensor_update (GoclTensor *self, GoclTensorOp op, const GValue *operand, GError **error)
{
  g_auto (GoclScope) scope = GOCL_SCOPE_INIT (error);
  GoclTerm terms[2] = { { .expr = gocl_tensor_unwrap (self, &scope) } };
  GoclExpr *result;

  if (terms[0].expr == NULL || !gocl_term_read (&terms[1], &scope, operand))
    return FALSE;
  result = gocl_op_apply (&scope, op, terms, 2);
  if (result->element->kind > self->element->kind &&
      !(gocl_element_is_integer (result->element) && gocl_element_is_integer (self->element)))
    return gocl_scope_invalid (&scope, "A tensor of %s does not take a result of %s",
                               self->element->name, result->element->name);
  if (!gocl_shape_equal (&result->shape, &self->shape))
    return gocl_scope_invalid (&scope,
                               "A result of the shape %s cannot replace a tensor of the shape %s",
                               GOCL_SHAPE_TEXT (&result->shape), GOCL_SHAPE_TEXT (&self->shape));
  return gocl_tensor_set_expr (self, &scope, gocl_expr_cast (&scope, result, self->element));
}
