/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Waits for a cl_event without burning a core, which clWaitForEvents() does on NVIDIA. */

#pragma once

#include "gocl-bell.h"
#include "gocl-command.h"

/* The state of the waits of one thread. Zero it, then set the bell. */
typedef struct
{
  GoclBell *bell;
  GoclSpin spin;
  cl_event event; /* the one being awaited; forget it when that is released */
  GoclVigil vigil;
  gboolean has_callback;
} GoclDeviceWait;

/* CL_COMPLETE or an error if @event has ended, and more until then. It does not synchronise memory. */
cl_int gocl_device_event_get_status (cl_event event);

/* Returns when the flushed @event may have ended, or the bell has rung since @count. */
void gocl_device_wait_step (GoclDeviceWait *wait, cl_event event, gboolean may_spin, guint count);

/* Returns when the flushed @event has ended, with its status. */
cl_int gocl_device_wait (GoclSpin *spin, cl_event event);

/* Synchronises with an event that has ended, and returns CL_SUCCESS or its error. */
cl_int gocl_device_event_get_result (cl_event event);

/* Of a completed event on a queue that profiles. Returns NULL if the driver does not tell. */
GoclTimes *gocl_device_event_get_times (cl_event event, gboolean is_on_node);

/* Flushes @queue, waits to the end, and returns the result of @event. */
cl_int gocl_device_flush_and_wait (cl_command_queue queue, cl_event event);

/* The same, and releases @event. */
cl_int gocl_device_wait_and_release (cl_command_queue queue, cl_event event);
