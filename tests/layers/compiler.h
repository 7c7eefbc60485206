/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The switches of the layer that changes what a driver's compiler seems to be. */

#pragma once

#include <glib.h>

/* With has_built_in, it is the device's one built-in kernel, and stores 42 in an int buffer. */
#define BUILT_IN_KERNEL "gocl.test.put"

typedef struct
{
  gint n_from_source; /* counts programs, atomically */
  gint n_fetches;     /* of binaries; likewise */

  gint holds_builds; /* atomic; a build waits until this is cleared */
  gboolean has_built_in;
  gboolean lacks_linker;
  gboolean rejects_binaries;
  gboolean is_newer;       /* the platform has another version */
  gboolean is_like_nvidia; /* -cl-kernel-arg-info fails a program with a kernel without arguments */
  gboolean lacks_type_names; /* as rusticl 26 with some SPIR-V, which crashes on a null image */
  gboolean fails_as_invalid_binary; /* as Intel's GPU driver does for an undefined function */
  gboolean counts_in_32_bits;       /* as ROCm, which checks a range only if it has a local size */
} CompilerSwitches;
