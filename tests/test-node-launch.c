/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Launches on a node, whose driver hides what a kernel requires, and that a server refuses it. */

#include "layers/faults.h"
#include "support/node-test.h"
#include "support/tensors.h"

static const gchar source[] = "typedef struct { int a[100]; } Many;\n"
                              "kernel void last (global int *x, Many many) { *x = many.a[99]; }\n"
                              "kernel __attribute__ ((reqd_work_group_size (4, 1, 1)))\n"
                              "void fixed (global int *x) { *x = get_local_size (0); }\n"
                              "kernel void add (global int *x) { *x += 1; }\n";

typedef struct
{
  GoclDevice *device;
  GoclProgram *program;
  GoclBuffer *x;
} Scene;

static Scene
open_scene (void)
{
  Scene scene;

  nodes_start (1);
  nodes_use (1);
  scene.device = node_test_open (0);
  scene.program = test_build (gocl_device_get_context (scene.device), source);
  scene.x = gocl_buffer_new (gocl_device_get_context (scene.device), 0, sizeof (gint32), NULL);
  return scene;
}

static void
clear_scene (Scene *scene)
{
  g_object_unref (scene->x);
  g_object_unref (scene->program);
  g_object_unref (scene->device);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Scene, clear_scene)

static GoclKernel *
new_kernel (GoclProgram *program, const gchar *name, GoclBuffer *x)
{
  GoclKernel *kernel = gocl_program_get_kernel (program, name);
  g_autoptr (GError) error = NULL;

  assert_ok (gocl_kernel_set_argument_buffer (kernel, 0, x, &error));
  return kernel;
}

static void
assert_knows_required_size (GoclProgram *program, GoclDevice *device)
{
  g_autoptr (GoclBuffer) x =
      gocl_buffer_new (gocl_device_get_context (device), 0, sizeof (gint32), NULL);
  g_autoptr (GoclKernel) fixed = new_kernel (program, "fixed", x);
  g_autoptr (GError) error = NULL;

  assert_fails (gocl_kernel_run_in_device_sync (fixed, device, 16, 2, NULL, &error),
                INVALID_ARGUMENT, "requires*4 x 1 x 1");
  assert_ok (gocl_kernel_run_in_device_sync (fixed, device, 16, 0, NULL, &error));
  g_assert_cmpint (test_read_int (x), ==, 4);
}

static void
test_required_size_is_known (void)
{
  g_auto (Scene) scene = open_scene ();
  g_autoptr (GBytes) binary = NULL;
  g_autoptr (GoclProgram) loaded = NULL;
  g_autoptr (GError) error = NULL;

  assert_knows_required_size (scene.program, scene.device);

  assert_ok (binary = gocl_program_save_binary_sync (scene.program, NULL, 0, NULL, &error));
  assert_ok (loaded = gocl_program_new_from_binary (gocl_device_get_context (scene.device), binary,
                                                    &error));
  assert_ok (gocl_program_build_sync_full (loaded, NULL, &error));
  assert_knows_required_size (loaded, scene.device);
}

static void
test_size_of_a_struct_is_known (void)
{
  g_auto (Scene) scene = open_scene ();
  g_autoptr (GoclKernel) last = new_kernel (scene.program, "last", scene.x);
  gint32 ints[100] = { [99] = 6 };
  g_autoptr (GError) error = NULL;

  assert_fails (gocl_kernel_set_argument (last, 1, 4, ints, &error), INVALID_ARGUMENT,
                "400 bytes, not 4");
  assert_ok (gocl_kernel_set_argument (last, 1, sizeof ints, ints, &error));
  assert_ok (gocl_kernel_run_sync (last, NULL, test_one (), NULL, &error));
  g_assert_cmpint (test_read_int (scene.x), ==, 6);
}

static void
test_checked_mode_finds_an_overrun (void)
{
  g_auto (Scene) scene = open_scene ();
  GoclContext *context = gocl_program_get_context (scene.program);
  g_autoptr (GoclBuffer) empty = gocl_buffer_new (context, 0, 0, NULL);
  g_autoptr (GoclKernel) inside = new_kernel (scene.program, "add", scene.x);
  g_autoptr (GoclKernel) outside = new_kernel (scene.program, "add", empty);
  gint32 before = test_read_int (scene.x);
  g_autoptr (GError) error = NULL;

  gocl_context_set_checked (context, TRUE);
  assert_ok (gocl_kernel_run_sync (inside, NULL, test_one (), NULL, &error));
  g_assert_cmpint (test_read_int (scene.x), ==, before + 1);
  assert_fails (gocl_kernel_run_sync (outside, NULL, test_one (), NULL, &error), OUT_OF_BOUNDS,
                "'add', argument 0");
  gocl_context_set_checked (context, FALSE);
}

/* Gocl then lets a wrong local size through, and the server refuses it. */
static Scene
open_scene_without_attributes (void)
{
  /* The other tests must not find this build. */
  g_setenv ("GOCL_CACHE", "0", TRUE);
  ((Faults *) test_load_layer ("faults"))->hide_attributes = TRUE;
  return open_scene ();
}

static void
test_refusal_is_a_failure (void)
{
  g_auto (Scene) scene = open_scene_without_attributes ();
  g_autoptr (GoclKernel) fixed = new_kernel (scene.program, "fixed", scene.x);
  g_autoptr (GoclKernel) add = new_kernel (scene.program, "add", scene.x);
  g_autoptr (GoclQueue) queue = gocl_device_get_default_queue (scene.device);
  g_autoptr (GoclEvent) refused = NULL, follower = NULL, read = NULL;
  g_autoptr (GError) error = NULL;
  gint32 before;

  assert_ok (refused = gocl_queue_launch (queue, fixed, test_one (), NULL, 0, &error));
  assert_ok (follower = gocl_queue_launch (queue, add, test_one (), NULL, 0, &error));
  assert_ok (read = gocl_queue_read_buffer (queue, scene.x, 0, -1, NULL, 0, &error));
  assert_fails (gocl_event_wait_sync (read, NULL, &error), DEPENDENCY, "did not carry out*'fixed'");
  assert_fails (gocl_event_wait_sync (follower, NULL, &error), DEPENDENCY, "'fixed'");
  assert_fails (gocl_event_wait_sync (refused, NULL, &error), GENERAL,
                "The node 127.0.0.1:* did not carry out*'fixed'");

  before = test_read_int (scene.x);
  for (guint i = 0; i < 200; i++)
    assert_ok (gocl_kernel_run_sync (add, queue, test_one (), NULL, &error));
  g_assert_cmpint (test_read_int (scene.x), ==, before + 200);
}

/* The last step succeeds, so only the event of an earlier one can tell. */
static void
test_refusal_of_a_step_fails_its_graph (void)
{
  g_auto (Scene) scene = open_scene_without_attributes ();
  g_autoptr (GoclKernel) fixed = gocl_program_get_kernel (scene.program, "fixed");
  g_autoptr (GoclKernel) add = gocl_program_get_kernel (scene.program, "add");
  g_autoptr (GoclGraphBuilder) builder =
      gocl_graph_builder_new (gocl_device_get_context (scene.device));
  g_autoptr (GoclGraph) right = NULL, wrong = NULL;
  g_autoptr (GError) error = NULL;

  assert_ok (
      gocl_graph_builder_add_launch (builder, add, test_one (), NULL, GOCL_ARGS (scene.x), &error));
  assert_ok (right = gocl_graph_builder_build (builder, &error));
  assert_ok (gocl_graph_run_sync (right, NULL, NULL, NULL, 0, 200, NULL, &error));
  g_assert_cmpint (test_read_int (scene.x), ==, 200);

  assert_ok (gocl_graph_builder_add_launch (builder, fixed, test_one (), NULL, GOCL_ARGS (scene.x),
                                            &error));
  assert_ok (
      gocl_graph_builder_add_launch (builder, add, test_one (), NULL, GOCL_ARGS (scene.x), &error));
  assert_ok (wrong = gocl_graph_builder_build (builder, &error));
  assert_fails (gocl_graph_run_sync (wrong, NULL, NULL, NULL, 0, 5, NULL, &error), GENERAL,
                "The node*graph");
}

/* A replay, a sum in place, a gather that checks its index, and a sort. */
static void
test_tensors_compute_on_a_node (void)
{
  static const gint32 numbers[] = { 3, 0, 2, 1 };
  static const gint64 length = G_N_ELEMENTS (numbers);
  g_auto (Scene) scene = open_scene ();
  GoclContext *context = gocl_device_get_context (scene.device);
  g_autoptr (GBytes) bytes = g_bytes_new_static (numbers, sizeof numbers);
  g_autoptr (GoclTensorGraph) graph = gocl_tensor_graph_new (context, NULL);
  GoclTensor *x = T (new_from_bytes, context, GOCL_DTYPE_INT32, &length, 1, bytes);
  GoclTensor *input = T (graph_add_input, graph, GOCL_DTYPE_INT32, &length, 1), *grown;
  g_autoptr (GPtrArray) results = NULL;
  g_autoptr (GError) error = NULL;

  assert_ok (gocl_tensor_graph_set_outputs (graph, TENSORS (APPLY (ADD, input, x)), &error));
  assert_ok (results = gocl_tensor_graph_run (graph, GOCL_ARGS (x), 99, &error));
  grown = results->pdata[0];
  assert_ok (gocl_tensor_update (grown, GOCL_TENSOR_OP_ADD, GOCL_ARG (x), &error));
  assert_elements (T (take, grown, x, 0), 101, 303, 202, 0);
  assert_fails (gocl_tensor_wait_sync (T (take, x, grown, 0), NULL, &error), DEPENDENCY,
                "out of range");
  assert_elements (T (sort, grown, 0, FALSE), 0, 101, 202, 303);
  tensors_drop_all ();
}

int
main (int argc, char **argv)
{
  node_test_init (&argc, &argv);
  node_test_add ("/node-launch/required-size-is-known", test_required_size_is_known);
  node_test_add ("/node-launch/checked-mode-finds-an-overrun", test_checked_mode_finds_an_overrun);
  node_test_add ("/node-launch/size-of-a-struct-is-known", test_size_of_a_struct_is_known);
  node_test_add ("/node-launch/refusal-is-a-failure", test_refusal_is_a_failure);
  node_test_add ("/node-launch/refusal-of-a-step-fails-its-graph",
                 test_refusal_of_a_step_fails_its_graph);
  node_test_add ("/node-launch/tensors-compute-on-a-node", test_tensors_compute_on_a_node);
  return g_test_run ();
}
