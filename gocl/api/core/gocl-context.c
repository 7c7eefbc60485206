/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/api/core/gocl-context-private.h"

#include "gocl/api/core/gocl-device-list.h"
#include "gocl/api/core/gocl-device-private.h"
#include "gocl/api/core/gocl-error-private.h"
#include "gocl/engine/gocl-host-job.h"
#include "gocl/engine/gocl-task.h"

/**
 * GoclContext:
 *
 * Devices of one OpenCL platform, which share buffers and programs.
 *
 * It is where every application starts: see [func@Gocl.Context.new]. Like all of Gocl's objects,
 * it may be used and dropped on any thread.
 */
struct _GoclContext
{
  GObject parent_instance;
  GoclContextState *state;
};

G_DEFINE_FINAL_TYPE (GoclContext, gocl_context, G_TYPE_OBJECT)

enum
{
  PROP_CHECKED = 1,
  N_PROPS
};

static GParamSpec *properties[N_PROPS];

static void
gocl_context_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  if (id == PROP_CHECKED)
    g_value_set_boolean (value, gocl_context_get_checked (GOCL_CONTEXT (object)));
  else
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
}

static void
gocl_context_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  if (id == PROP_CHECKED)
    gocl_context_set_checked (GOCL_CONTEXT (object), g_value_get_boolean (value));
  else
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
}

static void
gocl_context_finalize (GObject *object)
{
  g_clear_pointer (&GOCL_CONTEXT (object)->state, gocl_context_state_unref);
  G_OBJECT_CLASS (gocl_context_parent_class)->finalize (object);
}

static void
gocl_context_class_init (GoclContextClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = gocl_context_get_property;
  object_class->set_property = gocl_context_set_property;
  object_class->finalize = gocl_context_finalize;

  /**
   * GoclContext:checked:
   *
   * Whether a launch that writes outside a buffer fails with %GOCL_ERROR_OUT_OF_BOUNDS. It starts as
   * %TRUE if the environment has `GOCL_CHECK=1`. See [Checked mode](checking.html).
   *
   * Since: 1.1
   */
  properties[PROP_CHECKED] =
      g_param_spec_boolean ("checked", NULL, NULL, FALSE,
                            G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY | G_PARAM_STATIC_STRINGS);

  g_object_class_install_properties (object_class, N_PROPS, properties);
}

static void
gocl_context_init (GoclContext *self G_GNUC_UNUSED)
{
}

GoclContext *
gocl_context_new_for_state (GoclContextState *state)
{
  GoclContext *self = g_object_new (GOCL_TYPE_CONTEXT, NULL);

  self->state = gocl_context_state_ref (state);
  for (guint i = 0; i < state->n_devices; i++)
    {
      const GoclDeviceInfo *info = state->devices[i].info;

      g_debug ("Device %u of a new context is %s, on %s, driver %s", i,
               gocl_device_info_get_location (info), info->platform_name, info->driver_version);
    }
  return self;
}

GoclContextState *
gocl_context_get_state (GoclContext *self, GError **error)
{
  if (self->state == NULL)
    gocl_error_not_constructed (self, "gocl_context_new", error);
  return self->state;
}

GoclContextState *
gocl_context_open_state (GoclDeviceType device_type, gint platform_index, GError **error)
{
  static const cl_device_type types[] = {
    [GOCL_DEVICE_TYPE_DEFAULT] = CL_DEVICE_TYPE_DEFAULT,
    [GOCL_DEVICE_TYPE_CPU] = CL_DEVICE_TYPE_CPU,
    [GOCL_DEVICE_TYPE_GPU] = CL_DEVICE_TYPE_GPU,
    [GOCL_DEVICE_TYPE_ACCELERATOR] = CL_DEVICE_TYPE_ACCELERATOR,
    [GOCL_DEVICE_TYPE_ALL] = CL_DEVICE_TYPE_ALL,
  };
  g_autoptr (GPtrArray) all = NULL;
  g_autoptr (GPtrArray) chosen = NULL;

  if ((guint) device_type >= G_N_ELEMENTS (types))
    {
      gocl_invalid (error, "%u is not a GoclDeviceType", device_type);
      return NULL;
    }

  all = gocl_device_list_new (error);
  if (all != NULL)
    chosen = gocl_device_list_choose (all, types[device_type], platform_index, error);
  return chosen != NULL ? gocl_context_state_new (chosen, error) : NULL;
}

static gpointer
open_in_thread (gpointer device_type, GError **error)
{
  return gocl_context_open_state (GPOINTER_TO_UINT (device_type), -1, error);
}

static GoclCommand *
new_open_job (GoclDeviceType device_type)
{
  return gocl_host_job_new (open_in_thread, GUINT_TO_POINTER (device_type), NULL,
                            (GDestroyNotify) gocl_context_state_unref);
}

/**
 * gocl_context_new:
 * @device_type: which devices to use
 * @cancellable: (nullable): a #GCancellable
 * @callback: (scope async): called when the context is ready
 * @user_data: data for @callback
 *
 * Makes a context over the devices of @device_type on the first platform that has any. Starting a
 * driver takes hundreds of milliseconds, so this is done on another thread.
 *
 * If there is no such device, the error is %GOCL_ERROR_NO_DEVICE and lists those there are.
 */
void
gocl_context_new (GoclDeviceType device_type,
                  GCancellable *cancellable,
                  GAsyncReadyCallback callback,
                  gpointer user_data)
{
  g_autoptr (GoclCommand) job = new_open_job (device_type);

  gocl_command_run_async (job, NULL, gocl_context_new, cancellable, callback, user_data);
}

/**
 * gocl_context_new_finish:
 * @result: the result given to the callback
 * @error: return location for an error
 *
 * Finishes gocl_context_new().
 *
 * Returns: (transfer full): the context, or %NULL on error
 */
GoclContext *
gocl_context_new_finish (GAsyncResult *result, GError **error)
{
  GoclCommand *job = gocl_command_finish (NULL, gocl_context_new, result, error);

  return job != NULL ? gocl_context_new_for_state (job->result) : NULL;
}

/**
 * gocl_context_new_sync:
 * @device_type: which devices to use
 * @cancellable: (nullable): a #GCancellable
 * @error: return location for an error
 *
 * The blocking form of gocl_context_new().
 *
 * Returns: (transfer full): the context, or %NULL on error
 */
GoclContext *
gocl_context_new_sync (GoclDeviceType device_type, GCancellable *cancellable, GError **error)
{
  g_autoptr (GoclCommand) job = new_open_job (device_type);

  return gocl_command_run_sync (job, cancellable, error) ? gocl_context_new_for_state (job->result)
                                                         : NULL;
}

static gpointer
open_chosen_in_thread (gpointer infos, GError **error)
{
  return gocl_context_state_new (infos, error);
}

static gboolean
check_chosen (GoclDeviceInfo **devices, gsize n_devices, GError **error)
{
  if (n_devices == 0)
    return gocl_invalid (error, "A context needs a device at least");

  for (gsize i = 0; i < n_devices; i++)
    {
      if (devices[i] == NULL)
        return gocl_invalid (error, "Item %" G_GSIZE_FORMAT " of the list is not a device", i);
      if (devices[i]->platform != devices[0]->platform)
        return gocl_invalid (error, "A context covers one platform, but %s is on %s and %s on %s",
                             devices[0]->name, devices[0]->platform_name, devices[i]->name,
                             devices[i]->platform_name);
      for (gsize k = 0; k < i; k++)
        if (devices[k]->id == devices[i]->id)
          return gocl_invalid (error, "%s is in the list twice", devices[i]->name);
    }
  return TRUE;
}

static GoclCommand *
new_chosen_job (GoclDeviceInfo **devices, gsize n_devices)
{
  GError *validation_error = NULL;
  GPtrArray *infos;

  if (!check_chosen (devices, n_devices, &validation_error))
    return gocl_command_new_invalid (validation_error);

  infos = g_ptr_array_new_with_free_func ((GDestroyNotify) gocl_device_info_unref);
  for (gsize i = 0; i < n_devices; i++)
    g_ptr_array_add (infos, gocl_device_info_ref (devices[i]));
  return gocl_host_job_new (open_chosen_in_thread, infos, (GDestroyNotify) g_ptr_array_unref,
                            (GDestroyNotify) gocl_context_state_unref);
}

/**
 * gocl_context_new_for_devices:
 * @devices: (array length=n_devices): devices or sub-devices of one platform
 * @n_devices: the length of @devices
 * @cancellable: (nullable): a #GCancellable
 * @callback: (scope async): called when the context is ready
 * @user_data: data for @callback
 *
 * Makes a context over exactly these devices, in this order. See gocl_list_devices().
 */
void
gocl_context_new_for_devices (GoclDeviceInfo **devices,
                              gsize n_devices,
                              GCancellable *cancellable,
                              GAsyncReadyCallback callback,
                              gpointer user_data)
{
  g_autoptr (GoclCommand) job = NULL;

  g_return_if_fail (devices != NULL || n_devices == 0);

  job = new_chosen_job (devices, n_devices);
  gocl_command_run_async (job, NULL, gocl_context_new_for_devices, cancellable, callback,
                          user_data);
}

/**
 * gocl_context_new_for_devices_finish:
 * @result: the result given to the callback
 * @error: return location for an error
 *
 * Finishes gocl_context_new_for_devices().
 *
 * Returns: (transfer full): the context, or %NULL on error
 */
GoclContext *
gocl_context_new_for_devices_finish (GAsyncResult *result, GError **error)
{
  GoclCommand *job = gocl_command_finish (NULL, gocl_context_new_for_devices, result, error);

  return job != NULL ? gocl_context_new_for_state (job->result) : NULL;
}

/**
 * gocl_context_new_for_devices_sync:
 * @devices: (array length=n_devices): devices or sub-devices of one platform
 * @n_devices: the length of @devices
 * @cancellable: (nullable): a #GCancellable
 * @error: return location for an error
 *
 * The blocking form of gocl_context_new_for_devices().
 *
 * Returns: (transfer full): the context, or %NULL on error
 */
GoclContext *
gocl_context_new_for_devices_sync (GoclDeviceInfo **devices,
                                   gsize n_devices,
                                   GCancellable *cancellable,
                                   GError **error)
{
  g_autoptr (GoclCommand) job = NULL;

  g_return_val_if_fail (devices != NULL || n_devices == 0, NULL);

  job = new_chosen_job (devices, n_devices);
  return gocl_command_run_sync (job, cancellable, error) ? gocl_context_new_for_state (job->result)
                                                         : NULL;
}

/**
 * gocl_context_get_num_devices:
 * @self: a context
 *
 * Counts the context's devices.
 *
 * Returns: the number of devices
 */
guint
gocl_context_get_num_devices (GoclContext *self)
{
  g_return_val_if_fail (GOCL_IS_CONTEXT (self), 0);

  return self->state != NULL ? self->state->n_devices : 0;
}

/**
 * gocl_context_get_device_by_index:
 * @self: a context
 * @index: a number below gocl_context_get_num_devices()
 * @error: return location for an error
 *
 * Gets one of the context's devices. Each call gives a new object: compare them with
 * gocl_device_equal().
 *
 * Returns: (transfer full): the device, or %NULL on error
 */
GoclDevice *
gocl_context_get_device_by_index (GoclContext *self, guint index, GError **error)
{
  g_return_val_if_fail (GOCL_IS_CONTEXT (self), NULL);

  if (gocl_context_get_state (self, error) == NULL)
    return NULL;
  if (index >= self->state->n_devices)
    {
      gocl_invalid (error, "There is no device %u: the context has %u", index,
                    self->state->n_devices);
      return NULL;
    }
  return gocl_device_new_for_state (self, &self->state->devices[index]);
}

/**
 * gocl_context_get_context:
 * @self: a context
 *
 * Gets the OpenCL handle, which is valid as long as @self.
 *
 * Returns: (type guint64): the `cl_context`
 */
cl_context
gocl_context_get_context (GoclContext *self)
{
  g_return_val_if_fail (GOCL_IS_CONTEXT (self), NULL);

  return self->state != NULL ? self->state->handle : NULL;
}

/**
 * gocl_context_get_checked:
 * @self: a context
 *
 * Gets [property@Gocl.Context:checked].
 *
 * Returns: whether launches are checked
 *
 * Since: 1.1
 */
gboolean
gocl_context_get_checked (GoclContext *self)
{
  g_return_val_if_fail (GOCL_IS_CONTEXT (self), FALSE);

  return self->state != NULL && g_atomic_int_get (&self->state->is_checked);
}

/**
 * gocl_context_set_checked:
 * @self: a context
 * @checked: whether to check launches
 *
 * Sets [property@Gocl.Context:checked], for the launches that are issued from now on.
 *
 * Since: 1.1
 */
void
gocl_context_set_checked (GoclContext *self, gboolean checked)
{
  g_return_if_fail (GOCL_IS_CONTEXT (self));

  if (self->state != NULL &&
      g_atomic_int_compare_and_exchange (&self->state->is_checked, !checked, !!checked))
    g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_CHECKED]);
}

/**
 * gocl_context_equal:
 * @self: a context
 * @other: another
 *
 * Compares two contexts.
 *
 * Returns: whether both stand for the same context
 */
gboolean
gocl_context_equal (GoclContext *self, GoclContext *other)
{
  g_return_val_if_fail (GOCL_IS_CONTEXT (self), FALSE);
  g_return_val_if_fail (GOCL_IS_CONTEXT (other), FALSE);

  return self->state == other->state;
}
