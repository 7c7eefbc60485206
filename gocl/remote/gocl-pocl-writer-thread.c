/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "config.h"

#include "gocl/remote/gocl-pocl-writer-thread.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#define PAUSE 10
#define MAX_WAIT G_TIME_SPAN_SECOND

/* Threads are listed in the order of their creation. */
static gint64
find_newest_driver_thread (void)
{
  g_autoptr (GDir) threads = g_dir_open ("/proc/self/task", 0, NULL);
  const gchar *id;
  gint64 newest = 0;

  while (threads != NULL && (id = g_dir_read_name (threads)) != NULL)
    {
      g_autofree gchar *path = g_strdup_printf ("/proc/self/task/%s/comm", id);
      g_autofree gchar *name = NULL;

      if (g_file_get_contents (path, &name, NULL, NULL) &&
          strcmp (name, GOCL_DRIVER_THREAD_NAME "\n") == 0)
        newest = g_ascii_strtoll (id, NULL, 10);
    }
  return newest;
}

void
gocl_writer_thread_init (GoclWriterThread *writer_thread)
{
  *writer_thread = (GoclWriterThread){ find_newest_driver_thread (), -1 };
}

void
gocl_writer_thread_clear (GoclWriterThread *writer_thread)
{
  if (writer_thread->stat >= 0)
    close (writer_thread->stat);
  writer_thread->stat = -1;
}

/* The driver makes a node's threads between two of the first replies, and this one last. */
static void
find (GoclWriterThread *writer_thread)
{
  gint64 newest = find_newest_driver_thread ();
  g_autofree gchar *path = g_strdup_printf ("/proc/self/task/%" G_GINT64_FORMAT "/stat", newest);

  if (newest != writer_thread->earlier)
    writer_thread->stat = open (path, O_RDONLY | O_CLOEXEC);
}

static gboolean
is_awake (GoclWriterThread *writer_thread)
{
  gchar line[64] = "";

  return pread (writer_thread->stat, line, sizeof line - 1, 0) > 0 && strstr (line, ") S ") == NULL;
}

void
gocl_writer_thread_await (GoclWriterThread *writer_thread)
{
  gint64 deadline = g_get_monotonic_time () + MAX_WAIT;

  if (writer_thread->stat < 0)
    find (writer_thread);

  /* Yielding would give a busy core away for a whole time slice. */
  while (is_awake (writer_thread) && g_get_monotonic_time () < deadline)
    g_usleep (PAUSE);
}
