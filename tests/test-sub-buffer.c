/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gocl/engine/gocl-lock.h"
#include "gocl/gocl-buffer-private.h"
#include "support/memory.h"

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

static gint
count_segments (GoclBuffer *whole)
{
  gint n;

  gocl_lock ();
  n = g_tree_nnodes (gocl_buffer_get_memory (whole, NULL)->segments);
  gocl_unlock ();
  return n;
}

static void
test_segments_are_joined_when_their_parts_are_gone (void)
{
  g_autoptr (GoclBuffer) whole = new_whole (100), kept = cut (whole, 10, 10);

  for (gsize i = 0; i < 100; i++)
    {
      g_autoptr (GoclBuffer) part = cut (whole, i, 1);

      g_assert_cmpint (test_read_int (part), ==, 0);
    }
  wait_until (count_segments (whole) == 3);
  g_clear_object (&kept);
  wait_until (count_segments (whole) == 1);
}

static void
test_failure_spoils_only_its_part_even_once_that_is_gone (void)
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
  g_test_add_func ("/sub-buffer/failure-spoils-only-its-part-even-once-that-is-gone",
                   test_failure_spoils_only_its_part_even_once_that_is_gone);
  g_test_add_func ("/sub-buffer/mapped-part-leaves-the-others-free",
                   test_mapped_part_leaves_the_others_free);
  g_test_add_func ("/sub-buffer/part-outlives-its-closed-parent",
                   test_part_outlives_its_closed_parent);
  g_test_add_func ("/sub-buffer/mistakes-are-errors", test_mistakes_are_errors);
  g_test_add_func ("/sub-buffer/segments-are-joined-when-their-parts-are-gone",
                   test_segments_are_joined_when_their_parts_are_gone);
  return g_test_run ();
}
