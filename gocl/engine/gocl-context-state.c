/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/engine/gocl-context-state.h"

#include "gocl/engine/gocl-device-loss.h"
#include "gocl/engine/gocl-trace.h"
#include "gocl/engine/gocl-worker.h"
#include "gocl/util/gocl-reaper.h"

GoclContextState *
gocl_context_state_new (GPtrArray *infos, GError **error)
{
  GoclDeviceInfo *first = infos->pdata[0];
  cl_context_properties properties[] = { CL_CONTEXT_PLATFORM,
                                         (cl_context_properties) first->platform, 0 };
  g_autofree cl_device_id *ids = g_new (cl_device_id, infos->len);
  cl_context handle;
  cl_int status;

  for (guint i = 0; i < infos->len; i++)
    ids[i] = ((GoclDeviceInfo *) infos->pdata[i])->id;

  handle = clCreateContext (properties, infos->len, ids, NULL, NULL, &status);
  if (!gocl_cl_check (status, error, "create a context on %s", first->name))
    return NULL;
  return gocl_context_state_new_take (handle, infos, error);
}

static gboolean
read_check_variable (GoclContextState *state, GError **error)
{
  const gchar *value = g_getenv ("GOCL_CHECK");

  state->is_checked = g_strcmp0 (value, "1") == 0;
  return state->is_checked || value == NULL || *value == '\0' || g_str_equal (value, "0") ||
         gocl_invalid (error, "GOCL_CHECK must be 0 or 1, not '%s'", value);
}

GoclContextState *
gocl_context_state_new_take (cl_context handle, GPtrArray *infos, GError **error)
{
  g_autoptr (GoclContextState) state =
      g_malloc0 (sizeof (GoclContextState) + infos->len * sizeof (GoclDeviceState));
  GError *oom_error = NULL;
  cl_int status;

  g_atomic_ref_count_init (&state->refs);
  state->handle = handle;
  state->images = gocl_image_support_query (handle, infos, &oom_error);
  state->max_allocation_size = G_MAXSSIZE;
  if (!gocl_cl_check_oom (oom_error, error) || !gocl_trace_open (error) ||
      !read_check_variable (state, error))
    return NULL;

  for (guint i = 0; i < infos->len; i++)
    {
      GoclDeviceState *device = &state->devices[state->n_devices++];

      *device = (GoclDeviceState){ .context = state,
                                   .index = i,
                                   .info = gocl_device_info_ref (infos->pdata[i]) };
      gocl_device_loss_init_device (device);
      state->quirks |= device->info->quirks;
      if (device->info->ops != NULL && gocl_has_quirk (device->info, GOCL_QUIRK_NEEDS_COHERENCE))
        state->coherence = device->info->ops;
      device->worker = gocl_worker_new (device, 0);
      state->max_allocation_size =
          MIN (state->max_allocation_size, device->info->max_allocation_size);
      if (gocl_worker_get_handle (device->worker, error) == NULL)
        return NULL;
    }

  state->service_queue =
      clCreateCommandQueue (handle, state->devices[0].info->id,
                            gocl_device_get_queue_properties (state->devices[0].info), &status);
  if (!gocl_cl_check (status, error, "create a queue on %s", state->devices[0].info->name))
    return NULL;
  return g_steal_pointer (&state);
}

GoclContextState *
gocl_context_state_ref (GoclContextState *state)
{
  g_atomic_ref_count_inc (&state->refs);
  return state;
}

static void
free_state (gpointer data)
{
  GoclContextState *state = data;

  g_datalist_clear (&state->data);
  gocl_image_support_free (state->images);
  for (guint i = 0; i < state->n_devices; i++)
    {
      gocl_device_loss_clear_device (&state->devices[i]);
      gocl_worker_unref (state->devices[i].worker);
      gocl_device_info_unref (state->devices[i].info);
    }
  g_clear_pointer (&state->service_queue, clReleaseCommandQueue);
  clReleaseContext (state->handle);
  g_free (state);
}

void
gocl_context_state_unref (GoclContextState *state)
{
  if (g_atomic_ref_count_dec (&state->refs))
    gocl_reaper_add (free_state, state);
}

GoclWorker *
gocl_context_state_get_worker (GoclContextState *state, guint index)
{
  for (guint i = 0;
       G_UNLIKELY (gocl_device_loss_get (&state->devices[index]) != NULL) && i < state->n_devices;
       i++)
    if (gocl_device_loss_get (&state->devices[i]) == NULL)
      index = i;
  return state->devices[index].worker;
}

gpointer
gocl_context_state_get_data (GoclContextState *state,
                             const gchar *key,
                             gpointer (*create) (GoclContextState *state),
                             GDestroyNotify destroy)
{
  static GMutex mutex;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);
  gpointer data = g_datalist_get_data (&state->data, key);

  if (data == NULL)
    {
      data = create (state);
      g_datalist_set_data_full (&state->data, key, data, destroy);
    }
  return data;
}

gboolean
gocl_context_state_check_size (GoclContextState *state,
                               const gchar *what,
                               guint64 size,
                               GError **error)
{
  if (size <= state->max_allocation_size)
    return TRUE;
  return gocl_fail (error, GOCL_ERROR_TOO_LARGE,
                    "%s of %" G_GUINT64_FORMAT
                    " bytes is too large: the device allocates at most %" G_GUINT64_FORMAT
                    " bytes at once",
                    what, size, state->max_allocation_size);
}
