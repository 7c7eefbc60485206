/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* One run of a GoclDevicePool: which job goes where, what becomes of a lost device's jobs, and the
 * order of results. It lives in the main context that started it. */

#pragma once

#include "gocl/gocl-pool-job.h"

/* The callbacks get the task's source object. */
typedef struct
{
  GPtrArray *devices;
  guint n_jobs;
  guint depth;
  guint window;
  void (*start) (gpointer source, GoclPoolJob *job);
  void (*deliver) (gpointer source, guint index, GBytes *bytes);
  void (*advance) (gpointer source, guint n_done, guint n_jobs);
  void (*end) (gpointer source); /* just before the task returns */
} GoclPoolRunPlan;

/* Calls nothing before it returns. @task, which it takes, returns a boolean. */
void gocl_pool_run_start (const GoclPoolRunPlan *plan, GTask *task);
