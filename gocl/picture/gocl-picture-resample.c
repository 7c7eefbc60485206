/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Resizing and Gaussian blurs. Each is a list of stages that filter along both axes, and all stages
 * are passes of one kernel, so that no size or sigma needs another program.
 *
 * A stage reads a bounded number of inputs for each output. A large reduction therefore begins with
 * stages that average areas. A wide blur shrinks to a quarter with one Gaussian, blurs that, and grows
 * back with another, so its time does not rise with sigma. */

#include "gocl/picture/gocl-operation.h"
#include "gocl/picture/gocl-pixel-kernel.h"

#include <math.h>
#include <string.h>

#define BLOCK 8     /* the outputs that are computed together, as in kernels/stage.cl */
#define MAX_SPAN 80 /* the most inputs that they read */
#define MAX_STAGES 12

#define GPU_COLUMNS 128
#define CPU_COLUMNS 256
#define CPU_ROWS 256
#define TABLE_GROUP 128

#define MAX_FILTER_RATIO 6
#define MAX_AREA_RATIO 8
#define SHRINK 4 /* the ratio of a stage in the middle */
#define MAX_DIRECT_SIGMA 5

#define ONE 0x1p32 /* in fixed point */

typedef enum
{
  FILTER_BOX,
  FILTER_GAUSSIAN,
  FILTER_TRIANGLE,
  FILTER_CUBIC,
  FILTER_LANCZOS,
} Filter;

/* What a stage does along one axis. Distances are in input pixels. */
typedef struct
{
  gint n_inputs;
  gint n_outputs;
  gdouble origin; /* the centre of the first output */
  gdouble step;
  Filter filter;
  gdouble width; /* the unit of the filter */
  gdouble reach; /* inputs this far away have no weight */
} Axis;

typedef struct
{
  guint n_stages;
  Axis stages[MAX_STAGES][2];
} Plan;

/* The values of a pass: see kernels/stage.cl. */
typedef struct
{
  GoclGrid grid;
  gint is_table_pass;
  gint from;
  gint to;
  gint tile_blocks[2];
  gint unused[3];
  gfloat filters[2][2];
  struct
  {
    gint64 origin, step, reach, n_inputs, n_outputs, span, table, n_table_blocks;
  } axes[2];
} Stage;

G_STATIC_ASSERT (sizeof (Stage) <= sizeof ((GoclFusedPass *) NULL)->values);

#define add_stage_value(kernel, type, name, field)                                                 \
  gocl_fused_kernel_add_pass_value ((kernel), #type, (name), G_STRUCT_OFFSET (Stage, field),       \
                                    sizeof (cl_##type))

static gint64
count_blocks (gint64 n_outputs)
{
  return (n_outputs + BLOCK - 1) / BLOCK;
}

/* Describes stage @index, and takes room for its tables and its output from *@used, which counts
 * float4s of scratch memory. @stage holds the stage before. */
static void
describe_stage (const Plan *plan, guint index, Stage *stage, gint64 *used)
{
  const Axis *axes = plan->stages[index];

  for (guint i = 0; i < 2; i++)
    {
      const Axis *axis = &axes[i];
      gint64 step = (gint64) (axis->step * ONE), reach = (gint64) (axis->reach * ONE);
      gboolean is_periodic = BLOCK * step % (gint64) ONE == 0;

      stage->filters[i][0] = (gfloat) axis->filter;
      stage->filters[i][1] = (gfloat) axis->width;
      stage->axes[i].origin = (gint64) (axis->origin * ONE);
      stage->axes[i].step = step;
      stage->axes[i].reach = reach;
      stage->axes[i].n_inputs = axis->n_inputs;
      stage->axes[i].n_outputs = axis->n_outputs;
      stage->axes[i].span =
          (gint64) gocl_divide_up ((guint64) ((BLOCK - 1) * step + 2 * reach), (guint64) ONE);
      if (axis->step == 1)
        stage->axes[i].span = (stage->axes[i].span + 3) / 4 * 4; /* for separable-gpu.cl */
      stage->axes[i].table = *used;
      stage->axes[i].n_table_blocks = is_periodic ? 1 : count_blocks (axis->n_outputs);
      *used += stage->axes[i].n_table_blocks * stage->axes[i].span * (BLOCK / 4);
    }

  stage->from = index > 0 ? stage->to : -1;
  stage->to = index + 1 < plan->n_stages ? (gint) *used : -1;
  if (stage->to >= 0)
    *used += count_blocks ((gint64) axes[0].n_outputs * axes[1].n_outputs) * BLOCK;
}

static void
begin_stages (GoclFusedKernel *kernel, GoclExpr *expr)
{
  gocl_pixel_kernel_begin (kernel, expr);
  add_stage_value (kernel, int8, "stage", is_table_pass);
  add_stage_value (kernel, float4, "filters", filters);
  add_stage_value (kernel, long8, "across", axes[0]);
  add_stage_value (kernel, long8, "down", axes[1]);
}

static void
add_pass (GoclFusedKernel *kernel, const Stage *stage, guint64 n_groups, guint64 work, guint group)
{
  GoclFusedPass pass = { n_groups, gocl_pixel_kernel_get_step (kernel, work), { 0 } };

  memcpy (pass.values, stage, sizeof *stage);
  gocl_fused_kernel_add_pass (kernel, &pass, group);
}

/* Adds the pass that computes the weights of a stage, and the one that applies them. */
static void
add_separable_stage (GoclFusedKernel *kernel, Stage *stage, const Axis *axes, guint columns)
{
  guint group = MIN (columns, kernel->tuning->map.group);
  gint64 n_weighted = (stage->axes[0].n_table_blocks + stage->axes[1].n_table_blocks) * BLOCK;
  gint across = 1 + (gint) ((gdouble) (columns - stage->axes[0].span) / (BLOCK * axes[0].step));
  gint down = kernel->is_cpu ? (gint) (CPU_ROWS / (BLOCK * MAX (axes[1].step, 1))) : 1;

  stage->tile_blocks[0] = across = MIN (across, (gint) (kernel->is_cpu ? columns : group) / BLOCK);
  stage->tile_blocks[1] = down;
  stage->is_table_pass = TRUE;
  add_pass (kernel, stage, gocl_divide_up ((guint64) n_weighted, TABLE_GROUP),
            TABLE_GROUP * MAX_SPAN, group);
  stage->is_table_pass = FALSE;
  add_pass (kernel, stage,
            gocl_divide_up ((guint64) count_blocks (axes[0].n_outputs), (guint) across) *
                gocl_divide_up ((guint64) count_blocks (axes[1].n_outputs), (guint) down),
            (guint64) (columns * stage->axes[1].span * down), group);
}

static void
configure_separable (GoclFusedKernel *kernel, GoclExpr *expr, gconstpointer parameters)
{
  const Plan *plan = parameters;
  guint columns = kernel->is_cpu ? CPU_COLUMNS : GPU_COLUMNS;
  Stage stage = { 0 };
  gint64 used = 0;

  begin_stages (kernel, expr);
  for (guint i = 0; i < plan->n_stages; i++)
    {
      describe_stage (plan, i, &stage, &used);
      add_separable_stage (kernel, &stage, plan->stages[i], columns);
    }
  gocl_fused_kernel_add_scratch (kernel, (gsize) used * sizeof (cl_float4));
  gocl_fused_kernel_define_number (kernel, "COLUMNS", columns);
  gocl_fused_kernel_define_number (kernel, "GROUP", MIN (columns, kernel->tuning->map.group));
  gocl_fused_kernel_define_number (kernel, "TABLE_GROUP", TABLE_GROUP);
  gocl_fused_kernel_define_number (kernel, "MAX_SPAN", MAX_SPAN);
  gocl_fused_kernel_define_number (kernel, "FILTER_GAUSSIAN", FILTER_GAUSSIAN);
  gocl_fused_kernel_define_number (kernel, "FILTER_TRIANGLE", FILTER_TRIANGLE);
  gocl_fused_kernel_define_number (kernel, "FILTER_CUBIC", FILTER_CUBIC);
  gocl_fused_kernel_define_number (kernel, "FILTER_LANCZOS", FILTER_LANCZOS);

#define COMMON                                                                                     \
  GOCL_TEMPLATE ("pixel-access.cl") GOCL_TEMPLATE ("stage.cl") GOCL_TEMPLATE ("weights.cl")
  gocl_fused_kernel_set_source (kernel, kernel->is_cpu ? COMMON GOCL_TEMPLATE ("separable-cpu.cl")
                                                       : COMMON GOCL_TEMPLATE ("separable-gpu.cl"));
}

static void
configure_area (GoclFusedKernel *kernel, GoclExpr *expr, gconstpointer parameters)
{
  const Plan *plan = parameters;
  Stage stage = { 0 };
  gint64 used = 0;

  begin_stages (kernel, expr);
  gocl_pixel_kernel_set_visitor (kernel,
                                 GOCL_TEMPLATE ("pixel-access.cl") GOCL_TEMPLATE ("stage.cl")
                                     GOCL_TEMPLATE ("area.cl") GOCL_TEMPLATE ("each-pixel.cl"));
  for (guint i = 0; i < plan->n_stages; i++)
    {
      const Axis *axes = plan->stages[i];
      GoclFusedPass pass = { 0 };

      describe_stage (plan, i, &stage, &used);
      memcpy (pass.values, &stage, sizeof stage);
      gocl_pixel_kernel_add_grid (kernel, &pass, axes[0].n_outputs, axes[1].n_outputs,
                                  (guint) (ceil (axes[0].step) * ceil (axes[1].step)));
    }
  gocl_fused_kernel_add_scratch (kernel, (gsize) used * sizeof (cl_float4));
}

static void
configure_nearest (GoclFusedKernel *kernel, GoclExpr *expr, gconstpointer parameters G_GNUC_UNUSED)
{
  gocl_pixel_kernel_begin (kernel, expr);
  gocl_pixel_kernel_visit (kernel, GOCL_VISITOR ("nearest.cl"), gocl_pixels_get_width (expr),
                           gocl_pixels_get_height (expr), 1);
}

static const GoclKernelExprClass separable_class = { "resample", sizeof (Plan), configure_separable,
                                                     FALSE };
static const GoclKernelExprClass area_class = { "resize", sizeof (Plan), configure_area, FALSE };
static const GoclKernelExprClass nearest_class = { "resize", 0, configure_nearest, FALSE };

static Axis
make_resizing_axis (gint n_inputs, gint n_outputs, Filter filter)
{
  static const gdouble lobes[] = {
    [FILTER_TRIANGLE] = 1, [FILTER_CUBIC] = 2, [FILTER_LANCZOS] = 3
  };
  gdouble step = (gdouble) n_inputs / n_outputs;
  gdouble width = filter == FILTER_BOX ? step : MAX (step, 1);

  return (Axis){ n_inputs,
                 n_outputs,
                 (step - 1) / 2,
                 step,
                 filter,
                 width,
                 filter == FILTER_BOX ? (width + 1) / 2 : lobes[filter] * width };
}

/* The areas of each stage are whole multiples of those of the next, which keeps a mean exact. Another
 * filter gets the last factor of 3. Returns the number of stages. */
static guint
plan_resizing_axis (Plan *plan, guint axis, gint from, gint to, Filter filter)
{
  gint lengths[MAX_STAGES] = { to };
  guint n = 1;

  if (filter != FILTER_BOX && from > MAX_FILTER_RATIO * to)
    lengths[n++] = 3 * to;
  for (; from > MAX_AREA_RATIO * lengths[n - 1]; n++)
    lengths[n] = SHRINK * lengths[n - 1];
  for (guint i = 0; i < n; i++)
    plan->stages[i][axis] = make_resizing_axis (i == 0 ? from : lengths[n - i], lengths[n - 1 - i],
                                                i + 1 < n ? FILTER_BOX : filter);
  return n;
}

/* An axis with fewer stages stays at its smaller length during the others. */
static void
plan_resize (Plan *plan, const gint *from, const gint *to, Filter filter)
{
  guint counts[2];

  for (guint axis = 0; axis < 2; axis++)
    counts[axis] = plan_resizing_axis (plan, axis, from[axis], to[axis], filter);
  plan->n_stages = MAX (counts[0], counts[1]);
  for (guint axis = 0; axis < 2; axis++)
    for (guint i = counts[axis]; i < plan->n_stages; i++)
      {
        gboolean grows = to[axis] > from[axis];
        gint length = MIN (from[axis], to[axis]);

        plan->stages[i][axis] = plan->stages[i - 1][axis];
        plan->stages[i - grows][axis] = make_resizing_axis (length, length, FILTER_BOX);
      }
}

GoclExpr *
gocl_pixels_resize (GoclScope *scope, GoclPictureValue *picture, const GoclOperand *operands)
{
  static const Filter filters[] = { [GOCL_RESIZE_FILTER_BILINEAR] = FILTER_TRIANGLE,
                                    [GOCL_RESIZE_FILTER_CUBIC] = FILTER_CUBIC,
                                    [GOCL_RESIZE_FILTER_LANCZOS] = FILTER_LANCZOS,
                                    [GOCL_RESIZE_FILTER_AREA] = FILTER_BOX };
  GoclResizeFilter filter = (GoclResizeFilter) operands[2].number;
  gint from[] = { picture->layout.width, picture->layout.height };
  gint64 to[] = { (gint64) operands[0].number, (gint64) operands[1].number };
  Plan plan = { 0 };

  if (to[0] == 0 && to[1] == 0)
    return gocl_operation_refuse (scope, "'width' or 'height' must be given, and more than 0");
  for (guint i = 0; i < 2; i++)
    if (to[i] == 0)
      to[i] = MAX ((to[!i] * from[i] + from[!i] / 2) / from[!i], 1);
  if (!gocl_picture_check_size (to[0], to[1], &scope->error))
    return NULL;

  plan_resize (&plan, from, (gint[]){ (gint) to[0], (gint) to[1] }, filters[filter]);
  return gocl_expr_new_kernel (scope,
                               filter == GOCL_RESIZE_FILTER_NEAREST ? &nearest_class
                               : filter == GOCL_RESIZE_FILTER_AREA  ? &area_class
                                                                    : &separable_class,
                               &plan, picture->pixels->element, &(GoclShape){ 2, { to[1], to[0] } },
                               &picture->pixels, 1);
}

/* The variances of successive Gaussians add up. Returns the number of stages from @first on. */
static guint
plan_blurring_axis (Plan *plan, guint axis, guint first, gint length, gdouble sigma)
{
  /* A narrower Gaussian than the first would alias. The second is as narrow as can be sampled. */
  gdouble outer = 0.95 * SHRINK, least_inner = 0.75;
  gdouble inner = sqrt (MAX (sigma * sigma - 2 * outer * outer, 0)) / SHRINK;
  gint margin, small;
  guint n = 1;

  if (sigma <= MAX_DIRECT_SIGMA)
    {
      plan->stages[first][axis] = (Axis){
        length, length, 0, 1, FILTER_GAUSSIAN, MAX (sigma, 0.01), ceil (3 * sigma) + 0.5
      };
      return 1;
    }
  if (inner < least_inner)
    outer = sigma / G_SQRT2;

  /* The small picture extends as far as either Gaussian reaches, so repeating its edge is right. */
  margin = (gint) ceil (3.5 * outer / SHRINK);
  small = (length + SHRINK - 1) / SHRINK + 2 * margin + 1;
  plan->stages[first][axis] =
      (Axis){ length, small, -SHRINK * margin, SHRINK, FILTER_GAUSSIAN, outer, 3.5 * outer };
  if (inner >= least_inner)
    n += plan_blurring_axis (plan, axis, first + 1, small, inner);
  plan->stages[first + n][axis] = (Axis){
    small, length, margin, 1.0 / SHRINK, FILTER_GAUSSIAN, outer / SHRINK, 3.5 * outer / SHRINK
  };
  return n + 1;
}

GoclExpr *
gocl_pixels_blur (GoclScope *scope, GoclPictureValue *picture, const GoclOperand *operands)
{
  GoclExpr *pixels = picture->pixels;
  Plan plan = { 0 };

  plan_blurring_axis (&plan, 0, 0, picture->layout.width, operands[0].number);
  plan.n_stages = plan_blurring_axis (&plan, 1, 0, picture->layout.height, operands[0].number);
  return gocl_expr_new_kernel (scope, &separable_class, &plan, pixels->element, &pixels->shape,
                               &pixels, 1);
}

GoclExpr *
gocl_pixels_sharpen (GoclScope *scope, GoclPictureValue *picture, const GoclOperand *operands)
{
  return gocl_expr_new_apply (scope, picture->pixels->element, "gocl_unsharp ($*)", FALSE,
                              GOCL_EXPRS (gocl_pixels_blur (scope, picture, operands),
                                          picture->pixels,
                                          gocl_expr_new_float (scope, operands[1].number),
                                          gocl_expr_new_float (scope, operands[2].number)));
}
