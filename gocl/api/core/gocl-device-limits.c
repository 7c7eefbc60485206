/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The numbers in a GoclDeviceInfo. */

#include "gocl/driver/gocl-device-query.h"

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
 * gocl_device_info_get_clock_frequency:
 * @self: a device's description
 *
 * Gets the highest clock rate.
 *
 * Returns: the rate in MHz
 *
 * Since: 1.1
 */
guint
gocl_device_info_get_clock_frequency (GoclDeviceInfo *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return self->clock_frequency;
}

/**
 * gocl_device_info_get_address_bits:
 * @self: a device's description
 *
 * Gets the width of a `size_t` in kernels.
 *
 * Returns: the width in bits
 *
 * Since: 1.1
 */
guint
gocl_device_info_get_address_bits (GoclDeviceInfo *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return self->address_bits;
}

/**
 * gocl_device_info_get_base_alignment:
 * @self: a device's description
 *
 * Gets the alignment of buffers. The offset of a sub-buffer must be a multiple of it.
 *
 * Returns: the alignment in bytes
 *
 * Since: 1.1
 */
guint
gocl_device_info_get_base_alignment (GoclDeviceInfo *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return self->base_alignment;
}

/**
 * gocl_device_info_get_max_constant_size:
 * @self: a device's description
 *
 * Gets the size of the largest `constant` buffer.
 *
 * Returns: the size in bytes
 *
 * Since: 1.1
 */
guint64
gocl_device_info_get_max_constant_size (GoclDeviceInfo *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return self->max_constant_size;
}

/**
 * gocl_device_info_get_max_work_item_size:
 * @self: a device's description
 * @dimension: 0, 1 or 2
 *
 * Gets the largest local size in one dimension.
 *
 * Returns: the number of work-items, or 0 for a dimension above 2
 *
 * Since: 1.1
 */
gsize
gocl_device_info_get_max_work_item_size (GoclDeviceInfo *self, guint dimension)
{
  g_return_val_if_fail (self != NULL, 0);

  return dimension < G_N_ELEMENTS (self->max_work_item_sizes) ? self->max_work_item_sizes[dimension]
                                                              : 0;
}

/**
 * gocl_device_info_get_max_pipe_packet_size:
 * @self: a device's description
 *
 * Gets the size of the largest packet of a [class@Gocl.Pipe].
 *
 * Returns: the size in bytes, or 0 if the device has no pipes
 *
 * Since: 1.1
 */
guint
gocl_device_info_get_max_pipe_packet_size (GoclDeviceInfo *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return self->max_pipe_packet_size;
}
