/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Asks the compiler what the driver does not tell, by building the source once more with additions.
 * A number comes back as a kernel's required work-group size, which is read without running anything.
 * These calls are for a build from source, and wait for the driver. */

#pragma once

#include "gocl/program/gocl-build.h"

#define GOCL_ARGUMENT_INFO "-cl-kernel-arg-info "

/* With GOCL_ARGUMENT_INFO, NVIDIA fails any program that has a kernel without arguments. For a @build
 * that was made without it, and that is not shared yet, this finds the other kernels' declarations. */
void gocl_reflection_find_declarations (GoclBuild *build, GError **oom_error);

/* Finds the parameters of @build, which is not shared yet, that are typedefs of a sampler. A driver
 * would take any bytes that it is given for one as a handle. */
void gocl_reflection_find_samplers (GoclBuild *build, GError **oom_error);

/* Builds @text, without warnings, for the first device of @build. Returns NULL if that fails. */
cl_program gocl_reflection_build_probe (GoclBuild *build,
                                        const gchar *text,
                                        const gchar *options,
                                        GError **oom_error);

/* The name of the kernel that is defined first, which is part of @build. Drivers list kernels in any
 * order, and the text does not tell, because of conditions and macros. */
const gchar *
gocl_reflection_find_first_kernel (GoclBuild *build, gboolean use_cache, GError **error);
