/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The driver's handles of sub-buffers. NVIDIA crashes when overlapping ones are released in any order
 * but the reverse of their making, and PoCL 7 when one is released while their buffer is in use.
 * There, the outermost buffer keeps one for each region until it goes itself. */

#pragma once

#include "gocl/engine/gocl-memory.h"

extern const GoclMemoryClass gocl_sub_buffer_class;

/* For a @view of that class that has adopted a handle from outside, which counts as made now. It is
 * kept only if Gocl makes a newer one meanwhile, so that wrapped handles do not pile up. */
void gocl_sub_buffer_note_wrapped (GoclMemory *view);

/* The handle to copy a rectangle or pixels with. Adds to @offset where @buffer begins in that. */
cl_mem gocl_sub_buffer_resolve (GoclMemory *buffer, gsize *offset);
