/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* How long the commands of one kind take, such as the launches of one kernel. A worker measures this,
 * and uses it to limit the work that the driver holds, since that work cannot be withdrawn. */

#pragma once

#include "gocl/engine/gocl-engine-types.h"

#include <glib.h>

/* The work that a worker hands to the driver in advance, in microseconds. A command that is expected
 * to take this long, or that has not been measured, is called long. */
#define GOCL_LONG_TIME 8000.0

/* Zero it to begin. It must outlive the commands that point to it. The engine lock guards it. */
typedef struct
{
  const GoclDeviceState *device; /* where it was measured; only compared */
  gint64 measured_at;
  gdouble time; /* in microseconds */
  gdouble size; /* the units of work that took that time */
  guint64 key;
  guint n_short_keys; /* how many keys in a row have been short */
} GoclCost;

/* The microseconds that @size units of the work of @command are expected to take, or a negative number
 * if no recent measurement applies to it. */
gdouble gocl_cost_estimate_locked (const GoclCommand *command, gdouble size, gint64 now);

/* Records that @size units of the work of @command, which has a cost, took @time microseconds. */
void gocl_cost_record_locked (const GoclCommand *command, gdouble size, gdouble time, gint64 now);
