/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Random tensors. Each element is a function of the key and its flat index: see
 * kernels/library/random.cl. */

#include "gocl/tensor/gocl-tensor-private.h"

#include <math.h>

/* What all distributions start from. */
typedef struct
{
  const GoclElement *element;
  GoclExpr *index;
  GoclExpr *key;
} Source;

static gboolean
open_source (Source *self,
             GoclScope *scope,
             GoclContext *context,
             GoclDtype dtype,
             const GoclElement *fallback,
             const gint64 *shape,
             gsize rank,
             const GValue *key)
{
  GoclShape own;
  GoclTerm term;

  if (!gocl_scope_enter (scope, context) ||
      (self->element = gocl_scope_read_dtype (scope, dtype, fallback)) == NULL ||
      !gocl_scope_read_shape (scope, shape, rank, &own) || !gocl_term_read (&term, scope, key))
    return FALSE;
  if (!gocl_element_is_integer (gocl_terms_promote (&term, 1)) ||
      (term.expr != NULL && term.expr->size != 1))
    return gocl_scope_invalid (scope, "The key of random numbers must be one integer");

  self->index = gocl_expr_new_iota (scope, &own);
  self->key = term.expr != NULL
                  ? gocl_expr_cast (scope, gocl_expr_reshape (scope, term.expr, &(GoclShape){ 0 }),
                                    GOCL_ELEMENT (UINT64))
                  : gocl_expr_new_integer (scope, GOCL_ELEMENT (UINT64), term.integer);
  return TRUE;
}

/* Applies @text to the index, the key and two real parameters. */
static GoclTensor *
draw_reals (Source *self, GoclScope *scope, const gchar *text, gdouble first, gdouble second)
{
  const GoclElement *element = self->element;

  if (element->dtype != GOCL_DTYPE_FLOAT32 && element->dtype != GOCL_DTYPE_FLOAT64)
    gocl_scope_invalid (scope, "This distribution does not take %s: it needs float32 or float64",
                        element->name);
  if (scope->error != NULL)
    return NULL;
  return gocl_tensor_wrap (
      scope, gocl_expr_new_apply (scope, element, text, FALSE,
                                  GOCL_EXPRS (self->index, self->key,
                                              gocl_expr_new_real (scope, element, first, 0),
                                              gocl_expr_new_real (scope, element, second, 0))));
}

/**
 * gocl_tensor_new_uniform:
 * @context: a context
 * @dtype: float32 or float64; %GOCL_DTYPE_AUTO is float32
 * @shape: (array length=rank) (nullable): the length of each axis
 * @rank: the number of axes
 * @key: an integer, or a tensor of one integer; the same key gives the same numbers
 * @low: the least number
 * @high: the end of the range, which no number reaches
 * @error: return location for an error
 *
 * Makes a tensor of uniform random numbers, by the generator Philox4x32-10. They are computed
 * inside the kernel that uses them.
 *
 * Returns: (transfer full): the tensor, or %NULL on error
 *
 * Since: 1.1
 */
GoclTensor *
gocl_tensor_new_uniform (GoclContext *context,
                         GoclDtype dtype,
                         const gint64 *shape,
                         gsize rank,
                         const GValue *key,
                         gdouble low,
                         gdouble high,
                         GError **error)
{
  g_auto (GoclScope) scope = GOCL_SCOPE_INIT (error);
  Source source;

  if (!open_source (&source, &scope, context, dtype, GOCL_ELEMENT (FLOAT32), shape, rank, key))
    return NULL;
  if (!(low <= high) || !isfinite (high - low))
    gocl_scope_invalid (&scope, "The range from %g to %g is not finite and ascending", low, high);
  return draw_reals (&source, &scope, "gocl_spread_$T (gocl_uniform_$T ($0, $1), $2, $3)", low,
                     high);
}

/**
 * gocl_tensor_new_normal:
 * @context: a context
 * @dtype: float32 or float64; %GOCL_DTYPE_AUTO is float32
 * @shape: (array length=rank) (nullable): the length of each axis
 * @rank: the number of axes
 * @key: an integer, or a tensor of one integer; the same key gives the same numbers
 * @mean: the mean of the distribution
 * @deviation: its standard deviation
 * @error: return location for an error
 *
 * Makes a tensor of normal random numbers, as gocl_tensor_new_uniform() does. Their last bits may
 * differ between devices.
 *
 * Returns: (transfer full): the tensor, or %NULL on error
 *
 * Since: 1.1
 */
GoclTensor *
gocl_tensor_new_normal (GoclContext *context,
                        GoclDtype dtype,
                        const gint64 *shape,
                        gsize rank,
                        const GValue *key,
                        gdouble mean,
                        gdouble deviation,
                        GError **error)
{
  g_auto (GoclScope) scope = GOCL_SCOPE_INIT (error);
  Source source;

  if (!open_source (&source, &scope, context, dtype, GOCL_ELEMENT (FLOAT32), shape, rank, key))
    return NULL;
  if (!(deviation >= 0) || !isfinite (deviation) || !isfinite (mean))
    gocl_scope_invalid (&scope, "No normal distribution has the mean %g and the deviation %g", mean,
                        deviation);
  return draw_reals (&source, &scope, "$2 + gocl_normal_$T ($0, $1) * $3", mean, deviation);
}

/**
 * gocl_tensor_new_integers:
 * @context: a context
 * @dtype: an integer type; %GOCL_DTYPE_AUTO is int32 if that holds the range, and else int64
 * @shape: (array length=rank) (nullable): the length of each axis
 * @rank: the number of axes
 * @key: an integer, or a tensor of one integer; the same key gives the same numbers
 * @low: the least number
 * @high: one more than the greatest number
 * @error: return location for an error
 *
 * Makes a tensor of uniform random integers, as gocl_tensor_new_uniform() does. Each is made from
 * 64 random bits.
 *
 * Returns: (transfer full): the tensor, or %NULL on error
 *
 * Since: 1.1
 */
GoclTensor *
gocl_tensor_new_integers (GoclContext *context,
                          GoclDtype dtype,
                          const gint64 *shape,
                          gsize rank,
                          const GValue *key,
                          gint64 low,
                          gint64 high,
                          GError **error)
{
  g_auto (GoclScope) scope = GOCL_SCOPE_INIT (error);
  gboolean is_narrow = low >= G_MININT32 && high <= (gint64) G_MAXINT32 + 1;
  Source source;

  if (!open_source (&source, &scope, context, dtype,
                    is_narrow ? GOCL_ELEMENT (INT32) : GOCL_ELEMENT (INT64), shape, rank, key))
    return NULL;
  if (!gocl_element_is_integer (source.element))
    gocl_scope_invalid (&scope, "This distribution does not take %s: it needs an integer type",
                        source.element->name);
  if (low >= high)
    gocl_scope_invalid (
        &scope, "The range from %" G_GINT64_FORMAT " to %" G_GINT64_FORMAT " is empty", low, high);
  if (scope.error != NULL)
    return NULL;

  /* This fails unless the greatest number fits. */
  gocl_term_convert (&scope,
                     &(GoclTerm){ NULL, GOCL_KIND_SIGNED, high - 1, (gdouble) (high - 1), 0 },
                     source.element);
  return gocl_tensor_wrap (
      &scope,
      gocl_expr_new_apply (
          &scope, source.element, "$2 + gocl_scale_bits (gocl_random_bits ($0, $1), $3)", FALSE,
          GOCL_EXPRS (source.index, source.key,
                      gocl_term_convert (
                          &scope, &(GoclTerm){ NULL, GOCL_KIND_SIGNED, low, (gdouble) low, 0 },
                          source.element),
                      gocl_expr_new_integer (&scope, GOCL_ELEMENT (UINT64),
                                             (gint64) ((guint64) high - (guint64) low)))));
}
