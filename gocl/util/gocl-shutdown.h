/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Keeps exit() from tearing a driver down while Gocl's threads use it, which crashes PoCL's compiler.
 * It works whichever thread has used Gocl, and whichever calls exit(). */

#pragma once

#include <glib.h>

typedef enum
{
  GOCL_WORK_DEVICE, /* awaited for GOCL_EXIT_DEVICE_TIME, as a kernel may never end */
  GOCL_WORK_JOB,    /* awaited for GOCL_EXIT_JOB_TIME */
  GOCL_N_WORKS
} GoclWork;

/* Installs the exit handler. Call it on the application's thread when work is started. */
void gocl_shutdown_watch (void);

/* Says that a driver's compiler is about to run, now or in the launches that follow. A compiler
 * registers exit handlers of its own, and Gocl's must stay ahead of those. */
void gocl_shutdown_expect_compiler (void);

/* exit() waits for what lies between these two. Any thread may end it. */
void gocl_shutdown_hold (GoclWork work);
void gocl_shutdown_release (GoclWork work);

gboolean gocl_shutdown_has_begun (void);
