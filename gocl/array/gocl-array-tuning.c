/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/array/gocl-array-tuning.h"

/* What the GPU kernels need. A device with less gets those for CPUs, which run anywhere. */
#define MIN_GPU_GROUP 64
#define MIN_GPU_LOCAL_MEMORY 32768

GoclArrayTuning
gocl_array_tuning_for_variant (const GoclDeviceInfo *info, GoclVariant variant)
{
  guint group = MIN (info->max_work_group_size, info->max_work_item_sizes[0]) >= 256 ? 256 : 64;
  guint units = CLAMP (info->compute_units, 1, 1024);

  if (variant == GOCL_VARIANT_CPU)
    return (GoclArrayTuning){ .variant = variant,
                              .max_groups = 4 * units,
                              .min_span = 32768,
                              .map = { 1, 1 },
                              .fold = { 1, 1 },
                              .sort = { 1, 1 },
                              .sort_bits = 8 };

  return (GoclArrayTuning){ .variant = variant,
                            .max_groups = MAX (16 * units, 2048),
                            .min_span = 1,
                            .map = { group, variant == GOCL_VARIANT_NVIDIA ? 1 : 2 },
                            .fold = { group, 4 },
                            .scan_once = { 128, 16 },
                            .sort = { group, 4 },
                            .sweep = { 256, 6 },
                            .sweep_pairs = { 256, 8 },
                            .sort_bits = 4 };
}

static GoclVariant
choose_variant (const GoclDeviceInfo *info)
{
  /* Mesa runs a CPU as it does a GPU, and there silently ends a loop after 65,535 rounds. */
  gboolean is_cpu =
      (info->type & CL_DEVICE_TYPE_CPU) && !gocl_has_quirk (info, GOCL_QUIRK_LOOP_LIMIT);

  if (is_cpu || info->local_memory_size < MIN_GPU_LOCAL_MEMORY ||
      MIN (info->max_work_group_size, info->max_work_item_sizes[0]) < MIN_GPU_GROUP)
    return GOCL_VARIANT_CPU;
  return gocl_has_quirk (info, GOCL_QUIRK_WARP_KERNELS) ? GOCL_VARIANT_NVIDIA : GOCL_VARIANT_GPU;
}

static gpointer
new_tunings (GoclContextState *context)
{
  GoclArrayTuning *tunings = g_new (GoclArrayTuning, context->n_devices);

  for (guint i = 0; i < context->n_devices; i++)
    tunings[i] = gocl_array_tuning_for_variant (context->devices[i].info,
                                                choose_variant (context->devices[i].info));
  return tunings;
}

GoclArrayTuning *
gocl_array_tuning_get (GoclDeviceState *device)
{
  GoclArrayTuning *tunings =
      gocl_context_state_get_data (device->context, "array-tunings", new_tunings, g_free);

  return &tunings[device->index];
}

GoclSplit
gocl_array_tuning_split (const GoclArrayTuning *tuning,
                         cl_uint length,
                         guint tile,
                         guint max_groups)
{
  guint64 least = MAX (gocl_divide_up (length, max_groups), tuning->min_span);
  guint64 span = gocl_divide_up (least, tile) * tile;

  return (GoclSplit){ (cl_uint) span, (cl_uint) MAX (gocl_divide_up (length, span), 1) };
}
