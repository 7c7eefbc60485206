/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Fills a range of a buffer with a pattern, in the way that its driver bears. */

#pragma once

#include "gocl/engine/gocl-memory.h"

/* The largest OpenCL type, double16. */
#define GOCL_MAX_PATTERN_SIZE 128u

/* The pattern's size is a power of two that divides the offset and the size, which is above 0. */
typedef struct
{
  GoclMemory *buffer;
  gsize offset;
  gsize size;
  gconstpointer pattern;
  gsize pattern_size;
  GoclCommand *command; /* that it is part of, or NULL */
} GoclFill;

/* @queue is in order. After a failure, nothing of it is left running. */
cl_int gocl_fill_enqueue (const GoclFill *fill, cl_command_queue queue, cl_event *event);

/* The same without the driver's own fill, which gocl_fill_enqueue() chooses where it must. */
cl_int gocl_fill_enqueue_copies (const GoclFill *fill, cl_command_queue queue, cl_event *event);
