/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Large products of float matrices, by a module that is loaded on first use. */

#pragma once

#include "gocl/tensor/gocl-expr.h"

/* @a and @b have one type, two axes or more, matching inner lengths, and leading axes that broadcast.
 * Returns NULL if the module is not installed, or is not for such a type, size or driver. */
GoclExpr *gocl_expr_try_gemm (GoclScope *scope, GoclExpr *a, GoclExpr *b);
