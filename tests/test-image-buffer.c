/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Kernels on the image of a buffer, wherever in that buffer it lies. */

#include "support/memory.h"

#include <string.h>

#define WIDTH 16

static const gchar *const source =
    "kernel void peek (read_only image1d_buffer_t in, global uint *out) {\n"
    "  *out = read_imageui (in, 3).y;\n"
    "}\n"
    "kernel void poke (write_only image1d_buffer_t out) { write_imageui (out, 2, (uint4) 77); }\n"
    "kernel void glance (read_only image1d_buffer_t in) { read_imageui (in, 0); }\n"
    "kernel void carry (read_only image1d_buffer_t in, write_only image1d_buffer_t out) {\n"
    "  write_imageui (out, 5, read_imageui (in, 1));\n"
    "}\n"
    "kernel void and_buffer (write_only image1d_buffer_t a, global uint *b) {\n"
    "  write_imageui (a, 0, (uint4) 77);\n"
    "  b[1] = 0x4e4e4e4e;\n"
    "}\n"
    "kernel void and_image (write_only image1d_buffer_t a, write_only image1d_buffer_t b) {\n"
    "  write_imageui (a, 0, (uint4) 77);\n"
    "  write_imageui (b, 1, (uint4) 78);\n"
    "}\n";

static const GoclImageFormat bytes4 = { GOCL_CHANNEL_ORDER_RGBA, GOCL_CHANNEL_TYPE_UNSIGNED_INT8 };

typedef struct
{
  const gchar *name;
  gsize size;
  gssize origin; /* of a sub-buffer, or -1 */
  gboolean is_on_sub_device;
} Case;

static GoclKernel *
new_kernel (GoclProgram *program, const gchar *name, GoclImage *image)
{
  GoclKernel *kernel = gocl_program_get_kernel (program, name);
  g_autoptr (GError) error = NULL;

  assert_ok (gocl_kernel_set_argument_image (kernel, 0, image, &error));
  return kernel;
}

static void
assert_kernels_share_bytes (const Case *self, GoclProgram *program, GoclQueue *queue)
{
  GoclContext *context = gocl_program_get_context (program);
  guint8 *model = g_malloc0 (self->size), *pixels = model + MAX (self->origin, 0);
  g_autoptr (GBytes) owner = g_bytes_new_take (model, self->size);
  g_autoptr (GoclBuffer) whole = gocl_buffer_new (context, 0, self->size, NULL);
  g_autoptr (GoclBuffer) buffer =
      self->origin < 0 ? g_object_ref (whole)
                       : gocl_buffer_create_sub_buffer (whole, 0, self->origin, -1, NULL);
  g_autoptr (GoclBuffer) out = gocl_buffer_new (context, 0, 4, NULL);
  g_autoptr (GoclImage) image = gocl_image_new_from_buffer (buffer, 0, &bytes4, WIDTH, NULL);
  g_autoptr (GoclKernel) peek = new_kernel (program, "peek", image);
  g_autoptr (GoclKernel) poke = new_kernel (program, "poke", image);
  g_autoptr (GoclKernel) glance = new_kernel (program, "glance", image);
  g_autoptr (GError) error = NULL;

  assert_ok (gocl_kernel_set_argument_buffer (peek, 1, out, &error));
  for (guint round = 0; round < 2; round++)
    {
      g_autoptr (GBytes) noise = test_random_bytes ((gsize) 4 * WIDTH);
      g_autoptr (GoclImage) other = gocl_image_new (
          context, 0, &bytes4, &(GoclImageDesc){ GOCL_IMAGE_TYPE_IMAGE1D_BUFFER, .width = WIDTH },
          noise, NULL);
      g_autoptr (GoclKernel) carry = new_kernel (program, "carry", other);
      g_autoptr (GBytes) read = NULL;

      memcpy (pixels, g_bytes_get_data (noise, NULL), g_bytes_get_size (noise));
      assert_ok (gocl_buffer_write_sync (buffer, 0, noise, NULL, &error));
      assert_ok (gocl_kernel_run_sync (peek, queue, test_one (), NULL, &error));
      g_assert_cmpint (test_read_int (out), ==, pixels[13]);

      assert_ok (gocl_kernel_set_argument_image (carry, 1, image, &error));
      gocl_kernel_run (glance, queue, test_one (), NULL, NULL, NULL);
      gocl_kernel_run (poke, queue, test_one (), NULL, NULL, NULL);
      gocl_kernel_run (carry, queue, test_one (), NULL, NULL, NULL);
      memset (pixels + 8, 77, 4);
      memcpy (pixels + 20, pixels + 4, 4);
      assert_content (whole, model, self->size);
      assert_ok (read = gocl_image_read_sync (image, NULL, NULL, &error));
      g_assert_cmpmem (g_bytes_get_data (read, NULL), g_bytes_get_size (read), pixels, 4 * WIDTH);
    }
}

static void
test_kernels_share_bytes_with_the_buffer (gconstpointer data)
{
  const Case *self = data;
  g_autoptr (GoclQueue) queue =
      self->is_on_sub_device ? test_new_sub_device_queue () : test_new_queue ();
  g_autoptr (GoclProgram) program = NULL;

  if (queue == NULL)
    return;
  program = test_build (gocl_device_get_context (gocl_queue_get_device (queue)), source);
  assert_kernels_share_bytes (self, program, queue);
}

/* Wider than any plain image of PoCL's. */
static void
test_wide_image_alone_is_written_or_refused (void)
{
  const gsize width = 1 << 16;
  g_autoptr (GoclBuffer) buffer = test_new_ints (width, 0);
  g_autoptr (GoclImage) image = gocl_image_new_from_buffer (buffer, 0, &bytes4, width, NULL);
  g_autoptr (GoclKernel) poke = test_kernel (source, "poke");
  g_autoptr (GoclEvent) event = NULL;
  g_autoptr (GBytes) read = NULL;
  g_autoptr (GError) error = NULL;

  assert_ok (gocl_kernel_set_argument_image (poke, 0, image, &error));
  event = gocl_queue_launch (test_queue (), poke, test_one (), NULL, 0, &error);
  if (event == NULL)
    {
      g_assert_true (test_is_on ("Portable"));
      assert_gocl_error (error, UNSUPPORTED, "argument 0*only memory");
      return;
    }
  assert_ok (read = gocl_buffer_read_sync (buffer, 8, 4, NULL, &error));
  g_assert_cmpmem (g_bytes_get_data (read, NULL), 4, "MMMM", 4);
}

static void
assert_both_written (GoclBuffer *own, GoclBuffer *other)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) first = gocl_buffer_read_sync (own, 0, 4, NULL, &error);
  g_autoptr (GBytes) second = gocl_buffer_read_sync (other, 4, 4, NULL, &error);

  g_assert_no_error (error);
  g_assert_cmpmem (g_bytes_get_data (first, NULL), 4, "MMMM", 4);
  g_assert_cmpmem (g_bytes_get_data (second, NULL), 4, "NNNN", 4);
}

static void
test_two_writes_are_both_kept_or_refused (void)
{
  for (guint i = 0; i < 4; i++)
    {
      gboolean is_image = i % 2, overlaps = i / 2;
      g_autoptr (GoclBuffer) whole = test_new_ints (3072, 0);
      g_autoptr (GoclBuffer) own = gocl_buffer_create_sub_buffer (whole, 0, 4096, 4096, NULL);
      g_autoptr (GoclBuffer) other =
          gocl_buffer_create_sub_buffer (whole, 0, overlaps ? 4096 : 8192, -1, NULL);
      g_autoptr (GoclImage) a = gocl_image_new_from_buffer (own, 0, &bytes4, 1024, NULL);
      g_autoptr (GoclImage) b = gocl_image_new_from_buffer (other, 0, &bytes4, WIDTH, NULL);
      g_autoptr (GoclKernel) kernel = test_kernel (source, is_image ? "and_image" : "and_buffer");
      g_autoptr (GError) error = NULL;

      assert_ok (gocl_kernel_set_argument_image (kernel, 0, a, &error));
      assert_ok (is_image ? gocl_kernel_set_argument_image (kernel, 1, b, &error)
                          : gocl_kernel_set_argument_buffer (kernel, 1, other, &error));
      if (gocl_kernel_run_sync (kernel, NULL, test_one (), NULL, &error))
        assert_both_written (own, other);
      else
        {
          g_assert_true (overlaps && (test_is_on ("Portable") || test_is_on ("rusticl")));
          assert_gocl_error (error, UNSUPPORTED, "argument 0*argument 1");
        }
    }
}

static void
test_handle_is_that_of_the_buffer_or_refused (void)
{
  g_autoptr (GoclBuffer) whole = test_new_ints (2048, 0);
  g_autoptr (GoclBuffer) part = gocl_buffer_create_sub_buffer (whole, 0, 4096, -1, NULL);
  g_autoptr (GoclImage) image = gocl_image_new_from_buffer (part, 0, &bytes4, WIDTH, NULL);
  g_autoptr (GError) error = NULL;
  cl_mem handle = gocl_image_get_image_sync (image, &error), buffer = NULL;

  if (handle == NULL)
    {
      g_assert_true (test_is_on ("Portable") || test_is_on ("rusticl"));
      assert_gocl_error (error, UNSUPPORTED, "has no handle");
      return;
    }
  clGetImageInfo (handle, CL_IMAGE_BUFFER, sizeof (cl_mem), &buffer, NULL);
  g_assert_true (buffer == gocl_buffer_get_buffer_sync (part, NULL));
}

int
main (int argc, char **argv)
{
  static const Case cases[] = {
    { "whole", 256, -1, FALSE },        { "large", 1 << 24, -1, FALSE },
    { "first-part", 8192, 0, FALSE },   { "later-part", 8192, 4096, FALSE },
    { "sub-device", 8192, 4096, TRUE },
  };

  g_test_init (&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree gchar *path =
          g_strconcat ("/image-buffer/kernels-share-bytes-with-the-buffer/", cases[i].name, NULL);

      g_test_add_data_func (path, &cases[i], test_kernels_share_bytes_with_the_buffer);
    }
  g_test_add_func ("/image-buffer/wide-image-alone-is-written-or-refused",
                   test_wide_image_alone_is_written_or_refused);
  g_test_add_func ("/image-buffer/two-writes-are-both-kept-or-refused",
                   test_two_writes_are_both_kept_or_refused);
  g_test_add_func ("/image-buffer/handle-is-that-of-the-buffer-or-refused",
                   test_handle_is_that_of_the_buffer_or_refused);
  return g_test_run ();
}
