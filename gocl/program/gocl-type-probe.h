/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Asks the device's compiler for the layout of typedefs, enums and structs. A probe is the program's
 * source with one more kernel, which writes sizes and offsets to a buffer. */

#pragma once

#include "gocl/program/gocl-build.h"

/* Adds to @types, by name, the GoclDataType of each of @names that compiles after the text of @unit.
 * Returns FALSE if the driver failed for a reason that may pass. Waits for the device. */
gboolean gocl_type_probe_run (GoclBuild *build,
                              const GoclTranslationUnit *unit,
                              GPtrArray *names,
                              GHashTable *types,
                              GError **oom_error);
