# SPDX-License-Identifier: LGPL-2.1-or-later

"""The layout of data: a Gocl.DataType for a NumPy dtype, and the other way round.

C checks data against a kernel's declarations, so it is told the layout of what a buffer holds.
"""

from __future__ import annotations

import functools
import threading
from typing import Any

from . import dtypes, native
from .introspected import Gocl

# The dtypes that say more than an OpenCL type does. A buffer's tag is an index, and 0 is none.
_tagged: list[Any] = [None]
_tags: dict[Any, int] = {}
_tagged_lock = threading.Lock()


@functools.lru_cache(maxsize=None)
def describe_number(name: str) -> Any:
    """The Gocl.DataType of an OpenCL scalar or vector."""
    return Gocl.DataType.new(name)


@functools.lru_cache(maxsize=256)
def _describe_numpy(dtype: Any) -> Any:
    if dtype.subdtype is not None:
        described = _describe_numpy(dtype.base)
        for length in reversed(dtype.shape):
            described = Gocl.DataType.new_array(described, length)
        return described
    if dtype.names is None:
        name = dtypes.get_type_name(dtype)
        if name is not None:
            return describe_number(name + "2" if dtype.kind == "c" else name)
        if dtype.kind in "SUV":
            return Gocl.DataType.new_array(describe_number("uchar"), dtype.itemsize)
        return Gocl.DataType.new_opaque(str(dtype), dtype.itemsize)
    described = Gocl.DataType.new_struct("record", dtype.itemsize)
    for name in dtype.names:
        member, offset = dtype.fields[name][:2]
        if member.itemsize > 0:
            described = described.with_member(name, offset, _describe_numpy(member))
    return described


def describe_dtype(dtype: Any) -> Any:
    """The Gocl.DataType of a dtype in any spelling."""
    found = dtypes.to_dtype(dtype)
    if isinstance(found, str):
        return describe_number(dtype)
    is_vector = isinstance(dtype, str) and found.shape and dtypes.NUMBER_TYPE.fullmatch(dtype)
    return describe_number(dtype) if is_vector else _describe_numpy(found)


def describe_element(data: Any, view: memoryview) -> Any:
    """The Gocl.DataType of one element of a buffer object, or None if it is only bytes."""
    name = dtypes.get_element_type(view)
    if name is not None:
        return describe_number(name + "2" if "Z" in view.format else name)
    is_typed = dtypes.is_numpy(data) and (data.dtype.names or data.dtype.kind not in "SUV")
    return _describe_numpy(data.dtype) if is_typed else None


def get_row_length(view: memoryview) -> int:
    return view.shape[-1] if view.shape is not None and view.ndim > 1 else 0


def to_numpy(data_type: Any) -> Any:
    """The NumPy dtype of a Gocl.DataType. A vector is a subarray, with its padding."""
    numpy, kinds = dtypes.find_numpy(), Gocl.DataKind
    if numpy is None:
        raise ImportError("A dtype needs NumPy", name="numpy")
    kind, size, length = data_type.get_kind(), data_type.get_size(), data_type.get_length()
    if kind == kinds.NUMBER:
        scalar = dtypes.to_dtype(data_type.get_scalar())
        return scalar if length == 1 else numpy.dtype((scalar, (size // scalar.itemsize,)))
    if kind == kinds.ARRAY:
        element = to_numpy(data_type.get_element())
        return numpy.dtype((element.base, (length, *element.shape)))
    if kind != kinds.STRUCT:
        return numpy.dtype(f"V{size}")
    return numpy.dtype({"names": [data_type.get_member_name(i) for i in range(length)],
                        "formats": [to_numpy(data_type.get_member_type(i)) for i in range(length)],
                        "offsets": [data_type.get_member_offset(i) for i in range(length)],
                        "itemsize": size})


def _remember_dtype(buffer: Any, dtype: Any) -> None:
    """A Gocl.DataType cannot tell bool from uchar, or complex64 from float2."""
    if isinstance(dtype, str) or dtype.kind in "iuf":
        return
    with _tagged_lock:
        if dtype not in _tags:
            _tags[dtype] = len(_tagged)
            _tagged.append(dtype)
    native.set_tag(buffer, _tags[dtype])


def get_dtype(buffer: Any) -> Any:
    """The NumPy dtype that a buffer was made with, unless it has been given another type since."""
    remembered = _tagged[native.get_tag(buffer)]
    if remembered is not None and dtypes.get_type_name(remembered) == buffer.get_element_type():
        return remembered
    return to_numpy(buffer.dup_data_type() or describe_number("uchar"))


def holds_booleans(buffer: Any) -> bool:
    remembered = _tagged[native.get_tag(buffer)]
    return remembered is not None and remembered.kind == "b" and (
        buffer.get_element_type() == "uchar")


def note_dtype(buffer: Any, dtype: Any) -> None:
    """Says that a buffer holds elements of a dtype."""
    found, described, row_length = dtypes.to_dtype(dtype), describe_dtype(dtype), 0
    if described.get_kind() == Gocl.DataKind.ARRAY:
        # As for data of that dtype, whose subarrays NumPy turns into further dimensions.
        is_bytes = found.base.names is None and found.base.kind in "SUV"
        described = None if is_bytes else _describe_numpy(found.base)
        row_length = found.shape[-1] if found.shape else 0
    buffer.set_data_type(described, row_length)
    _remember_dtype(buffer, found)


def note_content(buffer: Any, data: Any, view: memoryview) -> None:
    """Says that a buffer holds the elements of a buffer object, and how long its rows are."""
    buffer.set_data_type(describe_element(data, view), get_row_length(view))
    if dtypes.is_numpy(data):
        _remember_dtype(buffer, data.dtype)
