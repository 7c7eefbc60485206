/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* NumPy's indices, written as text, and assignment to them. */

#include "gocl/tensor/gocl-tensor-private.h"

#include <string.h>

#define MAX_ITEMS (2 * GOCL_MAX_RANK + 1)

typedef enum
{
  ITEM_INTEGER,
  ITEM_SLICE,
  ITEM_TENSOR,
  ITEM_NEW_AXIS,
  ITEM_ELLIPSIS,
} ItemKind;

typedef struct
{
  ItemKind kind;
  gboolean is_given[3];
  gint64 numbers[3]; /* start, stop and step */
} Item;

/* What an index picks from a tensor: strides, or if it has tensors, the flat indices. */
typedef struct
{
  GoclStrides strides;
  GoclExpr *places;
} Selection;

static const gchar *
skip_spaces (const gchar *text)
{
  while (g_ascii_isspace (*text))
    text++;
  return text;
}

/* Returns the text after the item, or NULL. */
static const gchar *
parse_item (const gchar *text, Item *item)
{
  static const gchar *const words[] = {
    [ITEM_TENSOR] = "?", [ITEM_NEW_AXIS] = "None", [ITEM_ELLIPSIS] = "..."
  };

  *item = (Item){ .kind = ITEM_TENSOR };
  for (; item->kind <= ITEM_ELLIPSIS; item->kind++)
    if (g_str_has_prefix (text, words[item->kind]))
      return skip_spaces (text + strlen (words[item->kind]));

  item->kind = ITEM_INTEGER;
  for (guint i = 0;; i++, text++)
    {
      gchar *end;

      /* A number that is too large is limited, which is right for a slice. */
      item->numbers[i] = MAX (g_ascii_strtoll (text, &end, 10), -G_MAXINT64);
      item->is_given[i] = end != text;
      text = skip_spaces (end);
      if (*text != ':' || i == 2)
        return item->kind == ITEM_SLICE || item->is_given[0] ? text : NULL;
      item->kind = ITEM_SLICE;
    }
}

/* Returns the number of items, or -1. */
static gint
parse_items (GoclScope *scope, const gchar *index, Item *items)
{
  const gchar *text = skip_spaces (index);
  gint n_items = 0;

  while (*text != '\0')
    {
      text = n_items < (gint) MAX_ITEMS ? parse_item (text, &items[n_items++]) : NULL;
      if (text == NULL || (*text != ',' && *text != '\0'))
        {
          g_autofree gchar *valid = g_utf8_make_valid (index, -1);

          gocl_scope_invalid (scope,
                              "The index '%s' is not a list of integers, slices such as 1:-1 or "
                              "::2, '...', 'None' and '?'",
                              valid);
          return -1;
        }
      text = skip_spaces (text + (*text == ','));
    }
  return n_items;
}

static gint64
clamp_bound (const Item *item, guint which, gint64 length, gboolean is_backwards)
{
  gint64 least = is_backwards ? -1 : 0, most = length + least, bound = item->numbers[which];

  if (!item->is_given[which])
    return (which == 0) == is_backwards ? most : least;
  bound += bound < 0 ? length : 0;
  return CLAMP (bound, least, most);
}

static gboolean
add_slice (GoclScope *scope, GoclStrides *strides, const Item *item, gint64 length, gint64 stride)
{
  gint64 step = item->is_given[2] ? item->numbers[2] : 1;
  gint64 start = clamp_bound (item, 0, length, step < 0),
         stop = clamp_bound (item, 1, length, step < 0);
  gint64 distance = step < 0 ? start - stop : stop - start, count;

  if (step == 0)
    return gocl_scope_invalid (scope, "The step of a slice cannot be 0");
  count = distance > 0 ? (distance - 1) / ABS (step) + 1 : 0;
  strides->offset += start * stride;
  gocl_strides_append (strides, count, count > 1 ? step * stride : 0);
  return TRUE;
}

/* The tensors of an index, with the steps of their axes. */
typedef struct
{
  GoclExpr *indices[GOCL_MAX_RANK];
  gint64 steps[GOCL_MAX_RANK];
  guint count;
  guint position; /* of their common axes in the result */
} Gathers;

static GoclExpr *
build_places (GoclScope *scope, GoclExpr *x, GoclStrides strides, const Gathers *gathers)
{
  guint n_after = strides.shape.rank - gathers->position, rank = 0;
  GoclStrides spread = { .offset = strides.offset };
  GoclExpr *places;

  for (guint i = 0; i < gathers->count; i++)
    rank = MAX (rank, gathers->indices[i]->shape.rank);
  if (!gocl_scope_check_rank (scope, strides.shape.rank + rank))
    return NULL;
  for (guint axis = 0; axis <= strides.shape.rank; axis++)
    {
      for (guint i = 0; axis == gathers->position && i < rank; i++)
        gocl_strides_append (&spread, 1, 0);
      if (axis < strides.shape.rank)
        gocl_strides_append (&spread, strides.shape.lengths[axis], strides.steps[axis]);
    }

  places = gocl_expr_new_view (scope, gocl_expr_new_iota (scope, &x->shape), &spread);
  for (guint i = 0; i < gathers->count; i++)
    {
      GoclShape shape = gathers->indices[i]->shape;

      for (guint k = 0; k < n_after; k++)
        gocl_shape_insert (&shape, shape.rank, 1);
      places = gocl_expr_new_arithmetic (scope, "$0 + $1 * $2", places,
                                         gocl_expr_reshape (scope, gathers->indices[i], &shape),
                                         gocl_expr_new_index (scope, gathers->steps[i]));
    }
  return places;
}

/* Returns how many axes an ellipsis stands for, or -1. One is added at the end if there is none. */
static gint
complete_items (GoclScope *scope,
                const GoclShape *shape,
                const gchar *index,
                Item *items,
                gint *n_items,
                gsize n_tensors)
{
  guint counts[ITEM_ELLIPSIS + 1] = { 0 }, n_used;

  for (gint i = 0; i < *n_items; i++)
    counts[items[i].kind]++;
  n_used = counts[ITEM_INTEGER] + counts[ITEM_SLICE] + counts[ITEM_TENSOR];
  if (counts[ITEM_ELLIPSIS] == 0)
    items[(*n_items)++].kind = ITEM_ELLIPSIS;

  if (counts[ITEM_ELLIPSIS] > 1)
    gocl_scope_invalid (scope, "The index '%s' has more than one ellipsis", index);
  else if (n_used > shape->rank)
    gocl_scope_invalid (scope, "The index '%s' has too many items for the shape %s", index,
                        GOCL_SHAPE_TEXT (shape));
  else if (counts[ITEM_TENSOR] != n_tensors)
    gocl_scope_invalid (scope, "The index '%s' needs %u tensors, not %" G_GSIZE_FORMAT, index,
                        counts[ITEM_TENSOR], n_tensors);
  else if (gocl_scope_check_rank (scope, shape->rank - n_used + counts[ITEM_SLICE] +
                                             counts[ITEM_NEW_AXIS]))
    return (gint) (shape->rank - n_used);
  return -1;
}

/* As in NumPy, the axes of the tensors go where the first integer or tensor stands, unless other items
 * come between those: then they go first. */
static guint
find_gather_position (const Item *items, gint n_items, guint n_skipped)
{
  guint position = 0;
  gint first = -1, last = -1, count = 0;

  for (gint i = 0; i < n_items; i++)
    if (items[i].kind == ITEM_INTEGER || items[i].kind == ITEM_TENSOR)
      {
        first = first < 0 ? i : first;
        last = i;
        count++;
      }
    else if (first < 0)
      position += items[i].kind == ITEM_ELLIPSIS ? n_skipped : 1;
  return last - first + 1 == count ? position : 0;
}

static gboolean
add_integer (GoclScope *scope,
             GoclStrides *strides,
             const GoclStrides *own,
             guint axis,
             gint64 index)
{
  gint64 length = own->shape.lengths[axis];

  if (index < -length || index >= length)
    return gocl_scope_invalid (
        scope, "The index %" G_GINT64_FORMAT " is out of range for axis %u of the shape %s", index,
        axis, GOCL_SHAPE_TEXT (&own->shape));
  strides->offset += (index < 0 ? index + length : index) * own->steps[axis];
  return TRUE;
}

static gboolean
resolve (GoclScope *scope,
         GoclExpr *x,
         const gchar *index,
         GoclTensor **tensors,
         gsize n_tensors,
         Selection *selection)
{
  Item items[MAX_ITEMS + 1];
  gint n_items = parse_items (scope, index, items);
  gint n_skipped =
      n_items >= 0 ? complete_items (scope, &x->shape, index, items, &n_items, n_tensors) : -1;
  GoclStrides own, *strides = &selection->strides;
  Gathers gathers = { 0 };
  guint axis = 0;

  *selection = (Selection){ 0 };
  gocl_strides_init (&own, &x->shape);
  for (const Item *item = items; scope->error == NULL && item < items + n_items; item++)
    {
      GoclExpr *indices;

      if (item->kind == ITEM_NEW_AXIS)
        gocl_strides_append (strides, 1, 0);
      else if (item->kind == ITEM_ELLIPSIS)
        for (gint i = 0; i < n_skipped; i++, axis++)
          gocl_strides_append (strides, own.shape.lengths[axis], own.steps[axis]);
      else if (item->kind == ITEM_INTEGER)
        add_integer (scope, strides, &own, axis, item->numbers[0]);
      else if (item->kind == ITEM_SLICE)
        add_slice (scope, strides, item, own.shape.lengths[axis], own.steps[axis]);
      else if ((indices = gocl_tensor_unwrap (tensors[gathers.count], scope)) != NULL)
        {
          gathers.indices[gathers.count] =
              gocl_expr_check_indices (scope, indices, own.shape.lengths[axis]);
          gathers.steps[gathers.count++] = own.steps[axis];
        }
      axis += item->kind <= ITEM_TENSOR;
    }

  if (scope->error == NULL && gathers.count > 0)
    {
      gathers.position = find_gather_position (items, n_items, (guint) n_skipped);
      selection->places = build_places (scope, x, *strides, &gathers);
    }
  return scope->error == NULL;
}

/**
 * gocl_tensor_index:
 * @self: a tensor
 * @index: an index, such as "?, 1:"
 * @tensors: (array length=n_tensors) (nullable): a tensor for each `?`
 * @n_tensors: how many there are
 * @error: return location for an error
 *
 * Like gocl_tensor_slice(), but each `?` in @index stands for the next of @tensors, which holds
 * integers. These are broadcast together, as in NumPy's advanced indexing. An element of theirs
 * that is out of range makes the result fail when it is read.
 *
 * Returns: (transfer full): the tensor, or %NULL on error
 *
 * Since: 1.1
 */
GoclTensor *
gocl_tensor_index (GoclTensor *self,
                   const gchar *index,
                   GoclTensor **tensors,
                   gsize n_tensors,
                   GError **error)
{
  g_auto (GoclScope) scope = GOCL_SCOPE_INIT (error);
  GoclExpr *x = gocl_tensor_unwrap (self, &scope);
  Selection selection;

  g_return_val_if_fail (index != NULL, NULL);
  g_return_val_if_fail (tensors != NULL || n_tensors == 0, NULL);

  if (x == NULL || !resolve (&scope, x, index, tensors, n_tensors, &selection))
    return NULL;
  return gocl_tensor_wrap (&scope, selection.places != NULL
                                       ? gocl_expr_gather (&scope, x, selection.places)
                                       : gocl_expr_new_view (&scope, x, &selection.strides));
}

/**
 * gocl_tensor_slice:
 * @self: a tensor
 * @index: an index, such as "1:-1, ::2"
 * @error: return location for an error
 *
 * Takes a view, by an index in NumPy's syntax. Its items, with commas between them, are:
 *
 * - an integer, which picks one element of an axis and removes the axis;
 * - a slice `start:stop:step`, of which each number may be left out;
 * - `...`, for all the axes that the other items leave;
 * - `None`, which adds an axis of length 1.
 *
 * A negative integer, start or stop counts from the end.
 *
 * Returns: (transfer full): the tensor, or %NULL on error
 *
 * Since: 1.1
 */
GoclTensor *
gocl_tensor_slice (GoclTensor *self, const gchar *index, GError **error)
{
  return gocl_tensor_index (self, index, NULL, 0, error);
}

/**
 * gocl_tensor_take:
 * @self: a tensor
 * @indices: integers, of which negative ones count from the end
 * @axis: an axis; a negative one counts from the end
 * @error: return location for an error
 *
 * Picks elements along one axis, which the axes of @indices replace.
 *
 * Returns: (transfer full): the tensor, or %NULL on error
 *
 * Since: 1.1
 */
GoclTensor *
gocl_tensor_take (GoclTensor *self, GoclTensor *indices, gint axis, GError **error)
{
  g_auto (GoclScope) scope = GOCL_SCOPE_INIT (error);
  GoclExpr *x = gocl_tensor_unwrap (self, &scope);
  g_autoptr (GString) index = g_string_new ("?");
  guint position;

  if (x == NULL || !gocl_scope_read_axis (&scope, &x->shape, axis, &position))
    return NULL;
  while (position-- > 0)
    g_string_prepend (index, ":,");
  return gocl_tensor_index (self, index->str, &indices, 1, &scope.error);
}

/**
 * gocl_tensor_take_along_axis:
 * @self: a tensor
 * @indices: integers, with as many axes as @self; all but @axis are broadcast with those of @self
 * @axis: an axis; a negative one counts from the end
 * @error: return location for an error
 *
 * Picks elements along one axis, with indices of their own for each line, such as those from
 * gocl_tensor_argsort().
 *
 * Returns: (transfer full): the tensor, or %NULL on error
 *
 * Since: 1.1
 */
GoclTensor *
gocl_tensor_take_along_axis (GoclTensor *self, GoclTensor *indices, gint axis, GError **error)
{
  g_auto (GoclScope) scope = GOCL_SCOPE_INIT (error);
  GoclExpr *x = gocl_tensor_unwrap (self, &scope);
  GoclExpr *picks = gocl_tensor_unwrap (indices, &scope);
  GoclShape lines;
  guint position;

  if (picks == NULL || !gocl_scope_read_axis (&scope, &x->shape, axis, &position))
    return NULL;
  lines = x->shape;
  lines.lengths[position] = 1;
  if (picks->shape.rank != x->shape.rank || !gocl_shape_broadcast (&lines, &picks->shape))
    {
      gocl_scope_invalid (&scope,
                          "The index has the shape %s, which does not match %s apart from axis %u",
                          GOCL_SHAPE_TEXT (&picks->shape), GOCL_SHAPE_TEXT (&x->shape), position);
      return NULL;
    }
  return gocl_tensor_wrap (
      &scope, gocl_expr_take (&scope, x,
                              gocl_expr_check_indices (&scope, picks, x->shape.lengths[position]),
                              position));
}

/* Row k of @values goes to the row at which @mask is true for the k-th time. */
static GoclExpr *
spread_rows (GoclScope *scope, GoclExpr *values, GoclExpr *mask, GoclShape shape)
{
  GoclExpr *counts = gocl_expr_count_selected (scope, mask), *rows;

  shape.lengths[0] = values->shape.lengths[0];
  rows = gocl_expr_new_arithmetic (scope, "gocl_check_mask ($0 - 1, $1, $2, $!)", counts,
                                   gocl_expr_slice (scope, counts, 0, mask->size - 1, 1, 1),
                                   gocl_expr_new_index (scope, shape.lengths[0]));
  values = gocl_expr_fit (scope, values, &shape);

  /* Without any values, the kernel still checks that the mask selects nothing. */
  if (shape.lengths[0] == 0)
    {
      shape.lengths[0] = 1;
      values =
          gocl_expr_broadcast (scope, gocl_expr_new_integer (scope, values->element, 0), &shape);
    }
  return gocl_expr_take (scope, values, rows, 0);
}

static GoclExpr *
assign_by_mask (GoclScope *scope, GoclExpr *x, GoclExpr *mask, GoclExpr *values)
{
  GoclExpr *rows = gocl_expr_join_masked_axes (scope, x, mask);
  GoclShape column = { 1, { mask->size } };

  if (rows == NULL || rows->size == 0)
    return x;
  if (values->shape.rank == rows->shape.rank && values->shape.lengths[0] != 1)
    values = spread_rows (scope, values, mask, rows->shape);
  else
    {
      GoclShape row = rows->shape;

      row.lengths[0] = 1;
      values = gocl_expr_fit (scope, values, &row);
    }

  while (column.rank < rows->shape.rank)
    gocl_shape_insert (&column, 1, 1);
  rows = gocl_op_apply (scope, GOCL_TENSOR_OP_WHERE,
                        (GoclTerm[]){ { .expr = gocl_expr_reshape (scope, mask, &column) },
                                      { .expr = values },
                                      { .expr = rows } },
                        3);
  return scope->error == NULL ? gocl_expr_reshape (scope, rows, &x->shape) : x;
}

/**
 * gocl_tensor_assign:
 * @self: a tensor
 * @index: an index, as for gocl_tensor_index()
 * @tensors: (array length=n_tensors) (nullable): a tensor for each `?`
 * @n_tensors: how many there are
 * @value: a number, or a tensor that broadcasts to the shape of those elements and is converted to
 *   their type
 * @error: return location for an error
 *
 * Gives @self a new value, in which the elements at @index are replaced. Other tensors, and views
 * taken earlier, keep their values. The memory is reused if nothing else holds it.
 *
 * The index "?" may also have one tensor of bools, with the shape of the first axes of @self. If
 * integer tensors pick an element several times, it gets one of its values.
 *
 * Returns: whether it succeeded
 *
 * Since: 1.1
 */
gboolean
gocl_tensor_assign (GoclTensor *self,
                    const gchar *index,
                    GoclTensor **tensors,
                    gsize n_tensors,
                    const GValue *value,
                    GError **error)
{
  g_auto (GoclScope) scope = GOCL_SCOPE_INIT (error);
  GoclExpr *x = gocl_tensor_unwrap (self, &scope);
  g_autoptr (GoclExpr) held = NULL;
  GoclExpr *values, *places, *mask;
  GoclStorage *target;
  Selection selection;
  GoclTerm term;

  g_return_val_if_fail (index != NULL, FALSE);
  g_return_val_if_fail (tensors != NULL || n_tensors == 0, FALSE);

  if (x == NULL || !gocl_term_read (&term, &scope, value))
    return FALSE;
  values = gocl_term_convert (&scope, &term, x->element);
  if (n_tensors == 1 && g_str_equal (index, "?") &&
      (mask = gocl_tensor_unwrap (tensors[0], &scope)) != NULL &&
      mask->element->kind == GOCL_KIND_BOOL)
    return gocl_tensor_set_expr (self, &scope, assign_by_mask (&scope, x, mask, values));
  if (!resolve (&scope, x, index, tensors, n_tensors, &selection))
    return FALSE;

  places =
      selection.places != NULL
          ? selection.places
          : gocl_expr_new_view (&scope, gocl_expr_new_iota (&scope, &x->shape), &selection.strides);
  values = gocl_expr_fit (&scope, values, &places->shape);
  if (places->size == 0)
    return scope.error == NULL;
  if (selection.places == NULL && places->size == x->size &&
      gocl_strides_are_contiguous (&selection.strides))
    return gocl_tensor_set_expr (self, &scope, gocl_expr_reshape (&scope, values, &x->shape));

  /* A small value may be all that shares the memory, and storing it is quicker than copying that. */
  if (term.expr != NULL && term.expr->size <= x->size / 2 && x->kind == GOCL_EXPR_DATA &&
      !gocl_tensor_is_unshared (self))
    gocl_expr_evaluate (&scope, term.expr);

  /* The values may be the tensor's own expression, which must then count as shared. */
  held = gocl_expr_ref (values);
  target = gocl_tensor_unshare (self, &scope,
                                values->recording != NULL ? values->recording : places->recording);
  gocl_expr_store (&scope, target, places, held, TRUE);
  return scope.error == NULL;
}
