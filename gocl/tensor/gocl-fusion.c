/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/tensor/gocl-fusion.h"

#include <string.h>

#define NO_INSTRUCTION G_MAXUINT

typedef struct
{
  GoclFunction *function;
  GoclExpr *stored; /* the root that is being evaluated, or NULL */
  gboolean takes_kernel;
  GoclExpr *obstacle; /* what must be evaluated before the next attempt */
  guint n_views;
} Walk;

/* Emptied functions, whose arrays are used again. The scopes' lock guards them. */
static GoclFunction spares[4];
static guint n_spares;

static guint visit (Walk *walk, GoclExpr *expr, guint map);

static GoclStrides *
get_map (Walk *walk, guint map)
{
  return &g_array_index (walk->function->maps, GoclStrides, map);
}

static guint
add_map (Walk *walk, const GoclStrides *strides)
{
  GArray *maps = walk->function->maps;

  for (guint i = 0; i < maps->len; i++)
    if (gocl_strides_equal (get_map (walk, i), strides))
      return i;
  g_array_append_vals (maps, strides, 1);
  return maps->len - 1;
}

static guint
stop_at (Walk *walk, GoclExpr *obstacle)
{
  walk->obstacle = obstacle;
  return NO_INSTRUCTION;
}

static guint
visit_view (Walk *walk, GoclExpr *view, guint map)
{
  GoclStrides composed;

  if (!gocl_strides_compose (get_map (walk, map), view->details, &composed))
    return stop_at (walk, view);
  walk->n_views++;
  return visit (walk, view->operands[0], add_map (walk, &composed));
}

static gboolean
is_worth_storing (Walk *walk, GoclExpr *expr, guint map)
{
  if (expr->is_cheap || expr == walk->stored)
    return FALSE;
  if (expr->size > 1 && gocl_strides_repeat (get_map (walk, map)))
    return TRUE;

  /* What was computed only as a part of the stored root is not needed by anything else. */
  return expr->fused_in != 0 && (walk->stored == NULL || walk->stored->fused_in != expr->fused_in);
}

static gboolean
can_take_kernel (Walk *walk, GoclExpr *kernel, guint map)
{
  return walk->takes_kernel && walk->function->kernel == NULL && map == 0 &&
         gocl_shape_equal (&kernel->shape, &walk->function->root->shape);
}

static gboolean
is_same_value (GoclExpr *a, GoclExpr *b)
{
  if (a == b)
    return TRUE;
  if (a->kind != b->kind || a->element != b->element)
    return FALSE;
  return a->kind == GOCL_EXPR_IOTA || (a->storage != NULL && a->storage == b->storage);
}

/* Returns the instruction that computes @expr at the flat indices of @map. */
static guint
visit (Walk *walk, GoclExpr *expr, guint map)
{
  GoclFunction *function = walk->function;
  guint *operands = g_newa (guint, expr->n_operands + 1);
  guint n_operands = expr->kind == GOCL_EXPR_APPLY ? expr->n_operands : 0;

  if (expr->size == 1)
    map = add_map (walk, &(GoclStrides){ .shape = function->root->shape });
  if (expr->kind == GOCL_EXPR_VIEW)
    return visit_view (walk, expr, map);

  for (guint i = 0; i < function->instructions->len; i++)
    {
      GoclInstruction *known = gocl_function_get_instruction (function, i);

      if (known->map == map && is_same_value (known->expr, expr))
        return i;
      if (known->expr == expr && !expr->is_cheap)
        return stop_at (walk, expr);
    }

  if (is_worth_storing (walk, expr, map))
    return stop_at (walk, expr);
  if (expr->kind == GOCL_EXPR_KERNEL)
    {
      if (!can_take_kernel (walk, expr, map))
        return stop_at (walk, expr);
      function->kernel = expr;
    }

  for (guint i = 0; i < n_operands; i++)
    if ((operands[i] = visit (walk, expr->operands[i], map)) == NO_INSTRUCTION)
      return NO_INSTRUCTION;

  g_array_append_vals (function->instructions,
                       &(GoclInstruction){ expr, map, function->operands->len }, 1);
  g_array_append_vals (function->operands, operands, n_operands);
  return function->instructions->len - 1;
}

static void
clear_function (gpointer data)
{
  GoclFunction *function = data;

  if (n_spares < G_N_ELEMENTS (spares))
    {
      spares[n_spares++] =
          (GoclFunction){ .instructions = g_array_set_size (function->instructions, 0),
                          .operands = g_array_set_size (function->operands, 0),
                          .maps = g_array_set_size (function->maps, 0) };
      return;
    }
  g_array_unref (function->instructions);
  g_array_unref (function->operands);
  g_array_unref (function->maps);
}

static GoclFunction
new_function (void)
{
  if (n_spares > 0)
    return spares[--n_spares];
  return (GoclFunction){ .instructions = g_array_new (FALSE, FALSE, sizeof (GoclInstruction)),
                         .operands = g_array_new (FALSE, FALSE, sizeof (guint)),
                         .maps = g_array_new (FALSE, FALSE, sizeof (GoclStrides)) };
}

static gboolean
add_function (GoclFusion *fusion, Walk *walk, GoclExpr *root)
{
  GoclFunction function = new_function ();
  GoclStrides identity;

  function.root = root;
  walk->function = &function;
  gocl_strides_init (&identity, &root->shape);
  visit (walk, root, add_map (walk, &identity));
  g_array_append_val (fusion->functions, function);
  return walk->obstacle == NULL;
}

/* Returns what must be evaluated first, or NULL on success. */
static GoclExpr *
try_to_fuse (GoclFusion *fusion, gboolean is_stored, GoclExpr *const *roots, guint n_roots)
{
  Walk walk = { .stored = is_stored ? roots[0] : NULL };

  g_array_set_size (fusion->functions, 0);
  for (guint i = 0; i < n_roots; i++)
    {
      walk.takes_kernel = is_stored && i == 0;
      if (!add_function (fusion, &walk, roots[i]))
        return walk.obstacle;
    }

  walk.takes_kernel = FALSE;
  fusion->kernel = gocl_fusion_get_function (fusion, 0)->kernel;
  for (guint i = 0; fusion->kernel != NULL && i < fusion->kernel->n_operands; i++)
    {
      GoclExpr *operand = fusion->kernel->operands[i];

      if (fusion->kernel->klass->rereads && !operand->is_cheap)
        return operand;
      if (!add_function (fusion, &walk, operand))
        break;
    }
  fusion->n_views = walk.n_views;
  return walk.obstacle;
}

gboolean
gocl_fusion_init (GoclFusion *fusion,
                  GoclScope *scope,
                  gboolean is_stored,
                  GoclExpr *const *roots,
                  guint n_roots)
{
  fusion->functions = g_array_sized_new (FALSE, FALSE, sizeof (GoclFunction), n_roots);
  g_array_set_clear_func (fusion->functions, clear_function);

  /* An evaluation frees operands that the instructions so far may point to, so it starts again. */
  while (scope->error == NULL)
    {
      GoclExpr *obstacle = try_to_fuse (fusion, is_stored, roots, n_roots);

      if (obstacle == NULL)
        return TRUE;
      gocl_expr_evaluate (scope, obstacle);
    }
  return FALSE;
}

void
gocl_fusion_clear (GoclFusion *fusion)
{
  g_clear_pointer (&fusion->functions, g_array_unref);
}

guint
gocl_fusion_find_fastest_axis (const GoclFusion *fusion)
{
  GoclFunction *function = gocl_fusion_get_function (fusion, 0);
  const GoclShape *shape = &function->root->shape;
  guint best = shape->rank - 1;
  gint best_votes = -1;

  for (guint axis = 0; axis < shape->rank; axis++)
    {
      gint votes = 0;

      if (shape->lengths[axis] == 1)
        continue;
      for (guint i = 0; i < function->instructions->len; i++)
        {
          GoclInstruction *instruction = gocl_function_get_instruction (function, i);

          votes += instruction->expr->kind == GOCL_EXPR_DATA &&
                   ABS (gocl_function_get_map (function, instruction)->steps[axis]) == 1;
        }
      if (votes >= best_votes)
        {
          best = axis;
          best_votes = votes;
        }
    }
  return best;
}

static gboolean
can_join (const GoclFusion *fusion, guint slower, guint faster)
{
  for (guint f = 0; f < fusion->functions->len; f++)
    {
      GoclFunction *function = gocl_fusion_get_function (fusion, f);

      for (guint i = 0; i < function->instructions->len; i++)
        {
          GoclInstruction *instruction = gocl_function_get_instruction (function, i);
          GoclStrides *map = gocl_function_get_map (function, instruction);
          GoclExprKind kind = instruction->expr->kind;

          if ((kind == GOCL_EXPR_DATA || kind == GOCL_EXPR_IOTA) &&
              map->steps[slower] != map->steps[faster] * map->shape.lengths[faster])
            return FALSE;
        }
    }
  return TRUE;
}

/* The axes of the domain, with room for the two that only keep a group from being empty. */
typedef struct
{
  guint rank;
  gint sources[GOCL_MAX_RANK + 2]; /* the axis of the root that gives the step, or -1 */
  gint64 lengths[GOCL_MAX_RANK + 2];
} Arrangement;

static void
add_group (Arrangement *self, const GoclFusion *fusion, GoclAxes axes)
{
  const GoclShape *shape = &gocl_fusion_get_function (fusion, 0)->root->shape;
  guint first = self->rank;

  for (guint axis = 0; axis < shape->rank; axis++)
    {
      gint64 length = shape->lengths[axis];

      if (!(axes & GOCL_AXIS (axis)) || length == 1)
        continue;
      if (self->rank > first && can_join (fusion, (guint) self->sources[self->rank - 1], axis))
        length *= self->lengths[--self->rank];
      self->sources[self->rank] = (gint) axis;
      self->lengths[self->rank++] = length;
    }
  if (self->rank == first)
    {
      self->sources[self->rank] = -1;
      self->lengths[self->rank++] = 1;
    }
}

gboolean
gocl_fusion_arrange (GoclFusion *fusion, GoclScope *scope, GoclAxes outer, gboolean needs_outer)
{
  Arrangement arrangement = { 0 };

  if (outer != 0 || needs_outer)
    add_group (&arrangement, fusion, outer);
  fusion->n_outer = arrangement.rank;
  add_group (&arrangement, fusion, ~outer);
  if (!gocl_scope_read_shape (scope, arrangement.lengths, arrangement.rank, &fusion->domain))
    return FALSE;

  for (guint f = 0; f < fusion->functions->len; f++)
    {
      GArray *maps = gocl_fusion_get_function (fusion, f)->maps;

      for (guint i = 0; i < maps->len; i++)
        {
          GoclStrides *map = &g_array_index (maps, GoclStrides, i);
          gint64 steps[GOCL_MAX_RANK];

          for (guint axis = 0; axis < arrangement.rank; axis++)
            steps[axis] = arrangement.sources[axis] < 0 ? 0 : map->steps[arrangement.sources[axis]];
          memcpy (map->steps, steps, arrangement.rank * sizeof (gint64));
          map->shape = fusion->domain;
        }
    }
  return TRUE;
}

/* Returns the heaviest expression below @expr that is more than a load, or @best. */
static GoclExpr *
find_heavier_operand (GoclExpr *expr, GoclExpr *best)
{
  for (guint i = 0; i < expr->n_operands; i++)
    if (expr->operands[i]->n_operands > 0 &&
        (best == NULL || expr->operands[i]->weight > best->weight))
      best = expr->operands[i];
  return best;
}

gboolean
gocl_fusion_shrink (GoclFusion *fusion, GoclScope *scope)
{
  GoclExpr *heaviest = NULL;

  for (guint f = 0; f < fusion->functions->len; f++)
    heaviest = find_heavier_operand (gocl_fusion_get_function (fusion, f)->root, heaviest);
  return heaviest != NULL && gocl_expr_evaluate (scope, heaviest) != NULL;
}

void
gocl_fusion_commit (GoclFusion *fusion)
{
  static guint64 serial; /* the scopes' lock guards it */

  serial++;
  for (guint f = 0; f < fusion->functions->len; f++)
    {
      GoclFunction *function = gocl_fusion_get_function (fusion, f);

      function->root->fused_in = serial;
      for (guint i = 0; i < function->instructions->len; i++)
        gocl_function_get_instruction (function, i)->expr->fused_in = serial;
    }
}
