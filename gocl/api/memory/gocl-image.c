/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/api/memory/gocl-image-private.h"

#include "gocl/api/core/gocl-context-private.h"
#include "gocl/api/core/gocl-error-private.h"
#include "gocl/api/core/gocl-queue-private.h"
#include "gocl/api/memory/gocl-buffer-private.h"
#include "gocl/engine/gocl-scheduler.h"
#include "gocl/gocl-enum-types.h"
#include "gocl/memory/gocl-mapping.h"

/**
 * GoclImage:
 *
 * Pixels on the devices of a context, which kernels read through a [class@Gocl.Sampler].
 *
 * Commands that use an image are ordered like those of a [class@Gocl.Buffer]. See
 * [Images](images.html) and [GL textures](gl.html).
 */
struct _GoclImage
{
  GObject parent_instance;
  GoclContext *context;
  GoclImageMemory *memory;
};

G_DEFINE_FINAL_TYPE (GoclImage, gocl_image, G_TYPE_OBJECT)

enum
{
  PROP_CONTEXT = 1,
  PROP_WIDTH,
  PROP_HEIGHT,
  PROP_SIZE,
  PROP_GL_SHARING,
  N_PROPS
};

static guint make_current_signal;

/* An empty object has the shape of an image without pixels. */
static const GoclImageMemory *
peek (GoclImage *self)
{
  static const GoclImageMemory empty = { .memory.flags = CL_MEM_READ_WRITE,
                                         .format = { GOCL_CHANNEL_ORDER_RGBA,
                                                     GOCL_CHANNEL_TYPE_UNORM_INT8 } };

  return self->memory != NULL ? self->memory : &empty;
}

static void
gocl_image_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  GoclImage *self = GOCL_IMAGE (object);

  switch (id)
    {
    case PROP_CONTEXT:
      g_value_set_object (value, self->context);
      break;
    case PROP_WIDTH:
      g_value_set_uint64 (value, gocl_image_get_width (self));
      break;
    case PROP_HEIGHT:
      g_value_set_uint64 (value, gocl_image_get_height (self));
      break;
    case PROP_SIZE:
      g_value_set_uint64 (value, gocl_image_get_size (self));
      break;
    case PROP_GL_SHARING:
      g_value_set_enum (value, gocl_image_get_gl_sharing (self));
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
    }
}

static void
gocl_image_finalize (GObject *object)
{
  GoclImage *self = GOCL_IMAGE (object);

  if (self->memory != NULL)
    gocl_memory_unref (&self->memory->memory);
  g_clear_object (&self->context);
  G_OBJECT_CLASS (gocl_image_parent_class)->finalize (object);
}

static void
gocl_image_class_init (GoclImageClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  const GParamFlags flags = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;
  static GParamSpec *properties[N_PROPS];

  object_class->get_property = gocl_image_get_property;
  object_class->finalize = gocl_image_finalize;

  /**
   * GoclImage:context:
   *
   * The context that the image belongs to.
   */
  properties[PROP_CONTEXT] = g_param_spec_object ("context", NULL, NULL, GOCL_TYPE_CONTEXT, flags);

  /**
   * GoclImage:width:
   *
   * The pixels in a row.
   */
  properties[PROP_WIDTH] = g_param_spec_uint64 ("width", NULL, NULL, 0, G_MAXUINT64, 0, flags);

  /**
   * GoclImage:height:
   *
   * The rows, which are 1 for an image or array of one dimension.
   */
  properties[PROP_HEIGHT] = g_param_spec_uint64 ("height", NULL, NULL, 0, G_MAXUINT64, 0, flags);

  /**
   * GoclImage:size:
   *
   * The size of all pixels, packed, in bytes.
   */
  properties[PROP_SIZE] = g_param_spec_uint64 ("size", NULL, NULL, 0, G_MAXUINT64, 0, flags);

  /**
   * GoclImage:gl-sharing:
   *
   * How the image is tied to a GL texture.
   */
  properties[PROP_GL_SHARING] = g_param_spec_enum ("gl-sharing", NULL, NULL, GOCL_TYPE_GL_SHARING,
                                                   GOCL_GL_SHARING_NONE, flags);

  g_object_class_install_properties (object_class, N_PROPS, properties);

  /**
   * GoclImage::make-current:
   * @self: the image of a GL texture
   *
   * Asks for a GL context, because Gocl must use the texture and the context that was current when
   * the image was made is not current now. It is emitted on the thread that acquired or released.
   *
   * Returns: %TRUE if the handler has made a context current that has the texture
   */
  make_current_signal =
      g_signal_new ("make-current", GOCL_TYPE_IMAGE, G_SIGNAL_RUN_LAST, 0,
                    g_signal_accumulator_true_handled, NULL, NULL, G_TYPE_BOOLEAN, 0);
}

static void
gocl_image_init (GoclImage *self G_GNUC_UNUSED)
{
}

gboolean
gocl_image_emit_make_current (GoclImage *self)
{
  gboolean is_handled = FALSE;

  g_signal_emit (self, make_current_signal, 0, &is_handled);
  return is_handled;
}

GoclImageMemory *
gocl_image_get_memory (GoclImage *self, GError **error)
{
  if (self->memory == NULL)
    gocl_error_not_constructed (self, "gocl_image_new", error);
  return self->memory;
}

GoclImageMemory *
gocl_image_add_access (GoclImage *self,
                       GoclCommand *command,
                       GoclQueue *queue,
                       gboolean is_written,
                       const GoclImageRegion *region,
                       GoclImageBox *box)
{
  GoclWorker *worker = NULL;

  if (command->validation_error != NULL ||
      gocl_image_get_memory (self, &command->validation_error) == NULL)
    return NULL;
  if (queue != NULL && (worker = gocl_queue_get_worker (queue, &command->validation_error)) == NULL)
    return NULL;
  return gocl_image_memory_add_access (self->memory, command, worker, is_written, region, box)
             ? self->memory
             : NULL;
}

GoclImage *
gocl_image_new_for_source (GoclContext *context,
                           GoclBufferFlags flags,
                           const GoclImageFormat *format,
                           const GoclImageDesc *desc,
                           const GoclImageSource *source,
                           GError **error)
{
  GoclContextState *state = gocl_context_get_state (context, error);
  GoclImageMemory *memory =
      state != NULL ? gocl_image_memory_new (state, flags, format, desc, source, error) : NULL;
  GoclImage *self;

  if (memory == NULL)
    return NULL;
  self = g_object_new (GOCL_TYPE_IMAGE, NULL);
  self->context = g_object_ref (context);
  self->memory = memory;
  return self;
}

/**
 * gocl_image_new:
 * @context: a context
 * @flags: what kernels do with it
 * @format: its format
 * @desc: its shape
 * @pixels: (nullable): its content, with the pitches of @desc, or %NULL for zeros
 * @error: return location for an error
 *
 * Makes an image and starts writing @pixels to it. It can be used at once.
 *
 * A format that the devices lack is %GOCL_ERROR_UNSUPPORTED, and the message names the nearest that
 * they have. A size above their limits is %GOCL_ERROR_TOO_LARGE.
 *
 * Returns: (transfer full): the image, or %NULL on error
 */
GoclImage *
gocl_image_new (GoclContext *context,
                GoclBufferFlags flags,
                const GoclImageFormat *format,
                const GoclImageDesc *desc,
                GBytes *pixels,
                GError **error)
{
  g_autoptr (GoclImage) self = NULL;
  g_autoptr (GoclCommand) write = NULL;

  g_return_val_if_fail (GOCL_IS_CONTEXT (context), NULL);
  g_return_val_if_fail (format != NULL, NULL);
  g_return_val_if_fail (desc != NULL, NULL);

  self = gocl_image_new_for_source (context, flags, format, desc, &(GoclImageSource){ 0 }, error);
  if (self == NULL || pixels == NULL)
    return g_steal_pointer (&self);
  write = gocl_image_create_write_command (self, NULL, NULL, pixels, desc->row_pitch,
                                           desc->slice_pitch);
  return gocl_scheduler_submit (write, NULL, 0, GOCL_SUBMIT_DEFAULT, error)
             ? g_steal_pointer (&self)
             : NULL;
}

/**
 * gocl_image_new_2d:
 * @context: a context
 * @order: the channels
 * @type: how each is stored
 * @width: pixels in a row
 * @height: rows
 * @pixels: (nullable): its packed content, or %NULL for zeros
 * @error: return location for an error
 *
 * The short form of gocl_image_new(), for a 2D image that kernels may read and write.
 *
 * Returns: (transfer full): the image, or %NULL on error
 */
GoclImage *
gocl_image_new_2d (GoclContext *context,
                   GoclChannelOrder order,
                   GoclChannelType type,
                   gsize width,
                   gsize height,
                   GBytes *pixels,
                   GError **error)
{
  return gocl_image_new (
      context, GOCL_BUFFER_FLAGS_READ_WRITE, &(GoclImageFormat){ order, type },
      &(GoclImageDesc){ .type = GOCL_IMAGE_TYPE_IMAGE2D, .width = width, .height = height }, pixels,
      error);
}

/**
 * gocl_image_new_over_bytes:
 * @context: a context
 * @flags: what kernels do with it
 * @format: its format
 * @desc: its shape
 * @storage: writable memory with the pitches of @desc, aligned to the size of a pixel
 * @error: return location for an error
 *
 * Makes an image over the application's own memory, which a device that shares the host's memory
 * uses with no copy. @storage is held until the image is freed or closed and its commands have
 * ended.
 *
 * A driver may work on a copy instead, so use the memory only while the image is mapped: see
 * gocl_queue_map_image(). For a 1D buffer image use gocl_image_new_from_buffer().
 *
 * Returns: (transfer full): the image, or %NULL on error
 */
GoclImage *
gocl_image_new_over_bytes (GoclContext *context,
                           GoclBufferFlags flags,
                           const GoclImageFormat *format,
                           const GoclImageDesc *desc,
                           GBytes *storage,
                           GError **error)
{
  g_return_val_if_fail (GOCL_IS_CONTEXT (context), NULL);
  g_return_val_if_fail (format != NULL, NULL);
  g_return_val_if_fail (desc != NULL, NULL);
  g_return_val_if_fail (storage != NULL, NULL);

  if (desc->type == GOCL_IMAGE_TYPE_IMAGE1D_BUFFER)
    {
      gocl_invalid (error, "An image1d_buffer_t is stored in a buffer: make one over the memory, "
                           "and call gocl_image_new_from_buffer()");
      return NULL;
    }
  return gocl_image_new_for_source (context, flags, format, desc,
                                    &(GoclImageSource){ .storage = storage }, error);
}

/**
 * gocl_image_new_from_buffer:
 * @buffer: a buffer
 * @flags: what kernels do with it, which the flags of @buffer must allow
 * @format: its format
 * @width: how many pixels
 * @error: return location for an error
 *
 * Makes an `image1d_buffer_t` whose pixels are the first bytes of @buffer. Commands on the two are
 * ordered with each other.
 *
 * Returns: (transfer full): the image, or %NULL on error
 */
GoclImage *
gocl_image_new_from_buffer (GoclBuffer *buffer,
                            GoclBufferFlags flags,
                            const GoclImageFormat *format,
                            gsize width,
                            GError **error)
{
  GoclImageDesc desc = { .type = GOCL_IMAGE_TYPE_IMAGE1D_BUFFER, .width = width };
  GoclImageSource source = { 0 };

  g_return_val_if_fail (GOCL_IS_BUFFER (buffer), NULL);
  g_return_val_if_fail (format != NULL, NULL);

  source.buffer = gocl_buffer_get_memory (buffer, error);
  if (source.buffer == NULL)
    return NULL;
  return gocl_image_new_for_source (gocl_buffer_get_context (buffer), flags, format, &desc, &source,
                                    error);
}

/**
 * gocl_image_close:
 * @self: an image
 *
 * Frees the device's memory without waiting for the last reference to go. Commands already issued
 * run as usual; later ones fail. Mappings are unmapped. Closing twice does nothing.
 */
void
gocl_image_close (GoclImage *self)
{
  g_return_if_fail (GOCL_IS_IMAGE (self));

  if (self->memory == NULL)
    return;
  gocl_mapping_end_all (&self->memory->memory);
  gocl_memory_close (&self->memory->memory);
}

/**
 * gocl_image_is_closed:
 * @self: an image
 *
 * Checks for gocl_image_close().
 *
 * Returns: whether the image is closed
 */
gboolean
gocl_image_is_closed (GoclImage *self)
{
  g_return_val_if_fail (GOCL_IS_IMAGE (self), TRUE);

  return self->memory == NULL || !gocl_memory_check_open (&self->memory->memory, NULL);
}

/**
 * gocl_image_get_context:
 * @self: an image
 *
 * Gets the context that the image belongs to.
 *
 * Returns: (transfer none): the context
 */
GoclContext *
gocl_image_get_context (GoclImage *self)
{
  g_return_val_if_fail (GOCL_IS_IMAGE (self), NULL);

  return self->context;
}

/**
 * gocl_image_get_flags:
 * @self: an image
 *
 * Gets what kernels do with the image.
 *
 * Returns: the flags
 */
GoclBufferFlags
gocl_image_get_flags (GoclImage *self)
{
  g_return_val_if_fail (GOCL_IS_IMAGE (self), 0);

  return peek (self)->memory.flags;
}

/**
 * gocl_image_get_format:
 * @self: an image
 *
 * Gets its format.
 *
 * Returns: (transfer none): the format
 */
const GoclImageFormat *
gocl_image_get_format (GoclImage *self)
{
  g_return_val_if_fail (GOCL_IS_IMAGE (self), NULL);

  return &peek (self)->format;
}

/**
 * gocl_image_get_desc:
 * @self: an image
 *
 * Gets its shape. The pitches are 0 unless it is over the application's own memory.
 *
 * Returns: (transfer none): the description
 */
const GoclImageDesc *
gocl_image_get_desc (GoclImage *self)
{
  g_return_val_if_fail (GOCL_IS_IMAGE (self), NULL);

  return &peek (self)->desc;
}

/**
 * gocl_image_get_width:
 * @self: an image
 *
 * Gets its width.
 *
 * Returns: the pixels in a row
 */
gsize
gocl_image_get_width (GoclImage *self)
{
  g_return_val_if_fail (GOCL_IS_IMAGE (self), 0);

  return peek (self)->desc.width;
}

/**
 * gocl_image_get_height:
 * @self: an image
 *
 * Gets its height.
 *
 * Returns: the rows, which are 1 for an image or array of one dimension
 */
gsize
gocl_image_get_height (GoclImage *self)
{
  g_return_val_if_fail (GOCL_IS_IMAGE (self), 0);

  return self->memory != NULL ? MAX (self->memory->desc.height, 1) : 0;
}

/**
 * gocl_image_get_size:
 * @self: an image
 *
 * Gets the size of all its pixels, packed.
 *
 * Returns: the size in bytes
 */
gsize
gocl_image_get_size (GoclImage *self)
{
  g_return_val_if_fail (GOCL_IS_IMAGE (self), 0);

  return peek (self)->memory.size;
}

/**
 * gocl_image_get_gl_sharing:
 * @self: an image
 *
 * Gets how the image is tied to a GL texture.
 *
 * Returns: the way in use
 */
GoclGLSharing
gocl_image_get_gl_sharing (GoclImage *self)
{
  g_return_val_if_fail (GOCL_IS_IMAGE (self), 0);

  return peek (self)->sharing;
}

/**
 * gocl_image_get_image_sync:
 * @self: an image
 * @error: return location for an error
 *
 * Gets the OpenCL handle, which is valid until @self is closed or dropped. This blocks if the
 * memory has yet to be allocated. Gocl does not order what is done with the handle.
 *
 * It is %GOCL_ERROR_UNSUPPORTED for the image of a buffer that the driver cannot make itself.
 *
 * Returns: (type guint64): the `cl_mem`, or %NULL on error
 */
cl_mem
gocl_image_get_image_sync (GoclImage *self, GError **error)
{
  GError *cause = NULL;
  cl_mem handle;

  g_return_val_if_fail (GOCL_IS_IMAGE (self), NULL);

  if (gocl_image_get_memory (self, error) == NULL)
    return NULL;
  g_atomic_int_set (&self->memory->is_exposed, TRUE);
  handle = gocl_memory_get_handle_sync (&self->memory->memory, &cause);
  if (cause != NULL)
    g_propagate_error (error, cause);
  else if (handle == NULL)
    gocl_fail (error, GOCL_ERROR_UNSUPPORTED,
               "The image has no handle, since the driver cannot make one over this buffer");
  return handle;
}

/**
 * gocl_context_get_image_formats:
 * @self: a context
 * @flags: what kernels do with the image
 * @type: its dimensions
 * @error: return location for an error
 *
 * Lists the formats that the context's devices have for such an image. There are none if they have
 * no images.
 *
 * Returns: (transfer full) (element-type GoclImageFormat): the formats
 */
GList *
gocl_context_get_image_formats (GoclContext *self,
                                GoclBufferFlags flags,
                                GoclImageType type,
                                GError **error)
{
  const cl_image_format *formats;
  GoclContextState *state;
  cl_mem_flags access;
  GoclImageFormat format;
  GList *list = NULL;
  gsize n;

  g_return_val_if_fail (GOCL_IS_CONTEXT (self), NULL);

  state = gocl_context_get_state (self, error);
  access = state != NULL ? gocl_buffer_flags_to_cl (flags, error) : 0;
  if (access == 0 || !gocl_image_type_check (type, error))
    return NULL;

  formats =
      gocl_image_support_get_formats (state->images, gocl_image_type_to_cl (type), access, &n);
  for (gsize i = 0; i < n; i++)
    if (gocl_image_format_from_cl (&formats[i], &format))
      list = g_list_prepend (list, gocl_image_format_copy (&format));
  return g_list_reverse (list);
}
