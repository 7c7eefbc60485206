/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gst/gocl-gst-message.h"

void
gocl_gst_post_error (GstElement *element, const GError *error)
{
  switch (error->domain == GOCL_ERROR ? error->code : GOCL_ERROR_GENERAL)
    {
    case GOCL_ERROR_NO_DEVICE:
      GST_ELEMENT_ERROR (element, RESOURCE, NOT_FOUND, ("%s", error->message), (NULL));
      break;
    case GOCL_ERROR_LOAD_PROGRAM:
      GST_ELEMENT_ERROR (element, RESOURCE, OPEN_READ, ("%s", error->message), (NULL));
      break;
    case GOCL_ERROR_BUILD_PROGRAM:
    case GOCL_ERROR_CREATE_KERNEL:
    case GOCL_ERROR_INVALID_ARGUMENT:
      GST_ELEMENT_ERROR (element, RESOURCE, SETTINGS, ("%s", error->message), (NULL));
      break;
    case GOCL_ERROR_TOO_LARGE:
    case GOCL_ERROR_UNSUPPORTED:
      GST_ELEMENT_ERROR (element, STREAM, FORMAT, ("%s", error->message), (NULL));
      break;
    default:
      GST_ELEMENT_ERROR (element, RESOURCE, FAILED, ("%s", error->message), (NULL));
    }
}
