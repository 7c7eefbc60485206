/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gst/gocl-gst-pool.h"

struct _GoclGstPool
{
  GstVideoBufferPool parent_instance;
  GstAllocator *allocator;
};

G_DEFINE_FINAL_TYPE (GoclGstPool, gocl_gst_pool, GST_TYPE_VIDEO_BUFFER_POOL)

/* An element upstream configures the pool with whatever allocator it would have used by itself. */
static gboolean
set_config (GstBufferPool *pool, GstStructure *config)
{
  GstAllocationParams params;

  gst_buffer_pool_config_get_allocator (config, NULL, &params);
  gst_buffer_pool_config_set_allocator (config, GOCL_GST_POOL (pool)->allocator, &params);
  return GST_BUFFER_POOL_CLASS (gocl_gst_pool_parent_class)->set_config (pool, config);
}

/* Memory that is not writable is still part of another buffer, and the pool will let go of it. */
static void
reset_buffer (GstBufferPool *pool, GstBuffer *buffer)
{
  GoclGstMemory *memory = gocl_gst_memory_peek (buffer);

  if (memory != NULL && !GST_BUFFER_FLAG_IS_SET (buffer, GST_BUFFER_FLAG_TAG_MEMORY) &&
      gst_buffer_is_all_memory_writable (buffer))
    gocl_gst_memory_drop_picture (memory);
  else
    GST_BUFFER_FLAG_SET (buffer, GST_BUFFER_FLAG_TAG_MEMORY);
  GST_BUFFER_POOL_CLASS (gocl_gst_pool_parent_class)->reset_buffer (pool, buffer);
}

static void
gocl_gst_pool_finalize (GObject *object)
{
  gst_clear_object (&GOCL_GST_POOL (object)->allocator);
  G_OBJECT_CLASS (gocl_gst_pool_parent_class)->finalize (object);
}

static void
gocl_gst_pool_class_init (GoclGstPoolClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = gocl_gst_pool_finalize;
  GST_BUFFER_POOL_CLASS (klass)->set_config = set_config;
  GST_BUFFER_POOL_CLASS (klass)->reset_buffer = reset_buffer;
}

static void
gocl_gst_pool_init (GoclGstPool *self G_GNUC_UNUSED)
{
}

GstBufferPool *
gocl_gst_pool_new (GoclContext *context, GstCaps *caps, gsize size, guint min_frames)
{
  GoclGstPool *self = gst_object_ref_sink (g_object_new (GOCL_GST_TYPE_POOL, NULL));
  GstBufferPool *pool = GST_BUFFER_POOL (self);
  GstStructure *config = gst_buffer_pool_get_config (pool);

  self->allocator = gocl_gst_allocator_new (context);
  gst_buffer_pool_config_set_params (config, caps, (guint) size, min_frames, 0);
  gst_buffer_pool_config_add_option (config, GST_BUFFER_POOL_OPTION_VIDEO_META);
  gst_buffer_pool_set_config (pool, config);
  return pool;
}
