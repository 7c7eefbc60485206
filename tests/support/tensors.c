/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "tensors.h"

#include <math.h>

GError *tensors_error;
static GPtrArray *kept;

GoclTensor *
tensors_keep (const gchar *where, GoclTensor *tensor)
{
  if (tensors_error != NULL || tensor == NULL)
    g_error ("%s: %s", where, tensors_error != NULL ? tensors_error->message : "no tensor");
  if (kept == NULL)
    kept = g_ptr_array_new_with_free_func (g_object_unref);
  g_ptr_array_add (kept, tensor);
  return tensor;
}

void
tensors_drop_all (void)
{
  g_clear_pointer (&kept, g_ptr_array_unref);
}

#define EACH_TYPE(X)                                                                               \
  X (BOOL, guint8)                                                                                 \
  X (INT8, gint8)                                                                                  \
  X (INT16, gint16)                                                                                \
  X (INT32, gint32)                                                                                \
  X (INT64, gint64)                                                                                \
  X (UINT8, guint8)                                                                                \
  X (UINT16, guint16)                                                                              \
  X (UINT32, guint32)                                                                              \
  X (UINT64, guint64)                                                                              \
  X (FLOAT32, gfloat)                                                                              \
  X (FLOAT64, gdouble)                                                                             \
  X (COMPLEX64, gfloat)                                                                            \
  X (COMPLEX128, gdouble)

static gsize
get_part_size (GoclDtype dtype)
{
  g_assert_cmpint (dtype, !=, GOCL_DTYPE_FLOAT16);
  return gocl_dtype_get_size (dtype) / (dtype >= GOCL_DTYPE_COMPLEX64 ? 2 : 1);
}

GoclTensor *
tensors_new (GoclDtype dtype,
             const gint64 *shape,
             gsize rank,
             const gdouble *numbers,
             gsize n_numbers)
{
  gpointer data = g_malloc (n_numbers * get_part_size (dtype));
  g_autoptr (GBytes) bytes = g_bytes_new_take (data, n_numbers * get_part_size (dtype));

#define STORE(name, Type)                                                                          \
  for (gsize i = 0; dtype == GOCL_DTYPE_##name && i < n_numbers; i++)                              \
    ((Type *) data)[i] = (Type) numbers[i];
  EACH_TYPE (STORE)
  return T (new_from_bytes, test_context (), dtype, shape, rank, bytes);
}

gdouble *
tensors_read (GoclTensor *tensor, gsize *n_numbers)
{
  GoclDtype dtype = gocl_tensor_get_dtype (tensor);
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) bytes = gocl_tensor_read_sync (tensor, NULL, &error);
  gconstpointer data;
  gdouble *numbers;

  g_assert_no_error (error);
  data = g_bytes_get_data (bytes, NULL);
  *n_numbers = g_bytes_get_size (bytes) / get_part_size (dtype);
  numbers = g_new0 (gdouble, *n_numbers + 1);
#define LOAD(name, Type)                                                                           \
  for (gsize i = 0; dtype == GOCL_DTYPE_##name && i < *n_numbers; i++)                             \
    numbers[i] = (gdouble) ((const Type *) data)[i];
  EACH_TYPE (LOAD)
  return numbers;
}

GoclTensor *
tensors_new_counting (GoclDtype dtype, const gint64 *shape, gsize rank)
{
  g_autofree gdouble *numbers = NULL;
  gsize size = 1;

  for (gsize axis = 0; axis < rank; axis++)
    size *= (gsize) shape[axis];
  numbers = g_new (gdouble, size + 1);
  for (gsize i = 0; i < size; i++)
    numbers[i] = (gdouble) i;
  return tensors_new (dtype, shape, rank, numbers, size);
}

static gboolean
is_near (gdouble found, gdouble expected, gdouble tolerance)
{
  if (isnan (expected))
    return isnan (found);
  if (tolerance == 0 || isinf (expected))
    return found == expected && !signbit (found) == !signbit (expected);
  return fabs (found - expected) <= tolerance * MAX (fabs (expected), 1);
}

void
tensors_assert_near (const gchar *where,
                     GoclTensor *tensor,
                     gdouble tolerance,
                     const gdouble *expected,
                     gsize n_expected)
{
  gsize n_found;
  g_autofree gdouble *found = tensors_read (tensor, &n_found);

  if (n_found != n_expected)
    g_error ("%s: %" G_GSIZE_FORMAT " numbers, not %" G_GSIZE_FORMAT, where, n_found, n_expected);
  for (gsize i = 0; i < n_found; i++)
    if (!is_near (found[i], expected[i], tolerance))
      g_error ("%s: number %" G_GSIZE_FORMAT " is %.17g, not %.17g", where, i, found[i],
               expected[i]);
}

void
tensors_assert_shape (const gchar *where, GoclTensor *tensor, const gint64 *shape, gsize rank)
{
  gsize found_rank;
  const gint64 *found = gocl_tensor_get_shape (tensor, &found_rank);

  if (found_rank != rank)
    g_error ("%s: %" G_GSIZE_FORMAT " axes, not %" G_GSIZE_FORMAT, where, found_rank, rank);
  for (gsize axis = 0; axis < rank; axis++)
    if (found[axis] != shape[axis])
      g_error ("%s: axis %" G_GSIZE_FORMAT " has the length %" G_GINT64_FORMAT
               ", not %" G_GINT64_FORMAT,
               where, axis, found[axis], shape[axis]);
}

static void
run_test (gconstpointer func)
{
  (*(const GTestFunc *) func) ();
  tensors_drop_all ();
}

void
tensors_add_test (const gchar *path, GTestFunc func)
{
  g_test_add_data_func_full (path, g_memdup2 (&func, sizeof func), run_test, g_free);
}
