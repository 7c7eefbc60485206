/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gl.h"

#include <string.h>

/* Mesa has a platform without surfaces, and NVIDIA one of bare devices. */
static EGLDisplay
get_display (void)
{
  static EGLDisplay display;
  EGLDeviceEXT device;
  EGLint n = 0;

  if (display != NULL || !epoxy_has_egl ())
    return display;

  if (epoxy_has_egl_extension (NULL, "EGL_MESA_platform_surfaceless"))
    display = eglGetPlatformDisplayEXT (EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
  if (display != NULL && eglInitialize (display, NULL, NULL))
    return display;

  display = NULL;
  if (epoxy_has_egl_extension (NULL, "EGL_EXT_platform_device") &&
      eglQueryDevicesEXT (1, &device, &n) && n > 0)
    display = eglGetPlatformDisplayEXT (EGL_PLATFORM_DEVICE_EXT, device, NULL);
  if (display != NULL && !eglInitialize (display, NULL, NULL))
    display = NULL;
  return display;
}

EGLContext
test_gl_open (EGLenum api, EGLContext share)
{
  const EGLint attributes[] = { EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION,
                                api == EGL_OPENGL_API ? 3 : 1, EGL_NONE };
  EGLContext context = NULL;

  /* First, since a driver may bring a newer C++ library than the one that GL would load. */
  test_context ();
  if (get_display () != NULL && eglBindAPI (api))
    context = eglCreateContext (get_display (), EGL_NO_CONFIG_KHR, share, attributes);
  if (context == NULL)
    {
      g_test_skip ("EGL gives no such context without a window");
      return NULL;
    }
  test_gl_use (context);
  g_test_message ("GL: %s on %s", glGetString (GL_VERSION), glGetString (GL_RENDERER));
  return context;
}

void
test_gl_close (EGLContext context)
{
  test_gl_use (context);
  g_assert_cmphex (glGetError (), ==, GL_NO_ERROR);
  test_gl_use (NULL);
  eglDestroyContext (get_display (), context);
}

void
test_gl_use (EGLContext context)
{
  g_assert_true (eglMakeCurrent (get_display (), EGL_NO_SURFACE, EGL_NO_SURFACE, context));
}

GLuint
test_gl_new_texture (guint8 value)
{
  guint8 pixels[64];
  GLuint texture;

  memset (pixels, value, sizeof pixels);
  glGenTextures (1, &texture);
  glBindTexture (GL_TEXTURE_2D, texture);
  glTexImage2D (GL_TEXTURE_2D, 0, GL_RGBA8, 4, 4, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
  return texture;
}

GoclImage *
test_gl_new_image (GoclContext *context, GLuint texture)
{
  g_autoptr (GError) error = NULL;
  GoclImage *image;

  assert_ok (image =
                 gocl_image_new_from_gl_texture (context, 0, GL_TEXTURE_2D, 0, texture, &error));
  return image;
}

GoclEvent *
test_gl_acquire (GoclQueue *queue, GoclImage *image, GoclEvent *wait)
{
  g_autoptr (GError) error = NULL;
  GoclEvent *event;

  assert_ok (event = gocl_queue_acquire_gl_objects (queue, &image, 1, &wait, wait != NULL, &error));
  return event;
}

GoclEvent *
test_gl_release (GoclQueue *queue, GoclImage *image, GoclEvent *wait)
{
  g_autoptr (GError) error = NULL;
  GoclEvent *event;

  assert_ok (event = gocl_queue_release_gl_objects (queue, &image, 1, &wait, wait != NULL, &error));
  return event;
}
