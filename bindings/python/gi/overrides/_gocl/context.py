# SPDX-License-Identifier: LGPL-2.1-or-later

"""Gocl.Context, which makes the other objects."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from gi.repository import Gio

from . import converters, dtypes, layouts, operations, picture_sources, tensor_data
from .array import mark_booleans
from .data import view_object
from .introspected import Gocl, override
from .operations import Operation
from .pixels import check, describe
from .sizes import check_count

_READ_WRITE = Gocl.BufferFlags.READ_WRITE


def _build_program(program: Any, options: str | None) -> Operation:
    # Unlike build_sync(), this function's blocking form takes a cancellable.
    return Operation(program, "build_for_devices", None, options, then=lambda _: program)


def _open(device_type: Any = Gocl.DeviceType.DEFAULT, *, checked: Any = None) -> Operation:
    """Opens the best devices, or those of a type. checked=True catches writes past a buffer."""
    if checked is not None:
        checked = converters.to_boolean(checked, "'checked'")

    def configure(context: Any) -> Any:
        if checked is not None:
            context.set_checked(checked)
        return context

    return Operation(Gocl.Context, "new", device_type, then=configure)


@override
class Context(Gocl.Context):
    open, open_sync = map(staticmethod, operations.make_twins(_open))

    def _build(self, source: str | Sequence[str], options: str | None = None) -> Operation:
        """Builds a program from its source."""
        if not isinstance(source, (str, list, tuple)):
            raise TypeError(f"The source must be text, not {type(source).__name__}. "
                            "For a file, use load() or load_sync()")
        return _build_program(Gocl.Program.new(self, source), options)

    build, build_sync = operations.make_twins(_build)

    def load(self, file: Any, options: str | None = None, *, cancellable: Any = None,
             callback: Any = None, priority: Any = None) -> Any:
        """Builds a program from a path or a Gio.File."""
        if options is not None and not isinstance(converters.to_text(options, "'options'"), str):
            raise converters.refuse(options, "'options'", "text")
        read = Operation(Gocl.Program, "new_from_file", self, file)

        def start(operation: Operation, notify: Any = None) -> Any:
            return operations.with_priority(priority, operation.start, cancellable, notify)

        async def load() -> Any:
            return await start(_build_program(await start(read), options))

        if callback is None:
            return load()
        operations.check_callback(callback)
        return start(read, lambda program, error: callback(None, error) if error is not None
                     else start(_build_program(program, options), callback))

    def load_sync(self, file: Any, options: str | None = None, *, cancellable: Any = None,
                  priority: Any = None) -> Any:
        """Builds a program from a path or a Gio.File."""
        program = Gocl.Program.new_from_file_sync(
            self, file.get_uri() if isinstance(file, Gio.File) else file)
        return operations.with_priority(priority, _build_program(program, options).run_sync,
                                        cancellable)

    def _upload(self, data: Any, flags: Any = _READ_WRITE) -> Operation:
        """Makes a buffer with the content and the element type of a buffer object."""
        content = view_object(data)
        buffer = Gocl.Buffer.new(self, flags, content.nbytes)
        layouts.note_content(buffer, data, content)
        return Operation(buffer, "write", 0, data, then=lambda _: buffer)

    upload, upload_sync = operations.make_twins(_upload)

    def _array(self, data: Any) -> Operation:
        """Makes a Gocl.Array of the elements of a buffer object, row by row."""
        content = view_object(data)
        element_type = dtypes.get_element_type(content)
        if element_type is None or "Z" in content.format:
            raise TypeError("A Gocl.Array holds integers or real numbers")
        array = Gocl.Array.new(self, element_type, content.nbytes // content.itemsize)
        if content.format.endswith("?"):
            mark_booleans(array)
        if content.ndim > 1:
            layouts.note_content(array.get_buffer(), data, content)
        return Operation(array.get_buffer(), "write", 0, data, then=lambda _: array)

    array, array_sync = operations.make_twins(_array)

    tensor, tensor_sync = operations.make_twins(tensor_data.upload)

    picture, picture_sync = operations.make_twins(picture_sources.make_picture)

    def _image(self, pixels: Any, flags: Any = _READ_WRITE, *, order: Any = None,
               type: Any = None) -> Operation:
        """Makes an image of an array like (height, width, channels)."""
        image = Gocl.Image.new(self, flags, *describe(pixels, order, type), None)
        check(image, pixels)
        return Operation(image, "write", None, pixels, then=lambda _: image)

    image, image_sync = operations.make_twins(_image)

    def buffer(self, dtype: Any, length: int, flags: Any = _READ_WRITE) -> Any:
        """Makes a buffer of so many elements, all zero."""
        buffer = Gocl.Buffer.new(self, flags,
                                 check_count(length, "length") * dtypes.get_item_size(dtype))
        layouts.note_dtype(buffer, dtype)
        return buffer

    def pipe(self, dtype: Any, length: int) -> Any:
        """Makes a pipe with room for so many packets of a dtype."""
        return Gocl.Pipe.new(self, dtypes.get_item_size(dtype), check_count(length, "length"))

    def graph(self) -> Any:
        """Makes a Gocl.GraphBuilder."""
        return Gocl.GraphBuilder.new(self)
