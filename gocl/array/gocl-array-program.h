/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The programs of array operations: built in the background, and kept with their context. */

#pragma once

#include "gocl/program/gocl-job-cache.h"

/* Returns the issued job that builds @preamble, followed by the kernel files named in @files, with
 * spaces between them, which is static text. Its result is an array of GoclBareKernel. */
GoclCommand *
gocl_array_program_get (GoclDeviceState *device, const GString *preamble, const gchar *files);
