/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Memory that commands touch, on a device or on the host. The driver allocates it when a command
 * first needs it, so making one never waits, and a first write of all of it skips the zeroing. */

#pragma once

#include "gocl/engine/gocl-context-state.h"

typedef struct
{
  gsize instance_size;
  const gchar *noun; /* for messages: "buffer" */

  /* Sets the handle, on a thread that may wait. A view's parent is ready by then. */
  gboolean (*create) (GoclMemory *memory, GError **error);
  /* Enqueues what gives it its first content, which is zeros for most. NULL if it starts with that. */
  cl_int (*initialize) (GoclMemory *memory, cl_command_queue queue, cl_event *event);
  /* Frees all that it holds beyond GoclMemory, once, on the reaper. NULL releases the handle. */
  void (*release) (GoclMemory *memory);
  /* Release calls no driver and does not wait, so whichever thread is last may call it. */
  gboolean releases_quickly;
} GoclMemoryClass;

struct _GoclMemory
{
  /* Fixed. */
  const GoclMemoryClass *klass;
  gatomicrefcount refs;
  guint64 id; /* unlike an address, never used again */
  GoclContextState *context;
  cl_mem_flags flags;
  gsize size;
  GoclMemory *parent; /* of a view, which shares its bytes and its order */
  gsize origin;       /* in the outermost parent */

  /* Set for host memory that the application has lent. A command then holds this proxy, which has no
   * storage, and borrows the storage, so that it can let go of that before its outcome is known. */
  GoclMemory *proxy;

  /* Guarded by the mutex until it is ready, and fixed from then on for its users. */
  GMutex mutex;
  gint is_ready; /* atomic */
  cl_mem handle;
  gpointer host;
  GoclKeptRegions *kept_regions;                     /* see gocl-sub-buffer.h */
  void (*release_kept_regions) (GoclMemory *memory); /* set together with those */
  GBytes *storage; /* where its content is on the host, if it has such a place; not for views */

  gint is_exported;   /* atomic: the application has had the handle, and may have retained it */
  gpointer coherence; /* see gocl-coherence.h; atomic, and freed with g_free() */

  /* Engine lock. */
  gint is_closed;       /* read atomically without it */
  guint n_users;        /* commands and open views */
  guint home;           /* the device that wrote it last; read atomically without it */
  GoclHazards *hazards; /* NULL for a view, which uses those of its outermost parent */
  GQueue mappings;      /* its own and those of its views: see gocl-mapping.c */
  /* Refuses an access that conflicts with a mapping. The first map sets it, on the outermost parent. */
  gboolean (*check_access_locked) (GoclMemory *memory, gboolean writes, GError **error);
};

gpointer gocl_memory_new (const GoclMemoryClass *klass,
                          GoclContextState *context,
                          cl_mem_flags flags,
                          gsize size);

/* @size bytes of @parent from @offset. Returns NULL if @parent is closed. */
gpointer gocl_memory_new_view (const GoclMemoryClass *klass,
                               GoclMemory *parent,
                               cl_mem_flags flags,
                               gsize offset,
                               gsize size,
                               GError **error);

/* The outermost parent, or @memory itself. */
static inline GoclMemory *
gocl_memory_get_root (GoclMemory *memory)
{
  while (memory->parent != NULL)
    memory = memory->parent;
  return memory;
}

static inline gboolean
gocl_memory_overlaps (GoclMemory *a, GoclMemory *b)
{
  return gocl_memory_get_root (a) == gocl_memory_get_root (b) &&
         MAX (a->origin, b->origin) < MIN (a->origin + a->size, b->origin + b->size);
}

GoclMemory *gocl_memory_ref (GoclMemory *memory);
void gocl_memory_unref (GoclMemory *memory);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GoclMemory, gocl_memory_unref)

/* Refuses new commands, and frees the storage when those already issued have ended. */
void gocl_memory_close (GoclMemory *memory);
gboolean gocl_memory_check_open (GoclMemory *memory, GError **error);
gboolean gocl_memory_check_range (GoclMemory *memory, gsize offset, gsize size, GError **error);

/* The same for a size that a caller gave, where -1 is the rest. Sets @resolved on success. */
gboolean gocl_memory_resolve_range (GoclMemory *memory,
                                    gsize offset,
                                    gssize size,
                                    gsize *resolved,
                                    GError **error);

/* A user keeps the storage although the memory is closed. */
void gocl_memory_use_locked (GoclMemory *memory);
void gocl_memory_unuse_locked (GoclMemory *memory);

/* For a user, on a thread that may wait: allocates and zeroes it, if that is still to do. With
 * @will_overwrite it is not zeroed; if the write then fails, say that it is not ready after all. */
gboolean gocl_memory_realize (GoclMemory *memory,
                              cl_command_queue queue,
                              gboolean will_overwrite,
                              GError **error);

static inline gboolean
gocl_memory_is_ready (GoclMemory *memory)
{
  return g_atomic_int_get (&memory->is_ready);
}

void gocl_memory_set_ready (GoclMemory *memory, gboolean is_ready);

/* The handle for the application's own OpenCL calls. Waits for the driver on first use. */
cl_mem gocl_memory_get_handle_sync (GoclMemory *memory, GError **error);

/* The default queue of the device that wrote it last. */
GoclWorker *gocl_memory_get_worker (GoclMemory *memory);
