/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/program/gocl-range-slices.h"

#include "gocl/source/gocl-name-search.h"

#include <string.h>

/* The work-items of a group, if the launch has no local size. */
#define CPU_GROUP_SIZE 64
#define GPU_GROUP_SIZE 128

/* A step fills the device. A smaller one would take as long, and leave most of a GPU idle. */
#define GPU_ITEMS_PER_UNIT 2048

/* The outermost dimension is cut, which keeps rows together, unless it gives fewer steps than this. */
#define ENOUGH_STEPS 256

gboolean
gocl_range_slices_check_kernel (GoclKernelState *kernel, GError **error)
{
  static const gchar *const queries[] = { "get_global_size",      "get_group_id",
                                          "get_num_groups",       "get_global_offset",
                                          "get_global_linear_id", NULL };
  const GoclTranslationUnit *unit = kernel->build->unit;

  if (g_once_init_enter (&kernel->range_query))
    {
      const gchar *found =
          unit != NULL ? gocl_name_search_find_use (unit->text, kernel->signature->name, queries)
                       : NULL;

      g_once_init_leave (&kernel->range_query, found != NULL ? found : "");
    }
  return *kernel->range_query == '\0' ||
         gocl_invalid (error,
                       "Kernel '%s' cannot run in slices, because %s() would describe only the "
                       "slice. Pass the size as an argument, and use get_global_id()",
                       kernel->signature->name, kernel->range_query);
}

gboolean
gocl_range_slices_are_safe (GoclBuild *build)
{
  static const gchar *const prefixes[] = {
    "get_global_size",
    "get_global_offset",
    "get_global_linear",
    "get_group",
    "get_num_",
    "get_local_",
    "get_enqueued_",
    "get_sub_group",
    "get_max_sub",
    "work_group_",
    "sub_group_",
    "intel_sub_group",
    "async_work_group",
    "barrier",
    "asm",
    "__asm",
    NULL,
  };

  return build->unit != NULL && build->unit->is_cacheable &&
         !gocl_name_search_may_use (build->unit->text, prefixes) &&
         !gocl_name_search_may_use (build->unit->options, prefixes);
}

static gsize
divide_up (gsize a, gsize b)
{
  return a / b + (a % b != 0);
}

/* All slices have one local size, because PoCL compiles the kernel again for each new one. */
static void
choose_local_size (gsize *local, const GoclRange *range, gsize items, const GoclDeviceInfo *info)
{
  for (guint i = 0; i < 3; i++)
    {
      local[i] = MAX (MIN (MIN (range->global[i], items), info->max_work_item_sizes[i]), 1);
      items /= local[i];
    }
}

guint64
gocl_range_slices_init (GoclRangeSlices *self,
                        const GoclRange *range,
                        const GoclKernelLimits *limits,
                        const GoclDeviceInfo *info)
{
  gboolean is_cpu = (info->type & CL_DEVICE_TYPE_CPU) != 0;
  gsize total = range->global[0] * range->global[1] * range->global[2], group, items;
  guint64 n_steps = 0;

  if (range->local[0] == 0)
    choose_local_size (self->local, range,
                       MIN (is_cpu ? CPU_GROUP_SIZE : GPU_GROUP_SIZE, limits->max_work_group_size),
                       info);
  else
    for (guint i = 0; i < 3; i++)
      self->local[i] = i < range->dims ? range->local[i] : 1;

  group = self->local[0] * self->local[1] * self->local[2];
  items = MAX (info->compute_units, 1) * (is_cpu ? group : GPU_ITEMS_PER_UNIT);
  for (guint i = range->dims; i-- > 0 && n_steps < ENOUGH_STEPS;)
    {
      gsize layer = total / range->global[i] * self->local[i];
      gsize step = divide_up (items, layer) * self->local[i];

      if (divide_up (range->global[i], step) > n_steps)
        {
          n_steps = divide_up (range->global[i], step);
          self->dimension = i;
          self->step = step;
        }
    }
  return n_steps;
}

guint
gocl_range_slices_get (const GoclRangeSlices *self,
                       const GoclRange *range,
                       guint64 first,
                       guint64 count,
                       GoclRange ranges[GOCL_MAX_SLICE_RANGES])
{
  guint n = 1, cut = self->dimension;

  ranges[0] = *range;
  ranges[0].offset[cut] += first * self->step;
  ranges[0].global[cut] = MIN (count * self->step, range->global[cut] - first * self->step);
  memcpy (ranges[0].local, self->local, sizeof self->local);

  /* In each dimension, the work-items that do not fill a group get a launch of their own. */
  for (guint dimension = 0; dimension < range->dims; dimension++)
    for (guint i = n; i-- > 0;)
      {
        gsize rest = ranges[i].global[dimension] % self->local[dimension];
        GoclRange *edge = &ranges[i];

        if (rest == 0)
          continue;
        if (rest < ranges[i].global[dimension])
          {
            ranges[i].global[dimension] -= rest;
            edge = &ranges[n++];
            *edge = ranges[i];
            edge->offset[dimension] += ranges[i].global[dimension];
          }
        edge->global[dimension] = edge->local[dimension] = rest;
      }
  return n;
}
