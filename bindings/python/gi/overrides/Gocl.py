# SPDX-License-Identifier: LGPL-2.1-or-later

"""What PyGObject adds to Gocl: NumPy arrays, kernels as callables, and asyncio.

Only a kernel, which Gocl's threads never hold, keeps an attribute. That gives an object a toggle
reference, for which those threads would need the GIL.
"""

from __future__ import annotations

import functools
import threading
import time
from collections.abc import Generator, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from gi.module import get_introspection_module
from gi.overrides import override
from gi.repository import Gio, GLib

from ._gocl import data as _data
from ._gocl import futures, methods, native
from ._gocl import pixels as _pixels
from ._gocl.futures import Operation
from ._gocl.sizes import check_count, to_range
from ._gocl.values import pack_argument, pack_bare, to_identity

if TYPE_CHECKING:
    from gi.repository import Gocl as _Gocl
else:
    _Gocl = get_introspection_module("Gocl")
methods.adapt(_Gocl)

__all__ = ["Array", "Buffer", "Context", "DevicePool", "Event", "HostMemory", "Image", "Kernel",
           "Program", "UserEvent", "local", "typed", "view"]

_set_arguments = _Gocl.Kernel.set_arguments.__wrapped__
_launch = _Gocl.Queue.launch.__wrapped__
_get_status = _Gocl.Event.get_status
_PENDING = _Gocl.EventStatus.PENDING

# In seconds: as long as Gocl's own threads poll.
_POLL_TIME = 90e-6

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
    if not isinstance(data, GLib.Bytes):
        raise TypeError(f"Only a GLib.Bytes has a view, not {type(data).__name__}")
    return _data.to_array(data, dtype, tuple(shape) if shape else None, writable)


@override
class Context(_Gocl.Context):
    @staticmethod
    def _open(device_type: Any = _Gocl.DeviceType.DEFAULT) -> Operation:
        """Opens the best devices, or those of a type."""
        return Operation(_Gocl.Context, "new", device_type)

    open, open_sync = map(staticmethod, futures.make_twins(_open))

    def _new_program(self, source: str | Sequence[str]) -> Program:
        if not isinstance(source, (str, list, tuple)):
            raise TypeError(f"The source must be text, not {type(source).__name__}. "
                            "For a file, use load() or load_sync()")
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

    def load_sync(self, file: Any, options: str | None = None) -> Program:
        """Builds a program from a path or a Gio.File."""
        program: Program = _Gocl.Program.new_from_file_sync(
            self, file.get_uri() if isinstance(file, Gio.File) else file)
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
        size = check_count(length, "length") * _data.get_item_size(dtype)
        buffer: Buffer = _Gocl.Buffer.new(self, flags, size)
        buffer.set_element_type(_data.get_type_name(dtype))
        return buffer


def _to_numpy(self: Any, dtype: Any = None, copy: bool | None = None) -> Any:
    """For numpy.asarray(), which therefore blocks."""
    elements = self.download_sync()
    return elements if dtype is None else elements.astype(dtype, copy=False)


@override
class Buffer(_Gocl.Buffer):
    __array__ = _to_numpy

    def __len__(self) -> int:
        return int(self.get_size()) // _data.get_item_size(self.get_element_type() or "uchar")

    def _locate(self, data: Any, offset: int) -> int:
        """Where data goes, in bytes. As for a kernel's pointer, bytes fit anything."""
        content = _data.view_object(data)
        held, given = self.get_element_type(), _data.get_element_type(content)
        if held != given and {held, given}.isdisjoint([None, "uchar"]):
            raise TypeError(f"The buffer holds {held}, but the array holds {given}")
        unit = _data.get_item_size(held) if held and given == "uchar" else content.itemsize
        return check_count(offset, "offset") * unit

    def _upload(self, data: Any, offset: int = 0) -> Operation:
        """Writes the elements of a buffer object, from an element on."""
        return Operation(self, "write", self._locate(data, offset), data, then=lambda _: None)

    upload, upload_sync = futures.make_twins(_upload)

    def _read_into(self, start: int, into: Any) -> Operation:
        content = _data.view_writable(into)
        host = _Gocl.HostMemory.new_over_bytes(self.get_context() or _Gocl.Context(),
                                               _data.lend_view(content))

        def give_back(_result: bool) -> Any:
            # Gocl's threads drop the host memory a little later, but nothing can use it again.
            content.release()
            return into

        return Operation(self, "read_into", start, host, then=give_back)

    def _download(self, dtype: Any = None, *, offset: int = 0, length: int | None = None,
                  into: Any = None) -> Operation:
        """Reads elements, by default all and of the buffer's own type, as a NumPy array."""
        if into is not None:
            if dtype is not None or length is not None:
                raise TypeError("All of 'into' is filled, so it goes with no dtype and no length")
            return self._read_into(self._locate(into, offset), into)
        if dtype is None:
            dtype = self.get_element_type() or "uchar"
        item_size = _data.get_item_size(dtype)
        size = -1 if length is None else check_count(length, "length") * item_size
        return Operation(self, "read", check_count(offset, "offset") * item_size, size,
                         then=lambda content: _data.to_array(content, dtype))

    download, download_sync = futures.make_twins(_download)


@override
class Image(_Gocl.Image):
    __array__ = _to_numpy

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
    __array__ = _to_numpy
    filter = _take_keywords(_Gocl.Array.filter)
    filter_sync = _take_keywords(_Gocl.Array.filter_sync)

    def map(self, expression: str, result_type: Any = None, **named: Any) -> Array:
        """Computes an expression of x, i and the keywords, which are numbers or other arrays."""
        result: Array = self.map_with(expression, result_type, list(named), list(named.values()))
        return result

    def reduce(self, expression: str, identity: Any) -> Any:
        """Combines all elements by an expression of a and b. The identity may be a number."""
        return super().reduce(expression, to_identity(identity, self.get_element_type()))

    def scan(self, expression: str, identity: Any, inclusive: bool) -> Any:
        """Like reduce(), but with a result for each element."""
        return super().scan(expression, to_identity(identity, self.get_element_type()), inclusive)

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


@override
class HostMemory(_Gocl.HostMemory):
    def view(self, dtype: Any = "uchar", shape: Sequence[int] | None = None) -> Any:
        """A writable NumPy array over the memory."""
        return view(self.get_bytes(), dtype, shape, writable=True)


@override
class Event(_Gocl.Event):
    def __await__(self) -> Generator[Any, None, Any]:
        # A future costs more than a short command takes, so poll first, between the loop's turns.
        deadline = time.monotonic() + _POLL_TIME
        yield
        while _get_status(self) == _PENDING:
            if time.monotonic() >= deadline:
                return (yield from Operation(self, "wait").start(None))
            yield
        return self.wait_sync(None)


@override
class UserEvent(_Gocl.UserEvent):
    def complete(self, reason: GLib.Error | None = None) -> bool:
        """Ends the event: with success, or with the reason for its failure."""
        # PyGObject 3.42 refuses None for a GError.
        if reason is None:
            return native.complete_user_event(self)
        return bool(super().complete(reason))


def _refuse_to_wait(_pool: Any, job: Any) -> None:
    """This does nothing to a job that has returned."""
    job.return_error(GLib.Error.new_literal(
        _Gocl.error_quark(), "Its handler did not return it, and run_sync() blocks the asyncio "
        "loop. To defer jobs, await run()", _Gocl.Error.INVALID_ARGUMENT))


@override
class DevicePool(_Gocl.DevicePool):
    def run_sync(self, n_jobs: int, cancellable: Any = None) -> Any:
        """Runs a batch. Under asyncio, a job that is left for later fails it."""
        if futures.get_loop(is_needed=False) is None:
            return super().run_sync(n_jobs, cancellable)
        handler = self.connect_after("job", _refuse_to_wait)
        try:
            return super().run_sync(n_jobs, cancellable)
        finally:
            self.disconnect(handler)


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


_PLAIN = frozenset([int, float, Buffer])


@override
class Kernel(_Gocl.Kernel):
    @functools.cached_property
    def _default_queue(self) -> Any:
        return self.get_program().get_context().get_device_by_index(0).get_default_queue()

    def set_arguments(self, values: Sequence[Any] | None = None) -> Any:
        """Sets all arguments, to the values that a call of the kernel takes."""
        return _set_arguments(self, [pack_argument(self, index, value) for index, value
                                     in enumerate(() if values is None else values)])

    def set_argument_value(self, index: int, value: Any) -> Any:
        """Sets an argument by its position."""
        return super().set_argument_value(index, pack_argument(self, index, value))

    def set_argument_by_name(self, name: str, value: Any) -> Any:
        """Sets an argument by its name."""
        return self.set_argument_value(self.find_argument(name), value)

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

    def _refuse_host_data(self, arguments: tuple[Any, ...]) -> None:
        for index, value in enumerate(arguments):
            is_pointer = (self.get_argument_type(index) or "").endswith("*")
            if is_pointer and hasattr(value, "__getitem__") and getattr(value, "ndim", 1) > 0:
                raise TypeError(
                    f"Kernel '{self.get_name()}', argument {index} "
                    f"({self.dup_argument_declaration(index)}): it takes a buffer, not "
                    f"{type(value).__name__}; see Context.upload_sync()") from None

    def __call__(self, size: Any, /, *arguments: Any, local: Any = None, global_offset: Any = None,
                 queue: Any = None, wait_for: Sequence[Event] | None = None,
                 **named: Any) -> Event:
        """Launches the kernel over size work-items, and returns the event at once."""
        work = to_range(size, local, global_offset)
        if named:
            arguments = self._order(arguments, named)
        with _launch_lock:
            # Bare numbers are several times quicker, and do wherever the declared type is known.
            try:
                _set_arguments(self, arguments if _PLAIN.issuperset(map(type, arguments))
                               else [pack_bare(value) for value in arguments])
            except (OverflowError, GLib.Error):
                self._refuse_host_data(arguments)
                self.set_arguments(arguments)
            event: Event = _launch(queue or self._default_queue, self, work, wait_for)
        return event
