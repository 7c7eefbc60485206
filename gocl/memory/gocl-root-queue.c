/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/memory/gocl-root-queue.h"

static cl_int
take (GoclRootQueue *self, GoclContextState *context, cl_device_id whole)
{
  cl_command_queue_properties properties = 0;
  cl_int status = clGetCommandQueueInfo (self->queue, CL_QUEUE_PROPERTIES, sizeof properties,
                                         &properties, NULL);

  if (status == CL_SUCCESS)
    status = clFinish (self->queue);
  if (status == CL_SUCCESS)
    self->queue = clCreateCommandQueue (context->handle, whole, properties, &status);
  self->is_taken = status == CL_SUCCESS;
  return status;
}

cl_int
gocl_root_queue_begin (GoclRootQueue *self, GoclContextState *context, cl_command_queue queue)
{
  cl_device_id id = NULL;
  cl_int status = CL_SUCCESS;

  *self = (GoclRootQueue){ .queue = queue };
  for (guint i = 0; status == CL_SUCCESS && i < context->n_devices; i++)
    {
      GoclDeviceInfo *info = context->devices[i].info;

      if (gocl_root_queue_is_needed (info) && id == NULL)
        status = clGetCommandQueueInfo (queue, CL_QUEUE_DEVICE, sizeof (cl_device_id), &id, NULL);
      if (gocl_root_queue_is_needed (info) && id == info->id)
        return take (self, context, info->root_id);
    }
  return status;
}

cl_int
gocl_root_queue_end (GoclRootQueue *self, cl_int status, cl_event *event)
{
  cl_int finished;

  if (!self->is_taken)
    return status;

  /* The caller frees the host's memory next, and a call that has failed need not have waited. */
  finished = clFinish (self->queue);
  if (finished != CL_SUCCESS)
    clFinish (self->queue);
  clReleaseCommandQueue (self->queue);
  if (status == CL_SUCCESS && finished != CL_SUCCESS && event != NULL)
    g_clear_pointer (event, clReleaseEvent);
  return status != CL_SUCCESS ? status : finished;
}
