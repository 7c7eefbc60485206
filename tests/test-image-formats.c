/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Kernels and copies give the right pixels in every format that a driver lists. */

#include "support/support.h"

#include <string.h>

#define WIDTH 4
#define HEIGHT 2

static const gchar source[] =
    "#define AT (int2) (get_global_id (0), get_global_id (1))\n"
    "#define PAIR(suffix, type) "
    "kernel void load##suffix (read_only image2d_t image, global float4 *x) {"
    "  x[AT.y * get_global_size (0) + AT.x] = convert_float4 (read_image##suffix (image, AT)); }"
    "kernel void store##suffix (write_only image2d_t image, float4 color) {"
    "  if (AT.x > 0) write_image##suffix (image, AT, convert_##type (color)); }\n"
    "PAIR (f, float4) PAIR (i, int4) PAIR (ui, uint4)";

static void
run (const gchar *verb, const gchar *suffix, GoclImage *image, GoclBuffer *x, gfloat value)
{
  g_autofree gchar *name = g_strconcat (verb, suffix, NULL);
  g_autoptr (GoclKernel) kernel = test_kernel (source, name);
  g_autoptr (GoclRange) range = gocl_range_new_2d (WIDTH, HEIGHT);
  g_autoptr (GError) error = NULL;
  cl_float4 color = { { value, value, value, value } };

  assert_ok (gocl_kernel_set_argument_image (kernel, 0, image, &error));
  assert_ok (x != NULL ? gocl_kernel_set_argument_buffer (kernel, 1, x, &error)
                       : gocl_kernel_set_argument (kernel, 1, sizeof color, &color, &error));
  assert_ok (gocl_kernel_run_sync (kernel, NULL, range, NULL, &error));
}

/* The image is filled with one value, and a kernel writes another to all columns but the first. */
static void
check_format (const GoclImageFormat *format)
{
  g_autofree gchar *name = gocl_image_format_to_string (format);
  const gchar *suffix = strstr (name, "UNSIGNED") ? "ui" : strstr (name, "SIGNED") ? "i" : "f";
  gfloat filled = *suffix == 'f' ? 0.25F : 3, stored = *suffix == 'f' ? 0.75F : 7;
  guint channel = format->order == GOCL_CHANNEL_ORDER_A ? 3 : 0;
  g_autoptr (GoclBuffer) x =
      gocl_buffer_new (test_context (), 0, sizeof (cl_float4) * WIDTH * HEIGHT, NULL);
  g_autoptr (GoclImage) image = NULL;
  g_autoptr (GBytes) loaded = NULL;
  g_autoptr (GError) error = NULL;
  const gfloat *channels;

  g_test_message ("%s", name);
  assert_ok (image = gocl_image_new_2d (test_context (), format->order, format->type, WIDTH, HEIGHT,
                                        NULL, &error));
  if (!gocl_image_fill_sync (image, NULL, filled, filled, filled, filled, NULL, &error))
    {
      /* Oclgrind's pixels have no room for an unused channel. */
      assert_gocl_error (error, UNSUPPORTED, "use another format");
      g_assert_nonnull (strstr (name, "X "));
      return;
    }
  run ("store", suffix, image, NULL, stored);
  run ("load", suffix, image, x, 0);

  assert_ok (loaded = gocl_buffer_read_sync (x, 0, -1, NULL, &error));
  channels = g_bytes_get_data (loaded, NULL);
  for (guint i = 0; i < WIDTH * HEIGHT; i++)
    g_assert_cmpfloat_with_epsilon (channels[4 * i + channel], i % WIDTH == 0 ? filled : stored,
                                    0.04);
}

static GList *
list_formats (void)
{
  GList *formats =
      gocl_context_get_image_formats (test_context (), 0, GOCL_IMAGE_TYPE_IMAGE2D, NULL);

  if (formats == NULL)
    g_test_skip ("The device has no images");
  return formats;
}

static void
test_kernels_read_and_write_every_format (void)
{
  g_autolist (GoclImageFormat) formats = list_formats ();

  for (GList *link = formats; link != NULL; link = link->next)
    if (((GoclImageFormat *) link->data)->order != GOCL_CHANNEL_ORDER_DEPTH)
      check_format (link->data);
}

static GoclImage *
new_halves (const GoclImageDesc *desc, GBytes *pixels)
{
  const GoclImageFormat format = { GOCL_CHANNEL_ORDER_R, GOCL_CHANNEL_TYPE_HALF_FLOAT };

  return gocl_image_new (test_context (), 0, &format, desc, pixels, NULL);
}

static void
test_halves_of_one_channel_work_in_other_types_of_image (void)
{
  static const guint16 counting[] = { 0x3C00, 0x4000, 0x4200, 0x4400 }; /* 1, 2, 3, 4 */
  static const guint16 expected[] = { 0xB800, 0xBC00, 0xBE00, 0xC000 }; /* times -0.5 */
  g_autoptr (GBytes) pixels = g_bytes_new_static (counting, sizeof counting), read = NULL;
  g_autoptr (GoclImage) layers = new_halves (
      &(GoclImageDesc){
          .type = GOCL_IMAGE_TYPE_IMAGE2D_ARRAY, .width = 2, .height = 1, .array_size = 2 },
      pixels);
  g_autoptr (GoclImage) line =
      new_halves (&(GoclImageDesc){ .type = GOCL_IMAGE_TYPE_IMAGE1D_BUFFER, .width = 4 }, NULL);
  g_autoptr (GoclKernel) kernel = NULL;
  g_autoptr (GError) error = NULL;

  if (layers == NULL || line == NULL)
    {
      g_test_skip ("The device lacks such images");
      return;
    }
  kernel = test_kernel (
      "kernel void scale (read_only image2d_array_t in, write_only image1d_buffer_t out) {"
      "  for (int i = 0; i < 4; i++)"
      "    write_imagef (out, i, -0.5f * read_imagef (in, (int4) (i % 2, 0, i / 2, 0))); }",
      "scale");
  assert_ok (gocl_kernel_set_argument_image (kernel, 0, layers, &error));
  assert_ok (gocl_kernel_set_argument_image (kernel, 1, line, &error));
  assert_ok (gocl_kernel_run_sync (kernel, NULL, test_one (), NULL, &error));
  assert_ok (read = gocl_image_read_sync (line, NULL, NULL, &error));
  g_assert_cmpmem (g_bytes_get_data (read, NULL), g_bytes_get_size (read), expected,
                   sizeof expected);
}

static void
check_copy (GoclImage *image, GBytes *pixels, gboolean is_sub_buffer, gsize offset)
{
  const gsize origin = is_sub_buffer ? 4096 : 0, size = 8 * 4096;
  g_autoptr (GoclBuffer) whole = gocl_buffer_new (test_context (), 0, size, NULL);
  g_autoptr (GoclBuffer) target = is_sub_buffer
                                      ? gocl_buffer_create_sub_buffer (whole, 0, origin, 4096, NULL)
                                      : g_object_ref (whole);
  g_autofree guint8 *expected = g_malloc0 (size);
  g_autoptr (GoclEvent) copied = NULL;
  g_autoptr (GBytes) read = NULL;
  g_autoptr (GError) error = NULL;

  memcpy (expected + origin + offset, g_bytes_get_data (pixels, NULL), g_bytes_get_size (pixels));
  assert_ok (copied = gocl_queue_copy_image_to_buffer (test_queue (), image, NULL, target, offset,
                                                       NULL, 0, &error));
  assert_ok (read = gocl_buffer_read_sync (whole, 0, -1, NULL, &error));
  g_assert_cmpmem (g_bytes_get_data (read, NULL), g_bytes_get_size (read), expected, size);
}

static void
test_copy_to_a_buffer_lands_at_its_offset (void)
{
  g_autolist (GoclImageFormat) formats = list_formats ();
  g_autoptr (GBytes) pixels = test_random_bytes ((gsize) 4 * WIDTH * HEIGHT);
  g_autoptr (GoclImage) image =
      gocl_image_new_2d (test_context (), GOCL_CHANNEL_ORDER_RGBA, GOCL_CHANNEL_TYPE_UNSIGNED_INT8,
                         WIDTH, HEIGHT, pixels, NULL);

  for (guint i = 0; formats != NULL && i < 4; i++)
    check_copy (image, pixels, i % 2 == 1, i < 2 ? 0 : 16);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/image-formats/kernels-read-and-write-every-format",
                   test_kernels_read_and_write_every_format);
  g_test_add_func ("/image-formats/halves-of-one-channel-work-in-other-types-of-image",
                   test_halves_of_one_channel_work_in_other_types_of_image);
  g_test_add_func ("/image-formats/copy-to-a-buffer-lands-at-its-offset",
                   test_copy_to_a_buffer_lands_at_its_offset);
  return g_test_run ();
}
