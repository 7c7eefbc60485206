/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The arrays' sort and scan, for expressions. */

#include "gocl/array/gocl-array-private.h"
#include "gocl/engine/gocl-scheduler.h"
#include "gocl/tensor/gocl-op-table.h"

/* A shorter scan is not worth storing its input first. */
#define MIN_ARRAY_SCAN_LENGTH (1 << 16)

static GoclArray *
wrap (GoclScope *scope, GoclExpr *expr, const gchar *what)
{
  GoclStorage *storage = gocl_expr_evaluate (scope, expr);

  if (storage == NULL || !gocl_storage_check_real (storage, scope, what))
    return NULL;
  if (expr->size > G_MAXUINT32)
    {
      gocl_scope_fail (scope, GOCL_ERROR_TOO_LARGE,
                       "%s takes at most %u elements, and the shape is %s", what, G_MAXUINT32,
                       GOCL_SHAPE_TEXT (&expr->shape));
      return NULL;
    }
  return gocl_array_new_take (scope->context, gocl_element_get_buffer_type (expr->element),
                              gocl_memory_ref (storage->memory));
}

/* @array is the result of an operation on the evaluated @source, and has its type and size. */
static GoclExpr *
unwrap (GoclScope *scope, GoclArray *array, GoclExpr *source, GoclExpr *other_source)
{
  g_autoptr (GoclStorage) storage = NULL;

  if (array != NULL)
    {
      storage = gocl_storage_new_take (gocl_memory_ref (array->memory));
      gocl_storage_adopt (storage, scope,
                          (GoclStorage *[]){ source->storage, other_source->storage }, 2);
    }
  return gocl_expr_new_data (scope, source->element, &source->shape, storage);
}

GoclExpr *
gocl_expr_sort_flat (GoclScope *scope, GoclExpr *keys, GoclExpr *values, GoclExpr **sorted_values)
{
  g_autoptr (GoclArray) key_array = wrap (scope, keys, "Sorting");
  g_autoptr (GoclArray) value_array = values != NULL ? wrap (scope, values, "Sorting") : NULL;
  g_autoptr (GoclArray) first = NULL;
  g_autoptr (GoclArray) second = NULL;

  if (scope->error == NULL)
    first = values != NULL ? gocl_array_sort_by_key (key_array, value_array, &second, &scope->error)
                           : gocl_array_sort (key_array, &scope->error);
  if (values != NULL)
    *sorted_values = unwrap (scope, second, values, keys);
  return unwrap (scope, first, keys, keys);
}

GoclExpr *
gocl_expr_try_array_sum_scan (GoclScope *scope, GoclExpr *expr)
{
  g_autoptr (GoclArray) input = NULL;
  g_autoptr (GoclArray) result = NULL;

  if (expr->size < MIN_ARRAY_SCAN_LENGTH || expr->size > G_MAXUINT32 ||
      expr->element->kind == GOCL_KIND_BOOL || expr->element->kind == GOCL_KIND_COMPLEX ||
      gocl_expr_evaluate (scope, expr) == NULL || expr->storage->recording != NULL)
    return NULL;

  input = wrap (scope, expr, "A scan");
  result = gocl_array_scan (input, "a + b", "0", TRUE, &scope->error);
  return unwrap (scope, result, expr, expr);
}
