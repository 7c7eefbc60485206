/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Another library's image as a GoclImage. */

#include "gocl/gocl-interop.h"

#include "gocl/api/core/gocl-context-private.h"
#include "gocl/api/memory/gocl-image-private.h"
#include "gocl/memory/gocl-buffer-memory.h"

static gboolean
ask (cl_mem handle, cl_image_info name, gpointer value, gsize size, GError **error)
{
  return gocl_cl_check (clGetImageInfo (handle, name, size, value, NULL), error, "wrap the cl_mem");
}

static gboolean
describe (cl_mem handle,
          cl_mem_object_type type,
          GoclImageFormat *format,
          GoclImageDesc *desc,
          GError **error)
{
  cl_image_format own;
  gsize pixel_size;

  if (type < CL_MEM_OBJECT_IMAGE2D || type > CL_MEM_OBJECT_IMAGE1D_BUFFER)
    return gocl_invalid (error, "The cl_mem is not an image");
  if (type == CL_MEM_OBJECT_IMAGE1D_BUFFER)
    return gocl_fail (error, GOCL_ERROR_UNSUPPORTED,
                      "The cl_mem is an image of a buffer: wrap that buffer, and use "
                      "gocl_image_new_from_buffer()");

  desc->type = type - CL_MEM_OBJECT_IMAGE2D;
  if (!ask (handle, CL_IMAGE_FORMAT, &own, sizeof own, error) ||
      !ask (handle, CL_IMAGE_ELEMENT_SIZE, &pixel_size, sizeof pixel_size, error) ||
      !ask (handle, CL_IMAGE_WIDTH, &desc->width, sizeof desc->width, error) ||
      !ask (handle, CL_IMAGE_HEIGHT, &desc->height, sizeof desc->height, error) ||
      !ask (handle, CL_IMAGE_DEPTH, &desc->depth, sizeof desc->depth, error) ||
      !ask (handle, CL_IMAGE_ARRAY_SIZE, &desc->array_size, sizeof desc->array_size, error))
    return FALSE;

  /* rusticl reports whatever the image's maker left in the fields that its type ignores. */
  if (type == CL_MEM_OBJECT_IMAGE1D || type == CL_MEM_OBJECT_IMAGE1D_ARRAY)
    desc->height = 0;
  if (type != CL_MEM_OBJECT_IMAGE3D)
    desc->depth = 0;
  if (type != CL_MEM_OBJECT_IMAGE1D_ARRAY && type != CL_MEM_OBJECT_IMAGE2D_ARRAY)
    desc->array_size = 0;

  *format = (GoclImageFormat){ own.image_channel_order, own.image_channel_data_type };
  return gocl_image_format_check (format, error) &&
         (pixel_size == gocl_image_format_get_pixel_size (format) ||
          gocl_fail (error, GOCL_ERROR_UNSUPPORTED,
                     "The cl_mem has pixels of %" G_GSIZE_FORMAT
                     " bytes, which is not the size of its format",
                     pixel_size));
}

/**
 * gocl_image_wrap_sync:
 * @context: the context of @handle
 * @handle: (type guint64): a `cl_mem` that is an image, but not of a buffer
 * @error: return location for an error
 *
 * Makes an image around @handle, with its pixels, and retains that. Gocl orders only the commands
 * that use this wrapper, so wrap the same memory once.
 *
 * Returns: (transfer full): the image, or %NULL on error
 */
GoclImage *
gocl_image_wrap_sync (GoclContext *context, cl_mem handle, GError **error)
{
  g_autoptr (GoclImage) self = NULL;
  GoclImageFormat format = { 0 };
  GoclImageDesc desc = { 0 };
  GoclContextState *state;
  cl_mem_object_type type = 0;
  cl_mem_flags access = 0;

  g_return_val_if_fail (GOCL_IS_CONTEXT (context), NULL);

  state = gocl_context_get_state (context, error);
  if (state == NULL || !gocl_buffer_memory_inspect (state, handle, &type, &access, error) ||
      !describe (handle, type, &format, &desc, error))
    return NULL;

  self = gocl_image_new_for_source (context, (GoclBufferFlags) access, &format, &desc,
                                    &(GoclImageSource){ 0 }, error);
  if (self == NULL ||
      !gocl_buffer_memory_adopt (&gocl_image_get_memory (self, NULL)->memory, handle, error))
    return NULL;
  return g_steal_pointer (&self);
}
