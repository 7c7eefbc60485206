# SPDX-License-Identifier: LGPL-2.1-or-later

"""Buffers and host memory, with NumPy's arrays and other buffer objects."""

from __future__ import annotations

import numbers
from collections.abc import Sequence
from typing import Any, Callable

from gi.repository import GLib

from . import converters, data, dtypes, layouts, operations
from .data import to_array
from .introspected import Gocl, override
from .operations import Operation
from .sizes import check_count


def view(data: GLib.Bytes, dtype: Any = "uchar", shape: Sequence[int] | None = None, *,
         writable: bool = False) -> Any:
    """A NumPy array, or a memoryview without NumPy, over a GLib.Bytes."""
    if not isinstance(data, GLib.Bytes):
        raise TypeError(f"Only a GLib.Bytes has a view, not {type(data).__name__}")
    if shape is not None:
        given: Any = shape
        shape = converters.to_integers(given if hasattr(given, "__len__") else [given], "'shape'")
    return to_array(data, dtype, tuple(shape) if shape else None,
                    writable is not None and converters.to_boolean(writable, "'writable'"))


def to_numpy(self: Any, dtype: Any = None, copy: bool | None = None) -> Any:
    """The __array__ method of whatever has download_sync(). So numpy.asarray() blocks."""
    if copy is False:
        raise ValueError("The data is on a device, so NumPy can only have a copy")
    elements = self.download_sync()
    return elements if dtype is None else elements.astype(dtype, copy=False)


def read_into(owner: Any, into: Any, describe: Callable[[Any], tuple[Any, ...]]) -> Operation:
    """Fills a buffer object by owner.read_into(). describe(host memory) gives the arguments."""
    content, context = data.view_writable(into), owner.get_context()
    host = Gocl.HostMemory.new_over_bytes(Gocl.Context() if context is None else context,
                                          data.lend_view(content))

    def release(_result: bool) -> Any:
        # Gocl's threads may drop the host memory a little later, but nothing can use it again.
        content.release()
        return into

    return Operation(owner, "read_into", *describe(host), then=release)


def get_unit(memory: Any) -> int:
    """The size of what the offsets and lengths of a buffer or an array count."""
    return dtypes.get_item_size(memory.get_element_type() or "uchar")


def to_extent(offset: Any, length: Any, unit: int) -> tuple[int, int]:
    """An offset and a size in bytes. The size -1 stands for the rest."""
    return (check_count(offset, "offset") * unit,
            -1 if length is None else check_count(length, "length") * unit)


def is_number(value: Any) -> bool:
    return isinstance(value, numbers.Real) or (dtypes.is_numpy(value) and value.dtype == bool)


def to_pattern(target: Any, value: Any, dtype: Any) -> Any:
    """The bytes of a value as an element of dtype, by default of the target's own type."""
    if isinstance(value, (bytes, bytearray, GLib.Bytes)):
        return value
    if dtype is not None:
        element = layouts.describe_dtype(dtype)
    elif isinstance(target, Gocl.Array):
        element = layouts.describe_number(target.get_element_type() or "uchar")
    elif isinstance(target, Gocl.Buffer):
        element = target.dup_data_type() or layouts.describe_number("uchar")
    else:
        raise TypeError(f"Filling a slot with a {type(value).__name__} needs dtype=")
    if isinstance(value, numbers.Complex) and not is_number(value):
        value = value.real, value.imag
    elif is_number(value) and dtype is None:
        if value == 0 and element.get_kind() != Gocl.DataKind.NUMBER:
            return b"\0"
        if element.get_kind() == Gocl.DataKind.NUMBER and element.get_length() > 1:
            is_complex = layouts.get_dtype(target).kind == "c"
            value = (value, 0) if is_complex else [value] * element.get_length()
    return element.pack(value)


def _check_same_type(held: str | None, given: str | None, noun: str) -> None:
    """As for a kernel's pointer, bytes fit anything."""
    if held != given and {held, given}.isdisjoint([None, "uchar"]):
        raise TypeError(f"The buffer holds {held}, but the {noun} holds {given}")


@override
class Buffer(Gocl.Buffer):
    __array__ = to_numpy

    def __len__(self) -> int:
        return int(self.get_size()) // get_unit(self)

    @property
    def dtype(self) -> Any:
        """The NumPy dtype of the data that the buffer was made for, complex and records too."""
        return layouts.get_dtype(self)

    def _locate(self, elements: Any, offset: int) -> int:
        """Checks that elements fit the buffer's type, and returns the offset in bytes."""
        content = data.view_object(elements)
        held, given = self.get_element_type(), dtypes.get_element_type(content)
        _check_same_type(held, given, "array")
        if given is None or content.ndim > 1:
            declared = self.dup_data_type()
            element = layouts.describe_element(elements, content)
            if declared is not None and element is not None and declared.get_length() > 1:
                declared.check_data(element, layouts.get_row_length(content), content.nbytes)
        unit = get_unit(self) if held and given == "uchar" else content.itemsize
        return check_count(offset, "offset") * unit

    def _upload(self, data: Any, offset: int = 0) -> Operation:
        """Writes the elements of a buffer object, from an element on."""
        return Operation(self, "write", self._locate(data, offset), data, then=lambda _: None)

    upload, upload_sync = operations.make_twins(_upload)

    def _download(self, dtype: Any = None, *, offset: int = 0, length: int | None = None,
                  into: Any = None) -> Operation:
        """Reads elements, by default all and of the buffer's element type, as a NumPy array."""
        if into is not None:
            if dtype is not None or length is not None:
                raise TypeError("All of 'into' is filled, so it goes with no dtype and no length")
            start = self._locate(into, offset)
            return read_into(self, into, lambda host: (start, host))
        if dtype is None:
            dtype = self.get_element_type() or "uchar"
        return Operation(self, "read", *to_extent(offset, length, dtypes.get_item_size(dtype)),
                         then=lambda content: to_array(content, dtype))

    download, download_sync = operations.make_twins(_download)

    def _fill(self, value: Any, *, offset: int = 0, length: int | None = None,
              dtype: Any = None) -> Operation:
        """Sets elements, by default all, to a value."""
        unit = get_unit(self) if dtype is None else dtypes.get_item_size(dtype)
        return Operation(super(), "fill", *to_extent(offset, length, unit),
                         to_pattern(self, value, dtype), then=lambda _: None, is_optional=True)

    fill, fill_sync = operations.make_overloads(
        Gocl.Buffer, "fill", _fill,
        lambda arguments, named: len(arguments) < 2 and "pattern" not in named)

    def _copy_to(self, target: Any, *, offset: int = 0, target_offset: int = 0,
                 length: int | None = None) -> Operation:
        """Copies elements, by default all, to a buffer or an array."""
        if isinstance(target, Gocl.Array):
            target = target.get_buffer()
        if not isinstance(target, Gocl.Buffer):
            raise converters.refuse(target, "The target", "a Gocl.Buffer or a Gocl.Array")
        _check_same_type(self.get_element_type(), target.get_element_type(), "target")
        start, size = to_extent(offset, length, get_unit(self))
        return Operation(super(), "copy_to", start, target,
                         check_count(target_offset, "target offset") * get_unit(target), size,
                         then=lambda _: None, is_optional=True)

    copy_to, copy_to_sync = operations.make_overloads(
        Gocl.Buffer, "copy_to", _copy_to,
        lambda arguments, named: len(arguments) < 2 and "size" not in named)


@override
class HostMemory(Gocl.HostMemory):
    def view(self, dtype: Any = "uchar", shape: Sequence[int] | None = None) -> Any:
        """A writable NumPy array over the memory."""
        return view(self.get_bytes(), dtype, shape, writable=True)
