/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Scenes of tensors. */

#include "sweep.h"

static const gint64 length = 8;

static GoclTensor *
upload (gint32 value, GError **error)
{
  gint32 numbers[8];
  g_autoptr (GBytes) bytes = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (numbers); i++)
    numbers[i] = value;
  bytes = g_bytes_new (numbers, sizeof numbers);
  return gocl_tensor_new_from_bytes (test_context (), GOCL_DTYPE_INT32, &length, 1, bytes, error);
}

/* A gather that checks its indices, an assignment to shared memory, and a reduction. */
static gboolean
gather_and_sum (GError **error)
{
  g_autoptr (GoclTensor) x = upload (3, NULL);
  g_autoptr (GoclTensor) picked = gocl_tensor_take (x, x, 0, NULL);
  g_autoptr (GoclTensor) sum = NULL;

  return gocl_tensor_assign (x, "::-1", NULL, 0, GOCL_ARG (picked), error) &&
         (sum = gocl_tensor_reduce (x, GOCL_REDUCTION_SUM, NULL, 0, 0, GOCL_DTYPE_INT32, error)) !=
             NULL &&
         check_ints (gocl_tensor_read_sync (sum, NULL, error), 1, 24);
}

/* The result shows a round that was skipped, or that ran again when the worker retried. */
static gboolean
replay_a_function (GError **error)
{
  g_autoptr (GoclTensorGraph) graph = gocl_tensor_graph_new (test_context (), NULL);
  g_autoptr (GoclTensor) input =
      gocl_tensor_graph_add_input (graph, GOCL_DTYPE_INT32, &length, 1, NULL);
  g_autoptr (GoclTensor) doubled = gocl_tensor_binary (input, GOCL_TENSOR_OP_ADD, input, NULL);
  g_autoptr (GoclTensor) x = upload (3, NULL);
  g_autoptr (GPtrArray) results = NULL;

  return gocl_tensor_graph_set_outputs (graph, &doubled, 1, error) &&
         (results = gocl_tensor_graph_run (graph, GOCL_ARGS (x), 5, error)) != NULL &&
         check_ints (gocl_tensor_read_sync (results->pdata[0], NULL, error), 8, 96);
}

const Scene tensor_scenes[] = {
  { .name = "tensors", .play = gather_and_sum },
  { .name = "tensor-graphs", .play = replay_a_function },
  { NULL },
};
