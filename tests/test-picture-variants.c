/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The kernels for GPUs against those for CPUs, on the same device. The Python tests compare a device's
 * own kernels with SciPy, so together they cover both kinds on every driver. */

#include "gocl/api/core/gocl-device-private.h"
#include "gocl/array/gocl-array-tuning.h"
#include "support/support.h"

#define WIDTH 141
#define HEIGHT 19

static GBytes *
compute (GoclVariant variant, GBytes *pixels, const gchar *text)
{
  GoclDeviceState *device = gocl_device_get_state (test_device (), NULL);
  g_autoptr (GoclPicture) picture = NULL;
  g_autoptr (GoclPicture) result = NULL;
  g_autoptr (GoclTensor) counts = NULL;
  g_autoptr (GError) error = NULL;
  GBytes *bytes;

  *gocl_array_tuning_get (device) = gocl_array_tuning_for_variant (device->info, variant);
  assert_ok (picture = gocl_picture_new_from_bytes (test_context (), GOCL_PIXEL_FORMAT_RGB8, WIDTH,
                                                    HEIGHT, 0, pixels, &error));
  if (g_str_equal (text, "histogram"))
    {
      assert_ok (counts = gocl_picture_histogram (picture, 256, &error));
      assert_ok (bytes = gocl_tensor_read_sync (counts, NULL, &error));
      return bytes;
    }
  assert_ok (result = gocl_picture_apply_text (picture, text, &error));
  assert_ok (bytes = gocl_picture_read_sync (result, NULL, NULL, &error));
  return bytes;
}

static void
compare (gconstpointer text)
{
  g_autoptr (GBytes) pixels = test_random_bytes (3 * WIDTH * HEIGHT);
  g_autoptr (GBytes) cpu = NULL;
  g_autoptr (GBytes) gpu = NULL;
  const guint8 *expected, *actual;
  gsize size;

  if (test_skip_on ("rusticl", "it cuts long loops short, so it never gets the kernels for CPUs") ||
      test_skip_on ("NVIDIA",
                    "the kernels for CPUs need more private memory than a GPU should give"))
    return;
  cpu = compute (GOCL_VARIANT_CPU, pixels, text);
  gpu = compute (GOCL_VARIANT_GPU, pixels, text);
  expected = g_bytes_get_data (cpu, NULL);
  actual = g_bytes_get_data (gpu, &size);
  g_assert_cmpuint (size, ==, g_bytes_get_size (cpu));
  for (gsize i = 0; i < size; i++)
    g_assert_cmpint (ABS (actual[i] - expected[i]), <=, g_str_equal (text, "histogram") ? 0 : 1);
}

int
main (int argc, char **argv)
{
  static const gchar *const cases[] = { "blur=2",          "blur=1",        "blur=7",
                                        "resize=25x4",     "resize=300x20", "resize=3x1",
                                        "resize=7x5,area", "histogram" };

  g_test_init (&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree gchar *path = g_strconcat ("/picture-variants/", cases[i], NULL);

      g_test_add_data_func (path, cases[i], compare);
    }
  return g_test_run ();
}
