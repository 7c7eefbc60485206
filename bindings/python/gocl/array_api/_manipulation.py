# SPDX-License-Identifier: LGPL-2.1-or-later

"""Functions that rearrange elements, or pick some."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Union

import numpy
from gi.overrides._gocl.tensor_values import to_lengths

from .. import Tensor

__all__ = ["broadcast_arrays", "broadcast_to", "concat", "expand_dims", "flip", "matrix_transpose",
           "moveaxis", "permute_dims", "repeat", "reshape", "roll", "squeeze", "stack", "take",
           "take_along_axis", "tile", "unstack"]

Shape = Union[int, Sequence[int]]
Axes = Shape


def broadcast_arrays(*arrays: Tensor) -> list[Tensor]:
    shape = numpy.broadcast_shapes(*(x.shape for x in arrays))
    return [Tensor.broadcast_to(x, shape) for x in arrays]


def broadcast_to(x: Tensor, /, shape: Shape) -> Tensor:
    return Tensor.broadcast_to(x, shape)


def concat(arrays: Sequence[Tensor], /, *, axis: int | None = 0) -> Tensor:
    if axis is None:
        return Tensor.concat([Tensor.flatten(x) for x in arrays], 0)
    return Tensor.concat(arrays, axis)


def stack(arrays: Sequence[Tensor], /, *, axis: int = 0) -> Tensor:
    return Tensor.stack(arrays, axis)


def unstack(x: Tensor, /, *, axis: int = 0) -> tuple[Tensor, ...]:
    return tuple(moveaxis(x, axis, 0))


def expand_dims(x: Tensor, /, axis: int = 0) -> Tensor:
    return Tensor.expand_dims(x, axis)


def squeeze(x: Tensor, /, axis: Axes) -> Tensor:
    return Tensor.squeeze(x, axis)


def flip(x: Tensor, /, *, axis: Axes | None = None) -> Tensor:
    return Tensor.flip(x, axis)


def matrix_transpose(x: Tensor, /) -> Tensor:
    return moveaxis(x, -1, -2)


def moveaxis(x: Tensor, source: Axes, destination: Axes, /) -> Tensor:
    return Tensor.move_axes(x, to_lengths(source), to_lengths(destination))


def permute_dims(x: Tensor, /, axes: Sequence[int]) -> Tensor:
    return Tensor.transpose(x, axes)


def repeat(x: Tensor, repeats: int | Tensor, /, *, axis: int | None = None) -> Tensor:
    return Tensor.repeat(x, repeats, axis)


def reshape(x: Tensor, /, shape: Shape, *, copy: bool | None = None) -> Tensor:
    """A tensor is a value, so copy makes no difference: a write to the result never changes x."""
    return Tensor.reshape(x, shape)


def roll(x: Tensor, /, shift: Axes, *, axis: Axes | None = None) -> Tensor:
    return Tensor.roll(x, shift, axis)


def tile(x: Tensor, repetitions: Sequence[int], /) -> Tensor:
    return Tensor.tile(x, repetitions)


def take(x: Tensor, indices: Tensor, /, *, axis: int | None = None) -> Tensor:
    return Tensor.take(x, indices, axis)


def take_along_axis(x: Tensor, indices: Tensor, /, *, axis: int = -1) -> Tensor:
    return Tensor.take_along_axis(x, indices, axis)
