/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/program/gocl-reflection.h"

#include "gocl/program/gocl-build-cache.h"
#include "gocl/source/gocl-disk-cache.h"

/* Not -w: on NVIDIA, an option about warnings can outlast its build. */
#define NO_WARNINGS "#pragma clang diagnostic ignored \"-Weverything\"\n"

#define TYPE_PROBE                                                                                 \
  "\nkernel __attribute__ ((reqd_work_group_size (%s%s), 1, 1))) void gocl_probe_%u (int n) { }\n"

/* Numbers the kernels, and turns the sizes that they ask for themselves into hints. */
#define ORDER_PROBE                                                                                \
  "#define reqd_work_group_size work_group_size_hint\n"                                            \
  "#define __kernel __kernel __attribute__ ((__reqd_work_group_size__ (__COUNTER__ + 1, 1, 1)))\n" \
  "#undef kernel\n"                                                                                \
  "#define kernel __kernel\n"

static cl_program
build_probe (GoclBuild *build, const gchar *text, const gchar *flag, GError **shortage)
{
  g_autofree gchar *options = g_strconcat (flag, build->unit->options, NULL);
  g_autofree gchar *quiet = g_strconcat (NO_WARNINGS, text, NULL);
  cl_int status;
  cl_program program =
      clCreateProgramWithSource (build->context->handle, 1, (const gchar **) &quiet, NULL, &status);
  cl_device_id device = gocl_build_get_first_device (build)->info->id;

  if (gocl_cl_try (status, shortage) &&
      !gocl_cl_try (clBuildProgram (program, 1, &device, options, NULL, NULL), shortage))
    g_clear_pointer (&program, clReleaseProgram);
  return program;
}

/* Returns 0 if there is none. */
static gsize
read_answer (GoclBuild *build, cl_program program, const gchar *name, GError **shortage)
{
  cl_int status;
  cl_kernel kernel = clCreateKernel (program, name, &status);
  gsize sizes[3] = { 0 };

  if (gocl_cl_try (status, shortage))
    {
      gocl_cl_try (
          gocl_build_query_required_size (kernel, gocl_build_get_first_device (build)->info, sizes),
          shortage);
      clReleaseKernel (kernel);
    }
  return sizes[0];
}

static void
adopt_declaration (GoclEntry *entry, cl_program program, GError **shortage)
{
  cl_int status;
  cl_kernel kernel = clCreateKernel (program, entry->signature->driver_name, &status);
  g_autoptr (GoclSignature) signature = NULL;

  if (gocl_cl_try (status, shortage) && *shortage == NULL)
    signature = gocl_signature_query (kernel, entry->signature->driver_name, shortage);
  if (signature != NULL && signature->n_parameters == entry->signature->n_parameters)
    {
      gocl_signature_unref (entry->signature);
      entry->signature = g_steal_pointer (&signature);
    }
  g_clear_pointer (&kernel, clReleaseKernel);
}

void
gocl_probe_declarations (GoclBuild *build, GError **shortage)
{
  g_autoptr (GString) text = g_string_new (NULL);
  guint n_without = 0;
  cl_program program;

  for (guint i = 0; i < build->entries->len; i++)
    {
      GoclSignature *signature = ((GoclEntry *) build->entries->pdata[i])->signature;

      if (signature->n_parameters == 0)
        g_string_append_printf (text, "#define %s(none) %s (int gocl_unused)\n", signature->name,
                                signature->name);
      n_without += signature->n_parameters == 0;
    }
  if (n_without == 0 || n_without == build->entries->len)
    return;

  g_string_append (text, build->unit->text);
  program = build_probe (build, text->str, GOCL_ARGUMENT_INFO, shortage);
  for (guint i = 0; program != NULL && i < build->entries->len; i++)
    adopt_declaration (build->entries->pdata[i], program, shortage);
  g_clear_pointer (&program, clReleaseProgram);
}

/* What is asked about the types of some parameters. */
typedef struct
{
  gboolean (*applies) (GoclEntry *entry, guint index, GError **shortage);
  const gchar *call; /* up to its last argument, the type */
  void (*note) (GoclParameter *parameter, gsize answer);
} Question;

static void
ask (GoclBuild *build, const Question *question, GError **shortage)
{
  g_autoptr (GPtrArray) parameters = g_ptr_array_new ();
  g_autoptr (GString) text = g_string_new (build->unit->text);
  cl_program program;

  for (guint i = 0; i < build->entries->len; i++)
    {
      GoclEntry *entry = build->entries->pdata[i];

      for (guint j = 0; j < entry->signature->n_parameters; j++)
        {
          GoclParameter *parameter = &entry->signature->parameters[j];

          if (parameter->kind != GOCL_PARAMETER_VALUE || parameter->type.scalar != NULL ||
              parameter->type_name == NULL || !question->applies (entry, j, shortage))
            continue;
          g_string_append_printf (text, TYPE_PROBE, question->call, parameter->type_name,
                                  parameters->len);
          g_ptr_array_add (parameters, parameter);
        }
    }

  program = parameters->len > 0 ? build_probe (build, text->str, "", shortage) : NULL;
  for (guint i = 0; program != NULL && i < parameters->len; i++)
    {
      g_autofree gchar *name = g_strdup_printf ("gocl_probe_%u", i);

      question->note (parameters->pdata[i], read_answer (build, program, name, shortage));
    }
  g_clear_pointer (&program, clReleaseProgram);
}

static gboolean
may_be_sampler (GoclEntry *entry, guint index G_GNUC_UNUSED, GError **shortage G_GNUC_UNUSED)
{
  return g_regex_match_simple ("\\btypedef\\b[^;]*\\bsampler_t\\b", entry->build->unit->text,
                               G_REGEX_RAW, 0);
}

static void
note_sampler (GoclParameter *parameter, gsize answer)
{
  if (answer == 2)
    parameter->kind = GOCL_PARAMETER_SAMPLER;
}

static gboolean
is_unchecked (GoclEntry *entry, guint index, GError **shortage)
{
  static const guint8 zeros[2];

  return gocl_cl_try (clSetKernelArg (entry->handle, index, 1, zeros), shortage) &&
         gocl_cl_try (clSetKernelArg (entry->handle, index, 2, zeros), shortage);
}

static void
note_size (GoclParameter *parameter, gsize answer)
{
  parameter->size = answer;
}

void
gocl_probe_types (GoclBuild *build, GError **shortage)
{
  static const Question sampler = { may_be_sampler, "1 + __builtin_types_compatible_p (sampler_t, ",
                                    note_sampler };
  static const Question size = { is_unchecked, "sizeof (", note_size };

  ask (build, &sampler, shortage);
  ask (build, &size, shortage);
}

static gchar *
compile_for_first_kernel (GoclBuild *build, GError **shortage)
{
  g_autofree gchar *text = g_strconcat (ORDER_PROBE, build->unit->text, NULL);
  cl_program program = build_probe (build, text, "", shortage);
  const gchar *first = NULL;
  gsize least = G_MAXSIZE;

  for (guint i = 0; program != NULL && i < build->entries->len; i++)
    {
      GoclSignature *signature = ((GoclEntry *) build->entries->pdata[i])->signature;
      gsize number = read_answer (build, program, signature->driver_name, shortage);

      if (number > 0 && number < least)
        {
          least = number;
          first = signature->name;
        }
    }
  g_clear_pointer (&program, clReleaseProgram);
  return *shortage == NULL ? g_strdup (first) : NULL;
}

static gchar *
find_first_kernel (GoclBuild *build, gboolean use_cache, GError **shortage)
{
  g_autofree gchar *key = use_cache
                              ? gocl_build_cache_make_key ("first kernel", build->unit,
                                                           gocl_build_get_first_device (build))
                              : NULL;
  g_autoptr (GVariant) stored = key != NULL ? gocl_store_read (key, G_VARIANT_TYPE_STRING) : NULL;
  gchar *name = stored != NULL ? g_variant_dup_string (stored, NULL)
                               : compile_for_first_kernel (build, shortage);

  if (key != NULL && stored == NULL && name != NULL)
    gocl_store_write (key, g_variant_new_string (name));
  return name;
}

const gchar *
gocl_probe_first_kernel (GoclBuild *build, gboolean use_cache, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&build->mutex);
  GError *shortage = NULL;

  if (build->entries->len == 1)
    return ((GoclEntry *) build->entries->pdata[0])->signature->name;

  if (build->first_kernel == NULL && build->entries->len > 0)
    build->first_kernel = find_first_kernel (build, use_cache, &shortage);
  if (gocl_cl_check_shortage (shortage, error) && build->first_kernel == NULL)
    gocl_fail (error, GOCL_ERROR_CREATE_KERNEL, "%s",
               build->entries->len == 0
                   ? "The program has no kernels at all"
                   : "The compiler does not tell which kernel is the first: give its name");
  return build->first_kernel;
}
