/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/engine/gocl-host-job.h"

#include "gocl/engine/gocl-scheduler.h"
#include "gocl/util/gocl-lock.h"
#include "gocl/util/gocl-shutdown.h"
#include "gocl/util/gocl-thread-pool.h"

#define MAX_THREADS 4

typedef struct
{
  GoclCommand command;
  GoclHostJobFunc func;
  gpointer data;
  GDestroyNotify data_free;
} Job;

static gboolean
run_job (GoclCommand *command, GError **error)
{
  Job *job = (Job *) command;

  command->result = job->func (job->data, error);
  return command->result != NULL;
}

static void
clear_job (GoclCommand *command)
{
  Job *job = (Job *) command;

  if (job->data_free != NULL)
    job->data_free (job->data);
}

static const GoclCommandClass job_class = {
  .instance_size = sizeof (Job),
  .noun = "operation",
  .run_on_host = run_job,
  .clear = clear_job,
};

GoclCommand *
gocl_host_job_new (GoclHostJobFunc func,
                   gpointer data,
                   GDestroyNotify data_free,
                   GDestroyNotify result_free)
{
  Job *job = gocl_command_new (&job_class, 0);

  job->func = func;
  job->data = data;
  job->data_free = data_free;
  job->command.result_free = result_free;
  return &job->command;
}

/* With an @error, which it takes, the job fails instead of running. */
static void
finish_and_unlock (GoclCommand *command, GError *error)
{
  gboolean may_run;

  gocl_shutdown_hold (GOCL_WORK_JOB);
  may_run = gocl_scheduler_start_locked (command);
  gocl_unlock ();

  if (may_run && error == NULL)
    command->klass->run_on_host (command, &error);
  gocl_command_clear (command);

  gocl_lock ();
  gocl_scheduler_finish_locked (command, error);
  gocl_unlock ();
  gocl_shutdown_release (GOCL_WORK_JOB);
}

void
gocl_host_job_execute_and_unlock (GoclCommand *command)
{
  finish_and_unlock (command, NULL);
}

static void
finish_pushed (GoclCommand *command, GError *error)
{
  gocl_lock ();
  finish_and_unlock (command, error);
  gocl_shutdown_release (GOCL_WORK_JOB);
}

static void
run_in_pool (gpointer command)
{
  finish_pushed (command, NULL);
}

static void
push (gpointer command)
{
  static GoclThreadPool pool = { .name = "gocl-job",
                                 .func = run_in_pool,
                                 .max_threads = MAX_THREADS };
  GError *error = NULL;

  if (!gocl_thread_pool_push (&pool, command, &error))
    finish_pushed (command, error);
}

void
gocl_host_job_push_locked (GoclCommand *command)
{
  gocl_shutdown_hold (GOCL_WORK_JOB);
  gocl_after_unlock (push, command);
}
