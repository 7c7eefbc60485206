/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Completes the text of a fused kernel on a job thread, and builds it.
 *
 * A line "#include <gocl/NAME>" stands for the resource /org/gocl/fused/NAME.
 *
 * The files in /org/gocl/fused/library/ hold functions whose names begin with gocl_. A build takes
 * 0.3 s or more, so a program gets only those that it names. Each function follows an empty line, has
 * its name at the start of a line, and ends with a brace at the start of a line. One whose name ends in
 * _T is generic: gocl_f_float is gocl_f_T with T as float, T2 as float2, and U as uint (or ulong, for
 * a type of 8 bytes). */

#pragma once

#include "gocl/program/gocl-job-cache.h"

/* Returns the issued job. Its result is an array of GoclBareKernel. */
GoclCommand *gocl_fused_program_get (GoclDeviceState *device, const GString *text);
