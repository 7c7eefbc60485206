/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Priorities. A command passes its priority on to the commands that it waits for, and a worker holds
 * back its commands while another worker of the same device has a more urgent one. */

#pragma once

#include "gocl/engine/gocl-command.h"

/* The priority that the calling thread gives its commands. */
gint gocl_arbiter_get_thread_priority (void);
void gocl_arbiter_set_thread_priority (gint priority);

/* Gives @command, which is being issued and has its edges, the priority of its thread or queue. */
void gocl_arbiter_enter_locked (GoclCommand *command);

/* Changes the priority of an issued command, but not to less than its followers have. */
void gocl_arbiter_set_priority_locked (GoclCommand *command, gint priority);

/* Records that @worker has been given a command. */
void gocl_arbiter_add_worker_locked (GoclWorker *worker);

/* Records that commands of @worker have ended. It is called by the thread that made @worker busy. */
void gocl_arbiter_update_worker_locked (GoclWorker *worker);

/* Whether @command must wait for a more urgent one on another worker. If so, its worker is notified
 * when that may have changed. */
gboolean gocl_arbiter_must_yield_locked (GoclCommand *command);
