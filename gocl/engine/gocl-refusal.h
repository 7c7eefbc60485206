/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* PoCL 7.1's remote driver calls a command complete although its server has refused or failed it. Only
 * the times tell: such a launch, read or write has started the nanosecond that it was queued. A fill
 * or a copy has the client's times, so nothing tells of those. */

#pragma once

#include "gocl-platform.h"

/* What every queue of @info's device needs, for its refusals to show. */
static inline cl_command_queue_properties
gocl_refusal_get_properties (const GoclDeviceInfo *info)
{
  return info->node != NULL ? CL_QUEUE_PROFILING_ENABLE : 0;
}

/* For a complete @event of any device. */
gboolean gocl_refusal_is_behind (cl_event event);
