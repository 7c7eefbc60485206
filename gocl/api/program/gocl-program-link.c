/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Links compiled programs into a new one. */

#include "gocl/api/program/gocl-program-job.h"
#include "gocl/gocl-context.h"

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
      else if (build == NULL && GOCL_IS_PROGRAM (programs[i]) && programs[i]->binary != NULL)
        gocl_invalid (error, "Program %zu is a binary that is not loaded yet: build it first", i);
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

  return self != NULL ? gocl_program_job_new_build (self, devices, n_devices, options)
                      : gocl_command_new_invalid (error);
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
  gocl_program_job_start (new_link_job (programs, n_programs, devices, n_devices, options), NULL,
                          gocl_program_link, cancellable, callback, user_data);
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

  gocl_program_job_finish (NULL, gocl_program_link, result, &linked, error);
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

  gocl_program_job_run_sync (new_link_job (programs, n_programs, devices, n_devices, options),
                             cancellable, &linked, error);
  return linked;
}
