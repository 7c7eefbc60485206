/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gocl/engine/gocl-memory.h"
#include "gocl/gocl-host-memory.h"

/* Fails for an empty object. */
GoclMemory *gocl_host_memory_get_memory (GoclHostMemory *self, GError **error);
