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

static const gchar *
find_vkfft (void)
{
#if __has_include(<vkFFT.h>)
  return NULL;
#else
  return "VkFFT was missing at build time";
#endif
}

/* An impulse has a flat spectrum. Its two axes take a kernel each. */
static gboolean
transform_an_impulse (GError **error)
{
  static const gfloat impulse[16][2] = { { 3, 0 } };
  static const gint64 shape[] = { 4, 4 };
  g_autoptr (GBytes) bytes = g_bytes_new_static (impulse, sizeof impulse);
  g_autoptr (GoclTensor) x =
      gocl_tensor_new_from_bytes (test_context (), GOCL_DTYPE_COMPLEX64, shape, 2, bytes, NULL);
  g_autoptr (GoclTensor) y = gocl_tensor_fft (x, GOCL_FFT_FORWARD, (gint[]){ 0, 1 }, 2, NULL, 0,
                                              GOCL_FFT_NORM_BACKWARD, NULL);
  g_autoptr (GBytes) spectrum = gocl_tensor_read_sync (y, NULL, error);

  for (guint i = 0; spectrum != NULL && i < 2 * G_N_ELEMENTS (impulse); i++)
    g_assert_cmpfloat_with_epsilon (((const gfloat *) g_bytes_get_data (spectrum, NULL))[i],
                                    i % 2 == 0 ? 3 : 0, 1e-5);
  return spectrum != NULL;
}

/* The sum overwrites the product, so a step that ran twice would show. */
static gboolean
multiply_and_add (GError **error)
{
  g_autoptr (GoclTensor) flat = upload (3, NULL);
  g_autoptr (GoclTensor) a = gocl_tensor_reshape (flat, (gint64[]){ 2, 4 }, 2, NULL);
  g_autoptr (GoclTensor) b = gocl_tensor_transpose (a, NULL, 0, NULL);
  g_autoptr (GoclTensor) product = gocl_tensor_matmul (a, b, error);
  g_autoptr (GoclTensor) index = gocl_tensor_slice (flat, "0", NULL);
  g_autoptr (GoclTensor) three = gocl_tensor_take (flat, index, 0, NULL);

  return product != NULL &&
         gocl_tensor_update (product, GOCL_TENSOR_OP_ADD, GOCL_ARG (three), error) &&
         check_ints (gocl_tensor_read_sync (product, NULL, error), 4, 39);
}

/* These are one scene, as each scene waits for the pool of memory to empty after each kind of call. */
static gboolean
compute (GError **error)
{
  return gather_and_sum (error) && multiply_and_add (error);
}

const Scene tensor_scenes[] = {
  { .name = "tensors", .play = compute },
  { .name = "tensor-graphs", .play = replay_a_function },
  { .name = "fourier-transforms", .play = transform_an_impulse, .prepare = find_vkfft },
  { NULL },
};
