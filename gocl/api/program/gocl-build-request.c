/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/api/program/gocl-build-request.h"

#include "gocl/api/core/gocl-context-private.h"
#include "gocl/api/core/gocl-device-private.h"
#include "gocl/program/gocl-compiler.h"

static gboolean
choose_devices (GPtrArray *chosen,
                GoclContextState *context,
                GoclDevice **devices,
                gsize n_devices,
                GError **error)
{
  for (gsize i = 0; i < n_devices; i++)
    {
      GoclDeviceState *device;

      if (devices == NULL || !GOCL_IS_DEVICE (devices[i]))
        return gocl_invalid (error, "Item %zu of the list is not a device", i);
      if ((device = gocl_device_get_state (devices[i], error)) == NULL)
        return FALSE;
      if (device->context != context)
        return gocl_invalid (error, "Device %zu, %s, belongs to another context than the program",
                             i, device->info->name);
      if (!g_ptr_array_find (chosen, device, NULL))
        g_ptr_array_add (chosen, device);
    }
  return TRUE;
}

static gint
by_index (gconstpointer a, gconstpointer b)
{
  return (gint) (*(GoclDeviceState *const *) a)->index -
         (gint) (*(GoclDeviceState *const *) b)->index;
}

GoclBuildRequest *
gocl_build_request_new (GoclContext *context,
                        GoclDevice **devices,
                        gsize n_devices,
                        const gchar *options,
                        GError **error)
{
  GoclContextState *state = gocl_context_get_state (context, NULL);
  g_autoptr (GoclBuildRequest) request = g_atomic_rc_box_new0 (GoclBuildRequest);

  request->options = g_strdup (options != NULL ? options : "");
  request->directory = g_get_current_dir ();
  request->devices = n_devices > 0 ? g_ptr_array_new () : gocl_compiler_list_devices (state);
  if (!choose_devices (request->devices, state, devices, n_devices, error))
    return NULL;
  g_ptr_array_sort (request->devices, by_index);
  return g_steal_pointer (&request);
}

GoclBuildRequest *
gocl_build_request_ref (GoclBuildRequest *request)
{
  return g_atomic_rc_box_acquire (request);
}

static void
clear_request (gpointer data)
{
  GoclBuildRequest *request = data;

  g_clear_pointer (&request->headers, g_hash_table_unref);
  g_ptr_array_unref (request->devices);
  g_free (request->directory);
  g_free (request->options);
}

void
gocl_build_request_unref (GoclBuildRequest *request)
{
  g_atomic_rc_box_release_full (request, clear_request);
}
