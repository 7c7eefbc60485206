/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Faults of GPU drivers that the tests do not run on. The compiler layer plays each of them. */

#include "layers/compiler.h"
#include "support/programs.h"

static CompilerSwitches *compiler;

static void
test_image_is_known_without_type_names (void)
{
  g_autoptr (GoclBuffer) x = test_new_ints (1, 0);
  g_autoptr (GoclImage) image = NULL;
  g_autoptr (GoclKernel) kernel = NULL;
  g_autoptr (GError) error = NULL;

  compiler->lacks_type_names = TRUE;
  kernel = test_kernel (
      "kernel void k (global int *x, read_only image2d_t i) { *x = get_image_width (i); }", "k");
  compiler->lacks_type_names = FALSE;

  g_assert_null (gocl_kernel_get_argument_type (kernel, 1));
  assert_ok (image = gocl_image_new_2d (test_context (), GOCL_CHANNEL_ORDER_RGBA,
                                        GOCL_CHANNEL_TYPE_UNORM_INT8, 5, 2, NULL, &error));
  assert_fails (gocl_kernel_set_argument_buffer (kernel, 1, x, &error), INVALID_ARGUMENT,
                "it takes an image");
  assert_ok (gocl_kernel_set_argument_image (kernel, 1, image, &error));
  g_assert_cmpint (test_run_kernel (kernel, NULL), ==, 5);
}

static void
test_any_failed_build_keeps_its_log (void)
{
  g_autoptr (GoclProgram) program =
      test_new_program ("kernel void k (global int *x) { *x = missing; }");
  g_autoptr (GError) error = NULL;

  compiler->fails_as_invalid_binary = TRUE;
  assert_fails (gocl_program_build_sync_full (program, NULL, &error), BUILD_PROGRAM, "'missing'");
  compiler->fails_as_invalid_binary = FALSE;
}

static void
test_huge_range_is_not_cut_short (void)
{
  g_autoptr (GoclBuffer) x = test_new_ints (1, 0);
  g_autoptr (GoclKernel) kernel = test_step_kernel (x, 0, 1);
  g_autoptr (GoclRange) range = gocl_range_new_1d ((gsize) G_MAXUINT32 + 2);
  g_autoptr (GError) error = NULL;

  if (GLIB_SIZEOF_SIZE_T < 8)
    {
      g_test_skip ("a size has 32 bits here");
      return;
    }
  compiler->counts_in_32_bits = TRUE;
  g_assert_false (gocl_kernel_run_sync (kernel, NULL, range, NULL, &error));
  compiler->counts_in_32_bits = FALSE;
  g_assert_nonnull (error);
  g_assert_cmpint (test_read_int (x), ==, 0);
}

int
main (int argc, char **argv)
{
  g_setenv ("GOCL_CACHE", "0", TRUE);
  g_test_init (&argc, &argv, NULL);
  compiler = test_load_layer ("compiler");

  g_test_add_func ("/gpu-drivers/image-is-known-without-type-names",
                   test_image_is_known_without_type_names);
  g_test_add_func ("/gpu-drivers/any-failed-build-keeps-its-log",
                   test_any_failed_build_keeps_its_log);
  g_test_add_func ("/gpu-drivers/huge-range-is-not-cut-short", test_huge_range_is_not_cut_short);
  return g_test_run ();
}
