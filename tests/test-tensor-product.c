/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Matrix products that are large enough for CLBlast, against the host's. The elements are small whole
 * numbers, so the results are exact. */

#include "layers/faults.h"
#include "support/tensors.h"

#include <complex.h>
#include <dlfcn.h>
#include <math.h>
#include <stdlib.h>

/* No multiples of a tile, and all different. */
enum
{
  M = 259,
  K = 263,
  N = 250,
};

static Faults *faults;

typedef struct
{
  const gchar *path;
  GoclDtype dtype;
  gint64 n_left;
  gint64 n_right;
  gboolean is_thorough; /* each type builds all of CLBlast's kernels again, and so do batches */
} Case;

static const Case cases[] = {
  { "/product/floats-match-the-host", GOCL_DTYPE_FLOAT32, 1, 1, FALSE },
  { "/product/a-batch-shares-its-right-operand", GOCL_DTYPE_FLOAT32, 2, 1, FALSE },
  { "/product/complex-batches-match-the-host", GOCL_DTYPE_COMPLEX64, 2, 2, FALSE },
  { "/product/a-batch-shares-its-left-operand", GOCL_DTYPE_COMPLEX64, 1, 2, FALSE },
  { "/product/doubles-match-the-host", GOCL_DTYPE_FLOAT64, 1, 1, TRUE },
  { "/product/complex-doubles-match-the-host", GOCL_DTYPE_COMPLEX128, 1, 1, TRUE },
};

static gboolean
skip_without_clblast (void)
{
#ifndef WITH_CLBLAST
  g_test_skip ("CLBlast was missing at build time");
  return TRUE;
#else
  return test_skip_on ("Oclgrind", "the simulation would take minutes");
#endif
}

static gdouble *
new_numbers (gsize n)
{
  gdouble *numbers = g_new (gdouble, n);

  for (gsize i = 0; i < n; i++)
    numbers[i] = g_test_rand_int_range (-4, 5);
  return numbers;
}

static double complex
get_element (const gdouble *numbers, gsize n_parts, gint64 index)
{
  return n_parts == 1 ? numbers[index] : numbers[2 * index] + numbers[2 * index + 1] * I;
}

static void
check_product (const Case *c)
{
  gsize n_parts = c->dtype >= GOCL_DTYPE_COMPLEX64 ? 2 : 1, n_found;
  gsize n_a = n_parts * (gsize) c->n_left * M * K, n_b = n_parts * (gsize) c->n_right * K * N;
  g_autofree gdouble *a = new_numbers (n_a), *b = new_numbers (n_b), *found = NULL;
  GoclTensor *product = T (matmul, tensors_new (c->dtype, SHAPE (c->n_left, M, K), a, n_a),
                           tensors_new (c->dtype, SHAPE (c->n_right, K, N), b, n_b));

  assert_shape (product, MAX (c->n_left, c->n_right), M, N);
  found = tensors_read (product, &n_found);

  /* Every seventh element reaches each row and each column. */
  for (gint64 i = 0; i < gocl_tensor_get_size (product); i += 7)
    {
      gint64 batch = i / N / M, row = i / N % M, column = i % N;
      double complex sum = 0;

      for (gint64 j = 0; j < K; j++)
        sum += get_element (a, n_parts, (batch % c->n_left * M + row) * K + j) *
               get_element (b, n_parts, (batch % c->n_right * K + j) * N + column);
      g_assert_cmpfloat (cabs (get_element (found, n_parts, i) - sum), ==, 0);
    }
}

static void
test_product_matches_the_host (gconstpointer data)
{
  const Case *c = data;

  if (skip_without_clblast ())
    return;
  if (!gocl_dtype_is_supported (c->dtype, test_context ()))
    g_test_skip ("The device has no doubles");
  else
    check_product (c);
  tensors_drop_all ();
}

static GoclTensor *
multiply_large_matrices (void)
{
  return T (matmul, tensors_new_counting (GOCL_DTYPE_FLOAT32, SHAPE (M, K)),
            tensors_new_counting (GOCL_DTYPE_FLOAT32, SHAPE (K, N)));
}

static gboolean
clblast_is_loaded (void)
{
  return dlopen ("libclblast.so.1", RTLD_LAZY | RTLD_NOLOAD) != NULL;
}

/* While CLBlast builds, a read can be cancelled and other work goes on. */
static void
test_clblast_loads_in_the_background (void)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GError) error = NULL;
  GoclTensor *product;

  if (skip_without_clblast ())
    return;
  assert_elements (T (matmul, VECTOR (FLOAT32, 1, 2), VECTOR (FLOAT32, 3, 4)), 11);
  g_assert_false (clblast_is_loaded ());

  product = multiply_large_matrices ();
  gocl_tensor_read (product, cancellable, test_store_result, &result);
  assert_elements (VECTOR (FLOAT32, 5), 5);
  g_cancellable_cancel (cancellable);
  g_assert_null (gocl_tensor_read_finish (product, test_await (&result), &error));
  assert_cancelled (error);
  assert_ok (gocl_tensor_wait_sync (product, NULL, &error));
  g_assert_true (clblast_is_loaded ());
}

static void
test_failure_is_reported_and_passes (void)
{
  g_autoptr (GError) error = NULL;

  if (skip_without_clblast ())
    return;
  assert_ok (gocl_tensor_wait_sync (multiply_large_matrices (), NULL, &error));
  faults->fail_status = CL_INVALID_VALUE;
  faults->fail_call = "clEnqueueNDRangeKernel";
  assert_fails (gocl_tensor_read_sync (multiply_large_matrices (), NULL, &error), DEPENDENCY,
                "CLBlast's matrix product*CL_INVALID_VALUE");
  check_product (&cases[0]);
}

/* The result may get recycled memory, and zero times a NaN is not zero. */
static void
test_what_memory_held_does_not_matter (void)
{
  if (skip_without_clblast ())
    return;
  for (guint i = 0; i < 4; i++)
    {
      GoclTensor *nans =
          T (new_full, test_context (), GOCL_DTYPE_FLOAT32, SHAPE (M, N), GOCL_ARG (NAN));

      g_assert_true (gocl_tensor_wait_sync (nans, NULL, NULL));
    }
  tensors_drop_all ();
  check_product (&cases[0]);
}

static void
test_exit_waits_for_clblast (void)
{
  if (skip_without_clblast ())
    return;
  if (g_test_subprocess ())
    {
      multiply_large_matrices ();
      wait_until (clblast_is_loaded ());
      g_usleep (20 * G_TIME_SPAN_MILLISECOND);
      exit (0);
    }
  g_test_trap_subprocess (NULL, 0, G_TEST_SUBPROCESS_DEFAULT);
  g_test_trap_assert_passed ();
}

int
main (int argc, char **argv)
{
  const gchar *given = g_getenv ("GOCL_QUIRKS");
  g_autofree gchar *quirks = g_strconcat ("-slow-clblast ", given, NULL);

  /* Use CLBlast on PoCL too. */
  g_setenv ("GOCL_QUIRKS", quirks, TRUE);
  g_test_init (&argc, &argv, NULL);
  faults = test_load_layer ("faults");
  tensors_add_test ("/product/clblast-loads-in-the-background",
                    test_clblast_loads_in_the_background);
  tensors_add_test ("/product/failure-is-reported-and-passes", test_failure_is_reported_and_passes);
  tensors_add_test ("/product/what-memory-held-does-not-matter",
                    test_what_memory_held_does_not_matter);
  if (g_test_thorough () || g_test_subprocess ())
    tensors_add_test ("/product/exit-waits-for-clblast", test_exit_waits_for_clblast);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    if (!cases[i].is_thorough || g_test_thorough ())
      g_test_add_data_func (cases[i].path, &cases[i], test_product_matches_the_host);
  return g_test_run ();
}
