/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Cuts a range into steps along one dimension, for a launch that runs in slices. */

#pragma once

#include "gocl/program/gocl-build.h"
#include "gocl/program/gocl-range-private.h"

/* The most launches that one slice needs. */
#define GOCL_MAX_SLICE_RANGES 8

typedef struct
{
  guint dimension;
  gsize step; /* work-items along that dimension; the last step may have fewer */
  gsize local[3];
} GoclRangeSlices;

/* Fails if the source shows that @kernel asks about its range, of which it would see only a slice. */
gboolean gocl_range_slices_check_kernel (GoclKernelState *kernel, GError **error);

/* Whether the source proves that slices cannot change the results of the kernels of @build. */
gboolean gocl_range_slices_are_safe (GoclBuild *build);

/* Returns the number of steps of @range, which is valid and not empty. */
guint64 gocl_range_slices_init (GoclRangeSlices *self,
                                const GoclRange *range,
                                const GoclKernelLimits *limits,
                                const GoclDeviceInfo *info);

/* Fills @ranges with the launches that cover @count steps from @first on, and returns their number. */
guint gocl_range_slices_get (const GoclRangeSlices *self,
                             const GoclRange *range,
                             guint64 first,
                             guint64 count,
                             GoclRange ranges[GOCL_MAX_SLICE_RANGES]);
