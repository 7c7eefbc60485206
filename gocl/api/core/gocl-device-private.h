/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gocl/engine/gocl-context-state.h"
#include "gocl/gocl-device.h"

GoclDevice *gocl_device_new_for_state (GoclContext *context, GoclDeviceState *state);

/* Fails for an empty device. */
GoclDeviceState *gocl_device_get_state (GoclDevice *self, GError **error);
