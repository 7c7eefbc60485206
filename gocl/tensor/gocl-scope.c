/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/tensor/gocl-scope.h"

#include "gocl/api/core/gocl-context-private.h"
#include "gocl/tensor/gocl-expr.h"

static GRecMutex expr_lock;

gboolean
gocl_scope_enter (GoclScope *scope, GoclContext *context)
{
  GoclContextState *state;

  if (context != NULL && context == scope->context)
    return TRUE;
  if (!GOCL_IS_CONTEXT (context))
    return gocl_scope_invalid (scope, "A tensor needs a context");

  state = gocl_context_get_state (context, gocl_scope_get_error (scope));
  if (state == NULL)
    return FALSE;
  if (scope->state != NULL)
    return state == scope->state ||
           gocl_scope_invalid (scope, "The tensors belong to different contexts");

  g_rec_mutex_lock (&expr_lock);
  scope->context = context;
  scope->state = state;
  return TRUE;
}

void
gocl_scope_clear (GoclScope *scope)
{
  while (scope->newest != NULL)
    {
      GoclExpr *expr = scope->newest;

      scope->newest = expr->older_in_scope;
      gocl_expr_unref (expr);
    }
  if (scope->state != NULL)
    g_rec_mutex_unlock (&expr_lock);
  if (scope->error != NULL)
    g_propagate_error (scope->destination, scope->error);
}

gboolean
gocl_scope_check_element (GoclScope *scope, const GoclElement *element)
{
  const GoclDeviceInfo *lacking;

  if (scope->has_doubles || !gocl_element_needs_doubles (element))
    return TRUE;
  lacking = gocl_find_device_without_doubles (scope->state);
  scope->has_doubles = lacking == NULL;
  return scope->has_doubles ||
         gocl_scope_fail (scope, GOCL_ERROR_UNSUPPORTED,
                          "This needs the type %s, but %s has no doubles. Ask for float32 or "
                          "complex64, or convert the operands to one of those first",
                          element->name, lacking->name);
}

const GoclElement *
gocl_scope_read_dtype (GoclScope *scope, GoclDtype dtype, const GoclElement *fallback)
{
  const GoclElement *element = dtype == GOCL_DTYPE_AUTO ? fallback : gocl_element_get (dtype);

  if (element == NULL && dtype == GOCL_DTYPE_AUTO)
    gocl_scope_invalid (scope, "The type of the elements must be given");
  else if (element == NULL)
    gocl_scope_invalid (scope, "%d is not a GoclDtype", (gint) dtype);
  return element != NULL && gocl_scope_check_element (scope, element) ? element : NULL;
}

gboolean
gocl_scope_check_rank (GoclScope *scope, gsize rank)
{
  return rank <= GOCL_MAX_RANK ||
         gocl_scope_fail (scope, GOCL_ERROR_TOO_LARGE,
                          "%" G_GSIZE_FORMAT " axes are too many: the limit is %u", rank,
                          GOCL_MAX_RANK);
}

gboolean
gocl_scope_check_shape (GoclScope *scope, const GoclShape *shape)
{
  gint64 size = 1;

  for (guint axis = 0; axis < shape->rank; axis++)
    {
      gint64 length = shape->lengths[axis];

      if (length < 0)
        return gocl_scope_invalid (scope, "The shape %s has a negative length",
                                   GOCL_SHAPE_TEXT (shape));
      if (length > GOCL_MAX_TENSOR_SIZE / size)
        return gocl_scope_fail (scope, GOCL_ERROR_TOO_LARGE,
                                "The shape %s is too large: the limit is 2^48 elements",
                                GOCL_SHAPE_TEXT (shape));
      size *= MAX (length, 1);
    }
  return TRUE;
}

gboolean
gocl_scope_read_shape (GoclScope *scope, const gint64 *lengths, gsize rank, GoclShape *shape)
{
  if (!gocl_scope_check_rank (scope, rank))
    return FALSE;
  for (shape->rank = 0; shape->rank < rank; shape->rank++)
    shape->lengths[shape->rank] = lengths[shape->rank];
  return gocl_scope_check_shape (scope, shape);
}

gboolean
gocl_scope_broadcast (GoclScope *scope, GoclShape *shape, const GoclShape *other)
{
  GoclShape wider;

  if (other->rank == 0 || gocl_shape_equal (shape, other))
    return TRUE;
  wider = *shape;
  if (!gocl_shape_broadcast (&wider, other))
    return gocl_scope_invalid (scope, "The shapes %s and %s cannot be broadcast together",
                               GOCL_SHAPE_TEXT (shape), GOCL_SHAPE_TEXT (other));
  if (!gocl_scope_check_shape (scope, &wider))
    return FALSE;
  *shape = wider;
  return TRUE;
}

gboolean
gocl_scope_read_axis (GoclScope *scope, const GoclShape *shape, gint given, guint *axis)
{
  gint rank = (gint) shape->rank;

  if (given < -rank || given >= rank)
    return gocl_scope_invalid (scope, "The axis %d is out of range for the shape %s", given,
                               GOCL_SHAPE_TEXT (shape));
  *axis = (guint) (given < 0 ? given + rank : given);
  return TRUE;
}

gboolean
gocl_scope_read_axes (GoclScope *scope,
                      const GoclShape *shape,
                      const gint *given,
                      gsize n_given,
                      GoclAxes *set,
                      guint *list)
{
  *set = 0;
  for (gsize i = 0; i < n_given; i++)
    {
      guint axis = 0;

      if (!gocl_scope_read_axis (scope, shape, given[i], &axis))
        return FALSE;
      if (*set & GOCL_AXIS (axis))
        return gocl_scope_invalid (scope, "The axis %u of the shape %s is given twice", axis,
                                   GOCL_SHAPE_TEXT (shape));
      *set |= GOCL_AXIS (axis);
      if (list != NULL)
        list[i] = axis;
    }
  return TRUE;
}

gboolean
gocl_scope_read_new_axis (GoclScope *scope, const GoclShape *shape, gint given, guint *axis)
{
  gint rank = (gint) shape->rank + 1;

  if (given < -rank || given >= rank)
    return gocl_scope_invalid (scope, "The axis %d cannot be added to the shape %s", given,
                               GOCL_SHAPE_TEXT (shape));
  *axis = (guint) (given < 0 ? given + rank : given);
  return gocl_scope_check_rank (scope, (gsize) rank);
}

gboolean
gocl_scope_check_matrices (GoclScope *scope, const GoclShape *shape)
{
  return shape->rank >= 2 ||
         gocl_scope_invalid (scope, "The shape %s is not that of a matrix, or of a stack of them",
                             GOCL_SHAPE_TEXT (shape));
}
