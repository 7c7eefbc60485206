/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A command with steps enters the driver in slices of a few milliseconds. Between two slices it waits
 * in the ready list again, where it can be cancelled, or overtaken by a more urgent command. Each slice
 * but the last is in flight as a command of its own. The last one is the command itself. */

#pragma once

#include "gocl/engine/gocl-command.h"

/* Chooses the steps of the next slice of @command, and returns its share of the command's size. */
gdouble gocl_slice_plan_locked (GoclCommand *command, gint64 now);

/* Takes over the events of the slice of @command that has just been enqueued. */
GoclCommand *gocl_slice_new (GoclCommand *command);

/* Passes the end of @slice on to its command, and frees it. Takes @error, which may be NULL. */
void gocl_slice_finish_locked (GoclCommand *slice, GError *error);

/* The share of @command that is done, from 0 to 1. */
gdouble gocl_slice_get_progress_locked (GoclCommand *command);
