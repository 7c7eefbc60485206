/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Results that stay on the device: buffers, tensors and images. */

#include "gocl/api/core/gocl-event-private.h"
#include "gocl/api/memory/gocl-buffer-private.h"
#include "gocl/gocl-device.h"
#include "gocl/gocl-event.h"
#include "gocl/gocl-image.h"
#include "gocl/gocl-queue.h"
#include "gocl/picture/gocl-picture-private.h"

static const GoclChannelType channel_types[] = {
  [GOCL_DTYPE_UINT8] = GOCL_CHANNEL_TYPE_UNORM_INT8,
  [GOCL_DTYPE_UINT16] = GOCL_CHANNEL_TYPE_UNORM_INT16,
  [GOCL_DTYPE_FLOAT16] = GOCL_CHANNEL_TYPE_HALF_FLOAT,
  [GOCL_DTYPE_FLOAT32] = GOCL_CHANNEL_TYPE_FLOAT,
};

/* The orders of images, and their 8-bit formats. */
static const struct
{
  GoclChannelOrder order;
  GoclPixelFormat format;
} image_orders[] = {
  { GOCL_CHANNEL_ORDER_R, GOCL_PIXEL_FORMAT_GRAY8 },
  { GOCL_CHANNEL_ORDER_LUMINANCE, GOCL_PIXEL_FORMAT_GRAY8 },
  { GOCL_CHANNEL_ORDER_RA, GOCL_PIXEL_FORMAT_GRAY_ALPHA8 },
  { GOCL_CHANNEL_ORDER_RGBA, GOCL_PIXEL_FORMAT_RGBA8 },
  { GOCL_CHANNEL_ORDER_SRGBA, GOCL_PIXEL_FORMAT_RGBA8 },
  { GOCL_CHANNEL_ORDER_BGRA, GOCL_PIXEL_FORMAT_BGRA8 },
  { GOCL_CHANNEL_ORDER_SBGRA, GOCL_PIXEL_FORMAT_BGRA8 },
  { GOCL_CHANNEL_ORDER_ARGB, GOCL_PIXEL_FORMAT_ARGB8 },
  { GOCL_CHANNEL_ORDER_ABGR, GOCL_PIXEL_FORMAT_ABGR8 },
};

/**
 * gocl_picture_eval:
 * @self: a picture
 * @error: return location for an error
 *
 * Starts computing the pixels into memory of their own, and does not wait. The picture then no longer
 * holds its inputs. This is never needed for a right result.
 *
 * Returns: whether it succeeded
 *
 * Since: 1.1
 */
gboolean
gocl_picture_eval (GoclPicture *self, GError **error)
{
  g_auto (GoclScope) scope = GOCL_SCOPE_INIT (error);
  GoclPictureValue value;

  return gocl_picture_unwrap (self, &scope, &value) &&
         gocl_expr_evaluate (&scope, value.pixels) != NULL;
}

static gboolean
reads_memory (const GoclExpr *expr, GoclMemory *memory)
{
  for (guint i = 0; i < expr->n_operands; i++)
    if (reads_memory (expr->operands[i], memory))
      return TRUE;
  return expr->storage != NULL && gocl_memory_overlaps (expr->storage->memory, memory);
}

/**
 * gocl_picture_store:
 * @self: a picture
 * @buffer: a buffer that the picture does not read
 * @layout: (nullable): a layout of the picture's size, or %NULL for its own format without padding
 * @error: return location for an error
 *
 * Starts computing the pixels straight into @buffer, in the format and colorimetry of @layout. The
 * padding stays as it is. Later commands on @buffer follow this, on any queue.
 *
 * Returns: (transfer full): the event of the last kernel, or %NULL on error
 *
 * Since: 1.1
 */
GoclEvent *
gocl_picture_store (GoclPicture *self,
                    GoclBuffer *buffer,
                    const GoclPictureLayout *layout,
                    GError **error)
{
  g_auto (GoclScope) scope = GOCL_SCOPE_INIT (error);
  g_autoptr (GoclStorage) target = NULL;
  GoclPictureValue value;
  GoclMemory *memory;

  g_return_val_if_fail (GOCL_IS_BUFFER (buffer), NULL);

  if (!gocl_picture_unwrap (self, &scope, &value) ||
      (layout = gocl_picture_value_check_layout (&value, &scope, layout)) == NULL ||
      (memory = gocl_buffer_get_memory (buffer, &scope.error)) == NULL ||
      !gocl_memory_check_open (memory, &scope.error) ||
      !gocl_picture_layout_check_fit (layout, "buffer", memory->size, &scope.error))
    return NULL;
  if (memory->context != scope.state)
    gocl_scope_invalid (&scope, "The buffer belongs to another context than the picture");
  else if (memory->flags & CL_MEM_READ_ONLY)
    gocl_scope_invalid (&scope,
                        "The buffer is read-only for kernels, so a picture cannot be stored in it");
  else if (reads_memory (value.pixels, memory) ||
           (value.codes != NULL && reads_memory (value.codes, memory)))
    gocl_scope_invalid (&scope, "The picture reads the buffer that it is to be stored in");

  target = gocl_storage_new_take (gocl_memory_ref (memory));
  gocl_picture_value_store (&value, &scope, target, layout);
  return scope.error == NULL ? gocl_event_new_for_command (target->producer) : NULL;
}

static GoclBuffer *
set_element_type (GoclBuffer *buffer, GoclPixelFormat format)
{
  gocl_buffer_set_scalar (buffer,
                          gocl_element_get_buffer_type (gocl_pixel_type_get (format)->component));
  return buffer;
}

static GoclStorage *
evaluate_packed (GoclPicture *self, GoclScope *scope)
{
  GoclPictureValue value;

  if (!gocl_picture_unwrap (self, scope, &value))
    return NULL;
  return gocl_expr_evaluate (scope, gocl_picture_value_pack (&value, scope, &value.layout));
}

GoclBuffer *
gocl_picture_lend (GoclPicture *self, GError **error)
{
  g_auto (GoclScope) scope = GOCL_SCOPE_INIT (error);
  GoclStorage *storage = evaluate_packed (self, &scope);

  if (storage == NULL)
    return NULL;
  storage->is_lent = TRUE;
  return set_element_type (gocl_buffer_new_take (self->context, gocl_memory_ref (storage->memory)),
                           self->value.layout.format);
}

static GoclBuffer *
store_in_new_buffer (GoclPicture *self, const GoclPictureLayout *layout, GError **error)
{
  g_autoptr (GoclBuffer) buffer = gocl_buffer_new (self->context, GOCL_BUFFER_FLAGS_READ_WRITE,
                                                   gocl_picture_layout_get_size (layout), error);
  g_autoptr (GoclEvent) event =
      buffer != NULL ? gocl_picture_store (self, buffer, layout, error) : NULL;

  return event != NULL ? set_element_type (g_steal_pointer (&buffer), layout->format) : NULL;
}

static gboolean
check_usable (GoclPicture *self, GError **error)
{
  g_auto (GoclScope) scope = GOCL_SCOPE_INIT (error);

  return gocl_picture_unwrap (self, &scope, &(GoclPictureValue){ 0 });
}

/**
 * gocl_picture_to_buffer:
 * @self: a picture
 * @error: return location for an error
 *
 * Starts computing the pixels into a new buffer, in the picture's format and without padding.
 *
 * Returns: (transfer full): the buffer, or %NULL on error
 *
 * Since: 1.1
 */
GoclBuffer *
gocl_picture_to_buffer (GoclPicture *self, GError **error)
{
  return check_usable (self, error) ? store_in_new_buffer (self, &self->value.layout, error) : NULL;
}

/**
 * gocl_picture_to_tensor:
 * @self: a picture that is not in a YUV format
 * @error: return location for an error
 *
 * Makes a tensor of the channels as they are stored. Its shape is (height, width, channels), or
 * (height, width) if there is one channel.
 *
 * Returns: (transfer full): the tensor, or %NULL on error
 *
 * Since: 1.1
 */
GoclTensor *
gocl_picture_to_tensor (GoclPicture *self, GError **error)
{
  g_auto (GoclScope) scope = GOCL_SCOPE_INIT (error);
  const GoclPixelType *type;
  GoclPictureValue value;
  g_autoptr (GoclStorage) copy = NULL;
  GoclStorage *storage;
  GoclShape shape;

  if (!gocl_picture_unwrap (self, &scope, &value))
    return NULL;
  if (gocl_pixel_format_is_yuv (value.layout.format))
    gocl_scope_invalid (&scope,
                        "The planes of %s do not make one tensor: convert the picture first",
                        gocl_pixel_format_get_name (value.layout.format));

  type = gocl_pixel_type_get (value.layout.format);
  shape = value.pixels->shape;
  if (type->n_channels > 1)
    gocl_shape_insert (&shape, 2, type->n_channels);

  /* The memory may be that of a buffer, which can change. */
  storage = evaluate_packed (self, &scope);
  if (storage != NULL && storage->is_lent)
    storage = copy = gocl_storage_copy (storage, &scope, NULL);
  return gocl_tensor_wrap (&scope, gocl_expr_new_data (&scope, type->component, &shape, storage));
}

static GoclQueue *
dup_queue (GoclContext *context)
{
  g_autoptr (GoclDevice) device = gocl_context_get_device_by_index (context, 0, NULL);

  return gocl_device_get_default_queue (device);
}

/**
 * gocl_picture_to_image:
 * @self: a picture
 * @error: return location for an error
 *
 * Starts computing the pixels into a new 2D image. Its channels are RGBA with straight alpha, and have
 * the depth of the picture's.
 *
 * Returns: (transfer full): the image, or %NULL on error
 *
 * Since: 1.1
 */
GoclImage *
gocl_picture_to_image (GoclPicture *self, GError **error)
{
  g_autoptr (GoclImage) image = NULL;
  g_autoptr (GoclBuffer) buffer = NULL;
  g_autoptr (GoclEvent) event = NULL;
  g_autoptr (GoclQueue) queue = NULL;
  GoclPictureLayout layout;
  GoclDtype dtype;

  if (!check_usable (self, error))
    return NULL;
  layout = self->value.layout;
  dtype = gocl_pixel_format_get_dtype (layout.format);
  gocl_pixel_format_find (dtype, 4, &layout.format, NULL);
  gocl_picture_layout_pack (&layout);

  image = gocl_image_new_2d (self->context, GOCL_CHANNEL_ORDER_RGBA, channel_types[dtype],
                             (gsize) layout.width, (gsize) layout.height, NULL, error);
  if (image != NULL && (buffer = store_in_new_buffer (self, &layout, error)) != NULL)
    event = gocl_queue_copy_buffer_to_image (queue = dup_queue (self->context), buffer, 0, image,
                                             NULL, NULL, 0, error);
  return event != NULL ? g_steal_pointer (&image) : NULL;
}

static gboolean
find_format (GoclImage *image, GoclPixelFormat *format, GError **error)
{
  const GoclImageFormat *given = gocl_image_get_format (image);
  g_autofree gchar *name = NULL;

  /* The orders follow each other in the same way at each depth. */
  for (GoclDtype dtype = 0; dtype < G_N_ELEMENTS (channel_types); dtype++)
    for (gsize i = 0; i < G_N_ELEMENTS (image_orders); i++)
      if (given->type == channel_types[dtype] && given->order == image_orders[i].order &&
          gocl_pixel_format_find (dtype, 1, format, NULL))
        {
          *format += image_orders[i].format;
          return TRUE;
        }
  name = gocl_image_format_to_string (given);
  return gocl_fail (error, GOCL_ERROR_UNSUPPORTED, "No pixel format matches the image format %s",
                    name);
}

/**
 * gocl_picture_new_from_image:
 * @image: a 2D image of grey or of four channels, which are normalised and unsigned, or floats
 * @error: return location for an error
 *
 * Makes a picture of what @image holds after the commands issued so far, by a copy on the device.
 *
 * Returns: (transfer full): the picture, or %NULL on error
 *
 * Since: 1.1
 */
GoclPicture *
gocl_picture_new_from_image (GoclImage *image, GError **error)
{
  g_autoptr (GoclPictureLayout) layout = NULL;
  g_autoptr (GoclBuffer) buffer = NULL;
  g_autoptr (GoclEvent) event = NULL;
  g_autoptr (GoclQueue) queue = NULL;
  GoclPixelFormat format;
  GoclContext *context;

  g_return_val_if_fail (GOCL_IS_IMAGE (image), NULL);

  context = gocl_image_get_context (image);
  if (context == NULL || gocl_image_get_desc (image)->type != GOCL_IMAGE_TYPE_IMAGE2D)
    {
      gocl_invalid (error, "A picture needs a 2D image");
      return NULL;
    }
  if (find_format (image, &format, error) &&
      (layout = gocl_picture_layout_new (format, (gint) gocl_image_get_width (image),
                                         (gint) gocl_image_get_height (image), error)) != NULL &&
      (buffer = gocl_buffer_new (context, GOCL_BUFFER_FLAGS_READ_WRITE,
                                 gocl_picture_layout_get_size (layout), error)) != NULL)
    event = gocl_queue_copy_image_to_buffer (queue = dup_queue (context), image, NULL, buffer, 0,
                                             NULL, 0, error);
  return event != NULL ? gocl_picture_new_over_buffer (buffer, layout, error) : NULL;
}
