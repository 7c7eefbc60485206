/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* GoclArray's scan. */

#include "gocl/array/gocl-array-codegen.h"

/* On a CPU, a span of floats is at most 512 sections of kernels/cpu.cl, to limit the rounding error. */
#define MAX_CPU_SPAN (1u << 23)

/* Each work-group reduces its span, the spine scans those results, and each group then scans its
 * span from there. */
static void
enqueue_scan (GoclArrayOp *self, cl_event *event)
{
  guint max_groups = MAX (self->tuning.max_groups, self->length / MAX_CPU_SPAN);
  GoclSplit split = gocl_array_tuning_split (&self->tuning, self->length, self->tile, max_groups);
  guint64 size = gocl_array_op_get_input (self, 0)->type.scalar->size;

  /* scan-float.cl keeps two prefixes for each work-group. */
  GoclMemory *partials = gocl_array_op_borrow (self, 2 * size * split.groups);

  if (split.groups > 1)
    {
      GoclMemory *total = gocl_array_op_borrow (self, size);

      gocl_array_op_launch (self, "reduce", split.groups, NULL, GOCL_UINT (self->length),
                            GOCL_UINT (split.span), GOCL_MEM (partials));
      gocl_array_op_launch (self, "spine", 1, NULL, GOCL_UINT (split.groups), GOCL_MEM (partials),
                            GOCL_MEM (total));
    }
  gocl_array_op_launch (self, "scan", split.groups, event, GOCL_UINT (self->length),
                        GOCL_UINT (split.span), GOCL_MEM (partials), GOCL_MEM (self->outputs[0]));
}

static void
enqueue_scan_once (GoclArrayOp *self, cl_event *event)
{
  gsize tiles = gocl_divide_up (self->length, self->tile);
  gsize words_per_tile = gocl_divide_up (gocl_array_op_get_input (self, 0)->type.scalar->size, 4);
  gsize size = (1 + tiles * words_per_tile) * sizeof (cl_ulong);
  GoclMemory *words;

  if (tiles <= 1)
    {
      enqueue_scan (self, event);
      return;
    }
  words = gocl_array_op_borrow (self, size);
  gocl_array_op_zero (self, words, NULL);
  gocl_array_op_launch (self, "scan_once", tiles, event, GOCL_UINT (self->length), GOCL_MEM (words),
                        GOCL_MEM (self->outputs[0]));
}

static const gchar *
choose_files (GoclArrayOp *self, gboolean is_once)
{
  if (is_once)
    return "common group gpu scan-nvidia";
  if (self->tuning.variant != GOCL_VARIANT_CPU &&
      gocl_array_op_get_input (self, 0)->type.scalar->kind == GOCL_SCALAR_REAL)
    return "common group gpu scan-float";
  return gocl_array_op_get_files (self);
}

static const GoclCommandClass scan_class = GOCL_ARRAY_OP_CLASS (GoclArrayOp, "scan");

/**
 * gocl_array_scan:
 * @self: an array
 * @expression: OpenCL C that combines `a` with a later `b`; associative, but need not commute
 * @identity: OpenCL C for the value that leaves any other unchanged, such as "0" for "a + b"
 * @inclusive: whether an element's own value is part of its result
 * @error: return location for an error
 *
 * Combines, for each element, all those before it. With "a + b" that gives running sums. On one
 * device the same input gives the same bits on every run, for floats too. A running sum of floats
 * that are not negative never falls.
 *
 * Returns: (transfer full): the new array, or %NULL on error
 */
GoclArray *
gocl_array_scan (GoclArray *self,
                 const gchar *expression,
                 const gchar *identity,
                 gboolean inclusive,
                 GError **error)
{
  g_autoptr (GoclArrayOp) scan = NULL;
  g_autoptr (GString) preamble = NULL;
  gboolean is_once;

  g_return_val_if_fail (GOCL_IS_ARRAY (self), NULL);
  g_return_val_if_fail (expression != NULL, NULL);
  g_return_val_if_fail (identity != NULL, NULL);

  scan = gocl_array_op_new (&scan_class, enqueue_scan, self, 0, error);
  if (scan == NULL || !gocl_expression_check ("expression", expression, error) ||
      !gocl_expression_check ("identity", identity, error))
    return NULL;

  /* How a look-back groups its steps depends on timing, which would show in a float's last bits. */
  is_once = scan->tuning.variant == GOCL_VARIANT_NVIDIA && self->type->kind != GOCL_SCALAR_REAL;
  if (is_once)
    scan->enqueue_kernels = enqueue_scan_once;

  preamble = gocl_array_op_write_preamble (
      scan, &(GoclExpressions){ .type = self->type,
                                .element = "x",
                                .combine = expression,
                                .identity = identity,
                                .tiling = is_once ? scan->tuning.scan_once : scan->tuning.fold });
  g_string_append (preamble, inclusive ? "#define INCLUSIVE 1\n" : "#define INCLUSIVE 0\n");
  g_string_append (preamble, "#define WANT_SCAN\n");
  if (!is_once)
    g_string_append (preamble, "#define WANT_REDUCE\n#define WANT_SPINE\n");
  gocl_array_op_set_program (scan, preamble, choose_files (scan, is_once));
  return gocl_array_op_submit (
      scan, gocl_array_op_add_output (scan, self, self->type, self->length, error), error);
}
