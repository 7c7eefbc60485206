/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Builds, compiles, links and saves a GoclProgram, each as one job. */

#include "gocl-program-private.h"

#include "engine/gocl-await.h"
#include "engine/gocl-job.h"
#include "gocl-binary.h"
#include "gocl-compiler.h"
#include "gocl-context-private.h"
#include "gocl-error-private.h"

/* The data of a build's job, and its result too, since a failed build has a log. */
typedef struct
{
  GoclProgram *program;
  GoclRecipe *recipe;
  GoclUnit *unit;
  GoclBuild *build;
  gchar *log;
  GError *error;
} Attempt;

static Attempt *
new_attempt (GoclProgram *program, GoclRecipe *recipe)
{
  Attempt *attempt = g_atomic_rc_box_new0 (Attempt);

  attempt->program = g_object_ref (program);
  attempt->recipe = gocl_recipe_ref (recipe);
  return attempt;
}

static void
clear_attempt (gpointer data)
{
  Attempt *attempt = data;

  g_clear_pointer (&attempt->build, gocl_build_unref);
  g_clear_pointer (&attempt->unit, gocl_unit_unref);
  g_clear_pointer (&attempt->recipe, gocl_recipe_unref);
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

GoclUnit *
gocl_program_expand (GoclProgram *self, GoclRecipe *recipe, GError **error)
{
  GoclUnitInput input = { self->source, recipe->options, self->file,
                          (const gchar *const *) self->paths, recipe->headers };
  GError *cause = NULL;
  GoclUnit *unit = gocl_unit_new (&input, &cause);

  if (unit == NULL)
    gocl_compiler_take_source_error (cause, error);
  return unit;
}

static GoclBuild *
make_build (Attempt *attempt, gchar **log, GError **error)
{
  GoclProgram *self = attempt->program;
  GoclRecipe *recipe = attempt->recipe;

  if (self->spirv != NULL)
    return gocl_compiler_build_spirv (recipe->devices, self->spirv,
                                      recipe->is_compile ? CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT
                                                         : CL_PROGRAM_BINARY_TYPE_EXECUTABLE,
                                      recipe->options, log, error);
  if (self->binary != NULL)
    return gocl_binary_load (recipe->devices, self->binary, error);
  if (self->built_in_kernels != NULL)
    return gocl_compiler_get_built_in (recipe->devices,
                                       (const gchar *const *) self->built_in_kernels, log, error);
  if (self->objects != NULL)
    return gocl_compiler_link (recipe->devices, self->objects, recipe->options, log, error);

  if (attempt->unit == NULL && (attempt->unit = gocl_program_expand (self, recipe, error)) == NULL)
    return NULL;
  if (recipe->is_compile)
    return gocl_compiler_compile (recipe->devices, attempt->unit, log, error);
  return gocl_compiler_build (recipe->devices, attempt->unit, g_atomic_int_get (&self->use_cache),
                              log, error);
}

static gpointer
build_in_thread (gpointer data, GError **error G_GNUC_UNUSED)
{
  Attempt *attempt = data;

  attempt->build = make_build (attempt, &attempt->log, &attempt->error);
  return g_atomic_rc_box_acquire (attempt);
}

/* This is done where the build is reported, so that a callback sees its own build. */
static gboolean
adopt (Attempt *attempt, GError **error)
{
  GoclProgram *self = attempt->program;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  g_clear_pointer (&self->recipe, gocl_recipe_unref);
  g_clear_pointer (&self->unit, gocl_unit_unref);
  g_free (self->log);
  self->recipe = g_steal_pointer (&attempt->recipe);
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
gocl_program_build_unit (GoclProgram *self, GoclRecipe *recipe, GoclUnit *unit, GError **error)
{
  g_autoptr (Attempt) attempt = new_attempt (self, recipe);

  attempt->unit = gocl_unit_ref (unit);
  attempt->build = make_build (attempt, &attempt->log, &attempt->error);
  return adopt (attempt, error);
}

static GoclRecipe *
new_recipe (GoclProgram *self,
            GoclDevice **devices,
            gsize n_devices,
            const gchar *options,
            GError **error)
{
  if (self->source != NULL || self->binary != NULL || self->spirv != NULL ||
      self->built_in_kernels != NULL || self->objects != NULL)
    return gocl_recipe_new (self->context, devices, n_devices, options, error);
  gocl_error_not_constructed (self, "gocl_program_new", error);
  return NULL;
}

static GoclCommand *
new_job (GoclProgram *self, GoclRecipe *recipe)
{
  return gocl_job_new (build_in_thread, new_attempt (self, recipe), unref_attempt, unref_attempt);
}

static GoclCommand *
new_build_job (GoclProgram *self, GoclDevice **devices, gsize n_devices, const gchar *options)
{
  GError *error = NULL;
  g_autoptr (GoclRecipe) recipe = new_recipe (self, devices, n_devices, options, &error);

  return recipe != NULL ? new_job (self, recipe) : gocl_command_new_mistake (error);
}

static void
copy_header (gpointer name, gpointer text, gpointer copy)
{
  g_hash_table_insert (copy, g_strdup (name != NULL ? name : ""), g_strdup (text));
}

static GoclCommand *
new_compile_job (GoclProgram *self,
                 GoclDevice **devices,
                 gsize n_devices,
                 const gchar *options,
                 GHashTable *headers)
{
  GError *error = NULL;
  g_autoptr (GoclRecipe) recipe = new_recipe (self, devices, n_devices, options, &error);

  if (recipe != NULL && self->source == NULL && self->spirv == NULL)
    gocl_invalid (&error, "Only a program made from source or SPIR-V can be compiled");
  if (error != NULL)
    return gocl_command_new_mistake (error);

  recipe->is_compile = TRUE;
  recipe->headers = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  if (headers != NULL)
    g_hash_table_foreach (headers, copy_header, recipe->headers);
  return new_job (self, recipe);
}

static GoclProgram *
new_from_objects (GoclProgram **programs, gsize n_programs, GError **error)
{
  g_autoptr (GPtrArray) objects =
      g_ptr_array_new_with_free_func ((GDestroyNotify) gocl_build_unref);
  GoclProgram *self;

  for (gsize i = 0; i < MAX (n_programs, 1); i++)
    {
      g_autoptr (GoclBuild) build = i < n_programs && GOCL_IS_PROGRAM (programs[i])
                                        ? gocl_program_ref_any_build (programs[i])
                                        : NULL;

      if (n_programs == 0)
        gocl_invalid (error, "There are no programs to link");
      else if (build == NULL || !gocl_build_is_linkable (build))
        gocl_invalid (error,
                      "Program %zu is not an object or a library: compile it, do not build it", i);
      else if (!gocl_context_equal (programs[i]->context, programs[0]->context))
        gocl_invalid (error, "Program %zu belongs to another context than the first", i);
      else
        g_ptr_array_add (objects, g_steal_pointer (&build));
      if (objects->len == i)
        return NULL;
    }

  self = gocl_program_new_empty (programs[0]->context, error);
  self->objects = g_steal_pointer (&objects);
  return self;
}

static GoclCommand *
new_link_job (GoclProgram **programs,
              gsize n_programs,
              GoclDevice **devices,
              gsize n_devices,
              const gchar *options)
{
  GError *error = NULL;
  g_autoptr (GoclProgram) self = new_from_objects (programs, n_programs, &error);

  return self != NULL ? new_build_job (self, devices, n_devices, options)
                      : gocl_command_new_mistake (error);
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

/* These take @job. @linked, which may be NULL, gets the program that it has worked on. */
static void
start (GoclCommand *job,
       gpointer source,
       gpointer tag,
       GCancellable *cancellable,
       GAsyncReadyCallback callback,
       gpointer user_data)
{
  GTask *task = g_task_new (source, cancellable, callback, user_data);

  (g_task_set_source_tag) (task, tag);
  g_task_set_check_cancellable (task, FALSE);
  gocl_command_run (job, NULL, on_built, cancellable, on_built, task);
  gocl_command_unref (job);
}

static gboolean
run (GoclCommand *job, GCancellable *cancellable, GoclProgram **linked, GError **error)
{
  gboolean is_built = gocl_command_run_sync (job, cancellable, error) && adopt (job->result, error);

  if (is_built && linked != NULL)
    *linked = g_object_ref (((Attempt *) job->result)->program);
  gocl_command_unref (job);
  return is_built;
}

static gboolean
finish (gpointer source, gpointer tag, GAsyncResult *result, GoclProgram **linked, GError **error)
{
  g_autoptr (GoclProgram) program = gocl_task_claim (source, tag, result, error)
                                        ? g_task_propagate_pointer (G_TASK (result), error)
                                        : NULL;

  if (linked != NULL)
    g_set_object (linked, program);
  return program != NULL;
}

/**
 * gocl_program_build:
 * @self: a program
 * @options: (nullable): options for the OpenCL compiler
 * @cancellable: (nullable): a #GCancellable
 * @callback: (scope async): called when the build has ended
 * @user_data: data for @callback
 *
 * Builds the program for all devices of its context, on another thread. If that fails, the error is
 * %GOCL_ERROR_BUILD_PROGRAM and holds the compiler's log.
 */
void
gocl_program_build (GoclProgram *self,
                    const gchar *options,
                    GCancellable *cancellable,
                    GAsyncReadyCallback callback,
                    gpointer user_data)
{
  g_return_if_fail (GOCL_IS_PROGRAM (self));

  start (new_build_job (self, NULL, 0, options), self, gocl_program_build, cancellable, callback,
         user_data);
}

/**
 * gocl_program_build_finish:
 * @self: a program
 * @result: the result given to the callback
 * @error: return location for an error
 *
 * Finishes gocl_program_build().
 *
 * Returns: whether the program was built
 */
gboolean
gocl_program_build_finish (GoclProgram *self, GAsyncResult *result, GError **error)
{
  return finish (self, gocl_program_build, result, NULL, error);
}

/**
 * gocl_program_build_sync_full: (rename-to gocl_program_build_sync)
 * @self: a program
 * @options: (nullable): options for the OpenCL compiler
 * @error: return location for an error
 *
 * The blocking form of gocl_program_build().
 *
 * Returns: whether the program was built
 */
gboolean
gocl_program_build_sync_full (GoclProgram *self, const gchar *options, GError **error)
{
  return gocl_program_build_for_devices_sync (self, NULL, 0, options, NULL, error);
}

/**
 * gocl_program_build_sync:
 * @self: a program
 * @options: (nullable): options for the OpenCL compiler
 *
 * Like gocl_program_build_sync_full(), with the error in gocl_error_get_last().
 *
 * Returns: whether the program was built
 */
gboolean
gocl_program_build_sync (GoclProgram *self, const gchar *options)
{
  GError *error = NULL;
  gboolean is_built = gocl_program_build_sync_full (self, options, &error);

  gocl_error_set_last (error);
  return is_built;
}

/**
 * gocl_program_build_for_devices:
 * @self: a program
 * @devices: (array length=n_devices) (nullable): some of the context's devices, or none for all
 * @n_devices: the length of @devices
 * @options: (nullable): options for the OpenCL compiler
 * @cancellable: (nullable): a #GCancellable
 * @callback: (scope async): called when the build has ended
 * @user_data: data for @callback
 *
 * Like gocl_program_build(), for some devices. Its kernels cannot be launched on the others.
 */
void
gocl_program_build_for_devices (GoclProgram *self,
                                GoclDevice **devices,
                                gsize n_devices,
                                const gchar *options,
                                GCancellable *cancellable,
                                GAsyncReadyCallback callback,
                                gpointer user_data)
{
  g_return_if_fail (GOCL_IS_PROGRAM (self));

  start (new_build_job (self, devices, n_devices, options), self, gocl_program_build_for_devices,
         cancellable, callback, user_data);
}

/**
 * gocl_program_build_for_devices_finish:
 * @self: a program
 * @result: the result given to the callback
 * @error: return location for an error
 *
 * Finishes gocl_program_build_for_devices().
 *
 * Returns: whether the program was built
 */
gboolean
gocl_program_build_for_devices_finish (GoclProgram *self, GAsyncResult *result, GError **error)
{
  return finish (self, gocl_program_build_for_devices, result, NULL, error);
}

/**
 * gocl_program_build_for_devices_sync:
 * @self: a program
 * @devices: (array length=n_devices) (nullable): some of the context's devices, or none for all
 * @n_devices: the length of @devices
 * @options: (nullable): options for the OpenCL compiler
 * @cancellable: (nullable): a #GCancellable
 * @error: return location for an error
 *
 * The blocking form of gocl_program_build_for_devices().
 *
 * Returns: whether the program was built
 */
gboolean
gocl_program_build_for_devices_sync (GoclProgram *self,
                                     GoclDevice **devices,
                                     gsize n_devices,
                                     const gchar *options,
                                     GCancellable *cancellable,
                                     GError **error)
{
  g_return_val_if_fail (GOCL_IS_PROGRAM (self), FALSE);

  return run (new_build_job (self, devices, n_devices, options), cancellable, NULL, error);
}

/**
 * gocl_program_compile:
 * @self: a program
 * @devices: (array length=n_devices) (nullable): some of the context's devices, or none for all
 * @n_devices: the length of @devices
 * @options: (nullable): options for the OpenCL compiler
 * @headers: (nullable) (element-type utf8 utf8): texts by the names that `#include` gives them
 * @cancellable: (nullable): a #GCancellable
 * @callback: (scope async): called when the compiler has ended
 * @user_data: data for @callback
 *
 * Compiles the program to an object, for gocl_program_link(). A name in @headers is found before any
 * file. Objects are not cached.
 */
void
gocl_program_compile (GoclProgram *self,
                      GoclDevice **devices,
                      gsize n_devices,
                      const gchar *options,
                      GHashTable *headers,
                      GCancellable *cancellable,
                      GAsyncReadyCallback callback,
                      gpointer user_data)
{
  g_return_if_fail (GOCL_IS_PROGRAM (self));

  start (new_compile_job (self, devices, n_devices, options, headers), self, gocl_program_compile,
         cancellable, callback, user_data);
}

/**
 * gocl_program_compile_finish:
 * @self: a program
 * @result: the result given to the callback
 * @error: return location for an error
 *
 * Finishes gocl_program_compile().
 *
 * Returns: whether the program was compiled
 */
gboolean
gocl_program_compile_finish (GoclProgram *self, GAsyncResult *result, GError **error)
{
  return finish (self, gocl_program_compile, result, NULL, error);
}

/**
 * gocl_program_compile_sync:
 * @self: a program
 * @devices: (array length=n_devices) (nullable): some of the context's devices, or none for all
 * @n_devices: the length of @devices
 * @options: (nullable): options for the OpenCL compiler
 * @headers: (nullable) (element-type utf8 utf8): texts by the names that `#include` gives them
 * @cancellable: (nullable): a #GCancellable
 * @error: return location for an error
 *
 * The blocking form of gocl_program_compile().
 *
 * Returns: whether the program was compiled
 */
gboolean
gocl_program_compile_sync (GoclProgram *self,
                           GoclDevice **devices,
                           gsize n_devices,
                           const gchar *options,
                           GHashTable *headers,
                           GCancellable *cancellable,
                           GError **error)
{
  g_return_val_if_fail (GOCL_IS_PROGRAM (self), FALSE);

  return run (new_compile_job (self, devices, n_devices, options, headers), cancellable, NULL,
              error);
}

/**
 * gocl_program_link:
 * @programs: (array length=n_programs): objects and libraries of one context
 * @n_programs: the length of @programs
 * @devices: (array length=n_devices) (nullable): some of the context's devices, or none for all
 * @n_devices: the length of @devices
 * @options: (nullable): options for the OpenCL linker
 * @cancellable: (nullable): a #GCancellable
 * @callback: (scope async): called when the linker has ended
 * @user_data: data for @callback
 *
 * Links programs into a new one, whose kernels are ready. With `-create-library` in @options it is a
 * library for further links instead.
 */
void
gocl_program_link (GoclProgram **programs,
                   gsize n_programs,
                   GoclDevice **devices,
                   gsize n_devices,
                   const gchar *options,
                   GCancellable *cancellable,
                   GAsyncReadyCallback callback,
                   gpointer user_data)
{
  start (new_link_job (programs, n_programs, devices, n_devices, options), NULL, gocl_program_link,
         cancellable, callback, user_data);
}

/**
 * gocl_program_link_finish:
 * @result: the result given to the callback
 * @error: return location for an error
 *
 * Finishes gocl_program_link().
 *
 * Returns: (transfer full): the new program, or %NULL on error
 */
GoclProgram *
gocl_program_link_finish (GAsyncResult *result, GError **error)
{
  GoclProgram *linked = NULL;

  finish (NULL, gocl_program_link, result, &linked, error);
  return linked;
}

/**
 * gocl_program_link_sync:
 * @programs: (array length=n_programs): objects and libraries of one context
 * @n_programs: the length of @programs
 * @devices: (array length=n_devices) (nullable): some of the context's devices, or none for all
 * @n_devices: the length of @devices
 * @options: (nullable): options for the OpenCL linker
 * @cancellable: (nullable): a #GCancellable
 * @error: return location for an error
 *
 * The blocking form of gocl_program_link().
 *
 * Returns: (transfer full): the new program, or %NULL on error
 */
GoclProgram *
gocl_program_link_sync (GoclProgram **programs,
                        gsize n_programs,
                        GoclDevice **devices,
                        gsize n_devices,
                        const gchar *options,
                        GCancellable *cancellable,
                        GError **error)
{
  GoclProgram *linked = NULL;

  run (new_link_job (programs, n_programs, devices, n_devices, options), cancellable, &linked,
       error);
  return linked;
}

static gpointer
save_in_thread (gpointer data, GError **error)
{
  Attempt *attempt = data;

  return gocl_binary_save (attempt->build, attempt->recipe->devices, error);
}

static GoclCommand *
new_save_job (GoclProgram *self, GoclDevice **devices, gsize n_devices)
{
  GError *error = NULL;
  g_autoptr (GoclRecipe) recipe = new_recipe (self, devices, n_devices, NULL, &error);
  g_autoptr (GoclBuild) build = gocl_program_ref_any_build (self);
  Attempt *attempt;

  if (recipe != NULL && build == NULL)
    gocl_invalid (&error, "The program is not built, so it has no binary yet");
  if (recipe == NULL || build == NULL)
    return gocl_command_new_mistake (error);

  if (n_devices == 0)
    {
      g_ptr_array_unref (recipe->devices);
      recipe->devices = g_ptr_array_ref (build->devices);
    }
  attempt = new_attempt (self, recipe);
  attempt->build = g_steal_pointer (&build);
  return gocl_job_new (save_in_thread, attempt, unref_attempt, (GDestroyNotify) g_bytes_unref);
}

/**
 * gocl_program_save_binary:
 * @self: a program
 * @devices: (array length=n_devices) (nullable): devices it is built for, or none for all
 * @n_devices: the length of @devices
 * @cancellable: (nullable): a #GCancellable
 * @callback: (scope async): called when the bytes are ready
 * @user_data: data for @callback
 *
 * Gets the built executable, object or library as bytes for gocl_program_new_from_binary(). They hold
 * the driver's binary for each device, the kernels' declarations, a format version and a checksum.
 */
void
gocl_program_save_binary (GoclProgram *self,
                          GoclDevice **devices,
                          gsize n_devices,
                          GCancellable *cancellable,
                          GAsyncReadyCallback callback,
                          gpointer user_data)
{
  g_autoptr (GoclCommand) job = NULL;

  g_return_if_fail (GOCL_IS_PROGRAM (self));

  job = new_save_job (self, devices, n_devices);
  gocl_command_run (job, self, gocl_program_save_binary, cancellable, callback, user_data);
}

/**
 * gocl_program_save_binary_finish:
 * @self: a program
 * @result: the result given to the callback
 * @error: return location for an error
 *
 * Finishes gocl_program_save_binary().
 *
 * Returns: (transfer full): the bytes, or %NULL on error
 */
GBytes *
gocl_program_save_binary_finish (GoclProgram *self, GAsyncResult *result, GError **error)
{
  GoclCommand *job = gocl_command_finish (self, gocl_program_save_binary, result, error);

  return job != NULL ? g_bytes_ref (job->result) : NULL;
}

/**
 * gocl_program_save_binary_sync:
 * @self: a program
 * @devices: (array length=n_devices) (nullable): devices it is built for, or none for all
 * @n_devices: the length of @devices
 * @cancellable: (nullable): a #GCancellable
 * @error: return location for an error
 *
 * The blocking form of gocl_program_save_binary().
 *
 * Returns: (transfer full): the bytes, or %NULL on error
 */
GBytes *
gocl_program_save_binary_sync (GoclProgram *self,
                               GoclDevice **devices,
                               gsize n_devices,
                               GCancellable *cancellable,
                               GError **error)
{
  g_autoptr (GoclCommand) job = NULL;

  g_return_val_if_fail (GOCL_IS_PROGRAM (self), NULL);

  job = new_save_job (self, devices, n_devices);
  return gocl_command_run_sync (job, cancellable, error) ? g_bytes_ref (job->result) : NULL;
}
