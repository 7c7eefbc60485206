# SPDX-License-Identifier: LGPL-2.1-or-later

"""Python's values as those that PyGObject can put in a GValue. C converts and checks them."""

from __future__ import annotations

import functools
import math
import numbers
import struct
from collections.abc import Mapping
from typing import Any, Callable

from gi.repository import GLib, GObject

from . import converters, data, dtypes, layouts
from .introspected import Gocl

# These are taken before the methods are adapted, so they convert nothing.
_new_data, _new_list, _new_struct = Gocl.Value.new_data, Gocl.Value.new_list, Gocl.Value.new_struct
_NULL = Gocl.Value.new_null()


def _pack_integer(number: int) -> Any:
    if -2**31 <= number < 2**31:
        return number
    if -2**63 <= number < 2**64:
        return GObject.Value(GObject.TYPE_INT64 if number < 0 else GObject.TYPE_UINT64, number)
    # The float must lie outside the range of 64 bits too, so that no integer type accepts it.
    real = float(number)
    return math.nextafter(real, -math.inf) if real == -2.0**63 else real


def _pack_item(item: Any) -> Any:
    if item is None:
        raise TypeError("A vector or a struct holds numbers, not NoneType")
    return pack(item)


def _pack_members(members: Mapping[Any, Any]) -> Any:
    for name in members:
        if not isinstance(name, str):
            raise converters.refuse(name, "The name of a member", "text")
    return _new_struct(converters.to_text(list(members), "The name of a member"),
                       [_pack_item(value) for value in members.values()])


def _pack_memory(value: Any) -> Any:
    view = data.view_object(value)
    element, content = layouts.describe_element(value, view), data.lend(view.tobytes())
    return content if element is None else _new_data(element, content)


def pack(value: Any) -> Any:
    """Makes value safe for a GValue parameter."""
    kind = type(value)
    if kind is float:
        return value
    if isinstance(value, int):
        return _pack_integer(int(value))
    if isinstance(value, GObject.Object):
        buffer = value.get_buffer() if isinstance(value, Gocl.Array) else None
        return value if buffer is None else buffer
    if value is None:
        return _NULL
    if isinstance(value, (list, tuple)):
        return _new_list([_pack_item(item) for item in value])
    if isinstance(value, (bytes, bytearray)):
        return data.snapshot(value)
    if isinstance(value, (str, GObject.GBoxed, GLib.Variant)):
        return value
    if isinstance(value, Mapping):
        return _pack_members(value)
    if not dtypes.is_numpy(value):
        try:
            memoryview(value)
        except TypeError:
            if isinstance(value, numbers.Real):
                return float(value)
            raise TypeError(f"A {kind.__name__} cannot be passed to a device") from None
    return _pack_memory(value)


def pack_all(values: Any, what: str) -> list[Any]:
    return [] if values is None else [pack(value) for value in converters.to_list(values, what)]


def pack_numbers(values: Any, what: str) -> list[Any]:
    """For the elements of a vector, whose own types do not count."""
    return [] if values is None else [pack(pack_bare(value))
                                      for value in converters.to_list(values, what)]


def _pack_operand(value: Any) -> Any:
    """In an array's expression, an array stays one, and NumPy's numbers keep their type."""
    if type(value) in (int, float, bytes, bytearray):
        return pack(value)
    if isinstance(value, Gocl.Array):
        return value
    try:
        view = data.view_object(value)
    except TypeError:
        return pack(value)
    name, count = dtypes.get_element_type(view), view.nbytes // max(view.itemsize, 1)
    if name is None or not 0 < count <= 16:
        return pack(value)
    items = [item for item, in struct.iter_unpack(dtypes.CODES[name], view.tobytes())]
    if len(items) > 1:
        return Gocl.Value.new_vector(f"{name}{len(items)}", items)
    # Few devices can take a half as an argument.
    return items[0] if name == "half" else Gocl.Value.new(name, items[0])


def pack_operands(values: Any, what: str) -> list[Any]:
    return [] if values is None else [_pack_operand(value)
                                      for value in converters.to_list(values, what)]


@functools.lru_cache(maxsize=64)
def _find_bare_packer(kind: type) -> Callable[[Any], Any]:
    # NumPy counts timedelta64 among the integers, though its unit would be lost.
    if kind.__name__ == "timedelta64" or not issubclass(kind, numbers.Real):
        return pack
    if issubclass(kind, numbers.Integral):
        return int
    return float


def pack_bare(value: Any) -> Any:
    """Like pack(), but faster: a number states no type, and a big integer is left to overflow."""
    return _find_bare_packer(value.__class__)(value)
