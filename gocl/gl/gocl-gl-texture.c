/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "config.h"

#include "gocl/gl/gocl-gl-texture.h"

#include "gocl/driver/gocl-cl.h"

#ifdef HAVE_EPOXY

#include "gocl/gl/gocl-gl-pixel-store.h"
#include "gocl/gl/gocl-gl-readback-es.h"

#include <dlfcn.h>
#include <string.h>

/* Calls a function without arguments, if its library is loaded. libepoxy would abort without it. */
static gpointer
call_if_loaded (const gchar *library, const gchar *name)
{
  gpointer handle = dlopen (library, RTLD_LAZY | RTLD_NOLOAD), result = NULL;
  gpointer (*function) (void) = handle != NULL ? dlsym (handle, name) : NULL;

  if (function != NULL)
    result = function ();
  g_clear_pointer (&handle, dlclose);
  return result;
}

gboolean
gocl_gl_get_current (GoclGLCurrent *current, GError **error)
{
  static const gchar *const loaders[][3] = {
    { "libEGL.so.1", "eglGetCurrentContext", "eglGetCurrentDisplay" },
    { "libGLX.so.0", "glXGetCurrentContext", "glXGetCurrentDisplay" },
    { "libGL.so.1", "glXGetCurrentContext", "glXGetCurrentDisplay" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (loaders); i++)
    if ((current->context = call_if_loaded (loaders[i][0], loaders[i][1])) != NULL)
      {
        current->display = call_if_loaded (loaders[i][0], loaders[i][2]);
        current->is_glx = i > 0;
        return TRUE;
      }
  return gocl_invalid (error, "No EGL or GLX context is current on this thread");
}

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

static gboolean
refuse (GError **error)
{
  return gocl_fail (error, GOCL_ERROR_UNSUPPORTED,
                    "Gocl was built without libepoxy, so it cannot use GL");
}

gboolean
gocl_gl_get_current (GoclGLCurrent *current G_GNUC_UNUSED, GError **error)
{
  return refuse (error);
}

gboolean
gocl_gl_texture_describe (GoclGLTexture *self G_GNUC_UNUSED,
                          GoclImageFormat *format G_GNUC_UNUSED,
                          GoclImageDesc *desc G_GNUC_UNUSED,
                          GError **error)
{
  return refuse (error);
}

gboolean
gocl_gl_texture_finish (const GoclGLTexture *self G_GNUC_UNUSED, GError **error)
{
  return refuse (error);
}

gboolean
gocl_gl_texture_move (const GoclGLTexture *self G_GNUC_UNUSED,
                      gboolean is_read G_GNUC_UNUSED,
                      gpointer pixels G_GNUC_UNUSED,
                      GError **error)
{
  return refuse (error);
}

#endif
