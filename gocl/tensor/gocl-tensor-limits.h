/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The limits of tensors. docs/reference/limits.md and tensors.md state them for users. */

#pragma once

#include <glib.h>

#define GOCL_MAX_RANK 32u

/* Elements in one tensor, even in one that is never stored. */
#define GOCL_MAX_TENSOR_SIZE ((gint64) 1 << 48)

/* The operations and inputs of an expression. Past this, a part of it is evaluated. */
#define GOCL_MAX_EXPR_WEIGHT 96u

/* The same if it alone holds more than this share of the device's memory: an eighth. */
#define GOCL_EXPR_MEMORY_SHARE 8u

/* The bytes of arguments that every OpenCL device accepts for one kernel. */
#define GOCL_MAX_PARAMETER_BYTES 1024u
