/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/memory/gocl-image-memory.h"

#include "gocl/engine/gocl-worker.h"
#include "gocl/memory/gocl-allocator.h"
#include "gocl/memory/gocl-buffer-memory.h"
#include "gocl/memory/gocl-repack.h"
#include "gocl/memory/gocl-root-queue.h"
#include "gocl/memory/gocl-shadow-image.h"
#include "gocl/memory/gocl-staging.h"
#include "gocl/memory/gocl-transfer.h"

#include <string.h>

/* Drivers disagree on whether an unused channel takes room. Another size of pixel would let a
 * transfer run past the host's memory. */
static gboolean
check_agreement (GoclImageMemory *self, GError **error)
{
  gsize size = 0;
  cl_int status =
      clGetImageInfo (self->memory.handle, CL_IMAGE_ELEMENT_SIZE, sizeof size, &size, NULL);

  if (size == self->pixel_size)
    return TRUE;
  g_clear_pointer (&self->memory.handle, clReleaseMemObject);
  return gocl_cl_check (status, error, "ask for the size of a pixel") &&
         gocl_fail (error, GOCL_ERROR_UNSUPPORTED,
                    "The driver gives this image pixels of %" G_GSIZE_FORMAT
                    " bytes, not %" G_GSIZE_FORMAT ": use another format",
                    size, self->pixel_size);
}

static gboolean
create_image (GoclMemory *memory, GError **error)
{
  GoclImageMemory *self = (GoclImageMemory *) memory;
  const GoclImageDesc *shape = &self->desc;
  gpointer host =
      memory->storage != NULL ? (gpointer) g_bytes_get_data (memory->storage, NULL) : NULL;
  gboolean is_lent = host != NULL && !self->copies_storage;
  cl_image_format format = { self->format.order, self->format.type };
  cl_image_desc desc = { .image_type = gocl_image_type_to_cl (shape->type),
                         .image_width = shape->width,
                         .image_height = shape->height,
                         .image_depth = shape->depth,
                         .image_array_size = shape->array_size,
                         .image_row_pitch = is_lent ? shape->row_pitch : 0,
                         .image_slice_pitch = is_lent ? shape->slice_pitch : 0 };
  cl_mem_flags flags = memory->flags;
  gboolean can_exist = TRUE;
  cl_int status =
      memory->parent != NULL ? gocl_shadow_image_probe (memory->parent, &can_exist) : CL_SUCCESS;

  /* Only kernels need the handle of a buffer's image, and they get a shadow image. */
  if (status != CL_SUCCESS || !can_exist)
    return gocl_cl_check (status, error, "make the image of a buffer");

  desc.buffer = memory->parent != NULL ? memory->parent->handle : NULL;
  if (is_lent)
    flags |= CL_MEM_USE_HOST_PTR;
  else if (memory->parent == NULL)
    flags |= gocl_allocator_get_image_flags (memory->context, memory->size);
  memory->handle = clCreateImage (memory->context->handle, flags, &format, &desc,
                                  is_lent ? host : NULL, &status);
  return gocl_cl_check_allocation (status, "an image", memory->size, error) &&
         check_agreement (self, error);
}

static cl_int
zero_image (GoclMemory *memory, cl_command_queue queue, cl_event *event)
{
  static const cl_uint4 zeros;
  static const gsize origin[3];
  GoclRootQueue root_queue;
  cl_int status = gocl_root_queue_begin (&root_queue, memory->context, queue);

  if (status == CL_SUCCESS)
    status = clEnqueueFillImage (root_queue.queue, memory->handle, &zeros, origin,
                                 ((GoclImageMemory *) memory)->extent, 0, NULL, event);
  return gocl_root_queue_end (&root_queue, status, event);
}

static cl_int
copy_storage (GoclMemory *memory, cl_command_queue queue, cl_event *event)
{
  GoclImageMemory *self = (GoclImageMemory *) memory;
  GoclLayout layout = { .row_pitch = self->desc.row_pitch, .slice_pitch = self->desc.slice_pitch };
  GoclImageBox box;

  gocl_image_memory_get_box (self, NULL, &box, NULL);
  return gocl_image_memory_move (self, FALSE, &box, &layout,
                                 (gpointer) g_bytes_get_data (memory->storage, NULL), TRUE, queue,
                                 event);
}

#define IMAGE_CLASS(...)                                                                           \
  {                                                                                                \
    .instance_size = sizeof (GoclImageMemory), .noun = "image", __VA_ARGS__                        \
  }

static const GoclMemoryClass own_class =
    IMAGE_CLASS (.create = create_image, .initialize = zero_image);
static const GoclMemoryClass borrowed_class = IMAGE_CLASS (.create = create_image);
static const GoclMemoryClass copied_class =
    IMAGE_CLASS (.create = create_image, .initialize = copy_storage);

static gboolean
check_shape (GoclImageMemory *shape,
             GoclContextState *context,
             cl_mem_flags access,
             guint64 *size,
             GError **error)
{
  if (!gocl_image_format_check (&shape->format, error) ||
      !gocl_image_desc_check (&shape->desc, context, shape->extent, error) ||
      !gocl_image_format_check_support (&shape->format, context,
                                        gocl_image_type_to_cl (shape->desc.type), access, error))
    return FALSE;

  *size = shape->pixel_size = gocl_image_format_get_pixel_size (&shape->format);
  for (guint i = 0; i < 3; i++)
    if (!g_uint64_checked_mul (size, *size, shape->extent[i]))
      *size = G_MAXUINT64;
  return gocl_context_state_check_size (context, "An image", *size, error);
}

/* The driver may touch all of it, the padding of the last row too. */
static gboolean
check_storage (GoclImageMemory *shape, GoclContextState *context, GBytes *storage, GError **error)
{
  GoclImageDesc *desc = &shape->desc;
  GoclLayout layout = { .row_pitch = desc->row_pitch, .slice_pitch = desc->slice_pitch };
  guint dims = gocl_image_type_get_dims (desc->type);
  gsize size, end, alignment = shape->pixel_size & -shape->pixel_size;
  gconstpointer data = g_bytes_get_data (storage, &size);
  GoclImageBox box;

  gocl_image_memory_get_box (shape, NULL, &box, NULL);
  if (!gocl_image_memory_check_layout (shape, &box, &layout, size, "the memory", &end, error))
    return FALSE;
  if (dims < 3)
    layout.slice_pitch = layout.row_pitch;
  if (size / layout.slice_pitch < shape->extent[dims < 3 ? 1 : 2])
    return gocl_invalid (error,
                         "The memory, of %" G_GSIZE_FORMAT
                         " bytes, ends before the padding after its last pixel",
                         size);
  if ((guintptr) data % alignment != 0)
    return gocl_invalid (error,
                         "The address of the memory must be a multiple of %" G_GSIZE_FORMAT
                         " for this format",
                         alignment);

  /* NVIDIA ignores the padding of slices, and Oclgrind that of rows too. PoCL's remote driver ignores
   * both, and all layers but the first. They work on a copy anyway, which a mapping reads, so the
   * memory need only be read once. */
  shape->copies_storage = gocl_has_quirk (context, GOCL_QUIRK_IGNORES_HOST_PITCH) ||
                          (end > shape->pixel_size * box.size[0] * box.size[1] * box.size[2] &&
                           !context->devices[0].info->shares_host_memory);
  desc->row_pitch = layout.row_pitch;
  desc->slice_pitch =
      dims == 3 || desc->type == GOCL_IMAGE_TYPE_IMAGE1D_ARRAY ? layout.slice_pitch : 0;
  return TRUE;
}

static GoclImageMemory *
new_view (GoclMemory *buffer, cl_mem_flags access, gsize size, GError **error)
{
  if (!(buffer->flags & (CL_MEM_READ_WRITE | access)))
    gocl_invalid (error, "The flags of the image allow more than those of its buffer");
  else if (gocl_memory_check_range (buffer, 0, size, error))
    return gocl_memory_new_view (&borrowed_class, buffer, access, 0, size, error);
  return NULL;
}

GoclImageMemory *
gocl_image_memory_new (GoclContextState *context,
                       GoclBufferFlags flags,
                       const GoclImageFormat *format,
                       const GoclImageDesc *desc,
                       const GoclImageSource *source,
                       GError **error)
{
  GoclImageMemory shape = { .format = *format, .desc = *desc };
  cl_mem_flags access = gocl_buffer_flags_to_cl (flags, error);
  g_autoptr (GoclMemory) own_buffer = NULL;
  GoclImageMemory *self;
  guint64 size;

  if (access == 0 || !check_shape (&shape, context, access, &size, error) ||
      (source->storage != NULL && !check_storage (&shape, context, source->storage, error)))
    return NULL;

  if (source->storage == NULL)
    shape.desc.row_pitch = shape.desc.slice_pitch = 0;
  if (desc->type == GOCL_IMAGE_TYPE_IMAGE1D_BUFFER && source->buffer == NULL)
    own_buffer = gocl_memory_new (&gocl_buffer_memory_class, context, access, size);

  if (desc->type == GOCL_IMAGE_TYPE_IMAGE1D_BUFFER)
    self = new_view (own_buffer != NULL ? own_buffer : source->buffer, access, size, error);
  else if (shape.copies_storage)
    self = gocl_memory_new (&copied_class, context, access, size);
  else
    self = gocl_memory_new (source->storage != NULL ? &borrowed_class : &own_class, context, access,
                            size);
  if (self == NULL)
    return NULL;

  if (source->storage != NULL)
    self->memory.storage = g_bytes_ref (source->storage);
  /* Its storage then goes with the image's. */
  if (own_buffer != NULL)
    gocl_memory_close (own_buffer);
  memcpy (&self->format, &shape.format, sizeof shape - G_STRUCT_OFFSET (GoclImageMemory, format));
  return self;
}

gboolean
gocl_image_memory_get_box (GoclImageMemory *self,
                           const GoclImageRegion *region,
                           GoclImageBox *box,
                           GError **error)
{
  if (region == NULL)
    {
      *box = (GoclImageBox){ .size = { self->extent[0], self->extent[1], self->extent[2] } };
      return TRUE;
    }

  *box = (GoclImageBox){ { region->x, region->y, region->z },
                         { region->width, region->height, region->depth } };
  for (guint i = gocl_image_type_get_dims (self->desc.type); i < 3; i++)
    box->size[i] = MAX (box->size[i], 1);
  return gocl_region_check (box->origin, box->size, self->extent, "the image", error);
}

gboolean
gocl_image_memory_check_layout (GoclImageMemory *self,
                                const GoclImageBox *box,
                                GoclLayout *layout,
                                gsize available,
                                const gchar *what,
                                gsize *end,
                                GError **error)
{
  gsize size[3] = { box->size[0] * self->pixel_size, box->size[1], box->size[2] };

  if (self->desc.type == GOCL_IMAGE_TYPE_IMAGE1D_ARRAY && layout->slice_pitch != 0)
    layout->row_pitch = layout->slice_pitch;
  if (gocl_image_type_get_dims (self->desc.type) < 3)
    layout->slice_pitch = 0;
  if (!gocl_layout_check (layout, size, available, what, end, error))
    return FALSE;
  return size[0] == 0 || layout->row_pitch % self->pixel_size == 0 ||
         gocl_invalid (error,
                       "The pitch %" G_GSIZE_FORMAT
                       " is not a multiple of the size of a pixel, %" G_GSIZE_FORMAT " bytes",
                       layout->row_pitch, self->pixel_size);
}

gboolean
gocl_image_memory_note_use (GoclImageMemory *self, gboolean is_written, GError **error)
{
  if (self->sharing == GOCL_GL_SHARING_NONE)
    return TRUE;
  if (!g_atomic_int_get (&self->is_acquired))
    return gocl_invalid (
        error, "The GL texture %u is not acquired: call gocl_queue_acquire_gl_objects() first",
        self->texture.name);
  if (is_written)
    g_atomic_int_set (&self->is_changed, TRUE);
  return TRUE;
}

gboolean
gocl_image_memory_add_access (GoclImageMemory *self,
                              GoclCommand *command,
                              GoclWorker *worker,
                              gboolean is_written,
                              const GoclImageRegion *region,
                              GoclImageBox *box)
{
  if (!gocl_command_assign_worker (command, worker, &self->memory))
    return FALSE;
  if (!command->worker->device->info->supports_images)
    return gocl_fail (&command->validation_error, GOCL_ERROR_UNSUPPORTED, "%s has no images",
                      command->worker->device->info->name);
  if (!gocl_image_memory_get_box (self, region, box, &command->validation_error) ||
      !gocl_image_memory_note_use (self, is_written, &command->validation_error))
    {
      /* It still stands for a write, so that what needs the image fails too. */
      if (is_written)
        gocl_command_add_access (command, &self->memory, GOCL_ACCESS_WRITE_PARTIAL);
      return FALSE;
    }

  if (gocl_root_queue_is_needed (command->worker->device->info))
    command->flags |= GOCL_COMMAND_BLOCKS;
  command->size = self->pixel_size * box->size[0] * box->size[1] * box->size[2];
  gocl_command_add_access (command, &self->memory,
                           gocl_transfer_get_mode (is_written, &self->memory, command->size));
  return TRUE;
}

typedef struct
{
  GoclImageMemory *image;
  gboolean is_read;
  const GoclImageBox *box;
  const GoclLayout *layout;
} Move;

/* rusticl 22.3 keeps the image of a buffer apart from that buffer. */
static cl_int
enqueue_through_buffer (const Move *move,
                        const GoclImageBox *box,
                        gpointer host,
                        cl_command_queue queue,
                        cl_event *event)
{
  cl_mem handle = move->image->memory.parent->handle;
  gsize offset = box->origin[0] * move->image->pixel_size,
        size = box->size[0] * move->image->pixel_size;

  if (move->is_read)
    return clEnqueueReadBuffer (queue, handle, CL_FALSE, offset, size, host, 0, NULL, event);
  return clEnqueueWriteBuffer (queue, handle, CL_FALSE, offset, size, host, 0, NULL, event);
}

static cl_int
enqueue_box (const Move *move,
             const GoclImageBox *box,
             gpointer host,
             cl_command_queue queue,
             cl_event *event)
{
  GoclImageType type = move->image->desc.type;
  cl_mem handle = move->image->memory.handle;
  gsize row = move->layout->row_pitch, slice = 0;
  GoclRootQueue root_queue;
  cl_int status;

  if (type == GOCL_IMAGE_TYPE_IMAGE1D_BUFFER)
    return enqueue_through_buffer (move, box, host, queue, event);
  if (type == GOCL_IMAGE_TYPE_IMAGE1D_ARRAY)
    slice = row;
  else if (box->size[2] > 1)
    slice = move->layout->slice_pitch;

  status = gocl_root_queue_begin (&root_queue, move->image->memory.context, queue);
  if (status == CL_SUCCESS && move->is_read)
    status = clEnqueueReadImage (root_queue.queue, handle, CL_FALSE, box->origin, box->size, row,
                                 slice, host, 0, NULL, event);
  else if (status == CL_SUCCESS)
    status = clEnqueueWriteImage (root_queue.queue, handle, CL_FALSE, box->origin, box->size, row,
                                  slice, host, 0, NULL, event);
  return gocl_root_queue_end (&root_queue, status, event);
}

/* A piece is a run of rows, which may begin and end within a slice. The queue is in order, so the
 * last part's event stands for all. */
static cl_int
enqueue_rows (gpointer data,
              cl_command_queue queue,
              gsize at,
              gsize size,
              gpointer slot,
              cl_event *event)
{
  const Move *move = data;
  gsize pitch = move->layout->row_pitch, height = move->box->size[1];
  gsize row = at / pitch, end = row + (size + pitch - 1) / pitch;
  cl_int status = CL_SUCCESS;

  while (status == CL_SUCCESS && row < end)
    {
      GoclImageBox part = *move->box;
      gpointer host = (guint8 *) slot + (row * pitch - at);

      part.origin[1] += row % height;
      part.origin[2] += row / height;
      part.size[1] = MIN (height - row % height, end - row);
      part.size[2] = part.size[1] == height ? (end - row) / height : 1;
      row += part.size[1] * part.size[2];
      status = enqueue_box (move, &part, host, queue, row == end ? event : NULL);
    }
  if (status != CL_SUCCESS)
    clFinish (queue);
  return status;
}

/* The ring moves padding too, which a read must leave alone. */
static gboolean
can_stage (const Move *move, gsize row_size)
{
  gsize pitch = move->layout->row_pitch;

  return pitch <= GOCL_MIB && pitch <= (move->is_read ? 1 : 2) * row_size &&
         (move->box->size[2] == 1 || move->layout->slice_pitch == pitch * move->box->size[1]);
}

static cl_int
enqueue_packed (gpointer data, cl_command_queue queue, gpointer packed, cl_event *event)
{
  const Move *move = data;

  return gocl_image_memory_move_packed (move->image, move->is_read, move->box, packed, TRUE, queue,
                                        event);
}

gboolean
gocl_image_memory_needs_repack (GoclImageMemory *self,
                                const GoclImageBox *box,
                                const GoclLayout *layout)
{
  gsize size[3] = { box->size[0] * self->pixel_size, box->size[1], box->size[2] };

  return gocl_repack_is_needed (self->memory.context, size, layout);
}

static cl_int
move_padded (Move *move, gpointer host, cl_command_queue queue, cl_event *event)
{
  const GoclImageBox *box = move->box;
  gsize size[3] = { box->size[0] * move->image->pixel_size, box->size[1], box->size[2] };
  GoclPaddedTransfer padded = { .is_read = move->is_read,
                                .size = size,
                                .layout = move->layout,
                                .host = host,
                                .enqueue = enqueue_packed,
                                .data = move };

  return gocl_repack_transfer (move->image->memory.context, queue, &padded, event);
}

cl_int
gocl_image_memory_move (GoclImageMemory *self,
                        gboolean is_read,
                        const GoclImageBox *box,
                        const GoclLayout *layout,
                        gpointer host,
                        gboolean is_direct,
                        cl_command_queue queue,
                        cl_event *event)
{
  Move move = { self, is_read, box, layout };
  gsize row_size = box->size[0] * self->pixel_size;
  GoclStagedTransfer staged = { .is_read = is_read,
                                .host = host,
                                .size = (box->size[1] * box->size[2] - 1) * layout->row_pitch +
                                        row_size,
                                .unit = layout->row_pitch,
                                .enqueue = enqueue_rows,
                                .data = &move };

  if (gocl_region_is_empty (box->size))
    return CL_SUCCESS;
  if (gocl_image_memory_needs_repack (self, box, layout))
    return move_padded (&move, host, queue, event);
  if (!is_direct && staged.size >= GOCL_STAGING_MIN_SIZE && can_stage (&move, row_size))
    return gocl_staging_transfer (self->memory.context, queue, &staged);
  return enqueue_box (&move, box, host, queue, event);
}

cl_int
gocl_image_memory_move_packed (GoclImageMemory *self,
                               gboolean is_read,
                               const GoclImageBox *box,
                               gpointer host,
                               gboolean is_direct,
                               cl_command_queue queue,
                               cl_event *event)
{
  GoclLayout layout = { 0 };
  GoclImageBox all;

  gocl_image_memory_get_box (self, NULL, &all, NULL);
  box = box != NULL ? box : &all;
  layout.row_pitch = box->size[0] * self->pixel_size;
  layout.slice_pitch = box->size[1] * layout.row_pitch;
  return gocl_image_memory_move (self, is_read, box, &layout, host, is_direct, queue, event);
}
