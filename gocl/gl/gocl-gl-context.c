/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Contexts that share textures with GL. Opening one has three steps:
 *
 * 1. A job lists the devices, which starts the drivers.
 * 2. The GL context's own thread asks the drivers which device has that context. Intel's GPU driver
 *    calls GL to answer, and crashes on any other thread.
 * 3. A job creates the OpenCL context. */

#include "gocl/gocl-gl.h"

#include "gocl/api/core/gocl-context-private.h"
#include "gocl/api/core/gocl-device-list.h"
#include "gocl/engine/gocl-host-job.h"
#include "gocl/engine/gocl-scheduler.h"
#include "gocl/engine/gocl-task.h"
#include "gocl/gl/gocl-gl-current.h"

#include <CL/cl_gl.h>

#define N_PROPERTIES 7

/* Refcounted. The steps run one after the other, and each fills in fields for the next. */
typedef struct
{
  GoclGLCurrent gl;
  GThread *thread;

  GError *error;          /* of listing the devices */
  GPtrArray *defaults;    /* the devices to use if none shares */
  GPtrArray *candidates;  /* the devices that have cl_khr_gl_sharing */
  GoclDeviceInfo *sharer; /* one of the candidates, or NULL */
} Opening;

static void
clear_opening (gpointer data)
{
  Opening *self = data;

  g_clear_pointer (&self->candidates, g_ptr_array_unref);
  g_clear_pointer (&self->defaults, g_ptr_array_unref);
  g_clear_error (&self->error);
  g_clear_pointer (&self->thread, g_thread_unref);
}

static void
unref_opening (gpointer self)
{
  g_atomic_rc_box_release_full (self, clear_opening);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Opening, unref_opening)

static Opening *
new_opening (GError **error)
{
  g_autoptr (Opening) self = g_atomic_rc_box_new0 (Opening);

  self->thread = g_thread_ref (g_thread_self ());
  self->candidates = g_ptr_array_new_with_free_func ((GDestroyNotify) gocl_device_info_unref);
  return gocl_gl_get_current (&self->gl, error) ? g_steal_pointer (&self) : NULL;
}

static void
get_properties (Opening *self, GoclDeviceInfo *info, cl_context_properties properties[N_PROPERTIES])
{
  properties[0] = CL_CONTEXT_PLATFORM;
  properties[1] = (cl_context_properties) info->platform;
  properties[2] = CL_GL_CONTEXT_KHR;
  properties[3] = (cl_context_properties) self->gl.context;
  properties[4] = self->gl.is_glx ? CL_GLX_DISPLAY_KHR : CL_EGL_DISPLAY_KHR;
  properties[5] = (cl_context_properties) self->gl.display;
  properties[6] = 0;
}

/* The last step reports any error, so that the caller gets it unquoted. */
static gpointer
list_in_thread (gpointer data, GError **error G_GNUC_UNUSED)
{
  Opening *self = data;
  const gchar *choice = g_getenv ("GOCL_DEVICE");
  g_autoptr (GPtrArray) all = gocl_device_list_new (&self->error);
  GPtrArray *allowed;

  if (all != NULL)
    self->defaults = gocl_device_list_choose (all, CL_DEVICE_TYPE_DEFAULT, -1, &self->error);
  allowed = choice != NULL && *choice != '\0' ? self->defaults : all;
  for (guint i = 0; self->defaults != NULL && i < allowed->len; i++)
    if (gocl_device_info_has_extension (allowed->pdata[i], "cl_khr_gl_sharing"))
      g_ptr_array_add (self->candidates, gocl_device_info_ref (allowed->pdata[i]));
  return g_atomic_rc_box_acquire (self);
}

static void
ask_drivers (gpointer data)
{
  Opening *self = data;

  for (guint i = 0; i < self->candidates->len && self->sharer == NULL; i++)
    {
      GoclDeviceInfo *info = self->candidates->pdata[i];
      clGetGLContextInfoKHR_fn ask =
          clGetExtensionFunctionAddressForPlatform (info->platform, "clGetGLContextInfoKHR");
      cl_context_properties properties[N_PROPERTIES];
      cl_device_id device = NULL;

      get_properties (self, info, properties);
      if (ask != NULL &&
          ask (properties, CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR, sizeof device, &device, NULL) ==
              CL_SUCCESS &&
          device == info->id)
        self->sharer = info;
    }
}

/* The global default main context may be run by another thread than the one that has GL. */
static void
find_sharer (Opening *self)
{
  if (self->candidates->len > 0 &&
      (self->thread != g_thread_self () || !gocl_gl_call_in_context (&self->gl, ask_drivers, self)))
    g_debug ("No driver is asked to share textures, because the GL context cannot be made current");
}

static gpointer
create_in_thread (gpointer data, GError **error)
{
  Opening *self = data;
  cl_context_properties properties[N_PROPERTIES];
  g_autoptr (GPtrArray) one = g_ptr_array_new ();
  cl_context handle = NULL;

  if (self->error != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&self->error));
      return NULL;
    }
  if (self->sharer != NULL)
    {
      get_properties (self, self->sharer, properties);
      handle = clCreateContext (properties, 1, &self->sharer->id, NULL, NULL, NULL);
    }
  if (handle == NULL)
    return gocl_context_state_new (self->defaults, error);
  g_ptr_array_add (one, self->sharer);
  return gocl_context_state_new_take (handle, one, error);
}

static GoclCommand *
new_list_job (Opening *self)
{
  return gocl_host_job_new (list_in_thread, g_atomic_rc_box_acquire (self), unref_opening,
                            unref_opening);
}

static GoclCommand *
new_create_job (Opening *self)
{
  return gocl_host_job_new (create_in_thread, g_atomic_rc_box_acquire (self), unref_opening,
                            (GDestroyNotify) gocl_context_state_unref);
}

/* @data is the user event that the last step waits for. */
static void
on_listed (GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer data)
{
  g_autoptr (GoclCommand) asked = data;
  GError *error = NULL;
  GoclCommand *listed = gocl_command_finish (NULL, on_listed, result, &error);

  if (listed != NULL)
    find_sharer (listed->result);
  gocl_scheduler_complete (asked, error);
}

/* Starts the first step, and returns the job of the last. */
static GoclCommand *
start (GCancellable *cancellable)
{
  GError *validation_error = NULL;
  g_autoptr (Opening) self = new_opening (&validation_error);
  g_autoptr (GoclCommand) list = NULL;
  GoclCommand *create;

  if (self == NULL)
    return gocl_command_new_invalid (validation_error);
  list = new_list_job (self);
  create = new_create_job (self);
  create->prerequisite = gocl_scheduler_new_user_event ();
  gocl_command_run_async (list, NULL, on_listed, cancellable, on_listed,
                          gocl_command_ref (create->prerequisite));
  return create;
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
 *
 * Some drivers call GL when they are asked, so Gocl asks them on this thread, from its main context.
 * It makes an EGL context current for that moment if need be. With GLX, keep a context current
 * until @callback, or textures are copied.
 */
void
gocl_context_new_for_gl (GCancellable *cancellable,
                         GAsyncReadyCallback callback,
                         gpointer user_data)
{
  g_autoptr (GoclCommand) job = start (cancellable);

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
  g_autoptr (Opening) self = new_opening (error);
  g_autoptr (GoclCommand) list = self != NULL ? new_list_job (self) : NULL;
  g_autoptr (GoclCommand) create = NULL;

  if (list == NULL || !gocl_command_run_sync (list, cancellable, error))
    return NULL;
  find_sharer (self);
  create = new_create_job (self);
  if (!gocl_command_run_sync (create, cancellable, error))
    return NULL;
  return gocl_context_new_for_state (create->result);
}
