/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "config.h"

#include "gocl/gl/gocl-gl-current.h"

#include "gocl/util/gocl-error-util.h"

#ifdef HAVE_EPOXY

#include <dlfcn.h>
#include <epoxy/egl.h>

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

/* Returns whether @symbol is in the global scope. If it is not, this first moves there one of
 * @libraries that is loaded already. */
static gboolean
make_global (const gchar *symbol, const gchar *const *libraries)
{
  gpointer scope = dlopen (NULL, RTLD_LAZY);
  gboolean is_global;

  while (!(is_global = dlsym (scope, symbol) != NULL) && *libraries != NULL)
    {
      gpointer library = dlopen (*libraries++, RTLD_LAZY | RTLD_NOLOAD | RTLD_GLOBAL);

      g_clear_pointer (&library, dlclose);
    }
  dlclose (scope);
  return is_global;
}

/* Intel's GPU driver looks GL's functions up in the global scope, and calls them without a check.
 * libepoxy loads them outside that scope. */
static gboolean
expose_functions (const GoclGLCurrent *gl)
{
  static const gchar *const apis[] = { "libOpenGL.so.0", "libGL.so.1", "libGLESv2.so.2", NULL };
  static const gchar *const glx[] = { "libGLX.so.0", "libGL.so.1", NULL };
  static const gchar *const egl[] = { "libEGL.so.1", NULL };

  /* This call makes libepoxy load the library of the context's API. */
  return epoxy_gl_version () > 0 && make_global ("glGetString", apis) &&
         (gl->is_glx ? make_global ("glXGetProcAddress", glx)
                     : make_global ("eglGetProcAddress", egl));
}

static gboolean
call_if_exposed (const GoclGLCurrent *gl, void (*func) (gpointer data), gpointer data)
{
  if (!expose_functions (gl))
    return FALSE;
  func (data);
  return TRUE;
}

/* Makes an EGL context current for the call, and then restores the one before, which may be none. */
static gboolean
call_in_other_context (const GoclGLCurrent *gl, void (*func) (gpointer data), gpointer data)
{
  EGLContext context = eglGetCurrentContext ();
  EGLDisplay display = context != EGL_NO_CONTEXT ? eglGetCurrentDisplay () : gl->display;
  EGLSurface draw = eglGetCurrentSurface (EGL_DRAW), read = eglGetCurrentSurface (EGL_READ);
  gboolean was_called;

  if (!eglMakeCurrent (gl->display, EGL_NO_SURFACE, EGL_NO_SURFACE, gl->context))
    return FALSE;
  was_called = call_if_exposed (gl, func, data);
  eglMakeCurrent (display, draw, read, context);
  return was_called;
}

gboolean
gocl_gl_call_in_context (const GoclGLCurrent *gl, void (*func) (gpointer data), gpointer data)
{
  GoclGLCurrent current;
  gboolean has_current = gocl_gl_get_current (&current, NULL);

  if (has_current && current.context == gl->context)
    return call_if_exposed (gl, func, data);

  /* A GLX context is never switched, because Xlib ends the process if that fails. Any context of
   * the application's tells a driver whose GL this is. */
  if (gl->is_glx || (has_current && current.is_glx))
    return has_current && call_if_exposed (&current, func, data);
  return call_in_other_context (gl, func, data);
}

#else

gboolean
gocl_gl_get_current (GoclGLCurrent *current G_GNUC_UNUSED, GError **error)
{
  return gocl_fail (error, GOCL_ERROR_UNSUPPORTED,
                    "Gocl was built without libepoxy, so it cannot use GL");
}

gboolean
gocl_gl_call_in_context (const GoclGLCurrent *gl G_GNUC_UNUSED,
                         void (*func) (gpointer data) G_GNUC_UNUSED,
                         gpointer data G_GNUC_UNUSED)
{
  return FALSE;
}

#endif
