/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "layers/faults.h"
#include "support/support.h"

static const gchar *const source =
    "kernel void sample (read_only image2d_t in, sampler_t how, float x, global float *out) {\n"
    "  *out = read_imagef (in, how, (float2) (x, 0.5f)).x;\n"
    "}\n"
    "kernel void mirror (read_only image2d_t in, write_only image2d_t out) {\n"
    "  int x = get_global_id (0);\n"
    "  write_imagef (out, (int2) (3 - x, 0), read_imagef (in, (int2) (x, 0)));\n"
    "}\n"
    "kernel void gather (read_only image1d_t a, read_only image1d_array_t b,\n"
    "                    read_only image2d_array_t c, read_only image3d_t d, global float *out) {\n"
    "  *out = read_imagef (a, 3).x + read_imagef (b, (int2) (1, 1)).x\n"
    "    + read_imagef (c, (int4) (0, 1, 1, 0)).x + read_imagef (d, (int4) (1, 0, 1, 0)).x;\n"
    "}\n";

static const GoclImageFormat floats = { GOCL_CHANNEL_ORDER_RGBA, GOCL_CHANNEL_TYPE_FLOAT };
static const GoclImageDesc row = { .width = 4, .height = 1 };
static Faults *faults;

/* The red channels of its pixels are 0, 10, 20 and so on. */
static GoclImage *
new_ramp (GoclContext *context, GoclBufferFlags flags, const GoclImageDesc *desc)
{
  static const gfloat ramp[8][4] = {
    { 0 }, { 10 }, { 20 }, { 30 }, { 40 }, { 50 }, { 60 }, { 70 }
  };
  g_autoptr (GBytes) pixels = g_bytes_new_static (ramp, sizeof ramp);
  g_autoptr (GError) error = NULL;
  GoclImage *image;

  assert_ok (image = gocl_image_new (context, flags, &floats, desc, pixels, &error));
  return image;
}

static gfloat
run_for_float (GoclKernel *kernel, GoclContext *context, guint index)
{
  g_autoptr (GoclBuffer) out = gocl_buffer_new (context, 0, sizeof (gfloat), NULL);
  g_autoptr (GBytes) read = NULL;
  g_autoptr (GError) error = NULL;

  assert_ok (gocl_kernel_set_argument_buffer (kernel, index, out, &error));
  assert_ok (gocl_kernel_run_sync (kernel, NULL, test_one (), NULL, &error));
  assert_ok (read = gocl_buffer_read_sync (out, 0, -1, NULL, &error));
  return *(const gfloat *) g_bytes_get_data (read, NULL);
}

static gfloat
sample (GoclKernel *kernel,
        gboolean normalized,
        GoclAddressingMode addressing,
        GoclFilterMode filter,
        gfloat x)
{
  g_autoptr (GoclImage) image = new_ramp (test_context (), GOCL_BUFFER_FLAGS_READ_ONLY, &row);
  g_autoptr (GoclSampler) sampler = NULL;
  g_autoptr (GError) error = NULL;

  assert_ok (sampler = gocl_sampler_new (test_context (), normalized, addressing, filter, &error));
  assert_ok (gocl_kernel_set_argument_image (kernel, 0, image, &error));
  assert_ok (gocl_kernel_set_argument_sampler (kernel, 1, sampler, &error));
  assert_ok (gocl_kernel_set_argument (kernel, 2, sizeof x, &x, &error));
  g_clear_object (&sampler);
  g_clear_object (&image);
  return run_for_float (kernel, test_context (), 3);
}

static void
test_sampler_decides_what_is_read (void)
{
  g_autoptr (GoclKernel) kernel = test_kernel (source, "sample");
  const GoclFilterMode nearest = GOCL_FILTER_MODE_NEAREST;

  g_assert_cmpfloat (sample (kernel, FALSE, GOCL_ADDRESSING_MODE_NONE, nearest, 2.5F), ==, 20);
  g_assert_cmpfloat (sample (kernel, FALSE, GOCL_ADDRESSING_MODE_CLAMP_TO_EDGE, nearest, 9), ==,
                     30);
  g_assert_cmpfloat (sample (kernel, FALSE, GOCL_ADDRESSING_MODE_CLAMP, nearest, 9), ==, 0);
  g_assert_cmpfloat (sample (kernel, TRUE, GOCL_ADDRESSING_MODE_REPEAT, nearest, 1.375F), ==, 10);
  g_assert_cmpfloat (sample (kernel, TRUE, GOCL_ADDRESSING_MODE_MIRRORED_REPEAT, nearest, 1.375F),
                     ==, 20);
  g_assert_cmpfloat_with_epsilon (
      sample (kernel, FALSE, GOCL_ADDRESSING_MODE_CLAMP_TO_EDGE, GOCL_FILTER_MODE_LINEAR, 2), 15,
      0.1);
}

static void
test_sampler_keeps_and_checks_its_modes (void)
{
  g_autoptr (GoclSampler) sampler = gocl_sampler_new (
      test_context (), TRUE, GOCL_ADDRESSING_MODE_REPEAT, GOCL_FILTER_MODE_LINEAR, NULL);
  g_autoptr (GError) error = NULL;
  cl_addressing_mode mode = 0;

  g_assert_true (gocl_sampler_get_normalized (sampler));
  g_assert_cmpint (gocl_sampler_get_addressing_mode (sampler), ==, GOCL_ADDRESSING_MODE_REPEAT);
  g_assert_cmpint (gocl_sampler_get_filter_mode (sampler), ==, GOCL_FILTER_MODE_LINEAR);
  clGetSamplerInfo (gocl_sampler_get_sampler_sync (sampler, NULL), CL_SAMPLER_ADDRESSING_MODE,
                    sizeof mode, &mode, NULL);
  g_assert_cmphex (mode, ==, CL_ADDRESS_REPEAT);

  assert_fails (gocl_sampler_new (test_context (), FALSE, GOCL_ADDRESSING_MODE_REPEAT, 0, &error),
                INVALID_ARGUMENT, "needs normalized");
  assert_fails (gocl_sampler_new (test_context (), FALSE, 5, 0, &error), INVALID_ARGUMENT,
                "GoclAddressingMode");
  assert_fails (gocl_sampler_new (test_context (), FALSE, 0, 2, &error), INVALID_ARGUMENT,
                "GoclFilterMode");
}

static void
test_kernel_reads_every_dimension (void)
{
  static const GoclImageDesc descs[] = {
    { .type = GOCL_IMAGE_TYPE_IMAGE1D, .width = 4 },
    { .type = GOCL_IMAGE_TYPE_IMAGE1D_ARRAY, .width = 3, .array_size = 2 },
    { .type = GOCL_IMAGE_TYPE_IMAGE2D_ARRAY, .width = 2, .height = 2, .array_size = 2 },
    { .type = GOCL_IMAGE_TYPE_IMAGE3D, .width = 2, .height = 2, .depth = 2 },
  };
  g_autoptr (GoclKernel) kernel = test_kernel (source, "gather");
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (descs); i++)
    {
      g_autoptr (GoclImage) image = new_ramp (test_context (), 0, &descs[i]);

      assert_fails (gocl_kernel_set_argument_image (kernel, (i + 1) % 4, image, &error),
                    INVALID_ARGUMENT, "(read_only image*): the image is an image");
      assert_ok (gocl_kernel_set_argument_image (kernel, i, image, &error));
    }
  g_assert_cmpfloat (run_for_float (kernel, test_context (), 4), ==, 30 + 40 + 60 + 50);
}

static void
assert_mirrors (GoclKernel *kernel, GoclContext *context)
{
  g_autoptr (GoclImage) in = new_ramp (context, GOCL_BUFFER_FLAGS_READ_ONLY, &row);
  g_autoptr (GoclImage) out =
      gocl_image_new (context, GOCL_BUFFER_FLAGS_WRITE_ONLY, &floats, &row, NULL, NULL);
  g_autoptr (GoclRange) range = gocl_range_new_1d (4);
  g_autoptr (GBytes) read = NULL;
  g_autoptr (GError) error = NULL;

  assert_ok (gocl_kernel_set_argument_image (kernel, 0, in, &error));
  assert_ok (gocl_kernel_set_argument_image (kernel, 1, out, &error));
  gocl_kernel_run (kernel, NULL, range, NULL, NULL, NULL);
  assert_ok (read = gocl_image_read_sync (out, NULL, NULL, &error));
  for (gsize x = 0; x < 4; x++)
    g_assert_cmpfloat (((const gfloat *) g_bytes_get_data (read, NULL))[4 * x], ==, 30 - 10 * x);
}

static void
test_read_follows_the_kernel_that_writes (void)
{
  g_autoptr (GoclKernel) kernel = test_kernel (source, "mirror");

  assert_mirrors (kernel, test_context ());
}

static void
test_wrong_arguments_are_refused (void)
{
  g_autoptr (GoclKernel) mirror = test_kernel (source, "mirror");
  g_autoptr (GoclKernel) sampling = test_kernel (source, "sample");
  g_autoptr (GoclContext) other = gocl_context_new_sync (GOCL_DEVICE_TYPE_DEFAULT, NULL, NULL);
  g_autoptr (GoclImage) foreign = new_ramp (other, 0, &row);
  g_autoptr (GoclImage) input = new_ramp (test_context (), GOCL_BUFFER_FLAGS_READ_ONLY, &row);
  g_autoptr (GoclImage) output = new_ramp (test_context (), GOCL_BUFFER_FLAGS_WRITE_ONLY, &row);
  g_autoptr (GoclImage) both = new_ramp (test_context (), 0, &row);
  g_autoptr (GoclSampler) sampler = gocl_sampler_new (test_context (), FALSE, 0, 0, NULL);
  g_autoptr (GoclBuffer) buffer = test_new_ints (4, 0);
  g_autoptr (GError) error = NULL;

  assert_fails (gocl_kernel_set_argument_image (mirror, 0, output, &error), INVALID_ARGUMENT,
                "reads it, but the image is WRITE_ONLY");
  assert_fails (gocl_kernel_set_argument_image (mirror, 1, input, &error), INVALID_ARGUMENT,
                "writes it, but the image is READ_ONLY");
  assert_fails (gocl_kernel_set_argument_image (mirror, 0, foreign, &error), INVALID_ARGUMENT,
                "image belongs to another context");
  assert_fails (gocl_kernel_set_argument_buffer (mirror, 0, buffer, &error), INVALID_ARGUMENT,
                "takes an image, not a buffer");
  assert_fails (gocl_kernel_set_argument_sampler (mirror, 0, sampler, &error), INVALID_ARGUMENT,
                "takes an image, not a sampler");
  assert_fails (gocl_kernel_set_argument_image (sampling, 1, input, &error), INVALID_ARGUMENT,
                "takes a sampler, not an image");
  assert_fails (gocl_kernel_set_argument_image (sampling, 3, input, &error), INVALID_ARGUMENT,
                "takes a buffer, not an image");
  assert_fails (gocl_queue_read_image (test_queue (), foreign, NULL, NULL, 0, &error),
                INVALID_ARGUMENT, "another context");

  assert_ok (gocl_kernel_set_argument_image (mirror, 0, both, &error));
  assert_ok (gocl_kernel_set_argument_image (mirror, 1, both, &error));
  assert_fails (gocl_kernel_run_sync (mirror, NULL, test_one (), NULL, &error), INVALID_ARGUMENT,
                "cannot read the image that it writes");
  gocl_image_close (both);
  assert_fails (gocl_kernel_run_sync (mirror, NULL, test_one (), NULL, &error), INVALID_ARGUMENT,
                "argument 0*The image is closed");
}

static void
test_images_pass_without_argument_info (void)
{
  g_autoptr (GoclProgram) program = NULL;
  g_autoptr (GoclKernel) mirror = NULL;
  g_autoptr (GoclKernel) sampling = NULL;
  g_autofree gchar *text = g_strconcat (source, "/* not cached */", NULL);

  if (g_regex_match_simple ("^(Oclgrind|llvmpipe)", gocl_device_get_name (test_device ()), 0, 0))
    {
      g_test_skip ("This driver always has argument info, and crashes when probed without it");
      return;
    }

  faults->reject_arg_info = TRUE;
  program = test_build (test_context (), text);
  mirror = gocl_program_get_kernel (program, "mirror");
  sampling = gocl_program_get_kernel (program, "sample");
  faults->reject_arg_info = FALSE;

  g_assert_null (gocl_kernel_get_argument_type (mirror, 0));
  assert_mirrors (mirror, test_context ());
  g_assert_cmpfloat (
      sample (sampling, FALSE, GOCL_ADDRESSING_MODE_NONE, GOCL_FILTER_MODE_NEAREST, 2.5F), ==, 20);
}

static void
test_sampler_is_known_behind_a_typedef (void)
{
  g_autoptr (GoclKernel) kernel =
      test_kernel ("typedef sampler_t How; typedef float real;\n"
                   "kernel void k (read_only image2d_t in, How how, real x, global float *out) {\n"
                   "  *out = read_imagef (in, how, (float2) (x, 0.5f)).x; }",
                   "k");
  g_autoptr (GError) error = NULL;
  g_autoptr (GoclSampler) sampler = gocl_sampler_new (
      test_context (), FALSE, GOCL_ADDRESSING_MODE_NONE, GOCL_FILTER_MODE_NEAREST, NULL);
  const guint64 handle = 18;

  assert_fails (gocl_kernel_set_argument (kernel, 1, sizeof handle, &handle, &error),
                INVALID_ARGUMENT, "it takes a sampler");
  if (test_is_on ("Portable Computing Language"))
    assert_fails (gocl_kernel_set_argument_sampler (kernel, 1, sampler, &error), UNSUPPORTED,
                  "Declare it as sampler_t");
  else
    g_assert_cmpfloat (
        sample (kernel, FALSE, GOCL_ADDRESSING_MODE_NONE, GOCL_FILTER_MODE_NEAREST, 2.5F), ==, 20);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  faults = test_load_layer ("faults");
  g_test_add_func ("/image-arguments/sampler-decides-what-is-read",
                   test_sampler_decides_what_is_read);
  g_test_add_func ("/image-arguments/sampler-keeps-and-checks-its-modes",
                   test_sampler_keeps_and_checks_its_modes);
  g_test_add_func ("/image-arguments/kernel-reads-every-dimension",
                   test_kernel_reads_every_dimension);
  g_test_add_func ("/image-arguments/read-follows-the-kernel-that-writes",
                   test_read_follows_the_kernel_that_writes);
  g_test_add_func ("/image-arguments/wrong-arguments-are-refused",
                   test_wrong_arguments_are_refused);
  g_test_add_func ("/image-arguments/images-pass-without-argument-info",
                   test_images_pass_without_argument_info);
  g_test_add_func ("/image-arguments/sampler-is-known-behind-a-typedef",
                   test_sampler_is_known_behind_a_typedef);
  return g_test_run ();
}
