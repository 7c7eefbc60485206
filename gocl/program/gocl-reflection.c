/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/program/gocl-reflection.h"

#include "gocl/program/gocl-build-cache.h"
#include "gocl/source/gocl-disk-cache.h"

/* Not -w: on NVIDIA, an option about warnings can outlast its build. */
#define NO_WARNINGS "#pragma clang diagnostic ignored \"-Weverything\"\n"

/* Its required size is 2 if the type is a sampler, and else 1. */
#define SAMPLER_PROBE                                                                              \
  "\nkernel __attribute__ ((reqd_work_group_size (1 + __builtin_types_compatible_p (sampler_t, "   \
  "%s), 1, 1))) "                                                                                  \
  "void gocl_probe_%u (int n) { }\n"

/* Numbers the kernels, and turns the sizes that they ask for themselves into hints. */
#define ORDER_PROBE                                                                                \
  "#define reqd_work_group_size work_group_size_hint\n"                                            \
  "#define __kernel __kernel __attribute__ ((__reqd_work_group_size__ (__COUNTER__ + 1, 1, 1)))\n" \
  "#undef kernel\n"                                                                                \
  "#define kernel __kernel\n"

cl_program
gocl_reflection_build_probe (GoclBuild *build,
                             const gchar *text,
                             const gchar *options,
                             GError **oom_error)
{
  g_autofree gchar *quiet = g_strconcat (NO_WARNINGS, text, NULL);
  cl_int status;
  cl_program program =
      clCreateProgramWithSource (build->context->handle, 1, (const gchar **) &quiet, NULL, &status);
  cl_device_id device = gocl_build_get_first_device (build)->info->id;

  if (gocl_cl_try (status, oom_error) &&
      !gocl_cl_try (clBuildProgram (program, 1, &device, options, NULL, NULL), oom_error))
    g_clear_pointer (&program, clReleaseProgram);
  return program;
}

/* Returns 0 if there is none. */
static gsize
read_answer (GoclBuild *build, cl_program program, const gchar *name, GError **oom_error)
{
  cl_int status;
  cl_kernel kernel = clCreateKernel (program, name, &status);
  gsize sizes[3] = { 0 };

  if (gocl_cl_try (status, oom_error))
    {
      gocl_cl_try (
          gocl_build_query_required_size (kernel, gocl_build_get_first_device (build)->info, sizes),
          oom_error);
      clReleaseKernel (kernel);
    }
  return sizes[0];
}

static void
adopt_declaration (GoclKernelState *state, cl_program program, GError **oom_error)
{
  cl_int status;
  cl_kernel kernel = clCreateKernel (program, state->signature->driver_name, &status);
  g_autoptr (GoclSignature) signature = NULL;

  if (gocl_cl_try (status, oom_error) && *oom_error == NULL)
    signature = gocl_signature_query (kernel, state->signature->driver_name, oom_error);
  if (signature != NULL && signature->n_parameters == state->signature->n_parameters)
    {
      gocl_signature_unref (state->signature);
      state->signature = g_steal_pointer (&signature);
    }
  g_clear_pointer (&kernel, clReleaseKernel);
}

void
gocl_reflection_find_declarations (GoclBuild *build, GError **oom_error)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree gchar *options = g_strconcat (GOCL_ARGUMENT_INFO, build->unit->options, NULL);
  guint n_without = 0;
  cl_program program;

  for (guint i = 0; i < build->kernels->len; i++)
    {
      GoclSignature *signature = ((GoclKernelState *) build->kernels->pdata[i])->signature;

      if (signature->n_parameters == 0)
        g_string_append_printf (text, "#define %s(none) %s (int gocl_unused)\n", signature->name,
                                signature->name);
      n_without += signature->n_parameters == 0;
    }
  if (n_without == 0 || n_without == build->kernels->len)
    return;

  g_string_append (text, build->unit->text);
  program = gocl_reflection_build_probe (build, text->str, options, oom_error);
  for (guint i = 0; program != NULL && i < build->kernels->len; i++)
    adopt_declaration (build->kernels->pdata[i], program, oom_error);
  g_clear_pointer (&program, clReleaseProgram);
}

void
gocl_reflection_find_samplers (GoclBuild *build, GError **oom_error)
{
  g_autoptr (GPtrArray) parameters = g_ptr_array_new ();
  g_autoptr (GString) text = g_string_new (build->unit->text);
  cl_program program;

  for (guint i = 0; i < build->kernels->len; i++)
    {
      GoclSignature *signature = ((GoclKernelState *) build->kernels->pdata[i])->signature;

      for (guint j = 0; j < signature->n_parameters; j++)
        {
          GoclParameter *parameter = &signature->parameters[j];

          if (parameter->kind != GOCL_PARAMETER_VALUE || parameter->data_type != NULL ||
              parameter->type_name == NULL)
            continue;
          g_string_append_printf (text, SAMPLER_PROBE, parameter->type_name, parameters->len);
          g_ptr_array_add (parameters, parameter);
        }
    }
  if (parameters->len == 0 || !g_regex_match_simple ("\\btypedef\\b[^;]*\\bsampler_t\\b",
                                                     build->unit->text, G_REGEX_RAW, 0))
    return;

  program = gocl_reflection_build_probe (build, text->str, build->unit->options, oom_error);
  for (guint i = 0; program != NULL && i < parameters->len; i++)
    {
      g_autofree gchar *name = g_strdup_printf ("gocl_probe_%u", i);

      if (read_answer (build, program, name, oom_error) == 2)
        ((GoclParameter *) parameters->pdata[i])->kind = GOCL_PARAMETER_SAMPLER;
    }
  g_clear_pointer (&program, clReleaseProgram);
}

static gchar *
compile_for_first_kernel (GoclBuild *build, GError **oom_error)
{
  g_autofree gchar *text = g_strconcat (ORDER_PROBE, build->unit->text, NULL);
  cl_program program = gocl_reflection_build_probe (build, text, build->unit->options, oom_error);
  const gchar *first = NULL;
  gsize least = G_MAXSIZE;

  for (guint i = 0; program != NULL && i < build->kernels->len; i++)
    {
      GoclSignature *signature = ((GoclKernelState *) build->kernels->pdata[i])->signature;
      gsize number = read_answer (build, program, signature->driver_name, oom_error);

      if (number > 0 && number < least)
        {
          least = number;
          first = signature->name;
        }
    }
  g_clear_pointer (&program, clReleaseProgram);
  return *oom_error == NULL ? g_strdup (first) : NULL;
}

static gchar *
find_first_kernel (GoclBuild *build, gboolean use_cache, GError **oom_error)
{
  g_autofree gchar *key = use_cache
                              ? gocl_build_cache_make_key ("first kernel", build->unit,
                                                           gocl_build_get_first_device (build))
                              : NULL;
  g_autoptr (GVariant) stored =
      key != NULL ? gocl_disk_cache_read (key, G_VARIANT_TYPE_STRING) : NULL;
  gchar *name = stored != NULL ? g_variant_dup_string (stored, NULL)
                               : compile_for_first_kernel (build, oom_error);

  if (key != NULL && stored == NULL && name != NULL)
    gocl_disk_cache_write (key, g_variant_new_string (name));
  return name;
}

const gchar *
gocl_reflection_find_first_kernel (GoclBuild *build, gboolean use_cache, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&build->mutex);
  GError *oom_error = NULL;

  if (build->kernels->len == 1)
    return ((GoclKernelState *) build->kernels->pdata[0])->signature->name;

  if (build->first_kernel == NULL && build->kernels->len > 0)
    build->first_kernel = find_first_kernel (build, use_cache, &oom_error);
  if (gocl_cl_check_oom (oom_error, error) && build->first_kernel == NULL)
    gocl_fail (error, GOCL_ERROR_CREATE_KERNEL, "%s",
               build->kernels->len == 0
                   ? "The program has no kernels at all"
                   : "The compiler does not tell which kernel is the first: give its name");
  return build->first_kernel;
}
