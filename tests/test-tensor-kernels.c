/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Each template against plain C, on seeded data and views, at lengths around the edges of packs, tiles
 * and spans. /own is the device's own variant. /cpu and /gpu run on any device, with so few and small
 * work-groups that small tensors take every path. The expressions are few, as each costs a build. */

#include "gocl/api/core/gocl-device-private.h"
#include "gocl/tensor/gocl-fused-kernel.h"
#include "gocl/tensor/gocl-tensor-private.h"
#include "support/tensors.h"

#include <math.h>

typedef struct
{
  void (*check) (gint64 rows, gint64 columns);
  const gchar *variant;
} Case;

static gdouble *
new_numbers (gint64 count)
{
  gdouble *numbers = g_new (gdouble, count + 1);

  for (gint64 i = 0; i < count; i++)
    numbers[i] = g_test_rand_int_range (-99, 100);
  return numbers;
}

static GoclTensor *
upload (const gdouble *numbers, gint64 rows, gint64 columns)
{
  return tensors_new (GOCL_DTYPE_FLOAT32, SHAPE (rows, columns), numbers, (gsize) (rows * columns));
}

/* Sums of small whole numbers are exact in any order. */
static void
assert_equal (GoclTensor *tensor, const gdouble *expected, gint64 count)
{
  tensors_assert_near (G_STRLOC, tensor, 1e-12, expected, (gsize) count);
}

static void
check_broadcast (gint64 rows, gint64 columns)
{
  g_autofree gdouble *x = new_numbers (rows * columns);
  g_autofree gdouble *row = new_numbers (columns);
  g_autofree gdouble *column = new_numbers (rows);
  GoclTensor *result =
      APPLY (ADD, APPLY (MULTIPLY, upload (x, rows, columns), upload (row, 1, columns)),
             upload (column, rows, 1));
  g_autofree gdouble *expected = new_numbers (rows * columns);

  for (gint64 i = 0; i < rows * columns; i++)
    expected[i] = x[i] * row[i % columns] + column[i / columns];
  assert_equal (result, expected, rows * columns);
}

static void
check_transpose (gint64 rows, gint64 columns)
{
  g_autofree gdouble *x = new_numbers (rows * columns);
  g_autofree gdouble *expected = new_numbers (rows * columns);

  for (gint64 i = 0; i < rows * columns; i++)
    expected[i % columns * rows + i / columns] = x[i];
  assert_equal (T (transpose, upload (x, rows, columns), NULL, 0), expected, rows * columns);
}

static void
check_sums (gint64 rows, gint64 columns)
{
  g_autofree gdouble *x = new_numbers (rows * columns);
  g_autofree gdouble *of_rows = g_new0 (gdouble, rows);
  g_autofree gdouble *of_columns = g_new0 (gdouble, columns);
  GoclTensor *tensor = upload (x, rows, columns);
  gdouble total = 0;

  for (gint64 i = 0; i < rows * columns; i++)
    {
      of_rows[i / columns] += x[i];
      of_columns[i % columns] += x[i];
      total += x[i];
    }
  assert_equal (REDUCE (SUM, tensor, AXES (1)), of_rows, rows);
  assert_equal (REDUCE (SUM, tensor, AXES (0)), of_columns, columns);
  assert_equal (REDUCE (SUM, tensor, NULL, 0), &total, 1);
  assert_equal (REDUCE (SUM, T (transpose, tensor, NULL, 0), AXES (0)), of_rows, rows);
}

/* Neither group of axes can be joined into one. */
static void
check_split_sums (gint64 rows, gint64 columns)
{
  gint64 size = 3 * rows * 2 * columns;
  g_autofree gdouble *x = new_numbers (size);
  g_autofree gdouble *even = g_new0 (gdouble, 6);
  g_autofree gdouble *odd = g_new0 (gdouble, rows * columns);
  GoclTensor *tensor =
      tensors_new (GOCL_DTYPE_FLOAT32, SHAPE (3, rows, 2, columns), x, (gsize) size);

  for (gint64 i = 0; i < size; i++)
    {
      even[i / (rows * 2 * columns) * 2 + i / columns % 2] += x[i];
      odd[i / (2 * columns) % rows * columns + i % columns] += x[i];
    }
  assert_equal (REDUCE (SUM, tensor, AXES (1, 3)), even, 6);
  assert_equal (REDUCE (SUM, tensor, AXES (0, 2)), odd, rows * columns);
}

static void
check_scan (gint64 rows, gint64 columns)
{
  for (gint axis = 0; axis < 2; axis++)
    {
      g_autofree gdouble *x = new_numbers (rows * columns);
      GoclTensor *result = T (accumulate, upload (x, rows, columns), GOCL_REDUCTION_SUM, axis,
                              FALSE, GOCL_DTYPE_AUTO);

      for (gint64 i = 0; i < rows * columns; i++)
        if (axis == 0 ? i >= columns : i % columns > 0)
          x[i] += x[i - (axis == 0 ? columns : 1)];
      assert_equal (result, x, rows * columns);
    }
}

/* The rows of a matrix go to those of a taller one, from its last row upwards. */
static void
check_scatter (gint64 rows, gint64 columns)
{
  g_autofree gdouble *x = new_numbers (rows * columns);
  g_autofree gdouble *expected = new_numbers (2 * rows * columns);
  g_autofree gdouble *indices = new_numbers (rows);
  GoclTensor *target = upload (expected, 2 * rows, columns);
  g_autoptr (GError) error = NULL;

  for (gint64 i = 0; i < rows * columns; i++)
    {
      gint64 row = i / columns;

      indices[row] = (gdouble) (-1 - 2 * row);
      expected[(2 * rows - 1 - 2 * row) * columns + i % columns] = x[i];
    }
  assert_ok (gocl_tensor_assign (
      target, "?", TENSORS (tensors_new (GOCL_DTYPE_INT32, SHAPE (rows), indices, (gsize) rows)),
      GOCL_ARG (upload (x, rows, columns)), &error));
  assert_equal (target, expected, 2 * rows * columns);
}

/* Returns whether "x += y" has left @x in the memory that it had. */
static gboolean
add_in_place (GoclTensor *x, GoclTensor *y)
{
  GoclMemory *memory = x->expr->storage->memory;
  const guint64 id = memory->id;
  g_autoptr (GError) error = NULL;

  assert_ok (gocl_tensor_update (x, GOCL_TENSOR_OP_ADD, GOCL_ARG (y), &error));
  assert_ok (gocl_tensor_eval (x, &error));
  return x->expr->storage->memory->id == id;
}

static void
check_update (gint64 rows, gint64 columns)
{
  g_autofree gdouble *numbers = new_numbers (rows * columns);
  GoclTensor *x = upload (numbers, rows, columns), *other = upload (numbers, rows, columns);
  GoclTensor *earlier;

  g_assert_true (add_in_place (x, other));
  g_assert_true (add_in_place (x, x));
  earlier = T (copy, x);
  g_assert_false (add_in_place (x, other));

  for (gint64 i = 0; i < rows * columns; i++)
    numbers[i] *= 4;
  assert_equal (earlier, numbers, rows * columns);
  for (gint64 i = 0; i < rows * columns; i++)
    numbers[i] *= 1.25;
  assert_equal (x, numbers, rows * columns);
}

/* A part of a tensor of more than 2^31 elements needs long indices, although none is stored. */
static void
check_long_indices (gint64 rows, gint64 columns)
{
  const gint64 pitch = (gint64) 1 << 33;
  g_autofree gchar *index = g_strdup_printf (":, -%" G_GINT64_FORMAT ":", columns);
  GoclTensor *whole = T (new_arange, test_context (), GOCL_DTYPE_INT64, GOCL_ARG (0),
                         GOCL_ARG (rows * pitch), GOCL_ARG (1));
  GoclTensor *part = T (slice, T (reshape, whole, SHAPE (rows, pitch)), index);
  g_autofree gdouble *expected = new_numbers (rows * columns);

  for (gint64 i = 0; i < rows * columns; i++)
    {
      gint64 row = i / columns;

      expected[i] = (gdouble) ((row + 1) * pitch - columns + i % columns);
    }
  tensors_assert_near (G_STRLOC, part, 0, expected, (gsize) (rows * columns));
}

static void
use_variant (const gchar *variant)
{
  static GoclArrayTuning own;
  GoclDeviceState *device = gocl_device_get_state (test_device (), NULL);
  GoclArrayTuning *tuning = gocl_array_tuning_get (device);

  if (own.max_groups == 0)
    own = *tuning;
  *tuning = own;
  if (g_str_equal (variant, "own"))
    return;

  *tuning = gocl_array_tuning_for_variant (
      device->info, g_str_equal (variant, "cpu") ? GOCL_VARIANT_CPU : GOCL_VARIANT_GPU);
  tuning->max_groups = 5;
  tuning->min_span = 1;
  if (tuning->variant == GOCL_VARIANT_GPU)
    tuning->map.group = tuning->fold.group = 32;
}

static void
run_case (gconstpointer data)
{
  static const gint64 shapes[][2] = { { 9, 8 },    { 8, 64 },  { 33, 65 },
                                      { 2, 1028 }, { 700, 2 }, { 2, 4099 } };
  const Case *self = data;

  if (g_str_equal (self->variant, "cpu") &&
      test_skip_on ("rusticl", "it cuts long loops short, so it never gets this variant"))
    return;

  use_variant (self->variant);
  for (gsize i = 0; i < G_N_ELEMENTS (shapes); i++)
    self->check (shapes[i][0], shapes[i][1]);
  self->check (g_test_rand_int_range (8, 50), g_test_rand_int_range (8, 50));

  /* A simulator would take minutes. */
  if (!test_is_on ("Oclgrind"))
    {
      self->check (g_test_rand_int_range (100, 300), 4 * (gint64) g_test_rand_int_range (100, 300));
      self->check (2, g_test_rand_int_range (70000, 90000));
    }
  tensors_drop_all ();
}

static gint64
follow (const GoclStrides *strides, gint64 index)
{
  gint64 result = strides->offset;

  for (guint axis = strides->shape.rank; axis-- > 0; index /= strides->shape.lengths[axis])
    result += index % strides->shape.lengths[axis] * strides->steps[axis];
  return result;
}

/* Random strides that stay below @limit, or FALSE. */
static gboolean
pick_strides (GoclStrides *strides, gint64 limit)
{
  gint64 span = 0;

  *strides = (GoclStrides){ 0 };
  for (gint n_axes = g_test_rand_int_range (0, 4); n_axes > 0; n_axes--)
    {
      gint64 length = g_test_rand_int_range (1, 6), step = g_test_rand_int_range (-6, 7);

      gocl_strides_append (strides, length, step);
      strides->offset += MAX (-step, 0) * (length - 1);
      span += ABS (step) * (length - 1);
    }
  if (span < limit)
    strides->offset += g_test_rand_int_range (0, (gint32) (limit - span));
  return span < limit;
}

static void
test_composed_strides_take_both_steps (void)
{
  guint n_composed = 0, n_refused = 0;

  for (guint round = 0; round < 20000; round++)
    {
      GoclStrides inner, outer, both;

      if (!pick_strides (&inner, 1000) ||
          !pick_strides (&outer, gocl_shape_get_size (&inner.shape)))
        continue;
      if (!gocl_strides_compose (&outer, &inner, &both))
        {
          n_refused++;
          continue;
        }
      n_composed++;
      for (gint64 i = 0; i < gocl_shape_get_size (&outer.shape); i++)
        g_assert_cmpint (follow (&both, i), ==, follow (&inner, follow (&outer, i)));
    }
  g_assert_cmpuint (n_composed, >, 1000);
  g_assert_cmpuint (n_refused, >, 100);
}

static gchar *
new_random_index (void)
{
  static const gchar *const pieces[] = {
    ":",
    ":",
    ":",
    ",",
    ",",
    ",",
    "0",
    "1",
    "2",
    "-1",
    "-3",
    "4",
    "-",
    "+",
    " ",
    "...",
    "None",
    "?",
    ".",
    "\xff",
    "9223372036854775807",
    "-9223372036854775808",
    "99999999999999999999",
  };
  GString *text = g_string_new (NULL);

  for (gint n = g_test_rand_int_range (0, 9); n > 0; n--)
    g_string_append (text, pieces[g_test_rand_int_range (0, G_N_ELEMENTS (pieces))]);
  return g_string_free (text, FALSE);
}

static void
test_any_index_stays_inside_or_is_refused (void)
{
  GoclTensor *x = tensors_new_counting (GOCL_DTYPE_FLOAT32, SHAPE (3, 4, 5));
  guint n_views = 0;

  for (guint round = 0; round < 20000; round++)
    {
      g_autofree gchar *index = new_random_index ();
      g_autoptr (GError) error = NULL;
      g_autoptr (GoclTensor) part = gocl_tensor_slice (x, index, &error);

      if (part == NULL)
        {
          g_assert_error (error, GOCL_ERROR, GOCL_ERROR_INVALID_ARGUMENT);
          g_assert_true (g_utf8_validate (error->message, -1, NULL));
          continue;
        }
      n_views += part->expr->kind == GOCL_EXPR_VIEW;
      for (gint64 i = 0; part->expr->kind == GOCL_EXPR_VIEW && i < part->expr->size; i++)
        g_assert_cmpuint (follow (part->expr->details, i), <, x->expr->size);
    }
  g_assert_cmpuint (n_views, >, 1000);
}

static void
configure_pairs (GoclFusedKernel *kernel, GoclExpr *expr, gconstpointer parameters)
{
  gocl_fused_kernel_add_index (kernel, "distance", *(const gint64 *) parameters);
  gocl_fused_kernel_set_source (
      kernel, "KERNEL { Index c[1] = { get_global_id (0) }, far[1] = { c[0] + distance };"
              "  PUT (c, source0 (c, false ARGUMENTS) + source0 (far, false ARGUMENTS)); }\n");
  gocl_fused_kernel_set_groups (kernel, 0, (guint64) expr->size, 1);
}

static GoclTensor *
add_pairs (GoclTensor *tensor, gint64 distance)
{
  static const GoclKernelExprClass klass = { "pairs", sizeof distance, configure_pairs, FALSE };
  g_auto (GoclScope) scope = GOCL_SCOPE_INIT (NULL);
  GoclExpr *x = gocl_tensor_unwrap (tensor, &scope);
  GoclShape shape = { 1, { x->size - distance } };

  return tensors_keep (G_STRLOC,
                       gocl_tensor_wrap (&scope, gocl_expr_new_kernel (&scope, &klass, &distance,
                                                                       x->element, &shape, &x, 1)));
}

static void
test_steps_fuse_into_a_kernel_expression (void)
{
  GoclTensor *before = APPLY (MULTIPLY, VECTOR (FLOAT32, 1, 2, 3, 4, 5), 10);
  GoclTensor *pairs = add_pairs (before, 2);

  use_variant ("own");
  assert_elements (APPLY (ADD, pairs, 1), 41, 61, 81);
  g_assert_cmpint (before->expr->kind, ==, GOCL_EXPR_APPLY);
  g_assert_cmpint (pairs->expr->kind, ==, GOCL_EXPR_KERNEL);
  assert_elements (add_pairs (add_pairs (VECTOR (FLOAT32, 1, 2, 3, 4), 1), 1), 8, 12);
}

static void
test_a_running_sum_lets_go_of_large_terms (void)
{
  GoclDeviceInfo *info = gocl_device_get_state (test_device (), NULL)->info;
  const cl_ulong real_size = info->global_memory_size;
  g_autoptr (GoclTensor) sum = g_object_ref (VECTOR (FLOAT32, 0, 0));
  g_autoptr (GError) error = NULL;

  /* An expression may then hold three of these tensors. */
  use_variant ("own");
  info->global_memory_size = (cl_ulong) 3 * 8 * GOCL_EXPR_MEMORY_SHARE;
  for (gint round = 0; round < 9; round++)
    {
      assert_ok (
          gocl_tensor_update (sum, GOCL_TENSOR_OP_ADD, GOCL_ARG (VECTOR (FLOAT32, 1, 2)), &error));
      tensors_drop_all ();
      g_assert_cmpuint (sum->expr->weight, <, 20);
    }
  info->global_memory_size = real_size;
  assert_elements (sum, 9, 18);
}

static void
test_memory_that_is_read_at_other_places_is_not_reused (void)
{
  GoclTensor *x = VECTOR (FLOAT32, 1, 2, 4);
  GoclTensor *flipped = T (slice, x, "::-1"), *sum = APPLY (ADD, x, flipped);
  GoclTensor *table = VECTOR (INT32, 50, 60, 70);
  GoclTensor *picked = T (take, table, VECTOR (INT64, 2, 0, 1), 0);
  const guint64 ids[] = { x->expr->storage->memory->id, table->expr->storage->memory->id };

  use_variant ("own");
  gocl_tensor_close (x);
  gocl_tensor_close (flipped);
  gocl_tensor_close (table);
  assert_elements (sum, 5, 4, 5);
  assert_elements (picked, 70, 50, 60);
  g_assert_cmpuint (sum->expr->storage->memory->id, !=, ids[0]);
  g_assert_cmpuint (picked->expr->storage->memory->id, !=, ids[1]);
}

int
main (int argc, char **argv)
{
  static const gchar *const variants[] = { "own", "cpu", "gpu" };
  static const struct
  {
    const gchar *name;
    void (*check) (gint64 rows, gint64 columns);
  } checks[] = {
    { "broadcast", check_broadcast }, { "transpose", check_transpose },
    { "sums", check_sums },           { "split-sums", check_split_sums },
    { "scan", check_scan },           { "scatter", check_scatter },
    { "update", check_update },       { "long-indices", check_long_indices },
  };

  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/strides/composed-strides-take-both-steps",
                   test_composed_strides_take_both_steps);
  tensors_add_test ("/strides/any-index-stays-inside-or-is-refused",
                    test_any_index_stays_inside_or_is_refused);
  tensors_add_test ("/own/steps-fuse-into-a-kernel-expression",
                    test_steps_fuse_into_a_kernel_expression);
  tensors_add_test ("/own/a-running-sum-lets-go-of-large-terms",
                    test_a_running_sum_lets_go_of_large_terms);
  tensors_add_test ("/own/memory-that-is-read-at-other-places-is-not-reused",
                    test_memory_that_is_read_at_other_places_is_not_reused);
  for (gsize v = 0; v < G_N_ELEMENTS (variants); v++)
    for (gsize i = 0; i < G_N_ELEMENTS (checks); i++)
      {
        g_autofree gchar *path = g_strconcat ("/", variants[v], "/", checks[i].name, NULL);

        g_test_add_data_func_full (
            path, g_memdup2 (&(Case){ checks[i].check, variants[v] }, sizeof (Case)), run_case,
            g_free);
      }
  return g_test_run ();
}
