/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Launches that are given their arguments, and what a refused one does to the memory. */

#include "support/support.h"

#define THREADS 4
#define CALLS_PER_THREAD 200

static const gchar source[] =
    "kernel void add (global int *x, global const int *y, int n) { *x += *y * n; }\n"
    "kernel void mix_up (global int *x, float a, uchar b, ulong c, local int *d, global int *e) {\n"
    "  *d = a * 2 + b + (c >> 60); *x = *d + (e == 0); }\n"
    "kernel void nothing (void) {}\n";

typedef struct
{
  GoclKernel *add;
  GoclBuffer *x, *y;
} Fixture;

static void
set_up (Fixture *f, gconstpointer data G_GNUC_UNUSED)
{
  *f = (Fixture){ test_kernel (source, "add"), test_new_ints (1, 0), test_new_ints (1, 1) };
}

static void
tear_down (Fixture *f, gconstpointer data G_GNUC_UNUSED)
{
  g_object_unref (f->add);
  g_object_unref (f->x);
  g_object_unref (f->y);
}

static gboolean
call_and_wait (GoclKernel *kernel,
               const gchar *const *names,
               const GValue *values,
               gsize n_values,
               GError **error)
{
  g_autoptr (GAsyncResult) result = NULL;

  gocl_kernel_call_full (kernel, NULL, test_one (), names, values, n_values, NULL, 0, NULL,
                         test_store_result, &result);
  return gocl_kernel_call_finish (kernel, test_await (&result), error);
}

/* The read reports the failure, so the buffer works again afterwards. */
static void
assert_poisoned (GoclBuffer *buffer, const gchar *cause)
{
  g_autoptr (GError) error = NULL;

  assert_fails (gocl_buffer_read_sync (buffer, 0, -1, NULL, &error), DEPENDENCY, cause);
}

static void
test_each_form_runs_with_its_values (Fixture *f, gconstpointer data G_GNUC_UNUSED)
{
  g_autoptr (GoclKernel) nothing = test_kernel (source, "nothing");
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GoclEvent) event = NULL;
  g_autoptr (GError) error = NULL;

  assert_ok (
      gocl_kernel_call_sync (f->add, NULL, test_one (), GOCL_ARGS (f->x, f->y, 1), NULL, &error));
  gocl_kernel_call (f->add, test_queue (), test_one (), GOCL_ARGS (f->x, f->y, 10), NULL,
                    test_store_result, &result);
  assert_ok (event = gocl_queue_launch_with_values (test_queue (), f->add, test_one (),
                                                    GOCL_ARGS (f->x, f->y, 100), NULL, 0, &error));
  assert_ok (gocl_kernel_call_finish (f->add, test_await (&result), &error));
  assert_ok (gocl_kernel_call_sync (nothing, NULL, test_one (), NULL, 0, NULL, &error));
  g_assert_cmpint (test_read_int (f->x), ==, 111);
}

static void
test_the_kernel_keeps_its_own_arguments (Fixture *f, gconstpointer data G_GNUC_UNUSED)
{
  g_autoptr (GError) error = NULL;

  assert_ok (gocl_kernel_set_arguments (f->add, GOCL_ARGS (f->x, f->y, 1), &error));
  assert_ok (
      gocl_kernel_call_sync (f->add, NULL, test_one (), GOCL_ARGS (f->y, f->y, 4), NULL, &error));
  assert_ok (gocl_kernel_run_sync (f->add, NULL, test_one (), NULL, &error));
  g_assert_cmpint (test_read_int (f->x), ==, 5);
}

static gpointer
call_repeatedly (gpointer kernel)
{
  static gint next_factor = 1;
  gint factor = g_atomic_int_add (&next_factor, 1);
  g_autoptr (GoclQueue) queue = test_new_queue ();
  g_autoptr (GoclBuffer) x = test_new_ints (1, 0), y = test_new_ints (1, 1);

  for (guint i = 0; i < CALLS_PER_THREAD; i++)
    g_object_unref (gocl_queue_launch_with_values (queue, kernel, test_one (),
                                                   GOCL_ARGS (x, y, factor), NULL, 0, NULL));
  g_assert_cmpint (test_read_int (x), ==, factor * CALLS_PER_THREAD);
  return NULL;
}

static void
test_threads_share_a_kernel (Fixture *f, gconstpointer data G_GNUC_UNUSED)
{
  GThread *threads[THREADS];

  for (guint i = 0; i < THREADS; i++)
    threads[i] = g_thread_new ("caller", call_repeatedly, f->add);
  for (guint i = 0; i < THREADS; i++)
    g_thread_join (threads[i]);
}

static void
test_c_values_follow_the_declaration (Fixture *f, gconstpointer data G_GNUC_UNUSED)
{
  g_autoptr (GoclKernel) kernel = test_kernel (source, "mix_up");
  g_autoptr (GoclValue) local = gocl_value_new_local (4);
  g_autoptr (GError) error = NULL;
  gint evaluations = 0;

  /* An int for the float and a double for the uchar: va_arg() would misread both. */
  assert_ok (gocl_kernel_call_sync (
      kernel, NULL, test_one (), GOCL_ARGS (f->x, ++evaluations, 100.0, G_MAXUINT64, local, NULL),
      NULL, &error));
  g_assert_cmpint (evaluations, ==, 1);
  g_assert_cmpint (test_read_int (f->x), ==, 2 + 100 + 15 + 1);

  assert_fails (
      gocl_kernel_call_sync (f->add, NULL, test_one (), GOCL_ARGS (f->x, f->y, 0.5f), NULL, &error),
      INVALID_ARGUMENT, "argument 2 (int n)*not a whole number");
  assert_fails (
      gocl_kernel_call_sync (f->add, NULL, test_one (), GOCL_ARGS (f->x, f->y), NULL, &error),
      INVALID_ARGUMENT, "'add' takes 3 arguments, not 2");
  assert_fails (gocl_kernel_call_sync (f->add, NULL, test_one (),
                                       GOCL_ARGS (f->x, (gpointer) &evaluations, 1), NULL, &error),
                INVALID_ARGUMENT, "argument 1*takes a buffer");
}

static void
test_the_last_values_may_have_names (Fixture *f, gconstpointer data G_GNUC_UNUSED)
{
  g_autoptr (GError) error = NULL;

  assert_ok (call_and_wait (f->add, NAMES ("n", "y"), GOCL_ARGS (f->x, 7, f->y), &error));
  assert_fails (call_and_wait (f->add, NAMES ("m"), GOCL_ARGS (f->x, f->y, 1), &error),
                INVALID_ARGUMENT, "no argument 'm'*x, y, n");
  assert_fails (call_and_wait (f->add, NAMES ("x"), GOCL_ARGS (f->x, f->y, f->x), &error),
                INVALID_ARGUMENT, "two values for the argument 'x'");
  assert_fails (call_and_wait (f->add, NAMES ("n"), GOCL_ARGS (f->x, 1), &error), INVALID_ARGUMENT,
                "no value for the argument 'y'");
  assert_fails (call_and_wait (f->add, NAMES ("y", "n"), GOCL_ARGS (1), &error), INVALID_ARGUMENT,
                "more names than values");
  g_assert_cmpint (test_read_int (f->x), ==, 7);
}

static void
test_a_call_waits_and_is_cancelled (Fixture *f, gconstpointer data G_GNUC_UNUSED)
{
  g_autoptr (GoclUserEvent) user_event = gocl_user_event_new ();
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GAsyncResult) kept = NULL, cancelled = NULL;
  g_autoptr (GError) error = NULL;
  GoclEvent *wait = gocl_user_event_get_event (user_event);

  gocl_kernel_call_full (f->add, NULL, test_one (), NULL, GOCL_ARGS (f->x, f->y, 1), &wait, 1,
                         cancellable, test_store_result, &cancelled);
  gocl_kernel_call_full (f->add, NULL, test_one (), NULL, GOCL_ARGS (f->x, f->y, 10), &wait, 1,
                         NULL, test_store_result, &kept);
  g_assert_cmpint (test_read_int (f->y), ==, 1);
  g_cancellable_cancel (cancellable);
  g_assert_false (gocl_kernel_call_finish (f->add, test_await (&cancelled), &error));
  assert_cancelled (error);
  g_assert_null (kept);

  gocl_user_event_complete (user_event, NULL);
  assert_ok (gocl_kernel_call_finish (f->add, test_await (&kept), &error));
  g_assert_cmpint (test_read_int (f->x), ==, 10);
}

static void
test_a_refused_call_poisons_its_outputs (Fixture *f, gconstpointer data G_GNUC_UNUSED)
{
  g_autoptr (GoclBuffer) closed = test_new_ints (1, 0);
  GoclEvent *no_event = NULL;

  gocl_kernel_call (f->add, NULL, test_one (), GOCL_ARGS (f->x, f->y, 0.5), NULL, NULL, NULL);
  g_assert_cmpint (test_read_int (f->y), ==, 1);
  assert_poisoned (f->x, "not a whole number");

  gocl_buffer_close (closed);
  gocl_kernel_call_full (f->add, NULL, test_one (), NAMES ("y", "n", "x"),
                         GOCL_ARGS (closed, 1, f->x), NULL, 0, NULL, NULL, NULL);
  assert_poisoned (f->x, "argument 1*closed");

  gocl_kernel_call_full (f->add, NULL, test_one (), NULL, GOCL_ARGS (f->x, f->y, 1), &no_event, 1,
                         NULL, NULL, NULL);
  assert_poisoned (f->x, "not an event");
  g_assert_cmpint (test_read_int (f->x), ==, 0);
}

/* With a value missing or out of place, the buffer in the place of an input may be the output. */
static void
test_misplaced_values_poison_all_memory (Fixture *f, gconstpointer data G_GNUC_UNUSED)
{
  gocl_kernel_call (f->add, NULL, test_one (), GOCL_ARGS (f->y, f->x), NULL, NULL, NULL);
  assert_poisoned (f->x, "takes 3 arguments");
  gocl_kernel_call (f->add, NULL, test_one (), GOCL_ARGS (1, f->x, f->y), NULL, NULL, NULL);
  assert_poisoned (f->x, "argument 0");
}

static void
test_an_error_at_once_poisons_nothing (Fixture *f, gconstpointer data G_GNUC_UNUSED)
{
  g_autoptr (GError) error = NULL;

  assert_fails (gocl_queue_launch_with_values (test_queue (), f->add, test_one (),
                                               GOCL_ARGS (f->x, f->y, 0.5), NULL, 0, &error),
                INVALID_ARGUMENT, "argument 2");
  g_assert_cmpint (test_read_int (f->x), ==, 0);
}

static void
test_a_binding_refuses_a_call (Fixture *f, gconstpointer data G_GNUC_UNUSED)
{
  g_autoptr (GoclEvent) unseen = NULL, seen = NULL;
  g_autoptr (GError) error = NULL;

  unseen = gocl_kernel_refuse_call (f->add, "100% wrong", NULL, GOCL_ARGS (f->x, f->y, 0));
  g_assert_cmpint (test_read_int (f->y), ==, 1);
  assert_poisoned (f->x, "100% wrong");

  seen = gocl_kernel_refuse_call (f->add, "Bad size", NULL, GOCL_ARGS (f->x, f->y, 0));
  assert_fails (gocl_event_wait_sync (seen, NULL, &error), INVALID_ARGUMENT, "Bad size");
  g_assert_cmpint (test_read_int (f->x), ==, 0);
}

static void
test_a_binding_refuses_a_write (Fixture *f, gconstpointer data G_GNUC_UNUSED)
{
  g_autoptr (GoclHostMemory) host = gocl_host_memory_new_sync (test_context (), 4, NULL, NULL);
  g_autoptr (GoclBuffer) empty = g_object_new (GOCL_TYPE_BUFFER, NULL);
  g_autoptr (GError) error = NULL;
  gpointer objects[] = { empty, NULL, test_queue (), f->y };

  g_object_unref (
      gocl_event_new_refused ("Bad data", (GObject **) objects, G_N_ELEMENTS (objects)));
  assert_poisoned (f->y, "Bad data");

  g_object_unref (gocl_event_new_refused ("Bad offset", (GObject **) &host, 1));
  assert_fails (gocl_buffer_write_from_sync (f->x, 0, host, NULL, &error), DEPENDENCY,
                "Bad offset");

  assert_ok (gocl_kernel_set_arguments (f->add, GOCL_ARGS (f->x, f->y, 1), &error));
  g_object_unref (gocl_event_new_refused ("Bad range", (GObject **) &f->add, 1));
  g_assert_cmpint (test_read_int (f->y), ==, 1);
  assert_poisoned (f->x, "Bad range");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

#define ADD(path, func) g_test_add ("/call/" path, Fixture, NULL, set_up, func, tear_down)
  ADD ("each-form-runs-with-its-values", test_each_form_runs_with_its_values);
  ADD ("the-kernel-keeps-its-own-arguments", test_the_kernel_keeps_its_own_arguments);
  ADD ("threads-share-a-kernel", test_threads_share_a_kernel);
  ADD ("c-values-follow-the-declaration", test_c_values_follow_the_declaration);
  ADD ("the-last-values-may-have-names", test_the_last_values_may_have_names);
  ADD ("a-call-waits-and-is-cancelled", test_a_call_waits_and_is_cancelled);
  ADD ("a-refused-call-poisons-its-outputs", test_a_refused_call_poisons_its_outputs);
  ADD ("misplaced-values-poison-all-memory", test_misplaced_values_poison_all_memory);
  ADD ("an-error-at-once-poisons-nothing", test_an_error_at_once_poisons_nothing);
  ADD ("a-binding-refuses-a-call", test_a_binding_refuses_a_call);
  ADD ("a-binding-refuses-a-write", test_a_binding_refuses_a_write);
  return g_test_run ();
}
