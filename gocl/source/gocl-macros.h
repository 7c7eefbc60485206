/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Tracks which macros are certain to be defined at a point of a text, without evaluating conditions.
 *
 * Placing a guarded header at each of its includes would be correct, but headers that share headers
 * would grow exponentially. So a header is left out where its guard is certain to be defined:
 *
 * - A #define holds until the end of the branch that contains it.
 * - After an "#ifndef X" whose branch defines X, X is defined whichever branch was taken.
 * - If only one directive defines X, then X being defined means that the branch with that directive
 *   was taken. So the other macros that this branch defines are defined too.
 *
 * Nothing is certain about a macro that has been undefined or restored anywhere before. */

#pragma once

#include "gocl/source/gocl-directive.h"

typedef struct _GoclMacros GoclMacros;

/* It borrows @options, and the names and directives that it is given later. */
GoclMacros *gocl_macros_new (const gchar *options);
void gocl_macros_free (GoclMacros *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GoclMacros, gocl_macros_free)

/* Whether @name is certain to be defined. Only macros that were asked about before are tracked. */
gboolean gocl_macros_is_defined (GoclMacros *self, const gchar *name);

/* These follow #if, #else and #endif. @undefined is the X of "#ifndef X", or NULL. */
void gocl_macros_begin_if (GoclMacros *self, const gchar *undefined);
void gocl_macros_begin_else (GoclMacros *self);
void gocl_macros_end_if (GoclMacros *self);

/* @is_guard says that @name has the look of an include guard, so the compiler does not predefine it.
 * Returns the index of @directive in the result of gocl_macros_get_definitions(). */
guint gocl_macros_define (GoclMacros *self,
                          const gchar *name,
                          const GoclDirective *directive,
                          gboolean is_guard);
void gocl_macros_undefine (GoclMacros *self, const gchar *name);

/* Says that a pop_macro may restore @name from now on. NULL stands for every macro. */
void gocl_macros_restore (GoclMacros *self, const gchar *name);

/* The directives that have defined @name so far. The latest one that the compiler has seen is in
 * effect, unless the macro may have been restored; then this returns NULL. */
GPtrArray *gocl_macros_get_definitions (GoclMacros *self, const gchar *name);
