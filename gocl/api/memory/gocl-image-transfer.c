/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Pixels between an image and the host: the commands that read, write and map. */

#include "gocl/api/memory/gocl-image-private.h"

#include "gocl/api/core/gocl-event-private.h"
#include "gocl/api/core/gocl-queue-private.h"
#include "gocl/api/memory/gocl-host-memory-private.h"
#include "gocl/memory/gocl-mapping.h"
#include "gocl/memory/gocl-transfer.h"

/* A checked region, and how it lies on the host. */
typedef struct
{
  GoclImageBox box;
  GoclLayout layout;
  gboolean is_direct; /* the device reaches the host's side by itself */
} Route;

typedef struct
{
  GoclCommand command;
  gboolean is_read;
  GoclImageMemory *image; /* held as an access */
  Route route;
  gpointer host; /* NULL for a read that allocates its result */
} Transfer;

static cl_int
move (gconstpointer detail,
      GoclMemory *memory,
      gboolean is_read,
      cl_command_queue queue,
      gpointer host,
      cl_event *event)
{
  const Route *route = detail;

  return gocl_image_memory_move ((GoclImageMemory *) memory, is_read, &route->box, &route->layout,
                                 host, route->is_direct, queue, event);
}

static gboolean
enqueue_transfer (GoclCommand *command, cl_command_queue queue, cl_event *event, GError **error)
{
  Transfer *self = (Transfer *) command;

  if (self->is_read && self->host == NULL &&
      (self->host = gocl_transfer_allocate_result (command, command->size, error)) == NULL)
    return FALSE;
  return gocl_cl_check (
      move (&self->route, &self->image->memory, self->is_read, queue, self->host, event), error,
      "%s an image", command->klass->noun);
}

#define TRANSFER_CLASS(name)                                                                       \
  {                                                                                                \
    .instance_size = sizeof (Transfer), .noun = (name), .enqueue = enqueue_transfer                \
  }

static const GoclCommandClass read_class = TRANSFER_CLASS ("read");
static const GoclCommandClass write_class = TRANSFER_CLASS ("write");

/* The image of the transfer is NULL if it has a validation error. */
static Transfer *
new_transfer (GoclImage *image, GoclQueue *queue, gboolean is_read, const GoclImageRegion *region)
{
  Transfer *self = gocl_command_new (is_read ? &read_class : &write_class, 2);

  self->is_read = is_read;
  self->image =
      gocl_image_add_access (image, &self->command, queue, !is_read, region, &self->route.box);
  if (self->image != NULL)
    self->route.is_direct = self->command.worker->device->info->shares_host_memory != CL_FALSE;
  if (!self->route.is_direct)
    self->command.flags |= GOCL_COMMAND_BLOCKS;
  return self;
}

static gboolean
lay_out (Transfer *self, gsize row_pitch, gsize slice_pitch, gsize available, const gchar *what)
{
  self->route.layout = (GoclLayout){ .row_pitch = row_pitch, .slice_pitch = slice_pitch };
  if (self->command.validation_error != NULL ||
      !gocl_image_memory_check_layout (self->image, &self->route.box, &self->route.layout,
                                       available, what, NULL, &self->command.validation_error))
    return FALSE;
  if (gocl_image_memory_needs_repack (self->image, &self->route.box, &self->route.layout))
    self->command.flags |= GOCL_COMMAND_BLOCKS;
  return TRUE;
}

GoclCommand *
gocl_image_create_write_command (GoclImage *image,
                                 GoclQueue *queue,
                                 const GoclImageRegion *region,
                                 GBytes *bytes,
                                 gsize row_pitch,
                                 gsize slice_pitch)
{
  Transfer *self = new_transfer (image, queue, FALSE, region);

  lay_out (self, row_pitch, slice_pitch, g_bytes_get_size (bytes), "the data");
  self->command.borrowed = g_bytes_ref (bytes);
  self->host = (gpointer) g_bytes_get_data (bytes, NULL);
  return &self->command;
}

GoclCommand *
gocl_image_create_read_command (GoclImage *image, GoclQueue *queue, const GoclImageRegion *region)
{
  Transfer *self = new_transfer (image, queue, TRUE, region);

  lay_out (self, 0, 0, G_MAXSIZE, "the result");
  return &self->command;
}

GoclCommand *
gocl_image_create_host_transfer_command (GoclImage *image,
                                         GoclQueue *queue,
                                         gboolean is_read,
                                         const GoclImageRegion *region,
                                         GoclHostMemory *host,
                                         gsize offset,
                                         gsize row_pitch,
                                         gsize slice_pitch)
{
  Transfer *self = new_transfer (image, queue, is_read, region);
  GoclCommand *command = &self->command;
  GoclMemory *memory = command->validation_error == NULL
                           ? gocl_host_memory_get_memory (host, &command->validation_error)
                           : NULL;

  if (memory == NULL || !gocl_memory_check_range (memory, offset, 0, &command->validation_error) ||
      !lay_out (self, row_pitch, slice_pitch, memory->size - offset,
                offset == 0 ? "the host memory" : "the rest of the host memory"))
    return command;

  gocl_command_add_access (command, memory,
                           gocl_transfer_get_mode (is_read, memory, command->size));
  command->flags |= GOCL_COMMAND_BLOCKS | GOCL_COMMAND_BORROWS_HOST;
  self->route.is_direct |= memory->handle != NULL && memory->context == self->image->memory.context;
  self->host = (guint8 *) memory->host + offset;
  return command;
}

GoclCommand *
gocl_image_create_map_command (GoclImage *image,
                               GoclQueue *queue,
                               const GoclImageRegion *region,
                               GoclMapFlags flags)
{
  /* A transfer in the same direction has the same checks and the same route. */
  Transfer *model = new_transfer (image, queue, flags == GOCL_MAP_FLAGS_READ, region);
  g_autoptr (GoclCommand) command = &model->command;
  GoclMapRequest request = {
    .flags = flags, .move = move, .detail = &model->route, .detail_size = sizeof model->route
  };
  const GoclImageDesc *desc;

  if (!lay_out (model, 0, 0, G_MAXSIZE, "the mapping"))
    return gocl_command_new_invalid (g_steal_pointer (&command->validation_error));

  desc = &model->image->desc;
  request.memory = &model->image->memory;
  request.size = command->size;
  request.is_whole = request.size == request.memory->size;
  request.is_linear =
      request.is_whole && desc->row_pitch == model->route.layout.row_pitch &&
      (model->image->extent[2] == 1 || desc->slice_pitch == model->route.layout.slice_pitch);
  return gocl_mapping_new_map (command->worker, &request);
}

/**
 * gocl_queue_write_image:
 * @self: a queue
 * @image: an image
 * @region: (nullable): a part of the image, or %NULL for all
 * @bytes: the pixels, which are held and not copied
 * @row_pitch: bytes from one row of the data to the next, or 0 if they are packed
 * @slice_pitch: bytes from one slice or layer to the next, or 0 if they are packed
 * @wait: (array length=n_wait) (nullable): events that must succeed first
 * @n_wait: the length of @wait
 * @error: return location for an error
 *
 * Writes pixels to @image. The padding after the last row need not be there.
 *
 * Returns: (transfer full): the command's event, or %NULL on error
 */
GoclEvent *
gocl_queue_write_image (GoclQueue *self,
                        GoclImage *image,
                        const GoclImageRegion *region,
                        GBytes *bytes,
                        gsize row_pitch,
                        gsize slice_pitch,
                        GoclEvent **wait,
                        gsize n_wait,
                        GError **error)
{
  g_return_val_if_fail (GOCL_IS_QUEUE (self), NULL);
  g_return_val_if_fail (GOCL_IS_IMAGE (image), NULL);
  g_return_val_if_fail (bytes != NULL, NULL);

  return gocl_event_submit (
      gocl_image_create_write_command (image, self, region, bytes, row_pitch, slice_pitch), wait,
      n_wait, error);
}

/**
 * gocl_queue_read_image:
 * @self: a queue
 * @image: an image
 * @region: (nullable): a part of the image, or %NULL for all
 * @wait: (array length=n_wait) (nullable): events that must succeed first
 * @n_wait: the length of @wait
 * @error: return location for an error
 *
 * Reads from @image. Once the event has ended, gocl_event_get_bytes() gives the packed pixels.
 *
 * Returns: (transfer full): the command's event, or %NULL on error
 */
GoclEvent *
gocl_queue_read_image (GoclQueue *self,
                       GoclImage *image,
                       const GoclImageRegion *region,
                       GoclEvent **wait,
                       gsize n_wait,
                       GError **error)
{
  g_return_val_if_fail (GOCL_IS_QUEUE (self), NULL);
  g_return_val_if_fail (GOCL_IS_IMAGE (image), NULL);

  return gocl_event_submit (gocl_image_create_read_command (image, self, region), wait, n_wait,
                            error);
}

/**
 * gocl_queue_write_image_from:
 * @self: a queue
 * @image: an image
 * @region: (nullable): a part of the image, or %NULL for all
 * @host: the pixels
 * @host_offset: where the first pixel is in @host, in bytes
 * @row_pitch: bytes from one row of the data to the next, or 0 if they are packed
 * @slice_pitch: bytes from one slice or layer to the next, or 0 if they are packed
 * @wait: (array length=n_wait) (nullable): events that must succeed first
 * @n_wait: the length of @wait
 * @error: return location for an error
 *
 * Writes pixels from @host to @image.
 *
 * Returns: (transfer full): the command's event, or %NULL on error
 */
GoclEvent *
gocl_queue_write_image_from (GoclQueue *self,
                             GoclImage *image,
                             const GoclImageRegion *region,
                             GoclHostMemory *host,
                             gsize host_offset,
                             gsize row_pitch,
                             gsize slice_pitch,
                             GoclEvent **wait,
                             gsize n_wait,
                             GError **error)
{
  g_return_val_if_fail (GOCL_IS_QUEUE (self), NULL);
  g_return_val_if_fail (GOCL_IS_IMAGE (image), NULL);
  g_return_val_if_fail (GOCL_IS_HOST_MEMORY (host), NULL);

  return gocl_event_submit (gocl_image_create_host_transfer_command (image, self, FALSE, region,
                                                                     host, host_offset, row_pitch,
                                                                     slice_pitch),
                            wait, n_wait, error);
}

/**
 * gocl_queue_read_image_into:
 * @self: a queue
 * @image: an image
 * @region: (nullable): a part of the image, or %NULL for all
 * @host: where the pixels go
 * @host_offset: where the first pixel is in @host, in bytes
 * @row_pitch: bytes from one row of the data to the next, or 0 if they are packed
 * @slice_pitch: bytes from one slice or layer to the next, or 0 if they are packed
 * @wait: (array length=n_wait) (nullable): events that must succeed first
 * @n_wait: the length of @wait
 * @error: return location for an error
 *
 * Reads pixels from @image into @host, and leaves the padding between them alone.
 *
 * Returns: (transfer full): the command's event, or %NULL on error
 */
GoclEvent *
gocl_queue_read_image_into (GoclQueue *self,
                            GoclImage *image,
                            const GoclImageRegion *region,
                            GoclHostMemory *host,
                            gsize host_offset,
                            gsize row_pitch,
                            gsize slice_pitch,
                            GoclEvent **wait,
                            gsize n_wait,
                            GError **error)
{
  g_return_val_if_fail (GOCL_IS_QUEUE (self), NULL);
  g_return_val_if_fail (GOCL_IS_IMAGE (image), NULL);
  g_return_val_if_fail (GOCL_IS_HOST_MEMORY (host), NULL);

  return gocl_event_submit (gocl_image_create_host_transfer_command (image, self, TRUE, region,
                                                                     host, host_offset, row_pitch,
                                                                     slice_pitch),
                            wait, n_wait, error);
}
