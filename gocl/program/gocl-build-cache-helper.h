/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Leaves the writing of cache entries to the program gocl-cache-writer, which builds the sources again
 * at a low priority. It may outlive this process, so exit() need not wait for it. */

#pragma once

#include "gocl/program/gocl-build.h"

/* What the program reads from its standard input. Each item has the description of a device, from
 * gocl_binary_describe_device(), and the name, the text and the options of a translation unit. */
#define GOCL_CACHE_REQUESTS_TYPE "a(ayayayay)"

/* Starts the program for the GoclBuild in @builds. If that fails, they are not cached. */
void gocl_build_cache_helper_start (GPtrArray *builds);

/* Waits until the programs that this process has started have ended. */
void gocl_build_cache_helper_wait (void);
