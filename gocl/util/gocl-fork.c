/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/util/gocl-fork.h"

#include "gocl/util/gocl-error-util.h"
#include "gocl/util/gocl-lock.h"

#include <pthread.h>

/* Only ever set while the process has a single thread. */
static gboolean is_child;

static void
begin_child (void)
{
  is_child = TRUE;
  gocl_unlock ();
}

void
gocl_fork_watch (void)
{
  static gsize is_installed;

  /* The forking thread takes the engine lock, so that the child finds it free and can drop objects. */
  if (g_once_init_enter (&is_installed))
    {
      pthread_atfork (gocl_lock, gocl_unlock, begin_child);
      g_once_init_leave (&is_installed, 1);
    }
}

gboolean
gocl_fork_is_child (void)
{
  return is_child;
}

gboolean
gocl_fork_check (GError **error)
{
  return G_LIKELY (!is_child) ||
         gocl_fail (error, GOCL_ERROR_UNSUPPORTED,
                    "OpenCL cannot be used after a fork, because the parent process had already "
                    "started it. Fork before the first use of Gocl, or spawn a new process: in "
                    "Python, use multiprocessing.get_context(\"spawn\")");
}
