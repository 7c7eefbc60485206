/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Scenes of GL textures: copied, and shared by a layer in the place of cl_khr_gl_sharing. */

#include "../support/gl.h"
#include "sweep.h"

static const gchar *
prepare_gl (void)
{
  static EGLContext context;

  if (context == NULL)
    context = test_gl_open (EGL_OPENGL_API, NULL);
  return context != NULL ? NULL : "EGL gives no context without a window";
}

/* The texture holds ones, in GL and in the layer. It is read, and whitened. */
static gboolean
whiten (GoclQueue *queue, GoclImage *image, GError **error)
{
  g_autoptr (GoclEvent) acquired = test_gl_acquire (queue, image, NULL);
  g_autoptr (GoclEvent) read = gocl_queue_read_image (queue, image, NULL, NULL, 0, NULL);
  g_autoptr (GoclEvent) filled =
      gocl_queue_fill_image (queue, image, NULL, 1, 1, 1, 1, NULL, 0, NULL);
  g_autoptr (GoclEvent) released = test_gl_release (queue, image, NULL);
  GoclEvent *events[] = { acquired, read, filled, released };
  gboolean ok = TRUE;
  guint8 pixels[64];

  for (gsize i = 0; i < G_N_ELEMENTS (events); i++)
    ok &= gocl_event_wait_sync (events[i], NULL, ok ? error : NULL);
  gocl_queue_finish_sync (queue, NULL, NULL);
  if (!ok)
    return FALSE;

  check_ints (gocl_event_get_bytes (read, NULL), 16, 0x01010101);
  if (gocl_image_get_gl_sharing (image) == GOCL_GL_SHARING_NATIVE)
    memcpy (pixels, gl_layer->texture, sizeof pixels);
  else
    glGetTexImage (GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
  return check_ints (g_bytes_new (pixels, sizeof pixels), 16, -1);
}

static gboolean
use_a_texture (GoclContext *context, GError **error)
{
  g_autoptr (GoclDevice) device = gocl_context_get_device_by_index (context, 0, NULL);
  g_autoptr (GoclQueue) queue = gocl_device_get_default_queue (device);
  GLuint texture = test_gl_new_texture (1);
  g_autoptr (GoclImage) image = test_gl_new_image (context, texture);
  gboolean ok;

  *gl_layer = (GLSharing){ 0 };
  memset (gl_layer->texture, 1, sizeof gl_layer->texture);
  ok = whiten (queue, image, error);

  /* The same image works again, and the driver is told of each hand-over once. */
  sweep_stop ();
  if (!ok)
    {
      g_autoptr (GoclEvent) acquired = test_gl_acquire (queue, image, NULL);
      g_autoptr (GoclEvent) released = test_gl_release (queue, image, NULL);

      g_assert_true (gocl_event_wait_sync (released, NULL, NULL));
      memset (gl_layer->texture, 1, sizeof gl_layer->texture);
      glTexSubImage2D (GL_TEXTURE_2D, 0, 0, 0, 4, 4, GL_RGBA, GL_UNSIGNED_BYTE, gl_layer->texture);
      g_assert_true (whiten (queue, image, NULL));
    }
  g_assert_false (gl_layer->is_acquired);
  glDeleteTextures (1, &texture);
  return ok;
}

static gboolean
copy_a_texture (GError **error)
{
  return use_a_texture (test_context (), error);
}

static gboolean
share_a_texture (GError **error)
{
  g_autoptr (GoclContext) context = gocl_context_new_for_gl_sync (NULL, error);

  return context != NULL && use_a_texture (context, error);
}

const Scene gl_scenes[] = {
  { .name = "copied-textures", .play = copy_a_texture, .prepare = prepare_gl },
  { .name = "shared-textures",
    .play = share_a_texture,
    .prepare = prepare_gl,
    .own_calls = GL_CALLS },
  { NULL },
};
