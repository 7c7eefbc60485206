/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Memory and time grow no faster than the work does. */

#include "support/caps.h"
#include "support/support.h"

#include <malloc.h>

/* A multiple of every device's alignment for sub-buffers. */
#define STRIDE ((gsize) 512)

static gsize
measure_heap (void)
{
  struct mallinfo2 info = mallinfo2 ();

  return info.uordblks + info.hblkhd;
}

static void
issue_without_callbacks (GoclKernel *kernel, GoclBuffer *x, GCancellable *cancellable)
{
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < 100; i++)
    {
      gocl_kernel_run (kernel, NULL, test_one (), cancellable, NULL, NULL);
      gocl_buffer_read (x, 0, -1, cancellable, NULL, NULL);
      gocl_queue_finish (test_queue (), cancellable, NULL, NULL);
    }
  assert_ok (gocl_queue_finish_sync (test_queue (), NULL, &error));
}

/* No main loop runs here. A task that waited for one would take about 600 bytes. */
static void
test_calls_without_a_callback_leave_nothing (gconstpointer has_cancellable)
{
  const guint n_rounds = 20;
  g_autoptr (GCancellable) cancellable = has_cancellable != NULL ? g_cancellable_new () : NULL;
  g_autoptr (GoclBuffer) x = test_new_ints (1, 0);
  g_autoptr (GoclKernel) kernel = test_step_kernel (x, 1, 1);
  gsize before;

  if (test_skip_with_asan ())
    return;
  issue_without_callbacks (kernel, x, cancellable);
  before = measure_heap ();
  for (guint i = 0; i < n_rounds; i++)
    issue_without_callbacks (kernel, x, cancellable);
  g_assert_cmpuint (measure_heap (), <, before + n_rounds * 300 * 60);
  g_assert_cmpint (test_read_int (x), ==, (n_rounds + 1) * 100);
}

static void
test_call_without_a_callback_can_be_cancelled (void)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GoclUserEvent) start = gocl_user_event_new ();
  g_autoptr (GoclBuffer) x = test_new_ints (1, 0);
  g_autoptr (GoclEvent) first = test_step (NULL, x, 1, 1, gocl_user_event_get_event (start));
  g_autoptr (GoclKernel) kernel = test_step_kernel (x, 1, 10);

  gocl_kernel_run (kernel, NULL, test_one (), cancellable, NULL, NULL);
  g_cancellable_cancel (cancellable);
  gocl_kernel_run (kernel, NULL, test_one (), cancellable, NULL, NULL);
  gocl_user_event_complete (start, NULL);
  g_assert_cmpint (test_read_int (x), ==, 1);
}

static GPtrArray *
cut (GoclBuffer *parent, guint n)
{
  GPtrArray *parts = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < n; i++)
    g_ptr_array_add (parts, gocl_buffer_create_sub_buffer (parent, 0, i * STRIDE, STRIDE, NULL));
  return parts;
}

/* A look at each sub-buffer for each read would break the cap on time many times over. */
static void
test_idle_sub_buffers_cost_their_parent_nothing (void)
{
  const guint n = 100000;
  g_autoptr (GoclBuffer) parent = test_new_ints (n * STRIDE / sizeof (gint32), 3);
  g_autoptr (GPtrArray) parts = cut (parent, n);
  g_autoptr (GError) error = NULL;

  test_set_caps (256 * MIB);
  for (guint i = 0; i < 10000; i++)
    {
      g_autoptr (GBytes) bytes = NULL;

      assert_ok (bytes = gocl_buffer_read_sync (parent, i * STRIDE, sizeof (gint32), NULL, &error));
      g_assert_cmpint (*(const gint32 *) g_bytes_get_data (bytes, NULL), ==, 3);
    }
  test_lift_caps ();
}

/* All commands are pending at once. If each were ordered against all earlier ones, the edges alone
 * would take 16 KB for each sub-buffer. */
static void
test_pending_commands_on_sub_buffers_and_their_parent (void)
{
  const guint n = 1000;
  g_autoptr (GoclBuffer) parent = test_new_ints ((n + 1) * STRIDE / sizeof (gint32), 0);
  g_autoptr (GPtrArray) parts = cut (parent, n);
  g_autoptr (GPtrArray) reads = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GoclUserEvent) start = gocl_user_event_new ();
  g_autoptr (GoclQueue) other = test_new_queue ();
  g_autoptr (GError) error = NULL;
  gsize before;

  g_object_unref (test_step (NULL, parent, 1, 0, gocl_user_event_get_event (start)));
  before = measure_heap ();
  for (guint i = 0; i < n; i++)
    {
      g_object_unref (test_step (NULL, parts->pdata[i], 1, 1, NULL));
      g_ptr_array_add (reads, gocl_queue_read_buffer (other, parent, i * STRIDE,
                                                      STRIDE + sizeof (gint32), NULL, 0, NULL));
    }
  g_assert_cmpuint (measure_heap (), <, before + n * 6000);

  /* Each read sees the launch before it, and not the one after it. */
  gocl_user_event_complete (start, NULL);
  for (guint i = 0; i < n; i++)
    {
      g_autoptr (GBytes) bytes = NULL;
      const gint32 *ints;

      assert_ok (gocl_event_wait_sync (reads->pdata[i], NULL, &error));
      assert_ok (bytes = gocl_event_get_bytes (reads->pdata[i], &error));
      ints = g_bytes_get_data (bytes, NULL);
      g_assert_cmpint (ints[0], ==, 1);
      g_assert_cmpint (ints[STRIDE / sizeof (gint32)], ==, 0);
    }
}

int
main (int argc, char **argv)
{
  g_setenv ("GOCL_CACHE", "0", TRUE);
  g_test_init (&argc, &argv, NULL);

  g_test_add_data_func ("/growth/calls-without-a-callback-leave-nothing", NULL,
                        test_calls_without_a_callback_leave_nothing);
  g_test_add_data_func ("/growth/nor-do-they-with-a-cancellable", "",
                        test_calls_without_a_callback_leave_nothing);
  g_test_add_func ("/growth/call-without-a-callback-can-be-cancelled",
                   test_call_without_a_callback_can_be_cancelled);
  g_test_add_func ("/growth/pending-commands-on-sub-buffers-and-their-parent",
                   test_pending_commands_on_sub_buffers_and_their_parent);
  g_test_add_func ("/growth/idle-sub-buffers-cost-their-parent-nothing",
                   test_idle_sub_buffers_cost_their_parent_nothing);
  return g_test_run ();
}
