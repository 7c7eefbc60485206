/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What is checked before a driver sees a SPIR-V module. Some hang on a call that they do not
 * support, or crash on a module that is cut short. */

#pragma once

#include "gocl/engine/gocl-context-state.h"

/* The check of the head is quick, and must pass before the other two are made. */
gboolean gocl_spirv_check_head (GBytes *spirv, GError **error);
gboolean gocl_spirv_check_body (GBytes *spirv, GError **error);
gboolean gocl_spirv_check_device (GBytes *spirv, GoclDeviceInfo *info, GError **error);

cl_program gocl_spirv_create_program (GoclContextState *context, GBytes *spirv, cl_int *status);
