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

  recording->steps = g_ptr_array_new_with_free_func ((GDestroyNotify) gocl_step_free);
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

void
gocl_step_free (GoclStep *step)
{
  gocl_block_give_back (&step->scratch, step->device->context);
  for (guint i = 0; i < step->n_memories; i++)
    gocl_memory_unref (step->memories[i]);
  g_free (step->memories);
  g_clear_pointer (&step->job, gocl_command_unref);
  g_free (step);
}

gboolean
gocl_step_take_scratch (GoclStep *step, gsize size, GError **error)
{
  return step->scratch.handle != NULL ||
         gocl_cl_check (gocl_block_take (&step->scratch, step->device->context, size), error,
                        "allocate %" G_GSIZE_FORMAT " bytes for the tensor operation '%s'", size,
                        step->name);
}

static gboolean
enqueue_step (GoclCommand *command, cl_command_queue queue, cl_event *event, GError **error)
{
  GoclStep *step = ((StepCommand *) command)->step;
  cl_mem *handles = g_newa (cl_mem, step->n_memories);

  for (guint i = 0; i < step->n_memories; i++)
    handles[i] = step->memories[i]->handle;
  if (command->n_steps > 0)
    {
      step->first_step = command->first_step;
      step->step_count = command->step_count;
    }
  return step->enqueue (step, queue, handles, event, error);
}

static const gchar *
get_step_name (GoclCommand *command)
{
  return ((StepCommand *) command)->step->name;
}

static void
clear_step (GoclCommand *command)
{
  g_clear_pointer (&((StepCommand *) command)->step, gocl_step_free);
}

static const GoclCommandClass step_class = {
  .instance_size = sizeof (StepCommand),
  .noun = "tensor operation",
  .category = "tensor",
  .enqueue = enqueue_step,
  .get_name = get_step_name,
  .clear = clear_step,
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
record (GoclRecording *recording, GoclStep *step, GoclCommand **waits, guint n_waits)
{
  for (guint i = 0; i < n_waits; i++)
    if (!g_ptr_array_find (recording->waits, waits[i], NULL))
      g_ptr_array_add (recording->waits, gocl_command_ref (waits[i]));
  g_ptr_array_add (recording->steps, step);
}

static GoclCommand *
new_command (GoclStep *step, gboolean is_partial)
{
  StepCommand *self = gocl_command_new (&step_class, step->n_memories);
  GoclCommand *command = &self->command;
  GoclMemory *output = step->memories[step->n_memories - 1];

  self->step = step;
  gocl_command_set_worker (command, step->device->worker);
  command->flags = GOCL_COMMAND_ALLOCATES_EARLY | GOCL_COMMAND_MAKES_VALUE |
                   (step->blocks ? GOCL_COMMAND_BLOCKS : GOCL_COMMAND_STAYS_ON_DEVICE);
  command->size = step->size;
  command->cost = step->job != NULL ? gocl_job_cache_get_cost (step->job) : NULL;
  command->cost_key = step->cost_key;
  command->n_steps = step->n_steps > 1 ? step->n_steps : 0;
  for (guint i = 0; i + 1 < step->n_memories; i++)
    gocl_command_add_access (command, step->memories[i], GOCL_ACCESS_READ);
  if (is_partial)
    gocl_command_add_access (command, output, GOCL_ACCESS_READ_WRITE);
  else
    gocl_command_add_pooled_output (command, output);
  return command;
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
  GoclCommand **waits = g_newa (GoclCommand *, n_inputs + 2);
  g_autoptr (GoclCommand) job = step->job != NULL ? gocl_command_ref (step->job) : NULL;
  g_autoptr (GoclCommand) command = NULL;
  GoclRecording *recording;
  guint n_waits = 0;

  step->n_memories = n_inputs + 1;
  step->memories = g_new (GoclMemory *, step->n_memories);
  for (guint i = 0; i < step->n_memories; i++)
    {
      storages[i] = i < n_inputs ? inputs[i] : output;
      step->memories[i] = gocl_memory_ref (storages[i]->memory);
      if (gocl_storage_get_producer (storages[i]) != NULL)
        waits[n_waits++] = storages[i]->producer;
    }
  if (job != NULL)
    waits[n_waits++] = job;

  recording = find_recording (scope, storages, step->n_memories);
  if (scope->error != NULL)
    {
      gocl_step_free (step);
      return;
    }
  if (recording != NULL)
    {
      /* Every replay reads the constants again, so an assignment must not reuse their memory. */
      for (guint i = 0; i < n_inputs; i++)
        inputs[i]->is_lent |= inputs[i]->recording == NULL;
      record (recording, step, waits, n_waits);
      gocl_storage_set_recording (output, recording);
      return;
    }

  command = new_command (step, is_partial);
  if (!gocl_scheduler_submit (command, waits, n_waits, GOCL_SUBMIT_DEFAULT, &scope->error))
    return;
  gocl_storage_set_producer (output, command);
  if (scope->issued != NULL)
    g_ptr_array_add (scope->issued, gocl_command_ref (command));
}

static gboolean
enqueue_copy (GoclStep *step,
              cl_command_queue queue,
              const cl_mem *handles,
              cl_event *event,
              GError **error)
{
  return gocl_cl_check (
      clEnqueueCopyBuffer (queue, handles[0], handles[1], 0, 0, step->size, 0, NULL, event), error,
      "copy a tensor of %" G_GUINT64_FORMAT " bytes", step->size);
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
  step = g_new (GoclStep, 1);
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
                                               .noun = "tensor",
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
