/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "config.h"

#include "gocl-gl-texture.h"

#include "engine/gocl-cl.h"

#ifdef HAVE_EPOXY

#include "gocl-type.h"

#include <dlfcn.h>
#include <epoxy/gl.h>
#include <string.h>

typedef struct
{
  GLenum target;
  GLenum bound_to;
  GLenum binding;
  GoclImageType type;
  gboolean is_desktop_only;
} Target;

typedef struct
{
  GLint internal_format;
  GLenum channels;
  GLenum type;
  GoclImageFormat image;
} Format;

/* clang-format off */
#define TARGET(name, type, is_desktop_only) \
  { GL_TEXTURE_##name, GL_TEXTURE_##name, GL_TEXTURE_BINDING_##name, GOCL_IMAGE_TYPE_##type, is_desktop_only }
#define FACE(name) \
  { GL_TEXTURE_CUBE_MAP_##name, GL_TEXTURE_CUBE_MAP, GL_TEXTURE_BINDING_CUBE_MAP, GOCL_IMAGE_TYPE_IMAGE2D, FALSE }

static const Target targets[] = {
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

static const Format formats[] = {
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

/* What shapes a transfer. The value that packs pixels is 1 for the alignment, and otherwise 0. */
static const struct
{
  GLenum pack;
  GLenum unpack;
  guint n_on_gles; /* GLES has both, only the unpacking one, or neither */
} stores[] = {
  { GL_PACK_ALIGNMENT, GL_UNPACK_ALIGNMENT, 2 },
  { GL_PACK_ROW_LENGTH, GL_UNPACK_ROW_LENGTH, 2 },
  { GL_PACK_SKIP_PIXELS, GL_UNPACK_SKIP_PIXELS, 2 },
  { GL_PACK_SKIP_ROWS, GL_UNPACK_SKIP_ROWS, 2 },
  { GL_PACK_IMAGE_HEIGHT, GL_UNPACK_IMAGE_HEIGHT, 1 },
  { GL_PACK_SKIP_IMAGES, GL_UNPACK_SKIP_IMAGES, 1 },
  { GL_PACK_SWAP_BYTES, GL_UNPACK_SWAP_BYTES, 0 },
};

/* What changes colours in a transfer, in a compatibility profile, and the value that does not. */
static const struct
{
  GLenum name;
  GLfloat neutral;
} transfers[] = {
  { GL_RED_SCALE, 1 },   { GL_GREEN_SCALE, 1 }, { GL_BLUE_SCALE, 1 },
  { GL_ALPHA_SCALE, 1 }, { GL_RED_BIAS, 0 },    { GL_GREEN_BIAS, 0 },
  { GL_BLUE_BIAS, 0 },   { GL_ALPHA_BIAS, 0 },  { GL_MAP_COLOR, 0 },
};

/* All the state of a context that a transfer in one direction depends on. */
typedef struct
{
  GLint stores[G_N_ELEMENTS (stores)];
  GLfloat transfers[G_N_ELEMENTS (transfers)];
  GLint reverses_rows;
  GLint buffer;
} Modes;

/* A texture that is bound for the moment. */
typedef struct
{
  GoclGLTexture texture;
  const Target *target;
  const Format *format;
  gboolean is_desktop;
  GLint previous;
} Bound;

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

static GLint
get_integer (GLenum name)
{
  GLint value = 0;

  glGetIntegerv (name, &value);
  return value;
}

static GLint
get_level_integer (const GoclGLTexture *texture, GLenum name)
{
  GLint value = 0;

  glGetTexLevelParameteriv (texture->target, texture->level, name, &value);
  return value;
}

static void
unbind (Bound *self)
{
  if (self->target != NULL)
    glBindTexture (self->target->bound_to, (GLuint) self->previous);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Bound, unbind)

static const Target *
find_target (GLenum name, gboolean is_desktop)
{
  for (gsize i = 0; i < G_N_ELEMENTS (targets); i++)
    if (targets[i].target == name && (is_desktop || !targets[i].is_desktop_only))
      return &targets[i];
  return NULL;
}

/* libepoxy aborts on a call that the context lacks, so the version comes first. */
static gboolean
bind (Bound *self, GError **error)
{
  const GoclGLTexture *texture = &self->texture;
  const Target *target;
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
  self->previous = get_integer (target->binding);
  glBindTexture (target->bound_to, texture->name);
  if ((GLuint) get_integer (target->binding) == texture->name)
    return TRUE;

  /* Only here, since it would take an error of the application's too. */
  glGetError ();
  return gocl_invalid (error, "The GL texture %u has another target than 0x%04X", texture->name,
                       texture->target);
}

/* Asking for a level that the target cannot have is a GL error. */
static gboolean
has_level (const GoclGLTexture *texture, const Target *target)
{
  GLenum limit = GL_MAX_TEXTURE_SIZE;

  if (target->bound_to == GL_TEXTURE_3D)
    limit = GL_MAX_3D_TEXTURE_SIZE;
  else if (target->bound_to == GL_TEXTURE_CUBE_MAP)
    limit = GL_MAX_CUBE_MAP_TEXTURE_SIZE;

  return (guint) texture->level < (target->bound_to == GL_TEXTURE_RECTANGLE
                                       ? 1
                                       : g_bit_storage ((gulong) get_integer (limit))) &&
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

static gboolean
inspect (Bound *self, GError **error)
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

gboolean
gocl_gl_texture_describe (GoclGLTexture *self,
                          GoclImageFormat *format,
                          GoclImageDesc *desc,
                          GError **error)
{
  g_auto (Bound) bound = { .texture = *self };
  GoclGLCurrent current;

  if (!gocl_gl_get_current (&current, error) || !inspect (&bound, error))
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

/* Those that move packed pixels as they are. */
static Modes
get_plain_modes (void)
{
  Modes modes = { .stores = { 1 } };

  for (gsize i = 0; i < G_N_ELEMENTS (transfers); i++)
    modes.transfers[i] = transfers[i].neutral;
  return modes;
}

static gboolean
has_pixel_transfer (const Bound *self)
{
  gint version = epoxy_gl_version ();

  if (!self->is_desktop ||
      (get_integer (GL_CONTEXT_FLAGS) & GL_CONTEXT_FLAG_FORWARD_COMPATIBLE_BIT))
    return FALSE;
  if (version >= 32)
    return (get_integer (GL_CONTEXT_PROFILE_MASK) & GL_CONTEXT_COMPATIBILITY_PROFILE_BIT) != 0;
  return version == 30 || epoxy_has_gl_extension ("GL_ARB_compatibility");
}

static void
swap_transfers (GLfloat *values)
{
  for (gsize i = 0; i < G_N_ELEMENTS (transfers); i++)
    {
      GLfloat old = 0;

      glGetFloatv (transfers[i].name, &old);
      glPixelTransferf (transfers[i].name, values[i]);
      values[i] = old;
    }
}

static void
swap_store (GLenum name, GLint *value)
{
  GLint old = get_integer (name);

  glPixelStorei (name, *value);
  *value = old;
}

/* Exchanges the context's with @modes. */
static void
swap_modes (const Bound *self, gboolean is_read, Modes *modes)
{
  GLint buffer =
      get_integer (is_read ? GL_PIXEL_PACK_BUFFER_BINDING : GL_PIXEL_UNPACK_BUFFER_BINDING);

  for (gsize i = 0; i < G_N_ELEMENTS (stores); i++)
    if (self->is_desktop || stores[i].n_on_gles > (is_read ? 1 : 0))
      swap_store (is_read ? stores[i].pack : stores[i].unpack, &modes->stores[i]);

  /* Where Mesa has both, they are two names of one mode. */
  if (is_read && epoxy_has_gl_extension ("GL_MESA_pack_invert"))
    swap_store (GL_PACK_INVERT_MESA, &modes->reverses_rows);
  else if (is_read && epoxy_has_gl_extension ("GL_ANGLE_pack_reverse_row_order"))
    swap_store (GL_PACK_REVERSE_ROW_ORDER_ANGLE, &modes->reverses_rows);
  if (has_pixel_transfer (self))
    swap_transfers (modes->transfers);

  glBindBuffer (is_read ? GL_PIXEL_PACK_BUFFER : GL_PIXEL_UNPACK_BUFFER, (GLuint) modes->buffer);
  modes->buffer = buffer;
}

static void
upload (const Bound *self, gconstpointer pixels)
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
is_integer (const Format *format)
{
  return format->image.type >= GOCL_CHANNEL_TYPE_SIGNED_INT8 &&
         format->image.type <= GOCL_CHANNEL_TYPE_UNSIGNED_INT32;
}

/* The type in which GLES must be able to read four channels of @format. */
static GLenum
get_wide_type (const Format *format)
{
  if (is_integer (format))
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
narrow (const Format *format, gsize size, const guint8 *wide, gsize wide_size, guint8 *channel)
{
  if (format->type == GL_HALF_FLOAT)
    to_half (*(const gfloat *) wide, channel);
  else
    memcpy (channel, wide + (G_BYTE_ORDER == G_BIG_ENDIAN ? wide_size - size : 0), size);
}

/* Besides one layout of the driver's choice, GLES reads only four channels of a wide type. */
static gboolean
read_framebuffer (const Bound *self, guint8 *pixels, GError **error)
{
  const Format *format = self->format;
  const GLint *size = self->texture.size;
  GLenum wide_channels = is_integer (format) ? GL_RGBA_INTEGER : GL_RGBA,
         wide_type = get_wide_type (format);
  gsize n = (gsize) size[0] * (gsize) size[1],
        pixel_size = gocl_image_format_get_pixel_size (&format->image);
  gsize channel_size = gocl_image_format_get_pixel_size (
      &(GoclImageFormat){ GOCL_CHANNEL_ORDER_R, format->image.type });
  gsize wide_size = wide_type == format->type ? channel_size : 4;
  g_autofree guint8 *wide = NULL;

  if ((format->channels == wide_channels && format->type == wide_type) ||
      format->channels == GL_BGRA ||
      (format->channels == (GLenum) get_integer (GL_IMPLEMENTATION_COLOR_READ_FORMAT) &&
       format->type == (GLenum) get_integer (GL_IMPLEMENTATION_COLOR_READ_TYPE)))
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
get_layer_size (const Bound *self)
{
  return gocl_image_format_get_pixel_size (&self->format->image) * (gsize) self->texture.size[0] *
         (gsize) self->texture.size[1];
}

/* GLES has no glGetTexImage(). */
static gboolean
download_through_framebuffer (const Bound *self, guint8 *pixels, GError **error)
{
  const GoclGLTexture *texture = &self->texture;
  GLint previous = get_integer (GL_READ_FRAMEBUFFER_BINDING);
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
is_clamped (const Format *format)
{
  return (format->image.type == GOCL_CHANNEL_TYPE_SNORM_INT8 ||
          format->image.type == GOCL_CHANNEL_TYPE_SNORM_INT16) &&
         strstr ((const gchar *) glGetString (GL_VERSION), "Mesa") != NULL;
}

/* A bound 2D texture of signed integers, as large as a layer of @like. */
static Bound
new_integer_twin (const Bound *like)
{
  Bound twin = { .texture = { .target = GL_TEXTURE_2D,
                              .size = { like->texture.size[0], like->texture.size[1], 1 } },
                 .target = find_target (GL_TEXTURE_2D, FALSE),
                 .previous = get_integer (GL_TEXTURE_BINDING_2D) };

  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    if (is_integer (&formats[i]) && formats[i].type == like->format->type &&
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

/* Asking GL whether the copy failed would take an error of the application's. So the twin's first
 * pixel is marked beforehand, and the copy has failed if two different marks both stay. */
static gboolean
download_layer_as_integers (const Bound *self,
                            const Bound *twin,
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
download_as_integers (const Bound *self, guint8 *pixels, GError **error)
{
  const GoclGLTexture *texture = &self->texture;
  Modes modes = get_plain_modes ();
  gboolean ok = TRUE;
  GLint filter = 0;
  Bound twin;

  if (epoxy_gl_version () < 32 && !epoxy_has_gl_extension ("GL_OES_copy_image"))
    return gocl_fail (error, GOCL_ERROR_UNSUPPORTED,
                      "Mesa reads the signed normalized texture %u only with OpenGL ES 3.2 or "
                      "GL_OES_copy_image",
                      texture->name);

  /* With the default filter, a texture that has no mipmaps is incomplete. */
  glGetTexParameteriv (self->target->bound_to, GL_TEXTURE_MIN_FILTER, &filter);
  glTexParameteri (self->target->bound_to, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  twin = new_integer_twin (self);
  swap_modes (self, FALSE, &modes);
  for (GLint layer = 0; ok && layer < texture->size[2]; layer++)
    ok = download_layer_as_integers (self, &twin, layer,
                                     pixels + (gsize) layer * get_layer_size (self), error);
  swap_modes (self, FALSE, &modes);
  unbind (&twin);
  glDeleteTextures (1, &twin.texture.name);
  glTexParameteri (self->target->bound_to, GL_TEXTURE_MIN_FILTER, filter);
  return ok;
}

static gboolean
inspect_again (Bound *self, const GoclGLTexture *described, GError **error)
{
  if (!inspect (self, error))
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
  g_auto (Bound) bound = { .texture = *self };

  if (!inspect_again (&bound, self, error))
    return FALSE;
  glFinish ();
  return TRUE;
}

gboolean
gocl_gl_texture_move (const GoclGLTexture *self, gboolean is_read, gpointer pixels, GError **error)
{
  g_auto (Bound) bound = { .texture = *self };
  Modes modes = get_plain_modes ();
  gboolean ok = TRUE;

  if (!inspect_again (&bound, self, error))
    return FALSE;

  swap_modes (&bound, is_read, &modes);
  if (!is_read)
    upload (&bound, pixels);
  else if (bound.is_desktop)
    glGetTexImage (self->target, self->level, bound.format->channels, bound.format->type, pixels);
  else if (is_clamped (bound.format))
    ok = download_as_integers (&bound, pixels, error);
  else
    ok = download_through_framebuffer (&bound, pixels, error);
  swap_modes (&bound, is_read, &modes);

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
