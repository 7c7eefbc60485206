# SPDX-License-Identifier: LGPL-2.1-or-later

"""Data types, which are NumPy's, and the functions that inspect them."""

from __future__ import annotations

import builtins
import functools
from typing import Any, NamedTuple

import numpy
from gi.overrides._gocl.tensor_values import to_dtype, to_numpy_dtype

from .. import Context, Gocl, Tensor

__all__ = ["astype", "bool", "can_cast", "complex64", "complex128", "finfo", "float16", "float32",
           "float64", "iinfo", "int8", "int16", "int32", "int64", "isdtype", "result_type", "uint8",
           "uint16", "uint32", "uint64"]

bool = numpy.dtype("bool")
int8, int16, int32, int64 = map(numpy.dtype, ["int8", "int16", "int32", "int64"])
uint8, uint16, uint32, uint64 = map(numpy.dtype, ["uint8", "uint16", "uint32", "uint64"])
float16, float32, float64 = map(numpy.dtype, ["float16", "float32", "float64"])
complex64, complex128 = map(numpy.dtype, ["complex64", "complex128"])

# The standard has no float16.
STANDARD_DTYPES = (bool, int8, int16, int32, int64, uint8, uint16, uint32, uint64, float32, float64,
                   complex64, complex128)
_KINDS = {"bool": "b", "signed integer": "i", "unsigned integer": "u", "integral": "iu",
          "real floating": "f", "complex floating": "c", "numeric": "iufc"}


class FloatInfo(NamedTuple):
    bits: int
    eps: float
    max: float
    min: float
    smallest_normal: float
    dtype: Any


class IntegerInfo(NamedTuple):
    bits: int
    max: int
    min: int
    dtype: Any


def _get_dtype(value: Any) -> Any:
    """The Gocl.Dtype of a tensor, or for a dtype."""
    if value is None:
        raise TypeError("None is no dtype")
    return value.get_dtype() if isinstance(value, Tensor) else to_dtype(value)


def astype(x: Tensor, dtype: Any, /, *, copy: builtins.bool = True,
           device: Context | None = None) -> Tensor:
    result = Tensor.astype(x, dtype, copy=copy)
    return result if device is None else result.to_device(device)


def can_cast(from_: Any, to: Any, /) -> builtins.bool:
    return builtins.bool(Gocl.dtype_promote(_get_dtype(from_), _get_dtype(to)) == _get_dtype(to))


def finfo(type: Any, /) -> FloatInfo:
    info = numpy.finfo(to_numpy_dtype(_get_dtype(type)))
    return FloatInfo(info.bits, float(info.eps), float(info.max), float(info.min),
                     float(info.tiny), info.dtype)


def iinfo(type: Any, /) -> IntegerInfo:
    info = numpy.iinfo(to_numpy_dtype(_get_dtype(type)))
    return IntegerInfo(info.bits, info.max, info.min, info.dtype)


def isdtype(dtype: Any, kind: Any) -> builtins.bool:
    if isinstance(kind, tuple):
        return any(isdtype(dtype, each) for each in kind)
    if not isinstance(kind, str):
        return builtins.bool(_get_dtype(dtype) == _get_dtype(kind))
    if kind not in _KINDS:
        raise ValueError(f"A kind is one of {', '.join(map(repr, _KINDS))}, not {kind!r}")
    return to_numpy_dtype(_get_dtype(dtype)).kind in _KINDS[kind]


def result_type(*arrays_and_dtypes: Any) -> Any:
    """A Python number changes the type only if it is of a higher kind."""
    weak = {type(each) for each in arrays_and_dtypes} & {builtins.bool, int, float, complex}
    strong = [_get_dtype(each) for each in arrays_and_dtypes if type(each) not in weak]
    if not strong:
        raise ValueError("result_type() needs a tensor or a dtype")
    common = to_numpy_dtype(functools.reduce(Gocl.dtype_promote, strong))
    if complex in weak and common.kind != "c":
        return result_type(common, complex64) if common.kind == "f" else complex128
    if float in weak and common.kind not in "fc":
        return float64
    return int64 if int in weak and common.kind == "b" else common
