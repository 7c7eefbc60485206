# SPDX-License-Identifier: LGPL-2.1-or-later

"""A function for each operation in C's table. _elementwise.pyi has their types."""

from __future__ import annotations

import builtins
from typing import Any

from gi.overrides._gocl.tensor_operations import FUNCTIONS

from .. import Tensor
from ._dtypes import astype, iinfo

globals().update(FUNCTIONS)
__all__ = list(FUNCTIONS)


def clip(x: Tensor, /, min: Any = None, max: Any = None) -> Tensor:
    """The result has the dtype of x, and an integer bound may lie outside its range."""
    if x.dtype.kind in "iu":
        limits = iinfo(x)
        min = builtins.max(min, limits.min) if type(min) is int else min
        max = builtins.min(max, limits.max) if type(max) is int else max
    return astype(Tensor.clip(x, min, max), x.dtype, copy=False)
