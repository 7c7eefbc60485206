/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/tensor/gocl-expr.h"

#include "gocl/engine/gocl-scheduler.h"
#include "gocl/memory/gocl-transfer.h"

#include <string.h>

/* A load has several arguments, of which a kernel can have only so many. */
#define LOAD_WEIGHT 3

static const GoclShape no_axes = { 0 };

GoclExpr *
gocl_expr_ref (GoclExpr *expr)
{
  g_atomic_ref_count_inc (&expr->refs);
  return expr;
}

static void
clear_recipe (GoclExpr *expr)
{
  while (expr->n_operands > 0)
    gocl_expr_unref (expr->operands[--expr->n_operands]);
  g_clear_pointer (&expr->details, g_free);
  g_clear_pointer (&expr->storage, gocl_storage_unref);
}

void
gocl_expr_unref (GoclExpr *expr)
{
  if (!g_atomic_ref_count_dec (&expr->refs))
    return;
  clear_recipe (expr);
  g_free (expr);
}

static guint
get_weight (GoclExpr *const *operands, guint n_operands)
{
  guint weight = 1;

  for (guint i = 0; i < n_operands; i++)
    weight += operands[i]->weight;
  return weight;
}

/* The memory that evaluating @expr would free, because nothing else holds it. */
static guint64
count_captive_bytes (GoclExpr *expr)
{
  guint64 total = 0;

  if (expr->storage != NULL && g_atomic_ref_count_compare (&expr->storage->refs, 1))
    return expr->storage->memory->size;
  for (guint i = 0; i < expr->n_operands; i++)
    if (g_atomic_ref_count_compare (&expr->operands[i]->refs, 1))
      total += count_captive_bytes (expr->operands[i]);
  return total;
}

/* A running sum of large tensors would otherwise keep dozens of them. */
static void
limit_memory (GoclScope *scope, GoclExpr *expr)
{
  guint64 limit = scope->state->devices[0].info->global_memory_size / GOCL_EXPR_MEMORY_SHARE;
  guint64 size = (guint64) expr->size * expr->element->size;

  if (expr->kind == GOCL_EXPR_APPLY && size > limit / GOCL_MAX_EXPR_WEIGHT &&
      count_captive_bytes (expr) > MAX (limit, 2 * size))
    gocl_expr_evaluate (scope, expr);
}

/* The bound keeps kernels small, and the memory of an endless loop flat. */
static void
limit_weight (GoclScope *scope, GoclExpr *const *operands, guint n_operands)
{
  for (guint i = 0; i < n_operands && get_weight (operands, n_operands) > GOCL_MAX_EXPR_WEIGHT; i++)
    if (operands[i]->weight * n_operands > GOCL_MAX_EXPR_WEIGHT / 2)
      gocl_expr_lighten (scope, operands[i]);

  for (guint i = 0; i < n_operands && get_weight (operands, n_operands) > GOCL_MAX_EXPR_WEIGHT; i++)
    if (operands[i]->weight > 2 * LOAD_WEIGHT)
      gocl_expr_evaluate (scope, operands[i]);
}

static GoclExpr *
new_expr (GoclScope *scope,
          GoclExprKind kind,
          const GoclElement *element,
          const GoclShape *shape,
          GoclExpr *const *operands,
          guint n_operands)
{
  GoclExpr *expr = g_malloc0 (sizeof (GoclExpr) + n_operands * sizeof (GoclExpr *));

  gocl_scope_check_element (scope, element);
  for (guint i = 0; i < n_operands; i++)
    limit_memory (scope, operands[i]);
  limit_weight (scope, operands, n_operands);

  g_atomic_ref_count_init (&expr->refs);
  expr->kind = kind;
  expr->element = element;
  expr->shape = *shape;
  expr->size = gocl_shape_get_size (shape);
  expr->weight = get_weight (operands, n_operands);
  expr->is_cheap = TRUE;
  for (; expr->n_operands < n_operands; expr->n_operands++)
    {
      expr->operands[expr->n_operands] = gocl_expr_ref (operands[expr->n_operands]);
      expr->is_cheap &= operands[expr->n_operands]->is_cheap;
      if (operands[expr->n_operands]->recording != NULL)
        expr->recording = operands[expr->n_operands]->recording;
    }

  expr->older_in_scope = scope->newest;
  scope->newest = expr;
  return expr;
}

void
gocl_expr_set_storage (GoclExpr *expr, GoclStorage *storage)
{
  gocl_storage_ref (storage);
  clear_recipe (expr);
  expr->kind = GOCL_EXPR_DATA;
  expr->storage = storage;
  expr->recording = storage->recording;
  expr->weight = LOAD_WEIGHT;
  expr->is_cheap = TRUE;
}

GoclExpr *
gocl_expr_new_data (GoclScope *scope,
                    const GoclElement *element,
                    const GoclShape *shape,
                    GoclStorage *storage)
{
  GoclExpr *expr = new_expr (scope, GOCL_EXPR_DATA, element, shape, NULL, 0);

  if (storage != NULL)
    gocl_expr_set_storage (expr, storage);
  return expr;
}

GoclExpr *
gocl_expr_new_from_bytes (GoclScope *scope,
                          const GoclElement *element,
                          const GoclShape *shape,
                          GBytes *bytes)
{
  g_autoptr (GoclStorage) storage = gocl_storage_new (scope, element, shape);
  g_autoptr (GoclCommand) write = NULL;

  if (scope->error == NULL)
    {
      write = gocl_transfer_new_write (NULL, storage->memory, 0, bytes);
      if (gocl_scheduler_submit (write, NULL, 0, GOCL_SUBMIT_DEFAULT, &scope->error))
        gocl_storage_set_producer (storage, write);
    }
  return gocl_expr_new_data (scope, element, shape, storage);
}

GoclExpr *
gocl_expr_new_scalar (GoclScope *scope, const GoclElement *element, gconstpointer number)
{
  GoclExpr *expr = new_expr (scope, GOCL_EXPR_SCALAR, element, &no_axes, NULL, 0);

  expr->details = g_memdup2 (number, element->size);
  return expr;
}

GoclExpr *
gocl_expr_new_integer (GoclScope *scope, const GoclElement *element, gint64 number)
{
  if (element->kind >= GOCL_KIND_REAL)
    return gocl_expr_new_real (scope, element, (gdouble) number, 0);
  if (element->kind == GOCL_KIND_BOOL)
    number = number != 0;
  return gocl_expr_new_scalar (
      scope, element, (guint8 *) &number + (G_BYTE_ORDER == G_BIG_ENDIAN ? 8 - element->size : 0));
}

GoclExpr *
gocl_expr_new_real (GoclScope *scope, const GoclElement *element, gdouble real, gdouble imaginary)
{
  if (element->dtype == GOCL_DTYPE_FLOAT16)
    {
      GoclExpr *single = gocl_expr_new_real (scope, GOCL_ELEMENT (FLOAT32), real, 0);

      return gocl_expr_new_apply (scope, element, "$0", TRUE, &single, 1);
    }
  if (gocl_element_needs_doubles (element))
    return gocl_expr_new_scalar (scope, element, (gdouble[]){ real, imaginary });
  return gocl_expr_new_scalar (scope, element, (gfloat[]){ (gfloat) real, (gfloat) imaginary });
}

GoclExpr *
gocl_expr_new_iota (GoclScope *scope, const GoclShape *shape)
{
  GoclExpr *expr = new_expr (scope, GOCL_EXPR_IOTA, GOCL_ELEMENT (INT64), shape, NULL, 0);

  expr->weight = LOAD_WEIGHT - 1;
  return expr;
}

GoclExpr *
gocl_expr_new_coordinate (GoclScope *scope, const GoclShape *shape, guint axis)
{
  GoclStrides strides = { .shape = *shape };

  strides.steps[axis] = 1;
  return gocl_expr_new_view (
      scope, gocl_expr_new_iota (scope, &(GoclShape){ 1, { shape->lengths[axis] } }), &strides);
}

GoclExpr *
gocl_expr_new_view (GoclScope *scope, GoclExpr *expr, const GoclStrides *strides)
{
  GoclStrides composed = *strides;
  GoclExpr *view;

  if (gocl_shape_get_size (&strides->shape) == 0)
    gocl_strides_init (&composed, &strides->shape);
  else if (expr->kind == GOCL_EXPR_VIEW && gocl_strides_compose (strides, expr->details, &composed))
    expr = expr->operands[0];

  if (composed.offset == 0 && gocl_shape_equal (&composed.shape, &expr->shape) &&
      gocl_strides_are_contiguous (&composed))
    return expr;

  view = new_expr (scope, GOCL_EXPR_VIEW, expr->element, &composed.shape, &expr, 1);
  view->details = g_memdup2 (&composed, sizeof composed);
  return view;
}

GoclExpr *
gocl_expr_new_pointer (GoclScope *scope, GoclExpr *expr)
{

  GoclExpr *pointer = new_expr (scope, GOCL_EXPR_POINTER, expr->element, &no_axes, NULL, 0);
  GoclStorage *storage = gocl_expr_evaluate (scope, expr);

  pointer->storage = storage != NULL ? gocl_storage_ref (storage) : NULL;
  pointer->recording = expr->recording;
  pointer->weight = LOAD_WEIGHT;
  return pointer;
}

GoclExpr *
gocl_expr_new_apply (GoclScope *scope,
                     const GoclElement *element,
                     const gchar *text,
                     gboolean is_cheap,
                     GoclExpr *const *operands,
                     guint n_operands)
{
  GoclExpr **fitted = g_newa (GoclExpr *, n_operands);
  GoclShape shape = { 0 };
  GoclExpr *expr;

  for (guint i = 0; i < n_operands; i++)
    if (!gocl_scope_broadcast (scope, &shape, &operands[i]->shape))
      return gocl_expr_new_data (scope, element, &shape, NULL);

  /* An operand of one element needs no view: fusion always reads it at the index 0. */
  for (guint i = 0; i < n_operands; i++)
    fitted[i] =
        operands[i]->size == 1 ? operands[i] : gocl_expr_broadcast (scope, operands[i], &shape);

  expr = new_expr (scope, GOCL_EXPR_APPLY, element, &shape, fitted, n_operands);
  expr->text = text;
  expr->is_cheap &= is_cheap;
  return expr;
}

GoclExpr *
gocl_expr_new_user (GoclScope *scope,
                    const GoclElement *element,
                    const gchar *expression,
                    const gchar *const *names,
                    GoclExpr *const *operands,
                    guint n_operands)
{
  GoclExpr *expr = gocl_expr_new_apply (scope, element, "$F ($*)", FALSE, operands, n_operands);
  GString *definition = g_string_new (" (");

  for (guint i = 0; i < n_operands; i++)
    g_string_append_printf (
        definition, operands[i]->kind == GOCL_EXPR_POINTER ? "%sglobal const %s *%s" : "%s%s %s",
        i > 0 ? ", " : "",
        operands[i]->kind == GOCL_EXPR_POINTER ? operands[i]->element->stored
                                               : operands[i]->element->value,
        names[i]);

  /* The first semicolon keeps an error at the end on the expression's own line, and the second is
   * for an expression that ends in a comment. */
  g_string_append_printf (definition, ") { return\n#line 1 \"expression\"\n%s;\n; }\n", expression);
  expr->details = g_string_free (definition, FALSE);
  return expr;
}

GoclExpr *
gocl_expr_new_kernel (GoclScope *scope,
                      const GoclKernelExprClass *klass,
                      gconstpointer parameters,
                      const GoclElement *element,
                      const GoclShape *shape,
                      GoclExpr *const *operands,
                      guint n_operands)
{
  GoclExpr *expr = new_expr (scope, GOCL_EXPR_KERNEL, element, shape, operands, n_operands);

  expr->klass = klass;
  expr->details = g_memdup2 (parameters, klass->parameters_size);
  expr->is_cheap = FALSE;
  return expr;
}

GoclExpr *
gocl_expr_new_like (GoclScope *scope, GoclExpr *expr, GoclExpr *const *operands)
{
  GoclExpr *copy =
      new_expr (scope, expr->kind, expr->element, &expr->shape, operands, expr->n_operands);

  copy->text = expr->text;
  copy->klass = expr->klass;
  copy->is_cheap = expr->is_cheap;
  copy->fused_in = expr->fused_in;
  if (expr->kind == GOCL_EXPR_APPLY)
    copy->details = g_strdup (expr->details);
  else
    copy->details =
        g_memdup2 (expr->details, expr->kind == GOCL_EXPR_VIEW ? sizeof (GoclStrides)
                                                               : expr->klass->parameters_size);
  return copy;
}
