/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gl-sharing.h"
#include "layer.h"

#include <dlfcn.h>
#include <string.h>

GLSharing switches;

static const gsize origin[3], size[3] = { 4, 4, 1 };
static cl_context shared_context;
static cl_context_properties shared_properties[7];

static cl_int CL_API_CALL
get_device_info (cl_device_id device, cl_device_info name, size_t room, void *value, size_t *needed)
{
  gchar extensions[8192] = "cl_khr_gl_sharing ";
  gsize length = strlen (extensions);

  if (name != CL_DEVICE_EXTENSIONS)
    return layer_next->clGetDeviceInfo (device, name, room, value, needed);
  layer_next->clGetDeviceInfo (device, name, sizeof extensions - length, extensions + length, NULL);
  return layer_answer (extensions, strlen (extensions) + 1, room, value, needed);
}

static cl_context_properties
find (const cl_context_properties *properties, cl_context_properties name)
{
  for (; properties != NULL && *properties != 0; properties += 2)
    if (*properties == name)
      return properties[1];
  return 0;
}

/* Intel's GPU driver looks GL's functions up in the global scope, and calls them without a check. */
static void
assert_gl_is_usable (void)
{
  gpointer scope = dlopen (NULL, RTLD_LAZY);
  const gchar *(*get_string) (guint name) = dlsym (scope, "glGetString");

  g_assert_nonnull (get_string);
  g_assert_nonnull (get_string (0x1F00 /* GL_VENDOR */));
  g_assert_true (dlsym (scope, "eglGetProcAddress") != NULL ||
                 dlsym (scope, "glXGetProcAddress") != NULL);
  dlclose (scope);
}

static cl_int CL_API_CALL
get_gl_context_info (const cl_context_properties *properties,
                     cl_gl_context_info name,
                     size_t room,
                     void *value,
                     size_t *needed)
{
  cl_device_id device = NULL;

  assert_gl_is_usable ();
  if (switches.refuses_context || name != CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR)
    return CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR;
  layer_next->clGetDeviceIDs ((cl_platform_id) find (properties, CL_CONTEXT_PLATFORM),
                              CL_DEVICE_TYPE_ALL, 1, &device, NULL);
  return layer_answer (&device, sizeof device, room, value, needed);
}

static void *CL_API_CALL
get_function (cl_platform_id platform, const char *name)
{
  if (strcmp (name, "clGetGLContextInfoKHR") == 0)
    return get_gl_context_info;
  return layer_next->clGetExtensionFunctionAddressForPlatform (platform, name);
}

static cl_context CL_API_CALL
create_context (const cl_context_properties *properties,
                cl_uint n,
                const cl_device_id *devices,
                void (CL_CALLBACK *notify) (const char *, const void *, size_t, void *),
                void *data,
                cl_int *status)
{
  cl_context_properties plain[] = { CL_CONTEXT_PLATFORM, find (properties, CL_CONTEXT_PLATFORM),
                                    0 };
  cl_context context = layer_next->clCreateContext (plain, n, devices, notify, data, status);

  switches.gl_context = (gpointer) find (properties, CL_GL_CONTEXT_KHR);
  switches.egl_display = (gpointer) find (properties, CL_EGL_DISPLAY_KHR);
  switches.glx_display = (gpointer) find (properties, CL_GLX_DISPLAY_KHR);
  shared_context = switches.gl_context != NULL ? context : NULL;
  if (shared_context != NULL)
    memcpy (shared_properties, properties, sizeof shared_properties);
  return context;
}

static cl_int CL_API_CALL
get_context_info (cl_context context,
                  cl_context_info name,
                  size_t room,
                  void *value,
                  size_t *needed)
{
  if (context == shared_context && name == CL_CONTEXT_PROPERTIES)
    return layer_answer (shared_properties, sizeof shared_properties, room, value, needed);
  return layer_next->clGetContextInfo (context, name, room, value, needed);
}

static cl_mem CL_API_CALL
create_from_texture (cl_context context,
                     cl_mem_flags flags,
                     cl_GLenum target,
                     cl_GLint level,
                     cl_GLuint name,
                     cl_int *status)
{
  cl_image_format format = { CL_RGBA, CL_UNORM_INT8 };
  cl_image_desc desc = { .image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = 4, .image_height = 4 };

  g_assert_true (context == shared_context);
  assert_gl_is_usable ();
  if (switches.refuses_texture)
    {
      *status = CL_INVALID_GL_OBJECT;
      return NULL;
    }
  switches.target = target;
  switches.level = level;
  switches.name = name;
  return layer_next->clCreateImage (context, flags, &format, &desc, NULL, status);
}

static cl_int CL_API_CALL
acquire (cl_command_queue queue,
         cl_uint n,
         const cl_mem *images,
         cl_uint n_wait,
         const cl_event *wait,
         cl_event *event)
{
  g_assert_cmpuint (n, ==, 1);
  g_assert_false (g_atomic_int_exchange (&switches.is_acquired, TRUE));
  return layer_next->clEnqueueWriteImage (queue, *images, CL_FALSE, origin, size, 0, 0,
                                          switches.texture, n_wait, wait, event);
}

static cl_int CL_API_CALL
release (cl_command_queue queue,
         cl_uint n,
         const cl_mem *images,
         cl_uint n_wait,
         const cl_event *wait,
         cl_event *event)
{
  g_assert_cmpuint (n, ==, 1);
  g_assert_true (g_atomic_int_exchange (&switches.is_acquired, FALSE));
  return layer_next->clEnqueueReadImage (queue, *images, CL_FALSE, origin, size, 0, 0,
                                         switches.texture, n_wait, wait, event);
}

void
layer_install (cl_icd_dispatch *calls)
{
  calls->clGetDeviceInfo = get_device_info;
  calls->clGetExtensionFunctionAddressForPlatform = get_function;
  calls->clCreateContext = create_context;
  calls->clGetContextInfo = get_context_info;
  calls->clCreateFromGLTexture = create_from_texture;
  calls->clEnqueueAcquireGLObjects = acquire;
  calls->clEnqueueReleaseGLObjects = release;
}
