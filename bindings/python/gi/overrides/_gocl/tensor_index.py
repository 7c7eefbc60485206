# SPDX-License-Identifier: LGPL-2.1-or-later

"""Python's subscripts as the text and the tensors of gocl_tensor_index()."""

from __future__ import annotations

import operator
from typing import Any

from . import dtypes
from .introspected import Gocl
from .tensor_data import make_tensor


def is_mask(item: Any) -> bool:
    return isinstance(item, Gocl.Tensor) and item.get_dtype() == Gocl.Dtype.BOOL


def _format_integer(item: Any) -> str:
    try:
        return str(int(operator.index(item)))
    except TypeError:
        raise IndexError("An index is made of integers, slices, '...', None, and arrays of "
                         f"integers or truth values, not {type(item).__name__}") from None


def _format(item: Any) -> str:
    if type(item) is slice:
        return ":".join("" if part is None else _format_integer(part)
                        for part in (item.start, item.stop, item.step))
    if item is None or item is ...:
        return "None" if item is None else "..."
    return "?" if isinstance(item, Gocl.Tensor) else _format_integer(item)


def _upload(tensor: Any, item: Any) -> Any:
    if dtypes.is_numpy(item):
        is_array = item.ndim > 0 or item.dtype == bool
    else:
        is_array = isinstance(item, (bool, list, tuple, range))
    if not is_array:
        return item
    is_empty_list = isinstance(item, (list, tuple, range)) and not item
    return make_tensor(tensor.get_context(), item, "int64" if is_empty_list else None)


def _count_axes(item: Any) -> int:
    return int(item.ndim) if is_mask(item) else int(item is not None and item is not ...)


def _replace_masks(tensor: Any, items: list[Any]) -> list[Any]:
    """A mask among other items stands for the coordinates at which it is true."""
    replaced, axis = [], 0
    for item in items:
        if is_mask(item):
            if item.ndim == 0 or item.shape != tensor.shape[axis:axis + item.ndim]:
                raise IndexError(f"The index has a mask of the shape {item.shape}, which does not "
                                 f"match {tensor.shape} from axis {axis} on")
            replaced += item.nonzero_sync()
        else:
            replaced.append(item)
        axis += tensor.ndim - sum(map(_count_axes, items)) if item is ... else _count_axes(item)
    return replaced


def parse(tensor: Any, key: Any) -> tuple[str, list[Any]]:
    """The text of an index and its tensors. These include a mask only if it stands alone."""
    items = key if type(key) is tuple else (key,)
    if all(type(item) in (int, slice) for item in items):
        return ",".join(map(_format, items)), []
    uploaded = [_upload(tensor, item) for item in items]
    if len(uploaded) > 1:
        uploaded = _replace_masks(tensor, uploaded)
    return (",".join(map(_format, uploaded)),
            [item for item in uploaded if isinstance(item, Gocl.Tensor)])
