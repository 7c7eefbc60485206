/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Short ways to set an error of Gocl's domain. */

#pragma once

#include "gocl/gocl-error.h"

/* Sets a GOCL_ERROR and returns FALSE. */
#define gocl_fail(error, code, ...)                                                                \
  (g_set_error ((error), GOCL_ERROR, (code), __VA_ARGS__), gocl_false ())

/* Unlike a constant, a call may be left unused. */
static inline gboolean
gocl_false (void)
{
  return FALSE;
}

/* Sets GOCL_ERROR_INVALID_ARGUMENT and returns FALSE. */
#define gocl_invalid(error, ...) gocl_fail ((error), GOCL_ERROR_INVALID_ARGUMENT, __VA_ARGS__)
