/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/memory/gocl-fill.h"

#include "gocl/engine/gocl-command.h"
#include "gocl/util/gocl-limits.h"

#include <string.h>

/* A pattern this wide fills several times faster, but must divide the offset and the size. */
#define WIDE_PATTERN_SIZE 16

/* From this size, that gain is worth a second command for an odd end. */
#define MIN_SPLIT_SIZE GOCL_MIB

/* NVIDIA hangs or faults in a fill that reaches 2 GiB into a buffer, whole or in pieces. */
#define MAX_FILL_REACH (1024 * GOCL_MIB)

static void
repeat_pattern (const GoclFill *fill, guint8 repeated[GOCL_MAX_PATTERN_SIZE])
{
  for (gsize at = 0; at < GOCL_MAX_PATTERN_SIZE; at += fill->pattern_size)
    memcpy (repeated + at, fill->pattern, fill->pattern_size);
}

/* Where the event of a piece goes, if @done bytes are filled after it. */
static cl_event *
choose_event (const GoclFill *fill, gsize done, cl_event *event)
{
  if (done == fill->size)
    return event;
  return fill->command != NULL ? gocl_command_add_part (fill->command) : NULL;
}

/* A small buffer gives the first bytes, and each further copy doubles them. */
cl_int
gocl_fill_enqueue_copies (const GoclFill *fill, cl_command_queue queue, cl_event *event)
{
  guint8 repeated[GOCL_MAX_PATTERN_SIZE];
  cl_mem seed, target = fill->buffer->handle;
  cl_int status;

  repeat_pattern (fill, repeated);
  seed = clCreateBuffer (fill->buffer->context->handle, CL_MEM_COPY_HOST_PTR, sizeof repeated,
                         repeated, &status);
  for (gsize done = 0, piece; done < fill->size && status == CL_SUCCESS; done += piece)
    {
      piece = MIN (fill->size - done, MAX (done, sizeof repeated));
      status = clEnqueueCopyBuffer (queue, done == 0 ? seed : target, target,
                                    done == 0 ? 0 : fill->offset, fill->offset + done, piece, 0,
                                    NULL, choose_event (fill, done + piece, event));
      if (status != CL_SUCCESS && done > 0)
        clFinish (queue);
    }
  g_clear_pointer (&seed, clReleaseMemObject);
  return status;
}

static cl_int
enqueue_fills (const GoclFill *fill, cl_command_queue queue, cl_event *event)
{
  guint8 repeated[GOCL_MAX_PATTERN_SIZE];
  gsize edges = fill->size < MIN_SPLIT_SIZE ? fill->offset | fill->size : fill->offset;
  gsize wide = fill->pattern_size;
  cl_int status = CL_SUCCESS;

  repeat_pattern (fill, repeated);
  while (wide < WIDE_PATTERN_SIZE && edges % (2 * wide) == 0)
    wide *= 2;

  for (gsize done = 0, piece; done < fill->size && status == CL_SUCCESS; done += piece)
    {
      gsize width = done == 0 ? wide : fill->pattern_size;

      piece = (fill->size - done) / width * width;
      status =
          clEnqueueFillBuffer (queue, fill->buffer->handle, repeated, width, fill->offset + done,
                               piece, 0, NULL, choose_event (fill, done + piece, event));
      if (status != CL_SUCCESS && done > 0)
        clFinish (queue);
    }
  return status;
}

cl_int
gocl_fill_enqueue (const GoclFill *fill, cl_command_queue queue, cl_event *event)
{
  if (gocl_has_quirk (fill->buffer->context, GOCL_QUIRK_FILL_REACH_1GIB) &&
      fill->buffer->origin + fill->offset + fill->size > MAX_FILL_REACH)
    return gocl_fill_enqueue_copies (fill, queue, event);
  return enqueue_fills (fill, queue, event);
}
