/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The OpenCL calls that drop a reference, in the form of calls.h. */

/* clang-format off */
RETURNS_STATUS (clReleaseDevice, (cl_device_id a), (a))
RETURNS_STATUS (clReleaseContext, (cl_context a), (a))
RETURNS_STATUS (clReleaseCommandQueue, (cl_command_queue a), (a))
RETURNS_STATUS (clReleaseMemObject, (cl_mem a), (a))
RETURNS_STATUS (clReleaseSampler, (cl_sampler a), (a))
RETURNS_STATUS (clReleaseProgram, (cl_program a), (a))
RETURNS_STATUS (clReleaseKernel, (cl_kernel a), (a))
RETURNS_STATUS (clReleaseEvent, (cl_event a), (a))
/* clang-format on */
