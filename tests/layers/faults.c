/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A layer that makes a real driver fail on request, and counts what it is asked. */

#include "faults.h"
#include "layer.h"

#include <string.h>

Faults switches;

static cl_icd_dispatch inner;
static cl_event spoiled_event;
static gint spoiled_status;

enum
{
#define RETURNS_STATUS(name, parameters, arguments) NUMBER_##name,
#define RETURNS_OBJECT(type, name, parameters, arguments) NUMBER_##name,
#include "calls.h"
#include "references.h"
#undef RETURNS_STATUS
#undef RETURNS_OBJECT
};

static gboolean
skips (void)
{
  gint left;

  do
    left = g_atomic_int_get (&switches.fail_skip);
  while (left > 0 && !g_atomic_int_compare_and_exchange (&switches.fail_skip, left, left - 1));
  return left > 0;
}

static cl_int
intercept (const gchar *name, guint number)
{
  const gchar *wanted = g_atomic_pointer_get (&switches.fail_call);
  gboolean fails;

  g_atomic_int_inc (&switches.calls);
  if (g_thread_self () == g_atomic_pointer_get (&switches.watched_thread))
    g_atomic_int_inc (&switches.watched_calls);

  if (g_thread_self () == g_atomic_pointer_get (&switches.spared_thread))
    return CL_SUCCESS;

  fails = g_strcmp0 (wanted, name) == 0 && !skips () &&
          g_atomic_pointer_compare_and_exchange (&switches.fail_call, wanted, NULL);
  g_atomic_int_inc (&switches.n_calls[number]);
  return fails ? switches.fail_status : CL_SUCCESS;
}

/* After a call that has succeeded. */
static void
count_references (const gchar *name, const cl_event *new_event)
{
  if (switches.ignore_devices && g_str_has_suffix (name, "Device"))
    return;
  g_atomic_int_add (&switches.references, (new_event != NULL) +
                                              g_str_has_prefix (name, "clRetain") -
                                              g_str_has_prefix (name, "clRelease") -
                                              g_str_has_prefix (name, "clEnqueueUnmap"));
}

/* After a call that has given an object. A mapping counts as one. */
static gint
count_new_references (const gchar *name, const cl_event *new_event)
{
  return !g_str_has_prefix (name, "clGet") + (new_event != NULL);
}

/* The calls that give an event or a status have a parameter of that name, which hides these. */
static cl_event *const event = NULL;
static cl_int *status;
#pragma GCC diagnostic ignored "-Wshadow"

#define RETURNS_STATUS(name, parameters, arguments)                                                \
  static cl_int CL_API_CALL wrap_##name parameters                                                 \
  {                                                                                                \
    cl_int result = intercept (#name, NUMBER_##name);                                              \
    if (result == CL_SUCCESS && (result = inner.name arguments) == CL_SUCCESS)                     \
      count_references (#name, event);                                                             \
    return result;                                                                                 \
  }
#define RETURNS_OBJECT(type, name, parameters, arguments)                                          \
  static type CL_API_CALL wrap_##name parameters                                                   \
  {                                                                                                \
    cl_int fault = intercept (#name, NUMBER_##name);                                               \
    type object = fault == CL_SUCCESS ? inner.name arguments : NULL;                               \
    if (object != NULL)                                                                            \
      g_atomic_int_add (&switches.references, count_new_references (#name, event));                \
    else if (fault != CL_SUCCESS && status != NULL)                                                \
      *status = fault;                                                                             \
    return object;                                                                                 \
  }
#include "calls.h"
#include "references.h"
#undef RETURNS_STATUS
#undef RETURNS_OBJECT

static cl_int CL_API_CALL
get_device_info (cl_device_id device, cl_device_info name, size_t room, void *value, size_t *needed)
{
  static const cl_bool no = CL_FALSE;

  if (name == CL_DEVICE_HOST_UNIFIED_MEMORY && switches.hide_shared_memory)
    return layer_answer (&no, sizeof no, room, value, needed);
  return layer_next->clGetDeviceInfo (device, name, room, value, needed);
}

static cl_int CL_API_CALL
get_kernel_info (cl_kernel kernel, cl_kernel_info name, size_t room, void *value, size_t *needed)
{
  if (name == CL_KERNEL_ATTRIBUTES && switches.hide_attributes)
    return layer_answer ("", 1, room, value, needed);
  return layer_next->clGetKernelInfo (kernel, name, room, value, needed);
}

static cl_int CL_API_CALL
get_work_group_info (cl_kernel kernel,
                     cl_device_id device,
                     cl_kernel_work_group_info name,
                     size_t room,
                     void *value,
                     size_t *needed)
{
  if (name == CL_KERNEL_WORK_GROUP_SIZE && switches.max_group != 0)
    return layer_answer (&switches.max_group, sizeof switches.max_group, room, value, needed);
  return layer_next->clGetKernelWorkGroupInfo (kernel, device, name, room, value, needed);
}

static cl_int CL_API_CALL
build_program (cl_program program,
               cl_uint n,
               const cl_device_id *devices,
               const char *options,
               void (CL_CALLBACK *notify) (cl_program, void *),
               void *data)
{
  if (switches.reject_arg_info && options != NULL &&
      strstr (options, "-cl-kernel-arg-info") != NULL)
    return CL_BUILD_PROGRAM_FAILURE;
  return layer_next->clBuildProgram (program, n, devices, options, notify, data);
}

static cl_int CL_API_CALL
get_kernel_arg_info (cl_kernel kernel,
                     cl_uint index,
                     cl_kernel_arg_info name,
                     size_t room,
                     void *value,
                     size_t *needed)
{
  if (switches.reject_arg_info)
    return CL_KERNEL_ARG_INFO_NOT_AVAILABLE;
  return layer_next->clGetKernelArgInfo (kernel, index, name, room, value, needed);
}

static void CL_CALLBACK
on_buffer_freed (cl_mem buffer G_GNUC_UNUSED, void *data G_GNUC_UNUSED)
{
  g_atomic_int_add (&switches.live_buffers, -1);
}

static cl_mem CL_API_CALL
create_buffer (cl_context context, cl_mem_flags flags, size_t size, void *host, cl_int *status)
{
  cl_mem buffer = layer_next->clCreateBuffer (context, flags, size, host, status);

  if (buffer != NULL)
    {
      g_atomic_int_inc (&switches.live_buffers);
      layer_next->clSetMemObjectDestructorCallback (buffer, on_buffer_freed, NULL);
    }
  return buffer;
}

static cl_int CL_API_CALL
enqueue_kernel (cl_command_queue queue,
                cl_kernel kernel,
                cl_uint dims,
                const size_t *offset,
                const size_t *global,
                const size_t *local,
                cl_uint n_wait,
                const cl_event *wait,
                cl_event *event)
{
  cl_int status = switches.max_group != 0 && local != NULL && local[0] > switches.max_group
                      ? CL_INVALID_WORK_GROUP_SIZE
                      : layer_next->clEnqueueNDRangeKernel (queue, kernel, dims, offset, global,
                                                            local, n_wait, wait, event);
  gint fault = g_atomic_int_exchange (&switches.kernel_status, 0);

  if (status == CL_SUCCESS && event != NULL && fault != 0)
    {
      spoiled_status = fault;
      g_atomic_pointer_set (&spoiled_event, *event);
    }
  g_atomic_int_inc (&switches.n_launches);
  return status;
}

static cl_int CL_API_CALL
get_event_info (cl_event event, cl_event_info name, size_t room, void *value, size_t *needed)
{
  cl_int status = layer_next->clGetEventInfo (event, name, room, value, needed);

  if (status == CL_SUCCESS && name == CL_EVENT_COMMAND_EXECUTION_STATUS && value != NULL &&
      event == g_atomic_pointer_get (&spoiled_event) && *(cl_int *) value == CL_COMPLETE)
    *(cl_int *) value = spoiled_status;
  return status;
}

static cl_int CL_API_CALL
wait_for_events (cl_uint n, const cl_event *events)
{
  cl_int status = layer_next->clWaitForEvents (n, events);

  for (cl_uint i = 0; i < n; i++)
    if (events[i] == g_atomic_pointer_get (&spoiled_event))
      return CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
  return status;
}

static cl_int CL_API_CALL
release_event (cl_event event)
{
  g_atomic_pointer_compare_and_exchange (&spoiled_event, event, NULL);
  return layer_next->clReleaseEvent (event);
}

static cl_int CL_API_CALL
create_kernels (cl_program program, cl_uint n, cl_kernel *kernels, cl_uint *n_made)
{
  cl_int status = layer_next->clCreateKernelsInProgram (program, n, kernels, n_made);

  if (status == CL_SUCCESS && kernels != NULL)
    g_atomic_int_add (&switches.references, (gint) n);
  return status;
}

static cl_int CL_API_CALL
create_sub_devices (cl_device_id device,
                    const cl_device_partition_property *how,
                    cl_uint n,
                    cl_device_id *parts,
                    cl_uint *n_made)
{
  cl_int status = layer_next->clCreateSubDevices (device, how, n, parts, n_made);

  if (status == CL_SUCCESS && parts != NULL && !switches.ignore_devices)
    g_atomic_int_add (&switches.references, (gint) n);
  return status;
}

static void CL_API_CALL
free_svm (cl_context context, void *data)
{
  layer_next->clSVMFree (context, data);
  g_atomic_int_add (&switches.references, -1);
}

typedef struct
{
  void (CL_CALLBACK *notify) (cl_event, cl_int, void *);
  void *data;
  gboolean is_late;
} Callback;

static void CL_CALLBACK
distort_callback (cl_event event, cl_int status, void *data)
{
  g_autofree Callback *callback = data;

  if (callback->is_late)
    g_usleep (5000);
  callback->notify (event, callback->is_late ? status : CL_OUT_OF_RESOURCES, callback->data);
}

static cl_int CL_API_CALL
set_event_callback (cl_event event,
                    cl_int type,
                    void (CL_CALLBACK *notify) (cl_event, cl_int, void *),
                    void *data)
{
  if (switches.early_callbacks)
    notify (event, CL_COMPLETE, data);
  if (switches.drop_callbacks || switches.early_callbacks)
    return CL_SUCCESS;
  if (switches.late_callbacks || switches.lying_callbacks)
    return layer_next->clSetEventCallback (
        event, type, distort_callback,
        g_memdup2 (&(Callback){ notify, data, switches.late_callbacks }, sizeof (Callback)));
  return layer_next->clSetEventCallback (event, type, notify, data);
}

void
layer_install (cl_icd_dispatch *calls)
{
  calls->clGetDeviceInfo = get_device_info;
  calls->clGetKernelInfo = get_kernel_info;
  calls->clGetKernelWorkGroupInfo = get_work_group_info;
  calls->clBuildProgram = build_program;
  calls->clGetKernelArgInfo = get_kernel_arg_info;
  calls->clCreateBuffer = create_buffer;
  calls->clEnqueueNDRangeKernel = enqueue_kernel;
  calls->clGetEventInfo = get_event_info;
  calls->clWaitForEvents = wait_for_events;
  calls->clReleaseEvent = release_event;
  calls->clSetEventCallback = set_event_callback;
  calls->clCreateKernelsInProgram = create_kernels;
  calls->clCreateSubDevices = create_sub_devices;
  calls->clSVMFree = free_svm;
  inner = *calls;

#define RETURNS_STATUS(name, parameters, arguments) calls->name = wrap_##name;
#define RETURNS_OBJECT(type, name, parameters, arguments) calls->name = wrap_##name;
#include "calls.h"
#include "references.h"
}
