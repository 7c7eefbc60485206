/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Scenes of calls and graphs. */

#include "sweep.h"

static const gchar source[] =
    "kernel void advance (global int *to, global const int *from, int add) {"
    "  *to = 2 * *from + add; }";

/* One round turns x into 4 * x + 2 * add + 1. The last step does nothing, so a marker ends it. */
static GoclGraph *
build_graph (GoclKernel *kernel, GoclBuffer *y, GError **error)
{
  g_autoptr (GoclGraphBuilder) builder = gocl_graph_builder_new (test_context ());
  const GoclSlot *x = gocl_slot ("x");

  if (!gocl_graph_builder_add_fill (builder, GOCL_ARG (y), 0, -1, GOCL_ARG (0), error) ||
      !gocl_graph_builder_add_launch (builder, kernel, test_one (), NULL,
                                      GOCL_ARGS (y, x, gocl_slot ("add")), error) ||
      !gocl_graph_builder_add_launch (builder, kernel, test_one (), NULL, GOCL_ARGS (y, y, 1),
                                      error) ||
      !gocl_graph_builder_add_copy (builder, GOCL_ARG (y), 0, GOCL_ARG (x), 0, -1, error) ||
      !gocl_graph_builder_add_fill (builder, GOCL_ARG (y), 0, 0, GOCL_ARG (0), error))
    return NULL;
  return gocl_graph_builder_build (builder, error);
}

/* The result shows a step that was skipped, or that ran again when the worker retried. */
static gboolean
replay_a_graph (GError **error)
{
  g_autoptr (GoclKernel) kernel = test_kernel (source, "advance");
  g_autoptr (GoclBuffer) x = gocl_buffer_new (test_context (), 0, 4, NULL);
  g_autoptr (GoclBuffer) y = gocl_buffer_new (test_context (), 0, 4, NULL);
  g_autoptr (GoclGraph) graph = build_graph (kernel, y, error);

  return graph != NULL &&
         is_issued (gocl_queue_launch_graph (test_queue (), graph, NULL, GOCL_ARGS (x, 3), 3, NULL,
                                             0, error)) &&
         gocl_graph_run_sync (graph, NULL, NULL, GOCL_ARGS (x, 0), 1, NULL, error) &&
         check_buffer (x, 4 * (16 * 7 + 4 * 7 + 7) + 1, error);
}

static gboolean
prepare_and_call (GError **error)
{
  g_autoptr (GoclKernel) kernel = test_kernel (source, "advance");
  g_autoptr (GoclBuffer) x = gocl_buffer_new (test_context (), 0, 4, NULL);
  g_autoptr (GoclLatest) latest = gocl_latest_new ();

  return gocl_latest_acquire_sync (latest, NULL, error) &&
         gocl_kernel_prepare_sync (kernel, NULL, test_one (), GOCL_ARGS (x, x, 5), NULL, error) &&
         gocl_kernel_call_sync (kernel, NULL, test_one (), GOCL_ARGS (x, x, 5), NULL, error) &&
         gocl_latest_release (latest, error) && check_buffer (x, 5, error);
}

const Scene graph_scenes[] = {
  { .name = "graphs", .play = replay_a_graph },
  { .name = "calls", .play = prepare_and_call },
  { NULL },
};
