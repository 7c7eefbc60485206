# SPDX-License-Identifier: LGPL-2.1-or-later

"""Buffer objects to GLib.Bytes and back, with no copy."""

from __future__ import annotations

import collections
import ctypes
import functools
import re
import struct
import sys
import threading
from typing import Any

from gi.repository import GLib

from . import native

# OpenCL's scalar types, with their codes in the struct module.
_CODES = {"char": "b", "uchar": "B", "short": "h", "ushort": "H", "int": "i", "uint": "I",
          "long": "q", "ulong": "Q", "half": "e", "float": "f", "double": "d"}
_TYPES = {code: name for name, code in _CODES.items()}
_FOREIGN_ORDER = frozenset(">!" if sys.byteorder == "little" else "<")

# How many loans that are still in use one collection looks at, so that its cost is bounded.
_MAX_LOOKS = 8


class _Loan:
    """Keeps memory that C may still read."""

    def __init__(self, view: memoryview) -> None:
        self.in_use = ctypes.c_void_p(1)
        self._view: memoryview | None = view

    def try_to_end(self) -> bool:
        if self.in_use.value is None:
            self._view = None
        return self._view is None


# These outlive the interpreter, as Gocl's threads do.
_loans: collections.deque[_Loan] = collections.deque()
native.keep_for_ever(_loans)
_threads = threading.local()


@functools.lru_cache(maxsize=None)
def _find_numpy() -> Any:
    try:
        import numpy
    except ImportError:
        return None
    return numpy


def view_object(data: Any) -> memoryview:
    """The memory of a buffer object, if a device can make sense of it."""
    if isinstance(data, GLib.Bytes):
        return native.view_bytes(data)
    try:
        view = memoryview(data)
    except TypeError:
        raise TypeError("The data must be a NumPy array, an array.array, bytes or another buffer "
                        f"object, not {type(data).__name__}") from None
    codes = re.sub(":[^:]*:", "", view.format)  # without the names of fields
    if "O" in codes:
        raise TypeError("The data holds Python objects: give the array a numeric dtype")
    if not _FOREIGN_ORDER.isdisjoint(codes) and view.itemsize > 1:
        raise ValueError(f"The data is not {sys.byteorder}-endian: convert it with "
                         "data.astype(data.dtype.newbyteorder('='))")
    return view


def get_element_type(view: memoryview) -> str | None:
    """The OpenCL name of the numbers in view, or None for records. A complex number is two."""
    code = view.format.lstrip("@=<>!Z")
    if code in ("l", "L", "n", "N"):
        return ("u" if code.isupper() else "") + ("int" if view.itemsize == 4 else "long")
    return "uchar" if code in ("?", "c") else _TYPES.get(code)


def get_numbers(view: memoryview, element_type: str) -> list[Any]:
    return [number for number, in struct.iter_unpack(_CODES[element_type], view.tobytes())]


def collect_loans() -> None:
    """Lets go of the objects that C has finished with."""
    # After a blocking call, that call's own is this thread's latest.
    if hasattr(_threads, "latest"):
        _threads.latest.try_to_end()
    looks = min(_MAX_LOOKS, len(_loans))
    while looks > 0:
        try:
            loan = _loans.popleft()
        except IndexError:
            return
        if not loan.try_to_end():
            _loans.append(loan)
            looks -= 1


def lend_view(view: memoryview) -> GLib.Bytes:
    """A GLib.Bytes over a contiguous view, which is kept until C has dropped that."""
    collect_loans()
    loan = _Loan(view)
    result = native.new_bytes(view, loan.in_use)
    _loans.append(loan)
    _threads.latest = loan
    return result


def lend(data: Any) -> GLib.Bytes:
    """A GLib.Bytes over the memory of data. Only what is not C-contiguous is copied."""
    if isinstance(data, GLib.Bytes):
        return data
    view = view_object(data)
    return lend_view(view if view.c_contiguous else memoryview(view.tobytes()))


def snapshot(data: Any) -> GLib.Bytes:
    """Like lend(), but what can change is copied."""
    return lend(data if isinstance(data, (bytes, GLib.Bytes)) else view_object(data).tobytes())


def view_writable(data: Any) -> memoryview:
    """Like view_object(), for memory that Gocl writes."""
    view = view_object(data)
    if view.readonly or not view.c_contiguous:
        raise ValueError("Gocl writes to this memory, so it must be writable and C-contiguous")
    return view


def lend_writable(data: Any) -> GLib.Bytes:
    return data if isinstance(data, GLib.Bytes) else lend_view(view_writable(data))


def _get_dtype(dtype: Any) -> Any:
    """A NumPy dtype or, without NumPy, a struct code. Here "float" is OpenCL's, of 32 bits."""
    numpy = _find_numpy()
    code = _CODES.get(dtype) if isinstance(dtype, str) else None
    if numpy is None:
        if code is None:
            raise ValueError(f"{dtype!r} is not a scalar type of OpenCL, such as 'float'")
        return code
    try:
        found = numpy.dtype(code or dtype)
    except TypeError:
        raise TypeError(f"{dtype!r} is no NumPy dtype, and no scalar type of OpenCL such as "
                        "'float'") from None
    if found.hasobject or found.itemsize == 0 or found != found.newbyteorder("="):
        raise TypeError(f"A device cannot hold elements of type {found}")
    return found


def get_item_size(dtype: Any) -> int:
    found = _get_dtype(dtype)
    return struct.calcsize(found) if isinstance(found, str) else int(found.itemsize)


def get_type_name(dtype: Any) -> str | None:
    """The OpenCL name of the numbers in an element of dtype, or None for a record."""
    found = _get_dtype(dtype)
    if isinstance(found, str):
        return _TYPES[found]
    return get_element_type(memoryview(_find_numpy().empty(0, found)))


def to_array(data: GLib.Bytes, dtype: Any, shape: tuple[int, ...] | None = None,
             writable: bool = True) -> Any:
    """A NumPy array over the memory of data or, without NumPy, a memoryview."""
    view = native.view_bytes(data)
    if view.nbytes % get_item_size(dtype) != 0:
        raise ValueError(f"{view.nbytes} bytes are not a whole number of elements of type {dtype}")
    if not writable:
        view = view.toreadonly()
    numpy = _find_numpy()
    if numpy is None:
        return view.cast(_get_dtype(dtype), shape) if shape else view.cast(_get_dtype(dtype))
    array = numpy.frombuffer(view, _get_dtype(dtype))
    return array.reshape(shape) if shape else array
