/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/gocl-version.h"

/**
 * gocl_get_major_version:
 *
 * Gets the first number of the version of the library that is loaded. That may be later than the
 * headers that the program was compiled with.
 *
 * Returns: the number
 *
 * Since: 1.1
 */
guint
gocl_get_major_version (void)
{
  return GOCL_MAJOR_VERSION;
}

/**
 * gocl_get_minor_version:
 *
 * Gets the second number of the version of the library that is loaded. That may be later than the
 * headers that the program was compiled with.
 *
 * Returns: the number
 *
 * Since: 1.1
 */
guint
gocl_get_minor_version (void)
{
  return GOCL_MINOR_VERSION;
}

/**
 * gocl_get_micro_version:
 *
 * Gets the third number of the version of the library that is loaded. That may be later than the
 * headers that the program was compiled with.
 *
 * Returns: the number
 *
 * Since: 1.1
 */
guint
gocl_get_micro_version (void)
{
  return GOCL_MICRO_VERSION;
}
