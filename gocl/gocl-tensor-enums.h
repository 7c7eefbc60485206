/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gocl/gocl-types.h>

G_BEGIN_DECLS

/**
 * GoclDtype:
 * @GOCL_DTYPE_AUTO: the type that the operation would choose by itself
 * @GOCL_DTYPE_BOOL: a byte that is 0 or 1
 * @GOCL_DTYPE_INT8: OpenCL's `char`
 * @GOCL_DTYPE_INT16: OpenCL's `short`
 * @GOCL_DTYPE_INT32: OpenCL's `int`
 * @GOCL_DTYPE_INT64: OpenCL's `long`
 * @GOCL_DTYPE_UINT8: OpenCL's `uchar`
 * @GOCL_DTYPE_UINT16: OpenCL's `ushort`
 * @GOCL_DTYPE_UINT32: OpenCL's `uint`
 * @GOCL_DTYPE_UINT64: OpenCL's `ulong`
 * @GOCL_DTYPE_FLOAT16: OpenCL's `half`; each step is computed as a float and then rounded
 * @GOCL_DTYPE_FLOAT32: OpenCL's `float`
 * @GOCL_DTYPE_FLOAT64: OpenCL's `double`, which some devices lack
 * @GOCL_DTYPE_COMPLEX64: a real and an imaginary `float`
 * @GOCL_DTYPE_COMPLEX128: a real and an imaginary `double`
 *
 * The type of a tensor's elements.
 *
 * Since: 1.1
 */
typedef enum
{
  GOCL_DTYPE_AUTO,
  GOCL_DTYPE_BOOL,
  GOCL_DTYPE_INT8,
  GOCL_DTYPE_INT16,
  GOCL_DTYPE_INT32,
  GOCL_DTYPE_INT64,
  GOCL_DTYPE_UINT8,
  GOCL_DTYPE_UINT16,
  GOCL_DTYPE_UINT32,
  GOCL_DTYPE_UINT64,
  GOCL_DTYPE_FLOAT16,
  GOCL_DTYPE_FLOAT32,
  GOCL_DTYPE_FLOAT64,
  GOCL_DTYPE_COMPLEX64,
  GOCL_DTYPE_COMPLEX128,
} GoclDtype;

/**
 * GoclTensorOp:
 * @GOCL_TENSOR_OP_ABS: the magnitude, which is real for a complex number
 * @GOCL_TENSOR_OP_ACOS: the inverse cosine
 * @GOCL_TENSOR_OP_ACOSH: the inverse hyperbolic cosine
 * @GOCL_TENSOR_OP_ANGLE: the argument of a complex number
 * @GOCL_TENSOR_OP_ASIN: the inverse sine
 * @GOCL_TENSOR_OP_ASINH: the inverse hyperbolic sine
 * @GOCL_TENSOR_OP_ATAN: the inverse tangent
 * @GOCL_TENSOR_OP_ATANH: the inverse hyperbolic tangent
 * @GOCL_TENSOR_OP_BITWISE_INVERT: `~a`
 * @GOCL_TENSOR_OP_CBRT: the cube root
 * @GOCL_TENSOR_OP_CEIL: rounds up
 * @GOCL_TENSOR_OP_CONJ: the complex conjugate
 * @GOCL_TENSOR_OP_COS: the cosine
 * @GOCL_TENSOR_OP_COSH: the hyperbolic cosine
 * @GOCL_TENSOR_OP_ERF: the error function
 * @GOCL_TENSOR_OP_EXP: e to the power of `a`
 * @GOCL_TENSOR_OP_EXP2: 2 to the power of `a`
 * @GOCL_TENSOR_OP_EXPM1: `exp (a) - 1`, accurate near zero
 * @GOCL_TENSOR_OP_FLOOR: rounds down
 * @GOCL_TENSOR_OP_IMAG: the imaginary part
 * @GOCL_TENSOR_OP_ISFINITE: whether it is neither infinite nor NaN
 * @GOCL_TENSOR_OP_ISINF: whether it is infinite
 * @GOCL_TENSOR_OP_ISNAN: whether it is NaN
 * @GOCL_TENSOR_OP_LOG: the natural logarithm
 * @GOCL_TENSOR_OP_LOG10: the logarithm to base 10
 * @GOCL_TENSOR_OP_LOG1P: `log (1 + a)`, accurate near zero
 * @GOCL_TENSOR_OP_LOG2: the logarithm to base 2
 * @GOCL_TENSOR_OP_LOGICAL_NOT: whether it is zero
 * @GOCL_TENSOR_OP_NEGATIVE: `-a`
 * @GOCL_TENSOR_OP_POSITIVE: `+a`
 * @GOCL_TENSOR_OP_REAL: the real part
 * @GOCL_TENSOR_OP_RECIPROCAL: `1 / a`
 * @GOCL_TENSOR_OP_ROUND: rounds to the nearest whole number, and a half to the even one
 * @GOCL_TENSOR_OP_SIGN: -1, 0 or 1, and `a / abs (a)` for a complex number
 * @GOCL_TENSOR_OP_SIGNBIT: whether the sign bit is set
 * @GOCL_TENSOR_OP_SIN: the sine
 * @GOCL_TENSOR_OP_SINH: the hyperbolic sine
 * @GOCL_TENSOR_OP_SQRT: the square root
 * @GOCL_TENSOR_OP_SQUARE: `a * a`
 * @GOCL_TENSOR_OP_TAN: the tangent
 * @GOCL_TENSOR_OP_TANH: the hyperbolic tangent
 * @GOCL_TENSOR_OP_TRUNC: rounds towards zero
 * @GOCL_TENSOR_OP_ADD: `a + b`
 * @GOCL_TENSOR_OP_ATAN2: the angle of the point with y `a` and x `b`
 * @GOCL_TENSOR_OP_BITWISE_AND: `a & b`
 * @GOCL_TENSOR_OP_BITWISE_LEFT_SHIFT: `a << b`
 * @GOCL_TENSOR_OP_BITWISE_OR: `a | b`
 * @GOCL_TENSOR_OP_BITWISE_RIGHT_SHIFT: `a >> b`
 * @GOCL_TENSOR_OP_BITWISE_XOR: `a ^ b`
 * @GOCL_TENSOR_OP_COMPLEX: the complex number with the real part `a` and the imaginary part `b`
 * @GOCL_TENSOR_OP_COPYSIGN: the magnitude of `a` with the sign of `b`
 * @GOCL_TENSOR_OP_DIVIDE: `a / b`, in floating point
 * @GOCL_TENSOR_OP_EQUAL: `a == b`
 * @GOCL_TENSOR_OP_FLOOR_DIVIDE: `a / b`, rounded down
 * @GOCL_TENSOR_OP_GREATER: `a > b`
 * @GOCL_TENSOR_OP_GREATER_EQUAL: `a >= b`
 * @GOCL_TENSOR_OP_HYPOT: `sqrt (a * a + b * b)`, without overflow
 * @GOCL_TENSOR_OP_LESS: `a < b`
 * @GOCL_TENSOR_OP_LESS_EQUAL: `a <= b`
 * @GOCL_TENSOR_OP_LOGADDEXP: `log (exp (a) + exp (b))`, without overflow
 * @GOCL_TENSOR_OP_LOGICAL_AND: whether neither is zero
 * @GOCL_TENSOR_OP_LOGICAL_OR: whether either is not zero
 * @GOCL_TENSOR_OP_LOGICAL_XOR: whether exactly one is zero
 * @GOCL_TENSOR_OP_MAXIMUM: the greater, or NaN if either is
 * @GOCL_TENSOR_OP_MINIMUM: the lesser, or NaN if either is
 * @GOCL_TENSOR_OP_MULTIPLY: `a * b`
 * @GOCL_TENSOR_OP_NEXTAFTER: the number next to `a` in the direction of `b`
 * @GOCL_TENSOR_OP_NOT_EQUAL: `a != b`
 * @GOCL_TENSOR_OP_POW: `a` to the power of `b`
 * @GOCL_TENSOR_OP_REMAINDER: what floor division leaves, with the sign of `b`
 * @GOCL_TENSOR_OP_SUBTRACT: `a - b`
 * @GOCL_TENSOR_OP_CLIP: `a`, limited to the range from `b` to `c`
 * @GOCL_TENSOR_OP_WHERE: `b` where `a` is not zero, and `c` elsewhere
 *
 * An element-wise function of the operands `a`, `b` and `c`, named as in the Python array API standard.
 *
 * Since: 1.1
 */
typedef enum
{
  GOCL_TENSOR_OP_ABS,
  GOCL_TENSOR_OP_ACOS,
  GOCL_TENSOR_OP_ACOSH,
  GOCL_TENSOR_OP_ANGLE,
  GOCL_TENSOR_OP_ASIN,
  GOCL_TENSOR_OP_ASINH,
  GOCL_TENSOR_OP_ATAN,
  GOCL_TENSOR_OP_ATANH,
  GOCL_TENSOR_OP_BITWISE_INVERT,
  GOCL_TENSOR_OP_CBRT,
  GOCL_TENSOR_OP_CEIL,
  GOCL_TENSOR_OP_CONJ,
  GOCL_TENSOR_OP_COS,
  GOCL_TENSOR_OP_COSH,
  GOCL_TENSOR_OP_ERF,
  GOCL_TENSOR_OP_EXP,
  GOCL_TENSOR_OP_EXP2,
  GOCL_TENSOR_OP_EXPM1,
  GOCL_TENSOR_OP_FLOOR,
  GOCL_TENSOR_OP_IMAG,
  GOCL_TENSOR_OP_ISFINITE,
  GOCL_TENSOR_OP_ISINF,
  GOCL_TENSOR_OP_ISNAN,
  GOCL_TENSOR_OP_LOG,
  GOCL_TENSOR_OP_LOG10,
  GOCL_TENSOR_OP_LOG1P,
  GOCL_TENSOR_OP_LOG2,
  GOCL_TENSOR_OP_LOGICAL_NOT,
  GOCL_TENSOR_OP_NEGATIVE,
  GOCL_TENSOR_OP_POSITIVE,
  GOCL_TENSOR_OP_REAL,
  GOCL_TENSOR_OP_RECIPROCAL,
  GOCL_TENSOR_OP_ROUND,
  GOCL_TENSOR_OP_SIGN,
  GOCL_TENSOR_OP_SIGNBIT,
  GOCL_TENSOR_OP_SIN,
  GOCL_TENSOR_OP_SINH,
  GOCL_TENSOR_OP_SQRT,
  GOCL_TENSOR_OP_SQUARE,
  GOCL_TENSOR_OP_TAN,
  GOCL_TENSOR_OP_TANH,
  GOCL_TENSOR_OP_TRUNC,
  GOCL_TENSOR_OP_ADD,
  GOCL_TENSOR_OP_ATAN2,
  GOCL_TENSOR_OP_BITWISE_AND,
  GOCL_TENSOR_OP_BITWISE_LEFT_SHIFT,
  GOCL_TENSOR_OP_BITWISE_OR,
  GOCL_TENSOR_OP_BITWISE_RIGHT_SHIFT,
  GOCL_TENSOR_OP_BITWISE_XOR,
  GOCL_TENSOR_OP_COMPLEX,
  GOCL_TENSOR_OP_COPYSIGN,
  GOCL_TENSOR_OP_DIVIDE,
  GOCL_TENSOR_OP_EQUAL,
  GOCL_TENSOR_OP_FLOOR_DIVIDE,
  GOCL_TENSOR_OP_GREATER,
  GOCL_TENSOR_OP_GREATER_EQUAL,
  GOCL_TENSOR_OP_HYPOT,
  GOCL_TENSOR_OP_LESS,
  GOCL_TENSOR_OP_LESS_EQUAL,
  GOCL_TENSOR_OP_LOGADDEXP,
  GOCL_TENSOR_OP_LOGICAL_AND,
  GOCL_TENSOR_OP_LOGICAL_OR,
  GOCL_TENSOR_OP_LOGICAL_XOR,
  GOCL_TENSOR_OP_MAXIMUM,
  GOCL_TENSOR_OP_MINIMUM,
  GOCL_TENSOR_OP_MULTIPLY,
  GOCL_TENSOR_OP_NEXTAFTER,
  GOCL_TENSOR_OP_NOT_EQUAL,
  GOCL_TENSOR_OP_POW,
  GOCL_TENSOR_OP_REMAINDER,
  GOCL_TENSOR_OP_SUBTRACT,
  GOCL_TENSOR_OP_CLIP,
  GOCL_TENSOR_OP_WHERE,
} GoclTensorOp;

/**
 * GoclReduction:
 * @GOCL_REDUCTION_SUM: the sum
 * @GOCL_REDUCTION_PROD: the product
 * @GOCL_REDUCTION_MIN: the least element, or NaN if there is one
 * @GOCL_REDUCTION_MAX: the greatest element, or NaN if there is one
 * @GOCL_REDUCTION_MEAN: the arithmetic mean
 * @GOCL_REDUCTION_VAR: the variance of the population
 * @GOCL_REDUCTION_STD: the standard deviation of the population
 * @GOCL_REDUCTION_ANY: whether any element is not zero
 * @GOCL_REDUCTION_ALL: whether no element is zero
 * @GOCL_REDUCTION_COUNT_NONZERO: how many elements are not zero
 * @GOCL_REDUCTION_ARGMIN: the index of the first least element
 * @GOCL_REDUCTION_ARGMAX: the index of the first greatest element
 *
 * A way to combine the elements along some axes of a tensor.
 *
 * Since: 1.1
 */
typedef enum
{
  GOCL_REDUCTION_SUM,
  GOCL_REDUCTION_PROD,
  GOCL_REDUCTION_MIN,
  GOCL_REDUCTION_MAX,
  GOCL_REDUCTION_MEAN,
  GOCL_REDUCTION_VAR,
  GOCL_REDUCTION_STD,
  GOCL_REDUCTION_ANY,
  GOCL_REDUCTION_ALL,
  GOCL_REDUCTION_COUNT_NONZERO,
  GOCL_REDUCTION_ARGMIN,
  GOCL_REDUCTION_ARGMAX,
} GoclReduction;

/**
 * GoclReduceFlags:
 * @GOCL_REDUCE_FLAGS_NONE: no flags
 * @GOCL_REDUCE_FLAGS_KEEP_DIMS: the reduced axes stay, with the length 1
 * @GOCL_REDUCE_FLAGS_EXACT_AXES: an empty list of axes means no axis, instead of all
 *
 * Options of gocl_tensor_reduce().
 *
 * Since: 1.1
 */
typedef enum /*< flags >*/
{
  GOCL_REDUCE_FLAGS_NONE = 0,
  GOCL_REDUCE_FLAGS_KEEP_DIMS = 1 << 0,
  GOCL_REDUCE_FLAGS_EXACT_AXES = 1 << 1,
} GoclReduceFlags;

/**
 * GoclPadMode:
 * @GOCL_PAD_MODE_CONSTANT: one value
 * @GOCL_PAD_MODE_EDGE: the nearest element
 * @GOCL_PAD_MODE_REFLECT: a mirror image that does not repeat the edge
 * @GOCL_PAD_MODE_WRAP: the elements of the other end
 *
 * What gocl_tensor_pad() puts around a tensor.
 *
 * Since: 1.1
 */
typedef enum
{
  GOCL_PAD_MODE_CONSTANT,
  GOCL_PAD_MODE_EDGE,
  GOCL_PAD_MODE_REFLECT,
  GOCL_PAD_MODE_WRAP,
} GoclPadMode;

GOCL_AVAILABLE_IN_1_1
const gchar *gocl_dtype_get_name (GoclDtype dtype);
GOCL_AVAILABLE_IN_1_1
gsize gocl_dtype_get_size (GoclDtype dtype);
GOCL_AVAILABLE_IN_1_1
gboolean gocl_dtype_parse (const gchar *name, GoclDtype *dtype, GError **error);
GOCL_AVAILABLE_IN_1_1
GoclDtype gocl_dtype_promote (GoclDtype dtype, GoclDtype other);
GOCL_AVAILABLE_IN_1_1
gboolean gocl_dtype_is_supported (GoclDtype dtype, GoclContext *context);

GOCL_AVAILABLE_IN_1_1
const gchar *gocl_tensor_op_get_name (GoclTensorOp op);
GOCL_AVAILABLE_IN_1_1
guint gocl_tensor_op_get_arity (GoclTensorOp op);

G_END_DECLS
