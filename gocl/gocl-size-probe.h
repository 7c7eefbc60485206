/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* PoCL takes any number of bytes for a struct or a typedef, and the kernel then reads past them.
 * For such a driver, the compiler is asked for the sizes, so that Gocl can check them. */

#pragma once

#include "gocl-build.h"

/* Fills in the sizes of the parameters of @build, which nobody else has yet. It was made from
 * @source and @options. A size that cannot be found stays unknown. Waits for the driver. */
void gocl_size_probe_run (GoclBuild *build, const gchar *source, const gchar *options);
