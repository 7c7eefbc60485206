/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/pool/gocl-load-balancer.h"

/* The newest job has at least this share in the estimate. */
#define MEMORY 8

/* A device is measured again when it has had no job for as long as this many of its jobs take. */
#define RETRY_AFTER 16

void
gocl_load_balancer_start (GoclDeviceLoad *load, gint64 now)
{
  if (load->n_running++ == 0)
    load->since = now;
}

void
gocl_load_balancer_finish (GoclDeviceLoad *load, gint64 now)
{
  gdouble taken = (gdouble) MAX (now - load->since, 1);

  /* The first job pays for compiling, and says nothing of the rest. */
  if (load->n_done > 0)
    load->per_job += (taken - load->per_job) / MIN (load->n_done, MEMORY);
  load->n_done++;
  load->n_running--;
  load->since = now;
}

/* The time until a device has finished its current jobs, which may all end together. */
static gdouble
get_backlog (const GoclDeviceLoad *load, gint64 now)
{
  return MAX (load->n_running * load->per_job - (gdouble) (now - load->since), 0);
}

/* How many new jobs all devices would finish in clearly less than @time. */
static gdouble
count_sooner (const GoclDeviceLoad *loads, guint n, gdouble time, gint64 now)
{
  gdouble count = 0;

  for (guint i = 0; i < n; i++)
    {
      gdouble spare = time - get_backlog (&loads[i], now) - 0.5;

      if (!loads[i].is_out && loads[i].per_job > 0 && spare > 0)
        count += (gdouble) (guint64) (spare / loads[i].per_job);
    }
  return count;
}

gint
gocl_load_balancer_choose (const GoclDeviceLoad *loads,
                           guint n,
                           guint depth,
                           guint horizon,
                           gint64 now)
{
  gdouble soonest = G_MAXDOUBLE;
  gint best = -1;

  for (guint i = 0; i < n; i++)
    {
      const GoclDeviceLoad *load = &loads[i];
      gdouble end = get_backlog (load, now) + load->per_job;
      gboolean is_unknown =
          load->per_job == 0 ||
          (load->n_running == 0 && (gdouble) (now - load->since) > RETRY_AFTER * load->per_job);

      /* A device of unknown speed gets one job at a time. */
      if (load->is_out || load->n_running >= (is_unknown ? 1 : depth))
        continue;
      if (is_unknown)
        return (gint) i;
      if (end < soonest)
        {
          soonest = end;
          best = (gint) i;
        }
    }
  return best >= 0 && count_sooner (loads, n, soonest, now) < horizon ? best : -1;
}
