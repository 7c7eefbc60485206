/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A user's expression for each pixel. */

#include "gocl/api/program/gocl-value-private.h"
#include "gocl/array/gocl-array-codegen.h"
#include "gocl/array/gocl-array-limits.h"
#include "gocl/picture/gocl-operation.h"

static const gchar *const given_names[] = { "p", "x", "y", "width", "height", NULL };

#define N_GIVEN (G_N_ELEMENTS (given_names) - 1)

static gboolean
check_names (GoclScope *scope, const gchar *const *names, gsize n_values)
{
  guint n_names = names != NULL ? g_strv_length ((gchar **) names) : 0;

  if (n_names != n_values)
    return gocl_scope_invalid (scope,
                               "The expression is given %u names for %" G_GSIZE_FORMAT " values",
                               n_names, n_values);
  if (n_names > GOCL_MAX_ARRAY_NAMES)
    return gocl_scope_fail (scope, GOCL_ERROR_TOO_LARGE,
                            "The expression is given %u values, and the limit is %u", n_names,
                            GOCL_MAX_ARRAY_NAMES);
  for (guint i = 0; i < n_names; i++)
    {
      if (g_strv_contains (given_names, names[i]))
        return gocl_scope_invalid (scope,
                                   "The name '%s' is taken: p is the pixel, x and y are its "
                                   "position, and width and height the size",
                                   names[i]);
      if (!gocl_expression_check_name (names, i, &scope->error))
        return FALSE;
    }
  return TRUE;
}

static GoclExpr *
read_picture (GoclScope *scope,
              const GoclPictureLayout *own,
              const gchar *name,
              GoclPicture *picture)
{
  GoclPictureValue other;

  if (!gocl_picture_unwrap (picture, scope, &other))
    return NULL;
  if (other.layout.width == own->width && other.layout.height == own->height)
    return other.pixels;
  gocl_scope_invalid (scope, "The picture '%s' has %d x %d pixels, but it must have %d x %d", name,
                      other.layout.width, other.layout.height, own->width, own->height);
  return NULL;
}

static GoclExpr *
read_list (GoclScope *scope, const gchar *name, const GValue *list)
{
  guint length = gocl_value_peek (list)->items->len;
  g_autofree gchar *type_name = g_strdup_printf ("float%u", length);
  g_autoptr (GoclDataType) type = NULL;
  gfloat components[16] = { 0 };
  GoclNumberType vector;

  if (length < 2 || !gocl_number_type_parse (type_name, &vector))
    {
      gocl_scope_invalid (scope, "The list '%s' must have 2, 3, 4, 8 or 16 numbers, not %u", name,
                          length);
      return NULL;
    }
  type = gocl_data_type_new_number (vector);
  if (gocl_value_pack (list, type, (guint8 *) components, &scope->error))
    return gocl_expr_new_vector (scope, type_name, components);
  g_prefix_error (&scope->error, "The list '%s' is not a %s: ", name, type_name);
  return NULL;
}

/* A bare number is a float even if it is whole, so that no value changes the program. */
static GoclExpr *
read_named (GoclScope *scope, const GoclPictureLayout *own, const gchar *name, const GValue *given)
{
  gpointer object = gocl_operand_peek (&given, G_TYPE_OBJECT);
  const GoclValue *boxed = gocl_value_peek (given);
  GoclTerm term;

  if (GOCL_IS_PICTURE (object))
    return read_picture (scope, own, name, object);
  if (boxed != NULL && boxed->kind == GOCL_VALUE_LIST && boxed->names == NULL)
    return read_list (scope, name, given);
  if (!gocl_term_read (&term, scope, given) ||
      (term.expr == NULL && term.kind == GOCL_KIND_COMPLEX))
    {
      if (!GOCL_IS_TENSOR (object))
        g_clear_error (&scope->error);
      gocl_scope_invalid (
          scope, "The value of '%s' must be a number, a list of numbers, a picture or a tensor",
          name);
      return NULL;
    }
  if (object != NULL && term.expr->recording != NULL)
    gocl_scope_invalid (
        scope, "The tensor '%s' depends on the input of a graph, and a picture cannot be recorded",
        name);
  if (object != NULL)
    return gocl_expr_new_pointer (scope, term.expr);
  return term.expr != NULL ? term.expr : gocl_expr_new_float (scope, term.real);
}

static gpointer
new_literal_pattern (gpointer data G_GNUC_UNUSED)
{
  return g_regex_new (
      "(?<![\\w.])((\\d+\\.\\d*|\\.\\d+)([eE][+-]?\\d+)?|\\d+[eE][+-]?\\d+)(?![\\w.])", G_REGEX_RAW,
      0, NULL);
}

/* On a device with doubles, "p * 0.5" would not compile, since 0.5 is wider than the floats of p. */
static gchar *
make_literals_floats (const gchar *expression)
{
  static GOnce once = G_ONCE_INIT;

  return g_regex_replace (g_once (&once, new_literal_pattern, NULL), expression, -1, 0, "\\0f", 0,
                          NULL);
}

/**
 * gocl_picture_map:
 * @self: a picture
 * @expression: OpenCL C that gives the new pixel as a `float4`
 * @names: (array zero-terminated=1) (nullable): names that @expression uses
 * @values: (array length=n_values) (nullable): the value of each name
 * @n_values: how many there are, at most 32
 * @error: return location for an error
 *
 * Evaluates your own expression for each pixel, fused with the operations beside it. In it, `p` is
 * the pixel as straight RGBA in a `float4`, from 0 to 1, and `x`, `y`, `width` and `height` are ints.
 * A literal such as `0.5` is a `float` on every device.
 *
 * A named picture has the same size, and gives its pixel at the same position. A number is a `float`,
 * unless it is a #GoclValue that states its type. A list of 2, 3, 4, 8 or 16 numbers is a vector of
 * floats. A tensor is a `global const` pointer to its elements. New values build nothing. An
 * expression that does not compile makes reads of the result fail.
 *
 * Returns: (transfer full): the picture, or %NULL on error
 *
 * Since: 1.1
 */
GoclPicture *
gocl_picture_map (GoclPicture *self,
                  const gchar *expression,
                  const gchar *const *names,
                  const GValue *values,
                  gsize n_values,
                  GError **error)
{
  g_auto (GoclScope) scope = GOCL_SCOPE_INIT (error);
  const gchar *all_names[N_GIVEN + GOCL_MAX_ARRAY_NAMES];
  GoclExpr *operands[N_GIVEN + GOCL_MAX_ARRAY_NAMES];
  g_autofree gchar *text = NULL;
  GoclPictureValue value;

  g_return_val_if_fail (expression != NULL && (values != NULL || n_values == 0), NULL);

  if (!gocl_picture_unwrap (self, &scope, &value) ||
      !gocl_expression_check ("expression", expression, &scope.error) ||
      !check_names (&scope, names, n_values))
    return NULL;

  operands[0] = value.pixels;
  for (guint i = 0; i < 2; i++)
    {
      operands[1 + i] =
          gocl_expr_cast (&scope, gocl_expr_new_coordinate (&scope, &value.pixels->shape, 1 - i),
                          GOCL_ELEMENT (INT32));
      operands[3 + i] = gocl_expr_new_int (&scope, value.pixels->shape.lengths[1 - i]);
    }
  for (gsize i = 0; i < N_GIVEN + n_values; i++)
    {
      all_names[i] = i < N_GIVEN ? given_names[i] : names[i - N_GIVEN];
      if (i >= N_GIVEN && (operands[i] = read_named (&scope, &value.layout, all_names[i],
                                                     &values[i - N_GIVEN])) == NULL)
        return NULL;
    }
  text = make_literals_floats (expression);
  return gocl_picture_derive (&scope, &value,
                              gocl_expr_new_user (&scope, value.pixels->element, text, all_names,
                                                  operands, (guint) (N_GIVEN + n_values)));
}
