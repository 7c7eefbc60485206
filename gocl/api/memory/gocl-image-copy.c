/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Commands on an image that stay on the device: copies and fills. */

#include "gocl/api/memory/gocl-image-private.h"

#include "gocl/api/core/gocl-event-private.h"
#include "gocl/api/core/gocl-queue-private.h"
#include "gocl/api/memory/gocl-buffer-private.h"
#include "gocl/memory/gocl-allocator.h"
#include "gocl/memory/gocl-fill.h"
#include "gocl/memory/gocl-root-queue.h"
#include "gocl/memory/gocl-sub-buffer.h"
#include "gocl/memory/gocl-transfer.h"

/* One side of a command: a buffer, an image, or both for the image of a buffer. PoCL 3.1 neither
 * copies nor fills such an image, so the driver is given its buffer. Accesses hold the memory. */
typedef struct
{
  GoclImageMemory *image;
  GoclImageBox box;
  GoclMemory *buffer;
  gsize offset;
} Side;

typedef struct
{
  GoclCommand command;
  Side from;
  Side to;
  cl_uint4 color;
} Copy;

static gboolean
is_1d_array (const Side *side)
{
  return side->image != NULL && side->image->desc.type == GOCL_IMAGE_TYPE_IMAGE1D_ARRAY;
}

/* NVIDIA answers CL_INVALID_VALUE to a copy between the layers of a 1D array and a buffer.
 * rusticl 22.3 gives zeros in a copy to another type of image, and corrupts the heap. */
static gboolean
needs_host (Copy *self)
{
  GoclDeviceInfo *info = self->command.worker->device->info;

  return gocl_has_quirk (info, GOCL_QUIRK_NO_1D_ARRAY_COPY) &&
         is_1d_array (&self->from) != is_1d_array (&self->to);
}

static cl_int
move_side (const Side *side, gboolean is_read, gpointer host, gsize size, cl_command_queue queue)
{
  cl_event event = NULL;
  cl_int status;

  if (side->image != NULL)
    status =
        gocl_image_memory_move_packed (side->image, is_read, &side->box, host, TRUE, queue, &event);
  else if (is_read)
    status = clEnqueueReadBuffer (queue, side->buffer->handle, CL_FALSE, side->offset, size, host,
                                  0, NULL, &event);
  else
    status = clEnqueueWriteBuffer (queue, side->buffer->handle, CL_FALSE, side->offset, size, host,
                                   0, NULL, &event);
  return status != CL_SUCCESS ? status : gocl_device_wait_and_release (queue, event);
}

static cl_int
copy_through_host (Copy *self, cl_command_queue queue, cl_event *event G_GNUC_UNUSED)
{
  g_autofree gpointer host = g_try_malloc (self->command.size);
  cl_int status = host != NULL ? move_side (&self->from, TRUE, host, self->command.size, queue)
                               : CL_OUT_OF_HOST_MEMORY;

  return status != CL_SUCCESS ? status
                              : move_side (&self->to, FALSE, host, self->command.size, queue);
}

static cl_mem
get_handle (const Side *side, gsize *offset)
{
  *offset = side->offset;
  return side->buffer != NULL ? gocl_sub_buffer_resolve (side->buffer, offset)
                              : side->image->memory.handle;
}

/* rusticl 25 copies an image only to the start of a buffer correctly. */
static cl_int
copy_through_scratch (Copy *self,
                      cl_mem target,
                      gsize offset,
                      cl_command_queue queue,
                      cl_event *event)
{
  const Side *from = &self->from;
  gsize size = self->command.size;
  cl_int status;
  cl_mem scratch =
      gocl_allocate_buffer (from->image->memory.context, CL_MEM_READ_WRITE, size, &status);

  if (status == CL_SUCCESS)
    status = clEnqueueCopyImageToBuffer (queue, from->image->memory.handle, scratch,
                                         from->box.origin, from->box.size, 0, 0, NULL, NULL);
  if (status == CL_SUCCESS)
    status = clEnqueueCopyBuffer (queue, scratch, target, 0, offset, size, 0, NULL, event);
  g_clear_pointer (&scratch, clReleaseMemObject);
  return status;
}

static cl_int
copy_on_device (Copy *self, cl_command_queue queue, cl_event *event)
{
  const Side *from = &self->from, *to = &self->to;
  gsize from_offset, to_offset;
  cl_mem source = get_handle (from, &from_offset), target = get_handle (to, &to_offset);

  if (from->buffer != NULL && to->buffer != NULL)
    return clEnqueueCopyBuffer (queue, source, target, from_offset, to_offset, self->command.size,
                                0, NULL, event);
  if (from->buffer != NULL)
    return clEnqueueCopyBufferToImage (queue, source, target, from_offset, to->box.origin,
                                       to->box.size, 0, NULL, event);
  if (to->buffer != NULL && to_offset != 0 &&
      gocl_has_quirk (to->buffer->context, GOCL_QUIRK_IMAGE_COPY_SCALES_OFFSET))
    return copy_through_scratch (self, target, to_offset, queue, event);
  if (to->buffer != NULL)
    return clEnqueueCopyImageToBuffer (queue, source, target, from->box.origin, from->box.size,
                                       to_offset, 0, NULL, event);
  return clEnqueueCopyImage (queue, source, target, from->box.origin, to->box.origin, to->box.size,
                             0, NULL, event);
}

static cl_int
enqueue_with (cl_int (*func) (Copy *self, cl_command_queue queue, cl_event *event),
              Copy *self,
              cl_command_queue queue,
              cl_event *event)
{
  GoclRootQueue root_queue;
  cl_int status;

  if (self->command.size == 0)
    return CL_SUCCESS;
  status = gocl_root_queue_begin (&root_queue, self->command.worker->device->context, queue);
  if (status == CL_SUCCESS)
    status = func (self, root_queue.queue, event);
  return gocl_root_queue_end (&root_queue, status, event);
}

static gboolean
enqueue_copy (GoclCommand *command, cl_command_queue queue, cl_event *event, GError **error)
{
  Copy *self = (Copy *) command;

  return gocl_cl_check (
      enqueue_with (needs_host (self) ? copy_through_host : copy_on_device, self, queue, event),
      error, "copy the pixels of an image");
}

/* The driver encodes the colour in an image of one pixel, and the buffer is filled with that. */
static cl_int
fill_through_buffer (Copy *self, cl_command_queue queue, cl_event *event)
{
  static const gsize origin[3], one[3] = { 1, 1, 1 };
  GoclImageMemory *image = self->to.image;
  cl_image_format format = { image->format.order, image->format.type };
  cl_image_desc desc = { .image_type = CL_MEM_OBJECT_IMAGE1D, .image_width = 1 };
  cl_int status;
  cl_mem scratch = clCreateImage (image->memory.context->handle, image->memory.flags, &format,
                                  &desc, NULL, &status);
  cl_uint4 pixel;
  GoclFill fill = { .buffer = self->to.buffer,
                    .offset = self->to.offset,
                    .size = self->command.size,
                    .pattern = &pixel,
                    .pattern_size = image->pixel_size,
                    .command = &self->command };

  if (status == CL_SUCCESS)
    status = clEnqueueFillImage (queue, scratch, &self->color, origin, one, 0, NULL, NULL);
  if (status == CL_SUCCESS)
    status = clEnqueueReadImage (queue, scratch, CL_TRUE, origin, one, 0, 0, &pixel, 0, NULL, NULL);
  if (status == CL_SUCCESS)
    status = gocl_fill_enqueue (&fill, queue, event);
  g_clear_pointer (&scratch, clReleaseMemObject);
  return status;
}

static cl_int
fill_image (Copy *self, cl_command_queue queue, cl_event *event)
{
  return clEnqueueFillImage (queue, self->to.image->memory.handle, &self->color,
                             self->to.box.origin, self->to.box.size, 0, NULL, event);
}

static gboolean
enqueue_fill (GoclCommand *command, cl_command_queue queue, cl_event *event, GError **error)
{
  Copy *self = (Copy *) command;

  return gocl_cl_check (
      enqueue_with (self->to.buffer != NULL ? fill_through_buffer : fill_image, self, queue, event),
      error, "fill an image");
}

static const GoclCommandClass copy_class = {
  .instance_size = sizeof (Copy),
  .noun = "copy",
  .enqueue = enqueue_copy,
};

static const GoclCommandClass fill_class = {
  .instance_size = sizeof (Copy),
  .noun = "fill",
  .enqueue = enqueue_fill,
};

static gboolean
spans_meet (gsize first, gsize second, gsize size)
{
  return MAX (first, second) - MIN (first, second) < size;
}

static gboolean
overlaps (const Side *from, const Side *to, gsize size)
{
  if (from->buffer != NULL && to->buffer != NULL)
    return gocl_memory_get_root (from->buffer) == gocl_memory_get_root (to->buffer) &&
           spans_meet (from->buffer->origin + from->offset, to->buffer->origin + to->offset, size);

  for (guint i = 0; i < 3; i++)
    if (!spans_meet (from->box.origin[i], to->box.origin[i], to->box.size[i]))
      return FALSE;
  return from->image == to->image;
}

static GoclCommand *
complete_copy (Copy *self)
{
  if (self->command.validation_error != NULL)
    return &self->command;

  if (overlaps (&self->from, &self->to, self->command.size))
    gocl_invalid (&self->command.validation_error, "The source and the target of the copy overlap");
  if (needs_host (self))
    self->command.flags |= GOCL_COMMAND_BLOCKS;
  return &self->command;
}

static gboolean
set_image (Copy *self,
           Side *side,
           GoclQueue *queue,
           GoclImage *image,
           const GoclImageRegion *region)
{
  side->image =
      gocl_image_add_access (image, &self->command, queue, side == &self->to, region, &side->box);
  if (side->image == NULL)
    return FALSE;
  side->buffer = side->image->memory.parent;
  side->offset = side->box.origin[0] * side->image->pixel_size;
  return TRUE;
}

GoclCommand *
gocl_image_create_copy_command (GoclQueue *queue,
                                GoclImage *source,
                                const GoclImageRegion *region,
                                GoclImage *target,
                                gsize x,
                                gsize y,
                                gsize z)
{
  Copy *self = gocl_command_new (&copy_class, 2);
  const gsize *size = self->from.box.size;

  if (set_image (self, &self->from, queue, source, region) &&
      set_image (
          self, &self->to, queue, target,
          &(GoclImageRegion){ x, y, z, self->command.size > 0 ? size[0] : 0, size[1], size[2] }) &&
      !gocl_image_format_equal (&self->from.image->format, &self->to.image->format))
    {
      g_autofree gchar *from = gocl_image_format_to_string (&self->from.image->format);
      g_autofree gchar *to = gocl_image_format_to_string (&self->to.image->format);

      gocl_invalid (&self->command.validation_error,
                    "A copy cannot convert from %s to %s: use a kernel", from, to);
    }
  return complete_copy (self);
}

static GoclCommand *
new_buffer_copy (GoclQueue *queue,
                 GoclImage *image,
                 const GoclImageRegion *region,
                 GoclBuffer *buffer,
                 gsize offset,
                 gboolean is_to_image)
{
  Copy *self = gocl_command_new (&copy_class, 2);
  GoclCommand *command = &self->command;
  Side *pixels = is_to_image ? &self->to : &self->from,
       *bytes = is_to_image ? &self->from : &self->to;

  if (!set_image (self, pixels, queue, image, region) ||
      (bytes->buffer = gocl_buffer_get_memory (buffer, &command->validation_error)) == NULL ||
      !gocl_command_assign_worker (command, NULL, bytes->buffer))
    return command;

  bytes->offset = offset;
  gocl_command_add_access (command, bytes->buffer,
                           gocl_transfer_get_mode (!is_to_image, bytes->buffer, command->size));
  if (offset % pixels->image->pixel_size != 0)
    gocl_invalid (&command->validation_error,
                  "The offset %" G_GSSIZE_FORMAT
                  " is not a multiple of the size of a pixel, %" G_GSIZE_FORMAT " bytes",
                  (gssize) offset, pixels->image->pixel_size);
  else
    gocl_memory_check_range (bytes->buffer, offset, command->size, &command->validation_error);
  return complete_copy (self);
}

GoclCommand *
gocl_image_create_fill_command (GoclQueue *queue,
                                GoclImage *image,
                                const GoclImageRegion *region,
                                const gdouble color[4])
{
  Copy *self = gocl_command_new (&fill_class, 1);

  if (set_image (self, &self->to, queue, image, region))
    gocl_image_format_convert_color (&self->to.image->format, color, &self->color,
                                     &self->command.validation_error);
  if (self->to.buffer != NULL)
    self->command.flags |= GOCL_COMMAND_BLOCKS;
  return &self->command;
}

/**
 * gocl_queue_copy_image:
 * @self: a queue
 * @source: the image to copy from
 * @region: (nullable): a part of @source, or %NULL for all
 * @target: the image to copy to
 * @x: the first column in @target
 * @y: the first row in @target, or layer of a 1D array
 * @z: the first slice in @target, or layer of a 2D array
 * @wait: (array length=n_wait) (nullable): events that must succeed first
 * @n_wait: the length of @wait
 * @error: return location for an error
 *
 * Copies pixels between images of the same format, whatever their types, or between parts of one
 * image that do not overlap.
 *
 * Returns: (transfer full): the command's event, or %NULL on error
 */
GoclEvent *
gocl_queue_copy_image (GoclQueue *self,
                       GoclImage *source,
                       const GoclImageRegion *region,
                       GoclImage *target,
                       gsize x,
                       gsize y,
                       gsize z,
                       GoclEvent **wait,
                       gsize n_wait,
                       GError **error)
{
  g_return_val_if_fail (GOCL_IS_QUEUE (self), NULL);
  g_return_val_if_fail (GOCL_IS_IMAGE (source), NULL);
  g_return_val_if_fail (GOCL_IS_IMAGE (target), NULL);

  return gocl_event_submit (gocl_image_create_copy_command (self, source, region, target, x, y, z),
                            wait, n_wait, error);
}

/**
 * gocl_queue_copy_image_to_buffer:
 * @self: a queue
 * @image: an image
 * @region: (nullable): a part of the image, or %NULL for all
 * @buffer: a buffer
 * @offset: where the packed pixels begin in @buffer, in bytes: a multiple of the size of a pixel
 * @wait: (array length=n_wait) (nullable): events that must succeed first
 * @n_wait: the length of @wait
 * @error: return location for an error
 *
 * Copies pixels from @image to @buffer.
 *
 * Returns: (transfer full): the command's event, or %NULL on error
 */
GoclEvent *
gocl_queue_copy_image_to_buffer (GoclQueue *self,
                                 GoclImage *image,
                                 const GoclImageRegion *region,
                                 GoclBuffer *buffer,
                                 gsize offset,
                                 GoclEvent **wait,
                                 gsize n_wait,
                                 GError **error)
{
  g_return_val_if_fail (GOCL_IS_QUEUE (self), NULL);
  g_return_val_if_fail (GOCL_IS_IMAGE (image), NULL);
  g_return_val_if_fail (GOCL_IS_BUFFER (buffer), NULL);

  return gocl_event_submit (new_buffer_copy (self, image, region, buffer, offset, FALSE), wait,
                            n_wait, error);
}

/**
 * gocl_queue_copy_buffer_to_image:
 * @self: a queue
 * @buffer: a buffer
 * @offset: where the packed pixels begin in @buffer, in bytes: a multiple of the size of a pixel
 * @image: an image
 * @region: (nullable): a part of the image, or %NULL for all
 * @wait: (array length=n_wait) (nullable): events that must succeed first
 * @n_wait: the length of @wait
 * @error: return location for an error
 *
 * Copies pixels from @buffer to @image.
 *
 * Returns: (transfer full): the command's event, or %NULL on error
 */
GoclEvent *
gocl_queue_copy_buffer_to_image (GoclQueue *self,
                                 GoclBuffer *buffer,
                                 gsize offset,
                                 GoclImage *image,
                                 const GoclImageRegion *region,
                                 GoclEvent **wait,
                                 gsize n_wait,
                                 GError **error)
{
  g_return_val_if_fail (GOCL_IS_QUEUE (self), NULL);
  g_return_val_if_fail (GOCL_IS_IMAGE (image), NULL);
  g_return_val_if_fail (GOCL_IS_BUFFER (buffer), NULL);

  return gocl_event_submit (new_buffer_copy (self, image, region, buffer, offset, TRUE), wait,
                            n_wait, error);
}

/**
 * gocl_queue_fill_image:
 * @self: a queue
 * @image: an image
 * @region: (nullable): a part of the image, or %NULL for all
 * @red: the red channel
 * @green: the green channel
 * @blue: the blue channel
 * @alpha: the alpha channel
 * @wait: (array length=n_wait) (nullable): events that must succeed first
 * @n_wait: the length of @wait
 * @error: return location for an error
 *
 * Sets pixels to one colour, given as a kernel would write it: 1 is the full value of a normalized
 * channel, and an integer channel takes a whole number that fits.
 *
 * Returns: (transfer full): the command's event, or %NULL on error
 */
GoclEvent *
gocl_queue_fill_image (GoclQueue *self,
                       GoclImage *image,
                       const GoclImageRegion *region,
                       gdouble red,
                       gdouble green,
                       gdouble blue,
                       gdouble alpha,
                       GoclEvent **wait,
                       gsize n_wait,
                       GError **error)
{
  g_return_val_if_fail (GOCL_IS_QUEUE (self), NULL);
  g_return_val_if_fail (GOCL_IS_IMAGE (image), NULL);

  return gocl_event_submit (
      gocl_image_create_fill_command (self, image, region, (gdouble[]){ red, green, blue, alpha }),
      wait, n_wait, error);
}
