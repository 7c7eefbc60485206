/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* How the array kernels are fitted to a device. */

#pragma once

#include "gocl/engine/gocl-context-state.h"

typedef enum
{
  GOCL_VARIANT_CPU,    /* work-groups of one work-item */
  GOCL_VARIANT_GPU,    /* OpenCL C 1.2 and nothing more */
  GOCL_VARIANT_NVIDIA, /* the same with warp instructions, and work-groups that wait for others */
} GoclVariant;

/* What a work-group takes at a time on a GPU. */
typedef struct
{
  guint group; /* work-items */
  guint rows;  /* packs of 16 bytes for each */
} GoclTiling;

typedef struct
{
  GoclVariant variant;
  guint max_groups; /* where each leaves a partial result */
  guint min_span;   /* the fewest elements that are worth a work-group */
  GoclTiling map;
  GoclTiling fold;
  GoclTiling scan_once;
  GoclTiling sort;
  GoclTiling sweep;
  GoclTiling sweep_pairs; /* of keys with values */
  guint sort_bits;
} GoclArrayTuning;

GoclArrayTuning gocl_array_tuning_for_variant (const GoclDeviceInfo *info, GoclVariant variant);

/* The tuning in use, which lives as long as the context. Tests change it while nothing is issued. */
GoclArrayTuning *gocl_array_tuning_get (GoclDeviceState *device);

/* How @length elements are shared out among work-groups. */
typedef struct
{
  cl_uint span; /* a multiple of the tile */
  cl_uint groups;
} GoclSplit;

/* There is at least one group, even for no elements. */
GoclSplit gocl_array_tuning_split (const GoclArrayTuning *tuning,
                                   cl_uint length,
                                   guint tile,
                                   guint max_groups);

static inline guint64
gocl_divide_up (guint64 a, guint64 b)
{
  return (a + b - 1) / b;
}
