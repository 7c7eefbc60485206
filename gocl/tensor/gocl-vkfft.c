/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/tensor/gocl-vkfft.h"

/* The linter would spend minutes in VkFFT's header. */
#if __has_include(<vkFFT.h>) && !defined(__clang_analyzer__)

#include <locale.h>
#include <stdio.h>

/* VkFFT is mostly a generator of text, which takes minutes to optimise and gains nothing from it. */
#ifndef __clang__
#pragma GCC optimize("O0")
#endif

/* VkFFT prints a kernel that fails to build. Version 1.2 also switches the locale of the whole process
 * while it generates one; gocl_vkfft_plan_new() switches that of its own thread instead. */
#undef printf
#define printf(...) ((void) 0)
#define setlocale(category, name) setlocale ((category), NULL)

/* VkFFT's codes do not say what the driver reported, so its calls note that here. */
static _Thread_local cl_int driver_status;

static cl_int
note_status (cl_int status)
{
  if (status != CL_SUCCESS)
    driver_status = status;
  return status;
}

static cl_mem
create_buffer (cl_context context, cl_mem_flags flags, size_t size, void *host, cl_int *status)
{
  cl_int own;
  cl_mem buffer = clCreateBuffer (context, flags, size, host, &own);

  note_status (own);
  if (status != NULL)
    *status = own;
  return buffer;
}

#define clCreateBuffer create_buffer
#define clBuildProgram(...) note_status (clBuildProgram (__VA_ARGS__))
#define clSetKernelArg(...) note_status (clSetKernelArg (__VA_ARGS__))
#define clEnqueueNDRangeKernel(...) note_status (clEnqueueNDRangeKernel (__VA_ARGS__))

#define VKFFT_BACKEND 3 /* OpenCL */
#include <vkFFT.h>

#define MIN_LONG_COLUMN 2048
#define WIDE_ACCESS_BYTES 64

/* VkFFT keeps the addresses of the fields below, and reads the buffers anew at each launch. */
struct _GoclVkfftPlan
{
  VkFFTApplication application;
  gboolean is_inverse;
  cl_context context;
  cl_device_id device;
  cl_mem input;
  cl_mem output;
  uint64_t size;
};

gboolean
gocl_vkfft_is_available (void)
{
  return TRUE;
}

static gint
take_status (VkFFTResult result)
{
  cl_int status = driver_status;

  driver_status = CL_SUCCESS;
  return result != VKFFT_SUCCESS && status != CL_SUCCESS ? status : (gint) result;
}

static VkFFTResult
initialize_in_c_locale (VkFFTApplication *application, const VkFFTConfiguration *configuration)
{
  locale_t c_locale = newlocale (LC_ALL_MASK, "C", (locale_t) 0), previous;
  VkFFTResult result;

  if (c_locale == (locale_t) 0)
    return VKFFT_ERROR_MALLOC_FAILED;
  previous = uselocale (c_locale);
  result = initializeVkFFT (application, *configuration);
  uselocale (previous);
  freelocale (c_locale);
  return result;
}

/* Returns where VkFFT keeps its temporary buffer, or NULL if the plan needs none. */
static cl_mem *
find_scratch (GoclVkfftPlan *plan)
{
  const VkFFTConfiguration *configuration = &plan->application.configuration;

  return configuration->allocateTempBuffer ? configuration->tempBuffer : NULL;
}

GoclVkfftPlan *
gocl_vkfft_plan_new (cl_context context,
                     cl_device_id device,
                     const GoclVkfftProblem *problem,
                     gsize *scratch_size,
                     gint *status)
{
  g_autofree GoclVkfftPlan *plan = g_new0 (GoclVkfftPlan, 1);
  VkFFTConfiguration configuration = {
    .FFTdim = problem->rank,
    .numberBatches = problem->n_arrays,
    .doublePrecision = problem->is_double,
    .makeForwardPlanOnly = !problem->is_inverse,
    .makeInversePlanOnly = problem->is_inverse,
    .normalize = problem->divides,
    .context = &plan->context,
    .device = &plan->device,
    .isInputFormatted = TRUE,
    .inputBuffer = &plan->input,
    .inputBufferSize = &plan->size,
    .buffer = &plan->output,
    .bufferSize = &plan->size,
  };
  cl_mem *scratch;

  plan->is_inverse = problem->is_inverse;
  plan->context = context;
  plan->device = device;
  plan->size = problem->n_arrays * (problem->is_double ? sizeof (cl_double2) : sizeof (cl_float2));
  for (guint i = 0; i < problem->rank; i++)
    {
      configuration.size[i] = problem->lengths[i];
      plan->size *= problem->lengths[i];
    }

  /* Such columns take two passes anyway, and those are faster with wider accesses than the default. */
  if (problem->rank == 2 && problem->lengths[1] >= MIN_LONG_COLUMN)
    configuration.coalescedMemory = WIDE_ACCESS_BYTES;
  *status = take_status (initialize_in_c_locale (&plan->application, &configuration));
  if (*status != VKFFT_SUCCESS)
    return NULL;

  /* Plans are cached, so they must not keep a buffer that is as large as the data. */
  if ((scratch = find_scratch (plan)) != NULL)
    {
      *scratch_size = plan->application.configuration.tempBufferSize[0];
      clReleaseMemObject (g_steal_pointer (scratch));
    }
  return g_steal_pointer (&plan);
}

gint
gocl_vkfft_plan_enqueue (GoclVkfftPlan *plan, cl_command_queue queue, const cl_mem *buffers)
{
  VkFFTLaunchParams launch = { .commandQueue = &queue };
  cl_mem *scratch = find_scratch (plan);
  VkFFTResult result;

  plan->input = buffers[0];
  plan->output = buffers[1];
  if (scratch != NULL)
    *scratch = buffers[2];
  result = VkFFTAppend (&plan->application, plan->is_inverse ? 1 : -1, &launch);
  if (scratch != NULL)
    *scratch = NULL;
  return take_status (result);
}

void
gocl_vkfft_plan_free (gpointer plan)
{
  deleteVkFFT (&((GoclVkfftPlan *) plan)->application);
  g_free (plan);
}

#else

gboolean
gocl_vkfft_is_available (void)
{
  return FALSE;
}

GoclVkfftPlan *
gocl_vkfft_plan_new (cl_context context G_GNUC_UNUSED,
                     cl_device_id device G_GNUC_UNUSED,
                     const GoclVkfftProblem *problem G_GNUC_UNUSED,
                     gsize *scratch_size G_GNUC_UNUSED,
                     gint *status G_GNUC_UNUSED)
{
  g_return_val_if_reached (NULL);
}

gint
gocl_vkfft_plan_enqueue (GoclVkfftPlan *plan G_GNUC_UNUSED,
                         cl_command_queue queue G_GNUC_UNUSED,
                         const cl_mem *buffers G_GNUC_UNUSED)
{
  g_return_val_if_reached (-1);
}

void
gocl_vkfft_plan_free (gpointer plan G_GNUC_UNUSED)
{
  g_return_if_reached ();
}

#endif
