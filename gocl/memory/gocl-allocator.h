/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Allocates device memory so that a lack of it is an error. PoCL allocates a buffer only when a
 * command first uses it, and crashes if that fails. So Gocl itself allocates the memory of large
 * buffers for CPU devices, which also lets a mapping use that memory without a copy. */

#pragma once

#include "gocl/engine/gocl-context-state.h"

/* From this size on, Gocl allocates the memory of a CPU device's buffer. */
#define GOCL_MIN_HOSTED_SIZE ((gsize) 64 << 10)

/* Use this instead of clCreateBuffer(), on a thread that may wait. The content is undefined, and
 * @size may be 0. */
cl_mem
gocl_allocate_buffer (GoclContextState *context, cl_mem_flags flags, gsize size, cl_int *status);

/* The same. If Gocl has allocated the memory, *@storage is set to a new reference to it. */
cl_mem gocl_allocate_mappable_buffer (GoclContextState *context,
                                      cl_mem_flags flags,
                                      gsize size,
                                      GBytes **storage,
                                      cl_int *status);

/* A buffer that uses @storage as its memory, and holds it for as long as the driver has the buffer. */
cl_mem gocl_allocate_buffer_over (GoclContextState *context,
                                  cl_mem_flags flags,
                                  GBytes *storage,
                                  cl_int *status);

/* The flags to add for a new image of @size bytes, so that the driver allocates it at once. */
cl_mem_flags gocl_allocator_get_image_flags (GoclContextState *context, gsize size);

/* Whether every device of @context is of @type and works in this machine's memory. */
gboolean gocl_context_works_on_host (GoclContextState *context, cl_device_type type);
