# SPDX-License-Identifier: LGPL-2.1-or-later

"""Python's values as those that PyGObject can put in a GValue. Gocl converts and checks them."""

from __future__ import annotations

import functools
import math
import numbers
import re
from typing import Any, Callable

from gi.module import get_introspection_module
from gi.repository import GLib, GObject

from . import data

_Gocl = get_introspection_module("Gocl")

_NULL = _Gocl.Value.new_null()
_WIDTHS = (1, 2, 3, 4, 8, 16)
_NUMBER_TYPE = re.compile(r"(u?(char|short|int|long)|half|float|double)\d*")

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


def _pack_memory(view: memoryview, keeps_type: bool) -> Any:
    element_type = data.get_element_type(view)
    if element_type is None or view.nbytes // view.itemsize not in _WIDTHS:
        return data.snapshot(view)

    items = data.get_numbers(view, element_type)
    if element_type in _VARIANT_TYPES:
        code = _VARIANT_TYPES[element_type]
        return GLib.Variant("a" + code, items) if len(items) > 1 else GLib.Variant(code, items[0])
    if len(items) == 1 and element_type in _VALUE_TYPES:
        return GObject.Value(_VALUE_TYPES[element_type], items[0])
    bare = _pack_vector(items) if len(items) > 1 else items[0]
    if not keeps_type:
        return bare
    if len(items) not in _WIDTHS:
        return data.snapshot(view)
    return _Gocl.Value.new(element_type + (str(len(items)) if len(items) > 1 else ""), bare)


def pack(value: Any, keeps_type: bool = False) -> Any:
    """Makes value safe for a GValue parameter.

    Only a Gocl.Value can state some types, such as float2, and C converts that to no other.
    """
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
        return data.snapshot(value)
    if isinstance(value, (str, GObject.GBoxed, GLib.Variant)):
        return value
    try:
        memoryview(value)
    except TypeError:
        if isinstance(value, numbers.Real):
            return float(value)
        raise TypeError(f"A {kind.__name__} cannot be passed to a device") from None
    return _pack_memory(data.view_object(value), keeps_type)


def pack_argument(kernel: Any, index: int, value: Any) -> Any:
    """Like pack(). The value's own type counts where C does not know the declared one."""
    if type(value) in (int, float) or isinstance(value, GObject.Object):
        return pack(value)
    return pack(value, not _NUMBER_TYPE.fullmatch(kernel.get_argument_type(index) or ""))


def to_identity(number: Any, element_type: str | None) -> Any:
    """A number as OpenCL C, whose compiler would silently make it fit. Text stays as it is."""
    if not isinstance(number, numbers.Real):
        return number
    try:
        # An array from a bare constructor has no type, which its method reports.
        _Gocl.Value.new(element_type or "double", number)
    except GLib.Error as error:
        raise GLib.Error(f"The identity does not fit: {error.message}", error.domain,
                         error.code) from None
    if element_type in ("half", "float", "double", None):
        return repr(float(number)).replace("inf", "INFINITY").replace("nan", "NAN")
    return str(int(number))


def pack_all(values: Any) -> list[Any]:
    return [] if values is None else [pack(value) for value in values]


def pack_operands(values: Any) -> list[Any]:
    """For an array's expression, in which another array stays one. Few devices can take a half."""
    return [value if isinstance(value, _Gocl.Array)
            else pack(value, keeps_type=not isinstance(value, numbers.Real))
            for value in values or ()]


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
