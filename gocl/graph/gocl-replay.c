/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/graph/gocl-replay.h"

#include "gocl/engine/gocl-memory.h"
#include "gocl/engine/gocl-scheduler.h"

/* The flags that a replay has if any of its steps has them. */
#define FLAGS_OF_ANY (GOCL_COMMAND_BLOCKS | GOCL_COMMAND_BORROWS_HOST)

/* The flags that it has only if all of them do. */
#define FLAGS_OF_ALL                                                                               \
  (GOCL_COMMAND_STAYS_ON_DEVICE | GOCL_COMMAND_ALLOCATES_EARLY | GOCL_COMMAND_MAKES_VALUE)

typedef struct
{
  GoclCommand command;
  GPtrArray *steps;
  guint round_length;
  GoclCost *cost;

  /* The worker tries a part again after it has freed memory, and no step may then run twice. */
  guint64 n_enqueued;
  guint next; /* in the steps */
} Replay;

/* A step of several OpenCL commands has kept the events that a node or the timeline needs. */
static void
take_parts (Replay *self, GoclCommand *step)
{
  g_autoptr (GArray) parts = g_steal_pointer (&step->parts);

  for (guint i = 0; i < parts->len; i++)
    {
      cl_event *event = &g_array_index (parts, cl_event, i);
      cl_event *part = *event != NULL ? gocl_command_add_part (&self->command) : NULL;

      if (part != NULL)
        *part = g_steal_pointer (event);
    }
}

/* An event adds a third to the cost of a small launch. So only the last step gives one, unless a
 * node or the timeline needs more. */
static gboolean
enqueue_step (Replay *self,
              GoclCommand *step,
              cl_command_queue queue,
              cl_event *last_event,
              GError **error)
{
  cl_event *part = last_event == NULL ? gocl_command_add_part (&self->command) : NULL;
  gboolean ok = step->klass->enqueue (step, queue, part != NULL ? part : last_event, error);

  /* A step with nothing to do gives no event. */
  if (part != NULL && *part == NULL)
    {
      g_array_set_size (self->command.parts, self->command.parts->len - 1);
      if (self->command.parts->len == 0)
        g_clear_pointer (&self->command.parts, g_array_unref);
    }
  if (G_UNLIKELY (step->parts != NULL))
    take_parts (self, step);
  return ok;
}

static gboolean
enqueue_steps (Replay *self, cl_command_queue queue, cl_event *event, GError **error)
{
  guint64 end = self->command.first_step + self->command.step_count;
  guint loop_start = self->round_length % self->steps->len;

  for (; self->n_enqueued < end; self->n_enqueued++)
    {
      if (!enqueue_step (self, self->steps->pdata[self->next], queue,
                         self->n_enqueued + 1 == end ? event : NULL, error))
        {
          g_prefix_error (error, "Step %u of the graph: ", self->next % self->round_length);
          return FALSE;
        }
      self->next = self->next + 1 < self->steps->len ? self->next + 1 : loop_start;
    }

  /* The last step may have had nothing to do. */
  return *event != NULL || gocl_cl_check (clEnqueueMarkerWithWaitList (queue, 0, NULL, event),
                                          error, "mark the end of a graph");
}

static gboolean
enqueue_replay (GoclCommand *command, cl_command_queue queue, cl_event *event, GError **error)
{
  if (enqueue_steps ((Replay *) command, queue, event, error))
    return TRUE;

  /* The steps before the failure have no event, and use memory that is about to be released. */
  clFinish (queue);
  return FALSE;
}

static void
clear_replay (GoclCommand *command)
{
  g_ptr_array_unref (((Replay *) command)->steps);
  g_atomic_rc_box_release (((Replay *) command)->cost);
}

static const GoclCommandClass replay_class = {
  .instance_size = sizeof (Replay),
  .noun = "graph",
  .enqueue = enqueue_replay,
  .clear = clear_replay,
};

/* Memory that is overwritten before it is read needs no content from before the replay. */
static GoclAccessMode
combine_modes (GoclAccessMode earlier, GoclAccessMode later)
{
  if (earlier == later || earlier == GOCL_ACCESS_WRITE_DISCARD)
    return earlier;
  if (earlier == GOCL_ACCESS_WRITE_PARTIAL && later == GOCL_ACCESS_WRITE_DISCARD)
    return later;
  return GOCL_ACCESS_READ_WRITE;
}

/* @accesses maps each memory to its access in @command. */
static void
add_accesses (GoclCommand *command, GHashTable *accesses, const GoclCommand *step)
{
  /* Within one step the order is not known, so what it overwrites counts last. */
  for (guint discards = 0; discards < 2; discards++)
    for (guint i = 0; i < step->n_accesses; i++)
      {
        const GoclAccess *access = &step->accesses[i];
        GoclAccess *known;

        if ((access->mode == GOCL_ACCESS_WRITE_DISCARD) != discards)
          continue;
        known = g_hash_table_lookup (accesses, access->memory);
        if (known != NULL)
          known->mode = combine_modes (known->mode, access->mode);
        else
          {
            g_hash_table_insert (accesses, access->memory, &command->accesses[command->n_accesses]);
            gocl_command_add_access (command, access->memory, access->mode);
          }
      }
}

static GoclCommand *
join_prerequisites (GPtrArray *steps)
{
  g_autoptr (GPtrArray) wait = NULL;
  GoclCommand *join;

  for (guint i = 0; i < steps->len; i++)
    {
      GoclCommand *step = steps->pdata[i];

      if (step->prerequisite == NULL)
        continue;
      if (wait == NULL)
        wait = g_ptr_array_new ();
      g_ptr_array_add (wait, step->prerequisite);
    }
  if (wait == NULL)
    return NULL;

  join = gocl_command_new_join ();
  gocl_scheduler_submit (join, (GoclCommand **) wait->pdata, wait->len, GOCL_SUBMIT_KEEP_ERROR,
                         NULL);
  return join;
}

GoclCommand *
gocl_replay_new (GoclWorker *worker,
                 GPtrArray *steps,
                 guint round_length,
                 guint repeat,
                 GoclCost *cost)
{
  g_autoptr (GHashTable) accesses = NULL;
  guint max_accesses = 0;
  GoclCommand *command;
  Replay *self;

  if (steps->len == 0 || repeat == 0)
    {
      g_ptr_array_unref (steps);
      return gocl_command_new_join ();
    }

  for (guint i = 0; i < steps->len; i++)
    max_accesses += ((GoclCommand *) steps->pdata[i])->n_accesses;
  self = gocl_command_new (&replay_class, max_accesses);
  self->steps = steps;
  self->round_length = round_length;
  self->cost = g_atomic_rc_box_acquire (cost);

  command = &self->command;
  command->cost = cost;
  command->size = command->n_steps = (guint64) round_length * repeat;
  command->prerequisite = join_prerequisites (steps);
  gocl_command_set_worker (command, worker);

  accesses = g_hash_table_new (NULL, NULL);
  command->flags = FLAGS_OF_ALL;
  for (guint i = 0; i < steps->len; i++)
    {
      const GoclCommand *step = steps->pdata[i];

      add_accesses (command, accesses, step);
      command->cost_key = command->cost_key * 1000003 + step->cost_key + step->size;
      command->flags |= step->flags & FLAGS_OF_ANY;
      command->flags &= step->flags | ~FLAGS_OF_ALL;
    }

  /* Nothing reads a value whose command was cancelled. */
  if (steps->len > 1 && !(command->flags & GOCL_COMMAND_MAKES_VALUE))
    command->flags |= GOCL_COMMAND_MAY_STOP_EARLY;
  return command;
}
