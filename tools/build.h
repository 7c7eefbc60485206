/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* From a file to a built program, as "gocl build" and "gocl run" both do it. */

#pragma once

#include "tool.h"

/* The options that the functions below obey. */
extern const GOptionEntry build_entries[];
#define BUILD_DEVICE_ENTRY 0

GoclContext *build_open_context (GError **error);

/* Opens the device, and reads the file. */
GoclProgram *build_load (const gchar *path, GError **error);
gboolean build_compile (GoclProgram *program, GError **error);

void build_print_warnings (GoclProgram *program);

/* Like "scale(global float *x, float by)". */
gchar *build_describe_kernel (GoclKernel *kernel);
