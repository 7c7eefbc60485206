/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/gl/gocl-gl-pixel-store.h"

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

G_STATIC_ASSERT (G_N_ELEMENTS (stores) == G_N_ELEMENTS ((GoclGLModes){}.stores));
G_STATIC_ASSERT (G_N_ELEMENTS (transfers) == G_N_ELEMENTS ((GoclGLModes){}.transfers));

GoclGLModes
gocl_gl_modes_get_plain (void)
{
  GoclGLModes modes = { .stores = { 1 } };

  for (gsize i = 0; i < G_N_ELEMENTS (transfers); i++)
    modes.transfers[i] = transfers[i].neutral;
  return modes;
}

static gboolean
has_pixel_transfer (const GoclGLBound *self)
{
  gint version = epoxy_gl_version ();

  if (!self->is_desktop ||
      (gocl_gl_get_integer (GL_CONTEXT_FLAGS) & GL_CONTEXT_FLAG_FORWARD_COMPATIBLE_BIT))
    return FALSE;
  if (version >= 32)
    return (gocl_gl_get_integer (GL_CONTEXT_PROFILE_MASK) & GL_CONTEXT_COMPATIBILITY_PROFILE_BIT) !=
           0;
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
  GLint old = gocl_gl_get_integer (name);

  glPixelStorei (name, *value);
  *value = old;
}

void
gocl_gl_modes_swap (const GoclGLBound *self, gboolean is_read, GoclGLModes *modes)
{
  GLint buffer =
      gocl_gl_get_integer (is_read ? GL_PIXEL_PACK_BUFFER_BINDING : GL_PIXEL_UNPACK_BUFFER_BINDING);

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
