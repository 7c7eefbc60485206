/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* GoclArray's reductions. The order of the steps depends on nothing but the length and the tuning,
 * so a sum of floats has the same bits on every run. */

#include "gocl/array/gocl-array-codegen.h"

static void
enqueue_reduce (GoclArrayOp *self, cl_event *event)
{
  GoclSplit split = gocl_array_op_split (self);
  GoclMemory *result = self->outputs[0];
  GoclMemory *partials = split.groups == 1
                             ? result
                             : gocl_array_op_borrow (self, split.groups * self->outputs[0]->size);

  gocl_array_op_launch (self, "reduce", split.groups, split.groups == 1 ? event : NULL,
                        GOCL_UINT (self->length), GOCL_UINT (split.span), GOCL_MEM (partials));
  if (split.groups > 1)
    gocl_array_op_launch (self, "spine", 1, event, GOCL_UINT (split.groups), GOCL_MEM (partials),
                          GOCL_MEM (result));
}

static const GoclCommandClass reduce_class = GOCL_ARRAY_OP_CLASS (GoclArrayOp, "reduction");

/* With @other, the elements are the products of the two arrays'. */
static GoclArray *
reduce (GoclArray *self,
        GoclArray *other,
        const gchar *result_type,
        GoclExpressions expressions,
        gboolean is_commutative,
        GError **error)
{
  g_autoptr (GoclArrayOp) operation =
      gocl_array_op_new (&reduce_class, enqueue_reduce, self, 1, error);
  g_autoptr (GString) preamble = NULL;
  g_autofree gchar *product = NULL;

  if (operation == NULL ||
      (other != NULL && !gocl_array_op_add_array (operation, "other", other, FALSE, error)))
    return NULL;
  expressions.type = gocl_array_op_parse_type (operation, result_type, error);
  if (expressions.type == NULL)
    return NULL;

  if (other != NULL)
    product =
        g_strdup_printf ("(%s) x * (%s) other", expressions.type->name, expressions.type->name);
  expressions.element = other != NULL ? product : "x";
  expressions.tiling = operation->tuning.fold;

  preamble = gocl_array_op_write_preamble (operation, &expressions);
  g_string_append (preamble, "#define WANT_REDUCE\n#define WANT_SPINE\n#define ONLY_TOTAL\n");
  if (is_commutative)
    g_string_append (preamble, "#define COMMUTATIVE\n#define IN_ANY_ORDER\n");

  /* A compiler vectorises a loop over integers by itself, but may not reorder one over floats. */
  if (is_commutative && expressions.type->kind == GOCL_SCALAR_REAL)
    g_string_append (preamble, "#define IN_LANES\n");

  gocl_array_op_set_program (operation, preamble, gocl_array_op_get_files (operation));
  return gocl_array_op_submit (
      operation, gocl_array_op_add_output (operation, self, expressions.type, 1, error), error);
}

/**
 * gocl_array_reduce:
 * @self: an array
 * @expression: OpenCL C that combines `a` with a later `b`; associative, but need not commute
 * @identity: OpenCL C for the value that leaves any other unchanged, such as "0" for "a + b"
 * @error: return location for an error
 *
 * Combines all elements, in their order. An array without elements gives @identity. On one device
 * the same input gives the same bits on every run, for floats too.
 *
 * Returns: (transfer full): an array of one element, or %NULL on error
 */
GoclArray *
gocl_array_reduce (GoclArray *self, const gchar *expression, const gchar *identity, GError **error)
{
  g_return_val_if_fail (GOCL_IS_ARRAY (self), NULL);
  g_return_val_if_fail (expression != NULL, NULL);
  g_return_val_if_fail (identity != NULL, NULL);

  if (!gocl_expression_check ("expression", expression, error) ||
      !gocl_expression_check ("identity", identity, error))
    return NULL;
  return reduce (self, NULL, NULL, (GoclExpressions){ .combine = expression, .identity = identity },
                 FALSE, error);
}

/**
 * gocl_array_sum:
 * @self: an array
 * @result_type: (nullable): the type to add in, or %NULL for that of the elements
 * @error: return location for an error
 *
 * Adds the elements. Integers wrap around, so give a wider @result_type if the sum may not fit.
 *
 * Returns: (transfer full): an array of one element, or %NULL on error
 */
GoclArray *
gocl_array_sum (GoclArray *self, const gchar *result_type, GError **error)
{
  g_return_val_if_fail (GOCL_IS_ARRAY (self), NULL);

  return reduce (self, NULL, result_type, (GoclExpressions){ 0 }, TRUE, error);
}

/**
 * gocl_array_dot:
 * @self: an array
 * @other: an array of the same length
 * @result_type: (nullable): the type to multiply and add in, or %NULL if both arrays have it
 * @error: return location for an error
 *
 * Adds the products of the two arrays' elements.
 *
 * Returns: (transfer full): an array of one element, or %NULL on error
 */
GoclArray *
gocl_array_dot (GoclArray *self, GoclArray *other, const gchar *result_type, GError **error)
{
  g_return_val_if_fail (GOCL_IS_ARRAY (self), NULL);
  g_return_val_if_fail (GOCL_IS_ARRAY (other), NULL);

  if (!gocl_array_check (self, error) || !gocl_array_check (other, error))
    return NULL;
  if (result_type == NULL && self->type != other->type)
    {
      gocl_invalid (error, "The arrays hold %s and %s, so the result's type must be given",
                    self->type->name, other->type->name);
      return NULL;
    }
  return reduce (self, other, result_type, (GoclExpressions){ 0 }, TRUE, error);
}

static GoclArray *
find_extreme (GoclArray *self, gboolean is_max, GError **error)
{
  /* By kind, then by size: the least value, and the greatest. */
  static const gchar *const bounds[][4][2] = {
    [GOCL_SCALAR_SIGNED] = { { "SCHAR_MIN", "SCHAR_MAX" },
                             { "SHRT_MIN", "SHRT_MAX" },
                             { "INT_MIN", "INT_MAX" },
                             { "LONG_MIN", "LONG_MAX" } },
    [GOCL_SCALAR_UNSIGNED] = { { "0", "UCHAR_MAX" },
                               { "0", "USHRT_MAX" },
                               { "0", "UINT_MAX" },
                               { "0", "ULONG_MAX" } },
    [GOCL_SCALAR_REAL] = { [2] = { "-INFINITY", "INFINITY" }, [3] = { "-INFINITY", "INFINITY" } },
  };
  GoclExpressions expressions = { .combine = is_max ? "a > b || a != a ? a : b"
                                                    : "a < b || a != a ? a : b" };

  if (!gocl_array_check (self, error))
    return NULL;
  if (self->length == 0)
    {
      gocl_invalid (error, "An array without elements has no %s", is_max ? "maximum" : "minimum");
      return NULL;
    }
  expressions.identity = bounds[self->type->kind][g_bit_storage (self->type->size) - 1][!is_max];
  return reduce (self, NULL, NULL, expressions, TRUE, error);
}

/**
 * gocl_array_min:
 * @self: an array with at least one element
 * @error: return location for an error
 *
 * Finds the least element, which is NaN if any is.
 *
 * Returns: (transfer full): an array of one element, or %NULL on error
 */
GoclArray *
gocl_array_min (GoclArray *self, GError **error)
{
  g_return_val_if_fail (GOCL_IS_ARRAY (self), NULL);

  return find_extreme (self, FALSE, error);
}

/**
 * gocl_array_max:
 * @self: an array with at least one element
 * @error: return location for an error
 *
 * Finds the greatest element, which is NaN if any is.
 *
 * Returns: (transfer full): an array of one element, or %NULL on error
 */
GoclArray *
gocl_array_max (GoclArray *self, GError **error)
{
  g_return_val_if_fail (GOCL_IS_ARRAY (self), NULL);

  return find_extreme (self, TRUE, error);
}
