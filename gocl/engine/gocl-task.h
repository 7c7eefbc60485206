/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The one way from a command to its caller: a GTask on the caller's main context, or a wait. */

#pragma once

#include "gocl/engine/gocl-command.h"

/* Makes a named task that returns what it is given, even after a cancellation. The macros below name
 * their task after the function that uses them. */
GTask *gocl_task_new (gpointer source_object,
                      gpointer source_tag,
                      const gchar *name,
                      GCancellable *cancellable,
                      GAsyncReadyCallback callback,
                      gpointer user_data);

/* Issues @command and reports its outcome, or its validation error. Cancelling cancels the command. */
void gocl_command_run_named (GoclCommand *command,
                             gpointer source_object,
                             gpointer source_tag,
                             const gchar *name,
                             GCancellable *cancellable,
                             GAsyncReadyCallback callback,
                             gpointer user_data);
#define gocl_command_run_async(command, source, tag, ...)                                          \
  gocl_command_run_named (command, source, tag, G_STRFUNC, __VA_ARGS__)
gboolean gocl_command_run_sync (GoclCommand *command, GCancellable *cancellable, GError **error);

/* Reports the outcome of a command that is issued elsewhere. Cancelling ends this wait only. */
void gocl_command_wait_named (GoclCommand *command,
                              gpointer source_object,
                              gpointer source_tag,
                              const gchar *name,
                              GCancellable *cancellable,
                              GAsyncReadyCallback callback,
                              gpointer user_data);
#define gocl_command_wait_async(command, source, tag, ...)                                         \
  gocl_command_wait_named (command, source, tag, G_STRFUNC, __VA_ARGS__)
gboolean gocl_command_wait_sync (GoclCommand *command, GCancellable *cancellable, GError **error);

/* The same as gocl_command_wait_async(), for Gocl's own use: a failure does not count as reported. */
void gocl_command_observe (GoclCommand *command,
                           gpointer source_object,
                           gpointer source_tag,
                           GAsyncReadyCallback callback,
                           gpointer user_data);

/* The check that a _finish function begins with. A result of another call, or one that was finished
 * before, is an error, since scripts can pass those. */
gboolean
gocl_task_claim (gpointer source_object, gpointer source_tag, GAsyncResult *result, GError **error);

/* Finishes either of the asynchronous calls above. Returns the command, which @result holds, if it succeeded. */
GoclCommand *gocl_command_finish (gpointer source_object,
                                  gpointer source_tag,
                                  GAsyncResult *result,
                                  GError **error);

/* Has @cancellable, which may be NULL, cancel the issued @command. This needs no main loop. */
void gocl_command_cancel_with (GoclCommand *command, GCancellable *cancellable);
