# SPDX-License-Identifier: LGPL-2.1-or-later

"""The standard's extension for Fourier transforms."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Protocol

from gi.overrides._gocl.tensor_data import get_default_dtype
from gi.overrides._gocl.tensor_values import to_lengths

from .. import Context, Gocl, Tensor
from ._devices import get_context
from ._manipulation import Axes

__all__ = ["fft", "fftfreq", "fftn", "fftshift", "hfft", "ifft", "ifftn", "ifftshift", "ihfft",
           "irfft", "irfftn", "rfft", "rfftfreq", "rfftn"]

_NORMS = {name: getattr(Gocl.FftNorm, name.upper()) for name in ("backward", "ortho", "forward")}


class _OverAxis(Protocol):
    def __call__(self, x: Tensor, /, *, n: int | None = None, axis: int = -1,
                 norm: str = "backward") -> Tensor: ...


class _OverAxes(Protocol):
    def __call__(self, x: Tensor, /, *, s: Sequence[int] | None = None,
                 axes: Sequence[int] | None = None, norm: str = "backward") -> Tensor: ...


def _make_transforms(kind: Any) -> tuple[_OverAxis, _OverAxes]:
    def over_axes(x: Tensor, /, *, s: Sequence[int] | None = None,
                  axes: Sequence[int] | None = None, norm: str = "backward") -> Tensor:
        if norm not in _NORMS:
            raise ValueError(f"'norm' is 'backward', 'ortho' or 'forward', not {norm!r}")
        if axes is not None and len(axes) == 0:
            return Tensor.copy(x)
        return Tensor.fft(x, kind, axes, s, _NORMS[norm])

    def over_axis(x: Tensor, /, *, n: int | None = None, axis: int = -1,
                  norm: str = "backward") -> Tensor:
        return over_axes(x, s=None if n is None else [n], axes=[axis], norm=norm)

    return over_axis, over_axes


fft, fftn = _make_transforms(Gocl.Fft.FORWARD)
ifft, ifftn = _make_transforms(Gocl.Fft.INVERSE)
rfft, rfftn = _make_transforms(Gocl.Fft.REAL)
irfft, irfftn = _make_transforms(Gocl.Fft.REAL_INVERSE)
hfft = _make_transforms(Gocl.Fft.HERMITIAN)[0]
ihfft = _make_transforms(Gocl.Fft.HERMITIAN_INVERSE)[0]


def _list_frequencies(n: int, d: float, dtype: Any, device: Context | None, real: bool) -> Tensor:
    context = get_context(device)
    return Tensor.new_fft_frequencies(
        context, get_default_dtype(context, "float64") if dtype is None else dtype, n, d, real)


def fftfreq(n: int, /, *, d: float = 1.0, dtype: Any = None,
            device: Context | None = None) -> Tensor:
    return _list_frequencies(n, d, dtype, device, False)


def rfftfreq(n: int, /, *, d: float = 1.0, dtype: Any = None,
             device: Context | None = None) -> Tensor:
    return _list_frequencies(n, d, dtype, device, True)


def _shift(x: Tensor, axes: Axes | None, inverse: bool) -> Tensor:
    listed = to_lengths(axes)
    is_empty = listed is not None and len(listed) == 0
    return Tensor.copy(x) if is_empty else Tensor.fft_shift(x, listed, inverse)


def fftshift(x: Tensor, /, *, axes: Axes | None = None) -> Tensor:
    return _shift(x, axes, False)


def ifftshift(x: Tensor, /, *, axes: Axes | None = None) -> Tensor:
    return _shift(x, axes, True)
