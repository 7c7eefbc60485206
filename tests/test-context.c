/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "support/support.h"

static void
test_async_gives_a_working_context (void)
{
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GoclContext) context = NULL;
  g_autoptr (GError) error = NULL;

  gocl_context_new (GOCL_DEVICE_TYPE_ALL, NULL, test_store_result, &result);
  g_assert_null (result);
  assert_ok (context = gocl_context_new_finish (test_await (&result), &error));
  g_assert_cmpuint (gocl_context_get_num_devices (context), >=, 1);
  g_assert_nonnull (gocl_context_get_context (context));
  assert_fails (gocl_context_new_finish (result, &error), INVALID_ARGUMENT, "finished before");
  assert_fails (gocl_host_memory_new_finish (result, &error), INVALID_ARGUMENT, "result");
  assert_fails (gocl_context_get_device_by_index (context, 999, &error), INVALID_ARGUMENT,
                "no device 999");
}

static void
test_properties_match_the_driver (void)
{
  g_autofree gchar *version = NULL;
  g_auto (GStrv) extensions = NULL;
  guint64 allocation, group;
  cl_ulong raw_allocation;
  gsize raw_group;

  g_object_get (test_device (), "version", &version, "extensions", &extensions,
                "max-allocation-size", &allocation, "max-work-group-size", &group, NULL);
  clGetDeviceInfo (gocl_device_get_id (test_device ()), CL_DEVICE_MAX_MEM_ALLOC_SIZE,
                   sizeof raw_allocation, &raw_allocation, NULL);
  clGetDeviceInfo (gocl_device_get_id (test_device ()), CL_DEVICE_MAX_WORK_GROUP_SIZE,
                   sizeof raw_group, &raw_group, NULL);
  g_assert_cmpuint (allocation, ==, raw_allocation);
  g_assert_cmpuint (group, ==, raw_group);
  g_assert_true (g_str_has_prefix (version, "OpenCL "));
  g_assert_true (gocl_device_has_extension (test_device (), extensions[0]));
  g_assert_false (gocl_device_has_extension (test_device (), "cl_khr"));
}

static void
test_wrappers_compare_by_what_they_stand_for (void)
{
  g_autoptr (GoclDevice) device = gocl_context_get_device_by_index (test_context (), 0, NULL);
  g_autoptr (GoclQueue) queue = gocl_device_get_default_queue (device);
  g_autoptr (GoclQueue) other = test_new_queue ();

  g_assert_true (gocl_device_equal (device, test_device ()));
  g_assert_true (gocl_queue_equal (queue, test_queue ()));
  g_assert_false (gocl_queue_equal (queue, other));
}

static void
test_absent_type_lists_the_devices (void)
{
  g_autoptr (GoclContext) context = NULL;
  g_autoptr (GError) error = NULL;

  g_assert_nonnull (test_context ());
  context = gocl_context_new_sync (GOCL_DEVICE_TYPE_ACCELERATOR, NULL, &error);
  if (context != NULL)
    {
      g_test_skip ("this machine has an accelerator");
      return;
    }
  g_assert_nonnull (strstr (error->message, gocl_device_get_name (test_device ())));
  assert_gocl_error (error, NO_DEVICE, "no accelerator device");
}

static void
test_variable_chooses_the_device (void)
{
  g_autofree gchar *name = g_ascii_strup (gocl_device_get_name (test_device ()) + 1, -1);
  g_autoptr (GoclContext) by_name = NULL;
  g_autoptr (GoclContext) by_index = NULL;
  g_autoptr (GoclDevice) device = NULL;
  g_autoptr (GError) error = NULL;

  if (!g_test_subprocess ())
    {
      g_test_trap_subprocess (NULL, 0, 0);
      g_test_trap_assert_passed ();
      return;
    }

  g_setenv ("GOCL_DEVICE", name, TRUE);
  assert_ok (by_name = gocl_context_new_sync (GOCL_DEVICE_TYPE_DEFAULT, NULL, &error));
  device = gocl_context_get_device_by_index (by_name, 0, NULL);
  g_assert_true (gocl_device_get_id (device) == gocl_device_get_id (test_device ()));

  g_setenv ("GOCL_DEVICE", "0", TRUE);
  assert_ok (by_index = gocl_context_new_sync (GOCL_DEVICE_TYPE_DEFAULT, NULL, &error));
  g_setenv ("GOCL_DEVICE", "99", TRUE);
  assert_fails (gocl_context_new_sync (GOCL_DEVICE_TYPE_DEFAULT, NULL, &error), NO_DEVICE,
                "GOCL_DEVICE=99*0: ");
}

static void
test_no_platform_says_what_to_install (void)
{
  g_autoptr (GError) error = NULL;

  if (!g_test_subprocess ())
    {
      g_test_trap_subprocess (NULL, 0, 0);
      g_test_trap_assert_passed ();
      return;
    }
  g_setenv ("OCL_ICD_VENDORS", "/nonexistent", TRUE);
  assert_fails (gocl_context_new_sync (GOCL_DEVICE_TYPE_DEFAULT, NULL, &error), NO_DEVICE,
                "No OpenCL platform*Install");
}

static void
test_empty_objects_give_errors (void)
{
  g_autoptr (GoclContext) context = g_object_new (GOCL_TYPE_CONTEXT, NULL);
  g_autoptr (GoclDevice) device = g_object_new (GOCL_TYPE_DEVICE, NULL);
  g_autoptr (GoclQueue) queue = gocl_device_get_default_queue (device);
  g_autoptr (GoclBuffer) buffer = g_object_new (GOCL_TYPE_BUFFER, NULL);
  g_autoptr (GoclHostMemory) host = g_object_new (GOCL_TYPE_HOST_MEMORY, NULL);
  g_autoptr (GoclProgram) program = g_object_new (GOCL_TYPE_PROGRAM, NULL);
  g_autoptr (GoclKernel) kernel = g_object_new (GOCL_TYPE_KERNEL, NULL);
  g_autoptr (GoclEvent) event = g_object_new (GOCL_TYPE_EVENT, NULL);
  g_autoptr (GoclBuffer) real = test_new_ints (1, 0);
  g_autoptr (GError) error = NULL;

  assert_fails (gocl_buffer_new (context, 0, 4, &error), INVALID_ARGUMENT, "GoclContext is empty");
  assert_fails (gocl_queue_new (device, 0, &error), INVALID_ARGUMENT, "GoclDevice is empty");
  assert_fails (gocl_queue_read_buffer (queue, real, 0, -1, NULL, 0, &error), INVALID_ARGUMENT,
                "GoclQueue is empty");
  assert_fails (gocl_buffer_read_sync (buffer, 0, -1, NULL, &error), INVALID_ARGUMENT,
                "GoclBuffer is empty");
  assert_fails (gocl_buffer_read_into_sync (real, 0, host, NULL, &error), INVALID_ARGUMENT,
                "GoclHostMemory is empty");
  assert_fails (gocl_program_build_sync_full (program, NULL, &error), INVALID_ARGUMENT,
                "GoclProgram is empty");
  assert_fails (gocl_kernel_run_sync (kernel, NULL, test_one (), NULL, &error), CREATE_KERNEL,
                "needs a program");
  assert_fails (gocl_event_wait_sync (event, NULL, &error), INVALID_ARGUMENT, "GoclEvent is empty");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/context/async-gives-a-working-context", test_async_gives_a_working_context);
  g_test_add_func ("/context/properties-match-the-driver", test_properties_match_the_driver);
  g_test_add_func ("/context/wrappers-compare-by-what-they-stand-for",
                   test_wrappers_compare_by_what_they_stand_for);
  g_test_add_func ("/context/absent-type-lists-the-devices", test_absent_type_lists_the_devices);
  g_test_add_func ("/context/variable-chooses-the-device", test_variable_chooses_the_device);
  g_test_add_func ("/context/no-platform-says-what-to-install",
                   test_no_platform_says_what_to_install);
  g_test_add_func ("/context/empty-objects-give-errors", test_empty_objects_give_errors);
  return g_test_run ();
}
