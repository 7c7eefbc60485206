/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The user's kernel in a file, which is built again whenever it is saved. One streaming thread uses
 * it at a time. */

#pragma once

#include "gst/gocl-gst-format.h"

typedef struct _GoclGstKernelFile GoclGstKernelFile;

/* Builds the file, and waits for that. @name is NULL for its only kernel. Messages about later
 * versions come from @element, which is borrowed. */
GoclGstKernelFile *gocl_gst_kernel_file_new (GstElement *element,
                                             GoclContext *context,
                                             const gchar *path,
                                             const gchar *name,
                                             GError **error);
void gocl_gst_kernel_file_free (GoclGstKernelFile *self);

/* Launches the newest version that works. @arguments has a field for each parameter but the first
 * two, and may have others. */
GoclPicture *gocl_gst_kernel_file_run (GoclGstKernelFile *self,
                                       GoclPicture *picture,
                                       const GstStructure *arguments,
                                       GError **error);
