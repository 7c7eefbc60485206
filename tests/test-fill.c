/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* How a fill is cut into pieces. The driver's call is replaced, so sizes cost no memory. */

#include "gocl/engine/gocl-cl.h"

#define GIB ((guint64) 1 << 30)

static const guint8 pattern[GOCL_MAX_PATTERN_SIZE] = "not the same byte twice in a row";
static gsize pattern_size, reached, narrow_bytes;
static gboolean has_ended;

cl_int CL_API_CALL
clEnqueueFillBuffer (cl_command_queue command_queue G_GNUC_UNUSED,
                     cl_mem buffer G_GNUC_UNUSED,
                     const void *piece_pattern,
                     size_t width,
                     size_t offset,
                     size_t size,
                     cl_uint num_events_in_wait_list G_GNUC_UNUSED,
                     const cl_event *event_wait_list G_GNUC_UNUSED,
                     cl_event *event)
{
  g_assert_false (has_ended);
  g_assert_cmpuint (offset, ==, reached);
  g_assert_cmpuint (size, >, 0);
  g_assert_cmpuint (size, <, 2 * GIB);
  g_assert_cmpuint ((offset | size) % width, ==, 0);
  g_assert_cmpuint (width % pattern_size, ==, 0);
  for (gsize at = 0; at < width; at += pattern_size)
    g_assert_cmpmem ((const guint8 *) piece_pattern + at, pattern_size, pattern, pattern_size);

  reached += size;
  narrow_bytes += width < 16 ? size : 0;
  has_ended = event != NULL;
  return CL_SUCCESS;
}

static void
fill (gsize width, gsize offset, gsize size)
{
  cl_event event;

  pattern_size = width;
  reached = offset;
  narrow_bytes = 0;
  has_ended = FALSE;
  g_assert_cmpint (gocl_cl_fill (NULL, NULL, pattern, width, offset, size, &event), ==, CL_SUCCESS);
  g_assert_cmpuint (reached, ==, offset + size);
  g_assert_true (has_ended);
}

static void
test_pieces_cover_the_range_and_stay_below_2_gib (void)
{
  for (guint i = 0; i < 1000; i++)
    {
      gsize width = (gsize) 1 << i % 8;

      fill (width, width * g_test_rand_int_range (0, 40),
            g_test_rand_int_range (0, sizeof (gsize) > 4 ? 9 : 3) * GIB +
                width * g_test_rand_int_range (1, 40));
    }
}

static void
test_only_the_tail_of_an_odd_size_is_narrow (void)
{
  fill (1, 0, 2 * GIB + 3);
  g_assert_cmpuint (narrow_bytes, ==, 3);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/fill/pieces-cover-the-range-and-stay-below-2-gib",
                   test_pieces_cover_the_range_and_stay_below_2_gib);
  g_test_add_func ("/fill/only-the-tail-of-an-odd-size-is-narrow",
                   test_only_the_tail_of_an_odd_size_is_narrow);
  return g_test_run ();
}
