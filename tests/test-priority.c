/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What the driver holds, and the order in which commands reach it. A plug stands for a long command
 * that the device is running, so no test depends on how long anything takes. */

#include "support/support.h"

#include <string.h>

#define N_LAUNCHES 32

/* The names of the raw commands that have reached the driver, in that order. */
static GMutex log_mutex;
static GString *entries;

static gboolean
append_name (cl_command_queue queue G_GNUC_UNUSED,
             const cl_mem *reads G_GNUC_UNUSED,
             const cl_mem *writes G_GNUC_UNUSED,
             cl_event *event G_GNUC_UNUSED,
             gpointer name,
             GError **error G_GNUC_UNUSED)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&log_mutex);

  g_string_append (entries, name);
  return TRUE;
}

static gsize
count_entries (void)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&log_mutex);

  return entries->len;
}

static GoclEvent *
issue (GoclQueue *queue, const gchar *name, gint priority, GoclBuffer *written, GoclEvent *wait)
{
  gint previous = gocl_set_io_priority (priority);
  GoclEvent *event =
      gocl_queue_enqueue_raw (queue, name, NULL, 0, &written, written != NULL, append_name,
                              (gpointer) name, NULL, &wait, wait != NULL, NULL);

  g_assert_cmpint (gocl_set_io_priority (previous), ==, priority);
  g_assert_nonnull (event);
  return event;
}

static void
issue_all (GoclQueue *queue, const gchar *name, gint priority, guint count)
{
  for (guint i = 0; i < count; i++)
    g_object_unref (issue (queue, name, priority, NULL, NULL));
}

/* Plugs @queue, and lets the driver have two commands, named "..". */
static cl_event
fill_driver (GoclQueue *queue)
{
  cl_event plug = test_plug (queue);

  if (plug == NULL)
    return NULL;
  test_expire_measurements ();
  g_string_truncate (entries, 0);
  issue_all (queue, ".", G_PRIORITY_DEFAULT, 2);
  wait_until (count_entries () == 2);
  return plug;
}

static void
assert_order (cl_event plug, const gchar *expected)
{
  test_unplug (plug);
  wait_until (count_entries () == strlen (expected));
  g_assert_cmpstr (entries->str, ==, expected);
  g_assert_true (gocl_queue_finish_sync (test_queue (), NULL, NULL));
}

static GoclBuffer *
new_allocated (void)
{
  GoclBuffer *buffer = test_new_ints (1, 0);

  g_assert_cmpint (test_read_int (buffer), ==, 0);
  return buffer;
}

static void
test_cancelled_launches_stay_out_of_the_driver (gconstpointer by_event)
{
  g_autoptr (GoclBuffer) x = new_allocated ();
  g_autoptr (GoclKernel) idle = test_step_kernel (x, 1, 0);
  g_autoptr (GoclKernel) kernel = test_step_kernel (x, 1, 1);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GPtrArray) events = g_ptr_array_new_with_free_func (g_object_unref);
  cl_event plug;

  /* That the kernel was short with other arguments says nothing about these launches. */
  for (guint i = 0; i < 100; i++)
    g_assert_true (gocl_kernel_run_sync (idle, NULL, test_one (), NULL, NULL));
  plug = test_plug (test_queue ());
  if (plug == NULL)
    return;

  for (guint i = 0; i < N_LAUNCHES; i++)
    if (by_event != NULL)
      g_ptr_array_add (events,
                       gocl_queue_launch (test_queue (), kernel, test_one (), NULL, 0, NULL));
    else
      gocl_kernel_run (kernel, NULL, test_one (), cancellable, NULL, NULL);
  g_usleep (30000);
  g_cancellable_cancel (cancellable);
  for (guint i = 0; i < events->len; i++)
    gocl_event_cancel (events->pdata[i]);

  test_unplug (plug);
  g_assert_cmpint (test_read_int (x), <=, 2);
  while (g_main_context_iteration (NULL, FALSE))
    continue;
}

/* A stream of short launches with changing arguments says nothing about a far larger number. */
static void
test_a_much_larger_argument_counts_as_long (void)
{
  g_autoptr (GoclBuffer) x = new_allocated ();
  g_autoptr (GoclKernel) kernel = test_step_kernel (x, 1, 0);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  const gint32 large = 1 << 20;
  cl_event plug;

  for (gint32 i = 0; i <= 100; i++)
    g_assert_true (
        gocl_kernel_call_sync (kernel, NULL, test_one (), GOCL_ARGS (x, 0, i % 4), NULL, NULL));
  plug = test_plug (test_queue ());
  if (plug == NULL)
    return;

  for (guint i = 0; i < N_LAUNCHES; i++)
    gocl_kernel_call (kernel, NULL, test_one (), GOCL_ARGS (x, 1, large), cancellable, NULL, NULL);
  g_usleep (30000);
  g_cancellable_cancel (cancellable);
  test_unplug (plug);
  g_assert_cmpint (test_read_int (x) / large, <=, 2);
}

/* Its launches are measured while the others wait, and found to be long. */
static void
test_measured_long_launches_stay_out_too (void)
{
  g_autoptr (GoclBuffer) x = new_allocated ();
  g_autoptr (GoclKernel) kernel = NULL;
  GoclEvent *events[N_LAUNCHES];
  gint n_ended = 0;

  if (test_skip_on ("rusticl", "it cuts long loops short"))
    return;
  kernel = test_slow_kernel (x, 100);
  for (guint i = 0; i < N_LAUNCHES; i++)
    events[i] = gocl_queue_launch (test_queue (), kernel, test_one (), NULL, 0, NULL);
  wait_until (gocl_event_get_status (events[1]) == GOCL_EVENT_STATUS_COMPLETE);

  for (guint i = N_LAUNCHES; i-- > 0;)
    {
      gocl_event_cancel (events[i]);
      n_ended += gocl_event_get_status (events[i]) == GOCL_EVENT_STATUS_COMPLETE;
      g_object_unref (events[i]);
    }
  g_assert_cmpint (test_read_int (x), <=, n_ended + 2);
}

static void
test_most_urgent_goes_first (void)
{
  cl_event plug = fill_driver (test_queue ());

  if (plug == NULL)
    return;
  issue_all (test_queue (), "l", G_PRIORITY_LOW, 3);
  issue_all (test_queue (), "d", G_PRIORITY_DEFAULT, 2);
  issue_all (test_queue (), "1", G_PRIORITY_HIGH, 1);
  issue_all (test_queue (), "m", G_PRIORITY_LOW, 1);
  issue_all (test_queue (), "2", G_PRIORITY_HIGH, 1);
  issue_all (test_queue (), "0", G_MININT, 1);
  assert_order (plug, "..012ddlllm");
}

static void
test_dependencies_inherit_and_keep_their_order (void)
{
  g_autoptr (GoclBuffer) x = new_allocated ();
  g_autoptr (GoclEvent) first = NULL;
  g_autoptr (GoclEvent) second = NULL;
  g_autoptr (GoclEvent) urgent = NULL;
  g_autoptr (GoclEvent) later = NULL;
  cl_event plug = fill_driver (test_queue ());

  if (plug == NULL)
    return;
  issue_all (test_queue (), "d", G_PRIORITY_DEFAULT, 2);
  first = issue (test_queue (), "1", G_PRIORITY_LOW, NULL, NULL);
  second = issue (test_queue (), "2", G_PRIORITY_LOW, x, first);
  g_assert_cmpint (gocl_event_get_priority (first), ==, G_PRIORITY_LOW);
  urgent = issue (test_queue (), "3", G_PRIORITY_HIGH, x, NULL);
  later = issue (test_queue (), "l", G_PRIORITY_LOW, x, NULL);
  g_assert_cmpint (gocl_event_get_priority (first), ==, G_PRIORITY_HIGH);
  g_assert_cmpint (gocl_event_get_priority (later), ==, G_PRIORITY_LOW);

  gocl_event_set_priority (second, G_PRIORITY_LOW);
  g_assert_cmpint (gocl_event_get_priority (second), ==, G_PRIORITY_HIGH);
  assert_order (plug, "..123ddl");
}

static void
test_issued_commands_change_places (void)
{
  g_autoptr (GoclEvent) sinking = NULL;
  g_autoptr (GoclEvent) rising = NULL;
  cl_event plug = fill_driver (test_queue ());

  if (plug == NULL)
    return;
  sinking = issue (test_queue (), "s", G_PRIORITY_HIGH, NULL, NULL);
  issue_all (test_queue (), "d", G_PRIORITY_DEFAULT, 2);
  rising = issue (test_queue (), "r", G_PRIORITY_DEFAULT, NULL, NULL);
  gocl_event_set_priority (sinking, G_PRIORITY_LOW);
  gocl_event_set_priority (rising, G_PRIORITY_HIGH);
  assert_order (plug, "..rdds");
}

static void
test_another_queue_of_the_device_yields (void)
{
  g_autoptr (GoclQueue) background = test_new_queue ();
  g_autoptr (GoclEvent) waiting = NULL;
  g_autoptr (GoclEvent) urgent = NULL;
  cl_event plug = fill_driver (test_queue ());

  if (plug == NULL)
    return;
  g_object_set (background, "priority", G_PRIORITY_LOW, NULL);
  issue_all (test_queue (), "d", G_PRIORITY_DEFAULT, 3);
  waiting = issue (background, "l", G_PRIORITY_DEFAULT, NULL, NULL);
  g_assert_cmpint (gocl_event_get_priority (waiting), ==, G_PRIORITY_LOW);

  /* The thread's priority comes before the queue's, and wakes a queue that is yielding. */
  g_usleep (10000);
  urgent = issue (background, "u", G_PRIORITY_HIGH, NULL, NULL);
  wait_until (count_entries () == 3);
  assert_order (plug, "..udddl");
}

static void
test_long_chain_inherits (void)
{
  g_autoptr (GoclUserEvent) start = gocl_user_event_new ();
  g_autoptr (GoclEvent) last = g_object_ref (gocl_user_event_get_event (start));

  for (guint i = 0; i < 100000; i++)
    {
      g_autoptr (GoclEvent) earlier = last;

      last = gocl_event_new_all (&earlier, 1, NULL);
    }
  gocl_event_set_priority (last, G_PRIORITY_HIGH);
  g_assert_cmpint (gocl_event_get_priority (gocl_user_event_get_event (start)), ==,
                   G_PRIORITY_HIGH);
  gocl_user_event_complete (start, NULL);
  g_assert_true (gocl_event_wait_sync (last, NULL, NULL));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  entries = g_string_new (NULL);

  g_test_add_data_func ("/priority/cancelled-launches-stay-out-of-the-driver/by-cancellable", NULL,
                        test_cancelled_launches_stay_out_of_the_driver);
  g_test_add_data_func ("/priority/cancelled-launches-stay-out-of-the-driver/by-event", "",
                        test_cancelled_launches_stay_out_of_the_driver);
  g_test_add_func ("/priority/a-much-larger-argument-counts-as-long",
                   test_a_much_larger_argument_counts_as_long);
  g_test_add_func ("/priority/measured-long-launches-stay-out-too",
                   test_measured_long_launches_stay_out_too);
  g_test_add_func ("/priority/most-urgent-goes-first", test_most_urgent_goes_first);
  g_test_add_func ("/priority/dependencies-inherit-and-keep-their-order",
                   test_dependencies_inherit_and_keep_their_order);
  g_test_add_func ("/priority/issued-commands-change-places", test_issued_commands_change_places);
  g_test_add_func ("/priority/another-queue-of-the-device-yields",
                   test_another_queue_of_the_device_yields);
  g_test_add_func ("/priority/long-chain-inherits", test_long_chain_inherits);
  return g_test_run ();
}
