/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Devices that are gone for good. Their commands fail here and now, without waiting for a worker
 * that may be stuck in the driver; each still retires in its turn. */

#pragma once

#include "gocl/engine/gocl-context-state.h"

typedef struct _GoclDeviceLossWatch GoclDeviceLossWatch;

/* For gocl-context-state.c, at the two ends of the life of @device. */
void gocl_device_loss_init_device (GoclDeviceState *device);
void gocl_device_loss_clear_device (GoclDeviceState *device);

/* Loses every device of @server, in all contexts. The driver must be off their commands' memory. */
void gocl_device_loss_declare_server (GoclRemoteServer *server);

/* Why @device is lost, or NULL. A node's loss shows here a moment before it is declared. */
const GError *gocl_device_loss_get (GoclDeviceState *device);

/* For an @error from the driver: if @device turns out to be lost, that becomes the error. */
void gocl_device_loss_explain (GoclDeviceState *device, GError **error);

/* The same for work that the loss of any device of @context makes fail, such as a build. */
void gocl_device_loss_explain_any (GoclContextState *context, GError **error);

/* Calls @func on @object in this thread's default main context when @device is lost, unless the
 * object has gone by then. The watch must end before the device does. */
GoclDeviceLossWatch *
gocl_device_loss_watch (GoclDeviceState *device, GObject *object, void (*func) (GObject *));
void gocl_device_loss_unwatch (GoclDeviceLossWatch *watch);
