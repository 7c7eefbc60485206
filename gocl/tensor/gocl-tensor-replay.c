/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/tensor/gocl-tensor-replay.h"

#include "gocl/engine/gocl-scheduler.h"
#include "gocl/graph/gocl-replay.h"

/* The first round reads the inputs. Later ones use two sets of outputs in turn. */
#define MAX_DISTINCT_ROUNDS 3u

struct _GoclTensorReplay
{
  GoclDeviceState *device;
  GPtrArray *steps;
  GPtrArray *waits;
  GPtrArray *inputs; /* GoclStorage, which a run replaces with its own */
  GPtrArray *outputs;
  GoclCost *cost; /* a GAtomicRcBox, as runs outlive the replay */
};

typedef struct
{
  GoclTensorReplay *replay;
  GoclStorage *const *inputs;
  GoclStorage *const *outputs;
  guint n_rounds;
} Run;

GoclTensorReplay *
gocl_tensor_replay_new (GoclRecording *recording, GPtrArray *inputs, GPtrArray *outputs)
{
  GoclTensorReplay *self = g_new (GoclTensorReplay, 1);

  *self = (GoclTensorReplay){ .device = recording->device,
                              .steps = g_steal_pointer (&recording->steps),
                              .waits = g_steal_pointer (&recording->waits),
                              .inputs = inputs,
                              .outputs = outputs,
                              .cost = g_atomic_rc_box_new0 (GoclCost) };
  return self;
}

void
gocl_tensor_replay_free (GoclTensorReplay *self)
{
  g_ptr_array_unref (self->steps);
  g_ptr_array_unref (self->waits);
  g_ptr_array_unref (self->inputs);
  g_ptr_array_unref (self->outputs);
  g_atomic_rc_box_release (self->cost);
  g_free (self);
}

static gboolean
has_memory (gconstpointer storage, gconstpointer memory)
{
  return ((const GoclStorage *) storage)->memory == memory;
}

/* The rounds write an output to the run's memory and to the recording's in turn, such that the last
 * round writes the run's. */
static GoclMemory *
get_output (const Run *run, guint index, guint round)
{
  GoclStorage *own = run->replay->outputs->pdata[index];

  return ((run->n_rounds - round) % 2 == 1 ? run->outputs[index] : own)->memory;
}

static GoclMemory *
substitute (const Run *run, GoclMemory *recorded, guint round)
{
  GoclTensorReplay *replay = run->replay;
  guint index;

  if (g_ptr_array_find_with_equal_func (replay->outputs, recorded, has_memory, &index))
    return get_output (run, index, round);
  if (!g_ptr_array_find_with_equal_func (replay->inputs, recorded, has_memory, &index))
    return recorded;
  return round > 0 && index < replay->outputs->len ? get_output (run, index, round - 1)
                                                   : run->inputs[index]->memory;
}

static GoclCommand *
bind_step (const Run *run, GoclCommand *recorded, guint round)
{
  GoclMemory **memories = g_newa (GoclMemory *, recorded->n_accesses);

  for (guint i = 0; i < recorded->n_accesses; i++)
    memories[i] = substitute (run, recorded->accesses[i].memory, round);
  return gocl_step_rebind (recorded, memories);
}

void
gocl_tensor_replay_issue (GoclTensorReplay *self,
                          GoclScope *scope,
                          GoclStorage *const *inputs,
                          GoclStorage *const *outputs,
                          guint n_rounds)
{
  const Run run = { self, inputs, outputs, n_rounds };
  g_autoptr (GoclCommand) command = NULL;
  g_autoptr (GPtrArray) waits = NULL;
  GPtrArray *steps;

  if (scope->error != NULL || self->steps->len == 0)
    return;

  steps = g_ptr_array_new_with_free_func ((GDestroyNotify) gocl_command_unref);
  for (guint round = 0; round < MIN (n_rounds, MAX_DISTINCT_ROUNDS); round++)
    for (guint i = 0; i < self->steps->len; i++)
      g_ptr_array_add (steps, bind_step (&run, self->steps->pdata[i], round));
  command = gocl_replay_new (self->device->worker, steps, self->steps->len, n_rounds, self->cost);
  for (guint i = 0; i < self->outputs->len; i++)
    gocl_command_reserve_output (command, outputs[i]->memory);

  waits = g_ptr_array_new ();
  g_ptr_array_extend (waits, self->waits, NULL, NULL);
  for (guint i = 0; i < self->inputs->len; i++)
    if (gocl_storage_get_producer (inputs[i]) != NULL)
      g_ptr_array_add (waits, inputs[i]->producer);

  if (gocl_scheduler_submit (command, (GoclCommand **) waits->pdata, waits->len,
                             GOCL_SUBMIT_DEFAULT, &scope->error))
    for (guint i = 0; i < self->outputs->len; i++)
      gocl_storage_set_producer (outputs[i], command);
}
