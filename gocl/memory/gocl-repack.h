/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* PoCL 7.1's remote driver takes the host's side of a box to be packed, whatever its pitches: it
 * sends padding as data, and reads over it. So there a padded box goes through a packed copy. */

#pragma once

#include "gocl/engine/gocl-context-state.h"
#include "gocl/util/gocl-layout.h"

/* Enqueues, without blocking, the transfer of the whole box to or from @packed. */
typedef cl_int (*GoclPackedFunc) (gpointer data,
                                  cl_command_queue queue,
                                  gpointer packed,
                                  cl_event *event);

typedef struct
{
  gboolean is_read;         /* from the device */
  const gsize *size;        /* bytes, rows and slices; none is 0 */
  const GoclLayout *layout; /* checked */
  guint8 *host;
  GoclPackedFunc enqueue;
  gpointer data;
} GoclPaddedTransfer;

/* For a checked @layout. A command for which it is needed blocks. */
gboolean
gocl_repack_is_needed (GoclContextState *context, const gsize size[3], const GoclLayout *layout);

/* Returns when the transfer is over. On success it sets @event, for the times. */
cl_int gocl_repack_transfer (GoclContextState *context,
                             cl_command_queue queue,
                             const GoclPaddedTransfer *transfer,
                             cl_event *event);
