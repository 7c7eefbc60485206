/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Compiling and linking, and builds for some of the devices. */

#include "layers/compiler.h"
#include "support/programs.h"

#define MAIN "#include \"twice.h\"\n#define VALUE twice (N)\n" PUT

/* Unsigned, or rusticl 22.3 would give it another SPIR-V version than MAIN. */
#define TWICE "int twice (int x) { return 2u * x; }"

static CompilerSwitches *compiler;

static gboolean
skip_without_linker (void)
{
  cl_bool has_linker = CL_FALSE;

  clGetDeviceInfo (gocl_device_get_id (test_device ()), CL_DEVICE_LINKER_AVAILABLE,
                   sizeof has_linker, &has_linker, NULL);
  if (!has_linker)
    g_test_skip ("The device has no linker");
  return !has_linker;
}

static GoclProgram *
compile (const gchar *source)
{
  g_autoptr (GHashTable) headers = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GError) error = NULL;
  GoclProgram *program = test_new_program (source);

  g_hash_table_insert (headers, "twice.h", "int twice (int x);");
  gocl_program_compile (program, NULL, 0, "-DN=21", headers, NULL, test_store_result, &result);
  g_hash_table_remove_all (headers);
  assert_ok (gocl_program_compile_finish (program, test_await (&result), &error));
  return program;
}

static GoclProgram *
link_two (GoclProgram *first, GoclProgram *second, GError **error)
{
  return gocl_program_link_sync ((GoclProgram *[]){ first, second }, 2, NULL, 0, NULL, NULL, error);
}

static void
test_objects_and_libraries_link (void)
{
  g_autoptr (GoclProgram) object = NULL, twice = NULL, library = NULL, direct = NULL,
                          indirect = NULL;
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GError) error = NULL;

  if (skip_without_linker ())
    return;
  object = compile (MAIN);
  twice = compile (TWICE);
  assert_fails (gocl_program_get_kernel_full (object, "put", &error), CREATE_KERNEL, "link it");
  assert_ok (direct = link_two (object, twice, &error));
  g_assert_cmpint (test_run_put (direct), ==, 42);

  gocl_program_link (&twice, 1, NULL, 0, "-create-library", NULL, test_store_result, &result);
  g_clear_object (&twice);
  assert_ok (library = gocl_program_link_finish (test_await (&result), &error));
  assert_ok (indirect = link_two (object, library, &error));
  g_assert_cmpint (test_run_put (indirect), ==, 42);
}

static void
test_linked_kernel_keeps_its_declaration (void)
{
  g_autoptr (GoclProgram) object = NULL, linked = NULL;
  g_autoptr (GoclKernel) kernel = NULL;
  g_autoptr (GError) error = NULL;
  const guint8 byte = 0;

  if (skip_without_linker ())
    return;
  object = compile ("typedef float real; kernel void k (global float *x, real by) { *x *= by; }");
  assert_ok (linked = gocl_program_link_sync (&object, 1, NULL, 0, NULL, NULL, &error));
  kernel = gocl_program_get_kernel (linked, "k");
  assert_fails (gocl_kernel_set_argument (kernel, 1, 1, &byte, &error), INVALID_ARGUMENT,
                "real by): it takes 4 bytes");
}

static void
test_saved_object_links (void)
{
  g_autoptr (GoclProgram) object = NULL, twice = NULL, loaded = NULL, linked = NULL;
  g_autoptr (GBytes) binary = NULL;
  g_autoptr (GError) error = NULL;

  if (skip_without_linker ())
    return;
  object = compile (MAIN);
  twice = compile (TWICE);
  assert_ok (binary = gocl_program_save_binary_sync (twice, NULL, 0, NULL, &error));
  assert_ok (loaded = gocl_program_new_from_binary (test_context (), binary, &error));
  assert_ok (gocl_program_build_sync_full (loaded, NULL, &error));
  assert_ok (linked = link_two (object, loaded, &error));
  g_assert_cmpint (test_run_put (linked), ==, 42);
}

static void
test_mistakes_are_named (void)
{
  g_autoptr (GoclProgram) raw = test_new_program ("#include \"given.h\"");
  g_autoptr (GBytes) binary = NULL;
  g_autoptr (GoclProgram) built = NULL, loaded = NULL;
  g_autoptr (GHashTable) headers = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GoclProgram) object = NULL;
  g_autoptr (GError) error = NULL;

  if (skip_without_linker ())
    return;
  object = compile (MAIN);
  g_hash_table_insert (headers, "given.h", "\nconstant int a = b;");
  assert_fails (gocl_program_compile_sync (raw, NULL, 0, NULL, headers, NULL, &error),
                BUILD_PROGRAM, "given.h:2:18");
  assert_fails (gocl_program_link_sync (NULL, 0, NULL, 0, NULL, NULL, &error), INVALID_ARGUMENT,
                "no programs");
  assert_fails (link_two (object, raw, &error), INVALID_ARGUMENT, "Program 1 is not an object");
  assert_fails (link_two (object, NULL, &error), INVALID_ARGUMENT, "Program 1 is not an object");
  built = test_build (test_context (), "kernel void k (int n) { }");
  assert_ok (binary = gocl_program_save_binary_sync (built, NULL, 0, NULL, &error));
  assert_ok (loaded = gocl_program_new_from_binary (test_context (), binary, &error));
  assert_fails (link_two (object, loaded, &error), INVALID_ARGUMENT, "Program 1*build it first");

  /* Oclgrind notices a missing function only when the kernel is made. */
  if (!test_is_on ("Oclgrind"))
    assert_fails (gocl_program_link_sync (&object, 1, NULL, 0, NULL, NULL, &error), BUILD_PROGRAM,
                  "does not link");

  compiler->lacks_linker = TRUE;
  assert_fails (gocl_program_link_sync (&object, 1, NULL, 0, NULL, NULL, &error), UNSUPPORTED,
                "has no linker");
  compiler->lacks_linker = FALSE;
}

static void
test_objects_of_two_spirv_versions_link_or_say_why_not (void)
{
  g_autoptr (GoclProgram) object = NULL, twice = NULL, linked = NULL;
  g_autoptr (GError) error = NULL;

  if (skip_without_linker ())
    return;
  object = compile (MAIN);
  twice = compile ("int twice (int x) { return 2 * x; }");
  linked = link_two (object, twice, &error);
  if (linked == NULL && test_is_on ("rusticl"))
    assert_gocl_error (error, UNSUPPORTED, "different SPIR-V versions*as one program");
  g_assert_no_error (error);
  g_assert_true (linked == NULL || test_run_put (linked) == 42);
}

static void
test_device_of_another_context_is_refused (void)
{
  g_autoptr (GoclContext) other = gocl_context_new_sync (GOCL_DEVICE_TYPE_DEFAULT, NULL, NULL);
  g_autoptr (GoclDevice) device = gocl_context_get_device_by_index (other, 0, NULL);
  g_autoptr (GoclProgram) program = test_new_program (PUT);
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GError) error = NULL;

  gocl_program_build_for_devices (program, &device, 1, NULL, NULL, test_store_result, &result);
  g_assert_null (result);
  assert_fails (gocl_program_build_for_devices_finish (program, test_await (&result), &error),
                INVALID_ARGUMENT, "another context");
}

static void
assert_runs_only_on (GoclProgram *program, GoclDevice *device)
{
  g_autoptr (GoclKernel) kernel = gocl_program_get_kernel (program, "put");
  g_autoptr (GoclQueue) queue = gocl_device_get_default_queue (device);
  g_autoptr (GError) error = NULL;

  g_assert_cmpint (test_run_kernel (kernel, queue), ==, 8);
  g_assert_cmpint (test_run_kernel (kernel, NULL), ==, 8);
  assert_fails (gocl_kernel_run_sync (kernel, test_queue (), test_one (), NULL, &error),
                INVALID_ARGUMENT, "not built for");
}

static void
test_program_for_one_device_runs_only_there (void)
{
  g_autoptr (GoclDevice) second = gocl_context_get_device_by_index (test_context (), 1, NULL);
  g_autoptr (GoclProgram) program = test_new_program (PUT);
  g_autoptr (GoclProgram) loaded = NULL, linked = NULL;
  g_autoptr (GBytes) binary = NULL;
  g_autoptr (GError) error = NULL;

  if (second == NULL)
    {
      g_test_skip ("The context has one device");
      return;
    }
  assert_ok (gocl_program_build_for_devices_sync (program, &second, 1, "-DVALUE=8", NULL, &error));
  assert_runs_only_on (program, second);

  assert_ok (binary = gocl_program_save_binary_sync (program, NULL, 0, NULL, &error));
  assert_ok (loaded = gocl_program_new_from_binary (test_context (), binary, &error));
  assert_ok (gocl_program_build_for_devices_sync (loaded, &second, 1, NULL, NULL, &error));
  assert_runs_only_on (loaded, second);

  assert_ok (gocl_program_compile_sync (program, &second, 1, "-DVALUE=8", NULL, NULL, &error));
  assert_fails (gocl_program_link_sync (&program, 1, NULL, 0, NULL, NULL, &error), INVALID_ARGUMENT,
                "not compiled for");
  assert_ok (linked = gocl_program_link_sync (&program, 1, &second, 1, NULL, NULL, &error));
  assert_runs_only_on (linked, second);
}

int
main (int argc, char **argv)
{
  g_setenv ("POCL_DEVICES", "pthread pthread", FALSE);
  g_setenv ("GOCL_CACHE", "0", TRUE);
  g_test_init (&argc, &argv, NULL);
  compiler = test_load_layer ("compiler");

  g_test_add_func ("/link/objects-and-libraries-link", test_objects_and_libraries_link);
  g_test_add_func ("/link/linked-kernel-keeps-its-declaration",
                   test_linked_kernel_keeps_its_declaration);
  g_test_add_func ("/link/saved-object-links", test_saved_object_links);
  g_test_add_func ("/link/mistakes-are-named", test_mistakes_are_named);
  g_test_add_func ("/link/objects-of-two-spirv-versions-link-or-say-why-not",
                   test_objects_of_two_spirv_versions_link_or_say_why_not);
  g_test_add_func ("/link/device-of-another-context-is-refused",
                   test_device_of_another_context_is_refused);
  g_test_add_func ("/link/program-for-one-device-runs-only-there",
                   test_program_for_one_device_runs_only_there);
  return g_test_run ();
}
