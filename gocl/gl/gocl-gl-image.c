/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Makes the image of a GL texture, which the driver shares if it can. */

#include "gocl/gocl-gl.h"

#include "gocl/api/memory/gocl-image-private.h"
#include "gocl/gl/gocl-gl-texture.h"
#include "gocl/gocl-context.h"

#include <CL/cl_gl.h>

static gboolean
has_size (cl_mem handle, cl_image_info name, gsize expected)
{
  gsize size = 0;

  return clGetImageInfo (handle, name, sizeof size, &size, NULL) == CL_SUCCESS &&
         MAX (size, 1) == MAX (expected, 1);
}

/* Intel's GPU driver makes a 2D image of every texture, whatever its target is. */
static gboolean
has_shape (cl_mem handle, const GoclImageMemory *image)
{
  const GoclImageDesc *desc = &image->desc;
  cl_mem_object_type type = 0;

  clGetMemObjectInfo (handle, CL_MEM_TYPE, sizeof type, &type, NULL);
  return type == gocl_image_type_to_cl (desc->type) &&
         has_size (handle, CL_IMAGE_ELEMENT_SIZE, image->pixel_size) &&
         has_size (handle, CL_IMAGE_WIDTH, desc->width) &&
         has_size (handle, CL_IMAGE_HEIGHT, desc->height) &&
         has_size (handle, CL_IMAGE_DEPTH, desc->depth) &&
         has_size (handle, CL_IMAGE_ARRAY_SIZE, desc->array_size);
}

/* Unlike other memory, a shared texture gets its handle at once, because drivers need the GL context
 * to be current for that. Returns NULL on success, or else the reason, for a debugging message. */
static const gchar *
share (GoclImageMemory *image)
{
  GoclMemory *memory = &image->memory;
  const GoclGLTexture *texture = &image->texture;
  cl_mem handle;
  cl_int status;

  if (texture->context != memory->context->images->gl_context)
    return "the OpenCL context does not share with its GL context";
  handle = clCreateFromGLTexture (memory->context->handle, memory->flags, texture->target,
                                  texture->level, texture->name, &status);
  if (status != CL_SUCCESS)
    return "the driver refuses to share it";
  if (!has_shape (handle, image))
    {
      clReleaseMemObject (handle);
      return "the driver gives it another shape or format";
    }
  memory->handle = handle;
  gocl_memory_set_ready (memory, TRUE);
  return NULL;
}

/**
 * gocl_image_new_from_gl_texture:
 * @context: a context
 * @flags: what kernels do with it
 * @target: `GL_TEXTURE_1D`, `_1D_ARRAY`, `_2D`, `_2D_ARRAY`, `_3D`, `_RECTANGLE`, or a face of a
 *   cube map
 * @miplevel: a level of the texture, from 0
 * @texture: the texture's name
 * @error: return location for an error
 *
 * Makes an image with the size and the format of one level of a texture in the current GL context.
 * Commands may use it between gocl_queue_acquire_gl_objects() and gocl_queue_release_gl_objects().
 *
 * This works with any context; [property@Gocl.Image:gl-sharing] tells how.
 *
 * Returns: (transfer full): the image, or %NULL on error
 */
GoclImage *
gocl_image_new_from_gl_texture (GoclContext *context,
                                GoclBufferFlags flags,
                                guint target,
                                gint miplevel,
                                guint texture,
                                GError **error)
{
  GoclGLTexture described = { .target = target, .level = miplevel, .name = texture };
  GoclImageFormat format;
  GoclImageDesc desc;
  GoclImageMemory *memory;
  const gchar *reason;
  GoclImage *self;

  g_return_val_if_fail (GOCL_IS_CONTEXT (context), NULL);

  if (!gocl_gl_texture_describe (&described, &format, &desc, error))
    return NULL;
  self = gocl_image_new_for_source (context, flags, &format, &desc, &(GoclImageSource){ 0 }, error);
  if (self == NULL)
    return NULL;

  memory = gocl_image_get_memory (self, NULL);
  memory->texture = described;
  reason = share (memory);
  memory->sharing = reason == NULL ? GOCL_GL_SHARING_NATIVE : GOCL_GL_SHARING_COPY;
  if (reason != NULL)
    g_debug ("The GL texture %u is copied, because %s", texture, reason);
  return self;
}
