/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/memory/gocl-block-cache.h"

#include "gocl/memory/gocl-buffer-memory.h"
#include "gocl/util/gocl-limits.h"
#include "gocl/util/gocl-memory-pressure.h"
#include "gocl/util/gocl-reaper.h"

/* A block serves requests that are smaller by up to this share of their size. */
#define SLACK_SHARE 32

/* A larger result that finds no block in the cache lets earlier commands end and return theirs, so
 * that a long chain does not allocate all its links at once. */
#define MAX_SMALL_SIZE (4 * GOCL_MIB)

/* How many bytes of a context are in the cache, and how many may be. */
typedef struct
{
  guint64 kept;
  guint64 limit;
} Account;

typedef struct
{
  GList link;
  Account *account;
  GoclBlock block;
  gint64 expiry;
} Spare;

typedef struct
{
  GoclMemory memory;
  gsize block_size;
} PooledMemory;

/* The mutex guards these, and the accounts. */
static GMutex mutex;
static GQueue spares; /* oldest first */
static gboolean trim_is_due;

static Spare *
unlink_locked (Spare *spare)
{
  g_queue_unlink (&spares, &spare->link);
  spare->account->kept -= spare->block.size;
  return spare;
}

static void
release_now (gpointer handle)
{
  clReleaseMemObject (handle);
}

static void
release_later (gpointer handle)
{
  gocl_reaper_add (release_now, handle);
}

/* Frees the spares that @is_due picks, oldest first, and returns whether there were any. */
static gboolean
release_spares (gboolean (*is_due) (Spare *spare, gconstpointer data),
                gconstpointer data,
                GDestroyNotify release)
{
  GQueue due = G_QUEUE_INIT;
  gboolean has_any;

  g_mutex_lock (&mutex);
  for (GList *link = spares.head, *next; link != NULL; link = next)
    {
      next = link->next;
      if (is_due (link->data, data))
        g_queue_push_tail_link (&due, &unlink_locked (link->data)->link);
    }
  g_mutex_unlock (&mutex);

  has_any = due.length > 0;
  while (due.length > 0)
    {
      g_autofree Spare *spare = g_queue_pop_head_link (&due)->data;

      release (spare->block.handle);
    }
  return has_any;
}

static gboolean
is_of_account (Spare *spare, gconstpointer account)
{
  return spare->account == account;
}

static gboolean
has_expired (Spare *spare, gconstpointer time)
{
  return spare->expiry <= *(const gint64 *) time;
}

static gboolean
is_excess (Spare *spare, gconstpointer data G_GNUC_UNUSED)
{
  return spares.length > GOCL_MAX_CACHED_BLOCKS || spare->account->kept > spare->account->limit;
}

static gboolean
release_all (void)
{
  return release_spares (has_expired, &(gint64){ G_MAXINT64 }, release_now);
}

static void trim (gpointer data);

static void
plan_trim_locked (void)
{
  Spare *oldest = g_queue_peek_head (&spares);

  trim_is_due = oldest != NULL;
  if (trim_is_due)
    gocl_reaper_add_at (oldest->expiry, trim, NULL);
}

static void
trim (gpointer data G_GNUC_UNUSED)
{
  release_spares (has_expired, &(gint64){ g_get_monotonic_time () }, release_now);
  g_mutex_lock (&mutex);
  plan_trim_locked ();
  g_mutex_unlock (&mutex);
}

static gpointer
open_account (GoclContextState *context)
{
  Account *account = g_new0 (Account, 1);

  account->limit = G_MAXUINT64;
  for (guint i = 0; i < context->n_devices; i++)
    account->limit =
        MIN (account->limit, context->devices[i].info->global_memory_size / GOCL_BLOCK_CACHE_SHARE);
  gocl_memory_pressure_add_handler (release_all);
  return account;
}

static void
close_account (gpointer account)
{
  release_spares (is_of_account, account, release_now);
  g_free (account);
}

static Account *
get_account (GoclContextState *context)
{
  return gocl_context_state_get_data (context, "block-cache", open_account, close_account);
}

/* The newest block that fits is the likeliest to be in a cache. */
static gboolean
take_spare (GoclBlock *block, GoclContextState *context, gsize size)
{
  Account *account = get_account (context);
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);

  for (GList *link = spares.tail; link != NULL; link = link->prev)
    {
      Spare *spare = link->data;

      if (spare->account == account && spare->block.size >= size &&
          spare->block.size - size <= size / SLACK_SHARE)
        {
          *block = spare->block;
          g_free (unlink_locked (spare));
          return TRUE;
        }
    }
  return FALSE;
}

cl_int
gocl_block_take (GoclBlock *block, GoclContextState *context, gsize size)
{
  cl_int status = CL_SUCCESS;

  if (!take_spare (block, context, size))
    *block = (GoclBlock){ gocl_allocate_buffer (context, CL_MEM_READ_WRITE, size, &status), size };
  return status;
}

void
gocl_block_give_back (GoclBlock *block, GoclContextState *context)
{
  Spare *spare;
  gboolean has_excess;

  if (block->handle == NULL)
    return;

  /* On another device, the driver would try to fetch its old content from a node. */
  if (gocl_has_quirk (context, GOCL_QUIRK_NEEDS_COHERENCE) && context->n_devices > 1)
    {
      release_later (g_steal_pointer (&block->handle));
      return;
    }

  spare = g_new (Spare, 1);
  *spare = (Spare){ .link.data = spare,
                    .account = get_account (context),
                    .block = *block,
                    .expiry = g_get_monotonic_time () + GOCL_BLOCK_CACHE_IDLE_TIME };
  *block = (GoclBlock){ 0 };

  g_mutex_lock (&mutex);
  g_queue_push_tail_link (&spares, &spare->link);
  spare->account->kept += spare->block.size;
  has_excess = is_excess (spare, NULL);
  if (!trim_is_due)
    plan_trim_locked ();
  g_mutex_unlock (&mutex);

  if (has_excess)
    release_spares (is_excess, NULL, release_later);
}

static void
adopt (GoclMemory *memory, GoclBlock block)
{
  memory->handle = block.handle;
  ((PooledMemory *) memory)->block_size = block.size;
}

static gboolean
create_memory (GoclMemory *memory, GError **error)
{
  GoclBlock block;
  cl_int status = gocl_block_take (&block, memory->context, memory->size);

  adopt (memory, block);
  return gocl_cl_check_allocation (status, "a result", memory->size, error);
}

static void
release_memory (GoclMemory *memory)
{
  GoclBlock block = { g_steal_pointer (&memory->handle), ((PooledMemory *) memory)->block_size };

  if (block.handle != NULL && g_atomic_int_get (&memory->is_exported))
    release_later (block.handle);
  else
    gocl_block_give_back (&block, memory->context);
}

static const GoclMemoryClass pooled_memory_class = {
  .instance_size = sizeof (PooledMemory),
  .noun = "buffer",
  .create = create_memory,
  .initialize = gocl_buffer_memory_zero,
  .release = release_memory,
  .releases_quickly = TRUE,
};

GoclMemory *
gocl_pooled_memory_new (GoclContextState *context, gsize size)
{
  return gocl_memory_new (&pooled_memory_class, context, CL_MEM_READ_WRITE, size);
}

void
gocl_command_reserve_output (GoclCommand *command, GoclMemory *memory)
{
  GoclBlock block;

  if (memory->size <= MAX_SMALL_SIZE)
    command->early_size += memory->size;
  else if (take_spare (&block, memory->context, memory->size))
    adopt (memory, block);
  else
    command->flags &= ~GOCL_COMMAND_ALLOCATES_EARLY;
}
