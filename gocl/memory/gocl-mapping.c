/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/memory/gocl-mapping.h"

#include "gocl/engine/gocl-memory.h"
#include "gocl/engine/gocl-scheduler.h"
#include "gocl/engine/gocl-task.h"
#include "gocl/util/gocl-host-pool.h"
#include "gocl/util/gocl-lock.h"

/* Refcounted. It is held by its commands, by the lent GBytes, and by its root's list while it is
 * current: from the issue of the map until that of the unmap, or the failure of the map. */
typedef struct
{
  GoclMapRequest request; /* it holds the memory, and a copy of the detail */
  gsize start;            /* the bytes of the root that it stands for */
  gsize end;

  /* These belong to its commands, which the memory orders. */
  GBytes *storage;
  gpointer host;
  gboolean is_in_driver; /* the map has reached the driver, and the unmap has not */

  /* Engine lock. */
  GList link;                /* its data is NULL unless it is current */
  GBytes *lent;              /* not held */
  GCancellable *cancellable; /* of the map, until the application has the bytes */
} Mapping;

/* A map or an unmap. */
typedef struct
{
  GoclCommand command;
  Mapping *mapping;    /* held until it is cleared; after that, by the result if there is one */
  gboolean is_tidying; /* an unmap of a mapping that has ended, only to free the driver's */
} Step;

/* Hears how a step ends. */
typedef struct
{
  GoclWaiter waiter;
  GoclCommand *command;
  Mapping *mapping;
} Watch;

static gboolean admit_map_locked (GoclCommand *command, GError **error);
static gboolean admit_unmap_locked (GoclCommand *command, GError **error);

static void
clear_mapping (gpointer data)
{
  Mapping *mapping = data;

  gocl_memory_unref (mapping->request.memory);
  g_free ((gpointer) mapping->request.detail);
  g_clear_pointer (&mapping->storage, g_bytes_unref);
  g_clear_object (&mapping->cancellable);
}

static void
unref_mapping (gpointer mapping)
{
  g_atomic_rc_box_release_full (mapping, clear_mapping);
}

static gboolean
is_writable (Mapping *mapping)
{
  return mapping->request.flags != GOCL_MAP_FLAGS_READ;
}

static GQueue *
get_list (GoclMemory *memory)
{
  return &gocl_memory_get_root (memory)->mappings;
}

static void
withdraw_locked (Mapping *mapping)
{
  if (mapping->link.data == NULL)
    return;
  g_queue_unlink (get_list (mapping->request.memory), &mapping->link);
  gocl_after_unlock (unref_mapping, g_steal_pointer (&mapping->link.data));
}

static gboolean
move (Mapping *mapping, gboolean is_read, cl_command_queue queue, cl_event *event, GError **error)
{
  GoclMapRequest *request = &mapping->request;

  return request->size == 0 ||
         gocl_cl_check (
             request->move (request->detail, request->memory, is_read, queue, mapping->host, event),
             error, "%s %" G_GSIZE_FORMAT " bytes of the %s", is_read ? "map" : "unmap",
             request->size, request->memory->klass->noun);
}

static gboolean
enqueue_unmap (GoclCommand *command, cl_command_queue queue, cl_event *event, GError **error)
{
  Mapping *mapping = ((Step *) command)->mapping;

  /* A read-only copy needs nothing, and its unmap is not ordered after the map. */
  if (!(is_writable (mapping) || mapping->request.needs_driver) || !mapping->is_in_driver)
    return TRUE;
  mapping->is_in_driver = !move (mapping, FALSE, queue, event, error);
  return !mapping->is_in_driver;
}

static void
clear_step (GoclCommand *command)
{
  unref_mapping (((Step *) command)->mapping);
}

static const GoclCommandClass unmap_class = {
  .instance_size = sizeof (Step),
  .noun = "unmap",
  .enqueue = enqueue_unmap,
  .admit_locked = admit_unmap_locked,
  .clear = clear_step,
};

static Step *
new_step (const GoclCommandClass *klass, GoclWorker *worker, Mapping *mapping, GoclAccessMode mode)
{
  Step *step = gocl_command_new (klass, 1);

  step->mapping = g_atomic_rc_box_acquire (mapping);
  if (gocl_command_assign_worker (&step->command, worker, mapping->request.memory))
    gocl_command_add_access (&step->command, mapping->request.memory, mode);
  gocl_command_note_host_memory (&step->command);
  step->command.size = mapping->request.size;
  return step;
}

/* @has_content says that the map has succeeded, so that there are bytes to store. */
static Step *
new_unmap (GoclWorker *worker, Mapping *mapping, gboolean has_content)
{
  GoclAccessMode mode = GOCL_ACCESS_WRITE_PARTIAL;

  if (!is_writable (mapping) && !mapping->request.needs_driver)
    mode = GOCL_ACCESS_READ;
  else if (is_writable (mapping) && mapping->request.is_whole && has_content)
    mode = GOCL_ACCESS_WRITE_DISCARD;
  return new_step (&unmap_class, worker, mapping, mode);
}

/* Takes @mapping. */
static void
tidy (gpointer mapping)
{
  Step *step = new_unmap (NULL, mapping, FALSE);

  step->is_tidying = TRUE;
  gocl_scheduler_submit (&step->command, NULL, 0, GOCL_SUBMIT_DEFAULT, NULL);
  gocl_command_unref (&step->command);
  unref_mapping (mapping);
}

/* Ends a mapping without storing it. */
static void
abandon_locked (Mapping *mapping)
{
  if (mapping->request.needs_driver)
    gocl_after_unlock (tidy, g_atomic_rc_box_acquire (mapping));
  withdraw_locked (mapping);
}

/* Unmaps it, if it is current. Takes @mapping. */
static void
end_mapping (gpointer data)
{
  Mapping *mapping = data;
  g_autoptr (GoclCommand) unmap = &new_unmap (NULL, mapping, FALSE)->command;

  if (!gocl_scheduler_submit (unmap, NULL, 0, GOCL_SUBMIT_DEFAULT, NULL))
    {
      gocl_lock ();
      withdraw_locked (mapping);
      gocl_unlock ();
    }
  unref_mapping (mapping);
}

static void
on_bytes_dropped (gpointer data)
{
  Mapping *mapping = data;

  gocl_lock ();
  mapping->lent = NULL;
  /* The application never got these bytes, so there is nothing to store. */
  if (mapping->link.data != NULL && g_cancellable_is_cancelled (mapping->cancellable))
    abandon_locked (mapping);
  gocl_after_unlock (mapping->link.data != NULL ? end_mapping : unref_mapping, mapping);
  gocl_unlock ();
}

static gboolean
find_storage (Mapping *mapping, GError **error)
{
  GBytes *own =
      mapping->request.is_linear ? gocl_memory_get_root (mapping->request.memory)->storage : NULL;

  mapping->storage =
      own != NULL ? g_bytes_ref (own) : gocl_host_pool_alloc (mapping->request.size, error);
  if (mapping->storage == NULL)
    return FALSE;
  mapping->host =
      (guint8 *) g_bytes_get_data (mapping->storage, NULL) + (own != NULL ? mapping->start : 0);
  return TRUE;
}

static gboolean
enqueue_map (GoclCommand *command, cl_command_queue queue, cl_event *event, GError **error)
{
  Mapping *mapping = ((Step *) command)->mapping;
  gboolean must_fetch =
      mapping->request.flags != GOCL_MAP_FLAGS_OVERWRITE || mapping->request.needs_driver;
  GBytes *lent;

  if ((mapping->storage == NULL && !find_storage (mapping, error)) ||
      (must_fetch && !move (mapping, TRUE, queue, event, error)))
    return FALSE;
  mapping->is_in_driver = TRUE;

  lent = g_bytes_new_with_free_func (mapping->host, mapping->request.size, on_bytes_dropped,
                                     g_atomic_rc_box_acquire (mapping));
  gocl_command_set_result (command, lent, (GDestroyNotify) g_bytes_unref);
  gocl_lock ();
  mapping->lent = lent;
  gocl_unlock ();
  return TRUE;
}

static const GoclCommandClass map_class = {
  .instance_size = sizeof (Step),
  .noun = "map",
  .enqueue = enqueue_map,
  .admit_locked = admit_map_locked,
  .clear = clear_step,
};

GoclCommand *
gocl_mapping_new_map (GoclWorker *worker, const GoclMapRequest *request)
{
  GoclMemory *memory = request->memory;
  GoclAccessMode mode = GOCL_ACCESS_READ_WRITE;
  GError *validation_error = NULL;
  Mapping *mapping;
  Step *step;

  if (request->flags == GOCL_MAP_FLAGS_READ)
    mode = GOCL_ACCESS_READ;
  else if (request->flags == GOCL_MAP_FLAGS_OVERWRITE)
    mode = GOCL_ACCESS_WRITE_PARTIAL;
  else if ((request->flags | GOCL_MAP_FLAGS_READ) != (GOCL_MAP_FLAGS_READ | GOCL_MAP_FLAGS_WRITE) ||
           request->flags == 0)
    {
      gocl_invalid (&validation_error,
                    "The map flags 0x%x are not READ, WRITE, both of those, or OVERWRITE",
                    request->flags);
      return gocl_command_new_invalid (validation_error);
    }

  mapping = g_atomic_rc_box_new0 (Mapping);
  mapping->request = *request;
  mapping->request.memory = gocl_memory_ref (memory);
  mapping->request.detail = g_memdup2 (request->detail, request->detail_size);
  mapping->start = memory->origin + (request->is_linear ? request->offset : 0);
  mapping->end = mapping->start + (request->is_linear ? request->size : memory->size);

  step = new_step (&map_class, worker, mapping, mode);
  unref_mapping (mapping);
  return &step->command;
}

static gboolean
refuse_unmap (GoclMemory *memory, GError **error)
{
  return gocl_invalid (error,
                       "The bytes are not a mapping of this %s, or have been unmapped before",
                       memory->klass->noun);
}

GoclCommand *
gocl_mapping_new_unmap (GoclWorker *worker, GoclMemory *memory, GBytes *bytes)
{
  GError *validation_error = NULL;
  Mapping *found = NULL;
  Step *step;

  if (!gocl_memory_check_open (memory, &validation_error))
    return gocl_command_new_invalid (validation_error);

  gocl_lock ();
  for (GList *link = get_list (memory)->head; link != NULL && found == NULL; link = link->next)
    {
      Mapping *mapping = link->data;

      if (mapping->lent == bytes && mapping->request.memory == memory)
        found = mapping;
    }
  gocl_unlock ();

  /* @bytes holds what was found. */
  if (found == NULL)
    {
      refuse_unmap (memory, &validation_error);
      return gocl_command_new_invalid (validation_error);
    }
  step = new_unmap (worker, found, TRUE);
  return &step->command;
}

void
gocl_mapping_end_all (GoclMemory *memory)
{
  gocl_lock ();
  for (GList *link = get_list (memory)->head; link != NULL; link = link->next)
    if (((Mapping *) link->data)->request.memory == memory)
      gocl_after_unlock (end_mapping, g_atomic_rc_box_acquire (link->data));
  gocl_unlock ();
}

static void
on_step_ended_locked (GoclWaiter *waiter)
{
  g_autofree Watch *watch = (Watch *) waiter;

  if (watch->command->outcome != GOCL_OUTCOME_SUCCEEDED)
    abandon_locked (watch->mapping);
  gocl_after_unlock (unref_mapping, watch->mapping);
}

static void
watch_locked (Step *step)
{
  Watch *watch = g_new (Watch, 1);

  *watch = (Watch){ .waiter.notify_locked = on_step_ended_locked,
                    .command = &step->command,
                    .mapping = g_atomic_rc_box_acquire (step->mapping) };
  gocl_scheduler_add_waiter_locked (&step->command, &watch->waiter);
}

/* Checks a use of the bytes from @start to @end of the root of @memory. */
static gboolean
check_use_locked (GoclMemory *memory, gsize start, gsize end, gboolean writes, GError **error)
{
  for (GList *link = get_list (memory)->head, *next; link != NULL; link = next)
    {
      Mapping *mapping = link->data;

      next = link->next;
      if (MAX (start, mapping->start) >= MIN (end, mapping->end) ||
          !(writes || is_writable (mapping)))
        continue;

      /* Cancelling wins until a result is delivered, so nobody will get these bytes. */
      if (g_cancellable_is_cancelled (mapping->cancellable))
        abandon_locked (mapping);
      else
        return gocl_invalid (error, "The %s is mapped for %s: unmap it first", memory->klass->noun,
                             is_writable (mapping) ? "writing" : "reading");
    }
  return TRUE;
}

static gboolean
check_access_locked (GoclMemory *memory, gboolean writes, GError **error)
{
  return check_use_locked (memory, memory->origin, memory->origin + memory->size, writes, error);
}

static gboolean
admit_map_locked (GoclCommand *command, GError **error)
{
  Step *step = (Step *) command;
  Mapping *mapping = step->mapping;

  if (!check_use_locked (mapping->request.memory, mapping->start, mapping->end,
                         is_writable (mapping), error))
    return FALSE;
  gocl_memory_get_root (mapping->request.memory)->check_access_locked = check_access_locked;
  mapping->link.data = g_atomic_rc_box_acquire (mapping);
  g_queue_push_tail_link (get_list (mapping->request.memory), &mapping->link);
  watch_locked (step);
  return TRUE;
}

static gboolean
admit_unmap_locked (GoclCommand *command, GError **error)
{
  Step *step = (Step *) command;

  if (step->is_tidying)
    return TRUE;
  if (step->mapping->link.data == NULL)
    return refuse_unmap (step->mapping->request.memory, error);
  watch_locked (step);
  withdraw_locked (step->mapping);
  return TRUE;
}

static void
offer (GoclCommand *map, GCancellable *cancellable)
{
  if (map->klass == &map_class)
    g_set_object (&((Step *) map)->mapping->cancellable, cancellable);
}

static GBytes *
claim (GoclCommand *map)
{
  g_autoptr (GCancellable) cancellable = NULL;

  gocl_lock ();
  cancellable = g_steal_pointer (&((Step *) map)->mapping->cancellable);
  gocl_unlock ();
  return g_steal_pointer (&map->result);
}

void
gocl_mapping_run_named (GoclCommand *map,
                        gpointer source_object,
                        gpointer source_tag,
                        const gchar *name,
                        GCancellable *cancellable,
                        GAsyncReadyCallback callback,
                        gpointer user_data)
{
  offer (map, cancellable);
  gocl_command_run_named (map, source_object, source_tag, name, cancellable, callback, user_data);
}

GBytes *
gocl_mapping_finish (gpointer source_object,
                     gpointer source_tag,
                     GAsyncResult *result,
                     GError **error)
{
  GoclCommand *map = gocl_command_finish (source_object, source_tag, result, error);

  return map != NULL ? claim (map) : NULL;
}

GBytes *
gocl_mapping_run_sync (GoclCommand *map, GCancellable *cancellable, GError **error)
{
  offer (map, cancellable);
  return gocl_command_run_sync (map, cancellable, error) ? claim (map) : NULL;
}
