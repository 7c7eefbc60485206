/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/memory/gocl-shadow-image.h"

#include "gocl/memory/gocl-allocator.h"
#include "gocl/memory/gocl-root-queue.h"
#include "gocl/memory/gocl-sub-buffer.h"

#include <CL/cl_half.h>

static const GoclDeviceInfo *
get_info (GoclMemory *memory)
{
  return memory->context->devices[0].info;
}

/* PoCL refuses the image of a sub-buffer, and rusticl 22.3 launches no kernel with it. rusticl also
 * refuses that of a buffer in the host's memory, which is where Gocl keeps large ones. */
cl_int
gocl_shadow_image_probe (GoclMemory *buffer, gboolean *can)
{
  const GoclDeviceInfo *info = get_info (buffer);
  cl_mem_flags flags = 0;
  cl_int status = CL_SUCCESS;

  if (gocl_has_quirk (info, GOCL_QUIRK_NO_HOST_BUFFER_IMAGE))
    status = clGetMemObjectInfo (buffer->handle, CL_MEM_FLAGS, sizeof flags, &flags, NULL);
  *can = !(flags & CL_MEM_USE_HOST_PTR) &&
         (buffer->parent == NULL || !gocl_has_quirk (info, GOCL_QUIRK_NO_SUB_BUFFER_IMAGE));
  return status;
}

/* PoCL 3.1 crashes in a launch whose only memory is the image of a buffer. It takes a plain 1D image
 * for that parameter, and reads and writes the two alike. */
static gboolean
must_be_plain (GoclImageMemory *image, gboolean is_alone)
{
  return is_alone && image->memory.parent != NULL &&
         gocl_has_quirk (image->memory.context, GOCL_QUIRK_LONE_BUFFER_IMAGE_CRASHES);
}

/* Before version 7, PoCL's kernels cannot use an image with one channel of half floats. They get one
 * of floats instead. */
static gboolean
must_be_widened (GoclImageMemory *image)
{
  return image->format.type == GOCL_CHANNEL_TYPE_HALF_FLOAT &&
         image->pixel_size == sizeof (cl_half) &&
         gocl_has_quirk (image->memory.context, GOCL_QUIRK_NO_ONE_CHANNEL_HALF);
}

gboolean
gocl_shadow_image_check (GoclImageMemory *image, gboolean is_alone, GError **error)
{
  gsize limit = image->memory.context->images->max_2d[0];

  return !must_be_plain (image, is_alone) || image->desc.width <= limit ||
         gocl_fail (error, GOCL_ERROR_UNSUPPORTED,
                    "this PoCL cannot launch a kernel whose only memory is an image1d_buffer_t of "
                    "more than %" G_GSIZE_FORMAT " pixels: give the kernel a buffer too",
                    limit);
}

gboolean
gocl_shadow_image_is_needed (GoclImageMemory *image, gboolean is_alone)
{
  return image->memory.handle == NULL || must_be_plain (image, is_alone) || must_be_widened (image);
}

/* Reads or writes all pixels of the original image, and waits for that. */
static cl_int
move_halves (GoclShadowImage *self, gboolean is_read, cl_half *halves, cl_command_queue queue)
{
  cl_event event = NULL;
  cl_int status =
      gocl_image_memory_move_packed (self->image, is_read, NULL, halves, TRUE, queue, &event);

  return status != CL_SUCCESS || event == NULL ? status
                                               : gocl_device_wait_and_release (queue, event);
}

/* The same for the widened shadow image. */
static cl_int
move_floats (GoclShadowImage *self, gboolean is_read, cl_float *floats, cl_command_queue queue)
{
  static const gsize origin[3];
  const gsize *extent = self->image->extent;
  GoclRootQueue root_queue;
  cl_int status = gocl_root_queue_begin (&root_queue, self->image->memory.context, queue);
  gsize size = 2 * self->image->memory.size;

  if (status == CL_SUCCESS && self->buffer != NULL)
    status =
        is_read
            ? clEnqueueReadBuffer (queue, self->buffer, CL_TRUE, 0, size, floats, 0, NULL, NULL)
            : clEnqueueWriteBuffer (queue, self->buffer, CL_TRUE, 0, size, floats, 0, NULL, NULL);
  else if (status == CL_SUCCESS && is_read)
    status = clEnqueueReadImage (root_queue.queue, self->handle, CL_TRUE, origin, extent, 0, 0,
                                 floats, 0, NULL, NULL);
  else if (status == CL_SUCCESS)
    status = clEnqueueWriteImage (root_queue.queue, self->handle, CL_TRUE, origin, extent, 0, 0,
                                  floats, 0, NULL, NULL);
  return gocl_root_queue_end (&root_queue, status, NULL);
}

static cl_int
convert_on_host (GoclShadowImage *self, gboolean is_back, cl_command_queue queue)
{
  gsize n = self->image->memory.size / sizeof (cl_half);
  g_autofree cl_half *halves = g_try_new (cl_half, n);
  g_autofree cl_float *floats = g_try_new (cl_float, n);
  cl_int status;

  if (halves == NULL || floats == NULL)
    return CL_OUT_OF_HOST_MEMORY;
  status =
      is_back ? move_floats (self, TRUE, floats, queue) : move_halves (self, TRUE, halves, queue);
  if (status != CL_SUCCESS)
    return status;

  for (gsize i = 0; i < n; i++)
    if (is_back)
      halves[i] = cl_half_from_float (floats[i], CL_HALF_RTE);
    else
      floats[i] = cl_half_to_float (halves[i]);
  return is_back ? move_halves (self, FALSE, halves, queue)
                 : move_floats (self, FALSE, floats, queue);
}

static cl_int
copy (GoclShadowImage *self, gboolean is_back, cl_command_queue queue, cl_event *event)
{
  static const gsize origin[3];
  GoclMemory *memory = &self->image->memory;
  gsize offset = 0;
  GoclRootQueue root_queue;
  cl_int status;
  cl_mem home;

  if (must_be_widened (self->image))
    return convert_on_host (self, is_back, queue);

  home = gocl_sub_buffer_resolve (memory->parent, &offset);
  if (self->buffer != NULL && is_back)
    return clEnqueueCopyBuffer (queue, self->buffer, home, 0, offset, memory->size, 0, NULL, event);
  if (self->buffer != NULL)
    return clEnqueueCopyBuffer (queue, home, self->buffer, offset, 0, memory->size, 0, NULL, event);

  status = gocl_root_queue_begin (&root_queue, memory->context, queue);
  if (status == CL_SUCCESS && is_back)
    status = clEnqueueCopyImageToBuffer (root_queue.queue, self->handle, home, origin,
                                         self->image->extent, offset, 0, NULL, event);
  else if (status == CL_SUCCESS)
    status = clEnqueueCopyBufferToImage (root_queue.queue, home, self->handle, offset, origin,
                                         self->image->extent, 0, NULL, event);
  return gocl_root_queue_end (&root_queue, status, event);
}

/* Gocl's allocator would put a large buffer in the host's memory again, which such a driver refuses. */
static cl_mem
create_buffer (GoclMemory *memory, gsize size, cl_int *status)
{
  return gocl_has_quirk (get_info (memory), GOCL_QUIRK_NO_HOST_BUFFER_IMAGE)
             ? clCreateBuffer (memory->context->handle, memory->flags, size, NULL, status)
             : gocl_allocate_buffer (memory->context, memory->flags, size, status);
}

cl_int
gocl_shadow_image_init (GoclShadowImage *self,
                        GoclImageMemory *image,
                        gboolean is_alone,
                        cl_command_queue queue)
{
  GoclMemory *memory = &image->memory;
  gboolean is_widened = must_be_widened (image);
  cl_image_format format = { image->format.order, is_widened ? CL_FLOAT : image->format.type };
  cl_image_desc desc = { .image_type = gocl_image_type_to_cl (image->desc.type),
                         .image_width = image->desc.width,
                         .image_height = image->desc.height,
                         .image_depth = image->desc.depth,
                         .image_array_size = image->desc.array_size };
  cl_int status = CL_SUCCESS;

  *self = (GoclShadowImage){ .image = image };
  if (must_be_plain (image, is_alone))
    desc.image_type = CL_MEM_OBJECT_IMAGE1D;
  else if (memory->parent != NULL)
    desc.buffer = self->buffer =
        create_buffer (memory, (is_widened ? 2 : 1) * memory->size, &status);
  if (status == CL_SUCCESS)
    self->handle =
        clCreateImage (memory->context->handle, memory->flags, &format, &desc, NULL, &status);
  return status != CL_SUCCESS ? status : copy (self, FALSE, queue, NULL);
}

cl_int
gocl_shadow_image_copy_back (GoclShadowImage *self, cl_command_queue queue, cl_event *event)
{
  return copy (self, TRUE, queue, event);
}

void
gocl_shadow_image_clear (GoclShadowImage *self)
{
  g_clear_pointer (&self->handle, clReleaseMemObject);
  g_clear_pointer (&self->buffer, clReleaseMemObject);
}
