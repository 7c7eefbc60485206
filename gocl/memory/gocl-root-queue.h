/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* PoCL 3.1 and 7.1 abort when the queue of a sub-device reads, writes, fills or copies an image: they
 * seek the device among the context's, where they keep only whole ones. So such a call is made on a
 * queue of the whole device, and awaited. Launches need none of this. */

#pragma once

#include "gocl/engine/gocl-context-state.h"

typedef struct
{
  cl_command_queue queue; /* the one to use */
  gboolean is_taken;
} GoclRootQueue;

static inline gboolean
gocl_root_queue_is_needed (const GoclDeviceInfo *info)
{
  return info->root_id != NULL && gocl_has_quirk (info, GOCL_QUIRK_SUB_DEVICE_IMAGE_COMMANDS);
}

/* If the root queue is needed, this waits for @queue. Call gocl_root_queue_end() even if this fails. */
cl_int
gocl_root_queue_begin (GoclRootQueue *self, GoclContextState *context, cl_command_queue queue);

/* Returns @status, or a later failure, after which *@event is cleared. @event may be NULL. */
cl_int gocl_root_queue_end (GoclRootQueue *self, cl_int status, cl_event *event);
