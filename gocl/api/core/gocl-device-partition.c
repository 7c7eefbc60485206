/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Sub-devices of a GoclDeviceInfo. */

#include "gocl/gocl-device-info.h"

#include "gocl/api/core/gocl-device-list.h"
#include "gocl/api/core/gocl-device-private.h"
#include "gocl/engine/gocl-host-job.h"
#include "gocl/engine/gocl-task.h"

typedef struct
{
  GoclDeviceInfo *info;
  guint n_parts;
  cl_device_partition_property properties[];
} Partition;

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
  GError *oom_error = NULL;
  gsize size = 0;

  if (info->max_sub_devices > 0)
    ways = gocl_cl_try_query (GOCL_QUERY_DEVICE, info->id, NULL, CL_DEVICE_PARTITION_PROPERTIES,
                              &size, &oom_error);
  if (!gocl_cl_check_oom (oom_error, error))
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
      GoclDeviceInfo *part = parts->len == i ? gocl_device_list_query (ids[i], error) : NULL;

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
  GError *validation_error = NULL;
  Partition *partition;

  if (!check_parts (info, compute_units, n_parts, &validation_error))
    return gocl_command_new_invalid (validation_error);

  /* The kind, the counts, and a zero to end each of the two lists. */
  partition =
      g_malloc0 (sizeof (Partition) + (n_parts + 3) * sizeof (cl_device_partition_property));
  partition->info = gocl_device_info_ref (info);
  partition->n_parts = (guint) n_parts;
  partition->properties[0] = CL_DEVICE_PARTITION_BY_COUNTS;
  for (gsize i = 0; i < n_parts; i++)
    partition->properties[i + 1] = compute_units[i];
  return gocl_host_job_new (partition_in_thread, partition, free_partition,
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

  g_return_if_fail (self != NULL);
  g_return_if_fail (compute_units != NULL || n_parts == 0);

  job = new_partition_job (self, compute_units, n_parts);
  gocl_command_run_async (job, NULL, gocl_device_info_partition, cancellable, callback, user_data);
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

  g_return_val_if_fail (self != NULL, NULL);
  g_return_val_if_fail (compute_units != NULL || n_parts == 0, NULL);

  job = new_partition_job (self, compute_units, n_parts);
  return gocl_command_run_sync (job, cancellable, error) ? g_steal_pointer (&job->result) : NULL;
}
