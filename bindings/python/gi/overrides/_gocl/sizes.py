# SPDX-License-Identifier: LGPL-2.1-or-later

"""Counts, and the Gocl.Range for sizes."""

from __future__ import annotations

import functools
from typing import Any

from .converters import to_integer
from .introspected import Gocl

_CACHED_TYPES = frozenset([int, tuple, type(None)])


def check_count(count: Any, what: str) -> int:
    number = count if type(count) is int else to_integer(count, f"The {what}")
    if number < 0:
        raise ValueError(f"The {what} {number} is negative")
    return number


def to_sizes(sizes: Any, what: str) -> list[int]:
    is_list = isinstance(sizes, (tuple, list)) or getattr(sizes, "ndim", 0) == 1
    return [check_count(size, what) for size in (sizes if is_list else [sizes])]


def _make_range(size: Any, local: Any, offset: Any, sliced: bool) -> Any:
    result = size.copy() if isinstance(size, Gocl.Range) else Gocl.Range.new(
        to_sizes(size, "global size"))
    if local is not None:
        result.set_local(to_sizes(local, "local size"))
    if offset is not None:
        result.set_offset(to_sizes(offset, "offset"))
    if sliced:
        result.set_sliced(True)
    return result


_find_range = functools.lru_cache(maxsize=256, typed=True)(_make_range)


def to_range(size: Any, local: Any = None, offset: Any = None, sliced: bool = False) -> Any:
    """A Gocl.Range, which may be shared and so must not be changed."""
    if type(size) in _CACHED_TYPES and type(local) in _CACHED_TYPES and offset is None:
        try:
            return _find_range(size, local, None, sliced)
        except TypeError:  # A tuple may hold something that has no hash, such as a 0-d array.
            pass
    return _make_range(size, local, offset, sliced)
