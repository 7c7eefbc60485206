/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "config.h"

#include "gocl/util/gocl-host-pool.h"

#include "gocl/util/gocl-error-util.h"
#include "gocl/util/gocl-fork.h"
#include "gocl/util/gocl-limits.h"
#include "gocl/util/gocl-reaper.h"

#include <stdlib.h>
#include <sys/mman.h>

/* Below this, malloc() reuses memory by itself. */
#define MIN_POOLED_SIZE (GOCL_MIB / 8)
#define MAX_BLOCKS 64
#define ALIGNMENT 128

/* Where the data starts in a block. glibc copies four times slower on AMD's processors when the
 * target lies just ahead of the source within a page, and buffers start near the top of theirs. */
#define PAGE_OFFSET 2048

typedef struct
{
  gpointer data;
  gsize size;
  gint64 freed_at;
} Block;

/* The mutex guards all of these. */
static GMutex mutex;
static GQueue blocks; /* newest first */
static gsize pooled_size;
static gboolean trim_is_planned;

static void
free_block (gpointer data)
{
  Block *block = data;

  munmap (block->data, block->size);
  g_free (block);
}

/* Unmapping takes milliseconds, so it is left to the reaper. */
static void
drop_oldest (void)
{
  Block *block = g_queue_pop_tail (&blocks);

  pooled_size -= block->size;
  gocl_reaper_add (free_block, block);
}

static void
trim (gpointer data G_GNUC_UNUSED)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);
  Block *oldest;

  while ((oldest = g_queue_peek_tail (&blocks)) != NULL &&
         oldest->freed_at + GOCL_HOST_POOL_IDLE_TIME <= g_get_monotonic_time ())
    drop_oldest ();

  trim_is_planned = oldest != NULL;
  if (trim_is_planned)
    gocl_reaper_add_at (oldest->freed_at + GOCL_HOST_POOL_IDLE_TIME, trim, NULL);
}

void
gocl_host_pool_free_unused (void)
{
  GQueue taken;

  g_mutex_lock (&mutex);
  taken = blocks;
  g_queue_init (&blocks);
  pooled_size = 0;
  g_mutex_unlock (&mutex);

  g_queue_clear_full (&taken, free_block);
  gocl_reaper_drain ();
}

static void
give_back (gpointer data)
{
  g_autoptr (GMutexLocker) locker = NULL;
  Block *block = data;

  if (gocl_fork_is_child ())
    {
      free_block (block);
      return;
    }
  if (block->size > GOCL_MAX_HOST_POOL_SIZE)
    {
      gocl_reaper_add (free_block, block);
      return;
    }

  locker = g_mutex_locker_new (&mutex);
  block->freed_at = g_get_monotonic_time ();
  g_queue_push_head (&blocks, block);
  pooled_size += block->size;
  if (!trim_is_planned)
    gocl_reaper_add_at (block->freed_at + GOCL_HOST_POOL_IDLE_TIME, trim, NULL);
  trim_is_planned = TRUE;

  while (pooled_size > GOCL_MAX_HOST_POOL_SIZE || blocks.length > MAX_BLOCKS)
    drop_oldest ();
}

static Block *
reuse_block (gsize size)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);

  for (GList *link = blocks.head; link != NULL; link = link->next)
    {
      Block *block = link->data;

      if (block->size >= size && block->size - size <= size / 4)
        {
          g_queue_delete_link (&blocks, link);
          pooled_size -= block->size;
          return block;
        }
    }
  return NULL;
}

static gpointer
map_pages (gsize size)
{
  return mmap (NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
}

static Block *
new_block (gsize size)
{
  Block block = { .size = size };

  block.data = map_pages (size);
  if (block.data == MAP_FAILED)
    {
      gocl_host_pool_free_unused ();
      block.data = map_pages (size);
    }
  if (block.data == MAP_FAILED)
    return NULL;
#ifdef MADV_HUGEPAGE
  madvise (block.data, size, MADV_HUGEPAGE);
#endif
  return g_memdup2 (&block, sizeof block);
}

GBytes *
gocl_host_pool_alloc (gsize size, GError **error)
{
  Block *block = NULL;
  gpointer data;

  if (size < MIN_POOLED_SIZE)
    {
      if (posix_memalign (&data, ALIGNMENT, MAX (size, 1)) == 0)
        return g_bytes_new_with_free_func (data, size, free, data);
    }
  else if (size <= G_MAXSSIZE && ((block = reuse_block (size + PAGE_OFFSET)) != NULL ||
                                  (block = new_block (size + PAGE_OFFSET)) != NULL))
    return g_bytes_new_with_free_func ((guint8 *) block->data + PAGE_OFFSET, size, give_back,
                                       block);

  g_set_error (error, GOCL_ERROR, GOCL_ERROR_OUT_OF_MEMORY,
               "Could not allocate %" G_GSIZE_FORMAT " bytes of host memory", size);
  return NULL;
}
