/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The kinds of memory behind a GoclBuffer, beside the plain gocl_buffer_memory_class. */

#pragma once

#include "gocl/engine/gocl-memory.h"
#include "gocl/memory/gocl-allocator.h"

/* Plain device memory. */
extern const GoclMemoryClass gocl_buffer_memory_class;

/* A buffer whose content, and place on the host, is @bytes. */
GoclMemory *
gocl_buffer_memory_new_over_bytes (GoclContextState *context, cl_mem_flags flags, GBytes *bytes);

/* Coarse-grained shared virtual memory, behind a cl_mem like any other buffer. */
GoclMemory *gocl_buffer_memory_new_svm (GoclContextState *context,
                                        cl_mem_flags flags,
                                        gsize size,
                                        GError **error);
gboolean gocl_buffer_memory_is_svm (GoclMemory *memory);

/* Of memory that is SVM, or 0 on error. Waits for the driver on first use. */
guint64 gocl_buffer_memory_get_address_sync (GoclMemory *memory, GError **error);

/* A @size of -1 is the rest of @parent. */
GoclMemory *gocl_buffer_memory_new_sub_buffer (GoclMemory *parent,
                                               cl_mem_flags flags,
                                               gsize offset,
                                               gssize size,
                                               GError **error);

/* Retains the buffer @handle. Asks the driver. */
GoclMemory *gocl_buffer_memory_wrap (GoclContextState *context, cl_mem handle, GError **error);

/* Its steps, for memory of any class: checks that @handle is of @context and asks what it is, and
 * makes it the storage of new @memory. */
gboolean gocl_buffer_memory_inspect (GoclContextState *context,
                                     cl_mem handle,
                                     cl_mem_object_type *type,
                                     cl_mem_flags *access,
                                     GError **error);
gboolean gocl_buffer_memory_adopt (GoclMemory *memory, cl_mem handle, GError **error);

/* Zeroes a new buffer: the "initialize" function of any class of buffers. */
cl_int gocl_buffer_memory_zero (GoclMemory *memory, cl_command_queue queue, cl_event *event);
