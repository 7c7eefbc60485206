/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "config.h"

#include "gocl/gocl-program-monitor.h"

#include "gocl/api/program/gocl-program-private.h"
#include "gocl/engine/gocl-host-job.h"
#include "gocl/engine/gocl-task.h"
#include "gocl/util/gocl-shutdown.h"
#include "gocl/util/gocl-thread.h"

#include <stdlib.h>

/* An editor saves in several steps. In milliseconds. */
#define SETTLE_TIME 100

/* Shared by the monitor, its thread and the news on their way. A thread of its own sets the file
 * monitors up, as that touches the disk. */
typedef struct
{
  /* Fixed. */
  GWeakRef monitor; /* only read in its main context: elsewhere that can deadlock GJS */
  GMainContext *monitor_context;
  GMainContext *thread_context;
  GoclContext *context;
  GFile *file;
  gchar **paths;
  gboolean use_cache;
  GoclBuildRequest *request;

  gint is_cancelled; /* atomic */

  /* These belong to the thread. */
  GoclTranslationUnit *unit; /* what was built last, or NULL if it could not be read */
  gchar *load_error;         /* and why */
  GHashTable *files;         /* a GFileMonitor for each path */
  GSource *timer;
} Watch;

/* One of the two. */
typedef struct
{
  Watch *watch;
  GoclProgram *program;
  GError *error;
} News;

/**
 * GoclProgramMonitor:
 *
 * Watches a program's file and its headers, and builds a new program whenever their text changes.
 *
 * The program that it was made for stays as it is, and so do its kernels. Signals come in the main
 * context that was the thread's default when the monitor was made, until it is cancelled or dropped.
 */
struct _GoclProgramMonitor
{
  GObject parent_instance;
  Watch *watch;
};

G_DEFINE_FINAL_TYPE (GoclProgramMonitor, gocl_program_monitor, G_TYPE_OBJECT)

static guint reloaded_signal;
static guint failed_signal;

static void
clear_watch (gpointer data)
{
  Watch *watch = data;

  g_weak_ref_clear (&watch->monitor);
  g_clear_pointer (&watch->unit, gocl_translation_unit_unref);
  g_main_context_unref (watch->monitor_context);
  g_main_context_unref (watch->thread_context);
  gocl_build_request_unref (watch->request);
  g_object_unref (watch->context);
  g_object_unref (watch->file);
  g_strfreev (watch->paths);
  g_free (watch->load_error);
}

static void
unref_watch (Watch *watch)
{
  g_atomic_rc_box_release_full (watch, clear_watch);
}

static gboolean
deliver (gpointer data)
{
  News *news = data;
  g_autoptr (GoclProgramMonitor) self = g_weak_ref_get (&news->watch->monitor);

  if (self == NULL || g_atomic_int_get (&news->watch->is_cancelled))
    return G_SOURCE_REMOVE;
  if (news->error == NULL)
    g_signal_emit (self, reloaded_signal, 0, news->program);
  else
    g_signal_emit (self, failed_signal, 0, news->error);
  return G_SOURCE_REMOVE;
}

static void
free_news (gpointer data)
{
  News *news = data;

  g_clear_object (&news->program);
  g_clear_error (&news->error);
  unref_watch (news->watch);
  g_free (news);
}

static void
post (Watch *watch, GoclProgram *program, const GError *error)
{
  g_autoptr (GSource) source = g_idle_source_new ();
  News *news;

  /* Its main context may never run again, and the news would then keep the watch for ever. */
  if (g_atomic_int_get (&watch->is_cancelled))
    return;
  news = g_new0 (News, 1);
  news->watch = g_atomic_rc_box_acquire (watch);
  if (error != NULL)
    news->error = g_error_copy (error);
  else
    news->program = g_object_ref (program);
  g_source_set_priority (source, G_PRIORITY_DEFAULT);
  g_source_set_callback (source, deliver, news, free_news);
  g_source_attach (source, watch->monitor_context);
}

static gboolean on_ended (gpointer data);

static void
stop_timer (Watch *watch)
{
  if (watch->timer != NULL)
    g_source_destroy (watch->timer);
  g_clear_pointer (&watch->timer, g_source_unref);
}

static void
check_soon (Watch *watch)
{
  stop_timer (watch);
  watch->timer = g_timeout_source_new (SETTLE_TIME);
  g_source_set_callback (watch->timer, on_ended, watch, NULL);
  g_source_attach (watch->timer, watch->thread_context);
}

static void
drop_file_monitor (gpointer monitor)
{
  g_file_monitor_cancel (monitor);
  g_object_unref (monitor);
}

static void
watch_path (Watch *watch, const gchar *path)
{
  GFileMonitor *monitor = NULL;
  g_autoptr (GFile) file = NULL;

  if (path == NULL || g_hash_table_contains (watch->files, path))
    return;
  file = g_file_new_for_path (path);
  monitor = g_file_monitor_file (file, G_FILE_MONITOR_NONE, NULL, NULL);
  if (monitor == NULL)
    return;
  g_signal_connect_swapped (monitor, "changed", G_CALLBACK (check_soon), watch);
  g_hash_table_insert (watch->files, g_strdup (path), monitor);

  /* It may have changed since it was read. */
  check_soon (watch);
}

/* Absent files are watched too, as a header may appear, and so is what a link leads to. */
static void
watch_file (gpointer file, gpointer watch)
{
  const gchar *path = g_file_peek_path (file);
  g_autofree gchar *target = path != NULL ? realpath (path, NULL) : NULL;

  watch_path (watch, path);
  watch_path (watch, target);
}

static GoclTranslationUnit *
read_unit (Watch *watch, GoclProgram **program, GError **error)
{
  watch_file (watch->file, watch);
  *program = gocl_program_load (watch->context, watch->file, error);
  if (*program == NULL)
    return NULL;
  (*program)->paths = g_strdupv (watch->paths);
  (*program)->use_cache = watch->use_cache;
  return gocl_program_expand (*program, watch->request, error);
}

static gpointer
check_in_job (gpointer data, GError **job_error G_GNUC_UNUSED)
{
  Watch *watch = data;
  g_autoptr (GoclTranslationUnit) last_unit = g_steal_pointer (&watch->unit);
  g_autofree gchar *last_error = g_steal_pointer (&watch->load_error);
  g_autoptr (GoclProgram) program = NULL;
  g_autoptr (GError) error = NULL;

  if (gocl_shutdown_has_begun ())
    return NULL;

  watch->unit = read_unit (watch, &program, &error);
  if (watch->unit == NULL)
    {
      watch->load_error = g_strdup (error->message);
      if (g_strcmp0 (last_error, error->message) != 0)
        post (watch, NULL, error);
      return NULL;
    }

  g_ptr_array_foreach (watch->unit->files, watch_file, watch);
  if (last_unit == NULL || !gocl_translation_unit_equal (watch->unit, last_unit))
    {
      gocl_program_build_unit (program, watch->request, watch->unit, &error);
      post (watch, program, error);
    }

  /* Only the compiler's verdict stands for as long as the text does. */
  if (error != NULL && !g_error_matches (error, GOCL_ERROR, GOCL_ERROR_BUILD_PROGRAM))
    g_clear_pointer (&watch->unit, gocl_translation_unit_unref);
  return NULL;
}

/* It is a job so that exit() waits for the compiler. */
static gboolean
on_ended (gpointer data)
{
  g_autoptr (GoclCommand) job = gocl_host_job_new (check_in_job, data, NULL, NULL);

  gocl_command_run_sync (job, NULL, NULL);
  return G_SOURCE_REMOVE;
}

static gpointer
run_thread (gpointer data)
{
  Watch *watch = data;

  g_main_context_push_thread_default (watch->thread_context);
  watch->files = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, drop_file_monitor);
  on_ended (watch);
  while (!g_atomic_int_get (&watch->is_cancelled))
    g_main_context_iteration (watch->thread_context, TRUE);

  g_hash_table_unref (watch->files);
  stop_timer (watch);
  g_main_context_pop_thread_default (watch->thread_context);
  unref_watch (watch);
  return NULL;
}

static void
gocl_program_monitor_finalize (GObject *object)
{
  GoclProgramMonitor *self = GOCL_PROGRAM_MONITOR (object);

  gocl_program_monitor_cancel (self);
  g_clear_pointer (&self->watch, unref_watch);
  G_OBJECT_CLASS (gocl_program_monitor_parent_class)->finalize (object);
}

static void
gocl_program_monitor_class_init (GoclProgramMonitorClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = gocl_program_monitor_finalize;

  /**
   * GoclProgramMonitor::reloaded:
   * @self: the monitor
   * @program: a new program, which is built
   *
   * The files have changed, and they build.
   */
  reloaded_signal = g_signal_new ("reloaded", GOCL_TYPE_PROGRAM_MONITOR, G_SIGNAL_RUN_LAST, 0, NULL,
                                  NULL, NULL, G_TYPE_NONE, 1, GOCL_TYPE_PROGRAM);

  /**
   * GoclProgramMonitor::failed:
   * @self: the monitor
   * @error: why; see [func@Gocl.Diagnostic.parse_log]
   *
   * The files have changed, and cannot be read or built. They are still watched.
   */
  failed_signal = g_signal_new ("failed", GOCL_TYPE_PROGRAM_MONITOR, G_SIGNAL_RUN_LAST, 0, NULL,
                                NULL, NULL, G_TYPE_NONE, 1, G_TYPE_ERROR);
}

static void
gocl_program_monitor_init (GoclProgramMonitor *self G_GNUC_UNUSED)
{
}

static Watch *
new_watch (GoclProgram *program, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&program->mutex);
  Watch *watch;

  if (program->file == NULL || program->request == NULL)
    {
      gocl_invalid (error, "%s",
                    program->file == NULL
                        ? "Only a program that was loaded from a file can be watched"
                        : "Build the program before watching it, so that its options are known");
      return NULL;
    }

  watch = g_atomic_rc_box_new0 (Watch);
  watch->monitor_context = g_main_context_ref_thread_default ();
  watch->thread_context = g_main_context_new ();
  watch->context = g_object_ref (program->context);
  watch->file = g_object_ref (program->file);
  watch->paths = g_strdupv (program->paths);
  watch->use_cache = g_atomic_int_get (&program->use_cache);
  watch->request = gocl_build_request_ref (program->request);
  watch->unit = program->unit != NULL ? gocl_translation_unit_ref (program->unit) : NULL;
  return watch;
}

/**
 * gocl_program_monitor_new:
 * @program: a program from a file, after a build, which may have failed
 * @error: return location for an error
 *
 * Starts watching. New programs get the options and devices of @program's latest build. A change
 * made since that build counts too.
 *
 * Returns: (transfer full): the monitor, or %NULL on error
 */
GoclProgramMonitor *
gocl_program_monitor_new (GoclProgram *program, GError **error)
{
  GoclProgramMonitor *self;
  Watch *watch;

  g_return_val_if_fail (GOCL_IS_PROGRAM (program), NULL);

  watch = new_watch (program, error);
  if (watch == NULL)
    return NULL;
  self = g_object_new (GOCL_TYPE_PROGRAM_MONITOR, NULL);
  self->watch = watch;
  g_weak_ref_init (&watch->monitor, self);
  if (!gocl_thread_start ("gocl-monitor", run_thread, g_atomic_rc_box_acquire (watch), error))
    {
      unref_watch (watch);
      g_clear_object (&self);
    }
  return self;
}

/**
 * gocl_program_monitor_cancel:
 * @self: a monitor
 *
 * Stops watching. No signal follows.
 */
void
gocl_program_monitor_cancel (GoclProgramMonitor *self)
{
  g_return_if_fail (GOCL_IS_PROGRAM_MONITOR (self));

  if (self->watch == NULL)
    return;
  g_atomic_int_set (&self->watch->is_cancelled, TRUE);
  g_main_context_wakeup (self->watch->thread_context);
}
