/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Hands a kernel and its arguments to the driver, for launches and for the library's own operations.
 * Nothing is validated here. The functions whose names end in _locked need the mutex of @state. */

#pragma once

#include "gocl/program/gocl-build.h"
#include "gocl/program/gocl-range-private.h"

/* Sets one argument, unless the kernel has that value already. Its memory must be ready. */
gboolean gocl_kernel_state_apply_locked (GoclKernelState *state,
                                         guint index,
                                         const GoclArgument *argument,
                                         GError **error);

cl_int gocl_kernel_state_enqueue_locked (GoclKernelState *state,
                                         const GoclRange *range,
                                         cl_command_queue queue,
                                         cl_event *event);

/* Does both, with one item of @arguments for each parameter. @event may be NULL. */
gboolean gocl_kernel_state_enqueue (GoclKernelState *state,
                                    const GoclArgument *arguments,
                                    const GoclRange *range,
                                    cl_command_queue queue,
                                    cl_event *event,
                                    GError **error);
