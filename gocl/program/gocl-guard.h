/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Checked mode. A kernel runs on copies of its buffers that have a guard zone on each side, filled with
 * a known byte. The copies are written back only if the zones are unchanged. Nothing is allocated
 * differently beforehand, so this works for sub-buffers, arrays and wrapped memory alike. */

#pragma once

#include "gocl/gocl-range.h"
#include "gocl/program/gocl-build.h"

/* Enqueues the kernel with @arguments, in which the buffers are the copies. */
typedef gboolean (*GoclGuardedFunc) (GoclArguments *arguments, gpointer data, GError **error);

/* Calls @func between making the copies and checking them. All is done when it returns. */
gboolean gocl_guard_run (const GoclSignature *signature,
                         const GoclArguments *arguments,
                         const GoclRange *range,
                         cl_command_queue queue,
                         GoclGuardedFunc func,
                         gpointer data,
                         GError **error);
