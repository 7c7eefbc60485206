# SPDX-License-Identifier: LGPL-2.1-or-later

"""Devices, which are contexts of Gocl, and the inspection API."""

from __future__ import annotations

import threading
from typing import Any

from gi.overrides._gocl.tensor_data import get_default_dtype

from .. import Context, Gocl
from ._dtypes import STANDARD_DTYPES, isdtype

__all__ = ["__array_namespace_info__", "set_default_device"]

_MAX_RANK = 32

_default: Context | None = None
_lock = threading.Lock()


def get_context(device: Context | None) -> Context:
    """The context for a device argument. The first use of the default one opens it, and blocks."""
    global _default
    if device is None:
        with _lock:
            if _default is None:
                _default = Context.open_sync()
            return _default
    if not isinstance(device, Context):
        raise TypeError(f"The device must be a Gocl.Context, not {type(device).__name__}")
    return device


def set_default_device(device: Context, /) -> None:
    """Chooses the context for calls without device=. This is an extension of the standard."""
    global _default
    _default = get_context(device)


class Info:
    def capabilities(self) -> dict[str, Any]:
        return {"boolean indexing": True, "data-dependent shapes": True,
                "max dimensions": _MAX_RANK}

    def default_device(self) -> Context:
        return get_context(None)

    def devices(self) -> list[Context]:
        """Only the default context. Any other that the program opens is a device too."""
        return [get_context(None)]

    def default_dtypes(self, *, device: Context | None = None) -> dict[str, Any]:
        names = {"real floating": "float64", "complex floating": "complex128", "integral": "int64",
                 "indexing": "int64"}
        return {kind: get_default_dtype(get_context(device), name) for kind, name in names.items()}

    def dtypes(self, *, device: Context | None = None, kind: Any = None) -> dict[str, Any]:
        return {dtype.name: dtype for dtype in STANDARD_DTYPES
                if Gocl.dtype_is_supported(dtype, get_context(device))
                and (kind is None or isdtype(dtype, kind))}


def __array_namespace_info__() -> Info:
    return Info()
