# SPDX-License-Identifier: LGPL-2.1-or-later

"""Gocl.Picture, with a method for each operation that C describes."""

from __future__ import annotations

import array
import functools
from collections.abc import Iterator
from typing import Any, Callable

from gi.repository import GLib

from . import converters, data, dtypes, operations, values
from .buffer import to_numpy
from .introspected import Gocl, override
from .operations import Operation
from .picture_sources import LibraryOperation, get_element_type

_apply = Gocl.Picture.apply.__wrapped__


def _flatten(numbers: Any, what: str) -> Iterator[float]:
    for item in converters.to_list(numbers, what):
        if isinstance(item, (list, tuple)) or getattr(item, "ndim", 0) > 0:
            yield from _flatten(item, what)
        else:
            yield converters.to_real(item, f"Each item of {what}")


def _to_number_list(numbers: Any, what: str) -> Any:
    if isinstance(numbers, Gocl.Tensor):
        return numbers
    is_plain_array = dtypes.is_numpy(numbers) and numbers.dtype.kind in "iuf"
    doubles = numbers.astype("d") if is_plain_array else array.array("d", _flatten(numbers, what))
    return GLib.Variant.new_from_bytes(GLib.VariantType("ad"), GLib.Bytes(doubles.tobytes()), True)


def _to_picture(value: Any, what: str) -> Any:
    if not isinstance(value, Gocl.Picture):
        raise converters.refuse(value, what, "a Gocl.Picture")
    return value


def _to_choice(kind: type, value: Any, what: str) -> Any:
    if isinstance(value, str):
        return converters.to_text(value, what)
    return values.pack(int(converters.to_enum(kind, value, what)))


# These check the type of a value. C checks its range, and would also parse text as a number.
_CONVERTERS: dict[str, converters.Converter] = {
    "gboolean": converters.to_boolean,
    "gdouble": converters.to_real,
    "gint": lambda value, what: values.pack(converters.to_integer(value, what)),
    "GoclPicture": _to_picture,
    "GVariant": _to_number_list,
}


@functools.lru_cache(maxsize=None)
def _list_converters(operation: str) -> dict[str, converters.Converter]:
    return {spec.name.replace("-", "_"): _CONVERTERS.get(spec.value_type.name) or functools.partial(
                _to_choice, getattr(Gocl, spec.value_type.name.removeprefix("Gocl")))
            for spec in Gocl.Picture.operation_dup_parameters(operation)}


def _make_method(operation: str) -> Callable[..., Picture]:
    name = operation.replace("-", "_")

    def method(self: Picture, /, *arguments: Any, **named: Any) -> Any:
        known = _list_converters(operation)
        takes = f"{name}() takes {', '.join(known) or 'no arguments'}"
        if len(arguments) > len(known):
            raise TypeError(f"{takes}, but got {len(arguments)}")
        for unknown in named.keys() - known:
            raise TypeError(f"{takes}, but not '{unknown}'")
        given = [*zip(known, arguments), *named.items()]
        return _apply(self, operation, [key for key, _value in given],
                      [known[key](value, f"'{key}' of {name}()") for key, value in given])

    method.__name__ = method.__qualname__ = name
    method.__doc__ = Gocl.Picture.operation_describe(operation)
    return method


@override
class Picture(Gocl.Picture):
    @property
    def width(self) -> int:
        return int(self.get_width())

    @property
    def height(self) -> int:
        return int(self.get_height())

    @property
    def format(self) -> str:
        """The name of the pixel format, such as "rgba8"."""
        return str(Gocl.pixel_format_get_name(self.get_format()))

    def __repr__(self) -> str:
        return f"<Gocl.Picture {self.format} {self.width}x{self.height}>"

    def map(self, expression: str, names: Any = None, given: Any = None, /, **named: Any) -> Any:
        """Computes an OpenCL expression of p, x, y and the named values."""
        if names is None and given is None:
            names, given = list(named), list(named.values())
        elif named:
            raise TypeError("map() takes its values as keywords or as two lists, but not both")
        return super().map(expression, names, given)

    def _download(self) -> Operation:
        """Reads the pixels as (height, width, channels), (height, width) for grey, flat for YUV."""
        pixel_format = self.get_format()
        channels = Gocl.pixel_format_get_n_channels(pixel_format)
        shape = (None if Gocl.pixel_format_is_yuv(pixel_format)
                 else (self.height, self.width, channels)[:2 if channels == 1 else 3])
        return Operation(self, "read", None, then=lambda pixels: data.to_array(
            pixels, get_element_type(pixel_format), shape))

    download, download_sync = operations.make_twins(_download)
    __array__ = to_numpy

    def _save(self, file: Any, *, progress: Callable[[float], Any] | None = None,
              **options: int | str) -> Operation:
        """Replaces a file in one step. The options are the format's, such as quality=90."""
        if progress is not None:
            operations.check_callback(progress, "progress")
        settings = [f"{key.replace('_', '-')}={value}" for key, value in options.items()]
        return LibraryOperation(
            "GoclPixbuf", "save", self, converters.to_file(file, "'file'"),
            converters.to_text(settings, "An option"),
            None if progress is None else lambda fraction, *_data: progress(fraction),
            (),  # Beside a second callback, PyGObject takes only a tuple as user data.
            then=lambda _: None)

    save, save_sync = operations.make_twins(_save)

    def _to_pixbuf(self) -> Operation:
        """Makes a GdkPixbuf.Pixbuf."""
        return LibraryOperation("GoclPixbuf", "from_picture", self)

    to_pixbuf, to_pixbuf_sync = operations.make_twins(_to_pixbuf)

    def _to_texture(self) -> Operation:
        """Makes a Gdk.Texture."""
        return LibraryOperation("GoclGtk", "texture_from_picture", self)

    to_texture, to_texture_sync = operations.make_twins(_to_texture)


for _operation in Gocl.Picture.list_operations():
    setattr(Picture, _operation.replace("-", "_"), _make_method(_operation))
