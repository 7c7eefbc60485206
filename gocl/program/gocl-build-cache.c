/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/program/gocl-build-cache.h"

#include "gocl/program/gocl-binary.h"
#include "gocl/program/gocl-build-cache-helper.h"
#include "gocl/source/gocl-binary-envelope.h"
#include "gocl/source/gocl-disk-cache.h"
#include "gocl/util/gocl-shutdown.h"
#include "gocl/util/gocl-thread.h"

/* The log and the record. */
#define ENTRY_TYPE "(s" GOCL_RECORD_TYPE ")"

/* How often the writer checks whether the compiler is idle, or exit() has begun. */
#define POLL_TIME (10 * G_TIME_SPAN_MILLISECOND)

typedef struct
{
  GoclBuild *build;
  gchar **keys; /* for each of its devices */
  gchar *log;
} Unsaved;

/* Held while entries are written, so that a flush waits for it. Taken before the other. */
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
write_entries (GoclBuild *build, gchar **keys, const gchar *log)
{
  g_autoptr (GPtrArray) records =
      gocl_disk_cache_prepare () ? gocl_binary_fetch_records (build, build->devices, NULL) : NULL;

  for (guint i = 0; records != NULL && i < records->len; i++)
    if (!g_strv_contains ((const gchar *const *) keys + i + 1, keys[i]))
      gocl_disk_cache_write (keys[i], g_variant_new ("(s@*)", log, records->pdata[i]));
}

void
gocl_build_cache_save (GoclBuild *build, const gchar *log)
{
  g_auto (GStrv) keys = make_keys (build->devices, build->unit);

  if (keys != NULL)
    write_entries (build, keys, log);
}

static void
free_unsaved (gpointer data)
{
  Unsaved *item = data;

  gocl_build_unref (item->build);
  g_strfreev (item->keys);
  g_free (item->log);
  g_free (item);
}

static gboolean
is_slow_to_fetch (GoclBuild *build)
{
  const GoclDeviceInfo *info = gocl_build_get_first_device (build)->info;

  return gocl_has_quirk (info, GOCL_QUIRK_SLOW_BINARY_FETCH) && info->address == NULL;
}

/* Takes all the builds that are waiting. With @may_be_slow, this process writes all their entries. */
static void
save_waiting (gboolean may_be_slow)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&write_mutex);
  g_autoptr (GPtrArray) slow = g_ptr_array_new ();
  GQueue items;

  g_mutex_lock (&mutex);
  items = unsaved;
  g_queue_init (&unsaved);
  g_mutex_unlock (&mutex);

  for (GList *link = items.head; link != NULL; link = link->next)
    {
      Unsaved *item = link->data;

      if (may_be_slow || !is_slow_to_fetch (item->build))
        write_entries (item->build, item->keys, item->log);
      else
        g_ptr_array_add (slow, item->build);
    }
  if (slow->len > 0 && gocl_disk_cache_prepare ())
    gocl_build_cache_helper_start (slow);
  g_queue_clear_full (&items, free_unsaved);
}

void
gocl_build_cache_flush (void)
{
  save_waiting (TRUE);
  gocl_build_cache_helper_wait ();
}

/* Returns FALSE, and gives up being the writer, when nothing is waiting. */
static gboolean
has_work (gboolean *is_due)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);

  *is_due = gocl_shutdown_has_begun () || unsaved.length >= GOCL_MAX_UNSAVED_BUILDS ||
            (n_compiling == 0 && g_get_monotonic_time () - idle_since >= GOCL_CACHE_IDLE_TIME);
  has_writer = unsaved.length > 0;
  return has_writer;
}

static gpointer
run_writer (gpointer data G_GNUC_UNUSED)
{
  gboolean is_due;

  while (has_work (&is_due))
    if (is_due)
      save_waiting (FALSE);
    else
      g_usleep (POLL_TIME);
  gocl_shutdown_release (GOCL_WORK_JOB);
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
  g_autoptr (GMutexLocker) locker = NULL;
  Unsaved *item;

  if (keys == NULL)
    return;
  item = g_new (Unsaved, 1);
  *item = (Unsaved){ gocl_build_ref (build), keys, g_strdup (log) };

  locker = g_mutex_locker_new (&mutex);
  g_queue_push_tail (&unsaved, item);
  if (has_writer)
    return;

  /* If no thread can be started, the build goes uncached. */
  gocl_shutdown_hold (GOCL_WORK_JOB);
  has_writer = gocl_thread_start ("gocl-cache", run_writer, NULL, NULL);
  if (!has_writer)
    {
      gocl_shutdown_release (GOCL_WORK_JOB);
      g_queue_clear_full (&unsaved, free_unsaved);
    }
}

void
gocl_build_cache_pause (void)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);

  gocl_shutdown_expect_compiler ();
  n_compiling++;
}

void
gocl_build_cache_resume (void)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);

  n_compiling--;
  idle_since = g_get_monotonic_time ();
}
