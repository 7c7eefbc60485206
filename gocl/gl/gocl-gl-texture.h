/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Operations on GL textures. They use the calling thread's current context, and leave its state as
 * they found it. */

#pragma once

#include "gocl/memory/gocl-image-memory.h"

/* Fills in @self from its target, level and name, and gives the image that matches it. */
gboolean gocl_gl_texture_describe (GoclGLTexture *self,
                                   GoclImageFormat *format,
                                   GoclImageDesc *desc,
                                   GError **error);

/* Copies all packed pixels out of the texture or into it. Fails if it is not as it was described. */
gboolean
gocl_gl_texture_move (const GoclGLTexture *self, gboolean is_read, gpointer pixels, GError **error);

/* Checks the same, and waits until GL has done all that it was given. */
gboolean gocl_gl_texture_finish (const GoclGLTexture *self, GError **error);
