# SPDX-License-Identifier: LGPL-2.1-or-later

"""What PyGObject adds to Gocl: NumPy arrays, kernels as callables, and asyncio.

Only a kernel, which Gocl's threads never hold, keeps an attribute. That gives an object a toggle
reference, for which those threads would need the GIL.
"""

from __future__ import annotations

import functools
import operator
import os
import threading
from collections.abc import Generator, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from gi.module import get_introspection_module
from gi.overrides import override
from gi.repository import GLib

from ._gocl import data as _data
from ._gocl import futures, methods, native, values
from ._gocl import pixels as _pixels
from ._gocl.futures import Operation

if TYPE_CHECKING:
    from gi.repository import Gocl as _Gocl
else:
    _Gocl = get_introspection_module("Gocl")
methods.adapt(_Gocl)

__all__ = ["Array", "Buffer", "Context", "Event", "HostMemory", "Image", "Kernel", "Program",
           "UserEvent", "local", "typed", "view"]

_set_arguments = _Gocl.Kernel.set_arguments.__wrapped__
_launch = _Gocl.Queue.launch

# Held from setting a kernel's arguments to its launch, as threads may share a kernel.
_launch_lock = threading.RLock()


def typed(type_name: str, numbers: Any) -> Any:
    """A number or a vector of a stated OpenCL type, for an argument declared by a typedef."""
    return _Gocl.Value.new(type_name, numbers)


def local(size: int) -> Any:
    """The value of a local pointer: so many bytes for each work-group."""
    return _Gocl.Value.new_local(size)


def view(data: GLib.Bytes, dtype: Any = "uchar", shape: Sequence[int] | None = None, *,
         writable: bool = False) -> Any:
    """A NumPy array, or a memoryview without NumPy, over a GLib.Bytes."""
    return _data.to_array(data, dtype, tuple(shape) if shape else None, writable)


def _check_count(count: Any, what: str) -> int:
    if operator.index(count) < 0:
        raise ValueError(f"The {what} {count} is negative")
    return operator.index(count)


@override
class Context(_Gocl.Context):
    @staticmethod
    def _open(device_type: Any = _Gocl.DeviceType.DEFAULT) -> Operation:
        """Opens the best devices, or those of a type."""
        return Operation(_Gocl.Context, "new", device_type)

    open, open_sync = map(staticmethod, futures.make_twins(_open))

    def _new_program(self, source: str | Sequence[str]) -> Program:
        program: Program = _Gocl.Program.new(self, [source] if isinstance(source, str) else source)
        return program

    def build(self, source: str | Sequence[str], options: str | None = None, *,
              cancellable: Any = None) -> Any:
        """Builds a program from its source."""
        program = self._new_program(source)
        return Operation(program, "build", options, then=lambda _: program).start(cancellable)

    def build_sync(self, source: str | Sequence[str], options: str | None = None) -> Program:
        """Builds a program from its source."""
        program = self._new_program(source)
        program.build_sync(options)
        return program

    async def load(self, file: Any, options: str | None = None, *, cancellable: Any = None) -> Any:
        """Builds a program from a path or a Gio.File."""
        program = await _Gocl.Program.new_from_file(self, file, cancellable)
        await program.build(options, cancellable)
        return program

    def load_sync(self, path: str | os.PathLike[str], options: str | None = None) -> Program:
        """Builds a program from a file."""
        program: Program = _Gocl.Program.new_from_file_sync(self, os.fspath(path))
        program.build_sync(options)
        return program

    def _upload(self, data: Any, flags: Any = _Gocl.BufferFlags.READ_WRITE) -> Operation:
        """Makes a buffer with the content and the element type of a buffer object."""
        content = _data.view_object(data)
        buffer = _Gocl.Buffer.new(self, flags, content.nbytes)
        buffer.set_element_type(_data.get_element_type(content))
        return Operation(buffer, "write", 0, data, then=lambda _: buffer)

    upload, upload_sync = futures.make_twins(_upload)

    def _array(self, data: Any) -> Operation:
        """Makes a Gocl.Array of the elements of a buffer object, row by row."""
        content = _data.view_object(data)
        element_type = _data.get_element_type(content)
        if element_type is None or "Z" in content.format:
            raise TypeError("A Gocl.Array holds integers or real numbers")
        array = _Gocl.Array.new(self, element_type, content.nbytes // content.itemsize)
        return Operation(array.get_buffer(), "write", 0, data, then=lambda _: array)

    array, array_sync = futures.make_twins(_array)

    def _image(self, pixels: Any, flags: Any = _Gocl.BufferFlags.READ_WRITE, *, order: Any = None,
               type: Any = None) -> Operation:
        """Makes an image of an array like (height, width, channels)."""
        image = _Gocl.Image.new(self, flags, *_pixels.describe(pixels, order, type), None)
        _pixels.check(image, pixels)
        return Operation(image, "write", None, pixels, then=lambda _: image)

    image, image_sync = futures.make_twins(_image)

    def buffer(self, dtype: Any, length: int, flags: Any = _Gocl.BufferFlags.READ_WRITE) -> Buffer:
        """Makes a buffer of so many elements, all zero."""
        size = _check_count(length, "length") * _data.get_item_size(dtype)
        buffer: Buffer = _Gocl.Buffer.new(self, flags, size)
        buffer.set_element_type(_data.get_type_name(dtype))
        return buffer


@override
class Buffer(_Gocl.Buffer):
    def _locate(self, data: Any, offset: int) -> int:
        """Where data goes, in bytes. As for a kernel's pointer, bytes fit anything."""
        content = _data.view_object(data)
        held, given = self.get_element_type(), _data.get_element_type(content)
        if held != given and {held, given}.isdisjoint([None, "uchar"]):
            raise TypeError(f"The buffer holds {held}, but the array holds {given}")
        return _check_count(offset, "offset") * content.itemsize

    def _upload(self, data: Any, offset: int = 0) -> Operation:
        """Writes the elements of a buffer object, from an element on."""
        return Operation(self, "write", self._locate(data, offset), data, then=lambda _: None)

    upload, upload_sync = futures.make_twins(_upload)

    def _download(self, dtype: Any = None, *, offset: int = 0, length: int | None = None,
                  into: Any = None) -> Operation:
        """Reads elements, by default all and of the buffer's own type, as a NumPy array."""
        if into is not None:
            if dtype is not None or length is not None:
                raise TypeError("All of 'into' is filled, so it goes with no dtype and no length")
            host = _Gocl.HostMemory.new_over_bytes(self.get_context() or _Gocl.Context(), into)
            return Operation(self, "read_into", self._locate(into, offset), host,
                             then=lambda _: into)
        if dtype is None:
            dtype = self.get_element_type() or "uchar"
        item_size = _data.get_item_size(dtype)
        size = -1 if length is None else _check_count(length, "length") * item_size
        return Operation(self, "read", _check_count(offset, "offset") * item_size, size,
                         then=lambda content: _data.to_array(content, dtype))

    download, download_sync = futures.make_twins(_download)


@override
class Image(_Gocl.Image):
    def _upload(self, pixels: Any) -> Operation:
        """Replaces all pixels."""
        if not self.is_closed():
            _pixels.check(self, pixels)
        return Operation(self, "write", None, pixels, then=lambda _: None)

    upload, upload_sync = futures.make_twins(_upload)

    def _download(self) -> Operation:
        """Reads all pixels, as an array like (height, width, channels)."""
        return Operation(self, "read", None,
                         then=lambda content: _data.to_array(content, *_pixels.get_layout(self)))

    download, download_sync = futures.make_twins(_download)


def _take_keywords(method: Any) -> Any:
    """Lets keywords stand for the lists of names and values that follow a predicate."""
    @functools.wraps(method)
    def call(self: Any, predicate: str, *rest: Any, **named: Any) -> Any:
        if rest or "names" in named:
            return method(self, predicate, *rest, **named)
        cancellable = named.pop("cancellable", None)
        return method(self, predicate, list(named), list(named.values()), cancellable)
    return call


@override
class Array(_Gocl.Array):
    filter = _take_keywords(_Gocl.Array.filter)
    filter_sync = _take_keywords(_Gocl.Array.filter_sync)

    def map(self, expression: str, result_type: Any = None, **named: Any) -> Array:
        """Computes an expression of x, i and the keywords, which are numbers or other arrays."""
        if result_type is not None and not isinstance(result_type, str):
            result_type = _data.get_type_name(result_type) or str(result_type)
        result: Array = self.map_with(expression, result_type, list(named), list(named.values()))
        return result

    def _download(self) -> Operation:
        """Reads the elements, as a NumPy array."""
        return Operation(self, "read",
                         then=lambda content: _data.to_array(content, self.get_element_type()))

    download, download_sync = futures.make_twins(_download)

    def _item(self) -> Operation:
        """Reads the one element of a sum or of another reduction."""
        if len(self) != 1:
            raise ValueError(f"item() is for an array of length 1, not {len(self)}")
        return Operation(self, "read",
                         then=lambda content: view(content, self.get_element_type()).tolist()[0])

    item, item_sync = futures.make_twins(_item)

    def __len__(self) -> int:
        return int(self.get_length())

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        """For numpy.asarray(), which therefore blocks."""
        elements = self.download_sync()
        return elements if dtype is None else elements.astype(dtype, copy=False)


@override
class HostMemory(_Gocl.HostMemory):
    def view(self, dtype: Any = "uchar", shape: Sequence[int] | None = None) -> Any:
        """A writable NumPy array over the memory."""
        return view(self.get_bytes(), dtype, shape, writable=True)


@override
class Event(_Gocl.Event):
    def __await__(self) -> Generator[Any, None, Any]:
        return (yield from Operation(self, "wait").start(None))


@override
class UserEvent(_Gocl.UserEvent):
    def complete(self, reason: GLib.Error | None = None) -> bool:
        """Ends the event: with success, or with the reason for its failure."""
        # PyGObject 3.42 refuses None for a GError.
        if reason is None:
            return native.complete_user_event(self)
        return bool(super().complete(reason))


class _Kernels(Mapping[str, Any]):
    """A program's kernels, as attributes or items. Each look-up makes a new one."""

    def __init__(self, program: Program) -> None:
        self.__program = program

    def __getattribute__(self, name: str) -> Any:
        # A kernel may well be called "get" or "values".
        if name.startswith("_") or name not in self.__program.dup_kernel_names():
            return super().__getattribute__(name)
        return self.__program.get_kernel(name)

    def __getattr__(self, name: str) -> Any:
        try:
            return self[name]
        except KeyError as error:
            raise AttributeError(*error.args) from None

    def __getitem__(self, name: str) -> Any:
        try:
            return self.__program.get_kernel(name)
        except GLib.Error as error:
            raise KeyError(error.message) from None

    def __iter__(self) -> Iterator[str]:
        return iter(self.__program.dup_kernel_names())

    def __len__(self) -> int:
        return len(self.__program.dup_kernel_names())

    def __dir__(self) -> list[str]:
        return list(self)


@override
class Program(_Gocl.Program):
    @property
    def kernels(self) -> _Kernels:
        return _Kernels(self)


def _to_sizes(sizes: Any, what: str) -> list[int]:
    return [_check_count(size, what) for size in (sizes if hasattr(sizes, "__len__") else [sizes])]


def _make_range(size: Any, local_size: Any, offset: Any) -> Any:
    result = size.copy() if isinstance(size, _Gocl.Range) else _Gocl.Range.new(
        _to_sizes(size, "global size"))
    if local_size is not None:
        result.set_local(_to_sizes(local_size, "local size"))
    if offset is not None:
        result.set_offset(_to_sizes(offset, "offset"))
    return result


_KEYS = frozenset([int, tuple, type(None)])
_PLAIN = frozenset([int, float, Buffer])
_get_range = functools.lru_cache(maxsize=256, typed=True)(_make_range)


@override
class Kernel(_Gocl.Kernel):
    @functools.cached_property
    def _default_queue(self) -> Any:
        return self.get_program().get_context().get_device_by_index(0).get_default_queue()

    def _order(self, arguments: tuple[Any, ...], named: dict[str, Any]) -> tuple[Any, ...]:
        by_index = dict(enumerate(arguments))
        for name, value in named.items():
            index = self.find_argument(name)
            if index in by_index:
                raise TypeError(f"Kernel '{self.get_name()}' got argument '{name}' twice")
            by_index[index] = value
        indices = range(self.get_num_arguments())
        missing = [self.get_argument_name(index) for index in indices if index not in by_index]
        if missing:
            raise TypeError(f"Kernel '{self.get_name()}' lacks a value for {', '.join(missing)}")
        return tuple(by_index[index] for index in indices)

    def __call__(self, size: Any, /, *arguments: Any, local: Any = None, global_offset: Any = None,
                 queue: Any = None, wait_for: Sequence[Event] | None = None,
                 **named: Any) -> Event:
        """Launches the kernel over size work-items, and returns the event at once."""
        if type(size) in _KEYS and type(local) in _KEYS and global_offset is None:
            work = _get_range(size, local, None)
        else:
            work = _make_range(size, local, global_offset)
        if named:
            arguments = self._order(arguments, named)
        with _launch_lock:
            # Bare numbers are several times quicker, and do wherever the declared type is known.
            try:
                _set_arguments(self, arguments if _PLAIN.issuperset(map(type, arguments))
                               else [values.pack_bare(value) for value in arguments])
            except (OverflowError, GLib.Error):
                self.set_arguments(arguments)
            event: Event = _launch(queue or self._default_queue, self, work, wait_for)
        return event
