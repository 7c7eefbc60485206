/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/util/gocl-error-util.h"

/**
 * gocl_error_quark:
 *
 * Gets the domain of Gocl's errors.
 *
 * Returns: the value of %GOCL_ERROR
 */
GQuark
gocl_error_quark (void)
{
  /* G_DEFINE_QUARK() would cache it in a variable that threads write without a guard. */
  return g_quark_from_static_string ("gocl-error-quark");
}
