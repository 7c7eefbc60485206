/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Reductions and scans, into which the expression before them is fused. */

#include "gocl/tensor/gocl-fused-kernel.h"
#include "gocl/tensor/gocl-op-table.h"

#include <math.h>

/* The accumulators of a CPU's work-item, and how many elements each adds up at most. The second keeps
 * the rounding error of a float's sum small. */
#define CPU_ROW_LANES 256
#define CPU_COLUMN_LANES 8192
#define MAX_CPU_ROUNDS 2048

/* The elements that a GPU's work-item should have to be worth starting, and may have at most. */
#define MIN_GPU_ROUNDS 16
#define MAX_GPU_ROUNDS 8192

/* Fewer elements than this for each work-item are not worth a second kernel. */
#define MIN_SPLIT_ROUNDS 64

/* Neighbouring work-items of a GPU that take neighbouring columns. */
#define GPU_COLUMNS 64

/* The neighbouring lines that a CPU's work-item scans together. */
#define CPU_SCAN_LANES 1024

/* The elements that one work-item of a GPU scans. */
#define GPU_SCAN_SPAN 256

/* How @n_results reductions of @length elements each are shared out. */
typedef struct
{
  gboolean by_columns; /* neighbours in memory belong to different results */
  guint64 n_results;
  guint64 length;
  guint64 span; /* the elements in each part, which leaves a partial result */
  guint64 n_parts;
  guint team; /* on a GPU: the work-items for one part of one result */
} Plan;

static guint
round_up_to_power (guint64 number, guint most)
{
  return number >= most ? most : number <= 1 ? 1 : 1u << g_bit_storage (number - 1);
}

static void
split (Plan *plan, guint64 n_parts, guint64 min_span, guint64 max_span)
{
  guint64 span = MAX (gocl_divide_up (plan->length, n_parts), min_span);

  plan->span = gocl_divide_up (MIN (span, max_span), GOCL_PACK) * GOCL_PACK;
  plan->n_parts = gocl_divide_up (plan->length, plan->span);
}

static void
plan_for_cpu (Plan *plan, const GoclArrayTuning *tuning)
{
  guint64 width = plan->by_columns ? MIN (plan->n_results, CPU_COLUMN_LANES) : 1;
  guint64 n_tasks = gocl_divide_up (plan->n_results, width);

  split (plan, gocl_divide_up (tuning->max_groups, n_tasks),
         gocl_divide_up (tuning->min_span, width),
         (guint64) MAX_CPU_ROUNDS * (plan->by_columns ? 1 : CPU_ROW_LANES));
}

static void
plan_for_gpu (Plan *plan, const GoclArrayTuning *tuning)
{
  guint group = tuning->fold.group;
  guint most = plan->by_columns
                   ? group / round_up_to_power (plan->n_results, MIN (group, GPU_COLUMNS))
                   : group;
  guint64 n_groups;

  plan->team = round_up_to_power (plan->length / MIN_GPU_ROUNDS, most);
  n_groups = gocl_divide_up (plan->n_results, group / plan->team);
  split (plan, MAX (tuning->max_groups / n_groups, 1), (guint64) plan->team * MIN_SPLIT_ROUNDS,
         (guint64) plan->team * MAX_GPU_ROUNDS);
}

static void
configure_reduction (GoclFusedKernel *kernel, const Plan *plan)
{
  const GoclShape *domain = &kernel->fusion->domain;
  guint group = kernel->tuning->fold.group;
  gint64 width = domain->lengths[domain->rank - 1];
  guint64 n_blocks;

  gocl_fused_kernel_define_number (kernel, "BY_COLUMNS", plan->by_columns);
  gocl_fused_kernel_add_index (kernel, "n_parts", (gint64) plan->n_parts);
  if (kernel->is_cpu)
    {
      guint64 block = plan->by_columns ? CPU_COLUMN_LANES
                                       : MAX (gocl_divide_up (kernel->tuning->min_span, plan->span),
                                              plan->n_results / kernel->tuning->max_groups);

      n_blocks = gocl_divide_up (plan->n_results, block);
      gocl_fused_kernel_define_number (kernel, "LANES",
                                       plan->by_columns ? CPU_COLUMN_LANES : CPU_ROW_LANES);
      gocl_fused_kernel_add_index (kernel, "block", (gint64) block);
      gocl_fused_kernel_add_index (kernel, "width", width);
      gocl_fused_kernel_set_template (kernel, "reduce-cpu.cl");
    }
  else
    {
      n_blocks = gocl_divide_up (plan->n_results, group / plan->team);
      gocl_fused_kernel_define_number (kernel, "GROUP", group);
      gocl_fused_kernel_add_index (kernel, "team_bits", g_bit_storage (plan->team) - 1);
      gocl_fused_kernel_add_index (kernel, "is_packed",
                                   kernel->is_packed && width % GOCL_PACK == 0);
      gocl_fused_kernel_set_template (kernel, "reduce-gpu.cl");
    }
  gocl_fused_kernel_add_index (kernel, "n_blocks", (gint64) n_blocks);
  gocl_fused_kernel_set_groups (kernel, 0, n_blocks * plan->n_parts, kernel->is_cpu ? 1 : group);
}

/* What reductions and scans share. The elements of one result are the inner group of axes, unless the
 * plan goes by columns. */
static void
configure_lines (GoclFusedKernel *kernel, const Plan *plan, GoclTensorOp op, GoclExpr *identity)
{
  const GoclFusion *fusion = kernel->fusion;
  const GoclElement *element = identity->element;

  gocl_fused_kernel_define_number (kernel, "RANK", fusion->domain.rank);
  gocl_fused_kernel_define_operation (kernel, "combine", element,
                                      gocl_op_get_text (op, element->kind));
  gocl_fused_kernel_add_value (kernel, element->value, "identity", identity->details,
                               element->size);
  gocl_fused_kernel_add_locator (kernel, plan->by_columns ? "locate_element" : "locate_result", 0,
                                 fusion->n_outer);
  gocl_fused_kernel_add_locator (kernel, plan->by_columns ? "locate_result" : "locate_element",
                                 fusion->n_outer, fusion->domain.rank);
  gocl_fused_kernel_add_index (kernel, "n_results", (gint64) plan->n_results);
  gocl_fused_kernel_add_index (kernel, "n_elements", (gint64) plan->length);
  gocl_fused_kernel_add_index (kernel, "span", (gint64) plan->span);
}

static void
add_divisor (GoclFusedKernel *kernel, const GoclElement *element, gdouble divisor)
{
  gocl_fused_kernel_define (kernel, "DIVIDES", "");
  if (gocl_element_needs_doubles (element))
    gocl_fused_kernel_add_value (kernel, "double", "divisor", &divisor, sizeof divisor);
  else
    gocl_fused_kernel_add_value (kernel, "float", "divisor", &(gfloat){ (gfloat) divisor },
                                 sizeof (gfloat));
}

/* Returns the partial results, as (parts, results) if the plan goes by columns and else as
 * (results, parts). Returns NULL if it must be called again, or after an error. */
static GoclExpr *
try_to_reduce (GoclScope *scope,
               GoclExpr *expr,
               GoclTensorOp op,
               GoclAxes axes,
               gdouble divisor,
               Plan *plan)
{
  GoclExpr *identity = gocl_expr_new_identity (scope, expr->element, op);
  g_auto (GoclFusion) fusion = { 0 };
  g_auto (GoclFusedKernel) kernel = { 0 };
  g_autoptr (GoclStorage) partials = NULL;
  GoclShape shape = { .rank = 2 };

  if (!gocl_fusion_init (&fusion, scope, FALSE, &expr, 1))
    return NULL;
  plan->by_columns = !(axes & GOCL_AXIS (gocl_fusion_find_fastest_axis (&fusion)));
  if (!gocl_fusion_arrange (&fusion, scope, plan->by_columns ? axes : ~axes, TRUE))
    return NULL;

  gocl_fused_kernel_init (&kernel, scope, &fusion, NULL);
  (kernel.is_cpu ? plan_for_cpu : plan_for_gpu) (plan, kernel.tuning);
  shape.lengths[plan->by_columns] = (gint64) plan->n_results;
  shape.lengths[!plan->by_columns] = (gint64) plan->n_parts;
  partials = gocl_storage_new (scope, expr->element, &shape);
  if (partials == NULL)
    return NULL;

  configure_lines (&kernel, plan, op, identity);
  configure_reduction (&kernel, plan);
  if (op == GOCL_TENSOR_OP_ADD && expr->element->kind >= GOCL_KIND_REAL)
    add_divisor (&kernel, expr->element, plan->n_parts == 1 ? divisor : 1);
  if (!gocl_fused_kernel_issue (&kernel, scope, "reduction", partials, FALSE))
    return NULL;
  return gocl_expr_new_data (scope, expr->element, &shape, partials);
}

GoclExpr *
gocl_expr_reduce (GoclScope *scope, GoclExpr *expr, GoclTensorOp op, GoclAxes axes, gdouble divisor)
{
  GoclShape shape = expr->shape;
  GoclExpr *result = NULL;
  Plan plan = { .length = 1 };

  for (guint axis = 0; axis < shape.rank; axis++)
    if (axes & GOCL_AXIS (axis))
      {
        plan.length *= (guint64) shape.lengths[axis];
        shape.lengths[axis] = 1;
      }
  plan.n_results = (guint64) gocl_shape_get_size (&shape);

  if (plan.length <= 1 || plan.n_results == 0)
    {
      result = plan.length == 1
                   ? expr
                   : gocl_expr_broadcast (scope, gocl_expr_new_identity (scope, expr->element, op),
                                          &shape);
      return divisor == 1
                 ? result
                 : gocl_expr_binary (scope, result, GOCL_TENSOR_OP_DIVIDE,
                                     gocl_expr_new_real (scope, expr->element, divisor, 0));
    }

  while (scope->error == NULL && result == NULL)
    result = try_to_reduce (scope, expr, op, axes, divisor, &plan);
  if (scope->error != NULL)
    return gocl_expr_new_data (scope, expr->element, &shape, NULL);
  if (plan.n_parts > 1)
    result = gocl_expr_reduce (scope, result, op, GOCL_AXIS (!plan.by_columns), divisor);
  return gocl_expr_new_data (scope, expr->element, &shape, result->storage);
}

GoclExpr *
gocl_expr_new_identity (GoclScope *scope, const GoclElement *element, GoclTensorOp op)
{
  gboolean is_greatest = op == GOCL_TENSOR_OP_MINIMUM;
  gint64 most = (gint64) (G_MAXUINT64 >> (65 - 8 * MIN (element->size, 8)));

  if (op == GOCL_TENSOR_OP_ADD || op == GOCL_TENSOR_OP_MULTIPLY)
    return gocl_expr_new_integer (scope, element, op == GOCL_TENSOR_OP_MULTIPLY);
  if (element->kind >= GOCL_KIND_REAL)
    return gocl_expr_new_real (scope, element, is_greatest ? INFINITY : -INFINITY, 0);
  if (element->kind == GOCL_KIND_SIGNED)
    return gocl_expr_new_integer (scope, element, is_greatest ? most : ~most);
  return gocl_expr_new_integer (scope, element, is_greatest ? -1 : 0);
}

static void
configure_scan (GoclFusedKernel *kernel, const Plan *plan)
{
  const GoclShape *domain = &kernel->fusion->domain;
  guint group = kernel->tuning->map.group;

  gocl_fused_kernel_define_number (kernel, "BY_COLUMNS", plan->by_columns);
  gocl_fused_kernel_set_template (kernel, "scan.cl");
  if (plan->by_columns)
    {
      gocl_fused_kernel_define_number (kernel, "LANES", CPU_SCAN_LANES);
      gocl_fused_kernel_add_index (kernel, "width", domain->lengths[domain->rank - 1]);
      gocl_fused_kernel_set_groups (kernel, 0, gocl_divide_up (plan->n_results, CPU_SCAN_LANES), 1);
      return;
    }
  gocl_fused_kernel_define_number (kernel, "GROUP", group);
  gocl_fused_kernel_set_groups (kernel, 0, gocl_divide_up (plan->n_results * plan->n_parts, group),
                                group);
}

/* Scans each part of each line by itself. Returns NULL as try_to_reduce() does. */
static GoclExpr *
try_to_scan (GoclScope *scope, GoclExpr *expr, GoclTensorOp op, guint axis, Plan *plan)
{
  GoclExpr *identity = gocl_expr_new_identity (scope, expr->element, op);
  GoclExpr *places = gocl_expr_new_iota (scope, &expr->shape);
  g_autoptr (GoclStorage) storage = gocl_storage_new (scope, expr->element, &expr->shape);
  g_auto (GoclFusion) fusion = { 0 };
  g_auto (GoclFusedKernel) kernel = { 0 };

  /* A GPU's neighbouring work-items take neighbouring lines, so it needs no other order. */
  plan->by_columns =
      gocl_array_tuning_get (&scope->state->devices[0])->variant == GOCL_VARIANT_CPU &&
      gocl_shape_count (&expr->shape, axis + 1, expr->shape.rank) > 1;
  if (!gocl_fusion_init (&fusion, scope, FALSE, GOCL_EXPRS (expr, places)) ||
      !gocl_fusion_arrange (&fusion, scope, plan->by_columns ? GOCL_AXIS (axis) : ~GOCL_AXIS (axis),
                            TRUE))
    return NULL;

  gocl_fused_kernel_init (&kernel, scope, &fusion, storage);
  plan->span = kernel.is_cpu || plan->by_columns ? plan->length : GPU_SCAN_SPAN;
  plan->n_parts = gocl_divide_up (plan->length, plan->span);
  configure_lines (&kernel, plan, op, identity);
  configure_scan (&kernel, plan);
  if (!gocl_fused_kernel_issue (&kernel, scope, "scan", storage, FALSE))
    return NULL;
  return gocl_expr_new_data (scope, expr->element, &expr->shape, storage);
}

/* Combines each part of @scanned with the scan of the totals of the parts before it. */
static GoclExpr *
add_carries (GoclScope *scope, GoclExpr *scanned, GoclTensorOp op, guint axis, const Plan *plan)
{
  gint64 span = (gint64) plan->span;
  GoclExpr *totals =
      gocl_expr_slice (scope, scanned, axis, span - 1, (gint64) plan->n_parts - 1, span);
  GoclExpr *before =
      gocl_expr_new_arithmetic (scope, "$0 / " G_STRINGIFY (GPU_SCAN_SPAN) " - 1",
                                gocl_expr_new_coordinate (scope, &scanned->shape, axis));
  GoclExpr *carries =
      gocl_expr_take (scope, gocl_expr_scan (scope, totals, op, axis),
                      gocl_expr_new_arithmetic (scope, "max ($0, 0L)", before), axis);

  return gocl_expr_new_apply (
      scope, scanned->element, "$0 < 0 ? $1 : $2", TRUE,
      GOCL_EXPRS (before, scanned, gocl_expr_binary (scope, carries, op, scanned)));
}

GoclExpr *
gocl_expr_scan (GoclScope *scope, GoclExpr *expr, GoclTensorOp op, guint axis)
{
  Plan plan = { .length = (guint64) expr->shape.lengths[axis] };
  GoclExpr *result = NULL;

  if (plan.length <= 1 || expr->size == 0)
    return expr;
  plan.n_results = (guint64) expr->size / plan.length;
  if (plan.n_results == 1 && op == GOCL_TENSOR_OP_ADD &&
      (result = gocl_expr_try_array_sum_scan (scope, expr)) != NULL)
    return result;

  while (scope->error == NULL && result == NULL)
    result = try_to_scan (scope, expr, op, axis, &plan);
  if (scope->error != NULL)
    return expr;
  return plan.n_parts > 1 ? add_carries (scope, result, op, axis, &plan) : result;
}
