/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "compiler.h"

#include "layer.h"

#include <string.h>

CompilerSwitches switches;

static cl_program built_in;

static cl_int CL_API_CALL
get_platform_info (cl_platform_id platform,
                   cl_platform_info name,
                   size_t room,
                   void *value,
                   size_t *needed)
{
  static const gchar version[] = "OpenCL 3.0 newer";

  if (switches.is_newer && name == CL_PLATFORM_VERSION)
    return layer_answer (version, sizeof version, room, value, needed);
  return layer_next->clGetPlatformInfo (platform, name, room, value, needed);
}

static cl_int CL_API_CALL
get_device_info (cl_device_id device, cl_device_info name, size_t room, void *value, size_t *needed)
{
  static const cl_bool no = CL_FALSE;

  if (switches.has_built_in && name == CL_DEVICE_BUILT_IN_KERNELS)
    return layer_answer (BUILT_IN_KERNEL, sizeof BUILT_IN_KERNEL, room, value, needed);
  if (switches.lacks_linker && name == CL_DEVICE_LINKER_AVAILABLE)
    return layer_answer (&no, sizeof no, room, value, needed);
  return layer_next->clGetDeviceInfo (device, name, room, value, needed);
}

static cl_program CL_API_CALL
create_from_source (cl_context context,
                    cl_uint n,
                    const char **texts,
                    const size_t *lengths,
                    cl_int *status)
{
  g_atomic_int_inc (&switches.n_from_source);
  return layer_next->clCreateProgramWithSource (context, n, texts, lengths, status);
}

static cl_program CL_API_CALL
create_from_binary (cl_context context,
                    cl_uint n,
                    const cl_device_id *devices,
                    const size_t *sizes,
                    const unsigned char **binaries,
                    cl_int *each,
                    cl_int *status)
{
  if (!switches.rejects_binaries)
    return layer_next->clCreateProgramWithBinary (context, n, devices, sizes, binaries, each,
                                                  status);
  *status = CL_INVALID_BINARY;
  return NULL;
}

static cl_program CL_API_CALL
create_built_in (cl_context context,
                 cl_uint n,
                 const cl_device_id *devices,
                 const char *names,
                 cl_int *status)
{
  const char *source = "kernel void put (global int *x) { *x = 42; }";

  if (!switches.has_built_in)
    return layer_next->clCreateProgramWithBuiltInKernels (context, n, devices, names, status);
  built_in = layer_next->clCreateProgramWithSource (context, 1, &source, NULL, NULL);
  *status = layer_next->clBuildProgram (built_in, n, devices, "", NULL, NULL);
  return built_in;
}

static gboolean
has_kernel_without_arguments (cl_program program)
{
  cl_kernel kernels[16];
  cl_uint n = 0;
  gboolean has_one = FALSE;

  layer_next->clCreateKernelsInProgram (program, G_N_ELEMENTS (kernels), kernels, &n);
  for (cl_uint i = 0; i < n; i++)
    {
      cl_uint n_arguments = 0;

      layer_next->clGetKernelInfo (kernels[i], CL_KERNEL_NUM_ARGS, sizeof n_arguments, &n_arguments,
                                   NULL);
      layer_next->clReleaseKernel (kernels[i]);
      has_one |= n_arguments == 0;
    }
  return has_one;
}

static cl_int CL_API_CALL
build_program (cl_program program,
               cl_uint n,
               const cl_device_id *devices,
               const char *options,
               void (CL_CALLBACK *notify) (cl_program, void *),
               void *data)
{
  cl_int status;

  if (switches.has_built_in && program == built_in)
    return CL_INVALID_OPERATION;
  while (g_atomic_int_get (&switches.holds_builds))
    g_usleep (1000);

  status = layer_next->clBuildProgram (program, n, devices, options, notify, data);
  if (status == CL_SUCCESS && switches.is_like_nvidia &&
      strstr (options, "-cl-kernel-arg-info") != NULL && has_kernel_without_arguments (program))
    return CL_BUILD_PROGRAM_FAILURE;
  return status == CL_BUILD_PROGRAM_FAILURE && switches.fails_as_invalid_binary ? CL_INVALID_BINARY
                                                                                : status;
}

static cl_kernel CL_API_CALL
create_kernel (cl_program program, const char *name, cl_int *status)
{
  return layer_next->clCreateKernel (program, strcmp (name, BUILT_IN_KERNEL) == 0 ? "put" : name,
                                     status);
}

static cl_int CL_API_CALL
get_program_info (cl_program program,
                  cl_program_info name,
                  size_t room,
                  void *value,
                  size_t *needed)
{
  if (name == CL_PROGRAM_BINARY_SIZES)
    g_atomic_int_inc (&switches.n_fetches);
  return layer_next->clGetProgramInfo (program, name, room, value, needed);
}

static cl_int CL_API_CALL
get_kernel_arg_info (cl_kernel kernel,
                     cl_uint index,
                     cl_kernel_arg_info name,
                     size_t room,
                     void *value,
                     size_t *needed)
{
  if (switches.lacks_type_names && name == CL_KERNEL_ARG_TYPE_NAME)
    return layer_answer ("", 1, room, value, needed);
  return layer_next->clGetKernelArgInfo (kernel, index, name, room, value, needed);
}

static cl_int CL_API_CALL
set_kernel_arg (cl_kernel kernel, cl_uint index, size_t size, const void *value)
{
  cl_kernel_arg_access_qualifier access = CL_KERNEL_ARG_ACCESS_NONE;

  if (switches.lacks_type_names && value == NULL)
    layer_next->clGetKernelArgInfo (kernel, index, CL_KERNEL_ARG_ACCESS_QUALIFIER, sizeof access,
                                    &access, NULL);
  if (access != CL_KERNEL_ARG_ACCESS_NONE)
    g_error ("The driver would crash on a null image");
  return layer_next->clSetKernelArg (kernel, index, size, value);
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
  size_t counted[3];

  for (cl_uint i = 0; i < dims; i++)
    {
      counted[i] = switches.counts_in_32_bits ? (guint32) global[i] : global[i];
      if (counted[i] != global[i] && local != NULL)
        return CL_INVALID_GLOBAL_WORK_SIZE;
    }
  return layer_next->clEnqueueNDRangeKernel (queue, kernel, dims, offset, counted, local, n_wait,
                                             wait, event);
}

void
layer_install (cl_icd_dispatch *calls)
{
  calls->clGetPlatformInfo = get_platform_info;
  calls->clGetDeviceInfo = get_device_info;
  calls->clCreateProgramWithSource = create_from_source;
  calls->clCreateProgramWithBinary = create_from_binary;
  calls->clCreateProgramWithBuiltInKernels = create_built_in;
  calls->clBuildProgram = build_program;
  calls->clCreateKernel = create_kernel;
  calls->clGetProgramInfo = get_program_info;
  calls->clGetKernelArgInfo = get_kernel_arg_info;
  calls->clSetKernelArg = set_kernel_arg;
  calls->clEnqueueNDRangeKernel = enqueue_kernel;
}
