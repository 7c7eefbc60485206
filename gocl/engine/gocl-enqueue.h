/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Hands one command to the driver, after allocating the memory that it is the first to use. */

#pragma once

#include "gocl/engine/gocl-command.h"

/* Sets the event of @command, unless nothing is left to wait for. It is called without the lock. */
gboolean gocl_enqueue_command (GoclCommand *command, GError **error);

/* Whether some of the memory of @command is not allocated yet, and whether that must be zeroed. */
gboolean gocl_enqueue_needs_allocation (GoclCommand *command);
gboolean gocl_enqueue_needs_zeroing (GoclCommand *command);
