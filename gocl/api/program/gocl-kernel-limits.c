/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What a kernel allows of its work-groups, and a size that suits them. */

#include "gocl/api/program/gocl-kernel-private.h"

#include "gocl/api/core/gocl-device-private.h"
#include "gocl/program/gocl-range-limits.h"
#include "gocl/program/gocl-range-slices.h"

static const GoclKernelLimits *
get_limits (GoclKernel *self, GoclDevice *device, const GoclDeviceInfo **info, GError **error)
{
  GoclKernelState *state = gocl_kernel_get_state (self, error);
  GoclDeviceState *device_state = NULL;

  if (state != NULL)
    device_state = device != NULL ? gocl_device_get_state (device, error)
                                  : gocl_build_get_first_device (state->build);
  if (device_state == NULL)
    return NULL;

  *info = device_state->info;
  if (device_state->context != state->build->context)
    gocl_invalid (error, "Kernel '%s' belongs to another context than the device", self->name);
  else if (state->limits[device_state->index].max_work_group_size == 0)
    gocl_invalid (error, "Kernel '%s' is not built for %s", self->name, device_state->info->name);
  else
    return &state->limits[device_state->index];
  return NULL;
}

/**
 * gocl_kernel_get_work_group_limits:
 * @self: a kernel
 * @device: (nullable): a device of its context, or %NULL for the first that it is built for
 * @max_size: (out) (optional): the most work-items in a group
 * @preferred_multiple: (out) (optional): what their number is best a multiple of
 * @local_memory_size: (out) (optional): the bytes of local memory that a group uses, without its
 *   arguments'
 * @private_memory_size: (out) (optional): the bytes of private memory that a work-item uses, or 0
 *   if the driver does not tell
 * @error: return location for an error
 *
 * Gets what the kernel allows on @device. It was read with the build, so this never waits.
 *
 * Returns: whether the kernel is built for @device
 */
gboolean
gocl_kernel_get_work_group_limits (GoclKernel *self,
                                   GoclDevice *device,
                                   gsize *max_size,
                                   gsize *preferred_multiple,
                                   guint64 *local_memory_size,
                                   guint64 *private_memory_size,
                                   GError **error)
{
  const GoclDeviceInfo *info = NULL;
  const GoclKernelLimits *limits;

  g_return_val_if_fail (GOCL_IS_KERNEL (self), FALSE);
  g_return_val_if_fail (device == NULL || GOCL_IS_DEVICE (device), FALSE);

  limits = get_limits (self, device, &info, error);
  if (limits == NULL)
    return FALSE;

  if (max_size != NULL)
    *max_size = limits->max_work_group_size;
  if (preferred_multiple != NULL)
    *preferred_multiple = MAX (limits->preferred_multiple, 1);
  if (local_memory_size != NULL)
    *local_memory_size = limits->local_memory_size;
  if (private_memory_size != NULL)
    *private_memory_size = limits->private_memory_size;
  return TRUE;
}

/**
 * gocl_kernel_get_required_local_size:
 * @self: a kernel
 * @device: (nullable): a device of its context, or %NULL for the first that it is built for
 * @x: (out) (optional): the size in the first dimension
 * @y: (out) (optional): the size in the second dimension
 * @z: (out) (optional): the size in the third dimension
 * @error: return location for an error
 *
 * Gets the kernel's `reqd_work_group_size`. All three are 0 if it has none.
 *
 * Returns: whether the kernel is built for @device
 */
gboolean
gocl_kernel_get_required_local_size (GoclKernel *self,
                                     GoclDevice *device,
                                     gsize *x,
                                     gsize *y,
                                     gsize *z,
                                     GError **error)
{
  const GoclDeviceInfo *info = NULL;
  const GoclKernelLimits *limits;
  gsize *sizes[] = { x, y, z };

  g_return_val_if_fail (GOCL_IS_KERNEL (self), FALSE);
  g_return_val_if_fail (device == NULL || GOCL_IS_DEVICE (device), FALSE);

  limits = get_limits (self, device, &info, error);
  if (limits == NULL)
    return FALSE;

  for (guint i = 0; i < G_N_ELEMENTS (sizes); i++)
    if (sizes[i] != NULL)
      *sizes[i] = limits->required_size[i];
  return TRUE;
}

/**
 * gocl_kernel_suggest_local_size:
 * @self: a kernel
 * @device: (nullable): a device of its context, or %NULL for the first that it is built for
 * @range: the work-items
 * @dims: (out) (optional): return location for the dimensions of @range
 * @error: return location for an error
 *
 * Suggests a local size for gocl_range_set_local(), for when the size must be known, as for a
 * `local` argument. It is the size that the kernel requires, if it has one. Otherwise it divides
 * the global size, fits the kernel and the device, and is a multiple of the preferred size where
 * that can be had.
 *
 * A prime global size allows only groups of 1 or of all: round it up, and let the kernel check.
 *
 * Returns: (array length=dims) (transfer full): the local size, or %NULL on error
 */
gsize *
gocl_kernel_suggest_local_size (GoclKernel *self,
                                GoclDevice *device,
                                const GoclRange *range,
                                gsize *dims,
                                GError **error)
{
  const GoclDeviceInfo *info = NULL;
  const GoclKernelLimits *limits;
  gsize best[3];

  /* A binding reads the length even if the call fails. */
  if (dims != NULL)
    *dims = 0;
  g_return_val_if_fail (GOCL_IS_KERNEL (self), NULL);
  g_return_val_if_fail (device == NULL || GOCL_IS_DEVICE (device), NULL);
  g_return_val_if_fail (range != NULL, NULL);

  limits = get_limits (self, device, &info, error);
  if (limits == NULL)
    return NULL;

  gocl_range_suggest_local_size (range, limits, info, best);
  if (dims != NULL)
    *dims = range->dims;
  return g_memdup2 (best, sizeof best);
}

/**
 * gocl_kernel_is_sliceable:
 * @self: a kernel
 *
 * Tells whether the source proves that gocl_range_set_sliced() cannot change the kernel's result,
 * because nothing in its program asks about work-groups or about the size of the range. It is for
 * programs that run kernels which others have written. A kernel for which it returns %FALSE may be
 * safe all the same, such as one from a binary.
 *
 * Returns: whether slices are known to be safe
 *
 * Since: 1.1
 */
gboolean
gocl_kernel_is_sliceable (GoclKernel *self)
{
  g_return_val_if_fail (GOCL_IS_KERNEL (self), FALSE);

  return self->state != NULL && gocl_range_slices_are_safe (self->state->build);
}
