/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl-build.h"

#include "engine/gocl-janitor.h"
#include "gocl-size-probe.h"

#include <string.h>

static void
free_entry (gpointer data)
{
  GoclEntry *entry = data;

  clReleaseKernel (entry->handle);
  g_clear_pointer (&entry->signature, gocl_signature_unref);
  g_mutex_clear (&entry->mutex);
  g_free (entry->applied);
  g_free (entry->limits);
  g_free (entry);
}

static void
free_build (gpointer data)
{
  GoclBuild *build = data;

  g_ptr_array_unref (build->entries);
  clReleaseProgram (build->handle);
  gocl_context_state_unref (build->context);
  g_free (build);
}

GoclBuild *
gocl_build_ref (GoclBuild *build)
{
  g_atomic_ref_count_inc (&build->refs);
  return build;
}

void
gocl_build_unref (GoclBuild *build)
{
  if (g_atomic_ref_count_dec (&build->refs))
    gocl_janitor_add (free_build, build);
}

static cl_int
query_limits (cl_kernel kernel, cl_device_id device, GoclEntryLimits *limits)
{
  cl_int status = clGetKernelWorkGroupInfo (kernel, device, CL_KERNEL_WORK_GROUP_SIZE,
                                            sizeof limits->max_work_group_size,
                                            &limits->max_work_group_size, NULL);

  if (status == CL_SUCCESS)
    status = clGetKernelWorkGroupInfo (kernel, device, CL_KERNEL_COMPILE_WORK_GROUP_SIZE,
                                       sizeof limits->required_size, limits->required_size, NULL);
  if (status == CL_SUCCESS)
    status = clGetKernelWorkGroupInfo (kernel, device, CL_KERNEL_LOCAL_MEM_SIZE,
                                       sizeof limits->local_memory_size, &limits->local_memory_size,
                                       NULL);

  clGetKernelWorkGroupInfo (kernel, device, CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE,
                            sizeof limits->preferred_multiple, &limits->preferred_multiple, NULL);
  clGetKernelWorkGroupInfo (kernel, device, CL_KERNEL_PRIVATE_MEM_SIZE,
                            sizeof limits->private_memory_size, &limits->private_memory_size, NULL);
  return status;
}

static gboolean
describe_entry (GoclEntry *entry, GError **error)
{
  GoclContextState *context = entry->build->context;

  /* The limits come first, because local arguments count once they are set. */
  entry->limits = g_new0 (GoclEntryLimits, context->n_devices);
  for (guint i = 0; i < context->n_devices; i++)
    if (!gocl_cl_check (
            query_limits (entry->handle, context->devices[i].info->id, &entry->limits[i]), error,
            "ask for the limits of a kernel"))
      return FALSE;

  entry->signature = gocl_signature_query (entry->handle, error);
  if (entry->signature == NULL)
    return FALSE;
  entry->applied = g_new0 (GoclArgument, entry->signature->n_parameters);
  return TRUE;
}

static gint
by_name (gconstpointer a, gconstpointer b)
{
  return strcmp ((*(GoclEntry *const *) a)->signature->name,
                 (*(GoclEntry *const *) b)->signature->name);
}

GoclBuild *
gocl_build_new_take (GoclContextState *context, cl_program handle, GError **error)
{
  g_autoptr (GoclBuild) build = g_new0 (GoclBuild, 1);
  g_autofree cl_kernel *kernels = NULL;
  cl_uint n = 0;
  cl_int status = clCreateKernelsInProgram (handle, 0, NULL, &n);

  g_atomic_ref_count_init (&build->refs);
  build->context = gocl_context_state_ref (context);
  build->handle = handle;
  build->entries = g_ptr_array_new_with_free_func (free_entry);

  kernels = g_new0 (cl_kernel, n);
  if (status == CL_SUCCESS && n > 0)
    status = clCreateKernelsInProgram (handle, n, kernels, NULL);
  if (!gocl_cl_check (status, error, "create the kernels of a program"))
    return NULL;

  for (guint i = 0; i < n; i++)
    {
      GoclEntry *entry = g_new0 (GoclEntry, 1);

      entry->build = build;
      entry->handle = kernels[i];
      g_mutex_init (&entry->mutex);
      g_ptr_array_add (build->entries, entry);
    }
  for (guint i = 0; i < n; i++)
    if (!describe_entry (build->entries->pdata[i], error))
      return NULL;

  g_ptr_array_sort (build->entries, by_name);
  return g_steal_pointer (&build);
}

/* Equal devices say the same, which is kept once. */
static gchar *
collect_log (GoclContextState *context, cl_program program)
{
  GString *log = g_string_new (NULL);

  for (guint i = 0; i < context->n_devices; i++)
    {
      g_autofree gchar *text =
          gocl_cl_query_text (GOCL_QUERY_PROGRAM_BUILD, program, context->devices[i].info->id,
                              CL_PROGRAM_BUILD_LOG, NULL);

      if (text != NULL && strstr (log->str, text) == NULL)
        g_string_append_printf (log, "%s%s", log->len > 0 ? "\n" : "", text);
    }
  return g_string_free (log, FALSE);
}

static cl_program
compile (GoclContextState *context,
         const gchar *source,
         const gchar *options,
         gchar **log,
         GError **error)
{
  cl_int status;
  cl_program program = clCreateProgramWithSource (context->handle, 1, &source, NULL, &status);

  if (!gocl_cl_check (status, error, "create a program"))
    return NULL;

  status = clBuildProgram (program, 0, NULL, options, NULL, NULL);
  g_free (*log);
  *log = collect_log (context, program);
  if (status == CL_SUCCESS)
    return program;

  if (status == CL_BUILD_PROGRAM_FAILURE)
    g_set_error (error, GOCL_ERROR, GOCL_ERROR_BUILD_PROGRAM, "The program does not build:\n%s",
                 *log);
  else if (status == CL_INVALID_BUILD_OPTIONS)
    g_set_error (error, GOCL_ERROR, GOCL_ERROR_BUILD_PROGRAM,
                 "The compiler rejects the options '%s':\n%s", options, *log);
  else
    gocl_cl_check (status, error, "build a program");
  clReleaseProgram (program);
  return NULL;
}

GoclBuild *
gocl_build_new_from_source (GoclContextState *context,
                            const gchar *source,
                            const gchar *options,
                            gchar **log,
                            GError **error)
{
  g_autofree gchar *with_info = g_strconcat ("-cl-kernel-arg-info ", options, NULL);
  g_autoptr (GError) first_error = NULL;
  cl_program program = compile (context, source, with_info, log, &first_error);
  GoclBuild *build;

  /* With that flag, NVIDIA fails any program that has a kernel without arguments. */
  if (g_error_matches (first_error, GOCL_ERROR, GOCL_ERROR_BUILD_PROGRAM))
    program = compile (context, source, options, log, error);
  else if (first_error != NULL)
    g_propagate_error (error, g_steal_pointer (&first_error));

  build = program != NULL ? gocl_build_new_take (context, program, error) : NULL;
  if (build != NULL)
    gocl_size_probe_run (build, source, options);
  return build;
}

gchar **
gocl_build_dup_kernel_names (GoclBuild *build)
{
  gchar **names = g_new0 (gchar *, build->entries->len + 1);

  for (guint i = 0; i < build->entries->len; i++)
    names[i] = g_strdup (((GoclEntry *) build->entries->pdata[i])->signature->name);
  return names;
}

GoclEntry *
gocl_build_find_entry (GoclBuild *build, const gchar *name, GError **error)
{
  g_auto (GStrv) names = NULL;
  g_autofree gchar *list = NULL;

  for (guint i = 0; i < build->entries->len; i++)
    {
      GoclEntry *entry = build->entries->pdata[i];

      if (strcmp (entry->signature->name, name) == 0)
        return entry;
    }

  names = gocl_build_dup_kernel_names (build);
  list = g_strjoinv (", ", names);
  g_set_error (error, GOCL_ERROR, GOCL_ERROR_CREATE_KERNEL, "The program has no kernel '%s'. %s%s",
               name, *list != '\0' ? "Its kernels are: " : "It has no kernels at all", list);
  return NULL;
}
