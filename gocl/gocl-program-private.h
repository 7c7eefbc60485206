/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gocl-build.h"
#include "gocl-program.h"

/* The latest successful build. Fails with GOCL_ERROR_CREATE_KERNEL if there is none. */
GoclBuild *gocl_program_ref_build (GoclProgram *self, GError **error);
