/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/program/gocl-compiler.h"

#include "gocl/gocl-diagnostic.h"
#include "gocl/program/gocl-argument-types.h"
#include "gocl/program/gocl-build-cache.h"
#include "gocl/program/gocl-reflection.h"
#include "gocl/program/gocl-spirv.h"
#include "gocl/source/gocl-options.h"
#include "gocl/source/gocl-source-file.h"
#include "gocl/source/gocl-source-limits.h"

#include <string.h>

/* One run of the compiler or the linker. It has one of the three inputs. */
typedef struct
{
  GPtrArray *devices;
  cl_program_binary_type type;
  GoclTranslationUnit *unit;
  GBytes *spirv;
  GPtrArray *objects;
} Run;

GPtrArray *
gocl_compiler_list_devices (GoclContextState *context)
{
  GPtrArray *devices = g_ptr_array_sized_new (context->n_devices);

  for (guint i = 0; i < context->n_devices; i++)
    g_ptr_array_add (devices, &context->devices[i]);
  return devices;
}

static GoclDeviceInfo *
get_info (GPtrArray *devices, guint index)
{
  return ((GoclDeviceState *) devices->pdata[index])->info;
}

static GoclContextState *
get_context (GPtrArray *devices)
{
  return ((GoclDeviceState *) devices->pdata[0])->context;
}

void
gocl_compiler_take_source_error (GError *cause, GError **error)
{
  gboolean is_too_large = g_error_matches (cause, G_IO_ERROR, GOCL_SOURCE_TOO_LARGE);

  gocl_fail (error, is_too_large ? GOCL_ERROR_TOO_LARGE : GOCL_ERROR_LOAD_PROGRAM, "%s",
             cause->message);
  g_error_free (cause);
}

static gboolean
check_tool (GPtrArray *devices, cl_device_info query, const gchar *tool, GError **error)
{
  for (guint i = 0; i < devices->len; i++)
    {
      GoclDeviceInfo *info = get_info (devices, i);
      cl_bool is_available = CL_FALSE;
      GError *oom_error = NULL;

      gocl_cl_try (clGetDeviceInfo (info->id, query, sizeof is_available, &is_available, NULL),
                   &oom_error);
      if (!gocl_cl_check_oom (oom_error, error))
        return FALSE;
      if (!is_available)
        return gocl_fail (error, GOCL_ERROR_UNSUPPORTED, "%s has no %s", info->name, tool);
    }
  return TRUE;
}

/* PoCL's remote driver claims more than it can do. */
static gboolean
check_local (GPtrArray *devices, const gchar *feature, GError **error)
{
  for (guint i = 0; i < devices->len; i++)
    if (gocl_has_quirk (get_info (devices, i), GOCL_QUIRK_OVERSTATES_FEATURES))
      return gocl_fail (error, GOCL_ERROR_UNSUPPORTED, "The remote device %s has no %s",
                        gocl_device_info_get_location (get_info (devices, i)), feature);
  return TRUE;
}

/* Joins the logs of all devices. Equal devices have the same log, which is kept once. */
static void
collect_log (GPtrArray *devices,
             cl_program program,
             GoclTranslationUnit *unit,
             gchar **log,
             GError **oom_error)
{
  g_autoptr (GString) all = g_string_new (NULL);

  for (guint i = 0; program != NULL && i < devices->len; i++)
    {
      g_autofree gchar *text =
          gocl_cl_try_text (GOCL_QUERY_PROGRAM_BUILD, program, get_info (devices, i)->id,
                            CL_PROGRAM_BUILD_LOG, oom_error);

      if (text != NULL && strstr (all->str, text) == NULL)
        g_string_append_printf (all, "%s%s", all->len > 0 ? "\n" : "", text);
    }
  g_free (*log);
  *log = unit != NULL ? gocl_translation_unit_translate_log (unit, all->str) : g_strdup (all->str);
}

/* There may be a @program, with a log, although the result is an error. */
static cl_int
try_run (const Run *run, const gchar *options, cl_program *program)
{
  g_autofree cl_device_id *ids = gocl_build_dup_device_ids (run->devices);
  GoclContextState *context = get_context (run->devices);
  cl_uint n = run->devices->len;
  cl_int status;

  if (run->objects != NULL)
    {
      g_autofree cl_program *inputs = g_new (cl_program, run->objects->len);

      for (guint i = 0; i < run->objects->len; i++)
        inputs[i] = ((GoclBuild *) run->objects->pdata[i])->handle;
      *program = clLinkProgram (context->handle, n, ids, options, run->objects->len, inputs, NULL,
                                NULL, &status);
      return status;
    }

  if (run->spirv != NULL)
    *program = gocl_spirv_create_program (context, run->spirv, &status);
  else
    *program = clCreateProgramWithSource (context->handle, 1, (const gchar **) &run->unit->text,
                                          NULL, &status);
  if (status != CL_SUCCESS)
    return status;
  if (run->type == CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT)
    return clCompileProgram (*program, n, ids, options, 0, NULL, NULL, NULL, NULL);
  return clBuildProgram (*program, n, ids, options, NULL, NULL);
}

/* When NVIDIA fails a program because of GOCL_ARGUMENT_INFO, its log names no
 * line. PoCL's linker needs that flag, which other linkers refuse. */
static gboolean
may_be_due_to_argument_info (cl_int status, const gchar *log)
{
  g_autoptr (GPtrArray) diagnostics = gocl_diagnostic_parse_log (log);

  for (guint i = 0; i < diagnostics->len; i++)
    if (gocl_diagnostic_get_severity (diagnostics->pdata[i]) == GOCL_SEVERITY_ERROR &&
        gocl_diagnostic_get_file (diagnostics->pdata[i]) != NULL)
      return FALSE;
  return status == CL_BUILD_PROGRAM_FAILURE || status == CL_COMPILE_PROGRAM_FAILURE ||
         status == CL_LINK_PROGRAM_FAILURE || status == CL_INVALID_LINKER_OPTIONS;
}

/* Intel's GPU driver reports an undefined function as CL_INVALID_BINARY, so any status with a log
 * counts, unless memory ran out. */
static gboolean
is_rejected_code (cl_int status, const gchar *log)
{
  return status == CL_BUILD_PROGRAM_FAILURE || status == CL_COMPILE_PROGRAM_FAILURE ||
         status == CL_LINK_PROGRAM_FAILURE ||
         (*log != '\0' && status != CL_OUT_OF_HOST_MEMORY && status != CL_OUT_OF_RESOURCES);
}

static void
report (const Run *run, cl_int status, const gchar *options, const gchar *log, GError **error)
{
  g_autofree gchar *shown = g_utf8_make_valid (options, -1);
  const gchar *verb = run->objects != NULL ? "link" : "build";

  /* rusticl 22.3 compiles each object to the lowest version that its code needs. */
  if (status == CL_LINK_PROGRAM_FAILURE && strstr (log, "Conflicting SPIR-V versions") != NULL)
    gocl_fail (error, GOCL_ERROR_UNSUPPORTED,
               "The driver of %s cannot link objects of different SPIR-V versions, which its own "
               "compiler makes. Build the sources as one program instead:\n%s",
               get_info (run->devices, 0)->name, log);
  else if (status == CL_INVALID_BUILD_OPTIONS || status == CL_INVALID_COMPILER_OPTIONS ||
           status == CL_INVALID_LINKER_OPTIONS)
    gocl_fail (error, GOCL_ERROR_BUILD_PROGRAM, "The compiler rejects the options '%s':\n%s", shown,
               log);
  else if (is_rejected_code (status, log))
    gocl_fail (error, GOCL_ERROR_BUILD_PROGRAM, "The program does not %s%s%s:\n%s", verb,
               *shown != '\0' ? " with the options " : "", shown,
               *log != '\0' ? log : "The driver gives no reason");
  else if (run->spirv != NULL && status == CL_INVALID_VALUE)
    gocl_fail (error, GOCL_ERROR_CREATE_PROGRAM, "The driver does not accept the SPIR-V module");
  else
    gocl_cl_check (status, error, "%s a program", verb);
}

static void
trace (const Run *run, gint64 start)
{
  if (run->unit != NULL)
    gocl_build_trace (run->devices, run->unit->name, strlen (run->unit->text), start);
  else if (run->spirv != NULL)
    gocl_build_trace (run->devices, "SPIR-V", g_bytes_get_size (run->spirv), start);
  else
    gocl_build_trace (run->devices, "link", 0, start);
}

/* PoCL's own cache is keyed without comments and file names, yet it replays warnings with their
 * places. An option that stands for the exact text keeps those true. */
static gchar *
add_own_options (const Run *run, const gchar *options)
{
  if (run->unit != NULL &&
      gocl_has_quirk (get_info (run->devices, 0), GOCL_QUIRK_CACHE_IGNORES_LOCATIONS))
    return g_strdup_printf (GOCL_ARGUMENT_INFO "-DGOCL_TEXT=%u %s", g_str_hash (run->unit->text),
                            options);
  return g_strconcat (GOCL_ARGUMENT_INFO, options, NULL);
}

static GoclBuild *
execute (const Run *run, const gchar *options, gchar **log, GError **error)
{
  g_autofree gchar *with_info = add_own_options (run, options);
  g_autoptr (GoclBuild) build = NULL;
  const gchar *used = with_info;
  gint64 start = g_get_monotonic_time ();
  cl_program program = NULL;
  GError *oom_error = NULL;
  cl_int status;

  /* PoCL crashes on these. */
  if (gocl_options_are_cut_short (options))
    {
      gocl_fail (error, GOCL_ERROR_BUILD_PROGRAM,
                 "The last option, a -D, -U or -I, lacks its value");
      return NULL;
    }
  if ((run->objects != NULL || run->type != CL_PROGRAM_BINARY_TYPE_EXECUTABLE) &&
      !check_local (run->devices, "separate compiling and linking", error))
    return NULL;
  if (!(run->objects != NULL
            ? check_tool (run->devices, CL_DEVICE_LINKER_AVAILABLE, "linker", error)
            : check_tool (run->devices, CL_DEVICE_COMPILER_AVAILABLE, "compiler", error)))
    return NULL;

  status = try_run (run, used, &program);
  collect_log (run->devices, program, run->unit, log, &oom_error);
  if (status != CL_SUCCESS && oom_error == NULL && may_be_due_to_argument_info (status, *log))
    {
      g_clear_pointer (&program, clReleaseProgram);
      status = try_run (run, used = options, &program);
      collect_log (run->devices, program, run->unit, log, &oom_error);
    }
  trace (run, start);
  if (status != CL_SUCCESS || oom_error != NULL)
    {
      g_clear_pointer (&program, clReleaseProgram);
      if (gocl_cl_check_oom (oom_error, error))
        report (run, status, options, *log, error);
      return NULL;
    }

  build = gocl_build_new (run->devices, program, run->type, run->objects != NULL ? "" : used);
  build->unit = run->unit != NULL ? gocl_translation_unit_ref (run->unit) : NULL;
  if (run->type == CL_PROGRAM_BINARY_TYPE_EXECUTABLE && !gocl_build_add_all_kernels (build, error))
    return NULL;
  return g_steal_pointer (&build);
}

/* Gocl's own kernels are given their arguments as bytes, so they do without @finds_types. */
static GoclBuild *
build_unit (GPtrArray *devices,
            GoclTranslationUnit *unit,
            gboolean use_cache,
            gboolean finds_types,
            gchar **log,
            GError **error)
{
  Run run = { devices, CL_PROGRAM_BINARY_TYPE_EXECUTABLE, .unit = unit };
  gint64 start = g_get_monotonic_time ();
  GoclBuild *build = use_cache ? gocl_build_cache_load (devices, unit, log) : NULL;
  GError *oom_error = NULL;

  if (use_cache)
    g_debug ("The cache %s %s", build != NULL ? "has" : "does not have", unit->name);
  if (build != NULL)
    trace (&run, start);

  gocl_build_cache_pause ();
  if (build == NULL && (build = execute (&run, unit->options, log, error)) != NULL)
    {
      if (!g_str_has_prefix (build->options, GOCL_ARGUMENT_INFO))
        gocl_reflection_find_declarations (build, &oom_error);
      gocl_reflection_find_samplers (build, &oom_error);
    }
  if (build != NULL && finds_types)
    gocl_argument_types_find (build, unit, use_cache, &oom_error);
  if (!gocl_cl_check_oom (oom_error, error))
    g_clear_pointer (&build, gocl_build_unref);
  gocl_build_cache_resume ();

  if (build != NULL && use_cache && !build->is_from_cache)
    gocl_build_cache_save_later (build, *log);
  return build;
}

GoclBuild *
gocl_compiler_build (GPtrArray *devices,
                     GoclTranslationUnit *unit,
                     gboolean use_cache,
                     gchar **log,
                     GError **error)
{
  return build_unit (devices, unit, use_cache, TRUE, log, error);
}

GoclBuild *
gocl_build_new_from_source (GoclContextState *context,
                            const gchar *source,
                            const gchar *options,
                            gchar **log,
                            GError **error)
{
  g_autofree gchar *text = gocl_source_normalize (source);
  g_autoptr (GPtrArray) devices = gocl_compiler_list_devices (context);
  GoclUnitInput input = { .text = text, .options = options != NULL ? options : "" };
  GError *cause = NULL;
  g_autoptr (GoclTranslationUnit) unit = gocl_translation_unit_new (&input, &cause);

  if (unit != NULL)
    return build_unit (devices, unit, TRUE, FALSE, log, error);
  g_free (*log);
  *log = g_strdup ("");
  gocl_compiler_take_source_error (cause, error);
  return NULL;
}

GoclBuild *
gocl_compiler_compile (GPtrArray *devices, GoclTranslationUnit *unit, gchar **log, GError **error)
{
  Run run = { devices, CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT, .unit = unit };

  return execute (&run, unit->options, log, error);
}

GoclBuild *
gocl_compiler_link (GPtrArray *devices,
                    GPtrArray *objects,
                    const gchar *options,
                    gchar **log,
                    GError **error)
{
  gboolean is_library = gocl_options_contain (options, "-create-library");
  Run run = { devices,
              is_library ? CL_PROGRAM_BINARY_TYPE_LIBRARY : CL_PROGRAM_BINARY_TYPE_EXECUTABLE,
              .objects = objects };
  g_autoptr (GoclBuild) build = NULL;
  GError *oom_error = NULL;

  for (guint i = 0; i < objects->len; i++)
    for (guint j = 0; j < devices->len; j++)
      if (!gocl_build_is_for (objects->pdata[i], devices->pdata[j]))
        {
          gocl_invalid (error, "Program %u is not compiled for %s", i, get_info (devices, j)->name);
          return NULL;
        }

  build = execute (&run, options, log, error);
  for (guint i = 0; build != NULL && i < objects->len; i++)
    if (((GoclBuild *) objects->pdata[i])->unit != NULL)
      gocl_argument_types_find (build, ((GoclBuild *) objects->pdata[i])->unit, FALSE, &oom_error);
  return gocl_cl_check_oom (oom_error, error) ? g_steal_pointer (&build) : NULL;
}

GoclBuild *
gocl_compiler_build_spirv (GPtrArray *devices,
                           GBytes *spirv,
                           cl_program_binary_type type,
                           const gchar *options,
                           gchar **log,
                           GError **error)
{
  Run run = { devices, type, .spirv = spirv };

  for (guint i = 0; i < devices->len; i++)
    if (!gocl_spirv_check_device (spirv, get_info (devices, i), error))
      return NULL;
  return gocl_spirv_check_body (spirv, error) ? execute (&run, options, log, error) : NULL;
}

static gboolean
check_built_in (GoclDeviceInfo *info, const gchar *const *names, GError **error)
{
  GError *oom_error = NULL;
  g_autofree gchar *list =
      gocl_cl_try_text (GOCL_QUERY_DEVICE, info->id, NULL, CL_DEVICE_BUILT_IN_KERNELS, &oom_error);
  g_auto (GStrv) known = g_strsplit_set (list != NULL ? list : "", "; ", -1);

  if (!gocl_cl_check_oom (oom_error, error))
    return FALSE;
  for (; *names != NULL; names++)
    if (!g_strv_contains ((const gchar *const *) known, *names))
      return gocl_fail (error, GOCL_ERROR_UNSUPPORTED, "%s has no built-in kernel '%s'. It has %s",
                        info->name, *names, known[0] != NULL ? list : "none");
  return TRUE;
}

GoclBuild *
gocl_compiler_get_built_in (GPtrArray *devices,
                            const gchar *const *names,
                            gchar **log,
                            GError **error)
{
  g_autofree cl_device_id *ids = gocl_build_dup_device_ids (devices);
  g_autofree gchar *list = g_strjoinv (";", (gchar **) names);
  g_autoptr (GoclBuild) build = NULL;
  gint64 start = g_get_monotonic_time ();
  GError *oom_error = NULL;
  cl_program program;
  cl_int status;

  if (!check_local (devices, "built-in kernels", error))
    return NULL;
  for (guint i = 0; i < devices->len; i++)
    if (!check_built_in (get_info (devices, i), names, error))
      return NULL;

  program = clCreateProgramWithBuiltInKernels (get_context (devices)->handle, devices->len, ids,
                                               list, &status);
  if (!gocl_cl_check (status, error, "get the built-in kernels %s", list))
    return NULL;
  build = gocl_build_new (devices, program, CL_PROGRAM_BINARY_TYPE_NONE, "");

  /* PoCL needs this build, which the specification calls an invalid operation. */
  status = clBuildProgram (program, devices->len, ids, "", NULL, NULL);
  gocl_cl_try (status, &oom_error);
  collect_log (devices, program, NULL, log, &oom_error);
  gocl_build_trace (devices, list, 0, start);
  if (!gocl_cl_check_oom (oom_error, error))
    return NULL;
  if (status != CL_SUCCESS && status != CL_INVALID_OPERATION)
    {
      gocl_fail (error, GOCL_ERROR_UNSUPPORTED,
                 "The driver lists the built-in kernels %s, but cannot build them (%s)\n%s", list,
                 gocl_cl_error_name (status), *log);
      return NULL;
    }

  for (; *names != NULL; names++)
    if (!g_strv_contains (names + 1, *names) && !gocl_build_add_kernel (build, *names, NULL, error))
      return NULL;
  return g_steal_pointer (&build);
}
