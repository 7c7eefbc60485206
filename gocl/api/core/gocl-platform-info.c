/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/gocl-platform-info.h"

#include "gocl/api/core/gocl-device-list.h"
#include "gocl/driver/gocl-device-query.h"
#include "gocl/engine/gocl-host-job.h"
#include "gocl/engine/gocl-task.h"

#include <CL/cl_ext.h>

/**
 * GoclPlatformInfo:
 *
 * An installed OpenCL driver and its devices: a plain value that never changes.
 */
struct _GoclPlatformInfo
{
  gchar *name;
  gchar *vendor;
  gchar *version;
  GPtrArray *devices;
};

G_DEFINE_BOXED_TYPE (GoclPlatformInfo,
                     gocl_platform_info,
                     gocl_platform_info_ref,
                     gocl_platform_info_unref)

static void
clear_platform (gpointer data)
{
  GoclPlatformInfo *self = data;

  g_free (self->name);
  g_free (self->vendor);
  g_free (self->version);
  g_ptr_array_unref (self->devices);
}

/**
 * gocl_platform_info_ref:
 * @self: a platform's description
 *
 * Adds a reference.
 *
 * Returns: (transfer full): @self
 */
GoclPlatformInfo *
gocl_platform_info_ref (GoclPlatformInfo *self)
{
  return g_atomic_rc_box_acquire (self);
}

/**
 * gocl_platform_info_unref:
 * @self: (transfer full): a platform's description
 *
 * Drops a reference.
 */
void
gocl_platform_info_unref (GoclPlatformInfo *self)
{
  g_atomic_rc_box_release_full (self, clear_platform);
}

/**
 * gocl_platform_info_get_name:
 * @self: a platform's description
 *
 * Gets the platform's name.
 *
 * Returns: the name
 */
const gchar *
gocl_platform_info_get_name (GoclPlatformInfo *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return self->name;
}

/**
 * gocl_platform_info_get_vendor:
 * @self: a platform's description
 *
 * Gets the platform's maker.
 *
 * Returns: its name
 */
const gchar *
gocl_platform_info_get_vendor (GoclPlatformInfo *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return self->vendor;
}

/**
 * gocl_platform_info_get_version:
 * @self: a platform's description
 *
 * Gets the OpenCL version.
 *
 * Returns: text such as "OpenCL 3.0 CUDA"
 */
const gchar *
gocl_platform_info_get_version (GoclPlatformInfo *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return self->version;
}

/**
 * gocl_platform_info_get_devices:
 * @self: a platform's description
 *
 * Gets the platform's devices. There may be none.
 *
 * Returns: (transfer none) (element-type GoclDeviceInfo): the devices
 */
GPtrArray *
gocl_platform_info_get_devices (GoclPlatformInfo *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return self->devices;
}

static gpointer
list_devices_in_thread (gpointer data G_GNUC_UNUSED, GError **error)
{
  GPtrArray *all = gocl_device_list_new (error);
  g_autoptr (GPtrArray) chosen =
      all != NULL ? gocl_device_list_choose (all, CL_DEVICE_TYPE_DEFAULT, -1, NULL) : NULL;

  if (chosen != NULL)
    ((GoclDeviceInfo *) chosen->pdata[0])->is_default = TRUE;
  return all;
}

/* One broken driver must not hide the others. */
static gchar *
ask (cl_platform_id id, cl_platform_info name)
{
  gchar *text = gocl_cl_query_text (GOCL_QUERY_PLATFORM, id, NULL, name, NULL);

  return text != NULL ? text : g_strdup ("");
}

static GoclPlatformInfo *
describe (cl_platform_id id, guint index, GPtrArray *devices)
{
  GoclPlatformInfo *self = g_atomic_rc_box_new (GoclPlatformInfo);

  self->name = ask (id, CL_PLATFORM_NAME);
  self->vendor = ask (id, CL_PLATFORM_VENDOR);
  self->version = ask (id, CL_PLATFORM_VERSION);
  self->devices = g_ptr_array_new_with_free_func ((GDestroyNotify) gocl_device_info_unref);
  for (guint i = 0; devices != NULL && i < devices->len; i++)
    if (((GoclDeviceInfo *) devices->pdata[i])->platform_index == index)
      g_ptr_array_add (self->devices, gocl_device_info_ref (devices->pdata[i]));
  return self;
}

static gpointer
list_platforms_in_thread (gpointer data, GError **error)
{
  /* The devices come first, since that starts the drivers in a safe way. */
  g_autoptr (GPtrArray) devices = list_devices_in_thread (data, NULL);
  g_autofree cl_platform_id *ids = NULL;
  GPtrArray *platforms;
  cl_uint n = 0;
  cl_int status = clGetPlatformIDs (0, NULL, &n);

  ids = g_new0 (cl_platform_id, n);
  if (status == CL_SUCCESS && n > 0)
    status = clGetPlatformIDs (n, ids, NULL);
  if (status != CL_PLATFORM_NOT_FOUND_KHR &&
      !gocl_cl_check (status, error, "list the OpenCL platforms"))
    return NULL;

  platforms = g_ptr_array_new_with_free_func ((GDestroyNotify) gocl_platform_info_unref);
  for (guint i = 0; i < n; i++)
    g_ptr_array_add (platforms, describe (ids[i], i, devices));
  return platforms;
}

static GoclCommand *
new_job (GoclHostJobFunc func)
{
  return gocl_host_job_new (func, NULL, NULL, (GDestroyNotify) g_ptr_array_unref);
}

/**
 * gocl_list_devices:
 * @cancellable: (nullable): a #GCancellable
 * @callback: (scope async): called when the list is ready
 * @user_data: data for @callback
 *
 * Lists the devices of all platforms, in the order that `GOCL_DEVICE` counts. If there is none, the
 * error is %GOCL_ERROR_NO_DEVICE and says what to install.
 */
void
gocl_list_devices (GCancellable *cancellable, GAsyncReadyCallback callback, gpointer user_data)
{
  g_autoptr (GoclCommand) job = new_job (list_devices_in_thread);

  gocl_command_run_async (job, NULL, gocl_list_devices, cancellable, callback, user_data);
}

/**
 * gocl_list_devices_finish:
 * @result: the result given to the callback
 * @error: return location for an error
 *
 * Finishes gocl_list_devices().
 *
 * Returns: (transfer container) (element-type GoclDeviceInfo): the devices, or %NULL on error
 */
GPtrArray *
gocl_list_devices_finish (GAsyncResult *result, GError **error)
{
  GoclCommand *job = gocl_command_finish (NULL, gocl_list_devices, result, error);

  return job != NULL ? g_steal_pointer (&job->result) : NULL;
}

/**
 * gocl_list_devices_sync:
 * @cancellable: (nullable): a #GCancellable
 * @error: return location for an error
 *
 * The blocking form of gocl_list_devices().
 *
 * Returns: (transfer container) (element-type GoclDeviceInfo): the devices, or %NULL on error
 */
GPtrArray *
gocl_list_devices_sync (GCancellable *cancellable, GError **error)
{
  g_autoptr (GoclCommand) job = new_job (list_devices_in_thread);

  return gocl_command_run_sync (job, cancellable, error) ? g_steal_pointer (&job->result) : NULL;
}

/**
 * gocl_list_platforms:
 * @cancellable: (nullable): a #GCancellable
 * @callback: (scope async): called when the list is ready
 * @user_data: data for @callback
 *
 * Lists all platforms, those without devices too. The list is empty if no driver is installed.
 */
void
gocl_list_platforms (GCancellable *cancellable, GAsyncReadyCallback callback, gpointer user_data)
{
  g_autoptr (GoclCommand) job = new_job (list_platforms_in_thread);

  gocl_command_run_async (job, NULL, gocl_list_platforms, cancellable, callback, user_data);
}

/**
 * gocl_list_platforms_finish:
 * @result: the result given to the callback
 * @error: return location for an error
 *
 * Finishes gocl_list_platforms().
 *
 * Returns: (transfer container) (element-type GoclPlatformInfo): the platforms, or %NULL on error
 */
GPtrArray *
gocl_list_platforms_finish (GAsyncResult *result, GError **error)
{
  GoclCommand *job = gocl_command_finish (NULL, gocl_list_platforms, result, error);

  return job != NULL ? g_steal_pointer (&job->result) : NULL;
}

/**
 * gocl_list_platforms_sync:
 * @cancellable: (nullable): a #GCancellable
 * @error: return location for an error
 *
 * The blocking form of gocl_list_platforms().
 *
 * Returns: (transfer container) (element-type GoclPlatformInfo): the platforms, or %NULL on error
 */
GPtrArray *
gocl_list_platforms_sync (GCancellable *cancellable, GError **error)
{
  g_autoptr (GoclCommand) job = new_job (list_platforms_in_thread);

  return gocl_command_run_sync (job, cancellable, error) ? g_steal_pointer (&job->result) : NULL;
}
