/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "config.h"

#include "gocl/gl/gocl-gl-texture.h"

#include "gocl/driver/gocl-cl.h"
#include "gocl/gl/gocl-gl-current.h"

#ifdef HAVE_EPOXY

#include "gocl/gl/gocl-gl-pixel-store.h"
#include "gocl/gl/gocl-gl-readback-es.h"

#include <string.h>

gboolean
gocl_gl_texture_describe (GoclGLTexture *self,
                          GoclImageFormat *format,
                          GoclImageDesc *desc,
                          GError **error)
{
  g_auto (GoclGLBound) bound = { .texture = *self };
  GoclGLCurrent current;

  if (!gocl_gl_get_current (&current, error) || !gocl_gl_inspect (&bound, error))
    return FALSE;

  *self = bound.texture;
  self->context = current.context;
  *format = bound.format->image;
  *desc = (GoclImageDesc){ .type = bound.target->type, .width = (gsize) self->size[0] };
  *(desc->type == GOCL_IMAGE_TYPE_IMAGE1D_ARRAY ? &desc->array_size : &desc->height) =
      (gsize) self->size[1];
  *(desc->type == GOCL_IMAGE_TYPE_IMAGE2D_ARRAY ? &desc->array_size : &desc->depth) =
      (gsize) self->size[2];
  return TRUE;
}

static void
upload (const GoclGLBound *self, gconstpointer pixels)
{
  const GoclGLTexture *texture = &self->texture;
  const GLint *size = texture->size;
  GLenum channels = self->format->channels, type = self->format->type;

  if (texture->target == GL_TEXTURE_1D)
    glTexSubImage1D (texture->target, texture->level, 0, size[0], channels, type, pixels);
  else if (texture->target == GL_TEXTURE_3D || texture->target == GL_TEXTURE_2D_ARRAY)
    glTexSubImage3D (texture->target, texture->level, 0, 0, 0, size[0], size[1], size[2], channels,
                     type, pixels);
  else
    glTexSubImage2D (texture->target, texture->level, 0, 0, size[0], size[1], channels, type,
                     pixels);
}

static gboolean
inspect_again (GoclGLBound *self, const GoclGLTexture *described, GError **error)
{
  if (!gocl_gl_inspect (self, error))
    return FALSE;
  if (self->texture.internal_format == described->internal_format &&
      memcmp (self->texture.size, described->size, sizeof described->size) == 0)
    return TRUE;
  return gocl_invalid (error,
                       "The GL texture %u has changed its size or format: make a new image for it",
                       described->name);
}

gboolean
gocl_gl_texture_finish (const GoclGLTexture *self, GError **error)
{
  g_auto (GoclGLBound) bound = { .texture = *self };

  if (!inspect_again (&bound, self, error))
    return FALSE;
  glFinish ();
  return TRUE;
}

gboolean
gocl_gl_texture_move (const GoclGLTexture *self, gboolean is_read, gpointer pixels, GError **error)
{
  g_auto (GoclGLBound) bound = { .texture = *self };
  GoclGLModes modes = gocl_gl_modes_get_plain ();
  gboolean ok = TRUE;

  if (!inspect_again (&bound, self, error))
    return FALSE;

  gocl_gl_modes_swap (&bound, is_read, &modes);
  if (!is_read)
    upload (&bound, pixels);
  else if (bound.is_desktop)
    glGetTexImage (self->target, self->level, bound.format->channels, bound.format->type, pixels);
  else
    ok = gocl_gl_es_download (&bound, pixels, error);
  gocl_gl_modes_swap (&bound, is_read, &modes);

  /* Other contexts that share the texture see it only then. */
  if (!is_read)
    glFlush ();
  return ok;
}

#else

/* Without libepoxy, gocl_gl_get_current() always fails and gives the reason. */

gboolean
gocl_gl_texture_describe (GoclGLTexture *self G_GNUC_UNUSED,
                          GoclImageFormat *format G_GNUC_UNUSED,
                          GoclImageDesc *desc G_GNUC_UNUSED,
                          GError **error)
{
  return gocl_gl_get_current (NULL, error);
}

gboolean
gocl_gl_texture_finish (const GoclGLTexture *self G_GNUC_UNUSED, GError **error)
{
  return gocl_gl_get_current (NULL, error);
}

gboolean
gocl_gl_texture_move (const GoclGLTexture *self G_GNUC_UNUSED,
                      gboolean is_read G_GNUC_UNUSED,
                      gpointer pixels G_GNUC_UNUSED,
                      GError **error)
{
  return gocl_gl_get_current (NULL, error);
}

#endif
