/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "support/memory.h"

#include <string.h>

#define SIZE 4096

/* A buffer of random bytes, which are put in @model too. */
static GoclBuffer *
new_random (guint8 model[SIZE])
{
  g_autoptr (GBytes) bytes = test_random_bytes (SIZE);

  memcpy (model, g_bytes_get_data (bytes, NULL), SIZE);
  return gocl_buffer_new_from_bytes (test_context (), 0, bytes, NULL);
}

static gsize
pick (gsize least, gsize most)
{
  return (gsize) g_test_rand_int_range ((gint32) least, (gint32) most + 1);
}

static void
test_fill_repeats_patterns_of_every_size (void)
{
  guint8 model[SIZE];
  g_autoptr (GoclBuffer) buffer = new_random (model);
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < 64; i++)
    {
      gsize width = (gsize) 1 << i % 8, offset = width * pick (0, 9), size = width * pick (0, 16);
      g_autoptr (GBytes) pattern = test_random_bytes (width);

      assert_ok (gocl_buffer_fill_sync (buffer, offset, size, pattern, NULL, &error));
      for (gsize at = 0; at < size; at += width)
        memcpy (model + offset + at, g_bytes_get_data (pattern, NULL), width);
      assert_content (buffer, model, SIZE);
    }
}

static void
test_fill_refuses_what_does_not_fit (void)
{
  g_autoptr (GoclBuffer) buffer = test_new_ints (4, 7);
  g_autoptr (GBytes) three = test_random_bytes (3), four = test_random_bytes (4),
                     none = g_bytes_new (NULL, 0);
  g_autoptr (GError) error = NULL;

  assert_fails (gocl_buffer_fill_sync (buffer, 0, 12, three, NULL, &error), INVALID_ARGUMENT,
                "3 bytes*power of two");
  assert_fails (gocl_buffer_fill_sync (buffer, 0, 12, none, NULL, &error), INVALID_ARGUMENT,
                "0 bytes");
  assert_fails (gocl_buffer_fill_sync (buffer, 2, 4, four, NULL, &error), INVALID_ARGUMENT,
                "multiples");
  assert_fails (gocl_buffer_fill_sync (buffer, 8, 12, four, NULL, &error), INVALID_ARGUMENT,
                "outside");
  assert_fails (gocl_buffer_fill_sync (buffer, 0, -4, four, NULL, &error), INVALID_ARGUMENT,
                "negative");
  g_assert_cmpint (test_read_int (buffer), ==, 7);
}

static void
test_copy_moves_a_range_between_and_within_buffers (void)
{
  guint8 from[SIZE], to[SIZE];
  g_autoptr (GoclBuffer) source = new_random (from), target = new_random (to);
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GError) error = NULL;

  gocl_buffer_copy_to (source, 4001, target, 3, -1, NULL, test_store_result, &result);
  assert_ok (gocl_buffer_copy_to_finish (source, test_await (&result), &error));
  memcpy (to + 3, from + 4001, 95);
  assert_runs (
      gocl_queue_copy_buffer (test_queue (), target, 0, target, 100, 100, NULL, 0, &error));
  memcpy (to + 100, to, 100);
  assert_ok (gocl_buffer_copy_to_sync (source, SIZE, target, SIZE, 0, NULL, &error));

  assert_fails (gocl_buffer_copy_to_sync (target, 0, target, 99, 100, NULL, &error),
                INVALID_ARGUMENT, "overlap");
  assert_fails (gocl_buffer_copy_to_sync (source, 0, target, 1, -1, NULL, &error), INVALID_ARGUMENT,
                "target*outside");
  assert_fails (gocl_buffer_copy_to_sync (source, G_MAXSIZE, target, 0, 2, NULL, &error),
                INVALID_ARGUMENT, "source*outside");
  assert_content (target, to, SIZE);
}

static void
test_wrong_copy_fails_the_read_of_its_target (void)
{
  g_autoptr (GoclBuffer) source = test_new_ints (2, 1), target = test_new_ints (1, 2);
  g_autoptr (GError) error = NULL;

  gocl_buffer_copy_to (source, 0, target, 0, -1, NULL, NULL, NULL);
  assert_fails (gocl_buffer_read_sync (target, 0, -1, NULL, &error), DEPENDENCY, "outside");
  g_assert_cmpint (test_read_int (target), ==, 2);
}

/* One side of a rectangle. */
typedef struct
{
  gsize x, y, z, row, slice;
} Side;

static Side
pick_side (const gsize size[3])
{
  Side side = { pick (0, 4), pick (0, 3), pick (0, 2), 0, 0 };

  side.row = size[0] + side.x + pick (0, 5);
  side.slice = side.row * (size[1] + side.y + pick (0, 2));
  return side;
}

/* The offset of byte @i of the packed box. */
static gsize
locate (const Side *side, const gsize size[3], gsize i)
{
  return side->x + i % size[0] + (side->y + i / size[0] % size[1]) * side->row +
         (side->z + i / size[0] / size[1]) * side->slice;
}

static GoclRect *
new_rect (const gsize size[3], const Side *from, const Side *to)
{
  GoclRect *rect = gocl_rect_new (size[0], size[1], size[2]);

  gocl_rect_set_source (rect, from->x, from->y, from->z, from->row, from->slice);
  gocl_rect_set_target (rect, to->x, to->y, to->z, to->row, to->slice);
  return rect;
}

static void
test_random_rectangles_match_a_model (void)
{
  g_autoptr (GoclHostMemory) host = gocl_host_memory_new_sync (test_context (), SIZE, NULL, NULL);
  guint8 *hosted = gocl_host_memory_get_data (host, NULL);
  GoclQueue *queue = test_queue ();
  g_autoptr (GError) error = NULL;

  for (guint round = 0; round < 60; round++)
    {
      guint8 from[SIZE], to[SIZE], packed[SIZE];
      g_autoptr (GoclBuffer) source = new_random (from), target = new_random (to);
      g_autoptr (GBytes) data = g_bytes_new (from, SIZE), read = NULL;
      gsize size[3] = { pick (1, 12), pick (1, 6), pick (1, 4) },
            volume = size[0] * size[1] * size[2];
      Side a = pick_side (size), b = pick_side (size);
      g_autoptr (GoclRect) rect = new_rect (size, &a, &b);
      g_autoptr (GoclEvent) event =
          gocl_queue_read_buffer_rect (queue, source, rect, NULL, 0, &error);

      assert_ok (event != NULL && gocl_event_wait_sync (event, NULL, &error));
      memcpy (hosted, to, SIZE);
      assert_runs (gocl_queue_read_buffer_rect_into (queue, source, rect, host, NULL, 0, &error));
      for (gsize i = 0; i < volume; i++)
        to[locate (&b, size, i)] = packed[i] = from[locate (&a, size, i)];
      read = gocl_event_get_bytes (event, NULL);
      g_assert_cmpmem (g_bytes_get_data (read, NULL), g_bytes_get_size (read), packed, volume);
      g_assert_cmpmem (hosted, SIZE, to, SIZE);

      memcpy (hosted, from, SIZE);
      if (round % 3 == 0)
        assert_runs (gocl_queue_copy_buffer_rect (queue, source, target, rect, NULL, 0, &error));
      else if (round % 3 == 1)
        assert_runs (gocl_queue_write_buffer_rect (queue, target, rect, data, NULL, 0, &error));
      else
        assert_runs (
            gocl_queue_write_buffer_rect_from (queue, target, rect, host, NULL, 0, &error));
      assert_content (target, to, SIZE);
    }
}

static void
test_rectangle_within_one_buffer_is_refused_only_if_it_overlaps (void)
{
  guint8 model[SIZE];
  g_autoptr (GoclBuffer) buffer = new_random (model);
  guint n_overlaps = 0;
  g_autoptr (GError) error = NULL;

  for (guint round = 0; round < 400; round++)
    {
      gsize size[3] = { pick (1, 4), pick (1, 3), pick (1, 3) },
            volume = size[0] * size[1] * size[2];
      Side a = { pick (0, 4), pick (0, 3), pick (0, 2), 8, 48 },
           b = { pick (0, 4), pick (0, 3), pick (0, 2), 8, 48 };
      g_autoptr (GoclRect) rect = new_rect (size, &a, &b);
      gboolean overlaps = FALSE;

      for (gsize i = 0; i < volume * volume; i++)
        overlaps |= locate (&a, size, i / volume) == locate (&b, size, i % volume);
      n_overlaps += overlaps;
      if (overlaps)
        assert_fails (
            gocl_queue_copy_buffer_rect (test_queue (), buffer, buffer, rect, NULL, 0, &error),
            INVALID_ARGUMENT, "overlap");
      else
        assert_runs (
            gocl_queue_copy_buffer_rect (test_queue (), buffer, buffer, rect, NULL, 0, &error));
      for (gsize i = 0; !overlaps && i < volume; i++)
        model[locate (&b, size, i)] = model[locate (&a, size, i)];
    }
  g_assert_cmpuint (n_overlaps, >, 0);
  assert_content (buffer, model, SIZE);
}

static void
test_bad_rectangles_are_errors (void)
{
  static const struct
  {
    gsize size[3];
    Side side;
    const gchar *message;
  } cases[] = {
    { { 8, 2, 1 }, { 0, 0, 0, 4, 0 }, "row pitch*less than" },
    { { 8, 2, 2 }, { 0, 0, 0, 8, 8 }, "slice pitch*less than" },
    { { 8, 2, 2 }, { 0, 0, 0, 8, 20 }, "not a multiple" },
    { { 8, 8, 1 }, { 1, 0, 0, 8, 0 }, "needs 65 bytes*has 64" },
    { { 8, 2, 1 }, { G_MAXSIZE, 0, 0, 8, 0 }, "negative or far too large" },
    { { 8, 2, 1 }, { 0, G_MAXSIZE / 8 + 1, 0, 8, 0 }, "negative or far too large" },
    { { 8, 2, 1 }, { 0, 0, G_MAXSIZE / 16 + 1, 8, 0 }, "negative or far too large" },
    { { 8, 2, 1 }, { 0, 0, 0, G_MAXSIZE / 2 + 1, 0 }, "negative or far too large" },
    { { G_MAXSIZE, 1, 1 }, { 0, 0, 0, 0, 0 }, "negative or far too large" },
  };
  g_autoptr (GoclBuffer) small = test_new_ints (16, 0), large = test_new_ints (1024, 0);
  g_autoptr (GBytes) data = test_random_bytes (64);
  g_autoptr (GoclRect) empty = gocl_rect_new (8, 0, 1);
  const Side packed = { 0 };
  g_autoptr (GError) error = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GoclRect) from = new_rect (cases[i].size, &cases[i].side, &packed);
      g_autoptr (GoclRect) to = new_rect (cases[i].size, &packed, &cases[i].side);

      assert_fails (gocl_queue_read_buffer_rect (test_queue (), small, from, NULL, 0, &error),
                    INVALID_ARGUMENT, cases[i].message);
      assert_fails (
          gocl_queue_write_buffer_rect (test_queue (), large, from, data, NULL, 0, &error),
          INVALID_ARGUMENT, cases[i].message);
      assert_fails (gocl_queue_copy_buffer_rect (test_queue (), large, small, to, NULL, 0, &error),
                    INVALID_ARGUMENT, cases[i].message);
    }
  assert_runs (gocl_queue_copy_buffer_rect (test_queue (), large, small, empty, NULL, 0, &error));
}

static void
test_migration_keeps_the_content (void)
{
  guint8 model[SIZE];
  g_autoptr (GoclBuffer) buffer = new_random (model),
                         fresh = gocl_buffer_new (test_context (), 0, 4, NULL);
  GoclBuffer *buffers[] = { buffer, fresh, NULL };
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < gocl_context_get_num_devices (test_context ()); i++)
    {
      g_autoptr (GoclDevice) device = gocl_context_get_device_by_index (test_context (), i, NULL);
      g_autoptr (GoclQueue) queue = gocl_device_get_default_queue (device);

      assert_runs (gocl_queue_migrate_buffers (queue, buffers, 2, GOCL_MIGRATE_FLAGS_TO_HOST, NULL,
                                               0, &error));
      assert_runs (gocl_queue_migrate_buffers (queue, buffers, 2, 0, NULL, 0, &error));
      assert_content (buffer, model, SIZE);
      g_assert_cmpint (test_read_int (fresh), ==, 0);
    }
  assert_runs (gocl_queue_migrate_buffers (test_queue (), buffers, 1, GOCL_MIGRATE_FLAGS_DISCARD,
                                           NULL, 0, &error));
  assert_fails (gocl_queue_migrate_buffers (test_queue (), buffers, 3, 0, NULL, 0, &error),
                INVALID_ARGUMENT, "Item 2");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  /* Two devices, where the driver is PoCL, so that there is somewhere to migrate to. */
  g_setenv ("POCL_DEVICES", "pthread pthread", FALSE);

  g_test_add_func ("/copy/fill-repeats-patterns-of-every-size",
                   test_fill_repeats_patterns_of_every_size);
  g_test_add_func ("/copy/fill-refuses-what-does-not-fit", test_fill_refuses_what_does_not_fit);
  g_test_add_func ("/copy/copy-moves-a-range-between-and-within-buffers",
                   test_copy_moves_a_range_between_and_within_buffers);
  g_test_add_func ("/copy/wrong-copy-fails-the-read-of-its-target",
                   test_wrong_copy_fails_the_read_of_its_target);
  g_test_add_func ("/copy/random-rectangles-match-a-model", test_random_rectangles_match_a_model);
  g_test_add_func ("/copy/rectangle-within-one-buffer-is-refused-only-if-it-overlaps",
                   test_rectangle_within_one_buffer_is_refused_only_if_it_overlaps);
  g_test_add_func ("/copy/bad-rectangles-are-errors", test_bad_rectangles_are_errors);
  g_test_add_func ("/copy/migration-keeps-the-content", test_migration_keeps_the_content);
  return g_test_run ();
}
