/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "support/support.h"

#include <malloc.h>

/* Runs a kernel on each device of @context. */
static void
assert_works (GoclContext *context)
{
  g_autoptr (GoclProgram) program =
      test_build (context, "kernel void add (global int *x) { *x += 1; }");
  g_autoptr (GoclKernel) kernel = gocl_program_get_kernel (program, "add");
  g_autoptr (GoclBuffer) x = gocl_buffer_new (context, 0, 4, NULL);
  guint n = gocl_context_get_num_devices (context);
  g_autoptr (GError) error = NULL;

  assert_ok (gocl_kernel_set_argument_buffer (kernel, 0, x, &error));
  for (guint i = 0; i < n; i++)
    {
      g_autoptr (GoclDevice) device = gocl_context_get_device_by_index (context, i, NULL);

      assert_ok (gocl_kernel_run_in_device_sync (kernel, device, 1, 0, NULL, &error));
    }
  g_assert_cmpint (test_read_int (x), ==, n);
}

static void
test_list_marks_the_default_device (void)
{
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GPtrArray) devices = NULL;
  guint n_defaults = 0;
  g_autoptr (GError) error = NULL;

  gocl_list_devices (NULL, test_store_result, &result);
  assert_ok (devices = gocl_list_devices_finish (test_await (&result), &error));
  for (guint i = 0; i < devices->len; i++)
    {
      GoclDeviceInfo *info = devices->pdata[i];

      g_assert_null (gocl_device_info_get_address (info));
      g_assert_false (gocl_device_info_has_extension (info, "cl_"));
      if (!gocl_device_info_is_default (info))
        continue;
      n_defaults++;
      g_assert_true (gocl_device_info_get_id (info) == gocl_device_get_id (test_device ()));
      g_assert_cmpstr (gocl_device_info_get_name (info), ==, gocl_device_get_name (test_device ()));
      g_assert_cmpint (gocl_device_info_get_device_type (info), ==,
                       gocl_device_get_device_type (test_device ()));
    }
  g_assert_cmpuint (n_defaults, ==, 1);
}

static void
test_platforms_hold_all_devices (void)
{
  g_autoptr (GPtrArray) devices = gocl_list_devices_sync (NULL, NULL), platforms = NULL;
  cl_uint n_platforms = 0;
  guint n = 0;
  g_autoptr (GError) error = NULL;

  assert_ok (platforms = gocl_list_platforms_sync (NULL, &error));
  clGetPlatformIDs (0, NULL, &n_platforms);
  g_assert_cmpuint (platforms->len, ==, n_platforms);
  for (guint i = 0; i < platforms->len; i++)
    {
      GPtrArray *own = gocl_platform_info_get_devices (platforms->pdata[i]);

      for (guint k = 0; k < own->len; k++, n++)
        {
          g_assert_true (gocl_device_info_get_id (own->pdata[k]) ==
                         gocl_device_info_get_id (devices->pdata[n]));
          g_assert_cmpuint (gocl_device_info_get_platform_index (own->pdata[k]), ==, i);
          g_assert_cmpstr (gocl_device_info_get_platform_name (own->pdata[k]), ==,
                           gocl_platform_info_get_name (platforms->pdata[i]));
        }
    }
  g_assert_cmpuint (n, ==, devices->len);
}

static void
test_context_has_the_chosen_device (void)
{
  GoclDeviceInfo *infos[] = { gocl_device_get_info (test_device (), NULL),
                              gocl_device_get_info (test_device (), NULL) };
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GoclContext) context = NULL;
  g_autoptr (GoclDevice) device = NULL;
  g_autoptr (GError) error = NULL;

  gocl_context_new_for_devices (infos, 1, NULL, test_store_result, &result);
  assert_ok (context = gocl_context_new_for_devices_finish (test_await (&result), &error));
  device = gocl_context_get_device_by_index (context, 0, NULL);
  g_assert_cmpuint (gocl_context_get_num_devices (context), ==, 1);
  g_assert_true (gocl_device_get_id (device) == gocl_device_get_id (test_device ()));
  assert_works (context);

  assert_fails (gocl_context_new_for_devices_sync (infos, 0, NULL, &error), INVALID_ARGUMENT,
                "needs a device");
  assert_fails (gocl_context_new_for_devices_sync (infos, 2, NULL, &error), INVALID_ARGUMENT,
                "twice");
}

static void
test_context_covers_one_platform (void)
{
  g_autoptr (GPtrArray) devices = gocl_list_devices_sync (NULL, NULL);
  g_autoptr (GError) error = NULL;

  if (gocl_device_info_get_platform_index (devices->pdata[0]) ==
      gocl_device_info_get_platform_index (devices->pdata[devices->len - 1]))
    g_test_skip ("Only one platform has devices");
  else
    assert_fails (gocl_context_new_for_devices_sync ((GoclDeviceInfo **) devices->pdata,
                                                     devices->len, NULL, &error),
                  INVALID_ARGUMENT, "one platform");
}

static void
test_sub_devices_run_kernels (void)
{
  GoclDeviceInfo *whole = gocl_device_get_info (test_device (), NULL);
  const guint counts[] = { 1, 1, 0 }, too_many = gocl_device_info_get_compute_units (whole) + 1;
  g_autoptr (GoclContext) context = NULL;
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) parts = gocl_device_info_partition_sync (whole, counts, 2, NULL, &error);

  if (gocl_device_info_get_max_sub_devices (whole) < 2)
    {
      g_assert_null (parts);
      g_assert_true (error != NULL && error->domain == GOCL_ERROR);
      g_test_skip ("The device cannot be partitioned in two");
      return;
    }

  g_assert_no_error (error);
  g_assert_cmpuint (parts->len, ==, 2);
  g_assert_cmpuint (gocl_device_info_get_compute_units (parts->pdata[1]), ==, 1);
  assert_ok (context = gocl_context_new_for_devices_sync ((GoclDeviceInfo **) parts->pdata, 2, NULL,
                                                          &error));
  g_clear_pointer (&parts, g_ptr_array_unref);
  assert_works (context);

  assert_fails (gocl_device_info_partition_sync (whole, &too_many, 1, NULL, &error),
                INVALID_ARGUMENT, "compute units, but");
  assert_fails (gocl_device_info_partition_sync (whole, counts + 1, 2, NULL, &error),
                INVALID_ARGUMENT, "Sub-device 1");
  assert_fails (gocl_device_info_partition_sync (whole, counts, 0, NULL, &error), INVALID_ARGUMENT,
                "not 0");
}

/* The driver's own threads hold a queue a little longer in just this way. */
static void
test_queue_of_a_sub_device_may_go_last (void)
{
  g_autoptr (GoclQueue) queue = test_new_sub_device_queue ();
  g_autoptr (GError) error = NULL;
  cl_command_queue handle;

  if (queue == NULL)
    return;
  assert_ok (handle = gocl_queue_get_queue_sync (queue, &error));
  g_assert_cmpint (clRetainCommandQueue (handle), ==, CL_SUCCESS);

  /* What is freed from now on is overwritten. Gocl lets go on another thread. */
  mallopt (M_PERTURB, 0xa5);
  g_clear_object (&queue);
  g_usleep (200000);
  g_assert_cmpint (clReleaseCommandQueue (handle), ==, CL_SUCCESS);
  mallopt (M_PERTURB, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/devices/list-marks-the-default-device", test_list_marks_the_default_device);
  g_test_add_func ("/devices/platforms-hold-all-devices", test_platforms_hold_all_devices);
  g_test_add_func ("/devices/context-has-the-chosen-device", test_context_has_the_chosen_device);
  g_test_add_func ("/devices/context-covers-one-platform", test_context_covers_one_platform);
  g_test_add_func ("/devices/sub-devices-run-kernels", test_sub_devices_run_kernels);
  g_test_add_func ("/devices/queue-of-a-sub-device-may-go-last",
                   test_queue_of_a_sub_device_may_go_last);
  return g_test_run ();
}
