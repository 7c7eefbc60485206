/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/engine/gocl-device-loss.h"

#include "gocl/engine/gocl-device-ops.h"
#include "gocl/engine/gocl-scheduler.h"
#include "gocl/util/gocl-lock.h"

/* Held by its object, and by the source that tells of the loss. The engine lock guards the link and
 * the context, which the watch gives up when it posts that source. */
struct _GoclDeviceLossWatch
{
  GList link; /* in its device's watches */
  GoclDeviceState *device;
  GMainContext *context;
  GWeakRef object; /* read only in its own context: on another thread, that deadlocks GJS */
  void (*func) (GObject *);
};

static GList *remote_devices; /* engine lock */

static void
clear_watch (gpointer data)
{
  GoclDeviceLossWatch *watch = data;

  g_weak_ref_clear (&watch->object);
  g_clear_pointer (&watch->context, g_main_context_unref);
}

static void
release_watch (gpointer watch)
{
  g_atomic_rc_box_release_full (watch, clear_watch);
}

static gboolean
tell (gpointer data)
{
  GoclDeviceLossWatch *watch = data;
  g_autoptr (GObject) object = g_weak_ref_get (&watch->object);

  if (object != NULL)
    watch->func (object);
  return G_SOURCE_REMOVE;
}

static void
post (gpointer data)
{
  GoclDeviceLossWatch *watch = data;
  g_autoptr (GMainContext) context = g_steal_pointer (&watch->context);
  g_autoptr (GSource) source = g_idle_source_new ();

  g_source_set_priority (source, G_PRIORITY_DEFAULT);
  g_source_set_callback (source, tell, watch, release_watch);
  g_source_attach (source, context);
}

GoclDeviceLossWatch *
gocl_device_loss_watch (GoclDeviceState *device, GObject *object, void (*func) (GObject *))
{
  GoclDeviceLossWatch *watch = g_atomic_rc_box_new0 (GoclDeviceLossWatch);

  watch->link.data = watch;
  watch->device = device;
  watch->context = g_main_context_ref_thread_default ();
  g_weak_ref_init (&watch->object, object);
  watch->func = func;

  gocl_lock ();
  g_queue_push_tail_link (&device->watches, &watch->link);
  gocl_unlock ();
  return watch;
}

void
gocl_device_loss_unwatch (GoclDeviceLossWatch *watch)
{
  gocl_lock ();
  g_queue_unlink (&watch->device->watches, &watch->link);
  gocl_unlock ();
  release_watch (watch);
}

static void
declare_locked (GoclDeviceState *device, const GError *cause)
{
  if (device->loss != NULL)
    return;
  g_atomic_pointer_set (&device->loss, g_error_copy (cause));
  gocl_scheduler_lose_device_locked (device);
  for (GList *link = device->watches.head; link != NULL; link = link->next)
    gocl_after_unlock (post, g_atomic_rc_box_acquire (link->data));
}

void
gocl_device_loss_declare_server (GoclRemoteServer *server)
{
  gocl_lock ();
  for (GList *link = remote_devices; link != NULL; link = link->next)
    if (((GoclDeviceState *) link->data)->info->server == server)
      declare_locked (link->data, gocl_device_loss_get (link->data));
  gocl_unlock ();
}

void
gocl_device_loss_init_device (GoclDeviceState *device)
{
  if (device->info->server == NULL)
    return;

  device->pending = g_hash_table_new (NULL, NULL);
  gocl_lock ();
  remote_devices = g_list_prepend (remote_devices, device);
  if (gocl_device_loss_get (device) != NULL)
    declare_locked (device, gocl_device_loss_get (device));
  gocl_unlock ();
}

void
gocl_device_loss_clear_device (GoclDeviceState *device)
{
  gocl_lock ();
  remote_devices = g_list_remove (remote_devices, device);
  gocl_unlock ();
  g_clear_pointer (&device->pending, g_hash_table_unref);
  g_clear_error (&device->loss);
}

const GError *
gocl_device_loss_get (GoclDeviceState *device)
{
  if (device->info->server != NULL)
    return device->info->ops->get_loss (device->info->server);
  return g_atomic_pointer_get (&device->loss);
}

/* Nobody watches a local device, so its driver is asked when it has failed a command. */
static void
ask_driver (GoclDeviceState *device)
{
  g_autoptr (GError) cause = NULL;
  cl_bool is_available = CL_TRUE;

  clGetDeviceInfo (device->info->id, CL_DEVICE_AVAILABLE, sizeof is_available, &is_available, NULL);
  if (is_available)
    return;

  gocl_fail (&cause, GOCL_ERROR_DEVICE_LOST, "The device %s is lost: its driver has given it up",
             device->info->name);
  gocl_lock ();
  declare_locked (device, cause);
  gocl_unlock ();
}

void
gocl_device_loss_explain (GoclDeviceState *device, GError **error)
{
  if (device->info->server == NULL)
    ask_driver (device);
  if (gocl_device_loss_get (device) == NULL)
    return;
  g_clear_error (error);
  *error = g_error_copy (gocl_device_loss_get (device));
}

void
gocl_device_loss_explain_any (GoclContextState *context, GError **error)
{
  for (guint i = 0; i < context->n_devices; i++)
    gocl_device_loss_explain (&context->devices[i], error);
}
