/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Fusion: flattens an expression into straight-line code for one element, with its views pushed down
 * to the loads. Parts that are better stored than computed are evaluated on the way:
 *
 * - what a view cannot be pushed through;
 * - what would be computed several times, because it is broadcast or read through two views;
 * - what an earlier kernel has computed already, which also cuts loops at the same place each round. */

#pragma once

#include "gocl/tensor/gocl-expr.h"

typedef struct
{
  GoclExpr *expr;      /* not a view; borrowed */
  guint map;           /* in the function's maps: from its coordinates to the flat index of @expr */
  guint first_operand; /* in the function's operands */
} GoclInstruction;

typedef struct
{
  GoclExpr *root;       /* borrowed */
  GArray *instructions; /* each after its operands, and the root's last */
  GArray *operands;     /* guint: positions in @instructions */
  GArray *maps;         /* GoclStrides, all of the root's shape until they are arranged */
  GoclExpr *kernel;     /* the kernel expression whose result it takes as a parameter, or NULL */
} GoclFunction;

/* The functions of one kernel. */
typedef struct
{
  GArray *functions; /* GoclFunction: one for each root, and then for each operand of the kernel */
  GoclExpr *kernel;  /* the kernel expression that the first root is fused into, or NULL */
  guint n_views;     /* that were pushed down */

  /* Set by gocl_fusion_arrange(). */
  GoclShape domain;
  guint n_outer;
} GoclFusion;

/* With @is_stored, the first root is what the kernel is going to store whole, so it is never
 * evaluated here and may be fused into a kernel expression. Returns FALSE after an error. The
 * fusion is valid until an expression is built or evaluated. */
gboolean gocl_fusion_init (GoclFusion *fusion,
                           GoclScope *scope,
                           gboolean is_stored,
                           GoclExpr *const *roots,
                           guint n_roots);
void gocl_fusion_clear (GoclFusion *fusion);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (GoclFusion, gocl_fusion_clear)

static inline GoclFunction *
gocl_fusion_get_function (const GoclFusion *fusion, guint index)
{
  return &g_array_index (fusion->functions, GoclFunction, index);
}

static inline GoclInstruction *
gocl_function_get_instruction (const GoclFunction *function, guint index)
{
  return &g_array_index (function->instructions, GoclInstruction, index);
}

static inline GoclStrides *
gocl_function_get_map (const GoclFunction *function, const GoclInstruction *instruction)
{
  return &g_array_index (function->maps, GoclStrides, instruction->map);
}

/* The axis along which most loads of the first root are consecutive, or else its last axis that is
 * longer than 1. It has at least one axis. */
guint gocl_fusion_find_fastest_axis (const GoclFusion *fusion);

/* For roots of one shape: puts the axes in @outer first and the others last, each in their order,
 * and joins neighbours within each group where every access allows it. Unless @outer is empty and
 * @needs_outer is FALSE, each group keeps at least one axis. */
gboolean
gocl_fusion_arrange (GoclFusion *fusion, GoclScope *scope, GoclAxes outer, gboolean needs_outer);

/* Evaluates the heaviest operand of a root, for a kernel that has too many arguments. Returns FALSE
 * if nothing is left to evaluate. */
gboolean gocl_fusion_shrink (GoclFusion *fusion, GoclScope *scope);

/* Notes that a kernel has computed these expressions. */
void gocl_fusion_commit (GoclFusion *fusion);
