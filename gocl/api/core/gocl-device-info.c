/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/gocl-device-info.h"

#include "gocl/api/core/gocl-device-private.h"

/**
 * GoclDeviceInfo:
 *
 * What a device reported about itself: a plain value that needs no context and never changes.
 *
 * Get them from [func@Gocl.list_devices], and give the chosen ones to
 * [func@Gocl.Context.new_for_devices].
 */
G_DEFINE_BOXED_TYPE (GoclDeviceInfo, gocl_device_info, gocl_device_info_ref, gocl_device_info_unref)

/**
 * gocl_device_info_ref:
 * @info: a device's description
 *
 * Adds a reference.
 *
 * Returns: (transfer full): @info
 */

/**
 * gocl_device_info_unref:
 * @info: (transfer full): a device's description
 *
 * Drops a reference.
 */

/**
 * gocl_device_info_get_name:
 * @self: a device's description
 *
 * Gets the device's name.
 *
 * Returns: the name
 */
const gchar *
gocl_device_info_get_name (GoclDeviceInfo *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return self->name;
}

/**
 * gocl_device_info_get_vendor:
 * @self: a device's description
 *
 * Gets the device's maker.
 *
 * Returns: its name
 */
const gchar *
gocl_device_info_get_vendor (GoclDeviceInfo *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return self->vendor;
}

/**
 * gocl_device_info_get_version:
 * @self: a device's description
 *
 * Gets the OpenCL version.
 *
 * Returns: text such as "OpenCL 3.0 CUDA"
 */
const gchar *
gocl_device_info_get_version (GoclDeviceInfo *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return self->version;
}

/**
 * gocl_device_info_get_c_version:
 * @self: a device's description
 *
 * Gets the version of the kernel language.
 *
 * Returns: text such as "OpenCL C 1.2"
 */
const gchar *
gocl_device_info_get_c_version (GoclDeviceInfo *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return self->c_version;
}

/**
 * gocl_device_info_get_driver_version:
 * @self: a device's description
 *
 * Gets the driver's own version.
 *
 * Returns: the version
 */
const gchar *
gocl_device_info_get_driver_version (GoclDeviceInfo *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return self->driver_version;
}

/**
 * gocl_device_info_get_platform_name:
 * @self: a device's description
 *
 * Gets the name of the device's platform.
 *
 * Returns: the name
 */
const gchar *
gocl_device_info_get_platform_name (GoclDeviceInfo *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return self->platform_name;
}

/**
 * gocl_device_info_get_platform_index:
 * @self: a device's description
 *
 * Gets the position of the device's platform in gocl_list_platforms().
 *
 * Returns: the index
 */
guint
gocl_device_info_get_platform_index (GoclDeviceInfo *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return self->platform_index;
}

/**
 * gocl_device_info_get_address:
 * @self: a device's description
 *
 * Gets where a remote device is.
 *
 * Returns: (nullable): "host:port/device", or %NULL for a device in this machine
 */
const gchar *
gocl_device_info_get_address (GoclDeviceInfo *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return self->address;
}

/**
 * gocl_device_info_get_device_type:
 * @self: a device's description
 *
 * Gets the kind of device.
 *
 * Returns: CPU, GPU or ACCELERATOR
 */
GoclDeviceType
gocl_device_info_get_device_type (GoclDeviceInfo *self)
{
  g_return_val_if_fail (self != NULL, GOCL_DEVICE_TYPE_DEFAULT);

  if (self->type & CL_DEVICE_TYPE_GPU)
    return GOCL_DEVICE_TYPE_GPU;
  return self->type & CL_DEVICE_TYPE_CPU ? GOCL_DEVICE_TYPE_CPU : GOCL_DEVICE_TYPE_ACCELERATOR;
}

/**
 * gocl_device_info_is_default:
 * @self: a device's description
 *
 * Checks whether this was the first device of %GOCL_DEVICE_TYPE_DEFAULT when it was listed. At most
 * one in a list is: none, if `GOCL_DEVICE` matches no device.
 *
 * Returns: whether it is the default device
 */
gboolean
gocl_device_info_is_default (GoclDeviceInfo *self)
{
  g_return_val_if_fail (self != NULL, FALSE);

  return self->is_default;
}

/**
 * gocl_device_info_get_extensions:
 * @self: a device's description
 *
 * Gets the names of the device's extensions.
 *
 * Returns: (transfer none): the names
 */
const gchar *const *
gocl_device_info_get_extensions (GoclDeviceInfo *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return (const gchar *const *) self->extensions;
}

/**
 * gocl_device_info_get_quirks:
 * @self: a device's description
 *
 * Gets the names of the [quirks](quirks.html) of the device's driver that Gocl works around. They are
 * meant for bug reports, and may change in any release.
 *
 * Returns: (transfer none): the names
 *
 * Since: 1.1
 */
const gchar *const *
gocl_device_info_get_quirks (GoclDeviceInfo *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return (const gchar *const *) self->quirk_names;
}

/**
 * gocl_device_info_has_extension:
 * @self: a device's description
 * @extension: a name such as "cl_khr_fp64"
 *
 * Checks for an extension.
 *
 * Returns: whether the device has it
 */
gboolean
gocl_device_info_has_extension (GoclDeviceInfo *self, const gchar *extension)
{
  g_return_val_if_fail (self != NULL, FALSE);
  g_return_val_if_fail (extension != NULL, FALSE);

  return g_strv_contains (gocl_device_info_get_extensions (self), extension);
}

/**
 * gocl_device_info_shares_host_memory:
 * @self: a device's description
 *
 * Checks where the device's memory is.
 *
 * Returns: whether it works in the host's memory
 */
gboolean
gocl_device_info_shares_host_memory (GoclDeviceInfo *self)
{
  g_return_val_if_fail (self != NULL, FALSE);

  return self->shares_host_memory != CL_FALSE;
}

/**
 * gocl_device_info_supports_images:
 * @self: a device's description
 *
 * Checks for images.
 *
 * Returns: whether the device has them
 */
gboolean
gocl_device_info_supports_images (GoclDeviceInfo *self)
{
  g_return_val_if_fail (self != NULL, FALSE);

  return self->supports_images != CL_FALSE;
}

/**
 * gocl_device_info_supports_svm:
 * @self: a device's description
 *
 * Checks for what gocl_buffer_new_svm() needs.
 *
 * Returns: whether the device has coarse-grained shared virtual memory
 */
gboolean
gocl_device_info_supports_svm (GoclDeviceInfo *self)
{
  g_return_val_if_fail (self != NULL, FALSE);

  return self->supports_svm;
}

/**
 * gocl_device_info_get_id:
 * @self: a device's description
 *
 * Gets the OpenCL handle, which is valid as long as @self.
 *
 * Returns: (type guint64): the `cl_device_id`
 */
cl_device_id
gocl_device_info_get_id (GoclDeviceInfo *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return self->id;
}

/**
 * gocl_device_get_info:
 * @self: a device
 * @error: return location for an error
 *
 * Gets the device's description.
 *
 * Returns: (transfer none): the description, or %NULL on error
 */
GoclDeviceInfo *
gocl_device_get_info (GoclDevice *self, GError **error)
{
  GoclDeviceState *state;

  g_return_val_if_fail (GOCL_IS_DEVICE (self), NULL);

  state = gocl_device_get_state (self, error);
  return state != NULL ? state->info : NULL;
}
