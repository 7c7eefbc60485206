/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/util/gocl-thread-pool.h"

#include "gocl/util/gocl-thread.h"

#define IDLE_TIME (2 * G_TIME_SPAN_SECOND)

/* Returns NULL if the calling thread should end. */
static gpointer
await_item (GoclThreadPool *pool)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&pool->mutex);
  gint64 deadline = g_get_monotonic_time () + IDLE_TIME;

  pool->n_idle++;
  while (pool->items.length == 0 && g_cond_wait_until (&pool->cond, &pool->mutex, deadline))
    continue;
  pool->n_idle--;

  if (pool->items.length == 0)
    pool->n_threads--;
  return g_queue_pop_head (&pool->items);
}

static gpointer
run (gpointer data)
{
  GoclThreadPool *pool = data;
  gpointer item;

  while ((item = await_item (pool)) != NULL)
    pool->func (item);
  return NULL;
}

gboolean
gocl_thread_pool_push (GoclThreadPool *pool, gpointer item, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&pool->mutex);

  /* If another thread cannot be started, the item waits for one of those that there are. */
  if (pool->n_idle <= pool->items.length && pool->n_threads < pool->max_threads &&
      gocl_thread_start (pool->name, run, pool, pool->n_threads == 0 ? error : NULL))
    pool->n_threads++;
  if (pool->n_threads == 0)
    return FALSE;

  g_queue_push_tail (&pool->items, item);
  g_cond_signal (&pool->cond);
  return TRUE;
}
