/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gocl/gocl-tensor-routine.h"
#include "gocl/tensor/gocl-op-table.h"

/* All is zero in a tensor that a script made with "new". */
struct _GoclTensor
{
  GObject parent_instance;

  /* Fixed. */
  GoclContext *context;
  const GoclElement *element;
  GoclShape shape;

  GoclExpr *expr; /* guarded by the scopes' lock; NULL once it is closed */
};

/* Enters @scope, and returns the present value of @self, which is borrowed. Returns NULL and sets the
 * error if it has none. */
GoclExpr *gocl_tensor_unwrap (GoclTensor *self, GoclScope *scope);

/* Returns a new handle, or NULL if @scope has an error. Only then may @expr be NULL. */
GoclTensor *gocl_tensor_wrap (GoclScope *scope, GoclExpr *expr);

/* The same for several, as an array that holds them. */
GPtrArray *gocl_tensor_wrap_all (GoclScope *scope, GoclExpr *const *exprs, guint n_exprs);

/* Gives @self another value of the same type and shape, unless @scope has an error. */
gboolean gocl_tensor_set_expr (GoclTensor *self, GoclScope *scope, GoclExpr *expr);

/* Returns a command that reads the elements, or NULL. It is not issued yet. */
GoclCommand *gocl_tensor_new_read (GoclTensor *self, GError **error);

/* Whether @self is stored, and shares its storage with nothing. */
gboolean gocl_tensor_is_unshared (GoclTensor *self);

/* Makes that so, by a copy if need be, and returns the storage or NULL. What will be written to it
 * depends on @recording, which may be NULL. */
GoclStorage *gocl_tensor_unshare (GoclTensor *self, GoclScope *scope, GoclRecording *recording);

/* Reads a tensor, which enters @scope, or a number. A number that states its type needs a scope that
 * has been entered. */
gboolean gocl_term_read (GoclTerm *term, GoclScope *scope, const GValue *value);

/* Reads several, of which one at least is a tensor unless @scope has been entered. */
gboolean gocl_terms_read (GoclTerm *terms, GoclScope *scope, const GValue *values, gsize n_values);

/* gocl-tensor-sort.c. The indices in the flattened @expr that order each line along its last axis. */
GoclExpr *gocl_expr_order_lines (GoclScope *scope, GoclExpr *expr);

/* The same file. @sorted has one axis. */
GoclExpr *gocl_expr_search (GoclScope *scope, GoclExpr *sorted, GoclExpr *keys, gboolean is_right);

/* gocl-tensor-arrange.c. The pieces have one type, and shapes that differ only along @axis. */
GoclExpr *gocl_expr_concat (GoclScope *scope, GoclExpr *const *pieces, gsize n_pieces, guint axis);

/* gocl-tensor-select.c. For each element of the flattened @mask, how many up to it are not zero. */
GoclExpr *gocl_expr_count_selected (GoclScope *scope, GoclExpr *mask);

/* The same file. Checks that @mask holds bools and has the shape of the first axes of @expr, and returns
 * @expr with those axes as one, or NULL. */
GoclExpr *gocl_expr_join_masked_axes (GoclScope *scope, GoclExpr *expr, GoclExpr *mask);

/* gocl-tensor-routine.c. See gocl_tensor_new_from_routine(). */
GoclExpr *gocl_expr_run_routine (GoclScope *scope,
                                 const GoclTensorRoutine *routine,
                                 gconstpointer parameters,
                                 gsize parameters_size,
                                 GoclExpr *const *operands,
                                 guint n_operands,
                                 const GoclElement *element,
                                 const GoclShape *shape);

typedef GoclTensor *(*GoclTensorLoadFunc) (GoclContext *context,
                                           GFile *file,
                                           GCancellable *cancellable,
                                           GError **error);

/* Returns a command that calls @load on a job thread. Its result is the tensor. */
GoclCommand *gocl_tensor_new_load (GoclTensorLoadFunc load,
                                   GoclContext *context,
                                   GFile *file,
                                   GCancellable *cancellable);
