/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gst/gocl-gst-output.h"

#include "gst/gocl-gst-memory.h"
#include "gst/gocl-gst-message.h"

/* The mutex guards all but the pad. */
struct _GoclGstOutput
{
  GstPad *pad;
  GMutex mutex;
  GCond changed;

  GThread *thread; /* or NULL before the first frame */
  GQueue frames;
  gboolean is_busy;         /* the thread has taken a frame, and has not finished pushing it */
  GstFlowReturn flow;       /* the last refusal from downstream that upstream has not been given */
  GstFlowReturn given_flow; /* the last refusal that it has been given */

  /* A flush or a failure sets these. The thread then ends, and new frames are dropped. */
  GstFlowReturn final_flow;
  GCancellable *cancellable;
};

GoclGstOutput *
gocl_gst_output_new (GstPad *pad)
{
  GoclGstOutput *self = g_new0 (GoclGstOutput, 1);

  self->pad = pad;
  self->cancellable = g_cancellable_new ();
  g_mutex_init (&self->mutex);
  g_cond_init (&self->changed);
  return self;
}

void
gocl_gst_output_free (GoclGstOutput *self)
{
  gocl_gst_output_reset (self);
  g_object_unref (self->cancellable);
  g_mutex_clear (&self->mutex);
  g_cond_clear (&self->changed);
  g_free (self);
}

static void
stop (GoclGstOutput *self, GstFlowReturn flow)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  self->final_flow = flow;
  g_cancellable_cancel (self->cancellable);
  g_cond_broadcast (&self->changed);
}

static GstFlowReturn
push_when_done (GoclGstOutput *self, GstBuffer *frame)
{
  g_autoptr (GError) error = NULL;

  if (gocl_gst_memory_wait (gocl_gst_memory_peek (frame), self->cancellable, &error))
    return gst_pad_push (self->pad, frame);

  gst_buffer_unref (frame);
  if (g_cancellable_is_cancelled (self->cancellable))
    return GST_FLOW_FLUSHING;
  gocl_gst_post_error (GST_PAD_PARENT (self->pad), error);
  stop (self, GST_FLOW_ERROR);
  return GST_FLOW_ERROR;
}

static gpointer
run_thread (gpointer data)
{
  GoclGstOutput *self = data;

  g_mutex_lock (&self->mutex);
  while (self->final_flow == GST_FLOW_OK)
    {
      GstBuffer *frame = g_queue_pop_head (&self->frames);
      GstFlowReturn flow;

      if (frame == NULL)
        {
          g_cond_wait (&self->changed, &self->mutex);
          continue;
        }
      self->is_busy = TRUE;
      g_mutex_unlock (&self->mutex);
      flow = push_when_done (self, frame);
      g_mutex_lock (&self->mutex);
      self->is_busy = FALSE;
      if (flow != GST_FLOW_OK)
        self->flow = flow;
      g_cond_broadcast (&self->changed);
    }
  g_mutex_unlock (&self->mutex);
  return NULL;
}

/* Waits until at most @n_frames are left. */
static GstFlowReturn
wait_locked (GoclGstOutput *self, guint n_frames)
{
  while (self->final_flow == GST_FLOW_OK && self->frames.length + self->is_busy > n_frames)
    g_cond_wait (&self->changed, &self->mutex);
  return self->final_flow;
}

static GstFlowReturn
take_flow_locked (GoclGstOutput *self)
{
  GstFlowReturn flow = self->flow;

  self->flow = GST_FLOW_OK;
  if (flow != GST_FLOW_OK)
    self->given_flow = flow;
  return flow;
}

GstFlowReturn
gocl_gst_output_add (GoclGstOutput *self, GstBuffer *frame)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);
  g_autoptr (GstBuffer) taken = frame;
  g_autoptr (GError) error = NULL;

  if (self->final_flow != GST_FLOW_OK)
    return self->final_flow;
  if (self->thread == NULL &&
      (self->thread = g_thread_try_new ("gocl-video", run_thread, self, &error)) == NULL)
    {
      g_clear_pointer (&locker, g_mutex_locker_free);
      gocl_gst_post_error (GST_PAD_PARENT (self->pad), error);
      return GST_FLOW_ERROR;
    }

  g_queue_push_tail (&self->frames, g_steal_pointer (&taken));
  g_cond_broadcast (&self->changed);
  return wait_locked (self, GOCL_GST_MAX_FRAMES - 1) != GST_FLOW_OK ? self->final_flow
                                                                    : take_flow_locked (self);
}

void
gocl_gst_output_drain (GoclGstOutput *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  wait_locked (self, 0);
}

void
gocl_gst_output_end_segment (GoclGstOutput *self)
{
  GstFlowReturn flow, given_flow;

  g_mutex_lock (&self->mutex);
  given_flow = self->given_flow;
  flow = wait_locked (self, 0) == GST_FLOW_OK ? take_flow_locked (self) : GST_FLOW_OK;
  g_mutex_unlock (&self->mutex);

  /* Whoever returns GST_FLOW_ERROR has posted its cause. An element upstream that has heard of a
   * missing link has decided whether it matters, as a tee does. */
  if (flow == GST_FLOW_NOT_NEGOTIATED || (flow == GST_FLOW_NOT_LINKED && flow != given_flow))
    GST_ELEMENT_FLOW_ERROR (GST_PAD_PARENT (self->pad), flow);
}

void
gocl_gst_output_flush (GoclGstOutput *self)
{
  stop (self, GST_FLOW_FLUSHING);
}

void
gocl_gst_output_reset (GoclGstOutput *self)
{
  gocl_gst_output_flush (self);
  g_clear_pointer (&self->thread, g_thread_join);
  g_queue_clear_full (&self->frames, (GDestroyNotify) gst_mini_object_unref);

  g_mutex_lock (&self->mutex);
  self->flow = self->given_flow = self->final_flow = GST_FLOW_OK;
  g_cancellable_reset (self->cancellable);
  g_mutex_unlock (&self->mutex);
}
