/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "layers/faults.h"
#include "support/support.h"

static Faults *faults;

static void
count_finalized (gpointer counter, GObject *object G_GNUC_UNUSED)
{
  g_atomic_int_inc ((gint *) counter);
}

static void
set_flag (gpointer flag)
{
  g_atomic_int_set ((gint *) flag, TRUE);
}

static void
test_everything_may_be_dropped_in_flight (void)
{
  static const gint32 four = 4;
  gint finalized = 0, bytes_freed = FALSE;
  GoclContext *context = gocl_context_new_sync (GOCL_DEVICE_TYPE_DEFAULT, NULL, NULL);
  GoclDevice *device = gocl_context_get_device_by_index (context, 0, NULL);
  GoclQueue *queue = gocl_queue_new (device, 0, NULL);
  GoclProgram *program = test_build (context, "kernel void twice (global int *x) { *x *= 2; }");
  GoclKernel *kernel = gocl_program_get_kernel (program, "twice");
  GBytes *data = g_bytes_new_with_free_func (&four, sizeof four, set_flag, &bytes_freed);
  GoclBuffer *x = gocl_buffer_new_from_bytes (context, 0, data, NULL);
  gpointer objects[] = { context, device, queue, program, kernel, x };
  g_autoptr (GoclUserEvent) gate = gocl_user_event_new ();
  GoclEvent *wait = gocl_user_event_get_event (gate);
  g_autoptr (GoclEvent) read = NULL;
  g_autoptr (GBytes) bytes = NULL;
  g_autoptr (GError) error = NULL;

  g_bytes_unref (data);
  assert_ok (gocl_kernel_set_argument_buffer (kernel, 0, x, &error));
  g_object_unref (gocl_queue_launch (queue, kernel, test_one (), &wait, 1, NULL));
  read = gocl_queue_read_buffer (queue, x, 0, -1, NULL, 0, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (objects); i++)
    {
      g_object_weak_ref (objects[i], count_finalized, &finalized);
      g_object_unref (objects[i]);
    }
  wait_until (g_atomic_int_get (&finalized) == G_N_ELEMENTS (objects));

  gocl_user_event_complete (gate, NULL);
  assert_ok (gocl_event_wait_sync (read, NULL, &error));
  assert_ok (bytes = gocl_event_get_bytes (read, &error));
  g_assert_cmpint (*(const gint32 *) g_bytes_get_data (bytes, NULL), ==, 8);
  g_assert_true (g_atomic_int_get (&bytes_freed));

  /* The event, which is still held, holds no memory. */
  wait_until (g_atomic_int_get (&faults->live_buffers) == 0);
}

static void
test_close_frees_memory_that_a_kernel_still_names (void)
{
  g_autoptr (GoclBuffer) x = test_new_ints (1, 0);
  g_autoptr (GoclKernel) kernel = test_step_kernel (x, 1, 1);
  g_autoptr (GError) error = NULL;

  if (test_skip_on ("rusticl", "its kernels hold the memory that they last used"))
    return;
  assert_ok (gocl_kernel_run_sync (kernel, NULL, test_one (), NULL, &error));
  g_assert_cmpint (g_atomic_int_get (&faults->live_buffers), ==, 1);
  gocl_buffer_close (x);
  wait_until (g_atomic_int_get (&faults->live_buffers) == 0);
}

static void
test_async_calls_never_enter_the_driver (void)
{
  const gchar *source = "kernel void inc (global int *x) { *x += 1; }";
  GAsyncResult *results[5] = { NULL };
  GoclContext *context;
  GoclProgram *program;
  GoclHostMemory *host;
  GoclKernel *kernel;
  GoclBuffer *x;
  g_autoptr (GError) error = NULL;

  g_atomic_pointer_set (&faults->watched_thread, g_thread_self ());
  gocl_context_new (GOCL_DEVICE_TYPE_DEFAULT, NULL, test_store_result, &results[0]);
  assert_ok (context = gocl_context_new_finish (test_await (&results[0]), &error));
  program = gocl_program_new (context, &source, 1);
  gocl_program_build (program, NULL, NULL, test_store_result, &results[1]);
  gocl_host_memory_new (context, 4, NULL, test_store_result, &results[2]);
  assert_ok (gocl_program_build_finish (program, test_await (&results[1]), &error));
  assert_ok (host = gocl_host_memory_new_finish (test_await (&results[2]), &error));
  kernel = gocl_program_get_kernel (program, "inc");
  x = gocl_buffer_new (context, 0, 4, NULL);
  assert_ok (gocl_kernel_set_argument_buffer (kernel, 0, x, &error));
  gocl_kernel_run (kernel, NULL, test_one (), NULL, test_store_result, &results[3]);
  gocl_buffer_read_into (x, 0, host, NULL, test_store_result, &results[4]);
  assert_ok (gocl_kernel_run_finish (kernel, test_await (&results[3]), &error));
  assert_ok (gocl_buffer_read_into_finish (x, test_await (&results[4]), &error));
  g_assert_cmpint (*(gint32 *) gocl_host_memory_get_data (host, NULL), ==, 1);

  for (gsize i = 0; i < G_N_ELEMENTS (results); i++)
    g_object_unref (results[i]);
  g_object_unref (x);
  g_object_unref (kernel);
  g_object_unref (host);
  g_object_unref (program);
  g_object_unref (context);
  g_assert_cmpint (g_atomic_int_get (&faults->watched_calls), ==, 0);

  /* The layer does see this thread. */
  g_object_unref (gocl_context_new_sync (GOCL_DEVICE_TYPE_DEFAULT, NULL, NULL));
  g_assert_cmpint (g_atomic_int_get (&faults->watched_calls), >, 0);
  g_atomic_pointer_set (&faults->watched_thread, NULL);
}

static void
test_borrowed_event_lasts_until_the_loop_runs (void)
{
  g_autoptr (GoclBuffer) x = test_new_ints (1, 0);
  g_autoptr (GoclKernel) kernel = test_step_kernel (x, 1, 1);
  g_autoptr (GoclUserEvent) gate = gocl_user_event_new ();
  g_autoptr (GList) wait = g_list_append (NULL, gocl_user_event_get_event (gate));
  GoclEvent *event = gocl_kernel_run_in_device (kernel, test_device (), 1, 0, wait);
  gint finalized = 0;

  g_object_weak_ref (G_OBJECT (event), count_finalized, &finalized);
  g_main_context_iteration (NULL, FALSE);
  gocl_user_event_complete (gate, NULL);
  g_assert_cmpint (test_read_int (x), ==, 1);
  g_assert_cmpint (finalized, ==, 0);
  g_main_context_iteration (NULL, FALSE);
  g_assert_cmpint (finalized, ==, 1);
}

static gpointer
launch_without_a_loop (gpointer kernel)
{
  GoclEvent *event = gocl_kernel_run_in_device (kernel, test_device (), 0, 0, NULL);
  static gint finalized;

  g_object_weak_ref (G_OBJECT (event), count_finalized, &finalized);
  g_assert_true (gocl_event_wait_sync (event, NULL, NULL));
  for (guint i = 1; i < 65536; i++)
    gocl_kernel_run_in_device (kernel, test_device (), 0, 0, NULL);
  g_assert_cmpint (g_atomic_int_get (&finalized), ==, 0);
  gocl_kernel_run_in_device (kernel, test_device (), 0, 0, NULL);
  g_assert_cmpint (g_atomic_int_get (&finalized), ==, 1);
  return NULL;
}

static void
test_thread_without_a_loop_keeps_its_newest_events (void)
{
  g_autoptr (GoclBuffer) x = test_new_ints (1, 0);
  g_autoptr (GoclKernel) kernel = test_step_kernel (x, 1, 1);

  g_thread_join (g_thread_new ("caller", launch_without_a_loop, kernel));
  g_assert_cmpint (test_read_int (x), ==, 0);
}

static void
test_exit_with_work_in_flight_is_clean (void)
{
  if (g_test_subprocess ())
    {
      g_autofree gchar *source = g_strdup_printf (
          "kernel void k (global float *x) { *x = sin (*x) + %u.0f; }", g_random_int ());
      g_autoptr (GoclProgram) program =
          gocl_program_new (test_context (), (const gchar **) &source, 1);
      g_autoptr (GoclBuffer) x = test_new_ints (1 << 20, 0);
      g_autoptr (GoclKernel) kernel = test_step_kernel (x, 1, 1);

      gocl_program_build (program, NULL, NULL, NULL, NULL);
      for (guint i = 0; i < 10000; i++)
        gocl_kernel_run (kernel, NULL, test_one (), NULL, NULL, NULL);
      return;
    }
  g_test_trap_subprocess (NULL, 0, 0);
  g_test_trap_assert_passed ();
  g_test_trap_assert_stderr ("");
}

static void
must_not_be_called (GObject *object G_GNUC_UNUSED,
                    GAsyncResult *result G_GNUC_UNUSED,
                    gpointer data G_GNUC_UNUSED)
{
  g_assert_not_reached ();
}

/* As in GIO, the pending task keeps its context, and its callback runs if that is run again. */
static void
test_abandoned_main_context_harms_nothing (void)
{
  static GMainContext *abandoned;
  g_autoptr (GoclBuffer) x = test_new_ints (1, 0);
  g_autoptr (GoclKernel) kernel = test_step_kernel (x, 1, 1);

  abandoned = g_main_context_new ();
  g_main_context_push_thread_default (abandoned);
  gocl_kernel_run (kernel, NULL, test_one (), NULL, must_not_be_called, NULL);
  g_main_context_pop_thread_default (abandoned);
  g_main_context_unref (abandoned);

  g_assert_cmpint (test_read_int (x), ==, 1);
  g_assert_false (g_main_context_iteration (NULL, FALSE));
}

typedef struct
{
  GoclKernel *kernel;
  gint finalized;
} Level;

static gboolean
launch_from_the_loop (gpointer data)
{
  Level *level = data;
  GoclEvent *event = gocl_kernel_run_in_device (level->kernel, test_device (), 1, 0, NULL);

  g_object_weak_ref (G_OBJECT (event), count_finalized, &level->finalized);
  g_assert_true (gocl_event_wait_sync (event, NULL, NULL));
  return G_SOURCE_REMOVE;
}

static gboolean
launch_and_nest (gpointer data)
{
  Level *outer = data, inner = { outer->kernel, 0 };

  launch_from_the_loop (outer);
  g_idle_add (launch_from_the_loop, &inner);
  while (g_main_context_iteration (NULL, FALSE))
    continue;
  g_assert_cmpint (inner.finalized, ==, 1);
  g_assert_cmpint (outer->finalized, ==, 0);
  return G_SOURCE_REMOVE;
}

static void
test_nested_loop_frees_only_its_own_events (void)
{
  g_autoptr (GoclBuffer) x = test_new_ints (1, 0);
  g_autoptr (GoclKernel) kernel = test_step_kernel (x, 1, 1);
  Level outer = { kernel, 0 };

  g_idle_add (launch_and_nest, &outer);
  while (g_main_context_iteration (NULL, FALSE))
    continue;
  g_assert_cmpint (outer.finalized, ==, 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  faults = test_load_layer ("faults");

  g_test_add_func ("/lifetime/everything-may-be-dropped-in-flight",
                   test_everything_may_be_dropped_in_flight);
  g_test_add_func ("/lifetime/close-frees-memory-that-a-kernel-still-names",
                   test_close_frees_memory_that_a_kernel_still_names);
  g_test_add_func ("/lifetime/async-calls-never-enter-the-driver",
                   test_async_calls_never_enter_the_driver);
  g_test_add_func ("/lifetime/borrowed-event-lasts-until-the-loop-runs",
                   test_borrowed_event_lasts_until_the_loop_runs);
  g_test_add_func ("/lifetime/thread-without-a-loop-keeps-its-newest-events",
                   test_thread_without_a_loop_keeps_its_newest_events);
  g_test_add_func ("/lifetime/exit-with-work-in-flight-is-clean",
                   test_exit_with_work_in_flight_is_clean);
  g_test_add_func ("/lifetime/nested-loop-frees-only-its-own-events",
                   test_nested_loop_frees_only_its_own_events);
  g_test_add_func ("/lifetime/abandoned-main-context-harms-nothing",
                   test_abandoned_main_context_harms_nothing);
  return g_test_run ();
}
