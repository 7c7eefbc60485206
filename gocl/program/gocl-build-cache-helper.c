/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "config.h"

#include "gocl/program/gocl-build-cache-helper.h"

#include "gocl/program/gocl-binary.h"
#include "gocl/util/gocl-helper-path.h"

#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/wait.h>

/* For each helper that may be running, a pipe that it holds open until it ends. */
static GMutex mutex;
static GSList *pipes;

static GVariant *
describe_builds (GPtrArray *builds)
{
  GVariantBuilder requests = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE (GOCL_CACHE_REQUESTS_TYPE));

  for (guint i = 0; i < builds->len; i++)
    {
      GoclBuild *build = builds->pdata[i];

      for (guint k = 0; k < build->devices->len; k++)
        {
          g_autofree gchar *device = gocl_binary_describe_device (build->devices->pdata[k]);

          g_variant_builder_add (&requests, "(^ay^ay^ay^ay)", device, build->unit->name,
                                 build->unit->text, build->unit->options);
        }
    }
  return g_variant_ref_sink (g_variant_builder_end (&requests));
}

/* Unlike a pipe, a file in memory takes any amount without waiting for its reader. */
static gint
write_to_memory_file (GVariant *value)
{
  gssize size = (gssize) g_variant_get_size (value);
  gint file = memfd_create ("gocl-cache-requests", MFD_CLOEXEC);

  if (file < 0 || write (file, g_variant_get_data (value), size) == size)
    return file;
  close (file);
  return -1;
}

/* GLib would fork to close the other descriptors, which is slow in a large process, so the helper closes
 * them itself. It also detaches itself at once, so this wait is short and leaves no child behind. */
static void
spawn (gint input, gint output)
{
  g_autofree gchar *path = gocl_helper_path_new ("gocl-cache-writer");
  g_auto (GStrv) environment =
      g_environ_setenv (g_get_environ (), "XDG_CACHE_HOME", g_get_user_cache_dir (), TRUE);
  const GSpawnFlags flags =
      G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_LEAVE_DESCRIPTORS_OPEN | G_SPAWN_STDERR_TO_DEV_NULL;
  g_autoptr (GError) error = NULL;
  GPid child;

  if (!g_spawn_async_with_fds (NULL, (gchar *[]){ path, NULL }, environment, flags, NULL, NULL,
                               &child, input, output, -1, &error))
    {
      g_debug ("Programs are not cached: %s", error->message);
      return;
    }
  while (waitpid (child, NULL, 0) < 0 && errno == EINTR)
    continue;
}

/* @timeout is in milliseconds, or -1. */
static gboolean
has_ended (gint pipe_end, gint timeout)
{
  gint n_ready;

  do
    n_ready = poll (&(struct pollfd){ .fd = pipe_end, .events = POLLIN }, 1, timeout);
  while (n_ready < 0 && errno == EINTR);
  return n_ready != 0;
}

static void
forget_ended_locked (void)
{
  for (GSList *link = pipes, *next; link != NULL; link = next)
    {
      next = link->next;
      if (has_ended (GPOINTER_TO_INT (link->data), 0))
        {
          close (GPOINTER_TO_INT (link->data));
          pipes = g_slist_delete_link (pipes, link);
        }
    }
}

/* Returns a duplicate of the pipe of a helper that is still running, or -1. */
static gint
dup_running (void)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);

  forget_ended_locked ();
  return pipes != NULL ? fcntl (GPOINTER_TO_INT (pipes->data), F_DUPFD_CLOEXEC, 0) : -1;
}

void
gocl_build_cache_helper_start (GPtrArray *builds)
{
  g_autoptr (GVariant) requests = describe_builds (builds);
  gint input = write_to_memory_file (requests);
  gint ends[2];

  if (input < 0)
    return;
  if (g_unix_open_pipe (ends, FD_CLOEXEC, NULL))
    {
      spawn (input, ends[1]);
      close (ends[1]);
      g_mutex_lock (&mutex);
      pipes = g_slist_prepend (pipes, GINT_TO_POINTER (ends[0]));
      forget_ended_locked ();
      g_mutex_unlock (&mutex);
    }
  close (input);
}

void
gocl_build_cache_helper_wait (void)
{
  for (gint pipe_end; (pipe_end = dup_running ()) >= 0; close (pipe_end))
    has_ended (pipe_end, -1);
}
