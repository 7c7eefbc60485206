/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gocl/gocl-pipe.h"
#include "gocl/memory/gocl-pipe-memory.h"

/* Fails for an object that gocl_pipe_new() did not make, but not for a closed one. */
GoclPipeMemory *gocl_pipe_get_memory (GoclPipe *self, GError **error);
