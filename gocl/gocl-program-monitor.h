/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gocl/gocl-types.h>

G_BEGIN_DECLS

#define GOCL_TYPE_PROGRAM_MONITOR (gocl_program_monitor_get_type ())
GOCL_AVAILABLE_IN_ALL
G_DECLARE_FINAL_TYPE (GoclProgramMonitor, gocl_program_monitor, GOCL, PROGRAM_MONITOR, GObject)

GOCL_AVAILABLE_IN_ALL
GoclProgramMonitor *gocl_program_monitor_new (GoclProgram *program, GError **error);
GOCL_AVAILABLE_IN_ALL
void gocl_program_monitor_cancel (GoclProgramMonitor *self);

G_END_DECLS
