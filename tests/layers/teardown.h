/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The layer that plays a compiler which exit() tears down, as it does LLVM. In the middle of its work
 * it registers an exit handler, which aborts if that work is still going on. */

#pragma once

#include <glib.h>

/* While the file that this variable names exists, no process gets the binary of a program. One that
 * asks makes a file of that name with "-asked" added. */
#define HOLD_BINARIES "GOCL_TEST_HOLD_BINARIES"

typedef struct
{
  gboolean compiles_in_builds;
  gboolean compiles_in_launches;
  gint is_compiling; /* atomic */
} TeardownSwitches;
