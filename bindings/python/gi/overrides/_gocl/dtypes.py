# SPDX-License-Identifier: LGPL-2.1-or-later

"""NumPy's dtypes, the formats of buffer objects, and the names of OpenCL's types."""

from __future__ import annotations

import functools
import re
import struct
import sys
from typing import Any

# OpenCL's scalar types, with their codes in the struct module.
CODES = {"char": "b", "uchar": "B", "short": "h", "ushort": "H", "int": "i", "uint": "I",
         "long": "q", "ulong": "Q", "half": "e", "float": "f", "double": "d"}
NUMBER_TYPE = re.compile(f"({'|'.join(CODES)})(2|3|4|8|16)?")
_NAMES = {code: name for name, code in CODES.items()}


@functools.lru_cache(maxsize=None)
def find_numpy() -> Any:
    try:
        import numpy
    except ImportError:
        return None
    return numpy


@functools.lru_cache(maxsize=256)
def _is_numpy_class(kind: type) -> bool:
    numpy = sys.modules.get("numpy")
    return numpy is not None and issubclass(kind, (numpy.ndarray, numpy.generic))


def is_numpy(value: Any) -> bool:
    """Whether value is an array or a scalar of NumPy. This does not import NumPy."""
    return _is_numpy_class(value.__class__)


def get_element_type(view: memoryview) -> str | None:
    """The OpenCL name of the numbers in view, or None for records. A complex number is two."""
    code = view.format.lstrip("@=<>!Z")
    if code in ("l", "L", "n", "N"):
        return ("u" if code.isupper() else "") + ("int" if view.itemsize == 4 else "long")
    return "uchar" if code in ("?", "c") else _NAMES.get(code)


def list_leaves(dtype: Any, offset: int = 0) -> list[tuple[int, Any]]:
    """The offset and the dtype of each field that is no record. An array has one entry."""
    if dtype.subdtype is not None:
        return list_leaves(dtype.base, offset)
    if dtype.names is None:
        return [(offset, dtype)]
    fields = (dtype.fields[name] for name in dtype.names)
    return [leaf for field in fields for leaf in list_leaves(field[0], offset + field[1])]


def _parse(numpy: Any, dtype: Any) -> Any:
    try:
        if dtype is not None:  # NumPy would take None for float64.
            return numpy.dtype(dtype)
    except TypeError:
        vector = NUMBER_TYPE.fullmatch(dtype) if isinstance(dtype, str) else None
        if vector is not None:
            return numpy.dtype((CODES[vector[1]], 4 if vector[2] == "3" else int(vector[2])))
    raise TypeError(f"{dtype!r} is no NumPy dtype, and no type of OpenCL such as 'float'")


def to_dtype(dtype: Any) -> Any:
    """A NumPy dtype or, without NumPy, a code of the struct module.

    OpenCL's scalar names come first, so "float" has 32 bits. NumPy's names come before those of
    OpenCL's vectors, so "int8" is one byte.
    """
    numpy = find_numpy()
    code = CODES.get(dtype) if isinstance(dtype, str) else None
    if numpy is None:
        if code is None:
            raise ValueError(f"{dtype!r} is not a scalar type of OpenCL, such as 'float'")
        return code
    if code is not None:
        return numpy.dtype(code)
    found = _parse(numpy, dtype)
    if found.hasobject or found.itemsize == 0 or not all(
            leaf.isnative and leaf.char not in "gG" for _offset, leaf in list_leaves(found)):
        raise TypeError(f"A device cannot hold elements of type {found}")
    return found


def get_item_size(dtype: Any) -> int:
    found = to_dtype(dtype)
    return struct.calcsize(found) if isinstance(found, str) else int(found.itemsize)


def get_type_name(dtype: Any) -> str | None:
    """The OpenCL name of the numbers in an element of dtype, or None if it is a record."""
    found = to_dtype(dtype)
    if isinstance(found, str):
        return _NAMES[found]
    if found.base.kind not in "biufc":
        return None
    return get_element_type(memoryview(find_numpy().empty(0, found)))


def to_scalar_name(dtype: Any) -> str:
    """The OpenCL name of a dtype. What is no scalar keeps its own name, for C's error message."""
    if isinstance(dtype, str) and (dtype in CODES or find_numpy() is None):
        return dtype
    try:
        name = get_type_name(dtype)
    except (TypeError, ValueError, SyntaxError):
        if isinstance(dtype, str):
            return dtype
        raise
    if name is not None and get_item_size(name) == get_item_size(dtype):
        return name
    return dtype if isinstance(dtype, str) else getattr(dtype, "__name__", str(dtype))
