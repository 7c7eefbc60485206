/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A build, compile or link of a GoclProgram as one job, whose result the program then adopts. */

#pragma once

#include "gocl/api/program/gocl-program-private.h"
#include "gocl/engine/gocl-command.h"

/* Fails if @self was made from nothing, or a device is not of its context. */
GoclBuildRequest *gocl_program_new_build_request (GoclProgram *self,
                                                  GoclDevice **devices,
                                                  gsize n_devices,
                                                  const gchar *options,
                                                  GError **error);

GoclCommand *gocl_program_job_new (GoclProgram *self, GoclBuildRequest *request);
GoclCommand *gocl_program_job_new_build (GoclProgram *self,
                                         GoclDevice **devices,
                                         gsize n_devices,
                                         const gchar *options);

/* The async, finish and sync forms of running a job. They take @job. @linked, which may be NULL, gets the job's program. */
void gocl_program_job_start_named (GoclCommand *job,
                                   gpointer source,
                                   gpointer tag,
                                   const gchar *name,
                                   GCancellable *cancellable,
                                   GAsyncReadyCallback callback,
                                   gpointer user_data);
#define gocl_program_job_start(command, source, tag, ...)                                          \
  gocl_program_job_start_named (command, source, tag, G_STRFUNC, __VA_ARGS__)
gboolean gocl_program_job_run_sync (GoclCommand *job,
                                    GCancellable *cancellable,
                                    GoclProgram **linked,
                                    GError **error);
gboolean gocl_program_job_finish (gpointer source,
                                  gpointer tag,
                                  GAsyncResult *result,
                                  GoclProgram **linked,
                                  GError **error);
