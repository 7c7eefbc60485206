/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* How the elements of a pipeline, and the application, come to have the same GoclContext. */

#pragma once

#include "gst/gocl-gst.h"

/* Returns the context that @element has been given, or that its neighbours or the application have.
 * Otherwise it opens the default device, and tells the pipeline. It may block. */
GoclContext *gocl_gst_find_context (GstElement *element, GError **error);

/* Answers a context query, if it is for a GoclContext and @element has one. */
gboolean gocl_gst_answer_context_query (GstElement *element, GstQuery *query);
