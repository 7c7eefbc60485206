/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The programs of array operations: built in the background, and kept with their context. */

#pragma once

#include "gocl/engine/gocl-command.h"

typedef struct
{
  gchar *name;
  cl_kernel handle; /* used by its device's default queue alone, so it needs no lock */
  guint n_parameters;
} GoclArrayKernel;

/* Returns the issued job that builds @preamble, followed by the kernel files named in @files, with
 * spaces between them, which is static text. It has ended already if the program was built before. */
GoclCommand *
gocl_array_program_get (GoclDeviceState *device, const gchar *preamble, const gchar *files);

/* For a job that has succeeded. */
const GoclArrayKernel *gocl_array_program_find (GoclCommand *job, const gchar *name);
