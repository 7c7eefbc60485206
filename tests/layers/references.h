/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The OpenCL calls that count references, in the form of calls.h. */

/* clang-format off */
RETURNS_STATUS (clRetainContext, (cl_context a), (a))
RETURNS_STATUS (clReleaseContext, (cl_context a), (a))
RETURNS_STATUS (clRetainCommandQueue, (cl_command_queue a), (a))
RETURNS_STATUS (clReleaseCommandQueue, (cl_command_queue a), (a))
RETURNS_STATUS (clRetainMemObject, (cl_mem a), (a))
RETURNS_STATUS (clReleaseMemObject, (cl_mem a), (a))
RETURNS_STATUS (clRetainSampler, (cl_sampler a), (a))
RETURNS_STATUS (clReleaseSampler, (cl_sampler a), (a))
RETURNS_STATUS (clRetainProgram, (cl_program a), (a))
RETURNS_STATUS (clReleaseProgram, (cl_program a), (a))
RETURNS_STATUS (clRetainKernel, (cl_kernel a), (a))
RETURNS_STATUS (clReleaseKernel, (cl_kernel a), (a))
RETURNS_STATUS (clRetainEvent, (cl_event a), (a))
RETURNS_STATUS (clReleaseEvent, (cl_event a), (a))
/* clang-format on */
