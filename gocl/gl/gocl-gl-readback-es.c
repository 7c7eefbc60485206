/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/gl/gocl-gl-readback-es.h"

#include "gocl/driver/gocl-cl.h"
#include "gocl/gl/gocl-gl-pixel-store.h"
#include "gocl/util/gocl-scalar-type.h"

#include <string.h>

/* The type in which GLES must be able to read four channels of @format. */
static GLenum
get_wide_type (const GoclGLFormat *format)
{
  if (gocl_gl_format_is_integer (format))
    return format->image.type <= GOCL_CHANNEL_TYPE_SIGNED_INT32 ? GL_INT : GL_UNSIGNED_INT;
  return format->type == GL_HALF_FLOAT ? GL_FLOAT : format->type;
}

static void
to_half (gfloat number, guint8 *half)
{
  g_auto (GValue) value = G_VALUE_INIT;
  guint8 data[GOCL_MAX_NUMBER_SIZE];
  GoclNumberType type;

  g_value_set_float (g_value_init (&value, G_TYPE_FLOAT), number);
  gocl_number_type_parse ("half", &type);
  gocl_number_convert (&value, type, data, NULL);
  memcpy (half, data, sizeof (guint16));
}

static void
narrow (const GoclGLFormat *format,
        gsize size,
        const guint8 *wide,
        gsize wide_size,
        guint8 *channel)
{
  if (format->type == GL_HALF_FLOAT)
    to_half (*(const gfloat *) wide, channel);
  else
    memcpy (channel, wide + (G_BYTE_ORDER == G_BIG_ENDIAN ? wide_size - size : 0), size);
}

/* Besides one layout of the driver's choice, GLES reads only four channels of a wide type. */
static gboolean
read_framebuffer (const GoclGLBound *self, guint8 *pixels, GError **error)
{
  const GoclGLFormat *format = self->format;
  const GLint *size = self->texture.size;
  GLenum wide_channels = gocl_gl_format_is_integer (format) ? GL_RGBA_INTEGER : GL_RGBA,
         wide_type = get_wide_type (format);
  gsize n = (gsize) size[0] * (gsize) size[1],
        pixel_size = gocl_image_format_get_pixel_size (&format->image);
  gsize channel_size = gocl_image_format_get_pixel_size (
      &(GoclImageFormat){ GOCL_CHANNEL_ORDER_R, format->image.type });
  gsize wide_size = wide_type == format->type ? channel_size : 4;
  g_autofree guint8 *wide = NULL;

  if ((format->channels == wide_channels && format->type == wide_type) ||
      format->channels == GL_BGRA ||
      (format->channels == (GLenum) gocl_gl_get_integer (GL_IMPLEMENTATION_COLOR_READ_FORMAT) &&
       format->type == (GLenum) gocl_gl_get_integer (GL_IMPLEMENTATION_COLOR_READ_TYPE)))
    {
      glReadPixels (0, 0, size[0], size[1], format->channels, format->type, pixels);
      return TRUE;
    }

  wide = g_try_malloc0_n (n, 4 * wide_size);
  if (wide == NULL)
    return gocl_fail (error, GOCL_ERROR_OUT_OF_MEMORY,
                      "No memory is left to read the GL texture %u", self->texture.name);
  glReadPixels (0, 0, size[0], size[1], wide_channels, wide_type, wide);
  for (gsize i = 0; i < n; i++)
    for (gsize c = 0; c < pixel_size / channel_size; c++)
      narrow (format, channel_size, wide + (4 * i + c) * wide_size, wide_size,
              pixels + i * pixel_size + c * channel_size);
  return TRUE;
}

static gsize
get_layer_size (const GoclGLBound *self)
{
  return gocl_image_format_get_pixel_size (&self->format->image) * (gsize) self->texture.size[0] *
         (gsize) self->texture.size[1];
}

static gboolean
download_through_framebuffer (const GoclGLBound *self, guint8 *pixels, GError **error)
{
  const GoclGLTexture *texture = &self->texture;
  GLint previous = gocl_gl_get_integer (GL_READ_FRAMEBUFFER_BINDING);
  GLuint framebuffer = 0;
  gboolean ok = TRUE;

  glGenFramebuffers (1, &framebuffer);
  glBindFramebuffer (GL_READ_FRAMEBUFFER, framebuffer);
  for (GLint layer = 0; ok && layer < texture->size[2]; layer++)
    {
      if (self->target->type == GOCL_IMAGE_TYPE_IMAGE2D)
        glFramebufferTexture2D (GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture->target,
                                texture->name, texture->level);
      else
        glFramebufferTextureLayer (GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture->name,
                                   texture->level, layer);

      if (glCheckFramebufferStatus (GL_READ_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE)
        ok = read_framebuffer (self, pixels + (gsize) layer * get_layer_size (self), error);
      else
        ok = gocl_fail (error, GOCL_ERROR_UNSUPPORTED,
                        "OpenGL ES cannot read the texture %u: it must be complete, and its "
                        "format, 0x%04X, one that can be rendered to",
                        texture->name, (guint) texture->internal_format);
    }
  glBindFramebuffer (GL_READ_FRAMEBUFFER, (GLuint) previous);
  glDeleteFramebuffers (1, &framebuffer);
  return ok;
}

/* On GLES, Mesa reads the negative values of a signed normalized texture as 0. */
static gboolean
is_clamped (const GoclGLFormat *format)
{
  return (format->image.type == GOCL_CHANNEL_TYPE_SNORM_INT8 ||
          format->image.type == GOCL_CHANNEL_TYPE_SNORM_INT16) &&
         strstr ((const gchar *) glGetString (GL_VERSION), "Mesa") != NULL;
}

/* Asking GL whether the copy failed would take an error of the application's. So the twin's first
 * pixel is marked beforehand, and the copy has failed if two different marks both stay. */
static gboolean
download_layer_as_integers (const GoclGLBound *self,
                            const GoclGLBound *twin,
                            GLint layer,
                            guint8 *pixels,
                            GError **error)
{
  const GoclGLTexture *texture = &self->texture;

  if (self->target->bound_to == GL_TEXTURE_CUBE_MAP)
    layer = (GLint) (texture->target - GL_TEXTURE_CUBE_MAP_POSITIVE_X);
  for (guint8 mark = 0x55; mark <= 0x56; mark++)
    {
      guint16 pixel[4];

      memset (pixel, mark, sizeof pixel);
      glTexSubImage2D (GL_TEXTURE_2D, 0, 0, 0, 1, 1, twin->format->channels, twin->format->type,
                       pixel);
      glCopyImageSubData (texture->name, self->target->bound_to, texture->level, 0, 0, layer,
                          twin->texture.name, GL_TEXTURE_2D, 0, 0, 0, 0, texture->size[0],
                          texture->size[1], 1);
      if (!download_through_framebuffer (twin, pixels, error))
        return FALSE;
      if (pixels[0] != mark)
        return TRUE;
    }
  glGetError ();
  return gocl_fail (error, GOCL_ERROR_UNSUPPORTED,
                    "OpenGL ES cannot read the texture %u: it must be complete", texture->name);
}

/* Copies the bits to a texture of integers, and reads that. */
static gboolean
download_as_integers (const GoclGLBound *self, guint8 *pixels, GError **error)
{
  const GoclGLTexture *texture = &self->texture;
  GoclGLModes modes = gocl_gl_modes_get_plain ();
  gboolean ok = TRUE;
  GLint filter = 0;
  GoclGLBound twin;

  if (epoxy_gl_version () < 32 && !epoxy_has_gl_extension ("GL_OES_copy_image"))
    return gocl_fail (error, GOCL_ERROR_UNSUPPORTED,
                      "Mesa reads the signed normalized texture %u only with OpenGL ES 3.2 or "
                      "GL_OES_copy_image",
                      texture->name);

  /* With the default filter, a texture that has no mipmaps is incomplete. */
  glGetTexParameteriv (self->target->bound_to, GL_TEXTURE_MIN_FILTER, &filter);
  glTexParameteri (self->target->bound_to, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  twin = gocl_gl_new_integer_twin (self);
  gocl_gl_modes_swap (self, FALSE, &modes);
  for (GLint layer = 0; ok && layer < texture->size[2]; layer++)
    ok = download_layer_as_integers (self, &twin, layer,
                                     pixels + (gsize) layer * get_layer_size (self), error);
  gocl_gl_modes_swap (self, FALSE, &modes);
  gocl_gl_unbind (&twin);
  glDeleteTextures (1, &twin.texture.name);
  glTexParameteri (self->target->bound_to, GL_TEXTURE_MIN_FILTER, filter);
  return ok;
}

gboolean
gocl_gl_es_download (const GoclGLBound *self, guint8 *pixels, GError **error)
{
  return is_clamped (self->format) ? download_as_integers (self, pixels, error)
                                   : download_through_framebuffer (self, pixels, error);
}
