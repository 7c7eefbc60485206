/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/memory/gocl-shadow-image.h"

#include "gocl/memory/gocl-allocator.h"
#include "gocl/memory/gocl-root-queue.h"
#include "gocl/memory/gocl-sub-buffer.h"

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
  return image->memory.handle == NULL || must_be_plain (image, is_alone);
}

static cl_int
copy (GoclShadowImage *self, gboolean is_back, cl_command_queue queue, cl_event *event)
{
  static const gsize origin[3];
  GoclMemory *memory = &self->image->memory;
  gsize offset = 0;
  cl_mem home = gocl_sub_buffer_resolve (memory->parent, &offset);
  GoclRootQueue root_queue;
  cl_int status;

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

cl_int
gocl_shadow_image_init (GoclShadowImage *self,
                        GoclImageMemory *image,
                        gboolean is_alone,
                        cl_command_queue queue)
{
  GoclMemory *memory = &image->memory;
  cl_image_format format = { image->format.order, image->format.type };
  cl_image_desc desc = { .image_type = CL_MEM_OBJECT_IMAGE1D, .image_width = image->desc.width };
  cl_int status = CL_SUCCESS;

  *self = (GoclShadowImage){ .image = image };
  if (!must_be_plain (image, is_alone))
    {
      desc.image_type = CL_MEM_OBJECT_IMAGE1D_BUFFER;
      desc.buffer = self->buffer =
          gocl_allocate_buffer (memory->context, memory->flags, memory->size, &status);
    }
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
