/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* How a blocking call consults the function of gocl_set_interrupt_func(). */

#pragma once

#include "gocl/gocl-interrupt.h"

#include <gio/gio.h>

/* Whether this thread has such a function. If so, it must not block for long inside a driver. */
gboolean gocl_interrupt_is_enabled (void);

/* For a wait loop: asks the function if that is due, and returns its answer. @deadline starts as 0,
 * and becomes the monotonic time at which to call again, or -1 for never. */
gboolean gocl_interrupt_poll (gint64 *deadline);

/* For a blocking call that iterates @context: a cancellable that follows @cancellable, and that an
 * interrupt cancels too. It works until @context is freed. */
GCancellable *gocl_interrupt_attach (GMainContext *context, GCancellable *cancellable);
