/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The asynchronous and blocking methods of an image. test-image.c tests the commands behind them. */

#include "support/support.h"

#include <string.h>

/* Each is one pixel of an image with two. */
static const GoclImageRegion left = { .width = 1, .height = 1 };
static const GoclImageRegion right = { .x = 1, .width = 1, .height = 1 };

/* Calls gocl_image_NAME() and waits, or its _sync form, as is_async says. Sets @outcome. */
#define call(outcome, name, image, ...)                                                            \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_autoptr (GAsyncResult) result_ = NULL;                                                       \
    if (is_async != NULL)                                                                          \
      gocl_image_##name (image, __VA_ARGS__, NULL, test_store_result, &result_);                   \
    (outcome) = is_async != NULL                                                                   \
                    ? gocl_image_##name##_finish (image, test_await (&result_), &error)            \
                    : gocl_image_##name##_sync (image, __VA_ARGS__, NULL, &error);                 \
  }                                                                                                \
  G_STMT_END

static GoclImage *
new_image (const gchar pixels[8])
{
  g_autoptr (GBytes) bytes = g_bytes_new (pixels, 8);
  GoclImage *image = gocl_image_new_2d (test_context (), GOCL_CHANNEL_ORDER_RGBA,
                                        GOCL_CHANNEL_TYPE_UNSIGNED_INT8, 2, 1, bytes, NULL);

  if (image == NULL)
    g_test_skip ("The device has no images");
  return image;
}

static void
assert_holds (GoclImage *image, const gchar expected[8])
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) pixels = NULL;

  assert_ok (pixels = gocl_image_read_sync (image, NULL, NULL, &error));
  g_assert_cmpmem (g_bytes_get_data (pixels, NULL), g_bytes_get_size (pixels), expected, 8);
}

static void
test_host_memory (gconstpointer is_async)
{
  g_autoptr (GoclImage) image = new_image ("abcdefgh");
  g_autoptr (GoclHostMemory) host = gocl_host_memory_new_sync (test_context (), 8, NULL, NULL);
  g_autoptr (GError) error = NULL;
  gboolean ok;

  if (image == NULL)
    return;
  call (ok, read_into, image, &right, host, 4);
  assert_ok (ok);
  g_assert_cmpmem (gocl_host_memory_get_data (host, NULL), 8, "\0\0\0\0efgh", 8);
  call (ok, write_from, image, &left, host, 4);
  assert_ok (ok);
  assert_holds (image, "efghefgh");
  call (ok, read_into, image, NULL, host, 4);
  assert_fails (ok, INVALID_ARGUMENT, "host memory");
}

static void
test_fill_and_copy (gconstpointer is_async)
{
  g_autoptr (GoclImage) source = new_image ("abcdefgh"), target = new_image ("12345678");
  g_autoptr (GError) error = NULL;
  gboolean ok;

  if (source == NULL)
    return;
  call (ok, fill, source, &left, 'R', 'G', 'B', 'A');
  assert_ok (ok);
  call (ok, copy_to, source, &left, target, 1, 0, 0);
  assert_ok (ok);
  assert_holds (source, "RGBAefgh");
  assert_holds (target, "1234RGBA");
  call (ok, copy_to, source, NULL, target, 1, 0, 0);
  assert_fails (ok, INVALID_ARGUMENT, "the image");
}

static void
test_map (gconstpointer is_async)
{
  g_autoptr (GoclImage) image = new_image ("abcdefgh");
  g_autoptr (GBytes) mapping = NULL;
  g_autoptr (GError) error = NULL;
  gboolean ok;

  if (image == NULL)
    return;
  call (mapping, map, image, &right, GOCL_MAP_FLAGS_WRITE);
  assert_ok (mapping);
  g_assert_cmpmem (g_bytes_get_data (mapping, NULL), g_bytes_get_size (mapping), "efgh", 4);
  *(gchar *) g_bytes_get_data (mapping, NULL) = '!';
  call (ok, unmap, image, mapping);
  assert_ok (ok);
  assert_holds (image, "abcd!fgh");
  g_bytes_unref (g_steal_pointer (&mapping));

  call (mapping, map, image, &left, GOCL_MAP_FLAGS_WRITE);
  assert_ok (mapping);
  *(gchar *) g_bytes_get_data (mapping, NULL) = '?';
  g_bytes_unref (g_steal_pointer (&mapping));
  assert_holds (image, "?bcd!fgh");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/image-calls/async/host-memory", "async", test_host_memory);
  g_test_add_data_func ("/image-calls/async/fill-and-copy", "async", test_fill_and_copy);
  g_test_add_data_func ("/image-calls/async/map", "async", test_map);
  g_test_add_data_func ("/image-calls/sync/host-memory", NULL, test_host_memory);
  g_test_add_data_func ("/image-calls/sync/fill-and-copy", NULL, test_fill_and_copy);
  g_test_add_data_func ("/image-calls/sync/map", NULL, test_map);
  return g_test_run ();
}
