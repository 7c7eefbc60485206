/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl-program-private.h"

#include "engine/gocl-await.h"
#include "engine/gocl-job.h"
#include "gocl-context-private.h"
#include "gocl-error-private.h"
#include "gocl-kernel.h"

#include <string.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

/**
 * GoclProgram:
 *
 * OpenCL C source and, once it is built, its kernels.
 *
 * A program may be built again, with other options. Kernels got before keep the code they had, and
 * a build that fails or is cancelled leaves the last good one in place.
 */
struct _GoclProgram
{
  GObject parent_instance;
  GoclContext *context;
  gchar *source;

  GMutex mutex; /* guards the rest */
  GoclBuild *build;
  gchar *log;
};

G_DEFINE_FINAL_TYPE (GoclProgram, gocl_program, G_TYPE_OBJECT)

enum
{
  PROP_CONTEXT = 1,
};

/* The data of a build's job, and its result too, since a failed build has a log. */
typedef struct
{
  GoclProgram *program;
  gchar *options;
  GoclBuild *build;
  gchar *log;
  GError *error;
} Attempt;

typedef struct
{
  GoclContext *context;
  GFile *file;
} Load;

static void
gocl_program_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  if (id == PROP_CONTEXT)
    g_value_set_object (value, GOCL_PROGRAM (object)->context);
  else
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
}

static void
gocl_program_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  if (id == PROP_CONTEXT)
    GOCL_PROGRAM (object)->context = g_value_dup_object (value);
  else
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
}

static void
gocl_program_finalize (GObject *object)
{
  GoclProgram *self = GOCL_PROGRAM (object);

  g_clear_pointer (&self->build, gocl_build_unref);
  g_clear_object (&self->context);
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
}

static void
gocl_program_init (GoclProgram *self)
{
  g_mutex_init (&self->mutex);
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
  GoclProgram *self;

  g_return_val_if_fail (GOCL_IS_CONTEXT (context), NULL);

  if (gocl_context_get_state (context, error) == NULL)
    return NULL;
  if (num_sources == 0 && sources != NULL)
    num_sources = g_strv_length ((gchar **) sources);

  for (guint i = 0; i < MAX (num_sources, 1); i++)
    {
      if (sources == NULL || sources[i] == NULL)
        {
          gocl_fail (error, GOCL_ERROR_CREATE_PROGRAM, "The program's source %u is missing", i);
          return NULL;
        }
      g_string_append (text, sources[i] + (g_str_has_prefix (sources[i], BYTE_ORDER_MARK)
                                               ? strlen (BYTE_ORDER_MARK)
                                               : 0));
    }

  /* Drivers refuse an empty source, and warn of one without a last line break. */
  self = g_object_new (GOCL_TYPE_PROGRAM, "context", context, NULL);
  self->source = g_strconcat (text->str, "\n", NULL);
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

static GoclProgram *
load (GoclContext *context, GFile *file, GError **error)
{
  g_autofree gchar *name = g_file_get_parse_name (file);
  g_autofree gchar *text = NULL;
  g_autoptr (GError) cause = NULL;
  gsize length;

  if (!g_file_load_contents (file, NULL, &text, &length, NULL, &cause))
    gocl_fail (error, GOCL_ERROR_LOAD_PROGRAM, "Could not load %s: %s", name, cause->message);
  else if (strlen (text) != length)
    gocl_fail (error, GOCL_ERROR_LOAD_PROGRAM,
               "Could not load %s: it holds NUL bytes. Save it as UTF-8", name);
  else
    return gocl_program_new_full (context, (const gchar **) &text, 1, error);
  return NULL;
}

static gpointer
load_in_thread (gpointer data, GError **error)
{
  Load *request = data;

  return load (request->context, request->file, error);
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
 * Makes a program from a file. It has yet to be built.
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

  g_return_if_fail (GOCL_IS_CONTEXT (context) && G_IS_FILE (file));

  request = g_new (Load, 1);
  *request = (Load){ g_object_ref (context), g_object_ref (file) };
  job = gocl_job_new (load_in_thread, request, free_load, g_object_unref);
  gocl_command_run (job, NULL, gocl_program_new_from_file, cancellable, callback, user_data);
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
 * @filename: (type filename): a file of OpenCL C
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

  g_return_val_if_fail (GOCL_IS_CONTEXT (context) && filename != NULL, NULL);

  file = g_file_new_for_path (filename);
  return load (context, file, error);
}

/**
 * gocl_program_new_from_file_sync:
 * @context: a context
 * @filename: (type filename): a file of OpenCL C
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

static void
clear_attempt (gpointer data)
{
  Attempt *attempt = data;

  g_clear_pointer (&attempt->build, gocl_build_unref);
  g_clear_error (&attempt->error);
  g_object_unref (attempt->program);
  g_free (attempt->options);
  g_free (attempt->log);
}

static void
unref_attempt (gpointer attempt)
{
  g_atomic_rc_box_release_full (attempt, clear_attempt);
}

static gpointer
build_in_thread (gpointer data, GError **error G_GNUC_UNUSED)
{
  Attempt *attempt = data;
  GoclProgram *self = attempt->program;

  if (self->source == NULL)
    gocl_error_not_constructed (self, "gocl_program_new", &attempt->error);
  else
    attempt->build =
        gocl_build_new_from_source (gocl_context_get_state (self->context, NULL), self->source,
                                    attempt->options, &attempt->log, &attempt->error);
  return g_atomic_rc_box_acquire (attempt);
}

static GoclCommand *
new_build_job (GoclProgram *self, const gchar *options)
{
  Attempt *attempt = g_atomic_rc_box_new0 (Attempt);

  attempt->program = g_object_ref (self);
  attempt->options = g_strdup (options != NULL ? options : "");
  return gocl_job_new (build_in_thread, attempt, unref_attempt, unref_attempt);
}

/* This is done where the build is reported, so that a callback sees its own build. */
static gboolean
adopt (GoclProgram *self, Attempt *attempt, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  g_free (self->log);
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

static void
on_built (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (GTask) task = data;
  GError *error = NULL;
  GoclCommand *job = gocl_command_finish (source, on_built, result, &error);

  if (job != NULL && adopt (GOCL_PROGRAM (source), job->result, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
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
  g_autoptr (GoclCommand) job = NULL;
  GTask *task;

  g_return_if_fail (GOCL_IS_PROGRAM (self));

  task = g_task_new (self, cancellable, callback, user_data);
  g_task_set_source_tag (task, gocl_program_build);
  job = new_build_job (self, options);
  gocl_command_run (job, self, on_built, cancellable, on_built, task);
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
  return gocl_task_claim (self, gocl_program_build, result, error) &&
         g_task_propagate_boolean (G_TASK (result), error);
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
  g_autoptr (GoclCommand) job = NULL;

  g_return_val_if_fail (GOCL_IS_PROGRAM (self), FALSE);

  job = new_build_job (self, options);
  return gocl_command_run_sync (job, NULL, error) && adopt (self, job->result, error);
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

GoclBuild *
gocl_program_ref_build (GoclProgram *self, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  if (self->build != NULL)
    return gocl_build_ref (self->build);
  gocl_fail (error, GOCL_ERROR_CREATE_KERNEL, "The program is not built, so it has no kernels yet");
  return NULL;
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

  build = gocl_program_ref_build (self, NULL);
  return build != NULL ? build->handle : NULL;
}
