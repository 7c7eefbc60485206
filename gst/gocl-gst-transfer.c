/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* goclupload and gocldownload, which change nothing but where a frame is. */

#include "gst/gocl-gst-element.h"

typedef GoclGstElement GstGoclUpload;
typedef GoclGstElementClass GstGoclUploadClass;
typedef GoclGstElement GstGoclDownload;
typedef GoclGstElementClass GstGoclDownloadClass;

G_DEFINE_FINAL_TYPE (GstGoclUpload, gocl_gst_upload, GOCL_GST_TYPE_ELEMENT)
G_DEFINE_FINAL_TYPE (GstGoclDownload, gocl_gst_download, GOCL_GST_TYPE_ELEMENT)

static void
gocl_gst_upload_class_init (GstGoclUploadClass *klass)
{
  GST_BASE_TRANSFORM_CLASS (klass)->passthrough_on_same_caps = TRUE;
  gocl_gst_element_class_describe (klass, "OpenCL upload", "Filter/Video",
                                   "Moves frames to the device", GOCL_GST_ON_DEVICE);
}

static void
gocl_gst_upload_init (GstGoclUpload *self G_GNUC_UNUSED)
{
}

static void
gocl_gst_download_class_init (GstGoclDownloadClass *klass)
{
  GST_BASE_TRANSFORM_CLASS (klass)->passthrough_on_same_caps = TRUE;
  gocl_gst_element_class_describe (klass, "OpenCL download", "Filter/Video",
                                   "Moves frames to system memory", GOCL_GST_ON_HOST);
}

static void
gocl_gst_download_init (GstGoclDownload *self G_GNUC_UNUSED)
{
}
