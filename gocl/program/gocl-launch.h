/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The command that runs a kernel. */

#pragma once

#include "gocl/engine/gocl-command.h"
#include "gocl/gocl-range.h"
#include "gocl/program/gocl-build.h"

/* Takes @arguments. Whatever would make the driver fail, or abort, is found now, and becomes
 * the command's validation error. */
GoclCommand *gocl_launch_new (GoclWorker *worker,
                              GoclKernelState *state,
                              GoclArguments *arguments,
                              const GoclRange *range);
