/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl-refusal.h"

#include "gocl-device-wait.h"
#include "gocl-node-set.h"

static gboolean
is_of_a_node (cl_event event)
{
  cl_command_queue queue = NULL;
  cl_device_id id = NULL;

  return gocl_node_set_has (NULL) &&
         clGetEventInfo (event, CL_EVENT_COMMAND_QUEUE, sizeof (cl_command_queue), &queue, NULL) ==
             CL_SUCCESS &&
         queue != NULL &&
         clGetCommandQueueInfo (queue, CL_QUEUE_DEVICE, sizeof (cl_device_id), &id, NULL) ==
             CL_SUCCESS &&
         gocl_node_set_has (id);
}

gboolean
gocl_refusal_is_behind (cl_event event)
{
  g_autofree GoclTimes *times =
      is_of_a_node (event) ? gocl_device_event_get_times (event, TRUE) : NULL;

  return times != NULL && times->clock == GOCL_CLOCK_DEVICE && times->queued == times->started;
}
