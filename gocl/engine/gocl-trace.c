/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/engine/gocl-trace.h"

#include "gocl/engine/gocl-worker.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static gint is_on; /* atomic */

/* The mutex guards all of these. */
static GMutex mutex;
static FILE *file;
static pid_t owner;
static GHashTable *tracks; /* their numbers, from 1 */

static void
close_file (void)
{
  g_autoptr (GMutexLocker) locker = NULL;

  if (getpid () != owner)
    return;
  locker = g_mutex_locker_new (&mutex);
  (void) fputs ("\n]\n", file);
  (void) fclose (g_steal_pointer (&file));
}

gboolean
gocl_trace_open (GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);
  const gchar *path = g_getenv ("GOCL_TRACE");

  if (gocl_trace_is_on () || path == NULL || *path == '\0')
    return TRUE;

  owner = getpid ();
  file = fopen (path, "we");

  /* Nothing stays in the buffer, so a process that is killed leaves a trace that viewers open. */
  if (file == NULL ||
      fprintf (file,
               "[{\"ph\":\"M\",\"name\":\"process_name\",\"pid\":%d,\"args\":{\"name\":\"Gocl\"}}",
               owner) < 0 ||
      fflush (file) != 0)
    {
      const gchar *cause = g_strerror (errno);
      g_autofree gchar *name = g_filename_display_name (path);

      if (file != NULL)
        (void) fclose (g_steal_pointer (&file));
      return gocl_fail (error, GOCL_ERROR_GENERAL, "Could not write GOCL_TRACE=%s: %s", name,
                        cause);
    }

  (void) atexit (close_file);
  tracks = g_hash_table_new (NULL, NULL);
  g_atomic_int_set (&is_on, TRUE);
  return TRUE;
}

gboolean
gocl_trace_is_on (void)
{
  return g_atomic_int_get (&is_on);
}

static void
append_text (GString *json, const gchar *key, const gchar *text)
{
  g_autofree gchar *valid = g_utf8_make_valid (text, -1);

  g_string_append_printf (json, "\"%s\":\"", key);
  for (const gchar *c = valid; *c != '\0'; c++)
    if (*c == '"' || *c == '\\' || g_ascii_iscntrl (*c))
      g_string_append_printf (json, "\\u%04x", *c);
    else
      g_string_append_c (json, *c);
  g_string_append (json, "\",");
}

static void
append_time (GString *json, const gchar *key, gdouble time)
{
  gchar text[G_ASCII_DTOSTR_BUF_SIZE];

  g_string_append_printf (json, "\"%s\":%s,", key,
                          g_ascii_formatd (text, sizeof text, "%.3f", time));
}

/* Names a row when it is first used. */
static guint
get_track (GString *json, const GoclSpan *span)
{
  gconstpointer key = span->track != NULL ? span->track : g_thread_self ();
  guint number = GPOINTER_TO_UINT (g_hash_table_lookup (tracks, key));

  if (number > 0)
    return number;

  number = g_hash_table_size (tracks) + 1;
  g_hash_table_insert (tracks, (gpointer) key, GUINT_TO_POINTER (number));
  g_string_append_printf (
      json, ",\n{\"ph\":\"M\",\"name\":\"thread_name\",\"pid\":%d,\"tid\":%u,\"args\":{", owner,
      number);
  append_text (json, "name", span->track != NULL ? span->device : "Host");
  g_string_append (g_string_truncate (json, json->len - 1), "}}");
  return number;
}

void
gocl_trace_add (const GoclSpan *span)
{
  g_autoptr (GMutexLocker) locker = NULL;
  g_autoptr (GString) json = NULL;

  if (!gocl_trace_is_on ())
    return;
  locker = g_mutex_locker_new (&mutex);
  if (file == NULL)
    return;

  json = g_string_new (NULL);
  g_string_append_printf (json, ",\n{\"ph\":\"X\",\"pid\":%d,\"tid\":%u,", owner,
                          get_track (json, span));
  append_text (json, "cat", span->category);
  append_text (json, "name", span->name != NULL ? span->name : span->category);
  append_time (json, "ts", span->started);
  append_time (json, "dur", span->ended - span->started);
  g_string_append (json, "\"args\":{");
  append_text (json, "device", span->device);
  append_time (json, "queued", span->queued);
  append_time (json, "started", span->started);
  append_time (json, "ended", span->ended);
  g_string_append_printf (json, "\"size\":%" G_GUINT64_FORMAT "}}", span->size);
  (void) fputs (json->str, file);
  (void) fflush (file);
}

/* The device has a clock of its own. The driver queued the command after Gocl began to enqueue it,
 * perhaps long after, and ended it before now. So each command narrows down when that clock began. */
static void
time_by_device (GoclSpan *span, GoclDeviceState *device, const GoclTimes *times)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);
  gdouble *epoch = &device->epochs[times->clock];
  gdouble earliest = span->started - (gdouble) times->queued / 1e3;
  gdouble latest = span->ended - (gdouble) times->ended / 1e3;

  *epoch = *epoch != 0 ? MAX (MIN (*epoch, latest), earliest) : earliest;
  span->started += *epoch - earliest + (gdouble) (times->started - times->queued) / 1e3;
  span->ended = span->started + (gdouble) (times->ended - times->started) / 1e3;
}

void
gocl_trace_add_command (GoclCommand *command)
{
  const GoclCommandClass *klass = command->klass;
  const GoclTimes *times = command->times;
  GoclWorker *worker = command->worker;
  GoclSpan span = {
    .category = klass->category != NULL ? klass->category : klass->noun,
    .name = klass->get_name != NULL ? klass->get_name (command) : klass->noun,
    .device = worker->device->info->name,
    .track = worker,
    .size = command->size,
    .queued = (gdouble) command->issued_at,
    .started = (gdouble) command->enqueued_at,
    .ended = (gdouble) g_get_monotonic_time (),
  };

  /* A marker or a wait is no work. */
  if (klass->enqueue == gocl_command_enqueue_nothing)
    return;
  if (times != NULL && times->queued <= times->started && times->started <= times->ended)
    time_by_device (&span, worker->device, times);

  /* The driver runs a queue's commands one at a time, and they come here in that order. */
  if (command->event != NULL)
    {
      span.started = MAX (span.started, worker->traced_until);
      span.ended = worker->traced_until = MAX (span.ended, span.started);
    }
  gocl_trace_add (&span);
}
