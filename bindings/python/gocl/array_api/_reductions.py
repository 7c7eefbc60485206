# SPDX-License-Identifier: LGPL-2.1-or-later

"""Reductions, cumulative sums, differences and products."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from gi.overrides._gocl.tensor_values import to_lengths

from .. import Gocl, Tensor
from ._manipulation import Axes

__all__ = ["all", "any", "argmax", "argmin", "count_nonzero", "cumulative_prod", "cumulative_sum",
           "diff", "matmul", "max", "mean", "min", "prod", "std", "sum", "tensordot", "var",
           "vecdot"]


def all(x: Tensor, /, *, axis: Axes | None = None, keepdims: bool = False) -> Tensor:
    return Tensor.all(x, axis, keepdims=keepdims)


def any(x: Tensor, /, *, axis: Axes | None = None, keepdims: bool = False) -> Tensor:
    return Tensor.any(x, axis, keepdims=keepdims)


def argmax(x: Tensor, /, *, axis: int | None = None, keepdims: bool = False) -> Tensor:
    return Tensor.argmax(x, axis, keepdims=keepdims)


def argmin(x: Tensor, /, *, axis: int | None = None, keepdims: bool = False) -> Tensor:
    return Tensor.argmin(x, axis, keepdims=keepdims)


def count_nonzero(x: Tensor, /, *, axis: Axes | None = None, keepdims: bool = False) -> Tensor:
    return Tensor.count_nonzero(x, axis, keepdims=keepdims)


def max(x: Tensor, /, *, axis: Axes | None = None, keepdims: bool = False) -> Tensor:
    return Tensor.max(x, axis, keepdims=keepdims)


def min(x: Tensor, /, *, axis: Axes | None = None, keepdims: bool = False) -> Tensor:
    return Tensor.min(x, axis, keepdims=keepdims)


def mean(x: Tensor, /, *, axis: Axes | None = None, keepdims: bool = False) -> Tensor:
    return Tensor.mean(x, axis, keepdims=keepdims)


def prod(x: Tensor, /, *, axis: Axes | None = None, dtype: Any = None,
         keepdims: bool = False) -> Tensor:
    return Tensor.prod(x, axis, dtype=dtype, keepdims=keepdims)


def sum(x: Tensor, /, *, axis: Axes | None = None, dtype: Any = None,
        keepdims: bool = False) -> Tensor:
    return Tensor.sum(x, axis, dtype=dtype, keepdims=keepdims)


def std(x: Tensor, /, *, axis: Axes | None = None, correction: float = 0.0,
        keepdims: bool = False) -> Tensor:
    return Tensor.std(x, axis, ddof=correction, keepdims=keepdims)


def var(x: Tensor, /, *, axis: Axes | None = None, correction: float = 0.0,
        keepdims: bool = False) -> Tensor:
    return Tensor.var(x, axis, ddof=correction, keepdims=keepdims)


def _accumulate(x: Tensor, reduction: Any, axis: int | None, dtype: Any,
                include_initial: bool) -> Tensor:
    if axis is None:
        if x.ndim > 1:
            raise ValueError(f"A tensor of the shape {x.shape} has several axes, so choose one")
        x, axis = Tensor.flatten(x), 0
    return Tensor.accumulate(x, reduction, axis, include_initial, dtype)


def cumulative_prod(x: Tensor, /, *, axis: int | None = None, dtype: Any = None,
                    include_initial: bool = False) -> Tensor:
    return _accumulate(x, Gocl.Reduction.PROD, axis, dtype, include_initial)


def cumulative_sum(x: Tensor, /, *, axis: int | None = None, dtype: Any = None,
                   include_initial: bool = False) -> Tensor:
    return _accumulate(x, Gocl.Reduction.SUM, axis, dtype, include_initial)


def diff(x: Tensor, /, *, axis: int = -1, n: int = 1, prepend: Tensor | None = None,
         append: Tensor | None = None) -> Tensor:
    parts = [part for part in (prepend, x, append) if part is not None]
    return Tensor.diff(Tensor.concat(parts, axis) if len(parts) > 1 else x, axis, n)


def matmul(x1: Tensor, x2: Tensor, /) -> Tensor:
    return Tensor.matmul(x1, x2)


def tensordot(x1: Tensor, x2: Tensor, /, *, axes: int | Sequence[Axes] = 2) -> Tensor:
    if isinstance(axes, int):
        if axes < 0:
            raise ValueError(f"The number of axes cannot be {axes}")
        axes = range(-axes, 0), range(axes)
    first, second = axes
    return Tensor.tensordot(x1, x2, to_lengths(first), to_lengths(second))


def vecdot(x1: Tensor, x2: Tensor, /, *, axis: int = -1) -> Tensor:
    return Tensor.vecdot(x1, x2, axis)
