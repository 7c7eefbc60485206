/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Owns the events that gocl_kernel_run_in_device() returns with transfer none. */

#pragma once

#include "gocl/gocl-event.h"

/* Takes @event, and keeps it until it has ended and this thread is back in its main loop. */
void gocl_event_keep (GoclEvent *event);
