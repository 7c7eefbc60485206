/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Commands that are long calls on the host: builds, contexts, files. They have threads of their
 * own, so that they never fill the pool that GIO shares with the whole process. */

#pragma once

#include "gocl/engine/gocl-command.h"

/* Returns the command's result, or NULL and an error. It runs on a job thread, or on the thread of
 * a _sync caller, and must not wait for another job with a cancellable. */
typedef gpointer (*GoclHostJobFunc) (gpointer data, GError **error);

/* @data_free and @result_free may be NULL. */
GoclCommand *gocl_host_job_new (GoclHostJobFunc func,
                                gpointer data,
                                GDestroyNotify data_free,
                                GDestroyNotify result_free);

/* For gocl-scheduler.c. */
void gocl_host_job_push_locked (GoclCommand *command);
void gocl_host_job_execute_and_unlock (GoclCommand *command);
