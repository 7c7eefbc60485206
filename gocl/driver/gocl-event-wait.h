/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Waits for a cl_event without burning a core, which clWaitForEvents() does on NVIDIA. */

#pragma once

#include "gocl/driver/gocl-device-query.h"
#include "gocl/util/gocl-event-count.h"

/* What a driver times a command by. Two clocks have nothing in common but their rate. */
typedef enum
{
  GOCL_CLOCK_DEVICE,
  GOCL_CLOCK_CLIENT, /* this machine's, for some commands of a node */
  GOCL_N_CLOCKS,
} GoclClock;

/* In nanoseconds. */
typedef struct
{
  GoclClock clock;
  guint64 queued;
  guint64 submitted;
  guint64 started;
  guint64 ended;
} GoclTimes;

/* The state of the waits of one thread. Zero it, then set event_count. */
typedef struct
{
  GoclEventCount *event_count;
  GoclSpin spin;
  cl_event event; /* the one being awaited; forget it when that is released */
  GoclSpinWait spin_wait;
  gboolean has_callback;
} GoclDeviceWait;

/* CL_COMPLETE or an error if @event has ended, and more until then. It does not synchronise memory. */
cl_int gocl_device_event_get_status (cl_event event);

/* Returns when the flushed @event may have ended, or the event count is no longer @count. */
void gocl_device_wait_step (GoclDeviceWait *wait, cl_event event, gboolean may_spin, guint count);

/* Returns when the flushed @event has ended, or soon after @deadline unless that is -1, with the
 * event's status. */
cl_int gocl_device_wait (GoclSpin *spin, cl_event event, gint64 deadline);

/* Synchronises with an event that has ended, and returns CL_SUCCESS or its error. */
cl_int gocl_device_event_get_result (cl_event event);

/* Of a completed event on a queue that profiles. Returns NULL if the driver does not tell. */
GoclTimes *gocl_device_event_get_times (cl_event event, GoclQuirks quirks);

/* A driver with GOCL_QUIRK_HIDES_FAILURE calls a command complete although its server has refused or
 * failed it. Only the times show this: such a launch, read or write has started in the nanosecond in
 * which it was queued. A fill or a copy has the client's times, so its failure cannot be detected.
 * @event is complete, and may be of any device. */
gboolean gocl_device_event_failed_silently (cl_event event);

/* Records the quirks of @info's device, so that they can be found from one of its events. */
void gocl_device_note_quirks (const GoclDeviceInfo *info);

/* The properties that every queue of @info's device needs, so that silent failures are detected. */
static inline cl_command_queue_properties
gocl_device_get_queue_properties (const GoclDeviceInfo *info)
{
  return gocl_has_quirk (info, GOCL_QUIRK_HIDES_FAILURE) ? CL_QUEUE_PROFILING_ENABLE : 0;
}

/* Flushes @queue, waits to the end, and returns the result of @event. */
cl_int gocl_device_flush_and_wait (cl_command_queue queue, cl_event event);

/* The same, and releases @event. */
cl_int gocl_device_wait_and_release (cl_command_queue queue, cl_event event);
