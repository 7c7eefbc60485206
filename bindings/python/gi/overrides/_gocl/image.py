# SPDX-License-Identifier: LGPL-2.1-or-later

"""Images, with NumPy's arrays for their pixels."""

from __future__ import annotations

from typing import Any

from . import buffer, converters, data, operations, pixels
from .introspected import Gocl, override
from .operations import Operation
from .pixels import check


@override
class Image(Gocl.Image):
    __array__ = buffer.to_numpy

    def _upload(self, pixels: Any) -> Operation:
        """Replaces all pixels."""
        if not self.is_closed():
            check(self, pixels)
        return Operation(self, "write", None, pixels, then=lambda _: None)

    upload, upload_sync = operations.make_twins(_upload)

    def _download(self, *, into: Any = None) -> Operation:
        """Reads all pixels, as an array like (height, width, channels)."""
        if into is None:
            return Operation(self, "read", None,
                             then=lambda content: data.to_array(content, *pixels.get_layout(self)))
        if not self.is_closed():
            check(self, into)
            size = data.view_object(into).nbytes
            if size != self.get_size():
                raise ValueError(f"The image has {self.get_size()} bytes, but 'into' has {size}")
        return buffer.read_into(self, into, lambda host: (None, host, 0))

    download, download_sync = operations.make_twins(_download)

    def _fill(self, color: Any, *, region: Any = None) -> Operation:
        """Sets pixels, by default all, to (red, green, blue, alpha) or to one number."""
        channels = [color] * 4 if buffer.is_number(color) else converters.to_list(color, "'color'")
        if len(channels) != 4:
            raise ValueError(f"A color has 4 numbers, not {len(channels)}")
        return Operation(super(), "fill", region, *channels, then=lambda _: None, is_optional=True)

    fill, fill_sync = operations.make_overloads(
        Gocl.Image, "fill", _fill,
        lambda arguments, named: len(arguments) < 2 and "red" not in named)

    def _copy_to(self, target: Any, *, region: Any = None, x: int = 0, y: int = 0,
                 z: int = 0) -> Operation:
        """Copies pixels, by default all, to a position in another image."""
        return Operation(super(), "copy_to", region, target, x, y, z, then=lambda _: None,
                         is_optional=True)

    # The introspected form begins with a region or None.
    copy_to, copy_to_sync = operations.make_overloads(
        Gocl.Image, "copy_to", _copy_to,
        lambda arguments, named: len(arguments) + ("target" in named) == 1)
