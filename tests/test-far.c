/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Commands around the offsets where a driver's 32-bit arithmetic ends. */

#include "support/memory.h"

#define GIB ((guint64) 1 << 30)

/* What is used lies within this distance of an edge. */
#define REACH ((gsize) 4096)

/* @model is what @buffer holds from @start, for twice the reach. It changes both. */
typedef void (*Action) (GoclBuffer *buffer, gsize start, guint8 *model);

static void
fill (GoclBuffer *buffer, gsize start, guint8 *model)
{
  g_autoptr (GError) error = NULL;

  for (gsize width = 128; width > 0; width /= 2)
    {
      g_autoptr (GBytes) pattern = test_random_bytes (width);
      gsize from = REACH - 3 * width, size = 7 * width;

      assert_runs (gocl_queue_fill_buffer (test_queue (), buffer, start + from, (gssize) size,
                                           pattern, NULL, 0, &error));
      for (gsize at = 0; at < size; at += width)
        memcpy (model + from + at, g_bytes_get_data (pattern, NULL), width);
    }
}

static void
copy (GoclBuffer *buffer, gsize start, guint8 *model)
{
  g_autoptr (GError) error = NULL;

  assert_runs (gocl_queue_copy_buffer (test_queue (), buffer, start + REACH + 1001, buffer,
                                       start + REACH - 99, 333, NULL, 0, &error));
  memcpy (model + REACH - 99, model + REACH + 1001, 333);
}

static void
copy_rectangle (GoclBuffer *buffer, gsize start, guint8 *model)
{
  const gsize row = 256, first_row = (start + REACH) / row;
  g_autoptr (GoclRect) rect = gocl_rect_new (5, 3, 1);
  g_autoptr (GError) error = NULL;

  gocl_rect_set_source (rect, 7, first_row + 4, 0, row, 0);
  gocl_rect_set_target (rect, 1, first_row - 1, 0, row, 0);
  assert_runs (gocl_queue_copy_buffer_rect (test_queue (), buffer, buffer, rect, NULL, 0, &error));
  for (gsize y = 0; y < 3; y++)
    memcpy (model + REACH - row + y * row + 1, model + REACH + (4 + y) * row + 7, 5);
}

static void
map (GoclBuffer *buffer, gsize start, guint8 *model)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) mapping = NULL;

  assert_ok (mapping = gocl_buffer_map_sync (buffer, GOCL_MAP_FLAGS_READ | GOCL_MAP_FLAGS_WRITE,
                                             start, 2 * REACH, NULL, &error));
  ((guint8 *) g_bytes_get_data (mapping, NULL))[REACH]++;
  model[REACH]++;
  assert_ok (gocl_buffer_unmap_sync (buffer, mapping, NULL, &error));
}

static void
use_a_part (GoclBuffer *buffer, gsize start, guint8 *model)
{
  g_autoptr (GoclBuffer) part = gocl_buffer_create_sub_buffer (buffer, 0, start, 2 * REACH, NULL);
  g_autoptr (GoclBuffer) half = gocl_buffer_create_sub_buffer (part, 0, REACH, -1, NULL);

  fill (part, 0, model);
  g_object_unref (test_step (NULL, half, 0, 0, NULL));
  memset (model + REACH, 0, sizeof (gint32));
}

static void
assert_holds (GoclBuffer *buffer, gsize start, const guint8 *model)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) found = NULL;

  assert_ok (found = gocl_buffer_read_sync (buffer, start, 2 * REACH, NULL, &error));
  g_assert_cmpmem (g_bytes_get_data (found, NULL), 2 * REACH, model, 2 * REACH);
}

static void
test_at_each_edge (gconstpointer action)
{
  static const guint8 zeros[2 * REACH];
  g_autoptr (GoclBuffer) buffer = NULL;
  g_autoptr (GError) error = NULL;

  if (!g_test_thorough () || sizeof (gsize) < 8)
    {
      g_test_skip ("It needs 5 GiB of memory, and runs with -m thorough");
      return;
    }
  buffer = gocl_buffer_new (test_context (), 0, (gsize) (4 * GIB + REACH + 1), &error);
  if (g_error_matches (error, GOCL_ERROR, GOCL_ERROR_TOO_LARGE))
    {
      g_test_skip (error->message);
      return;
    }

  for (guint64 edge = GIB; edge <= 4 * GIB; edge *= 2)
    {
      g_autoptr (GBytes) noise = test_random_bytes (2 * REACH);
      g_autofree guint8 *model = g_memdup2 (g_bytes_get_data (noise, NULL), 2 * REACH);
      gsize start = (gsize) edge - REACH;

      assert_holds (buffer, start, zeros);
      assert_runs (gocl_queue_write_buffer (test_queue (), buffer, start, noise, NULL, 0, &error));
      ((Action) action) (buffer, start, model);
      assert_holds (buffer, start, model);
    }
  assert_holds (buffer, 0, zeros);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_data_func ("/far/fills-are-right", fill, test_at_each_edge);
  g_test_add_data_func ("/far/copies-are-right", copy, test_at_each_edge);
  g_test_add_data_func ("/far/mappings-are-right", map, test_at_each_edge);
  g_test_add_data_func ("/far/parts-are-right", use_a_part, test_at_each_edge);
  g_test_add_data_func ("/far/rectangles-are-right", copy_rectangle, test_at_each_edge);
  return g_test_run ();
}
