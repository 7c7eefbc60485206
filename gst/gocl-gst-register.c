/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The list of elements. */

#include "gst/gocl-gst-element.h"

static gboolean
register_operation (GstPlugin *plugin, const gchar *operation)
{
  g_autoptr (GString) name = g_string_new ("gocl");

  g_string_replace (g_string_append (name, operation), "-", "", 0);
  return gst_element_register (plugin, name->str, GST_RANK_NONE,
                               gocl_gst_operation_get_type (name->str, operation));
}

/**
 * gocl_gst_register_elements:
 * @plugin: (nullable): the plugin that they belong to, or %NULL
 *
 * Makes Gocl's elements known to GStreamer, which must be initialised. This starts no driver.
 *
 * The plugin `gocl` calls this, so an application needs it only where that is not installed.
 *
 * Returns: whether GStreamer accepted them
 *
 * Since: 1.1
 */
gboolean
gocl_gst_register_elements (GstPlugin *plugin)
{
  g_auto (GStrv) operations = gocl_picture_list_operations ();

  /* The caps choose the format of goclconvert, so it is not made from the operation. */
  for (gchar **operation = operations; *operation != NULL; operation++)
    if (!g_str_equal (*operation, "convert") && !register_operation (plugin, *operation))
      return FALSE;
  return gst_element_register (plugin, "goclconvert", GST_RANK_NONE,
                               gocl_gst_convert_get_type ()) &&
         gst_element_register (plugin, "goclfilter", GST_RANK_NONE, gocl_gst_filter_get_type ()) &&
         gst_element_register (plugin, "goclupload", GST_RANK_NONE, gocl_gst_upload_get_type ()) &&
         gst_element_register (plugin, "gocldownload", GST_RANK_NONE,
                               gocl_gst_download_get_type ());
}
