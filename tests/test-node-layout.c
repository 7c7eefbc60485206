/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Padded memory of the host, on its way to and from nodes. */

#include "support/memory.h"
#include "support/node-test.h"

#include <string.h>

#define N_DEVICES 3
#define WIDTH 3
#define ROW_SIZE ((gsize) 4 * WIDTH)
#define HOST_SIZE 1024

static const GoclImageFormat bytes4 = { GOCL_CHANNEL_ORDER_RGBA, GOCL_CHANNEL_TYPE_UNSIGNED_INT8 };

/* An image, and how its rows and slices lie on the host. */
typedef struct
{
  GoclImageDesc desc;
  gsize n_rows, n_slices;
  gsize row_step, slice_step;
} Shape;

#define DESC(name, ...)                                                                            \
  {                                                                                                \
    .type = GOCL_IMAGE_TYPE_##name, .width = WIDTH, __VA_ARGS__                                    \
  }

static const Shape shapes[] = {
  { DESC (IMAGE2D, .height = 4, .row_pitch = 20), 4, 1, 20, 0 },
  { DESC (IMAGE1D_ARRAY, .array_size = 4), 4, 1, 12, 0 },
  { DESC (IMAGE1D_ARRAY, .array_size = 4, .slice_pitch = 24), 4, 1, 24, 0 },
  { DESC (IMAGE2D_ARRAY, .height = 2, .array_size = 3), 2, 3, 12, 24 },
  { DESC (IMAGE2D_ARRAY, .height = 2, .array_size = 3, .slice_pitch = 36), 2, 3, 12, 36 },
  { DESC (IMAGE3D, .height = 1, .depth = 3, .slice_pitch = 24), 1, 3, 12, 24 },
  { DESC (IMAGE3D, .height = 2, .depth = 3, .row_pitch = 16, .slice_pitch = 48), 2, 3, 16, 48 },
};

/* The local device and two nodes. */
static GoclContext *
open_context (void)
{
  nodes_start (2);
  nodes_use (2);
  return node_test_open_together ((gint[]){ -1, 0, 1 }, N_DEVICES);
}

static GoclQueue *
get_queue (GoclContext *context, guint index)
{
  g_autoptr (GoclDevice) device =
      gocl_context_get_device_by_index (context, index % N_DEVICES, NULL);

  return gocl_device_get_default_queue (device);
}

static gsize
locate_row (const Shape *shape, gsize start, gsize row)
{
  return start + row % shape->n_rows * shape->row_step + row / shape->n_rows * shape->slice_step;
}

/* That @read gives the rows of @padded, packed. Takes @read. */
static void
assert_gives_rows (GoclEvent *read, const Shape *shape, GBytes *padded, gsize start)
{
  g_autoptr (GoclEvent) event = read;
  g_autoptr (GByteArray) rows = g_byte_array_new ();
  g_autoptr (GBytes) bytes = NULL;
  g_autoptr (GError) error = NULL;
  const guint8 *data = g_bytes_get_data (padded, NULL);

  for (gsize i = 0; i < shape->n_rows * shape->n_slices; i++)
    g_byte_array_append (rows, data + locate_row (shape, start, i), ROW_SIZE);
  assert_ok (gocl_event_wait_sync (event, NULL, &error));
  bytes = gocl_event_get_bytes (event, NULL);
  g_assert_cmpmem (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), rows->data, rows->len);
}

static GoclHostMemory *
new_host (GoclContext *context)
{
  GoclHostMemory *host = gocl_host_memory_new_sync (context, HOST_SIZE, NULL, NULL);

  memset (gocl_host_memory_get_data (host, NULL), 99, HOST_SIZE);
  return host;
}

/* That @host has the rows of @padded, and is otherwise as new. */
static void
assert_has_only_rows (GoclHostMemory *host, const Shape *shape, GBytes *padded, gsize start)
{
  const guint8 *data = g_bytes_get_data (padded, NULL);
  guint8 expected[HOST_SIZE];

  memset (expected, 99, sizeof expected);
  for (gsize i = 0; i < shape->n_rows * shape->n_slices; i++)
    memcpy (expected + locate_row (shape, start, i), data + locate_row (shape, start, i), ROW_SIZE);
  g_assert_cmpmem (gocl_host_memory_get_data (host, NULL), HOST_SIZE, expected, HOST_SIZE);
}

static void
test_images_are_written_and_read_with_pitches (void)
{
  g_autoptr (GoclContext) context = open_context ();
  g_autoptr (GError) error = NULL;

  for (gsize i = 0; i < N_DEVICES * G_N_ELEMENTS (shapes); i++)
    {
      const Shape *shape = &shapes[i / N_DEVICES];
      const GoclImageDesc *desc = &shape->desc;
      g_autoptr (GoclQueue) queue = get_queue (context, i);
      g_autoptr (GoclQueue) other = get_queue (context, i + 1);
      g_autoptr (GBytes) padded = test_random_bytes (HOST_SIZE);
      g_autoptr (GoclImage) image = gocl_image_new (context, 0, &bytes4, desc, NULL, NULL);
      g_autoptr (GoclHostMemory) host = new_host (context);

      assert_runs (gocl_queue_write_image (queue, image, NULL, padded, desc->row_pitch,
                                           desc->slice_pitch, NULL, 0, &error));
      assert_gives_rows (gocl_queue_read_image (queue, image, NULL, NULL, 0, NULL), shape, padded,
                         0);
      assert_runs (gocl_queue_read_image_into (other, image, NULL, host, 0, desc->row_pitch,
                                               desc->slice_pitch, NULL, 0, &error));
      assert_has_only_rows (host, shape, padded, 0);
    }
}

static void
test_an_image_over_bytes_starts_on_any_device (void)
{
  g_autoptr (GoclContext) context = open_context ();
  g_autoptr (GError) error = NULL;

  for (gsize i = 0; i < N_DEVICES * G_N_ELEMENTS (shapes); i++)
    {
      const Shape *shape = &shapes[i / N_DEVICES];
      g_autoptr (GoclQueue) queue = get_queue (context, i);
      g_autoptr (GoclQueue) other = get_queue (context, i + 1);
      g_autoptr (GBytes) padded = test_random_bytes (HOST_SIZE);
      g_autoptr (GBytes) storage = g_bytes_new (g_bytes_get_data (padded, NULL), HOST_SIZE);
      g_autoptr (GoclImage) image = NULL;

      assert_ok (
          image = gocl_image_new_over_bytes (context, 0, &bytes4, &shape->desc, storage, &error));
      assert_gives_rows (gocl_queue_read_image (queue, image, NULL, NULL, 0, NULL), shape, padded,
                         0);
      assert_gives_rows (
          gocl_queue_map_image (other, image, NULL, GOCL_MAP_FLAGS_READ, NULL, 0, NULL), shape,
          padded, 0);
    }
}

static void
test_rectangles_keep_to_their_place_on_the_host (void)
{
  g_autoptr (GoclContext) context = open_context ();
  g_autoptr (GError) error = NULL;

  for (gsize i = 0; i < N_DEVICES * G_N_ELEMENTS (shapes); i++)
    {
      const Shape *shape = &shapes[i / N_DEVICES];
      gsize start = 5 + shape->row_step + shape->slice_step;
      g_autoptr (GoclQueue) queue = get_queue (context, i);
      g_autoptr (GoclQueue) other = get_queue (context, i + 1);
      g_autoptr (GBytes) padded = test_random_bytes (HOST_SIZE);
      g_autoptr (GoclBuffer) buffer =
          gocl_buffer_new (context, 0, ROW_SIZE * shape->n_rows * shape->n_slices, NULL);
      g_autoptr (GoclRect) in = gocl_rect_new (ROW_SIZE, shape->n_rows, shape->n_slices);
      g_autoptr (GoclRect) out = gocl_rect_copy (in);
      g_autoptr (GoclHostMemory) host = new_host (context);

      gocl_rect_set_source (in, 5, 1, shape->n_slices > 1, shape->row_step, shape->slice_step);
      gocl_rect_set_target (out, 5, 1, shape->n_slices > 1, shape->row_step, shape->slice_step);
      assert_runs (gocl_queue_write_buffer_rect (queue, buffer, in, padded, NULL, 0, &error));
      assert_gives_rows (gocl_queue_read_buffer (queue, buffer, 0, -1, NULL, 0, NULL), shape,
                         padded, start);
      assert_runs (gocl_queue_read_buffer_rect_into (other, buffer, out, host, NULL, 0, &error));
      assert_has_only_rows (host, shape, padded, start);
    }
}

int
main (int argc, char **argv)
{
  node_test_init (&argc, &argv);
  node_test_add ("/node-layout/images-are-written-and-read-with-pitches",
                 test_images_are_written_and_read_with_pitches);
  node_test_add ("/node-layout/an-image-over-bytes-starts-on-any-device",
                 test_an_image_over_bytes_starts_on_any_device);
  node_test_add ("/node-layout/rectangles-keep-to-their-place-on-the-host",
                 test_rectangles_keep_to_their_place_on_the_host);
  return g_test_run ();
}
