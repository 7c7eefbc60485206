/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* One thread that does what must not hold up a caller, such as releasing OpenCL objects. */

#pragma once

#include <glib.h>

/* Calls are made in the order they were added. Those added during exit() are not made. */
void gocl_reaper_add (GDestroyNotify func, gpointer data);

/* Makes the call at monotonic @time, or soon after. exit() does not wait for it. */
void gocl_reaper_add_at (gint64 time, GDestroyNotify func, gpointer data);
