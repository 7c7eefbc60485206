/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* GoclArray's map. */

#include "gocl/array/gocl-array-codegen.h"

static void
enqueue_map (GoclArrayOp *self, cl_event *event)
{
  /* A GPU is fastest with a work-group for each tile. */
  GoclSplit split =
      self->tuning.variant == GOCL_VARIANT_CPU
          ? gocl_array_op_split (self)
          : gocl_array_tuning_split (&self->tuning, self->length, self->tile, G_MAXINT32);

  gocl_array_op_launch (self, "map", split.groups, event, GOCL_UINT (self->length),
                        GOCL_UINT (split.span), GOCL_MEM (self->outputs[0]));
}

static const GoclCommandClass map_class = GOCL_ARRAY_OP_CLASS (GoclArrayOp, "map");

/**
 * gocl_array_map_with:
 * @self: an array
 * @expression: OpenCL C, of the element `x`, its index `i` and the @names
 * @result_type: (nullable): the type of the result's elements, or %NULL for the same
 * @names: (array zero-terminated=1) (nullable): names that @expression uses
 * @values: (array length=n_values) (nullable): the value of each name
 * @n_values: how many there are, at most 32
 * @error: return location for an error
 *
 * Like gocl_array_map(), with more arrays and with numbers. A value is one of:
 *
 * - a [class@Gocl.Array] of the same length, whose name stands for its element `i`;
 * - an array of length 1, such as a sum, whose name stands for that element;
 * - a number with a stated type, such as a [struct@Gocl.Value];
 * - a bare number, which takes the type that C gives a sum of the arrays' and the result's types.
 *
 * Numbers are arguments of the kernel, so changing them builds nothing.
 *
 * Returns: (transfer full): the new array, or %NULL on error
 */
GoclArray *
gocl_array_map_with (GoclArray *self,
                     const gchar *expression,
                     const gchar *result_type,
                     const gchar *const *names,
                     const GValue *values,
                     gsize n_values,
                     GError **error)
{
  g_autoptr (GoclArrayOp) map = NULL;
  g_autoptr (GString) preamble = NULL;
  const GoclScalar *type;

  g_return_val_if_fail (GOCL_IS_ARRAY (self), NULL);
  g_return_val_if_fail (expression != NULL, NULL);
  g_return_val_if_fail (values != NULL || n_values == 0, NULL);

  map = gocl_array_op_new (&map_class, enqueue_map, self, n_values, error);
  type = map != NULL ? gocl_array_op_parse_type (map, result_type, error) : NULL;
  if (type == NULL || !gocl_expression_check ("expression", expression, error) ||
      !gocl_array_op_add_named (map, names, values, n_values, type, error))
    return NULL;

  preamble = gocl_array_op_write_preamble (
      map, &(GoclExpressions){ .type = type, .element = expression, .tiling = map->tuning.map });
  g_string_append (preamble, "#define WANT_MAP\n#define IN_ANY_ORDER\n");
  gocl_array_op_set_program (map, preamble, gocl_array_op_get_files (map));
  return gocl_array_op_submit (map, gocl_array_op_add_output (map, self, type, self->length, error),
                               error);
}

/**
 * gocl_array_map:
 * @self: an array
 * @expression: OpenCL C, of the element `x` and its index `i`, which is a `long`
 * @result_type: (nullable): the type of the result's elements, or %NULL for the same
 * @error: return location for an error
 *
 * Evaluates @expression for each element, and converts its value as an assignment in C does.
 *
 * Returns: (transfer full): the new array, or %NULL on error
 */
GoclArray *
gocl_array_map (GoclArray *self, const gchar *expression, const gchar *result_type, GError **error)
{
  return gocl_array_map_with (self, expression, result_type, NULL, NULL, 0, error);
}
