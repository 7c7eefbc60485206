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
gocl_sender_init (GoclSender *sender)
{
  *sender = (GoclSender){ find_newest_driver_thread (), -1 };
}

void
gocl_sender_clear (GoclSender *sender)
{
  if (sender->stat >= 0)
    close (sender->stat);
  sender->stat = -1;
}

/* The driver makes a node's threads between two of the first replies, and this one last. */
static void
find (GoclSender *sender)
{
  gint64 newest = find_newest_driver_thread ();
  g_autofree gchar *path = g_strdup_printf ("/proc/self/task/%" G_GINT64_FORMAT "/stat", newest);

  if (newest != sender->earlier)
    sender->stat = open (path, O_RDONLY | O_CLOEXEC);
}

static gboolean
is_awake (GoclSender *sender)
{
  gchar line[64] = "";

  return pread (sender->stat, line, sizeof line - 1, 0) > 0 && strstr (line, ") S ") == NULL;
}

void
gocl_sender_await (GoclSender *sender)
{
  gint64 deadline = g_get_monotonic_time () + MAX_WAIT;

  if (sender->stat < 0)
    find (sender);

  /* Yielding would give a busy core away for a whole time slice. */
  while (is_awake (sender) && g_get_monotonic_time () < deadline)
    g_usleep (PAUSE);
}
