/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The limits on sources and on the cache. docs/reference/limits.md states them for users. */

#pragma once

#include <glib.h>

/* In bytes: of one file, and of a program with all its headers in place. */
#define GOCL_MAX_SOURCE_SIZE ((gsize) 32 << 20)

#define GOCL_MAX_INCLUDE_DEPTH 200u

/* How often a file without a known guard may be open within itself. */
#define GOCL_MAX_SELF_INCLUSION 3u

/* In MiB, unless GOCL_CACHE_SIZE says otherwise. */
#define GOCL_DEFAULT_CACHE_SIZE 256u

/* Past a limit, this layer fails with this code of G_IO_ERROR. */
#define GOCL_SOURCE_TOO_LARGE G_IO_ERROR_MESSAGE_TOO_LARGE
