/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The timeline that GOCL_TRACE asks for, in the Chrome trace format. */

#pragma once

#include "gocl/engine/gocl-engine-types.h"

#include <glib.h>

/* One stretch of work. Times are monotonic microseconds. */
typedef struct
{
  const gchar *category; /* "build", "kernel", "read" */
  const gchar *name;     /* or NULL */
  const gchar *device;
  gconstpointer track; /* spans with the same one are drawn in one row; NULL for the thread's */
  guint64 size;
  gdouble queued;
  gdouble started;
  gdouble ended;
} GoclSpan;

/* Opens the file, the first time that a context is made with the variable set. */
gboolean gocl_trace_open (GError **error);

gboolean gocl_trace_is_on (void);

/* Both write to the file, so they are for threads that may wait. */
void gocl_trace_add (const GoclSpan *span);

/* For a command that has succeeded, and is not yet cleared. */
void gocl_trace_add_command (GoclCommand *command);
