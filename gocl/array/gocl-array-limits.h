/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The limits of arrays. docs/reference/arrays.md states them for users. */

#pragma once

#include "gocl/util/gocl-limits.h"

#include <glib.h>

#define GOCL_MAX_ARRAY_LENGTH G_MAXUINT32

/* Names in one expression, beside x and i. */
#define GOCL_MAX_ARRAY_NAMES 32u

#define GOCL_MAX_ARRAY_BINS (1u << 24)

/* Built programs kept per context. The one used longest ago goes first. */
#define GOCL_MAX_ARRAY_PROGRAMS 256u

/* Freed device memory kept for reuse: per context, a share of its smallest device's memory; in the
 * whole process, a number of blocks; and for how long. */
#define GOCL_ARRAY_POOL_SHARE 4
#define GOCL_MAX_ARRAY_POOL_BLOCKS 512u
#define GOCL_ARRAY_POOL_IDLE_TIME (2 * G_TIME_SPAN_SECOND)
