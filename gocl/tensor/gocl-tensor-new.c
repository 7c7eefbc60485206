/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The constructors of tensors. */

#include "gocl/array/gocl-array-private.h"
#include "gocl/tensor/gocl-tensor-private.h"

#include <math.h>

static gboolean
check_byte_count (GoclScope *scope, const GoclElement *element, const GoclShape *shape, gsize size)
{
  guint64 needed = (guint64) gocl_shape_get_size (shape) * element->size;

  return size == needed ||
         gocl_scope_invalid (scope,
                             "A %s tensor %s has %" G_GUINT64_FORMAT " bytes, not %" G_GSIZE_FORMAT,
                             element->name, GOCL_SHAPE_TEXT (shape), needed, size);
}

/**
 * gocl_tensor_new_from_bytes:
 * @context: a context
 * @dtype: the type of the elements
 * @shape: (array length=rank) (nullable): the length of each axis
 * @rank: the number of axes
 * @bytes: the elements in row-major order, which are held and not copied
 * @error: return location for an error
 *
 * Makes a tensor, and starts writing @bytes to it. It can be used at once.
 *
 * Returns: (transfer full): the tensor, or %NULL on error
 *
 * Since: 1.1
 */
GoclTensor *
gocl_tensor_new_from_bytes (GoclContext *context,
                            GoclDtype dtype,
                            const gint64 *shape,
                            gsize rank,
                            GBytes *bytes,
                            GError **error)
{
  g_auto (GoclScope) scope = GOCL_SCOPE_INIT (error);
  const GoclElement *element;
  GoclShape own;

  g_return_val_if_fail (bytes != NULL, NULL);

  if (!gocl_scope_enter (&scope, context) ||
      (element = gocl_scope_read_dtype (&scope, dtype, NULL)) == NULL ||
      !gocl_scope_read_shape (&scope, shape, rank, &own) ||
      !check_byte_count (&scope, element, &own, g_bytes_get_size (bytes)))
    return NULL;
  return gocl_tensor_wrap (&scope, gocl_expr_new_from_bytes (&scope, element, &own, bytes));
}

/**
 * gocl_tensor_new_from_buffer:
 * @buffer: a buffer with the elements in row-major order
 * @dtype: the type of the elements, or %GOCL_DTYPE_AUTO for the buffer's element type
 * @shape: (array length=rank) (nullable): the length of each axis
 * @rank: the number of axes
 * @error: return location for an error
 *
 * Makes a tensor of what @buffer holds after the commands issued so far. The elements are copied on
 * the device, so later writes to @buffer do not change the tensor.
 *
 * Returns: (transfer full): the tensor, or %NULL on error
 *
 * Since: 1.1
 */
GoclTensor *
gocl_tensor_new_from_buffer (GoclBuffer *buffer,
                             GoclDtype dtype,
                             const gint64 *shape,
                             gsize rank,
                             GError **error)
{
  g_auto (GoclScope) scope = GOCL_SCOPE_INIT (error);
  g_autoptr (GoclStorage) source = NULL;
  g_autoptr (GoclStorage) copy = NULL;
  const GoclElement *element = NULL;
  GoclMemory *memory;
  GoclShape own;

  g_return_val_if_fail (GOCL_IS_BUFFER (buffer), NULL);

  memory = gocl_buffer_get_memory (buffer, &scope.error);
  if (memory == NULL || !gocl_memory_check_open (memory, &scope.error) ||
      !gocl_scope_enter (&scope, gocl_buffer_get_context (buffer)))
    return NULL;
  if (gocl_buffer_get_scalar (buffer) != NULL)
    element = gocl_element_for_number_type ((GoclNumberType){ gocl_buffer_get_scalar (buffer), 1 });
  if ((element = gocl_scope_read_dtype (&scope, dtype, element)) == NULL ||
      !gocl_scope_read_shape (&scope, shape, rank, &own) ||
      !check_byte_count (&scope, element, &own, memory->size))
    return NULL;

  source = gocl_storage_new_take (gocl_memory_ref (memory));
  copy = gocl_storage_copy (source, &scope, NULL);
  return gocl_tensor_wrap (&scope, gocl_expr_new_data (&scope, element, &own, copy));
}

/**
 * gocl_tensor_new_from_array:
 * @array: an array
 * @error: return location for an error
 *
 * Makes a tensor with one axis, as gocl_tensor_new_from_buffer() does.
 *
 * Returns: (transfer full): the tensor, or %NULL on error
 *
 * Since: 1.1
 */
GoclTensor *
gocl_tensor_new_from_array (GoclArray *array, GError **error)
{
  g_return_val_if_fail (GOCL_IS_ARRAY (array), NULL);

  if (!gocl_array_check (array, error))
    return NULL;
  return gocl_tensor_new_from_buffer (
      array->buffer, gocl_element_for_number_type ((GoclNumberType){ array->type, 1 })->dtype,
      &(gint64){ array->length }, 1, error);
}

/**
 * gocl_tensor_new_full:
 * @context: a context
 * @dtype: the type of the elements, or %GOCL_DTYPE_AUTO for NumPy's type of @value
 * @shape: (array length=rank) (nullable): the length of each axis
 * @rank: the number of axes
 * @value: (nullable): a number, a tensor that broadcasts to the shape, or %NULL for 0.0
 * @error: return location for an error
 *
 * Makes a tensor with one value everywhere. It takes no memory until it is read or assigned to.
 *
 * Returns: (transfer full): the tensor, or %NULL on error
 *
 * Since: 1.1
 */
GoclTensor *
gocl_tensor_new_full (GoclContext *context,
                      GoclDtype dtype,
                      const gint64 *shape,
                      gsize rank,
                      const GValue *value,
                      GError **error)
{
  g_auto (GoclScope) scope = GOCL_SCOPE_INIT (error);
  GoclTerm term = { .kind = GOCL_KIND_REAL };
  const GoclElement *element;
  GoclShape own;

  if (!gocl_scope_enter (&scope, context) ||
      (value != NULL && !gocl_term_read (&term, &scope, value)) ||
      (element = gocl_scope_read_dtype (&scope, dtype, gocl_terms_promote (&term, 1))) == NULL ||
      !gocl_scope_read_shape (&scope, shape, rank, &own))
    return NULL;
  return gocl_tensor_wrap (
      &scope, gocl_expr_fit (&scope, gocl_term_convert (&scope, &term, element), &own));
}

static gboolean
read_bounds (GoclScope *scope, GoclTerm *terms, const GValue *const *values, guint n_values)
{
  for (guint i = 0; i < n_values; i++)
    {
      if (!gocl_term_read (&terms[i], scope, values[i]))
        return FALSE;
      if (terms[i].expr != NULL || !isfinite (terms[i].real) || !isfinite (terms[i].imaginary))
        return gocl_scope_invalid (scope,
                                   "The ends and the step of a range must be finite numbers");
    }
  return TRUE;
}

static gboolean
is_negative (const GoclTerm *term)
{
  return term->real < 0;
}

/* Integers are counted exactly, also where a double cannot hold them. */
static gdouble
count_steps (const GoclTerm *start, const GoclTerm *stop, const GoclTerm *step)
{
  const GoclTerm *low = is_negative (step) ? stop : start,
                 *high = is_negative (step) ? start : stop;
  guint64 stride = is_negative (step) ? -(guint64) step->integer : (guint64) step->integer;
  guint64 count;

  if (MAX (MAX (start->kind, stop->kind), step->kind) == GOCL_KIND_REAL ||
      high->real - low->real >= 0x1p64)
    return MAX (ceil ((stop->real - start->real) / step->real), 0);
  if (is_negative (low) == is_negative (high) ? (guint64) low->integer >= (guint64) high->integer
                                              : is_negative (high))
    return 0;
  count = ((guint64) high->integer - (guint64) low->integer - 1) / stride + 1;
  return (gdouble) count;
}

static GoclExpr *
new_integer_range (GoclScope *scope,
                   const GoclElement *element,
                   const GoclTerm *terms,
                   gint64 count)
{
  guint64 last = (guint64) terms[0].integer + (guint64) terms[2].integer * (guint64) (count - 1);
  gdouble real = terms[0].real + terms[2].real * (gdouble) (count - 1);
  gboolean is_large = (gint64) last < 0 && real >= 0x1p62;

  /* These fail unless the first and the last element fit. */
  if (count > 0)
    {
      gocl_term_convert (scope, &terms[0], element);
      gocl_term_convert (scope,
                         &(GoclTerm){ NULL, is_large ? GOCL_KIND_UNSIGNED : GOCL_KIND_SIGNED,
                                      (gint64) last, real, 0 },
                         element);
    }
  return gocl_expr_new_apply (
      scope, element, "(ulong) $0 + (ulong) $1 * $2", TRUE,
      GOCL_EXPRS (gocl_expr_new_index (scope, terms[0].integer),
                  gocl_expr_new_index (scope, terms[2].integer),
                  gocl_expr_new_iota (scope, &(GoclShape){ 1, { count } })));
}

/* The element at @last is @stop exactly. */
static GoclExpr *
new_real_range (GoclScope *scope,
                const GoclElement *element,
                const GoclTerm *start,
                const GoclTerm *stop,
                const GoclTerm *step,
                gint64 count,
                gint64 last)
{
  const GoclElement *working = gocl_element_promote (element, GOCL_ELEMENT (FLOAT32));
  GoclExpr *range = gocl_expr_new_apply (
      scope, working, "$0 == $1 ? $2 : $3 + ($T) $0 * $4", TRUE,
      GOCL_EXPRS (gocl_expr_new_iota (scope, &(GoclShape){ 1, { count } }),
                  gocl_expr_new_index (scope, last), gocl_term_convert (scope, stop, working),
                  gocl_term_convert (scope, start, working),
                  gocl_term_convert (scope, step, working)));

  if (gocl_element_is_integer (element))
    range = gocl_expr_unary (scope, range, GOCL_TENSOR_OP_FLOOR);
  return gocl_expr_cast (scope, range, element);
}

/**
 * gocl_tensor_new_arange:
 * @context: a context
 * @dtype: the type of the elements, or %GOCL_DTYPE_AUTO for int64 if all three numbers are
 *   integers, and else float64
 * @start: the first number
 * @stop: the end
 * @step: a number other than 0
 * @error: return location for an error
 *
 * Makes the tensor @start, @start + @step, and so on, up to but not including @stop.
 *
 * Returns: (transfer full): the tensor, or %NULL on error
 *
 * Since: 1.1
 */
GoclTensor *
gocl_tensor_new_arange (GoclContext *context,
                        GoclDtype dtype,
                        const GValue *start,
                        const GValue *stop,
                        const GValue *step,
                        GError **error)
{
  g_auto (GoclScope) scope = GOCL_SCOPE_INIT (error);
  const GoclElement *element, *natural;
  GoclTerm terms[3];
  gint64 count;

  if (!gocl_scope_enter (&scope, context) ||
      !read_bounds (&scope, terms, (const GValue *[]){ start, stop, step }, 3))
    return NULL;
  natural = gocl_terms_promote (terms, 3);
  if (terms[2].real == 0 || natural->kind == GOCL_KIND_COMPLEX)
    {
      gocl_scope_invalid (&scope, "A range needs real numbers, and a step other than 0");
      return NULL;
    }

  count = (gint64) MIN (count_steps (&terms[0], &terms[1], &terms[2]), 0x1p62);
  if ((element = gocl_scope_read_dtype (&scope, dtype, natural)) == NULL ||
      !gocl_scope_check_shape (&scope, &(GoclShape){ 1, { count } }))
    return NULL;
  if (gocl_element_is_integer (element) && natural->kind < GOCL_KIND_REAL)
    return gocl_tensor_wrap (&scope, new_integer_range (&scope, element, terms, count));
  return gocl_tensor_wrap (
      &scope, new_real_range (&scope, element, &terms[0], &terms[1], &terms[2], count, -1));
}

/**
 * gocl_tensor_new_linspace:
 * @context: a context
 * @dtype: the type of the elements, or %GOCL_DTYPE_AUTO for float64 or complex128
 * @start: the first number
 * @stop: the end
 * @count: how many numbers there are
 * @endpoint: whether the last number is @stop, or is one step short of it
 * @error: return location for an error
 *
 * Makes a tensor of @count evenly spaced numbers.
 *
 * Returns: (transfer full): the tensor, or %NULL on error
 *
 * Since: 1.1
 */
GoclTensor *
gocl_tensor_new_linspace (GoclContext *context,
                          GoclDtype dtype,
                          const GValue *start,
                          const GValue *stop,
                          gint64 count,
                          gboolean endpoint,
                          GError **error)
{
  g_auto (GoclScope) scope = GOCL_SCOPE_INIT (error);
  GoclTerm terms[3] = { [2] = { .kind = GOCL_KIND_REAL } };
  gdouble n_steps = MAX ((gdouble) count - (endpoint != FALSE), 1);
  const GoclElement *element;

  if (!gocl_scope_enter (&scope, context) ||
      !read_bounds (&scope, terms, (const GValue *[]){ start, stop }, 2) ||
      (element = gocl_scope_read_dtype (&scope, dtype, gocl_terms_promote (terms, 3))) == NULL ||
      !gocl_scope_check_shape (&scope, &(GoclShape){ 1, { count } }))
    return NULL;

  terms[2].real = count > 1 ? (terms[1].real - terms[0].real) / n_steps : 0;
  terms[2].imaginary = count > 1 ? (terms[1].imaginary - terms[0].imaginary) / n_steps : 0;
  return gocl_tensor_wrap (&scope, new_real_range (&scope, element, &terms[0], &terms[1], &terms[2],
                                                   count, endpoint && count > 1 ? count - 1 : -1));
}

/**
 * gocl_tensor_new_eye:
 * @context: a context
 * @dtype: the type of the elements, or %GOCL_DTYPE_AUTO for float64
 * @rows: the length of the first axis
 * @columns: the length of the second axis
 * @diagonal: 0 for the main diagonal, and more for one above it
 * @error: return location for an error
 *
 * Makes a matrix with ones on a diagonal, and zeros elsewhere.
 *
 * Returns: (transfer full): the tensor, or %NULL on error
 *
 * Since: 1.1
 */
GoclTensor *
gocl_tensor_new_eye (GoclContext *context,
                     GoclDtype dtype,
                     gint64 rows,
                     gint64 columns,
                     gint64 diagonal,
                     GError **error)
{
  g_auto (GoclScope) scope = GOCL_SCOPE_INIT (error);
  GoclShape shape = { 2, { rows, columns } };
  const GoclElement *element;
  GoclExpr *is_one;

  if (!gocl_scope_enter (&scope, context) ||
      (element = gocl_scope_read_dtype (&scope, dtype, GOCL_ELEMENT (FLOAT64))) == NULL ||
      !gocl_scope_check_shape (&scope, &shape))
    return NULL;
  is_one = gocl_expr_new_apply (&scope, GOCL_ELEMENT (BOOL), "$1 - $0 == $2", TRUE,
                                GOCL_EXPRS (gocl_expr_new_coordinate (&scope, &shape, 0),
                                            gocl_expr_new_coordinate (&scope, &shape, 1),
                                            gocl_expr_new_index (&scope, diagonal)));
  return gocl_tensor_wrap (&scope, gocl_expr_cast (&scope, is_one, element));
}
