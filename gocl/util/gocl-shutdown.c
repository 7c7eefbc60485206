/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "config.h"

#include "gocl/util/gocl-shutdown.h"

#include "gocl/util/gocl-limits.h"

#include <stdlib.h>
#include <unistd.h>

#define POLL_TIME 500

static gint holds[GOCL_N_WORKS]; /* atomic */
static gint has_begun;           /* atomic */
static pid_t owner;

static void
await_work (void)
{
  gint64 start = g_get_monotonic_time ();

  /* A forked child has the counts, but not the threads. */
  if (getpid () != owner || !g_atomic_int_compare_and_exchange (&has_begun, FALSE, TRUE))
    return;

  for (;;)
    {
      gint64 waited = g_get_monotonic_time () - start;

      if ((g_atomic_int_get (&holds[GOCL_WORK_DEVICE]) == 0 || waited > GOCL_EXIT_DEVICE_TIME) &&
          (g_atomic_int_get (&holds[GOCL_WORK_JOB]) == 0 || waited > GOCL_EXIT_JOB_TIME))
        return;
      g_usleep (POLL_TIME);
    }
}

#ifdef HAVE___CXA_THREAD_ATEXIT_IMPL
int __cxa_thread_atexit_impl (void (*func) (void *), void *data, void *library);

static void
on_main_thread_exit (gpointer data G_GNUC_UNUSED)
{
  await_work ();
}

/* An atexit() handler runs after those registered later, and LLVM registers destructors all through
 * its first build. The destructors of the exiting thread run before any of them. */
static void
watch_main_thread (void)
{
  if (gettid () == getpid ())
    __cxa_thread_atexit_impl (on_main_thread_exit, NULL, &owner);
}
#endif

void
gocl_shutdown_watch (void)
{
  static _Thread_local gboolean thread_is_known;
  static gsize installed;

  if (G_LIKELY (thread_is_known))
    return;
  thread_is_known = TRUE;

  if (g_once_init_enter (&installed))
    {
      owner = getpid ();
      (void) atexit (await_work);
      g_once_init_leave (&installed, 1);
    }
#ifdef HAVE___CXA_THREAD_ATEXIT_IMPL
  watch_main_thread ();
#endif
}

void
gocl_shutdown_hold (GoclWork work)
{
  g_atomic_int_inc (&holds[work]);
}

void
gocl_shutdown_release (GoclWork work)
{
  g_atomic_int_add (&holds[work], -1);
}

gboolean
gocl_shutdown_has_begun (void)
{
  return g_atomic_int_get (&has_begun);
}
