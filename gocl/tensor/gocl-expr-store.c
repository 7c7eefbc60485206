/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Evaluation: the kernels that write each element of an expression to its place. */

#include "gocl/memory/gocl-transfer.h"
#include "gocl/tensor/gocl-fused-kernel.h"

/* When a part of a smaller expression is read, all of it is evaluated, as its other parts tend to
 * follow. */
#define MAX_SMALL_SIZE 4096

/* The sides of a tile, in kernels/transpose.cl. A GPU has local memory for a large one of 4 bytes. */
#define SMALL_TILE 32u
#define LARGE_TILE 64u
#define MIN_TILED_LENGTH 8

/* The elements that a CPU's work-item takes at a time are a multiple of this, so that no two cores
 * write the same cache line. */
#define CPU_ALIGNMENT 64

/* The most that it takes, so that a slice of a large map can be short. */
#define MAX_CPU_SPAN 65536

static void
configure_map (GoclFusedKernel *kernel)
{
  const GoclShape *domain = &kernel->fusion->domain;
  const GoclArrayTuning *tuning = kernel->tuning;
  guint64 size = (guint64) gocl_shape_get_size (domain);
  gint64 width = domain->lengths[domain->rank - 1];

  gocl_fused_kernel_add_locator (kernel, "locate", 0, domain->rank);
  gocl_fused_kernel_add_index (kernel, "size", (gint64) size);
  gocl_fused_kernel_add_index (kernel, "width", width);
  if (kernel->is_cpu)
    {
      guint64 least = MAX (gocl_divide_up (size, tuning->max_groups), tuning->min_span);
      guint64 span = gocl_divide_up (MIN (least, MAX_CPU_SPAN), CPU_ALIGNMENT) * CPU_ALIGNMENT;
      GoclFusedPass pass = { gocl_divide_up (size, span), tuning->max_groups, { 0 } };

      gocl_fused_kernel_add_index (kernel, "span", (gint64) span);
      gocl_fused_kernel_set_template (kernel, "map-cpu.cl");
      gocl_fused_kernel_add_pass (kernel, &pass, 1);
      return;
    }

  gocl_fused_kernel_add_index (kernel, "is_packed",
                               kernel->is_packed && (domain->rank == 1 || width % GOCL_PACK == 0));
  gocl_fused_kernel_define_number (kernel, "GROUP", tuning->map.group);
  gocl_fused_kernel_set_template (kernel, "map-gpu.cl");
  gocl_fused_kernel_set_groups (
      kernel, 0, gocl_divide_up (size, (guint64) tuning->map.group * GOCL_PACK), tuning->map.group);
}

static void
configure_transpose (GoclFusedKernel *kernel, guint across)
{
  const GoclShape *domain = &kernel->fusion->domain;
  guint group = kernel->is_cpu ? 1 : kernel->tuning->map.group;
  gint64 height = domain->lengths[across], width = domain->lengths[domain->rank - 1];
  gint64 n_planes = gocl_shape_get_size (domain) / height / width;
  const GoclElement *element = gocl_fusion_get_function (kernel->fusion, 0)->root->element;
  guint tile = group >= LARGE_TILE && element->kind != GOCL_KIND_OTHER && element->size <= 4
                   ? LARGE_TILE
                   : SMALL_TILE;
  guint64 n_down = gocl_divide_up ((guint64) height, tile),
          n_across = gocl_divide_up ((guint64) width, tile);

  gocl_fused_kernel_add_locator (kernel, "locate_before", 0, across);
  gocl_fused_kernel_add_locator (kernel, "locate_between", across + 1, domain->rank - 1);
  gocl_fused_kernel_add_index (kernel, "n_between",
                               gocl_shape_count (domain, across + 1, domain->rank - 1));
  gocl_fused_kernel_add_index (kernel, "n_down", (gint64) n_down);
  gocl_fused_kernel_add_index (kernel, "n_across", (gint64) n_across);
  gocl_fused_kernel_add_index (kernel, "height", height);
  gocl_fused_kernel_add_index (kernel, "width", width);
  gocl_fused_kernel_define_number (kernel, "ACROSS", across);
  gocl_fused_kernel_define_number (kernel, "TILE", tile);
  gocl_fused_kernel_define_number (kernel, "GROUP", group);
  gocl_fused_kernel_set_template (kernel, "transpose.cl");
  gocl_fused_kernel_set_groups (kernel, 0, (guint64) n_planes * n_down * n_across, group);
}

/* Returns an axis other than the last along which most of the large loads are consecutive, or -1. */
static gint
find_transposed_axis (const GoclFusion *fusion)
{
  GoclFunction *function = gocl_fusion_get_function (fusion, 0);
  guint last = fusion->domain.rank - 1;
  gint found = -1, votes = 0;

  for (guint i = 0; last > 0 && i < function->instructions->len; i++)
    {
      GoclInstruction *instruction = gocl_function_get_instruction (function, i);
      GoclStrides *map = gocl_function_get_map (function, instruction);

      if (instruction->expr->kind != GOCL_EXPR_DATA || gocl_strides_repeat (map))
        continue;
      votes -= ABS (map->steps[last]) == 1;
      for (guint axis = 0; axis < last && ABS (map->steps[last]) > 1; axis++)
        if (ABS (map->steps[axis]) == 1 && map->shape.lengths[axis] >= MIN_TILED_LENGTH)
          {
            found = (gint) axis;
            votes++;
          }
    }
  return votes >= 0 && fusion->domain.lengths[last] >= MIN_TILED_LENGTH ? found : -1;
}

static gboolean
stores_consecutively (const GoclFusion *fusion)
{
  GoclFunction *places = gocl_fusion_get_function (fusion, 1);
  GoclInstruction *first = gocl_function_get_instruction (places, 0);
  guint last = fusion->domain.rank - 1;

  return places->instructions->len == 1 && first->expr->kind == GOCL_EXPR_IOTA &&
         (gocl_function_get_map (places, first)->steps[last] == 1 ||
          fusion->domain.lengths[last] == 1);
}

/* Returns FALSE if it must be called again. */
static gboolean
try_to_store (GoclScope *scope,
              GoclStorage *target,
              GoclExpr *places,
              GoclExpr *values,
              gboolean is_evaluation,
              gboolean is_partial)
{
  g_auto (GoclFusion) fusion = { 0 };
  g_auto (GoclFusedKernel) kernel = { 0 };
  GoclExpr *driver;
  gint across;

  if (!gocl_fusion_init (&fusion, scope, is_evaluation, GOCL_EXPRS (values, places)))
    return TRUE;

  driver = fusion.kernel;
  if (driver != NULL)
    {
      gocl_fused_kernel_init (&kernel, scope, &fusion, target);
      driver->klass->configure (&kernel, driver, driver->details);
      return gocl_fused_kernel_issue (&kernel, scope, driver->klass->name, target, is_partial);
    }

  if (!gocl_fusion_arrange (&fusion, scope, 0, FALSE))
    return TRUE;
  gocl_fused_kernel_init (&kernel, scope, &fusion, target);
  gocl_fused_kernel_define_number (&kernel, "RANK", fusion.domain.rank);
  gocl_fused_kernel_define_number (&kernel, "IS_CONSECUTIVE", stores_consecutively (&fusion));
  across = stores_consecutively (&fusion) ? find_transposed_axis (&fusion) : -1;
  if (across >= 0)
    configure_transpose (&kernel, (guint) across);
  else
    configure_map (&kernel);
  return gocl_fused_kernel_issue (&kernel, scope, "map", target, is_partial);
}

static void
store (GoclScope *scope,
       GoclStorage *target,
       GoclExpr *places,
       GoclExpr *values,
       gboolean is_evaluation,
       gboolean is_partial)
{
  while (scope->error == NULL && values->size > 0 &&
         !try_to_store (scope, target, places, values, is_evaluation, is_partial))
    continue;
}

void
gocl_expr_store (GoclScope *scope,
                 GoclStorage *target,
                 GoclExpr *places,
                 GoclExpr *values,
                 gboolean is_partial)
{
  store (scope, target, places, values, FALSE, is_partial);
}

void
gocl_expr_evaluate_into (GoclScope *scope, GoclStorage *target, GoclExpr *places, GoclExpr *values)
{
  store (scope, target, places, values, TRUE, TRUE);
}

GoclExpr *
gocl_expr_scatter (GoclScope *scope, const GoclShape *shape, GoclExpr *places, GoclExpr *values)
{
  g_autoptr (GoclStorage) storage = gocl_storage_new (scope, values->element, shape);

  if (gocl_shape_get_size (shape) > 0)
    store (scope, storage, places, values, FALSE, FALSE);
  return gocl_expr_new_data (scope, values->element, shape, storage);
}

static gboolean
is_reshape (GoclExpr *expr)
{
  const GoclStrides *strides = expr->details;

  return expr->kind == GOCL_EXPR_VIEW && expr->size > 0 && expr->size == expr->operands[0]->size &&
         gocl_strides_are_contiguous (strides);
}

/* The references that evaluating an expression would drop, by the operand that they point to. */
typedef struct
{
  guint length;
  struct
  {
    GoclExpr *operand;
    gint count;
  } items[GOCL_MAX_EXPR_WEIGHT];
} Drops;

/* Returns whether that was the last reference to @operand. */
static gboolean
note_drop (Drops *drops, GoclExpr *operand)
{
  guint i = 0;

  while (i < drops->length && drops->items[i].operand != operand)
    i++;
  if (i == G_N_ELEMENTS (drops->items))
    return FALSE;
  if (i == drops->length)
    {
      drops->items[drops->length++].operand = operand;
      drops->items[i].count = 0;
    }
  return g_atomic_ref_count_compare (&operand->refs, ++drops->items[i].count);
}

/* Finds memory below @expr that @result can overwrite: evaluating @result would free it, and each of
 * its elements is read only for the result at the same place. */
static GoclStorage *
find_reusable_storage (GoclExpr *result, GoclExpr *expr, Drops *drops)
{
  GoclStorage *found = NULL;

  if (expr->kind == GOCL_EXPR_DATA)
    return expr->element == result->element && expr->size == result->size &&
                   gocl_storage_is_unshared (expr->storage)
               ? expr->storage
               : NULL;
  if (expr->kind != GOCL_EXPR_APPLY)
    return NULL;

  for (guint i = 0; found == NULL && i < expr->n_operands; i++)
    if (note_drop (drops, expr->operands[i]))
      found = find_reusable_storage (result, expr->operands[i], drops);
  return found;
}

/* A replay must start from the same content each time, and a picture's kernels may be cancelled. */
static GoclStorage *
reuse_storage (GoclExpr *expr)
{
  GoclStorage *found;
  Drops drops;

  if (expr->recording != NULL || expr->element->kind == GOCL_KIND_OTHER)
    return NULL;
  drops.length = 0;
  found = find_reusable_storage (expr, expr, &drops);
  return found != NULL ? gocl_storage_ref (found) : NULL;
}

GoclStorage *
gocl_expr_evaluate (GoclScope *scope, GoclExpr *expr)
{
  g_autoptr (GoclStorage) storage = NULL;

  if (scope->error != NULL)
    return NULL;
  if (expr->kind == GOCL_EXPR_DATA)
    return expr->storage;

  if (is_reshape (expr))
    {
      if (gocl_expr_evaluate (scope, expr->operands[0]) != NULL)
        storage = gocl_storage_ref (expr->operands[0]->storage);
    }
  else
    {
      gboolean is_in_place = (storage = reuse_storage (expr)) != NULL;

      if (!is_in_place)
        storage = gocl_storage_new (scope, expr->element, &expr->shape);
      store (scope, storage, gocl_expr_new_iota (scope, &expr->shape), expr, TRUE, is_in_place);
    }

  if (scope->error != NULL)
    return NULL;
  gocl_expr_set_storage (expr, storage);
  return expr->storage;
}

GoclCommand *
gocl_expr_new_read (GoclScope *scope, GoclExpr *expr)
{
  gsize size = expr->element->size, offset = 0;
  GoclExpr *whole = expr;
  GoclStorage *storage;
  GoclCommand *read;

  /* Consecutive elements of something stored need no kernel. */
  if (expr->kind == GOCL_EXPR_VIEW && expr->size > 0 &&
      gocl_strides_are_contiguous (expr->details) &&
      (expr->operands[0]->kind == GOCL_EXPR_DATA || expr->operands[0]->size <= MAX_SMALL_SIZE))
    {
      whole = expr->operands[0];
      offset = (gsize) ((GoclStrides *) expr->details)->offset;
    }

  if (expr->recording != NULL)
    gocl_scope_invalid (scope,
                        "The tensor depends on the input of a graph, so it has no value to read");
  storage = gocl_expr_evaluate (scope, whole);
  if (storage == NULL)
    return NULL;
  read = gocl_transfer_new_read (NULL, storage->memory, offset * size,
                                 (gssize) ((gsize) expr->size * size));
  if (gocl_storage_get_producer (storage) != NULL)
    read->prerequisite = gocl_command_ref (storage->producer);
  return read;
}

void
gocl_expr_lighten (GoclScope *scope, GoclExpr *expr)
{
  g_auto (GoclFusion) fusion = { 0 };
  guint weight = 0;

  /* Fusion evaluates what any kernel would, and counts what is shared only once. */
  if (expr->size > 0 && expr->n_operands > 0 && gocl_fusion_init (&fusion, scope, TRUE, &expr, 1))
    {
      for (guint f = 0; f < fusion.functions->len; f++)
        {
          GoclFunction *function = gocl_fusion_get_function (&fusion, f);

          for (guint i = 0; i < function->instructions->len; i++)
            {
              GoclExpr *part = gocl_function_get_instruction (function, i)->expr;

              weight += part->n_operands == 0 ? part->weight : 1;
            }
        }
      expr->weight = weight + fusion.n_views;
    }
  if (expr->weight > GOCL_MAX_EXPR_WEIGHT / 2)
    gocl_expr_evaluate (scope, expr);
}
