/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/engine/gocl-memory.h"

#include "gocl/driver/gocl-event-wait.h"
#include "gocl/engine/gocl-hazards.h"
#include "gocl/util/gocl-fork.h"
#include "gocl/util/gocl-lock.h"
#include "gocl/util/gocl-memory-pressure.h"
#include "gocl/util/gocl-reaper.h"

static GoclMemory *
allocate (const GoclMemoryClass *klass, GoclContextState *context, cl_mem_flags flags, gsize size)
{
  static gsize last_id;
  GoclMemory *memory = g_malloc0 (klass->instance_size);

  memory->klass = klass;
  g_atomic_ref_count_init (&memory->refs);
  memory->id = (gsize) g_atomic_pointer_add (&last_id, 1) + 1;
  memory->context = gocl_context_state_ref (context);
  memory->flags = flags;
  memory->size = size;
  g_mutex_init (&memory->mutex);
  return memory;
}

gpointer
gocl_memory_new (const GoclMemoryClass *klass,
                 GoclContextState *context,
                 cl_mem_flags flags,
                 gsize size)
{
  GoclMemory *memory = allocate (klass, context, flags, size);

  memory->hazards = gocl_hazards_new ();
  return memory;
}

gpointer
gocl_memory_new_view (const GoclMemoryClass *klass,
                      GoclMemory *parent,
                      cl_mem_flags flags,
                      gsize offset,
                      gsize size,
                      GError **error)
{
  GoclMemory *memory = NULL;

  gocl_lock ();
  if (gocl_memory_check_open (parent, error))
    {
      memory = allocate (klass, parent->context, flags, size);
      memory->parent = gocl_memory_ref (parent);
      memory->origin = parent->origin + offset;
      memory->home = parent->home;
      gocl_memory_use_locked (parent);
    }
  gocl_unlock ();
  return memory;
}

GoclMemory *
gocl_memory_ref (GoclMemory *memory)
{
  g_atomic_ref_count_inc (&memory->refs);
  return memory;
}

static void
release_storage (GoclMemory *memory)
{
  if (memory->kept_regions != NULL)
    memory->release_kept_regions (memory);
  if (memory->klass->release != NULL)
    memory->klass->release (memory);
  else
    g_clear_pointer (&memory->handle, clReleaseMemObject);
  g_clear_pointer (&memory->storage, g_bytes_unref);

  if (memory->parent != NULL)
    {
      gocl_lock ();
      gocl_memory_unuse_locked (memory->parent);
      gocl_unlock ();
    }
}

static void
free_memory (gpointer data)
{
  GoclMemory *memory = data;

  if (!memory->is_closed)
    release_storage (memory);
  g_clear_pointer (&memory->hazards, gocl_hazards_free);
  g_clear_pointer (&memory->parent, gocl_memory_unref);
  g_clear_pointer (&memory->proxy, gocl_memory_unref);
  gocl_context_state_unref (memory->context);
  g_mutex_clear (&memory->mutex);
  g_free (memory->coherence);
  g_free (memory);
}

/* For memory that has no user left. Waking the reaper takes longer than a quick release. */
static void
run_release (GDestroyNotify func, GoclMemory *memory)
{
  if (memory->klass->releases_quickly && memory->kept_regions == NULL && !gocl_fork_is_child ())
    func (memory);
  else
    gocl_reaper_add (func, memory);
}

void
gocl_memory_unref (GoclMemory *memory)
{
  if (g_atomic_ref_count_dec (&memory->refs))
    run_release (free_memory, memory);
}

static void
release_closed (gpointer data)
{
  g_autoptr (GoclMemory) memory = data;

  release_storage (memory);
}

static void
on_closed_and_unused (gpointer memory)
{
  run_release (release_closed, memory);
}

void
gocl_memory_use_locked (GoclMemory *memory)
{
  memory->n_users++;
}

void
gocl_memory_unuse_locked (GoclMemory *memory)
{
  if (--memory->n_users == 0 && memory->is_closed)
    gocl_after_unlock (on_closed_and_unused, gocl_memory_ref (memory));
}

void
gocl_memory_close (GoclMemory *memory)
{
  gocl_lock ();
  if (!memory->is_closed)
    {
      gocl_memory_use_locked (memory);
      g_atomic_int_set (&memory->is_closed, TRUE);
      gocl_memory_unuse_locked (memory);
    }
  gocl_unlock ();
}

gboolean
gocl_memory_check_open (GoclMemory *memory, GError **error)
{
  return !g_atomic_int_get (&memory->is_closed) ||
         gocl_invalid (error, "The %s is closed", memory->klass->noun);
}

gboolean
gocl_memory_check_range (GoclMemory *memory, gsize offset, gsize size, GError **error)
{
  if (offset <= memory->size && size <= memory->size - offset)
    return TRUE;
  return gocl_invalid (error,
                       "%" G_GSIZE_FORMAT " bytes at offset %" G_GSIZE_FORMAT
                       " lie outside the %s, which has %" G_GSIZE_FORMAT " bytes",
                       size, offset, memory->klass->noun, memory->size);
}

gboolean
gocl_memory_resolve_range (GoclMemory *memory,
                           gsize offset,
                           gssize size,
                           gsize *resolved,
                           GError **error)
{
  gsize length = size == -1 ? memory->size - MIN (offset, memory->size) : (gsize) size;

  if (size < -1)
    return gocl_invalid (error, "The size %" G_GSSIZE_FORMAT " is negative; -1 means the rest",
                         size);
  if (!gocl_memory_check_range (memory, offset, length, error))
    return FALSE;
  *resolved = length;
  return TRUE;
}

static gboolean
initialize (GoclMemory *memory, cl_command_queue queue, GError **error)
{
  cl_event event = NULL;
  cl_int status = memory->klass->initialize (memory, queue, &event);

  /* Readers on other queues are not ordered after this one, so the content must be there now. */
  if (status == CL_SUCCESS)
    status = gocl_device_wait_and_release (queue, event);
  return gocl_cl_check (status, error, "allocate a %s of %" G_GSIZE_FORMAT " bytes",
                        memory->klass->noun, memory->size);
}

gboolean
gocl_memory_realize (GoclMemory *memory,
                     cl_command_queue queue,
                     gboolean will_overwrite,
                     GError **error)
{
  g_autoptr (GMutexLocker) locker = NULL;

  if (gocl_memory_is_ready (memory))
    return TRUE;
  if (memory->parent != NULL && !gocl_memory_realize (memory->parent, queue, FALSE, error))
    return FALSE;

  locker = g_mutex_locker_new (&memory->mutex);
  if (gocl_memory_is_ready (memory))
    return TRUE;
  if (memory->handle == NULL && !memory->klass->create (memory, error))
    return FALSE;
  if (!will_overwrite && memory->klass->initialize != NULL && !initialize (memory, queue, error))
    return FALSE;

  gocl_memory_set_ready (memory, TRUE);
  return TRUE;
}

void
gocl_memory_set_ready (GoclMemory *memory, gboolean is_ready)
{
  g_atomic_int_set (&memory->is_ready, is_ready);
}

cl_mem
gocl_memory_get_handle_sync (GoclMemory *memory, GError **error)
{
  cl_command_queue queue = memory->context->service_queue;
  GError *cause = NULL;
  gboolean is_open;
  cl_mem handle = NULL;

  gocl_lock ();
  is_open = gocl_fork_check (error) && gocl_memory_check_open (memory, error);
  if (is_open)
    gocl_memory_use_locked (memory);
  gocl_unlock ();
  if (!is_open)
    return NULL;

  g_atomic_int_set (&gocl_memory_get_root (memory)->is_exported, TRUE);
  if (gocl_memory_realize (memory, queue, FALSE, &cause) ||
      (gocl_memory_pressure_relieve_after (&cause) &&
       gocl_memory_realize (memory, queue, FALSE, &cause)))
    handle = memory->handle;
  else
    g_propagate_error (error, cause);

  gocl_lock ();
  gocl_memory_unuse_locked (memory);
  gocl_unlock ();
  return handle;
}

GoclWorker *
gocl_memory_get_worker (GoclMemory *memory)
{
  return gocl_context_state_get_worker (memory->context, g_atomic_int_get (&memory->home));
}
