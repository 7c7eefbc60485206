/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The handles of other libraries, as Gocl's objects, and the other way round. */

#include "gocl/gocl-interop.h"

#include "gocl/api/core/gocl-context-private.h"
#include "gocl/api/core/gocl-device-list.h"
#include "gocl/api/core/gocl-device-private.h"
#include "gocl/api/core/gocl-event-private.h"
#include "gocl/api/core/gocl-queue-private.h"
#include "gocl/api/memory/gocl-buffer-private.h"
#include "gocl/engine/gocl-external-event.h"
#include "gocl/memory/gocl-buffer-memory.h"
#include "gocl/util/gocl-fork.h"

static gboolean
check_handle (gpointer handle, const gchar *type, GError **error)
{
  return handle != NULL ? gocl_fork_check (error) : gocl_invalid (error, "The %s is null", type);
}

static gboolean
find_platform (GoclDeviceInfo *info, GError **error)
{
  cl_platform_id ids[GOCL_MAX_PLATFORMS];
  cl_uint n = 0;
  cl_int status = clGetPlatformIDs (GOCL_MAX_PLATFORMS, ids, &n);

  for (guint i = 0; i < MIN (n, GOCL_MAX_PLATFORMS); i++)
    if (ids[i] == info->platform)
      info->platform_index = i;
  return gocl_cl_check (status, error, "list the OpenCL platforms");
}

/* It may be a sub-device, which its maker is free to release. */
static gboolean
hold_device (GoclDeviceInfo *info, GError **error)
{
  if (info->max_sub_devices == 0 && info->root_id == NULL)
    return TRUE;
  info->owns_id = gocl_cl_check (clRetainDevice (info->id), error, "wrap the cl_context");
  return info->owns_id;
}

static GPtrArray *
describe_devices (cl_context handle, GError **error)
{
  g_autoptr (GPtrArray) infos =
      g_ptr_array_new_with_free_func ((GDestroyNotify) gocl_device_info_unref);
  gsize size = 0;
  g_autofree cl_device_id *ids =
      gocl_cl_query (GOCL_QUERY_CONTEXT, handle, NULL, CL_CONTEXT_DEVICES, &size, error);

  if (ids == NULL)
    return NULL;
  for (gsize i = 0; i < size / sizeof (cl_device_id); i++)
    {
      GoclDeviceInfo *info = gocl_device_list_query (ids[i], error);

      if (info == NULL)
        return NULL;
      g_ptr_array_add (infos, info);
      if (!find_platform (info, error) || !hold_device (info, error))
        return NULL;
    }
  return g_steal_pointer (&infos);
}

/**
 * gocl_context_wrap_sync:
 * @handle: (type guint64): a `cl_context`
 * @error: return location for an error
 *
 * Makes a context around @handle, and retains that. Wrap a handle once: the objects of two wrappers
 * do not mix.
 *
 * Returns: (transfer full): the context, or %NULL on error
 */
GoclContext *
gocl_context_wrap_sync (cl_context handle, GError **error)
{
  g_autoptr (GPtrArray) infos = NULL;
  g_autoptr (GoclContextState) state = NULL;

  if (!check_handle (handle, "cl_context", error) ||
      (infos = describe_devices (handle, error)) == NULL ||
      !gocl_cl_check (clRetainContext (handle), error, "wrap the cl_context"))
    return NULL;

  state = gocl_context_state_new_take (handle, infos, error);
  return state != NULL ? gocl_context_new_for_state (state) : NULL;
}

static GoclDeviceState *
find_device (GoclContextState *context, cl_command_queue queue, GError **error)
{
  cl_context owner = NULL;
  cl_device_id id = NULL;
  cl_command_queue_properties properties = 0;
  cl_int status =
      clGetCommandQueueInfo (queue, CL_QUEUE_CONTEXT, sizeof (cl_context), &owner, NULL);

  if (status == CL_SUCCESS)
    status = clGetCommandQueueInfo (queue, CL_QUEUE_DEVICE, sizeof (cl_device_id), &id, NULL);
  if (status == CL_SUCCESS)
    status =
        clGetCommandQueueInfo (queue, CL_QUEUE_PROPERTIES, sizeof properties, &properties, NULL);
  if (!gocl_cl_check (status, error, "wrap the cl_command_queue"))
    return NULL;

  if (properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)
    {
      gocl_fail (error, GOCL_ERROR_UNSUPPORTED,
                 "The cl_command_queue is out of order, and only an in-order one can be wrapped");
      return NULL;
    }
  for (guint i = 0; owner == context->handle && i < context->n_devices; i++)
    if (context->devices[i].info->id == id)
      return &context->devices[i];
  gocl_invalid (error, "The cl_command_queue belongs to another context");
  return NULL;
}

/**
 * gocl_queue_wrap_sync:
 * @context: the context of @handle
 * @handle: (type guint64): an in-order `cl_command_queue`
 * @error: return location for an error
 *
 * Makes a queue that feeds @handle, and retains that. Gocl's commands reach the handle later, from
 * another thread, so they follow what was enqueued on it before they were issued, but need not
 * precede what is enqueued after. For that order, see gocl_queue_enqueue_raw().
 *
 * Returns: (transfer full): the queue, or %NULL on error
 */
GoclQueue *
gocl_queue_wrap_sync (GoclContext *context, cl_command_queue handle, GError **error)
{
  g_autoptr (GoclDevice) device = NULL;
  g_autoptr (GoclWorker) worker = NULL;
  GoclContextState *state;
  GoclDeviceState *found;

  g_return_val_if_fail (GOCL_IS_CONTEXT (context), NULL);

  state = gocl_context_get_state (context, error);
  if (state == NULL || !check_handle (handle, "cl_command_queue", error) ||
      (found = find_device (state, handle, error)) == NULL ||
      !gocl_cl_check (clRetainCommandQueue (handle), error, "wrap the cl_command_queue"))
    return NULL;

  worker = gocl_worker_new_take (found, handle);
  device = gocl_device_new_for_state (context, found);
  return gocl_queue_new_for_worker (device, worker);
}

/**
 * gocl_buffer_wrap_sync:
 * @context: the context of @handle
 * @handle: (type guint64): a `cl_mem` that is a buffer
 * @error: return location for an error
 *
 * Makes a buffer around @handle, with its content, and retains that. Gocl orders only the commands
 * that use this wrapper and its sub-buffers, so wrap the same memory once.
 *
 * Returns: (transfer full): the buffer, or %NULL on error
 */
GoclBuffer *
gocl_buffer_wrap_sync (GoclContext *context, cl_mem handle, GError **error)
{
  GoclContextState *state;

  g_return_val_if_fail (GOCL_IS_CONTEXT (context), NULL);

  state = gocl_context_get_state (context, error);
  if (state == NULL)
    return NULL;
  return gocl_buffer_new_take (context, gocl_buffer_memory_wrap (state, handle, error));
}

/**
 * gocl_event_wrap:
 * @handle: (type guint64): a `cl_event` of any context
 * @error: return location for an error
 *
 * Makes an event that ends as @handle does, for waits and wait lists. It retains the handle until
 * then, and has its queue flushed. Cancelling the event leaves the other library's command alone.
 *
 * Returns: (transfer full): the event, or %NULL on error
 */
GoclEvent *
gocl_event_wrap (cl_event handle, GError **error)
{
  g_autoptr (GoclCommand) command = NULL;

  if (!check_handle (handle, "cl_event", error))
    return NULL;

  command = gocl_external_event_watch (handle, error);
  return command != NULL ? gocl_event_new_for_command (command) : NULL;
}

/**
 * gocl_event_get_event_sync:
 * @self: an event
 * @context: the context in which the handle will be used
 * @error: return location for an error
 *
 * Gets an OpenCL user event that ends as @self does, for the wait lists of other libraries. It is
 * valid as long as @self, or as long as it is retained.
 *
 * If @self fails or is cancelled, the handle gets a negative status. Drivers disagree about what
 * waits for such an event, and some never end it: gocl_queue_enqueue_raw() has no such risk.
 *
 * Returns: (type guint64): the `cl_event`, or %NULL on error
 */
cl_event
gocl_event_get_event_sync (GoclEvent *self, GoclContext *context, GError **error)
{
  static GMutex mutex;
  g_autoptr (GMutexLocker) locker = NULL;
  GoclContextState *state;
  GHashTable *handles; /* by cl_context, which its event keeps alive */
  cl_event handle;

  g_return_val_if_fail (GOCL_IS_EVENT (self), NULL);
  g_return_val_if_fail (GOCL_IS_CONTEXT (context), NULL);

  state = gocl_context_get_state (context, error);
  if (state == NULL)
    return NULL;

  locker = g_mutex_locker_new (&mutex);
  handles = g_object_get_data (G_OBJECT (self), "gocl-handles");
  if (handles == NULL)
    {
      handles = g_hash_table_new_full (NULL, NULL, NULL, gocl_external_event_release);
      g_object_set_data_full (G_OBJECT (self), "gocl-handles", handles,
                              (GDestroyNotify) g_hash_table_unref);
    }

  handle = g_hash_table_lookup (handles, state->handle);
  if (handle == NULL &&
      (handle = gocl_external_event_export (gocl_event_get_command (self), state, error)) != NULL)
    g_hash_table_insert (handles, state->handle, handle);
  return handle;
}
