/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The base of all elements. It makes a picture of each frame, has a subclass derive another from it,
 * and makes a frame of that.
 *
 * If the next element is one of these, it gets the picture before anything is computed, so that the
 * operations of a whole chain are fused. The last element of the chain computes the result. */

#pragma once

#include "gst/gocl-gst-input.h"
#include "gst/gocl-gst-output.h"

#include <gst/base/gstbasetransform.h>

#define GOCL_GST_TYPE_ELEMENT (gocl_gst_element_get_type ())
#define GOCL_GST_ELEMENT(object)                                                                   \
  G_TYPE_CHECK_INSTANCE_CAST (object, GOCL_GST_TYPE_ELEMENT, GoclGstElement)
#define GOCL_GST_ELEMENT_CLASS(klass)                                                              \
  G_TYPE_CHECK_CLASS_CAST (klass, GOCL_GST_TYPE_ELEMENT, GoclGstElementClass)
#define GOCL_GST_ELEMENT_GET_CLASS(object)                                                         \
  G_TYPE_INSTANCE_GET_CLASS (object, GOCL_GST_TYPE_ELEMENT, GoclGstElementClass)

/* The fields belong to the streaming thread, unless they say otherwise. */
typedef struct
{
  GstBaseTransform parent_instance;

  /* Subclasses may read these. */
  GoclContext *context; /* NULL until the element is open */
  GstVideoInfo in_info;
  GstVideoInfo out_info;

  GoclGstInput *input;
  GoclGstOutput *output; /* fixed */
  GoclQueue *download_queue;
  gboolean downloads;
  gboolean computes; /* it is the last element of a chain */
  gboolean has_dropped;
  guint64 n_processed;
  GstClockTime latency; /* the object's lock guards it */
} GoclGstElement;

typedef struct
{
  GstBaseTransformClass parent_class;

  /* The fields of the caps that may differ between the pads, or NULL. */
  const gchar *const *changed_fields;

  /* Takes the properties that the next frames are to have. It comes before each frame, and before
   * new caps. Optional. */
  void (*update) (GoclGstElement *self);

  /* Takes the output caps that are possible for the fixed caps @input, and returns those that it
   * prefers. Optional. */
  GstCaps *(*choose_caps) (GoclGstElement *self, GstCaps *input, GstCaps *candidates);

  /* Returns a picture of the output's size, in any format. Optional. */
  GoclPicture *(*process) (GoclGstElement *self,
                           GoclPicture *picture,
                           GstBuffer *frame,
                           GError **error);
} GoclGstElementClass;

GType gocl_gst_element_get_type (void);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GoclGstElement, gst_object_unref)

/* Each subclass calls this. @places is where its output may be. */
void gocl_gst_element_class_describe (gpointer klass,
                                      const gchar *name,
                                      const gchar *kind,
                                      const gchar *summary,
                                      GoclGstPlaces places);

/* Sets the context, unless it is set, or posts an error. It is for the streaming thread, since
 * starting a driver takes too long for the thread that changes states. */
gboolean gocl_gst_element_open (GoclGstElement *self);

GstClockTime gocl_gst_element_get_stream_time (GoclGstElement *self, GstBuffer *frame);

/* The subclasses. Their types' names begin with GstGocl, since GStreamer names an element after its
 * type, less a leading "Gst". */
GType gocl_gst_convert_get_type (void);
GType gocl_gst_download_get_type (void);
GType gocl_gst_filter_get_type (void);
GType gocl_gst_upload_get_type (void);

/* @name is the element's, and @operation one of gocl_picture_list_operations(). */
GType gocl_gst_operation_get_type (const gchar *name, const gchar *operation);
