# SPDX-License-Identifier: LGPL-2.1-or-later

"""Gocl.Tensor, with the operators, the subscripts and the methods of a NumPy array."""

from __future__ import annotations

import importlib
import operator
from collections.abc import Iterator
from typing import Any

from gi.repository import GLib

from . import buffer, converters, operations, tensor_data, tensor_errors, tensor_index
from .array import take_options
from .introspected import Gocl, override
from .tensor_data import to_operand, to_tensor
from .tensor_operations import FUNCTIONS, add_methods, apply_ufunc
from .tensor_values import to_lengths, to_numpy_dtype

tensor_errors.adapt(Gocl.Tensor)

_DLPACK_HOST = (1, 0)
_ARRAY_API_VERSIONS = (None, "2021.12", "2022.12", "2023.12", "2024.12")
_PAD_MODES = {name: getattr(Gocl.PadMode, name.upper())
              for name in ("constant", "edge", "reflect", "wrap")}


def _gather(lengths: tuple[Any, ...]) -> Any:
    """One list, whether its items were given as arguments of their own or not."""
    return to_lengths(lengths[0]) if len(lengths) == 1 else lengths


def _flatten_for(tensor: Any, axis: Any) -> tuple[Any, Any]:
    """In NumPy, the axis None stands for the only axis of the flattened array."""
    return (tensor.reshape(-1), 0) if axis is None else (tensor, axis)


@override
@add_methods
class Tensor(Gocl.Tensor):
    __array__ = buffer.to_numpy
    __array_ufunc__ = apply_ufunc
    __hash__ = None  # type: ignore[assignment]

    download, download_sync = operations.make_twins(tensor_data.download)
    item, item_sync = operations.make_twins(tensor_data.read_item)

    @property
    def dtype(self) -> Any:
        return to_numpy_dtype(self.get_dtype())

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(self.get_shape())

    @property
    def ndim(self) -> int:
        return int(self.get_rank())

    @property
    def size(self) -> int:
        return int(self.get_size())

    @property
    def nbytes(self) -> int:
        return self.size * int(Gocl.dtype_get_size(self.get_dtype()))

    @property
    def device(self) -> Any:
        """The Gocl.Context."""
        return self.get_context()

    real, imag = property(FUNCTIONS["real"]), property(FUNCTIONS["imag"])

    @property
    def T(self) -> Any:
        return self.transpose()

    @property
    def mT(self) -> Any:
        """The last two axes, swapped."""
        return self.move_axes([-1], [-2])

    def __len__(self) -> int:
        if self.ndim == 0:
            raise TypeError("A tensor without axes has no length")
        return self.shape[0]

    def __iter__(self) -> Iterator[Any]:
        return map(self.__getitem__, range(len(self)))

    def __contains__(self, value: Any) -> bool:
        return bool(self.equal(value).any())

    def __getitem__(self, key: Any, /) -> Any:
        """A mask blocks, because the shape of the result depends on its elements."""
        text, tensors = tensor_index.parse(self, key)
        if tensors and tensor_index.is_mask(tensors[0]):
            return self.select_sync(tensors[0])
        return self.index(text, tensors)

    def __setitem__(self, key: Any, value: Any, /) -> None:
        self.assign(*tensor_index.parse(self, key), to_operand(self, value))

    def __matmul__(self, other: Any, /) -> Any:
        return self.matmul(to_tensor(self, other))

    def __rmatmul__(self, other: Any, /) -> Any:
        return to_tensor(self, other).matmul(self)

    def __imatmul__(self, other: Any, /) -> Any:
        product = self @ other
        if (product.shape, product.dtype) != (self.shape, self.dtype):
            raise ValueError(f"A product of {product.dtype} and the shape {product.shape} cannot "
                             f"replace a tensor of {self.dtype} and the shape {self.shape}")
        self[...] = product
        return self

    def __bool__(self) -> bool:
        return bool(self.item_sync())

    def __int__(self) -> int:
        return int(self.item_sync())

    def __float__(self) -> float:
        return float(self.item_sync())

    def __complex__(self) -> complex:
        return complex(self.item_sync())

    def __index__(self) -> int:
        if self.ndim != 0 or self.dtype is None or self.dtype.kind not in "iu":
            raise TypeError(f"A tensor of {self.dtype} and the shape {self.shape} is no integer")
        return operator.index(self.item_sync())

    def __repr__(self) -> str:
        try:
            elements = tensor_data.format_elements(self, "Tensor(", ", ")
        except (GLib.Error, ImportError) as error:
            elements = f"<{getattr(error, 'message', error)}>"
        is_evident = self.size > 0 and "..." not in elements and not elements.startswith("<")
        shape = "" if is_evident else f", shape={self.shape}"
        return f"Tensor({elements}{shape}, dtype={Gocl.dtype_get_name(self.get_dtype())})"

    def __str__(self) -> str:
        return tensor_data.format_elements(self, "", " ")

    def __format__(self, specification: str) -> str:
        return format(self.item_sync(), specification) if specification else str(self)

    def __copy__(self) -> Any:
        return self.copy()

    def __deepcopy__(self, _memo: Any) -> Any:
        return self.copy()

    def __array_namespace__(self, /, *, api_version: str | None = None) -> Any:
        if api_version not in _ARRAY_API_VERSIONS:
            raise ValueError(f"Gocl follows the array API up to {_ARRAY_API_VERSIONS[-1]}, not "
                             f"{api_version!r}")
        return importlib.import_module("gocl.array_api")

    def __dlpack__(self, /, *, stream: Any = None, max_version: Any = None, dl_device: Any = None,
                   copy: bool | None = None) -> Any:
        """Exports a download, because other libraries cannot use an OpenCL buffer."""
        if copy is False or (dl_device is not None and tuple(dl_device) != _DLPACK_HOST):
            raise BufferError("A tensor is exported only as a copy on the host")
        return self.download_sync().__dlpack__(stream=stream)

    def __dlpack_device__(self) -> tuple[int, int]:
        return _DLPACK_HOST

    def to_device(self, device: Any, /, *, stream: Any = None) -> Any:
        """This tensor in a Gocl.Context. A move blocks, and goes through the host."""
        if stream is not None:
            raise ValueError("Tensors have no streams")
        if not isinstance(device, Gocl.Context):
            raise converters.refuse(device, "The device", "a Gocl.Context")
        return self if device == self.device else tensor_data.make_tensor(device, self)

    def tolist(self) -> Any:
        return self.download_sync().tolist()

    def map(self, expression: str, dtype: Any = None, names: Any = None, values: Any = None,
            **named: Any) -> Any:
        """Computes an OpenCL expression of x, i and the keywords, which are numbers or tensors."""
        if named:
            take_options(expression, named, "dtype")  # This reports a keyword that is not used.
            names = [*(names or ()), *named]
            values = [*(values or ()), *(to_operand(self, value) for value in named.values())]
        return super().map(expression, dtype, names, values)

    def astype(self, dtype: Any, *, copy: bool = True) -> Any:
        """Only without copy may the result be this very handle."""
        result = super().astype(dtype)
        return result if copy or result.get_dtype() != self.get_dtype() else self

    def clip(self, min: Any = None, max: Any = None) -> Any:
        if min is None:
            return self.copy() if max is None else self.minimum(max)
        return self.maximum(min) if max is None else FUNCTIONS["clip"](self, min, max)

    def reshape(self, *shape: Any) -> Any:
        return super().reshape(_gather(shape))

    def flatten(self) -> Any:
        return self.reshape(-1)

    def transpose(self, *axes: Any) -> Any:
        return super().transpose(_gather(axes))

    def broadcast_to(self, shape: Any) -> Any:
        return super().broadcast_to(to_lengths(shape))

    def squeeze(self, axis: Any = None) -> Any:
        return self.copy() if isinstance(axis, tuple) and not axis else super().squeeze(
            to_lengths(axis))

    def flip(self, axis: Any = None) -> Any:
        return self.copy() if isinstance(axis, tuple) and not axis else super().flip(
            to_lengths(axis))

    def diagonal(self, diagonal: int = 0) -> Any:
        return super().diagonal(diagonal)

    def roll(self, shift: Any, axis: Any = None) -> Any:
        return self.copy() if isinstance(axis, tuple) and not axis else super().roll(
            to_lengths(shift), to_lengths(axis))

    def pad(self, widths: Any, mode: Any = "constant", value: Any = None) -> Any:
        """widths is one number, a pair for before and after, or a pair for each axis."""
        if isinstance(mode, str):
            if mode not in _PAD_MODES:
                raise ValueError(f"The mode is one of {', '.join(_PAD_MODES)}, not {mode!r}")
            mode = _PAD_MODES[mode]
        pairs = converters.to_list(to_lengths(widths), "'widths'")
        return super().pad([width for pair in pairs
                            for width in converters.to_list(to_lengths(pair), "'widths'")],
                           mode, value)

    def tile(self, counts: Any) -> Any:
        return super().tile(to_lengths(counts))

    def repeat(self, count: Any, axis: int | None = None) -> Any:
        """A count for each element blocks, because the shape of the result depends on them."""
        tensor, axis = _flatten_for(self, axis)
        if isinstance(count, (Tensor, list, tuple)) or getattr(count, "ndim", 0) > 0:
            return tensor.repeat_each_sync(to_tensor(self, count), axis)
        return super(Tensor, tensor).repeat(count, axis)

    def take(self, indices: Any, axis: int | None = None) -> Any:
        tensor, axis = _flatten_for(self, axis)
        return super(Tensor, tensor).take(to_tensor(self, indices), axis)

    def cumsum(self, axis: int | None = None, dtype: Any = None) -> Any:
        tensor, axis = _flatten_for(self, axis)
        return tensor.accumulate(Gocl.Reduction.SUM, axis, False, dtype)

    def cumprod(self, axis: int | None = None, dtype: Any = None) -> Any:
        tensor, axis = _flatten_for(self, axis)
        return tensor.accumulate(Gocl.Reduction.PROD, axis, False, dtype)

    def diff(self, axis: int = -1, order: int = 1) -> Any:
        return super().diff(axis, order)

    def vecdot(self, other: Any, axis: int = -1) -> Any:
        return super().vecdot(other, axis)

    def sort(self, axis: int = -1, descending: bool = False) -> Any:
        """The sorted elements, as a new tensor. NumPy's method sorts in place instead."""
        return super().sort(axis, descending)

    def argsort(self, axis: int = -1, descending: bool = False) -> Any:
        return super().argsort(axis, descending)

    def searchsorted(self, values: Any, right: bool = False) -> Any:
        return super().searchsorted(to_tensor(self, values), right)
