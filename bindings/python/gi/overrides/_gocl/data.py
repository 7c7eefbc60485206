# SPDX-License-Identifier: LGPL-2.1-or-later

"""Buffer objects to GLib.Bytes and back, with no copy."""

from __future__ import annotations

import collections
import ctypes
import functools
import re
import sys
import threading
from typing import Any

from gi.repository import GLib

from . import dtypes, native

_FOREIGN_ORDER = frozenset(">!" if sys.byteorder == "little" else "<")

# The most loans in use that one collection examines, which bounds its cost.
_MAX_EXAMINED_LOANS = 8


class _Loan:
    """Keeps alive the memory of a Python object while C may use it."""

    def __init__(self, view: memoryview) -> None:
        # C sets this to null when it frees the GBytes.
        self.in_use = ctypes.c_void_p(1)
        self._view: memoryview | None = view

    def try_to_end(self) -> bool:
        if self.in_use.value is None:
            self._view = None
        return self._view is None


# The extra reference makes the loans outlive the interpreter, as Gocl's threads do.
_loans: collections.deque[_Loan] = collections.deque()
native.add_reference(_loans)
_threads = threading.local()


def _refuse_foreign_order() -> None:
    raise ValueError(f"The data is not {sys.byteorder}-endian: convert it with "
                     "data.astype(data.dtype.newbyteorder('='))")


@functools.lru_cache(maxsize=256)
def _check_format(struct_format: str, item_size: int) -> None:
    codes = re.sub(":[^:]*:", "", struct_format)  # without the names of fields
    if "O" in codes:
        raise TypeError("The data holds Python objects: give the array a numeric dtype")
    if "g" in codes:
        raise TypeError("No device has a long double: convert the data to float64")
    if not _FOREIGN_ORDER.isdisjoint(codes) and item_size > 1:
        _refuse_foreign_order()


@functools.lru_cache(maxsize=256)
def _check_dtype(dtype: Any) -> None:
    for _offset, leaf in dtypes.list_leaves(dtype):
        if leaf.kind in "mM":
            raise TypeError(f"No device has the type {leaf}: convert the data with astype('int64')")
        _check_format("O" if leaf.hasobject else leaf.char.replace("G", "g"), leaf.itemsize)
        if not leaf.isnative:
            _refuse_foreign_order()


def _check_numpy(data: Any) -> Any:
    """Returns data, or a view of it that the buffer protocol can express."""
    _check_dtype(data.dtype)
    if hasattr(data, "_mask") and sys.modules["numpy"].ma.is_masked(data):
        raise ValueError("The array has masked elements, and a device would see the values under "
                         "the mask: pass data.filled(value)")
    # The protocol has no format for fields that overlap or are out of order.
    return data if data.dtype.names is None else data[...].view(f"V{data.dtype.itemsize}")


def view_object(data: Any) -> memoryview:
    """The memory of a buffer object. Data that a device would misread is refused."""
    if dtypes.is_numpy(data):
        return memoryview(_check_numpy(data))
    if isinstance(data, GLib.Bytes):
        return native.view_bytes(data)
    try:
        view = memoryview(data)
    except TypeError:
        raise TypeError("The data must be a NumPy array, an array.array, bytes or another buffer "
                        f"object, not {type(data).__name__}") from None
    _check_format(view.format, view.itemsize)
    return view


def view_writable(data: Any) -> memoryview:
    """Like view_object(), for memory that Gocl writes."""
    view = view_object(data)
    if view.readonly or not view.c_contiguous:
        raise ValueError("Gocl writes to this memory, so it must be writable and C-contiguous")
    return view


def collect_loans() -> None:
    """Releases the objects that C no longer uses."""
    if not _loans:
        return
    # The loan of a blocking call that has just returned is the latest of this thread.
    if hasattr(_threads, "latest"):
        _threads.latest.try_to_end()
    budget = min(_MAX_EXAMINED_LOANS, len(_loans))
    while budget > 0:
        try:
            loan = _loans.popleft()
        except IndexError:
            return
        if not loan.try_to_end():
            _loans.append(loan)
            budget -= 1


def lend_view(view: memoryview) -> GLib.Bytes:
    """A GLib.Bytes over a contiguous view. The view is kept until C has freed the GBytes."""
    collect_loans()
    loan = _Loan(view)
    result = native.new_bytes(view, loan.in_use)
    _loans.append(loan)
    _threads.latest = loan
    return result


def lend(data: Any) -> GLib.Bytes:
    """A GLib.Bytes over the memory of data. Only data that is not C-contiguous is copied."""
    if isinstance(data, GLib.Bytes):
        return data
    view = view_object(data)
    if not view.c_contiguous:
        # NumPy copies strided elements many times faster than a memoryview does.
        view = view_object(data.copy()) if dtypes.is_numpy(data) else memoryview(view.tobytes())
    return lend_view(view)


def lend_writable(data: Any) -> GLib.Bytes:
    return data if isinstance(data, GLib.Bytes) else lend_view(view_writable(data))


def snapshot(data: Any) -> GLib.Bytes:
    """Like lend(), but mutable data is copied."""
    return lend(data if isinstance(data, (bytes, GLib.Bytes)) else view_object(data).tobytes())


def to_array(data: GLib.Bytes, dtype: Any, shape: tuple[int, ...] | None = None,
             writable: bool = True) -> Any:
    """A NumPy array over the memory of data or, without NumPy, a memoryview."""
    view = native.view_bytes(data)
    if view.nbytes % dtypes.get_item_size(dtype) != 0:
        raise ValueError(f"{view.nbytes} bytes are not a whole number of elements of type {dtype}")
    if not writable:
        view = view.toreadonly()
    numpy, found = dtypes.find_numpy(), dtypes.to_dtype(dtype)
    if numpy is None:
        return view.cast(found) if shape is None else view.cast(found, shape)
    array = numpy.frombuffer(view, found)
    return array if shape is None else array.reshape(shape)
