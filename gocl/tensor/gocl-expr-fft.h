/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Fourier transforms of expressions. They follow the rules of constructors in gocl-expr.h. None
 * scales its result, but for an inverse with @divides, which divides by the number of points. */

#pragma once

#include "gocl/tensor/gocl-expr.h"

/* @x is complex. */
GoclExpr *
gocl_expr_fft (GoclScope *scope, GoclExpr *x, GoclAxes axes, gboolean is_inverse, gboolean divides);

/* @x holds float32 or float64. Of n points along @axis, the result has n / 2 + 1. */
GoclExpr *gocl_expr_real_fft (GoclScope *scope, GoclExpr *x, guint axis);

/* The reverse, to @length points. @x is complex, and has @length / 2 + 1 along @axis. */
GoclExpr *gocl_expr_real_inverse_fft (GoclScope *scope,
                                      GoclExpr *x,
                                      guint axis,
                                      gint64 length,
                                      gboolean divides);

/* Multiplies floats or complex numbers by a real @factor. */
GoclExpr *gocl_expr_scale (GoclScope *scope, GoclExpr *x, gdouble factor);
