/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gst/gocl-gst-memory.h"

#define GOCL_GST_TYPE_ALLOCATOR (gocl_gst_allocator_get_type ())
G_DECLARE_FINAL_TYPE (GoclGstAllocator, gocl_gst_allocator, GOCL_GST, ALLOCATOR, GstAllocator)

struct _GoclGstAllocator
{
  GstAllocator parent_instance;
  GoclContext *context;
};

G_DEFINE_FINAL_TYPE (GoclGstAllocator, gocl_gst_allocator, GST_TYPE_ALLOCATOR)

/* A part that gst_memory_share() made uses the fields of its parent. The mutex guards them all. */
struct _GoclGstMemory
{
  GstMemory memory;
  GMutex mutex;

  GoclPicture *picture; /* or NULL */
  GstVideoInfo info;    /* of the picture */
  gboolean is_only_on_device;

  /* The two ends of its transfers, which are made at first use. */
  GoclHostMemory *host;
  GoclBuffer *buffer;

  /* The transfers that may still use the host's end, or NULL. */
  GoclEvent *upload;
  GoclEvent *download;
};

GoclContext *
gocl_gst_memory_get_context (GoclGstMemory *self)
{
  return GOCL_GST_ALLOCATOR (self->memory.allocator)->context;
}

static gboolean
ensure_host (GoclGstMemory *self, GError **error)
{
  if (self->host == NULL)
    self->host = gocl_host_memory_new_sync (gocl_gst_memory_get_context (self),
                                            self->memory.maxsize, NULL, error);
  return self->host != NULL;
}

gboolean
gocl_gst_ensure_buffer (GoclBuffer **buffer, GoclContext *context, gsize size, GError **error)
{
  if (*buffer != NULL && gocl_buffer_get_size (*buffer) == size)
    return TRUE;
  g_clear_object (buffer);
  *buffer = gocl_buffer_new (context, GOCL_BUFFER_FLAGS_READ_WRITE, size, error);
  return *buffer != NULL;
}

static gboolean
start_download (GoclGstMemory *self, GoclQueue *queue, GError **error)
{
  g_autoptr (GoclPictureLayout) layout = gocl_gst_info_to_layout (&self->info, error);
  g_autoptr (GoclEvent) stored = NULL;

  if (layout == NULL ||
      !gocl_gst_ensure_buffer (&self->buffer, gocl_gst_memory_get_context (self), self->info.size,
                               error) ||
      (stored = gocl_picture_store (self->picture, self->buffer, layout, error)) == NULL ||
      !ensure_host (self, error))
    return FALSE;
  self->download = gocl_queue_read_buffer_into (queue, self->buffer, 0, self->host, 0,
                                                (gssize) self->info.size, &stored, 1, error);
  self->is_only_on_device = self->download == NULL;
  return self->download != NULL;
}

static gboolean
bring_to_host (GoclGstMemory *self, GError **error)
{
  if (self->is_only_on_device)
    {
      g_autoptr (GoclDevice) device =
          gocl_context_get_device_by_index (gocl_gst_memory_get_context (self), 0, NULL);
      g_autoptr (GoclQueue) queue = gocl_device_get_default_queue (device);

      if (!start_download (self, queue, error))
        return FALSE;
    }
  if (self->download != NULL && !gocl_event_wait_sync (self->download, NULL, error))
    return FALSE;
  g_clear_object (&self->download);
  return ensure_host (self, error);
}

static GoclGstMemory *
get_whole (GstMemory *memory)
{
  return (GoclGstMemory *) (memory->parent != NULL ? memory->parent : memory);
}

static gpointer
map_memory (GstMemory *memory, gsize size G_GNUC_UNUSED, GstMapFlags flags)
{
  GoclGstMemory *self = get_whole (memory);
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);
  g_autoptr (GError) error = NULL;

  if (!bring_to_host (self, &error))
    {
      GST_ERROR_OBJECT (memory->allocator, "Cannot map the frame: %s", error->message);
      return NULL;
    }
  if (flags & GST_MAP_WRITE)
    {
      /* If the upload has failed, the users of its picture report that. */
      if (self->upload != NULL)
        gocl_event_wait_sync (self->upload, NULL, NULL);
      g_clear_object (&self->upload);
      g_clear_object (&self->picture);
    }
  return gocl_host_memory_get_data (self->host, NULL);
}

static void
unmap_memory (GstMemory *memory G_GNUC_UNUSED)
{
}

static GstMemory *
new_memory (GstAllocator *allocator,
            GstMemory *parent,
            gsize max_size,
            gsize alignment,
            gsize offset,
            gsize size)
{
  GoclGstMemory *self = g_new0 (GoclGstMemory, 1);

  gst_memory_init (&self->memory, parent != NULL ? GST_MEMORY_FLAG_READONLY : 0, allocator, parent,
                   max_size, alignment, offset, size);
  g_mutex_init (&self->mutex);
  return &self->memory;
}

static GstMemory *
share_memory (GstMemory *memory, gssize offset, gssize size)
{
  return new_memory (memory->allocator, &get_whole (memory)->memory, memory->maxsize, memory->align,
                     memory->offset + offset, size == -1 ? memory->size - offset : (gsize) size);
}

/* Host memory starts at a multiple of 128 bytes at least, which is all that video elements ask. */
static GstMemory *
allocate (GstAllocator *allocator, gsize size, GstAllocationParams *params)
{
  return new_memory (allocator, NULL, params->prefix + size + params->padding, params->align,
                     params->prefix, size);
}

static void
free_memory (GstAllocator *allocator G_GNUC_UNUSED, GstMemory *memory)
{
  GoclGstMemory *self = (GoclGstMemory *) memory;

  g_clear_object (&self->picture);
  g_clear_object (&self->host);
  g_clear_object (&self->buffer);
  g_clear_object (&self->upload);
  g_clear_object (&self->download);
  g_mutex_clear (&self->mutex);
  g_free (self);
}

static void
gocl_gst_allocator_finalize (GObject *object)
{
  g_clear_object (&GOCL_GST_ALLOCATOR (object)->context);
  G_OBJECT_CLASS (gocl_gst_allocator_parent_class)->finalize (object);
}

static void
gocl_gst_allocator_class_init (GoclGstAllocatorClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = gocl_gst_allocator_finalize;
  GST_ALLOCATOR_CLASS (klass)->alloc = allocate;
  GST_ALLOCATOR_CLASS (klass)->free = free_memory;
}

static void
gocl_gst_allocator_init (GoclGstAllocator *self)
{
  GstAllocator *allocator = GST_ALLOCATOR (self);

  allocator->mem_type = "GoclMemory";
  allocator->mem_map = map_memory;
  allocator->mem_unmap = unmap_memory;
  allocator->mem_share = share_memory;

  /* With this flag a copy goes to ordinary memory. To pin new memory for it would take longer. */
  GST_OBJECT_FLAG_SET (self, GST_ALLOCATOR_FLAG_CUSTOM_ALLOC);
}

GstAllocator *
gocl_gst_allocator_new (GoclContext *context)
{
  GoclGstAllocator *self = gst_object_ref_sink (g_object_new (GOCL_GST_TYPE_ALLOCATOR, NULL));

  self->context = g_object_ref (context);
  return GST_ALLOCATOR (self);
}

GoclGstMemory *
gocl_gst_memory_peek (GstBuffer *buffer)
{
  GstMemory *memory = gst_buffer_n_memory (buffer) == 1 ? gst_buffer_peek_memory (buffer, 0) : NULL;

  if (memory == NULL || !GOCL_GST_IS_ALLOCATOR (memory->allocator) || memory->parent != NULL ||
      memory->offset != 0)
    return NULL;
  return (GoclGstMemory *) memory;
}

gboolean
gocl_gst_memory_set_picture (GoclGstMemory *self,
                             GoclPicture *picture,
                             const GstVideoInfo *info,
                             GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  g_clear_object (&self->download);
  g_clear_object (&self->picture);
  self->picture = gocl_picture_convert (picture, gocl_gst_info_get_format (info), error);
  self->info = *info;
  self->is_only_on_device = self->picture != NULL;
  return self->picture != NULL;
}

GoclPicture *
gocl_gst_memory_dup_picture (GoclGstMemory *self, const GstVideoInfo *info)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  return self->picture != NULL && gocl_gst_info_has_same_layout (&self->info, info)
             ? g_object_ref (self->picture)
             : NULL;
}

void
gocl_gst_memory_drop_picture (GoclGstMemory *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  g_clear_object (&self->picture);
  self->is_only_on_device = FALSE;
}

/* The picture is a copy of the buffer, so it may outlive the frame. */
static gboolean
start_upload (GoclGstMemory *self, const GstVideoInfo *info, GoclQueue *queue, GError **error)
{
  g_autoptr (GoclPictureLayout) layout = gocl_gst_info_to_layout (info, error);
  GoclEvent *upload;

  if (layout == NULL || !ensure_host (self, error) ||
      !gocl_gst_ensure_buffer (&self->buffer, gocl_gst_memory_get_context (self), self->memory.size,
                               error) ||
      (upload = gocl_queue_write_buffer_from (queue, self->buffer, 0, self->host, 0,
                                              (gssize) self->memory.size, NULL, 0, error)) == NULL)
    return FALSE;
  g_clear_object (&self->upload);
  self->upload = upload;
  self->info = *info;
  self->picture = gocl_picture_new_from_buffer (self->buffer, layout, error);
  return self->picture != NULL;
}

gboolean
gocl_gst_memory_upload (GoclGstMemory *self,
                        const GstVideoInfo *info,
                        GoclQueue *queue,
                        GoclPicture **picture,
                        GError **error)
{
  gboolean ok;

  g_mutex_lock (&self->mutex);
  ok = self->picture != NULL || start_upload (self, info, queue, error);
  g_mutex_unlock (&self->mutex);
  *picture = gocl_gst_memory_dup_picture (self, info);
  return ok;
}

gboolean
gocl_gst_memory_evaluate (GoclGstMemory *self, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  return gocl_picture_eval (self->picture, error);
}

gboolean
gocl_gst_memory_move_to_host (GoclGstMemory *self, GoclQueue *queue, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  if (!start_download (self, queue, error))
    return FALSE;
  g_clear_object (&self->picture);
  return TRUE;
}

gboolean
gocl_gst_memory_wait (GoclGstMemory *self, GCancellable *cancellable, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  return self->download != NULL ? gocl_event_wait_sync (self->download, cancellable, error)
                                : gocl_picture_wait_sync (self->picture, cancellable, error);
}
