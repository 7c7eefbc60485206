/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The state of a GL context that changes how pixels move between a texture and the host. */

#pragma once

#include "gocl/gl/gocl-gl-binding.h"

/* All that a transfer in one direction depends on. */
typedef struct
{
  GLint stores[7];
  GLfloat transfers[9];
  GLint reverses_rows;
  GLint buffer;
} GoclGLModes;

/* Those that move packed pixels as they are. */
GoclGLModes gocl_gl_modes_get_plain (void);

/* Exchanges the context's with @modes. */
void gocl_gl_modes_swap (const GoclGLBound *self, gboolean is_read, GoclGLModes *modes);
