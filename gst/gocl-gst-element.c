/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gst/gocl-gst-element.h"

#include "gst/gocl-gst-context.h"
#include "gst/gocl-gst-message.h"
#include "gst/gocl-gst-pool.h"

G_DEFINE_ABSTRACT_TYPE (GoclGstElement, gocl_gst_element, GST_TYPE_BASE_TRANSFORM)

#define PARENT GST_BASE_TRANSFORM_CLASS (gocl_gst_element_parent_class)

static void
close_device (GoclGstElement *self)
{
  g_clear_pointer (&self->input, gocl_gst_input_free);
  g_clear_object (&self->download_queue);
  g_clear_object (&self->context);
}

gboolean
gocl_gst_element_open (GoclGstElement *self)
{
  g_autoptr (GoclDevice) device = NULL;
  g_autoptr (GError) error = NULL;

  if (self->context != NULL)
    return TRUE;
  if ((self->context = gocl_gst_find_context (GST_ELEMENT (self), &error)) != NULL &&
      (device = gocl_context_get_device_by_index (self->context, 0, &error)) != NULL &&
      (self->input = gocl_gst_input_new (device, &error)) != NULL &&
      (self->download_queue = gocl_queue_new (device, GOCL_QUEUE_FLAGS_NONE, &error)) != NULL)
    return TRUE;
  close_device (self);
  gocl_gst_post_error (GST_ELEMENT (self), error);
  return FALSE;
}

GstClockTime
gocl_gst_element_get_stream_time (GoclGstElement *self, GstBuffer *frame)
{
  const GstSegment *segment = &self->parent_instance.segment;

  return segment->format == GST_FORMAT_TIME
             ? gst_segment_to_stream_time (segment, GST_FORMAT_TIME, GST_BUFFER_PTS (frame))
             : GST_CLOCK_TIME_NONE;
}

/* Negotiation */

static GstCaps *
transform_caps (GstBaseTransform *transform,
                GstPadDirection direction G_GNUC_UNUSED,
                GstCaps *caps,
                GstCaps *filter)
{
  const gchar *const *fields = GOCL_GST_ELEMENT_GET_CLASS (transform)->changed_fields;
  g_autoptr (GstCaps) loose = gst_caps_copy (caps);
  g_autoptr (GstCaps) result = NULL;

  for (; fields != NULL && *fields != NULL; fields++)
    for (guint i = 0; i < gst_caps_get_size (loose); i++)
      gst_structure_remove_field (gst_caps_get_structure (loose, i), *fields);
  result = gocl_gst_caps_move (loose, GOCL_GST_ANYWHERE);
  return filter != NULL ? gst_caps_intersect_full (filter, result, GST_CAPS_INTERSECT_FIRST)
                        : g_steal_pointer (&result);
}

/* The order of the candidates is that of the sink at the end, which prefers system memory. */
static GstCaps *
prefer_device (GstCaps *candidates)
{
  GstCaps *on_device = gst_caps_copy (candidates);

  for (guint i = gst_caps_get_size (on_device); i-- > 0;)
    if (!gocl_gst_caps_is_on_device (on_device, i))
      gst_caps_remove_structure (on_device, i);
  if (!gst_caps_is_empty (on_device))
    gst_caps_replace (&candidates, on_device);
  gst_caps_unref (on_device);
  return candidates;
}

static void
prefer_values (GstStructure *output, const GstStructure *wanted)
{
  for (gint i = 0; i < gst_structure_n_fields (wanted); i++)
    {
      const gchar *field = gst_structure_nth_field_name (wanted, (guint) i);
      const GValue *value = gst_structure_get_value (wanted, field);
      const GValue *allowed = gst_structure_get_value (output, field);

      if (allowed != NULL && !gst_value_is_fixed (allowed) &&
          gst_value_intersect (NULL, allowed, value))
        gst_structure_set_value (output, field, value);
    }
}

/* A field that the input leaves out has a default, such as square pixels. If the next element offers
 * a choice for it, the first of that would describe the frames wrongly. */
static GstCaps *
fixate_like_input (GstCaps *candidates, GstCaps *input)
{
  GstCaps *output = gst_caps_make_writable (gst_caps_truncate (candidates));
  g_autoptr (GstCaps) complete = NULL;
  GstVideoInfo info;

  if (gst_video_info_from_caps (&info, input) &&
      (complete = gst_video_info_to_caps (&info)) != NULL)
    prefer_values (gst_caps_get_structure (output, 0), gst_caps_get_structure (complete, 0));
  return gst_caps_fixate (output);
}

static GstCaps *
fixate_caps (GstBaseTransform *transform,
             GstPadDirection direction G_GNUC_UNUSED,
             GstCaps *input,
             GstCaps *candidates)
{
  GoclGstElementClass *klass = GOCL_GST_ELEMENT_GET_CLASS (transform);

  candidates = prefer_device (candidates);
  if (klass->choose_caps != NULL)
    candidates = klass->choose_caps (GOCL_GST_ELEMENT (transform), input, candidates);
  return gst_caps_is_empty (candidates) ? candidates : fixate_like_input (candidates, input);
}

/* A chain that keeps up with its source takes at most the duration of a frame for each. */
static void
set_computes (GoclGstElement *self, gboolean computes)
{
  const GstVideoInfo *info = &self->out_info;
  GstClockTime latency = computes && info->fps_n > 0
                             ? gst_util_uint64_scale_int (GST_SECOND, info->fps_d, info->fps_n)
                             : 0;
  gboolean has_changed;

  if (!computes)
    gocl_gst_output_drain (self->output);
  self->computes = computes;

  GST_OBJECT_LOCK (self);
  has_changed = self->latency != latency;
  self->latency = latency;
  GST_OBJECT_UNLOCK (self);
  if (has_changed)
    gst_element_post_message (GST_ELEMENT (self), gst_message_new_latency (GST_OBJECT (self)));
}

static gboolean
set_caps (GstBaseTransform *transform, GstCaps *input, GstCaps *output)
{
  GoclGstElement *self = GOCL_GST_ELEMENT (transform);
  g_autoptr (GError) error = NULL;

  gocl_gst_output_drain (self->output);
  if (gst_base_transform_is_passthrough (transform))
    {
      set_computes (self, FALSE);
      return TRUE;
    }
  if (!gocl_gst_info_from_caps (&self->in_info, input, &error) ||
      !gocl_gst_info_from_caps (&self->out_info, output, &error))
    {
      gocl_gst_post_error (GST_ELEMENT (self), error);
      return FALSE;
    }
  self->downloads = !gocl_gst_caps_is_on_device (output, 0);
  return gocl_gst_element_open (self);
}

static gboolean
propose_allocation (GstBaseTransform *transform, GstQuery *decision, GstQuery *query)
{
  GoclGstElement *self = GOCL_GST_ELEMENT (transform);
  g_autoptr (GstBufferPool) pool = NULL;
  GstVideoInfo info;
  GstCaps *caps;

  if (gst_base_transform_is_passthrough (transform))
    return PARENT->propose_allocation (transform, decision, query);

  gst_query_parse_allocation (query, &caps, NULL);
  if (!gocl_gst_info_from_caps (&info, caps, NULL) || !gocl_gst_element_open (self))
    return FALSE;
  pool = gocl_gst_pool_new (self->context, caps, info.size, GOCL_GST_N_UPLOADS);
  gst_query_add_allocation_pool (query, pool, (guint) info.size, GOCL_GST_N_UPLOADS, 0);
  gst_query_add_allocation_meta (query, GST_VIDEO_META_API_TYPE, NULL);
  gst_query_add_allocation_meta (query, GST_VIDEO_CROP_META_API_TYPE, NULL);
  return TRUE;
}

/* Only these elements propose a GoclGstPool, so that tells whether the chain goes on. Another
 * element's pool is not used, because a download into memory that is not pinned takes a copy too. */
static gboolean
decide_allocation (GstBaseTransform *transform, GstQuery *query)
{
  GoclGstElement *self = GOCL_GST_ELEMENT (transform);
  g_autoptr (GstBufferPool) proposed = NULL;
  g_autoptr (GstBufferPool) pool = NULL;
  GstCaps *caps;

  if (gst_query_get_n_allocation_pools (query) > 0)
    gst_query_parse_nth_allocation_pool (query, 0, &proposed, NULL, NULL, NULL);
  set_computes (self, self->downloads || !GOCL_GST_IS_POOL (proposed));

  gst_query_parse_allocation (query, &caps, NULL);
  pool = gocl_gst_pool_new (self->context, caps, self->out_info.size, 0);
  while (gst_query_get_n_allocation_pools (query) > 0)
    gst_query_remove_nth_allocation_pool (query, 0);
  gst_query_add_allocation_pool (query, pool, (guint) self->out_info.size, 0, 0);
  return TRUE;
}

/* Frames */

static void
update (GoclGstElement *self)
{
  if (GOCL_GST_ELEMENT_GET_CLASS (self)->update != NULL)
    GOCL_GST_ELEMENT_GET_CLASS (self)->update (self);
}

static void
before_transform (GstBaseTransform *transform, GstBuffer *frame)
{
  GoclGstElement *self = GOCL_GST_ELEMENT (transform);
  GstClockTime time = gocl_gst_element_get_stream_time (self, frame);

  if (GST_CLOCK_TIME_IS_VALID (time))
    gst_object_sync_values (GST_OBJECT (self), time);
  update (self);
}

static GstFlowReturn
submit_input_buffer (GstBaseTransform *transform, gboolean is_discont, GstBuffer *frame)
{
  GstFlowReturn flow = PARENT->submit_input_buffer (transform, is_discont, frame);

  GOCL_GST_ELEMENT (transform)->has_dropped |= flow == GST_BASE_TRANSFORM_FLOW_DROPPED;
  return flow;
}

/* Metadata about positions or colours would be wrong after an operation. */
static gboolean
transform_meta (GstBaseTransform *transform G_GNUC_UNUSED,
                GstBuffer *output G_GNUC_UNUSED,
                GstMeta *meta,
                GstBuffer *input G_GNUC_UNUSED)
{
  const gchar *const *tags = gst_meta_api_type_get_tags (meta->info->api);

  for (; tags != NULL && *tags != NULL; tags++)
    if (!g_str_equal (*tags, GST_META_TAG_VIDEO_STR))
      return FALSE;
  return TRUE;
}

static gboolean
fill_memory (GoclGstElement *self, GstBuffer *input, GoclGstMemory *memory, GError **error)
{
  GoclGstElementClass *klass = GOCL_GST_ELEMENT_GET_CLASS (self);
  g_autoptr (GoclPicture) picture = gocl_gst_input_read (self->input, input, &self->in_info, error);
  g_autoptr (GoclPicture) result = NULL;

  if (picture == NULL)
    return FALSE;
  result = klass->process != NULL ? klass->process (self, picture, input, error)
                                  : g_object_ref (picture);
  if (result == NULL || !gocl_gst_memory_set_picture (memory, result, &self->out_info, error))
    return FALSE;

  /* A picture that has no handle left need not be kept in memory. */
  g_clear_object (&picture);
  g_clear_object (&result);
  if (self->downloads)
    return gocl_gst_memory_move_to_host (memory, self->download_queue, error);
  return !self->computes || gocl_gst_memory_evaluate (memory, error);
}

static GstFlowReturn
transform_frame (GstBaseTransform *transform, GstBuffer *input, GstBuffer *output)
{
  g_autoptr (GError) error = NULL;

  if (fill_memory (GOCL_GST_ELEMENT (transform), input, gocl_gst_memory_peek (output), &error))
    return GST_FLOW_OK;
  gocl_gst_post_error (GST_ELEMENT (transform), error);
  return GST_FLOW_ERROR;
}

/* GstBaseTransform keeps its books as it pushes, so that is done here for the frames that it does not
 * push: the position, the mark after a dropped frame, and the count for post_message(). */
static GstFlowReturn
generate_output (GstBaseTransform *transform, GstBuffer **frame)
{
  GoclGstElement *self = GOCL_GST_ELEMENT (transform);
  GstFlowReturn flow = PARENT->generate_output (transform, frame);

  if (flow != GST_FLOW_OK || *frame == NULL)
    return flow;
  self->n_processed++;
  if (!self->computes)
    return flow;

  if (transform->segment.format == GST_FORMAT_TIME && GST_BUFFER_PTS_IS_VALID (*frame))
    transform->segment.position = GST_BUFFER_PTS (*frame);
  if (self->has_dropped)
    GST_BUFFER_FLAG_SET (*frame, GST_BUFFER_FLAG_DISCONT);
  self->has_dropped = FALSE;
  return gocl_gst_output_add (self->output, g_steal_pointer (frame));
}

static gboolean
post_message (GstElement *element, GstMessage *message)
{
  guint64 n_dropped;

  if (GST_MESSAGE_TYPE (message) == GST_MESSAGE_QOS)
    {
      gst_message_parse_qos_stats (message, NULL, NULL, &n_dropped);
      gst_message_set_qos_stats (message, GST_FORMAT_BUFFERS,
                                 GOCL_GST_ELEMENT (element)->n_processed, n_dropped);
    }
  return GST_ELEMENT_CLASS (gocl_gst_element_parent_class)->post_message (element, message);
}

/* Events, queries and states */

static void
reset_stream (GoclGstElement *self)
{
  gocl_gst_output_reset (self->output);
  self->has_dropped = FALSE;
  self->n_processed = 0;
}

static gboolean
sink_event (GstBaseTransform *transform, GstEvent *event)
{
  GoclGstElement *self = GOCL_GST_ELEMENT (transform);

  switch (GST_EVENT_TYPE (event))
    {
    case GST_EVENT_FLUSH_START:
      gocl_gst_output_flush (self->output);
      break;
    case GST_EVENT_FLUSH_STOP:
      reset_stream (self);
      break;
    case GST_EVENT_EOS:
    case GST_EVENT_SEGMENT:
      gocl_gst_output_end_segment (self->output);
      break;
    case GST_EVENT_CAPS:
      update (self);
      G_GNUC_FALLTHROUGH;
    default:
      if (GST_EVENT_IS_SERIALIZED (event))
        gocl_gst_output_drain (self->output);
    }
  return PARENT->sink_event (transform, event);
}

static void
add_latency (GoclGstElement *self, GstQuery *query)
{
  GstClockTime latency, minimum, maximum;
  gboolean is_live;

  GST_OBJECT_LOCK (self);
  latency = self->latency;
  GST_OBJECT_UNLOCK (self);
  gst_query_parse_latency (query, &is_live, &minimum, &maximum);
  if (GST_CLOCK_TIME_IS_VALID (maximum))
    maximum += (GOCL_GST_MAX_FRAMES - 1) * latency;
  gst_query_set_latency (query, is_live, minimum + latency, maximum);
}

static gboolean
answer_query (GstBaseTransform *transform, GstPadDirection direction, GstQuery *query)
{
  GoclGstElement *self = GOCL_GST_ELEMENT (transform);

  if (GST_QUERY_TYPE (query) == GST_QUERY_CONTEXT &&
      gocl_gst_answer_context_query (GST_ELEMENT (self), query))
    return TRUE;
  if (direction == GST_PAD_SINK && GST_QUERY_IS_SERIALIZED (query))
    gocl_gst_output_drain (self->output);
  if (!PARENT->query (transform, direction, query))
    return FALSE;
  if (direction == GST_PAD_SRC && GST_QUERY_TYPE (query) == GST_QUERY_LATENCY)
    add_latency (self, query);
  return TRUE;
}

static gboolean
stop (GstBaseTransform *transform)
{
  reset_stream (GOCL_GST_ELEMENT (transform));
  close_device (GOCL_GST_ELEMENT (transform));
  return TRUE;
}

/* The streaming thread may be waiting for the device, and the pads cannot stop until it returns. */
static GstStateChangeReturn
change_state (GstElement *element, GstStateChange change)
{
  if (change == GST_STATE_CHANGE_PAUSED_TO_READY)
    gocl_gst_output_flush (GOCL_GST_ELEMENT (element)->output);
  else if (change == GST_STATE_CHANGE_READY_TO_PAUSED)
    gocl_gst_output_reset (GOCL_GST_ELEMENT (element)->output);
  return GST_ELEMENT_CLASS (gocl_gst_element_parent_class)->change_state (element, change);
}

static void
gocl_gst_element_finalize (GObject *object)
{
  gocl_gst_output_free (GOCL_GST_ELEMENT (object)->output);
  G_OBJECT_CLASS (gocl_gst_element_parent_class)->finalize (object);
}

static void
gocl_gst_element_class_init (GoclGstElementClass *klass)
{
  GstBaseTransformClass *transform_class = GST_BASE_TRANSFORM_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = gocl_gst_element_finalize;
  GST_ELEMENT_CLASS (klass)->change_state = change_state;
  GST_ELEMENT_CLASS (klass)->post_message = post_message;

  transform_class->transform_caps = transform_caps;
  transform_class->fixate_caps = fixate_caps;
  transform_class->set_caps = set_caps;
  transform_class->propose_allocation = propose_allocation;
  transform_class->decide_allocation = decide_allocation;
  transform_class->before_transform = before_transform;
  transform_class->submit_input_buffer = submit_input_buffer;
  transform_class->transform_meta = transform_meta;
  transform_class->transform = transform_frame;
  transform_class->generate_output = generate_output;
  transform_class->sink_event = sink_event;
  transform_class->query = answer_query;
  transform_class->stop = stop;
}

static void
gocl_gst_element_init (GoclGstElement *self)
{
  self->output = gocl_gst_output_new (GST_BASE_TRANSFORM_SRC_PAD (self));
  gst_base_transform_set_qos_enabled (GST_BASE_TRANSFORM (self), TRUE);
}

static void
add_template (GstElementClass *klass,
              const gchar *name,
              GstPadDirection direction,
              GoclGstPlaces places)
{
  g_autoptr (GstCaps) caps = gocl_gst_caps_new_template (places);

  /* A class is never freed, and GStreamer's leaks tracer must be told. */
  GST_MINI_OBJECT_FLAG_SET (caps, GST_MINI_OBJECT_FLAG_MAY_BE_LEAKED);
  gst_element_class_add_pad_template (klass,
                                      gst_pad_template_new (name, direction, GST_PAD_ALWAYS, caps));
}

void
gocl_gst_element_class_describe (gpointer klass,
                                 const gchar *name,
                                 const gchar *kind,
                                 const gchar *summary,
                                 GoclGstPlaces places)
{
  gst_element_class_set_metadata (klass, name, kind, summary, "Gocl contributors");
  add_template (klass, "sink", GST_PAD_SINK, GOCL_GST_ANYWHERE);
  add_template (klass, "src", GST_PAD_SRC, places);
}
