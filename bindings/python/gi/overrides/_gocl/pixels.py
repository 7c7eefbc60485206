# SPDX-License-Identifier: LGPL-2.1-or-later

"""How an image's format and size correspond to an array's element type and shape."""

from __future__ import annotations

from typing import Any

from . import data, dtypes
from .introspected import Gocl

# The first channel type of each element type is what an image of such an array gets.
_CHANNEL_TYPES = {
    "uchar": ["UNORM_INT8", "UNSIGNED_INT8"],
    "ushort": ["UNORM_INT16", "UNSIGNED_INT16", "UNORM_SHORT_565", "UNORM_SHORT_555"],
    "uint": ["UNSIGNED_INT32", "UNORM_INT_101010", "UNORM_INT_101010_2"],
    "char": ["SIGNED_INT8", "SNORM_INT8"],
    "short": ["SIGNED_INT16", "SNORM_INT16"],
    "int": ["SIGNED_INT32"],
    "half": ["HALF_FLOAT"],
    "float": ["FLOAT"],
}
_ELEMENT_TYPES = {getattr(Gocl.ChannelType, name): element_type
                  for element_type, names in _CHANNEL_TYPES.items() for name in names}
_ORDERS = {1: "R", 2: "RG", 4: "RGBA"}


def describe(pixels: Any, order: Any, channel_type: Any) -> tuple[Any, Any]:
    """The format and the description of an image for an array."""
    view = data.view_object(pixels)
    shape, element_type = view.shape or (), dtypes.get_element_type(view)
    if element_type not in _CHANNEL_TYPES or "Z" in view.format:
        raise TypeError("No image has channels of this type: use uint8 or float32, for example")
    *sizes, channels = shape if len(shape) > 2 else (*shape, 1)
    if len(sizes) not in (2, 3) or channels not in _ORDERS:
        raise ValueError("Pixels have the shape (height, width), or ([depth,] height, width, "
                         f"channels) with 1, 2 or 4 channels, not {shape}")

    desc = Gocl.ImageDesc()
    desc.height, desc.width = sizes[-2:]
    if len(sizes) == 3:
        desc.type, desc.depth = Gocl.ImageType.IMAGE3D, sizes[0]
    return Gocl.ImageFormat.new(
        getattr(Gocl.ChannelOrder, _ORDERS[channels]) if order is None else order,
        getattr(Gocl.ChannelType, _CHANNEL_TYPES[element_type][0]) if channel_type is None
        else channel_type), desc


def get_layout(image: Any) -> tuple[str, tuple[int, ...]]:
    """The element type and the shape of an image's pixels."""
    image_format, desc, kinds = image.get_format(), image.get_desc(), Gocl.ImageType
    element_type = _ELEMENT_TYPES[image_format.type]
    channels = image_format.get_pixel_size() // dtypes.get_item_size(element_type)
    rows = {kinds.IMAGE2D: (desc.height,), kinds.IMAGE3D: (desc.depth, desc.height),
            kinds.IMAGE2D_ARRAY: (desc.array_size, desc.height),
            kinds.IMAGE1D_ARRAY: (desc.array_size,)}.get(desc.type, ())
    shape = (*rows, desc.width, channels)
    return element_type, shape[:-1] if channels == 1 and len(rows) < 2 else shape


def check(image: Any, pixels: Any) -> None:
    """Refuses an array of another element type or shape than the image. Flat bytes fit any."""
    view = data.view_object(pixels)
    given, wanted = (dtypes.get_element_type(view), view.shape or ()), get_layout(image)
    is_flat = view.ndim == 1 and given[0] in ("uchar", wanted[0])
    if not is_flat and given not in (wanted, (wanted[0], (*wanted[1], 1))):
        raise ValueError(f"The image takes {wanted[0]} in the shape {wanted[1]}, "
                         f"not {given[0]} in {given[1]}")
