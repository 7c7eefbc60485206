/* SPDX-License-Identifier: LGPL-2.1-or-later */

#define _GNU_SOURCE

#include "gocl/api/memory/gocl-buffer-private.h"
#include "gocl/engine/gocl-hazards.h"
#include "gocl/util/gocl-lock.h"
#include "support/memory.h"

#include <dlfcn.h>

static GoclBuffer *
cut (GoclBuffer *whole, gsize first, gsize n)
{
  GoclBuffer *part;
  g_autoptr (GError) error = NULL;

  assert_ok (part = gocl_buffer_create_sub_buffer (whole, 0, first * get_alignment (),
                                                   n * get_alignment (), &error));
  return part;
}

/* Zeros, of @n times the alignment. */
static GoclBuffer *
new_whole (gsize n)
{
  return gocl_buffer_new (test_context (), 0, n * get_alignment (), NULL);
}

static gint32
read_unit (GoclBuffer *whole, gsize unit)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) bytes =
      gocl_buffer_read_sync (whole, unit * get_alignment (), 4, NULL, &error);

  g_assert_no_error (error);
  return *(const gint32 *) g_bytes_get_data (bytes, NULL);
}

static void
test_held_part_holds_only_what_overlaps_it (void)
{
  g_autoptr (GoclBuffer) whole = new_whole (4), left = cut (whole, 0, 2), right = cut (whole, 2, 2);
  g_autoptr (GoclUserEvent) gate = gocl_user_event_new ();
  g_autoptr (GoclEvent) held = test_step (NULL, left, 1, 1, gocl_user_event_get_event (gate));
  g_autoptr (GoclBuffer) late = cut (left, 1, 1);
  g_autoptr (GoclEvent) behind = test_step (NULL, late, 1, 5, NULL);

  g_object_unref (test_step (NULL, right, 1, 2, NULL));
  g_assert_cmpint (test_read_int (right), ==, 2);
  assert_status (behind, PENDING);

  gocl_user_event_complete (gate, NULL);
  g_assert_cmpint (read_unit (whole, 0), ==, 1);
  g_assert_cmpint (read_unit (whole, 1), ==, 5);
  g_assert_cmpint (read_unit (whole, 2), ==, 2);
}

static gboolean
meet (cl_command_queue queue G_GNUC_UNUSED,
      const cl_mem *reads G_GNUC_UNUSED,
      const cl_mem *writes G_GNUC_UNUSED,
      cl_event *event G_GNUC_UNUSED,
      gpointer n_arrived,
      GError **error G_GNUC_UNUSED)
{
  g_atomic_int_inc ((gint *) n_arrived);
  wait_until (g_atomic_int_get ((gint *) n_arrived) == 2);
  return TRUE;
}

/* Neither command ends until the other has begun. */
static void
test_disjoint_parts_are_written_at_the_same_time (void)
{
  g_autoptr (GoclBuffer) whole = new_whole (2), left = cut (whole, 0, 1), right = cut (whole, 1, 1);
  g_autoptr (GoclQueue) other = test_new_queue ();
  gint n_arrived = 0;
  g_autoptr (GError) error = NULL;
  g_autoptr (GoclEvent) first = gocl_queue_enqueue_raw (other, "left", NULL, 0, &left, 1, meet,
                                                        &n_arrived, NULL, NULL, 0, NULL);

  assert_runs (gocl_queue_enqueue_raw (test_queue (), "right", NULL, 0, &right, 1, meet, &n_arrived,
                                       NULL, NULL, 0, &error));
  assert_ok (gocl_event_wait_sync (first, NULL, &error));
}

/* Parts come and go while commands are held, so their segments are split and joined under them. */
static void
test_random_parts_match_a_sequential_model (void)
{
  enum
  {
    UNITS = 8
  };
  static const gsize totals[] = { UNITS, 4096 };
  GoclQueue *queues[] = { test_new_queue (), test_new_queue () };

  for (gsize round = 0; round < G_N_ELEMENTS (totals); round++)
    {
      g_autoptr (GoclBuffer) whole = new_whole (totals[round]);
      g_autoptr (GoclUserEvent) gate = gocl_user_event_new ();
      guint32 model[UNITS] = { 0 };

      for (gint32 i = 0; i < 600; i++)
        {
          gint first = g_test_rand_int_range (0, UNITS),
               n = g_test_rand_int_range (1, UNITS - first + 1);
          g_autoptr (GoclBuffer) part =
              first == 0 && g_test_rand_bit () ? g_object_ref (whole) : cut (whole, first, n);
          GoclQueue *queue = queues[g_test_rand_bit ()];
          g_autoptr (GBytes) pattern = g_bytes_new (&i, sizeof i);

          if (i % 20 == 0)
            {
              gocl_user_event_complete (gate, NULL);
              g_object_unref (gate);
              gate = gocl_user_event_new ();
            }
          if (i % 7 == 0)
            g_object_unref (gocl_queue_fill_buffer (queue, part, 0, n * get_alignment (), pattern,
                                                    NULL, 0, NULL));
          else
            g_object_unref (test_step (queue, part, 3, i,
                                       i % 5 == 0 ? gocl_user_event_get_event (gate) : NULL));
          for (gint k = first; k < first + (i % 7 == 0 ? n : 1); k++)
            model[k] = (i % 7 == 0 ? 0 : model[k] * 3) + (guint32) i;
          if (i % 10 == 0)
            g_usleep (1000);
        }

      gocl_user_event_complete (gate, NULL);
      for (gsize k = 0; k < UNITS; k++)
        g_assert_cmpuint ((guint32) read_unit (whole, k), ==, model[k]);
    }
  g_object_unref (queues[0]);
  g_object_unref (queues[1]);
}

static guint
count_segments (GoclBuffer *whole)
{
  guint n;

  gocl_lock ();
  n = gocl_hazards_count_segments_locked (gocl_buffer_get_memory (whole, NULL)->hazards);
  gocl_unlock ();
  return n;
}

/* An access to the whole looks at the segments, so idle parts must have none. */
static void
test_only_pending_commands_divide_a_buffer (void)
{
  g_autoptr (GoclBuffer) whole = new_whole (100), busy = cut (whole, 10, 10);
  g_autoptr (GPtrArray) parts = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GoclUserEvent) start = gocl_user_event_new ();

  for (gsize i = 0; i < 100; i++)
    {
      g_ptr_array_add (parts, cut (whole, i, 1));
      g_assert_cmpint (test_read_int (parts->pdata[i]), ==, 0);
    }
  g_object_unref (test_step (NULL, busy, 1, 1, gocl_user_event_get_event (start)));
  g_assert_cmpuint (count_segments (whole), ==, 3);
  gocl_user_event_complete (start, NULL);
  g_assert_cmpint (test_read_int (busy), ==, 1);
  g_assert_cmpuint (count_segments (whole), ==, 1);
}

static void
test_failure_affects_only_its_part_even_once_that_is_gone (void)
{
  g_autoptr (GoclBuffer) whole = new_whole (2), right = NULL;
  GoclBuffer *left = cut (whole, 0, 1);
  GoclUserEvent *gate = gocl_user_event_new ();
  g_autoptr (GError) error = NULL;

  g_object_unref (test_step (NULL, left, 1, 1, gocl_user_event_get_event (gate)));
  g_object_unref (gate);
  g_object_unref (left);
  assert_ok (gocl_queue_finish_sync (test_queue (), NULL, &error));
  g_usleep (20000);

  right = cut (whole, 1, 1);
  g_assert_cmpint (test_read_int (right), ==, 0);
  assert_fails (gocl_buffer_read_sync (whole, 0, -1, NULL, &error), DEPENDENCY, "failed");
  g_assert_cmpint (test_read_int (whole), ==, 0);
}

static void
test_mapped_part_leaves_the_others_free (void)
{
  g_autoptr (GoclBuffer) whole = new_whole (1024), left = cut (whole, 0, 1),
                         right = cut (whole, 1, 1);
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) bytes =
      gocl_buffer_map_sync (right, GOCL_MAP_FLAGS_WRITE, 0, -1, NULL, &error);

  g_object_unref (test_step (NULL, left, 1, 2, NULL));
  g_assert_cmpint (test_read_int (left), ==, 2);
  assert_fails (gocl_buffer_read_sync (whole, 0, -1, NULL, &error), INVALID_ARGUMENT, "mapped");

  *(gint32 *) g_bytes_get_data (bytes, NULL) = 7;
  gocl_buffer_close (right);
  g_assert_cmpint (read_unit (whole, 1), ==, 7);
}

static void
test_part_outlives_its_closed_parent (void)
{
  GoclBuffer *whole = new_whole (2);
  g_autoptr (GoclBuffer) part = cut (whole, 1, 1);
  g_autoptr (GError) error = NULL;

  gocl_buffer_close (whole);
  assert_fails (gocl_buffer_create_sub_buffer (whole, 0, 0, 4, &error), INVALID_ARGUMENT, "closed");
  g_object_unref (whole);
  g_object_unref (test_step (NULL, part, 1, 2, NULL));
  g_assert_cmpint (test_read_int (part), ==, 2);
}

/* A part of @whole, which may have come back from another library. */
static GoclBuffer *
pick_part (GoclBuffer *whole, gsize origin, gsize size)
{
  g_autoptr (GoclBuffer) part = gocl_buffer_create_sub_buffer (whole, 0, origin, size, NULL);
  g_autoptr (GError) error = NULL;
  GoclBuffer *wrapped;

  if (g_test_rand_bit ())
    return g_steal_pointer (&part);
  assert_ok (wrapped = gocl_buffer_wrap_sync (test_context (),
                                              gocl_buffer_get_buffer_sync (part, NULL), &error));
  return wrapped;
}

typedef struct
{
  gsize origin[3];
  gsize row;
  gsize slice;
} Place;

/* For a box of at most 4 x 4 x 2, within 512 bytes. */
static Place
pick_place (void)
{
  gsize row = (gsize) g_test_rand_int_range (8, 16);

  return (Place){ { g_test_rand_int_range (0, 5), g_test_rand_bit (), g_test_rand_bit () },
                  row,
                  row * g_test_rand_int_range (5, 9) };
}

static gsize
locate (const Place *place, gsize y, gsize z)
{
  return place->origin[0] + (place->origin[1] + y) * place->row +
         (place->origin[2] + z) * place->slice;
}

static void
test_rectangles_are_copied_between_parts (void)
{
  const gsize step = MAX (get_alignment (), 512);
  g_autoptr (GBytes) noise = test_random_bytes (4 * step);
  g_autofree guint8 *model = g_memdup2 (g_bytes_get_data (noise, NULL), 4 * step);
  g_autoptr (GoclBuffer) first = gocl_buffer_new_from_bytes (test_context (), 0, noise, NULL);
  g_autoptr (GoclBuffer) second = gocl_buffer_new_from_bytes (test_context (), 0, noise, NULL);
  g_autoptr (GError) error = NULL;

  /* The last quarter is only written, and the others only read. */
  assert_content (first, model, 4 * step);
  assert_content (second, model, 4 * step);
  for (guint i = 0; i < 60; i++)
    {
      gsize origin = i % 3 * step, width = g_test_rand_int_range (1, 5),
            height = g_test_rand_int_range (1, 5), depth = g_test_rand_int_range (1, 3);
      g_autoptr (GoclBuffer) source = pick_part (i % 2 == 0 ? first : second, origin, step);
      g_autoptr (GoclBuffer) target = pick_part (first, 3 * step, step);
      g_autoptr (GoclRect) rect = gocl_rect_new (width, height, depth);
      Place from = pick_place (), to = pick_place ();

      gocl_rect_set_source (rect, from.origin[0], from.origin[1], from.origin[2], from.row,
                            from.slice);
      gocl_rect_set_target (rect, to.origin[0], to.origin[1], to.origin[2], to.row, to.slice);
      assert_runs (
          gocl_queue_copy_buffer_rect (test_queue (), source, target, rect, NULL, 0, &error));
      for (gsize z = 0; z < depth; z++)
        for (gsize y = 0; y < height; y++)
          memcpy (model + 3 * step + locate (&to, y, z), model + origin + locate (&from, y, z),
                  width);
      assert_content (first, model, 4 * step);
    }
}

static void
test_rectangle_is_copied_within_a_part (void)
{
  const gsize origin = get_alignment ();
  g_autoptr (GBytes) noise = test_random_bytes (origin + 64);
  g_autofree guint8 *model = g_memdup2 (g_bytes_get_data (noise, NULL), origin + 64);
  g_autoptr (GoclBuffer) whole = gocl_buffer_new_from_bytes (test_context (), 0, noise, NULL);
  g_autoptr (GoclBuffer) part = gocl_buffer_create_sub_buffer (whole, 0, origin, -1, NULL);
  g_autoptr (GoclRect) rect = gocl_rect_new (3, 4, 1);
  g_autoptr (GError) error = NULL;

  gocl_rect_set_source (rect, 0, 0, 0, 7, 0);
  gocl_rect_set_target (rect, 3, 1, 0, 7, 0);
  assert_runs (gocl_queue_copy_buffer_rect (test_queue (), part, part, rect, NULL, 0, &error));
  for (gsize y = 0; y < 4; y++)
    memcpy (model + origin + 7 * y + 10, model + origin + 7 * y, 3);
  assert_content (whole, model, origin + 64);
}

static void
test_wrapped_part_has_parts (void)
{
  const gsize step = get_alignment ();
  g_autoptr (GBytes) noise = test_random_bytes (4 * step);
  const guint8 *data = g_bytes_get_data (noise, NULL);
  g_autoptr (GoclBuffer) whole = gocl_buffer_new_from_bytes (test_context (), 0, noise, NULL);
  g_autoptr (GoclBuffer) part = gocl_buffer_create_sub_buffer (whole, 0, step, -1, NULL);
  g_autoptr (GoclBuffer) wrapped = NULL;
  g_autoptr (GoclBuffer) inner = NULL;
  g_autoptr (GError) error = NULL;

  assert_content (part, data + step, 3 * step);
  assert_ok (wrapped = gocl_buffer_wrap_sync (test_context (),
                                              gocl_buffer_get_buffer_sync (part, NULL), &error));
  assert_ok (inner = gocl_buffer_create_sub_buffer (wrapped, 0, step, 4, &error));
  assert_content (wrapped, data + step, 3 * step);
  assert_content (inner, data + 2 * step, 4);
}

#define N_WATCHED 5

/* Atomic. Each handle, until its last release, and which in turn that was. */
static cl_mem watched[N_WATCHED];
static gint turns[N_WATCHED], n_released;

/* NVIDIA calls destructor callbacks in any order, so they would not tell. */
cl_int CL_API_CALL
clReleaseMemObject (cl_mem memobj)
{
  __typeof__ (clReleaseMemObject) *next = dlsym (RTLD_NEXT, "clReleaseMemObject");
  cl_uint count = 0;

  clGetMemObjectInfo (memobj, CL_MEM_REFERENCE_COUNT, sizeof count, &count, NULL);
  for (gint i = 0; i < N_WATCHED; i++)
    if (count == 1 && g_atomic_pointer_compare_and_exchange (&watched[i], memobj, NULL))
      g_atomic_int_set (&turns[i], g_atomic_int_add (&n_released, 1) + 1);
  return next (memobj);
}

static GoclBuffer *
wrap_own_part (GoclBuffer *whole)
{
  cl_buffer_region region = { 0, 4 * get_alignment () };
  cl_mem own = clCreateSubBuffer (gocl_buffer_get_buffer_sync (whole, NULL), 0,
                                  CL_BUFFER_CREATE_TYPE_REGION, &region, NULL);
  GoclBuffer *wrapped = gocl_buffer_wrap_sync (test_context (), own, NULL);

  clReleaseMemObject (own);
  return wrapped;
}

/* The parts overlap, and are cut by Gocl, by another library, and from what that has cut. */
static void
test_handles_go_newest_first_where_the_driver_needs_it (void)
{
  if (!test_is_on ("NVIDIA") && !test_is_on ("Portable"))
    {
      g_test_skip ("Only NVIDIA and PoCL need that");
      return;
    }

  for (guint round = 0; round < 20; round++)
    {
      GoclBuffer *whole = new_whole (N_WATCHED),
                 *buffers[N_WATCHED + 1] = { wrap_own_part (whole) };

      g_atomic_int_set (&n_released, 0);
      for (gint i = 0; i < N_WATCHED; i++)
        {
          if (i > 0)
            buffers[i] = cut (i % 2 == 0 ? whole : buffers[0], 0, i);
          g_atomic_pointer_set (&watched[i], gocl_buffer_get_buffer_sync (buffers[i], NULL));
        }
      buffers[N_WATCHED] = whole;

      for (gint left = N_WATCHED + 1; left > 0; left--)
        {
          gint i = g_test_rand_int_range (0, left);

          g_object_unref (buffers[i]);
          buffers[i] = buffers[left - 1];
        }
      for (gint i = 0; i < N_WATCHED; i++)
        {
          wait_until (g_atomic_int_get (&turns[i]) != 0);
          g_assert_cmpint (g_atomic_int_exchange (&turns[i], 0), ==, N_WATCHED - i);
        }
    }
}

static void
test_wrapped_handles_do_not_pile_up (void)
{
  g_autoptr (GoclBuffer) whole = new_whole (4), part = cut (whole, 0, 1);
  g_autoptr (GoclBuffer) older = NULL;

  if (test_skip_on ("NVIDIA", "NVIDIA crashes if the older of two overlapping parts goes first"))
    return;
  g_assert_cmpint (test_read_int (part), ==, 0);
  older = wrap_own_part (whole);
  for (guint round = 0; round < 5; round++)
    {
      GoclBuffer *newer = wrap_own_part (whole);

      g_atomic_pointer_set (&watched[0], gocl_buffer_get_buffer_sync (older, NULL));
      g_object_unref (older);
      older = newer;
      wait_until (g_atomic_int_exchange (&turns[0], 0) != 0);
      g_assert_cmpint (test_read_int (older), ==, 0);
    }
}

static void
test_mistakes_are_errors (void)
{
  g_autoptr (GoclBuffer) whole = new_whole (3), left = cut (whole, 0, 2), right = cut (whole, 1, 2);
  g_autoptr (GoclBuffer) constant =
      gocl_buffer_new (test_context (), GOCL_BUFFER_FLAGS_READ_ONLY, 8, NULL);
  g_autoptr (GoclBuffer) heir = gocl_buffer_create_sub_buffer (constant, 0, 0, -1, NULL);
  g_autoptr (GError) error = NULL;

  g_assert_cmpint (gocl_buffer_get_flags (heir), ==, GOCL_BUFFER_FLAGS_READ_ONLY);
  assert_fails (gocl_buffer_create_sub_buffer (whole, 0, 1, 4, &error), INVALID_ARGUMENT,
                "alignment");
  assert_fails (gocl_buffer_create_sub_buffer (whole, 0, 0, 0, &error), INVALID_ARGUMENT, "empty");
  assert_fails (gocl_buffer_create_sub_buffer (left, 0, 0, 3 * get_alignment (), &error),
                INVALID_ARGUMENT, "outside");
  assert_fails (
      gocl_buffer_create_sub_buffer (constant, GOCL_BUFFER_FLAGS_READ_WRITE, 0, 4, &error),
      INVALID_ARGUMENT, "READ_ONLY");
  assert_fails (gocl_buffer_copy_to_sync (left, 0, right, 0, -1, NULL, &error), INVALID_ARGUMENT,
                "overlap");
  assert_ok (gocl_buffer_copy_to_sync (left, 0, right, 0, get_alignment (), NULL, &error));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/sub-buffer/held-part-holds-only-what-overlaps-it",
                   test_held_part_holds_only_what_overlaps_it);
  g_test_add_func ("/sub-buffer/disjoint-parts-are-written-at-the-same-time",
                   test_disjoint_parts_are_written_at_the_same_time);
  g_test_add_func ("/sub-buffer/random-parts-match-a-sequential-model",
                   test_random_parts_match_a_sequential_model);
  g_test_add_func ("/sub-buffer/failure-affects-only-its-part-even-once-that-is-gone",
                   test_failure_affects_only_its_part_even_once_that_is_gone);
  g_test_add_func ("/sub-buffer/mapped-part-leaves-the-others-free",
                   test_mapped_part_leaves_the_others_free);
  g_test_add_func ("/sub-buffer/part-outlives-its-closed-parent",
                   test_part_outlives_its_closed_parent);
  g_test_add_func ("/sub-buffer/rectangles-are-copied-between-parts",
                   test_rectangles_are_copied_between_parts);
  g_test_add_func ("/sub-buffer/rectangle-is-copied-within-a-part",
                   test_rectangle_is_copied_within_a_part);
  g_test_add_func ("/sub-buffer/wrapped-part-has-parts", test_wrapped_part_has_parts);
  g_test_add_func ("/sub-buffer/handles-go-newest-first-where-the-driver-needs-it",
                   test_handles_go_newest_first_where_the_driver_needs_it);
  g_test_add_func ("/sub-buffer/wrapped-handles-do-not-pile-up",
                   test_wrapped_handles_do_not_pile_up);
  g_test_add_func ("/sub-buffer/mistakes-are-errors", test_mistakes_are_errors);
  g_test_add_func ("/sub-buffer/only-pending-commands-divide-a-buffer",
                   test_only_pending_commands_divide_a_buffer);
  return g_test_run ();
}
