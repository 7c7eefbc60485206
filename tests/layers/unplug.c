/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A local device that is unplugged: its kernels fail, and it says that it is unavailable. The
 * switch is the device's cl_device_id. */

#include "layer.h"

cl_device_id switches;

static cl_int CL_API_CALL
get_device_info (cl_device_id device, cl_device_info name, size_t room, void *value, size_t *needed)
{
  static const cl_bool no = CL_FALSE;

  if (name == CL_DEVICE_AVAILABLE && device == g_atomic_pointer_get (&switches))
    return layer_answer (&no, sizeof no, room, value, needed);
  return layer_next->clGetDeviceInfo (device, name, room, value, needed);
}

static cl_int CL_API_CALL
enqueue_kernel (cl_command_queue queue,
                cl_kernel kernel,
                cl_uint dimensions,
                const size_t *offset,
                const size_t *global,
                const size_t *local,
                cl_uint n_wait,
                const cl_event *wait,
                cl_event *event)
{
  cl_device_id device = NULL;

  layer_next->clGetCommandQueueInfo (queue, CL_QUEUE_DEVICE, sizeof (cl_device_id), &device, NULL);
  if (device == g_atomic_pointer_get (&switches))
    return CL_OUT_OF_RESOURCES;
  return layer_next->clEnqueueNDRangeKernel (queue, kernel, dimensions, offset, global, local,
                                             n_wait, wait, event);
}

void
layer_install (cl_icd_dispatch *calls)
{
  calls->clGetDeviceInfo = get_device_info;
  calls->clEnqueueNDRangeKernel = enqueue_kernel;
}
