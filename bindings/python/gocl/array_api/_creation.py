# SPDX-License-Identifier: LGPL-2.1-or-later

"""Functions that make tensors."""

from __future__ import annotations

from typing import Any

import numpy
from gi.overrides._gocl.tensor_data import get_default_dtype, make_tensor
from gi.overrides._gocl.tensor_values import to_lengths

from .. import Context, Gocl, Tensor
from ._devices import get_context
from ._dtypes import astype
from ._manipulation import Shape, broadcast_arrays

__all__ = ["arange", "asarray", "empty", "empty_like", "eye", "from_dlpack", "full", "full_like",
           "linspace", "meshgrid", "ones", "ones_like", "tril", "triu", "zeros", "zeros_like"]


def _choose(device: Context | None, dtype: Any, *numbers: Any) -> tuple[Context, Any]:
    """The context, and the dtype. Gocl's own choice for floats needs a device with doubles."""
    context, kinds = get_context(device), set(map(type, numbers))
    if dtype is None and kinds & {float, complex}:
        dtype = get_default_dtype(context, "complex128" if complex in kinds else "float64")
    return context, dtype


def asarray(obj: Any, /, *, dtype: Any = None, device: Context | None = None,
            copy: bool | None = None) -> Tensor:
    """Returns at once. Data on the host is copied first, so it may change afterwards."""
    if isinstance(obj, Tensor):
        result = astype(obj, obj.dtype if dtype is None else dtype, copy=bool(copy), device=device)
        if result is obj or copy is not False:
            return result
    elif copy is not False:
        stays = device is None and isinstance(obj, (Gocl.Array, Gocl.Buffer))
        made: Tensor = make_tensor(None if stays else get_context(device), obj, dtype)
        return made
    raise ValueError("copy=False needs a tensor that already has the dtype and the device")


def from_dlpack(x: Any, /, *, device: Context | None = None, copy: bool | None = None) -> Tensor:
    """Takes tensors, and the arrays of other libraries if they are on the host."""
    return asarray(x if isinstance(x, Tensor) else numpy.from_dlpack(x), device=device, copy=copy)


def arange(start: float, /, stop: float | None = None, step: float = 1, *, dtype: Any = None,
           device: Context | None = None) -> Tensor:
    if stop is None:
        start, stop = 0, start
    return Tensor.new_arange(*_choose(device, dtype, start, stop, step), start, stop, step)


def linspace(start: complex, stop: complex, /, num: int, *, dtype: Any = None,
             device: Context | None = None, endpoint: bool = True) -> Tensor:
    return Tensor.new_linspace(*_choose(device, dtype, start, stop, 0.0), start, stop, num,
                               endpoint)


def eye(n_rows: int, n_cols: int | None = None, /, *, k: int = 0, dtype: Any = None,
        device: Context | None = None) -> Tensor:
    return Tensor.new_eye(*_choose(device, dtype, 0.0), n_rows,
                          n_rows if n_cols is None else n_cols, k)


def full(shape: Shape, fill_value: complex | Tensor, *, dtype: Any = None,
         device: Context | None = None) -> Tensor:
    if shape is None or fill_value is None:
        raise TypeError("Neither the shape nor the value can be None")
    return Tensor.new_full(*_choose(device, dtype, fill_value), to_lengths(shape), fill_value)


def zeros(shape: Shape, *, dtype: Any = None, device: Context | None = None) -> Tensor:
    return full(shape, 0.0, dtype=dtype, device=device)


def ones(shape: Shape, *, dtype: Any = None, device: Context | None = None) -> Tensor:
    return full(shape, 1.0, dtype=dtype, device=device)


def full_like(x: Tensor, /, fill_value: complex | Tensor, *, dtype: Any = None,
              device: Context | None = None) -> Tensor:
    return full(x.shape, fill_value, dtype=x.dtype if dtype is None else dtype,
                device=Tensor.get_context(x) if device is None else device)


def zeros_like(x: Tensor, /, *, dtype: Any = None, device: Context | None = None) -> Tensor:
    return full_like(x, 0, dtype=dtype, device=device)


def ones_like(x: Tensor, /, *, dtype: Any = None, device: Context | None = None) -> Tensor:
    return full_like(x, 1, dtype=dtype, device=device)


# Zeros take no memory and no time until they are used.
empty, empty_like = zeros, zeros_like


def meshgrid(*arrays: Tensor, indexing: str = "xy") -> list[Tensor]:
    if indexing not in ("xy", "ij"):
        raise ValueError(f"'indexing' is 'xy' or 'ij', not {indexing!r}")
    axes = list(range(len(arrays)))
    if indexing == "xy":
        axes[:2] = reversed(axes[:2])
    return broadcast_arrays(*(Tensor.reshape(x, [x.size] + [1] * (len(arrays) - 1 - axis))
                              for x, axis in zip(arrays, axes)))


def tril(x: Tensor, /, *, k: int = 0) -> Tensor:
    return Tensor.tril(x, k)


def triu(x: Tensor, /, *, k: int = 0) -> Tensor:
    return Tensor.triu(x, k)
