/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "layers/compiler.h"
#include "support/programs.h"

static CompilerSwitches *compiler;

static GoclResources *
new_resources (void)
{
  g_autoptr (GError) error = NULL;
  GoclResources *resources;

  assert_ok (resources = gocl_resources_new (&error));
  return resources;
}

static gint32
run_file (GoclResources *resources, const gchar *filename, const gchar *options)
{
  g_autoptr (GoclKernel) kernel = NULL;
  g_autoptr (GError) error = NULL;

  assert_ok (kernel =
                 gocl_resources_get_kernel_with_opts (resources, filename, "put", options, &error));
  return test_run_kernel (kernel, NULL);
}

static void
assert_source (GoclResources *resources, const gchar *filename, const gchar *expected)
{
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GError) error = NULL;
  g_autofree gchar *text = NULL;

  gocl_resources_get_kernel_source_async (resources, filename, NULL, test_store_result, &result);
  assert_ok (text =
                 gocl_resources_get_kernel_source_finish (resources, test_await (&result), &error));
  g_assert_cmpstr (text, ==, expected);
}

static void
test_files_are_sought_in_order (void)
{
  g_autoptr (GoclResources) resources = new_resources ();
  g_autoptr (GError) error = NULL;

  g_setenv ("GOCL_KERNEL_PATH", "variable", TRUE);
  gocl_resources_add_path (resources, "first one");
  gocl_resources_add_path (resources, "second");
  assert_fails (gocl_resources_get_kernel (resources, "s.cl", NULL, &error), LOAD_PROGRAM,
                "'s.cl'*/s.cl, */first one/s.cl, */second/s.cl, */variable/s.cl, */gocl/s.cl");
  assert_fails (gocl_resources_get_kernel_source (resources, NULL, &error), INVALID_ARGUMENT,
                "missing");
  test_write ("variable/s.cl", "4");
  assert_source (resources, "s.cl", "4");
  test_write ("second/s.cl", "3");
  assert_source (resources, "s.cl", "3");
  test_write ("first one/s.cl", "2");
  assert_source (resources, "s.cl", "2");
  test_write ("s.cl", "\xef\xbb\xbf"
                      "1\r\n");
  assert_source (resources, "s.cl", "1\n");
  g_unsetenv ("GOCL_KERNEL_PATH");
}

static void
test_kernels_and_headers_may_be_embedded (void)
{
  g_autoptr (GoclResources) resources = new_resources ();
  g_autoptr (GoclKernel) kernel = NULL;
  g_autoptr (GError) error = NULL;

  g_assert_cmpint (run_file (resources, "resource:///gocl-test/embedded/put.cl", NULL), ==, 31);
  gocl_resources_add_path (resources, "resource:///gocl-test");
  g_assert_cmpint (run_file (resources, "embedded/put.cl", NULL), ==, 31);
  assert_ok (kernel = gocl_resources_get_kernel_from_source (
                 resources, "#include <embedded/value.h>\n" PUT, NULL, &error));
  g_assert_cmpint (test_run_kernel (kernel, NULL), ==, 31);
}

static void
test_program_is_built_once_per_text_and_options (void)
{
  g_autoptr (GoclResources) resources = new_resources ();
  g_autoptr (GoclKernel) kernel = NULL;
  gint n = compiler->n_from_source;

  test_write ("k.cl", "#include \"v.h\"\n" PUT);
  test_write ("v.h", "#define VALUE N");
  for (guint i = 0; i < 2; i++)
    {
      g_assert_cmpint (run_file (resources, "k.cl", "-DN=1"), ==, 1);
      g_assert_cmpint (run_file (resources, "k.cl", "-DN=2"), ==, 2);
    }
  g_assert_cmpint (compiler->n_from_source, ==, n + 2);
  test_write ("v.h", "#define VALUE (-N)");
  g_assert_cmpint (run_file (resources, "k.cl", "-DN=2"), ==, -2);

  kernel = gocl_resources_get_kernel_with_opts (resources, "k.cl", NULL, "-DN=2", NULL);
  g_assert_true (gocl_program_build_sync (gocl_kernel_get_program (kernel), "-DN=1"));
  g_assert_cmpint (run_file (resources, "k.cl", "-DN=2"), ==, -2);
}

static void
test_first_kernel_is_the_first_that_is_compiled (void)
{
  static const gchar *const sources[] = {
    "// kernel void a (int n)\n/* kernel void a (int n) */ kernel void zz (int n) { }\nkernel void "
    "a (int n) { }",
    "#if 0\nkernel void a (int n) { }\n#endif\n__kernel void zz (int n) { }\nkernel void a (int n) "
    "{ }",
    "#define SIZE 4, 1, 1\n__attribute__ ((reqd_work_group_size (SIZE))) kernel void zz (int n) { "
    "}\n"
    "kernel __attribute__ ((reqd_work_group_size (1, 1, 1))) void a (int n) { }",
    "#define OTHER kernel void a (int n) { }\n#define MAKE(x) kernel void x##x (int n) { }\nMAKE "
    "(z) OTHER",
    "kernel void a (int n);\nvoid f (void) { a (1); }\nkernel void zz (int n) { }\nkernel void a "
    "(int n) { }",
  };
  g_autoptr (GoclResources) resources = new_resources ();
  g_autoptr (GError) error = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (sources); i++)
    {
      g_autoptr (GoclKernel) kernel = NULL;

      g_test_message ("Case %zu", i);
      assert_ok (kernel =
                     gocl_resources_get_kernel_from_source (resources, sources[i], NULL, &error));
      g_assert_cmpstr (gocl_kernel_get_name (kernel), ==, "zz");
    }
  assert_fails (
      gocl_resources_get_kernel_from_source (resources, "int f (void) { return 1; }", NULL, &error),
      CREATE_KERNEL, "no kernels");
  assert_fails (gocl_resources_get_kernel_from_source (resources, PUT, "put", &error),
                BUILD_PROGRAM, "<source>:1:*VALUE");
}

static void
test_equal_requests_share_a_build_that_outlasts_cancelling (void)
{
  g_autoptr (GoclResources) resources = new_resources ();
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;
  GAsyncResult *results[30] = { NULL };
  gint n = compiler->n_from_source;

  g_atomic_int_set (&compiler->holds_builds, TRUE);
  for (gsize i = 0; i < G_N_ELEMENTS (results); i++)
    gocl_resources_get_kernel_from_source_async (resources, PUT, "put", "-DVALUE=9",
                                                 i == 0 ? cancellable : NULL, test_store_result,
                                                 &results[i]);
  g_cancellable_cancel (cancellable);
  g_assert_null (
      gocl_resources_get_kernel_from_source_finish (resources, test_await (&results[0]), &error));
  assert_cancelled (error);
  g_object_unref (results[0]);
  g_atomic_int_set (&compiler->holds_builds, FALSE);

  for (gsize i = 1; i < G_N_ELEMENTS (results); i++)
    {
      g_autoptr (GoclKernel) kernel = NULL;

      assert_ok (kernel = gocl_resources_get_kernel_from_source_finish (
                     resources, test_await (&results[i]), &error));
      g_assert_cmpint (test_run_kernel (kernel, NULL), ==, 9);
      g_object_unref (results[i]);
    }
  g_assert_cmpint (compiler->n_from_source, ==, n + 1);
}

static gpointer
get_cached (gpointer resources)
{
  gocl_resources_add_path (resources, "kept");
  return gocl_resources_get_cached_kernel (resources, "kept.cl", "put", NULL);
}

static void
test_cached_kernel_is_one_object_for_all_threads (void)
{
  g_autoptr (GoclResources) resources = g_object_new (GOCL_TYPE_RESOURCES, NULL);
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GoclKernel) fresh = NULL;
  GThread *threads[8];
  GoclKernel *kernel;
  gint n = compiler->n_from_source;

  test_write ("kept/kept.cl", "#define VALUE 3\n" PUT);
  for (gsize i = 0; i < G_N_ELEMENTS (threads); i++)
    threads[i] = g_thread_new ("test", get_cached, resources);
  kernel = get_cached (resources);
  for (gsize i = 0; i < G_N_ELEMENTS (threads); i++)
    g_assert_true (g_thread_join (threads[i]) == kernel);

  gocl_resources_get_cached_kernel_async (resources, "kept.cl", "put", NULL, test_store_result,
                                          &result);
  g_assert_true (gocl_resources_get_cached_kernel_finish (resources, test_await (&result), NULL) ==
                 kernel);
  fresh = gocl_resources_get_kernel (resources, "kept.cl", "put", NULL);
  g_assert_true (fresh != NULL && fresh != kernel);
  g_assert_cmpint (test_run_kernel (kernel, NULL), ==, 3);
  g_assert_cmpint (compiler->n_from_source, ==, n + 1);
}

static void
test_async_twins_work_and_leave_nothing (void)
{
  g_autoptr (GAsyncResult) made = NULL, got = NULL;
  g_autoptr (GoclKernel) kernel = NULL;
  g_autoptr (GList) devices = NULL, queues = NULL, local = NULL;
  g_autoptr (GError) error = NULL;
  GoclResources *resources;

  gocl_resources_new_async (GOCL_DEVICE_TYPE_DEFAULT, NULL, test_store_result, &made);
  assert_ok (resources = gocl_resources_new_finish (test_await (&made), &error));
  devices = gocl_resources_get_devices (resources);
  queues = gocl_resources_get_cmd_queues (resources);
  local = gocl_resources_get_gpu_nodes (resources);
  g_assert_cmpuint (g_list_length (devices), ==,
                    gocl_context_get_num_devices (gocl_resources_get_context (resources)));
  g_assert_true (gocl_queue_get_device (queues->data) == devices->data &&
                 local->data == devices->data);
  g_assert_null (gocl_resources_get_remote_nodes (resources));

  test_write ("async.cl", PUT);
  gocl_resources_get_kernel_async (resources, "async.cl", NULL, "-DVALUE=9", NULL,
                                   test_store_result, &got);
  assert_ok (kernel = gocl_resources_get_kernel_finish (resources, test_await (&got), &error));
  g_clear_object (&got);
  g_object_add_weak_pointer (G_OBJECT (resources), (gpointer *) &resources);
  g_object_unref (resources);
  wait_until (g_atomic_pointer_get (&resources) == NULL);
  g_assert_cmpint (test_run_kernel (kernel, NULL), ==, 9);
}

static void
test_late_write_is_reported_by_the_next_call (void)
{
  const gchar *const remotes[] = { "127.0.0.1:1", NULL };
  g_autoptr (GoclResources) resources = new_resources ();
  g_autoptr (GError) error = NULL;
  gint index;

  test_write ("late.cl", PUT);
  g_object_set (resources, "platform-index", 16, NULL);
  g_assert_null (gocl_resources_get_context (resources));
  assert_fails (gocl_resources_get_kernel (resources, "late.cl", NULL, &error), NO_DEVICE,
                "platform 16");
  g_object_set (resources, "platform-index", -1, "remotes", remotes, NULL);
  assert_fails (gocl_resources_get_kernel (resources, "late.cl", NULL, &error), INVALID_ARGUMENT,
                "too late*remote nodes");
  g_object_set (resources, "remotes", NULL, NULL);
  g_assert_cmpint (run_file (resources, "late.cl", "-DVALUE=9"), ==, 9);

  g_object_set (resources, "platform-index", 16, NULL);
  g_object_get (resources, "platform-index", &index, NULL);
  g_assert_cmpint (index, ==, -1);
  assert_fails (gocl_resources_get_kernel (resources, "late.cl", NULL, &error), INVALID_ARGUMENT,
                "'platform-index'*too late");
  g_object_set (resources, "remotes", remotes, NULL);
  assert_fails (gocl_resources_get_kernel_source (resources, "late.cl", &error), INVALID_ARGUMENT,
                "'remotes'*too late");
  g_object_set (resources, "platform-index", -1, NULL);
  g_assert_cmpint (run_file (resources, "late.cl", "-DVALUE=9"), ==, 9);
}

static void
test_macros_report_opencl_codes (void)
{
  g_autoptr (GError) error = NULL;

  g_assert_true (GOCL_RESOURCES_ERROR == GOCL_ERROR);
  g_assert_true (GOCL_RESOURCES_CHECK_AND_SET (CL_SUCCESS, &error));
  assert_fails (GOCL_RESOURCES_CHECK_AND_SET (CL_INVALID_VALUE, &error), GENERAL,
                "test-resources.c:*CL_INVALID_VALUE");
  GOCL_RESOURCES_CHECK_CLERR (CL_SUCCESS);
  g_test_expect_message (NULL, G_LOG_LEVEL_WARNING, "*test-resources.c:*CL_INVALID_EVENT");
  GOCL_RESOURCES_CHECK_CLERR (CL_INVALID_EVENT);
  g_test_assert_expected_messages ();
}

static void
test_request_after_an_edit_sees_it (void)
{
  g_autoptr (GoclResources) resources = new_resources ();
  g_autoptr (GAsyncResult) before = NULL, after = NULL;
  g_autoptr (GoclKernel) kernel = NULL;
  g_autoptr (GError) error = NULL;
  gint n = compiler->n_from_source;

  test_write ("edit.cl", "#define VALUE 1\n" PUT);
  g_atomic_int_set (&compiler->holds_builds, TRUE);
  gocl_resources_get_kernel_async (resources, "edit.cl", "put", NULL, NULL, test_store_result,
                                   &before);
  wait_until (g_atomic_int_get (&compiler->n_from_source) > n);
  test_write ("edit.cl", "#define VALUE 2\n" PUT);
  gocl_resources_get_kernel_async (resources, "edit.cl", "put", NULL, NULL, test_store_result,
                                   &after);
  g_atomic_int_set (&compiler->holds_builds, FALSE);

  test_await (&before);
  assert_ok (kernel = gocl_resources_get_kernel_finish (resources, test_await (&after), &error));
  g_assert_cmpint (test_run_kernel (kernel, NULL), ==, 2);
}

static void
test_kernel_is_of_the_build_that_was_asked_for (void)
{
  const gchar *source = PUT "kernel void second (global int *x) { *x = 0; }";
  g_autoptr (GoclResources) resources = gocl_resources_new (NULL);
  g_autoptr (GoclKernel) earlier = NULL, kernel = NULL;
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GError) error = NULL;
  gint n_from_source;

  if (test_skip_on ("Oclgrind", "a held build keeps other threads out of it"))
    return;
  assert_ok (earlier = gocl_resources_get_kernel_from_source_with_opts (resources, source, "put",
                                                                        "-DVALUE=61", &error));

  /* The request has its build, and is held where it asks the compiler for the first kernel. */
  n_from_source = g_atomic_int_get (&compiler->n_from_source);
  g_atomic_int_set (&compiler->holds_builds, TRUE);
  gocl_resources_get_kernel_from_source_async (resources, source, NULL, "-DVALUE=61", NULL,
                                               test_store_result, &result);
  wait_until (g_atomic_int_get (&compiler->n_from_source) > n_from_source);
  assert_ok (gocl_program_compile_sync (gocl_kernel_get_program (earlier), NULL, 0, "-DVALUE=62",
                                        NULL, NULL, &error));
  g_atomic_int_set (&compiler->holds_builds, FALSE);

  assert_ok (kernel = gocl_resources_get_kernel_from_source_finish (resources, test_await (&result),
                                                                    &error));
  g_assert_cmpint (test_run_kernel (kernel, NULL), ==, 61);
}

static void
test_working_directory_can_be_left_out (void)
{
  g_autoptr (GoclResources) resources = gocl_resources_new (NULL);
  g_autoptr (GoclKernel) stray = NULL, own = NULL;
  g_autoptr (GError) error = NULL;

  test_write ("scale.cl", "#define VALUE 1\n" PUT);
  test_write ("gain.h", "#define VALUE 2\n");
  test_write ("only-here.cl", "#define VALUE 3\n" PUT);
  test_write ("app/scale.cl", "#include \"gain.h\"\n" PUT);
  test_write ("app headers/gain.h", "#define VALUE 4\n");
  gocl_resources_add_path (resources, "app");
  gocl_resources_add_path (resources, "app headers");
  assert_ok (stray = gocl_resources_get_kernel (resources, "scale.cl", "put", &error));
  g_assert_cmpint (test_run_kernel (stray, NULL), ==, 1);

  g_object_set (resources, "search-working-directory", FALSE, NULL);
  assert_ok (own = gocl_resources_get_kernel (resources, "scale.cl", "put", &error));
  g_assert_cmpint (test_run_kernel (own, NULL), ==, 4);
  assert_fails (gocl_resources_get_kernel (resources, "only-here.cl", "put", &error), LOAD_PROGRAM,
                "Could not find 'only-here.cl'");
}

int
main (int argc, char **argv)
{
  g_setenv ("GOCL_CACHE", "0", TRUE);
  g_test_init (&argc, &argv, NULL);
  compiler = test_load_layer ("compiler");

  g_test_add_func ("/resources/files-are-sought-in-order", test_files_are_sought_in_order);
  g_test_add_func ("/resources/kernels-and-headers-may-be-embedded",
                   test_kernels_and_headers_may_be_embedded);
  g_test_add_func ("/resources/program-is-built-once-per-text-and-options",
                   test_program_is_built_once_per_text_and_options);
  g_test_add_func ("/resources/first-kernel-is-the-first-that-is-compiled",
                   test_first_kernel_is_the_first_that_is_compiled);
  g_test_add_func ("/resources/equal-requests-share-a-build-that-outlasts-cancelling",
                   test_equal_requests_share_a_build_that_outlasts_cancelling);
  g_test_add_func ("/resources/cached-kernel-is-one-object-for-all-threads",
                   test_cached_kernel_is_one_object_for_all_threads);
  g_test_add_func ("/resources/async-twins-work-and-leave-nothing",
                   test_async_twins_work_and_leave_nothing);
  g_test_add_func ("/resources/late-write-is-reported-by-the-next-call",
                   test_late_write_is_reported_by_the_next_call);
  g_test_add_func ("/resources/macros-report-opencl-codes", test_macros_report_opencl_codes);
  g_test_add_func ("/resources/request-after-an-edit-sees-it", test_request_after_an_edit_sees_it);
  g_test_add_func ("/resources/kernel-is-of-the-build-that-was-asked-for",
                   test_kernel_is_of_the_build_that_was_asked_for);
  g_test_add_func ("/resources/working-directory-can-be-left-out",
                   test_working_directory_can_be_left_out);
  return g_test_run ();
}
