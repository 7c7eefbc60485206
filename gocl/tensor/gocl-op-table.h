/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The one table of element-wise operations, with NumPy 2's rules for their types. */

#pragma once

#include "gocl/tensor/gocl-expr.h"

/* An operand as a caller gave it: an expression, or a number that has no type of its own yet. */
typedef struct
{
  GoclExpr *expr; /* or NULL */
  GoclKind kind;  /* of the number; UNSIGNED only if it does not fit an int64 */
  gint64 integer; /* its bits, if it is a bool or an integer */
  gdouble real;
  gdouble imaginary;
} GoclTerm;

/* The OpenCL text of @op for operands of @kind, or NULL. */
const gchar *gocl_op_get_text (GoclTensorOp op, GoclKind kind);

/* The common type of @terms. Numbers count only if their kind is higher than that of all tensors. */
const GoclElement *gocl_terms_promote (const GoclTerm *terms, guint n_terms);

/* These follow the rules of constructors in gocl-expr.h, but check what they are given. */

/* Fails for a number that does not fit, or that would lose its fraction or its imaginary part. */
GoclExpr *gocl_term_convert (GoclScope *scope, const GoclTerm *term, const GoclElement *element);

/* Fails if it would drop an imaginary part. */
GoclExpr *gocl_expr_cast (GoclScope *scope, GoclExpr *expr, const GoclElement *element);

GoclExpr *gocl_op_apply (GoclScope *scope, GoclTensorOp op, const GoclTerm *terms, gsize n_terms);
GoclExpr *gocl_expr_unary (GoclScope *scope, GoclExpr *a, GoclTensorOp op);
GoclExpr *gocl_expr_binary (GoclScope *scope, GoclExpr *a, GoclTensorOp op, GoclExpr *b);
