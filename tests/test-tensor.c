/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The operations of tensors, against values that NumPy gives. Each kernel costs a build, so most
 * expressions are on small int32 or float32 tensors, which share programs. */

#include "support/tensors.h"

#include <math.h>

#define COUNTING(...) tensors_new_counting (GOCL_DTYPE_INT32, SHAPE (__VA_ARGS__))

static void
test_centred_rows_have_their_sums_of_squares (void)
{
  GoclTensor *x = tensors_new (GOCL_DTYPE_FLOAT32, SHAPE (2, 3), NUMBERS (1, 2, 3, 4, 5, 6));

  assert_elements (
      REDUCE (SUM, APPLY (POW, APPLY (SUBTRACT, x, REDUCE (MEAN, x, AXES (0))), 2), AXES (1)), 6.75,
      6.75);
}

static void
test_types_are_promoted_as_in_numpy (void)
{
  static const gchar *const rows[][3] = {
    { "bool", "int8", "int8" },
    { "int8", "uint8", "int16" },
    { "uint32", "int16", "int64" },
    { "int64", "uint64", "float64" },
    { "uint8", "half", "float16" },
    { "int16", "float16", "float32" },
    { "int", "float", "float64" },
    { "float64", "complex64", "complex128" },
    { "uint16", "complex64", "complex64" },
  };
  GoclTensor *bytes = VECTOR (UINT8, 1), *floats = VECTOR (FLOAT32, 1), *shorts = VECTOR (INT16, 1);
  g_autoptr (GVariant) imaginary = g_variant_ref_sink (g_variant_new ("(dd)", 0.0, 1.0));
  g_auto (GValue) value = G_VALUE_INIT;
  g_autoptr (GError) error = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      GoclDtype a, b;

      assert_ok (gocl_dtype_parse (rows[i][0], &a, &error) &&
                 gocl_dtype_parse (rows[i][1], &b, &error));
      g_assert_cmpstr (gocl_dtype_get_name (gocl_dtype_promote (a, b)), ==, rows[i][2]);
      g_assert_cmpstr (gocl_dtype_get_name (gocl_dtype_promote (b, a)), ==, rows[i][2]);
    }

  assert_dtype (APPLY (ADD, bytes, 255), "uint8");
  assert_dtype (APPLY (ADD, 0.1, floats), "float32");
  assert_dtype (APPLY (ADD, APPLY (LESS, bytes, 1), 1), "int64");
  assert_dtype (UNARY (SQRT, bytes), "float16");
  assert_dtype (UNARY (SQRT, shorts), "float32");
  assert_dtype (REDUCE (SUM, bytes, NULL, 0), "uint64");
  g_value_set_variant (g_value_init (&value, G_TYPE_VARIANT), imaginary);
  assert_dtype (T (apply, GOCL_TENSOR_OP_ADD, ((GValue[]){ *GOCL_ARG (floats), value }), 2),
                "complex64");
  assert_fails (gocl_tensor_apply (GOCL_TENSOR_OP_ADD, GOCL_ARGS (bytes, 256), &error),
                INVALID_ARGUMENT, "256 is outside the range of uint8");
  assert_fails (gocl_tensor_unary (floats, GOCL_TENSOR_OP_BITWISE_INVERT, &error), INVALID_ARGUMENT,
                "bitwise_invert does not take float32");
}

static void
test_each_operation_has_the_name_of_its_value (void)
{
  g_autoptr (GEnumClass) klass = g_type_class_ref (GOCL_TYPE_TENSOR_OP);

  for (guint i = 0; i < klass->n_values; i++)
    {
      g_autofree gchar *name = g_strdelimit (g_strdup (klass->values[i].value_nick), "-", '_');

      g_assert_cmpstr (gocl_tensor_op_get_name (klass->values[i].value), ==, name);
      g_assert_cmpuint (gocl_tensor_op_get_arity (klass->values[i].value), >, 0);
    }
  g_assert_null (gocl_tensor_op_get_name (klass->n_values));
}

/* A slice, a flip, a transposition or a reshape, each with its own plain reference. */
static GoclTensor *
take_random_view (GoclTensor *x, gdouble **numbers)
{
  const gint64 *shape = gocl_tensor_get_shape (x, NULL);
  gint64 rows = shape[0], columns = shape[1], size = rows * columns,
         step = g_test_rand_int_range (1, 3);
  gint64 start = g_test_rand_int_range (0, (gint32) (rows + 3) / 4), n = 0;
  g_autofree gdouble *old = g_memdup2 (*numbers, (gsize) size * sizeof (gdouble));
  g_autofree gchar *index =
      g_strdup_printf ("%" G_GINT64_FORMAT "::%" G_GINT64_FORMAT ", ::-1", start, step);

  switch (g_test_rand_int_range (0, 4))
    {
    case 0:
      for (gint64 row = start; row < rows; row += step)
        for (gint64 column = columns - 1; column >= 0; column--)
          (*numbers)[n++] = old[row * columns + column];
      return T (slice, x, index);
    case 1:
      for (gint64 i = 0; i < size; i++)
        (*numbers)[i % columns * rows + i / columns] = old[i];
      return T (transpose, x, NULL, 0);
    case 2:
      return T (reshape, x, SHAPE (size % 2 == 0 ? 2 : size, -1));
    default:
      return T (reshape, x, SHAPE (columns, rows));
    }
}

static void
test_random_views_of_an_expression_match_plain_c (void)
{
  for (guint round = 0; round < 60; round++)
    {
      gint64 rows = g_test_rand_int_range (2, 8), columns = g_test_rand_int_range (2, 8);
      GoclTensor *x = APPLY (SUBTRACT, COUNTING (rows, columns), COUNTING (columns));
      g_autofree gdouble *numbers = g_new (gdouble, rows * columns);

      for (gint64 i = 0; i < rows * columns; i++)
        numbers[i] = (gdouble) (i - i % columns);
      for (gint n_views = g_test_rand_int_range (1, 5); n_views > 0; n_views--)
        x = take_random_view (x, &numbers);
      tensors_assert_near (G_STRLOC, x, 0, numbers, (gsize) gocl_tensor_get_size (x));
    }
}

static void
test_indices_follow_numpy (void)
{
  GoclTensor *x = COUNTING (2, 3, 4), *picks = VECTOR (INT32, -1, 0);

  assert_elements (T (slice, x, "1, -1"), 20, 21, 22, 23);
  assert_elements (T (slice, x, " -9:1 , ..., 2"), 2, 6, 10);
  assert_elements (T (slice, x, "0, 0, 9:0:-2"), 3, 1);
  assert_shape (T (slice, x, "None, ..., None, 3:1"), 1, 2, 3, 1, 0);
  assert_shape (T (index, x, ":, ?, ?", TENSORS (picks, picks)), 2, 2);
  assert_shape (T (index, x, "1, :, ?", TENSORS (picks)), 2, 3);
  assert_shape (T (take, x, COUNTING (1, 2), 1), 2, 1, 2, 4);
  assert_elements (T (index, x, "?, :, ?", TENSORS (picks, picks)), 15, 19, 23, 0, 4, 8);
  assert_elements (T (take_along_axis, COUNTING (2, 3), T (reshape, picks, SHAPE (2, 1)), 1), 2, 3);
  assert_elements (T (diagonal, COUNTING (3, 4), 2), 2, 7);
  assert_elements (T (windows, COUNTING (6), 0, 3, 2), 0, 1, 2, 2, 3, 4);
  assert_shape (T (move_axes, x, AXES (0, -1), AXES (1, 0)), 4, 2, 3);
  assert_shape (T (squeeze, T (expand_dims, x, -2), NULL, 0), 2, 3, 4);
}

static void
test_assignment_changes_no_earlier_value (void)
{
  GoclTensor *x = COUNTING (5), *copy = T (copy, x), *view = T (slice, x, "1:3"),
             *sum = APPLY (ADD, x, x);
  g_autoptr (GError) error = NULL;

  assert_ok (gocl_tensor_assign (x, "1:", NULL, 0, GOCL_ARG (T (slice, x, ":-1")), &error));
  assert_ok (gocl_tensor_assign (x, "0", NULL, 0, GOCL_ARG (9), &error));
  assert_ok (gocl_tensor_update (x, GOCL_TENSOR_OP_ADD, GOCL_ARG (x), &error));
  assert_elements (x, 18, 0, 2, 4, 6);
  assert_elements (copy, 0, 1, 2, 3, 4);
  assert_elements (view, 1, 2);
  assert_elements (sum, 0, 2, 4, 6, 8);

  assert_ok (gocl_tensor_assign (x, "?", TENSORS (VECTOR (BOOL, 1, 0, 0, 1, 0)),
                                 GOCL_ARG (VECTOR (INT32, 7, 8)), &error));
  assert_elements (x, 7, 0, 2, 8, 6);
  assert_ok (gocl_tensor_assign (x, "?", TENSORS (VECTOR (BOOL, 1, 1, 0, 1, 0)),
                                 GOCL_ARG (VECTOR (INT32, 7, 8)), &error));
  assert_fails (gocl_tensor_wait_sync (x, NULL, &error), DEPENDENCY,
                "mask selects 3 elements, but 2 values");
  assert_fails (gocl_tensor_assign (copy, "0", NULL, 0, GOCL_ARG (0.5), &error), INVALID_ARGUMENT,
                "int32 does not take 0.5");
}

static void
test_elements_are_rearranged (void)
{
  GoclTensor *x = COUNTING (2, 3), *line = COUNTING (3);

  assert_elements (T (concat, TENSORS (x, COUNTING (2, 0), x), 1), 0, 1, 2, 0, 1, 2, 3, 4, 5, 3, 4,
                   5);
  assert_elements (T (stack, TENSORS (line, line), -1), 0, 0, 1, 1, 2, 2);
  assert_elements (T (roll, x, SHAPE (1, -4), AXES (0, 1)), 4, 5, 3, 1, 2, 0);
  assert_elements (T (pad, x, SHAPE (1, 0, 0, 1), GOCL_PAD_MODE_CONSTANT, GOCL_ARG (9)), 9, 9, 9, 9,
                   0, 1, 2, 9, 3, 4, 5, 9);
  assert_elements (T (pad, line, SHAPE (4, 3), GOCL_PAD_MODE_REFLECT, NULL), 0, 1, 2, 1, 0, 1, 2, 1,
                   0, 1);
  assert_elements (T (pad, line, SHAPE (4, 1), GOCL_PAD_MODE_WRAP, NULL), 2, 0, 1, 2, 0, 1, 2, 0);
  assert_elements (T (tile, line, SHAPE (2)), 0, 1, 2, 0, 1, 2);
  assert_elements (T (repeat, line, 2, 0), 0, 0, 1, 1, 2, 2);
  assert_elements (T (triu, x, 1), 0, 1, 2, 0, 0, 5);
  assert_elements (T (diff, VECTOR (INT32, 1, 4, 9, 16), 0, 2), 2, 2);
}

static void
test_ranges_have_their_ends (void)
{
  GoclContext *context = test_context ();
  g_autoptr (GError) error = NULL;

  assert_elements (
      T (new_arange, context, GOCL_DTYPE_INT32, GOCL_ARG (5), GOCL_ARG (-2), GOCL_ARG (-3)), 5, 2,
      -1);
  assert_shape (T (new_arange, context, GOCL_DTYPE_AUTO, GOCL_ARG (G_MAXINT64 - 3),
                   GOCL_ARG (G_MAXINT64), GOCL_ARG (1)),
                3);
  assert_elements (
      T (new_arange, context, GOCL_DTYPE_FLOAT32, GOCL_ARG (0), GOCL_ARG (1), GOCL_ARG (0.25)), 0,
      0.25, 0.5, 0.75);
  assert_elements (
      T (new_linspace, context, GOCL_DTYPE_FLOAT32, GOCL_ARG (1), GOCL_ARG (2), 3, TRUE), 1, 1.5,
      2);
  assert_elements (T (new_eye, context, GOCL_DTYPE_INT32, 2, 3, 1), 0, 1, 0, 0, 0, 1);
  assert_fails (gocl_tensor_new_arange (context, GOCL_DTYPE_INT8, GOCL_ARG (0), GOCL_ARG (129),
                                        GOCL_ARG (1), &error),
                INVALID_ARGUMENT, "128 is outside the range of int8");
}

static void
test_reductions_follow_numpy (void)
{
  GoclTensor *x =
      tensors_new (GOCL_DTYPE_FLOAT32, SHAPE (3, 3), NUMBERS (2, -1, 2, 0, NAN, NAN, -0.0, 0, -5));
  GoclTensor *longs = VECTOR (INT64, 3, 1e15, 1e15, -7);

  assert_near (REDUCE (MAX, x, AXES (1)), 2, NAN, 0);
  assert_elements (REDUCE (ARGMAX, x, AXES (1)), 0, 1, 0);
  assert_elements (REDUCE (ARGMIN, x, AXES (-1)), 1, 1, 2);
  assert_elements (REDUCE (ARGMAX, longs, NULL, 0), 1);
  assert_elements (REDUCE (ALL, x, AXES (1)), 1, 0, 0);
  assert_near (T (variance, VECTOR (FLOAT32, 10001, 10002, 10006), NULL, 0, 0, 1), 7);
  assert_elements (T (accumulate, longs, GOCL_REDUCTION_SUM, 0, TRUE, GOCL_DTYPE_AUTO), 0, 3,
                   1e15 + 3, 2e15 + 3, 2e15 - 4);
  assert_shape (T (reduce, x, GOCL_REDUCTION_MAX, AXES (1), GOCL_REDUCE_FLAGS_KEEP_DIMS, 0), 3, 1);
  assert_shape (T (reduce, x, GOCL_REDUCTION_SUM, NULL, 0, GOCL_REDUCE_FLAGS_EXACT_AXES, 0), 3, 3);
}

static void
test_products_sum_over_the_inner_axis (void)
{
  GoclTensor *a = COUNTING (2, 3), *b = COUNTING (3, 2);

  assert_elements (T (matmul, a, b), 10, 13, 28, 40);
  assert_elements (T (tensordot, a, a, AXES (0), AXES (0)), 9, 12, 15, 12, 17, 22, 15, 22, 29);
  assert_elements (T (vecdot, a, COUNTING (3), -1), 5, 14);
  assert_shape (T (matmul, COUNTING (3), COUNTING (5, 3, 0)), 5, 0);
}

static void
test_sorts_are_stable_in_both_directions (void)
{
  GoclTensor *x =
      tensors_new (GOCL_DTYPE_FLOAT32, SHAPE (2, 4), NUMBERS (3, NAN, 1, 3, 2, 2, -INFINITY, 2));

  assert_elements (T (sort, x, 1, FALSE), 1, 3, 3, NAN, -INFINITY, 2, 2, 2);
  assert_elements (T (argsort, x, 1, TRUE), 1, 0, 3, 2, 0, 1, 3, 2);
  assert_elements (T (argsort, x, 0, FALSE), 1, 1, 1, 1, 0, 0, 0, 0);
  assert_elements (
      T (searchsorted, VECTOR (FLOAT32, 1, 3, 3, NAN), VECTOR (FLOAT32, 3, 0, NAN), TRUE), 3, 0, 4);
  assert_elements (
      T (searchsorted, VECTOR (FLOAT32, 1, 3, 3, NAN), VECTOR (FLOAT32, 3, 9, NAN), FALSE), 1, 3,
      3);
}

static void
test_shapes_can_depend_on_the_elements (void)
{
  GoclTensor *x = tensors_new (GOCL_DTYPE_FLOAT32, SHAPE (2, 3), NUMBERS (5, 0, 2, 0, 5, 0));
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GPtrArray) indices = NULL;
  g_autoptr (GPtrArray) unique = NULL;
  g_autoptr (GError) error = NULL;

  gocl_tensor_nonzero (x, NULL, test_store_result, &result);
  assert_ok (indices = gocl_tensor_nonzero_finish (x, test_await (&result), &error));
  assert_elements (indices->pdata[0], 0, 0, 1);
  assert_elements (indices->pdata[1], 0, 2, 1);

  assert_ok (unique = gocl_tensor_unique_sync (x, NULL, &error));
  assert_elements (unique->pdata[0], 0, 2, 5);
  assert_elements (unique->pdata[1], 1, 2, 0);
  assert_elements (unique->pdata[2], 2, 0, 1, 0, 2, 0);
  assert_elements (unique->pdata[3], 3, 1, 2);

  assert_elements (T (select_sync, x, VECTOR (BOOL, 0, 1), NULL), 0, 5, 0);
  assert_shape (T (select_sync, x, VECTOR (BOOL, 0, 0), NULL), 0, 3);
  assert_elements (T (repeat_each_sync, COUNTING (3), VECTOR (INT64, 2, 0, 1), 0, NULL), 0, 0, 2);
  assert_fails (gocl_tensor_repeat_each_sync (x, VECTOR (INT64, 2, -1), 0, NULL, &error),
                INVALID_ARGUMENT, "repeated -1 times");
}

static void
test_tensors_may_be_empty_or_have_no_axes (void)
{
  GoclTensor *empty = COUNTING (0, 2), *one = tensors_new (GOCL_DTYPE_INT32, NULL, 0, NUMBERS (7));
  g_autoptr (GError) error = NULL;

  tensors_assert_near (G_STRLOC, T (sort, APPLY (ADD, empty, one), 0, FALSE), 0, NULL, 0);
  assert_elements (REDUCE (PROD, empty, AXES (0)), 1, 1);
  assert_elements (APPLY (ADD, one, one), 14);
  assert_elements (REDUCE (MAX, one, NULL, 0), 7);
  assert_shape (REDUCE (MAX, empty, AXES (1)), 0);
  assert_fails (gocl_tensor_reduce (empty, GOCL_REDUCTION_MAX, AXES (0), 0, 0, &error),
                INVALID_ARGUMENT, "empty axis of the shape (0, 2)");
}

static void
test_own_expressions_are_fused_steps (void)
{
  static const gchar *const names[] = { "row", "gain", NULL };
  GoclTensor *mapped = T (map, COUNTING (2, 2), "x * gain + row + i // a comment",
                          GOCL_DTYPE_FLOAT32, names, GOCL_ARGS (VECTOR (INT32, 10, 20), 0.5));
  GoclTensor *broken = T (map, mapped, "x +\n nothing", GOCL_DTYPE_AUTO, NULL, NULL, 0);
  g_autoptr (GError) error = NULL;

  assert_elements (UNARY (NEGATIVE, mapped), -10, -21.5, -13, -24.5);
  assert_fails (gocl_tensor_read_sync (broken, NULL, &error), DEPENDENCY, "nothing");
}

static void
test_buffers_and_arrays_are_copied (void)
{
  GoclTensor *x = COUNTING (2, 2), *from_buffer;
  g_autoptr (GError) error = NULL;
  g_autoptr (GoclArray) array = gocl_tensor_to_array (x, &error);
  g_autoptr (GoclEvent) step = NULL;

  g_assert_no_error (error);
  from_buffer = T (new_from_buffer, gocl_array_get_buffer (array), GOCL_DTYPE_AUTO, SHAPE (1, 4));
  step = test_step (NULL, gocl_array_get_buffer (array), 1, 9, NULL);
  assert_elements (T (new_from_array, array), 9, 1, 2, 3);
  assert_elements (from_buffer, 0, 1, 2, 3);
  assert_elements (x, 0, 1, 2, 3);
}

static void
test_wrong_shapes_and_axes_are_shown (void)
{
  GoclTensor *x = COUNTING (2, 3), *y = COUNTING (4);
  g_autoptr (GoclTensor) unmade = g_object_new (GOCL_TYPE_TENSOR, NULL);
  g_autoptr (GBytes) bytes = g_bytes_new ("abc", 3);
  g_autoptr (GError) error = NULL;

  assert_fails (gocl_tensor_binary (x, GOCL_TENSOR_OP_ADD, y, &error), INVALID_ARGUMENT,
                "(2, 3) and (4,) cannot be broadcast");
  assert_fails (gocl_tensor_binary (x, GOCL_TENSOR_OP_SIN, x, &error), INVALID_ARGUMENT,
                "sin has 1 operand, not 2");
  assert_fails (gocl_tensor_reshape (x, SHAPE (4, -1), &error), INVALID_ARGUMENT,
                "(2, 3) cannot be reshaped to (4, -1)");
  assert_fails (gocl_tensor_flip (x, AXES (2), &error), INVALID_ARGUMENT,
                "axis 2 is out of range for the shape (2, 3)");
  assert_fails (gocl_tensor_transpose (x, AXES (1, -1), &error), INVALID_ARGUMENT, "given twice");
  assert_fails (gocl_tensor_matmul (x, x, &error), INVALID_ARGUMENT,
                "(2, 3) and (2, 3) cannot be multiplied");
  assert_fails (gocl_tensor_concat (TENSORS (x, y), 0, &error), INVALID_ARGUMENT,
                "(2, 3) and (4,) cannot be joined");
  assert_fails (gocl_tensor_slice (x, "0, 3", &error), INVALID_ARGUMENT,
                "index 3 is out of range for axis 1 of the shape (2, 3)");
  assert_fails (gocl_tensor_slice (x, "0, 0, 0", &error), INVALID_ARGUMENT, "too many items");
  assert_fails (gocl_tensor_slice (x, "1.5", &error), INVALID_ARGUMENT, "'1.5' is not a list");
  assert_fails (gocl_tensor_slice (x, "::0", &error), INVALID_ARGUMENT, "cannot be 0");
  assert_fails (gocl_tensor_assign (x, "0", NULL, 0, GOCL_ARG (y), &error), INVALID_ARGUMENT,
                "(4,) cannot be broadcast to (3,)");
  assert_fails (gocl_tensor_broadcast_to (x, SHAPE (1 << 30, 1 << 30, 2, 3), &error), TOO_LARGE,
                "limit is 2^48");
  assert_fails (gocl_tensor_eval (T (broadcast_to, x, SHAPE (1 << 20, 1 << 20, 2, 3)), &error),
                TOO_LARGE, "(1048576, 1048576, 2, 3)");
  assert_fails (
      gocl_tensor_new_from_bytes (test_context (), GOCL_DTYPE_INT16, SHAPE (2), bytes, &error),
      INVALID_ARGUMENT, "has 4 bytes, not 3");
  assert_fails (gocl_tensor_read_sync (unmade, NULL, &error), INVALID_ARGUMENT,
                "gocl_tensor_new_full");
  gocl_tensor_close (y);
  assert_fails (gocl_tensor_copy (y, &error), INVALID_ARGUMENT, "closed");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  tensors_add_test ("/tensor/centred-rows-have-their-sums-of-squares",
                    test_centred_rows_have_their_sums_of_squares);
  tensors_add_test ("/tensor/types-are-promoted-as-in-numpy", test_types_are_promoted_as_in_numpy);
  tensors_add_test ("/tensor/each-operation-has-the-name-of-its-value",
                    test_each_operation_has_the_name_of_its_value);
  tensors_add_test ("/tensor/random-views-of-an-expression-match-plain-c",
                    test_random_views_of_an_expression_match_plain_c);
  tensors_add_test ("/tensor/indices-follow-numpy", test_indices_follow_numpy);
  tensors_add_test ("/tensor/assignment-changes-no-earlier-value",
                    test_assignment_changes_no_earlier_value);
  tensors_add_test ("/tensor/elements-are-rearranged", test_elements_are_rearranged);
  tensors_add_test ("/tensor/ranges-have-their-ends", test_ranges_have_their_ends);
  tensors_add_test ("/tensor/reductions-follow-numpy", test_reductions_follow_numpy);
  tensors_add_test ("/tensor/products-sum-over-the-inner-axis",
                    test_products_sum_over_the_inner_axis);
  tensors_add_test ("/tensor/sorts-are-stable-in-both-directions",
                    test_sorts_are_stable_in_both_directions);
  tensors_add_test ("/tensor/shapes-can-depend-on-the-elements",
                    test_shapes_can_depend_on_the_elements);
  tensors_add_test ("/tensor/tensors-may-be-empty-or-have-no-axes",
                    test_tensors_may_be_empty_or_have_no_axes);
  tensors_add_test ("/tensor/own-expressions-are-fused-steps",
                    test_own_expressions_are_fused_steps);
  tensors_add_test ("/tensor/buffers-and-arrays-are-copied", test_buffers_and_arrays_are_copied);
  tensors_add_test ("/tensor/wrong-shapes-and-axes-are-shown",
                    test_wrong_shapes_and_axes_are_shown);
  return g_test_run ();
}
