/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/program/gocl-job-cache.h"

#include "gocl/engine/gocl-device-loss.h"
#include "gocl/engine/gocl-scheduler.h"
#include "gocl/gocl-diagnostic.h"
#include "gocl/util/gocl-reaper.h"

#include <string.h>

/* The jobs kept for each context. docs/reference/limits.md states it for users. */
#define MAX_JOBS 256u

typedef struct
{
  GMutex mutex;
  GHashTable *by_request; /* to Job, which it holds */
  GQueue by_use;          /* oldest first */
} Cache;

typedef struct
{
  GoclDeviceState *device;
  const GoclRecipe *recipe;
  gconstpointer data;
  const guint8 *key;
  gsize key_size;
} Request;

/* A job holds its context only until it has run. */
typedef struct
{
  GoclCommand command;
  Request request;
  GBytes *key; /* one reference is the cache's, and one lasts until it has run */
  GList link;
  GoclCost cost;
} Job;

/* By words, since g_str_hash() took a fifth of an operation's call. */
static guint
hash_request (gconstpointer data)
{
  const Request *request = data;
  guint64 hash = request->key_size, word;

  for (gsize at = 0; at + sizeof word <= request->key_size; at += sizeof word)
    {
      memcpy (&word, request->key + at, sizeof word);
      hash = hash * 33 + word;
    }
  return (guint) (hash ^ hash >> 32);
}

static gboolean
requests_are_equal (gconstpointer first, gconstpointer second)
{
  const Request *a = first, *b = second;

  return a->device == b->device && a->recipe == b->recipe && a->data == b->data &&
         a->key_size == b->key_size &&
         (a->key_size == 0 || memcmp (a->key, b->key, a->key_size) == 0);
}

static gboolean
run_job (GoclCommand *command, GError **error)
{
  const Request *request = &((Job *) command)->request;

  command->result =
      request->recipe->make (request->device, request->data, ((Job *) command)->key, error);
  return command->result != NULL;
}

static void
clear_job (GoclCommand *command)
{
  g_bytes_unref (((Job *) command)->key);
  gocl_context_state_unref (((Job *) command)->request.device->context);
}

static const GoclCommandClass job_class = {
  .instance_size = sizeof (Job),
  .noun = "operation",
  .run_on_host = run_job,
  .clear = clear_job,
};

static void
drop_job (gpointer data)
{
  Job *job = data;

  g_bytes_unref (job->key);
  gocl_command_unref (&job->command);
}

static gpointer
new_cache (GoclContextState *context G_GNUC_UNUSED)
{
  Cache *cache = g_new0 (Cache, 1);

  g_mutex_init (&cache->mutex);
  cache->by_request = g_hash_table_new_full (hash_request, requests_are_equal, NULL, drop_job);
  return cache;
}

static void
free_cache (gpointer data)
{
  Cache *cache = data;

  g_hash_table_unref (cache->by_request);
  g_mutex_clear (&cache->mutex);
  g_free (cache);
}

static void
forget_locked (Cache *cache, Job *job)
{
  g_queue_unlink (&cache->by_use, &job->link);
  g_hash_table_remove (cache->by_request, &job->request);
}

static Job *
start_locked (Cache *cache, const Request *request)
{
  Job *job = gocl_command_new (&job_class, 0);

  if (cache->by_use.length == MAX_JOBS)
    forget_locked (cache, g_queue_peek_head (&cache->by_use));

  job->command.result_free = request->recipe->free_result;
  job->link.data = job;
  job->key = g_bytes_ref (g_bytes_new (request->key, request->key_size));
  job->request = *request;
  job->request.key = g_bytes_get_data (job->key, NULL);
  g_hash_table_insert (cache->by_request, &job->request, job);

  gocl_context_state_ref (request->device->context);
  gocl_scheduler_submit (&job->command, NULL, 0, GOCL_SUBMIT_KEEP_ERROR, NULL);
  return job;
}

GoclCommand *
gocl_job_cache_get (GoclDeviceState *device,
                    const GoclRecipe *recipe,
                    gconstpointer data,
                    gconstpointer key,
                    gsize key_size)
{
  Cache *cache = gocl_context_state_get_data (device->context, "job-cache", new_cache, free_cache);
  Request request = { device, recipe, data, key, key_size };
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&cache->mutex);
  Job *job = g_hash_table_lookup (cache->by_request, &request);

  /* The cause of a failure may have passed. */
  if (job != NULL && gocl_command_is_published (&job->command) && job->command.failure != NULL)
    forget_locked (cache, g_steal_pointer (&job));

  if (job != NULL)
    g_queue_unlink (&cache->by_use, &job->link);
  else
    job = start_locked (cache, &request);
  g_queue_push_tail_link (&cache->by_use, &job->link);
  return gocl_command_ref (&job->command);
}

GoclCost *
gocl_job_cache_get_cost (GoclCommand *job)
{
  return &((Job *) job)->cost;
}

static void
clear_kernel (gpointer kernel)
{
  g_ptr_array_unref (((GoclBareKernel *) kernel)->states);
}

void
gocl_bare_kernels_free (gpointer kernels)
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

GArray *
gocl_bare_kernels_build (GoclDeviceState *device,
                         const gchar *source,
                         const gchar *options,
                         GError **error)
{
  g_autofree gchar *log = NULL;
  GError *cause = NULL;
  g_autoptr (GoclBuild) build =
      gocl_build_new_from_source (device->context, source, options, &log, &cause);
  g_autoptr (GArray) kernels = NULL;

  if (build == NULL)
    {
      gocl_device_loss_explain_any (device->context, &cause);
      keep_messages_only (cause);
      g_propagate_error (error, cause);
      return NULL;
    }

  kernels = g_array_new (FALSE, FALSE, sizeof (GoclBareKernel));
  g_array_set_clear_func (kernels, clear_kernel);
  for (guint i = 0; i < build->kernels->len; i++)
    {
      GoclKernelState *state = build->kernels->pdata[i];
      GoclBareKernel kernel = { state, g_ptr_array_ref (build->kernels), state->signature->name,
                                state->signature->n_parameters };

      g_array_append_val (kernels, kernel);
    }
  return g_steal_pointer (&kernels);
}

const GoclBareKernel *
gocl_bare_kernels_find (GArray *kernels, const gchar *name)
{
  for (guint i = 0; i < kernels->len; i++)
    if (strcmp (g_array_index (kernels, GoclBareKernel, i).name, name) == 0)
      return &g_array_index (kernels, GoclBareKernel, i);
  return NULL;
}
