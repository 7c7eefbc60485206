/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The programs of array operations: built in the background, and kept with their context. */

#pragma once

#include "gocl/program/gocl-job-cache.h"

typedef struct
{
  GArray *kernels; /* GoclBareKernel */
  guint group;     /* the work-group size that they were compiled for */
} GoclArrayProgram;

/* Returns the issued job that builds @preamble, followed by the kernel files that @files names. That
 * is static text, with spaces between the names. The job's result is a GoclArrayProgram, for work-groups
 * of @group work-items, or of fewer if its kernels do not allow so many. It changes @preamble. */
GoclCommand *gocl_array_program_get (GoclDeviceState *device,
                                     GString *preamble,
                                     guint group,
                                     const gchar *files);
