# SPDX-License-Identifier: LGPL-2.1-or-later

"""Pictures from pixels, files, pixbufs and textures.

GoclPixbuf and GoclGtk do the last three, and are loaded only when they are needed.
"""

from __future__ import annotations

import importlib
import os
from typing import Any

import gi
from gi.repository import Gio, GObject

from . import converters, data, dtypes, interrupts
from .introspected import Gocl
from .operations import Operation

_ELEMENT_TYPES = {Gocl.Dtype.UINT8: "uchar", Gocl.Dtype.UINT16: "ushort",
                  Gocl.Dtype.FLOAT16: "half", Gocl.Dtype.FLOAT32: "float"}
_DTYPES = {name: dtype for dtype, name in _ELEMENT_TYPES.items()}


def _import_library(namespace: str) -> Any:
    gi.require_version(namespace, "1.0")
    return importlib.import_module(f"gi.repository.{namespace}")


class LibraryOperation(Operation):
    """A call of a function of GoclPixbuf or GoclGtk."""

    def __init__(self, namespace: str, name: str, *arguments: Any, **options: Any) -> None:
        super().__init__(_import_library(namespace), name, *arguments, **options)

    def run_sync(self, cancellable: Gio.Cancellable | None) -> Any:
        return interrupts.call_blocking(super().run_sync, cancellable)


def get_element_type(pixel_format: Any) -> str:
    return _ELEMENT_TYPES[Gocl.pixel_format_get_dtype(pixel_format)]


def _has_type(value: Any, name: str) -> bool:
    """Unlike isinstance(), this loads no library."""
    return isinstance(value, GObject.Object) and any(
        getattr(getattr(cls, "__gtype__", None), "name", None) == name
        for cls in type(value).__mro__)


def _from_array(context: Any, pixels: Any, view: memoryview, pixel_format: Any) -> Any:
    shape, element_type = view.shape or (), dtypes.get_element_type(view)
    if len(shape) not in (2, 3):
        raise ValueError(f"Pixels have the shape (height, width[, channels]), not {shape}. "
                         "Flat data needs width=, height= and format=")
    if element_type not in _DTYPES or "Z" in view.format or "?" in view.format:
        raise TypeError("The channels of a picture are uint8, uint16, float16 or float32: "
                        "convert the array with astype()")
    height, width, channels = (*shape, 1)[:3]
    if pixel_format is None:
        pixel_format = Gocl.pixel_format_find(_DTYPES[element_type], channels)[1]
    elif (Gocl.pixel_format_is_yuv(pixel_format) or element_type != get_element_type(pixel_format)
          or channels != Gocl.pixel_format_get_n_channels(pixel_format)):
        raise ValueError(f"An array of {element_type} in the shape {shape} does not have the "
                         f"format {Gocl.pixel_format_get_name(pixel_format)}")
    return Gocl.Picture.new_from_bytes(context, pixel_format, width, height, 0, pixels)


def _from_pixels(context: Any, pixels: Any, pixel_format: Any, width: int | None,
                 height: int | None, stride: int | None) -> Any:
    view = data.view_object(pixels)
    if pixel_format is not None:
        pixel_format = converters.to_pixel_format(pixel_format, "'format'")
    if (width, height, stride) == (None, None, None):
        return _from_array(context, pixels, view, pixel_format)
    if width is None or height is None or pixel_format is None:
        raise TypeError("Flat data needs all of width=, height= and format=")
    if dtypes.get_element_type(view) not in ("uchar", get_element_type(pixel_format)):
        raise TypeError(f"The format {Gocl.pixel_format_get_name(pixel_format)} holds "
                        f"{get_element_type(pixel_format)}, not {dtypes.get_element_type(view)}")
    return Gocl.Picture.new_from_bytes(context, pixel_format, width, height, stride or 0, pixels)


def make_picture(self: Any, source: Any, format: Any = None, *, width: int | None = None,
                 height: int | None = None, stride: int | None = None) -> Operation:
    """Makes a picture of a file, a pixbuf, a texture, a tensor, an array or flat pixels."""
    if not isinstance(source, (str, os.PathLike, GObject.Object)):
        picture = _from_pixels(self, source, format, width, height, stride)
    elif (format, width, height, stride) != (None,) * 4:
        raise TypeError("format=, width=, height= and stride= are only for pixels in memory")
    elif isinstance(source, (str, os.PathLike, Gio.File)):
        return LibraryOperation("GoclPixbuf", "load", self, converters.to_file(source, "'source'"))
    elif _has_type(source, "GdkTexture"):
        return LibraryOperation("GoclGtk", "texture_to_picture", self, source)
    elif isinstance(source, Gocl.Tensor):
        picture = Gocl.Picture.new_from_tensor(source)
    elif _has_type(source, "GdkPixbuf"):
        picture = _import_library("GoclPixbuf").to_picture(self, source)
    else:
        raise converters.refuse(source, "The source of a picture",
                                "a path, a Gio.File, a pixbuf, a texture, a tensor or an array")
    return Operation(picture, "wait", then=lambda _: picture)
