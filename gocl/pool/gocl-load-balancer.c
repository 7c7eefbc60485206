/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/pool/gocl-load-balancer.h"

/* The newest job has at least this share in the estimate. */
#define MEMORY 8

/* A device that has been passed over for the time of this many of its jobs is measured again. */
#define RETRY_AFTER 16

void
gocl_pace_start (GoclPace *pace, gint64 now)
{
  if (pace->n_running++ == 0)
    pace->since = now;
}

void
gocl_pace_finish (GoclPace *pace, gint64 now)
{
  gdouble taken = (gdouble) MAX (now - pace->since, 1);

  /* The first job pays for compiling, and says nothing of the rest. */
  if (pace->n_done > 0)
    pace->per_job += (taken - pace->per_job) / MIN (pace->n_done, MEMORY);
  pace->n_done++;
  pace->n_running--;
  pace->since = now;
}

/* The time until it has done what it has. Jobs that share a device may all end together. */
static gdouble
get_backlog (const GoclPace *pace, gint64 now)
{
  return MAX (pace->n_running * pace->per_job - (gdouble) (now - pace->since), 0);
}

/* How many new jobs all devices would finish in clearly less than @time. */
static gdouble
count_sooner (const GoclPace *paces, guint n, gdouble time, gint64 now)
{
  gdouble count = 0;

  for (guint i = 0; i < n; i++)
    {
      gdouble spare = time - get_backlog (&paces[i], now) - 0.5;

      if (!paces[i].is_out && paces[i].per_job > 0 && spare > 0)
        count += (gdouble) (guint64) (spare / paces[i].per_job);
    }
  return count;
}

gint
gocl_pace_choose (const GoclPace *paces, guint n, guint depth, guint horizon, gint64 now)
{
  gdouble soonest = G_MAXDOUBLE;
  gint best = -1;

  for (guint i = 0; i < n; i++)
    {
      const GoclPace *pace = &paces[i];
      gdouble end = get_backlog (pace, now) + pace->per_job;
      gboolean is_unknown =
          pace->per_job == 0 ||
          (pace->n_running == 0 && (gdouble) (now - pace->since) > RETRY_AFTER * pace->per_job);

      /* One of unknown speed gets one job at a time. */
      if (pace->is_out || pace->n_running >= (is_unknown ? 1 : depth))
        continue;
      if (is_unknown)
        return (gint) i;
      if (end < soonest)
        {
          soonest = end;
          best = (gint) i;
        }
    }
  return best >= 0 && count_sooner (paces, n, soonest, now) < horizon ? best : -1;
}
