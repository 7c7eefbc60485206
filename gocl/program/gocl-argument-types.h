/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Gives the parameters of a build's kernels the types that drivers only name: typedefs, enums, structs
 * and arrays. The answers are kept in the disk cache, and in saved binaries. */

#pragma once

#include "gocl/program/gocl-build.h"

/* Finds the types that @unit declares, for a @build that is not shared yet. It does nothing unless a
 * kernel has such a parameter. What cannot be found stays unknown. Waits for the disk and the device. */
void gocl_argument_types_find (GoclBuild *build,
                               const GoclTranslationUnit *unit,
                               gboolean use_cache,
                               GError **oom_error);

/* The kernel's name, the parameter's index and its type, for each parameter that was found. The
 * variant is floating. */
#define GOCL_ARGUMENT_TYPES_TYPE "a(suv)"
GVariant *gocl_argument_types_serialize (GoclBuild *build);
void gocl_argument_types_restore (GoclBuild *build, GVariant *stored);
