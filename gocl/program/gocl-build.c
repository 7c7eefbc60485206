/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/program/gocl-build.h"

#include "gocl/engine/gocl-trace.h"
#include "gocl/util/gocl-reaper.h"
#include "gocl/util/gocl-shutdown.h"

#include <string.h>

static void
free_kernel_state (gpointer data)
{
  GoclKernelState *state = data;

  g_clear_pointer (&state->handle, clReleaseKernel);
  g_clear_pointer (&state->signature, gocl_signature_unref);
  g_mutex_clear (&state->mutex);
  g_free (state->applied);
  g_free (state->limits);
  g_free (state);
}

static void
free_build (gpointer data)
{
  GoclBuild *build = data;

  g_ptr_array_unref (build->kernels);
  clReleaseProgram (build->handle);
  g_clear_pointer (&build->unit, gocl_translation_unit_unref);
  g_ptr_array_unref (build->devices);
  g_mutex_clear (&build->mutex);
  g_free (build->first_kernel);
  g_free (build->options);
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
    gocl_reaper_add (free_build, build);
}

/* PoCL 7.1's server leaves the required size out, but passes the kernel's attributes on as text. */
static cl_int
read_required_size (cl_kernel kernel, gsize *sizes)
{
  g_autoptr (GRegex) regex =
      g_regex_new ("reqd_work_group_size\\W+(\\d+)\\W+(\\d+)\\W+(\\d+)", G_REGEX_RAW, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  GError *oom_error = NULL;
  g_autofree gchar *text =
      gocl_cl_try_text (GOCL_QUERY_KERNEL, kernel, NULL, CL_KERNEL_ATTRIBUTES, &oom_error);

  if (text != NULL && g_regex_match (regex, text, 0, &match))
    for (gint i = 0; i < 3; i++)
      {
        g_autofree gchar *number = g_match_info_fetch (match, i + 1);

        sizes[i] = g_ascii_strtoull (number, NULL, 10);
      }
  return gocl_cl_check_oom (oom_error, NULL) ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY;
}

cl_int
gocl_build_query_required_size (cl_kernel kernel, const GoclDeviceInfo *info, gsize *sizes)
{
  cl_int status = clGetKernelWorkGroupInfo (kernel, info->id, CL_KERNEL_COMPILE_WORK_GROUP_SIZE,
                                            3 * sizeof *sizes, sizes, NULL);

  return status == CL_SUCCESS && sizes[0] == 0 && gocl_has_quirk (info, GOCL_QUIRK_NO_REQUIRED_SIZE)
             ? read_required_size (kernel, sizes)
             : status;
}

static gboolean
query_limits (cl_kernel kernel,
              const GoclDeviceInfo *info,
              const gchar *name,
              GoclKernelLimits *limits,
              GError **error)
{
  cl_device_id device = info->id;
  GError *oom_error = NULL;
  cl_int status = clGetKernelWorkGroupInfo (kernel, device, CL_KERNEL_WORK_GROUP_SIZE,
                                            sizeof limits->max_work_group_size,
                                            &limits->max_work_group_size, NULL);

  if (status == CL_SUCCESS)
    status = gocl_build_query_required_size (kernel, info, limits->required_size);
  if (status == CL_SUCCESS)
    status = clGetKernelWorkGroupInfo (kernel, device, CL_KERNEL_LOCAL_MEM_SIZE,
                                       sizeof limits->local_memory_size, &limits->local_memory_size,
                                       NULL);
  if (!gocl_cl_check (status, error, "ask for the limits of the kernel '%s'", name))
    return FALSE;

  gocl_cl_try (clGetKernelWorkGroupInfo (
                   kernel, device, CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE,
                   sizeof limits->preferred_multiple, &limits->preferred_multiple, NULL),
               &oom_error);
  gocl_cl_try (clGetKernelWorkGroupInfo (kernel, device, CL_KERNEL_PRIVATE_MEM_SIZE,
                                         sizeof limits->private_memory_size,
                                         &limits->private_memory_size, NULL),
               &oom_error);
  return gocl_cl_check_oom (oom_error, error);
}

GoclBuild *
gocl_build_new (GPtrArray *devices,
                cl_program handle,
                cl_program_binary_type type,
                const gchar *options)
{
  GoclBuild *build = g_new0 (GoclBuild, 1);

  /* Some drivers compile further at a kernel's first launch. */
  gocl_shutdown_expect_compiler ();

  g_atomic_ref_count_init (&build->refs);
  g_mutex_init (&build->mutex);
  build->context = gocl_context_state_ref (((GoclDeviceState *) devices->pdata[0])->context);
  build->devices = g_ptr_array_ref (devices);
  build->handle = handle;
  build->type = type;
  build->options = g_strdup (options);
  build->kernels = g_ptr_array_new_with_free_func (free_kernel_state);
  return build;
}

GoclDeviceState *
gocl_build_get_first_device (GoclBuild *build)
{
  return build->devices->pdata[0];
}

gboolean
gocl_build_is_for (GoclBuild *build, GoclDeviceState *device)
{
  return g_ptr_array_find (build->devices, device, NULL);
}

gboolean
gocl_build_is_linkable (GoclBuild *build)
{
  return build->type == CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT ||
         build->type == CL_PROGRAM_BINARY_TYPE_LIBRARY;
}

static gboolean
describe_kernel (GoclKernelState *state, const gchar *name, GError **error)
{
  GoclBuild *build = state->build;

  /* The limits come first, because local arguments count once they are set. */
  state->limits = g_new0 (GoclKernelLimits, build->context->n_devices);
  for (guint i = 0; i < build->devices->len; i++)
    {
      GoclDeviceState *device = build->devices->pdata[i];

      if (!query_limits (state->handle, device->info, name, &state->limits[device->index], error))
        return FALSE;
    }

  if (state->signature == NULL)
    state->signature = gocl_signature_query (state->handle, name, error);
  if (state->signature == NULL)
    return FALSE;
  state->applied = g_new0 (GoclArgument, state->signature->n_parameters);
  return TRUE;
}

gboolean
gocl_build_add_kernel (GoclBuild *build,
                       const gchar *name,
                       GoclSignature *signature,
                       GError **error)
{
  GoclKernelState *state = g_new0 (GoclKernelState, 1);
  guint index = build->kernels->len;
  cl_int status;

  state->build = build;
  state->signature = signature;
  state->handle = clCreateKernel (build->handle, name, &status);
  g_mutex_init (&state->mutex);
  if (!gocl_cl_check (status, error, "create the kernel '%s'", name) ||
      !describe_kernel (state, name, error))
    {
      free_kernel_state (state);
      return FALSE;
    }

  while (index > 0 &&
         strcmp (((GoclKernelState *) build->kernels->pdata[index - 1])->signature->name,
                 state->signature->name) > 0)
    index--;
  g_ptr_array_insert (build->kernels, (gint) index, state);
  return TRUE;
}

gboolean
gocl_build_add_all_kernels (GoclBuild *build, GError **error)
{
  g_autofree gchar *list = NULL;
  g_auto (GStrv) names = NULL;
  gsize n = 0;

  if (!gocl_cl_check (clGetProgramInfo (build->handle, CL_PROGRAM_NUM_KERNELS, sizeof n, &n, NULL),
                      error, "count the kernels of a program"))
    return FALSE;
  if (n == 0)
    return TRUE;

  list =
      gocl_cl_query_text (GOCL_QUERY_PROGRAM, build->handle, NULL, CL_PROGRAM_KERNEL_NAMES, error);
  if (list == NULL)
    return FALSE;
  names = g_strsplit (list, ";", -1);
  for (guint i = 0; names[i] != NULL; i++)
    if (*names[i] != '\0' && !gocl_build_add_kernel (build, names[i], NULL, error))
      return FALSE;
  return TRUE;
}

gchar **
gocl_build_dup_kernel_names (GoclBuild *build)
{
  gchar **names = g_new0 (gchar *, build->kernels->len + 1);

  for (guint i = 0; i < build->kernels->len; i++)
    names[i] = g_strdup (((GoclKernelState *) build->kernels->pdata[i])->signature->name);
  return names;
}

GoclKernelState *
gocl_build_find_kernel (GoclBuild *build, const gchar *name, GError **error)
{
  g_auto (GStrv) names = NULL;
  g_autofree gchar *list = NULL;

  for (guint i = 0; i < build->kernels->len; i++)
    {
      GoclKernelState *state = build->kernels->pdata[i];

      if (strcmp (state->signature->name, name) == 0)
        return state;
    }

  names = gocl_build_dup_kernel_names (build);
  list = g_strjoinv (", ", names);
  g_set_error (error, GOCL_ERROR, GOCL_ERROR_CREATE_KERNEL, "The program has no kernel '%s'. %s%s",
               name, *list != '\0' ? "Its kernels are: " : "It has no kernels at all", list);
  return NULL;
}

cl_device_id *
gocl_build_dup_device_ids (GPtrArray *devices)
{
  cl_device_id *ids = g_new (cl_device_id, devices->len);

  for (guint i = 0; i < devices->len; i++)
    ids[i] = ((GoclDeviceState *) devices->pdata[i])->info->id;
  return ids;
}

void
gocl_build_trace (GPtrArray *devices, const gchar *name, gsize size, gint64 start)
{
  gocl_trace_add (&(GoclSpan){ .category = "build",
                               .name = name,
                               .device = ((GoclDeviceState *) devices->pdata[0])->info->name,
                               .size = size,
                               .queued = (gdouble) start,
                               .started = (gdouble) start,
                               .ended = (gdouble) g_get_monotonic_time () });
}
