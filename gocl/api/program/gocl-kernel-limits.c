/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What a kernel allows of its work-groups, and a size that suits them. */

#include "gocl/api/program/gocl-kernel-private.h"

#include "gocl/api/core/gocl-device-private.h"
#include "gocl/program/gocl-range-private.h"
#include "gocl/program/gocl-range-slices.h"

#include <string.h>

/* Larger groups gain nothing on a GPU, and leave fewer of them to hide each other's waits. */
#define MAX_SUGGESTED_SIZE 256

/* Rows this long read memory at full speed, so the rest of a group is better spent on its height. */
#define GOOD_WIDTH 32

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

  g_return_val_if_fail (GOCL_IS_KERNEL (self) && (device == NULL || GOCL_IS_DEVICE (device)),
                        FALSE);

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

  g_return_val_if_fail (GOCL_IS_KERNEL (self) && (device == NULL || GOCL_IS_DEVICE (device)),
                        FALSE);

  limits = get_limits (self, device, &info, error);
  if (limits == NULL)
    return FALSE;

  for (guint i = 0; i < G_N_ELEMENTS (sizes); i++)
    if (sizes[i] != NULL)
      *sizes[i] = limits->required_size[i];
  return TRUE;
}

static gsize
get_volume (const gsize size[3])
{
  return size[0] * size[1] * size[2];
}

static gboolean
is_better (const gsize size[3], const gsize best[3], gsize multiple)
{
  gboolean is_full = get_volume (size) % multiple == 0;

  if (is_full != (get_volume (best) % multiple == 0))
    return is_full;
  if (get_volume (size) != get_volume (best))
    return get_volume (size) > get_volume (best);
  if (MIN (size[0], GOOD_WIDTH) != MIN (best[0], GOOD_WIDTH))
    return size[0] > best[0];
  return size[1] > best[1];
}

/* The most work-items of a group that leave a group for each compute unit. */
static gsize
get_budget (const GoclRange *range, const GoclKernelLimits *limits, const GoclDeviceInfo *info)
{
  gdouble share = (gdouble) range->global[0] * (gdouble) range->global[1] *
                  (gdouble) range->global[2] / MAX (info->compute_units, 1);
  gsize budget = share < MAX_SUGGESTED_SIZE ? (gsize) share : MAX_SUGGESTED_SIZE;

  return MIN (MAX (budget, limits->preferred_multiple), limits->max_work_group_size);
}

static void
choose (const GoclRange *range,
        const GoclKernelLimits *limits,
        const GoclDeviceInfo *info,
        gsize best[3])
{
  const gsize *most = info->max_work_item_sizes;
  gsize budget = get_budget (range, limits, info), multiple = MAX (limits->preferred_multiple, 1);

  for (gsize x = 1; x <= MIN (budget, most[0]); x++)
    for (gsize y = 1; range->global[0] % x == 0 && y <= MIN (budget / x, most[1]); y++)
      for (gsize z = 1; range->global[1] % y == 0 && z <= MIN (budget / x / y, most[2]); z++)
        {
          gsize size[3] = { x, y, z };

          if (range->global[2] % z == 0 && is_better (size, best, multiple))
            memcpy (best, size, sizeof size);
        }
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
  gsize best[3] = { 1, 1, 1 };

  g_return_val_if_fail (
      GOCL_IS_KERNEL (self) && (device == NULL || GOCL_IS_DEVICE (device)) && range != NULL, NULL);

  limits = get_limits (self, device, &info, error);
  if (limits == NULL)
    return NULL;

  if (limits->required_size[0] != 0)
    memcpy (best, limits->required_size, sizeof best);
  else
    choose (range, limits, info, best);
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
