/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gocl/engine/gocl-command.h"
#include "gocl/gocl-event.h"

/* @command has been issued. */
GoclEvent *gocl_event_new_for_command (GoclCommand *command);
GoclCommand *gocl_event_get_command (GoclEvent *self);

/* Issues @command, which it takes, after @wait. Returns its event, or NULL if it is invalid. */
GoclEvent *gocl_event_submit (GoclCommand *command, GoclEvent **wait, gsize n_wait, GError **error);

/* The same, but an invalid command gives a failed event. */
GoclEvent *gocl_event_issue (GoclCommand *command, GoclEvent **wait, gsize n_wait);
