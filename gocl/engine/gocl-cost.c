/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/engine/gocl-cost.h"

#include "gocl/engine/gocl-worker.h"

/* A kernel's time may depend on its data, so a measurement counts only while the same work goes on. */
#define MEASUREMENT_LIFE (50 * G_TIME_SPAN_MILLISECOND)

/* A measurement applies to other keys once this many changes of the key have made no command long. */
#define MIN_SHORT_KEYS 4

/* What is assumed of a command without a cost, whose size is in bytes. */
#define BYTES_PER_MICROSECOND 4000.0
#define MIN_TIME 1.0

static gboolean
is_current (const GoclCommand *command, gint64 now)
{
  const GoclCost *cost = command->cost;

  return cost->device == command->worker->device && now - cost->measured_at <= MEASUREMENT_LIFE;
}

gdouble
gocl_cost_estimate_locked (const GoclCommand *command, gdouble size, gint64 now)
{
  const GoclCost *cost = command->cost;

  if (cost == NULL)
    return MIN_TIME + size / BYTES_PER_MICROSECOND;
  if (!is_current (command, now) ||
      (cost->key != command->cost_key && cost->n_short_keys < MIN_SHORT_KEYS))
    return -1;
  return MAX (cost->time * MAX (size, 1) / cost->size, MIN_TIME);
}

void
gocl_cost_record_locked (const GoclCommand *command, gdouble size, gdouble time, gint64 now)
{
  GoclCost *cost = command->cost;
  gboolean was_current = is_current (command, now);

  if (!was_current || time >= GOCL_LONG_TIME)
    cost->n_short_keys = 0;
  else if (cost->key != command->cost_key && cost->n_short_keys < MIN_SHORT_KEYS)
    cost->n_short_keys++;

  /* The time of a small command is mostly overhead, so the measurement of a larger one is kept. */
  if (was_current && MAX (size, 1) < cost->size && time <= cost->time &&
      (cost->key == command->cost_key || cost->n_short_keys == MIN_SHORT_KEYS))
    return;

  cost->device = command->worker->device;
  cost->measured_at = now;
  cost->time = time;
  cost->size = MAX (size, 1);
  cost->key = command->cost_key;
}
