# SPDX-License-Identifier: LGPL-2.1-or-later

"""NumPy's dtypes and Python's numbers as the dtypes and the operands of tensors."""

from __future__ import annotations

import functools
import numbers
from typing import Any

from gi.repository import GLib, GObject

from . import converters, dtypes
from .introspected import Gocl

# These are taken before the methods are adapted, so they convert nothing.
_parse, _get_name, _new_typed = Gocl.dtype_parse, Gocl.dtype_get_name, Gocl.Value.new


def require_numpy() -> Any:
    numpy = dtypes.find_numpy()
    if numpy is None:
        raise ImportError("Tensors need NumPy for their dtypes and for their data on the host")
    return numpy


@functools.lru_cache(maxsize=None)
def _find_dtype(name: str) -> Any:
    try:
        return _parse(name)[-1]
    except GLib.Error as error:
        raise TypeError(error.message) from None


def to_dtype(dtype: Any, what: str = "'dtype'") -> Any:
    """The Gocl.Dtype for any spelling of a type. None leaves the choice to Gocl."""
    if dtype is None:
        return Gocl.Dtype.AUTO
    if isinstance(dtype, int):
        return converters.to_enum(Gocl.Dtype, dtype, what)
    if isinstance(dtype, str) and (dtype in dtypes.CODES or dtypes.find_numpy() is None):
        return _find_dtype(converters.to_text(dtype, what))
    numpy = require_numpy()
    if not isinstance(dtype, (str, type, numpy.dtype)):
        raise converters.refuse(dtype, what, "a dtype")
    return _convert_dtype(numpy.dtype(dtype))


@functools.lru_cache(maxsize=64)
def _convert_dtype(dtype: Any) -> Any:
    if dtype.kind not in "biufc":
        raise TypeError(f"A tensor holds numbers or truth values, not {dtype}")
    return _find_dtype(dtype.name)


@functools.lru_cache(maxsize=None)
def to_numpy_dtype(dtype: Any) -> Any:
    """The NumPy dtype for a Gocl.Dtype, or None for AUTO."""
    return None if dtype == Gocl.Dtype.AUTO else require_numpy().dtype(_get_name(dtype))


def pack_term(value: Any, what: str = "An operand") -> Any:
    """A tensor or a number for a GValue. Only NumPy's real numbers state a type."""
    kind = type(value)
    if kind is float or kind is bool or (kind is int and -2**31 <= value < 2**31):
        return value
    if dtypes.is_numpy(value) and value.ndim == 0 and value.dtype.kind in "biufc":
        if value.dtype.kind in "iuf":
            return _new_typed(dtypes.to_scalar_name(value.dtype), pack_term(value.item()))
        return pack_term(value.item())
    if isinstance(value, int):
        if -2**31 <= value < 2**31:
            return int(value)
        if -2**63 <= value < 2**64:
            return (GLib.Variant.new_int64 if value < 0 else GLib.Variant.new_uint64)(value)
        return float(value)
    if value is None or isinstance(value, (GObject.Object, GObject.GBoxed, GLib.Variant)):
        return value
    if isinstance(value, numbers.Real):
        return float(value)
    if isinstance(value, numbers.Complex):
        return GLib.Variant.new_tuple(GLib.Variant.new_double(value.real),
                                      GLib.Variant.new_double(value.imag))
    raise converters.refuse(value, what, "a tensor or a number")


def pack_terms(values: Any, what: str) -> list[Any]:
    items = [] if values is None else converters.to_list(values, what)
    if any(item is None for item in items):
        raise converters.refuse(None, f"Each item of {what}", "a tensor or a number")
    return [pack_term(item, f"Each item of {what}") for item in items]


def to_lengths(value: Any) -> Any:
    """A list for a shape or for axes, of which a single one may stand alone."""
    if value is None or type(value) is int:
        return value if value is None else [value]
    return [value] if isinstance(value, numbers.Number) or getattr(value, "ndim", 1) == 0 else value
