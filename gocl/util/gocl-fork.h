/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A forked child has none of its parent's threads, neither Gocl's nor a driver's, so whatever waits for
 * one of them would hang. Once the parent has started OpenCL, the child gets errors instead. */

#pragma once

#include <glib.h>

/* Call this when a driver or a thread has been started. Children forked before that work as usual. */
void gocl_fork_watch (void);

/* Whether this process was forked after gocl_fork_watch(). Such a process must not call a driver, and
 * leaks what it would otherwise release. */
gboolean gocl_fork_is_child (void);

/* Fails with GOCL_ERROR_UNSUPPORTED in such a process. */
gboolean gocl_fork_check (GError **error);
