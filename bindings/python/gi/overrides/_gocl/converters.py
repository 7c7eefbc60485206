# SPDX-License-Identifier: LGPL-2.1-or-later

"""Checks and converts the arguments of introspected functions, by their declared type.

PyGObject alone would truncate 2.5 to an integer, take any object for a boolean, take the text "1"
for an enum, and end text at a NUL. Each function here also takes the name to use in its errors.
"""

from __future__ import annotations

import numbers
import operator
import os
from collections.abc import Mapping, Set
from typing import Any, Callable

from gi.repository import Gio, GObject

from . import data, dtypes
from .introspected import Gocl

Converter = Callable[[Any, str], Any]

_ENUMS = (GObject.GEnum, GObject.GFlags)


def refuse(value: Any, what: str, wanted: str) -> TypeError:
    given = type(value).__name__
    if isinstance(value, (numbers.Real, str)) and not isinstance(value, _ENUMS):
        given += f" ({value!r:.40})"
    return TypeError(f"{what} must be {wanted}, not {given}")


def _to_scalar(value: Any) -> Any:
    """The Python number for a NumPy scalar or 0-d array. Anything else stays as it is."""
    if dtypes.is_numpy(value) and value.ndim == 0:
        return value.item() if value.dtype.kind in "biuf" else str(value)
    return value


def to_integer(value: Any, what: str) -> int:
    """An int for a number that is whole, such as 3.0."""
    if type(value) is int:
        return value
    number = _to_scalar(value)
    if not isinstance(number, _ENUMS):
        try:
            return operator.index(number)
        except TypeError:
            if _is_real(number) and number % 1 == 0:
                return int(number)
    raise refuse(value, what, "a whole number")


def _is_real(value: Any) -> bool:
    # A Decimal is a Number, but neither Real nor Complex.
    return isinstance(value, numbers.Real) or (isinstance(value, numbers.Number)
                                               and not isinstance(value, numbers.Complex))


def to_real(value: Any, what: str) -> float:
    number = _to_scalar(value)
    if isinstance(number, _ENUMS) or not _is_real(number):
        raise refuse(value, what, "a real number")
    return float(number)


def to_boolean(value: Any, what: str) -> bool:
    number = _to_scalar(value)
    if not isinstance(number, int) or isinstance(number, _ENUMS) or number not in (0, 1):
        raise refuse(value, what, "True or False")
    return bool(number)


def to_enum(kind: type, value: Any, what: str) -> Any:
    """A member of an enum or of flags, or a plain integer, whose value PyGObject checks."""
    if isinstance(value, kind):
        return value
    number = _to_scalar(value)
    if type(number) is not int:
        raise refuse(value, what, f"a Gocl.{kind.__name__}")
    if not -2**31 <= number < 2**32:  # PyGObject would drop the upper bits of flags.
        raise ValueError(f"{what} must be a Gocl.{kind.__name__}, which {number} is not")
    return number


def to_pixel_format(value: Any, what: str) -> Any:
    """A member of Gocl.PixelFormat, or its name."""
    if not isinstance(value, str):
        return to_enum(Gocl.PixelFormat, value, what)
    found = getattr(Gocl.PixelFormat, value.upper().replace("-", "_"), None)
    if not isinstance(found, Gocl.PixelFormat):
        raise ValueError(f"{what} must be a pixel format such as 'rgba8', not {value!r}")
    return found


def to_text(value: Any, what: str) -> Any:
    """Refuses a NUL, also in a list or a dict. PyGObject refuses values that are no text."""
    if isinstance(value, str):
        if "\0" in value:
            at = value.index("\0")
            raise ValueError(f"{what} has a NUL character after {value[max(at - 30, 0):at]!r}")
    elif isinstance(value, (list, tuple, dict)):
        for item in value.items() if isinstance(value, dict) else value:
            if item is None:
                raise refuse(item, f"Each item of {what}", "text")
            to_text(item, what)
    return value


def to_list(value: Any, what: str) -> list[Any]:
    """The items of an ordered collection."""
    if type(value) is list:
        return value
    if type(value) is tuple:
        return list(value)
    if not isinstance(value, (str, Mapping, Set)):
        try:
            items = iter(value)
        except TypeError:
            pass
        else:
            return list(items)
    raise refuse(value, what, "a list")


def to_texts(value: Any, what: str) -> Any:
    if value is None:
        return None
    return to_text([value] if isinstance(value, str) else to_list(value, what), what)


def to_integers(value: Any, what: str) -> Any:
    if value is None:
        return None
    return [item if type(item) is int else to_integer(item, f"Each item of {what}")
            for item in to_list(value, what)]


def to_objects(value: Any, what: str) -> Any:
    """PyGObject checks the class of each item, and C refuses None."""
    return value if value is None or type(value) is list else to_list(value, what)


def to_byte_array(value: Any, what: str) -> Any:
    """PyGObject would take each element of an array for one byte."""
    if isinstance(value, (list, tuple)):
        return to_integers(value, what)
    if value is None or isinstance(value, bytes):
        return value
    return data.view_object(value).tobytes()


def to_path(value: Any, what: str) -> Any:
    return to_text(os.fspath(value) if isinstance(value, os.PathLike) else value, what)


def to_paths(value: Any, what: str) -> Any:
    return None if value is None else [to_path(item, what) for item in to_texts(value, what)]


def to_file(value: Any, what: str) -> Any:
    place = to_path(value, what)
    if not isinstance(place, str):
        return place
    is_uri = place.startswith(("resource://", "file://"))
    return Gio.File.new_for_uri(place) if is_uri else Gio.File.new_for_path(place)


def to_scalar_type(dtype: Any, what: str) -> Any:
    """The OpenCL name for a dtype in any of NumPy's spellings."""
    return None if dtype is None else dtypes.to_scalar_name(to_text(dtype, what))


def to_number_type(dtype: Any, what: str) -> Any:
    """Like to_scalar_type(), where vectors are allowed too. So "int8" is OpenCL's here."""
    is_opencl = isinstance(dtype, str) and dtypes.NUMBER_TYPE.fullmatch(dtype)
    return dtype if is_opencl else to_scalar_type(dtype, what)
