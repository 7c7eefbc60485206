/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Keeps exit() from tearing a driver down under Gocl's threads, which crashes PoCL's compiler. */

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

/* exit() waits for what lies between these two. Any thread may end it. */
void gocl_shutdown_hold (GoclWork work);
void gocl_shutdown_release (GoclWork work);

gboolean gocl_shutdown_has_begun (void);
