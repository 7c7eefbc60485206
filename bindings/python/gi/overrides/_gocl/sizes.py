# SPDX-License-Identifier: LGPL-2.1-or-later

"""Counts, and the ranges that numbers stand for."""

from __future__ import annotations

import functools
import operator
from typing import Any

from gi.module import get_introspection_module

_Gocl = get_introspection_module("Gocl")

_KEYS = frozenset([int, tuple, type(None)])


def check_count(count: Any, what: str) -> int:
    try:
        number = operator.index(count)
    except TypeError:
        raise TypeError(f"The {what} must be a whole number, not {type(count).__name__}") from None
    if number < 0:
        raise ValueError(f"The {what} {number} is negative")
    return number


def _to_sizes(sizes: Any, what: str) -> list[int]:
    is_list = isinstance(sizes, (tuple, list)) or getattr(sizes, "ndim", 0) == 1
    return [check_count(size, what) for size in (sizes if is_list else [sizes])]


def _make_range(size: Any, local: Any, offset: Any) -> Any:
    result = size.copy() if isinstance(size, _Gocl.Range) else _Gocl.Range.new(
        _to_sizes(size, "global size"))
    if local is not None:
        result.set_local(_to_sizes(local, "local size"))
    if offset is not None:
        result.set_offset(_to_sizes(offset, "offset"))
    return result


_find_range = functools.lru_cache(maxsize=256, typed=True)(_make_range)


def to_range(size: Any, local: Any = None, offset: Any = None) -> Any:
    """A Gocl.Range, which may be shared and so must not be changed."""
    if type(size) in _KEYS and type(local) in _KEYS and offset is None:
        return _find_range(size, local, None)
    return _make_range(size, local, offset)
