/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/picture/gocl-pixel-kernel.h"

#include <string.h>

/* The pixels that a compute unit reads in one step, which takes well under a millisecond. */
#define CPU_STEP_WORK (1 << 17)
#define GPU_STEP_WORK (1 << 23)

#define CPU_TILE_WORK (1 << 15)
#define CPU_TILE_WIDTH 256
#define GPU_TILE_WIDTH 32

/* A GPU's work-item makes several visits, up to a total of this many pixels read. */
#define GPU_ITEM_WORK 18
#define MAX_GPU_VISITS 4

static void
add_size (GoclFusedKernel *kernel, const gchar *name, const GoclExpr *pixels)
{
  gint size[] = { gocl_pixels_get_width (pixels), gocl_pixels_get_height (pixels) };

  gocl_pixel_kernel_add (kernel, int2, name, size);
}

void
gocl_pixel_kernel_begin (GoclFusedKernel *kernel, GoclExpr *expr)
{
  add_size (kernel, "source_size", expr->operands[0]);

  /* Other results, such as a histogram, are no pixels. */
  if (expr->element->kind == GOCL_KIND_OTHER)
    {
      add_size (kernel, "result_size", expr);
      gocl_fused_kernel_define (kernel, "QUANTIZE", expr->element->round);
      gocl_fused_kernel_define_number (kernel, "HAS_ALPHA",
                                       gocl_pixel_type_of (expr->element)->has_alpha);
    }
}

guint64
gocl_pixel_kernel_get_step (GoclFusedKernel *kernel, guint64 work)
{
  guint64 per_unit = (kernel->is_cpu ? CPU_STEP_WORK : GPU_STEP_WORK) / work;

  return MAX (per_unit, 1) * MAX (kernel->device->info->compute_units, 1);
}

void
gocl_pixel_kernel_set_visitor (GoclFusedKernel *kernel, const gchar *source)
{
  gocl_fused_kernel_add_pass_value (kernel, "int2", "grid", G_STRUCT_OFFSET (GoclGrid, grid),
                                    sizeof (cl_int2));
  gocl_fused_kernel_add_pass_value (kernel, "int2", "tile", G_STRUCT_OFFSET (GoclGrid, tile),
                                    sizeof (cl_int2));
  gocl_fused_kernel_define_number (kernel, "GROUP", kernel->tuning->map.group);
  gocl_fused_kernel_define_number (kernel, "TILE_WIDTH", GPU_TILE_WIDTH);
  gocl_fused_kernel_set_source (kernel, source);
}

void
gocl_pixel_kernel_add_grid (GoclFusedKernel *kernel,
                            GoclFusedPass *pass,
                            gint width,
                            gint height,
                            guint work)
{
  guint group = kernel->tuning->map.group;
  guint n_visits = kernel->is_cpu ? MAX (CPU_TILE_WORK / work, 1)
                                  : group * CLAMP (GPU_ITEM_WORK / work, 1, MAX_GPU_VISITS);
  guint tile_width =
      kernel->is_cpu ? MIN (n_visits, (guint) MIN (width, CPU_TILE_WIDTH)) : GPU_TILE_WIDTH;
  guint tile_height = n_visits / tile_width;
  GoclGrid grid = { { width, height }, { (gint) tile_width, (gint) tile_height } };

  memcpy (pass->values, &grid, sizeof grid);
  pass->n_groups =
      gocl_divide_up ((guint) width, tile_width) * gocl_divide_up ((guint) height, tile_height);
  pass->groups_per_step = gocl_pixel_kernel_get_step (kernel, (guint64) n_visits * work);
  gocl_fused_kernel_add_pass (kernel, pass, group);
}

void
gocl_pixel_kernel_visit (GoclFusedKernel *kernel,
                         const gchar *source,
                         gint width,
                         gint height,
                         guint work)
{
  gocl_pixel_kernel_set_visitor (kernel, source);
  gocl_pixel_kernel_add_grid (kernel, &(GoclFusedPass){ 0 }, width, height, work);
}
