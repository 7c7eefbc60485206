/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gocl/gocl-types.h>

G_BEGIN_DECLS

/**
 * GoclDeviceType:
 * @GOCL_DEVICE_TYPE_DEFAULT: GPUs if any platform has one, else accelerators, else CPUs. The
 *   variable `GOCL_DEVICE`, an index or part of a name, overrides this.
 * @GOCL_DEVICE_TYPE_CPU: the host's processor
 * @GOCL_DEVICE_TYPE_GPU: a graphics processor
 * @GOCL_DEVICE_TYPE_ACCELERATOR: any other device
 * @GOCL_DEVICE_TYPE_ALL: every device of the platform that has the best one
 *
 * A kind of device, or a way to choose devices.
 */
typedef enum
{
  GOCL_DEVICE_TYPE_DEFAULT,
  GOCL_DEVICE_TYPE_CPU,
  GOCL_DEVICE_TYPE_GPU,
  GOCL_DEVICE_TYPE_ACCELERATOR,
  GOCL_DEVICE_TYPE_ALL,
} GoclDeviceType;

#define GOCL_TYPE_DEVICE (gocl_device_get_type ())
GOCL_AVAILABLE_IN_ALL
G_DECLARE_FINAL_TYPE (GoclDevice, gocl_device, GOCL, DEVICE, GObject)

GOCL_AVAILABLE_IN_ALL
GoclContext *gocl_device_get_context (GoclDevice *self);
GOCL_AVAILABLE_IN_ALL
GoclQueue *gocl_device_get_default_queue (GoclDevice *self);
GOCL_AVAILABLE_IN_ALL
const gchar *gocl_device_get_name (GoclDevice *self);
GOCL_AVAILABLE_IN_ALL
const gchar *gocl_device_get_address (GoclDevice *self);
GOCL_AVAILABLE_IN_ALL
gboolean gocl_device_is_lost (GoclDevice *self);
GOCL_AVAILABLE_IN_ALL
GoclDeviceType gocl_device_get_device_type (GoclDevice *self);
GOCL_AVAILABLE_IN_ALL
gboolean gocl_device_has_extension (GoclDevice *self, const gchar *extension);
GOCL_AVAILABLE_IN_ALL
cl_device_id gocl_device_get_id (GoclDevice *self);
GOCL_AVAILABLE_IN_ALL
gboolean gocl_device_equal (GoclDevice *self, GoclDevice *other);

G_END_DECLS
