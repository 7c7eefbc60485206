/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* VkFFT is asked only for complex transforms of the last axes. Its real transforms overwrite their
 * input and do not take every length, so those are composed here, of steps that fuse with their
 * neighbours. */

#include "gocl/tensor/gocl-expr-fft.h"

#include "gocl/tensor/gocl-tensor-private.h"
#include "gocl/tensor/gocl-vkfft.h"

static gboolean
check_status (gint status, const gchar *action, GError **error)
{
  return status <= 0 ? gocl_cl_check (status, error, "%s", action)
                     : gocl_fail (error, GOCL_ERROR_GENERAL, "Could not %s: VkFFT gave error %d",
                                  action, status);
}

static gpointer
prepare (cl_context context,
         cl_device_id device,
         gconstpointer parameters,
         gsize *scratch_size,
         GError **error)
{
  const GoclVkfftProblem *problem = parameters;
  gint status = 0;
  GoclVkfftPlan *plan = gocl_vkfft_plan_new (context, device, problem, scratch_size, &status);
  g_autofree gchar *action =
      g_strdup_printf ("plan an FFT of length %" G_GUINT64_FORMAT, problem->lengths[0]);

  check_status (status, action, error);
  return plan;
}

static gboolean
enqueue (gpointer plan, cl_command_queue queue, const cl_mem *buffers, GError **error)
{
  return check_status (gocl_vkfft_plan_enqueue (plan, queue, buffers), "run an FFT", error);
}

static const GoclElement *
get_complex (const GoclElement *element)
{
  return gocl_element_promote (element, GOCL_ELEMENT (COMPLEX64));
}

/* Transforms the last @rank axes of the complex @shape. Only the bytes of @x matter, so it may be real
 * and twice as long. The same goes for the result, which has the type @element. */
static GoclExpr *
run_vkfft (GoclScope *scope,
           GoclExpr *x,
           const GoclShape *shape,
           guint rank,
           gboolean is_inverse,
           gboolean divides,
           const GoclElement *element)
{
  static const GoclTensorRoutine routine = { "FFT", prepare, enqueue, gocl_vkfft_plan_free };
  GoclVkfftProblem problem = {
    .n_arrays = (guint64) gocl_shape_count (shape, 0, shape->rank - rank),
    .rank = rank,
    .is_double = gocl_element_needs_doubles (element),
    .is_inverse = is_inverse,
    .divides = divides,
  };
  GoclShape result = *shape;

  for (guint i = 0; i < rank; i++)
    problem.lengths[i] = (guint64) shape->lengths[shape->rank - 1 - i];
  if (element->kind == GOCL_KIND_REAL)
    result.lengths[result.rank - 1] *= 2;
  return gocl_expr_run_routine (scope, &routine, &problem, sizeof problem, &x, 1, element, &result);
}

/* Whether VkFFT has butterflies for all factors of @length. Other lengths are padded internally, and
 * get a plan for their axis alone. */
static gboolean
has_small_factors (gint64 length)
{
  for (gint64 factor = 2; factor <= 13; factor++)
    while (length > 1 && length % factor == 0)
      length /= factor;
  return length == 1;
}

GoclExpr *
gocl_expr_fft (GoclScope *scope, GoclExpr *x, GoclAxes axes, gboolean is_inverse, gboolean divides)
{
  const GoclShape shape = x->shape;
  guint last = shape.rank - 1, n_together = 0;

  /* The transform of one point is that point. */
  for (guint axis = 0; axis < shape.rank; axis++)
    if (shape.lengths[axis] == 1)
      axes &= ~GOCL_AXIS (axis);

  while (n_together < MIN (shape.rank, GOCL_VKFFT_MAX_RANK) &&
         (axes & GOCL_AXIS (last - n_together)) &&
         has_small_factors (shape.lengths[last - n_together]))
    axes &= ~GOCL_AXIS (last - n_together++);
  if (n_together > 0)
    x = run_vkfft (scope, x, &shape, n_together, is_inverse, divides, x->element);

  for (guint axis = shape.rank; axis-- > 0;)
    if (axes & GOCL_AXIS (axis))
      {
        x = gocl_expr_move_axis (scope, x, axis, last);
        x = run_vkfft (scope, x, &x->shape, 1, is_inverse, divides, x->element);
        x = gocl_expr_move_axis (scope, x, last, axis);
      }
  return x;
}

GoclExpr *
gocl_expr_scale (GoclScope *scope, GoclExpr *x, gdouble factor)
{
  const GoclElement *real = gocl_element_get_real (x->element);

  return gocl_expr_new_apply (scope, x->element, "$0 * $1", FALSE,
                              GOCL_EXPRS (x, gocl_expr_new_real (scope, real, factor, 0)));
}

/* An even number of real points is transformed as half as many complex ones, whose two parts are the
 * even and the odd points. */
static gboolean
can_pair_points (gint64 length)
{
  return length % 2 == 0 && length >= 4;
}

/* Converts between the spectrum of @half such pairs and that of the real points, in either direction.
 * @a has the source at the frequencies @k, and @b has it at @half - @k. */
static GoclExpr *
convert_paired_spectrum (GoclScope *scope,
                         GoclExpr *a,
                         GoclExpr *b,
                         GoclExpr *k,
                         gint64 half,
                         gboolean is_inverse)
{
  const GoclElement *real = gocl_element_get_real (a->element);
  GoclExpr *angle = gocl_expr_binary (scope, gocl_expr_cast (scope, k, real), GOCL_TENSOR_OP_DIVIDE,
                                      gocl_expr_new_real (scope, real, (gdouble) half, 0));
  GoclExpr *twiddle = gocl_expr_new_apply (scope, a->element,
                                           is_inverse ? "($R) (-sinpi ($0), cospi ($0))"
                                                      : "($R) (-sinpi ($0), -cospi ($0))",
                                           FALSE, GOCL_EXPRS (angle));
  GoclExpr *mirror = gocl_expr_unary (scope, b, GOCL_TENSOR_OP_CONJ);
  GoclExpr *even = gocl_expr_binary (scope, a, GOCL_TENSOR_OP_ADD, mirror);
  GoclExpr *odd = gocl_expr_binary (scope, a, GOCL_TENSOR_OP_SUBTRACT, mirror);

  return gocl_expr_binary (scope, even, GOCL_TENSOR_OP_ADD,
                           gocl_expr_binary (scope, odd, GOCL_TENSOR_OP_MULTIPLY, twiddle));
}

GoclExpr *
gocl_expr_real_fft (GoclScope *scope, GoclExpr *x, guint axis)
{
  const GoclElement *element = get_complex (x->element);
  gint64 half = x->shape.lengths[axis] / 2;
  guint last = x->shape.rank - 1;
  GoclExpr *k, *end, *a, *b;
  GoclShape pairs;

  if (!can_pair_points (x->shape.lengths[axis]))
    {
      x = gocl_expr_fft (scope, gocl_expr_cast (scope, x, element), GOCL_AXIS (axis), FALSE, FALSE);
      return gocl_expr_slice (scope, x, axis, 0, half + 1, 1);
    }

  x = gocl_expr_move_axis (scope, x, axis, last);
  pairs = x->shape;
  pairs.lengths[last] = half;
  x = run_vkfft (scope, x, &pairs, 1, FALSE, FALSE, element);

  k = gocl_expr_new_iota (scope, &(GoclShape){ 1, { half + 1 } });
  end = gocl_expr_new_index (scope, half);
  a = gocl_expr_take (scope, x, gocl_expr_new_arithmetic (scope, "$0 == $1 ? 0 : $0", k, end),
                      last);
  b = gocl_expr_take (scope, x, gocl_expr_new_arithmetic (scope, "$0 == 0 ? 0 : $1 - $0", k, end),
                      last);
  x = gocl_expr_scale (scope, convert_paired_spectrum (scope, a, b, k, half, FALSE), 0.5);
  return gocl_expr_move_axis (scope, x, last, axis);
}

/* The first and last frequencies of a real signal have no imaginary part, so any is ignored. */
static GoclExpr *
keep_real_at_start (GoclScope *scope, GoclExpr *x, GoclExpr *k)
{
  return gocl_expr_new_apply (scope, x->element, "($R) (($0).x, $1 == 0 ? 0 : ($0).y)", TRUE,
                              GOCL_EXPRS (x, k));
}

/* Extends the last axis of @x to @length by symmetry. */
static GoclExpr *
add_negative_frequencies (GoclScope *scope, GoclExpr *x, gint64 length)
{
  GoclExpr *k = gocl_expr_new_iota (scope, &(GoclShape){ 1, { length } });
  GoclExpr *source = gocl_expr_new_arithmetic (scope, "2 * $0 > $1 ? $1 - $0 : $0", k,
                                               gocl_expr_new_index (scope, length));

  x = keep_real_at_start (scope, gocl_expr_take (scope, x, source, x->shape.rank - 1), k);
  return gocl_expr_new_apply (scope, x->element, "($R) (($0).x, $1 == $2 ? ($0).y : -($0).y)", TRUE,
                              GOCL_EXPRS (x, source, k));
}

GoclExpr *
gocl_expr_real_inverse_fft (GoclScope *scope,
                            GoclExpr *x,
                            guint axis,
                            gint64 length,
                            gboolean divides)
{
  guint last = x->shape.rank - 1;
  gint64 half = length / 2;

  x = gocl_expr_move_axis (scope, x, axis, last);
  if (can_pair_points (length))
    {
      GoclExpr *k = gocl_expr_new_iota (scope, &(GoclShape){ 1, { half } });
      GoclExpr *a = keep_real_at_start (scope, gocl_expr_slice (scope, x, last, 0, half, 1), k);
      GoclExpr *b = keep_real_at_start (scope, gocl_expr_slice (scope, x, last, half, half, -1), k);

      /* VkFFT divides only by the number of pairs. */
      x = gocl_expr_scale (scope, convert_paired_spectrum (scope, a, b, k, half, TRUE),
                           divides ? 0.5 : 1);
      x = run_vkfft (scope, x, &x->shape, 1, TRUE, divides, gocl_element_get_real (x->element));
    }
  else
    {
      x = gocl_expr_fft (scope, add_negative_frequencies (scope, x, length), GOCL_AXIS (last), TRUE,
                         divides);
      x = gocl_expr_unary (scope, x, GOCL_TENSOR_OP_REAL);
    }
  return gocl_expr_move_axis (scope, x, last, axis);
}
