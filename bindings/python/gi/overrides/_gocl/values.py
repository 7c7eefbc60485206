# SPDX-License-Identifier: LGPL-2.1-or-later

"""Python's values as those that PyGObject can put in a GValue. Gocl converts and checks them."""

from __future__ import annotations

import functools
import math
import numbers
from typing import Any, Callable

from gi.module import get_introspection_module
from gi.repository import GLib, GObject

from . import data

_Gocl = get_introspection_module("Gocl")

_NULL = _Gocl.Value.new_null()
_WIDTHS = (1, 2, 3, 4, 8, 16)

# What states the type of a number, and still lets a known declaration convert it.
_VARIANT_TYPES = {"uchar": "y", "short": "n", "ushort": "q", "int": "i", "uint": "u", "long": "x",
                  "ulong": "t", "double": "d"}
_VALUE_TYPES = {"char": GObject.TYPE_CHAR, "float": GObject.TYPE_FLOAT}


def _to_real(number: int) -> float:
    """An integer that needs more than 64 bits, as a float that does too."""
    real = float(number)
    return math.nextafter(real, -math.inf) if real == -2.0**63 else real


def _pack_integer(number: int) -> Any:
    if -2**31 <= number < 2**31:
        return number
    if -2**63 <= number < 2**64:
        return GObject.Value(GObject.TYPE_INT64 if number < 0 else GObject.TYPE_UINT64, number)
    return _to_real(number)


def _pack_item(item: Any) -> GLib.Variant:
    if isinstance(item, numbers.Integral):
        if -2**63 <= int(item) < 2**64:
            return GLib.Variant("x" if item < 0 else "t", int(item))
        return GLib.Variant.new_double(_to_real(int(item)))
    if isinstance(item, numbers.Real):
        return GLib.Variant.new_double(float(item))
    raise TypeError(f"A vector holds numbers, not {type(item).__name__}")


def _pack_vector(items: Any) -> GLib.Variant:
    """A tuple, since an array would state a type that Python's numbers do not have."""
    return GLib.Variant.new_tuple(*map(_pack_item, items))


def _pack_memory(view: memoryview) -> Any:
    element_type = data.get_element_type(view)
    if element_type is None or view.nbytes // view.itemsize not in _WIDTHS:
        return data.lend(view)

    items = data.get_numbers(view, element_type)
    if element_type in _VARIANT_TYPES:
        code = _VARIANT_TYPES[element_type]
        return GLib.Variant("a" + code, items) if len(items) > 1 else GLib.Variant(code, items[0])
    if len(items) > 1:
        return _pack_vector(items)
    if element_type in _VALUE_TYPES:
        return GObject.Value(_VALUE_TYPES[element_type], items[0])
    return items[0]


def pack(value: Any) -> Any:
    """Makes value safe for a GValue parameter."""
    kind = type(value)
    if isinstance(value, _Gocl.Array):
        buffer = value.get_buffer()
        return value if buffer is None else buffer
    if kind is float or isinstance(value, GObject.Object):
        return value
    if isinstance(value, int):
        return _pack_integer(int(value))
    if value is None:
        return _NULL
    if isinstance(value, (list, tuple)):
        return _pack_vector(value)
    if isinstance(value, (bytes, bytearray)):
        return data.lend(value)
    if isinstance(value, (str, GObject.GBoxed, GLib.Variant)):
        return value
    try:
        memoryview(value)
    except TypeError:
        if isinstance(value, numbers.Real):
            return float(value)
        raise TypeError(f"A {kind.__name__} cannot be passed to a device") from None
    return _pack_memory(data.view_object(value))


def to_literal(number: Any) -> Any:
    """A number as OpenCL C. Text stays as it is."""
    if isinstance(number, numbers.Integral):
        return str(int(number))
    if isinstance(number, numbers.Real):
        return repr(float(number)).replace("inf", "INFINITY").replace("nan", "NAN")
    return number


def pack_all(values: Any) -> list[Any]:
    return [] if values is None else [pack(value) for value in values]


def pack_operands(values: Any) -> list[Any]:
    """For an array's expression, in which another array stays one."""
    return [value if isinstance(value, _Gocl.Array) else pack(value) for value in values or ()]


@functools.lru_cache(maxsize=64)
def _find_bare_packer(kind: type) -> Callable[[Any], Any]:
    if issubclass(kind, numbers.Integral):
        return int
    if issubclass(kind, numbers.Real):
        return float
    return pack


def pack_bare(value: Any) -> Any:
    """Like pack(), but a number states no type, and a big integer is left to overflow."""
    return _find_bare_packer(value.__class__)(value)
