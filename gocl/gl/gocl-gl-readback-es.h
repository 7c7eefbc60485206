/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Reads a texture on OpenGL ES, which has no glGetTexImage(). */

#pragma once

#include "gocl/gl/gocl-gl-binding.h"

/* The context's modes for reading must be the plain ones. */
gboolean gocl_gl_es_download (const GoclGLBound *self, guint8 *pixels, GError **error);
