/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Scenes of images and samplers. */

#include "sweep.h"

static const GoclImageFormat format = { GOCL_CHANNEL_ORDER_RGBA, GOCL_CHANNEL_TYPE_SIGNED_INT32 };

static gboolean
sample_an_image (GError **error)
{
  g_autoptr (GoclKernel) kernel = test_kernel (
      "kernel void pick (read_only image2d_t image, sampler_t sampler, global int *x) {"
      "  *x = read_imagei (image, sampler, (int2) (9, 9)).x; }",
      "pick");
  g_autoptr (GoclImage) image = gocl_image_new_2d (
      test_context (), GOCL_CHANNEL_ORDER_RGBA, GOCL_CHANNEL_TYPE_SIGNED_INT32, 2, 2, NULL, error);
  g_autoptr (GoclSampler) sampler = gocl_sampler_new (
      test_context (), FALSE, GOCL_ADDRESSING_MODE_CLAMP_TO_EDGE, GOCL_FILTER_MODE_NEAREST, NULL);
  g_autoptr (GoclBuffer) x = test_new_ints (1, 0);

  return image != NULL &&
         is_issued (
             gocl_queue_fill_image (test_queue (), image, NULL, 6, 6, 6, 6, NULL, 0, error)) &&
         gocl_kernel_set_argument_image (kernel, 0, image, error) &&
         gocl_kernel_set_argument_sampler (kernel, 1, sampler, error) &&
         gocl_kernel_set_argument_buffer (kernel, 2, x, error) &&
         gocl_kernel_run_sync (kernel, NULL, test_one (), NULL, error) &&
         check_ints (gocl_buffer_read_sync (x, 0, -1, NULL, error), 1, 6) &&
         check_ints (gocl_image_read_sync (image, NULL, NULL, error), 16, 6);
}

static gboolean
copy_images (GError **error)
{
  g_autoptr (GoclImage) first =
      gocl_image_new_2d (test_context (), format.order, format.type, 2, 2, NULL, NULL);
  g_autoptr (GoclImage) second =
      gocl_image_new_2d (test_context (), format.order, format.type, 2, 2, NULL, NULL);
  g_autoptr (GoclBuffer) x = test_new_ints (16, 4);
  g_autoptr (GoclBuffer) y = test_new_ints (16, 0);
  GoclQueue *queue = test_queue ();

  return is_issued (gocl_queue_copy_buffer_to_image (queue, x, 0, first, NULL, NULL, 0, error)) &&
         is_issued (gocl_queue_copy_image (queue, first, NULL, second, 0, 0, 0, NULL, 0, error)) &&
         is_issued (gocl_queue_copy_image_to_buffer (queue, second, NULL, y, 0, NULL, 0, error)) &&
         check_buffer (y, 4, error);
}

static gboolean
wrap_an_image (GError **error)
{
  g_autoptr (GoclImage) owner =
      gocl_image_new_2d (test_context (), format.order, format.type, 2, 2, NULL, NULL);
  g_autoptr (GoclImage) image = NULL;
  cl_mem handle;

  return check_ints (await_bytes (
                         gocl_queue_read_image (test_queue (), owner, NULL, NULL, 0, error), error),
                     16, 0) &&
         (handle = gocl_image_get_image_sync (owner, error)) != NULL &&
         (image = gocl_image_wrap_sync (test_context (), handle, error)) != NULL &&
         is_issued (
             gocl_queue_fill_image (test_queue (), image, NULL, 2, 2, 2, 2, NULL, 0, error)) &&
         check_ints (gocl_image_read_sync (image, NULL, NULL, error), 16, 2);
}

/* The image is large enough to be staged. */
static gboolean
write_and_map_an_image (GError **error)
{
  const gsize side = 512, n = 4 * side * side;
  g_autoptr (GBytes) pixels = g_bytes_new_take (memset (g_malloc (4 * n), 1, 4 * n), 4 * n);
  g_autoptr (GoclImage) image =
      gocl_image_new_2d (test_context (), format.order, format.type, side, side, pixels, NULL);
  g_autoptr (GBytes) mapping = await_bytes (
      gocl_queue_map_image (test_queue (), image, NULL, GOCL_MAP_FLAGS_READ, NULL, 0, error),
      error);

  return mapping != NULL && check_ints (g_bytes_ref (mapping), n, 0x01010101);
}

static const gchar *
prepare_image_of_a_buffer (void)
{
  g_autoptr (GoclBuffer) x = test_new_ints (16, 0);
  g_autoptr (GoclImage) image = gocl_image_new_from_buffer (x, 0, &format, 4, NULL);

  return image != NULL ? NULL : "The device has no such image of a buffer";
}

static gboolean
fill_the_image_of_a_buffer (GError **error)
{
  g_autoptr (GoclBuffer) x = test_new_ints (16, 0);
  g_autoptr (GoclImage) image = gocl_image_new_from_buffer (x, 0, &format, 4, NULL);

  return is_issued (
             gocl_queue_fill_image (test_queue (), image, NULL, 3, 3, 3, 3, NULL, 0, error)) &&
         check_buffer (x, 3, error);
}

/* On PoCL and rusticl the kernels get stand-ins, of both kinds. */
static gboolean
launch_on_the_image_of_a_part (GError **error)
{
  static const gchar *const source =
      "kernel void put (write_only image1d_buffer_t out) { write_imagei (out, 0, (int4) 8); }"
      "kernel void get (read_only image1d_buffer_t in, global int *x) {"
      "  *x = read_imagei (in, 0).x; }";
  g_autoptr (GoclKernel) put = test_kernel (source, "put"), get = test_kernel (source, "get");
  g_autoptr (GoclBuffer) whole = test_new_ints (1028, 0), x = test_new_ints (1, 0);
  g_autoptr (GoclBuffer) part = gocl_buffer_create_sub_buffer (whole, 0, 4096, -1, NULL);
  g_autoptr (GoclImage) image = gocl_image_new_from_buffer (part, 0, &format, 1, NULL);
  g_autoptr (GoclQueue) queue = gocl_queue_new (test_device (), GOCL_QUEUE_FLAGS_PROFILING, NULL);

  return gocl_kernel_set_argument_image (put, 0, image, error) &&
         gocl_kernel_set_argument_image (get, 0, image, error) &&
         gocl_kernel_set_argument_buffer (get, 1, x, error) &&
         gocl_kernel_run_sync (put, queue, test_one (), NULL, error) &&
         gocl_kernel_run_sync (get, queue, test_one (), NULL, error) &&
         check_buffer (x, 8, error) && check_buffer (part, 8, error);
}

const Scene image_scenes[] = {
  { .name = "samplers", .play = sample_an_image },
  { .name = "image-copies", .play = copy_images },
  { .name = "wrapped-images", .play = wrap_an_image },
  { .name = "staged-images", .play = write_and_map_an_image },
  { .name = "images-of-buffers",
    .play = fill_the_image_of_a_buffer,
    .prepare = prepare_image_of_a_buffer },
  { .name = "stand-ins",
    .play = launch_on_the_image_of_a_part,
    .prepare = prepare_image_of_a_buffer },
  { NULL },
};
