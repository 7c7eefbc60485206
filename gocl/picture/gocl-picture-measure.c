/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Histograms and statistics. A kernel measures the parts of a picture, and reductions combine those. */

#include "gocl/picture/gocl-pixel-kernel.h"

#define MAX_BINS 1024
#define TILE 256

static void
configure_histogram (GoclFusedKernel *kernel, GoclExpr *expr, gconstpointer n_bins)
{
  GoclFusedPass pass = { (guint64) expr->shape.lengths[0],
                         gocl_pixel_kernel_get_step (kernel, TILE * TILE),
                         { 0 } };

  gocl_pixel_kernel_begin (kernel, expr);
  gocl_pixel_kernel_add (kernel, int, "n_bins", n_bins);
  gocl_fused_kernel_define_number (kernel, "MAX_BINS", MAX_BINS);
  gocl_fused_kernel_define_number (kernel, "TILE", TILE);
  gocl_fused_kernel_define_number (kernel, "GROUP", kernel->tuning->map.group);
  gocl_fused_kernel_set_source (kernel,
                                GOCL_TEMPLATE ("pixel-access.cl") GOCL_TEMPLATE ("histogram.cl"));
  gocl_fused_kernel_add_pass (kernel, &pass, kernel->tuning->map.group);
}

/**
 * gocl_picture_histogram:
 * @self: a picture
 * @n_bins: into how many equal parts the range from 0 to 1 is divided, at most 1024
 * @error: return location for an error
 *
 * Starts counting the pixels by the value of each channel. With 256 bins, each level of an 8-bit
 * picture has its own. Values outside the range count at its ends.
 *
 * Returns: (transfer full): a uint32 tensor of the shape (4, @n_bins), whose rows are red, green, blue
 *   and alpha, or %NULL on error
 *
 * Since: 1.1
 */
GoclTensor *
gocl_picture_histogram (GoclPicture *self, guint n_bins, GError **error)
{
  static const GoclKernelExprClass klass = { "histogram", sizeof n_bins, configure_histogram,
                                             FALSE };
  g_auto (GoclScope) scope = GOCL_SCOPE_INIT (error);
  GoclShape shape = { 2, { 0, 4 * (gint64) n_bins } };
  GoclPictureValue value;
  GoclExpr *counts;

  if (!gocl_picture_unwrap (self, &scope, &value))
    return NULL;
  if (n_bins < 1 || n_bins > MAX_BINS)
    {
      gocl_scope_invalid (&scope, "The 'n_bins' of a histogram must be from 1 to %d, not %u",
                          MAX_BINS, n_bins);
      return NULL;
    }

  shape.lengths[0] = (gint64) (gocl_divide_up ((guint) value.layout.width, TILE) *
                               gocl_divide_up ((guint) value.layout.height, TILE));
  counts = gocl_expr_new_kernel (&scope, &klass, &n_bins, GOCL_ELEMENT (UINT32), &shape,
                                 &value.pixels, 1);
  counts = gocl_expr_reduce (&scope, counts, GOCL_TENSOR_OP_ADD, GOCL_AXIS (0), 1);
  return gocl_tensor_wrap (&scope,
                           gocl_expr_reshape (&scope, counts, &(GoclShape){ 2, { 4, n_bins } }));
}

static void
configure_statistics (GoclFusedKernel *kernel, GoclExpr *expr, gconstpointer parameters)
{
  gint width = gocl_pixels_get_width (expr->operands[0]),
       height = gocl_pixels_get_height (expr->operands[0]);
  gboolean by_rows = *(const gboolean *) parameters;

  gocl_pixel_kernel_begin (kernel, expr);
  gocl_pixel_kernel_add (kernel, int2, "along", (gint[]){ by_rows, !by_rows });
  gocl_pixel_kernel_visit (kernel, GOCL_VISITOR ("statistics.cl"), by_rows ? 1 : width,
                           by_rows ? height : 1, (guint) (by_rows ? width : height));
}

/* @lines is one row of the kernel's result. All lines have the same length. */
static GoclExpr *
combine (GoclScope *scope, GoclExpr *lines, GoclTensorOp op)
{
  return gocl_expr_reduce (scope, lines, op, GOCL_AXIS (2),
                           op == GOCL_TENSOR_OP_ADD ? (gdouble) lines->shape.lengths[2] : 1);
}

/**
 * gocl_picture_statistics:
 * @self: a picture
 * @error: return location for an error
 *
 * Starts measuring each channel, on the scale from 0 to 1. Every pixel counts the same, whatever its
 * alpha.
 *
 * Returns: (transfer full): a float32 tensor of the shape (4, 4), or %NULL on error. Its rows are the
 *   minimum, the maximum, the mean and the standard deviation, and its columns are red, green, blue
 *   and alpha.
 *
 * Since: 1.1
 */
GoclTensor *
gocl_picture_statistics (GoclPicture *self, GError **error)
{
  static const GoclKernelExprClass klass = { "statistics", sizeof (gboolean), configure_statistics,
                                             FALSE };
  g_auto (GoclScope) scope = GOCL_SCOPE_INIT (error);
  const GoclElement *real = GOCL_ELEMENT (FLOAT32);
  GoclExpr *all, *lines[4], *rows[4], *spread;
  GoclPictureValue value;
  gboolean by_rows;

  if (!gocl_picture_unwrap (self, &scope, &value))
    return NULL;
  by_rows = gocl_array_tuning_get (&scope.state->devices[0])->variant == GOCL_VARIANT_CPU;
  all = gocl_expr_new_kernel (
      &scope, &klass, &by_rows, real,
      &(GoclShape){ 3, { 4, 4, by_rows ? value.layout.height : value.layout.width } },
      &value.pixels, 1);
  for (guint i = 0; i < G_N_ELEMENTS (lines); i++)
    lines[i] = gocl_expr_slice (&scope, all, 0, i, 1, 1);

  rows[0] = combine (&scope, lines[0], GOCL_TENSOR_OP_MINIMUM);
  rows[1] = combine (&scope, lines[1], GOCL_TENSOR_OP_MAXIMUM);
  rows[2] = combine (&scope, lines[2], GOCL_TENSOR_OP_ADD);
  spread = gocl_expr_new_apply (&scope, real, "$0 + ($1 - $2) * ($1 - $2)", FALSE,
                                GOCL_EXPRS (lines[3], lines[2], rows[2]));
  rows[3] =
      gocl_expr_unary (&scope, combine (&scope, spread, GOCL_TENSOR_OP_ADD), GOCL_TENSOR_OP_SQRT);
  return gocl_tensor_wrap (&scope, gocl_expr_reshape (&scope, gocl_expr_concat (&scope, rows, 4, 0),
                                                      &(GoclShape){ 2, { 4, 4 } }));
}
