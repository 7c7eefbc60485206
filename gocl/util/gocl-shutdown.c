/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* exit() runs the thread-local destructors of the calling thread, and then the exit handlers, newest
 * first. LLVM registers handlers all through its first compilations, and Gocl must wait for its work
 * before any of them runs. So it hooks in twice:
 *
 *   - with a destructor of the main thread, if that thread has used Gocl;
 *   - with an exit handler, which it registers anew every few milliseconds while a compiler may be
 *     running, so that it stays the newest. This covers every other case. */

#include "config.h"

#include "gocl/util/gocl-shutdown.h"

#include "gocl/util/gocl-fork.h"
#include "gocl/util/gocl-limits.h"
#include "gocl/util/gocl-thread.h"

#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

#define POLL_TIME 500

/* How often the handler is renewed, and how many times after a build: for ten seconds of work. */
#define RENEWAL_INTERVAL (5 * G_TIME_SPAN_MILLISECOND)
#define RENEWALS_PER_BUILD 2000

/* All of these are atomic. */
static gint holds[GOCL_N_WORKS];
static gint has_begun;
static gint renewals_left;
static gint has_renewer;
static gint is_renewing;
static gint n_forking;

static gboolean
is_held (GoclWork work)
{
  return g_atomic_int_get (&holds[work]) > 0;
}

static void
await_work (void)
{
  gint64 start = g_get_monotonic_time ();

  /* A forked child has the counts, but not the threads. */
  if (gocl_fork_is_child () || !g_atomic_int_compare_and_exchange (&has_begun, FALSE, TRUE))
    return;

  for (;;)
    {
      gint64 waited = g_get_monotonic_time () - start;

      if ((!is_held (GOCL_WORK_DEVICE) || waited > GOCL_EXIT_DEVICE_TIME) &&
          (!is_held (GOCL_WORK_JOB) || waited > GOCL_EXIT_JOB_TIME))
        return;
      g_usleep (POLL_TIME);
    }
}

/* Only glibc has this function, and there the other two work as they are used here. */
#ifdef HAVE___CXA_THREAD_ATEXIT_IMPL
int __cxa_thread_atexit_impl (void (*func) (void *), void *data, void *library);
int __cxa_atexit (void (*func) (void *), void *data, void *library);
void __cxa_finalize (void *library);

static _Thread_local gboolean is_removing_handler;

static void
handle_exit (gpointer data G_GNUC_UNUSED)
{
  if (!is_removing_handler)
    await_work ();
}

static void
watch_main_thread (void)
{
  if (gettid () == getpid ())
    __cxa_thread_atexit_impl (handle_exit, NULL, &has_begun);
}

/* A handler can only be removed by calling it, as if its library were being unloaded. This one
 * belongs to no real library, but to an address that stands for one. */
static void
renew_handler (void)
{
  static gchar library;

  is_removing_handler = TRUE;
  __cxa_finalize (&library);
  is_removing_handler = FALSE;
  __cxa_atexit (handle_exit, NULL, &library);
}
#else
#define watch_main_thread() ((void) 0)
#define renew_handler() ((void) 0)
#endif

/* A renewal holds glibc's lock on the exit handlers, and a child that inherited that lock would hang in
 * exit(). The wait is short, and is bounded because an older glibc blocks the renewal during it. */
static void
begin_fork (void)
{
  gint64 deadline = g_get_monotonic_time () + G_TIME_SPAN_SECOND;

  g_atomic_int_inc (&n_forking);
  while (g_atomic_int_get (&is_renewing) && g_get_monotonic_time () < deadline)
    g_usleep (POLL_TIME);
}

static void
end_fork (void)
{
  g_atomic_int_add (&n_forking, -1);
}

static gboolean
needs_renewal (void)
{
  return g_atomic_int_get (&renewals_left) > 0 && !gocl_shutdown_has_begun () &&
         (is_held (GOCL_WORK_JOB) || is_held (GOCL_WORK_DEVICE));
}

static gboolean
become_renewer (void)
{
  return needs_renewal () && !g_atomic_int_get (&has_renewer) &&
         g_atomic_int_compare_and_exchange (&has_renewer, FALSE, TRUE);
}

static gpointer
keep_renewing (gpointer data G_GNUC_UNUSED)
{
  do
    {
      g_usleep (RENEWAL_INTERVAL);
      g_atomic_int_set (&is_renewing, TRUE);
      if (g_atomic_int_get (&n_forking) == 0)
        renew_handler ();
      g_atomic_int_set (&is_renewing, FALSE);

      /* A build may take any time, so only the time outside jobs counts. */
      if (!is_held (GOCL_WORK_JOB))
        g_atomic_int_add (&renewals_left, -1);
      g_atomic_int_set (&has_renewer, FALSE);
    }
  while (become_renewer ());
  return NULL;
}

static void
start_renewer (void)
{
  if (become_renewer () && !gocl_thread_start ("gocl-exit", keep_renewing, NULL, NULL))
    {
      g_atomic_int_set (&renewals_left, 0);
      g_atomic_int_set (&has_renewer, FALSE);
    }
}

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
      (void) atexit (await_work);
      pthread_atfork (begin_fork, end_fork, end_fork);
      g_once_init_leave (&installed, 1);
    }
  watch_main_thread ();
}

void
gocl_shutdown_expect_compiler (void)
{
  g_atomic_int_set (&renewals_left, RENEWALS_PER_BUILD);
  start_renewer ();
}

void
gocl_shutdown_hold (GoclWork work)
{
  g_atomic_int_inc (&holds[work]);
  start_renewer ();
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
