/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Getters, copies, and the asynchronous twins of calls whose blocking form has the harder tests. */

#include "support/support.h"

static void
assert_holds (GoclBuffer *buffer, const gchar *expected)
{
  g_autoptr (GBytes) content = gocl_buffer_read_sync (buffer, 0, -1, NULL, NULL);

  g_assert_cmpmem (g_bytes_get_data (content, NULL), g_bytes_get_size (content), expected,
                   strlen (expected));
}

static void
test_buffer_twins_write_what_they_are_given (void)
{
  g_autoptr (GoclBuffer) buffer = gocl_buffer_new (test_context (), 0, 8, NULL);
  g_autoptr (GoclHostMemory) host = gocl_host_memory_new_sync (test_context (), 3, NULL, NULL);
  g_autoptr (GBytes) pattern = g_bytes_new_static ("ab", 2), mapping = NULL;
  g_autoptr (GAsyncResult) filled = NULL, written = NULL, unmapped = NULL;
  g_autoptr (GoclEvent) event = NULL;
  g_autoptr (GError) error = NULL;

  g_assert_cmpuint (gocl_host_memory_get_size (host), ==, 3);
  memcpy (gocl_host_memory_get_data (host, NULL), (gchar[]){ 'x', 'y', 'z' }, 3);

  gocl_buffer_fill (buffer, 0, -1, pattern, NULL, test_store_result, &filled);
  gocl_buffer_write_from (buffer, 1, host, NULL, test_store_result, &written);
  assert_ok (event = gocl_queue_write_buffer_from (test_queue (), buffer, 6, host, 1, -1, NULL, 0,
                                                   &error));
  assert_ok (gocl_buffer_fill_finish (buffer, test_await (&filled), &error));
  assert_ok (gocl_buffer_write_from_finish (buffer, test_await (&written), &error));
  assert_holds (buffer, "axyzabyz");

  assert_ok (mapping = gocl_buffer_map_sync (buffer, GOCL_MAP_FLAGS_WRITE, 4, 1, NULL, &error));
  *(gchar *) g_bytes_get_data (mapping, NULL) = '!';
  gocl_buffer_unmap (buffer, mapping, NULL, test_store_result, &unmapped);
  assert_ok (gocl_buffer_unmap_finish (buffer, test_await (&unmapped), &error));
  assert_holds (buffer, "axyz!byz");
}

static void
test_contexts_are_equal_by_their_state (void)
{
  g_autoptr (GoclContext) other = gocl_context_new_sync (GOCL_DEVICE_TYPE_DEFAULT, NULL, NULL);
  g_autoptr (GoclBuffer) buffer = test_new_ints (1, 0);

  g_assert_true (gocl_context_equal (gocl_buffer_get_context (buffer), test_context ()));
  g_assert_false (gocl_context_equal (other, test_context ()));
}

static void
assert_text (const gchar *text, cl_device_info name)
{
  gchar expected[1024] = "";

  g_assert_cmpint (
      clGetDeviceInfo (gocl_device_get_id (test_device ()), name, sizeof expected, expected, NULL),
      ==, CL_SUCCESS);
  g_assert_nonnull (strstr (expected, text));
  g_assert_cmpuint (strlen (text), >=, strlen (g_strstrip (expected)));
}

#define assert_number(number, type, name)                                                          \
  G_STMT_START                                                                                     \
  {                                                                                                \
    type expected = 0;                                                                             \
    clGetDeviceInfo (gocl_device_get_id (test_device ()), name, sizeof expected, &expected, NULL); \
    g_assert_cmpuint (number, ==, expected);                                                       \
  }                                                                                                \
  G_STMT_END

static void
test_device_info_is_what_the_driver_says (void)
{
  GoclDeviceInfo *info = gocl_device_get_info (test_device (), NULL);
  guint64 size_z;
  guint clock;

  assert_text (gocl_device_info_get_vendor (info), CL_DEVICE_VENDOR);
  assert_text (gocl_device_info_get_version (info), CL_DEVICE_VERSION);
  assert_text (gocl_device_info_get_c_version (info), CL_DEVICE_OPENCL_C_VERSION);
  assert_number (gocl_device_info_get_global_memory_size (info), cl_ulong,
                 CL_DEVICE_GLOBAL_MEM_SIZE);
  assert_number (gocl_device_info_get_local_memory_size (info), cl_ulong, CL_DEVICE_LOCAL_MEM_SIZE);
  assert_number (gocl_device_info_get_max_allocation_size (info), cl_ulong,
                 CL_DEVICE_MAX_MEM_ALLOC_SIZE);
  assert_number (gocl_device_info_get_max_work_group_size (info), size_t,
                 CL_DEVICE_MAX_WORK_GROUP_SIZE);
  assert_number (gocl_device_info_get_address_bits (info), cl_uint, CL_DEVICE_ADDRESS_BITS);
  assert_number (8 * gocl_device_info_get_base_alignment (info), cl_uint,
                 CL_DEVICE_MEM_BASE_ADDR_ALIGN);
  assert_number (gocl_device_info_get_max_constant_size (info), cl_ulong,
                 CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE);
  g_object_get (test_device (), "clock-frequency", &clock, "max-work-item-size-z", &size_z, NULL);
  g_assert_cmpuint (gocl_device_info_get_clock_frequency (info), ==, clock);
  g_assert_cmpuint (gocl_device_info_get_max_work_item_size (info, 2), ==, size_z);
  g_assert_cmpuint (gocl_device_info_get_max_work_item_size (info, 3), ==, 0);
  assert_number (gocl_device_info_supports_images (info), cl_bool, CL_DEVICE_IMAGE_SUPPORT);
}

static void
test_platforms_and_parts_come_to_a_callback (void)
{
  GoclDeviceInfo *info = gocl_device_get_info (test_device (), NULL);
  g_autoptr (GAsyncResult) listed = NULL, split = NULL;
  g_autoptr (GPtrArray) platforms = NULL, parts = NULL;
  g_autoptr (GError) error = NULL;

  gocl_list_platforms (NULL, test_store_result, &listed);
  assert_ok (platforms = gocl_list_platforms_finish (test_await (&listed), &error));
  g_assert_cmpstr (
      gocl_platform_info_get_name (platforms->pdata[gocl_device_info_get_platform_index (info)]),
      ==, gocl_device_info_get_platform_name (info));

  gocl_device_info_partition (info, (guint[]){ G_MAXINT }, 1, NULL, test_store_result, &split);
  parts = gocl_device_info_partition_finish (info, test_await (&split), &error);
  g_assert_null (parts);
  g_assert_true (error->domain == GOCL_ERROR);
}

static void
test_options_reach_a_source_and_its_program_has_a_handle (void)
{
  g_autoptr (GoclResources) resources = gocl_resources_new (NULL);
  g_autoptr (GoclKernel) kernel = NULL;
  g_autoptr (GError) error = NULL;
  cl_program expected = NULL;

  assert_ok (
      kernel = gocl_resources_get_kernel_from_source_with_opts (
          resources, "kernel void NAME (global int *x) { *x = 1; }", NULL, "-DNAME=given", &error));
  g_assert_cmpstr (gocl_kernel_get_name (kernel), ==, "given");

  clGetKernelInfo (gocl_kernel_get_kernel (kernel), CL_KERNEL_PROGRAM, sizeof (cl_program),
                   (gpointer) &expected, NULL);
  g_assert_nonnull (expected);
  g_assert_true (gocl_program_get_program (gocl_kernel_get_program (kernel)) == expected);
}

static void
test_an_image_tells_how_it_was_made (void)
{
  GoclDeviceInfo *info = gocl_device_get_info (test_device (), NULL);
  const GoclImageFormat format = { GOCL_CHANNEL_ORDER_RGBA, GOCL_CHANNEL_TYPE_FLOAT };
  const GoclImageDesc desc = { .type = GOCL_IMAGE_TYPE_IMAGE2D, .width = 3, .height = 2 };
  g_autoptr (GoclImageFormat) own_format = gocl_image_format_copy (&format);
  g_autoptr (GoclImageDesc) own_desc = gocl_image_desc_copy (&desc);
  g_autoptr (GoclImage) image = NULL;
  g_autoptr (GError) error = NULL;

  if (!gocl_device_info_supports_images (info))
    {
      g_test_skip ("The device has no images");
      return;
    }
  assert_ok (image = gocl_image_new (test_context (), GOCL_BUFFER_FLAGS_READ_ONLY, own_format,
                                     own_desc, NULL, &error));
  g_assert_cmpuint (gocl_image_get_flags (image), ==, GOCL_BUFFER_FLAGS_READ_ONLY);
  g_assert_cmpuint (gocl_image_get_width (image), ==, 3);
  g_assert_cmpuint (gocl_image_get_height (image), ==, 2);
  g_assert_cmpuint (gocl_image_get_desc (image)->type, ==, desc.type);
  g_assert_cmpmem (gocl_image_get_format (image), sizeof format, &format, sizeof format);
}

static void
test_the_copy_of_a_rectangle_is_its_own (void)
{
  g_autoptr (GBytes) grid = g_bytes_new_static ("abcd", 4);
  g_autoptr (GoclBuffer) from = gocl_buffer_new_from_bytes (test_context (), 0, grid, NULL);
  g_autoptr (GoclBuffer) to = gocl_buffer_new (test_context (), 0, 2, NULL);
  g_autoptr (GoclRect) rect = gocl_rect_new (1, 2, 1), copy = NULL;
  g_autoptr (GoclEvent) event = NULL;
  g_autoptr (GError) error = NULL;

  gocl_rect_set_source (rect, 1, 0, 0, 2, 0);
  copy = gocl_rect_copy (rect);
  gocl_rect_set_source (rect, 0, 0, 0, 2, 0);
  assert_ok (event = gocl_queue_copy_buffer_rect (test_queue (), from, to, copy, NULL, 0, &error));
  assert_holds (to, "bd");
}

static void
test_a_rectangle_tells_what_it_was_given (void)
{
  static const gsize expected[] = { 1, 2, 3, 4, 5, 6, 7, 8, 9, 10 };
  g_autoptr (GoclRect) rect = gocl_rect_new (1, 2, 3);
  gsize got[10];

  gocl_rect_set_source (rect, 4, 5, 6, 7, 8);
  gocl_rect_set_target (rect, 9, 0, 0, 0, 10);
  gocl_rect_get_size (rect, &got[0], &got[1], &got[2]);
  gocl_rect_get_source (rect, &got[3], &got[4], &got[5], &got[6], &got[7]);
  gocl_rect_get_target (rect, &got[8], NULL, NULL, NULL, &got[9]);
  g_assert_cmpmem (got, sizeof got, expected, sizeof expected);
}

static void
test_host_memory_and_samplers_have_properties (void)
{
  g_autoptr (GoclHostMemory) host = gocl_host_memory_new_sync (test_context (), 3, NULL, NULL);
  g_autoptr (GoclSampler) sampler = gocl_sampler_new (
      test_context (), TRUE, GOCL_ADDRESSING_MODE_REPEAT, GOCL_FILTER_MODE_LINEAR, NULL);
  GoclAddressingMode addressing;
  GoclFilterMode filter;
  gboolean normalized;
  guint64 size;

  g_object_get (host, "size", &size, NULL);
  g_assert_cmpuint (size, ==, 3);
  if (sampler == NULL)
    {
      g_test_skip ("The device has no images");
      return;
    }
  g_object_get (sampler, "normalized", &normalized, "addressing-mode", &addressing, "filter-mode",
                &filter, NULL);
  g_assert_true (normalized);
  g_assert_cmpint (addressing, ==, GOCL_ADDRESSING_MODE_REPEAT);
  g_assert_cmpint (filter, ==, GOCL_FILTER_MODE_LINEAR);
}

static void
test_the_library_has_the_version_of_its_headers (void)
{
  g_assert_cmpuint (gocl_get_major_version (), ==, GOCL_MAJOR_VERSION);
  g_assert_cmpuint (gocl_get_minor_version (), ==, GOCL_MINOR_VERSION);
  g_assert_cmpuint (gocl_get_micro_version (), ==, GOCL_MICRO_VERSION);
}

static void
test_a_range_tells_what_it_was_given (void)
{
  g_autoptr (GoclRange) range = gocl_range_new_2d (8, 6);

  g_assert_cmpuint (gocl_range_get_local (range, 0), ==, 0);
  g_assert_true (gocl_range_set_local (range, (gsize[]){ 4, 3 }, 2, NULL));
  g_assert_true (gocl_range_set_offset (range, (gsize[]){ 1, 5 }, 2, NULL));
  g_assert_cmpuint (gocl_range_get_dims (range), ==, 2);
  g_assert_cmpuint (gocl_range_get_global (range, 1), ==, 6);
  g_assert_cmpuint (gocl_range_get_local (range, 1), ==, 3);
  g_assert_cmpuint (gocl_range_get_offset (range, 1), ==, 5);
  g_assert_cmpuint (gocl_range_get_global (range, 7), ==, 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/accessors/buffer-twins-write-what-they-are-given",
                   test_buffer_twins_write_what_they_are_given);
  g_test_add_func ("/accessors/contexts-are-equal-by-their-state",
                   test_contexts_are_equal_by_their_state);
  g_test_add_func ("/accessors/device-info-is-what-the-driver-says",
                   test_device_info_is_what_the_driver_says);
  g_test_add_func ("/accessors/platforms-and-parts-come-to-a-callback",
                   test_platforms_and_parts_come_to_a_callback);
  g_test_add_func ("/accessors/options-reach-a-source",
                   test_options_reach_a_source_and_its_program_has_a_handle);
  g_test_add_func ("/accessors/an-image-tells-how-it-was-made",
                   test_an_image_tells_how_it_was_made);
  g_test_add_func ("/accessors/the-copy-of-a-rectangle-is-its-own",
                   test_the_copy_of_a_rectangle_is_its_own);
  g_test_add_func ("/accessors/a-rectangle-tells-what-it-was-given",
                   test_a_rectangle_tells_what_it_was_given);
  g_test_add_func ("/accessors/host-memory-and-samplers-have-properties",
                   test_host_memory_and_samplers_have_properties);
  g_test_add_func ("/accessors/the-library-has-the-version-of-its-headers",
                   test_the_library_has_the_version_of_its_headers);
  g_test_add_func ("/accessors/a-range-tells-what-it-was-given",
                   test_a_range_tells_what_it_was_given);
  return g_test_run ();
}
