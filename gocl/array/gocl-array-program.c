/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/array/gocl-array-program.h"

#include "gocl/array/gocl-array-limits.h"
#include "gocl/array/gocl-array-resources.h"
#include "gocl/engine/gocl-device-loss.h"
#include "gocl/engine/gocl-host-job.h"
#include "gocl/engine/gocl-scheduler.h"
#include "gocl/gocl-diagnostic.h"
#include "gocl/program/gocl-build.h"
#include "gocl/util/gocl-reaper.h"

#include <string.h>

/* A job holds its context only until it has run. Its result is bare kernels, and not the GoclBuild,
 * which would keep the context, and so this cache, alive for ever. */
typedef struct
{
  GMutex mutex;
  GHashTable *by_key; /* to Program */
  GQueue by_use;      /* oldest first */
} Cache;

typedef struct
{
  GoclDeviceState *device;
  gchar *preamble;
  const gchar *files;
} Request;

typedef struct
{
  GList link;
  Request key;
  GoclCommand *job;
} Program;

/* By words, since g_str_hash() took a fifth of an operation's call. */
static guint
hash_request (gconstpointer request)
{
  const gchar *preamble = ((const Request *) request)->preamble;
  gsize length = strlen (preamble);
  guint64 hash = length, word;

  for (gsize at = 0; at + sizeof word <= length; at += sizeof word)
    {
      memcpy (&word, preamble + at, sizeof word);
      hash = hash * 33 + word;
    }
  return (guint) (hash ^ hash >> 32);
}

static gboolean
requests_are_equal (gconstpointer first, gconstpointer second)
{
  const Request *a = first, *b = second;

  return a->device == b->device && g_str_equal (a->files, b->files) &&
         g_str_equal (a->preamble, b->preamble);
}

static void
free_request (gpointer data)
{
  Request *request = data;

  gocl_context_state_unref (request->device->context);
  g_free (request->preamble);
  g_free (request);
}

static GResource *
get_resource (void)
{
  static GResource *resource;

  if (g_once_init_enter (&resource))
    {
      array_register_resource ();
      g_once_init_leave (&resource, array_get_resource ());
    }
  return resource;
}

static gchar *
assemble (const Request *request)
{
  g_auto (GStrv) names = g_strsplit (request->files, " ", -1);
  GString *source =
      g_string_new ("#ifdef cl_khr_fp64\n#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n#endif\n");

  g_string_append (source, request->preamble);
  for (gchar **name = names; *name != NULL; name++)
    {
      g_autofree gchar *path = g_strdup_printf ("/org/gocl/array/%s.cl", *name);
      g_autoptr (GBytes) text = g_resource_lookup_data (get_resource (), path, 0, NULL);

      g_string_append_printf (source, "#line 1 \"%s.cl\"\n%s", *name,
                              (const gchar *) g_bytes_get_data (text, NULL));
    }
  return g_string_free (source, FALSE);
}

static void
clear_kernel (gpointer data)
{
  GoclArrayKernel *kernel = data;

  clReleaseKernel (kernel->handle);
  g_free (kernel->name);
}

static void
free_kernels (gpointer kernels)
{
  gocl_reaper_add ((GDestroyNotify) g_array_unref, kernels);
}

/* The driver's own text names options and files that the caller never saw. */
static void
keep_messages_only (GError *error)
{
  g_autoptr (GPtrArray) diagnostics = gocl_diagnostic_parse_log (error->message);
  g_autoptr (GString) text = g_string_new ("The expression does not build:");
  gboolean has_any = FALSE;

  for (guint i = 0; i < diagnostics->len; i++)
    {
      GoclDiagnostic *item = diagnostics->pdata[i];

      if (gocl_diagnostic_get_severity (item) != GOCL_SEVERITY_ERROR ||
          gocl_diagnostic_get_file (item) == NULL)
        continue;
      g_string_append_printf (text, "\n%s:%u:%u: error: %s", gocl_diagnostic_get_file (item),
                              gocl_diagnostic_get_line (item), gocl_diagnostic_get_column (item),
                              gocl_diagnostic_get_text (item));
      has_any = TRUE;
    }
  if (!has_any)
    return;
  if (strstr (text->str, "is ambiguous") != NULL)
    g_string_append (
        text, "\nCast the function's arguments to one type that it takes, as in sqrt ((float) x)");
  g_free (error->message);
  error->message = g_strdup (text->str);
}

static gpointer
build_in_thread (gpointer data, GError **error)
{
  Request *request = data;
  g_autofree gchar *source = assemble (request);
  g_autofree gchar *log = NULL;
  GError *cause = NULL;
  g_autoptr (GoclBuild) build =
      gocl_build_new_from_source (request->device->context, source, "-w", &log, &cause);
  g_autoptr (GArray) kernels = NULL;

  if (build == NULL)
    {
      gocl_device_loss_explain_any (request->device->context, &cause);
      keep_messages_only (cause);
      g_propagate_error (error, cause);
      return NULL;
    }

  kernels = g_array_new (FALSE, FALSE, sizeof (GoclArrayKernel));
  g_array_set_clear_func (kernels, clear_kernel);
  for (guint i = 0; i < build->kernels->len; i++)
    {
      GoclKernelState *state = build->kernels->pdata[i];
      GoclArrayKernel kernel = { NULL, state->handle, state->signature->n_parameters };

      if (!gocl_cl_check (clRetainKernel (kernel.handle), error, "keep the kernel of an array"))
        return NULL;
      kernel.name = g_strdup (state->signature->name);
      g_array_append_val (kernels, kernel);
    }
  return g_steal_pointer (&kernels);
}

static void
free_program (gpointer data)
{
  Program *program = data;

  gocl_command_unref (program->job);
  g_free (program->key.preamble);
  g_free (program);
}

static gpointer
new_cache (GoclContextState *context G_GNUC_UNUSED)
{
  Cache *cache = g_new0 (Cache, 1);

  g_mutex_init (&cache->mutex);
  cache->by_key = g_hash_table_new_full (hash_request, requests_are_equal, NULL, free_program);
  return cache;
}

static void
free_cache (gpointer data)
{
  Cache *cache = data;

  g_hash_table_unref (cache->by_key);
  g_mutex_clear (&cache->mutex);
  g_free (cache);
}

static void
forget_locked (Cache *cache, Program *program)
{
  g_queue_unlink (&cache->by_use, &program->link);
  g_hash_table_remove (cache->by_key, &program->key);
}

static Program *
start_locked (Cache *cache, Request request)
{
  Program *program = g_new (Program, 1);

  if (cache->by_use.length == GOCL_MAX_ARRAY_PROGRAMS)
    forget_locked (cache, g_queue_peek_head (&cache->by_use));

  *program = (Program){ .link.data = program, .key = request };
  program->key.preamble = g_strdup (request.preamble);
  g_hash_table_insert (cache->by_key, &program->key, program);

  request.preamble = g_strdup (request.preamble);
  gocl_context_state_ref (request.device->context);
  program->job = gocl_host_job_new (build_in_thread, g_memdup2 (&request, sizeof request),
                                    free_request, free_kernels);
  gocl_scheduler_submit (program->job, NULL, 0, GOCL_SUBMIT_KEEP_ERROR, NULL);
  return program;
}

GoclCommand *
gocl_array_program_get (GoclDeviceState *device, const gchar *preamble, const gchar *files)
{
  Cache *cache =
      gocl_context_state_get_data (device->context, "array-programs", new_cache, free_cache);
  Request key = { device, (gchar *) preamble, files };
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&cache->mutex);
  Program *program = g_hash_table_lookup (cache->by_key, &key);

  /* The cause of a failure may have passed. */
  if (program != NULL && gocl_command_is_published (program->job) && program->job->failure != NULL)
    forget_locked (cache, g_steal_pointer (&program));

  if (program != NULL)
    g_queue_unlink (&cache->by_use, &program->link);
  else
    program = start_locked (cache, key);
  g_queue_push_tail_link (&cache->by_use, &program->link);
  return gocl_command_ref (program->job);
}

const GoclArrayKernel *
gocl_array_program_find (GoclCommand *job, const gchar *name)
{
  GArray *kernels = job->result;

  for (guint i = 0; i < kernels->len; i++)
    if (strcmp (g_array_index (kernels, GoclArrayKernel, i).name, name) == 0)
      return &g_array_index (kernels, GoclArrayKernel, i);
  return NULL;
}
