/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "support/support.h"

static const gchar *const put =
    "kernel void put (global int *x) { *x = VALUE; }\nkernel void other (int n) { }";

static gint32
run_put (GoclKernel *kernel)
{
  g_autoptr (GoclBuffer) x = test_new_ints (1, 0);
  g_autoptr (GError) error = NULL;

  assert_ok (gocl_kernel_set_argument_buffer (kernel, 0, x, &error));
  assert_ok (gocl_kernel_run_sync (kernel, NULL, test_one (), NULL, &error));
  return test_read_int (x);
}

static void
test_sources_are_joined_and_built_in_the_background (void)
{
  const gchar *sources[] = { "kernel void put (global", " int *x) { *x = VALUE; }", NULL };
  g_autoptr (GoclProgram) program = gocl_program_new (test_context (), sources, 0);
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GoclKernel) kernel = NULL;
  g_autoptr (GError) error = NULL;

  assert_fails (gocl_program_get_kernel_full (program, "put", &error), CREATE_KERNEL, "not built");
  gocl_program_build (program, "-DVALUE=7", NULL, test_store_result, &result);
  assert_ok (gocl_program_build_finish (program, test_await (&result), &error));
  kernel = gocl_program_get_kernel (program, "put");
  g_assert_cmpint (run_put (kernel), ==, 7);
}

static void
test_failed_build_carries_the_log (void)
{
  g_autoptr (GoclProgram) program = gocl_program_new (test_context (), (const gchar **) &put, 1);
  g_autoptr (GError) error = NULL;

  g_assert_false (gocl_program_build_sync (program, NULL));
  error = gocl_error_get_last ();
  assert_gocl_error (error, BUILD_PROGRAM, "undeclared*VALUE");
  g_assert_true (gocl_program_build_sync (program, "-DVALUE=1"));
  g_assert_null (gocl_error_get_last ());
  assert_fails (gocl_program_build_sync_full (program, "--no-such-option", &error), BUILD_PROGRAM,
                "no-such-option");
}

static void
test_warnings_can_be_read (void)
{
  g_autoptr (GoclProgram) program =
      test_build (test_context (), "#warning mind the gap\nkernel void k (int n) { }");
  g_autofree gchar *log = gocl_program_dup_build_log (program);

  if (test_skip_on ("rusticl", "It keeps no log of a good build"))
    return;
  g_assert_nonnull (strstr (log, "mind the gap"));
}

static void
test_wrong_kernel_name_lists_the_right_ones (void)
{
  g_autoptr (GoclProgram) program = gocl_program_new (test_context (), (const gchar **) &put, 1);
  g_autoptr (GError) error = NULL;

  g_assert_true (gocl_program_build_sync (program, "-DVALUE=1"));
  g_assert_null (gocl_program_get_kernel (program, "putt"));
  error = gocl_error_get_last ();
  assert_gocl_error (error, CREATE_KERNEL, "'putt'*other, put");
}

static void
test_rebuilding_leaves_kernels_working (void)
{
  g_autoptr (GoclProgram) program = gocl_program_new (test_context (), (const gchar **) &put, 1);
  g_autoptr (GoclKernel) first = NULL;
  g_autoptr (GoclKernel) second = NULL;

  g_assert_true (gocl_program_build_sync (program, "-DVALUE=1"));
  first = gocl_program_get_kernel (program, "put");
  g_assert_true (gocl_program_build_sync (program, "-DVALUE=7"));
  second = g_object_new (GOCL_TYPE_KERNEL, "program", program, "name", "put", NULL);
  g_assert_cmpint (run_put (first), ==, 1);
  g_assert_cmpint (run_put (second), ==, 7);
  g_assert_true (gocl_kernel_get_kernel (first) != gocl_kernel_get_kernel (second));
}

static void
test_kernel_without_arguments_builds_and_runs (void)
{
  const gchar *source = "kernel void none (void) { }\nkernel void put (global int *x) { *x = 5; }";
  g_autoptr (GoclKernel) none = test_kernel (source, "none");
  g_autoptr (GoclKernel) kernel = test_kernel (source, "put");
  g_autoptr (GError) error = NULL;

  assert_ok (gocl_kernel_run_sync (none, NULL, test_one (), NULL, &error));
  g_assert_cmpint (run_put (kernel), ==, 5);
}

static void
test_names_of_built_in_functions_are_kept (void)
{
  const gchar *source = "kernel void mix (global int *step) { *step = 5; }";
  g_autoptr (GError) error = NULL;
  g_autoptr (GoclProgram) program = gocl_program_new (test_context (), &source, 1);
  g_autoptr (GoclKernel) kernel = NULL;

  if (!gocl_program_build_sync (program, NULL))
    {
      g_test_skip ("The compiler refuses a kernel named like a built-in function");
      return;
    }
  gocl_cache_flush_sync ();
  assert_ok (gocl_program_build_sync_full (program, NULL, &error));
  assert_ok (kernel = gocl_program_get_kernel_full (program, "mix", &error));
  assert_fails (gocl_kernel_set_argument (kernel, 0, 1, source, &error), INVALID_ARGUMENT,
                "(global int *step)");
  g_assert_nonnull (gocl_kernel_get_kernel (kernel));
  g_assert_cmpint (run_put (kernel), ==, 5);
}

static void
test_cancelled_build_changes_nothing (void)
{
  g_autoptr (GoclProgram) program = gocl_program_new (test_context (), (const gchar **) &put, 1);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GError) error = NULL;

  gocl_program_build (program, "-DVALUE=3", cancellable, test_store_result, &result);
  g_cancellable_cancel (cancellable);
  g_assert_null (result);
  g_assert_false (gocl_program_build_finish (program, test_await (&result), &error));
  assert_cancelled (error);
  assert_fails (gocl_program_get_kernel_full (program, "put", &error), CREATE_KERNEL, "not built");
}

static void
test_file_as_windows_saves_it_loads (void)
{
  g_autoptr (GFile) file = g_file_new_for_path ("café kernel.cl");
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GoclProgram) program = NULL;
  g_autoptr (GoclKernel) kernel = NULL;
  g_autoptr (GError) error = NULL;

  assert_ok (g_file_set_contents (
      "café kernel.cl", "\xef\xbb\xbf// é\r\nkernel void put (global int *x)\r\n{ *x = 9; }", -1,
      &error));
  gocl_program_new_from_file (test_context (), file, NULL, test_store_result, &result);
  assert_ok (program = gocl_program_new_from_file_finish (test_await (&result), &error));
  assert_ok (gocl_program_build_sync_full (program, NULL, &error));
  kernel = gocl_program_get_kernel (program, "put");
  g_assert_cmpint (run_put (kernel), ==, 9);

  assert_ok (g_file_delete (file, NULL, &error));
  g_assert_null (gocl_program_new_from_file_sync (test_context (), "missing.cl"));
  error = gocl_error_get_last ();
  assert_gocl_error (error, LOAD_PROGRAM, "missing.cl");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/program/sources-are-joined-and-built-in-the-background",
                   test_sources_are_joined_and_built_in_the_background);
  g_test_add_func ("/program/failed-build-carries-the-log", test_failed_build_carries_the_log);
  g_test_add_func ("/program/warnings-can-be-read", test_warnings_can_be_read);
  g_test_add_func ("/program/wrong-kernel-name-lists-the-right-ones",
                   test_wrong_kernel_name_lists_the_right_ones);
  g_test_add_func ("/program/rebuilding-leaves-kernels-working",
                   test_rebuilding_leaves_kernels_working);
  g_test_add_func ("/program/kernel-without-arguments-builds-and-runs",
                   test_kernel_without_arguments_builds_and_runs);
  g_test_add_func ("/program/names-of-built-in-functions-are-kept",
                   test_names_of_built_in_functions_are_kept);
  g_test_add_func ("/program/cancelled-build-changes-nothing",
                   test_cancelled_build_changes_nothing);
  g_test_add_func ("/program/file-as-windows-saves-it-loads", test_file_as_windows_saves_it_loads);
  return g_test_run ();
}
