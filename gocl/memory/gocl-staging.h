/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Moves ordinary memory to and from a device through a small ring of pinned slots, on several
 * threads. A driver does the same on one, and so reaches a fraction of the speed of the bus. */

#pragma once

#include "gocl/engine/gocl-context-state.h"
#include "gocl/util/gocl-limits.h"

/* Smaller transfers gain nothing from it. */
#define GOCL_STAGING_MIN_SIZE (4 * GOCL_MIB)

/* Enqueues, without blocking, the transfer of @size bytes between @slot and position @at. */
typedef cl_int (*GoclStagingFunc) (gpointer data,
                                   cl_command_queue queue,
                                   gsize at,
                                   gsize size,
                                   gpointer slot,
                                   cl_event *event);

typedef struct
{
  gboolean is_read; /* from the device */
  guint8 *host;
  gsize size;
  gsize unit; /* pieces are multiples of it, such as an image's row; at most GOCL_MIB */
  GoclStagingFunc enqueue;
  gpointer data;
} GoclStagedTransfer;

/* Returns when the transfer is over. If nothing can be pinned, it is made without the ring. */
cl_int gocl_staging_transfer (GoclContextState *context,
                              cl_command_queue queue,
                              const GoclStagedTransfer *transfer);
