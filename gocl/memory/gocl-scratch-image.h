/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gocl/engine/gocl-memory.h"

/* A new image of zeros, with the format, the shape and the access of @image. */
GoclMemory *gocl_scratch_image_new (GoclMemory *image, GError **error);
