/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gocl/engine/gocl-memory.h"
#include "gocl/gocl-sampler.h"

/* To the engine a sampler is a memory of no bytes, so that it too is made on its first use, held by
 * launches, and released on the reaper. */
typedef struct
{
  GoclMemory memory;
  gboolean normalized;
  GoclAddressingMode addressing;
  GoclFilterMode filter;
  cl_sampler handle;
} GoclSamplerState;
