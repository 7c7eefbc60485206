/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Short ways to make and check tensors, for the tests. */

#pragma once

#include "support.h"

#define SHAPE(...) (const gint64[]){ __VA_ARGS__ }, G_N_ELEMENTS (((const gint64[]){ __VA_ARGS__ }))
#define AXES(...) (const gint[]){ __VA_ARGS__ }, G_N_ELEMENTS (((const gint[]){ __VA_ARGS__ }))
#define TENSORS(...)                                                                               \
  (GoclTensor *[]){ __VA_ARGS__ }, G_N_ELEMENTS (((GoclTensor *[]){ __VA_ARGS__ }))
#define NUMBERS(...)                                                                               \
  (const gdouble[]){ __VA_ARGS__ }, G_N_ELEMENTS (((const gdouble[]){ __VA_ARGS__ }))

/* Calls gocl_tensor_NAME (..., &error), asserts that it succeeded, and returns the tensor. That lives
 * until tensors_drop_all(). */
#define T(name, ...) tensors_keep (G_STRLOC, gocl_tensor_##name (__VA_ARGS__, &tensors_error))

#define UNARY(op, a) T (unary, (a), GOCL_TENSOR_OP_##op)
#define APPLY(op, ...) T (apply, GOCL_TENSOR_OP_##op, GOCL_ARGS (__VA_ARGS__))
#define REDUCE(reduction, x, ...)                                                                  \
  T (reduce, (x), GOCL_REDUCTION_##reduction, __VA_ARGS__, 0, GOCL_DTYPE_AUTO)

extern GError *tensors_error;
GoclTensor *tensors_keep (const gchar *where, GoclTensor *tensor);
void tensors_drop_all (void);

/* These convert on the host, so they build nothing. A complex element is two numbers. */
GoclTensor *tensors_new (GoclDtype dtype,
                         const gint64 *shape,
                         gsize rank,
                         const gdouble *numbers,
                         gsize n_numbers);
gdouble *tensors_read (GoclTensor *tensor, gsize *n_numbers);

/* A tensor with one axis of real numbers. */
#define VECTOR(dtype, ...)                                                                         \
  tensors_new (GOCL_DTYPE_##dtype, SHAPE (G_N_ELEMENTS (((const gdouble[]){ __VA_ARGS__ }))),      \
               NUMBERS (__VA_ARGS__))

/* Each element is its flat index. */
GoclTensor *tensors_new_counting (GoclDtype dtype, const gint64 *shape, gsize rank);

/* @tolerance is relative. With 0, the signs of zeros count too. A NaN equals a NaN. */
void tensors_assert_near (const gchar *where,
                          GoclTensor *tensor,
                          gdouble tolerance,
                          const gdouble *expected,
                          gsize n_expected);
void tensors_assert_shape (const gchar *where, GoclTensor *tensor, const gint64 *shape, gsize rank);

#define assert_elements(tensor, ...)                                                               \
  tensors_assert_near (G_STRLOC, (tensor), 0, NUMBERS (__VA_ARGS__))
#define assert_near(tensor, ...)                                                                   \
  tensors_assert_near (G_STRLOC, (tensor), 1e-5, NUMBERS (__VA_ARGS__))
#define assert_shape(tensor, ...) tensors_assert_shape (G_STRLOC, (tensor), SHAPE (__VA_ARGS__))
#define assert_dtype(tensor, dtype)                                                                \
  g_assert_cmpstr (gocl_dtype_get_name (gocl_tensor_get_dtype (tensor)), ==, (dtype))

/* Adds a test, after which its tensors are dropped. */
void tensors_add_test (const gchar *path, GTestFunc func);
