/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The calls that build or compile a GoclProgram. */

#include "gocl/api/core/gocl-error-private.h"
#include "gocl/api/program/gocl-program-job.h"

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
  g_autoptr (GoclBuildRequest) request =
      gocl_program_new_build_request (self, devices, n_devices, options, &error);

  if (request != NULL && self->source == NULL && self->spirv == NULL)
    gocl_invalid (&error, "Only a program made from source or SPIR-V can be compiled");
  if (error != NULL)
    return gocl_command_new_invalid (error);

  request->is_compile = TRUE;
  request->headers = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  if (headers != NULL)
    g_hash_table_foreach (headers, copy_header, request->headers);
  return gocl_program_job_new (self, request);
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

  gocl_program_job_start (gocl_program_job_new_build (self, NULL, 0, options), self,
                          gocl_program_build, cancellable, callback, user_data);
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
  return gocl_program_job_finish (self, gocl_program_build, result, NULL, error);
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

  gocl_program_job_start (gocl_program_job_new_build (self, devices, n_devices, options), self,
                          gocl_program_build_for_devices, cancellable, callback, user_data);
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
  return gocl_program_job_finish (self, gocl_program_build_for_devices, result, NULL, error);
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

  return gocl_program_job_run_sync (gocl_program_job_new_build (self, devices, n_devices, options),
                                    cancellable, NULL, error);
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

  gocl_program_job_start (new_compile_job (self, devices, n_devices, options, headers), self,
                          gocl_program_compile, cancellable, callback, user_data);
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
  return gocl_program_job_finish (self, gocl_program_compile, result, NULL, error);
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

  return gocl_program_job_run_sync (new_compile_job (self, devices, n_devices, options, headers),
                                    cancellable, NULL, error);
}
