# SPDX-License-Identifier: LGPL-2.1-or-later

"""Random numbers, an extension of the standard. The same key gives the same numbers."""

from __future__ import annotations

from typing import Any

from gi.overrides._gocl.tensor_values import to_lengths

from .. import Context, Tensor
from ._devices import get_context
from ._manipulation import Shape

__all__ = ["integers", "normal", "uniform"]


def _get_context(key: int | Tensor, device: Context | None) -> Context:
    return key.device if device is None and isinstance(key, Tensor) else get_context(device)


def uniform(key: int | Tensor, shape: Shape = (), *, low: float = 0.0, high: float = 1.0,
            dtype: Any = None, device: Context | None = None) -> Tensor:
    """Numbers from low up to but not including high, by default of float32."""
    return Tensor.new_uniform(_get_context(key, device), dtype, to_lengths(shape), key, low, high)


def normal(key: int | Tensor, shape: Shape = (), *, mean: float = 0.0, std: float = 1.0,
           dtype: Any = None, device: Context | None = None) -> Tensor:
    """Normally distributed numbers, by default of float32."""
    return Tensor.new_normal(_get_context(key, device), dtype, to_lengths(shape), key, mean, std)


def integers(key: int | Tensor, shape: Shape = (), *, low: int = 0, high: int, dtype: Any = None,
             device: Context | None = None) -> Tensor:
    """Integers from low up to but not including high, by default of int32 if they fit."""
    return Tensor.new_integers(_get_context(key, device), dtype, to_lengths(shape), key, low, high)
