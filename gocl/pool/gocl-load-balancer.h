/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Decides which device takes the next job of a batch, from how long each has needed so far. A slow
 * device gets a job only if that will not delay the whole batch. All times are monotonic. */

#pragma once

#include <glib.h>

/* The load of one device. Initialize it with zeros. */
typedef struct
{
  gboolean is_out;
  guint n_running;
  guint n_done;
  gint64 since;    /* when it last finished a job, or ceased to be idle */
  gdouble per_job; /* in microseconds; 0 until it is known */
} GoclDeviceLoad;

void gocl_load_balancer_start (GoclDeviceLoad *load, gint64 now);
void gocl_load_balancer_finish (GoclDeviceLoad *load, gint64 now);

/* Returns the index of a device that runs fewer than @depth jobs, or -1 to wait for a job to end.
 * @horizon is how many jobs, including this one, can start before its result is needed. With nothing
 * running, a device is always chosen unless all are out. */
gint gocl_load_balancer_choose (const GoclDeviceLoad *loads,
                                guint n,
                                guint depth,
                                guint horizon,
                                gint64 now);
