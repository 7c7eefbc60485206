/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gocl/engine/gocl-context-state.h"
#include "gocl/gocl-context.h"

GoclContext *gocl_context_new_for_state (GoclContextState *state);

/* Fails for an empty context. */
GoclContextState *gocl_context_get_state (GoclContext *self, GError **error);

/* Finds devices and makes the state of a context. It waits for drivers, so it is for jobs.
 * @platform_index may be -1. */
GoclContextState *
gocl_context_open_state (GoclDeviceType device_type, gint platform_index, GError **error);
