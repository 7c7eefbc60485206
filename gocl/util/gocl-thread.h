/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The only way in which Gocl starts a thread. A process can run out of threads or of address space
 * for their stacks, and g_thread_new() would then abort it. */

#pragma once

#include <glib.h>

/* Returns a thread to join or to unref, or NULL and GOCL_ERROR_OUT_OF_MEMORY. It also fails in a
 * forked child. */
GThread *gocl_thread_new (const gchar *name, GThreadFunc func, gpointer data, GError **error);

/* The same for a thread that nobody joins. After a failure, @data is still the caller's. */
gboolean gocl_thread_start (const gchar *name, GThreadFunc func, gpointer data, GError **error);
