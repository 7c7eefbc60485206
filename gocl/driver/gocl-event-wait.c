/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/driver/gocl-event-wait.h"

/* Callbacks are only a hint: some drivers' come late, or never for a failed
 * event. So the status is also polled, after a share of the time waited so far. */
#define POLL_SHARE 32
#define MIN_POLL_TIME 50
#define MAX_POLL_TIME 2000

/* Where callbacks are trusted, a poll only finds that the device has been lost. */
#define TRUSTING_POLL_TIME 50000

typedef struct
{
  GoclDeviceWait *wait;
  guint count;
  cl_int status;
} Poll;

cl_int
gocl_device_event_get_status (cl_event event)
{
  cl_int status = CL_QUEUED;
  cl_int result =
      clGetEventInfo (event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL);

  return result != CL_SUCCESS ? result : status;
}

static gboolean
has_ended (gpointer data)
{
  Poll *poll = data;

  poll->status = gocl_device_event_get_status (poll->wait->event);
  return poll->status <= CL_COMPLETE;
}

static gboolean
has_news (gpointer data)
{
  Poll *poll = data;

  return gocl_event_count_prepare_wait (poll->wait->event_count) != poll->count || has_ended (poll);
}

static void CL_CALLBACK
on_complete (cl_event event G_GNUC_UNUSED, cl_int status G_GNUC_UNUSED, gpointer event_count)
{
  gocl_event_count_notify (event_count);
}

static void
sleep_until (GoclDeviceWait *wait, guint count, gint64 deadline)
{
  if (!wait->has_callback && !wait->spin.avoid_callbacks)
    clSetEventCallback (wait->event, CL_COMPLETE, on_complete, wait->event_count);
  wait->has_callback = TRUE;
  gocl_event_count_wait (wait->event_count, count, NULL, deadline);
}

/* Returns the event's status, which is positive if the event has not been seen to end. */
static cl_int
step (GoclDeviceWait *wait, cl_event event, gboolean may_spin, guint count)
{
  Poll poll = { .wait = wait, .count = count, .status = CL_QUEUED };
  GoclSpinWait *spin_wait = &wait->spin_wait;
  gint64 now;

  if (wait->event != event)
    {
      wait->event = event;
      wait->has_callback = FALSE;
      wait->spin.predicts = TRUE;
      gocl_spin_wait_begin (spin_wait, &wait->spin);
      spin_wait->is_skipped |= !may_spin;
    }

  now = g_get_monotonic_time ();
  if (wait->spin.callbacks_reliable)
    {
      sleep_until (wait, count, now + TRUSTING_POLL_TIME);
      has_ended (&poll);
    }
  else if (!spin_wait->is_skipped && now < spin_wait->poll_from)
    {
      sleep_until (wait, count, spin_wait->poll_from);
      has_ended (&poll);
    }
  else if (!gocl_spin_wait_poll (spin_wait, has_news, &poll))
    {
      now = g_get_monotonic_time ();
      sleep_until (wait, count,
                   now +
                       CLAMP ((now - spin_wait->since) / POLL_SHARE, MIN_POLL_TIME, MAX_POLL_TIME));
      has_ended (&poll);
    }

  if (poll.status <= CL_COMPLETE)
    gocl_spin_wait_end (spin_wait);
  return poll.status;
}

void
gocl_device_wait_step (GoclDeviceWait *wait, cl_event event, gboolean may_spin, guint count)
{
  step (wait, event, may_spin, count);
}

cl_int
gocl_device_event_get_result (cl_event event)
{
  cl_int result = clWaitForEvents (1, &event);
  cl_int status = gocl_device_event_get_status (event);

  if (status < 0)
    return status;
  /* Gocl's own commands are valid, so a server can refuse them only for lack of resources. */
  return result == CL_SUCCESS && gocl_device_event_failed_silently (event) ? CL_OUT_OF_RESOURCES
                                                                           : result;
}

/* PoCL 7.1's remote driver times launches, reads and writes by the server's calendar, and all else by
 * the client's monotonic clock. */
static cl_int
find_clock_of_node (cl_event event, GoclClock *clock)
{
  cl_command_type type = 0;
  cl_int status = clGetEventInfo (event, CL_EVENT_COMMAND_TYPE, sizeof type, &type, NULL);

  switch (type)
    {
    case CL_COMMAND_NDRANGE_KERNEL:
    case CL_COMMAND_READ_BUFFER:
    case CL_COMMAND_READ_BUFFER_RECT:
    case CL_COMMAND_READ_IMAGE:
    case CL_COMMAND_WRITE_BUFFER:
    case CL_COMMAND_WRITE_BUFFER_RECT:
    case CL_COMMAND_WRITE_IMAGE:
    case CL_COMMAND_MAP_BUFFER:
    case CL_COMMAND_UNMAP_MEM_OBJECT:
      *clock = GOCL_CLOCK_DEVICE;
      break;
    default:
      *clock = GOCL_CLOCK_CLIENT;
    }
  return status;
}

GoclTimes *
gocl_device_event_get_times (cl_event event, GoclQuirks quirks)
{
  GoclClock clock = GOCL_CLOCK_DEVICE;
  cl_ulong times[4];

  if ((quirks & GOCL_QUIRK_BIT (GOCL_QUIRK_TWO_CLOCKS)) &&
      find_clock_of_node (event, &clock) != CL_SUCCESS)
    return NULL;
  for (guint i = 0; i < G_N_ELEMENTS (times); i++)
    if (clGetEventProfilingInfo (event, CL_PROFILING_COMMAND_QUEUED + i, sizeof times[i], &times[i],
                                 NULL) != CL_SUCCESS)
      return NULL;

  /* rusticl 22.3 has no clock, and answers 0, 1, 2 and 3. */
  if (times[3] <= 3)
    return NULL;
  return g_memdup2 (&(GoclTimes){ clock, times[0], times[1], times[2], times[3] },
                    sizeof (GoclTimes));
}

/* The quirks of each device that hides failures, by its id. The table is NULL until there is one. */
static GMutex hiding_mutex;
static GHashTable *hiding_devices;

void
gocl_device_note_quirks (const GoclDeviceInfo *info)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&hiding_mutex);

  if (!gocl_has_quirk (info, GOCL_QUIRK_HIDES_FAILURE))
    return;
  if (hiding_devices == NULL)
    g_atomic_pointer_set (&hiding_devices, g_hash_table_new_full (NULL, NULL, NULL, g_free));
  g_hash_table_insert (hiding_devices, info->id, g_memdup2 (&info->quirks, sizeof info->quirks));
}

/* Returns the quirks of the device of @event if it hides failures, and otherwise none. */
static GoclQuirks
find_hiding_device (cl_event event)
{
  g_autoptr (GMutexLocker) locker = NULL;
  cl_command_queue queue = NULL;
  cl_device_id id = NULL;
  const GoclQuirks *quirks;

  if (g_atomic_pointer_get (&hiding_devices) == NULL ||
      clGetEventInfo (event, CL_EVENT_COMMAND_QUEUE, sizeof (cl_command_queue), &queue, NULL) !=
          CL_SUCCESS ||
      queue == NULL ||
      clGetCommandQueueInfo (queue, CL_QUEUE_DEVICE, sizeof (cl_device_id), &id, NULL) !=
          CL_SUCCESS)
    return 0;

  locker = g_mutex_locker_new (&hiding_mutex);
  quirks = g_hash_table_lookup (hiding_devices, id);
  return quirks != NULL ? *quirks : 0;
}

gboolean
gocl_device_event_failed_silently (cl_event event)
{
  GoclQuirks quirks = find_hiding_device (event);
  g_autofree GoclTimes *times = quirks != 0 ? gocl_device_event_get_times (event, quirks) : NULL;

  return times != NULL && times->clock == GOCL_CLOCK_DEVICE && times->queued == times->started;
}

cl_int
gocl_device_wait (GoclSpin *spin, cl_event event, gint64 deadline)
{
  GoclDeviceWait wait = { .event_count = gocl_event_count_acquire (), .spin = *spin };
  cl_int status = CL_QUEUED;

  while (status > CL_COMPLETE)
    {
      guint count = gocl_event_count_prepare_wait (wait.event_count);

      /* The callback may have come before the count was read. */
      if (wait.has_callback)
        status = gocl_device_event_get_status (event);
      if (status > CL_COMPLETE)
        status = step (&wait, event, TRUE, count);
      else
        gocl_spin_wait_end (&wait.spin_wait);
      if (status > CL_COMPLETE && deadline >= 0 && g_get_monotonic_time () >= deadline)
        break;
    }
  gocl_event_count_release (wait.event_count);
  *spin = wait.spin;
  return status;
}

cl_int
gocl_device_flush_and_wait (cl_command_queue queue, cl_event event)
{
  GoclSpin spin = { 0 };

  /* clWaitForEvents() flushes too, so it is what remains when clFlush() fails. */
  if (clFlush (queue) == CL_SUCCESS)
    gocl_device_wait (&spin, event, -1);
  return gocl_device_event_get_result (event);
}

cl_int
gocl_device_wait_and_release (cl_command_queue queue, cl_event event)
{
  cl_int status = gocl_device_flush_and_wait (queue, event);

  clReleaseEvent (event);
  return status;
}
