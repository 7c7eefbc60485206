/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A GL texture that is bound for the moment, and its target and format in OpenCL's terms. */

#pragma once

#include "gocl/gl/gocl-gl-texture.h"

#include <epoxy/gl.h>

typedef struct
{
  GLenum target;
  GLenum bound_to;
  GLenum binding;
  GoclImageType type;
  gboolean is_desktop_only;
} GoclGLTarget;

typedef struct
{
  GLint internal_format;
  GLenum channels;
  GLenum type;
  GoclImageFormat image;
} GoclGLFormat;

typedef struct
{
  GoclGLTexture texture;
  const GoclGLTarget *target;
  const GoclGLFormat *format;
  gboolean is_desktop;
  GLint previous;
} GoclGLBound;

static inline GLint
gocl_gl_get_integer (GLenum name)
{
  GLint value = 0;

  glGetIntegerv (name, &value);
  return value;
}

static inline gboolean
gocl_gl_format_is_integer (const GoclGLFormat *format)
{
  return format->image.type >= GOCL_CHANNEL_TYPE_SIGNED_INT8 &&
         format->image.type <= GOCL_CHANNEL_TYPE_UNSIGNED_INT32;
}

/* Binds the texture, of which the target, level and name are set, and fills in the rest. */
gboolean gocl_gl_inspect (GoclGLBound *self, GError **error);

/* A new 2D texture of signed integers, as large as a layer of @like. Delete it once it is unbound. */
GoclGLBound gocl_gl_new_integer_twin (const GoclGLBound *like);

/* Binds again what was bound before. */
void gocl_gl_unbind (GoclGLBound *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (GoclGLBound, gocl_gl_unbind)
