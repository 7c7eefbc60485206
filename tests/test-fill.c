/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The ways in which a fill reaches the driver. */

#define _GNU_SOURCE

#include "gocl/api/memory/gocl-buffer-private.h"
#include "gocl/memory/gocl-fill.h"
#include "gocl/util/gocl-limits.h"
#include "gocl/util/gocl-memory-pressure.h"
#include "support/memory.h"

#include <dlfcn.h>

typedef cl_int (*Way) (const GoclFill *fill, cl_command_queue queue, cl_event *event);

typedef struct
{
  Way way;
  GoclFill fill;
} Job;

static gsize filled_bytes, narrow_bytes;
static gboolean is_short_of_memory;

cl_int CL_API_CALL
clEnqueueFillBuffer (cl_command_queue command_queue,
                     cl_mem buffer,
                     const void *pattern,
                     size_t pattern_size,
                     size_t offset,
                     size_t size,
                     cl_uint num_events_in_wait_list,
                     const cl_event *event_wait_list,
                     cl_event *event)
{
  __typeof__ (clEnqueueFillBuffer) *next = dlsym (RTLD_NEXT, "clEnqueueFillBuffer");

  if (is_short_of_memory)
    return CL_MEM_OBJECT_ALLOCATION_FAILURE;
  filled_bytes += size;
  narrow_bytes += pattern_size < 16 ? size : 0;
  return next (command_queue, buffer, pattern, pattern_size, offset, size, num_events_in_wait_list,
               event_wait_list, event);
}

static gboolean
enqueue (cl_command_queue queue,
         const cl_mem *reads G_GNUC_UNUSED,
         const cl_mem *writes G_GNUC_UNUSED,
         cl_event *event,
         gpointer data,
         GError **error G_GNUC_UNUSED)
{
  Job *job = data;

  filled_bytes = narrow_bytes = 0;
  g_assert_cmpint (job->way (&job->fill, queue, event), ==, CL_SUCCESS);
  g_assert_nonnull (*event);
  return TRUE;
}

/* Fills that range of a buffer of noise, and checks all of the buffer. */
static void
check_fill (Way way, gsize width, gsize offset, gsize size)
{
  const gsize total = offset + size + 256;
  g_autoptr (GBytes) noise = test_random_bytes (total), pattern = test_random_bytes (width);
  g_autofree guint8 *model = g_memdup2 (g_bytes_get_data (noise, NULL), total);
  g_autoptr (GoclBuffer) buffer = gocl_buffer_new_from_bytes (test_context (), 0, noise, NULL);
  g_autoptr (GError) error = NULL;
  Job job = { way,
              { .buffer = gocl_buffer_get_memory (buffer, NULL),
                .offset = offset,
                .size = size,
                .pattern = g_bytes_get_data (pattern, NULL),
                .pattern_size = width } };

  assert_runs (gocl_queue_enqueue_raw (test_queue (), "fill", NULL, 0, &buffer, 1, enqueue, &job,
                                       NULL, NULL, 0, &error));
  for (gsize at = 0; at < size; at += width)
    memcpy (model + offset + at, job.fill.pattern, width);
  assert_content (buffer, model, total);
}

static void
test_range_is_filled_and_nothing_else (gconstpointer way)
{
  for (guint i = 0; i < 64; i++)
    {
      gsize width = (gsize) 1 << i % 8;

      check_fill ((Way) way, width, width * g_test_rand_int_range (0, 40),
                  width * g_test_rand_int_range (1, 300));
    }
}

static void
test_only_the_tail_of_a_large_odd_size_is_narrow (void)
{
  check_fill (gocl_fill_enqueue, 1, 0, GOCL_MIB + 3);
  g_assert_cmpuint (narrow_bytes, ==, 3);
}

static gboolean
end_shortage (void)
{
  is_short_of_memory = FALSE;
  return TRUE;
}

static void
test_pieces_have_times_even_at_the_second_try (void)
{
  g_autoptr (GoclQueue) queue = gocl_queue_new (test_device (), GOCL_QUEUE_FLAGS_PROFILING, NULL);
  g_autoptr (GoclBuffer) buffer = test_new_ints (GOCL_MIB, 0);
  g_autoptr (GBytes) pattern = g_bytes_new_static ("\1", 1);
  g_autoptr (GError) error = NULL;

  if (test_skip_on ("rusticl", "rusticl has no clock"))
    return;
  g_assert_cmpint (test_read_int (buffer), ==, 0);
  gocl_memory_pressure_add_handler (end_shortage);

  for (guint round = 0; round < 2; round++)
    {
      g_autoptr (GoclEvent) event = NULL;
      guint64 started, ended;

      is_short_of_memory = round == 1;
      assert_ok (event = gocl_queue_fill_buffer (queue, buffer, 0, GOCL_MIB + 3, pattern, NULL, 0,
                                                 &error));
      assert_ok (gocl_event_wait_sync (event, NULL, &error));
      assert_ok (gocl_event_get_times (event, NULL, NULL, &started, &ended, &error));
      g_assert_cmpuint (started, <, ended);
      g_assert_cmphex (test_read_int (buffer), ==, 0x01010101);
    }
}

/* The buffer poses as a part that begins just below 2 GiB. */
static cl_int
fill_far (const GoclFill *fill, cl_command_queue queue, cl_event *event)
{
  GoclMemory part = { .context = fill->buffer->context,
                      .handle = fill->buffer->handle,
                      .origin = 2047 * GOCL_MIB };
  GoclFill far = *fill;

  far.buffer = &part;
  return gocl_fill_enqueue (&far, queue, event);
}

static void
test_nvidia_is_given_no_fill_that_reaches_2_gib (void)
{
  check_fill (fill_far, 1, GOCL_MIB - 1, 1);
  g_assert_cmpuint (filled_bytes, ==, 0);
}

int
main (int argc, char **argv)
{
  g_setenv ("GOCL_QUIRKS", "fill-reach-1gib", TRUE);
  g_test_init (&argc, &argv, NULL);

  g_test_add_data_func ("/fill/range-is-filled-and-nothing-else/by-fills", gocl_fill_enqueue,
                        test_range_is_filled_and_nothing_else);
  g_test_add_data_func ("/fill/range-is-filled-and-nothing-else/by-copies",
                        gocl_fill_enqueue_copies, test_range_is_filled_and_nothing_else);
  g_test_add_func ("/fill/only-the-tail-of-a-large-odd-size-is-narrow",
                   test_only_the_tail_of_a_large_odd_size_is_narrow);
  g_test_add_func ("/fill/pieces-have-times-even-at-the-second-try",
                   test_pieces_have_times_even_at_the_second_try);
  g_test_add_func ("/fill/nvidia-is-given-no-fill-that-reaches-2-gib",
                   test_nvidia_is_given_no_fill_that_reaches_2_gib);
  return g_test_run ();
}
