/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* gocl_kernel_prepare() has PoCL compile for a size, and changes no memory. */

#include "support/support.h"

static const gchar source[] = "kernel void add (global int *x, global const int *y, int n) {\n"
                              "  x[get_global_id (0)] += *y * n; }\n";

static gchar *driver_cache;

/* PoCL keeps each version of a kernel as a shared object. */
static guint
count_shared_objects (const gchar *path)
{
  g_autoptr (GDir) dir = g_dir_open (path, 0, NULL);
  guint count = g_str_has_suffix (path, "/add.so");
  const gchar *name;

  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL)
    {
      g_autofree gchar *child = g_build_filename (path, name, NULL);

      count += count_shared_objects (child);
    }
  return count;
}

static void
test_the_launch_has_nothing_left_to_compile (void)
{
  g_autoptr (GoclKernel) kernel = test_kernel (source, "add");
  g_autoptr (GoclBuffer) x = test_new_ints (77, 0), y = test_new_ints (1, 1);
  g_autoptr (GoclRange) range = gocl_range_new_1d (77);
  g_autoptr (GError) error = NULL;
  guint before, after;

  if (!test_is_on ("Portable Computing Language"))
    {
      g_test_skip ("Only PoCL compiles a kernel for each size");
      return;
    }

  gocl_cache_flush_sync ();
  before = count_shared_objects (driver_cache);
  assert_ok (gocl_kernel_prepare_sync (kernel, NULL, range, GOCL_ARGS (x, y, 1), NULL, &error));
  after = count_shared_objects (driver_cache);
  g_assert_cmpuint (after, >, before);

  assert_ok (gocl_kernel_call_sync (kernel, NULL, range, GOCL_ARGS (x, y, 5), NULL, &error));
  g_assert_cmpuint (count_shared_objects (driver_cache), ==, after);
  g_assert_cmpint (test_read_int (x), ==, 5);
}

static void
test_buffers_keep_their_content (void)
{
  g_autoptr (GoclKernel) kernel = test_kernel (source, "add");
  g_autoptr (GoclBuffer) x = test_new_ints (77, 3);
  g_autoptr (GoclRange) range = gocl_range_new_1d (77);
  g_autoptr (GAsyncResult) result = NULL, refused = NULL;
  g_autoptr (GError) error = NULL;

  gocl_kernel_prepare (kernel, NULL, range, GOCL_ARGS (x, x, 1), NULL, test_store_result, &result);
  assert_ok (gocl_kernel_prepare_finish (kernel, test_await (&result), &error));
  g_assert_cmpint (test_read_int (x), ==, 3);

  /* It would not have written the buffer, so its failure does not spread there. */
  gocl_kernel_prepare (kernel, NULL, range, GOCL_ARGS (x, x, 0.5), NULL, test_store_result,
                       &refused);
  g_assert_cmpint (test_read_int (x), ==, 3);
  assert_fails (gocl_kernel_prepare_finish (kernel, test_await (&refused), &error),
                INVALID_ARGUMENT, "argument 2");
}

static void
test_images_keep_their_content (void)
{
  static const gchar paint[] = "kernel void paint (write_only image2d_t image) {\n"
                               "  write_imagef (image, (int2) 0, (float4) 1); }\n";
  g_autoptr (GoclKernel) kernel = test_kernel (paint, "paint");
  g_autoptr (GBytes) before = g_bytes_new_static ("abcd", 4), after = NULL;
  g_autoptr (GoclImage) image = NULL;
  g_autoptr (GError) error = NULL;

  assert_ok (image = gocl_image_new_2d (test_context (), GOCL_CHANNEL_ORDER_RGBA,
                                        GOCL_CHANNEL_TYPE_UNORM_INT8, 1, 1, before, &error));
  assert_ok (gocl_kernel_prepare_sync (kernel, NULL, test_one (), GOCL_ARGS (image), NULL, &error));
  assert_ok (after = gocl_image_read_sync (image, NULL, NULL, &error));
  g_assert_true (g_bytes_equal (before, after));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  /* The tests run in a folder of their own, so this cache starts empty. */
  driver_cache = g_canonicalize_filename ("driver-cache", NULL);
  g_setenv ("POCL_CACHE_DIR", driver_cache, TRUE);

  g_test_add_func ("/prepare/the-launch-has-nothing-left-to-compile",
                   test_the_launch_has_nothing_left_to_compile);
  g_test_add_func ("/prepare/buffers-keep-their-content", test_buffers_keep_their_content);
  g_test_add_func ("/prepare/images-keep-their-content", test_images_keep_their_content);
  return g_test_run ();
}
