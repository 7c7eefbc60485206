/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/tensor/gocl-tensor-replay.h"

#include "gocl/engine/gocl-scheduler.h"

/* A slot stands for one memory of the recording. The first slots are the inputs, and the next are the
 * outputs: a run has other memory for those. The rest are constants and temporaries. */
struct _GoclTensorReplay
{
  GoclDeviceState *device;
  GPtrArray *steps;
  GPtrArray *waits;
  GPtrArray *memories; /* by slot */
  GArray *modes;       /* GoclAccessMode, by slot */
  GPtrArray *slots;    /* by step: the slot of each of its memories */
  guint n_inputs;
  guint n_outputs;
  guint64 size;
  gboolean blocks;
  GoclCost cost;
};

typedef struct
{
  GoclCommand command;
  GoclTensorReplay *replay;
  guint n_rounds;
  GoclMemory **given; /* the inputs and then the outputs; held as accesses */
  guint64 n_enqueued; /* steps; the worker may try a slice again after it has freed memory */
} Run;

static guint
find_slot (GoclTensorReplay *self, GHashTable *slots, GoclMemory *memory, GoclAccessMode first_mode)
{
  gpointer slot;

  if (g_hash_table_lookup_extended (slots, memory, NULL, &slot))
    return GPOINTER_TO_UINT (slot);
  g_hash_table_insert (slots, memory, GUINT_TO_POINTER (self->memories->len));
  g_ptr_array_add (self->memories, gocl_memory_ref (memory));
  g_array_append_val (self->modes, first_mode);
  return self->memories->len - 1;
}

GoclTensorReplay *
gocl_tensor_replay_new (GoclRecording *recording, GPtrArray *inputs, GPtrArray *outputs)
{
  g_autoptr (GHashTable) slots = g_hash_table_new (NULL, NULL);
  GoclTensorReplay *self = g_atomic_rc_box_new (GoclTensorReplay);

  *self = (GoclTensorReplay){ .device = recording->device,
                              .steps = g_steal_pointer (&recording->steps),
                              .waits = g_steal_pointer (&recording->waits),
                              .memories = g_ptr_array_new_with_free_func (
                                  (GDestroyNotify) gocl_memory_unref),
                              .modes = g_array_new (FALSE, FALSE, sizeof (GoclAccessMode)),
                              .slots = g_ptr_array_new_with_free_func (g_free),
                              .n_inputs = inputs->len,
                              .n_outputs = outputs->len };
  for (guint i = 0; i < inputs->len; i++)
    find_slot (self, slots, ((GoclStorage *) inputs->pdata[i])->memory, GOCL_ACCESS_READ);
  for (guint i = 0; i < outputs->len; i++)
    find_slot (self, slots, ((GoclStorage *) outputs->pdata[i])->memory, GOCL_ACCESS_WRITE_DISCARD);

  for (guint s = 0; s < self->steps->len; s++)
    {
      GoclStep *step = self->steps->pdata[s];
      guint *own = g_new (guint, step->n_memories);

      for (guint i = 0; i < step->n_memories; i++)
        own[i] =
            find_slot (self, slots, step->memories[i],
                       i + 1 < step->n_memories ? GOCL_ACCESS_READ : GOCL_ACCESS_WRITE_DISCARD);
      g_ptr_array_add (self->slots, own);
      self->size += step->size;
      self->blocks |= step->blocks;
    }
  return self;
}

static void
clear_replay (gpointer data)
{
  GoclTensorReplay *self = data;

  g_ptr_array_unref (self->steps);
  g_ptr_array_unref (self->waits);
  g_ptr_array_unref (self->memories);
  g_array_unref (self->modes);
  g_ptr_array_unref (self->slots);
}

void
gocl_tensor_replay_unref (GoclTensorReplay *replay)
{
  g_atomic_rc_box_release_full (replay, clear_replay);
}

/* The rounds write an output to the run's memory and to the recording's in turn, such that the last
 * round writes the run's. */
static cl_mem
get_handle (Run *self, guint slot, guint64 round)
{
  GoclTensorReplay *replay = self->replay;

  if (slot < replay->n_inputs && round > 0 && slot < replay->n_outputs)
    return get_handle (self, replay->n_inputs + slot, round - 1);
  if (slot < replay->n_inputs ||
      (slot < replay->n_inputs + replay->n_outputs && (self->n_rounds - round) % 2 == 1))
    return self->given[slot]->handle;
  return ((GoclMemory *) replay->memories->pdata[slot])->handle;
}

static gboolean
enqueue_step (Run *self, guint64 position, cl_command_queue queue, cl_event *event, GError **error)
{
  GoclTensorReplay *replay = self->replay;
  GoclStep *step = replay->steps->pdata[position % replay->steps->len];
  const guint *slots = replay->slots->pdata[position % replay->steps->len];
  cl_mem *handles = g_newa (cl_mem, step->n_memories);

  for (guint i = 0; i < step->n_memories; i++)
    handles[i] = get_handle (self, slots[i], position / replay->steps->len);
  return step->enqueue (step, queue, handles, event, error);
}

static gboolean
enqueue_run (GoclCommand *command, cl_command_queue queue, cl_event *event, GError **error)
{
  Run *self = (Run *) command;
  guint64 end = command->first_step + command->step_count;

  for (; self->n_enqueued < end; self->n_enqueued++)
    if (!enqueue_step (self, self->n_enqueued, queue, self->n_enqueued + 1 == end ? event : NULL,
                       error))
      {
        /* Earlier steps may be running, on memory that is about to be given to others. */
        clFinish (queue);
        return FALSE;
      }
  return TRUE;
}

static void
clear_run (GoclCommand *command)
{
  Run *self = (Run *) command;

  g_clear_pointer (&self->given, g_free);
  g_clear_pointer (&self->replay, gocl_tensor_replay_unref);
}

static const GoclCommandClass run_class = {
  .instance_size = sizeof (Run),
  .noun = "tensor graph",
  .category = "tensor",
  .enqueue = enqueue_run,
  .clear = clear_run,
};

void
gocl_tensor_replay_issue (GoclTensorReplay *replay,
                          GoclScope *scope,
                          GoclStorage *const *inputs,
                          GoclStorage *const *outputs,
                          guint n_rounds)
{
  guint n_given = replay->n_inputs + replay->n_outputs;
  g_autoptr (GPtrArray) waits = NULL;
  g_autoptr (GoclCommand) command = NULL;
  Run *self;

  if (scope->error != NULL || replay->steps->len == 0)
    return;

  self = gocl_command_new (&run_class, replay->memories->len + replay->n_outputs);
  self->replay = g_atomic_rc_box_acquire (replay);
  self->n_rounds = n_rounds;
  self->given = g_new (GoclMemory *, n_given);
  command = &self->command;
  gocl_command_set_worker (command, replay->device->worker);
  command->flags = GOCL_COMMAND_ALLOCATES_EARLY | GOCL_COMMAND_MAKES_VALUE |
                   (replay->blocks ? GOCL_COMMAND_BLOCKS : GOCL_COMMAND_STAYS_ON_DEVICE);
  command->cost = &replay->cost;
  command->size = replay->size * n_rounds;
  command->n_steps = (guint64) replay->steps->len * n_rounds;

  waits = g_ptr_array_new ();
  g_ptr_array_extend (waits, replay->waits, NULL, NULL);
  for (guint i = 0; i < replay->n_inputs; i++)
    {
      gocl_command_add_access (command, self->given[i] = inputs[i]->memory, GOCL_ACCESS_READ);
      if (gocl_storage_get_producer (inputs[i]) != NULL)
        g_ptr_array_add (waits, inputs[i]->producer);
    }
  for (guint i = 0; i < replay->n_outputs; i++)
    gocl_command_add_pooled_output (command,
                                    self->given[replay->n_inputs + i] = outputs[i]->memory);
  for (guint slot = n_rounds > 1 ? replay->n_inputs : n_given; slot < replay->memories->len; slot++)
    gocl_command_add_access (command, replay->memories->pdata[slot],
                             g_array_index (replay->modes, GoclAccessMode, slot));

  if (gocl_scheduler_submit (command, (GoclCommand **) waits->pdata, waits->len,
                             GOCL_SUBMIT_DEFAULT, &scope->error))
    for (guint i = 0; i < replay->n_outputs; i++)
      gocl_storage_set_producer (outputs[i], command);
}
