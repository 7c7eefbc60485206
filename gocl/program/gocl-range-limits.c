/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/program/gocl-range-limits.h"

#include <string.h>

/* Larger groups gain nothing on a GPU, and leave fewer of them to hide each other's waits. */
#define MAX_SUGGESTED_SIZE 256

/* Rows this long read memory at full speed, so the rest of a group is better spent on its height. */
#define GOOD_WIDTH 32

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

void
gocl_range_suggest_local_size (const GoclRange *range,
                               const GoclKernelLimits *limits,
                               const GoclDeviceInfo *info,
                               gsize local[3])
{
  local[0] = local[1] = local[2] = 1;
  if (limits->required_size[0] != 0)
    memcpy (local, limits->required_size, sizeof limits->required_size);
  else
    choose (range, limits, info, local);
}

static gboolean
check_global_size (const GoclRange *range, const GoclDeviceInfo *info, GError **error)
{
  guint64 most = info->address_bits < 64 ? G_MAXUINT32 : G_MAXINT64, total = 1;

  if (!gocl_range_check_signs (range->global, range->dims, "global size", error))
    return FALSE;
  for (guint i = 0; !gocl_range_is_empty (range) && i < range->dims; i++)
    if (!g_uint64_checked_mul (&total, total, range->global[i]) || total > most ||
        range->offset[i] > most - range->global[i])
      return gocl_fail (error, GOCL_ERROR_TOO_LARGE,
                        "The range is more than the %u-bit sizes of %s can count",
                        info->address_bits, info->name);
  return TRUE;
}

static gboolean
check_local_size (const GoclRange *range,
                  const GoclKernelLimits *limits,
                  const GoclDeviceInfo *info,
                  GError **error)
{
  const gsize *required = limits->required_size;
  gsize total = 1;

  for (guint i = 0; range->local[0] != 0 && i < 3; i++)
    {
      gsize local = i < range->dims ? range->local[i] : 1;

      if (required[0] != 0 && local != required[i])
        return gocl_invalid (error,
                             "It requires a local size of %" G_GSIZE_FORMAT " x %" G_GSIZE_FORMAT
                             " x %" G_GSIZE_FORMAT,
                             required[0], required[1], required[2]);
      if (local > info->max_work_item_sizes[i])
        return gocl_invalid (error,
                             "The local size %" G_GSIZE_FORMAT
                             " does not fit: %s allows %" G_GSIZE_FORMAT " in dimension %u",
                             local, info->name, info->max_work_item_sizes[i], i);
      if (range->global[i] % local != 0)
        return gocl_invalid (error,
                             "The local size %" G_GSIZE_FORMAT
                             " does not divide the global size %" G_GSIZE_FORMAT " in dimension %u",
                             local, range->global[i], i);
      total *= local;
    }

  /* NVIDIA reports 256 for kernels that run with 1024, so there the driver has the last word. */
  if (total > (gocl_has_quirk (info, GOCL_QUIRK_KERNEL_GROUP_SIZE_TOO_LOW)
                   ? info->max_work_group_size
                   : limits->max_work_group_size))
    return gocl_invalid (error,
                         "A local size of %" G_GSIZE_FORMAT
                         " work-items does not fit: on %s it allows %" G_GSIZE_FORMAT,
                         total, info->name, limits->max_work_group_size);
  return TRUE;
}

static gboolean
check_group_count (const GoclRange *range, const GoclDeviceInfo *info, GError **error)
{
  guint64 count = get_volume (range->global);

  for (guint i = 0; range->local[0] != 0 && i < range->dims; i++)
    count /= range->local[i];
  if (count <= G_MAXINT32 || !gocl_has_quirk (info, GOCL_QUIRK_GROUP_COUNT_OVERFLOWS))
    return TRUE;
  return gocl_fail (error, GOCL_ERROR_TOO_LARGE,
                    "The range has %" G_GUINT64_FORMAT " work-groups, but %s can count only %d",
                    count, info->name, G_MAXINT32);
}

gboolean
gocl_range_fit (GoclRange *range,
                const GoclKernelLimits *limits,
                const GoclDeviceInfo *info,
                GError **error)
{
  gsize local[3];

  if (!check_global_size (range, info, error))
    return FALSE;

  /* ROCm refuses more than 2^32 - 1 work-items only if it is given a local size. Without one, it runs
   * a part of the range and reports success. A known local size also gives the count of groups. */
  if (range->local[0] == 0 &&
      (limits->required_size[0] != 0 || (guint64) get_volume (range->global) > G_MAXINT32))
    {
      gocl_range_suggest_local_size (range, limits, info, local);
      memcpy (range->local, local, range->dims * sizeof *local);
    }
  return check_local_size (range, limits, info, error) && check_group_count (range, info, error);
}
