/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gocl/gocl-sampler.h"
#include "gocl/memory/gocl-sampler-state.h"

/* Fails for an empty object. */
GoclSamplerState *gocl_sampler_get_state (GoclSampler *self, GError **error);
