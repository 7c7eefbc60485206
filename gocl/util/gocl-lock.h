/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The engine lock. It guards the graph of commands: their states, edges and waiters, the order of
 * each memory, and the workers' ready lists. There is one for the process, because wait lists
 * cross contexts. No driver call and no application code runs under it.
 * Functions that need it held end in _locked. */

#pragma once

#include <glib.h>

void gocl_lock (void);
void gocl_unlock (void);

/* Has this thread call @func as soon as it has unlocked. */
void gocl_after_unlock (GDestroyNotify func, gpointer data);
