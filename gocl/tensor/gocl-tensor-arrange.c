/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Operations that join tensors, or move and repeat their elements. */

#include "gocl/tensor/gocl-tensor-private.h"

/* Each piece is computed straight into its part of the result. */
GoclExpr *
gocl_expr_concat (GoclScope *scope, GoclExpr *const *pieces, gsize n_pieces, guint axis)
{
  g_autoptr (GoclStorage) storage = NULL;
  GoclShape shape = pieces[0]->shape;
  GoclExpr *places;
  gint64 at = 0;

  for (gsize i = 1; i < n_pieces && shape.lengths[axis] <= GOCL_MAX_TENSOR_SIZE; i++)
    shape.lengths[axis] += pieces[i]->shape.lengths[axis];
  if (n_pieces == 1 || !gocl_scope_check_shape (scope, &shape) ||
      (storage = gocl_storage_new (scope, pieces[0]->element, &shape)) == NULL)
    return pieces[0];

  for (gsize i = 0; i < n_pieces; i++)
    gocl_storage_set_recording (storage, pieces[i]->recording);
  places = gocl_expr_new_iota (scope, &shape);
  for (gsize i = 0; i < n_pieces; at += pieces[i++]->shape.lengths[axis])
    gocl_expr_store (scope, storage,
                     gocl_expr_slice (scope, places, axis, at, pieces[i]->shape.lengths[axis], 1),
                     pieces[i], at > 0);
  return gocl_expr_new_data (scope, pieces[0]->element, &shape, storage);
}

static GoclTensor *
join (GoclTensor **tensors, gsize n_tensors, gint given_axis, gboolean adds_axis, GError **error)
{
  g_auto (GoclScope) scope = GOCL_SCOPE_INIT (error);
  g_autofree GoclExpr **pieces = g_new (GoclExpr *, n_tensors);
  const GoclElement *element = GOCL_ELEMENT (BOOL);
  GoclShape first;
  guint axis;

  if (n_tensors == 0)
    {
      gocl_scope_invalid (&scope, "There are no tensors to join");
      return NULL;
    }
  for (gsize i = 0; i < n_tensors; i++)
    {
      if ((pieces[i] = gocl_tensor_unwrap (tensors[i], &scope)) == NULL)
        return NULL;
      element = gocl_element_promote (element, pieces[i]->element);
    }

  first = pieces[0]->shape;
  if (!(adds_axis ? gocl_scope_read_new_axis : gocl_scope_read_axis) (&scope, &first, given_axis,
                                                                      &axis))
    return NULL;
  for (gsize i = 0; i < n_tensors; i++)
    {
      GoclShape shape = pieces[i]->shape;

      if (!adds_axis)
        shape.lengths[axis] = first.lengths[axis];
      if (!gocl_shape_equal (&shape, &first))
        {
          gocl_scope_invalid (&scope, "The shapes %s and %s cannot be %s along axis %u",
                              GOCL_SHAPE_TEXT (&first), GOCL_SHAPE_TEXT (&pieces[i]->shape),
                              adds_axis ? "stacked" : "joined", axis);
          return NULL;
        }
      pieces[i] = gocl_expr_cast (
          &scope, adds_axis ? gocl_expr_insert_axis (&scope, pieces[i], axis) : pieces[i], element);
    }
  return gocl_tensor_wrap (&scope, gocl_expr_concat (&scope, pieces, n_tensors, axis));
}

/**
 * gocl_tensor_concat:
 * @tensors: (array length=n_tensors): tensors whose shapes differ only along @axis
 * @n_tensors: how many there are
 * @axis: an axis; a negative one counts from the end
 * @error: return location for an error
 *
 * Joins tensors along one of their axes, in their common type.
 *
 * Returns: (transfer full): the tensor, or %NULL on error
 *
 * Since: 1.1
 */
GoclTensor *
gocl_tensor_concat (GoclTensor **tensors, gsize n_tensors, gint axis, GError **error)
{
  g_return_val_if_fail (tensors != NULL || n_tensors == 0, NULL);

  return join (tensors, n_tensors, axis, FALSE, error);
}

/**
 * gocl_tensor_stack:
 * @tensors: (array length=n_tensors): tensors of one shape
 * @n_tensors: how many there are
 * @axis: the position of the new axis; a negative one counts from the end
 * @error: return location for an error
 *
 * Joins tensors along a new axis, in their common type.
 *
 * Returns: (transfer full): the tensor, or %NULL on error
 *
 * Since: 1.1
 */
GoclTensor *
gocl_tensor_stack (GoclTensor **tensors, gsize n_tensors, gint axis, GError **error)
{
  g_return_val_if_fail (tensors != NULL || n_tensors == 0, NULL);

  return join (tensors, n_tensors, axis, TRUE, error);
}

/* @shifts has one for each axis, from 0 up to its length. Only the axes in @axes move. */
static GoclExpr *
roll (GoclScope *scope, GoclExpr *x, GoclAxes axes, const gint64 *shifts)
{
  GoclExpr *places = gocl_expr_new_iota (scope, &x->shape);

  for (guint axis = 0; axis < x->shape.rank; axis++)
    if (axes & GOCL_AXIS (axis))
      {
        gint64 step = gocl_shape_count (&x->shape, axis + 1, x->shape.rank);

        places = gocl_expr_new_arithmetic (
            scope, "(Index) $0 + ((Index) $1 < (Index) $2 ? (Index) $3 : (Index) $4)", places,
            gocl_expr_new_coordinate (scope, &x->shape, axis),
            gocl_expr_new_index (scope, shifts[axis]),
            gocl_expr_new_index (scope, (x->shape.lengths[axis] - shifts[axis]) * step),
            gocl_expr_new_index (scope, -shifts[axis] * step));
      }
  return gocl_expr_gather (scope, x, places);
}

/**
 * gocl_tensor_roll:
 * @self: a tensor
 * @shifts: (array length=n_shifts): how far they move along each axis, or one distance for all
 * @n_shifts: how many there are
 * @axes: (array length=n_axes) (nullable): the axes; with none, the elements move in row-major
 *   order
 * @n_axes: how many there are
 * @error: return location for an error
 *
 * Moves the elements along some axes. Those that pass the end come back at the start.
 *
 * Returns: (transfer full): the tensor, or %NULL on error
 *
 * Since: 1.1
 */
GoclTensor *
gocl_tensor_roll (GoclTensor *self,
                  const gint64 *shifts,
                  gsize n_shifts,
                  const gint *axes,
                  gsize n_axes,
                  GError **error)
{
  g_auto (GoclScope) scope = GOCL_SCOPE_INIT (error);
  GoclExpr *x = gocl_tensor_unwrap (self, &scope);
  gint64 totals[GOCL_MAX_RANK] = { 0 };
  GoclAxes set = 0;

  if (x != NULL && n_shifts != 1 && n_shifts != n_axes)
    gocl_scope_invalid (&scope, "%" G_GSIZE_FORMAT " shifts do not match %" G_GSIZE_FORMAT " axes",
                        n_shifts, n_axes);
  if (scope.error != NULL || n_shifts == 0)
    return gocl_tensor_wrap (&scope, x);
  if (n_axes == 0)
    x = gocl_expr_flatten (&scope, x);

  for (gsize i = 0; i < MAX (n_axes, 1); i++)
    {
      gint64 length;
      guint axis = 0;

      if (n_axes > 0 && !gocl_scope_read_axis (&scope, &x->shape, axes[i], &axis))
        return NULL;
      length = MAX (x->shape.lengths[axis], 1);
      totals[axis] = (totals[axis] + shifts[n_shifts > 1 ? i : 0] % length + length) % length;
      set |= GOCL_AXIS (axis);
    }
  return gocl_tensor_wrap (&scope,
                           gocl_expr_reshape (&scope, roll (&scope, x, set, totals), &self->shape));
}

/* @before has the width before each axis, and @shape is that of the result. */
static GoclExpr *
pad (GoclScope *scope,
     GoclExpr *x,
     const gint64 *before,
     const GoclShape *shape,
     GoclPadMode mode,
     GoclExpr *fill)
{
  /* Of the coordinate, the width before and the length. */
  static const gchar *const sources[] = {
    [GOCL_PAD_MODE_CONSTANT] = "clamp ($0 - $1, 0L, $2 - 1)",
    [GOCL_PAD_MODE_EDGE] = "clamp ($0 - $1, 0L, $2 - 1)",
    [GOCL_PAD_MODE_REFLECT] = "gocl_reflect ($0 - $1, $2)",
    [GOCL_PAD_MODE_WRAP] = "gocl_wrap ($0 - $1, $2)",
  };
  GoclExpr *places = gocl_expr_new_index (scope, 0), *overshoot = places, *elements;

  for (guint axis = 0; axis < shape->rank; axis++)
    {
      GoclExpr *at = gocl_expr_new_coordinate (scope, shape, axis), *source = at;
      GoclExpr *width = gocl_expr_new_index (scope, before[axis]);

      if (shape->lengths[axis] != x->shape.lengths[axis])
        {
          source = gocl_expr_new_arithmetic (scope, sources[mode], at, width,
                                             gocl_expr_new_index (scope, x->shape.lengths[axis]));
          overshoot =
              gocl_expr_new_arithmetic (scope, "$0 | ($1 - $2 - $3)", overshoot, at, width, source);
        }
      places =
          gocl_expr_new_arithmetic (scope, "$0 * $1 + $2", places,
                                    gocl_expr_new_index (scope, x->shape.lengths[axis]), source);
    }

  elements = gocl_expr_gather (scope, x, places);
  if (mode != GOCL_PAD_MODE_CONSTANT)
    return elements;
  return gocl_expr_new_apply (scope, x->element, "$0 == 0 ? $1 : $2", TRUE,
                              GOCL_EXPRS (overshoot, elements, fill));
}

/**
 * gocl_tensor_pad:
 * @self: a tensor
 * @widths: (array length=n_widths): one width for all sides; or one before and one after, for all
 *   axes; or those two for each axis
 * @n_widths: how many there are
 * @mode: what the new elements are
 * @value: (nullable): the number for %GOCL_PAD_MODE_CONSTANT, or %NULL for 0
 * @error: return location for an error
 *
 * Adds elements before and after each axis.
 *
 * Returns: (transfer full): the tensor, or %NULL on error
 *
 * Since: 1.1
 */
GoclTensor *
gocl_tensor_pad (GoclTensor *self,
                 const gint64 *widths,
                 gsize n_widths,
                 GoclPadMode mode,
                 const GValue *value,
                 GError **error)
{
  g_auto (GoclScope) scope = GOCL_SCOPE_INIT (error);
  GoclExpr *x = gocl_tensor_unwrap (self, &scope);
  GoclTerm term = { .kind = GOCL_KIND_BOOL };
  gint64 before[GOCL_MAX_RANK];
  GoclShape shape;
  GoclExpr *fill;

  if (x == NULL || (value != NULL && !gocl_term_read (&term, &scope, value)))
    return NULL;
  shape = x->shape;
  if ((guint) mode > GOCL_PAD_MODE_WRAP || (value != NULL && mode != GOCL_PAD_MODE_CONSTANT))
    gocl_scope_invalid (&scope,
                        "Padding needs a GoclPadMode, and takes a value only if that is constant");
  if (n_widths != 1 && n_widths != 2 && n_widths != 2 * (gsize) shape.rank)
    gocl_scope_invalid (&scope,
                        "%" G_GSIZE_FORMAT
                        " widths do not match the shape %s: give 1, 2, or 2 for each axis",
                        n_widths, GOCL_SHAPE_TEXT (&shape));

  for (gsize side = 0; scope.error == NULL && side < 2 * (gsize) shape.rank; side++)
    {
      gint64 width = widths[side % n_widths];

      if (width < 0 || width > GOCL_MAX_TENSOR_SIZE)
        gocl_scope_invalid (&scope, "%" G_GINT64_FORMAT " is not a width of padding", width);
      else if (width > 0 && x->shape.lengths[side / 2] == 0 && mode != GOCL_PAD_MODE_CONSTANT)
        gocl_scope_invalid (&scope, "The shape %s has no elements to repeat as padding",
                            GOCL_SHAPE_TEXT (&x->shape));
      else
        shape.lengths[side / 2] += width;
      if (side % 2 == 0)
        before[side / 2] = width;
    }
  if (scope.error != NULL || !gocl_scope_check_shape (&scope, &shape))
    return NULL;

  fill = gocl_expr_fit (&scope, gocl_term_convert (&scope, &term, x->element), &(GoclShape){ 0 });
  return gocl_tensor_wrap (&scope, x->size == 0 ? gocl_expr_broadcast (&scope, fill, &shape)
                                                : pad (&scope, x, before, &shape, mode, fill));
}

/* Repeats @axis as a whole, or with @is_each each of its elements. */
static GoclExpr *
repeat (GoclScope *scope, GoclExpr *x, guint axis, gint64 count, gboolean is_each)
{
  gint64 length = x->shape.lengths[axis];
  GoclShape shape = x->shape, spread = { 3,
                                         { gocl_shape_count (&shape, 0, axis), length,
                                           gocl_shape_count (&shape, axis + 1, shape.rank) } };

  if (count < 0)
    gocl_scope_invalid (scope, "An element cannot be repeated %" G_GINT64_FORMAT " times", count);
  else if (count > GOCL_MAX_TENSOR_SIZE / MAX (length, 1))
    gocl_scope_fail (scope, GOCL_ERROR_TOO_LARGE,
                     "%" G_GINT64_FORMAT
                     " repeats of the shape %s are too many: the limit is 2^48 elements",
                     count, GOCL_SHAPE_TEXT (&shape));
  else
    shape.lengths[axis] *= count;
  if (scope->error != NULL || !gocl_scope_check_shape (scope, &shape))
    return x;

  gocl_shape_insert (&spread, 1 + is_each, 1);
  x = gocl_expr_reshape (scope, x, &spread);
  spread.lengths[1 + is_each] = count;
  return gocl_expr_reshape (scope, gocl_expr_broadcast (scope, x, &spread), &shape);
}

/**
 * gocl_tensor_tile:
 * @self: a tensor
 * @counts: (array length=n_counts) (nullable): how many copies there are along each of the last
 *   axes
 * @n_counts: how many counts there are
 * @error: return location for an error
 *
 * Repeats the whole tensor along each axis. If there are more counts than axes, leading axes are
 * added.
 *
 * Returns: (transfer full): the tensor, or %NULL on error
 *
 * Since: 1.1
 */
GoclTensor *
gocl_tensor_tile (GoclTensor *self, const gint64 *counts, gsize n_counts, GError **error)
{
  g_auto (GoclScope) scope = GOCL_SCOPE_INIT (error);
  GoclExpr *x = gocl_tensor_unwrap (self, &scope);

  if (x == NULL || !gocl_scope_check_rank (&scope, n_counts))
    return NULL;
  while (x->shape.rank < n_counts)
    x = gocl_expr_insert_axis (&scope, x, 0);
  for (gsize i = 0; i < n_counts; i++)
    x = repeat (&scope, x, x->shape.rank - (guint) (n_counts - i), counts[i], FALSE);
  return gocl_tensor_wrap (&scope, x);
}

/**
 * gocl_tensor_repeat:
 * @self: a tensor
 * @count: how many times each element appears
 * @axis: an axis; a negative one counts from the end
 * @error: return location for an error
 *
 * Repeats each element along an axis. For a count of its own for each, see
 * gocl_tensor_repeat_each().
 *
 * Returns: (transfer full): the tensor, or %NULL on error
 *
 * Since: 1.1
 */
GoclTensor *
gocl_tensor_repeat (GoclTensor *self, gint64 count, gint axis, GError **error)
{
  g_auto (GoclScope) scope = GOCL_SCOPE_INIT (error);
  GoclExpr *x = gocl_tensor_unwrap (self, &scope);
  guint position;

  if (x == NULL || !gocl_scope_read_axis (&scope, &x->shape, axis, &position))
    return NULL;
  return gocl_tensor_wrap (&scope, repeat (&scope, x, position, count, TRUE));
}

/* @text is of the row, the column, the diagonal, the element and zero. */
static GoclTensor *
keep_triangle (GoclTensor *self, gint64 diagonal, const gchar *text, GError **error)
{
  g_auto (GoclScope) scope = GOCL_SCOPE_INIT (error);
  GoclExpr *x = gocl_tensor_unwrap (self, &scope);

  if (x == NULL || !gocl_scope_check_matrices (&scope, &x->shape))
    return NULL;
  return gocl_tensor_wrap (
      &scope, gocl_expr_new_apply (
                  &scope, x->element, text, TRUE,
                  GOCL_EXPRS (gocl_expr_new_coordinate (&scope, &x->shape, x->shape.rank - 2),
                              gocl_expr_new_coordinate (&scope, &x->shape, x->shape.rank - 1),
                              gocl_expr_new_index (&scope, diagonal), x,
                              gocl_expr_new_integer (&scope, x->element, 0))));
}

/**
 * gocl_tensor_tril:
 * @self: a tensor
 * @diagonal: 0 for the main diagonal, and more for one above it
 * @error: return location for an error
 *
 * Replaces the elements above a diagonal with zeros, in the matrices in the last two axes.
 *
 * Returns: (transfer full): the tensor, or %NULL on error
 *
 * Since: 1.1
 */
GoclTensor *
gocl_tensor_tril (GoclTensor *self, gint64 diagonal, GError **error)
{
  return keep_triangle (self, diagonal, "$1 - $0 <= $2 ? $3 : $4", error);
}

/**
 * gocl_tensor_triu:
 * @self: a tensor
 * @diagonal: 0 for the main diagonal, and more for one above it
 * @error: return location for an error
 *
 * Replaces the elements below a diagonal with zeros, in the matrices in the last two axes.
 *
 * Returns: (transfer full): the tensor, or %NULL on error
 *
 * Since: 1.1
 */
GoclTensor *
gocl_tensor_triu (GoclTensor *self, gint64 diagonal, GError **error)
{
  return keep_triangle (self, diagonal, "$1 - $0 >= $2 ? $3 : $4", error);
}
