/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gocl/gocl-types.h>

G_BEGIN_DECLS

/**
 * GoclSeverity:
 * @GOCL_SEVERITY_NOTE: more about the message before it
 * @GOCL_SEVERITY_WARNING: the program builds all the same
 * @GOCL_SEVERITY_ERROR: the program does not build
 *
 * How much a message of the compiler matters.
 */
typedef enum
{
  GOCL_SEVERITY_NOTE,
  GOCL_SEVERITY_WARNING,
  GOCL_SEVERITY_ERROR,
} GoclSeverity;

typedef struct _GoclDiagnostic GoclDiagnostic;

#define GOCL_TYPE_DIAGNOSTIC (gocl_diagnostic_get_type ())
GOCL_AVAILABLE_IN_ALL
GType gocl_diagnostic_get_type (void);

GOCL_AVAILABLE_IN_ALL
GPtrArray *gocl_diagnostic_parse_log (const gchar *log);
GOCL_AVAILABLE_IN_ALL
GoclDiagnostic *gocl_diagnostic_ref (GoclDiagnostic *self);
GOCL_AVAILABLE_IN_ALL
void gocl_diagnostic_unref (GoclDiagnostic *self);

GOCL_AVAILABLE_IN_ALL
const gchar *gocl_diagnostic_get_file (GoclDiagnostic *self);
GOCL_AVAILABLE_IN_ALL
guint gocl_diagnostic_get_line (GoclDiagnostic *self);
GOCL_AVAILABLE_IN_ALL
guint gocl_diagnostic_get_column (GoclDiagnostic *self);
GOCL_AVAILABLE_IN_ALL
GoclSeverity gocl_diagnostic_get_severity (GoclDiagnostic *self);
GOCL_AVAILABLE_IN_ALL
const gchar *gocl_diagnostic_get_text (GoclDiagnostic *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GoclDiagnostic, gocl_diagnostic_unref)

G_END_DECLS
