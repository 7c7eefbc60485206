/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/tensor/gocl-step.h"

#include "gocl/engine/gocl-scheduler.h"
#include "gocl/engine/gocl-worker.h"
#include "gocl/program/gocl-job-cache.h"

typedef struct
{
  GoclCommand command;
  GoclStep *step;
} StepCommand;

GoclRecording *
gocl_recording_new (GoclDeviceState *device)
{
  GoclRecording *recording = g_atomic_rc_box_new (GoclRecording);

  recording->steps = g_ptr_array_new_with_free_func ((GDestroyNotify) gocl_command_unref);
  recording->waits = g_ptr_array_new_with_free_func ((GDestroyNotify) gocl_command_unref);
  recording->device = device;
  return recording;
}

static void
clear_recording (gpointer data)
{
  GoclRecording *recording = data;

  g_clear_pointer (&recording->steps, g_ptr_array_unref);
  g_clear_pointer (&recording->waits, g_ptr_array_unref);
}

void
gocl_recording_unref (GoclRecording *recording)
{
  g_atomic_rc_box_release_full (recording, clear_recording);
}

GoclStorage *
gocl_storage_new_take (GoclMemory *memory)
{
  GoclStorage *storage = g_new0 (GoclStorage, 1);

  g_atomic_ref_count_init (&storage->refs);
  storage->memory = memory;
  return storage;
}

GoclStorage *
gocl_storage_new (GoclScope *scope, const GoclElement *element, const GoclShape *shape)
{
  guint64 size = (guint64) gocl_shape_get_size (shape) * element->size;

  if (size > scope->state->max_allocation_size)
    {
      g_autofree gchar *what =
          g_strdup_printf ("A %s tensor %s", element->name, GOCL_SHAPE_TEXT (shape));

      gocl_context_state_check_size (scope->state, what, size, gocl_scope_get_error (scope));
      return NULL;
    }
  return gocl_storage_new_take (gocl_pooled_memory_new (scope->state, size));
}

GoclStorage *
gocl_storage_ref (GoclStorage *storage)
{
  g_atomic_ref_count_inc (&storage->refs);
  return storage;
}

void
gocl_storage_unref (GoclStorage *storage)
{
  if (!g_atomic_ref_count_dec (&storage->refs))
    return;
  g_clear_pointer (&storage->producer, gocl_command_unref);
  g_clear_pointer (&storage->recording, gocl_recording_unref);
  gocl_memory_unref (storage->memory);
  g_free (storage);
}

void
gocl_storage_set_producer (GoclStorage *storage, GoclCommand *producer)
{
  g_clear_pointer (&storage->producer, gocl_command_unref);
  storage->producer = gocl_command_ref (producer);
}

void
gocl_storage_set_recording (GoclStorage *storage, GoclRecording *recording)
{
  if (storage->recording == NULL && recording != NULL)
    storage->recording = g_atomic_rc_box_acquire (recording);
}

GoclCommand *
gocl_storage_get_producer (GoclStorage *storage)
{
  if (storage->producer != NULL && gocl_command_is_published (storage->producer) &&
      storage->producer->outcome == GOCL_OUTCOME_SUCCEEDED)
    g_clear_pointer (&storage->producer, gocl_command_unref);
  return storage->producer;
}

gboolean
gocl_storage_check_real (GoclStorage *storage, GoclScope *scope, const gchar *what)
{
  return storage->recording == NULL ||
         gocl_scope_invalid (scope,
                             "%s cannot be recorded, and this tensor depends on the input "
                             "of a graph",
                             what);
}

GoclDeviceState *
gocl_storage_get_device (GoclStorage *storage)
{
  return storage->recording != NULL ? storage->recording->device
                                    : gocl_memory_get_worker (storage->memory)->device;
}

static void
clear_step (gpointer data)
{
  GoclStep *step = data;

  g_clear_pointer (&step->scratch, gocl_memory_unref);
  g_clear_pointer (&step->job, gocl_command_unref);
}

gboolean
gocl_step_take_scratch (GoclStep *step, gsize size, cl_command_queue queue, GError **error)
{
  if (step->scratch == NULL)
    step->scratch = gocl_pooled_memory_new (step->device->context, size);
  return gocl_memory_realize (step->scratch, queue, TRUE, error);
}

static gboolean
enqueue_step (GoclCommand *command, cl_command_queue queue, cl_event *event, GError **error)
{
  GoclStep *step = ((StepCommand *) command)->step;

  return step->enqueue (step, command, queue, event, error);
}

static const gchar *
get_step_name (GoclCommand *command)
{
  return ((StepCommand *) command)->step->name;
}

static void
clear_command (GoclCommand *command)
{
  g_atomic_rc_box_release_full (((StepCommand *) command)->step, clear_step);
}

static const GoclCommandClass step_class = {
  .instance_size = sizeof (StepCommand),
  .noun = "tensor operation",
  .category = "tensor",
  .enqueue = enqueue_step,
  .get_name = get_step_name,
  .clear = clear_command,
};

/* Returns the recording that one of the storages belongs to, or NULL. */
static GoclRecording *
find_recording (GoclScope *scope, GoclStorage *const *storages, guint n_storages)
{
  GoclRecording *found = NULL;

  for (guint i = 0; i < n_storages; i++)
    {
      GoclRecording *recording = storages[i]->recording;

      if (recording == NULL)
        continue;
      if (recording->steps == NULL)
        gocl_scope_invalid (scope, "The tensor depends on the input of a graph whose recording has "
                                   "ended, so it has no value");
      if (found != NULL && found != recording)
        gocl_scope_invalid (scope, "The tensors depend on the inputs of different graphs");
      found = recording;
    }
  return found;
}

static void
record (GoclRecording *recording, GoclCommand *command, GoclCommand **waits, guint n_waits)
{
  for (guint i = 0; i < n_waits; i++)
    if (!g_ptr_array_find (recording->waits, waits[i], NULL))
      g_ptr_array_add (recording->waits, gocl_command_ref (waits[i]));
  g_ptr_array_add (recording->steps, gocl_command_ref (command));
}

/* Takes @step. The last of @memories is the output. */
static GoclCommand *
new_command (GoclStep *step, GoclMemory *const *memories, guint n_memories, gboolean is_partial)
{
  StepCommand *self = gocl_command_new (&step_class, n_memories);
  GoclCommand *command = &self->command;

  self->step = step;
  gocl_command_set_worker (command, step->device->worker);
  command->flags = GOCL_COMMAND_ALLOCATES_EARLY | GOCL_COMMAND_MAKES_VALUE |
                   (step->blocks ? GOCL_COMMAND_BLOCKS : GOCL_COMMAND_STAYS_ON_DEVICE);
  command->size = step->size;
  command->cost = step->job != NULL ? gocl_job_cache_get_cost (step->job) : NULL;
  command->cost_key = step->cost_key;
  command->n_steps = step->n_steps > 1 ? step->n_steps : 0;
  command->step_count = step->n_steps;
  for (guint i = 0; i + 1 < n_memories; i++)
    gocl_command_add_access (command, memories[i], GOCL_ACCESS_READ);
  gocl_command_add_access (command, memories[n_memories - 1],
                           is_partial ? GOCL_ACCESS_READ_WRITE : GOCL_ACCESS_WRITE_DISCARD);
  return command;
}

/* All that a recording writes is new in it, so none of it needs a content from before the replay. */
GoclCommand *
gocl_step_rebind (GoclCommand *recorded, GoclMemory *const *memories)
{
  return new_command (g_atomic_rc_box_acquire (((StepCommand *) recorded)->step), memories,
                      recorded->n_accesses, FALSE);
}

void
gocl_step_issue (GoclStep *step,
                 GoclScope *scope,
                 GoclStorage *const *inputs,
                 guint n_inputs,
                 GoclStorage *output,
                 gboolean is_partial)
{
  GoclStorage **storages = g_newa (GoclStorage *, n_inputs + 1);
  GoclMemory **memories = g_newa (GoclMemory *, n_inputs + 1);
  GoclCommand **waits = g_newa (GoclCommand *, n_inputs + 2);
  g_autoptr (GoclCommand) job = step->job != NULL ? gocl_command_ref (step->job) : NULL;
  g_autoptr (GoclCommand) command = NULL;
  GoclRecording *recording;
  guint n_waits = 0;

  for (guint i = 0; i <= n_inputs; i++)
    {
      storages[i] = i < n_inputs ? inputs[i] : output;
      memories[i] = storages[i]->memory;
      if (gocl_storage_get_producer (storages[i]) != NULL)
        waits[n_waits++] = storages[i]->producer;
    }
  if (job != NULL)
    waits[n_waits++] = job;

  command = new_command (step, memories, n_inputs + 1, is_partial);
  recording = find_recording (scope, storages, n_inputs + 1);
  if (scope->error != NULL)
    return;
  if (recording != NULL)
    {
      /* Every replay reads the constants again, so an assignment must not reuse their memory. */
      for (guint i = 0; i < n_inputs; i++)
        inputs[i]->is_lent |= inputs[i]->recording == NULL;
      record (recording, command, waits, n_waits);
      gocl_storage_set_recording (output, recording);
      return;
    }

  if (!is_partial)
    gocl_command_reserve_output (command, output->memory);
  if (!gocl_scheduler_submit (command, waits, n_waits, GOCL_SUBMIT_DEFAULT, &scope->error))
    return;
  gocl_storage_set_producer (output, command);
  if (scope->issued != NULL)
    g_ptr_array_add (scope->issued, gocl_command_ref (command));
}

static gboolean
enqueue_copy (GoclStep *step,
              GoclCommand *command,
              cl_command_queue queue,
              cl_event *event,
              GError **error)
{
  return gocl_cl_check (clEnqueueCopyBuffer (queue, command->accesses[0].memory->handle,
                                             command->accesses[1].memory->handle, 0, 0, step->size,
                                             0, NULL, event),
                        error, "copy a tensor of %" G_GUINT64_FORMAT " bytes", step->size);
}

GoclStorage *
gocl_storage_copy (GoclStorage *source, GoclScope *scope, GoclRecording *recording)
{
  gsize size = source->memory->size;
  GoclStorage *copy = gocl_storage_new_take (gocl_pooled_memory_new (scope->state, size));
  GoclStep *step;

  gocl_storage_set_recording (copy, recording);
  if (size == 0)
    return copy;
  step = g_atomic_rc_box_new (GoclStep);
  *step = (GoclStep){ .name = "copy",
                      .enqueue = enqueue_copy,
                      .device = gocl_storage_get_device (source),
                      .size = size };
  gocl_step_issue (step, scope, &source, 1, copy, FALSE);
  return copy;
}

GoclCommand *
gocl_storage_new_wait (GoclStorage *storage)
{
  static const GoclCommandClass wait_class = { .instance_size = sizeof (GoclCommand),
                                               .noun = "result",
                                               .enqueue = gocl_command_enqueue_nothing };
  GoclCommand *command = gocl_command_new (&wait_class, 1);

  gocl_command_set_worker (command, gocl_memory_get_worker (storage->memory));
  gocl_command_add_access (command, storage->memory, GOCL_ACCESS_READ);
  if (gocl_storage_get_producer (storage) != NULL)
    command->prerequisite = gocl_command_ref (storage->producer);
  return command;
}

void
gocl_storage_adopt (GoclStorage *storage,
                    GoclScope *scope,
                    GoclStorage *const *sources,
                    guint n_sources)
{
  g_autoptr (GoclCommand) command = gocl_storage_new_wait (storage);
  GoclCommand **waits = g_newa (GoclCommand *, n_sources + 1);
  guint n_waits = 0;

  for (guint i = 0; i < n_sources; i++)
    if (gocl_storage_get_producer (sources[i]) != NULL)
      waits[n_waits++] = sources[i]->producer;
  if (gocl_scheduler_submit (command, waits, n_waits, GOCL_SUBMIT_DEFAULT,
                             gocl_scope_get_error (scope)))
    gocl_storage_set_producer (storage, command);
}
