/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The corners of element-wise functions, and random numbers. The expected values are those of NumPy, of
 * C's Annex G and of Random123's known answers. */

#include "support/tensors.h"

#include <complex.h>
#include <math.h>

#define COMPLEXES(...)                                                                             \
  tensors_new (GOCL_DTYPE_COMPLEX64,                                                               \
               SHAPE (G_N_ELEMENTS (((const gdouble[]){ __VA_ARGS__ })) / 2),                      \
               NUMBERS (__VA_ARGS__))

static void
test_integers_never_trap (void)
{
  GoclTensor *a = VECTOR (INT32, 7, -7, 7, G_MININT32, 5), *b = VECTOR (INT32, -2, 2, 0, -1, 40);

  assert_elements (APPLY (FLOOR_DIVIDE, a, b), -4, -4, 0, G_MININT32, 0);
  assert_elements (APPLY (REMAINDER, a, b), -1, 1, 0, 0, 5);
  assert_elements (APPLY (BITWISE_RIGHT_SHIFT, a, b), 0, -2, 7, -1, 0);
  assert_elements (APPLY (POW, a, b), 0, 49, 1, 0, -1413876383);
}

static void
test_integers_compare_exactly (void)
{
  assert_elements (APPLY (LESS, VECTOR (INT64, -1, 0x1p62), VECTOR (UINT64, 0, 0x1p62)), 1, 0);
  assert_elements (APPLY (LESS, VECTOR (UINT8, 0, 255), 256), 1, 1);
}

static void
test_reals_keep_their_special_values (void)
{
  GoclTensor *a = VECTOR (FLOAT32, 1, -1, -0.0, 5, NAN),
             *b = VECTOR (FLOAT32, 0.1, INFINITY, 3, -5, 1);

  assert_elements (APPLY (FLOOR_DIVIDE, a, b), 9, -0.0, -0.0, -1, NAN);
  assert_elements (APPLY (MINIMUM, a, b), 0.1f, -1, -0.0, -5, NAN);
  assert_elements (T (astype, VECTOR (FLOAT32, -1.9, 300, NAN), GOCL_DTYPE_INT8), -1, 127, 0);
}

static void
test_halves_are_rounded_at_each_step (void)
{
  GoclTensor *x = T (astype, VECTOR (FLOAT32, 2048, 0.1, 1e5), GOCL_DTYPE_FLOAT16);
  g_autoptr (GError) error = NULL;

  assert_ok (gocl_tensor_eval (x, &error));
  assert_elements (T (astype, APPLY (SUBTRACT, APPLY (ADD, x, 1), x), GOCL_DTYPE_FLOAT32), 0,
                   0.99951171875, NAN);
}

/* The host's C library is the reference, on every pair of some ordinary and special parts. */
static void
test_complex_functions_match_the_c_library (void)
{
  static const struct
  {
    GoclTensorOp op;
    double complex (*reference) (double complex);
  } functions[] = {
    { GOCL_TENSOR_OP_SQRT, csqrt }, { GOCL_TENSOR_OP_EXP, cexp },
    { GOCL_TENSOR_OP_LOG, clog },   { GOCL_TENSOR_OP_SIN, csin },
    { GOCL_TENSOR_OP_COS, ccos },   { GOCL_TENSOR_OP_TAN, ctan },
    { GOCL_TENSOR_OP_ASIN, casin }, { GOCL_TENSOR_OP_ACOSH, cacosh },
    { GOCL_TENSOR_OP_ATAN, catan },
  };
  static const gdouble parts[] = { 0, -0.0, 0.25, -1.5, 1, 30, -INFINITY, INFINITY, NAN };
  const gsize n = G_N_ELEMENTS (parts);
  gdouble numbers[2 * G_N_ELEMENTS (parts) * G_N_ELEMENTS (parts)];

  for (gsize i = 0; i < G_N_ELEMENTS (numbers); i++)
    numbers[i] = parts[i % 2 == 0 ? i / 2 / n : i / 2 % n];
  for (gsize f = 0; f < G_N_ELEMENTS (functions); f++)
    {
      gsize n_found;
      g_autofree gdouble *found = tensors_read (
          T (unary,
             tensors_new (GOCL_DTYPE_COMPLEX64, SHAPE ((gint64) (n * n)), numbers, 2 * n * n),
             functions[f].op),
          &n_found);

      for (gsize i = 0; i < n_found; i++)
        {
          gdouble x = numbers[i & ~(gsize) 1], y = numbers[i | 1];
          double complex result = functions[f].reference (CMPLX (x, y));
          gdouble expected = i % 2 == 0 ? creal (result) : cimag (result), got = found[i];

          /* The standard leaves the sign of an infinity open if the other part is NaN. */
          if (isnan (creal (result)) || isnan (cimag (result)))
            expected = fabs (expected), got = fabs (got);
          if (isnan (expected)
                  ? !isnan (got)
                  : got != expected && !(fabs (got - expected) < 1e-5 * fabs (expected) + 1e-7))
            g_test_fail_printf ("Part %d of %s (%g, %g) is %g, not %g", (gint) (i % 2),
                                gocl_tensor_op_get_name (functions[f].op), x, y, got, expected);
        }
    }
  assert_near (APPLY (DIVIDE, COMPLEXES (1, 2, 3e30, 3e30), COMPLEXES (3, -4, 0, 1e30)), -0.2, 0.4,
               3, -3);
}

#define PHILOX "gocl_philox ((uint4) (x, c1, c2, c3), (uint2) (k0, k1))"

/* Expressions can call the library's functions, so this reaches counters that no index does. */
static void
test_philox_gives_the_known_answers (void)
{
  static const gchar *const names[] = { "c1", "c2", "c3", "k0", "k1", NULL };
  GoclTensor *words[6];
  static const gdouble inputs[6][3] = {
    { 0, 0xffffffff, 0x243f6a88 }, { 0, 0xffffffff, 0x85a308d3 }, { 0, 0xffffffff, 0x13198a2e },
    { 0, 0xffffffff, 0x03707344 }, { 0, 0xffffffff, 0xa4093822 }, { 0, 0xffffffff, 0x299f31d0 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (words); i++)
    words[i] = tensors_new (GOCL_DTYPE_UINT32, SHAPE (3, 1), inputs[i], 3);
  assert_elements (
      T (map, T (broadcast_to, words[0], SHAPE (3, 4)),
         "(i & 2 ? as_ulong2 (" PHILOX ").y : as_ulong2 (" PHILOX ").x) >> (i & 1) * 32",
         GOCL_DTYPE_AUTO, names, GOCL_ARGS (words[1], words[2], words[3], words[4], words[5])),
      0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8, 0x408f276d, 0x41c83b0e, 0xa20bc7c6,
      0x6d5451fd, 0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1);
  assert_elements (
      T (new_uniform, test_context (), GOCL_DTYPE_AUTO, SHAPE (4), GOCL_ARG (0), 0, 0x1p24),
      0x6627e8, 0xe169c5, 0xbc57ac, 0x9b00db);
  assert_elements (
      T (new_integers, test_context (), GOCL_DTYPE_AUTO, SHAPE (2), GOCL_ARG (0), -1, 255),
      0xe1 - 1, 0x9b - 1);
}

/* Each bound is five standard errors. */
static void
test_normal_numbers_have_their_moments (void)
{
  const gint64 count = test_is_on ("Oclgrind") ? 2000 : 200000;
  gdouble sums[4] = { 0 }, error = 5 / sqrt ((gdouble) count);
  gsize n;
  g_autofree gdouble *x = tensors_read (
      T (new_normal, test_context (), GOCL_DTYPE_AUTO, SHAPE (count), GOCL_ARG (42), 3, 2), &n);

  for (gsize i = 0; i < n; i++)
    {
      gdouble z = (x[i] - 3) / 2;

      sums[0] += z;
      sums[1] += z * z;
      sums[2] += z * z * z * z;
      sums[3] += z * (x[(i + 1) % n] - 3) / 2;
    }
  g_assert_cmpfloat_with_epsilon (sums[0] / (gdouble) n, 0, error);
  g_assert_cmpfloat_with_epsilon (sums[1] / (gdouble) n, 1, error * sqrt (2));
  g_assert_cmpfloat_with_epsilon (sums[2] / (gdouble) n, 3, error * sqrt (96));
  g_assert_cmpfloat_with_epsilon (sums[3] / (gdouble) n, 0, error);
}

static void
test_doubles_work_or_are_refused (void)
{
  GoclTensor *x = VECTOR (INT32, 1, 2);
  g_autoptr (GError) error = NULL;

  if (gocl_dtype_is_supported (GOCL_DTYPE_FLOAT64, test_context ()))
    assert_elements (APPLY (DIVIDE, x, 3), 1.0 / 3, 2.0 / 3);
  else
    assert_fails (gocl_tensor_binary_number (x, GOCL_TENSOR_OP_DIVIDE, 3, &error), UNSUPPORTED,
                  "float64, but * has no doubles");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  tensors_add_test ("/tensor/integers-never-trap", test_integers_never_trap);
  tensors_add_test ("/tensor/integers-compare-exactly", test_integers_compare_exactly);
  tensors_add_test ("/tensor/reals-keep-their-special-values",
                    test_reals_keep_their_special_values);
  tensors_add_test ("/tensor/halves-are-rounded-at-each-step",
                    test_halves_are_rounded_at_each_step);
  tensors_add_test ("/tensor/complex-functions-match-the-c-library",
                    test_complex_functions_match_the_c_library);
  tensors_add_test ("/tensor/philox-gives-the-known-answers", test_philox_gives_the_known_answers);
  tensors_add_test ("/tensor/normal-numbers-have-their-moments",
                    test_normal_numbers_have_their_moments);
  tensors_add_test ("/tensor/doubles-work-or-are-refused", test_doubles_work_or_are_refused);
  return g_test_run ();
}
