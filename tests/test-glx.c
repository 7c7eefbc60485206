/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A GLX context, on an X server of the test's own. */

#include "layers/gl-sharing.h"
#include "support/gl.h"

#include <epoxy/glx.h>

static GLSharing *layer;

/* The server ends when its client does. */
static Display *
open_display (void)
{
  g_autoptr (GSubprocess) server =
      g_subprocess_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_SILENCE, NULL,
                        "Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-terminate", NULL);
  g_autoptr (GDataInputStream) output =
      server != NULL ? g_data_input_stream_new (g_subprocess_get_stdout_pipe (server)) : NULL;
  g_autofree gchar *number =
      output != NULL ? g_data_input_stream_read_line (output, NULL, NULL, NULL) : NULL;
  g_autofree gchar *name = g_strconcat (":", number, NULL);

  return number != NULL ? XOpenDisplay (name) : NULL;
}

static GLXContext
open_context (Display *display)
{
  gint n = 0;
  GLXFBConfig *configs =
      epoxy_has_glx (display) ? glXChooseFBConfig (display, 0, (gint[]){ None }, &n) : NULL;
  GLXContext context =
      n > 0 ? glXCreateNewContext (display, configs[0], GLX_RGBA_TYPE, NULL, True) : NULL;

  g_clear_pointer (&configs, XFree);
  return context != NULL && glXMakeContextCurrent (display, None, None, context) ? context : NULL;
}

static void
test_textures_are_copied_and_the_driver_is_told (void)
{
  GoclContext *plain = test_context ();
  Display *display = open_display ();
  GLXContext gl = display != NULL ? open_context (display) : NULL;
  g_autoptr (GoclContext) shared = NULL;
  g_autoptr (GoclImage) image = NULL;
  g_autoptr (GoclEvent) released = NULL;
  g_autoptr (GError) error = NULL;
  GoclImageRegion corner = { .width = 1, .height = 1 };
  guint8 pixels[64];

  if (gl == NULL)
    {
      g_test_skip ("There is no Xvfb with GLX");
      return;
    }

  image = test_gl_new_image (plain, test_gl_new_texture (10));
  g_object_unref (test_gl_acquire (test_queue (), image, NULL));
  g_object_unref (gocl_queue_fill_image (test_queue (), image, &corner, 1, 1, 1, 1, NULL, 0, NULL));
  released = test_gl_release (test_queue (), image, NULL);
  assert_ok (gocl_event_wait_sync (released, NULL, &error));
  glGetTexImage (GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
  g_assert_cmpuint (pixels[3], ==, 255);
  g_assert_cmpuint (pixels[4], ==, 10);

  assert_ok (shared = gocl_context_new_for_gl_sync (NULL, &error));
  g_assert_true (layer->gl_context == gl && layer->glx_display == display);

  glXMakeContextCurrent (display, None, None, NULL);
  glXDestroyContext (display, gl);
  XCloseDisplay (display);
}

/* Mesa's GLX driver leaks, and is unloaded before a suppression could name it. */
const char *__asan_default_options (void);

const char *
__asan_default_options (void)
{
  return "detect_leaks=0";
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  layer = test_load_layer ("gl-sharing");
  g_test_add_func ("/glx/textures-are-copied-and-the-driver-is-told",
                   test_textures_are_copied_and_the_driver_is_told);
  return g_test_run ();
}
