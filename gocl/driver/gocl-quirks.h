/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The ways in which drivers differ from the specification, or from each other in what is fast. Code
 * asks whether a device has a quirk, and never which driver it has. gocl-quirks.c has the table of
 * drivers, versions and symptoms. */

#pragma once

#include "gocl/driver/gocl-cl.h"

typedef enum
{
  GOCL_QUIRK_CALLBACK_SPINS,
  GOCL_QUIRK_SPIN_WITHOUT_YIELD,
  GOCL_QUIRK_SKIP_FINAL_WAIT,
  GOCL_QUIRK_FAILURE_IS_STICKY,
  GOCL_QUIRK_KERNEL_GROUP_SIZE_TOO_LOW,
  GOCL_QUIRK_FILL_REACH_1GIB,
  GOCL_QUIRK_WARP_KERNELS,
  GOCL_QUIRK_KEEP_SUB_BUFFERS,
  GOCL_QUIRK_NO_1D_ARRAY_COPY,
  GOCL_QUIRK_SUB_BUFFER_RECT_COPY,
  GOCL_QUIRK_NO_SUB_BUFFER_IMAGE,
  GOCL_QUIRK_NO_HOST_BUFFER_IMAGE,
  GOCL_QUIRK_LONE_BUFFER_IMAGE_CRASHES,
  GOCL_QUIRK_NO_ONE_CHANNEL_HALF,
  GOCL_QUIRK_IMAGE_COPY_SCALES_OFFSET,
  GOCL_QUIRK_GROUP_COUNT_OVERFLOWS,
  GOCL_QUIRK_NO_SAMPLER_TYPEDEF,
  GOCL_QUIRK_CACHE_IGNORES_LOCATIONS,
  GOCL_QUIRK_BINARY_FETCH_ABORTS,
  GOCL_QUIRK_SLOW_BINARY_FETCH,
  GOCL_QUIRK_ALLOCATES_LATE,
  GOCL_QUIRK_SUB_DEVICE_IMAGE_COMMANDS,
  GOCL_QUIRK_KEEP_SUB_DEVICES,
  GOCL_QUIRK_COMPILES_FOR_EACH_SIZE,
  GOCL_QUIRK_SLOW_CLBLAST,
  GOCL_QUIRK_LOOP_LIMIT,
  GOCL_QUIRK_HIDES_FAILURE,
  GOCL_QUIRK_TWO_CLOCKS,
  GOCL_QUIRK_IGNORES_HOST_PITCH,
  GOCL_QUIRK_NEEDS_COHERENCE,
  GOCL_QUIRK_NO_SUB_BUFFERS,
  GOCL_QUIRK_OVERSTATES_FEATURES,
  GOCL_QUIRK_NO_REQUIRED_SIZE,
  GOCL_QUIRK_OWN_BINARY_FORMAT,
  GOCL_QUIRK_RELIABLE_CALLBACKS,
  GOCL_QUIRK_NO_STAGING,
  GOCL_QUIRK_SERVER_POLLS,
  GOCL_N_QUIRKS,
} GoclQuirk;

/* A set, with one bit for each GoclQuirk. */
typedef guint64 GoclQuirks;

#define GOCL_QUIRK_BIT(quirk) ((GoclQuirks) 1 << (quirk))

/* @owner is a GoclDeviceInfo, or a GoclContextState, which has the quirks of all its devices. */
#define gocl_has_quirk(owner, quirk) (((owner)->quirks & GOCL_QUIRK_BIT (quirk)) != 0)

/* Finds the quirks of a driver, and applies the variable GOCL_QUIRKS. Fails if that has an unknown
 * name. */
gboolean gocl_quirks_find (const gchar *platform_name,
                           const gchar *driver_version,
                           gboolean is_remote,
                           GoclQuirks *quirks,
                           GError **error);

/* The names that GOCL_QUIRKS knows these by. */
gchar **gocl_quirks_dup_names (GoclQuirks quirks);
