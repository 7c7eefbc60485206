/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/gl/gocl-gl-binding.h"

#include "gocl/driver/gocl-cl.h"

/* clang-format off */
#define TARGET(name, type, is_desktop_only) \
  { GL_TEXTURE_##name, GL_TEXTURE_##name, GL_TEXTURE_BINDING_##name, GOCL_IMAGE_TYPE_##type, is_desktop_only }
#define FACE(name) \
  { GL_TEXTURE_CUBE_MAP_##name, GL_TEXTURE_CUBE_MAP, GL_TEXTURE_BINDING_CUBE_MAP, GOCL_IMAGE_TYPE_IMAGE2D, FALSE }

static const GoclGLTarget targets[] = {
  TARGET (1D, IMAGE1D, TRUE),  TARGET (1D_ARRAY, IMAGE1D_ARRAY, TRUE),
  TARGET (2D, IMAGE2D, FALSE), TARGET (2D_ARRAY, IMAGE2D_ARRAY, FALSE),
  TARGET (3D, IMAGE3D, FALSE), TARGET (RECTANGLE, IMAGE2D, TRUE),
  FACE (POSITIVE_X), FACE (NEGATIVE_X), FACE (POSITIVE_Y), FACE (NEGATIVE_Y),
  FACE (POSITIVE_Z), FACE (NEGATIVE_Z),
};

#define FORMAT(internal, channels, type, order, channel_type) \
  { GL_##internal, GL_##channels, GL_##type, { GOCL_CHANNEL_ORDER_##order, GOCL_CHANNEL_TYPE_##channel_type } }
#define FORMATS(size, integer, type, channel_type) \
  FORMAT (R##size, RED##integer, type, R, channel_type), \
  FORMAT (RG##size, RG##integer, type, RG, channel_type), \
  FORMAT (RGBA##size, RGBA##integer, type, RGBA, channel_type)

static const GoclGLFormat formats[] = {
  FORMATS (8, , UNSIGNED_BYTE, UNORM_INT8),
  FORMATS (16, , UNSIGNED_SHORT, UNORM_INT16),
  FORMATS (8_SNORM, , BYTE, SNORM_INT8),
  FORMATS (16_SNORM, , SHORT, SNORM_INT16),
  FORMATS (16F, , HALF_FLOAT, HALF_FLOAT),
  FORMATS (32F, , FLOAT, FLOAT),
  FORMATS (8I, _INTEGER, BYTE, SIGNED_INT8),
  FORMATS (16I, _INTEGER, SHORT, SIGNED_INT16),
  FORMATS (32I, _INTEGER, INT, SIGNED_INT32),
  FORMATS (8UI, _INTEGER, UNSIGNED_BYTE, UNSIGNED_INT8),
  FORMATS (16UI, _INTEGER, UNSIGNED_SHORT, UNSIGNED_INT16),
  FORMATS (32UI, _INTEGER, UNSIGNED_INT, UNSIGNED_INT32),
  FORMAT (SRGB8_ALPHA8, RGBA, UNSIGNED_BYTE, SRGBA, UNORM_INT8),
  FORMAT (BGRA8_EXT, BGRA, UNSIGNED_BYTE, BGRA, UNORM_INT8),
};
/* clang-format on */

static GLint
get_level_integer (const GoclGLTexture *texture, GLenum name)
{
  GLint value = 0;

  glGetTexLevelParameteriv (texture->target, texture->level, name, &value);
  return value;
}

void
gocl_gl_unbind (GoclGLBound *self)
{
  if (self->target != NULL)
    glBindTexture (self->target->bound_to, (GLuint) self->previous);
}

static const GoclGLTarget *
find_target (GLenum name, gboolean is_desktop)
{
  for (gsize i = 0; i < G_N_ELEMENTS (targets); i++)
    if (targets[i].target == name && (is_desktop || !targets[i].is_desktop_only))
      return &targets[i];
  return NULL;
}

/* libepoxy aborts on a call that the context lacks, so the version comes first. */
static gboolean
bind (GoclGLBound *self, GError **error)
{
  const GoclGLTexture *texture = &self->texture;
  const GoclGLTarget *target;
  gint version = epoxy_gl_version ();

  self->is_desktop = epoxy_is_desktop_gl ();
  if (version < (self->is_desktop ? 30 : 31))
    return gocl_fail (
        error, GOCL_ERROR_UNSUPPORTED,
        "Textures need OpenGL 3.0 or OpenGL ES 3.1, but the context has version %d.%d",
        version / 10, version % 10);

  target = find_target (texture->target, self->is_desktop);
  if (target == NULL)
    return gocl_fail (error, GOCL_ERROR_UNSUPPORTED,
                      "The GL texture target 0x%04X is not supported", texture->target);
  if (!glIsTexture (texture->name))
    return gocl_invalid (error, "%u is not the name of a texture in the current GL context",
                         texture->name);

  self->target = target;
  self->previous = gocl_gl_get_integer (target->binding);
  glBindTexture (target->bound_to, texture->name);
  if ((GLuint) gocl_gl_get_integer (target->binding) == texture->name)
    return TRUE;

  /* Only here, since it would take an error of the application's too. */
  glGetError ();
  return gocl_invalid (error, "The GL texture %u has another target than 0x%04X", texture->name,
                       texture->target);
}

/* Asking for a level that the target cannot have is a GL error. */
static gboolean
has_level (const GoclGLTexture *texture, const GoclGLTarget *target)
{
  GLenum limit = GL_MAX_TEXTURE_SIZE;

  if (target->bound_to == GL_TEXTURE_3D)
    limit = GL_MAX_3D_TEXTURE_SIZE;
  else if (target->bound_to == GL_TEXTURE_CUBE_MAP)
    limit = GL_MAX_CUBE_MAP_TEXTURE_SIZE;

  return (guint) texture->level < (target->bound_to == GL_TEXTURE_RECTANGLE
                                       ? 1
                                       : g_bit_storage ((gulong) gocl_gl_get_integer (limit))) &&
         get_level_integer (texture, GL_TEXTURE_WIDTH) > 0;
}

static GLint
get_sized_format (const GoclGLTexture *texture)
{
  static const GLint sized[][2] = {
    { GL_RED, GL_R8 }, { GL_RG, GL_RG8 }, { GL_RGBA, GL_RGBA8 }, { GL_BGRA, GL_BGRA8_EXT }
  };
  GLint format = get_level_integer (texture, GL_TEXTURE_INTERNAL_FORMAT);

  for (gsize i = 0; i < G_N_ELEMENTS (sized); i++)
    if (sized[i][0] == format && get_level_integer (texture, GL_TEXTURE_RED_SIZE) == 8)
      return sized[i][1];
  return format;
}

gboolean
gocl_gl_inspect (GoclGLBound *self, GError **error)
{
  GoclGLTexture *texture = &self->texture;

  if (!bind (self, error))
    return FALSE;
  if (!has_level (texture, self->target))
    return gocl_invalid (error, "The GL texture %u has no pixels at level %d", texture->name,
                         texture->level);

  texture->size[0] = get_level_integer (texture, GL_TEXTURE_WIDTH);
  texture->size[1] = get_level_integer (texture, GL_TEXTURE_HEIGHT);
  texture->size[2] = get_level_integer (texture, GL_TEXTURE_DEPTH);
  texture->size[1] = MAX (texture->size[1], 1);
  texture->size[2] = MAX (texture->size[2], 1);
  texture->internal_format = get_sized_format (texture);

  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    if (formats[i].internal_format == texture->internal_format)
      self->format = &formats[i];
  return self->format != NULL || gocl_fail (error, GOCL_ERROR_UNSUPPORTED,
                                            "The GL texture %u has the format 0x%04X, which OpenCL "
                                            "has no equal of. Use one, two or four "
                                            "channels of equal size, such as GL_RGBA8",
                                            texture->name, (guint) texture->internal_format);
}

GoclGLBound
gocl_gl_new_integer_twin (const GoclGLBound *like)
{
  GoclGLBound twin = { .texture = { .target = GL_TEXTURE_2D,
                                    .size = { like->texture.size[0], like->texture.size[1], 1 } },
                       .target = find_target (GL_TEXTURE_2D, FALSE),
                       .previous = gocl_gl_get_integer (GL_TEXTURE_BINDING_2D) };

  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    if (gocl_gl_format_is_integer (&formats[i]) && formats[i].type == like->format->type &&
        formats[i].image.order == like->format->image.order)
      twin.format = &formats[i];
  g_assert (twin.format != NULL);
  glGenTextures (1, &twin.texture.name);
  glBindTexture (GL_TEXTURE_2D, twin.texture.name);
  glTexStorage2D (GL_TEXTURE_2D, 1, (GLenum) twin.format->internal_format, twin.texture.size[0],
                  twin.texture.size[1]);
  glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  return twin;
}
