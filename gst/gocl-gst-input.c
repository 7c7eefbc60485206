/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gst/gocl-gst-input.h"

#include "gst/gocl-gst-memory.h"

/* Where a frame in another allocator's memory arrives on the device. Both may be NULL. */
typedef struct
{
  GoclBuffer *buffer;
  GoclEvent *upload;
} Slot;

struct _GoclGstInput
{
  GoclContext *context;
  GoclQueue *queue;
  Slot slots[GOCL_GST_N_UPLOADS];
  guint next_slot;
};

/* It holds the whole frame, or else the frame's pool would give the memory out again. */
typedef struct
{
  GstBuffer *frame;
  GstMapInfo map;
} Mapping;

GoclGstInput *
gocl_gst_input_new (GoclDevice *device, GError **error)
{
  GoclQueue *queue = gocl_queue_new (device, GOCL_QUEUE_FLAGS_NONE, error);
  GoclGstInput *self;

  if (queue == NULL)
    return NULL;
  self = g_new0 (GoclGstInput, 1);
  self->context = g_object_ref (gocl_device_get_context (device));
  self->queue = queue;
  return self;
}

void
gocl_gst_input_free (GoclGstInput *self)
{
  gocl_queue_finish_sync (self->queue, NULL, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (self->slots); i++)
    {
      g_clear_object (&self->slots[i].buffer);
      g_clear_object (&self->slots[i].upload);
    }
  g_object_unref (self->queue);
  g_object_unref (self->context);
  g_free (self);
}

static void
free_mapping (gpointer data)
{
  Mapping *mapping = data;

  gst_memory_unmap (mapping->map.memory, &mapping->map);
  gst_buffer_unref (mapping->frame);
  g_free (mapping);
}

static GBytes *
map_bytes (GstBuffer *frame, guint index, GError **error)
{
  GstMemory *memory = gst_buffer_peek_memory (frame, index);
  Mapping mapping;

  if (!gst_memory_map (memory, &mapping.map, GST_MAP_READ))
    {
      g_set_error (error, GOCL_ERROR, GOCL_ERROR_GENERAL,
                   "Cannot read the frame's memory, of the type %s", memory->allocator->mem_type);
      return NULL;
    }
  mapping.frame = gst_buffer_ref (frame);
  return g_bytes_new_with_free_func (mapping.map.data, mapping.map.size, free_mapping,
                                     g_memdup2 (&mapping, sizeof mapping));
}

/* The wait keeps a fast source from running far ahead. The users of a failed upload report it. */
static Slot *
take_slot (GoclGstInput *self, gsize size, GError **error)
{
  Slot *slot = &self->slots[self->next_slot];

  self->next_slot = (self->next_slot + 1) % G_N_ELEMENTS (self->slots);
  if (slot->upload != NULL)
    gocl_event_wait_sync (slot->upload, NULL, NULL);
  return gocl_gst_ensure_buffer (&slot->buffer, self->context, size, error) ? slot : NULL;
}

static GoclPicture *
upload_bytes (GoclGstInput *self, GstBuffer *frame, const GstVideoInfo *info, GError **error)
{
  g_autoptr (GoclPictureLayout) layout = gocl_gst_info_to_layout (info, error);
  Slot *slot = layout != NULL ? take_slot (self, gst_buffer_get_size (frame), error) : NULL;
  gsize offset = 0;

  if (slot == NULL)
    return NULL;
  for (guint i = 0; i < gst_buffer_n_memory (frame); i++)
    {
      g_autoptr (GBytes) bytes = map_bytes (frame, i, error);

      g_clear_object (&slot->upload);
      if (bytes == NULL || (slot->upload = gocl_queue_write_buffer (
                                self->queue, slot->buffer, offset, bytes, NULL, 0, error)) == NULL)
        return NULL;
      offset += g_bytes_get_size (bytes);
    }
  return gocl_picture_new_from_buffer (slot->buffer, layout, error);
}

GoclPicture *
gocl_gst_input_read (GoclGstInput *self, GstBuffer *frame, const GstVideoInfo *info, GError **error)
{
  GstVideoInfo stored = gocl_gst_info_for_buffer (info, frame);
  GoclGstMemory *memory = gocl_gst_memory_peek (frame);
  g_autoptr (GoclPicture) whole = NULL;

  if (gst_buffer_get_size (frame) == 0)
    {
      gocl_gst_invalid (error, "The frame has no bytes");
      return NULL;
    }
  if (memory != NULL && gocl_context_equal (gocl_gst_memory_get_context (memory), self->context) &&
      !gocl_gst_memory_upload (memory, &stored, self->queue, &whole, error))
    return NULL;
  if (whole == NULL)
    whole = upload_bytes (self, frame, &stored, error);
  return whole != NULL ? gocl_gst_crop_picture (whole, frame, info, error) : NULL;
}
