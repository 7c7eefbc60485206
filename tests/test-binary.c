/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Programs that are not source: saved binaries, SPIR-V and built-in kernels. */

#include "layers/compiler.h"
#include "support/programs.h"
#include "support/spirv.h"

static CompilerSwitches *compiler;

typedef GoclProgram *(*Constructor) (GoclContext *context, GBytes *bytes, GError **error);

static GoclProgram *
build (Constructor constructor, gconstpointer data, gsize size, GError **error)
{
  g_autoptr (GBytes) bytes = g_bytes_new (data, size);
  g_autoptr (GoclProgram) program = constructor (test_context (), bytes, error);

  return program != NULL && gocl_program_build_sync_full (program, NULL, error)
             ? g_steal_pointer (&program)
             : NULL;
}

static gboolean
device_says (cl_device_info name, const gchar *word, gchar text[4096])
{
  *text = '\0';
  clGetDeviceInfo (gocl_device_get_id (test_device ()), name, 4096, text, NULL);
  return strstr (text, word) != NULL;
}

static void
test_saved_binary_loads_unless_damaged (void)
{
  g_autoptr (GoclProgram) program = test_new_program (PUT);
  g_autoptr (GoclProgram) loaded = NULL;
  g_autoptr (GoclKernel) kernel = NULL;
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GError) error = NULL;
  g_autofree guint8 *data = NULL;
  GBytes *binary;
  gsize size;

  assert_fails (gocl_program_save_binary_sync (program, NULL, 0, NULL, &error), INVALID_ARGUMENT,
                "not built");
  assert_ok (gocl_program_build_sync_full (program, "-DVALUE=4", &error));
  gocl_program_save_binary (program, NULL, 0, NULL, test_store_result, &result);
  assert_ok (binary = gocl_program_save_binary_finish (program, test_await (&result), &error));
  data = g_bytes_unref_to_data (binary, &size);

  assert_ok (loaded = build (gocl_program_new_from_binary, data, size, &error));
  g_assert_cmpint (test_run_put (loaded), ==, 4);
  kernel = gocl_program_get_kernel (loaded, "put");
  assert_fails (gocl_kernel_set_argument (kernel, 0, 1, data, &error), INVALID_ARGUMENT,
                "global int *x");

  assert_fails (build (gocl_program_new_from_binary, data, 0, &error), CREATE_PROGRAM,
                "not a binary");
  assert_fails (build (gocl_program_new_from_binary, data, size - 1, &error), CREATE_PROGRAM,
                "cut short");
  data[size / 2] ^= 1;
  assert_fails (build (gocl_program_new_from_binary, data, size, &error), CREATE_PROGRAM,
                "damaged");
  data[4] = 200;
  assert_fails (build (gocl_program_new_from_binary, data, size, &error), CREATE_PROGRAM,
                "format 200");
}

static void
test_spirv_runs_or_is_unsupported (void)
{
  g_autoptr (GoclProgram) program = NULL;
  g_autoptr (GError) error = NULL;
  g_autofree guint32 *newer = g_memdup2 (spirv_module, sizeof spirv_module);
  gchar versions[4096];

  assert_fails (build (gocl_program_new_from_spirv, PUT, sizeof PUT, &error), CREATE_PROGRAM,
                "not a SPIR-V");
  if (!device_says (CL_DEVICE_IL_VERSION, "SPIR-V", versions))
    {
      assert_fails (build (gocl_program_new_from_spirv, spirv_module, sizeof spirv_module, &error),
                    UNSUPPORTED, "does not take SPIR-V");
      g_test_skip ("The device has no SPIR-V, so only that error was checked");
      return;
    }

  assert_ok (program =
                 build (gocl_program_new_from_spirv, spirv_module, sizeof spirv_module, &error));
  g_assert_cmpint (test_run_put (program), ==, 19);
  for (gsize size = 0; size < sizeof spirv_module; size++)
    assert_fails (build (gocl_program_new_from_spirv, spirv_module, size, &error), CREATE_PROGRAM,
                  "SPIR-V");
  newer[1] = 0x00090000;
  assert_fails (build (gocl_program_new_from_spirv, newer, sizeof spirv_module, &error),
                UNSUPPORTED, "SPIR-V_9.0");
}

static GoclProgram *
get_built_in (const gchar *name, GError **error)
{
  const gchar *const names[] = { name, NULL };
  g_autoptr (GoclProgram) program =
      gocl_program_new_from_built_in_kernels (test_context (), names, error);

  return program != NULL && gocl_program_build_sync_full (program, NULL, error)
             ? g_steal_pointer (&program)
             : NULL;
}

static void
test_built_in_kernel_runs_by_its_dotted_name (void)
{
  g_autoptr (GoclProgram) program = NULL;
  g_autoptr (GoclKernel) kernel = NULL;
  g_autoptr (GError) error = NULL;

  assert_fails (get_built_in (NULL, &error), INVALID_ARGUMENT, "needs a name");
  assert_fails (get_built_in (BUILT_IN_KERNEL, &error), UNSUPPORTED, "no built-in kernel");
  compiler->has_built_in = TRUE;
  assert_fails (get_built_in ("gocl.test", &error), UNSUPPORTED, "It has " BUILT_IN_KERNEL);
  assert_ok (program = get_built_in (BUILT_IN_KERNEL, &error));
  compiler->has_built_in = FALSE;

  assert_ok (kernel = gocl_program_get_kernel_full (program, BUILT_IN_KERNEL, &error));
  g_assert_cmpint (test_run_kernel (kernel, NULL), ==, 42);
  assert_fails (gocl_program_save_binary_sync (program, NULL, 0, NULL, &error), UNSUPPORTED,
                "no binary");
}

static void
test_listed_kernel_that_cannot_be_built_is_unsupported (void)
{
  g_autoptr (GoclProgram) program = NULL;
  g_autoptr (GError) error = NULL;
  gchar names[4096];

  if (!device_says (CL_DEVICE_BUILT_IN_KERNELS, "pocl.add.i8", names))
    g_test_skip ("The device does not list PoCL's built-in kernels");
  else if ((program = get_built_in ("pocl.add.i8", &error)) != NULL)
    g_test_skip ("This PoCL can build them");
  else
    assert_gocl_error (error, UNSUPPORTED, "pocl.add.i8*cannot build");
}

static void
test_kernel_without_arguments_costs_no_declarations (void)
{
  g_autoptr (GoclKernel) kernel = NULL;
  g_autoptr (GError) error = NULL;
  const guint8 byte = 0;

  compiler->is_like_nvidia = TRUE;
  kernel = test_kernel (
      "kernel void a (void) { }\nkernel void b () { }\nkernel void k (float by) { }", "k");
  compiler->is_like_nvidia = FALSE;
  assert_fails (gocl_kernel_set_argument (kernel, 0, 1, &byte, &error), INVALID_ARGUMENT,
                "float by");
}

static void
test_loading_is_in_the_timeline (void)
{
  g_autofree gchar *timeline = NULL;

  if (g_test_subprocess ())
    {
      g_setenv ("GOCL_TRACE", "trace.json", TRUE);
      test_saved_binary_loads_unless_damaged ();
      test_built_in_kernel_runs_by_its_dotted_name ();
      return;
    }
  g_test_trap_subprocess (NULL, 0, 0);
  g_test_trap_assert_passed ();
  g_assert_true (g_file_get_contents ("trace.json", &timeline, NULL, NULL));
  g_assert_nonnull (strstr (timeline, "\"cat\":\"build\",\"name\":\"binary\""));
  g_assert_nonnull (strstr (timeline, "\"cat\":\"build\",\"name\":\"" BUILT_IN_KERNEL));
}

int
main (int argc, char **argv)
{
  g_setenv ("GOCL_CACHE", "0", TRUE);
  g_test_init (&argc, &argv, NULL);
  compiler = test_load_layer ("compiler");

  g_test_add_func ("/binary/saved-binary-loads-unless-damaged",
                   test_saved_binary_loads_unless_damaged);
  g_test_add_func ("/binary/spirv-runs-or-is-unsupported", test_spirv_runs_or_is_unsupported);
  g_test_add_func ("/binary/built-in-kernel-runs-by-its-dotted-name",
                   test_built_in_kernel_runs_by_its_dotted_name);
  g_test_add_func ("/binary/listed-kernel-that-cannot-be-built-is-unsupported",
                   test_listed_kernel_that_cannot_be_built_is_unsupported);
  g_test_add_func ("/binary/kernel-without-arguments-costs-no-declarations",
                   test_kernel_without_arguments_costs_no_declarations);
  g_test_add_func ("/binary/loading-is-in-the-timeline", test_loading_is_in_the_timeline);
  return g_test_run ();
}
