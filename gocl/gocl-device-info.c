/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl-device-info.h"

#include "engine/gocl-await.h"
#include "engine/gocl-job.h"
#include "gocl-device-private.h"

/**
 * GoclDeviceInfo:
 *
 * What a device reported about itself: a plain value that needs no context and never changes.
 *
 * Get them from [func@Gocl.list_devices], and give the chosen ones to
 * [func@Gocl.Context.new_for_devices].
 */
G_DEFINE_BOXED_TYPE (GoclDeviceInfo, gocl_device_info, gocl_device_info_ref, gocl_device_info_unref)

typedef struct
{
  GoclDeviceInfo *info;
  guint n_parts;
  cl_device_partition_property properties[];
} Partition;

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
  g_return_val_if_fail (self != NULL && extension != NULL, FALSE);

  return g_strv_contains (gocl_device_info_get_extensions (self), extension);
}

/**
 * gocl_device_info_get_compute_units:
 * @self: a device's description
 *
 * Gets how many work-groups can run side by side, at least.
 *
 * Returns: the number of compute units
 */
guint
gocl_device_info_get_compute_units (GoclDeviceInfo *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return self->compute_units;
}

/**
 * gocl_device_info_get_clock_frequency:
 * @self: a device's description
 *
 * Gets the highest clock rate.
 *
 * Returns: the rate in MHz
 */
guint
gocl_device_info_get_clock_frequency (GoclDeviceInfo *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return self->clock_frequency;
}

/**
 * gocl_device_info_get_global_memory_size:
 * @self: a device's description
 *
 * Gets the size of the device's memory.
 *
 * Returns: the size in bytes
 */
guint64
gocl_device_info_get_global_memory_size (GoclDeviceInfo *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return self->global_memory_size;
}

/**
 * gocl_device_info_get_local_memory_size:
 * @self: a device's description
 *
 * Gets the size of the local memory of one work-group.
 *
 * Returns: the size in bytes
 */
guint64
gocl_device_info_get_local_memory_size (GoclDeviceInfo *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return self->local_memory_size;
}

/**
 * gocl_device_info_get_max_allocation_size:
 * @self: a device's description
 *
 * Gets the size of the largest buffer.
 *
 * Returns: the size in bytes
 */
guint64
gocl_device_info_get_max_allocation_size (GoclDeviceInfo *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return self->max_allocation_size;
}

/**
 * gocl_device_info_get_max_work_group_size:
 * @self: a device's description
 *
 * Gets the most work-items in a work-group. A kernel may allow fewer.
 *
 * Returns: their number
 */
gsize
gocl_device_info_get_max_work_group_size (GoclDeviceInfo *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return self->max_work_group_size;
}

/**
 * gocl_device_info_get_max_sub_devices:
 * @self: a device's description
 *
 * Gets the most parts that gocl_device_info_partition() can make.
 *
 * Returns: their number, which is 0 if the device cannot be partitioned
 */
guint
gocl_device_info_get_max_sub_devices (GoclDeviceInfo *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return self->max_sub_devices;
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

static void
free_partition (gpointer data)
{
  Partition *partition = data;

  gocl_device_info_unref (partition->info);
  g_free (partition);
}

static gboolean
check_partitions_by_counts (GoclDeviceInfo *info, GError **error)
{
  g_autofree cl_device_partition_property *ways = NULL;
  GError *shortage = NULL;
  gsize size = 0;

  if (info->max_sub_devices > 0)
    ways = gocl_cl_try_query (GOCL_QUERY_DEVICE, info->id, NULL, CL_DEVICE_PARTITION_PROPERTIES,
                              &size, &shortage);
  if (!gocl_cl_check_shortage (shortage, error))
    return FALSE;
  for (gsize i = 0; i < size / sizeof *ways; i++)
    if (ways[i] == CL_DEVICE_PARTITION_BY_COUNTS)
      return TRUE;
  return gocl_fail (error, GOCL_ERROR_UNSUPPORTED, "%s cannot be partitioned into sub-devices",
                    info->name);
}

static gpointer
partition_in_thread (gpointer data, GError **error)
{
  Partition *partition = data;
  GoclDeviceInfo *whole = partition->info;
  g_autoptr (GPtrArray) parts =
      g_ptr_array_new_with_free_func ((GDestroyNotify) gocl_device_info_unref);
  g_autofree cl_device_id *ids = g_new0 (cl_device_id, partition->n_parts);

  if (!check_partitions_by_counts (whole, error) ||
      !gocl_cl_check (
          clCreateSubDevices (whole->id, partition->properties, partition->n_parts, ids, NULL),
          error, "partition %s", whole->name))
    return NULL;

  for (guint i = 0; i < partition->n_parts; i++)
    {
      GoclDeviceInfo *part = parts->len == i ? gocl_device_info_query (ids[i], error) : NULL;

      if (part == NULL)
        {
          clReleaseDevice (ids[i]);
          continue;
        }
      part->owns_id = TRUE;
      part->platform_index = whole->platform_index;
      g_ptr_array_add (parts, part);
    }
  return parts->len == partition->n_parts ? g_steal_pointer (&parts) : NULL;
}

static gboolean
check_parts (GoclDeviceInfo *info, const guint *compute_units, gsize n_parts, GError **error)
{
  guint64 total = 0;

  if (info->max_sub_devices == 0)
    return check_partitions_by_counts (info, error);
  if (n_parts == 0 || n_parts > info->max_sub_devices)
    return gocl_invalid (error,
                         "%s can be partitioned into 1 to %u sub-devices, not %" G_GSIZE_FORMAT,
                         info->name, info->max_sub_devices, n_parts);

  for (gsize i = 0; i < n_parts; i++)
    {
      if (compute_units[i] == 0)
        return gocl_invalid (error, "Sub-device %" G_GSIZE_FORMAT " needs a compute unit at least",
                             i);
      total += compute_units[i];
    }
  return total <= info->compute_units ||
         gocl_invalid (error,
                       "The sub-devices need %" G_GUINT64_FORMAT " compute units, but %s has %u",
                       total, info->name, info->compute_units);
}

static GoclCommand *
new_partition_job (GoclDeviceInfo *info, const guint *compute_units, gsize n_parts)
{
  GError *mistake = NULL;
  Partition *partition;

  if (!check_parts (info, compute_units, n_parts, &mistake))
    return gocl_command_new_mistake (mistake);

  /* The kind, the counts, and a zero to end each of the two lists. */
  partition =
      g_malloc0 (sizeof (Partition) + (n_parts + 3) * sizeof (cl_device_partition_property));
  partition->info = gocl_device_info_ref (info);
  partition->n_parts = (guint) n_parts;
  partition->properties[0] = CL_DEVICE_PARTITION_BY_COUNTS;
  for (gsize i = 0; i < n_parts; i++)
    partition->properties[i + 1] = compute_units[i];
  return gocl_job_new (partition_in_thread, partition, free_partition,
                       (GDestroyNotify) g_ptr_array_unref);
}

/**
 * gocl_device_info_partition:
 * @self: a device's description
 * @compute_units: (array length=n_parts): how many compute units each sub-device gets
 * @n_parts: the length of @compute_units
 * @cancellable: (nullable): a #GCancellable
 * @callback: (scope async): called when the sub-devices are ready, with no source object
 * @user_data: data for @callback
 *
 * Splits a device, as a rule a CPU, into sub-devices. A context over some of them leaves the other
 * compute units free. A device that cannot be split gives %GOCL_ERROR_UNSUPPORTED.
 */
void
gocl_device_info_partition (GoclDeviceInfo *self,
                            const guint *compute_units,
                            gsize n_parts,
                            GCancellable *cancellable,
                            GAsyncReadyCallback callback,
                            gpointer user_data)
{
  g_autoptr (GoclCommand) job = NULL;

  g_return_if_fail (self != NULL && (compute_units != NULL || n_parts == 0));

  job = new_partition_job (self, compute_units, n_parts);
  gocl_command_run (job, NULL, gocl_device_info_partition, cancellable, callback, user_data);
}

/**
 * gocl_device_info_partition_finish:
 * @self: a device's description
 * @result: the result given to the callback
 * @error: return location for an error
 *
 * Finishes gocl_device_info_partition().
 *
 * Returns: (transfer container) (element-type GoclDeviceInfo): the sub-devices, or %NULL on error
 */
GPtrArray *
gocl_device_info_partition_finish (GoclDeviceInfo *self G_GNUC_UNUSED,
                                   GAsyncResult *result,
                                   GError **error)
{
  GoclCommand *job = gocl_command_finish (NULL, gocl_device_info_partition, result, error);

  return job != NULL ? g_steal_pointer (&job->result) : NULL;
}

/**
 * gocl_device_info_partition_sync:
 * @self: a device's description
 * @compute_units: (array length=n_parts): how many compute units each sub-device gets
 * @n_parts: the length of @compute_units
 * @cancellable: (nullable): a #GCancellable
 * @error: return location for an error
 *
 * The blocking form of gocl_device_info_partition().
 *
 * Returns: (transfer container) (element-type GoclDeviceInfo): the sub-devices, or %NULL on error
 */
GPtrArray *
gocl_device_info_partition_sync (GoclDeviceInfo *self,
                                 const guint *compute_units,
                                 gsize n_parts,
                                 GCancellable *cancellable,
                                 GError **error)
{
  g_autoptr (GoclCommand) job = NULL;

  g_return_val_if_fail (self != NULL && (compute_units != NULL || n_parts == 0), NULL);

  job = new_partition_job (self, compute_units, n_parts);
  return gocl_command_run_sync (job, cancellable, error) ? g_steal_pointer (&job->result) : NULL;
}
