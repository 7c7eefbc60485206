/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Device memory for results and temporaries. A driver takes longer to allocate it than most
 * operations take to fill it, so freed blocks are kept for a while. */

#pragma once

#include "gocl/engine/gocl-command.h"
#include "gocl/engine/gocl-memory.h"

typedef struct
{
  cl_mem handle;
  gsize size;
} GoclBlock;

/* Sets @block to at least @size bytes of unknown content, on a thread that may wait. */
cl_int gocl_block_take (GoclBlock *block, GoclContextState *context, gsize size);

/* For a block that no device uses any more. It may be empty. This does not call the driver. */
void gocl_block_give_back (GoclBlock *block, GoclContextState *context);

/* A buffer's memory that comes from the cache and returns to it. */
GoclMemory *gocl_pooled_memory_new (GoclContextState *context, gsize size);

/* For a @command that has GOCL_COMMAND_ALLOCATES_EARLY, and overwrites new pooled @memory. It
 * loses that flag if the memory is large and no block is at hand. This does not call the driver. */
void gocl_command_reserve_output (GoclCommand *command, GoclMemory *memory);
