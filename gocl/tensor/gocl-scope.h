/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A scope spans one call that builds or evaluates expressions. It holds the lock that guards all
 * expressions, a reference to each one that was made in it, and the first error. So calls nest
 * freely, and the caller checks for an error once:
 *
 *   g_auto (GoclScope) scope = GOCL_SCOPE_INIT (error);
 *
 * Nothing in a scope may wait for a device. After an error nothing more is issued, but constructors
 * still return expressions of the right type and shape. */

#pragma once

#include "gocl/gocl-context.h"
#include "gocl/tensor/gocl-element.h"
#include "gocl/tensor/gocl-strides.h"
#include "gocl/util/gocl-error-util.h"

typedef struct _GoclExpr GoclExpr;

typedef struct
{
  GError **destination; /* gets the error when the scope ends */
  GError *error;
  GoclContext *context; /* NULL until it is entered; borrowed */
  GoclContextState *state;
  gboolean has_doubles; /* TRUE once that has been checked */
  GoclExpr *newest;
  GPtrArray *issued; /* if the caller sets it, it gets a reference to the command of each step */
} GoclScope;

#define GOCL_SCOPE_INIT(error_location)                                                            \
  {                                                                                                \
    .destination = (error_location)                                                                \
  }

/* Takes the lock, the first time. Later calls check that @context is the same. */
gboolean gocl_scope_enter (GoclScope *scope, GoclContext *context);
void gocl_scope_clear (GoclScope *scope);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (GoclScope, gocl_scope_clear)

/* Where a call that can fail puts its error: NULL, if there is an earlier one. */
static inline GError **
gocl_scope_get_error (GoclScope *scope)
{
  return scope->error == NULL ? &scope->error : NULL;
}

/* These two return FALSE. */
#define gocl_scope_fail(scope, code, ...)                                                          \
  gocl_fail (gocl_scope_get_error (scope), (code), __VA_ARGS__)
#define gocl_scope_invalid(scope, ...) gocl_invalid (gocl_scope_get_error (scope), __VA_ARGS__)

/* The rest check what a caller gave. On a failure they set the error, and return FALSE or NULL. */

gboolean gocl_scope_check_element (GoclScope *scope, const GoclElement *element);

/* GOCL_DTYPE_AUTO gives @fallback, and is an error if that is NULL. */
const GoclElement *
gocl_scope_read_dtype (GoclScope *scope, GoclDtype dtype, const GoclElement *fallback);

gboolean gocl_scope_check_rank (GoclScope *scope, gsize rank);
gboolean gocl_scope_check_shape (GoclScope *scope, const GoclShape *shape);
gboolean
gocl_scope_read_shape (GoclScope *scope, const gint64 *lengths, gsize rank, GoclShape *shape);

/* Widens @shape to take @other too. */
gboolean gocl_scope_broadcast (GoclScope *scope, GoclShape *shape, const GoclShape *other);

/* A negative axis counts from the end. */
gboolean gocl_scope_read_axis (GoclScope *scope, const GoclShape *shape, gint given, guint *axis);

/* The same for axes that must differ. @list, which may be NULL, gets them in their order. */
gboolean gocl_scope_read_axes (GoclScope *scope,
                               const GoclShape *shape,
                               const gint *given,
                               gsize n_given,
                               GoclAxes *set,
                               guint *list);

/* The position of an axis that is to be added to @shape. */
gboolean
gocl_scope_read_new_axis (GoclScope *scope, const GoclShape *shape, gint given, guint *axis);

/* Checks that @shape has two axes at least. */
gboolean gocl_scope_check_matrices (GoclScope *scope, const GoclShape *shape);
