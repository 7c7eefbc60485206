/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Contexts that share textures with GL. */

#include "gocl/gocl-gl.h"

#include "gocl/api/core/gocl-context-private.h"
#include "gocl/api/core/gocl-device-list.h"
#include "gocl/engine/gocl-host-job.h"
#include "gocl/engine/gocl-task.h"
#include "gocl/gl/gocl-gl-texture.h"

#include <CL/cl_gl.h>

/* Returns NULL unless @info is the device of the GL context, and its driver shares with it. */
static cl_context
create_shared (const GoclGLCurrent *gl, GoclDeviceInfo *info)
{
  cl_context_properties properties[] = {
    CL_CONTEXT_PLATFORM,
    (cl_context_properties) info->platform,
    CL_GL_CONTEXT_KHR,
    (cl_context_properties) gl->context,
    gl->is_glx ? CL_GLX_DISPLAY_KHR : CL_EGL_DISPLAY_KHR,
    (cl_context_properties) gl->display,
    0,
  };
  clGetGLContextInfoKHR_fn ask;
  cl_device_id device = NULL;

  if (!gocl_device_info_has_extension (info, "cl_khr_gl_sharing"))
    return NULL;
  ask = clGetExtensionFunctionAddressForPlatform (info->platform, "clGetGLContextInfoKHR");
  if (ask == NULL ||
      ask (properties, CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR, sizeof device, &device, NULL) !=
          CL_SUCCESS ||
      device != info->id)
    return NULL;
  return clCreateContext (properties, 1, &device, NULL, NULL, NULL);
}

static gpointer
open_in_thread (gpointer gl, GError **error)
{
  const gchar *choice = g_getenv ("GOCL_DEVICE");
  g_autoptr (GPtrArray) all = gocl_device_list_new (error);
  g_autoptr (GPtrArray) chosen =
      all != NULL ? gocl_device_list_choose (all, CL_DEVICE_TYPE_DEFAULT, -1, error) : NULL;
  GPtrArray *candidates = choice != NULL && *choice != '\0' ? chosen : all;

  if (chosen == NULL)
    return NULL;

  for (guint i = 0; i < candidates->len; i++)
    {
      cl_context handle = create_shared (gl, candidates->pdata[i]);

      if (handle != NULL)
        {
          g_autoptr (GPtrArray) one = g_ptr_array_new ();

          g_ptr_array_add (one, candidates->pdata[i]);
          return gocl_context_state_new_take (handle, one, error);
        }
    }
  return gocl_context_state_new (chosen, error);
}

static GoclCommand *
new_job (void)
{
  GError *validation_error = NULL;
  GoclGLCurrent gl;

  if (!gocl_gl_get_current (&gl, &validation_error))
    return gocl_command_new_invalid (validation_error);
  return gocl_host_job_new (open_in_thread, g_memdup2 (&gl, sizeof gl), g_free,
                            (GDestroyNotify) gocl_context_state_unref);
}

/**
 * gocl_context_new_for_gl:
 * @cancellable: (nullable): a #GCancellable
 * @callback: (scope async): called when the context is ready
 * @user_data: data for @callback
 *
 * Makes a context for the EGL or GLX context that is current on this thread, which must outlive it.
 *
 * If a driver has `cl_khr_gl_sharing` for that GL context, the new context has its device and
 * shares textures with no copy. Otherwise it is what gocl_context_new() gives for
 * %GOCL_DEVICE_TYPE_DEFAULT, and textures are copied.
 */
void
gocl_context_new_for_gl (GCancellable *cancellable,
                         GAsyncReadyCallback callback,
                         gpointer user_data)
{
  g_autoptr (GoclCommand) job = new_job ();

  gocl_command_run_async (job, NULL, gocl_context_new_for_gl, cancellable, callback, user_data);
}

/**
 * gocl_context_new_for_gl_finish:
 * @result: the result given to the callback
 * @error: return location for an error
 *
 * Finishes gocl_context_new_for_gl().
 *
 * Returns: (transfer full): the context, or %NULL on error
 */
GoclContext *
gocl_context_new_for_gl_finish (GAsyncResult *result, GError **error)
{
  GoclCommand *job = gocl_command_finish (NULL, gocl_context_new_for_gl, result, error);

  return job != NULL ? gocl_context_new_for_state (job->result) : NULL;
}

/**
 * gocl_context_new_for_gl_sync:
 * @cancellable: (nullable): a #GCancellable
 * @error: return location for an error
 *
 * The blocking form of gocl_context_new_for_gl().
 *
 * Returns: (transfer full): the context, or %NULL on error
 */
GoclContext *
gocl_context_new_for_gl_sync (GCancellable *cancellable, GError **error)
{
  g_autoptr (GoclCommand) job = new_job ();

  return gocl_command_run_sync (job, cancellable, error) ? gocl_context_new_for_state (job->result)
                                                         : NULL;
}
