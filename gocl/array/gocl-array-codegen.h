/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A caller's expressions and named values, made into the preamble of a program: see kernels/common.cl.
 * Errors in an expression are the compiler's to find, and name it by its role. */

#pragma once

#include "gocl/array/gocl-array-op.h"

typedef struct
{
  const GoclScalar *type; /* of the elements as the kernels see them */
  const gchar *element;   /* of x, i and the named values */
  gboolean is_predicate;
  const gchar *combine; /* of a and b; NULL is a sum */
  const gchar *identity;
  GoclTiling tiling;
} GoclExpressions;

/* Adds named inputs. A bare number gets the common type of the arrays and @result, which may be
 * NULL. */
gboolean gocl_array_op_add_named (GoclArrayOp *self,
                                  const gchar *const *names,
                                  const GValue *values,
                                  gsize n_values,
                                  const GoclScalar *result,
                                  GError **error);

/* Refuses text that cannot be an expression. @role names it. */
gboolean gocl_expression_check (const gchar *role, const gchar *text, GError **error);

/* Refuses names[@index] if an expression cannot use it beside x, i and the names before it. */
gboolean gocl_expression_check_name (const gchar *const *names, gsize index, GError **error);

/* Writes the preamble, to which the caller adds its own definitions, and sets the tile and the group. */
GString *gocl_array_op_write_preamble (GoclArrayOp *self, const GoclExpressions *expressions);

/* The kernel files of map, reduce, scan and filter. */
const gchar *gocl_array_op_get_files (GoclArrayOp *self);
