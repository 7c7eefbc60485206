/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Bridges between commands and the cl_events of other code. */

#pragma once

#include "gocl/engine/gocl-command.h"

/* An issued command that ends as @event does. It retains @event. */
GoclCommand *gocl_external_event_watch (cl_event event, GError **error);

/* A new user event of @context that ends as the issued @command does. Waits for the driver. */
cl_event
gocl_external_event_export (GoclCommand *command, GoclContextState *context, GError **error);

/* Releases @event on the reaper. */
void gocl_external_event_release (gpointer event);
