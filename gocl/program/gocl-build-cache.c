/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/program/gocl-build-cache.h"

#include "gocl/engine/gocl-host-job.h"
#include "gocl/engine/gocl-scheduler.h"
#include "gocl/program/gocl-binary.h"
#include "gocl/source/gocl-binary-envelope.h"
#include "gocl/source/gocl-disk-cache.h"
#include "gocl/util/gocl-shutdown.h"

/* The log and the record. */
#define ENTRY_TYPE "(s" GOCL_RECORD_TYPE ")"

/* exit() tells nobody that it has begun. */
#define POLL_TIME (10 * G_TIME_SPAN_MILLISECOND)

typedef struct
{
  GoclBuild *build;
  gchar **keys; /* for each of its devices */
  gchar *log;
} Unsaved;

/* Held while an entry is written, so that a flush waits for it. Taken before the other. */
static GMutex write_mutex;

/* Guards the rest. */
static GMutex mutex;
static GQueue unsaved;
static gboolean has_writer;
static guint n_compiling;
static gint64 idle_since;

static const gchar *
get_variable (const gchar *name)
{
  const gchar *value = g_getenv (name);

  return value != NULL ? value : "";
}

gchar *
gocl_build_cache_make_key (const gchar *subject,
                           const GoclTranslationUnit *unit,
                           GoclDeviceState *device)
{
  g_autofree gchar *description = NULL;
  g_autofree gchar *platform_version = NULL;
  g_autofree gchar *extensions = NULL;

  if (!unit->is_cacheable || !gocl_disk_cache_is_enabled ())
    return NULL;

  description = gocl_binary_describe_device (device);
  platform_version = gocl_cl_query (GOCL_QUERY_PLATFORM, device->info->platform, NULL,
                                    CL_PLATFORM_VERSION, NULL, NULL);
  if (platform_version == NULL)
    return NULL;
  extensions = g_strjoinv (" ", device->info->extensions);

  /* Drivers add the options in these variables to every build. */
  return gocl_disk_cache_make_key ((const gchar *const[]){
      G_STRINGIFY (GOCL_BINARY_ENVELOPE_VERSION), subject, unit->text, unit->options, description,
      device->info->version, platform_version, extensions, get_variable ("POCL_EXTRA_BUILD_FLAGS"),
      get_variable ("OCLGRIND_BUILD_OPTIONS"), get_variable ("AMD_OCL_BUILD_OPTIONS"),
      get_variable ("AMD_OCL_BUILD_OPTIONS_APPEND"), NULL });
}

static gchar **
make_keys (GPtrArray *devices, const GoclTranslationUnit *unit)
{
  g_auto (GStrv) keys = g_new0 (gchar *, devices->len + 1);

  for (guint i = 0; i < devices->len; i++)
    if ((keys[i] = gocl_build_cache_make_key ("binary", unit, devices->pdata[i])) == NULL)
      return NULL;
  return g_steal_pointer (&keys);
}

GoclBuild *
gocl_build_cache_load (GPtrArray *devices, GoclTranslationUnit *unit, gchar **log)
{
  g_autoptr (GPtrArray) records = g_ptr_array_new_with_free_func ((GDestroyNotify) g_variant_unref);
  g_auto (GStrv) keys = make_keys (devices, unit);
  g_autofree gchar *stored_log = NULL;
  GoclBuild *build;

  for (guint i = 0; i < devices->len; i++)
    {
      g_autoptr (GVariant) state =
          keys != NULL ? gocl_disk_cache_read (keys[i], G_VARIANT_TYPE (ENTRY_TYPE)) : NULL;

      if (state == NULL)
        return NULL;
      if (i == 0)
        g_variant_get_child (state, 0, "s", &stored_log);
      g_ptr_array_add (records, g_variant_get_child_value (state, 1));
    }

  build = gocl_binary_load_records (devices, records, NULL);
  if (build == NULL)
    return NULL;
  build->unit = gocl_translation_unit_ref (unit);
  build->is_from_cache = TRUE;
  g_free (*log);
  *log = g_steal_pointer (&stored_log);
  return build;
}

static void
save (Unsaved *item)
{
  g_autoptr (GPtrArray) records =
      gocl_disk_cache_prepare ()
          ? gocl_binary_fetch_records (item->build, item->build->devices, NULL)
          : NULL;

  for (guint i = 0; records != NULL && i < records->len; i++)
    if (!g_strv_contains ((const gchar *const *) item->keys + i + 1, item->keys[i]))
      gocl_disk_cache_write (item->keys[i], g_variant_new ("(s@*)", item->log, records->pdata[i]));
}

/* Returns FALSE if nothing was waiting. */
static gboolean
save_next (void)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&write_mutex);
  Unsaved *item;

  g_mutex_lock (&mutex);
  item = g_queue_pop_head (&unsaved);
  g_mutex_unlock (&mutex);
  if (item == NULL)
    return FALSE;

  save (item);
  gocl_build_unref (item->build);
  g_strfreev (item->keys);
  g_free (item->log);
  g_free (item);
  return TRUE;
}

void
gocl_build_cache_flush (void)
{
  while (save_next ())
    continue;
}

/* Returns FALSE, and gives up being the writer, when nothing is waiting. */
static gboolean
look (gboolean *is_due)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);

  *is_due = gocl_shutdown_has_begun () || unsaved.length >= GOCL_MAX_UNSAVED_BUILDS ||
            (n_compiling == 0 && g_get_monotonic_time () - idle_since >= GOCL_CACHE_IDLE_TIME);
  has_writer = unsaved.length > 0;
  return has_writer;
}

static gpointer
write_in_thread (gpointer data G_GNUC_UNUSED, GError **error G_GNUC_UNUSED)
{
  gint64 deadline = G_MAXINT64;
  gboolean is_due;

  while (g_get_monotonic_time () < deadline && look (&is_due))
    {
      if (gocl_shutdown_has_begun ())
        deadline = MIN (deadline, g_get_monotonic_time () + GOCL_CACHE_EXIT_TIME);
      if (is_due)
        save_next ();
      else
        g_usleep (POLL_TIME);
    }
  return NULL;
}

/* PoCL 3.1 aborts if a binary is fetched while a kernel with a required work-group size runs. */
static gboolean
is_unsafe_to_fetch (GoclBuild *build)
{
  GoclDeviceState *device = gocl_build_get_first_device (build);

  for (guint i = 0;
       gocl_has_quirk (device->info, GOCL_QUIRK_BINARY_FETCH_ABORTS) && i < build->kernels->len;
       i++)
    if (((GoclKernelState *) build->kernels->pdata[i])->limits[device->index].required_size[0] != 0)
      return TRUE;
  return FALSE;
}

void
gocl_build_cache_save_later (GoclBuild *build, const gchar *log)
{
  gchar **keys = is_unsafe_to_fetch (build) ? NULL : make_keys (build->devices, build->unit);
  g_autoptr (GoclCommand) writer = NULL;
  Unsaved *item;

  if (keys == NULL)
    return;
  item = g_new (Unsaved, 1);
  *item = (Unsaved){ gocl_build_ref (build), keys, g_strdup (log) };

  g_mutex_lock (&mutex);
  g_queue_push_tail (&unsaved, item);
  if (!has_writer)
    writer = gocl_host_job_new (write_in_thread, NULL, NULL, NULL);
  has_writer = TRUE;
  g_mutex_unlock (&mutex);

  if (writer == NULL)
    return;
  writer->flags |= GOCL_COMMAND_OUTLASTS_EXIT;
  gocl_scheduler_submit (writer, NULL, 0, GOCL_SUBMIT_KEEP_ERROR, NULL);
}

void
gocl_build_cache_pause (void)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);

  n_compiling++;
}

void
gocl_build_cache_resume (void)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);

  n_compiling--;
  idle_since = g_get_monotonic_time ();
}
