/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Graphs: what a run computes, and the errors of building and running one. */

#include "support/support.h"

static const gchar source[] =
    "kernel void advance (global uint *to, global const uint *from, uint add) {\n"
    "  *to = 3 * *from + add; }\n"
    "kernel void pick (global int *x, constant int *table, local int *part, float i) {\n"
    "  *part = table[(int) i]; *x += *part; }\n"
    "kernel void put (global int *x, int at) { x[at] = 7; }\n";

typedef struct
{
  GoclGraphBuilder *builder;
  GoclKernel *advance;
  GoclBuffer *u, *v;
} Fixture;

static void
set_up (Fixture *f, gconstpointer data G_GNUC_UNUSED)
{
  *f = (Fixture){ gocl_graph_builder_new (test_context ()), test_kernel (source, "advance"),
                  test_new_ints (1, 1), test_new_ints (1, 0) };
}

static void
tear_down (Fixture *f, gconstpointer data G_GNUC_UNUSED)
{
  g_clear_object (&f->builder);
  g_clear_object (&f->advance);
  g_clear_object (&f->u);
  g_clear_object (&f->v);
}

static gboolean
add_advance (Fixture *f, const GValue *values, gsize n_values, GError **error)
{
  return gocl_graph_builder_add_launch (f->builder, f->advance, test_one (), NULL, values, n_values,
                                        error);
}

static GoclGraph *
build (Fixture *f)
{
  g_autoptr (GError) error = NULL;
  GoclGraph *graph;

  assert_ok (graph = gocl_graph_builder_build (f->builder, &error));
  return graph;
}

/* From the slot u to the buffer v, and back. */
static GoclGraph *
build_ping_pong (Fixture *f)
{
  g_autoptr (GError) error = NULL;

  assert_ok (add_advance (f, GOCL_ARGS (f->v, gocl_slot ("u"), gocl_slot ("add")), &error));
  assert_ok (add_advance (f, GOCL_ARGS (gocl_slot ("u"), f->v, 1), &error));
  return build (f);
}

static guint32
model_ping_pong (guint32 u, guint32 add, guint repeat)
{
  for (guint i = 0; i < repeat; i++)
    u = 3 * (3 * u + add) + 1;
  return u;
}

static gboolean
run (GoclGraph *graph, const gchar *const *names, const GValue *values, gsize n, GError **error)
{
  return gocl_graph_run_sync (graph, NULL, names, values, n, 1, NULL, error);
}

static void
test_each_form_repeats_the_steps (Fixture *f, gconstpointer data G_GNUC_UNUSED)
{
  g_autoptr (GoclGraph) graph = build_ping_pong (f);
  g_autoptr (GoclBuffer) other = test_new_ints (1, 9);
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GoclEvent) event = NULL;
  g_autoptr (GError) error = NULL;

  g_assert_cmpuint (gocl_graph_get_n_steps (graph), ==, 2);
  g_assert_cmpstrv (gocl_graph_get_slot_names (graph), NAMES ("u", "add"));
  g_assert_true (gocl_graph_get_context (graph) == test_context ());

  gocl_graph_run (graph, NULL, NAMES ("add", "u"), GOCL_ARGS (5, f->u), 3, NULL, test_store_result,
                  &result);
  assert_ok (event = gocl_queue_launch_graph (test_queue (), graph, NULL, GOCL_ARGS (other, 7), 701,
                                              NULL, 0, &error));
  assert_ok (gocl_graph_run_sync (graph, NULL, NULL, GOCL_ARGS (f->u, 2), 1, NULL, &error));
  assert_ok (gocl_graph_run_sync (graph, NULL, NULL, GOCL_ARGS (f->u, 4), 0, NULL, &error));
  assert_ok (gocl_graph_run_finish (graph, test_await (&result), &error));

  g_assert_cmpuint ((guint32) test_read_int (f->u), ==,
                    model_ping_pong (model_ping_pong (1, 5, 3), 2, 1));
  g_assert_cmpuint ((guint32) test_read_int (other), ==, model_ping_pong (9, 7, 701));
}

static void
test_a_run_outlives_its_graph (Fixture *f, gconstpointer data G_GNUC_UNUSED)
{
  g_autoptr (GoclUserEvent) user_event = gocl_user_event_new ();
  g_autoptr (GoclGraph) graph = build_ping_pong (f);
  g_autoptr (GoclBuffer) u = g_steal_pointer (&f->u);
  GoclEvent *wait = gocl_user_event_get_event (user_event);

  g_object_unref (
      gocl_queue_launch_graph (test_queue (), graph, NULL, GOCL_ARGS (u, 2), 5, &wait, 1, NULL));
  g_clear_object (&graph);
  gocl_buffer_close (f->v);
  tear_down (f, NULL);
  gocl_user_event_complete (user_event, NULL);
  g_assert_cmpuint ((guint32) test_read_int (u), ==, model_ping_pong (1, 2, 5));
}

static void
test_a_graph_does_not_change (Fixture *f, gconstpointer data G_GNUC_UNUSED)
{
  g_autoptr (GoclGraph) empty = build (f), first = build_ping_pong (f), second = NULL;
  g_autoptr (GError) error = NULL;

  assert_fails (add_advance (f, GOCL_ARGS (gocl_slot ("unused"), f->v, -1), &error),
                INVALID_ARGUMENT, "argument 2");
  assert_ok (
      add_advance (f, GOCL_ARGS (gocl_slot ("u"), gocl_slot ("u"), gocl_slot ("more")), &error));
  second = build (f);
  g_assert_cmpstrv (gocl_graph_get_slot_names (second), NAMES ("u", "add", "more"));

  assert_ok (run (empty, NULL, NULL, 0, &error));
  assert_ok (run (first, NULL, GOCL_ARGS (f->u, 2), &error));
  g_assert_cmpint (test_read_int (f->u), ==, 16);
  assert_ok (run (second, NULL, GOCL_ARGS (f->u, 0, 1000), &error));
  g_assert_cmpint (test_read_int (f->u), ==, 3 * (9 * 16 + 1) + 1000);
}

static void
test_copies_and_fills_take_slots (Fixture *f, gconstpointer data G_GNUC_UNUSED)
{
  static const gint32 expected[] = { 7, 7, 22, -1 };
  g_autoptr (GoclBuffer) out = test_new_ints (4, 0);
  g_autoptr (GBytes) ones = g_bytes_new_static ("\xff", 1), result = NULL;
  g_autoptr (GoclGraph) graph = NULL;
  g_autoptr (GError) error = NULL;

  assert_ok (gocl_graph_builder_add_fill (f->builder, GOCL_ARG (gocl_slot ("out")), 0, -1,
                                          GOCL_ARG (gocl_slot ("n")), &error));
  assert_ok (
      gocl_graph_builder_add_fill (f->builder, GOCL_ARG (out), 12, 4, GOCL_ARG (ones), &error));
  assert_ok (gocl_graph_builder_add_copy (f->builder, GOCL_ARG (gocl_slot ("out")), 4,
                                          GOCL_ARG (f->u), 0, 4, &error));
  assert_ok (add_advance (f, GOCL_ARGS (f->v, f->u, 1), &error));
  assert_ok (gocl_graph_builder_add_copy (f->builder, GOCL_ARG (f->v), 0,
                                          GOCL_ARG (gocl_slot ("out")), 8, -1, &error));
  assert_ok (
      gocl_graph_builder_add_fill (f->builder, GOCL_ARG (f->u), 0, -1, GOCL_ARG (0), &error));
  assert_ok (
      gocl_graph_builder_add_fill (f->builder, GOCL_ARG (f->v), 0, 0, GOCL_ARG (ones), &error));
  graph = build (f);

  assert_fails (run (graph, NULL, GOCL_ARGS (out, 7), &error), INVALID_ARGUMENT,
                "'n'*no element type");
  assert_ok (gocl_buffer_set_element_type (out, "int", &error));
  assert_fails (run (graph, NULL, GOCL_ARGS (out, 0.5), &error), INVALID_ARGUMENT,
                "'n'*not a whole number");
  assert_fails (run (graph, NULL, GOCL_ARGS (3, 7), &error), INVALID_ARGUMENT, "'out'*buffer");
  assert_fails (run (graph, NULL, GOCL_ARGS (f->v, 0), &error), INVALID_ARGUMENT,
                "Step 2*'out'*source");
  assert_ok (run (graph, NULL, GOCL_ARGS (out, 7), &error));

  assert_ok (result = gocl_buffer_read_sync (out, 0, -1, NULL, &error));
  g_assert_cmpmem (g_bytes_get_data (result, NULL), g_bytes_get_size (result), expected,
                   sizeof expected);
  g_assert_cmpint (test_read_int (f->u), ==, 0);
}

static void
test_slots_stand_for_constant_and_local_memory (Fixture *f, gconstpointer data G_GNUC_UNUSED)
{
  g_autoptr (GoclKernel) pick = test_kernel (source, "pick");
  g_autoptr (GoclValue) small = gocl_value_new_local (4), huge = gocl_value_new_local (G_MAXINT32);
  g_autoptr (GoclGraph) graph = NULL;
  g_autoptr (GError) error = NULL;
  guint index;

  assert_ok (gocl_graph_builder_add_launch (
      f->builder, pick, test_one (), NAMES ("i", "part"),
      GOCL_ARGS (f->v, gocl_slot ("table"), 0, gocl_slot ("part")), &error));
  graph = build (f);
  g_assert_true (gocl_graph_find_slot_argument (graph, "part", &index) == pick);
  g_assert_cmpuint (index, ==, 2);
  g_assert_null (gocl_graph_find_slot_argument (graph, "other", NULL));

  assert_fails (run (graph, NULL, GOCL_ARGS (f->u, huge), &error), TOO_LARGE,
                "'part'*local memory");
  assert_ok (gocl_graph_run_sync (graph, NULL, NULL, GOCL_ARGS (f->u, small), 9, NULL, &error));
  g_assert_cmpint (test_read_int (f->v), ==, 9);
}

/* Most drivers get a copy of such an image, which each repetition must make anew. */
static void
test_a_slot_stands_for_an_image_of_a_buffer (Fixture *f, gconstpointer data G_GNUC_UNUSED)
{
  static const gchar peek[] =
      "kernel void peek (global uint *x, read_only image1d_buffer_t image) {\n"
      "  *x = read_imageui (image, 0).x; }\n"
      "kernel void poke (global const uint *x, write_only image1d_buffer_t image) {\n"
      "  write_imageui (image, 0, (uint4) (*x + 1)); }\n";
  const GoclImageFormat format = { GOCL_CHANNEL_ORDER_RGBA, GOCL_CHANNEL_TYPE_UNSIGNED_INT32 };
  g_autoptr (GoclKernel) kernel = test_kernel (peek, "peek"), poke = test_kernel (peek, "poke");
  g_autoptr (GoclBuffer) whole = test_new_ints (8, 1), part = NULL;
  g_autoptr (GoclImage) image = NULL;
  g_autoptr (GoclGraph) graph = NULL;
  g_autoptr (GError) error = NULL;

  assert_ok (part = gocl_buffer_create_sub_buffer (whole, 0, 0, 16, &error));
  assert_ok (image = gocl_image_new_from_buffer (part, 0, &format, 1, &error));
  assert_ok (gocl_graph_builder_add_launch (f->builder, kernel, test_one (), NULL,
                                            GOCL_ARGS (f->v, gocl_slot ("image")), &error));
  assert_ok (gocl_graph_builder_add_launch (f->builder, poke, test_one (), NULL,
                                            GOCL_ARGS (f->v, image), &error));
  assert_ok (add_advance (f, GOCL_ARGS (part, part, 0), &error));
  graph = build (f);

  assert_ok (gocl_graph_run_sync (graph, NULL, NULL, GOCL_ARGS (image), 4, NULL, &error));
  g_assert_cmpint (test_read_int (whole), ==, 201);
}

static void
test_a_wrong_step_is_refused_when_added (Fixture *f, gconstpointer data G_GNUC_UNUSED)
{
  g_autoptr (GoclContext) other = gocl_context_new_sync (GOCL_DEVICE_TYPE_DEFAULT, NULL, NULL);
  g_autoptr (GoclGraphBuilder) foreign = gocl_graph_builder_new (other);
  g_autoptr (GoclRange) range = gocl_range_new_1d (10);
  g_autoptr (GBytes) odd = g_bytes_new_static ("abc", 3);
  g_autoptr (GError) error = NULL;
  const GoclSlot *u = gocl_slot ("u");

  assert_ok (gocl_range_set_local (range, (gsize[]){ 3 }, 1, &error));
  assert_fails (gocl_graph_builder_add_launch (f->builder, f->advance, range, NULL,
                                               GOCL_ARGS (u, f->v, gocl_slot ("n")), &error),
                INVALID_ARGUMENT, "does not divide");
  assert_fails (add_advance (f, GOCL_ARGS (u, f->v), &error), INVALID_ARGUMENT,
                "takes 3 arguments, not 2");
  assert_fails (add_advance (f, GOCL_ARGS (u, f->v, u), &error), INVALID_ARGUMENT,
                "slot 'u'*a buffer*a value");
  assert_fails (
      gocl_graph_builder_add_copy (f->builder, GOCL_ARG (f->u), 0, GOCL_ARG (f->v), 0, 8, &error),
      INVALID_ARGUMENT, "source");
  assert_fails (
      gocl_graph_builder_add_copy (f->builder, GOCL_ARG (u), 0, GOCL_ARG (NULL), 0, 4, &error),
      INVALID_ARGUMENT, "target*buffer");
  assert_fails (
      gocl_graph_builder_add_fill (f->builder, GOCL_ARG (f->u), 0, -1, GOCL_ARG (odd), &error),
      INVALID_ARGUMENT, "3 bytes");
  assert_fails (gocl_graph_builder_add_fill (foreign, GOCL_ARG (f->u), 0, -1, GOCL_ARG (0), &error),
                INVALID_ARGUMENT, "another context");
  assert_fails (gocl_graph_builder_add_launch (foreign, f->advance, test_one (), NULL,
                                               GOCL_ARGS (u, u, 1), &error),
                INVALID_ARGUMENT, "another context");
  assert_fails (
      gocl_kernel_call_sync (f->advance, NULL, test_one (), GOCL_ARGS (u, f->v, 1), NULL, &error),
      INVALID_ARGUMENT, "argument 0*GoclSlot");

  gocl_range_set_sliced (range, TRUE);
  assert_fails (gocl_graph_builder_add_launch (f->builder, f->advance, range, NULL,
                                               GOCL_ARGS (u, f->v, 1), &error),
                INVALID_ARGUMENT, "sliced");

  assert_ok (add_advance (f, GOCL_ARGS (u, f->v, 1), &error));
  assert_fails (
      gocl_graph_builder_add_fill (f->builder, GOCL_ARG (f->v), 0, -1, GOCL_ARG (u), &error),
      INVALID_ARGUMENT, "slot 'u'*a buffer*a value");
}

static void
test_slots_and_steps_are_limited (Fixture *f, gconstpointer data G_GNUC_UNUSED)
{
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < 1024; i++)
    {
      g_autofree gchar *name = g_strdup_printf ("n%u", i);

      assert_ok (add_advance (f, GOCL_ARGS (f->u, f->v, gocl_slot (name)), &error));
    }
  assert_fails (add_advance (f, GOCL_ARGS (f->u, f->v, gocl_slot ("more")), &error), TOO_LARGE,
                "1024");

  for (guint i = 1024; i < 65536; i++)
    assert_ok (add_advance (f, GOCL_ARGS (f->u, f->v, 1), &error));
  assert_fails (add_advance (f, GOCL_ARGS (f->u, f->v, 1), &error), TOO_LARGE, "65536 steps");
}

static void
test_an_error_names_the_slot (Fixture *f, gconstpointer data G_GNUC_UNUSED)
{
  g_autoptr (GoclGraph) graph = build_ping_pong (f);
  g_autoptr (GoclBuffer) floats = test_new_ints (1, 0);
  g_autoptr (GError) error = NULL;

  assert_fails (run (graph, NAMES ("u"), GOCL_ARGS (f->u), &error), INVALID_ARGUMENT,
                "no value for the slot 'add'");
  assert_fails (run (graph, NULL, NULL, 0, &error), INVALID_ARGUMENT, "no value for the slot 'u'");
  assert_fails (run (graph, NAMES ("ad"), GOCL_ARGS (f->u, 1), &error), INVALID_ARGUMENT,
                "no slot 'ad'*u, add");
  assert_fails (run (graph, NAMES ("u"), GOCL_ARGS (f->u, f->u), &error), INVALID_ARGUMENT,
                "two values for the slot 'u'");
  assert_fails (run (graph, NULL, GOCL_ARGS (f->u, 1, 2), &error), INVALID_ARGUMENT,
                "takes 2 slots, not 3");
  assert_fails (run (graph, NULL, GOCL_ARGS (f->u, f->u), &error), INVALID_ARGUMENT,
                "slot 'add'*uint add*not a buffer");
  assert_fails (run (graph, NULL, GOCL_ARGS (f->u, -1), &error), INVALID_ARGUMENT,
                "slot 'add'*outside");
  assert_ok (gocl_buffer_set_element_type (floats, "float", &error));
  assert_fails (run (graph, NULL, GOCL_ARGS (floats, 1), &error), INVALID_ARGUMENT,
                "slot 'u'*float");

  gocl_buffer_close (f->u);
  assert_fails (run (graph, NULL, GOCL_ARGS (f->u, 1), &error), INVALID_ARGUMENT,
                "slot 'u'*closed");
}

static void
test_an_error_names_a_closed_buffer (Fixture *f, gconstpointer data G_GNUC_UNUSED)
{
  g_autoptr (GoclGraph) graph = build_ping_pong (f);
  g_autoptr (GError) error = NULL;

  gocl_buffer_close (f->v);
  assert_fails (run (graph, NULL, GOCL_ARGS (f->u, 1), &error), INVALID_ARGUMENT,
                "Step 0*argument 0 (global uint *to)*closed");
}

static void
test_failure_passes_through_a_run (Fixture *f, gconstpointer data G_GNUC_UNUSED)
{
  g_autoptr (GoclBuffer) input = test_new_ints (1, 4);
  g_autoptr (GoclGraph) graph = NULL;
  g_autoptr (GError) error = NULL;

  assert_ok (add_advance (f, GOCL_ARGS (f->v, gocl_slot ("in"), gocl_slot ("add")), &error));
  assert_ok (add_advance (f, GOCL_ARGS (gocl_slot ("out"), f->v, 0), &error));
  graph = build (f);

  gocl_graph_run (graph, NULL, NULL, GOCL_ARGS (input, 0.5, f->u), 1, NULL, NULL, NULL);
  g_assert_cmpint (test_read_int (input), ==, 4);
  assert_fails (gocl_buffer_read_sync (f->u, 0, -1, NULL, &error), DEPENDENCY, "slot 'add'");

  g_object_unref (gocl_graph_refuse_run (graph, "Bad option", NULL, NULL, 0));
  assert_fails (gocl_buffer_read_sync (f->v, 0, -1, NULL, &error), DEPENDENCY, "Bad option");

  g_object_unref (gocl_event_new_refused ("Bad input", (GObject **) &input, 1));
  gocl_graph_run (graph, NULL, NULL, GOCL_ARGS (input, 0, f->u), 1, NULL, NULL, NULL);
  assert_fails (gocl_buffer_read_sync (f->u, 0, -1, NULL, &error), DEPENDENCY, "Bad input");

  assert_ok (run (graph, NULL, GOCL_ARGS (input, 0, f->u), &error));
  g_assert_cmpint (test_read_int (f->u), ==, 36);
}

static void
test_a_run_follows_its_data (Fixture *f, gconstpointer data G_GNUC_UNUSED)
{
  g_autoptr (GoclUserEvent) user_event = gocl_user_event_new ();
  g_autoptr (GoclGraph) graph = build_ping_pong (f);
  g_autoptr (GoclQueue) queue = test_new_queue ();
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GError) error = NULL;
  GoclEvent *wait = gocl_user_event_get_event (user_event);

  gocl_graph_run_full (graph, queue, NULL, GOCL_ARGS (f->u, 1), 1, &wait, 1, NULL, NULL, NULL);
  g_object_unref (test_step (NULL, f->u, 2, 0, NULL));
  gocl_graph_run (graph, queue, NULL, GOCL_ARGS (f->u, 2), 1, NULL, test_store_result, &result);
  gocl_user_event_complete (user_event, NULL);
  assert_ok (gocl_graph_run_finish (graph, test_await (&result), &error));
  g_assert_cmpuint ((guint32) test_read_int (f->u), ==,
                    model_ping_pong (2 * model_ping_pong (1, 1, 1), 2, 1));
}

/* The write past the end stays within the guard zone, and is never made unchecked. */
static void
test_checked_mode_covers_a_run (Fixture *f, gconstpointer data G_GNUC_UNUSED)
{
  g_autoptr (GoclKernel) put = test_kernel (source, "put");
  g_autoptr (GoclGraph) right = build_ping_pong (f), wrong = NULL;
  gboolean was_checked = gocl_context_get_checked (test_context ());
  g_autoptr (GError) error = NULL;

  assert_ok (gocl_graph_builder_add_launch (f->builder, put, test_one (), NULL, GOCL_ARGS (f->v, 1),
                                            &error));
  assert_ok (add_advance (f, GOCL_ARGS (f->v, f->v, 1), &error));
  wrong = build (f);

  gocl_context_set_checked (test_context (), TRUE);
  assert_ok (gocl_graph_run_sync (right, NULL, NULL, GOCL_ARGS (f->u, 2), 3, NULL, &error));
  g_assert_cmpuint ((guint32) test_read_int (f->u), ==, model_ping_pong (1, 2, 3));
  assert_fails (run (wrong, NULL, GOCL_ARGS (f->u, 2), &error), OUT_OF_BOUNDS,
                "Step 2*'put', argument 0");
  gocl_context_set_checked (test_context (), was_checked);
}

/* The whole run would take days. */
static void
test_cancelling_ends_a_long_run (Fixture *f, gconstpointer data G_GNUC_UNUSED)
{
  g_autoptr (GoclGraph) graph = build_ping_pong (f);
  g_autoptr (GoclEvent) event = NULL;
  g_autoptr (GError) error = NULL;

  assert_ok (event = gocl_queue_launch_graph (test_queue (), graph, NULL, GOCL_ARGS (f->u, 1),
                                              G_MAXUINT, NULL, 0, &error));
  wait_until (gocl_event_get_progress (event) > 0);
  gocl_event_cancel (event);
  g_assert_false (gocl_event_wait_sync (event, NULL, &error));
  assert_cancelled (error);
  g_assert_cmpint (test_read_int (f->v), !=, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

#define ADD(path, func) g_test_add ("/graph/" path, Fixture, NULL, set_up, func, tear_down)
  ADD ("each-form-repeats-the-steps", test_each_form_repeats_the_steps);
  ADD ("a-run-outlives-its-graph", test_a_run_outlives_its_graph);
  ADD ("a-graph-does-not-change", test_a_graph_does_not_change);
  ADD ("copies-and-fills-take-slots", test_copies_and_fills_take_slots);
  ADD ("slots-stand-for-constant-and-local-memory", test_slots_stand_for_constant_and_local_memory);
  ADD ("a-slot-stands-for-an-image-of-a-buffer", test_a_slot_stands_for_an_image_of_a_buffer);
  ADD ("a-wrong-step-is-refused-when-added", test_a_wrong_step_is_refused_when_added);
  ADD ("slots-and-steps-are-limited", test_slots_and_steps_are_limited);
  ADD ("an-error-names-the-slot", test_an_error_names_the_slot);
  ADD ("an-error-names-a-closed-buffer", test_an_error_names_a_closed_buffer);
  ADD ("failure-passes-through-a-run", test_failure_passes_through_a_run);
  ADD ("a-run-follows-its-data", test_a_run_follows_its_data);
  ADD ("checked-mode-covers-a-run", test_checked_mode_covers_a_run);
  ADD ("cancelling-ends-a-long-run", test_cancelling_ends_a_long_run);
  return g_test_run ();
}
