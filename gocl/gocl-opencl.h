/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Includes OpenCL without its notice about the target version. Define CL_TARGET_OPENCL_VERSION
 * first to choose one. */

#pragma once

#ifdef __GI_SCANNER__

/* The scanner cannot parse OpenCL's headers. Scripts see handles as numbers, by annotation. */
#define cl_command_queue gpointer
#define cl_context gpointer
#define cl_device_id gpointer
#define cl_event gpointer
#define cl_kernel gpointer
#define cl_mem gpointer
#define cl_program gpointer
#define cl_sampler gpointer

#else

#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 300
#ifndef CL_USE_DEPRECATED_OPENCL_1_2_APIS
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#endif
#endif

#include <CL/cl.h>

#endif
