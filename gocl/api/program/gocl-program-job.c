/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/api/program/gocl-program-job.h"

#include "gocl/api/core/gocl-error-private.h"
#include "gocl/engine/gocl-device-loss.h"
#include "gocl/engine/gocl-host-job.h"
#include "gocl/engine/gocl-task.h"
#include "gocl/program/gocl-binary.h"
#include "gocl/program/gocl-compiler.h"

/* The data of a build's job, and its result too, since a failed build has a log. */
typedef struct
{
  GoclProgram *program;
  GoclBuildRequest *request;
  GoclTranslationUnit *unit;
  GoclBuild *build;
  gchar *log;
  GError *error;
} Attempt;

static Attempt *
new_attempt (GoclProgram *program, GoclBuildRequest *request)
{
  Attempt *attempt = g_atomic_rc_box_new0 (Attempt);

  attempt->program = g_object_ref (program);
  attempt->request = gocl_build_request_ref (request);
  return attempt;
}

static void
clear_attempt (gpointer data)
{
  Attempt *attempt = data;

  g_clear_pointer (&attempt->build, gocl_build_unref);
  g_clear_pointer (&attempt->unit, gocl_translation_unit_unref);
  g_clear_pointer (&attempt->request, gocl_build_request_unref);
  g_clear_error (&attempt->error);
  g_object_unref (attempt->program);
  g_free (attempt->log);
}

static void
unref_attempt (gpointer attempt)
{
  g_atomic_rc_box_release_full (attempt, clear_attempt);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Attempt, unref_attempt)

GoclTranslationUnit *
gocl_program_expand (GoclProgram *self, GoclBuildRequest *request, GError **error)
{
  GoclUnitInput input = { self->source,     request->options,
                          self->file,       (const gchar *const *) self->paths,
                          request->headers, request->directory };
  GError *cause = NULL;
  GoclTranslationUnit *unit = gocl_translation_unit_new (&input, &cause);

  if (unit == NULL)
    gocl_compiler_take_source_error (cause, error);
  return unit;
}

static GoclBuild *
call_compiler (Attempt *attempt, gchar **log, GError **error)
{
  GoclProgram *self = attempt->program;
  GoclBuildRequest *request = attempt->request;

  if (self->spirv != NULL)
    return gocl_compiler_build_spirv (request->devices, self->spirv,
                                      request->is_compile ? CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT
                                                          : CL_PROGRAM_BINARY_TYPE_EXECUTABLE,
                                      request->options, log, error);
  if (self->binary != NULL)
    return gocl_binary_load (request->devices, self->binary, error);
  if (self->built_in_kernels != NULL)
    return gocl_compiler_get_built_in (request->devices,
                                       (const gchar *const *) self->built_in_kernels, log, error);
  if (self->objects != NULL)
    return gocl_compiler_link (request->devices, self->objects, request->options, log, error);
  if (request->is_compile)
    return gocl_compiler_compile (request->devices, attempt->unit, log, error);
  return gocl_compiler_build (request->devices, attempt->unit, g_atomic_int_get (&self->use_cache),
                              log, error);
}

static void
make_build (Attempt *attempt)
{
  GoclDeviceState *device = attempt->request->devices->pdata[0];

  if (attempt->program->source != NULL && attempt->unit == NULL &&
      (attempt->unit = gocl_program_expand (attempt->program, attempt->request, &attempt->error)) ==
          NULL)
    return;
  attempt->build = call_compiler (attempt, &attempt->log, &attempt->error);
  if (attempt->build == NULL)
    gocl_device_loss_explain_any (device->context, &attempt->error);
}

static gpointer
build_in_thread (gpointer data, GError **error G_GNUC_UNUSED)
{
  Attempt *attempt = data;

  make_build (attempt);
  return g_atomic_rc_box_acquire (attempt);
}

/* This is done where the build is reported, so that a callback sees its own build. */
static gboolean
adopt (Attempt *attempt, GError **error)
{
  GoclProgram *self = attempt->program;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  g_clear_pointer (&self->request, gocl_build_request_unref);
  g_clear_pointer (&self->unit, gocl_translation_unit_unref);
  g_free (self->log);
  self->request = g_steal_pointer (&attempt->request);
  self->unit = g_steal_pointer (&attempt->unit);
  self->log = g_steal_pointer (&attempt->log);
  if (attempt->build == NULL)
    {
      g_propagate_error (error, g_steal_pointer (&attempt->error));
      return FALSE;
    }

  g_clear_pointer (&self->build, gocl_build_unref);
  self->build = g_steal_pointer (&attempt->build);
  return TRUE;
}

gboolean
gocl_program_build_unit (GoclProgram *self,
                         GoclBuildRequest *request,
                         GoclTranslationUnit *unit,
                         GError **error)
{
  g_autoptr (Attempt) attempt = new_attempt (self, request);

  attempt->unit = gocl_translation_unit_ref (unit);
  make_build (attempt);
  return adopt (attempt, error);
}

GoclBuildRequest *
gocl_program_new_build_request (GoclProgram *self,
                                GoclDevice **devices,
                                gsize n_devices,
                                const gchar *options,
                                GError **error)
{
  if (self->source != NULL || self->binary != NULL || self->spirv != NULL ||
      self->built_in_kernels != NULL || self->objects != NULL)
    return gocl_build_request_new (self->context, devices, n_devices, options, error);
  gocl_error_not_constructed (self, "gocl_program_new", error);
  return NULL;
}

GoclCommand *
gocl_program_job_new (GoclProgram *self, GoclBuildRequest *request)
{
  return gocl_host_job_new (build_in_thread, new_attempt (self, request), unref_attempt,
                            unref_attempt);
}

GoclCommand *
gocl_program_job_new_build (GoclProgram *self,
                            GoclDevice **devices,
                            gsize n_devices,
                            const gchar *options)
{
  GError *error = NULL;
  g_autoptr (GoclBuildRequest) request =
      gocl_program_new_build_request (self, devices, n_devices, options, &error);

  return request != NULL ? gocl_program_job_new (self, request) : gocl_command_new_invalid (error);
}

static void
on_built (GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer data)
{
  g_autoptr (GTask) task = data;
  GError *error = NULL;
  GoclCommand *job = gocl_command_finish (NULL, on_built, result, &error);

  if (job != NULL && adopt (job->result, &error))
    g_task_return_pointer (task, g_object_ref (((Attempt *) job->result)->program), g_object_unref);
  else
    g_task_return_error (task, error);
}

void
gocl_program_job_start_named (GoclCommand *job,
                              gpointer source,
                              gpointer tag,
                              const gchar *name,
                              GCancellable *cancellable,
                              GAsyncReadyCallback callback,
                              gpointer user_data)
{
  GTask *task = gocl_task_new (source, tag, name, cancellable, callback, user_data);

  gocl_command_run_async (job, NULL, on_built, cancellable, on_built, task);
  gocl_command_unref (job);
}

gboolean
gocl_program_job_run_sync (GoclCommand *job,
                           GCancellable *cancellable,
                           GoclProgram **linked,
                           GError **error)
{
  gboolean is_built = gocl_command_run_sync (job, cancellable, error) && adopt (job->result, error);

  if (is_built && linked != NULL)
    *linked = g_object_ref (((Attempt *) job->result)->program);
  gocl_command_unref (job);
  return is_built;
}

gboolean
gocl_program_job_finish (gpointer source,
                         gpointer tag,
                         GAsyncResult *result,
                         GoclProgram **linked,
                         GError **error)
{
  g_autoptr (GoclProgram) program = gocl_task_claim (source, tag, result, error)
                                        ? g_task_propagate_pointer (G_TASK (result), error)
                                        : NULL;

  if (linked != NULL)
    g_set_object (linked, program);
  return program != NULL;
}
