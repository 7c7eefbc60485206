/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* One thread that does what must not hold up a caller, such as releasing OpenCL objects. */

#pragma once

#include <glib.h>

/* Starts the thread, which then stays. The calls below start it too, but cannot report a failure:
 * their call then waits until a later start succeeds. */
gboolean gocl_reaper_start (GError **error);

/* Calls are made in the order they were added. Those added during exit(), or in a forked child, are
 * not made. */
void gocl_reaper_add (GDestroyNotify func, gpointer data);

/* Makes the call at monotonic @time, or soon after. exit() does not wait for it. */
void gocl_reaper_add_at (gint64 time, GDestroyNotify func, gpointer data);

/* Waits until the reaper has made all the calls that are due, for a second at most, because one of them
 * may be waiting for the caller. */
void gocl_reaper_drain (void);
