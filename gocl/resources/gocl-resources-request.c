/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The requests that GoclResources serves. One for a kernel is two jobs: the first makes the program
 * and is shared by equal requests, the second is the request's own. Callers only ever wait for those,
 * so cancelling one request leaves the build to the others. */

#include "gocl/resources/gocl-resources-request.h"

#include "gocl/api/program/gocl-kernel-private.h"
#include "gocl/api/program/gocl-program-private.h"
#include "gocl/engine/gocl-host-job.h"
#include "gocl/engine/gocl-scheduler.h"
#include "gocl/gocl-context.h"
#include "gocl/program/gocl-compiler.h"
#include "gocl/program/gocl-reflection.h"
#include "gocl/resources/gocl-resources-private.h"
#include "gocl/source/gocl-source-file.h"

#include <string.h>

/* Refcounted, and never changes once its jobs are issued. */
typedef struct
{
  GoclResources *resources;
  GoclRequestKind kind;
  gchar *input; /* a file's name, or a source */
  gchar *kernel_name;
  gchar *options;
  gchar **paths;
  GoclCommand *earlier; /* the first job of an equal request, which its own waits for; or NULL */
} Request;

/* The result of the first job. That never fails, or its error would reach callers as a quote. */
typedef struct
{
  GoclProgram *program;
  GoclBuild *build; /* the one asked for: the application may build the program again at any time */
  GError *error;
} Outcome;

/* The data of the second job. */
typedef struct
{
  Request *request;
  GoclCommand *first;
} Pick;

/* In the list of the resources, most recently used first. */
typedef struct
{
  gchar *key;
  GoclCommand *job;
  gconstpointer
      unread; /* the job's Request until it reads files; a later request may see an edit */
} Shared;

static Request *
new_request (GoclResources *self,
             GoclRequestKind kind,
             const gchar *input,
             const gchar *kernel_name,
             const gchar *options)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();
  Request *request = g_atomic_rc_box_new0 (Request);

  request->resources = g_object_ref (self);
  request->kind = kind;
  request->input = g_strdup (input);
  request->kernel_name = g_strdup (kernel_name);
  request->options = g_strdup (options != NULL ? options : "");
  if (self->search_working_directory)
    g_strv_builder_add (paths, ".");
  g_strv_builder_addv (paths, (const gchar **) self->paths->pdata);
  request->paths = g_strv_builder_end (paths);
  return request;
}

static void
clear_request (gpointer data)
{
  Request *request = data;

  g_clear_pointer (&request->earlier, gocl_command_unref);
  g_object_unref (request->resources);
  g_strfreev (request->paths);
  g_free (request->options);
  g_free (request->kernel_name);
  g_free (request->input);
}

static void
unref_request (gpointer request)
{
  g_atomic_rc_box_release_full (request, clear_request);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Request, unref_request)

static void
free_outcome (gpointer data)
{
  Outcome *outcome = data;

  g_clear_object (&outcome->program);
  g_clear_pointer (&outcome->build, gocl_build_unref);
  g_clear_error (&outcome->error);
  g_free (outcome);
}

static void
free_pick (gpointer data)
{
  Pick *pick = data;

  g_clear_pointer (&pick->first, gocl_command_unref);
  unref_request (pick->request);
  g_free (pick);
}

void
gocl_resources_free_shared (gpointer data)
{
  Shared *shared = data;

  gocl_command_unref (shared->job);
  g_free (shared->key);
  g_free (shared);
}

static GFile *
find_file (Request *request, GError **error)
{
  g_autoptr (GPtrArray) folders =
      gocl_source_list_folders (NULL, (const gchar *const *) request->paths);
  g_autoptr (GPtrArray) tried = g_ptr_array_new_with_free_func (g_object_unref);
  GError *cause = NULL;
  GFile *file = gocl_source_find (request->input, folders, tried, NULL, NULL, &cause);

  if (file == NULL)
    gocl_compiler_take_source_error (cause, error);
  return file;
}

static GoclProgram *
load_program (Request *request, GError **error)
{
  g_autoptr (GoclContext) context = gocl_resources_open (request->resources, error);
  g_autoptr (GFile) file = NULL;

  if (context != NULL && request->kind == GOCL_REQUEST_SOURCE)
    return gocl_program_new_full (context, (const gchar **) &request->input, 1, error);
  if (context != NULL && (file = find_file (request, error)) != NULL)
    return gocl_program_load (context, file, error);
  return NULL;
}

/* The latest build of @program, unless the files differ or the application has built it another way. */
static GoclBuild *
ref_equal_build (GoclProgram *program, GoclBuildRequest *build_request, GoclTranslationUnit *unit)
{
  g_autoptr (GoclBuild) build = program != NULL ? gocl_program_ref_build (program, NULL) : NULL;

  if (build == NULL || !unit->is_cacheable || build->devices->len != build_request->devices->len ||
      !gocl_translation_unit_equal (build->unit, unit))
    return NULL;
  return g_steal_pointer (&build);
}

static void
make_program (Request *request, Outcome *outcome)
{
  g_autoptr (GoclProgram) program = load_program (request, &outcome->error);
  Outcome *earlier = request->earlier != NULL ? request->earlier->result : NULL;
  g_autoptr (GoclBuildRequest) build_request = NULL;
  g_autoptr (GoclTranslationUnit) unit = NULL;

  if (program == NULL)
    return;
  program->paths = g_strdupv (request->paths);
  program->use_cache = g_atomic_int_get (&request->resources->use_cache);
  build_request = gocl_build_request_new (program->context, NULL, 0, request->options, NULL);
  unit = gocl_program_expand (program, build_request, &outcome->error);
  if (unit == NULL)
    return;

  if (earlier != NULL &&
      (outcome->build = ref_equal_build (earlier->program, build_request, unit)) != NULL)
    outcome->program = g_object_ref (earlier->program);
  else if (gocl_program_build_unit (program, build_request, unit, &outcome->error))
    {
      outcome->build = gocl_program_ref_any_build (program);
      outcome->program = g_steal_pointer (&program);
    }
}

static void
stop_sharing (Request *request)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&request->resources->mutex);

  for (GList *link = request->resources->shared.head; link != NULL; link = link->next)
    if (((Shared *) link->data)->unread == request)
      ((Shared *) link->data)->unread = NULL;
}

static gpointer
make_program_in_thread (gpointer request, GError **error G_GNUC_UNUSED)
{
  Outcome *outcome = g_new0 (Outcome, 1);

  stop_sharing (request);
  make_program (request, outcome);
  return outcome;
}

/* The length keeps the two texts apart. */
static gchar *
make_key (const gchar *prefix, const gchar *first, const gchar *second)
{
  return g_strdup_printf ("%s %zu %s %s", prefix, strlen (first), first, second);
}

static gchar *
make_kernel_key (Request *request)
{
  return make_key (request->kernel_name != NULL ? "named" : "first", request->input,
                   request->kernel_name != NULL ? request->kernel_name : "");
}

static gint
has_key (gconstpointer shared, gconstpointer key)
{
  return strcmp (((const Shared *) shared)->key, key);
}

/* Puts the entry for @request first. A new one has no job. */
static Shared *
find_shared_locked (GoclResources *self, Request *request)
{
  /* Folders are only ever added, so their number and the working directory identify the path. */
  g_autofree gchar *prefix =
      g_strdup_printf ("%d %u %d", request->kind == GOCL_REQUEST_SOURCE,
                       g_strv_length (request->paths), g_strcmp0 (request->paths[0], ".") == 0);
  g_autofree gchar *key = make_key (prefix, request->options, request->input);
  GList *link = g_queue_find_custom (&self->shared, key, has_key);

  if (link != NULL)
    g_queue_unlink (&self->shared, link);
  else
    {
      link = g_list_append (NULL, g_new0 (Shared, 1));
      ((Shared *) link->data)->key = g_steal_pointer (&key);
    }
  g_queue_push_head_link (&self->shared, link);

  while (self->shared.length > GOCL_MAX_KEPT_PROGRAMS &&
         gocl_command_is_published (((Shared *) self->shared.tail->data)->job))
    gocl_resources_free_shared (g_queue_pop_tail (&self->shared));
  return link->data;
}

static GoclCommand *
join_or_start_program (GoclResources *self, Request *request)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);
  Shared *shared = find_shared_locked (self, request);

  if (shared->unread == NULL || gocl_command_is_published (shared->job))
    {
      request->earlier = shared->job;
      shared->unread = request;
      shared->job = gocl_host_job_new (make_program_in_thread, g_atomic_rc_box_acquire (request),
                                       unref_request, free_outcome);
      gocl_scheduler_submit (shared->job, &request->earlier, request->earlier != NULL,
                             GOCL_SUBMIT_KEEP_ERROR, NULL);
    }
  return gocl_command_ref (shared->job);
}

/* Returns a new reference to the kept kernel. If there is none, that is @fresh, which may be NULL. */
static GoclKernel *
find_or_keep_kernel (Request *request, GoclKernel *fresh)
{
  GoclResources *self = request->resources;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);
  g_autofree gchar *key = make_kernel_key (request);
  GoclKernel *kernel = g_hash_table_lookup (self->kernels, key);

  if (kernel == NULL && fresh != NULL)
    g_hash_table_insert (self->kernels, g_steal_pointer (&key), kernel = g_object_ref (fresh));
  return kernel != NULL ? g_object_ref (kernel) : NULL;
}

static gpointer
pick_in_thread (gpointer data, GError **error)
{
  Pick *pick = data;
  Outcome *outcome = pick->first->result;
  const gchar *name = pick->request->kernel_name;
  g_autoptr (GoclKernel) kernel = NULL;

  if (outcome->error != NULL)
    {
      g_propagate_error (error, g_error_copy (outcome->error));
      return NULL;
    }

  if (name == NULL)
    name = gocl_reflection_find_first_kernel (
        outcome->build, g_atomic_int_get (&outcome->program->use_cache), error);
  if (name != NULL)
    kernel = gocl_kernel_new_for_build (outcome->program, outcome->build, name, error);
  if (kernel != NULL && pick->request->kind == GOCL_REQUEST_CACHED)
    return find_or_keep_kernel (pick->request, kernel);
  return g_steal_pointer (&kernel);
}

static gboolean
check_request (GoclResources *self, const gchar *input, gboolean needs_context, GError **error)
{
  if (input == NULL)
    return gocl_invalid (error, "The file's name or the source is missing");
  return gocl_resources_begin (self, needs_context, error);
}

GoclCommand *
gocl_request_start_kernel (GoclResources *self,
                           GoclRequestKind kind,
                           const gchar *input,
                           const gchar *kernel_name,
                           const gchar *options)
{
  g_autoptr (Request) request = new_request (self, kind, input, kernel_name, options);
  g_autoptr (GoclCommand) first = NULL;
  GError *error = NULL;
  GoclCommand *command;
  GoclKernel *kept;

  if (!check_request (self, input, TRUE, &error))
    command = gocl_command_new_invalid (error);
  else if (kind == GOCL_REQUEST_CACHED && (kept = find_or_keep_kernel (request, NULL)) != NULL)
    {
      command = gocl_command_new_join ();
      gocl_command_set_result (command, kept, g_object_unref);
    }
  else
    {
      Pick *pick = g_new (Pick, 1);

      first = join_or_start_program (self, request);
      *pick = (Pick){ g_steal_pointer (&request), gocl_command_ref (first) };
      command = gocl_host_job_new (pick_in_thread, pick, free_pick, g_object_unref);
    }
  gocl_scheduler_submit (command, &first, first != NULL, GOCL_SUBMIT_KEEP_ERROR, NULL);
  return command;
}

static gpointer
read_source_in_thread (gpointer request, GError **error)
{
  g_autoptr (GFile) file = find_file (request, error);
  g_autofree gchar *text = NULL;
  GError *cause = NULL;

  if (file != NULL && (text = gocl_source_load (file, &cause)) == NULL)
    gocl_compiler_take_source_error (cause, error);
  return text != NULL ? g_utf8_make_valid (text, -1) : NULL;
}

GoclCommand *
gocl_request_new_source_job (GoclResources *self, const gchar *filename)
{
  GError *error = NULL;

  if (!check_request (self, filename, FALSE, &error))
    return gocl_command_new_invalid (error);
  return gocl_host_job_new (read_source_in_thread,
                            new_request (self, GOCL_REQUEST_FILE, filename, NULL, NULL),
                            unref_request, g_free);
}
