/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/resources/gocl-resources-private.h"

#include "gocl/api/core/gocl-context-private.h"
#include "gocl/api/core/gocl-device-list.h"
#include "gocl/api/core/gocl-device-private.h"
#include "gocl/engine/gocl-host-job.h"
#include "gocl/engine/gocl-task.h"
#include "gocl/gocl-enum-types.h"
#include "gocl/gocl-remotes.h"
#include "gocl/source/gocl-source-file.h"

#define MAX_PLATFORM_INDEX 16

G_STATIC_ASSERT ((int) GOCL_RESOURCES_ERROR_CREATE_KERNEL == (int) GOCL_ERROR_CREATE_KERNEL);

/**
 * GoclResources:
 *
 * A context, its queues and a search path in one object, which hands out kernels by file name.
 *
 * It may be used from several threads. Equal requests that are in flight share one build, and a
 * program is used again for as long as its files and options stay the same.
 */

static void initable_iface_init (GInitableIface *iface);
static void async_initable_iface_init (GAsyncInitableIface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (GoclResources,
                               gocl_resources,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_INITABLE, initable_iface_init)
                                   G_IMPLEMENT_INTERFACE (G_TYPE_ASYNC_INITABLE,
                                                          async_initable_iface_init))

enum
{
  PROP_DEVICE_TYPE = 1,
  PROP_PLATFORM_INDEX,
  PROP_REMOTES,
  PROP_USE_CACHE,
  PROP_SEARCH_WORKING_DIRECTORY,
  N_PROPS
};

static void
drop_context (GoclResources *self)
{
  g_clear_pointer (&self->queues, g_ptr_array_unref);
  g_clear_pointer (&self->devices, g_ptr_array_unref);
  g_clear_object (&self->context);
}

/* A context that nobody has used is simply made again. */
static gboolean
allow_write_locked (GoclResources *self, GParamSpec *pspec)
{
  if (self->is_in_use)
    {
      g_clear_error (&self->late_write);
      return gocl_invalid (&self->late_write,
                           "The property '%s' was set too late, and keeps its value: the devices "
                           "were already in use",
                           pspec->name);
    }
  self->n_writes++;
  drop_context (self);
  return TRUE;
}

static void
set_remotes_locked (GoclResources *self, const gchar *const *remotes, GParamSpec *pspec)
{
  static const gchar *const none[] = { NULL };

  remotes = remotes != NULL ? remotes : none;
  if (g_strv_equal (remotes, (const gchar *const *) self->remotes) ||
      !allow_write_locked (self, pspec))
    return;
  g_strfreev (self->remotes);
  self->remotes = g_strdupv ((gchar **) remotes);
}

static void
gocl_resources_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  GoclResources *self = GOCL_RESOURCES (object);
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  switch (id)
    {
    case PROP_DEVICE_TYPE:
      self->device_type = g_value_get_enum (value);
      break;
    case PROP_PLATFORM_INDEX:
      if (g_value_get_int (value) != self->platform_index && allow_write_locked (self, pspec))
        self->platform_index = g_value_get_int (value);
      break;
    case PROP_REMOTES:
      set_remotes_locked (self, g_value_get_boxed (value), pspec);
      break;
    case PROP_USE_CACHE:
      g_atomic_int_set (&self->use_cache, g_value_get_boolean (value));
      break;
    case PROP_SEARCH_WORKING_DIRECTORY:
      self->search_working_directory = g_value_get_boolean (value);
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
    }
}

static void
gocl_resources_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  GoclResources *self = GOCL_RESOURCES (object);
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  if (id == PROP_DEVICE_TYPE)
    g_value_set_enum (value, self->device_type);
  else if (id == PROP_PLATFORM_INDEX)
    g_value_set_int (value, self->platform_index);
  else if (id == PROP_REMOTES)
    g_value_set_boxed (value, self->remotes);
  else if (id == PROP_USE_CACHE)
    g_value_set_boolean (value, g_atomic_int_get (&self->use_cache));
  else if (id == PROP_SEARCH_WORKING_DIRECTORY)
    g_value_set_boolean (value, self->search_working_directory);
  else
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
}

static void
gocl_resources_finalize (GObject *object)
{
  GoclResources *self = GOCL_RESOURCES (object);

  g_hash_table_unref (self->kernels);
  g_queue_clear_full (&self->shared, gocl_resources_free_shared);
  g_ptr_array_unref (self->paths);
  drop_context (self);
  g_clear_error (&self->late_write);
  g_strfreev (self->remotes);
  g_mutex_clear (&self->mutex);
  g_mutex_clear (&self->open_mutex);
  G_OBJECT_CLASS (gocl_resources_parent_class)->finalize (object);
}

static void
gocl_resources_class_init (GoclResourcesClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  const GParamFlags flags = G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS;
  static GParamSpec *properties[N_PROPS];

  object_class->get_property = gocl_resources_get_property;
  object_class->set_property = gocl_resources_set_property;
  object_class->finalize = gocl_resources_finalize;

  /**
   * GoclResources:device-type:
   *
   * Which devices to use.
   */
  properties[PROP_DEVICE_TYPE] =
      g_param_spec_enum ("device-type", NULL, NULL, GOCL_TYPE_DEVICE_TYPE, GOCL_DEVICE_TYPE_DEFAULT,
                         flags | G_PARAM_CONSTRUCT_ONLY);

  /**
   * GoclResources:platform-index:
   *
   * The OpenCL platform to take devices from, or -1 for any.
   *
   * A write takes effect until a kernel, the context, a device or a queue has been asked for; the
   * first such call then starts the driver anew. A later write changes nothing, and the next call
   * that can fail does so with %GOCL_ERROR_INVALID_ARGUMENT.
   */
  properties[PROP_PLATFORM_INDEX] =
      g_param_spec_int ("platform-index", NULL, NULL, -1, MAX_PLATFORM_INDEX, -1, flags);

  /**
   * GoclResources:remotes:
   *
   * Addresses of remote nodes, as for [func@Gocl.remotes_set]. With any, PoCL's platform is used.
   *
   * Nodes must be known before the process first lists devices, so give them at construction. A
   * write that comes too late is reported by the next call that can fail.
   */
  properties[PROP_REMOTES] = g_param_spec_boxed ("remotes", NULL, NULL, G_TYPE_STRV, flags);

  /**
   * GoclResources:use-cache:
   *
   * The [property@Gocl.Program:use-cache] of the programs that are built from now on.
   */
  properties[PROP_USE_CACHE] = g_param_spec_boolean ("use-cache", NULL, NULL, TRUE, flags);

  /**
   * GoclResources:search-working-directory:
   *
   * Whether kernel files and headers are sought in the working directory, ahead of the folders of
   * [method@Gocl.Resources.add_path]. An application that brings its own kernels should turn this
   * off, so that a stray file of the same name cannot replace one.
   *
   * Since: 1.1
   */
  properties[PROP_SEARCH_WORKING_DIRECTORY] =
      g_param_spec_boolean ("search-working-directory", NULL, NULL, TRUE, flags);

  g_object_class_install_properties (object_class, N_PROPS, properties);
}

static void
gocl_resources_init (GoclResources *self)
{
  g_mutex_init (&self->open_mutex);
  g_mutex_init (&self->mutex);
  self->use_cache = TRUE;
  self->search_working_directory = TRUE;
  self->platform_index = -1;
  self->remotes = g_new0 (gchar *, 1);
  self->paths = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  self->kernels = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_object_unref);
}

static void
install_context (GoclResources *self, GoclContextState *state)
{
  self->context = gocl_context_new_for_state (state);
  self->devices = g_ptr_array_new_with_free_func (g_object_unref);
  self->queues = g_ptr_array_new_with_free_func (g_object_unref);
  for (guint i = 0; i < state->n_devices; i++)
    {
      g_ptr_array_add (self->devices,
                       gocl_device_new_for_state (self->context, &state->devices[i]));
      g_ptr_array_add (self->queues, gocl_device_get_default_queue (self->devices->pdata[i]));
    }
}

static GoclContextState *
open_state (GoclDeviceType type, gint platform_index, gchar **remotes, GError **error)
{
  if (remotes[0] == NULL)
    return gocl_context_open_state (
        type, platform_index < 0 ? GOCL_PLATFORM_PREFER_REMOTES : platform_index, error);
  if (!gocl_remotes_set ((const gchar *const *) remotes, error))
    return NULL;
  return gocl_context_open_state (type, GOCL_PLATFORM_OF_REMOTES, error);
}

GoclContext *
gocl_resources_open (GoclResources *self, GError **error)
{
  g_autoptr (GMutexLocker) open_locker = g_mutex_locker_new (&self->open_mutex);
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  while (self->context == NULL)
    {
      g_auto (GStrv) remotes = g_strdupv (self->remotes);
      g_autoptr (GoclContextState) state = NULL;
      gint platform_index = self->platform_index;
      guint n_writes = self->n_writes;

      g_mutex_unlock (&self->mutex);
      state = open_state (self->device_type, platform_index, remotes, error);
      g_mutex_lock (&self->mutex);

      /* The application may now correct the properties. */
      if (state == NULL)
        {
          self->is_in_use = FALSE;
          return NULL;
        }
      if (n_writes == self->n_writes)
        install_context (self, state);
    }
  return g_object_ref (self->context);
}

gboolean
gocl_resources_begin (GoclResources *self, gboolean needs_context, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  self->is_in_use |= needs_context;
  if (self->late_write == NULL)
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&self->late_write));
  return FALSE;
}

static gpointer
open_in_thread (gpointer self, GError **error)
{
  g_autoptr (GoclContext) context = gocl_resources_open (self, error);

  return context != NULL ? g_object_ref (self) : NULL;
}

/* Its result is @self. */
static GoclCommand *
new_open_job (GoclResources *self)
{
  return gocl_host_job_new (open_in_thread, g_object_ref (self), g_object_unref, g_object_unref);
}

static gboolean
initable_init (GInitable *initable, GCancellable *cancellable, GError **error)
{
  g_autoptr (GoclCommand) job = new_open_job (GOCL_RESOURCES (initable));

  return gocl_command_run_sync (job, cancellable, error);
}

static void
initable_iface_init (GInitableIface *iface)
{
  iface->init = initable_init;
}

static void
init_async (GAsyncInitable *initable,
            int priority G_GNUC_UNUSED,
            GCancellable *cancellable,
            GAsyncReadyCallback callback,
            gpointer user_data)
{
  g_autoptr (GoclCommand) job = new_open_job (GOCL_RESOURCES (initable));

  gocl_command_run_async (job, initable, init_async, cancellable, callback, user_data);
}

static gboolean
init_finish (GAsyncInitable *initable, GAsyncResult *result, GError **error)
{
  return gocl_command_finish (initable, init_async, result, error) != NULL;
}

static void
async_initable_iface_init (GAsyncInitableIface *iface)
{
  iface->init_async = init_async;
  iface->init_finish = init_finish;
}

/**
 * gocl_resources_new:
 * @error: return location for an error
 *
 * Makes resources over the default devices. It waits for the driver to start. To set properties,
 * use g_initable_new().
 *
 * Returns: (transfer full): the resources, or %NULL on error
 */
GoclResources *
gocl_resources_new (GError **error)
{
  return g_initable_new (GOCL_TYPE_RESOURCES, NULL, error, NULL);
}

/**
 * gocl_resources_new_async:
 * @device_type: which devices to use
 * @cancellable: (nullable): a #GCancellable
 * @callback: (scope async): called when the resources are ready
 * @user_data: data for @callback
 *
 * Like gocl_resources_new(), on another thread. To set other properties, use
 * g_async_initable_new_async().
 */
void
gocl_resources_new_async (GoclDeviceType device_type,
                          GCancellable *cancellable,
                          GAsyncReadyCallback callback,
                          gpointer user_data)
{
  g_autoptr (GoclResources) self = g_object_new (GOCL_TYPE_RESOURCES, NULL);
  g_autoptr (GoclCommand) job = new_open_job (self);

  /* As a property, a wrong value would be a warning and not an error. */
  self->device_type = device_type;
  gocl_command_run_async (job, NULL, gocl_resources_new_async, cancellable, callback, user_data);
}

/**
 * gocl_resources_new_finish:
 * @result: the result given to the callback
 * @error: return location for an error
 *
 * Finishes gocl_resources_new_async().
 *
 * Returns: (transfer full): the resources, or %NULL on error
 */
GoclResources *
gocl_resources_new_finish (GAsyncResult *result, GError **error)
{
  GoclCommand *job = gocl_command_finish (NULL, gocl_resources_new_async, result, error);

  return job != NULL ? g_steal_pointer (&job->result) : NULL;
}

/**
 * gocl_resources_add_path:
 * @self: the resources
 * @path: (type filename): a folder, as a path or a `resource://` URI
 *
 * Adds a folder in which files and headers are sought: after the working directory and the folders
 * added before, and ahead of `GOCL_KERNEL_PATH` and `$datadir/gocl`. A relative path is taken from
 * the working directory of this moment.
 *
 * See also [property@Gocl.Resources:search-working-directory].
 */
void
gocl_resources_add_path (GoclResources *self, const gchar *path)
{
  g_autoptr (GMutexLocker) locker = NULL;
  g_autofree gchar *absolute = NULL;

  g_return_if_fail (GOCL_IS_RESOURCES (self));
  g_return_if_fail (path != NULL);

  absolute = gocl_source_make_absolute (NULL, path);
  locker = g_mutex_locker_new (&self->mutex);
  if (!g_ptr_array_find_with_equal_func (self->paths, absolute, g_str_equal, NULL))
    g_ptr_array_add (self->paths, g_steal_pointer (&absolute));
}

/* After it has succeeded, the context, the devices and the queues are fixed. */
static gboolean
use_context (GoclResources *self)
{
  gboolean is_open;

  g_return_val_if_fail (GOCL_IS_RESOURCES (self), FALSE);

  g_mutex_lock (&self->mutex);
  self->is_in_use = TRUE;
  is_open = self->context != NULL;
  g_mutex_unlock (&self->mutex);
  return is_open || initable_init (G_INITABLE (self), NULL, NULL);
}

/**
 * gocl_resources_get_context:
 * @self: the resources
 *
 * Gets the context that all kernels are built in.
 *
 * Resources that were not initialized, as with GJS's `new`, start the driver in the first call that
 * needs it. If that fails, this is %NULL, the lists are empty, and getting a kernel tells why.
 *
 * Returns: (transfer none) (nullable): the context
 */
GoclContext *
gocl_resources_get_context (GoclResources *self)
{
  return use_context (self) ? self->context : NULL;
}

typedef enum
{
  LOCAL = 1 << 0,
  REMOTE = 1 << 1,
} Locality;

/* @items has one for each device. */
static GList *
list_items (GoclResources *self, GPtrArray *items, Locality locality)
{
  GoclContextState *state = gocl_context_get_state (self->context, NULL);
  GList *list = NULL;

  for (guint i = items->len; i-- > 0;)
    if (locality & (state->devices[i].info->address != NULL ? REMOTE : LOCAL))
      list = g_list_prepend (list, items->pdata[i]);
  return list;
}

/**
 * gocl_resources_get_devices:
 * @self: the resources
 *
 * Lists the context's devices.
 *
 * Returns: (transfer container) (element-type GoclDevice): the devices
 */
GList *
gocl_resources_get_devices (GoclResources *self)
{
  return use_context (self) ? list_items (self, self->devices, LOCAL | REMOTE) : NULL;
}

/**
 * gocl_resources_get_cmd_queues:
 * @self: the resources
 *
 * Lists the default queue of each device, in the order of gocl_resources_get_devices().
 *
 * Returns: (transfer container) (element-type GoclQueue): the queues
 */
GList *
gocl_resources_get_cmd_queues (GoclResources *self)
{
  return use_context (self) ? list_items (self, self->queues, LOCAL | REMOTE) : NULL;
}

/**
 * gocl_resources_get_gpu_nodes:
 * @self: the resources
 *
 * Lists the context's devices that are in this machine, of whatever type.
 *
 * Returns: (transfer container) (element-type GoclDevice): the devices
 */
GList *
gocl_resources_get_gpu_nodes (GoclResources *self)
{
  return use_context (self) ? list_items (self, self->devices, LOCAL) : NULL;
}

/**
 * gocl_resources_get_remote_nodes:
 * @self: the resources
 *
 * Lists the context's devices that are behind [property@Gocl.Resources:remotes] or `GOCL_REMOTES`.
 *
 * Returns: (transfer container) (element-type GoclDevice): the devices
 */
GList *
gocl_resources_get_remote_nodes (GoclResources *self)
{
  return use_context (self) ? list_items (self, self->devices, REMOTE) : NULL;
}

/**
 * gocl_resources_clerr:
 * @error: an OpenCL code
 *
 * Names an OpenCL code.
 *
 * Returns: static text, such as "CL_INVALID_VALUE"
 */
const gchar *
gocl_resources_clerr (int error)
{
  return gocl_cl_error_name (error);
}

/**
 * gocl_resources_check_status: (skip)
 * @status: an OpenCL code
 * @where: a place in the caller's source
 * @error: return location for an error
 *
 * What GOCL_RESOURCES_CHECK_AND_SET() calls.
 *
 * Returns: whether @status is `CL_SUCCESS`
 */
gboolean
gocl_resources_check_status (int status, const gchar *where, GError **error)
{
  return status == CL_SUCCESS || gocl_fail (error, GOCL_ERROR_GENERAL, "%s: OpenCL error: %s",
                                            where, gocl_cl_error_name (status));
}

/**
 * gocl_resources_error_quark:
 *
 * Gets %GOCL_RESOURCES_ERROR.
 *
 * Returns: the same domain as %GOCL_ERROR
 */
GQuark
gocl_resources_error_quark (void)
{
  return GOCL_ERROR;
}
