# SPDX-License-Identifier: LGPL-2.1-or-later

from .. import Operand, Tensor


def _unary(x: Tensor, /) -> Tensor: ...
def _binary(x1: Operand, x2: Operand, /) -> Tensor: ...
def clip(x: Tensor, /, min: Operand | None = ..., max: Operand | None = ...) -> Tensor: ...
def where(condition: Tensor, x1: Operand, x2: Operand, /) -> Tensor: ...


abs = acos = acosh = angle = asin = asinh = atan = atanh = bitwise_invert = cbrt = ceil = _unary
conj = cos = cosh = erf = exp = exp2 = expm1 = floor = imag = isfinite = isinf = isnan = _unary
log = log10 = log1p = log2 = logical_not = negative = positive = real = reciprocal = round = _unary
sign = signbit = sin = sinh = sqrt = square = tan = tanh = trunc = _unary
add = atan2 = bitwise_and = bitwise_left_shift = bitwise_or = bitwise_right_shift = _binary
bitwise_xor = complex = copysign = divide = equal = floor_divide = greater = greater_equal = _binary
hypot = less = less_equal = logaddexp = logical_and = logical_or = logical_xor = maximum = _binary
minimum = multiply = nextafter = not_equal = pow = remainder = subtract = _binary
