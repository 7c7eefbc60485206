/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/array/gocl-array-program.h"

#include "gocl/array/gocl-array-resources.h"
#include "gocl/engine/gocl-context-state.h"

static GResource *
get_resource (void)
{
  static GResource *resource;

  if (g_once_init_enter (&resource))
    {
      array_register_resource ();
      g_once_init_leave (&resource, array_get_resource ());
    }
  return resource;
}

static gchar *
assemble (const gchar *preamble, const gchar *files)
{
  g_auto (GStrv) names = g_strsplit (files, " ", -1);
  GString *source =
      g_string_new ("#ifdef cl_khr_fp64\n#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n#endif\n");

  g_string_append (source, preamble);
  for (gchar **name = names; *name != NULL; name++)
    {
      g_autofree gchar *path = g_strdup_printf ("/org/gocl/array/%s.cl", *name);
      g_autoptr (GBytes) text = g_resource_lookup_data (get_resource (), path, 0, NULL);

      g_string_append_printf (source, "#line 1 \"%s.cl\"\n%s", *name,
                              (const gchar *) g_bytes_get_data (text, NULL));
    }
  return g_string_free (source, FALSE);
}

static gpointer
build (GoclDeviceState *device, gconstpointer files, GBytes *preamble, GError **error)
{
  g_autofree gchar *source = assemble (g_bytes_get_data (preamble, NULL), files);

  return gocl_bare_kernels_build (device, source, "-w", error);
}

GoclCommand *
gocl_array_program_get (GoclDeviceState *device, const GString *preamble, const gchar *files)
{
  static const GoclRecipe recipe = { build, gocl_bare_kernels_free };

  return gocl_job_cache_get (device, &recipe, files, preamble->str, preamble->len + 1);
}
