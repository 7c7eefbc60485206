/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The constructors of GoclProgram. None calls a driver: that is left to the build. */

#include "gocl/api/program/gocl-program-private.h"

#include "gocl/api/core/gocl-context-private.h"
#include "gocl/api/core/gocl-error-private.h"
#include "gocl/engine/gocl-host-job.h"
#include "gocl/engine/gocl-task.h"
#include "gocl/program/gocl-compiler.h"
#include "gocl/program/gocl-spirv.h"
#include "gocl/source/gocl-binary-envelope.h"
#include "gocl/source/gocl-source-file.h"

#include <string.h>

typedef struct
{
  GoclContext *context;
  GFile *file;
} Load;

GoclProgram *
gocl_program_new_empty (GoclContext *context, GError **error)
{
  if (gocl_context_get_state (context, error) == NULL)
    return NULL;
  return g_object_new (GOCL_TYPE_PROGRAM, "context", context, NULL);
}

/**
 * gocl_program_new_full: (rename-to gocl_program_new)
 * @context: a context
 * @sources: (array length=num_sources zero-terminated=1): pieces of source, which are joined
 * @num_sources: the length of @sources, or 0 if it ends with %NULL
 * @error: return location for an error
 *
 * Makes a program from source. It has yet to be built.
 *
 * Returns: (transfer full): the program, or %NULL on error
 */
GoclProgram *
gocl_program_new_full (GoclContext *context,
                       const gchar **sources,
                       guint num_sources,
                       GError **error)
{
  g_autoptr (GString) text = g_string_new (NULL);
  GError *cause = NULL;
  GoclProgram *self;

  g_return_val_if_fail (GOCL_IS_CONTEXT (context), NULL);

  if (num_sources == 0 && sources != NULL)
    num_sources = g_strv_length ((gchar **) sources);

  for (guint i = 0; i < MAX (num_sources, 1); i++)
    {
      if (sources == NULL || sources[i] == NULL)
        {
          gocl_fail (error, GOCL_ERROR_CREATE_PROGRAM, "The program's source %u is missing", i);
          return NULL;
        }
      if (!gocl_source_check_size ("The program", text->len + strlen (sources[i]), &cause))
        {
          gocl_compiler_take_source_error (cause, error);
          return NULL;
        }
      g_string_append (text, gocl_source_skip_mark (sources[i]));
    }

  self = gocl_program_new_empty (context, error);
  if (self != NULL)
    self->source = gocl_source_normalize (text->str);
  return self;
}

/**
 * gocl_program_new:
 * @context: a context
 * @sources: (array length=num_sources zero-terminated=1): pieces of source, which are joined
 * @num_sources: the length of @sources, or 0 if it ends with %NULL
 *
 * Like gocl_program_new_full(), with the error in gocl_error_get_last().
 *
 * Returns: (transfer full): the program, or %NULL on error
 */
GoclProgram *
gocl_program_new (GoclContext *context, const gchar **sources, guint num_sources)
{
  GError *error = NULL;
  GoclProgram *self = gocl_program_new_full (context, sources, num_sources, &error);

  gocl_error_set_last (error);
  return self;
}

GoclProgram *
gocl_program_load (GoclContext *context, GFile *file, GError **error)
{
  g_autoptr (GoclProgram) self = gocl_program_new_empty (context, error);
  GError *cause = NULL;

  if (self == NULL)
    return NULL;
  self->file = g_object_ref (file);
  self->source = gocl_source_load (file, &cause);
  if (self->source != NULL)
    return g_steal_pointer (&self);
  gocl_compiler_take_source_error (cause, error);
  return NULL;
}

static gpointer
load_in_thread (gpointer data, GError **error)
{
  Load *request = data;

  return gocl_program_load (request->context, request->file, error);
}

static void
free_load (gpointer data)
{
  Load *request = data;

  g_object_unref (request->context);
  g_object_unref (request->file);
  g_free (request);
}

/**
 * gocl_program_new_from_file:
 * @context: a context
 * @file: a file of OpenCL C
 * @cancellable: (nullable): a #GCancellable
 * @callback: (scope async): called when the file is read
 * @user_data: data for @callback
 *
 * Makes a program from a file. It has yet to be built, which is when its headers are read.
 */
void
gocl_program_new_from_file (GoclContext *context,
                            GFile *file,
                            GCancellable *cancellable,
                            GAsyncReadyCallback callback,
                            gpointer user_data)
{
  g_autoptr (GoclCommand) job = NULL;
  Load *request;

  g_return_if_fail (GOCL_IS_CONTEXT (context));
  g_return_if_fail (G_IS_FILE (file));

  request = g_new (Load, 1);
  *request = (Load){ g_object_ref (context), g_object_ref (file) };
  job = gocl_host_job_new (load_in_thread, request, free_load, g_object_unref);
  gocl_command_run_async (job, NULL, gocl_program_new_from_file, cancellable, callback, user_data);
}

/**
 * gocl_program_new_from_file_finish:
 * @result: the result given to the callback
 * @error: return location for an error
 *
 * Finishes gocl_program_new_from_file().
 *
 * Returns: (transfer full): the program, or %NULL on error
 */
GoclProgram *
gocl_program_new_from_file_finish (GAsyncResult *result, GError **error)
{
  GoclCommand *job = gocl_command_finish (NULL, gocl_program_new_from_file, result, error);

  return job != NULL ? g_steal_pointer (&job->result) : NULL;
}

/**
 * gocl_program_new_from_file_sync_full: (rename-to gocl_program_new_from_file_sync)
 * @context: a context
 * @filename: (type filename): a file of OpenCL C, as a path or a `resource://` URI
 * @error: return location for an error
 *
 * The blocking form of gocl_program_new_from_file().
 *
 * Returns: (transfer full): the program, or %NULL on error
 */
GoclProgram *
gocl_program_new_from_file_sync_full (GoclContext *context, const gchar *filename, GError **error)
{
  g_autoptr (GFile) file = NULL;

  g_return_val_if_fail (GOCL_IS_CONTEXT (context), NULL);
  g_return_val_if_fail (filename != NULL, NULL);

  file = gocl_source_locate (filename);
  return gocl_program_load (context, file, error);
}

/**
 * gocl_program_new_from_file_sync:
 * @context: a context
 * @filename: (type filename): a file of OpenCL C, as a path or a `resource://` URI
 *
 * Like gocl_program_new_from_file_sync_full(), with the error in gocl_error_get_last().
 *
 * Returns: (transfer full): the program, or %NULL on error
 */
GoclProgram *
gocl_program_new_from_file_sync (GoclContext *context, const gchar *filename)
{
  GError *error = NULL;
  GoclProgram *self = gocl_program_new_from_file_sync_full (context, filename, &error);

  gocl_error_set_last (error);
  return self;
}

/**
 * gocl_program_new_from_binary:
 * @context: a context
 * @binary: what gocl_program_save_binary() gave
 * @error: return location for an error
 *
 * Makes a program from a saved binary. It has yet to be built, which needs no compiler, ignores
 * options, and gives the executable, object or library that was saved. That build fails with
 * %GOCL_ERROR_CREATE_PROGRAM if the binary is damaged, or is for another device or driver version.
 *
 * Returns: (transfer full): the program, or %NULL on error
 */
GoclProgram *
gocl_program_new_from_binary (GoclContext *context, GBytes *binary, GError **error)
{
  g_autoptr (GError) cause = NULL;
  GoclProgram *self = NULL;

  g_return_val_if_fail (GOCL_IS_CONTEXT (context), NULL);
  g_return_val_if_fail (binary != NULL, NULL);

  if (!gocl_binary_envelope_check_header (binary, &cause))
    gocl_fail (error, GOCL_ERROR_CREATE_PROGRAM, "%s", cause->message);
  else if ((self = gocl_program_new_empty (context, error)) != NULL)
    self->binary = g_bytes_ref (binary);
  return self;
}

/**
 * gocl_program_new_from_spirv:
 * @context: a context
 * @spirv: a SPIR-V module for OpenCL
 * @error: return location for an error
 *
 * Makes a program from SPIR-V. It has yet to be built or compiled, which fails with
 * %GOCL_ERROR_UNSUPPORTED on a device that does not take the module's version.
 *
 * Returns: (transfer full): the program, or %NULL on error
 */
GoclProgram *
gocl_program_new_from_spirv (GoclContext *context, GBytes *spirv, GError **error)
{
  GoclProgram *self = NULL;

  g_return_val_if_fail (GOCL_IS_CONTEXT (context), NULL);
  g_return_val_if_fail (spirv != NULL, NULL);

  if (gocl_spirv_check_head (spirv, error) &&
      (self = gocl_program_new_empty (context, error)) != NULL)
    self->spirv = g_bytes_ref (spirv);
  return self;
}

/**
 * gocl_program_new_from_built_in_kernels:
 * @context: a context
 * @names: (array zero-terminated=1): names of kernels that a device has built in
 * @error: return location for an error
 *
 * Makes a program of built-in kernels. It has yet to be built, which ignores options. That fails
 * with %GOCL_ERROR_UNSUPPORTED, and lists the names there are, on a device that lacks one.
 *
 * Returns: (transfer full): the program, or %NULL on error
 */
GoclProgram *
gocl_program_new_from_built_in_kernels (GoclContext *context,
                                        const gchar *const *names,
                                        GError **error)
{
  GoclProgram *self = NULL;

  g_return_val_if_fail (GOCL_IS_CONTEXT (context), NULL);

  if (names == NULL || names[0] == NULL || g_strv_contains (names, ""))
    gocl_invalid (error, "A built-in kernel needs a name");
  else if ((self = gocl_program_new_empty (context, error)) != NULL)
    self->built_in_kernels = g_strdupv ((gchar **) names);
  return self;
}
