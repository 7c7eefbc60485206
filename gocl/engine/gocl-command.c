/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/engine/gocl-command.h"

#include "gocl/engine/gocl-memory.h"
#include "gocl/engine/gocl-trace.h"
#include "gocl/engine/gocl-worker.h"
#include "gocl/util/gocl-lock.h"

static const GoclCommandClass join_class = { .instance_size = sizeof (GoclCommand),
                                             .noun = "event" };

gpointer
gocl_command_new (const GoclCommandClass *klass, guint max_accesses)
{
  GoclCommand *command = g_malloc0 (klass->instance_size + max_accesses * sizeof (GoclAccess));

  command->klass = klass;
  g_atomic_ref_count_init (&command->refs);
  command->accesses = G_STRUCT_MEMBER_P (command, klass->instance_size);
  command->edges = &command->first_edge;
  command->leaders = &command->first_leader;
  return command;
}

GoclCommand *
gocl_command_new_join (void)
{
  return gocl_command_new (&join_class, 0);
}

gboolean
gocl_command_enqueue_nothing (GoclCommand *command G_GNUC_UNUSED,
                              cl_command_queue queue G_GNUC_UNUSED,
                              cl_event *event G_GNUC_UNUSED,
                              GError **error G_GNUC_UNUSED)
{
  return TRUE;
}

GoclCommand *
gocl_command_new_marker (GoclWorker *worker, gboolean is_barrier)
{
  static const GoclCommandClass marker_class = { .instance_size = sizeof (GoclCommand),
                                                 .noun = "marker",
                                                 .enqueue = gocl_command_enqueue_nothing };
  GoclCommand *command = gocl_command_new (&marker_class, 0);

  command->flags = GOCL_COMMAND_MARKER | (is_barrier ? GOCL_COMMAND_BARRIER : 0);
  gocl_command_set_worker (command, worker);
  return command;
}

GoclCommand *
gocl_command_new_invalid (GError *validation_error)
{
  GoclCommand *command = gocl_command_new_join ();

  command->validation_error = validation_error;
  return command;
}

GoclCommand *
gocl_command_ref (GoclCommand *command)
{
  g_atomic_ref_count_inc (&command->refs);
  return command;
}

static void
free_command (gpointer data)
{
  GoclCommand *command = data;

  gocl_command_release (command);
  if (command->result != NULL && command->result_free != NULL)
    command->result_free (command->result);
  g_clear_pointer (&command->failure, gocl_failure_unref);
  g_clear_error (&command->validation_error);
  if (command->n_leaders > 1)
    g_free (command->leaders);
  g_free (command->times);
  g_free (command);
}

void
gocl_command_unref (GoclCommand *command)
{
  if (g_atomic_ref_count_dec (&command->refs))
    free_command (command);
}

void
gocl_command_unref_locked (GoclCommand *command)
{
  if (g_atomic_ref_count_dec (&command->refs))
    gocl_after_unlock (free_command, command);
}

void
gocl_command_set_worker (GoclCommand *command, GoclWorker *worker)
{
  command->worker = gocl_worker_ref (worker);
  command->is_worth_polling = !worker->is_oversubscribed;
  gocl_context_state_ref (worker->device->context);
  if (gocl_trace_is_on ())
    command->issued_at = g_get_monotonic_time ();
}

void
gocl_command_add_access (GoclCommand *command, GoclMemory *memory, GoclAccessMode mode)
{
  if (G_UNLIKELY (memory->proxy != NULL))
    {
      command->borrowed = g_bytes_ref (memory->storage);
      memory = memory->proxy;
    }
  command->accesses[command->n_accesses++] = (GoclAccess){ gocl_memory_ref (memory), mode };
}

void
gocl_command_set_result (GoclCommand *command, gpointer result, GDestroyNotify result_free)
{
  command->result = result;
  command->result_free = result_free;
}

static void
clear_part (gpointer event)
{
  g_clear_pointer ((cl_event *) event, clReleaseEvent);
}

static gboolean
must_check_parts (GoclCommand *command)
{
  const GoclDeviceInfo *info = command->worker->device->info;

  if (gocl_has_quirk (info, GOCL_QUIRK_HIDES_FAILURE))
    return TRUE;

  /* An event for each of many steps is costly, and on a CPU a kernel that faults ends the process. */
  if (command->n_steps > 0 && (info->type & CL_DEVICE_TYPE_CPU))
    return FALSE;
  return !gocl_has_quirk (info, GOCL_QUIRK_FAILURE_IS_STICKY);
}

cl_event *
gocl_command_add_part (GoclCommand *command)
{
  GoclWorker *worker = command->worker;
  gboolean begins_times =
      command->parts == NULL && (worker->properties & CL_QUEUE_PROFILING_ENABLE);

  if (!begins_times && !must_check_parts (command))
    return NULL;
  if (command->parts == NULL)
    {
      command->parts = g_array_new (FALSE, TRUE, sizeof (cl_event));
      g_array_set_clear_func (command->parts, clear_part);
    }
  g_array_set_size (command->parts, command->parts->len + 1);
  return &g_array_index (command->parts, cl_event, command->parts->len - 1);
}

cl_int
gocl_command_check_parts (GoclCommand *command)
{
  for (guint i = 0; command->parts != NULL && i < command->parts->len; i++)
    {
      cl_event part = g_array_index (command->parts, cl_event, i);
      cl_int status = part != NULL ? gocl_device_event_get_status (part) : CL_COMPLETE;

      if (status < 0)
        return status;
    }
  return CL_SUCCESS;
}

void
gocl_command_return_borrowed (GoclCommand *command)
{
  if (g_atomic_pointer_get (&command->borrowed) != NULL)
    g_bytes_unref (g_atomic_pointer_exchange (&command->borrowed, NULL));
}

void
gocl_command_clear (GoclCommand *command)
{
  if (command->is_cleared)
    return;
  command->is_cleared = TRUE;
  gocl_command_return_borrowed (command);
  if (command->klass->clear != NULL)
    command->klass->clear (command);
}

void
gocl_command_release (GoclCommand *command)
{
  gocl_command_clear (command);
  g_clear_pointer (&command->prerequisite, gocl_command_unref);
  while (command->n_accesses > 0)
    gocl_memory_unref (command->accesses[--command->n_accesses].memory);
  if (command->worker != NULL)
    {
      GoclContextState *context = command->worker->device->context;

      g_clear_pointer (&command->worker, gocl_worker_unref);
      gocl_context_state_unref (context);
    }
}

gchar *
gocl_command_describe (GoclCommand *command)
{
  if (command->klass->get_name == NULL)
    return g_strdup_printf ("the %s", command->klass->noun);
  return g_strdup_printf ("the %s '%s'", command->klass->noun, command->klass->get_name (command));
}

gboolean
gocl_command_assign_worker (GoclCommand *command, GoclWorker *worker, GoclMemory *memory)
{
  if (command->worker == NULL)
    gocl_command_set_worker (command, worker != NULL ? worker : gocl_memory_get_worker (memory));
  return command->worker->device->context == memory->context ||
         gocl_invalid (&command->validation_error,
                       "The %s belongs to another context than the queue", memory->klass->noun);
}

void
gocl_command_note_host_memory (GoclCommand *command)
{
  /* NVIDIA's "non-blocking" transfers of ordinary memory return only when they are over. */
  if (!command->worker->device->info->shares_host_memory)
    command->flags |= GOCL_COMMAND_BLOCKS;
}
