/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Gocl's errors as messages on the bus. The cause is in the text, which applications show. */

#pragma once

#include "gst/gocl-gst.h"

void gocl_gst_post_error (GstElement *element, const GError *error);
