/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The limits of arrays. docs/reference/limits.md states them for users. */

#pragma once

#include "gocl/util/gocl-limits.h"

#include <glib.h>

#define GOCL_MAX_ARRAY_LENGTH G_MAXUINT32

/* Names in one expression, beside x and i. */
#define GOCL_MAX_ARRAY_NAMES 32u

#define GOCL_MAX_ARRAY_BINS (1u << 24)
