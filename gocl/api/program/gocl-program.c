/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/api/program/gocl-program-private.h"

#include "gocl/api/core/gocl-error-private.h"
#include "gocl/gocl-context.h"
#include "gocl/gocl-diagnostic.h"
#include "gocl/gocl-kernel.h"

/**
 * GoclProgram:
 *
 * OpenCL C source, a binary or SPIR-V and, once it is built, its kernels.
 *
 * A program may be built again, with other options. Kernels got before keep the code they had, and
 * a build that fails or is cancelled leaves the last good one in place.
 */
G_DEFINE_FINAL_TYPE (GoclProgram, gocl_program, G_TYPE_OBJECT)

enum
{
  PROP_CONTEXT = 1,
  PROP_USE_CACHE,
};

static void
gocl_program_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  if (id == PROP_CONTEXT)
    g_value_set_object (value, GOCL_PROGRAM (object)->context);
  else if (id == PROP_USE_CACHE)
    g_value_set_boolean (value, g_atomic_int_get (&GOCL_PROGRAM (object)->use_cache));
  else
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
}

static void
gocl_program_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  if (id == PROP_CONTEXT)
    GOCL_PROGRAM (object)->context = g_value_dup_object (value);
  else if (id == PROP_USE_CACHE)
    g_atomic_int_set (&GOCL_PROGRAM (object)->use_cache, g_value_get_boolean (value));
  else
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
}

static void
gocl_program_finalize (GObject *object)
{
  GoclProgram *self = GOCL_PROGRAM (object);

  g_clear_pointer (&self->build, gocl_build_unref);
  g_clear_pointer (&self->request, gocl_build_request_unref);
  g_clear_pointer (&self->unit, gocl_translation_unit_unref);
  g_clear_pointer (&self->binary, g_bytes_unref);
  g_clear_pointer (&self->spirv, g_bytes_unref);
  g_clear_pointer (&self->objects, g_ptr_array_unref);
  g_clear_object (&self->file);
  g_clear_object (&self->context);
  g_strfreev (self->built_in_kernels);
  g_strfreev (self->paths);
  g_free (self->source);
  g_free (self->log);
  g_mutex_clear (&self->mutex);
  G_OBJECT_CLASS (gocl_program_parent_class)->finalize (object);
}

static void
gocl_program_class_init (GoclProgramClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = gocl_program_get_property;
  object_class->set_property = gocl_program_set_property;
  object_class->finalize = gocl_program_finalize;

  /**
   * GoclProgram:context:
   *
   * The context whose devices the program is built for.
   */
  g_object_class_install_property (
      object_class, PROP_CONTEXT,
      g_param_spec_object ("context", NULL, NULL, GOCL_TYPE_CONTEXT,
                           G_PARAM_READWRITE | G_PARAM_CONSTRUCT_ONLY | G_PARAM_STATIC_STRINGS));

  /**
   * GoclProgram:use-cache:
   *
   * Whether builds read and write the cache on disk. `GOCL_CACHE=0` turns it off whatever this says.
   */
  g_object_class_install_property (
      object_class, PROP_USE_CACHE,
      g_param_spec_boolean ("use-cache", NULL, NULL, TRUE,
                            G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS));
}

static void
gocl_program_init (GoclProgram *self)
{
  g_mutex_init (&self->mutex);
  self->use_cache = TRUE;
}

/**
 * gocl_program_dup_build_log:
 * @self: a program
 *
 * Gets what the compiler said in the latest build: its errors, or the warnings of a good one.
 *
 * Returns: (transfer full): the log, which may be empty
 */
gchar *
gocl_program_dup_build_log (GoclProgram *self)
{
  g_autoptr (GMutexLocker) locker = NULL;

  g_return_val_if_fail (GOCL_IS_PROGRAM (self), NULL);

  locker = g_mutex_locker_new (&self->mutex);
  return g_strdup (self->log != NULL ? self->log : "");
}

/**
 * gocl_program_dup_diagnostics:
 * @self: a program
 *
 * Gets the messages in gocl_program_dup_build_log() one by one, each with its file and line.
 *
 * Returns: (transfer container) (element-type GoclDiagnostic): the messages, in order
 */
GPtrArray *
gocl_program_dup_diagnostics (GoclProgram *self)
{
  g_autofree gchar *log = NULL;

  g_return_val_if_fail (GOCL_IS_PROGRAM (self), NULL);

  log = gocl_program_dup_build_log (self);
  return gocl_diagnostic_parse_log (log);
}

GoclBuild *
gocl_program_ref_any_build (GoclProgram *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  return self->build != NULL ? gocl_build_ref (self->build) : NULL;
}

GoclBuild *
gocl_program_ref_build (GoclProgram *self, GError **error)
{
  g_autoptr (GoclBuild) build = gocl_program_ref_any_build (self);

  if (build == NULL)
    gocl_fail (error, GOCL_ERROR_CREATE_KERNEL,
               "The program is not built, so it has no kernels yet");
  else if (gocl_build_is_linkable (build))
    gocl_fail (error, GOCL_ERROR_CREATE_KERNEL,
               "The program is an object or a library: link it to get kernels");
  else
    return g_steal_pointer (&build);
  return NULL;
}

/**
 * gocl_program_is_from_cache:
 * @self: a program
 *
 * Tells whether the latest good build came from the cache on disk, without a compiler.
 *
 * Returns: whether it did
 */
gboolean
gocl_program_is_from_cache (GoclProgram *self)
{
  g_autoptr (GoclBuild) build = NULL;

  g_return_val_if_fail (GOCL_IS_PROGRAM (self), FALSE);

  build = gocl_program_ref_any_build (self);
  return build != NULL && build->is_from_cache;
}

/**
 * gocl_program_get_kernel_full: (rename-to gocl_program_get_kernel)
 * @self: a program that is built
 * @kernel_name: the name of a kernel function
 * @error: return location for an error
 *
 * Makes a kernel, which has arguments of its own. The error for a wrong name lists the right ones.
 *
 * Returns: (transfer full): a new kernel, or %NULL on error
 */
GoclKernel *
gocl_program_get_kernel_full (GoclProgram *self, const gchar *kernel_name, GError **error)
{
  g_return_val_if_fail (GOCL_IS_PROGRAM (self), NULL);

  return g_initable_new (GOCL_TYPE_KERNEL, NULL, error, "program", self, "name", kernel_name, NULL);
}

/**
 * gocl_program_get_kernel:
 * @self: a program that is built
 * @kernel_name: the name of a kernel function
 *
 * Like gocl_program_get_kernel_full(), with the error in gocl_error_get_last().
 *
 * Returns: (transfer full): a new kernel, or %NULL on error
 */
GoclKernel *
gocl_program_get_kernel (GoclProgram *self, const gchar *kernel_name)
{
  GError *error = NULL;
  GoclKernel *kernel = gocl_program_get_kernel_full (self, kernel_name, &error);

  gocl_error_set_last (error);
  return kernel;
}

/**
 * gocl_program_dup_kernel_names:
 * @self: a program
 *
 * Lists the program's kernels, sorted by name. There are none before it is built.
 *
 * Returns: (transfer full): the names
 */
gchar **
gocl_program_dup_kernel_names (GoclProgram *self)
{
  g_autoptr (GoclBuild) build = NULL;

  g_return_val_if_fail (GOCL_IS_PROGRAM (self), NULL);

  build = gocl_program_ref_build (self, NULL);
  return build != NULL ? gocl_build_dup_kernel_names (build) : g_new0 (gchar *, 1);
}

/**
 * gocl_program_get_context:
 * @self: a program
 *
 * Gets the context whose devices the program is built for.
 *
 * Returns: (transfer none): the context
 */
GoclContext *
gocl_program_get_context (GoclProgram *self)
{
  g_return_val_if_fail (GOCL_IS_PROGRAM (self), NULL);

  return self->context;
}

/**
 * gocl_program_get_program:
 * @self: a program
 *
 * Gets the OpenCL handle, which is valid until @self is built again or dropped.
 *
 * Returns: (type guint64): the `cl_program`, or %NULL before it is built
 */
cl_program
gocl_program_get_program (GoclProgram *self)
{
  g_autoptr (GoclBuild) build = NULL;

  g_return_val_if_fail (GOCL_IS_PROGRAM (self), NULL);

  build = gocl_program_ref_any_build (self);
  return build != NULL ? build->handle : NULL;
}
