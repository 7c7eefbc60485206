/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Threads that are started when there is work, and end when they have been idle for a while. Unlike
 * GThreadPool, it takes no item that it has no thread for, and never aborts. */

#pragma once

#include <glib.h>

/* A pool is a static variable. Initialize the first three members, and leave the rest zero. */
typedef struct
{
  const gchar *name; /* of its threads */
  void (*func) (gpointer item);
  guint max_threads;

  GMutex mutex; /* guards the rest */
  GCond cond;
  GQueue items;
  guint n_threads;
  guint n_idle;
} GoclThreadPool;

/* Has a thread call the pool's function with @item. Fails if it has no thread and cannot start one. */
gboolean gocl_thread_pool_push (GoclThreadPool *pool, gpointer item, GError **error);
