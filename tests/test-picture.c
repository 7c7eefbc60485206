/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* How pictures keep Gocl's promises, what they refuse, and how they meet the other classes. The Python
 * tests check the values of operations and formats. */

#include "layers/compiler.h"
#include "layers/faults.h"
#include "support/support.h"

#define BYTES(...) (const guint8[]){ __VA_ARGS__ }, sizeof ((const guint8[]){ __VA_ARGS__ })

static Faults *faults;
static CompilerSwitches *compiler;
static GPtrArray *kept;
static GError *error;

/* Calls gocl_picture_NAME (..., &error), asserts that it succeeded, and keeps the result for the test. */
#define P(name, ...) keep (gocl_picture_##name (__VA_ARGS__, &error))

static gpointer
keep (gpointer object)
{
  g_assert_no_error (error);
  g_ptr_array_add (kept, object);
  return object;
}

static GoclPicture *
new_gray (gint width, const guint8 *levels, gsize size)
{
  g_autoptr (GBytes) bytes = g_bytes_new (levels, size);

  return P (new_from_bytes, test_context (), GOCL_PIXEL_FORMAT_GRAY8, width, (gint) size / width, 0,
            bytes);
}

static GoclPicture *
new_noise (gint width, gint height)
{
  g_autoptr (GBytes) bytes = test_random_bytes (4 * (gsize) (width * height));

  return P (new_from_bytes, test_context (), GOCL_PIXEL_FORMAT_RGBA8, width, height, 0, bytes);
}

/* Takes @bytes. */
static void
assert_bytes (GBytes *bytes, const guint8 *expected, gsize size)
{
  g_assert_no_error (error);
  g_assert_cmpmem (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), expected, size);
  g_bytes_unref (bytes);
}

#define assert_pixels(picture, ...)                                                                \
  assert_bytes (gocl_picture_read_sync ((picture), NULL, NULL, &error), BYTES (__VA_ARGS__))

static gint
count_calls (const gchar *name)
{
  static const gchar *const calls[] = {
#define RETURNS_STATUS(name, parameters, arguments) #name,
#define RETURNS_OBJECT(type, name, parameters, arguments) #name,
#include "layers/calls.h"
  };
  gsize i = 0;

  while (!g_str_equal (calls[i], name))
    i++;
  return g_atomic_int_get (&faults->n_calls[i]);
}

static void
test_point_operations_are_one_kernel (void)
{
  GoclPicture *picture = P (crop, new_gray (3, BYTES (10, 20, 30, 40, 50, 200)), 1, 0, 2, 2);
  gint n_launches = count_calls ("clEnqueueNDRangeKernel");

  picture = P (contrast, P (flip, P (exposure, picture, 1), GOCL_DIRECTION_HORIZONTAL), -1);
  assert_pixels (P (convert, picture, GOCL_PIXEL_FORMAT_GRAY_ALPHA8), 195, 255, 215, 255, 0, 255,
                 155, 255);
  g_assert_cmpint (count_calls ("clEnqueueNDRangeKernel"), ==, n_launches + 1);
}

static void
test_sizes_and_parameters_build_nothing (void)
{
  static const gdouble sigmas[] = { 2, 0, 5.5, 40, 1000 };
  gint n_builds = 0;

  for (gint i = 0; i < (gint) G_N_ELEMENTS (sigmas); i++)
    {
      GoclPicture *picture = P (resize, new_noise (9 + 30 * i, 7 + i), 20 - 4 * i, 5 + i,
                                GOCL_RESIZE_FILTER_CUBIC + i % 2);

      picture = P (blur, P (exposure, picture, i), sigmas[i]);
      picture =
          P (map, picture, "p * gain", NAMES ("gain"), i % 2 ? GOCL_ARG (i) : GOCL_ARG (0.5), 1);
      assert_ok (gocl_picture_wait_sync (picture, NULL, &error));
      if (i == 0)
        n_builds = g_atomic_int_get (&compiler->n_from_source);
    }
  g_assert_cmpint (g_atomic_int_get (&compiler->n_from_source), ==, n_builds);
}

static void
test_map_takes_positions_pictures_numbers_and_tables (void)
{
  GoclPicture *a = new_gray (2, BYTES (1, 2, 3, 4)), *b = new_gray (2, BYTES (10, 20, 30, 40));
  GoclTensor *table = P (to_tensor, new_gray (4, BYTES (0, 50, 100, 150)));

  assert_pixels (P (map, a,
                    "p * 1. + q * .5 * 2e0 * gain * 10.0e-1f + table[y * width + x] / 255.0f",
                    NAMES ("q", "gain", "table"), GOCL_ARGS (b, 2, table)),
                 21, 92, 163, 234);
  assert_fails (gocl_picture_map (a, "q", NAMES ("q"), GOCL_ARGS (new_noise (3, 2)), &error),
                INVALID_ARGUMENT, "'q' has 3 x 2 pixels, but it must have 2 x 2");
  assert_fails (gocl_picture_map (a, "p", NAMES ("y"), GOCL_ARGS (1), &error), INVALID_ARGUMENT,
                "'y' is taken");
  assert_fails (
      gocl_picture_map (a, "p", NAMES ("k"), GOCL_ARGS ((GoclBuffer *) P (to_buffer, a)), &error),
      INVALID_ARGUMENT, "'k' must be a number");
  assert_fails (gocl_picture_read_sync (P (map, a, "p * gian", NULL, NULL, 0), NULL, NULL, &error),
                DEPENDENCY, "gian");
}

static void
test_errors_name_the_parameter (void)
{
  static const gchar *const cases[][2] = {
    { "blurr=2", "no operation 'blurr'*blur, box-blur" },
    { "", "no operation ''" },
    { "blur", "In blur, 'sigma' is missing" },
    { "blur=-1", "In blur, 'sigma' must be a number from 0 to 1000, not -1" },
    { "blur=nan", "'sigma' must be a number*not nan" },
    { "blur=2px", "'sigma' must be a number*not '2px'" },
    { "blur=2,3", "too many values. It takes: sigma" },
    { "blur=2,sigma=3", "'sigma' is given twice" },
    { "blur=radius=3", "no parameter 'radius'. It takes: sigma" },
    { "median=1.5", "'radius' must be a whole number from 0 to 15, not 1.5" },
    { "resize=2x2,filter=best",
      "'filter' must be nearest, bilinear, cubic, lanczos or area, not 'best'" },
    { "resize=0x0", "'width' or 'height' must be given" },
    { "crop=0,1,2,2",
      "In crop, 'y' and 'height' add up to 3, which is more than the picture's height of 2" },
    { "rotate=5,expand=maybe", "'expand' must be true or false" },
    { "warp=1 2 3", "'matrix' must have 6 or 9 numbers, not 3" },
    { "warp=1 2 0 2 4 0", "'matrix' has no inverse" },
    { "convolve=1 inf 1", "'weights' must be a list of finite numbers, not inf" },
    { "convolve=1 2 1", "make no square, so 'width' is needed" },
    { "convolve=1 2 1,2", "do not fill rows" },
    { "curves=0 0 0 1", "'points' must have old values that rise*pair 2" },
    { "lut=1 2 3", "'table' must have n x n x n x 3 numbers" },
    { "color_matrix=1", "In color-matrix, 'matrix' must have 9, 12, 16 or 20" },
    { "composite=a.png", "'overlay' must be a picture, not 'a.png'" },
  };
  GoclPicture *picture = new_noise (2, 2);

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_fails (gocl_picture_apply_text (picture, cases[i][0], &error), INVALID_ARGUMENT,
                  cases[i][1]);
  assert_fails (gocl_picture_flip (picture, 7, &error), INVALID_ARGUMENT, "'direction' must be");
  assert_fails (gocl_picture_lut (
                    picture,
                    keep (gocl_tensor_new_full (test_context (), GOCL_DTYPE_FLOAT32,
                                                (gint64[]){ 3, 2, 2, 2 }, 4, GOCL_ARG (0), &error)),
                    &error),
                INVALID_ARGUMENT, "channels last");
  assert_fails (gocl_picture_histogram (picture, 0, &error), INVALID_ARGUMENT, "'n_bins'");
  assert_fails (gocl_picture_resize (picture, 60000, 0, 0, &error), TOO_LARGE, "60000 x 60000");
  g_assert_cmpint (
      gocl_picture_get_width (P (apply, picture, "resize", NAMES ("height"), GOCL_ARGS (6.0))), ==,
      6);

  gocl_picture_close (picture);
  assert_fails (gocl_picture_blur (picture, 1, &error), INVALID_ARGUMENT, "closed");
  assert_fails (gocl_picture_read_sync (picture, NULL, NULL, &error), INVALID_ARGUMENT, "closed");
  assert_fails (gocl_picture_to_buffer (keep (g_object_new (GOCL_TYPE_PICTURE, NULL)), &error),
                INVALID_ARGUMENT, "gocl_picture_new_from_bytes");
}

static void
test_wrong_layouts_are_refused (void)
{
  g_autoptr (GoclPictureLayout) layout =
      gocl_picture_layout_new (GOCL_PIXEL_FORMAT_P010, 3, 3, NULL);
  g_autoptr (GBytes) bytes = test_random_bytes (20);
  GoclContext *context = test_context ();

  g_assert_cmpuint (gocl_picture_layout_get_size (layout), ==, 3 * 6 + 2 * 8);
  assert_fails (gocl_picture_layout_set_plane (layout, 2, 0, 8, &error), INVALID_ARGUMENT,
                "no plane 2");
  assert_fails (gocl_picture_layout_set_plane (layout, 1, 0, 6, &error), INVALID_ARGUMENT,
                "stride 6 is less than the 8");
  assert_fails (gocl_picture_layout_set_plane (layout, 1, 1, 8, &error), INVALID_ARGUMENT,
                "multiples of 2");
  assert_fails (gocl_picture_layout_set_plane (layout, 1, 0, G_MAXSIZE - 1, &error), TOO_LARGE,
                "limit");
  assert_fails (gocl_picture_new_from_planes (context, layout, bytes, &error), INVALID_ARGUMENT,
                "needs 34 bytes, but the data has 20");
  assert_fails (
      gocl_picture_new_from_bytes (context, GOCL_PIXEL_FORMAT_RGB8, 2, 2, 0, bytes, &error),
      INVALID_ARGUMENT, "12 bytes, not 20");
  assert_fails (gocl_picture_new_from_bytes (context, 99, 2, 2, 0, bytes, &error), INVALID_ARGUMENT,
                "not a pixel format");
  assert_fails (gocl_picture_read_sync (new_noise (2, 2), layout, NULL, &error), INVALID_ARGUMENT,
                "layout is for 3 x 3");
  assert_fails (gocl_picture_check_size (0, 5, &error), INVALID_ARGUMENT, "at least 1");
  assert_fails (gocl_picture_check_size (65536, 1, &error), TOO_LARGE, "65535 along a side");
  assert_ok (gocl_picture_check_size (16384, 16384, &error));
}

static void
test_the_table_describes_each_function (void)
{
  g_auto (GStrv) names = gocl_picture_list_operations ();
  g_autofree gchar *help = gocl_picture_operation_describe ("median");

  g_assert_cmpstr (help, ==,
                   "median: Takes the median of a square\n"
                   "  radius: The pixels on each side of the centre (a whole number from 0 to 15; "
                   "by default 1)");
  g_assert_null (gocl_picture_operation_get_summary ("nothing"));
  for (gchar **name = names; *name != NULL; name++)
    {
      g_autoptr (GPtrArray) parameters = gocl_picture_operation_dup_parameters (*name);

      g_assert_cmpuint (gocl_picture_operation_get_n_required (*name), <=, parameters->len);
    }
}

static void
test_the_profile_follows_the_picture (void)
{
  g_autoptr (GBytes) profile = test_random_bytes (128);
  GoclPicture *plain = new_noise (4, 4), *tagged = P (with_icc_profile, plain, profile);

  g_assert_null (gocl_picture_get_icc_profile (plain));
  g_assert_true (gocl_picture_get_icc_profile (P (map, P (blur, tagged, 1), "p", NULL, NULL, 0)) ==
                 profile);
}

static void
test_a_picture_never_changes_with_its_buffer_or_tensor (void)
{
  GoclPicture *picture = new_gray (2, BYTES (1, 2, 3, 4));
  g_autoptr (GoclPictureLayout) layout = gocl_picture_dup_layout (picture);
  GoclBuffer *buffer = P (to_buffer, picture);
  GoclTensor *tensor = P (to_tensor, picture);
  GoclPicture *of_buffer = P (new_from_buffer, buffer, layout),
              *of_tensor = P (new_from_tensor, tensor);

  P (store, P (new_solid, test_context (), GOCL_PIXEL_FORMAT_GRAY8, 2, 2, 1, 1, 1, 1), buffer,
     NULL);
  assert_ok (gocl_tensor_assign (tensor, "0", NULL, 0, GOCL_ARG (9), &error));
  assert_pixels (P (new_over_buffer, buffer, layout), 255, 255, 255, 255);
  assert_bytes (gocl_tensor_read_sync (tensor, NULL, &error), BYTES (9, 9, 3, 4));
  assert_pixels (picture, 1, 2, 3, 4);
  assert_pixels (of_buffer, 1, 2, 3, 4);
  assert_pixels (of_tensor, 1, 2, 3, 4);
  assert_fails (
      gocl_picture_store (P (blur, P (new_over_buffer, buffer, layout), 1), buffer, NULL, &error),
      INVALID_ARGUMENT, "reads the buffer");
}

static void
test_images_go_both_ways (void)
{
  assert_pixels (P (new_from_image, P (to_image, new_gray (2, BYTES (7, 9)))), 7, 7, 7, 255, 9, 9,
                 9, 255);
}

static void
test_a_kernel_reads_a_picture (void)
{
  static const gchar source[] =
      "kernel void add (global const uchar *p, global int *sum) { *sum = p[0] + p[1]; }\n"
      "kernel void clear (global uchar *p) { *p = 0; }";
  GoclPicture *picture = new_gray (2, BYTES (7, 9));
  GoclBuffer *sum = keep (test_new_ints (1, 0));

  keep (gocl_queue_launch_with_values (test_queue (), keep (test_kernel (source, "add")),
                                       test_one (), GOCL_ARGS (picture, sum), NULL, 0, &error));
  g_assert_cmpint (test_read_int (sum), ==, 16);
  assert_fails (gocl_queue_launch_with_values (test_queue (), keep (test_kernel (source, "clear")),
                                               test_one (), GOCL_ARGS (picture), NULL, 0, &error),
                INVALID_ARGUMENT, "declare the pointer const");
}

static void
test_a_cancelled_read_leaves_the_pictures_usable (void)
{
  GoclPicture *flat = P (blur, new_gray (2, BYTES (50, 50)), 1), *picture = P (blur, flat, 3);
  g_autoptr (GCancellable) cancelled = g_cancellable_new ();
  g_autoptr (GCancellable) unused = g_cancellable_new ();
  g_autoptr (GAsyncResult) result = NULL;
  gint n_launches;

  gocl_picture_read (picture, NULL, cancelled, test_store_result, &result);
  g_cancellable_cancel (cancelled);
  g_assert_null (gocl_picture_read_finish (picture, test_await (&result), &error));
  assert_cancelled (error);
  g_assert_false (gocl_picture_wait_sync (picture, cancelled, &error));
  assert_cancelled (error);

  /* What a call that could have been cancelled has computed is kept. */
  g_clear_object (&result);
  gocl_picture_wait (picture, unused, test_store_result, &result);
  assert_ok (gocl_picture_wait_finish (picture, test_await (&result), &error));
  g_assert_cmpfloat (gocl_picture_get_progress (picture), ==, 1);
  n_launches = count_calls ("clEnqueueNDRangeKernel");
  assert_pixels (picture, 50, 50);
  assert_pixels (flat, 50, 50);
  g_assert_cmpint (count_calls ("clEnqueueNDRangeKernel"), ==, n_launches);
}

/* The export would take minutes on a CPU, and seconds on a GPU. */
static void
test_a_preview_overtakes_an_export_which_can_be_cancelled (void)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GAsyncResult) result = NULL;
  GoclPicture *export, *small = new_noise (4, 4);
  gint priority;

  if (test_skip_on ("Oclgrind", "one step would take minutes"))
    return;
  export =
      P (bilateral, P (new_solid, test_context (), GOCL_PIXEL_FORMAT_RGBA8, 8000, 4000, 1, 0, 0, 1),
         16, 1);
  assert_ok (gocl_picture_wait_sync (P (exposure, small, 1), NULL, &error));
  gocl_picture_wait (export, cancellable, test_store_result, &result);
  wait_until (gocl_picture_get_progress (export) > 0);

  priority = gocl_set_io_priority (G_PRIORITY_HIGH);
  assert_ok (gocl_picture_wait_sync (P (exposure, small, 2), NULL, &error));
  gocl_set_io_priority (priority);

  g_cancellable_cancel (cancellable);
  g_assert_false (gocl_picture_wait_finish (export, test_await (&result), &error));
  assert_cancelled (error);
  assert_ok (gocl_queue_finish_sync (test_queue (), NULL, &error));
  g_assert_cmpfloat (gocl_picture_get_progress (export), <, 1);
}

static void
run_test (gconstpointer test)
{
  ((GTestFunc) test) ();
  g_ptr_array_set_size (kept, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  faults = test_load_layer ("faults");
  compiler = test_load_layer ("compiler");
  kept = g_ptr_array_new_with_free_func (g_object_unref);
  g_test_add_data_func ("/picture/point-operations-are-one-kernel",
                        test_point_operations_are_one_kernel, run_test);
  g_test_add_data_func ("/picture/sizes-and-parameters-build-nothing",
                        test_sizes_and_parameters_build_nothing, run_test);
  g_test_add_data_func ("/picture/map-takes-positions-pictures-numbers-and-tables",
                        test_map_takes_positions_pictures_numbers_and_tables, run_test);
  g_test_add_data_func ("/picture/errors-name-the-parameter", test_errors_name_the_parameter,
                        run_test);
  g_test_add_data_func ("/picture/wrong-layouts-are-refused", test_wrong_layouts_are_refused,
                        run_test);
  g_test_add_data_func ("/picture/the-table-describes-each-function",
                        test_the_table_describes_each_function, run_test);
  g_test_add_data_func ("/picture/the-profile-follows-the-picture",
                        test_the_profile_follows_the_picture, run_test);
  g_test_add_data_func ("/picture/a-picture-never-changes-with-its-buffer-or-tensor",
                        test_a_picture_never_changes_with_its_buffer_or_tensor, run_test);
  g_test_add_data_func ("/picture/images-go-both-ways", test_images_go_both_ways, run_test);
  g_test_add_data_func ("/picture/a-kernel-reads-a-picture", test_a_kernel_reads_a_picture,
                        run_test);
  g_test_add_data_func ("/picture/a-cancelled-read-leaves-the-pictures-usable",
                        test_a_cancelled_read_leaves_the_pictures_usable, run_test);
  g_test_add_data_func ("/picture/a-preview-overtakes-an-export-which-can-be-cancelled",
                        test_a_preview_overtakes_an_export_which_can_be_cancelled, run_test);
  return g_test_run ();
}
