/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The module that GStreamer loads. The elements are in libgocl-gst, because applications that
 * exchange pictures with them must share their types. */

#include "config.h"

#include "gst/gocl-gst.h"

/* GST_PLUGIN_DEFINE needs it, and Meson does not define it. */
#undef PACKAGE
#define PACKAGE "gocl"

GST_PLUGIN_DEFINE (GST_VERSION_MAJOR,
                   GST_VERSION_MINOR,
                   gocl,
                   "Video filters that run on OpenCL devices",
                   gocl_gst_register_elements,
                   PACKAGE_VERSION,
                   "LGPL",
                   "Gocl",
                   "Unknown package origin")
