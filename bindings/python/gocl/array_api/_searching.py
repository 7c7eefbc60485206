# SPDX-License-Identifier: LGPL-2.1-or-later

"""Sorting and searching. nonzero() and the unique functions block, to learn their shapes."""

from __future__ import annotations

from typing import NamedTuple

from .. import Tensor

__all__ = ["argsort", "nonzero", "searchsorted", "sort", "unique_all", "unique_counts",
           "unique_inverse", "unique_values"]


class UniqueAll(NamedTuple):
    values: Tensor
    indices: Tensor
    inverse_indices: Tensor
    counts: Tensor


class UniqueCounts(NamedTuple):
    values: Tensor
    counts: Tensor


class UniqueInverse(NamedTuple):
    values: Tensor
    inverse_indices: Tensor


def argsort(x: Tensor, /, *, axis: int = -1, descending: bool = False,
            stable: bool = True) -> Tensor:
    """The sort is always stable."""
    return Tensor.argsort(x, axis, descending)


def sort(x: Tensor, /, *, axis: int = -1, descending: bool = False, stable: bool = True) -> Tensor:
    """The sort is always stable."""
    return Tensor.sort(x, axis, descending)


def searchsorted(x1: Tensor, x2: Tensor, /, *, side: str = "left",
                 sorter: Tensor | None = None) -> Tensor:
    if side not in ("left", "right"):
        raise ValueError(f"'side' is 'left' or 'right', not {side!r}")
    return Tensor.searchsorted(x1 if sorter is None else x1[sorter], x2, side == "right")


def nonzero(x: Tensor, /) -> tuple[Tensor, ...]:
    return tuple(Tensor.nonzero_sync(x))


def unique_all(x: Tensor, /) -> UniqueAll:
    return UniqueAll(*Tensor.unique_sync(x))


def unique_counts(x: Tensor, /) -> UniqueCounts:
    found = unique_all(x)
    return UniqueCounts(found.values, found.counts)


def unique_inverse(x: Tensor, /) -> UniqueInverse:
    found = unique_all(x)
    return UniqueInverse(found.values, found.inverse_indices)


def unique_values(x: Tensor, /) -> Tensor:
    return unique_all(x).values
