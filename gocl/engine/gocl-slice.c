/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/engine/gocl-slice.h"

#include "gocl/engine/gocl-scheduler.h"
#include "gocl/engine/gocl-worker.h"

/* Two slices are in flight, so that the device is never idle. */
#define SLICE_TIME (GOCL_LONG_TIME / 2)

/* The steps of a command may differ in cost, so a slice is at most this many times the last measured. */
#define MAX_GROWTH 4

static const gchar *
get_slice_name (GoclCommand *slice)
{
  const GoclCommandClass *klass = slice->whole->klass;

  return klass->get_name != NULL ? klass->get_name (slice->whole) : klass->noun;
}

static const GoclCommandClass slice_class = {
  .instance_size = sizeof (GoclCommand),
  .noun = "slice of",
  .category = "kernel",
  .get_name = get_slice_name,
};

gdouble
gocl_slice_plan_locked (GoclCommand *command, gint64 now)
{
  gdouble step_size = (gdouble) MAX (command->size, 1) / (gdouble) command->n_steps;
  gdouble count = 1;

  if (gocl_cost_estimate_locked (command, step_size, now) >= 0)
    {
      const GoclCost *cost = command->cost;

      count = MIN (SLICE_TIME / MAX (cost->time, 1), MAX_GROWTH) * cost->size / step_size;
    }

  command->step_count =
      MIN ((guint64) CLAMP (count, 1, G_MAXUINT32), command->n_steps - command->first_step);
  return step_size * (gdouble) command->step_count;
}

GoclCommand *
gocl_slice_new (GoclCommand *command)
{
  GoclCommand *slice = gocl_command_new (&slice_class, 0);

  gocl_command_set_worker (slice, command->worker);
  slice->whole = command;
  slice->cost = command->cost;
  slice->cost_key = command->cost_key;
  slice->size = (guint64) command->size_in_flight;
  slice->size_in_flight = command->size_in_flight;
  slice->expected_time = command->expected_time;
  slice->step_count = command->step_count;
  slice->issued_at = command->issued_at;
  slice->enqueued_at = command->enqueued_at;
  slice->event = g_steal_pointer (&command->event);
  slice->parts = g_steal_pointer (&command->parts);

  command->first_step += command->step_count;
  return slice;
}

void
gocl_slice_finish_locked (GoclCommand *slice, GError *error)
{
  GoclCommand *command = slice->whole;

  if (error != NULL)
    gocl_scheduler_fail_locked (command, error);
  else
    command->n_steps_done += slice->step_count;
  gocl_command_unref_locked (slice);
}

gdouble
gocl_slice_get_progress_locked (GoclCommand *command)
{
  if (command->outcome == GOCL_OUTCOME_SUCCEEDED)
    return 1;
  return command->n_steps > 0 ? (gdouble) command->n_steps_done / (gdouble) command->n_steps : 0;
}
