/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "support/support.h"

static const gchar *const source =
    "kernel void copy (global int *to, global const int *from) { *to = *from; }";

static GoclEvent *
copy (GoclQueue *queue, GoclBuffer *to, GoclBuffer *from, GoclEvent *wait)
{
  g_autoptr (GoclKernel) kernel = test_kernel (source, "copy");
  g_autoptr (GError) error = NULL;
  GoclEvent *event;

  assert_ok (gocl_kernel_set_argument_buffer (kernel, 0, to, &error));
  assert_ok (gocl_kernel_set_argument_buffer (kernel, 1, from, &error));
  assert_ok (event = gocl_queue_launch (queue, kernel, test_one (), &wait, wait != NULL, &error));
  return event;
}

static void
test_writes_take_effect_as_issued_across_queues (void)
{
  GoclQueue *queues[] = { test_new_queue (), test_new_queue (), test_new_queue () };
  g_autoptr (GoclBuffer) x = test_new_ints (1, 1);
  guint32 expected = 1;

  for (gint32 i = 0; i < 3000; i++)
    {
      g_object_unref (test_step (queues[g_test_rand_int_range (0, 3)], x, 3, i, NULL));
      expected = expected * 3 + (guint32) i;
    }
  for (gsize i = 0; i < G_N_ELEMENTS (queues); i++)
    g_object_unref (queues[i]);
  g_assert_cmpuint ((guint32) test_read_int (x), ==, expected);
}

static void
test_write_waits_for_a_held_reader_but_readers_do_not (void)
{
  g_autoptr (GoclQueue) other = test_new_queue ();
  g_autoptr (GoclBuffer) x = test_new_ints (1, 5);
  g_autoptr (GoclBuffer) seen = test_new_ints (1, 0);
  g_autoptr (GoclUserEvent) gate = gocl_user_event_new ();
  g_autoptr (GoclEvent) reader = copy (test_queue (), seen, x, gocl_user_event_get_event (gate));
  g_autoptr (GoclEvent) writer = NULL;

  g_assert_cmpint (test_read_int (x), ==, 5);
  writer = test_step (other, x, 0, 6, NULL);
  test_drain (other);
  g_assert_cmpint (gocl_event_get_status (writer), ==, GOCL_EVENT_STATUS_PENDING);

  gocl_user_event_complete (gate, NULL);
  g_assert_cmpint (test_read_int (x), ==, 6);
  g_assert_cmpint (test_read_int (seen), ==, 5);
}

static void
test_held_command_blocks_no_other (void)
{
  g_autoptr (GoclBuffer) x = test_new_ints (1, 0);
  g_autoptr (GoclBuffer) y = test_new_ints (1, 0);
  g_autoptr (GoclUserEvent) gate = gocl_user_event_new ();
  g_autoptr (GoclEvent) held = test_step (NULL, x, 1, 1, gocl_user_event_get_event (gate));
  g_autoptr (GoclEvent) free = test_step (NULL, y, 1, 2, NULL);

  g_assert_cmpint (test_read_int (y), ==, 2);
  g_assert_cmpint (gocl_event_get_status (held), ==, GOCL_EVENT_STATUS_PENDING);
  gocl_user_event_complete (gate, NULL);
  g_assert_cmpint (test_read_int (x), ==, 1);
}

static void
test_wait_list_orders_across_queues_and_contexts (void)
{
  g_autoptr (GoclContext) foreign = gocl_context_new_sync (GOCL_DEVICE_TYPE_DEFAULT, NULL, NULL);
  g_autoptr (GoclDevice) device = gocl_context_get_device_by_index (foreign, 0, NULL);
  g_autoptr (GoclQueue) queue = gocl_device_get_default_queue (device);
  g_autoptr (GoclBuffer) alien = gocl_buffer_new (foreign, 0, 4, NULL);
  g_autoptr (GoclBuffer) x = test_new_ints (1, 0);
  g_autoptr (GoclKernel) kernel = test_step_kernel (x, 1, 1);
  g_autoptr (GoclEvent) first = NULL, second = NULL;
  g_autoptr (GError) error = NULL;
  cl_event plug;

  assert_fails (gocl_queue_launch (queue, kernel, test_one (), NULL, 0, &error), INVALID_ARGUMENT,
                "another context");
  assert_fails (gocl_queue_read_buffer (queue, x, 0, -1, NULL, 0, &error), INVALID_ARGUMENT,
                "another context");

  g_assert_cmpint (test_read_int (x), ==, 0);
  plug = test_plug (test_queue ());
  if (plug == NULL)
    return;
  first = gocl_queue_launch (test_queue (), kernel, test_one (), NULL, 0, NULL);
  second = gocl_queue_read_buffer (queue, alien, 0, -1, &first, 1, NULL);
  test_await_submission (test_queue ());
  test_drain (queue);
  g_assert_cmpint (gocl_event_get_status (second), ==, GOCL_EVENT_STATUS_PENDING);

  test_unplug (plug);
  assert_ok (gocl_event_wait_sync (second, NULL, &error));
  g_assert_cmpint (gocl_event_get_status (first), ==, GOCL_EVENT_STATUS_COMPLETE);
}

static void
test_random_copies_match_a_sequential_model (void)
{
  GoclQueue *queues[] = { test_new_queue (), test_new_queue () };
  g_autoptr (GPtrArray) gates = g_ptr_array_new_with_free_func (g_object_unref);
  GoclBuffer *buffers[5];
  gint32 model[G_N_ELEMENTS (buffers)] = { 0 };

  for (gsize i = 0; i < G_N_ELEMENTS (buffers); i++)
    buffers[i] = gocl_buffer_new (test_context (), 0, 4, NULL);

  for (gint32 i = 0; i < 2000; i++)
    {
      gint to = g_test_rand_int_range (0, 5), from = g_test_rand_int_range (0, 5);
      GoclQueue *queue = queues[g_test_rand_bit ()];
      GoclEvent *wait = NULL;

      if (g_test_rand_int_range (0, 20) == 0)
        {
          g_ptr_array_add (gates, gocl_user_event_new ());
          wait = gocl_user_event_get_event (gates->pdata[gates->len - 1]);
        }
      g_object_unref (to == from ? test_step (queue, buffers[to], 1, i, wait)
                                 : copy (queue, buffers[to], buffers[from], wait));
      model[to] = to == from ? model[to] + i : model[from];
    }
  for (guint i = gates->len; i > 0; i--)
    gocl_user_event_complete (gates->pdata[i - 1], NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (buffers); i++)
    {
      g_assert_cmpint (test_read_int (buffers[i]), ==, model[i]);
      g_object_unref (buffers[i]);
    }
  g_object_unref (queues[0]);
  g_object_unref (queues[1]);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/order/writes-take-effect-as-issued-across-queues",
                   test_writes_take_effect_as_issued_across_queues);
  g_test_add_func ("/order/write-waits-for-a-held-reader-but-readers-do-not",
                   test_write_waits_for_a_held_reader_but_readers_do_not);
  g_test_add_func ("/order/held-command-blocks-no-other", test_held_command_blocks_no_other);
  g_test_add_func ("/order/wait-list-orders-across-queues-and-contexts",
                   test_wait_list_orders_across_queues_and_contexts);
  g_test_add_func ("/order/random-copies-match-a-sequential-model",
                   test_random_copies_match_a_sequential_model);
  return g_test_run ();
}
