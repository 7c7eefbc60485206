# SPDX-License-Identifier: LGPL-2.1-or-later

"""The elements of tensors, to and from the host."""

from __future__ import annotations

import math
import numbers
import os
from typing import Any

from gi.repository import Gio, GLib

from . import data, dtypes
from .introspected import Gocl
from .operations import Operation
from .tensor_values import require_numpy, to_dtype, to_lengths, to_numpy_dtype

_WITHOUT_DOUBLES = {"float64": "float32", "complex128": "complex64"}


def get_default_dtype(context: Any, name: str) -> Any:
    """The dtype of that name or, on a device without doubles, the one with half the precision."""
    if name in _WITHOUT_DOUBLES and not Gocl.dtype_is_supported(Gocl.Dtype.FLOAT64, context):
        name = _WITHOUT_DOUBLES[name]
    return require_numpy().dtype(name)


def _to_host_array(context: Any, value: Any, dtype: Any, copy: bool) -> Any:
    """A contiguous array in this machine's byte order."""
    numpy, wanted = require_numpy(), to_numpy_dtype(to_dtype(dtype))
    if isinstance(value, (bytes, GLib.Bytes)):
        value = data.view_object(value)
    if dtypes.is_numpy(value) and numpy.ma.is_masked(value):
        data.view_object(value)  # This explains why a mask cannot be kept.
    array = numpy.asarray(value)
    if not dtypes.is_numpy(value) and isinstance(value, (numbers.Number, list, tuple)):
        if wanted is None and array.dtype.kind in "fc":
            wanted = get_default_dtype(context, array.dtype.name)
        elif (wanted is not None and wanted.kind in "iu" and array.size > 0
              and array.dtype.kind in "iufO"):
            # NumPy 1 would wrap a number that does not fit, and floats would round large ones.
            array, limits = numpy.asarray(value, object), numpy.iinfo(wanted)
            for number in (min(array.flat), max(array.flat)):
                if not limits.min <= math.trunc(number) <= limits.max:
                    raise OverflowError(f"The number {number} is outside the range of {wanted}")
        if array.dtype.kind == "O" and wanted is not None and all(
                isinstance(item, numbers.Number) for item in array.flat):
            array = array.astype(wanted)
    own = to_numpy_dtype(to_dtype(array.dtype))
    if own.kind == "c" and wanted is not None and wanted.kind in "iuf":
        raise TypeError(f"The type {wanted} does not take complex numbers")
    return array.astype(own if wanted is None else wanted, order="C", copy=copy)


def make_tensor(context: Any, value: Any, dtype: Any = None, copy: bool = True) -> Any:
    """A tensor of host data, a buffer, an array or a tensor, at once.

    Without a context, what is on a device stays there. Without copy, host data must stay unchanged
    until the tensor has been written.
    """
    if isinstance(value, (Gocl.Buffer, Gocl.Array, Gocl.Tensor)):
        if isinstance(value, Gocl.Buffer):
            own = value.dtype
            value = Gocl.Tensor.new_from_buffer(value, own.base,
                                                [value.get_size() // own.itemsize, *own.shape])
        elif isinstance(value, Gocl.Array):
            value = Gocl.Tensor.new_from_array(value)
        if context is None or value.get_context() == context:
            return value.astype(dtype)
        value, copy = value.download_sync(), False
    array = _to_host_array(context, value, dtype, copy)
    return Gocl.Tensor.new_from_bytes(context, array.dtype, array.shape,
                                      data.lend(array.reshape(-1).view("B")))


def upload(self: Any, data: Any, dtype: Any = None, *, shape: Any = None) -> Operation:
    """Makes a Gocl.Tensor of an array, numbers, a buffer, a Gocl.Array or an .npy file."""
    def reshape(tensor: Any) -> Any:
        return tensor if shape is None else tensor.reshape(to_lengths(shape))

    if isinstance(data, (str, os.PathLike, Gio.File)):
        wanted = to_dtype(dtype)
        return Operation(Gocl.Tensor, "load", self, data,
                         then=lambda loaded: reshape(loaded.astype(wanted)))
    tensor = make_tensor(self, data, dtype, copy=False)
    result = reshape(tensor)
    return Operation(tensor, "wait", then=lambda _: result)


def to_operand(partner: Any, value: Any) -> Any:
    """What C takes for a value in an operation with the tensor partner. Arrays are uploaded."""
    if type(value) is int and not -2**63 <= value < 2**64 and partner.dtype.kind in "biu":
        raise OverflowError(f"The number {value} is outside the range of 64 bits")
    if dtypes.is_numpy(value):
        is_data = value.ndim > 0 or value.dtype.kind == "c"
    else:
        is_data = isinstance(value, (list, tuple, Gocl.Array, Gocl.Buffer))
    return make_tensor(partner.get_context(), value) if is_data else value


def to_tensor(partner: Any, value: Any) -> Any:
    """Like to_operand(), where C takes only a tensor."""
    return value if isinstance(value, Gocl.Tensor) else make_tensor(partner.get_context(), value)


def download(self: Any) -> Operation:
    """Reads the elements as a NumPy array."""
    return Operation(self, "read",
                     then=lambda content: data.to_array(content, self.dtype, self.shape))


def read_item(self: Any) -> Operation:
    """Reads the only element as a Python number."""
    if self.get_size() != 1:
        raise ValueError(f"A tensor of the shape {self.shape} is not one number. Reduce it first, "
                         "with sum(), any() or all(), for example")
    return Operation(self, "read", then=lambda content: data.to_array(content, self.dtype).item())


def format_elements(tensor: Any, prefix: str, separator: str) -> str:
    """The elements as NumPy prints them. Of a large tensor, only those that are shown are read."""
    numpy = require_numpy()
    options = numpy.get_printoptions()
    threshold, edge = options["threshold"], options["edgeitems"]
    if tensor.size > threshold:
        # Each long axis keeps one element in the middle, which NumPy replaces with dots.
        for axis, length in enumerate(tensor.shape):
            if length > 2 * edge + 1:
                before = (slice(None),) * axis
                tensor = Gocl.Tensor.concat([tensor[(*before, slice(edge + 1))],
                                             tensor[(*before, slice(length - edge, None))]], axis)
        threshold = 0
    return str(numpy.array2string(tensor.download_sync(), threshold=threshold, prefix=prefix,
                                  separator=separator))
