/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/array/gocl-array-program.h"

#include "gocl/array/gocl-array-resources.h"
#include "gocl/engine/gocl-context-state.h"

#include <string.h>

/* The kernels for GPUs need a work-item for each digit of a sort, and for each place in a run. */
#define MIN_GROUP 16

/* The files are looked up among all resources, because array_get_resource() returns NULL while another
 * thread is registering one. */
static gpointer
register_resources (gpointer data)
{
  array_register_resource ();
  return data;
}

static gchar *
assemble (const gchar *preamble, guint group, const gchar *files)
{
  static GOnce once = G_ONCE_INIT;
  g_auto (GStrv) names = g_strsplit (files, " ", -1);
  GString *source =
      g_string_new ("#ifdef cl_khr_fp64\n#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n#endif\n");

  g_once (&once, register_resources, NULL);
  g_string_append_printf (source, "%s#define GROUP %u\n", preamble, group);
  for (gchar **name = names; *name != NULL; name++)
    {
      g_autofree gchar *path = g_strdup_printf ("/org/gocl/array/%s.cl", *name);
      g_autoptr (GBytes) text = g_resources_lookup_data (path, 0, NULL);

      g_string_append_printf (source, "#line 1 \"%s.cl\"\n%s", *name,
                              (const gchar *) g_bytes_get_data (text, NULL));
    }
  return g_string_free (source, FALSE);
}

/* A kernel that needs many registers allows smaller work-groups than its device does. */
static gsize
get_max_group (GArray *kernels, GoclDeviceState *device)
{
  gsize most = G_MAXSIZE;

  for (guint i = 0;
       !gocl_has_quirk (device->info, GOCL_QUIRK_KERNEL_GROUP_SIZE_TOO_LOW) && i < kernels->len;
       i++)
    most = MIN (most, g_array_index (kernels, GoclBareKernel, i)
                          .state->limits[device->index]
                          .max_work_group_size);
  return most;
}

/* The key is the preamble with its NUL, and then the work-group size. */
static gpointer
build (GoclDeviceState *device, gconstpointer files, GBytes *key, GError **error)
{
  const gchar *preamble = g_bytes_get_data (key, NULL);
  GoclArrayProgram program;
  gsize most;

  memcpy (&program.group, preamble + strlen (preamble) + 1, sizeof program.group);
  do
    {
      g_autofree gchar *source = assemble (preamble, program.group, files);

      program.kernels = gocl_bare_kernels_build (device, source, "-w", error);
      if (program.kernels == NULL)
        return NULL;
      most = get_max_group (program.kernels, device);
      if (program.group <= most)
        return g_memdup2 (&program, sizeof program);

      gocl_bare_kernels_free (program.kernels);
      while (program.group > most)
        program.group /= 2;
    }
  while (program.group >= MIN_GROUP);

  gocl_fail (error, GOCL_ERROR_UNSUPPORTED,
             "%s runs the operation's kernels in work-groups of at most %" G_GSIZE_FORMAT
             " work-items, and they need %u",
             device->info->name, most, MIN_GROUP);
  return NULL;
}

static void
free_program (gpointer data)
{
  g_autofree GoclArrayProgram *program = data;

  gocl_bare_kernels_free (program->kernels);
}

GoclCommand *
gocl_array_program_get (GoclDeviceState *device, GString *preamble, guint group, const gchar *files)
{
  static const GoclRecipe recipe = { build, free_program };

  g_string_append_len (g_string_append_c (preamble, '\0'), (const gchar *) &group, sizeof group);
  return gocl_job_cache_get (device, &recipe, files, preamble->str, preamble->len);
}
