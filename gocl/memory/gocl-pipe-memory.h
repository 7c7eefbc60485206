/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The inner state of a pipe. */

#pragma once

#include "gocl/engine/gocl-memory.h"

typedef struct
{
  GoclMemory memory;
  guint packet_size;
  guint max_packets;
} GoclPipeMemory;

/* Validates its arguments, and calls no driver. */
GoclPipeMemory *gocl_pipe_memory_new (GoclContextState *context,
                                      guint packet_size,
                                      guint max_packets,
                                      GError **error);
