/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Work that only the thread that asked for it can do, such as a call to its GL context. The thread
 * does it from its main context or inside a _sync wait, whichever comes first. */

#pragma once

#include "gocl/engine/gocl-command.h"
#include "gocl/util/gocl-event-count.h"

/* @is_on_thread is FALSE if the thread has ended; the call is then made on any. */
typedef void (*GoclThreadCallFunc) (GoclCommand *command, gboolean is_on_thread, gpointer data);

/* Calls @func once, after the outcome of @command is published. Calls run in that order. */
void gocl_thread_call_add (GoclCommand *command, GoclThreadCallFunc func, gpointer data);

/* Runs this thread's due calls. A _sync wait does so before each sleep, and passes the event count that
 * the next call must notify. Others pass NULL. */
void gocl_thread_call_run_pending (GoclEventCount *event_count);
