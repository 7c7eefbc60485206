/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A progress bar on standard error. */

#pragma once

#include <gocl/gocl.h>

/* Shows the progress of @event under @label, and returns when it has ended, however it ends. */
void progress_show (GoclEvent *event, const gchar *label);
