/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/util/gocl-thread.h"

#include "gocl/util/gocl-error-util.h"
#include "gocl/util/gocl-fork.h"

GThread *
gocl_thread_new (const gchar *name, GThreadFunc func, gpointer data, GError **error)
{
  g_autoptr (GError) cause = NULL;
  GThread *thread;

  if (!gocl_fork_check (error))
    return NULL;
  gocl_fork_watch ();

  thread = g_thread_try_new (name, func, data, &cause);
  if (thread == NULL)
    gocl_fail (error, GOCL_ERROR_OUT_OF_MEMORY, "Could not start the thread '%s': %s", name,
               cause->message);
  return thread;
}

gboolean
gocl_thread_start (const gchar *name, GThreadFunc func, gpointer data, GError **error)
{
  g_autoptr (GThread) thread = gocl_thread_new (name, func, data, error);

  return thread != NULL;
}
