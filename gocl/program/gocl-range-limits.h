/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Fits a range to the limits of a kernel and a device. */

#pragma once

#include "gocl/program/gocl-build.h"
#include "gocl/program/gocl-range-private.h"

/* Sets three sizes in @local: see gocl_kernel_suggest_local_size(). */
void gocl_range_suggest_local_size (const GoclRange *range,
                                    const GoclKernelLimits *limits,
                                    const GoclDeviceInfo *info,
                                    gsize local[3]);

/* Checks the sizes, and gives @range a local size if the driver must not be left to choose one. */
gboolean gocl_range_fit (GoclRange *range,
                         const GoclKernelLimits *limits,
                         const GoclDeviceInfo *info,
                         GError **error);
