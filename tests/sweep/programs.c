/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Scenes of every way to a kernel. */

#include "../support/spirv.h"
#include "sweep.h"

/* The calls in which the ways differ. The rest describe the kernels of a build. */
#define BUILD_CALLS " clGetDeviceInfo clBuildProgram clGetProgramBuildInfo clCreateKernel "

static const gchar *const source =
    "typedef struct { int a, b; } Pair;\n"
    "kernel void add (global int *x, Pair pair) { *x = pair.a + pair.b; }";

static GoclProgram *compiled, *watched;

/* What the driver failed to tell must not go missing from the kernel's declaration. */
static void
assert_adds (GoclProgram *program)
{
  g_autoptr (GoclKernel) kernel = gocl_program_get_kernel (program, "add");
  g_autofree gchar *declaration = gocl_kernel_dup_argument_declaration (kernel, 0);
  const gint32 pair[] = { 40, 2 };
  g_autoptr (GError) error = NULL;

  g_assert_cmpstr (declaration, ==, "global int *x");
  assert_ok (gocl_kernel_set_argument (kernel, 1, sizeof pair, pair, &error));
  g_assert_cmpint (test_run_kernel (kernel, NULL), ==, 42);
  g_assert_false (gocl_kernel_set_argument (kernel, 1, 4, pair, NULL) &&
                  gocl_kernel_run_sync (kernel, NULL, test_one (), NULL, NULL));
}

static gboolean
build_from_the_cache (GError **error)
{
  g_autoptr (GoclProgram) program = test_new_program (source);
  gboolean ok = gocl_program_build_sync_full (program, NULL, error);

  gocl_cache_flush_sync ();
  sweep_stop ();
  if (ok)
    assert_adds (program);
  return ok;
}

static gboolean
build_into_the_cache (GError **error)
{
  g_assert_true (gocl_cache_clear_sync (NULL));
  if (!build_from_the_cache (error))
    return FALSE;
  g_assert_true (build_from_the_cache (NULL));
  return TRUE;
}

/* Takes @taken, which may be NULL. */
static gboolean
build_and_run (GoclProgram *taken, const gchar *name, gint32 expected, GError **error)
{
  g_autoptr (GoclProgram) program = taken;
  g_autoptr (GoclKernel) kernel = NULL;

  if (program == NULL || !gocl_program_build_sync_full (program, NULL, error))
    return FALSE;
  sweep_stop ();
  kernel = gocl_program_get_kernel (program, name);
  g_assert_cmpint (test_run_kernel (kernel, NULL), ==, expected);
  return TRUE;
}

static gboolean
save_and_load (GError **error)
{
  g_autoptr (GoclKernel) kernel = test_kernel ("#define VALUE 6\n" PUT, "put");
  g_autoptr (GBytes) binary =
      gocl_program_save_binary_sync (gocl_kernel_get_program (kernel), NULL, 0, NULL, error);

  return binary != NULL &&
         build_and_run (gocl_program_new_from_binary (test_context (), binary, error), "put", 6,
                        error);
}

static const gchar *
prepare_spirv (void)
{
  gchar versions[4096] = "";

  clGetDeviceInfo (gocl_device_get_id (test_device ()), CL_DEVICE_IL_VERSION, sizeof versions,
                   versions, NULL);
  return strstr (versions, "SPIR-V") != NULL ? NULL : "The device has no SPIR-V";
}

static gboolean
build_spirv (GError **error)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static (spirv_module, sizeof spirv_module);

  return build_and_run (gocl_program_new_from_spirv (test_context (), bytes, error), "put", 19,
                        error);
}

static gboolean
get_a_built_in_kernel (GError **error)
{
  const gchar *const names[] = { BUILT_IN_KERNEL, NULL };
  gboolean ok;

  compiler->has_built_in = TRUE;
  ok = build_and_run (gocl_program_new_from_built_in_kernels (test_context (), names, error),
                      BUILT_IN_KERNEL, 42, error);
  compiler->has_built_in = FALSE;
  return ok;
}

static const gchar *
prepare_link (void)
{
  compiled = test_new_program ("uint twice (uint x) { return 2 * x; }");
  g_assert_true (gocl_program_compile_sync (compiled, NULL, 0, NULL, NULL, NULL, NULL));
  return NULL;
}

static gboolean
compile_and_link (GError **error)
{
  g_autoptr (GoclProgram) object = test_new_program ("uint twice (uint x);\n" PUT);
  g_autoptr (GoclProgram) linked = NULL;

  if (!gocl_program_compile_sync (object, NULL, 0, "-DVALUE=twice(4)", NULL, NULL, error) ||
      (linked = gocl_program_link_sync ((GoclProgram *[]){ object, compiled }, 2, NULL, 0, NULL,
                                        NULL, error)) == NULL)
    return FALSE;
  sweep_stop ();
  g_assert_cmpint (test_run_put (linked), ==, 8);
  return TRUE;
}

static gboolean
run_the_first_kernel (GoclResources *resources, GError **error)
{
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GoclKernel) kernel = NULL;

  gocl_resources_get_kernel_async (resources, "two.cl", NULL, "-DVALUE=3", NULL, test_store_result,
                                   &result);
  kernel = gocl_resources_get_kernel_finish (resources, test_await (&result), error);
  sweep_stop ();
  g_assert_true (kernel == NULL || test_run_kernel (kernel, NULL) == 3);
  return kernel != NULL;
}

/* The resources keep no failure, and the cache no wrong first kernel. */
static gboolean
ask_the_resources (GError **error)
{
  g_autoptr (GoclResources) resources = gocl_resources_new (error);
  gboolean ok;

  test_write ("two.cl", PUT "kernel void other (global int *x) { *x = 0; }");
  g_assert_true (gocl_cache_clear_sync (NULL));
  ok = resources != NULL && run_the_first_kernel (resources, error);
  g_assert_true (ok || resources == NULL || run_the_first_kernel (resources, NULL));
  gocl_cache_flush_sync ();
  return ok;
}

static const gchar *
prepare_monitor (void)
{
  test_write ("watched.cl", "#define VALUE 1\n" PUT);
  watched = test_load_program ("watched.cl");
  g_object_set (watched, "use-cache", FALSE, NULL);
  g_assert_true (gocl_program_build_sync (watched, NULL));
  return NULL;
}

static void
keep_program (GoclProgram **kept, GoclProgram *program)
{
  g_set_object (kept, program);
}

/* After a lack of memory, saving the same text again is enough. */
static void
keep_error_and_save (GError **kept, const GError *error)
{
  g_propagate_error (kept, g_error_copy (error));
  test_write ("watched.cl", "#define VALUE 2\n" PUT);
}

static gboolean
reload_a_file (GError **error)
{
  g_autoptr (GoclProgramMonitor) monitor = NULL;
  g_autoptr (GoclProgram) reloaded = NULL;

  test_write ("watched.cl", "#define VALUE 2\n" PUT);
  monitor = gocl_program_monitor_new (watched, NULL);
  g_signal_connect_swapped (monitor, "reloaded", G_CALLBACK (keep_program), &reloaded);
  g_signal_connect_swapped (monitor, "failed", G_CALLBACK (keep_error_and_save), error);
  while (reloaded == NULL)
    g_main_context_iteration (NULL, TRUE);
  sweep_stop ();
  g_assert_cmpint (test_run_put (reloaded), ==, 2);
  return *error == NULL;
}

const Scene program_scenes[] = {
  { .name = "cold-builds", .play = build_into_the_cache },
  { .name = "cached-builds", .play = build_from_the_cache },
  { .name = "binaries", .play = save_and_load },
  { .name = "spirv",
    .play = build_spirv,
    .prepare = prepare_spirv,
    .own_calls = " clCreateProgramWithIL ",
    .only_calls = BUILD_CALLS "clCreateProgramWithIL " },
  { .name = "built-in-kernels",
    .play = get_a_built_in_kernel,
    .only_calls = BUILD_CALLS "clCreateProgramWithBuiltInKernels clSetKernelArg " },
  { .name = "links",
    .play = compile_and_link,
    .prepare = prepare_link,
    .only_calls = BUILD_CALLS "clCompileProgram clLinkProgram " },
  { .name = "resources",
    .play = ask_the_resources,
    .only_calls = " clGetPlatformIDs clCreateContext clBuildProgram clCreateKernel " },
  { .name = "monitor",
    .play = reload_a_file,
    .prepare = prepare_monitor,
    .only_calls = " clBuildProgram clCreateKernel " },
  { NULL },
};
