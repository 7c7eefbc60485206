/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The life of commands: issue, order, outcome, cancellation and retirement. Failure and
 * cancellation are handled here and never shown to a driver, as drivers disagree about them. */

#pragma once

#include "gocl/engine/gocl-command.h"

typedef enum
{
  GOCL_SUBMIT_DEFAULT = 0,
  /* A command that is invalid is issued all the same, as one that has failed, so that its waiters
   * and later commands hear of the error. The call itself then cannot fail. */
  GOCL_SUBMIT_KEEP_ERROR = 1 << 0,
  /* If the command can start at once, the calling thread executes it before it returns. */
  GOCL_SUBMIT_RUN_INLINE = 1 << 1,
  /* The same for a caller that can be cancelled: the call returns within about a millisecond. */
  GOCL_SUBMIT_RUN_INLINE_IF_BRIEF = 1 << 2,
} GoclSubmitFlags;

/* Issues @command after the commands in @wait. If it is invalid, this returns the error and leaves no
 * trace of the command. */
gboolean gocl_scheduler_submit (GoclCommand *command,
                                GoclCommand *const *wait,
                                gsize n_wait,
                                GoclSubmitFlags flags,
                                GError **error);

/* Issues a command that only gocl_scheduler_complete() or cancellation ends. */
GoclCommand *gocl_scheduler_new_user_event (void);

/* Ends a user event, and takes @error, which may be NULL. Returns FALSE if it had ended before. */
gboolean gocl_scheduler_complete (GoclCommand *event, GError *error);

void gocl_scheduler_cancel (GoclCommand *command);
void gocl_scheduler_cancel_locked (GoclCommand *command);

/* Fails every command of @device, whose loss has just been set, and those to come. */
void gocl_scheduler_lose_device_locked (GoclDeviceState *device);

/* Returns the outcome of a published command. With @mark_reported, the application now knows of a
 * failure, so later commands may use the memory again. */
gboolean gocl_scheduler_report (GoclCommand *command, gboolean mark_reported, GError **error);

/* Notifies @waiter once the outcome of @command is published, which may be now. */
void gocl_scheduler_add_waiter_locked (GoclCommand *command, GoclWaiter *waiter);

/* Returns FALSE if @waiter has been notified. */
gboolean gocl_scheduler_remove_waiter_locked (GoclCommand *command, GoclWaiter *waiter);

/* Orders @command, which is being issued, after @earlier, whatever becomes of that. */
void gocl_scheduler_follow_locked (GoclCommand *command, GoclCommand *earlier);

/* For the threads that execute commands, in this order. start returns FALSE if the command must
 * not run; it goes through the other steps all the same, to keep the order of its followers.
 * finish takes @error, and the reference that the command has had since its issue. */
gboolean gocl_scheduler_start_locked (GoclCommand *command);
void gocl_scheduler_mark_in_flight_locked (GoclCommand *command, gboolean has_run, GError *error);
void gocl_scheduler_finish_locked (GoclCommand *command, GError *error);

/* Fails a command that has started, before it is finished. Takes @error. */
void gocl_scheduler_fail_locked (GoclCommand *command, GError *error);
